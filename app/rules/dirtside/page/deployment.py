"""Deployment on the page. The draft lives in the selection until it is confirmed."""

from collections.abc import Iterator
from dataclasses import replace as altered
from typing import get_args

import msgspec
from msgspec.structs import replace

from app.engine.page.counters import Badge, Counter
from app.engine.page.moves import facings, steps
from app.engine.page.panel import Button, Selection
from app.engine.questions import as_json
from app.engine.table.shapes import Point, moved, rounded
from app.rules.dirtside.artillery.ammunition import rounds_of
from app.rules.dirtside.deployment import FACE_DOWN_AT_START, Deployment, deployed
from app.rules.dirtside.drills import can_take_posture
from app.rules.dirtside.equipment import ROUNDS, Ammunition
from app.rules.dirtside.field import Field
from app.rules.dirtside.hidden import DUMMY
from app.rules.dirtside.leaders import leader_marker, leader_of
from app.rules.dirtside.mines.fields import MINES
from app.rules.dirtside.page.counters import Painter, short_name
from app.rules.dirtside.page.offering import Desk
from app.rules.dirtside.state import Element, Posture, Unit

_POSTURES: dict[Posture | None, str] = {None: "Upright", "hull_down": "Hull down", "turret_down": "Turret down"}
_MOVABLE = {DUMMY: ("face-down", "a dummy marker"), MINES: ("ds-mines", "a face-down minefield")}


def offer_deployment(desk: Desk) -> None:
    scene, side, selection = desk.scene, desk.question.side, desk.selection
    draft = _read(desk) if desk.hinted is None else desk.hinted
    picked, element_id = selection.get("unit", ""), selection.get("element", "")
    if at := scene.layout.read(selection.get("at")):
        wanted = _moved(_drafted(desk, draft), side, draft, element_id or picked, at)
        scene.remark = desk.why_not(wanted)
        draft = draft if scene.remark else wanted
    field, kept = _drafted(desk, draft), _written(draft)
    scene.painter = Painter(field, scene.layout)
    own = {each.id: each for each in _counters(scene.painter, side) if desk.view.may_order(each.id)}
    # Markers lie under the units.
    scene.counters = {key: each for key, each in own.items() if key not in field.units} | scene.counters | own
    flags = zip(scene.objectives, field.progress.objectives, strict=True)
    scene.objectives = [altered(flag, xy=scene.layout.xy(objective.at)) for flag, objective in flags]
    for key, counter in scene.counters.items():
        counter.pick |= kept
        counter.ready = key in own
        counter.drag = counter.pick if key in own and _is_placed(field, key) else None
    scene.focus(picked)
    scene.selection |= kept
    scene.cleared |= kept
    scene.finish = Button("Deploy", as_json(draft), on=True)
    if desk.hinted is not None:
        scene.remark = "The computer would deploy like this."

    unit = field.units.get(picked) if picked in own else None
    element = next((each for each in field.standing(unit) if each.id == element_id), None) if unit else None
    if scene.selected and scene.selected.drag:
        scene.selection |= {"element": element.id} if element else {}
        scene.aim, thing = dict(scene.selection), element or scene.selected
        scene.prompt = f"Drag {thing.name} or pick its place. Deploy when all is set."
        scene.group("Shift", steps(scene, scene.aim, thing.at))
    if unit:
        for heading, buttons in _options(desk, field, draft, unit, element):
            scene.group(heading, buttons)
    buttons = [Button(each.name, pick=each.pick, on=key == picked) for key, each in own.items()]
    scene.group("Place", buttons + [Button("Start again", pick={"unit": ""})] * bool(kept))


def _written(draft: Deployment) -> Selection:
    changed = {key: value for key, value in as_json(draft).items() if value}
    return {"draft": msgspec.json.encode(changed).decode()} if draft != Deployment() else {}


def _read(desk: Desk) -> Deployment:
    try:
        draft = msgspec.json.decode(desk.selection.get("draft", "{}"), type=Deployment)
    except (msgspec.DecodeError, RecursionError):
        return Deployment()
    return Deployment() if desk.why_not(draft) else draft


def _drafted(desk: Desk, draft: Deployment) -> Field:
    game = deployed(desk.view, desk.question.side, draft)
    leaders = (leader_marker(desk.field.elements[key]) for key in draft.leaders.values())
    return Field(replace(game, markers=game.markers | {marker.id: marker for marker in leaders}))


def _is_placed(field: Field, key: str) -> bool:
    return key not in field.units or bool(field.standing(field.units[key]))


