"""Holidays, which stop a side's clock: a seat's own, and an account's, which is copied into each of its games."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace

from app.db import deadlines, keys
from app.db.accounts import Account
from app.db.deadlines import Booking
from app.engine.errors import Refusal
from app.resolver import sitting as sittings
from app.resolver.deadlines import DAY, HOUR, Holiday, after, dated, moment, span, worked
from app.resolver.door import Caller, Resolver
from app.resolver.errors import NotYours
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting
from app.settings import MAX_HOLIDAY_DAYS, MAX_HOLIDAY_NOTICE_DAYS, MAX_HOLIDAYS

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cover:
    """How much of an account's holiday one of its seats has."""

    game_id: str
    name: str
    seat: Seat
    # When the seat's clock runs again, if that is before the holiday is over.
    runs_from: datetime | None


def allowance(match: Match, seat: Seat) -> int:
    """The seconds of holiday that a seat can still book."""
    taken = match.ledger.holidays.get(seat.id, ())
    if len(taken) >= MAX_HOLIDAYS:
        return 0
    last = max((each.end for each in taken), default=0)
    return max(0, MAX_HOLIDAY_DAYS * DAY - (last - worked(0, last, taken)))


def ahead(match: Match, seat: Seat, now: int) -> list[Holiday]:
    """Those under way or still to come."""
    found = (each for each in match.ledger.holidays.get(seat.id, ()) if each.end > max(now, each.start))
    return sorted(found, key=lambda each: each.start)


def take(resolver: Resolver, caller: Caller, days: int, starts_at: datetime | None = None) -> None:
    with resolver.sit(caller) as (sitting, seat):
        _require_a_clock(sitting.match, seat)
        sitting.require_room()
        wanted = _planned(days, starts_at, sitting.now)
        if ahead(sitting.match, seat, sitting.now):
            raise Refusal("This seat already has a holiday booked. End that one first.")
        if days * DAY > (left := allowance(sitting.match, seat)):
            rest = f"It has {span(left)} left" if left else "It has none left"
            raise Refusal(
                f"A seat has {MAX_HOLIDAY_DAYS} days of holiday in a game, in up to {MAX_HOLIDAYS} parts. {rest}."
            )
        _add(sitting, seat, wanted)


def come_back(resolver: Resolver, caller: Caller) -> None:
    with resolver.sit(caller) as (sitting, seat):
        _require_a_clock(sitting.match, seat)
        cut_short(sitting, seat)


def cut_short(sitting: Sitting, seat: Seat, booking: str | None = None) -> None:
    """End the seat's holidays, or only its copy of that booking. The unused part can be taken later."""
    ending = [each for each in ahead(sitting.match, seat, sitting.now) if booking in (None, each.booking)]
    if ending:
        taken = sitting.match.ledger.holidays[seat.id]
        cut = (replace(each, end=max(each.start, sitting.now)) if each in ending else each for each in taken)
        # An empty copy is kept, so that the booking is not copied again.
        _store(sitting, seat, tuple(each for each in cut if each.booking or each.end > each.start))
        done = "is over" if ending[0].start <= sitting.now else "was called off"
        sitting.note(f"The holiday of the {seat.title} seat {done}.", "seat")


def booking_of(resolver: Resolver, account: Account) -> Booking | None:
    with resolver.database.reading() as connection:
        return _standing(deadlines.booking(connection, account.id), sittings.time_now())


def book(resolver: Resolver, account: Account, days: int, starts_at: datetime | None = None) -> None:
    now = sittings.time_now()
    wanted = _planned(days, starts_at, now)
    with resolver.database.writing() as connection:
        if _standing(deadlines.booking(connection, account.id, lock=True), now):
            raise Refusal("You already have a holiday booked. End that one first.")
        booking = Booking(secrets.token_hex(8), moment(wanted.start), moment(wanted.end))
        deadlines.set_booking(connection, account.id, booking)
    _in_each_game(resolver, account, copy_booking)


