"""Seats that an account holds, on whichever device it is signed in."""

import secrets

from app.db import keys
from app.db.accounts import Account
from app.db.keys import Key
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
