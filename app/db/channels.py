"""The rows of channels: the places where an account is told things."""

from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, select

from app.db.tables.accounts import accounts
from app.db.tables.notices import channels, notices
from app.settings import Service

State = Literal["unconfirmed", "on", "stopped"]


@dataclass(frozen=True, kw_only=True)
class Channel:
    id: str
    account_id: str
    service: Service
    address: str = field(repr=False)
    state: State
    # Others can read it, so it gets only a headline and a link.
    brief: bool
    stop_key: str = field(repr=False)

    @property
    def label(self) -> str:
        """All that is ever shown. A webhook's last part is its secret."""
        if self.service == "email":
            return self.address
        return f"{self.service.title()} webhook …{self.address.split('/')[-2][-4:]}"


_CHANNEL = select(*(channels.c[each.name] for each in fields(Channel))).order_by(channels.c.created_at)


def add(connection: Connection, channel: Channel) -> None:
    connection.execute(channels.insert(), asdict(channel) | {"created_at": datetime.now(UTC)})


def lock_account(connection: Connection, account_id: str) -> bool:
    """So that two requests cannot both take its last place. False if the account has gone."""
    return bool(connection.scalar(select(accounts.c.id).filter_by(id=account_id).with_for_update(key_share=True)))


def matching(connection: Connection, **columns: str) -> list[Channel]:
    return [Channel(**row) for row in connection.execute(_CHANNEL.filter_by(**columns)).mappings()]


def set_state(connection: Connection, channel_id: str, state: State, confirm_hash: str | None = None) -> None:
    connection.execute(channels.update().filter_by(id=channel_id).values(state=state, confirm_hash=confirm_hash))
    if state != "on":
        connection.execute(notices.delete().filter_by(channel_id=channel_id, status="waiting"))


def remove(connection: Connection, channel_id: str) -> None:
    connection.execute(channels.delete().filter_by(id=channel_id))