def _counters(painter: Painter, side: str) -> Iterator[Counter]:
    field, army = painter.field, painter.army_of(side)
    for unit in field.army(side):
        platoon = painter.counter(unit)
        platoon.badges += [Badge("secret", "Hidden", "Starts hidden")] * (FACE_DOWN_AT_START in unit.traits)
        yield platoon
    for kind, (symbol, what) in _MOVABLE.items():
        own = [(marker, at) for marker, at in field.markers(kind) if marker.seen_by == side]
        for number, (marker, at) in enumerate(own, 1):
            counter = painter.marker(marker.id, f"{marker.label} {number}", army, at, symbol, what)
            yield altered(counter, label=f"{marker.label.split()[0]} {number}")
    for each in (objective for objective in field.progress.objectives if objective.placed_by == side):
        yield altered(
            painter.marker(each.id, each.name, army, each.at, "ds-objective", "an objective"), label="", girth=20
        )


def _moved(field: Field, side: str, draft: Deployment, key: str, at: Point) -> Deployment:
    """A unit or element that is dropped outside the zone is brought back to its border."""
    piece = field.game.units.get(key)
    elements = field.standing(piece) if isinstance(piece, Unit) else [piece] if piece else []
    if not elements:
        return replace(draft, places=draft.places | {key: at})
    x, y = field.centre(piece) if isinstance(piece, Unit) else elements[0].at
    for each in elements:
        there = each.at[0] + at[0] - x, each.at[1] + at[1] - y
        over = max(0, field.from_baseline(side, there) - field.setup.zones[side])
        inside = field.ground.clamped(moved(there, field.homeward(side), over))
        at = at[0] + inside[0] - there[0], at[1] + inside[1] - there[1]
    apart = (each for each in elements if each.id in draft.places)
    places = {each.id: rounded((each.at[0] + at[0] - x, each.at[1] + at[1] - y)) for each in apart}
    was = draft.places.get(key)
    # A unit's place is that of its centre before any single element was moved.
    shifted = (was[0] + at[0] - x, was[1] + at[1] - y) if was else at
    return replace(draft, places=draft.places | places | {key: rounded(shifted)})


def _options(
    desk: Desk, field: Field, draft: Deployment, unit: Unit, element: Element | None
) -> Iterator[tuple[str, list[Button]]]:
    scene, standing = desk.scene, field.standing(unit)
    chosen, key = [element] if element else standing, element.id if element else unit.id
    whole = {name: value for name, value in scene.selection.items() if name != "element"}

    def button(label: str, on: bool, angle: int | None = None, **changes: object) -> Button:
        return Button(label, pick=scene.selection | _written(replace(draft, **changes)), on=on, angle=angle)

    if any(each.design for each in chosen):
        kept = {name: value for name, value in draft.facings.items() if element or not name.startswith(f"{key}-")}
        turns = [
            button(each.label, chosen[0].facing == each.angle, each.angle, facings=kept | {key: each.angle})
            for each in facings({})
        ]
        yield "Face", turns
    if able := [each for each in chosen if can_take_posture(field, each)]:
        stances = [
            button(label, able[0].posture == value, postures=draft.postures | {each.id: value for each in able})
            for value, label in _POSTURES.items()
        ]
        yield "Posture", stances
    hidden = draft.hidden | {unit.id: FACE_DOWN_AT_START not in unit.traits}
    if unit.side == field.setup.defender and standing and not desk.why_not(replace(draft, hidden=hidden)):
        yield "Start", [button("Hidden", not hidden[unit.id], hidden=hidden)]
    if len(members := field.members(unit)) > 1:
        leader = leader_of(field, unit)
        yield "Leader", [button(short_name(e), e == leader, leaders=draft.leaders | {unit.id: e.id}) for e in members]
    held = rounds_of(field.game, unit)
    for slot, now in enumerate(held):
        loads = {each: draft.ammunition | {unit.id: (*held[:slot], each, *held[slot + 1 :])} for each in ROUNDS}
        legal = (each for each in get_args(Ammunition) if not desk.why_not(replace(draft, ammunition=loads[each])))
        yield f"Round {slot + 1}", [button(ROUNDS[each], each == now, ammunition=loads[each]) for each in legal]
    if len(standing) > 1:
        singles = [Button(short_name(each), pick=whole | {"element": each.id}, on=each == element) for each in standing]
        yield "Adjust", [Button("Whole unit", pick=whole, on=not element), *singles]
    if element and (platoon := scene.platoon(unit.id)):
        for each in standing:
            platoon.handle(each.id, drag=whole | {"element": each.id}, chosen=each == element)
