"""Repairing vehicles and digging positions (DS-ENG-3)."""

from collections.abc import Iterator
from math import dist
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal
from app.engine.odds import chance
from app.engine.orders import Preview, Word, spot
from app.engine.state import Marker
from app.engine.table.shapes import Point, mean, place
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.hidden import DUG_IN, marker_place
from app.rules.dirtside.order import UnitOrder, change, tell
from app.rules.dirtside.state import Element, Umpire, Unit
from app.rules.dirtside.walking import POSITION_RADIUS, takes_position
from app.rules.dirtside.works.crews import Task, is_engineering_vehicle, tie_up, why_not_work
from app.rules.dirtside.works.demolition import vehicle_alongside, vehicles_alongside

REPAIRED_ON = 4


def _can_repair(field: Field, element: Element) -> bool:
    design = field.design(element)
    return bool(design and design.repair_package)


def _is_hurt(vehicle: Element) -> bool:
    return vehicle.damaged or vehicle.immobilised or vehicle.systems_down


class Repair(Task, frozen=True, tag="repair"):
    vehicle: Word = ""

    rule: ClassVar[str] = "DS-ENG-3"
    title: ClassVar[str] = "Repair"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for each in (each for each in field.standing(unit) if _can_repair(field, each)):
            yield from (cls(unit.id, each.id, other.id) for other in vehicles_alongside(field, each) if _is_hurt(other))

    def label(self, field: Field) -> str:
        return f"{field.elements[self.element].name} repairs {field.elements[self.vehicle].name}"

    def check(self, field: Field, unit: Unit) -> Self:
        fitter = self.worker(field, unit)
        if not _can_repair(field, fitter):
            raise Refusal(f"{fitter.name} has no repair package. Pick a vehicle that has one.", "DS-ENG-5")
        vehicle = vehicle_alongside(field, fitter, self.vehicle, self.rule)
        if vehicle.side != unit.side or not _is_hurt(vehicle):
            raise Refusal("Pick a vehicle of yours that is damaged, immobilised or has its systems down.", self.rule)
        return self

    def _test(self, field: Field) -> Check:
        return Check(f"{field.elements[self.element].name}, repair", self.rule, REPAIRED_ON, "repaired", "no luck")

    def preview(self, field: Field) -> Preview:
        note = (f"This is all that {field.elements[self.element].name} does in this activation.", self.rule)
        return Preview((("Repairs it", chance(self._test(field))),), (self._test(field),), (note,))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        fitter, vehicle = field.elements[self.element], field.elements[self.vehicle]
        tie_up(umpire, [fitter.id])
        if mended := umpire.test(fitter.side, self._test(field), vehicle.seen_by):
            change(umpire, vehicle.id, damaged=False, immobilised=False, systems_down=False)
        text = f"{fitter.name} {'repaired' if mended else 'failed to repair'} {vehicle.name}."
        tell(umpire, vehicle, text, self.rule, "DS-ENG-5")


class DigIn(UnitOrder, frozen=True, tag="dig_in"):
    """The position is centred on the unit's engineering vehicles. `elements` are those, and are filled in."""

    elements: tuple[Word, ...] = ()

    rule: ClassVar[str] = "DS-ENG-3"
    title: ClassVar[str] = "Dig a position"
    whole: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if any(is_engineering_vehicle(field, each) for each in field.standing(unit)):
            yield cls(unit.id)

    def actors(self) -> tuple[str, ...]:
        return self.elements

    def _centre(self, field: Field) -> Point:
        return marker_place(mean([field.elements[key].at for key in self.elements]))

    def check(self, field: Field, unit: Unit) -> Self:
        fitted = (each for each in field.standing(unit) if is_engineering_vehicle(field, each))
        order = replace(self, elements=tuple(each.id for each in fitted if not why_not_work(each, self.rule)))
        if not order.elements:
            raise Refusal("Digging takes a working vehicle with the general engineering package.", "DS-ENG-5")
        centre = order._centre(field)
        if any(kind.water or kind.bridge for kind in field.terrain_at(centre)):
            raise Refusal("A position cannot be dug in water or on a bridge. Move to dry ground.", self.rule)
        if not field.mapless and any(dist(at, centre) < POSITION_RADIUS for _, at in field.markers(DUG_IN)):
            raise Refusal('There is a position here already. Dig the next at least 3" from its centre.', self.rule)
        return order

    def preview(self, field: Field) -> Preview:
        note = ("It serves one unit of either side, and takes this unit's whole activation.", "DS-LOS-7")
        return Preview(notes=(note,), circles=((self._centre(field), POSITION_RADIUS),))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit, at = field.units[self.unit], self._centre(field)
        key = f"{DUG_IN}:{unit.id}:{field.progress.turn}"
        umpire.place(Marker(id=key, kind=DUG_IN, label="Dug in", at=place(at)))
        field = field_for(umpire)
        inside = (e for e in field.standing(unit) if takes_position(field, e) or (field.mapless and not e.is_airborne))
        change(umpire, *(each.id for each in inside), dug_in=True)
        tell(umpire, unit, f"{unit.name} dug a position.", self.rule, "DS-ENG-5", "DS-LOS-7", marks=spot(at))
