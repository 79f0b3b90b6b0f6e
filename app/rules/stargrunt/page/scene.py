"""All that stands on the map, and what one seat can do with it."""

from collections.abc import Iterator, Mapping

from app.engine.log import Mark
from app.engine.page.counters import Model
from app.engine.page.deployment import draw_zone
from app.engine.page.ground import Ground, ground_of
from app.engine.page.layout import INCHES, Layout
from app.engine.page.offering import Offering
from app.engine.page.panel import phase_of
from app.engine.page.scene import Army, Scene, Token, tokens_of
from app.engine.questions import AnyQuestion
from app.engine.state import PUBLIC, Side
from app.engine.table.shapes import Point, point_of
from app.engine.table.terrain import Feature
from app.rules.stargrunt.counts import unactivated
from app.rules.stargrunt.deployment import THRESHOLD, Deploy
from app.rules.stargrunt.field import SMOKE_RADIUS, Field, field_of
from app.rules.stargrunt.orders import Orders
from app.rules.stargrunt.page.counters import counter_of, disc_of
from app.rules.stargrunt.page.deployment import offer_deployment
from app.rules.stargrunt.page.moves import mover_of
from app.rules.stargrunt.page.orders import offer_orders
from app.rules.stargrunt.page.purposes import PURPOSES
from app.rules.stargrunt.page.tips import tip_for
from app.rules.stargrunt.state import Battle, Setup, Unit
from app.rules.stargrunt.victory import HOLDING_RANGE, holder


def draw_ground(setup: Setup) -> Ground:
    return ground_of(Layout(setup.table, INCHES), setup.terrain, [(each.name, each.at) for each in setup.objectives])


def draw_scene(
    view: Battle, question: AnyQuestion | None, selection: Mapping[str, str], marks: tuple[Mark, ...]
) -> Scene:
    field = field_of(view)
    scene = _standing(field, Layout(view.setup.table, INCHES))
    scene.draw_marks(marks)
    scene.focus(selection.get("unit"))
    if question:
        _offer(Offering(scene, view, field, question, selection, lambda key: mover_of(field, view.units[key])))
        scene.tip = tip_for(scene, field, question) if view.setup.teaching else ""
    scene.measure(selection, lambda start, end: _blocker(field, start, end))
    scene.pin_tags()
    return scene


def _offer(offering: Offering[Field]) -> None:
    question = offering.question
    if isinstance(question, Orders):
        offer_orders(offering, question)
        offering.explain(PURPOSES)
    elif isinstance(question, Deploy):
        offer_deployment(offering)
    else:
        offering.answers()


def _standing(field: Field, layout: Layout) -> Scene:
    view, units = field.game, field.units.values()
    # Whoever knows what is under a marker is shown that in its place.
    known = {unit.under for unit in units if unit.status != "gone"}
    shown = [unit for unit in units if unit.status != "gone" and unit.id not in known]
    holders = {objective: holder(field, objective) for objective in view.setup.objectives}
    held = {side.id: [each.name for each, by in holders.items() if by == side.id] for side in view.setup.sides}
    army_of = view.setup.army_of
    scene = Scene(
        layout=layout,
        phase=phase_of(view.progress.turn, view.setup.turns),
        armies=[_army(field, side, held[side.id]) for side in view.setup.sides],
        counters={unit.id: counter_of(field, layout, unit) for unit in shown},
        litter=[each for unit in units for each in _litter(field, layout, unit)],
        objectives=[
            Token(f"army-{army_of(by)}" if by else "", each.name, layout.xy(each.at)) for each, by in holders.items()
        ],
        tokens=tokens_of(view, layout),
    )
    for objective in holders:
        scene.circle("holding", objective.at, HOLDING_RANGE)
    for at in view.progress.smoke:
        scene.circle("smoke", at, SMOKE_RADIUS)
    for battery in view.setup.batteries:
        if (aim := view.markers.get(f"aim-{battery.id}")) and (centre := point_of(aim.at or "")):
            scene.circle("template", centre, battery.radius)
    if view.progress.phase in ("set_up", "deployment"):
        for side, edge in view.setup.baselines.items():
            draw_zone(scene, edge, view.setup.zones.get(side, THRESHOLD), army_of(side))
    return scene


def _litter(field: Field, layout: Layout, unit: Unit) -> Iterator[tuple[str, list[Model]]]:
    """Those who lie where they fell, and the vehicles that burn or stand empty."""
    army, hulk = f"army-{field.setup.army_of(unit.side)}", unit.vehicle if unit.status == "gone" else None
    if hulk and hulk.parked_by:
        yield f"t-empty {army}", counter_of(field, layout, unit).models
    elif hulk and hulk.wrecked:
        yield "t-wreck", [*counter_of(field, layout, unit).models, Model("flame", layout.xy(unit.centre))]
    elif unit.is_real and not unit.vehicle and not unit.aboard:
        down = [
            each
            for each in unit.figures
            if each.condition == "dead" or (each.is_casualty and (each.left or not unit.fit))
        ]
        if down:
            yield army, [disc_of(field, layout, figure) for figure in down]


def _army(field: Field, side: Side, objectives: list[str]) -> Army:
    figures = [each for unit in field.units.values() if unit.side == side.id and unit.is_real for each in unit.figures]
    fit = sum(len(unit.fit) for unit in field.army(side.id))
    support = field.game.progress.support
    batteries = {each.id: each.name for each in field.setup.batteries if each.side == side.id}
    lines = [f"{batteries[each.battery]} due on turn {each.due}" for each in support.missions if each.side == side.id]
    chits = support.chits_left(side.id)
    lines += [f"{chits} support chit{'s' * (chits != 1)} left"] * bool(batteries)
    known = sum(unit.seen_by != PUBLIC for unit in field.army(side.id))
    unseen = max(0, field.game.progress.hidden.get(side.id, (0, 0))[0] - known)
    lost = len(figures) - fit
    summary = ", ".join([f"{fit} fit"] * bool(figures) + [f"{unseen} hidden"] * bool(unseen)) or "Not in sight"
    summary += f", {lost} lost" * bool(lost)
    summary += f" · {unactivated(field, side.id)} to act" * bool(field.game.progress.turn and not field.game.result)
    notes = [(f"Artillery, {side.name}", "; ".join(lines))] * bool(lines)
    return Army(side, len(figures), lost, summary, objectives, notes)


def _blocker(field: Field, start: Point, end: Point) -> str:
    if isinstance(blocker := field.ground.blocker(start, end), Feature):
        return blocker.name or field.terrain(blocker).name.lower()
    return "" if field.clear_line(start, end) else "smoke"
