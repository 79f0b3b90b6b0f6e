"""Firing guns: fire modes, recoil, a gun in each hand and the quick draw."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.orders import Preview, Word
from app.engine.questions import as_json
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun import pools, shooting
from app.rules.shadowrun.character import free_hands
from app.rules.shadowrun.damage import chances, mixed
from app.rules.shadowrun.dice import Test, counted, roll_test
from app.rules.shadowrun.field import Field, Sighting, field_of, measure_distance
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.order import Attack, PoolDice, amend, arm_named, change, change_arm, enemy_named, say
from app.rules.shadowrun.shots import Shot, smart_sight
from app.rules.shadowrun.skills import plain_test, weapon_ability
from app.rules.shadowrun.state import Arm, Fired, Umpire, Unit

BURST, FULL_AUTO = 3, 10


def guns(field: Field, unit: Unit) -> list[Arm]:
    return [arm for arm in unit.arms if field.setup.weapons[arm.weapon].kind == "gun" and not arm.dropped_at]


def _fired_by(field: Field, unit: Unit, arm: Arm) -> list[Fired]:
    return [each for each in field.acting(unit).fired if each.arm == arm.id]


def _sweeping(field: Field, unit: Unit, arm: Arm) -> bool:
    """Its Complex Action of full autofire is under way."""
    return arm.mode == "FA" and any(each.mode == "FA" for each in _fired_by(field, unit, arm))


def swept_from(field: Field, unit: Unit, arm: Arm, target: str) -> Unit | None:
    """The last target, if walking the fire from it to this one wastes rounds (SR-RNG-9)."""
    last = field.acting(unit).targets[-1:]
    wastes = _sweeping(field, unit, arm) and last != (target,) and not smart_sight(field.game, unit, arm)
    return field.units.get(last[0]) if wastes and last else None


def whole_metres(metres: float) -> int:
    return int(metres + 0.05)


def recoil(field: Field, unit: Unit, arm: Arm, earlier: list[Fired], rounds: int) -> int:
    """SR-RNG-7, SR-RNG-8, SR-RNG-10. `rounds` includes any that are wasted."""
    weapon = field.setup.weapons[arm.weapon]
    if arm.mode == "SS" and all(each.mode == "SS" for each in earlier):
        return 0
    total = sum(each.rounds for each in earlier) + rounds * (rounds > 1)
    return max(0, total - weapon.compensation) * (2 if weapon.shotgun or weapon.heavy else 1)


class Fire(Attack, frozen=True, tag="fire"):
    """`rounds` is the size of a burst in FA mode. `second` is a gun in the other hand, with pool dice of its own."""

    rounds: Annotated[int, Meta(ge=1, le=FULL_AUTO)] | None = None
    second: Word | None = None
    second_pool: PoolDice = 0
    choke: Annotated[int, Meta(ge=2, le=10)] = 5

    rule: ClassVar[str] = "SR-RNG-1"
    title: ClassVar[str] = "Fire"
    keeps_aim: ClassVar[bool] = True
    is_fire: ClassVar[bool] = True
    usable: ClassVar[str] = "readied gun"

    @classmethod
    def arms(cls, field: Field, unit: Unit) -> list[Arm]:
        return [arm for arm in guns(field, unit) if arm.ready]

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        arms = cls.arms(field, unit)
        for target in field.targets(unit):
            for arm in arms:
                most = pools.most_for(unit, weapon_ability(field.game, unit, arm))
                for rounds in (BURST, 6, FULL_AUTO) if arm.mode == "FA" else (None,):
                    yield from (cls(unit.id, target.id, arm.id, pool, rounds=rounds) for pool in pools.amounts(most))
                yield cls(unit.id, target.id, arm.id, most, called=True)
            if len(arms) > 1:
                yield cls(unit.id, target.id, arms[0].id, second=arms[1].id)

    def hands(self, unit: Unit) -> list[Arm]:
        return [arm for key in (self.weapon, self.second) if (arm := unit.arm(key))]

    def cost(self, field: Field, unit: Unit) -> Cost:
        arm = arm_named(unit, self.weapon, self.arms(field, unit), self.usable, "SR-ACT-2")
        calling: Cost = ("free",) if self.called else ()
        return calling if _sweeping(field, unit, arm) else (*calling, "complex" if arm.mode == "FA" else "simple")

    def check(self, field: Field, unit: Unit) -> Self:
        enemy_named(field, unit, self.target, self.rule)
        arm = arm_named(unit, self.weapon, self.arms(field, unit), self.usable, "SR-ACT-2")
        if self.second is not None:
            others = [each for each in self.arms(field, unit) if each.id != arm.id]
            other = arm_named(unit, self.second, others, f"second {self.usable}", "SR-RNG-5")
            if any(field.setup.weapons[each.weapon].hands > 1 or each.mode == "FA" for each in (arm, other)):
                raise Refusal("Only pistols and submachine guns fire in pairs, and not in FA mode.", "SR-RNG-5")
        if self.second_pool and not self.second:
            raise Refusal("Name the second gun, or give it no pool dice.", "SR-RNG-5")
        if self.pool + self.second_pool > pools.left(unit):
            raise Refusal(f"{unit.name} has {pools.left(unit)} pool dice left. Use no more.", "SR-POOL-3")
        if arm.mode != "FA" and self.rounds is not None:
            raise Refusal("The size of a burst is chosen only in FA mode. Leave the rounds out.", "SR-RNG-7")
        if arm.mode == "FA" and self.called:
            raise Refusal("A shot cannot be called in FA mode. Change mode, or fire without.", "SR-RNG-3")
        order = replace(self, weapon=arm.id, rounds=self.rounds or (BURST if arm.mode == "FA" else None))
        for shot in order.shots(field):
            order._check_gun(field, unit, shot.arm)
            pools.check_pool(unit, weapon_ability(field.game, unit, shot.arm), shot.pool)
            shooting.check_shot(shot)
        return order

    def _check_gun(self, field: Field, unit: Unit, arm: Arm) -> None:
        name, fired = field.setup.weapons[arm.weapon].name, _fired_by(field, unit, arm)
        if arm.id in field.acting(unit).fumbled:
            raise Refusal(f"The {name} was drawn too slowly to fire in this phase.", "SR-ACT-2")
        wasted = self.wasted(field, unit, arm)
        if arm.rounds <= wasted:
            raise Refusal(f"The {name} has {counted(arm.rounds, 'round')} in it. Reload it.", "SR-ACT-4")
        if arm.mode == "SS" and fired:
            raise Refusal(f"The {name} fires once in a phase. Use another weapon.", "SR-RNG-7")
        spare = FULL_AUTO - sum(each.rounds for each in fired) - wasted
        if self.rounds and not BURST <= self.rounds <= spare:
            advice = f"Fire {BURST} to {spare}." if spare >= BURST else "Too few are left for another."
            raise Refusal(f"FA mode fires 10 rounds in a phase, in bursts of 3 or more. {advice}", "SR-RNG-7")

    def wasted(self, field: Field, unit: Unit, arm: Arm) -> int:
        last = swept_from(field, unit, arm, self.target)
        return whole_metres(field.distance(last, field.units[self.target])) if last else 0

    def shots(self, field: Field, sighting: Sighting | None = None, wasted: int | None = None) -> list[Shot]:
        """One for each gun. Each of a pair also suffers the other's recoil (SR-RNG-5)."""
        unit, target = field.units[self.unit], field.units[self.target]
        arms, earlier = self.hands(unit), list(field.acting(unit).fired)
        lost = self.wasted(field, unit, arms[0]) if wasted is None else wasted
        sizes = [min(arm.rounds - lost, self.rounds or (BURST if arm.mode == "BF" else 1)) for arm in arms]
        kick = sum(
            recoil(field, unit, arm, _fired_by(field, unit, arm) if self.second else earlier, size + lost)
            for arm, size in zip(arms, sizes, strict=True)
        )
        return [
            Shot(
                game=field.game,
                unit=unit,
                target=target,
                arm=arm,
                sighting=sighting or field.sighting(unit, target),
                rounds=size,
                recoil=kick,
                pool=pool,
                called=self.called,
                paired=bool(self.second),
                choke=self.choke,
            )
            for arm, size, pool in zip(arms, sizes, (self.pool, self.second_pool), strict=False)
        ]

    def label(self, field: Field) -> str:
        names = " and ".join(field.setup.weapons[arm.weapon].name for arm in self.hands(field.units[self.unit]))
        extras = [f"{self.rounds} rounds"] * bool(self.rounds) + ["called shot"] * self.called
        extras += [counted(self.pool + self.second_pool, "pool die", "pool dice")] * bool(self.pool + self.second_pool)
        return ", ".join([f"{self.title} the {names} at {field.units[self.target].name}", *extras])

    def outcomes(self, field: Field) -> tuple[float, ...]:
        """Of the first gun."""
        return self.shots(field)[0].outcomes()

    def preview(self, field: Field) -> Preview:
        first = shooting.preview_of(field, self.shots(field)[0])
        pair = (("These odds are for the first gun alone.", "SR-RNG-5"),) * bool(self.second)
        return Preview(chances(self.outcomes(field)), notes=(*first.notes, *pair), path=first.path)

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        target, wasted, first = field.units[self.target], 0, self.hands(unit)[0]
        if last := swept_from(field, unit, first, target.id):
            wasted = whole_metres(measure_distance(umpire, field, unit.side, (last, target)))
            spare = FULL_AUTO - sum(each.rounds for each in _fired_by(field, unit, first)) - (self.rounds or 0)
            if not field.has_places and wasted > min(spare, first.rounds - 1):
                say(umpire, unit, f"had too few rounds to walk that burst on to {target.name}", "SR-RNG-7", "SR-RNG-9")
                return
            wasted = min(wasted, first.rounds - 1)
        sighting = shooting.measure_sighting(umpire, field, *self.shots(field))
        fired = field.acting(unit).fired
        for shot in self.shots(field, sighting, wasted):
            arm, spent = shot.arm, shot.rounds + wasted
            fired += (Fired(arm.id, arm.mode or "SS", spent),)
            change_arm(umpire, unit.id, arm.id, rounds=arm.rounds - spent)
            burst = f"{shot.rounds} rounds from " * (shot.rounds > 1)
            doing = (
                f"fired {burst}the {shot.weapon.name} at {target.name}{f', wasting {wasted} on the way' * bool(wasted)}"
            )
            shooting.resolve(umpire, field, shot, doing, "SR-RNG-7", *("SR-RNG-9", "SR-RNG-10") * bool(wasted))
        amend(umpire, unit.id, fired=fired)
        change(umpire, unit.id, aim=None)


