"""The ways into a seat. Only hashes are stored."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from app.db.games import Row
from app.db.tables.accounts import sign_ins
from app.db.tables.games import games, seat_keys, seats

# A seat's own link and API token; a browser's cookie; a one-time link for another device; a recovery code;
# an account.
Kind = Literal["token", "browser", "device_link", "recovery", "account"]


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


def seats_of_browser(connection: Connection, digest: str) -> list[Row]:
    """Each seat that a browser holds, with its game's headline, the latest game first."""
    columns = (games.c.id, games.c.name, games.c.status, games.c.turn, games.c.result, games.c.updated_at)
    query = (
        select(*columns, seats.c.title, seats.c.owes_move)
        .select_from(seat_keys.join(seats).join(games))
        .where(seat_keys.c.hash == digest, seat_keys.c.kind == "browser")
        .order_by(games.c.updated_at.desc(), seats.c.position)
    )
    return [dict(row) for row in connection.execute(query).mappings()]
