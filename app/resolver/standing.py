"""Leaving standing and queued orders. They are the seat's secret, so nothing here is logged or changes a version."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec

from app.engine.errors import Refusal, blaming
from app.engine.questions import Action, AnyQuestion
from app.engine.queueing import Queueing
from app.engine.standing import Standing
from app.engine.state import AnyGame, Unit
from app.resolver import answering, teams
from app.resolver.door import Caller, Resolver
from app.resolver.errors import NotYours
from app.resolver.match import Match, Seat


@dataclass(frozen=True)
class Menu:
    """What could be queued next: the units to pick from, and labelled orders for the one picked or for the side."""

    units: Sequence[Unit]
    unit: Unit | None
    orders: list[tuple[str, Action]]


def require_player(seat: Seat) -> None:
    if seat.side is None:
        raise NotYours("Only a player's seat has standing and queued orders.")


def read_orders(posted: object) -> Standing:
    try:
        return msgspec.convert(posted, Standing, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"Those standing orders are malformed: {error}.") from None


def set_orders(resolver: Resolver, caller: Caller, change: Callable[[Standing], Standing]) -> None:
    """They take effect at once, on a question that is already open too."""
    with resolver.sit(caller) as (sitting, seat):
        require_player(seat)
        match, standing = sitting.match, change(seat.standing)
        match.system.doctrine.check(teams.seen_from(match, seat), seat.own_side, standing)
        sitting.reseat(seat.id, standing=standing)


def why_no_queue(match: Match, seat: Seat) -> str | None:
    queueing, asked = match.system.queueing, match.game.asked_of(seat.side)
    if queueing is None:
        return "This game has no queued orders."
    if match.game.setup.mapless:
        return "Orders are not queued at a real table. Give each as you move the figures."
    if match.game.result:
        return "The battle is over."
    if match.game.progress.turn == 0:
        return "Orders can be queued once the battle has begun."
    if seat.owes_move and asked and asked.question == queueing.question(seat.own_side).packed():
        return "It is your go, so give your orders on the battlefield. Queue the next ones while you wait."
    return None


def _queueing(match: Match, seat: Seat) -> Queueing:
    require_player(seat)
    if (why := why_no_queue(match, seat)) or match.system.queueing is None:
        raise Refusal(why or "")
    return match.system.queueing


def plan(match: Match, seat: Seat) -> tuple[AnyGame, AnyQuestion]:
    """The seat's view once its queue has gone as planned, and what it would then be asked."""
    queueing, side = _queueing(match, seat), seat.own_side
    return queueing.foreseen(teams.seen_from(match, seat), side, seat.queue), queueing.question(side)


def menu(match: Match, seat: Seat, unit_id: str | None) -> Menu:
    queueing, side = _queueing(match, seat), seat.own_side
    with blaming(queueing.question(side).stored_as):
        planned = plan(match, seat)[0]
        units = [unit for unit in queueing.ready(planned, side) if planned.may_order(unit.id)]
        unit = next((each for each in units if each.id == unit_id), None)
        orders = [(queueing.label(planned, order), order) for order in queueing.offers(planned, side, unit)]
    return Menu(units, unit, orders)


def enqueue(resolver: Resolver, caller: Caller, actions: Sequence[object]) -> None:
    with resolver.sit(caller) as (sitting, seat):
        queueing, seen = _queueing(sitting.match, seat), teams.seen_from(sitting.match, seat)
        for action in actions:
            answering.require_own(sitting.match, seat, action.get("unit") if isinstance(action, dict) else None)
        sitting.reseat(seat.id, queue=queueing.extended(seen, seat.own_side, seat.queue, actions))


def cut_queue(resolver: Resolver, caller: Caller, drop_last: int | None = None) -> None:
    """Drop that many orders from the end, or all. One is never taken from the middle, since later ones rest on it."""
    with resolver.sit(caller) as (sitting, seat):
        require_player(seat)
        sitting.reseat(seat.id, queue=seat.queue[:-drop_last] if drop_last else ())
