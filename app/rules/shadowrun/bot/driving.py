"""A driver's plans within an action: keeping control, ramming, and getting aboard."""

from collections.abc import Iterator

from app.rules.shadowrun.bot.attacks import best_attack
from app.rules.shadowrun.bot.plans import SPARE, Plan, allowed, marks, paid, supposing, worth_of
from app.rules.shadowrun.chase.boarding import Board
from app.rules.shadowrun.chase.conveyances import driven_by, driver_of, speed
from app.rules.shadowrun.chase.crashes import impact
from app.rules.shadowrun.chase.driving import Control, Ram
from app.rules.shadowrun.chase.handling import driving_test, pool_cap
from app.rules.shadowrun.drills import StandUp
from app.rules.shadowrun.field import ARMS_LENGTH, Field
from app.rules.shadowrun.state import Unit


def _crash_cost(field: Field, conveyance: Unit) -> float:
    """The ground and the attacks lost, and then the damage."""
    return 0.5 + 0.3 * impact(speed(field.game, conveyance))[1]


def _control(field: Field, unit: Unit, conveyance: Unit) -> Iterator[Plan]:
    """With another action to come this turn, it can wait."""
    if order := allowed(field, unit, Control(unit.id)):
        test = driving_test(field.game, unit, conveyance, "crash", pool_cap(field.game, unit, conveyance))
        averted = _crash_cost(field, conveyance) * (1 - test.chance) * (1 if unit.next_phase <= 0 else 0.1)
        rest = supposing(field, paid(field, unit, order))
        yield Plan(3 * SPARE + averted + worth_of(best_attack(rest, unit, marks(rest, unit, 1))), order)


def _rams(field: Field, unit: Unit, conveyance: Unit) -> Iterator[Plan]:
    pool = pool_cap(field.game, unit, conveyance)
    for target in (each for each in Ram.targets(field, unit) if field.distance(unit, each) < ARMS_LENGTH):
        if driver_of(field.game, target) and (order := allowed(field, unit, Ram(unit.id, target.id, pool))):
            odds = order.odds(field)
            yield Plan(odds.wrecks * _crash_cost(field, target) - odds.crashes * _crash_cost(field, conveyance), order)


def _boarding(field: Field, unit: Unit) -> Iterator[Plan]:
    """On the table a team-mate's vehicle is left for its owner. A chase needs every one of them running."""
    worth = 0.3 if field.has_ground else 1
    for order in Board.candidates(field, unit):
        if field.game.may_order(order.conveyance) or not field.has_ground:
            yield Plan(worth - SPARE * order.passenger, StandUp(unit.id) if unit.prone else order)


def plans(field: Field, unit: Unit) -> Iterator[Plan]:
    if conveyance := driven_by(field.game, unit):
        yield from () if field.has_ground else _control(field, unit, conveyance)
        yield from _rams(field, unit, conveyance)
    yield from _boarding(field, unit)
