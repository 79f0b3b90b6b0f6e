"""A side's go: which unit acts, and whether to fire out of turn."""

from app.engine.orders import Order
from app.rules.stargrunt.artillery.orders import FireMission
from app.rules.stargrunt.bot import weights
from app.rules.stargrunt.bot.actions import Actions
from app.rules.stargrunt.bot.marching import March
from app.rules.stargrunt.bot.outlook import Outlook
from app.rules.stargrunt.bot.shooting import shot_worth
from app.rules.stargrunt.counts import missions_due, ready
from app.rules.stargrunt.order import FireOrder
from app.rules.stargrunt.orders import Finish, Orders
from app.rules.stargrunt.reaction import Reaction
from app.rules.stargrunt.state import Unit


def next_order(outlook: Outlook, question: Orders) -> Order:
    """Units are weighed one at a time, most pressing first, and the first with anything to do acts.

    Every order spends an action, and only the side with fewer units left can pass, so play always moves on.
    """
    view = outlook.view
    due = not view.progress.active and missions_due(outlook.field, outlook.side)
    if due and (mission := next(question.legal(view, FireMission.candidates(outlook.field, outlook.side)), None)):
        return mission
    for unit in sorted(ready(outlook.field, outlook.side), key=lambda unit: _patience(outlook, unit)):
        if order := Actions(outlook, unit).best():
            return order
    of_the_side = question.side_offers(view)
    # Finishing comes last, since it gives up reaction fire.
    return min(of_the_side, key=lambda order: isinstance(order, Finish), default=None) or next(question.offers(view))


def _patience(outlook: Outlook, unit: Unit) -> float:
    """Those nearest the enemy fire first, so that the rest move under their cover. Hidden units bide their time."""
    waits = 30 * bool(unit.under) + 8 * bool(unit.suppression) + 6 * bool(unit.level) + 40 * bool(unit.aboard)
    return outlook.to_enemy(outlook.friends[unit.id].at) + waits


def react(outlook: Outlook, question: Reaction) -> Order:
    """A unit with somewhere to be keeps its activation, unless the shot is a very good one."""
    best, most = question.fallback(outlook.view), weights.REACTION
    for order in question.offers(outlook.view):
        if isinstance(order, FireOrder):
            unit = outlook.field.units[order.unit]
            busy = March(outlook, unit)
            worth = shot_worth(outlook, order) - weights.PACE * busy.urgency * (busy.to_go > 0)
            if worth > most:
                best, most = order, worth
    return best
