"""The odds of an order before it is given, built from the same checks that will resolve it."""

from dataclasses import dataclass

from msgspec.structs import replace

from app.engine.changes import merged
from app.engine.dice import Check
from app.engine.odds import chance
from app.rules.portable.actions import Attack, Fire
from app.rules.portable.activation import attack_facing
from app.rules.portable.close_combat import round_terms
from app.rules.portable.field import Field, field_of
from app.rules.portable.fire import aim, shot
from app.rules.portable.hooks import APPROACH_ODDS, Approach, Clash, Terms
from app.rules.portable.orders import activation_of, clash_of
from app.rules.portable.situations import Statistic, dice_of
from app.rules.portable.state import Unit


@dataclass(frozen=True)
class AttackOdds:
    """The first round. It assumes that nobody gambles on a commander (PW-CM-3)."""

    charge: bool
    approach: Approach
    terms: Terms

    @property
    def attacker_hit(self) -> float:
        return self._hit(self.terms.attacker)

    @property
    def defender_hit(self) -> float:
        return self._hit(self.terms.defender)

    def _hit(self, check: Check | None) -> float:
        return self.approach.contact * (1 - chance(check)) if check else 0.0


@dataclass(frozen=True)
class FireOdds:
    check: Check
    dice: Statistic

    @property
    def hit(self) -> float:
        """At least one hit."""
        return 1 - (1 - chance(self.check)) ** self.dice.value

    @property
    def notes(self) -> tuple[tuple[str, str], ...]:
        return tuple((f"{each.amount:+} to its dice: {each.reason}", each.rule) for each in self.dice.changes)


def clash_odds(field: Field, clash: Clash) -> AttackOdds:
    """For two units that already stand in contact."""
    return AttackOdds(bool(clash.charge), APPROACH_ODDS(Approach(), field.game, clash), round_terms(field, clash))


def attack_odds(field: Field, order: Attack) -> AttackOdds:
    """For an order that has been through `Orders.check`."""
    unit = field.game.units[order.unit]
    party = field.party(unit) if order.with_commander else (unit,)
    arrived = {member.id: replace(member, at=order.to, facing=attack_facing(field, order)) for member in party}
    in_contact = replace(field.game, units=merged(field.game.units, arrived))
    return clash_odds(field_of(in_contact), clash_of(field, activation_of(field, unit), order))


def fire_odds(field: Field, firer: Unit, target: Unit, stationary: bool = True) -> FireOdds:
    line = aim(field, firer, target)
    return FireOdds(shot(field, firer, target, line, stationary), dice_of(field, firer, target))


def order_odds(field: Field, order: Fire) -> FireOdds:
    firer = field.game.units[order.unit]
    moves = order.facing or order.will_move or activation_of(field, firer).path
    return fire_odds(field, firer, field.game.units[order.target], stationary=not moves)
