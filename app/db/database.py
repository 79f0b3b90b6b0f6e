"""Connections and transactions, on PostgreSQL or SQLite."""

import selectors
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import msgspec
import psycopg
from psycopg.conninfo import make_conninfo
from sqlalchemy import URL, Connection, create_engine, event, exc, make_url, text

from app.db.updates import CHANNEL, Updates

__all__ = ["Connection", "ConnectionLost", "Database", "DatabaseError"]
_MIGRATION_LOCK = 0x53414E44
CONNECTIONS = 40
TRUSTED_SECONDS = 5
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class DatabaseError(Exception):
    """The database cannot be used. The message is for the operator and holds no password."""


class ConnectionLost(DatabaseError):
    """Through no fault of the work in hand. If that was being committed, it may have been."""


class _Shared(threading.local):
    """The transaction that `together` has open in this thread."""

    connection: Connection | None = None
    afterwards: list[Callable[[], None]]


class Database:
    def __init__(self, address: str) -> None:
        url = _url(address)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        self.updates = Updates(None if self.file else _for_libpq(url))
        # SQLite has one writer. Queueing here is fair and prompt, where its own busy handler sleeps and retries.
        self._writer: AbstractContextManager[object] = threading.Lock() if self.file else nullcontext()
        self._shared = _Shared()
        self._engine = create_engine(
            url,
            json_serializer=lambda value: msgspec.json.encode(value).decode(),
            json_deserializer=msgspec.json.decode,
            pool_size=CONNECTIONS,
            max_overflow=0,
            # So that a few connections do most of the work, and keep their statements prepared.
            pool_use_lifo=True,
            hide_parameters=True,
        )
        if self.file:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            event.listen(self._engine, "connect", _set_up_sqlite)
        else:
            event.listen(self._engine, "checkout", _require_alive)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        shared = self._shared.connection
        with nullcontext(shared) if shared else self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        if shared := self._shared.connection:
            kept = len(self._shared.afterwards)
            try:
                with shared.begin_nested():
                    yield shared
            except BaseException:
                del self._shared.afterwards[kept:]
                raise
        else:
            with self._writer, self._transaction("BEGIN IMMEDIATE") as connection:
                yield connection

    @contextmanager
    def together(self) -> Iterator[Connection]:
        """One transaction that all the reading and writing inside it joins, such as a campaign's and its games'."""
        with self._sharing(self.writing()) as connection:
            yield connection

    @contextmanager
    def reading_together(self) -> Iterator[Connection]:
        """One connection for all the reading inside it. To hold one while waiting for another could empty the pool."""
        with self._sharing(self.reading()) as connection:
            yield connection

    @contextmanager
    def _sharing(self, transaction: AbstractContextManager[Connection]) -> Iterator[Connection]:
        if self._shared.connection:
            with transaction as connection:
                yield connection
            return
        afterwards: list[Callable[[], None]] = []
        with transaction as connection:
            self._shared.connection, self._shared.afterwards = connection, afterwards
            try:
                yield connection
            finally:
                self._shared.connection = None
        for work in afterwards:
            work()

    def once_committed(self, work: Callable[[], None]) -> None:
        """At once, unless this thread is inside `together`."""
        if self._shared.connection:
            self._shared.afterwards.append(work)
        else:
            work()

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        """One transaction, in which a change of schema is made whole or not at all."""
        try:
            with self._writer, self._engine.connect() as connection:
                if self.file:
                    # SQLite alters a table by copying and dropping it, and the drop would cascade to every game's rows.
                    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                    connection.detach()
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    # Replicas that start together take turns, and all but the first find nothing to do.
                    connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
                yield connection
                connection.commit()
        except exc.DBAPIError as error:
            raise DatabaseError(f"Cannot set up {self.file or 'the database'}: {error.orig}") from error

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Every query sees the database as it stood at the first, and no writer waits."""
        begin = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except exc.DBAPIError as error:
            raise DatabaseError(f"Cannot read {self.file or 'the database'}: {error.orig}") from error

    def announce(self, connection: Connection, game_id: str) -> None:
        """Tell other processes of a change, when the transaction commits."""
        if not self.file:
            connection.execute(
                text("SELECT pg_notify(:channel, :id)"), {"channel": CHANNEL, "id": self.updates.announcement(game_id)}
            )

    def ping(self) -> None:
        # An open connection would go on answering from a file that has been deleted.
        if self.file and not self.file.exists():
            raise DatabaseError(f"{self.file} is gone")
        with self.reading() as connection:
            connection.execute(text("SELECT 1 FROM games LIMIT 1"))

    def close(self) -> None:
        self.updates.close()
        self._engine.dispose()

    @contextmanager
    def _transaction(self, sqlite_begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                if self.file:
                    connection.exec_driver_sql(sqlite_begin)
                yield connection
        except (exc.OperationalError, exc.InterfaceError) as error:
            kind = ConnectionLost if error.connection_invalidated else DatabaseError
            raise kind(f"The database did not answer: {error.orig}") from error
        except exc.TimeoutError as error:
            raise DatabaseError("Every connection to the database is busy") from error


def _url(address: str) -> URL:
    # The rest is a path as it stands: a folder's name may hold ? or %.
    if address.startswith("sqlite:///") and (path := address.removeprefix("sqlite:///")) not in ("", ":memory:"):
        return URL.create("sqlite", database=path)
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        raise DatabaseError("DATABASE_URL is not an address such as postgresql://user:secret@host/name") from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise DatabaseError("DATABASE_URL must name a PostgreSQL database or a SQLite file")
    if "@" in (url.host or ""):
        # The rest of the password would be taken for the host, and be printed in the error.
        raise DatabaseError("DATABASE_URL has more than one @. Write an @ in a password as %40.")
    # Without a limit, a host that has gone silent holds every request for minutes.
    limits = {"connect_timeout": "5", "tcp_user_timeout": "15000", "keepalives_idle": "30"}
    return url.set(drivername="postgresql+psycopg", query={**limits, **url.query})


def _for_libpq(url: URL) -> str:
    """As the pool's own connections are made. libpq reads some escapes in an address differently."""
    _, parameters = url.get_dialect()().create_connect_args(url)
    return make_conninfo(**parameters)


def _require_alive(connection: psycopg.Connection[Any], record: Any, _: object) -> None:
    """The pool replaces one that fails. A server that dies leaves something to read, so a busy one needs no ping."""
    now = time.monotonic()
    idle, record.info["used_at"] = now - record.info.get("used_at", now), now
    try:
        with _Selector() as selector:
            selector.register(connection.fileno(), selectors.EVENT_READ)
            suspect = bool(selector.select(0))
        if suspect or idle > TRUSTED_SECONDS:
            connection.execute("SELECT 1")
            connection.rollback()
    except psycopg.Error as error:
        raise exc.DisconnectionError from error


def _set_up_sqlite(connection: Any, _: object) -> None:
    # The driver's own transactions start too late to take the write lock, so we begin them ourselves.
    connection.isolation_level = None
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
