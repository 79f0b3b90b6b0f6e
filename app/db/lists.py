"""A person's games, found from the hashes of their cookie and account. No game is loaded."""

from collections.abc import Collection

from sqlalchemy import Connection, Integer, Subquery, cast, func, or_, select

from app.db.games import Row
from app.db.tables.games import games, seat_keys, seats


def _held(digests: Collection[str]) -> Subquery:
    return (
        select(
            seat_keys.c.game_id,
            func.max(cast(seats.c.owes_move, Integer)).label("my_move"),
            func.min(cast(seat_keys.c.archived, Integer)).label("archived"),
        )
        .join_from(seat_keys, seats)
        .where(seat_keys.c.hash.in_(digests), seat_keys.c.kind.in_(("browser", "account")))
        .group_by(seat_keys.c.game_id)
        .subquery()
    )


def page(connection: Connection, digests: Collection[str], archived: bool, skip: int, limit: int) -> list[Row]:
    """Those that wait on this person first and the finished ones last, each with all its `seats`."""
    held = _held(digests)
    order = (held.c.my_move.desc(), games.c.status, games.c.updated_at.desc(), games.c.id)
    chosen = (
        select(held)
        .join(games, games.c.id == held.c.game_id)
        .where(held.c.archived == 1 if archived else or_(held.c.archived == 0, held.c.my_move == 1))
        .order_by(*order)
        .offset(skip)
        .limit(limit)
    )
    found = {row.game_id: {"archived": bool(row.archived), "seats": []} for row in connection.execute(chosen)}
    return _described(connection, found, digests) if found else []


def _described(connection: Connection, found: dict[str, Row], digests: Collection[str]) -> list[Row]:
    """Apart from the sort, so that JSON is read for one page of games alone."""
    headline = (games.c[name] for name in ("id", "name", "system", "status", "turn", "result"))
    waits = games.c.ledger["waiting_since"].label("waiting_since")
    clocks = games.c.ledger["clocks"].label("clocks")
    for game in connection.execute(select(*headline, waits, clocks).where(games.c.id.in_(found))).mappings():
        found[game["id"]] |= game
    of_seat = (seat_keys.c.game_id == seats.c.game_id) & (seat_keys.c.seat_id == seats.c.id)
    mine = select(seat_keys.c.id).where(of_seat, seat_keys.c.hash.in_(digests)).exists().label("mine")
    who = (seats.c[name] for name in ("game_id", "id", "side", "title", "holder", "claimed", "autopilot", "owes_move"))
    query = select(*who, mine).where(seats.c.game_id.in_(found)).order_by(seats.c.position)
    for seat in connection.execute(query).mappings():
        found[seat["game_id"]]["seats"].append(dict(seat))
    # The operator may have deleted one between these queries.
    return [game for game in found.values() if "id" in game]


def count_archived(connection: Connection, digests: Collection[str]) -> int:
    held = _held(digests)
    return connection.scalar(select(func.count()).where(held.c.archived == 1)) or 0
