"""The rows of clubs and their members."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, select

from app.db.tables.accounts import accounts
from app.db.tables.clubs import clubs, members

Role = Literal["organiser", "referee", "member"]


@dataclass(frozen=True)
class Member:
    account_id: str
    name: str
    role: Role


def add(connection: Connection, club_id: str, name: str) -> None:
    connection.execute(clubs.insert(), {"id": club_id, "name": name, "created_at": datetime.now(UTC)})


def name_of(connection: Connection, club_id: str) -> str | None:
    name: str | None = connection.scalar(select(clubs.c.name).filter_by(id=club_id))
    return name


def add_member(connection: Connection, club_id: str, account_id: str, role: Role) -> None:
    row = {"club_id": club_id, "account_id": account_id, "role": role, "joined_at": datetime.now(UTC)}
    connection.execute(members.insert(), row)


def members_of(connection: Connection, club_id: str) -> dict[str, Member]:
    """By account, the longest-standing first."""
    query = select(members.c.account_id, accounts.c.name, members.c.role).join_from(members, accounts)
    rows = connection.execute(query.where(members.c.club_id == club_id).order_by(members.c.joined_at))
    return {row.account_id: Member(*row) for row in rows}
