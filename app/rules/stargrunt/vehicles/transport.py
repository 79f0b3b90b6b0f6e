"""Getting into and out of a carrier that has its own crew (SG-VEH-4, SG-VEH-6)."""

from collections.abc import Iterator
from math import prod
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal
from app.engine.odds import chance
from app.engine.orders import Preview, Spot, Word, along
from app.engine.state import PUBLIC
from app.engine.table.shapes import Point, rounded
from app.rules.stargrunt.cover import GRADES, cover_of
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.flight import is_no_nearer
from app.rules.stargrunt.morale import reaction
from app.rules.stargrunt.nerve import GO_FORWARD, LEAVE_POSITION, forward_test, sets_off
from app.rules.stargrunt.order import UnitOrder, friend_named
from app.rules.stargrunt.state import Activation, Confidence, Role, Umpire, Unit
from app.rules.stargrunt.vehicles import guns, hull
from app.rules.stargrunt.vehicles.damage import SQUAD_CREWED
from app.rules.stargrunt.vehicles.designs import design_of, room_left, room_taken

REACH = 6
# Behind the hull first, where it shelters those who get out.
_ROUND_THE_HULL = (180, 90, 270, 0)


def inside(unit: Unit, vehicle: Unit) -> Unit:
    """Its fit figures and those whom they carry, at the vehicle's centre."""
    at, boarding = rounded(vehicle.centre), {each.id for each in (*unit.fit, *unit.carried)}
    figures = tuple(replace(each, at=at) if each.id in boarding else each for each in unit.figures)
    return replace(unit, figures=figures, in_position=False, travelling=False)


def _is_broken(unit: Unit) -> bool:
    return unit.confidence <= Confidence.BROKEN and unit.role != "individual"


def check_near(field: Field, unit: Unit, vehicle: Unit) -> None:
    if not field.mapless and any(
        hull.from_hull(field.setup, vehicle, figure.at) > REACH + SLACK for figure in unit.fit
    ):
        raise Refusal(f'{unit.name} is too far from {vehicle.name}. Move every figure within 6" of it.', "SG-VEH-4")


def exits(field: Field, vehicle: Unit) -> Iterator[Point]:
    return iter([vehicle.centre]) if field.mapless else hull.beside(field.setup, vehicle, 2.5, _ROUND_THE_HULL)


def alighted(field: Field, vehicle: Unit, unit: Unit, at: Point | None) -> tuple[Point, Unit]:
    """Where a unit gets out, and how it then stands. With no place given, at the first that will do."""
    if vehicle.status != "on_table":
        raise Refusal(f"{vehicle.name} is not on the table yet. Bring it on first.", "SG-UNIT-6")
    if vehicle.suppression:
        raise Refusal(f"Nobody leaves {vehicle.name} while it is suppressed. Remove its suppression.", "SG-SUP-4")
    on_foot = replace(unit, status="on_table", aboard=None, facing=vehicle.facing)
    broken = _is_broken(unit)
    for place in exits(field, vehicle) if at is None else [rounded(at)]:
        placed = hull.set_down(field, vehicle, on_foot, place, REACH)
        if placed and (not broken or is_no_nearer(field, unit, place)):
            return place, placed
    where = f'on ground that it can reach, with every figure within 6" of {vehicle.name}'
    raise Refusal(
        f"{unit.name} cannot get out there. Pick a place {where}{', away from the enemy' * broken}.", "SG-VEH-4"
    )


