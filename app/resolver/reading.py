"""Reading a game as one seat may: the table, the log, a replay, and word of changes."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from random import uniform
from typing import Any

import msgspec
from anyio import to_thread
from msgspec.structs import asdict

from app.db import log
from app.db.database import Connection, DatabaseError
from app.engine.log import AnyEntry, Entry
from app.engine.state import AnyGame
from app.engine.views import view
from app.resolver import storage, teams
from app.resolver.door import Caller, Resolver, Visit, revisit
from app.resolver.errors import NoSeat, NotFound
from app.resolver.match import Match

# Catches a change that no notice announced, such as a sign-out, or the operator's command on a SQLite site.
RECHECK_SECONDS = 120


@dataclass(frozen=True)
class Line:
    """An entry as one viewer sees and numbers it."""

    number: int
    entry: AnyEntry


def numbered(match: Match, entries: Iterable[AnyEntry], viewer: str, first: int) -> list[Line]:
    seen = [shown for entry in entries if (shown := teams.entry_for(match, entry, viewer))]
    return [Line(number, entry) for number, entry in enumerate(seen, first)]


def entry_json(line: Line) -> dict[str, Any]:
    fields = asdict(line.entry) | {"rolls": [asdict(roll) for roll in line.entry.rolls]}
    shown = {key: value for key, value in fields.items() if key not in ("changes", "opens")}
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode({"id": line.number} | shown))
    return plain


def lines_after(resolver: Resolver, visit: Visit, after: int, limit: int) -> list[Line]:
    with resolver.database.reading() as connection:
        rows = _rows_after(connection, visit.match, visit.seat.viewer, after, limit)
    return numbered(visit.match, map(_entry, rows), visit.seat.viewer, after + 1)


def latest_lines(resolver: Resolver, visit: Visit, limit: int) -> list[Line]:
    viewer = visit.seat.viewer
    with resolver.database.reading() as connection:
        rows = _rows(connection, visit.match, viewer, limit=limit, newest_first=True)
    first = visit.match.ledger.length_for(viewer) - len(rows) + 1
    return numbered(visit.match, map(_entry, reversed(rows)), viewer, first)


def latest_talk(resolver: Resolver, visit: Visit, limit: int) -> list[AnyEntry]:
    if not visit.match.ledger.messages:
        return []
    with resolver.database.reading() as connection:
        rows = _rows(connection, visit.match, visit.seat.viewer, limit=limit, newest_first=True, kind="talk")
    return [_entry(row) for row in reversed(rows)]


def find_line(connection: Connection, match: Match, viewer: str, number: int) -> tuple[int, AnyEntry]:
    """The place in the whole log of a viewer's entry."""
    length = match.ledger.length_for(viewer)
    if not 1 <= number <= length:
        raise NotFound(f"The log has no entry {number}. It runs from 1 to {length}.")
    row = _rows_after(connection, match, viewer, number - 1, 1)[0]
    return row["seq"], _entry(row)


def replay(resolver: Resolver, visit: Visit, number: int) -> tuple[AnyGame, Line]:
    """The seat's view of the table just after one of its entries."""
    match, viewer = visit.match, visit.seat.viewer
    with resolver.database.reading() as connection:
        seq, entry = find_line(connection, match, viewer, number)
        game = storage.replayed(connection, match, seq)
    return view(game, viewer), numbered(match, [entry], viewer, number)[0]


async def visits(resolver: Resolver, caller: Caller) -> AsyncIterator[Visit]:
    """The game now, and again whenever the caller's view of it changes. No connection is held in between."""
    updates, stamps, visit, recheck_at = resolver.database.updates, None, None, 0.0
    with updates.watching(caller.game_id) as watcher:
        while not updates.closed:
            news = watcher.take_news()
            if visit and news and all(news) and watcher.loop.time() < recheck_at:
                visit = revisit(visit, caller, news)
            else:
                # Pages that connected together, as after a restart, must not all look again together.
                recheck_at = watcher.loop.time() + RECHECK_SECONDS * uniform(0.6, 1)
                try:
                    visit = await to_thread.run_sync(resolver.look, caller)
                except (NoSeat, NotFound, DatabaseError):
                    return
            if (now := [visit.match.stamp(seat) for seat in visit.held]) != stamps:
                stamps = now
                yield visit
            with suppress(TimeoutError):
                async with asyncio.timeout_at(recheck_at):
                    await watcher.changed.wait()


def _rows_after(connection: Connection, match: Match, viewer: str, after: int, limit: int) -> list[dict[str, Any]]:
    """Counted from the nearer end, so that the latest entries cost no more in a long log."""
    left = max(0, match.ledger.length_for(viewer) - after)
    if after <= left:
        return _rows(connection, match, viewer, limit=limit, skip=after)
    return _rows(connection, match, viewer, limit=min(limit, left), skip=max(0, left - limit), newest_first=True)[::-1]


def _rows(connection: Connection, match: Match, viewer: str, **which: Any) -> list[dict[str, Any]]:
    return log.visible(connection, match.id, match.ledger.audiences(viewer), match.ledger.length, **which)


def _entry(row: dict[str, Any]) -> AnyEntry:
    return msgspec.convert({key: value for key, value in row.items() if key != "seq"}, Entry)
