"""Counts that lapse, which every replica shares."""

from datetime import datetime

from sqlalchemy import Connection, case, select
from sqlalchemy.dialects import postgresql, sqlite

from app.db.tables.accounts import tallies
from app.db.tables.base import in_utc


def add_one(connection: Connection, key: str, now: datetime, expires_at: datetime) -> tuple[int, datetime]:
    """The new total and when it lapses, in one statement. `expires_at` applies only if the count starts afresh."""
    insert = postgresql.insert if connection.dialect.name == "postgresql" else sqlite.insert
    lapsed = tallies.c.expires_at <= now
    again = {
        "total": case((lapsed, 1), else_=tallies.c.total + 1),
        "expires_at": case((lapsed, expires_at), else_=tallies.c.expires_at),
    }
    statement = insert(tallies).values(key=key, total=1, expires_at=expires_at)
    statement = statement.on_conflict_do_update(index_elements=["key"], set_=again)
    total, until = connection.execute(statement.returning(tallies.c.total, tallies.c.expires_at)).one()
    return total, in_utc(until)


def take_one(connection: Connection, key: str) -> None:
    connection.execute(tallies.update().filter_by(key=key).where(tallies.c.total > 0).values(total=tallies.c.total - 1))


def clear(connection: Connection, key: str) -> None:
    connection.execute(tallies.delete().filter_by(key=key))


def stands(connection: Connection, key: str, now: datetime) -> bool:
    return connection.scalar(select(tallies.c.key).filter_by(key=key).where(tallies.c.expires_at > now)) is not None


def sweep(connection: Connection, now: datetime) -> None:
    """Waits for no row, so it cannot deadlock as the last step of a transaction."""
    lapsed = select(tallies.c.key).where(tallies.c.expires_at <= now).with_for_update(skip_locked=True)
    connection.execute(tallies.delete().where(tallies.c.key.in_(lapsed)))
