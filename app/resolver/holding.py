"""Seats that an account holds, on whichever device it is signed in."""

import secrets
from contextlib import suppress

from app.db import keys
from app.db.accounts import Account
from app.db.keys import Key
from app.resolver.door import Resolver
from app.resolver.errors import NotFound
from app.resolver.keys import digest
from app.resolver.match import Seat
from app.resolver.sitting import Sitting


def add_holder(sitting: Sitting, seat: Seat, account: Account) -> None:
    connection, game_id = sitting.connection, sitting.match.id
    if all(key.account_id != account.id for key in keys.of_seat(connection, game_id, seat.id, "account")):
        key = Key(secrets.token_hex(12), game_id, seat.id, "account", digest(account.key), account_id=account.id)
        keys.add(connection, key)


def appoint(sitting: Sitting, seat_id: str, account: Account | None) -> None:
    """Give a seat to this account alone, or else to the computer. Whoever had it loses every way in."""
    seat = sitting.match.seat(seat_id)
    keys.revoke(sitting.connection, sitting.match.id, seat.id)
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
    free = [key for key in held if not is_anothers(sitting, sitting.match.seats[key.seat_id], account)]
    for key in free:
        keys.revoke(connection, game_id, key.seat_id, id=key.id)
        add_to_account(sitting, sitting.match.seats[key.seat_id], account)
    return len(free)


def is_anothers(sitting: Sitting, seat: Seat, account: Account) -> bool:
    """A seat is on one account at most, though any number may watch."""
    holders = keys.of_seat(sitting.connection, sitting.match.id, seat.id, "account")
    return seat.role != "spectator" and any(key.account_id != account.id for key in holders)


def add_to_account(sitting: Sitting, seat: Seat, account: Account) -> None:
    """For a seat that is already this person's. Signing in takes the place of its recovery code and device link."""
    connection, game_id = sitting.connection, sitting.match.id
    if any(key.seat_id == seat.id for key in keys.of_account(connection, account.id, game_id)):
        return
    add_holder(sitting, seat, account)
    if seat.role != "spectator":
        for kind in ("recovery", "device_link"):
            keys.revoke(connection, game_id, seat.id, kind=kind)
        text = f"{seat.name} added the seat to the account of {account.name}."
        sitting.note(text, "seat", sitting.reseat(seat.id, holder=account.name))
