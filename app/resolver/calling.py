"""Calling people back to the table: a notice is written with the action that gives cause for it.

Each cause is a change in the recipient's own view, so neither a notice nor its timing can tell a secret.
"""

from typing import Literal

from app.db import notices
from app.resolver import teams
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting

Cause = Literal["move", "vote", "end"]


def topic(cause: Cause, game_id: str) -> str:
    return f"{cause}:{game_id}"


def concerned(match: Match, cause: Cause) -> list[Seat]:
    """The seats that have this cause to come back, as the game now stands."""
    if cause == "move":
        pausing = match.ledger.paced and match.is_unattended
        return [seat for seat in match.seats.values() if seat.owes_move and not pausing]
    if cause == "vote":
        proposal = match.ledger.proposal
        return [seat for seat in teams.voters(match) if seat.id not in proposal.approved] if proposal else []
    return [seat for seat in match.seats.values() if seat.role != "spectator"] if match.game.result else []


def call(sitting: Sitting, before: Match) -> None:
    """Runs no query unless somebody who is not acting has a new cause."""
    match = sitting.match
    spoke = {entry.actor for entry in sitting.entries if entry.kind == "seat"}
    changed_hands = {
        seat.id
        for seat in match.seats.values()
        if (seat.claimed, seat.holder) != (before.seats[seat.id].claimed, before.seats[seat.id].holder)
    }
    # Whoever takes a seat says so in the log. One who is appointed to it is elsewhere.
    here = {each for each in sitting.present | (changed_hands & spoke) if match.seats[each].role != "spectator"}
    called: list[tuple[Cause, str]] = []
    for cause in ("move", "vote", "end"):
        known = {seat.id for seat in concerned(before, cause)} - (set() if cause == "end" else changed_hands)
        called += [(cause, seat.id) for seat in concerned(match, cause) if seat.claimed and seat.id not in known | here]
    if not called:
        return
    holders = notices.listening(sitting.connection, match.id)
    away = {account for _, account in holders} - {account for seat_id, account in holders if seat_id in here}
    for cause, account_id in sorted({(why, each) for why, seat in called for each in away if (seat, each) in holders}):
        notices.post_of_play(sitting.connection, account_id, topic(cause, match.id), match.id, match.ledger.length)
