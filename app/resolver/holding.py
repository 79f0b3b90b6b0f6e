"""Seats that an account holds, on whichever device it is signed in."""

import secrets
from contextlib import suppress

from app.db import keys, notices
from app.db.accounts import Account
from app.db.database import Connection
from app.db.keys import Key
from app.resolver import clocks, holidays
from app.resolver.door import Caller, Resolver
from app.resolver.errors import NotFound, NotYours
from app.resolver.keys import digest
from app.resolver.match import Seat
from app.resolver.sitting import Sitting


def add_holder(sitting: Sitting, seat: Seat, account: Account) -> None:
    connection, game_id = sitting.connection, sitting.match.id
    if all(key.account_id != account.id for key in keys.of_seat(connection, game_id, seat.id, "account")):
        key = Key(secrets.token_hex(12), game_id, seat.id, "account", digest(account.key), account_id=account.id)
        keys.add(connection, key)
        holidays.copy_booking(sitting, seat)


def vacate(sitting: Sitting, seat: Seat) -> None:
    """Its holder loses every way in and their unsent notices, and leaves no holiday, vote or lateness to the next."""
    match, connection = sitting.match, sitting.connection
    for key in keys.of_seat(connection, match.id, seat.id, "account"):
        if key.account_id and len(keys.of_account(connection, key.account_id, match.id)) == 1:
            notices.withdraw_about(connection, f"/games/{match.id}", key.account_id)
    keys.revoke(connection, match.id, seat.id)
    for other in match.seats.values():
        keys.revoke(connection, match.id, other.id, kind="reserve", label=seat.id)
    holidays.cut_short(sitting, seat)
    waits = match.ledger.waiting_since | {seat.id: sitting.now}
    sitting.book(absent=tuple(key for key in match.ledger.absent if key != seat.id), waiting_since=waits)
    if match.ledger.proposal and seat.claimed and seat.id in match.ledger.proposal.approved:
        sitting.lapse_proposal()


def appoint(sitting: Sitting, seat_id: str, account: Account | None) -> None:
    """Give a seat to this account alone, or else to the computer. Whoever had it loses every way in."""
    seat = sitting.match.seat(seat_id)
    vacate(sitting, seat)
    for side in clocks.run_by(sitting.match, seat):
        sitting.restart_clock(side)
    if account:
        add_holder(sitting, seat, account)
    holder, autopilot = (account.name, "off") if account else ("", "all")
    sitting.reseat(seat.id, claimed=account is not None, holder=holder, autopilot=autopilot, queue=())
    sitting.note(f"The {seat.title} seat was given to {holder or 'the computer'}.", "seat")


def adopt(resolver: Resolver, cookie: str, account: Account) -> int:
    """Move all of a browser's seats to an account, and say how many. One that is on another account stays as it is."""
    with resolver.database.reading() as connection:
        game_ids = {key.game_id for key in keys.with_hash(connection, digest(cookie)) if key.kind == "browser"}
    moved = 0
    for game_id in sorted(game_ids):
        # The operator may have deleted it since.
        with suppress(NotFound), resolver.locked(game_id) as sitting:
            moved += _adopt(sitting, cookie, account)
    return moved


def _adopt(sitting: Sitting, cookie: str, account: Account) -> int:
    connection, game_id = sitting.connection, sitting.match.id
    held = [key for key in keys.with_hash(connection, digest(cookie), game_id) if key.kind == "browser"]
    free = [key for key in held if not _is_anothers(sitting, sitting.match.seats[key.seat_id], account)]
    for key in free:
        _move(sitting, key, account)
    return len(free)


def keep(resolver: Resolver, caller: Caller, account: Account) -> None:
    """Move one seat from the caller's browser to an account."""
    with resolver.sit(caller) as (sitting, seat):
        for key in keys.with_hash(sitting.connection, digest(caller.browser or ""), caller.game_id):
            if key.kind == "browser" and key.seat_id == seat.id:
                _move(sitting, key, account)


def _move(sitting: Sitting, key: Key, account: Account) -> None:
    connection = sitting.connection
    add_to_account(sitting, sitting.match.seats[key.seat_id], account)
    keys.revoke(connection, key.game_id, key.seat_id, id=key.id)
    heirs = [each.id for each in keys.of_account(connection, account.id, key.game_id) if each.seat_id == key.seat_id]
    keys.archive(connection, heirs, key.archived)
    if key.seen is not None:
        keys.mark_seen(connection, heirs, key.seen)


def is_on_an_account(connection: Connection, game_id: str, seat_id: str) -> bool:
    return bool(keys.of_seat(connection, game_id, seat_id, "account"))


def _is_anothers(sitting: Sitting, seat: Seat, account: Account) -> bool:
    """A seat is on one account at most, though any number may watch."""
    holders = keys.of_seat(sitting.connection, sitting.match.id, seat.id, "account")
    return seat.role != "spectator" and any(key.account_id != account.id for key in holders)


def add_to_account(sitting: Sitting, seat: Seat, account: Account) -> None:
    """For a seat that is already this person's. Signing in takes the place of its recovery code and device link."""
    connection, game_id = sitting.connection, sitting.match.id
    if any(key.seat_id == seat.id for key in keys.of_account(connection, account.id, game_id)):
        return
    if _is_anothers(sitting, seat, account):
        raise NotYours(f"The {seat.title} seat is already on another account. Sign in to that one.")
    add_holder(sitting, seat, account)
    if seat.role != "spectator":
        for kind in ("recovery", "device_link"):
            keys.revoke(connection, game_id, seat.id, kind=kind)
        text = f"{seat.name} added the seat to the account of {account.name}."
        sitting.note(text, "seat", sitting.reseat(seat.id, holder=account.name))
