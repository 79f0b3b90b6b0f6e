"""A vehicle that a squad drives itself (SG-VEH-5). With everyone in it, the two are one unit."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Spot
from app.engine.table.shapes import Point
from app.rules.stargrunt.detachments import split
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.state import Activation, Figure, Role, Umpire, Unit
from app.rules.stargrunt.vehicles.damage import SQUAD_CREWED, empty_hull
from app.rules.stargrunt.vehicles.designs import design_of
from app.rules.stargrunt.vehicles.transport import Crossing, alighted, check_near, inside


class DismountVehicle(Crossing, frozen=True, tag="dismount_vehicle"):
    """`stay` lists the figures who remain aboard. Whichever part then lacks the leader is a detachment."""

    stay: Annotated[tuple[int, ...], Meta(max_length=60)] = ()
    at: Spot | None = None

    rule: ClassVar[str] = "SG-VEH-5"
    title: ClassVar[str] = "Get out"
    roles: ClassVar[tuple[Role, ...]] = ("vehicle",)
    aimed_by: ClassVar[str | None] = "at"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if SQUAD_CREWED in unit.traits:
            ids = tuple(figure.id for figure in unit.fit)
            leader = tuple(figure.id for figure in unit.fit if figure.leader)
            yield from (cls(unit.id, stay) for stay in dict.fromkeys(((), ids[:1], ids[:2], leader)))

    def label(self, field: Field) -> str:
        leader = any(figure.leader and figure.id in self.stay for figure in field.units[self.unit].fit)
        return (
            f"Get out, leaving {len(self.stay)}{', with the leader,' * leader} aboard" if self.stay else "All get out"
        )

    def _alighted(self, field: Field) -> tuple[Point, Unit]:
        unit = field.units[self.unit]
        leaving = tuple(figure for figure in unit.figures if figure.id not in self.stay)
        return alighted(field, unit, replace(unit, role="squad", vehicle=None, figures=leaving), self.at)

    def end(self, field: Field) -> Point:
        return self.at or self._alighted(field)[0]

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if SQUAD_CREWED not in unit.traits:
            raise Refusal(f"{unit.name} has its own crew, who stay with it. Pick another action.", self.rule)
        if not set(self.stay) < {figure.id for figure in unit.fit} or (self.stay and unit.parent):
            raise Refusal("Those cannot stay aboard. Pick some fit figures of a whole squad, or none.", self.rule)
        return replace(self, stay=tuple(sorted(set(self.stay))), at=self._alighted(field)[0]).willing(
            field, unit, so_far
        )

    def cross(self, umpire: Umpire, field: Field, unit: Unit) -> str:
        on_foot, name = self._alighted(field)[1], f"{unit.name[:40]} {design_of(field.setup, unit).name[:39].lower()}"
        if not self.stay:
            umpire.put(on_foot, empty_hull(field, unit, "empty", name, parked_by=unit.parent or unit.id))
            return f"{unit.name} got out, and left the vehicle empty."
        if any(figure.leader for figure in on_foot.fit):
            part = replace(split(umpire, unit, self.stay), name=name)
            umpire.put(on_foot, part)
        else:
            part = split(umpire, unit, [figure.id for figure in on_foot.figures])
            umpire.put(replace(on_foot, id=part.id, name=part.name, parent=part.parent))
        return f"{unit.name} got out but for {len(self.stay)}, and {part.name} became a detachment."


def own_vehicle(field: Field, unit: Unit) -> Unit | None:
    if SQUAD_CREWED not in unit.traits:
        return None
    head = unit.parent or unit.id
    parked = (each for each in field.units.values() if each.vehicle and each.vehicle.parked_by == head)
    return next(parked, None) or next((each for each in field.family(unit) if each.vehicle), None)


class RemountVehicle(Crossing, frozen=True, tag="remount_vehicle"):
    rule: ClassVar[str] = "SG-VEH-5"
    title: ClassVar[str] = "Get back in the vehicle"
    roles: ClassVar[tuple[Role, ...]] = ("squad",)

    def _vehicle(self, field: Field) -> Unit:
        unit = field.units[self.unit]
        if (vehicle := own_vehicle(field, unit)) is None:
            raise Refusal(f"{unit.name} has no vehicle of its own. Embark in a carrier, or walk.", self.rule)
        return vehicle

    def end(self, field: Field) -> Point:
        return self._vehicle(field).centre

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        check_near(field, unit, self._vehicle(field))
        return self.willing(field, unit, so_far)

    def cross(self, umpire: Umpire, field: Field, unit: Unit) -> str:
        vehicle = self._vehicle(field)
        kept, absorbed = (vehicle, unit) if unit.parent and vehicle.status != "gone" else (unit, vehicle)
        figures = (*inside(unit, vehicle).figures, *(vehicle.figures if vehicle.status != "gone" else ()))
        mounted = replace(
            kept,
            role="vehicle",
            vehicle=vehicle.vehicle and replace(vehicle.vehicle, parked_by=None),
            figures=tuple(sorted(figures, key=lambda figure: figure.id)),
            facing=vehicle.facing,
            suppression=vehicle.suppression,
            in_position=False,
        )
        nobody = (Figure(id=0, at=vehicle.centre),)
        umpire.put(mounted, replace(absorbed, status="gone", role="dummy", vehicle=None, parent=None, figures=nobody))
        return f"{unit.name} got back into the vehicle."
