"""Melee from a mount or a vehicle (HO-18 to HO-21), and the mount's own attack."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.orders import Preview
from app.rules.shadowrun.blows import guard, reach
from app.rules.shadowrun.chase.conveyances import conveyance_of, speed
from app.rules.shadowrun.field import Field, Footing, field_of
from app.rules.shadowrun.hooks import Blow, Cost, Striking, Testing
from app.rules.shadowrun.limits import is_acting
from app.rules.shadowrun.melee import Strike
from app.rules.shadowrun.modules.horses.animals import is_novice, modifier, mount_of, partner, rider_of
from app.rules.shadowrun.order import Attack, CharacterOrder, amend, enemy_named
from app.rules.shadowrun.state import CHASE, Fight, Umpire, Unit

SUPERIOR = "superior position"


def on_the_ground(unit: Unit) -> bool:
    return not (unit.mount or unit.profile.animal or unit.profile.vehicle)


def going(game: Fight, unit: Unit) -> int:
    """Its speed. On foot that is the metres of its latest action."""
    if conveyance_of(game, unit):
        return speed(game, unit) * unit.conscious
    return round(unit.moved) * (game.progress.arena != CHASE and not unit.prone)


@dataclass(frozen=True)
class Approach:
    """`relative` is HO-19's speed. In a charge, a defender who is not `closing` stands."""

    relative: int
    closing: bool
    charge: bool


def approach(game: Fight, attacker: Unit, defender: Unit, footing: Footing) -> Approach | None:
    """None unless it attacks on its own action, from something that is moving."""
    own = speed(game, attacker) if attacker.mount and is_acting(field_of(game), attacker) else 0
    if not own or attacker.mount == defender.mount:
        return None
    theirs = going(game, defender)
    closing = bool(theirs) and footing.headings == "opposed"
    relative = own + theirs if closing else abs(own - theirs) if footing.headings == "same" else own
    return Approach(relative, closing, footing.ahead and (closing or not theirs))


def modifiers(found: tuple[Modifier, ...], game: Fight, testing: Testing) -> tuple[Modifier, ...]:
    unit, other, acting = testing.unit, testing.other, is_acting(field_of(game), testing.unit)
    # Someone who defends on its own action is being intercepted, where only reach and wounds count.
    if not unit.mount or other is None or testing.kind != ("melee" if acting else "defence"):
        return found
    if mount_of(game, unit) and on_the_ground(other) and all(each.reason != SUPERIOR for each in found):
        found = (*found, modifier(-1, SUPERIOR, "SR-ANI-5"))
    if not acting:
        return found
    own = speed(game, unit)
    return (*(each for each in found if each.rule != "SR-MOVE-2"), modifier(own // 30, f"speed {own}", "HO-18"))


def blow(own: Blow, game: Fight, side: Striking) -> Blow:
    if side.unit.mount and on_the_ground(side.other):
        own = replace(own, parries=own.parries or not side.reach, rules=(*own.rules, "HO-21"))
    if not side.attacking:
        met = approach(game, side.other, side.unit, side.footing)
        outreached = met and met.charge and not met.closing and side.other_reach > side.reach
        return replace(own, parries=True, rules=(*own.rules, "HO-20")) if outreached else own
    if (met := approach(game, side.unit, side.other, side.footing)) is None:
        return own
    gain = met.relative // 10
    rules = (*own.rules, "HO-18", *["HO-20"] * met.charge, "HO-19")
    return replace(own, power=own.power + gain, level=own.level + gain // 3, rules=rules)


def refusal(found: Refusal | None, game: Fight, order: CharacterOrder) -> Refusal | None:
    field, unit = field_of(game), game.units[order.unit]
    if found or not (unit.mount and isinstance(order, Strike)):
        return found
    if on_the_ground(enemy_named(field, unit, order.target, order.rule)) and not reach(game, unit, order.arm(field)):
        return Refusal(f"{unit.name} cannot reach the ground with that. Use a weapon of reach 1 or more.", "HO-21")
    return None


def no_interception(found: bool, game: Fight, pair: tuple[Unit, Unit]) -> bool:
    """A pair has one free attack, which is a trained rider's."""
    unit, mover = pair
    too_short = unit.mount and on_the_ground(mover) and not reach(game, unit, guard(game, unit))
    return bool(found or too_short or rider_of(game, unit) or is_novice(game, unit))


class Trample(Attack, frozen=True, tag="trample"):
    """The mount's own attack, in place of its trained rider's."""

    rule: ClassVar[str] = "HO-8"
    title: ClassVar[str] = "Attack with the mount"
    proviso: ClassVar[str] = Strike.proviso
    takes: ClassVar[Cost] = ("complex",)

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        mount = partner(field.game, unit)
        strikes = Strike.candidates(field, mount) if mount else ()
        return (cls(unit.id, target) for target in dict.fromkeys(each.target for each in strikes))

    def strike(self, field: Field) -> Strike:
        return Strike(str(field.units[self.unit].mount), self.target)

    def check(self, field: Field, unit: Unit) -> Self:
        if (mount := partner(field.game, unit)) is None:
            raise Refusal("Only a trained rider at the reins attacks with a mount. Pick another action.", self.rule)
        if self.weapon or self.pool or self.called:
            raise Refusal("An animal has no weapon, pool or called shot. Give only the target.", "SR-POOL-4")
        enemy_named(field, unit, self.target, self.rule)
        self.strike(field).check(field, mount)
        return self

    def label(self, field: Field) -> str:
        return self.strike(field).label(field)

    def outcomes(self, field: Field) -> tuple[float, ...]:
        return self.strike(field).outcomes(field)

    def preview(self, field: Field) -> Preview:
        return self.strike(field).preview(field)

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        amend(umpire, unit.id, targets=(*field.acting(unit).targets, self.target))
        self.strike(field).perform(umpire, field, field.units[str(unit.mount)])