def cancel(resolver: Resolver, account: Account) -> None:
    with resolver.database.writing() as connection:
        booking = deadlines.booking(connection, account.id, lock=True)
        deadlines.set_booking(connection, account.id, None)
    if booking:
        _in_each_game(resolver, account, partial(cut_short, booking=booking.id))


def copy_booking(sitting: Sitting, seat: Seat) -> None:
    """Give a seat its account's holiday, once, as far as its allowance goes."""
    match, connection = sitting.match, sitting.connection
    if seat.role == "spectator" or match.game.result:
        return
    taken = match.ledger.holidays.get(seat.id, ())
    for key in keys.of_seat(connection, match.id, seat.id, "account"):
        booking = _standing(deadlines.booking(connection, key.account_id or ""), sitting.now)
        if booking and all(each.booking != booking.id for each in taken) and (left := allowance(match, seat)) >= HOUR:
            start = max(sitting.now, int(booking.starts_at.timestamp()))
            end = min(int(booking.ends_at.timestamp()), after(start, left, taken))
            _add(sitting, seat, Holiday(start, end, booking.id))


def cover(resolver: Resolver, account: Account, booking: Booking) -> list[Cover]:
    """For each of the account's seats in a game with a deadline."""
    start, found = max(sittings.time_now(), int(booking.starts_at.timestamp())), []
    with resolver.database.reading() as connection:
        seats = deadlines.seats_in_play(connection, account.id)
    for game_id, seat_id in seats:
        match = resolver.match(game_id)
        if match.ledger.deadline and (seat := match.seats[seat_id]).role != "spectator":
            back = moment(after(start, 0, match.ledger.holidays.get(seat_id, ())))
            found.append(Cover(game_id, match.name, seat, back if back < booking.ends_at else None))
    return found


def _in_each_game(resolver: Resolver, account: Account, change: Callable[[Sitting, Seat], None]) -> None:
    with resolver.database.reading() as connection:
        seats = deadlines.seats_in_play(connection, account.id)
    for game_id, seat_id in seats:
        try:
            with resolver.locked(game_id) as sitting:
                change(sitting, sitting.match.seats[seat_id])
        except Exception:
            # The other games must still hear of it. The worker copies a booking too, before it calls anyone late.
            logger.exception("A holiday could not be changed in game %s", game_id)


def _planned(days: int, starts_at: datetime | None, now: int) -> Holiday:
    if not 1 <= days <= MAX_HOLIDAY_DAYS:
        raise Refusal(f"A holiday lasts from 1 to {MAX_HOLIDAY_DAYS} days.")
    start = int(starts_at.replace(tzinfo=starts_at.tzinfo or UTC).timestamp()) if starts_at else now
    # Today's date means now, wherever the player is.
    if not now - 2 * DAY < start <= now + MAX_HOLIDAY_NOTICE_DAYS * DAY:
        raise Refusal(f"A holiday starts now, or within the next {MAX_HOLIDAY_NOTICE_DAYS} days.")
    return Holiday(max(start, now), max(start, now) + days * DAY)


def _standing(booking: Booking | None, now: int) -> Booking | None:
    return booking if booking and booking.ends_at > moment(now) else None


def _require_a_clock(match: Match, seat: Seat) -> None:
    if seat.role == "spectator":
        raise NotYours("Nobody waits for a spectator, so they need no holiday.")
    if match.game.result:
        raise Refusal("The battle is over.")


def _add(sitting: Sitting, seat: Seat, holiday: Holiday) -> None:
    _store(sitting, seat, (*sitting.match.ledger.holidays.get(seat.id, ()), holiday))
    sitting.note(f"The {seat.title} seat is on holiday from {dated(holiday.start)} to {dated(holiday.end)}.", "seat")


def _store(sitting: Sitting, seat: Seat, taken: tuple[Holiday, ...]) -> None:
    sitting.book(holidays=sitting.match.ledger.holidays | {seat.id: taken})
