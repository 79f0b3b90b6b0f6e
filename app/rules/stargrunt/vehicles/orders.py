"""Repairs (SG-HVY-4), handling a crew-served gun (SG-VEH-7), and the list of this chapter's orders."""

from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal
from app.engine.odds import chance
from app.engine.orders import Order, Preview, spot
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.order import UnitOrder
from app.rules.stargrunt.state import Activation, Role, Umpire, Unit
from app.rules.stargrunt.vehicles.crewing import DismountVehicle, RemountVehicle
from app.rules.stargrunt.vehicles.damage import change_vehicle
from app.rules.stargrunt.vehicles.gunnery import FireHeavy
from app.rules.stargrunt.vehicles.guns import PACKED, gun_of, with_gun
from app.rules.stargrunt.vehicles.tank_hunting import FireAtVehicle
from app.rules.stargrunt.vehicles.transport import Disembark, Embark

_REPAIR = Check("Repair", "SG-HVY-4", 5, "repaired", "still down")


class Repair(UnitOrder, frozen=True, tag="repair"):
    rule: ClassVar[str] = "SG-HVY-4"
    title: ClassVar[str] = "Repair systems"
    roles: ClassVar[tuple[Role, ...]] = ("vehicle",)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if not (unit.vehicle and unit.vehicle.systems_down):
            raise Refusal(f"The systems of {unit.name} are working. Pick another action.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        return Preview((("Repaired", chance(_REPAIR)),), (_REPAIR,))

    def perform(self, umpire: Umpire) -> None:
        unit = umpire.game.units[self.unit]
        if repaired := umpire.test(unit.side, _REPAIR):
            change_vehicle(umpire, unit.id, systems_down=False)
        text = f"{unit.name} {'repaired' if repaired else 'could not repair'} its systems."
        umpire.log(text, self.rule, side=unit.side, marks=spot(unit.centre))


class GunDrill(UnitOrder, frozen=True):
    rule: ClassVar[str] = "SG-VEH-7"
    roles: ClassVar[tuple[Role, ...]] = ("squad",)
    did: ClassVar[str]

    def cost(self, field: Field, unit: Unit) -> int:
        return 2 if len(unit.fit) < len(unit.figures) else 1

    def changed(self, unit: Unit, umpire: Umpire) -> Unit:
        raise NotImplementedError

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if not gun_of(field.setup, unit):
            raise Refusal(f"{unit.name} has no crew-served gun. Pick another action.", self.rule)
        return self

    def perform(self, umpire: Umpire) -> None:
        unit = umpire.game.units[self.unit]
        umpire.put(self.changed(unit, umpire))
        umpire.log(f"{unit.name} {self.did} its gun.", self.rule, side=unit.side, marks=spot(unit.centre))


class SetUpGun(GunDrill, frozen=True, tag="set_up_gun"):
    title: ClassVar[str] = "Set up the gun"
    did: ClassVar[str] = "set up"

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if PACKED not in unit.traits:
            raise Refusal(f"{unit.name} has no packed gun. Pick another action.", self.rule)
        return super().check(field, unit, so_far)

    def changed(self, unit: Unit, umpire: Umpire) -> Unit:
        return replace(unit, traits=tuple(trait for trait in unit.traits if trait != PACKED))


class PackGun(GunDrill, frozen=True, tag="pack_gun"):
    title: ClassVar[str] = "Pack the gun"
    did: ClassVar[str] = "packed"

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if PACKED in unit.traits:
            raise Refusal(f"{unit.name} has already packed. Pick another action.", self.rule)
        return super().check(field, unit, so_far)

    def changed(self, unit: Unit, umpire: Umpire) -> Unit:
        return replace(unit, traits=(*unit.traits, PACKED))


class AbandonGun(GunDrill, frozen=True, tag="abandon_gun"):
    """So that a crew who cannot carry it are not tied to it."""

    title: ClassVar[str] = "Abandon the gun"
    did: ClassVar[str] = "abandoned"

    def cost(self, field: Field, unit: Unit) -> int:
        return 0

    def changed(self, unit: Unit, umpire: Umpire) -> Unit:
        return with_gun(umpire.game.setup, unit, None)


ORDERS: tuple[type[Order], ...] = (
    FireHeavy,
    FireAtVehicle,
    Embark,
    Disembark,
    DismountVehicle,
    RemountVehicle,
    Repair,
    SetUpGun,
    PackGun,
    AbandonGun,
)
