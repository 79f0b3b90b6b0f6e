"""Deleting an account, so that no game, club or site is left waiting for it."""

from contextlib import suppress
from itertools import groupby

from app.accounts.operating import find, require_another_operator
from app.db import accounts, clubs, keys, lab, operating, shelf
from app.db.accounts import Account
from app.db.operating import Policy
from app.engine.errors import Refusal
from app.resolver import holding
from app.resolver.door import Resolver
from app.resolver.errors import NotFound
from app.resolver.keys import digest
from app.resolver.sitting import Sitting


def delete_account(resolver: Resolver, account_id: str) -> None:
    with resolver.database.together() as connection:
        operating.policy(connection, lock=True)
        account = find(connection, account_id)
        if accounts.count(connection) > 1:
            require_another_operator(connection, account)
        else:
            # The site is as new, and its next operator must be able to sign up.
            operating.set_policy(connection, Policy())
        clubs.leave_all(connection, account.id)
        held = [row for row in accounts.seats_of(connection, account.id) if row["role"] != "spectator"]
        for game_id, rows in groupby(held, lambda row: row["game"]):
            with suppress(NotFound), resolver.locked(game_id) as sitting:
                _vacate(sitting, [row["seat"] for row in rows])
        lab.remove(connection, owner=digest(account.key))
        shelf.remove_all(connection, digest(account.key))
        accounts.remove(connection, account.id)


def delete_anothers(resolver: Resolver, operator: Account, account_id: str) -> None:
    if account_id == operator.id:
        raise Refusal("That is your own account. Delete it from your account page, which asks for your password.")
    delete_account(resolver, account_id)


def _vacate(sitting: Sitting, seat_ids: list[str]) -> None:
    """The computer stands in only where it can, and where a person is left to play against."""
    match = sitting.match
    others_play = any(seat.claimed and seat.autopilot != "all" and seat.id not in seat_ids for seat in match.players)
    for seat in map(match.seat, seat_ids):
        keys.revoke(sitting.connection, match.id, seat.id)
        sitting.reseat(seat.id, claimed=False, holder="", queue=())
        sitting.note(f"The {seat.title} seat is free, because its holder's account was deleted.", "seat")
        if seat.side and others_play and not match.game.result and not match.game.setup.mapless:
            holding.appoint(sitting, seat.id, None)
