"""A hull on the table: its faces, its arcs and the ground round it (SG-VEH-2, SG-VEH-3, SG-VEH-6)."""

from collections.abc import Iterator
from math import atan, cos, degrees, dist, hypot, radians, sin

from app.engine.table.shapes import Point, bearing, in_arc, moved, rounded
from app.rules.stargrunt.field import SLACK, Field
from app.rules.stargrunt.formation import can_stand, going_of, relocated
from app.rules.stargrunt.state import Setup, Unit, Weapon
from app.rules.stargrunt.vehicles.designs import design_of
from app.rules.stargrunt.vehicles.state import Design, Mount

FRONT, SIDE, REAR, TOP = "front", "side", "rear", "top"
FIXED_ARC = 30
# The angle between the diagonals of a hull that is twice as long as it is wide.
_END_ARC = 2 * degrees(atan(1 / 2))


def face_struck(vehicle: Unit, firer_at: Point) -> str:
    if in_arc(vehicle.centre, vehicle.facing, _END_ARC, firer_at):
        return FRONT
    return REAR if in_arc(vehicle.centre, vehicle.facing + 180, _END_ARC, firer_at) else SIDE


def armour_class(design: Design, face: str) -> int:
    """0 is unarmoured. Only indirect fire strikes the top."""
    if not design.armour or (face == TOP and design.open_topped):
        return 0
    return design.armour if face == FRONT else max(1, design.armour - 1)


def arc(mount: Mount, weapon: Weapon) -> int:
    """Its whole width, in degrees."""
    return 360 if mount.mount != "fixed" else 180 if weapon.kind == "missile" else FIXED_ARC


def from_hull(setup: Setup, vehicle: Unit, at: Point) -> float:
    length = design_of(setup, vehicle).length
    away, angle = dist(vehicle.centre, at), radians(bearing(vehicle.centre, at) - vehicle.facing)
    return hypot(max(0, abs(away * cos(angle)) - length / 2), max(0, abs(away * sin(angle)) - length / 4))


def beside(setup: Setup, vehicle: Unit, gap: float, turns: tuple[int, ...]) -> Iterator[Point]:
    """Places that far out from the hull, at those angles to its facing."""
    length = design_of(setup, vehicle).length
    for turn in turns:
        to_edge = length / 2 if turn % 180 == 0 else length / 4 / abs(sin(radians(turn)))
        yield rounded(moved(vehicle.centre, vehicle.facing + turn, to_edge + gap))


def set_down(field: Field, vehicle: Unit, unit: Unit, at: Point, within: float) -> Unit | None:
    """The unit on foot there, if it can walk to the place and every figure is that near the hull."""
    if field.mapless:
        return relocated(field, unit, at)
    going = going_of(field, unit)
    if not can_stand(field, unit.side, going, at):
        return None
    if field.ground.cost((vehicle.centre, at), going, field.keep_out(unit.side)) == float("inf"):
        return None
    placed = relocated(field, unit, at)
    return placed if all(from_hull(field.setup, vehicle, each.at) <= within + SLACK for each in placed.fit) else None
