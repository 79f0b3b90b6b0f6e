"""Finding the games whose time has come, and the holidays of accounts."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, select

from app.db.tables.accounts import accounts
from app.db.tables.base import in_utc
from app.db.tables.deadlines import holidays
from app.db.tables.games import games, seat_keys


@dataclass(frozen=True)
class Booking:
    id: str
    starts_at: datetime
    ends_at: datetime


def next_to_wake(connection: Connection, now: datetime) -> str | None:
    query = select(games.c.id).where(games.c.wake_at <= now.astimezone(UTC)).order_by(games.c.wake_at).limit(1)
    found: str | None = connection.scalar(query)
    return found


def set_wake(connection: Connection, game_id: str, wake_at: datetime | None) -> None:
    connection.execute(games.update().filter_by(id=game_id).values(wake_at=wake_at))


def booking(connection: Connection, account_id: str, lock: bool = False) -> Booking | None:
    """The latest, which may be over. The lock is on the account, since there may be no booking to lock."""
    if lock:
        connection.execute(select(accounts.c.id).filter_by(id=account_id).with_for_update(key_share=True))
    row = connection.execute(select(holidays).filter_by(account_id=account_id)).first()
    return Booking(row.id, in_utc(row.starts_at), in_utc(row.ends_at)) if row else None


def set_booking(connection: Connection, account_id: str, wanted: Booking | None) -> None:
    connection.execute(holidays.delete().filter_by(account_id=account_id))
    if wanted:
        connection.execute(holidays.insert(), asdict(wanted) | {"account_id": account_id})


def seats_in_play(connection: Connection, account_id: str) -> list[tuple[str, str]]:
    """The game and seat of each of an account's seats in a battle that is not over."""
    query = select(seat_keys.c.game_id, seat_keys.c.seat_id).join(games, games.c.id == seat_keys.c.game_id)
    query = query.where(seat_keys.c.account_id == account_id, games.c.status == "active")
    return [(game_id, seat_id) for game_id, seat_id in connection.execute(query.order_by(games.c.created_at))]


def held_about(connection: Connection, account_id: str) -> dict[str, Any]:
    found = booking(connection, account_id)
    return {"holiday": found and {"starts_at": found.starts_at.isoformat(), "ends_at": found.ends_at.isoformat()}}
