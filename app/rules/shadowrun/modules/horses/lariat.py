"""Throwing a lariat (HO-22, SR-GEAR-3)."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Preview, along
from app.rules.shadowrun import pools
from app.rules.shadowrun.character import rating
from app.rules.shadowrun.dice import Test, counted, roll_test
from app.rules.shadowrun.field import Field, Sighting
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.modules.horses.ropes import catches, entangle, is_rope, rope_on
from app.rules.shadowrun.order import Attack, amend, arm_named, change_arm, enemy_named, say
from app.rules.shadowrun.shooting import measure_sighting
from app.rules.shadowrun.shots import BANDS, Shot
from app.rules.shadowrun.skills import weapon_ability
from app.rules.shadowrun.state import Arm, Umpire, Unit

_ROWS = 4


def _coils(field: Field, unit: Unit) -> list[Arm]:
    """Those in hand that hold nobody."""
    taken = {rope.arm for _, rope in catches(field.game) if rope.by == unit.id}
    return [arm for arm in unit.arms if arm.ready and is_rope(field.game, arm) and arm.id not in taken]


def _slipping(shot: Shot) -> Test:
    return Test("Quickness", rating(shot.game, shot.target, "quickness"), shot.weapon.power, rules=("HO-22",))


def _falls_short(shot: Shot) -> bool:
    return shot.band == len(BANDS) or bool(shot.sighting.barrier)


class Lasso(Attack, frozen=True, tag="lasso"):
    rule: ClassVar[str] = "HO-22"
    title: ClassVar[str] = "Lasso"
    takes: ClassVar[Cost] = ("complex",)
    is_fire: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for arm in _coils(field, unit):
            for pool in pools.amounts(pools.most_for(unit, weapon_ability(field.game, unit, arm))):
                yield from (cls(unit.id, target.id, arm.id, pool) for target in field.enemies(unit))

    def shot(self, field: Field, sighting: Sighting | None = None) -> Shot:
        unit, target = field.units[self.unit], field.units[self.target]
        arm = arm_named(unit, self.weapon, _coils(field, unit), "free lariat in hand", "SR-GEAR-3")
        seen = sighting or field.sighting(unit, target)
        return Shot(game=field.game, unit=unit, target=target, arm=arm, sighting=seen, pool=self.pool)

    def check(self, field: Field, unit: Unit) -> Self:
        target, shot = enemy_named(field, unit, self.target, self.rule), self.shot(field)
        shot.check_house_rules()
        if not target.fighting or rope_on(field.game, target):
            raise Refusal(f"A rope is no use on {target.name}. Pick someone who is free and fighting.", self.rule)
        if self.called:
            raise Refusal("A lariat does no damage, so there is no shot to call. Leave that out.", "SR-GEAR-3")
        if _falls_short(shot):
            length = (shot.weapon.ranges or (0,))[-1]
            raise Refusal(f"A lariat needs a clear throw of {length:g} m at most. Get closer.", "SR-GEAR-3")
        pools.check_pool(unit, weapon_ability(field.game, unit, shot.arm), self.pool)
        return replace(self, weapon=shot.arm.id)

    def label(self, field: Field) -> str:
        dice = [counted(self.pool, "pool die", "pool dice")] * bool(self.pool)
        return ", ".join([f"Lasso {field.units[self.target].name}", *dice])

    def outcomes(self, field: Field) -> tuple[float, ...]:
        return (1, 0, 0, 0, 0)

    def powers(self, field: Field) -> tuple[float, ...]:
        """The chance of each power of entangle, where 0 is a miss."""
        shot = self.shot(field)
        thrown, slipped = shot.test().odds, _slipping(shot).odds
        chances = [0.0] * len(thrown)
        for hits, p in enumerate(thrown):
            for slips, q in enumerate(slipped):
                chances[max(0, hits - slips)] += p * q
        return tuple(chances)

    def preview(self, field: Field) -> Preview:
        shot, powers = self.shot(field), self.powers(field)
        tighter = ((f"At power {n} or more", sum(powers[n:])) for n in range(2, min(_ROWS + 1, len(powers))))
        notes = (*shot.test().notes, (f"{shot.target.name} resists with {_slipping(shot).heading}.", self.rule))
        return Preview((("Entangled", 1 - powers[0]), *tighter), notes=notes, path=(shot.unit.at, shot.target.at))

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        target = field.units[self.target]
        shot, net = self.shot(field, measure_sighting(umpire, field, self.shot(field))), 0
        amend(umpire, unit.id, targets=(*field.acting(unit).targets, target.id))
        if not _falls_short(shot):
            pools.spend(umpire, unit.id, self.pool)
            doing, marks = f"threw the {shot.weapon.name} at {target.name}", along("fire", unit.at, target.at)
            net = roll_test(umpire, unit, shot.test(), doing, self.rule, "SR-GEAR-3", marks=marks).successes
        if net:
            net -= roll_test(umpire, target, _slipping(shot), "tried to slip the loop").successes
        if net > 0:
            entangle(umpire, target, unit, shot.arm, net)
        else:
            change_arm(umpire, unit.id, shot.arm.id, ready=False)
            say(umpire, unit, "caught nothing, and has the rope to ready again", self.rule, "SR-GEAR-3")
