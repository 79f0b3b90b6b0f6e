"""The turn log's rows. It only grows."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, func, select

from app.db.games import Row, joined, split
from app.db.tables.games import log_entries as log

_PLAIN = [str(column.name) for column in log.c if column.name not in ("game_id", "data", "changes", "created_at")]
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
    which = {"game": game_id, "last": last_seq, "audiences": list(audiences), "kind": kind, "most": limit, "skip": skip}
    found = connection.execute(_visible(newest_first, bool(kind)), which).all()
    return [dict(zip(_PLAIN, plain, strict=True), **data) for data, *plain in found]


@cache
def _visible(newest_first: bool, of_a_kind: bool) -> Executable:
    query = select(log.c.data, *(log.c[name] for name in _PLAIN)).where(
        log.c.game_id == bindparam("game"),
        log.c.seq <= bindparam("last"),
        log.c.seen_by.in_(bindparam("audiences", expanding=True)),
    )
    if of_a_kind:
        query = query.where(log.c.kind == bindparam("kind"))
    in_order = query.order_by(log.c.seq.desc() if newest_first else log.c.seq)
    return in_order.limit(bindparam("most")).offset(bindparam("skip"))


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
