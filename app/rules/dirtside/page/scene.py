"""All that stands on the map, and what one seat can do with it."""

from collections.abc import Iterator, Mapping

from app.engine.log import Mark
from app.engine.page.counters import Counter, Model
from app.engine.page.deployment import draw_zone
from app.engine.page.layout import INCHES, Layout
from app.engine.page.panel import phase_of
from app.engine.page.scene import Army, Token
from app.engine.questions import AnyQuestion
from app.engine.state import PUBLIC, Side
from app.engine.table.shapes import Point, point_of
from app.engine.table.terrain import Feature
from app.rules.dirtside.bursts import RADIUS
from app.rules.dirtside.counts import unactivated
from app.rules.dirtside.deployment import Deploy
from app.rules.dirtside.field import CLOUD_WIDTH, FACE_DOWN, Field, field_of
from app.rules.dirtside.hidden import DUG_IN, DUMMY
from app.rules.dirtside.mines.fields import MINES
from app.rules.dirtside.mines.fields import RADIUS as MINEFIELD
from app.rules.dirtside.objectives import OVER, value_of
from app.rules.dirtside.opportunity import Opportunity
from app.rules.dirtside.orders import Orders
from app.rules.dirtside.page.cards import facts_of, records_of
from app.rules.dirtside.page.counters import Painter, Platoon
from app.rules.dirtside.page.deployment import offer_deployment
from app.rules.dirtside.page.ground import landscape_of
from app.rules.dirtside.page.offering import OFFERED, Battlefield, Desk
from app.rules.dirtside.page.opportunity import offer_opportunity
from app.rules.dirtside.page.orders import offer_orders
from app.rules.dirtside.page.purposes import PURPOSES
from app.rules.dirtside.page.tips import tip_for
from app.rules.dirtside.state import Battle, Objective
from app.rules.dirtside.walking import POSITION_RADIUS

# Markers that are too many to label, and have symbols of their own.
_STAINS = ("blood", "explosion")


def draw_scene(
    view: Battle, question: AnyQuestion | None, selection: Mapping[str, str], marks: tuple[Mark, ...]
) -> Battlefield:
    field = field_of(view)
    scene = _standing(Painter(field, Layout(view.setup.table, INCHES)))
    _draw_markers(scene, field)
    if not isinstance(question, Deploy):
        _draw_unlaid_mines(scene, field)
    scene.draw_marks(marks)
    scene.focus(selection.get("unit"))
    if "ruling" in selection:
        _open_to_the_referee(scene, field, selection.get("unit", ""))
    if question:
        _offer(Desk(scene, view, field, question, selection))
        scene.tip = scene.tip or (tip_for(scene, field, question) if view.setup.teaching else "")
    if (shown := scene.target or scene.selected) and (unit := scene.painter.field.units.get(shown.id)):
        shown.facts, scene.records = [facts_of(unit)], records_of(scene.painter, unit)
    for counter in (scene.selected, scene.target, scene.ghost):
        if isinstance(counter, Platoon) and len(counter.bases) > 1:
            counter.number()
    scene.measure(selection, lambda start, end: _blocker(field, start, end))
    scene.pin_tags()
    return scene


def _offer(desk: Desk) -> None:
    question = desk.question
    if isinstance(question, Orders):
        offer_orders(desk, question)
        desk.explain(PURPOSES)
    elif isinstance(question, Opportunity):
        offer_opportunity(desk, question)
    elif isinstance(question, Deploy):
        offer_deployment(desk)
    elif not OFFERED(False, desk.view, desk):
        desk.answers()


def _open_to_the_referee(scene: Battlefield, field: Field, picked: str) -> None:
    """A counter picks its element, and a name tag its unit."""
    for element in field.on_table:
        if platoon := scene.platoon(element.unit):
            platoon.handle(element.id, {"unit": element.id}, chosen=element.id == picked)


def _standing(painter: Painter) -> Battlefield:
    field, setup, progress = painter.field, painter.field.setup, painter.field.progress
    units = [painter.counter(unit) for unit in field.units.values() if not unit.gone and field.members(unit)]
    scene = Battlefield(
        layout=painter.layout,
        painter=painter,
        landscape=landscape_of(field),
        phase=phase_of(progress.turn, setup.turns),
        armies=[_army(field, side) for side in setup.sides],
        counters={counter.id: counter for counter in (*_face_down(painter), *units)},
        litter=[painter.wreck(e) for e in field.elements.values() if e.status == "destroyed" and not e.carrier],
        objectives=[
            Token(f"army-{setup.army_of(e.holder)}" if e.holder else "", _named(field, e), painter.layout.xy(e.at))
            for e in progress.objectives
        ],
    )
    for objective in progress.objectives if progress.turn else ():
        scene.circle("holding", objective.at, OVER)
    for side, edge in setup.baselines.items() if not progress.turn else ():
        draw_zone(scene, edge, setup.zones[side], setup.army_of(side))
    return scene


