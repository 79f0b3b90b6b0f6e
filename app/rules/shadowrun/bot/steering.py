"""The start of a turn in a chase: whether to flee, pursue or fight, and then the gap."""

from msgspec.structs import replace

from app.rules.shadowrun.bot.acting import ranked
from app.rules.shadowrun.bot.defence import expected
from app.rules.shadowrun.bot.plans import supposing, worth_of
from app.rules.shadowrun.chase.conveyances import driver_of, occupants, rated
from app.rules.shadowrun.chase.driving import Ram
from app.rules.shadowrun.chase.escapes import escape_test
from app.rules.shadowrun.chase.handling import driving_test
from app.rules.shadowrun.chase.line import attacks_bought, gap, metres_bought, rivals
from app.rules.shadowrun.chase.manoeuvres import ChooseManoeuvre, Steer, most_to_set_aside
from app.rules.shadowrun.chase.positions import ChooseGap, TakeGap
from app.rules.shadowrun.dice import Test
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.order import Attack
from app.rules.shadowrun.pools import refreshed
from app.rules.shadowrun.state import Acting, Fight, Unit

# A quarry with less hope of escape than this thinks of turning at bay.
_HOPELESS = 0.03
# Alongside, within a rope's throw, and out of a pistol's medium range.
_GAPS = (0, 3, 21)


def _position_test(game: Fight, conveyance: Unit) -> Test:
    """With all the pool dice that it could have."""
    if (driver := driver_of(game, conveyance)) is None:
        return Test("No driver", 0, 2)
    return driving_test(game, driver, conveyance, "position", most_to_set_aside(game, driver, conveyance))


def _escape_chance(game: Fight, quarry: Unit, pursuer: Unit) -> float:
    own, theirs = _position_test(game, quarry).odds, _position_test(game, pursuer).odds
    chance = 0.0
    for margin in range(1, len(own)):
        ahead = sum(p * q for p, q in zip(own[margin:], theirs, strict=False))
        chance += ahead * (1 - escape_test(game, pursuer, margin)[1].chance)
    return chance


def _turns_at_bay(game: Fight, quarry: Unit, pursuers: list[Unit]) -> bool:
    """If flight is likely to bring neither an escape nor a shot back."""
    no_attack = sum(p for n, p in enumerate(_position_test(game, quarry).odds) if not attacks_bought("flee", n))
    return no_attack > 0.5 and max((_escape_chance(game, quarry, each) for each in pursuers), default=1) < _HOPELESS


def _closing(game: Fight, order: Steer) -> float:
    """Attacks are worth more the nearer they are made, and ground gained also counts for the next turn."""
    own, target = order.conveyance(game), game.units[str(order.target)]
    lead = gap(own, target) + expected(_position_test(game, target)) * rated(game, target).cruising
    cruising, worth = rated(game, own).cruising, 0.0
    for successes, chance in enumerate(order.test(game).odds):
        nearness = 1 / (1 + max(0, lead - metres_bought(order.choice, successes, cruising)) / 15)
        worth += chance * nearness * (0.5 + min(2, attacks_bought(order.choice, successes)))
    return worth


def manoeuvre(field: Field, question: ChooseManoeuvre) -> Steer:
    """Successes both buy attacks and decide escapes, so every pool die goes into the Position Test."""
    game, driver = field.game, field.units[question.unit]
    own = field.units[str(driver.mount)]
    pool, enemies = most_to_set_aside(game, driver, own), rivals(game, own)
    if game.setup.chase and game.setup.chase.quarry == driver.side:
        at_bay = _turns_at_bay(game, own, enemies)
        return Steer(driver.id, "fight", enemies[0].id, pool) if at_bay else Steer(driver.id, "flee", pool=pool)
    orders = [Steer(driver.id, choice, each.id, pool) for each in enemies[:2] for choice in ("fight", "pursue")]
    return max(orders, key=lambda order: _closing(game, order), default=Steer(driver.id, "flee"))


def _firepower(field: Field, conveyance: Unit, moved: list[Unit]) -> float:
    """The best attack of each who is aboard, with these units in their new places."""
    total, places = 0.0, {unit.id: unit for unit in moved}
    for each in (places.get(unit.id, unit) for unit in occupants(field.game, conveyance) if unit.fighting):
        unit = replace(refreshed(field.game, each), attacks=0)
        plans = ranked(supposing(field, Acting(unit=unit.id), *moved, unit), unit)
        total += worth_of(next((plan for plan in plans if isinstance(plan.order, Attack | Ram)), None))
    return total


def take_gap(field: Field, question: ChooseGap) -> TakeGap:
    """Where its weapons tell most against the other's. A pursuer leans to the nearer, and a quarry to the further."""
    driver, target = field.units[question.unit], field.units[question.target]
    own, side = field.units[str(driver.mount)], 1 if driver.at[0] > target.at[0] else -1
    lean = 0.002 if field.setup.chase and field.setup.chase.quarry == driver.side else -0.005

    def advantage(metres: float) -> float:
        moved = [replace(each, at=(target.at[0] + side * metres, 0)) for each in field.party(driver)]
        return _firepower(field, own, moved) - _firepower(field, target, moved) / 2 + lean * metres

    gaps = sorted({max(question.least, min(question.most, metres)) for metres in _GAPS})
    return TakeGap(driver.id, max(gaps, key=advantage) if gaps[1:] else gaps[0])
