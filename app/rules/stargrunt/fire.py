"""Infantry firing at infantry, or at a face-down marker (SG-FIRE)."""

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
from app.rules.stargrunt.volley import Volley

_AT_INFANTRY = ("small_arm", "support", "sniper")


class Fire(CarriedFire, frozen=True, tag="fire"):
    """With `weapons` left out, every figure fires its best, keeping rockets for vehicles."""

    rule: ClassVar[str] = "SG-FIRE-7"
    title: ClassVar[str] = "Fire"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        so_far = field.activation(unit)
        for target in field.targets(unit.side):
            if target.vehicle or not field.sees(unit, target):
                continue
            yield cls(unit.id, target.id)
            usable = _usable(field, unit, target, so_far, line_of_fire(field, unit, target))
            usual = _usual(unit, usable)
            rifles = [each.key for each in usual if each.weapon.kind == "small_arm"]
            groups = [rifles, rifles[: len(rifles) // 2], [each.key for each in one_each(usable)]]
            groups += [[each.key for each in usual if each.weapon.kind != "small_arm"]]
            groups += [[each.key] for each in usable if each.weapon.kind != "small_arm"]
            other = dict.fromkeys(tuple(keys) for keys in groups if keys and set(keys) != {each.key for each in usual})
            yield from (cls(unit.id, target.id, keys) for keys in other)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        target = enemy_named(field, unit, self.target, self.rule)
        if target.vehicle:
            raise Refusal(f"{target.name} is a vehicle. Use one of the orders for fire at vehicles.", "SG-HVY-8")
        volley.check_line(field, unit, target)
        chosen = self.choose(field, so_far, line := line_of_fire(field, unit, target))
        _volley(field, unit, target, chosen, line)
        return self.naming(field, chosen)

    def choose(self, field: Field, so_far: Activation, line: LineOfFire) -> list[Barrel]:
        unit = field.units[self.unit]
        usable = _usable(field, unit, field.units[self.target], so_far, line)
        return self.chosen(field, so_far, line, usable, _usual(unit, usable))

    def volley(self, field: Field) -> Volley:
        unit, target = field.units[self.unit], field.units[self.target]
        return _volley(field, unit, target, self.firing(field), line_of_fire(field, unit, target))

    def chance(self, field: Field) -> float:
        return volley.effect_chance(field.units[self.target], self.volley(field))

    def preview(self, field: Field) -> Preview:
        return volley.preview(field, field.units[self.unit], field.units[self.target], self.volley(field))

    def fire(self, umpire: Umpire, defensive: bool) -> bool:
        field = field_of(umpire.game)
        unit, target = field.units[self.unit], field.units[self.target]

        def take_aim(line: LineOfFire) -> tuple[list[Barrel], Volley]:
            return (fired := self.firing(field, line)), _volley(field, unit, target, fired, line)

        if (
            aimed := measured(umpire, unit, target, take_aim, band_of(field, unit), self.has_fixed_weapons(field))
        ) is None:
            return False
        fired, dice = aimed
        spend(umpire, unit, fired, counts=not defensive)
        rifles = [each for each in fired if each.weapon.kind == "small_arm"]
        rules = ["SG-FIRE-4", "SG-FIRE-6" if rifles else "SG-FIRE-8", *(each.weapon.rule for each in fired)]
        rules += ["SG-COV-3", "SG-COV-8", *["SG-IND-1", "SG-IND-4"] * any(each.unit.id != unit.id for each in fired)]
        rules += ["SG-FIRE-9"] * any(each.weapon.shots for each in fired)
        rules += ["SG-FIRE-10"] * (bool(rifles) and field.activation(unit).done.count(self.kind()) > 1)
        volley.resolve(umpire, unit, target, dice, defensive, *rules)
        return True


def _usable(field: Field, unit: Unit, target: Unit, so_far: Activation, line: LineOfFire) -> list[Barrel]:
    return [each for each in in_reach(field, unit, target, so_far, line) if each.weapon.kind in _AT_INFANTRY]


def _usual(unit: Unit, usable: list[Barrel]) -> list[Barrel]:
    return one_each([each for each in usable if each.weapon.shots is None and each.unit.id == unit.id])


def _volley(field: Field, unit: Unit, target: Unit, fired: list[Barrel], line: LineOfFire) -> Volley:
    quality, notes = volley.firing_quality(field, unit, target, line)
    die, working = volley.range_die(field, unit, target, line, band_of(field, unit))
    dice, main = pooled(fired)
    impact, harder = volley.impact_die(field, unit, target, line, main.impact)
    notes.append((f"Impact d{impact}{f' × {main.times}' * (main.times > 1)}", "SG-FIRE-11"))
    return Volley(
        dice=(("quality", quality), *dice),
        range_die=die,
        impact=impact,
        times=main.times,
        cover=line.cover,
        notes=(*working, *notes, *harder),
    )
