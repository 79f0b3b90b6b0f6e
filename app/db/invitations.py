"""The rows of clubs' invitation links."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime

from sqlalchemy import Connection, select

from app.db.clubs import Role
from app.db.tables.base import in_utc
from app.db.tables.clubs import invitations


@dataclass(frozen=True, kw_only=True)
class Invitation:
    id: str
    hash: str
    club_id: str
    made_by: str
    role: Role
    expires_at: datetime


def add(connection: Connection, invitation: Invitation) -> None:
    connection.execute(invitations.insert(), asdict(invitation))


def live(connection: Connection, now: datetime, **columns: str) -> list[Invitation]:
    """Those with these values, the first to expire first."""
    query = select(invitations).filter_by(**columns).where(invitations.c.expires_at > now)
    rows = connection.execute(query.order_by(invitations.c.expires_at)).mappings()
    return [replace(Invitation(**row), expires_at=in_utc(row["expires_at"])) for row in rows]


def remove(connection: Connection, club_id: str, **columns: str) -> None:
    connection.execute(invitations.delete().filter_by(club_id=club_id, **columns))


def remove_expired(connection: Connection, club_id: str, now: datetime) -> None:
    connection.execute(invitations.delete().filter_by(club_id=club_id).where(invitations.c.expires_at <= now))
