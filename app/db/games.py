"""Reading and writing a game's rows. Records come and go as plain dictionaries."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, bindparam, select

from app.db.tables import games as tables
from app.db.tables.games import games, replies

Row = dict[str, Any]
# The parts of a game that have a row each.
PARTS = {"seats": tables.seats, "units": tables.units, "markers": tables.markers, "modules": tables.module_toggles}

_REVISION = select(games.c.revision).where(games.c.id == bindparam("game"))
_LOCK = _REVISION.with_for_update()
_UPDATE = games.update().where(games.c.id == bindparam("game"))
_ONE = {
    name: (table.c.game_id == bindparam("game")) & (table.c.id == bindparam("key")) for name, table in PARTS.items()
}
_UPDATE_PART = {name: table.update().where(_ONE[name]) for name, table in PARTS.items()}


def revision(connection: Connection, game_id: str, lock: bool) -> int | None:
    found: int | None = connection.scalar(_LOCK if lock else _REVISION, {"game": game_id})
    return found


def load(connection: Connection, game_id: str) -> Row:
    """The game's row, with a list of records under the name of each part."""
    # The shared lock keeps a writer out between these queries.
    game = dict(
        connection.execute(select(games).where(games.c.id == game_id).with_for_update(read=True)).one()._mapping
    )
    for name, table in PARTS.items():
        rows = connection.execute(select(table).where(table.c.game_id == game_id)).mappings()
        game[name] = [joined(row, without=("game_id",)) for row in rows]
    return game


def insert(connection: Connection, row: Row) -> None:
    now = datetime.now(UTC)
    connection.execute(games.insert(), row | {"created_at": now, "updated_at": now})


def update(connection: Connection, game_id: str, values: Row) -> None:
    connection.execute(_UPDATE, values | {"game": game_id, "updated_at": datetime.now(UTC)})


def write_parts(
    connection: Connection, game_id: str, part: str, before: Iterable[str], changed: Mapping[str, object | None]
) -> None:
    """Insert, replace or (for None) delete only the records that changed. `before` holds the ids already stored."""
    if not changed:
        return
    table, stored = PARTS[part], set(before)
    rows = {key: split(table, record) for key, record in changed.items() if record is not None}
    if added := [row | {"game_id": game_id} for key, row in rows.items() if key not in stored]:
        connection.execute(table.insert(), added)
    replaced = [{**row, "game": game_id, "key": key} for key, row in rows.items() if key in stored]
    for row in replaced:
        del row["id"]
    if replaced:
        connection.execute(_UPDATE_PART[part], replaced)
    if removed := [{"game": game_id, "key": key} for key in changed if key not in rows]:
        connection.execute(table.delete().where(_ONE[part]), removed)


def split(table: Table, record: object) -> Row:
    """A record's fields that are columns go there, and the rest into `data`."""
    data: Row = msgspec.to_builtins(record)
    columns, has_data = _columns(table)
    held = (name for name in columns if name in data or hasattr(record, name))
    row = {name: data.pop(name) if name in data else getattr(record, name) for name in held}
    return row | {"data": data} if has_data else row


@cache
def _columns(table: Table) -> tuple[list[str], bool]:
    return [str(column.name) for column in table.c if column.name != "data"], "data" in table.c


def joined(row: Mapping[Any, Any], without: tuple[str, ...]) -> Row:
    # SQLAlchemy's keys are a subclass of str, which msgspec refuses.
    columns = {str(name): value for name, value in row.items() if name not in (*without, "data")}
    return {**columns, **row.get("data", {})}


def first_reply(connection: Connection, game_id: str, seat_id: str, key_hash: str) -> tuple[str, Any] | None:
    """The hash of the request that first came with an idempotency key, and its reply."""
    query = select(replies.c.request_hash, replies.c.reply).filter_by(
        game_id=game_id, seat_id=seat_id, key_hash=key_hash
    )
    row = connection.execute(query).first()
    return (row.request_hash, row.reply) if row else None


def keep_reply(connection: Connection, **row: Any) -> None:
    connection.execute(replies.insert(), row)