class Crossing(UnitOrder, frozen=True):
    """A move into or out of a vehicle, with the tests that any move needs."""

    repeats: ClassVar[bool] = True
    is_move: ClassVar[bool] = True

    def end(self, field: Field) -> Point:
        raise NotImplementedError

    def tests(self, field: Field, so_far: Activation) -> dict[str, Check]:
        unit, tests = field.units[self.unit], {}
        if unit.in_position:
            tests[LEAVE_POSITION] = reaction(field, unit, "move from position", 2, "SG-ACT-3")
        if unit.confidence == Confidence.SHAKEN and not so_far.steeled and unit.role != "individual":
            before, after = (field.to_nearest_enemy(unit.side, at) for at in (unit.centre, self.end(field)))
            if after < before:
                tests[GO_FORWARD] = forward_test(field, unit)
        return tests

    def willing(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if any(kind in unit.failed for kind in self.tests(field, so_far)):
            raise Refusal(f"{unit.name} has already failed that test this turn. Pick another action.", "SG-MOR-7")
        return self

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        checks = tuple(self.tests(field, field.activation(unit)).values())
        chances = (("Gets there", prod(map(chance, checks))),) if checks else ()
        return Preview(chances, checks, self.notes(field), (unit.centre, self.end(field)))

    def notes(self, field: Field) -> tuple[tuple[str, str], ...]:
        return ()

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        doubt = "going nearer the enemy" if unit.confidence == Confidence.SHAKEN else None
        if sets_off(umpire, unit, self.tests(field, field.activation(unit)), doubt):
            text, marks = self.cross(umpire, field, unit), along("move", unit.centre, self.end(field))
            umpire.log(text, self.rule, "SG-VEH-4", "SG-VEH-5", "SG-VEH-6", side=unit.side, marks=marks)

    def cross(self, umpire: Umpire, field: Field, unit: Unit) -> str:
        """Make the change, and word it for the log."""
        raise NotImplementedError


class Embark(Crossing, frozen=True, tag="embark"):
    carrier: Word

    rule: ClassVar[str] = "SG-VEH-4"
    title: ClassVar[str] = "Embark"
    roles: ClassVar[tuple[Role, ...]] = ("squad", "individual")
    while_travelling: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, each.id) for each in field.army(unit.side) if each.vehicle)

    def label(self, field: Field) -> str:
        return f"Embark in {field.units[self.carrier].name}"

    def end(self, field: Field) -> Point:
        return field.units[self.carrier].centre

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        carrier = friend_named(field, unit, self.carrier, self.rule)
        if not carrier.vehicle or carrier.status != "on_table" or carrier.seen_by != PUBLIC:
            raise Refusal(f"{carrier.name} cannot take them. Pick a vehicle that is on the table.", self.rule)
        if SQUAD_CREWED in carrier.traits:
            raise Refusal(f"{carrier.name} carries only the squad that drives it. Pick another.", "SG-VEH-5")
        check_near(field, unit, carrier)
        if (needs := room_taken(field.setup, unit)) > (room := room_left(field.game, carrier)):
            raise Refusal(
                f"{unit.name} needs room for {needs}, and {carrier.name} has {room}. Pick another.", "SG-VEH-1"
            )
        if _is_broken(unit) and not is_no_nearer(field, unit, carrier.centre):
            raise Refusal(f"{unit.name} is broken and will not go nearer any enemy. Bring the vehicle up.", "SG-MOR-6")
        guns.check_portable(field.setup, unit)
        return self.willing(field, unit, so_far)

    def notes(self, field: Field) -> tuple[tuple[str, str], ...]:
        carrier = field.units[self.carrier]
        room = f"{room_left(field.game, carrier)} of {design_of(field.setup, carrier).passengers} places are free."
        return (room, "SG-VEH-1"), ("Passengers can neither fire nor be fired at.", "SG-VEH-6")

    def cross(self, umpire: Umpire, field: Field, unit: Unit) -> str:
        carrier = field.units[self.carrier]
        umpire.put(replace(inside(unit, carrier), status="aboard", aboard=carrier.id))
        return f"{unit.name} embarked in {carrier.name}."


class Disembark(Crossing, frozen=True, tag="disembark"):
    """`at` is the squad's new centre. Left out, it gets out behind the vehicle if it can."""

    at: Spot | None = None

    rule: ClassVar[str] = "SG-VEH-4"
    title: ClassVar[str] = "Disembark"
    roles: ClassVar[tuple[Role, ...]] = ("squad", "individual")
    while_aboard: ClassVar[bool] = True
    aimed_by: ClassVar[str | None] = "at"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, at) for at in (exits(field, field.units[unit.aboard]) if unit.aboard else ()))

    def _alighted(self, field: Field) -> tuple[Point, Unit]:
        unit = field.units[self.unit]
        if not unit.aboard:
            raise Refusal(f"{unit.name} is not aboard a vehicle. Give it an ordinary move.", self.rule)
        return alighted(field, field.units[unit.aboard], unit, self.at)

    def end(self, field: Field) -> Point:
        return self.at or self._alighted(field)[0]

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        return replace(self, at=self._alighted(field)[0]).willing(field, unit, so_far)

    def notes(self, field: Field) -> tuple[tuple[str, str], ...]:
        return ((f"Cover there: {GRADES[cover_of(field, self._alighted(field)[1])]}.", "SG-COV-5"),)

    def cross(self, umpire: Umpire, field: Field, unit: Unit) -> str:
        umpire.put(self._alighted(field)[1])
        return f"{unit.name} disembarked from {field.units[str(unit.aboard)].name}."
