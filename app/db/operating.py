"""The site's policy, and the operator's lists."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Connection, Select, func, or_, select

from app.db.games import Row
from app.db.tables.accounts import accounts, site_policy
from app.db.tables.base import in_utc
from app.db.tables.games import games, seats

T = TypeVar("T")


@dataclass(frozen=True)
class Policy:
    sign_up_open: bool = True
    accounts_required: bool = False


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    total: int
    page: int
    pages: int


@dataclass(frozen=True)
class AccountListed:
    id: str
    email: str
    name: str
    is_operator: bool
    created_at: datetime


@dataclass(frozen=True)
class GameListed:
    id: str
    name: str
    system: str
    status: str
    turn: int
    updated_at: datetime
    players: list[str]


def policy(connection: Connection, lock: bool = False) -> Policy:
    """Whatever changes who the operators are takes this lock first, and so takes its turn."""
    query = select(site_policy.c.sign_up_open, site_policy.c.accounts_required)
    return Policy(*connection.execute(query.with_for_update() if lock else query).one())


def set_policy(connection: Connection, wanted: Policy) -> None:
    connection.execute(site_policy.update().values(asdict(wanted)))


def list_accounts(connection: Connection, search: str, page: int, size: int) -> Page[AccountListed]:
    """The latest first."""
    query = select(*accounts.c["id", "email", "name", "is_operator", "created_at"])
    query = query.where(_holding(search, accounts.c.name, accounts.c.email))
    found = _page(connection, query.order_by(accounts.c.created_at.desc(), accounts.c.id), page, size)
    return Page([AccountListed(**row) for row in found.items], found.total, found.page, found.pages)


def list_games(connection: Connection, search: str, page: int, size: int) -> Page[GameListed]:
    """The last played first, with nothing that a spectator could not see."""
    query = select(*games.c["id", "name", "system", "status", "turn", "updated_at"])
    query = query.where(_holding(search, games.c.name, games.c.id))
    found = _page(connection, query.order_by(games.c.updated_at.desc(), games.c.id), page, size)
    players: dict[str, list[str]] = {row["id"]: [] for row in found.items}
    named = select(seats.c.game_id, seats.c.holder).where(seats.c.game_id.in_(players), seats.c.holder != "")
    for game_id, holder in connection.execute(named.order_by(seats.c.position)):
        players[game_id].append(holder)
    listed = [GameListed(**row, players=players[row["id"]]) for row in found.items]
    return Page(listed, found.total, found.page, found.pages)


def remove_game(connection: Connection, game_id: str) -> bool:
    return bool(connection.execute(games.delete().filter_by(id=game_id)).rowcount)


def _holding(search: str, *columns: ColumnElement[str]) -> ColumnElement[bool]:
    return or_(*(column.icontains(search, autoescape=True) for column in columns))


def _page(connection: Connection, query: Select[Any], page: int, size: int) -> Page[Row]:
    """A page past the end is the last, as after deleting the only row on it."""
    total = connection.execute(select(func.count()).select_from(query.order_by(None).subquery())).scalar_one()
    pages = max(1, -(-total // size))
    page = min(max(1, page), pages)
    rows = connection.execute(query.limit(size).offset((page - 1) * size)).mappings()
    return Page([{name: _zoned(value) for name, value in row.items()} for row in rows], total, page, pages)


def _zoned(value: Any) -> Any:
    return in_utc(value) if isinstance(value, datetime) else value
