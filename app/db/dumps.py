"""Every table as plain values, which are the same on either database and at any revision of the schema.

A time is ISO 8601 in UTC, and bytes are base64. A JSON column travels as its text, which keeps the order of its keys
and tells JSON's null from SQL's.
"""

import base64
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from app.db.database import Connection, Database, DatabaseError
from app.db.migrate import alembic_config
from app.db.tables.base import in_utc
from app.paths import MIGRATIONS

_VERSION_TABLE = "alembic_version"
# A visitor's failed sign-in leaves a row here, which is no reason to call a site used.
_LAPSING = "tallies"


@dataclass(frozen=True)
class Rows:
    columns: list[str]
    values: Iterable[list[Any]]


@dataclass(frozen=True)
class Dump:
    revision: str
    tables: Mapping[str, Rows]


class Unfit(Exception):
    """The rows are not those of the revision that they claim."""


def is_known(revision: str, scripts: Path = MIGRATIONS) -> bool:
    directory = ScriptDirectory.from_config(alembic_config(scripts))
    return any(script.revision == revision for script in directory.walk_revisions())


@contextmanager
def dumping(database: Database, scripts: Path = MIGRATIONS) -> Iterator[Dump]:
    """The site at one moment, read as it is asked for. Play goes on meanwhile, and the schema is left as it is."""
    with database.snapshot() as connection:
        if (revision := _revision(connection, scripts)) is None:
            raise DatabaseError("There is no site in that database. Give the server's --data-dir or DATABASE_URL.")
        tables = _reflected(connection, _when_new(revision, scripts))
        rows = {str(each.name): Rows(list(map(str, each.c.keys())), _read(connection, each)) for each in tables}
        yield Dump(revision, rows)


@contextmanager
def loading(database: Database, dump: Dump, scripts: Path = MIGRATIONS) -> Iterator[None]:
    """Build the dump's revision, fill it and migrate on, in one transaction that commits when the block ends."""
    with database.migrating() as connection:
        _clear_an_unused_site(connection, scripts)
        _upgrade(connection, dump.revision, scripts)
        tables = _reflected(connection, _when_new(dump.revision, scripts))
        given = {name: sorted(rows.columns) for name, rows in dump.tables.items()}
        if given != {table.name: sorted(table.c.keys()) for table in tables}:
            raise Unfit(f"its tables are not those of schema {dump.revision}")
        for table in reversed(tables):
            connection.execute(table.delete())
        for table in tables:
            _write(connection, table, dump.tables[table.name])
        if not database.file:
            _move_sequences_on(connection, tables)
        elif orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Unfit(f"a row of {orphan[0]} belongs to no row of {orphan[2]}")
        _upgrade(connection, "head", scripts)
        yield


def _revision(connection: Connection, scripts: Path) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and not is_known(revision, scripts):
        raise DatabaseError("The database was written by a newer Sandtable. Upgrade this one to open it.")
    return revision


def _upgrade(connection: Connection, revision: str, scripts: Path) -> None:
    config = alembic_config(scripts)
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


@cache
def _when_new(revision: str, scripts: Path) -> Mapping[str, int]:
    """Our tables at that revision, and how many rows each starts with. A database may hold other tables too."""
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).begin() as connection:
        _upgrade(connection, revision, scripts)
        names = [name for name in sa.inspect(connection).get_table_names() if name != _VERSION_TABLE]
        return {name: _count(connection, name) for name in names}


def _count(connection: Connection, table: str) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(sa.table(table))).scalar_one()


def _reflected(connection: Connection, names: Iterable[str]) -> list[sa.Table]:
    """Each after those that it refers to."""
    found = sa.MetaData()
    try:
        found.reflect(connection, only=list(names))
    except sa.exc.InvalidRequestError:
        raise DatabaseError("The database lacks some of Sandtable's tables.") from None
    return found.sorted_tables


def _clear_an_unused_site(connection: Connection, scripts: Path) -> None:
    """A server that has only been started leaves a schema, which may be later than the dump's."""
    if (revision := _revision(connection, scripts)) is None:
        return
    when_new = _when_new(revision, scripts)
    tables = _reflected(connection, when_new)
    for table in reversed(tables):
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql(f'LOCK TABLE "{table.name}"')
        if table.name != _LAPSING and _count(connection, table.name) > when_new[table.name]:
            advice = "Restore into a new --data-dir, or give DATABASE_URL a new database."
            raise DatabaseError(f"This site has data already, and nothing was changed. {advice}")
        table.drop(connection)
    connection.execute(sa.table(_VERSION_TABLE).delete())


def _batch(table: sa.Table) -> int:
    """A row with bytes may hold a picture."""
    return 4 if any(isinstance(column.type, sa.LargeBinary) for column in table.c) else 200


def _read(connection: Connection, table: sa.Table) -> Iterator[list[Any]]:
    query = sa.select(*(sa.cast(each, sa.Text) if isinstance(each.type, sa.JSON) else each for each in table.c))
    with connection.execute(query.execution_options(yield_per=_batch(table))) as rows:
        for row in rows:
            yield [_plain(value) for value in row]


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return in_utc(value).isoformat()
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value


def _reader_of(column: sa.Column[Any]) -> Callable[[Any], Any]:
    if isinstance(column.type, sa.DateTime):
        return lambda text: in_utc(datetime.fromisoformat(text))
    if isinstance(column.type, sa.LargeBinary):
        return lambda text: base64.b64decode(text, validate=True)
    return lambda value: value


def _write(connection: Connection, table: sa.Table, rows: Rows) -> None:
    # Without a type, a JSON column takes its text as it stands.
    columns = [sa.column(each.name, None if isinstance(each.type, sa.JSON) else each.type) for each in table.c]
    insert, readers = sa.table(table.name, *columns).insert(), [_reader_of(table.c[name]) for name in rows.columns]
    records = (
        {
            name: None if value is None else read(value)
            for name, read, value in zip(rows.columns, readers, values, strict=True)
        }
        for values in rows.values
    )
    try:
        while batch := list(islice(records, _batch(table))):
            connection.execute(insert, batch)
    except sa.exc.OperationalError:
        raise
    except (ValueError, TypeError, OverflowError, sa.exc.StatementError) as error:
        reason = str(getattr(error, "orig", error)).partition("\n")[0]
        raise Unfit(f"a row of {table.name} cannot be stored ({reason})") from error


def _move_sequences_on(connection: Connection, tables: list[sa.Table]) -> None:
    """SQLite counts on from the highest id by itself. Both functions give null for a column with no sequence."""
    for table in tables:
        for column in (each for each in table.c if isinstance(each.type, sa.Integer) and each.server_default):
            sequence = sa.func.pg_get_serial_sequence(f'"{table.name}"', column.name)
            connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))