class QuickDraw(Fire, frozen=True, tag="quick_draw"):
    rule: ClassVar[str] = "SR-ACT-2"
    title: ClassVar[str] = "Quick-draw"
    usable: ClassVar[str] = "gun to draw quickly"

    @classmethod
    def arms(cls, field: Field, unit: Unit) -> list[Arm]:
        stowed = (arm for arm in guns(field, unit) if not arm.ready and arm.mode != "FA")
        return [arm for arm in stowed if field.setup.weapons[arm.weapon].conceal >= 4]

    def check(self, field: Field, unit: Unit) -> Self:
        order = super().check(field, unit)
        if sum(field.setup.weapons[arm.weapon].hands for arm in order.hands(unit)) > free_hands(field.game, unit):
            raise Refusal(f"{unit.name}'s hands are full. Drop something first.", self.rule)
        return order

    def _test(self, field: Field, unit: Unit, arm: Arm) -> Test:
        holster = Modifier(2 * (not arm.holster), "no holster", self.rule)
        return plain_test(
            field.game, unit, "reaction", 4, holster, Modifier(2 * bool(self.second), "two guns", self.rule)
        )

    def outcomes(self, field: Field) -> tuple[float, ...]:
        unit = field.units[self.unit]
        return mixed([(self._test(field, unit, self.hands(unit)[0]).chance, super().outcomes(field))])

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        drawn = []
        for arm, pool in zip(self.hands(unit), (self.pool, self.second_pool), strict=False):
            change_arm(umpire, unit.id, arm.id, ready=True)
            doing = f"went for the {field.setup.weapons[arm.weapon].name}"
            if roll_test(umpire, unit, self._test(field, unit, arm), doing, self.rule).successes:
                drawn.append((arm.id, pool))
            else:
                amend(umpire, unit.id, fumbled=(*field_of(umpire.game).acting(unit).fumbled, arm.id))
        if drawn:
            (weapon, pool), (second, second_pool) = (*drawn, (None, 0))[:2]
            order = Fire(unit.id, self.target, weapon, pool, self.called, None, second, second_pool, self.choke)
            umpire.then(FireDrawn(as_json(order), umpire.allowed))


@stored("shadowrun.fire_drawn")
class FireDrawn(Step, frozen=True):
    order: dict[str, Any]
    # By the referee, at any range.
    allowed: bool = False

    def run(self, umpire: Umpire) -> None:
        umpire.allowed |= self.allowed
        order, field = msgspec.convert(self.order, Fire), field_of(umpire.game)
        order.perform(umpire, field, field.units[order.unit])