def _named(field: Field, objective: Objective) -> str:
    value = value_of(field, objective)
    return objective.name if value is None else f"{objective.name} ({value})"


def _face_down(painter: Painter) -> Iterator[Counter]:
    """Whoever knows that a unit is under a marker is shown that in its place."""
    field = painter.field
    known, dummies = {unit.under for unit in field.units.values()}, {at for _, at in field.markers(DUMMY)}
    for marker, at in field.markers(FACE_DOWN):
        if marker.id not in known:
            kind = "a dummy" if at in dummies else "a hidden unit, or a dummy"
            army = painter.army_of(field.setup.defender or "")
            counter = painter.marker(marker.id, marker.label, army, at, "face-down", kind)
            counter.label = marker.label.removeprefix("Marker ") + " (dummy)" * (at in dummies)
            yield counter


def _draw_markers(scene: Battlefield, field: Field) -> None:
    progress, xy = field.progress, scene.layout.xy
    for cloud in progress.clouds:
        scene.overlay("ds-cloud", (cloud.start, cloud.end), CLOUD_WIDTH)
    for mission in progress.missions:
        scene.overlay("ds-beaten", (mission.points[0], mission.points[-1]), 2 * RADIUS)
        for impact in mission.points:
            scene.circle("ds-incoming", impact, RADIUS)
        name = f"Fire from {field.units[mission.battery].name}" if mission.battery in field.units else "Incoming"
        scene.tokens += [Token("sight", name * (not n), xy(at)) for n, at in enumerate(mission.points)]
    for mines in progress.minefields:
        secret = field.game.markers.get(mines.id)
        label = {"face_down": secret.label if secret else "Mines?", "mines": "Mines", "jumping": "Jumping mines"}
        _draw_mines(scene, mines.side, mines.at, label[mines.kind])
    for marker in field.game.markers.values():
        if marker.unit or marker.kind in (FACE_DOWN, DUMMY, MINES) or not (at := point_of(marker.at or "")):
            continue
        if marker.kind == DUG_IN:
            scene.circle("ds-position", at, POSITION_RADIUS)
        elif marker.kind in _STAINS:
            scene.litter.insert(0, ("", [Model(f"ds-{marker.kind}", xy(at))]))
        else:
            scene.tokens.append(Token("chit" + " secret" * (marker.seen_by != PUBLIC), marker.label, xy(at)))


def _draw_unlaid_mines(scene: Battlefield, field: Field) -> None:
    """Where its own will lie, for a side that is planning the rest of its defence."""
    laid = {each.id for each in field.progress.minefields}
    for marker, at in field.markers(MINES):
        if not field.progress.turn and marker.id not in laid:
            _draw_mines(scene, marker.seen_by, at, marker.label)


def _draw_mines(scene: Battlefield, side: str, at: Point, label: str) -> None:
    xy = scene.layout.xy(at)
    scene.circle("ds-minefield", at, MINEFIELD)
    scene.litter.append((f"army-{scene.painter.army_of(side)}", [Model("ds-mines", xy, size=0.7)]))
    scene.tokens.append(Token("ds-label", label, xy))


def _army(field: Field, side: Side) -> Army:
    elements = [each for each in field.elements.values() if each.side == side.id]
    left = sum(each.is_live for each in elements)
    known = sum(unit.seen_by != PUBLIC for unit in field.army(side.id))
    unseen, lost = max(0, field.progress.hidden.get(side.id, (0, 0))[0] - known), len(elements) - left
    parts = [f"{left} left"] * bool(elements)
    parts += [f"{unseen} unit{'s' * (unseen != 1)} hidden"] * bool(unseen) + [f"{lost} lost"] * bool(lost)
    summary = ", ".join(parts) or "Not in sight"
    summary += f" · {unactivated(field, side.id)} to act" * bool(field.progress.turn and not field.game.result)
    held = [_named(field, each) for each in field.progress.objectives if each.holder == side.id]
    notes = [(side.name, "their command is lost, and no unit can rally")] * (side.id in field.progress.leaderless)
    if (wind := field.progress.wind) and side == field.setup.sides[0]:
        notes.append(("Wind", f"towards {wind} o'clock, with 12 to the north"))
    return Army(side, len(elements), lost, summary, held, notes)


def _blocker(field: Field, start: Point, end: Point) -> str:
    if isinstance(blocker := field.ground.blocker(start, end), Feature):
        return blocker.name or field.terrain(blocker).name.lower()
    return "" if field.clear_line(start, end) else "smoke or distance"
