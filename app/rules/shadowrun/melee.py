"""Melee attacks, counterattacks and Full Defence."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.options import Choice
from app.engine.orders import Preview, along
from app.engine.questions import Pick
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun import house, pools
from app.rules.shadowrun.blows import Exchange, melee_arms, reach
from app.rules.shadowrun.chase.bodywork import check_harm
from app.rules.shadowrun.chase.conveyances import speed
from app.rules.shadowrun.damage import Resist, chances, code
from app.rules.shadowrun.dice import counted, roll_test
from app.rules.shadowrun.field import Field, Footing, field_of
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.order import Attack, amend, arm_named, enemy_named, say
from app.rules.shadowrun.situations import forbidden, those_true
from app.rules.shadowrun.skills import weapon_ability
from app.rules.shadowrun.state import Arm, Umpire, Unit

MELEE_DEFENCE = "melee_defence"
FULL = "full"


class Strike(Attack, frozen=True, tag="strike"):
    """`weapon` may be `unarmed`. Straight after one, another at a new target is part of the same Complex Action."""

    rule: ClassVar[str] = "SR-MEL-1"
    title: ClassVar[str] = "Strike"
    proviso: ClassVar[str] = "Within 1 m plus reach"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for arm in melee_arms(field.game, unit):
            most = pools.most_for(unit, weapon_ability(field.game, unit, arm))
            carries = 1 + reach(field.game, unit, arm)
            for target in (each for each in field.targets(unit) if field.distance(unit, each) <= carries):
                yield from (cls(unit.id, target.id, arm.id, pool) for pool in pools.amounts(most))
                yield cls(unit.id, target.id, arm.id, most, called=True)

    def cost(self, field: Field, unit: Unit) -> Cost:
        calling: Cost = ("free",) if self.called else ()
        return calling if self.kind() in field.acting(unit).done else (*calling, "complex")

    def arm(self, field: Field) -> Arm:
        unit = field.units[self.unit]
        return arm_named(unit, self.weapon, melee_arms(field.game, unit), "readied melee weapon", "SR-ACT-2")

    def check(self, field: Field, unit: Unit) -> Self:
        target, arm = enemy_named(field, unit, self.target, self.rule), self.arm(field)
        if refusal := forbidden(house.MAY_STRIKE, field.game, unit, target, those_true(called=self.called)):
            raise refusal
        if target.id in field.acting(unit).targets and self.kind() in field.acting(unit).done:
            raise Refusal(f"{unit.name} has already attacked {target.name}. Pick another target.", "SR-MEL-2")
        carries = 1 + reach(field.game, unit, arm)
        if field.distance(unit, target) > carries:
            raise Refusal(f"{target.name} is out of reach. Move to within {carries} m.", "SR-MEL-5")
        if field.sighting(unit, target).barrier:
            raise Refusal(f"Something solid is between them. Move round to {target.name}.", "SR-MEL-5")
        pools.check_pool(unit, weapon_ability(field.game, unit, arm), self.pool)
        if target.profile.vehicle and (hit := self.exchange(field).hit(1, 0, full_defence=False)):
            check_harm(hit, field.setup.weapons[arm.weapon].name, target)
        return replace(self, weapon=arm.id)

    def exchange(self, field: Field) -> Exchange:
        unit, target = field.units[self.unit], field.units[self.target]
        return Exchange(
            game=field.game,
            attacker=unit,
            defender=target,
            arm=self.arm(field),
            footing=field.footing(unit, target),
            pool=self.pool,
            called=self.called,
        )

    def label(self, field: Field) -> str:
        extras = ["called shot"] * self.called + [counted(self.pool, "pool die", "pool dice")] * bool(self.pool)
        name = field.setup.weapons[self.arm(field).weapon].name
        return ", ".join([f"Strike {field.units[self.target].name} ({name})", *extras])

    def outcomes(self, field: Field) -> tuple[float, ...]:
        return self.exchange(field).outcomes()[0]

    def preview(self, field: Field) -> Preview:
        exchange = self.exchange(field)
        (dealt, taken), blow = exchange.outcomes(), exchange.blow(attacking=True)
        defence = exchange.test(False, exchange.standing_defence)
        notes = (
            *exchange.test(True, self.pool).notes,
            (f"A win deals {code(blow.power, min(4, blow.level))}, before staging.", (self.rule, *blow.rules)[-1]),
            (f"If {exchange.defender.name} fights back with {defence.working}.", "SR-POOL-5"),
        )
        path = (exchange.attacker.at, exchange.defender.at)
        return Preview((*chances(dealt), ("Hurt by the counterattack", 1 - taken[0])), notes=notes, path=path)

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        amend(umpire, unit.id, targets=(*field.acting(unit).targets, self.target))
        umpire.then(Melee(unit.id, self.target, self.arm(field), self.pool, self.called))


def _measure_footing(umpire: Umpire, field: Field, unit: Unit, target: Unit) -> Footing:
    """Headings matter only to a blow from something that is moving. A chase knows its own."""
    if not field.has_ground:
        return field.footing(unit, target)
    riding, moving = unit.mount and speed(field.game, unit), target.moved or speed(field.game, target)
    return umpire.measure(
        unit.side,
        f"the fight between {unit.name} and {target.name}",
        Footing,
        lambda: field.footing(unit, target),
        skip=["ahead"] * (not riding) + ["headings"] * (not (riding and moving)),
        usual=Footing(visibility=field.setup.visibility),
    )


@stored("shadowrun.melee")
class Melee(Step, frozen=True):
    """Someone who is intercepted is on Full Defence."""

    attacker: str
    defender: str
    arm: Arm
    pool: int = 0
    called: bool = False
    interception: bool = False

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit, target = field.units.get(self.attacker), field.units.get(self.defender)
        if not (unit and target and unit.fighting):
            umpire.log("The attack had become impossible, and was lost.", "SR-INIT-5")
            return
        exchange = self._exchange(field, Footing())
        answer = FULL if self.interception else umpire.ask(self._question(exchange)).choice
        if not self.interception:
            exchange = self._exchange(field, _measure_footing(umpire, field, unit, target))
        full, pool = answer == FULL, 0 if answer == FULL else int(answer)
        pools.spend(umpire, unit.id, exchange.pool)
        pools.spend(umpire, target.id, pool)
        weapon, rule = field.setup.weapons[self.arm.weapon].name, "SR-MOVE-3" if self.interception else "SR-MEL-1"
        doing = f"{'intercepted' if self.interception else 'attacked'} {target.name} ({weapon})"
        marks = along("clash", unit.at, target.at)
        attack = roll_test(umpire, unit, exchange.test(True, exchange.pool), doing, rule, marks=marks).successes
        doing, rule = ("went on Full Defence", "SR-MEL-3") if full else ("fought back", "SR-MEL-1")
        inert = target.profile.vehicle
        defence = 0 if inert else roll_test(umpire, target, exchange.test(False, pool), doing, rule).successes
        if hit := exchange.hit(attack, defence, full):
            did = "landed the blow" if hit.by == unit.id else "won the exchange, and counterattacked"
            say(umpire, field.units[str(hit.by)], did, *hit.rules, "SR-TEST-4")
            umpire.then(Resist(hit))
        elif defence:
            say(umpire, target, "turned the attack aside", rule, *exchange.blow(attacking=False).rules)
        else:
            umpire.log("Neither landed a blow.", "SR-MEL-5")

    def _exchange(self, field: Field, footing: Footing) -> Exchange:
        unit = field.units[self.attacker]
        return Exchange(
            game=field.game,
            attacker=unit,
            defender=field.units[self.defender],
            arm=self.arm,
            footing=footing,
            pool=min(self.pool, pools.left(unit)),
            called=self.called,
            interception=self.interception,
        )

    def _question(self, exchange: Exchange) -> Pick:
        """Full Defence gains nothing without dice that could make a clean miss, so it is then not offered."""
        unit, target = exchange.attacker, exchange.defender
        fighting = (
            Choice(each.id, f"Fight back with {each.label}") for each in pools.dice_choices(exchange.defence_cap)
        )
        can_dodge = bool(pools.for_defence(target, unit.id) or (target.profile.threat and target.conscious))
        return Pick(
            target.side,
            topic=MELEE_DEFENCE,
            text=f"{unit.name} attacks {target.name} in melee. How does {target.name} meet it?{pools.at_stake(target)}",
            doing="defend in melee",
            choices=(*fighting, *[Choice(FULL, "Full Defence")] * can_dodge),
            rule="SR-MEL-3",
            unit=target.id,
            other=unit.id,
            absent=str(exchange.standing_defence),
        )
