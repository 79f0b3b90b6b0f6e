"""Where people are told, and what they have yet to be told."""

from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Index, Integer, String, Table, Text

from app.db.tables.base import metadata, owner

channels = Table(
    "channels",
    metadata,
    Column("id", String, primary_key=True),
    owner("account_id", "accounts"),
    Column("service", String, nullable=False),
    # An email address, or a webhook's ids and token. Never a host.
    Column("address", Text, nullable=False),
    Column("state", String, nullable=False),
    Column("brief", Boolean, nullable=False),
    Column("confirm_hash", String),
    # Kept as it is, since every notice carries it. All it can do is stop the channel.
    Column("stop_key", String, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Index("ix_channels_account", "account_id"),
    Index("ix_channels_confirm_hash", "confirm_hash"),
    Index("ix_channels_stop_key", "stop_key"),
)

notices = Table(
    "notices",
    metadata,
    Column("id", String, primary_key=True),
    owner("channel_id", "channels"),
    Column("topic", String, nullable=False),
    Column("subject", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("path", Text, nullable=False),
    # A notice of play has no words until it is sent: only its game, and how long the log was.
    Column("game_id", String, ForeignKey("games.id", ondelete="CASCADE")),
    Column("log_length", Integer, nullable=False),
    Column("status", String, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("fault", Text, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    # The end of a worker's lease, or of the wait after a failure.
    Column("held_until", DateTime(timezone=True)),
    Index("ix_notices_status", "status", "created_at"),
    Index("ix_notices_topic", "topic"),
    Index("ix_notices_channel", "channel_id"),
    Index("ix_notices_game", "game_id"),
)
