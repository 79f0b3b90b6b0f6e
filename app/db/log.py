"""The turn log's rows. It only grows."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, func, select

from app.db.games import Row, joined, split
from app.db.tables.games import log_entries as log

_WITHOUT_CHANGES = [column for column in log.c if column.name not in ("game_id", "changes", "created_at")]
_APPEND = log.insert()


def rows(game_id: str, first_seq: int, entries: Iterable[object]) -> list[Row]:
    shared = {"game_id": game_id, "created_at": datetime.now(UTC)}
    return [split(log, entry) | shared | {"seq": seq} for seq, entry in enumerate(entries, first_seq)]


def append(connection: Connection, game_id: str, first_seq: int, entries: Iterable[object]) -> None:
    if new := rows(game_id, first_seq, entries):
        connection.execute(_APPEND, new)


def visible(
    connection: Connection,
    game_id: str,
    audiences: Collection[str],
    last_seq: int,
    limit: int,
    skip: int = 0,
    newest_first: bool = False,
    kind: str | None = None,
) -> list[Row]:
    """Entries for those audiences, without their changes."""
    query = select(*_WITHOUT_CHANGES).where(
        log.c.game_id == game_id, log.c.seq <= last_seq, log.c.seen_by.in_(audiences)
    )
    if kind:
        query = query.where(log.c.kind == kind)
    query = query.order_by(log.c.seq.desc() if newest_first else log.c.seq).limit(limit).offset(skip)
    return [joined(row, without=()) for row in connection.execute(query).mappings()]


def whole(connection: Connection, game_id: str, last_seq: int) -> list[Row]:
    query = select(log).where(log.c.game_id == game_id, log.c.seq <= last_seq).order_by(log.c.seq)
    return [joined(row, without=("game_id", "seq", "created_at")) for row in connection.execute(query).mappings()]


def changes(connection: Connection, game_id: str, last_seq: int) -> list[Any]:
    query = select(log.c.changes).where(log.c.game_id == game_id, log.c.seq <= last_seq, log.c.changes.is_not(None))
    return list(connection.scalars(query.order_by(log.c.seq)))


def next_action(connection: Connection, game_id: str, seq: int) -> int | None:
    """Where the action after this entry's opens."""
    found: int | None = connection.scalar(
        select(func.min(log.c.seq)).where(log.c.game_id == game_id, log.c.seq > seq, log.c.opens)
    )
    return found
