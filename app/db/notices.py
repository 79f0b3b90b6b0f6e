"""The rows of notices: one for each channel that is to be told."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import Connection, RowMapping, Select, bindparam, or_, select

from app.db.channels import matching
from app.db.tables.base import in_utc
from app.db.tables.games import log_entries, seat_keys
from app.db.tables.notices import channels, notices

Status = Literal["waiting", "sent", "failed"]


@dataclass(frozen=True, kw_only=True)
class Notice:
    id: str
    channel_id: str
    topic: str
    subject: str
    text: str
    path: str
    game_id: str | None
    log_length: int
    status: Status
    attempts: int
    fault: str
    created_at: datetime
    held_until: datetime | None


_NOTICE = select(*(notices.c[each.name] for each in fields(Notice)))
_LISTENING = (
    select(seat_keys.c.seat_id, seat_keys.c.account_id)
    .join(channels, channels.c.account_id == seat_keys.c.account_id)
    .where(seat_keys.c.game_id == bindparam("game"), channels.c.state == "on")
)


def post(connection: Connection, account_id: str, *, topic: str, subject: str, text: str, path: str) -> None:
    """Tell an account something, in place of its unsent notice on that topic. `path` is like "/games/abc".

    A channel that others read gets the subject without the text, so the subject must hold no secret.
    """
    _replace(connection, account_id, topic, subject=subject, text=text, path=path, game_id=None, log_length=0)


def post_of_play(connection: Connection, account_id: str, topic: str, game_id: str, log_length: int) -> None:
    """A notice that is put into words when its time comes, from the game as it then stands."""
    path = f"/games/{game_id}"
    _replace(connection, account_id, topic, subject="", text="", path=path, game_id=game_id, log_length=log_length)


def withdraw(connection: Connection, topic: str, account_id: str | None = None) -> None:
    """Drop the unsent notices on a topic: one account's, or everyone's."""
    unsent = notices.delete().filter_by(topic=topic, status="waiting")
    if account_id is not None:
        unsent = unsent.where(notices.c.channel_id.in_(select(channels.c.id).filter_by(account_id=account_id)))
    connection.execute(unsent)


def withdraw_about(connection: Connection, path: str, account_id: str) -> None:
    """Drop an account's unsent notices that lead to a page which it can no longer open."""
    own = notices.c.channel_id.in_(select(channels.c.id).filter_by(account_id=account_id))
    connection.execute(notices.delete().filter_by(path=path, status="waiting").where(own))


def _replace(connection: Connection, account_id: str, topic: str, **content: object) -> None:
    # The lock passes over a channel that is being deleted, which would otherwise fail the caller's transaction.
    listening = select(channels.c.id).filter_by(account_id=account_id, state="on")
    found = connection.scalars(listening.with_for_update(read=True, key_share=True, skip_locked=True)).all()
    if found:
        connection.execute(
            notices.delete().filter_by(topic=topic, status="waiting").where(notices.c.channel_id.in_(found))
        )
        row = content | {"topic": topic, "status": "waiting", "attempts": 0, "fault": ""}
        row["created_at"] = datetime.now(UTC)
        connection.execute(notices.insert(), [row | {"id": secrets.token_hex(12), "channel_id": key} for key in found])


def listening(connection: Connection, game_id: str) -> set[tuple[str, str]]:
    """Each seat of a game whose account has a channel, with that account."""
    return {(seat_id, account_id) for seat_id, account_id in connection.execute(_LISTENING, {"game": game_id})}


def latest_entries(
    connection: Connection, game_id: str, audiences: Collection[str], last_seq: int, limit: int
) -> list[RowMapping]:
    """Who wrote the end of a log, and when, newest first. The entries of one sitting share their time."""
    log = log_entries.c
    query = select(log.seq, log.kind, log.actor, log.text, log.created_at)
    query = query.where(log.game_id == game_id, log.seq <= last_seq, log.seen_by.in_(audiences))
    return list(connection.execute(query.order_by(log.seq.desc()).limit(limit)).mappings())


def any_due(connection: Connection, written_by: datetime, now: datetime) -> bool:
    return connection.execute(_due(written_by, now)).first() is not None


def claim(connection: Connection, written_by: datetime, now: datetime, until: datetime) -> Notice | None:
    """Lease the oldest notice that is due, and count the attempt."""
    row = connection.execute(_due(written_by, now).with_for_update(skip_locked=True)).mappings().first()
    if row is None:
        return None
    leased = {"attempts": row["attempts"] + 1, "held_until": until}
    connection.execute(notices.update().filter_by(id=row["id"]).values(leased))
    return _notice({**row, **leased})


def settle(connection: Connection, notice: Notice, status: Status, **columns: object) -> None:
    """Does nothing if the notice has since been replaced, or claimed again."""
    mine = notices.update().filter_by(id=notice.id, attempts=notice.attempts)
    connection.execute(mine.values(status=status, **columns))


def drop(connection: Connection, notice: Notice) -> None:
    connection.execute(notices.delete().filter_by(id=notice.id))


def old(connection: Connection, written_before: datetime, limit: int) -> list[str]:
    done = select(notices.c.id).where(notices.c.status.in_(("sent", "failed")), notices.c.created_at < written_before)
    return list(connection.scalars(done.limit(limit)))


def prune(connection: Connection, ids: list[str]) -> None:
    free = select(notices.c.id).where(notices.c.id.in_(ids)).with_for_update(skip_locked=True)
    connection.execute(notices.delete().where(notices.c.id.in_(free)))


def tried(connection: Connection, account_id: str, limit: int | None = None) -> list[Notice]:
    """An account's notices that have been sent or have failed at least once, newest first."""
    query = _NOTICE.join_from(notices, channels).where(channels.c.account_id == account_id)
    query = query.where(or_(notices.c.status != "waiting", notices.c.fault != ""))
    rows = connection.execute(query.order_by(notices.c.created_at.desc(), channels.c.created_at).limit(limit))
    return [_notice(dict(row)) for row in rows.mappings()]


def held_about(connection: Connection, account_id: str) -> dict[str, Any]:
    own = matching(connection, account_id=account_id)
    shown = ("channel_id", "subject", "text", "path", "status", "fault")
    return {
        "channels": [
            {name: getattr(each, name) for name in ("id", "service", "label", "state", "brief")} for each in own
        ],
        "notices": [
            {name: getattr(each, name) for name in shown} | {"created_at": each.created_at.isoformat()}
            for each in tried(connection, account_id)
        ],
    }


def _due(written_by: datetime, now: datetime) -> Select[Any]:
    free = or_(notices.c.held_until.is_(None), notices.c.held_until <= now)
    waiting = _NOTICE.where(notices.c.status == "waiting", notices.c.created_at <= written_by, free)
    return waiting.order_by(notices.c.created_at).limit(1)


def _notice(row: dict[str, Any]) -> Notice:
    times: dict[str, Any] = {name: in_utc(value) for name, value in row.items() if isinstance(value, datetime)}
    return Notice(**row | times)
