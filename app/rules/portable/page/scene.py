"""All that stands on the map, and what one seat can do with it."""

from collections.abc import Mapping

from app.engine.log import Mark
from app.engine.page.panel import Button, hint_in, phase_of
from app.engine.questions import AnyQuestion, Pick
from app.rules.portable.artillery import AimGuns
from app.rules.portable.field import Field, field_of
from app.rules.portable.orders import Orders
from app.rules.portable.page.answers import offer_aims, offer_choices
from app.rules.portable.page.layout import layout_of
from app.rules.portable.page.orders import offer_orders
from app.rules.portable.page.parts import Army, Counter, Scene
from app.rules.portable.sight import obstacle
from app.rules.portable.situations import move_of, range_of
from app.rules.portable.state import Battle
from app.rules.portable.victory import exhaustion_point, lost_sp, starting_sp


def draw_scene(
    view: Battle, question: AnyQuestion | None, selection: Mapping[str, str], marks: tuple[Mark, ...]
) -> Scene:
    field, layout = field_of(view), layout_of(view.setup)
    drawn = [mark for mark in marks if len(mark.places) > 1 and all(place in field.grid for place in mark.places)]
    scene = Scene(
        layout=layout,
        phase=phase_of(view.progress.turn, view.setup.turns),
        armies=[_army(view, side.id, side.name) for side in view.setup.sides],
        counters=_counters(field),
        markers=[marker for marker in view.markers.values() if marker.at],
        lines=[(mark.kind, layout.line(mark.places, short_by=44)) for mark in drawn],
    )
    scene.focus(selection.get("unit"))
    hinted = hint_in(selection, view, question)
    if isinstance(question, Orders):
        offer_orders(scene, field, question, selection, hinted)
    elif isinstance(question, AimGuns):
        offer_aims(scene, field, question, selection, hinted)
    elif isinstance(question, Pick):
        offer_choices(scene, field, question, selection)
    if scene.turns:
        scene.groups.insert(0, ("Turn to face", scene.turns))
    if scene.selected and scene.target and scene.cards:
        scene.back = Button(f"Other orders for {scene.selected.unit.name}", pick={"unit": scene.selected.unit.id})
    _measure(scene, field, selection.get("from", ""), selection.get("upto", ""))
    return scene


def _army(view: Battle, side: str, name: str) -> Army:
    units = [unit for unit in view.units.values() if unit.side == side]
    strength = starting_sp(view, side), lost_sp(view, side), exhaustion_point(view, side)
    return Army(side, name, *strength, side in view.progress.exhausted, units)


def _counters(field: Field) -> dict[str, Counter]:
    view, counters = field.game, {}
    for army, side in enumerate(view.setup.sides):
        for unit in field.army(side.id):
            markers = [marker for marker in view.markers.values() if marker.unit == unit.id]
            attached = field.exposed(unit.at) is not unit
            kind, terrain = field.type(unit), field.terrain(unit.square)
            counters[unit.id] = Counter(
                unit,
                kind,
                terrain,
                army,
                attached,
                markers,
                {"unit": unit.id},
                move_of(field, unit),
                range_of(field, unit),
            )
    return counters


def _measure(scene: Scene, field: Field, start: str, end: str) -> None:
    if start in field.grid and end in field.grid and start != end:
        blocked = obstacle(field, start, end)
        sight = f"sight blocked at {blocked}" if blocked else "clear sight"
        scene.measured = f"{start} to {end}: range {field.grid.distance(start, end)}, {sight}."
        scene.lines.append(("ruler", scene.layout.line((start, end))))
