"""A side's go: which unit acts and how, and whether to fire out of turn."""

from collections.abc import Iterator
from math import dist

from app.engine.orders import Order
from app.rules.dirtside import limits
from app.rules.dirtside.bot import strategy, weights
from app.rules.dirtside.bot.outlook import Outlook
from app.rules.dirtside.bot.shooting import volley_worth
from app.rules.dirtside.bot.tactics import orders_for
from app.rules.dirtside.counts import ready, unactivated
from app.rules.dirtside.opportunity import Opportunity
from app.rules.dirtside.orders import EndActivation, FinishTurn, Orders, Pass
from app.rules.dirtside.state import Unit
from app.rules.dirtside.victory import EndBattle

# It waits, rather than weigh more units, once this many have had nothing to do.
IDLERS = 3


def next_order(outlook: Outlook, question: Orders) -> Order:
    view = outlook.field.game
    return next(question.legal(view, _preferred(outlook)), None) or next(question.offers(view))


def _preferred(outlook: Outlook) -> Iterator[Order]:
    """Units are weighed one at a time, most pressing first, and the first with anything to do acts."""
    field, side = outlook.field, outlook.side
    if strategy.is_won(field, side):
        yield EndBattle()
    goals = strategy.goals(outlook)
    # While the enemy has units to move, something may yet come up for those that are idle.
    waits = [Pass()] * bool(unactivated(field, field.setup.opponent(side)))
    for idle, unit in enumerate(sorted(ready(field, side), key=lambda unit: _patience(outlook, unit))):
        yield from waits * (idle == IDLERS)
        yield from orders_for(outlook, unit, goals.get(unit.id))
    yield from (EndActivation(), *waits, FinishTurn())


def _patience(outlook: Outlook, unit: Unit) -> float:
    """Those nearest the enemy fire first, so that the rest move under their cover. Hidden units bide their time."""
    if duty := limits.duty_of(outlook.field, unit):
        return -1 - duty.compulsory
    if unit.id not in outlook.friends:
        return 15
    force = outlook.friends[unit.id]
    called = (point for mission in outlook.field.progress.missions for point in mission.points)
    if any(dist(force.at, point) < 3 for point in called):
        return 0
    return min(outlook.to_enemy(force.at), 100) + 30 * bool(unit.under)


def react(outlook: Outlook, question: Opportunity) -> Order:
    """A unit with somewhere to be keeps its activation, unless the shot is a very good one."""
    view, goals = outlook.field.game, strategy.goals(outlook)
    best, most = question.fallback(view), weights.REACTION
    for order in question.shots(view):
        force, moment = outlook.friends[order.unit], question.moment(view, order)
        is_busy = dist(force.at, goals[order.unit]) > 3
        value = volley_worth(moment, order.aims(moment)) - 2 * weights.PACE * is_busy - 0.1 * bool(force.unit.under)
        if value > most and (legal := next(question.legal(view, iter([order])), None)):
            best, most = legal, value
    return best
