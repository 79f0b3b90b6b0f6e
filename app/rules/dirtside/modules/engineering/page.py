"""The obstacle plan on the map. The draft lives in the selection until it is put forward."""

import msgspec

from app.engine.page.moves import steps
from app.engine.page.panel import Button, Selection
from app.engine.page.scene import Token
from app.engine.questions import as_json
from app.engine.table.shapes import Point, length, place, point_along
from app.rules.dirtside.modules.engineering.obstacles import CHARGES, KINDS, features_of
from app.rules.dirtside.modules.engineering.plan import (
    ObstaclePlan,
    Obstacles,
    PlanObstacles,
    ReviewPlan,
    amount,
    summary,
)
from app.rules.dirtside.page.offering import Desk
from app.rules.dirtside.state import Battle, Preparation


def offered(found: bool, game: Battle, desk: Desk) -> bool:
    if isinstance(desk.question, ReviewPlan):
        _draw(desk, desk.question.obstacles)
    elif isinstance(desk.question, PlanObstacles):
        _edit(desk, desk.question)
    return found or isinstance(desk.question, ReviewPlan | PlanObstacles)


def _names(obstacles: Obstacles) -> list[str]:
    return [f"{number}. {KINDS[each.kind].name}" for number, each in enumerate(obstacles, 1)]


def _draw(desk: Desk, obstacles: Obstacles) -> None:
    scene = desk.scene
    for feature in features_of(desk.field, obstacles):
        scene.overlay(desk.field.terrain(feature).looks, feature.points, feature.width)
    for name, each in zip(_names(obstacles), obstacles, strict=True):
        middle = point_along(each.points, length(each.points) / 2) if each.points[1:] else each.points[0]
        scene.tokens.append(
            Token("sight secret" if each.kind == CHARGES else "ds-label", name, scene.layout.xy(middle))
        )


def _written(obstacles: Obstacles) -> Selection:
    return {"plan": msgspec.json.encode(obstacles).decode()}


def _read(desk: Desk, question: PlanObstacles) -> Obstacles:
    try:
        plan = desk.hinted or ObstaclePlan(msgspec.json.decode(desk.selection.get("plan", ""), type=Obstacles)[:40])
    except (msgspec.DecodeError, RecursionError):
        plan = ObstaclePlan()
    return question.check(desk.view, ObstaclePlan() if desk.why_not(plan) else plan).obstacles or ()


def _edit(desk: Desk, question: PlanObstacles) -> None:
    scene, kinds = desk.scene, question.kinds(desk.view)
    kept, kind = _read(desk, question), desk.selection.get("kind", "")
    scene.selection, scene.cleared = _written(kept), _written(kept)
    plan = _with_the_next(desk, kept, kind) if kind in kinds else kept
    _draw(desk, plan)
    # A tap on a unit must not lose the draft.
    for counter in scene.counters.values():
        counter.pick = scene.aim | {"at": counter.place} if scene.aim else counter.pick | scene.cleared
    if scene.selected:
        scene.selection |= {"unit": scene.selected.id}
    scene.finish = Button("Put the plan forward", as_json(ObstaclePlan(plan)), on=True)
    scene.tip = f"Your plan has {summary(plan)}."
    adding = []
    for key, (name, shape, most) in kinds.items():
        left = f"{round(max(0, most - amount(plan, key)), 1):g}" + '"' * (shape == "line")
        adding.append(Button(f"{name} ({left} left)", pick=_written(plan) | {"kind": key}, on=key == kind))
    scene.group("Add", adding)
    fewer = [Button(name, pick=_written(plan[:n] + plan[n + 1 :])) for n, name in enumerate(_names(plan))]
    scene.group("Remove", fewer + [Button("All", pick=_written(()))] * (len(plan) > 1))
    if plan != question.suggested(desk.view):
        scene.back = Button("The suggested plan", pick={"unit": ""})


def _with_the_next(desk: Desk, kept: Obstacles, kind: str) -> Obstacles:
    """A point takes one tap. A line takes one for its `start`, and any further tap moves its end."""
    scene, name, is_line = desk.scene, KINDS[kind].name, KINDS[kind].shape == "line"
    start, at = (scene.layout.read(desk.selection.get(key)) for key in ("start", "at"))
    here = _written(kept) | {"kind": kind} | ({"start": place(start)} if start and is_line else {})
    scene.selection, scene.aim = here | ({"at": place(at)} if at else {}), here
    scene.prompt = f"{name}: pick {'where it starts' if is_line else 'its place'} on the map."
    shifts = steps(scene, here, at or start or _middle(desk))
    if is_line and (first := start or at):
        scene.circle("waypoint", first, 0.3)
        scene.aim, scene.prompt = here | {"start": place(first)}, f"{name}: pick where it ends."
        shifts += [] if start else [Button("Start here", pick=scene.aim)]
    scene.group("Shift", shifts)
    if not at or (is_line and not start):
        return kept
    plan = (*kept, Preparation(kind, (start, at) if start and is_line else (at,)))
    if refused := desk.why_not(ObstaclePlan(plan)) or "A plan has forty obstacles at most." * (len(plan) > 40):
        scene.remark = refused
        scene.circle("barred", at, 0.7)
        return kept
    scene.prompt = f"{name}: keep it, or pick another place."
    onward = [Button("Carry on from its end", pick=_written(plan) | {"kind": kind, "start": place(at)})] * is_line
    scene.group(name, [Button("Keep it", pick=_written(plan)), *onward])
    return plan


def _middle(desk: Desk) -> Point:
    return desk.field.setup.table.width / 2, desk.field.setup.table.depth / 2
