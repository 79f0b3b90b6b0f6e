"""The rows of accounts, their sign-ins and their links."""

from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, bindparam, exists, func, select

from app.db.games import Row
from app.db.tables.accounts import account_links, accounts, sign_ins
from app.db.tables.base import in_utc
from app.db.tables.games import games, seat_keys, seats


@dataclass(frozen=True, kw_only=True)
class Account:
    id: str
    email: str
    name: str
    is_operator: bool = False

    @property
    def key(self) -> str:
        """Stands where a cookie would, as the owner of a document. No cookie or token can hold a colon."""
        return f"account:{self.id}"


@dataclass(frozen=True)
class SignIn:
    hash: str
    label: str
    created_at: datetime
    used_at: datetime


@dataclass(frozen=True)
class Link:
    # Whose password it resets. With none, it admits a newcomer.
    account_id: str | None


_ACCOUNT = select(*(accounts.c[each.name] for each in fields(Account)))
_SIGNED_IN = (
    _ACCOUNT.add_columns(sign_ins.c.used_at).join_from(accounts, sign_ins).where(sign_ins.c.hash == bindparam("hash"))
)


def add(connection: Connection, account: Account, password_hash: str) -> None:
    row = asdict(account) | {"password_hash": password_hash, "created_at": datetime.now(UTC)}
    connection.execute(accounts.insert(), row)


def find(connection: Connection, account_id: str) -> Account | None:
    row = connection.execute(_ACCOUNT.where(accounts.c.id == account_id)).mappings().first()
    return Account(**row) if row else None


def add_sign_in(connection: Connection, digest: str, account_id: str, label: str, now: datetime | None = None) -> None:
    now = now or datetime.now(UTC)
    row = {"hash": digest, "account_id": account_id, "label": label, "created_at": now, "used_at": now}
    connection.execute(sign_ins.insert(), row)


def signed_in(connection: Connection, digest: str) -> tuple[Account, datetime] | None:
    """With when the sign-in was last used."""
    row = connection.execute(_SIGNED_IN, {"hash": digest}).mappings().first()
    return (Account(**{each.name: row[each.name] for each in fields(Account)}), in_utc(row["used_at"])) if row else None


def mark_used(connection: Connection, digest: str, now: datetime) -> None:
    connection.execute(sign_ins.update().filter_by(hash=digest).values(used_at=now))


def with_email(connection: Connection, email: str) -> Account | None:
    row = connection.execute(_ACCOUNT.where(accounts.c.email == email)).mappings().first()
    return Account(**row) if row else None


def count(connection: Connection, **matching: bool) -> int:
    return connection.execute(select(func.count()).select_from(accounts).filter_by(**matching)).scalar_one()


def password_hash(connection: Connection, account_id: str, lock: bool = False) -> str | None:
    query = select(accounts.c.password_hash).filter_by(id=account_id)
    found: str | None = connection.scalar(query.with_for_update(key_share=True) if lock else query)
    return found


def update(connection: Connection, account_id: str, **values: str | bool) -> None:
    connection.execute(accounts.update().filter_by(id=account_id).values(**values))


def remove(connection: Connection, account_id: str) -> None:
    connection.execute(accounts.delete().filter_by(id=account_id))


def sign_ins_of(connection: Connection, account_id: str) -> list[SignIn]:
    """The last used first."""
    query = select(sign_ins).filter_by(account_id=account_id).order_by(sign_ins.c.used_at.desc())
    rows = connection.execute(query)
    return [SignIn(row.hash, row.label, in_utc(row.created_at), in_utc(row.used_at)) for row in rows]


def remove_sign_ins(connection: Connection, **matching: str) -> None:
    connection.execute(sign_ins.delete().filter_by(**matching))


def add_link(connection: Connection, digest: str, account_id: str | None, now: datetime, expires_at: datetime) -> None:
    connection.execute(account_links.delete().where(account_links.c.expires_at <= now))
    connection.execute(account_links.insert(), {"hash": digest, "account_id": account_id, "expires_at": expires_at})


def link(connection: Connection, digest: str, now: datetime) -> Link | None:
    query = select(account_links.c.account_id).filter_by(hash=digest).where(account_links.c.expires_at > now)
    row = connection.execute(query).first()
    return Link(row.account_id) if row else None


def remove_links(connection: Connection, **matching: str | None) -> int:
    return connection.execute(account_links.delete().filter_by(**matching)).rowcount


def seats_of(connection: Connection, account_id: str) -> list[Row]:
    """By game, which is the order in which to lock them."""
    query = select(games.c.id.label("game"), games.c.name, games.c.system, games.c.status, seats.c.id.label("seat"))
    query = query.add_columns(seats.c.role, seat_keys.c.archived, seat_keys.c.seen.label("entries_seen"))
    query = query.select_from(seat_keys.join(seats).join(games))
    query = query.where(seat_keys.c.account_id == account_id).order_by(games.c.id, seats.c.position)
    return [{str(name): value for name, value in row.items()} for row in connection.execute(query).mappings()]


def seats_to_bring(connection: Connection, browser_digest: str, account_id: str | None) -> int:
    """How many seats a browser holds that are not another account's."""
    other = seat_keys.alias()
    same_seat = (other.c.game_id == seats.c.game_id) & (other.c.seat_id == seats.c.id)
    anothers = exists().where(same_seat, other.c.kind == "account", other.c.account_id != account_id)
    query = select(func.count()).select_from(seat_keys.join(seats))
    query = query.where(seat_keys.c.hash == browser_digest, seat_keys.c.kind == "browser")
    return connection.execute(query.where((seats.c.role == "spectator") | ~anothers)).scalar_one()


def held_about(connection: Connection, account_id: str) -> dict[str, Any]:
    row = connection.execute(_ACCOUNT.add_columns(accounts.c.created_at).filter_by(id=account_id)).mappings().one()
    account = {str(name): value for name, value in row.items()} | {"created_at": in_utc(row["created_at"]).isoformat()}
    devices = [
        {"device": each.label, "since": each.created_at.isoformat(), "last_used": each.used_at.isoformat()}
        for each in sign_ins_of(connection, account_id)
    ]
    return {"account": account, "sign_ins": devices}
