"""Infantry firing what they carry at a vehicle (SG-HVY-3, SG-HVY-7 to SG-HVY-9)."""

from collections.abc import Iterator
from typing import ClassVar, Self

from app.engine.errors import Refusal
from app.engine.orders import Preview
from app.rules.stargrunt import volley
from app.rules.stargrunt.barrels import Barrel, CarriedFire, in_reach, one_each, pooled, spend
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.line_of_fire import LineOfFire, line_of_fire, measured
from app.rules.stargrunt.order import enemy_named
from app.rules.stargrunt.situations import band_of
from app.rules.stargrunt.state import Activation, Umpire, Unit
from app.rules.stargrunt.vehicles import shots
from app.rules.stargrunt.vehicles.guns import is_heavy
from app.rules.stargrunt.vehicles.shots import PointShot


class FireAtVehicle(CarriedFire, frozen=True, tag="fire_at_vehicle"):
    """One missile, any anti-vehicle weapons, or any small arms and SAWs. By default, the first that the unit has."""

    rule: ClassVar[str] = "SG-HVY-3"
    title: ClassVar[str] = "Fire at a vehicle"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for target in field.targets(unit.side):
            if target.vehicle and field.sees(unit, target):
                groups = _groups(
                    _usable(field, unit, target, field.activation(unit), line_of_fire(field, unit, target))
                )
                keys = dict.fromkeys(tuple(each.key for each in group) for group in groups)
                # Left unnamed, the weapons are whichever turn out to reach and to bear.
                yield from [cls(unit.id, target.id)] * field.mapless
                yield from (cls(unit.id, target.id, each) for each in keys)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        target = enemy_named(field, unit, self.target, self.rule)
        if not target.vehicle:
            raise Refusal(f"{target.name} is not a vehicle. Give an ordinary order to fire.", self.rule)
        volley.check_line(field, unit, target)
        chosen = self.choose(field, so_far, line := line_of_fire(field, unit, target))
        _shots(field, unit, target, chosen, line)
        return self.naming(field, chosen)

    def choose(self, field: Field, so_far: Activation, line: LineOfFire) -> list[Barrel]:
        usable = _usable(field, field.units[self.unit], field.units[self.target], so_far, line)
        chosen = self.chosen(field, so_far, line, usable, next(_groups(usable), []))
        if len(chosen) > 1 and any(each.weapon.kind == "missile" for each in chosen):
            raise Refusal("A guided missile takes an action of its own. Fire it alone.", "SG-HVY-7")
        if len({each.weapon.anti_vehicle for each in chosen}) > 1:
            raise Refusal("Anti-vehicle weapons do not join small arms. Fire them in separate actions.", "SG-HVY-9")
        return chosen

    def shots(self, field: Field) -> list[PointShot]:
        unit, target = field.units[self.unit], field.units[self.target]
        return _shots(field, unit, target, self.firing(field), line_of_fire(field, unit, target))

    def chance(self, field: Field) -> float:
        return shots.effect_chance(field.units[self.target], self.shots(field))

    def knock_out_chance(self, field: Field) -> float:
        return shots.knock_out_chance(self.shots(field))

    def preview(self, field: Field) -> Preview:
        return shots.preview(field.units[self.unit], field.units[self.target], self.shots(field))

    def fire(self, umpire: Umpire, defensive: bool) -> bool:
        """Never defensive, since vehicles do not assault."""
        field = field_of(umpire.game)
        unit, target = field.units[self.unit], field.units[self.target]

        def take_aim(line: LineOfFire) -> tuple[list[Barrel], list[PointShot]]:
            return (fired := self.firing(field, line)), _shots(field, unit, target, fired, line)

        bands = [_band(field, unit, each) for each in self.firing(field) if each.weapon.kind != "missile"]
        taken = measured(umpire, unit, target, take_aim, min(bands, default=None), self.has_fixed_weapons(field))
        if taken is None:
            return False
        fired, aimed = taken
        spend(umpire, unit, fired)
        rules = ["SG-HVY-2", *(each.weapon.rule for each in fired), *["SG-HVY-9"] * (len(aimed) > 1)]
        shots.resolve(umpire, unit, target, aimed, *rules, *["SG-FIRE-9"] * any(each.weapon.shots for each in fired))
        return True


def _usable(field: Field, unit: Unit, target: Unit, so_far: Activation, line: LineOfFire) -> list[Barrel]:
    return [each for each in in_reach(field, unit, target, so_far, line) if not is_heavy(each.weapon)]


def _groups(usable: list[Barrel]) -> Iterator[list[Barrel]]:
    """The ways worth offering to spend one action, hardest hitting first."""
    missiles = [each for each in usable if each.weapon.kind == "missile"]
    piercing = [each for each in usable if each.weapon.anti_vehicle and each.weapon.kind != "missile"]
    groups = [*([each] for each in missiles), one_each(piercing), *([each] for each in piercing)]
    groups.append(one_each([each for each in usable if not each.weapon.anti_vehicle]))
    return filter(None, groups)


def _shots(field: Field, unit: Unit, target: Unit, fired: list[Barrel], line: LineOfFire) -> list[PointShot]:
    if fired[0].weapon.anti_vehicle:
        return [_alone(field, unit, target, each, line) for each in fired]
    dice, main = pooled(fired)
    return [shots.aim(field, unit, target, line, main, dice, band_of(field, unit))]


def _band(field: Field, unit: Unit, barrel: Barrel) -> int:
    """SG-SNP-4: an anti-materiel rifle has the sniper's band."""
    snipes = barrel.weapon.kind == "sniper" and barrel.weapon.anti_vehicle
    return 2 * band_of(field, unit, barrel.unit.quality) if snipes else band_of(field, unit)


def _alone(field: Field, unit: Unit, target: Unit, barrel: Barrel, line: LineOfFire) -> PointShot:
    weapon = barrel.weapon
    die = ("guidance" if weapon.kind == "missile" else weapon.name, weapon.die or 4)
    return shots.aim(field, unit, target, line, weapon, (die,), _band(field, unit, barrel))
