"""The ways into a seat. Only hashes are stored."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, bindparam, func, select

from app.db.tables.accounts import sign_ins
from app.db.tables.games import seat_keys

# A seat's own link and API token; a browser's cookie; a one-time link for another device; a recovery code;
# an account; a one-time link for a reserve, labelled with the seat that made it.
Kind = Literal["token", "browser", "device_link", "recovery", "account", "reserve"]


@dataclass(frozen=True)
class Key:
    id: str
    game_id: str
    seat_id: str
    kind: Kind
    hash: str
    label: str = ""
    used: bool = False
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    account_id: str | None = None
    archived: bool = False
    seen: int | None = None


_BY_HASH = select(seat_keys).where(seat_keys.c.hash == bindparam("hash"))
_IN_GAME = _BY_HASH.where(seat_keys.c.game_id == bindparam("game"))
_SIGNED_IN = (
    select(seat_keys)
    .join(sign_ins, sign_ins.c.account_id == seat_keys.c.account_id)
    .where(sign_ins.c.hash == bindparam("hash"), seat_keys.c.game_id == bindparam("game"))
)


def add(connection: Connection, key: Key) -> None:
    connection.execute(seat_keys.insert(), asdict(key))


def with_hash(connection: Connection, digest: str, game_id: str | None = None) -> list[Key]:
    rows = connection.execute(_IN_GAME if game_id else _BY_HASH, {"hash": digest, "game": game_id})
    return [Key(**row) for row in rows.mappings()]


def of_sign_in(connection: Connection, digest: str, game_id: str) -> list[Key]:
    return [Key(**row) for row in connection.execute(_SIGNED_IN, {"hash": digest, "game": game_id}).mappings()]


def of_account(connection: Connection, account_id: str, game_id: str) -> list[Key]:
    query = select(seat_keys).filter_by(account_id=account_id, game_id=game_id)
    return [Key(**row) for row in connection.execute(query).mappings()]


def of_seat(connection: Connection, game_id: str, seat_id: str, kind: Kind) -> list[Key]:
    query = select(seat_keys).filter_by(game_id=game_id, seat_id=seat_id, kind=kind).order_by(seat_keys.c.created_at)
    return [Key(**row) for row in connection.execute(query).mappings()]


def mark_used(connection: Connection, key_id: str) -> None:
    connection.execute(seat_keys.update().filter_by(id=key_id).values(used=True))


def revoke(connection: Connection, game_id: str, seat_id: str, **matching: str) -> None:
    connection.execute(seat_keys.delete().filter_by(game_id=game_id, seat_id=seat_id, **matching))


def archive(connection: Connection, key_ids: Collection[str], archived: bool) -> None:
    connection.execute(seat_keys.update().where(seat_keys.c.id.in_(key_ids)).values(archived=archived))


def seen_by_seat(connection: Connection, game_id: str, seat_id: str) -> int | None:
    """The furthest that it has read, on any device."""
    seen: int | None = connection.scalar(select(func.max(seat_keys.c.seen)).filter_by(game_id=game_id, seat_id=seat_id))
    return seen


def mark_seen(connection: Connection, key_ids: Collection[str], seen: int) -> None:
    behind = func.coalesce(seat_keys.c.seen, -1) < seen
    connection.execute(seat_keys.update().where(seat_keys.c.id.in_(key_ids), behind).values(seen=seen))
