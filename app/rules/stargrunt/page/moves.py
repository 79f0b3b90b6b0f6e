"""Planning a move: the reach outline, waypoints, and single figures. Whatever is dragged is snapped to a legal move."""

from collections.abc import Mapping
from dataclasses import replace as altered

from msgspec.structs import replace

from app.engine.page.layout import write_named
from app.engine.page.moves import Mover, draw_waypoints, facing_in, facings, steps, waypoint_button
from app.engine.page.offering import Offering
from app.engine.page.panel import Button, Selection, toggle
from app.engine.page.scene import Scene
from app.engine.table.shapes import Path, Point, place
from app.rules.stargrunt.field import SLACK, Field
from app.rules.stargrunt.formation import going_of, sharers
from app.rules.stargrunt.movement import Move, allowance
from app.rules.stargrunt.page.counters import counter_of, is_mounted
from app.rules.stargrunt.state import Unit

_SETTINGS = ("via", "pace", "leave", "escort", "travel", "facing")


def mover_of(field: Field, unit: Unit) -> Mover:
    """It can make a normal move, or a combat move unless it is in column or that could go no further."""
    normal, combat = allowance(field, unit, False), allowance(field, unit, True)
    allowances = (normal,) if unit.travelling or combat <= normal else (normal, combat)
    return Mover(field.ground, unit.centre, going_of(field, unit), allowances, field.keep_out(unit.side))


def plan_move(offering: Offering[Field], unit: Unit) -> None:
    scene, field, selection = offering.scene, offering.field, offering.selection
    aim = {"unit": unit.id, "order": Move.kind()} | {key: selection[key] for key in _SETTINGS if selection.get(key)}
    escorts = tuple(each.id for each in sharers(field, unit, field.activation(unit)))
    facing, taken = facing_in(aim), escorts * ("escort" in aim)
    blank = Move(unit.id, facing=facing, leave_wounded="leave" in aim, escorts=taken, travel="travel" in aim)
    mover, at = mover_of(field, blank.mover(field)), scene.layout.read(selection.get("at"))
    nudged = scene.layout.read_named(selection.get("figures", ""))
    if "figure" in selection and at:
        nudged, at = nudged | {selection["figure"]: at}, scene.layout.read(selection.get("to"))

    via = draw_waypoints(scene, mover, aim, at)
    order, plain = _paced(mover, blank, mover.towards(via, at), aim.get("pace")), dict(scene.selection)
    order = _nudge(offering, order, nudged)
    if refused := offering.confirm(order):
        scene.remark = scene.remark or (refused if at or via or facing is not None else "")
        scene.prompt = f"{unit.name}: pick a place on the map."
    _draw_ghost(scene, field, order, aim | ({"to": place(at)} if at else {}))

    options = _paces(plain, order) if len(mover.allowances) > 1 else []
    options += waypoint_button(aim, order.path) if at else []
    options += [toggle("Leave the wounded", plain, "leave")] * bool(unit.carried)
    options += [toggle("Bring attached figures", plain, "escort")] * bool(escorts)
    options += [toggle("Enter in column", plain, "travel")] * (unit.status == "to_enter" and not unit.travelling)
    scene.group("Move", options)
    scene.group("Shift the place", steps(scene, aim, order.path[-1] if order.path else unit.centre))
    if unit.vehicle or is_mounted(field, unit):
        scene.group("End facing", facings(plain))


def _paced(mover: Mover, blank: Move, wanted: Path, pace: str | None) -> Move:
    """A normal move if that gets there, and otherwise a combat move, unless the player has said which."""
    normal, *faster = mover.allowances
    too_far = mover.cost(mover.cut(wanted)) > normal + SLACK
    combat = bool(faster) and (pace == "combat" or (too_far and pace != "normal"))
    return replace(blank, path=mover.cut(wanted, mover.allowances[combat]), combat=combat)


def _nudge(offering: Offering[Field], order: Move, nudged: Mapping[str, Point]) -> Move:
    """The move with single figures put elsewhere. If the last of them is refused, the others stand."""
    scene, usual = offering.scene, {figure.id: figure.at for figure in order.arrival(offering.field).fit}
    for kept in (nudged, dict(list(nudged.items())[:-1])):
        if not kept:
            break
        placed = replace(order, figures={key: kept.get(str(key), at) for key, at in usual.items()})
        if not (refused := offering.why_not(placed)):
            scene.selection["figures"] = write_named(kept)
            return placed
        scene.remark = scene.remark or refused
    return order


def _draw_ghost(scene: Scene, field: Field, order: Move, aim: Selection) -> None:
    arrived = order.arrival(field)
    scene.ghost = ghost = counter_of(field, scene.layout, arrived)
    if (count := len(arrived.fit)) > 1 and not arrived.vehicle and not arrived.travelling:
        aim = aim | {"figures": scene.selection.get("figures", "")}
        ghost.models[-count:] = [
            altered(disc, drag=aim | {"figure": str(figure.id)}, place=place(figure.at))
            for disc, figure in zip(ghost.models[-count:], arrived.fit, strict=True)
        ]


def _paces(selection: Selection, order: Move) -> list[Button]:
    return [
        Button("Normal", pick=selection | {"pace": "normal"}, on=not order.combat),
        Button("Combat", pick=selection | {"pace": "combat"}, on=order.combat),
    ]
