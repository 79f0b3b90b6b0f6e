"""The rows of the lab. A worker holds a run or a replay on a lease, which another takes over if it lapses."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Table, and_, func, or_, select

from app.db.tables.games import games
from app.db.tables.lab import lab_replays, lab_rounds, lab_runs

Row = dict[str, Any]
UNFINISHED = ("waiting", "running")
_HEADS = lab_runs.c["id", "owner", "shared", "format", "wanted", "trial", "status", "played", "seconds", "created_at"]
_TO_PLAY = lab_runs.c.status.in_(UNFINISHED)
_TO_REPLAY = and_(lab_replays.c.game_id.is_(None), lab_replays.c.refusal.is_(None))


@dataclass(frozen=True)
class BattleKey:
    run_id: str
    number: int
    arm: Literal["on", "off"]


def add(connection: Connection, row: Row) -> None:
    connection.execute(lab_runs.insert(), row)


def find(connection: Connection, run_id: str, lock: bool = False) -> Row | None:
    query = select(*_HEADS).filter_by(id=run_id)
    row = connection.execute(query.with_for_update() if lock else query).mappings().first()
    return dict(row) if row else None


def owned(connection: Connection, owner: str) -> list[Row]:
    """The latest first."""
    query = select(*_HEADS).filter_by(owner=owner).order_by(lab_runs.c.created_at.desc())
    return [dict(row) for row in connection.execute(query).mappings()]


def count(connection: Connection, unfinished: bool = False, **columns: str) -> int:
    query = select(func.count()).select_from(lab_runs).filter_by(**columns)
    return connection.execute(query.where(_TO_PLAY) if unfinished else query).scalar_one()


def tables(connection: Connection, run_id: str) -> dict[Any, bytes]:
    row = connection.execute(select(lab_runs.c.table_on, lab_runs.c.table_off).filter_by(id=run_id)).one()
    return {arm: table for arm, table in zip(("on", "off"), row, strict=True) if table}


def update(connection: Connection, run_id: str, **values: Any) -> None:
    connection.execute(lab_runs.update().filter_by(id=run_id).values(**values))


def change_owner(connection: Connection, owner: str, new_owner: str) -> None:
    connection.execute(lab_runs.update().filter_by(owner=owner).values(owner=new_owner))


def remove(connection: Connection, **columns: str) -> None:
    """With the games that were made to show their battles."""
    doomed = list(connection.scalars(select(lab_runs.c.id).filter_by(**columns).with_for_update()))
    shown = select(lab_replays.c.game_id).where(lab_replays.c.run_id.in_(doomed))
    connection.execute(games.delete().where(games.c.id.in_(shown)))
    connection.execute(lab_runs.delete().where(lab_runs.c.id.in_(doomed)))


def one_older_than(connection: Connection, moment: datetime) -> str | None:
    found: str | None = connection.scalar(select(lab_runs.c.id).where(lab_runs.c.created_at < moment).limit(1))
    return found


def rounds(connection: Connection, run_id: str, first: int, last: int) -> list[Any]:
    query = select(lab_rounds.c.battles).filter_by(run_id=run_id).where(lab_rounds.c.number.between(first, last))
    return list(connection.scalars(query.order_by(lab_rounds.c.number)))


def add_rounds(connection: Connection, run_id: str, first: int, played: list[Any]) -> None:
    if rows := [{"run_id": run_id, "number": number, "battles": each} for number, each in enumerate(played, first)]:
        connection.execute(lab_rounds.insert(), rows)


def next_run(connection: Connection, now: datetime, lock: bool = False) -> str | None:
    """The one that has waited longest, of those that no worker holds."""
    query = select(lab_runs.c.id).where(_TO_PLAY, _is_free(lab_runs, now)).order_by(lab_runs.c.queued_at).limit(1)
    found: str | None = connection.scalar(query.with_for_update(skip_locked=True) if lock else query)
    return found


def update_held(connection: Connection, run_id: str, held_by: str, **values: Any) -> bool:
    """False if it was cancelled, deleted or taken over."""
    held = lab_runs.update().filter_by(id=run_id, holder=held_by, status="running")
    return bool(connection.execute(held.values(**values)).rowcount)


def replay(connection: Connection, key: BattleKey) -> Row | None:
    row = connection.execute(select(lab_replays).filter_by(**vars(key))).mappings().first()
    return dict(row) if row else None


def add_replay(connection: Connection, key: BattleKey, now: datetime) -> None:
    connection.execute(lab_replays.insert(), vars(key) | {"queued_at": now})


def remove_replay(connection: Connection, key: BattleKey) -> None:
    connection.execute(lab_replays.delete().filter_by(**vars(key)))


def replays_of(connection: Connection, run_id: str) -> int:
    query = select(func.count()).select_from(lab_replays).filter_by(run_id=run_id, refusal=None)
    return connection.execute(query).scalar_one()


def replays_waiting(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(lab_replays).where(_TO_REPLAY)).scalar_one()


def next_replay(connection: Connection, now: datetime, lock: bool = False) -> BattleKey | None:
    query = select(*lab_replays.c["run_id", "number", "arm"]).where(_TO_REPLAY, _is_free(lab_replays, now))
    query = query.order_by(lab_replays.c.queued_at).limit(1)
    row = connection.execute(query.with_for_update(skip_locked=True) if lock else query).first()
    return BattleKey(*row) if row else None


def update_replay(connection: Connection, key: BattleKey, held_by: str | None, **values: Any) -> bool:
    """False if it was deleted, or taken over from `held_by`."""
    query = lab_replays.update().filter_by(**vars(key), **({"holder": held_by} if held_by else {}))
    return bool(connection.execute(query.values(**values)).rowcount)


def _is_free(table: Table, now: datetime) -> ColumnElement[bool]:
    return or_(table.c.held_until.is_(None), table.c.held_until <= now)
