"""Writes what one sitting changed in a game, and no other row."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import JSON, Connection, Table
from sqlalchemy.dialects import postgresql

from app.db import games, log
from app.db.games import PARTS, Row
from app.db.tables import games as tables
from app.db.updates import CHANNEL

_POSTGRES = postgresql.dialect()  # type: ignore[no-untyped-call]


@dataclass(frozen=True)
class Change:
    game_id: str
    # Of the game's own row.
    values: Row
    # By part: the ids that are stored already, and the records that replace them or, for None, remove them.
    parts: Mapping[str, tuple[Collection[str], Mapping[str, object | None]]]
    first_seq: int
    entries: Sequence[object]


def save(connection: Connection, change: Change, announcement: str) -> None:
    """Other processes hear the announcement when the transaction commits."""
    if connection.dialect.name == "postgresql":
        _in_one_statement(connection, change, announcement)
        return
    games.update(connection, change.game_id, change.values)
    for part, (stored, changed) in change.parts.items():
        games.write_parts(connection, change.game_id, part, stored, changed)
    log.append(connection, change.game_id, change.first_seq, change.entries)


def _in_one_statement(connection: Connection, change: Change, announcement: str) -> None:
    """A round trip to the server costs more than the rows do."""
    game_id, values = change.game_id, change.values | {"updated_at": datetime.now(UTC)}
    writes = [(_updating(tuple(values)), _packed(tables.games, [values]))]
    for part, (_, changed) in change.parts.items():
        table = PARTS[part]
        if rows := [games.split(table, each) | {"game_id": game_id} for each in changed.values() if each is not None]:
            writes.append((_putting(table), _packed(table, rows)))
        if removed := [{"id": key} for key, each in changed.items() if each is None]:
            writes.append((_removing(table), _packed(table, removed)))
    if entries := log.rows(game_id, change.first_seq, change.entries):
        writes.append((_adding(tables.log_entries), _packed(tables.log_entries, entries)))
    given = {f"rows{number}": rows for number, (_, rows) in enumerate(writes)}
    statement = _together(tuple(write for write, _ in writes))
    connection.exec_driver_sql(statement, given | {"game": game_id, "announcement": announcement})


def _packed(table: Table, rows: list[Row]) -> str:
    """JSON columns travel as text, so that PostgreSQL stores them exactly as they are written."""
    nested = _json_columns(table)

    def cell(name: str, value: Any) -> Any:
        return msgspec.json.encode(value).decode() if name in nested and value is not None else value

    return msgspec.json.encode([{name: cell(name, value) for name, value in row.items()} for row in rows]).decode()


@cache
def _json_columns(table: Table) -> frozenset[str]:
    return frozenset(str(column.name) for column in table.c if isinstance(column.type, JSON))


def _selecting(table: Table, names: Sequence[str]) -> str:
    nested = _json_columns(table)
    picked = ", ".join(f'"{name}"::json' if name in nested else f'"{name}"' for name in names)
    types = {name: "text" if name in nested else table.c[name].type.compile(_POSTGRES) for name in names}
    kinds = ", ".join(f'"{name}" {kind}' for name, kind in types.items())
    return f"SELECT {picked} FROM json_to_recordset({{rows}}::json) AS given({kinds})"


def _quoted(names: Sequence[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{name}"' for name in names)


@cache
def _updating(names: tuple[str, ...]) -> str:
    return f"UPDATE games SET ({_quoted(names)}) = ({_selecting(tables.games, names)}) WHERE id = %(game)s"


@cache
def _adding(table: Table) -> str:
    names = table.c.keys()
    return f"INSERT INTO {table.name} ({_quoted(names)}) {_selecting(table, names)}"


@cache
def _putting(table: Table) -> str:
    rest = [column.name for column in table.c if not column.primary_key]
    replacing = f"SET ({_quoted(rest)}) = ROW({_quoted(rest, 'excluded.')})"
    return f"{_adding(table)} ON CONFLICT (game_id, id) DO UPDATE {replacing}"


@cache
def _removing(table: Table) -> str:
    return f"DELETE FROM {table.name} WHERE game_id = %(game)s AND id IN ({_selecting(table, ['id'])})"


@cache
def _together(writes: tuple[str, ...]) -> str:
    named = (f"write{number} AS ({each.format(rows=f'%(rows{number})s')})" for number, each in enumerate(writes))
    return f"WITH {', '.join(named)} SELECT pg_notify('{CHANNEL}', %(announcement)s)"
