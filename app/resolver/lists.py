"""A person's games, and putting them away. An archive is theirs alone, so the game is not told of it."""

from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec

from app.db import keys, lists
from app.db.accounts import Account
from app.db.games import Row
from app.engine.commands import SPECTATOR
from app.resolver.deadlines import Clock
from app.resolver.door import Resolver, Visit
from app.resolver.errors import SignInFirst
from app.resolver.keys import digest
from app.resolver.timetable import Due, dues, first_due
from app.settings import GAMES_A_PAGE


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    system: str
    status: str
    turn: int
    result: str | None
    # The titles of this person's seats.
    seats: list[str]
    # The players of the other side or, for someone with no side, of both.
    opponents: list[str]
    plays: bool
    my_move: bool
    # When the game began to wait for this person or, if it does not, for anyone.
    waiting_since: datetime | None
    # This person's move or, if that is not awaited, the first that is due.
    due: Due | None
    archived: bool


@dataclass(frozen=True)
class Page:
    games: list[Listed]
    number: int
    more: bool
    # How many there are in the archive.
    archived: int


def games_of(
    resolver: Resolver, cookie: str | None, account: Account | None, archived: bool = False, page: int = 1
) -> Page:
    """An archived game that waits on this person is in both lists."""
    digests = [digest(secret) for secret in (cookie, account.key if account else None) if secret]
    if not digests:
        return Page([], page, False, 0)
    with resolver.database.reading() as connection:
        rows = lists.page(connection, digests, archived, (page - 1) * GAMES_A_PAGE, GAMES_A_PAGE + 1)
        put_away = lists.count_archived(connection, digests)
    return Page([_listed(row) for row in rows[:GAMES_A_PAGE]], page, len(rows) > GAMES_A_PAGE, put_away)


def archive(resolver: Resolver, visit: Visit, archived: bool) -> None:
    if any(key.kind == "token" for key in visit.keys):
        raise SignInFirst("A seat's token has no list of games. Add the seat to an account, and send its token.")
    with resolver.locked(visit.match.id) as sitting:
        keys.archive(sitting.connection, [key.id for key in visit.keys], archived)


def _listed(game: Row) -> Listed:
    mine = [seat for seat in game["seats"] if seat["mine"]]
    sides = {seat["side"] for seat in mine if seat["side"]}
    waits: dict[str, int] = game["waiting_since"] or {}
    owed = [seat["id"] for seat in mine if seat["owes_move"]]
    since = min((waits[seat_id] for seat_id in owed or waits if seat_id in waits), default=None)
    return Listed(
        **{name: game[name] for name in ("id", "name", "system", "status", "turn", "archived")},
        result=game["result"]["text"] if game["result"] else None,
        seats=[seat["title"] for seat in mine if seat["id"] != SPECTATOR or len(mine) == 1],
        opponents=list(dict.fromkeys(_player(seat) for seat in game["seats"] if seat["side"] not in (None, *sides))),
        plays=bool(sides),
        my_move=bool(owed),
        waiting_since=None if since is None else datetime.fromtimestamp(since, UTC),
        due=first_due(dues(msgspec.convert(game["clocks"] or {}, dict[str, Clock])), sides),
    )


def _player(seat: Row) -> str:
    if seat["claimed"]:
        return str(seat["holder"] or seat["title"])
    return "the computer" if seat["autopilot"] == "all" else f"{seat['title']} (not claimed yet)"
