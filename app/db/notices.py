"""The rows of notices: one for each channel that is to be told."""

import secrets
from datetime import UTC, datetime

from sqlalchemy import Connection, select

from app.db.tables.notices import channels, notices


def post(connection: Connection, account_id: str, *, topic: str, subject: str, text: str, path: str) -> None:
    """Tell an account something, in place of its unsent notice on that topic. `path` is like "/games/abc"."""
    _replace(connection, account_id, topic, subject=subject, text=text, path=path, game_id=None, log_length=0)


def withdraw(connection: Connection, topic: str, account_id: str | None = None) -> None:
    """Drop the unsent notices on a topic: one account's, or everyone's."""
    unsent = notices.delete().filter_by(topic=topic, status="waiting")
    if account_id is not None:
        unsent = unsent.where(notices.c.channel_id.in_(select(channels.c.id).filter_by(account_id=account_id)))
    connection.execute(unsent)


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
