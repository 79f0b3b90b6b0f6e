"""Puts a notice of play into words, from what its recipient's seat can see."""

import logging
from dataclasses import dataclass
from itertools import groupby
from typing import cast

from app.db import keys, notices
from app.db.notices import Notice
from app.engine.views import view
from app.resolver import calling, teams
from app.resolver.calling import Cause
from app.resolver.deadlines import IF_LATE, dated
from app.resolver.door import Resolver
from app.resolver.errors import NotFound
from app.resolver.match import Match, Seat

LINES_SHOWN = 8
LINE_LENGTH = 200
ENTRIES_READ = 500
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Words:
    subject: str
    text: str


@dataclass(frozen=True)
class _Since:
    """What a seat has not seen, oldest first, and the place in the log of its own last order."""

    lines: list[str]
    acted_at: int = 0


def of_play(resolver: Resolver, notice: Notice, account_id: str) -> Words | None:
    """None if there is no longer cause to send it."""
    cause = cast(Cause, notice.topic.partition(":")[0])
    try:
        match = resolver.match(notice.game_id or "")
    except NotFound:
        return None
    with resolver.database.reading() as connection:
        held = {key.seat_id for key in keys.of_account(connection, account_id, match.id)}
    seats = [(seat, _since(resolver, match, seat)) for seat in calling.concerned(match, cause) if seat.id in held]
    # Someone who has begun a go of several orders knows whose move it is.
    if not seats or (cause == "move" and any(since.acted_at > notice.log_length for _, since in seats)):
        return None
    seat, since = seats[0]
    subject, asked = _headline(match, seat, cause)
    return Words(subject, "\n\n".join(filter(None, [asked, _recap(since)])))


def _headline(match: Match, seat: Seat, cause: Cause) -> tuple[str, str]:
    if cause == "vote" and (proposal := match.ledger.proposal):
        return f"Your vote in {match.name}", f"{match.seats[proposal.by].name} proposes to {proposal.text}."
    if result := view(match.game, seat.viewer).result:
        return f"{match.name} is over", result.text
    turn = f"turn {match.game.progress.turn}" if match.game.progress.turn else "setting up"
    return f"Your move in {match.name}", f"{seat.title}, {turn}. {_prompt(match, seat)}{_due(match, seat)}"


def _due(match: Match, seat: Seat) -> str:
    deadline, clock = match.ledger.deadline, match.ledger.clocks.get(seat.side or seat.viewer)
    if not (deadline and clock and clock.due) or clock.state == "overdue":
        return ""
    then = f" After that, {IF_LATE[deadline.then]}." if seat.side else ""
    return f" It is due by {dated(clock.due)}.{then}"


def _prompt(match: Match, seat: Seat) -> str:
    seen = teams.seen_from(match, seat)
    try:
        if question := teams.question(seen, seat):
            return question.prompt(seen)
    except Exception:
        logger.exception("The rules could not word a question in game %s", match.id)
    return f"The game is waiting for {match.waiting_for}."


def _since(resolver: Resolver, match: Match, seat: Seat) -> _Since:
    with resolver.database.reading() as connection:
        audiences = match.ledger.audiences(seat.viewer)
        rows = notices.latest_entries(connection, match.id, audiences, match.ledger.length, ENTRIES_READ)
    lines: list[str] = []
    for _, group in groupby(rows, lambda row: row["created_at"]):
        sitting = list(group)[::-1]
        orders = [row for row in sitting if row["kind"] not in ("talk", "seat")]
        # Only a sitting's first order is a person's. A later one is a standing or queued order, and so is news.
        if orders and orders[0]["actor"] == seat.id:
            return _Since(lines, orders[0]["seq"])
        lines[:0] = [
            f"{match.seats[row['actor']].name}: “{row['text']}”" if row["kind"] == "talk" else row["text"]
            for row in sitting
            if row["kind"] != "seat" and (row["kind"] != "talk" or row["actor"] in match.seats.keys() - {seat.id})
        ]
    return _Since(lines)


def _recap(since: _Since) -> str:
    if not since.lines:
        return ""
    heading = "Since you last acted" if since.acted_at else "So far"
    heading += f" (the last {LINES_SHOWN} lines):" if len(since.lines) > LINES_SHOWN else ":"
    shown = (line if len(line) <= LINE_LENGTH else f"{line[: LINE_LENGTH - 1]}…" for line in since.lines[-LINES_SHOWN:])
    return "\n".join([heading, *(f"• {line}" for line in shown)])
