"""Thrown weapons, and taking aim."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Preview, Word
from app.rules.shadowrun import house, pools, shooting
from app.rules.shadowrun.field import Field, Sighting
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.order import Attack, CharacterOrder, arm_named, change, change_arm, enemy_named, say
from app.rules.shadowrun.shots import Shot
from app.rules.shadowrun.situations import forbidden
from app.rules.shadowrun.skills import weapon_ability
from app.rules.shadowrun.state import Aim, Arm, Umpire, Unit


def _ready(field: Field, unit: Unit, *kinds: str) -> list[Arm]:
    return [arm for arm in unit.arms if arm.ready and field.setup.weapons[arm.weapon].kind in kinds]


class Throw(Attack, frozen=True, tag="throw"):
    rule: ClassVar[str] = "SR-RNG-1"
    title: ClassVar[str] = "Throw"
    is_fire: ClassVar[bool] = True
    keeps_aim: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for arm in _ready(field, unit, "thrown"):
            for pool in pools.amounts(pools.most_for(unit, weapon_ability(field.game, unit, arm))):
                yield from (cls(unit.id, target.id, arm.id, pool) for target in field.targets(unit))

    def cost(self, field: Field, unit: Unit) -> Cost:
        return ("free", "simple") if self.called else self.takes

    def shot(self, field: Field, sighting: Sighting | None = None) -> Shot:
        unit, target = field.units[self.unit], field.units[self.target]
        arm = arm_named(unit, self.weapon, _ready(field, unit, "thrown"), "readied weapon to throw", "SR-ACT-2")
        seen = sighting or field.sighting(unit, target)
        return Shot(
            game=field.game, unit=unit, target=target, arm=arm, sighting=seen, pool=self.pool, called=self.called
        )

    def check(self, field: Field, unit: Unit) -> Self:
        enemy_named(field, unit, self.target, self.rule)
        shot = self.shot(field)
        pools.check_pool(unit, weapon_ability(field.game, unit, shot.arm), self.pool)
        shooting.check_shot(shot)
        return replace(self, weapon=shot.arm.id)

    def label(self, field: Field) -> str:
        shot = self.shot(field)
        return f"Throw the {shot.weapon.name} at {shot.target.name}{f', {self.pool} from the pool' * bool(self.pool)}"

    def outcomes(self, field: Field) -> tuple[float, ...]:
        return self.shot(field).outcomes()

    def preview(self, field: Field) -> Preview:
        return shooting.preview_of(field, self.shot(field))

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        shot = self.shot(field, shooting.measure_sighting(umpire, field, self.shot(field)))
        change_arm(umpire, unit.id, shot.arm.id, ready=False, dropped_at=shot.target.at)
        change(umpire, unit.id, aim=None)
        shooting.resolve(umpire, field, shot, f"threw the {shot.weapon.name} at {shot.target.name}", "SR-RNG-2")


class TakeAim(CharacterOrder, frozen=True, tag="take_aim"):
    target: Word
    weapon: Word | None = None

    rule: ClassVar[str] = "SR-ACT-3"
    title: ClassVar[str] = "Take aim"
    proviso: ClassVar[str] = "At someone in sight"
    keeps_aim: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        arms = _ready(field, unit, "gun", "thrown")
        return (cls(unit.id, target.id, arm.id) for arm in arms for target in field.targets(unit))

    def _times(self, unit: Unit) -> int:
        return 1 + (unit.aim.times if unit.aim and (unit.aim.target, unit.aim.arm) == (self.target, self.weapon) else 0)

    def check(self, field: Field, unit: Unit) -> Self:
        target = enemy_named(field, unit, self.target, self.rule)
        arm = arm_named(unit, self.weapon, _ready(field, unit, "gun", "thrown"), "readied weapon to aim", "SR-ACT-2")
        if refusal := forbidden(house.MAY_AIM, field.game, unit, target):
            raise refusal
        order, most = replace(self, weapon=arm.id), weapon_ability(field.game, unit, arm).cap // 2
        if not field.sighting(unit, target).seen:
            raise Refusal(f"{unit.name} cannot see {target.name}. Aim at someone in sight.", self.rule)
        if order._times(unit) > most:
            raise Refusal(
                f"{unit.name} can aim {most} times at most, which is half the skill. Fire instead.", self.rule
            )
        return order

    def label(self, field: Field) -> str:
        return f"Take aim at {field.units[self.target].name}"

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        times = self._times(unit)
        change(umpire, unit.id, aim=Aim(self.target, str(self.weapon), times))
        say(umpire, unit, f"took aim at {field.units[self.target].name}, for −{times}", self.rule)
