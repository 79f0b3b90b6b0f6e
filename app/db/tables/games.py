"""Games and the shelf. What all games share is a column; what one adds is JSON, in the format of `games.format`."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    false,
)

from app.db.tables.base import metadata


def _game_id() -> Column[str]:
    return Column("game_id", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


games = Table(
    "games",
    metadata,
    Column("id", String, primary_key=True),
    Column("system", String, nullable=False),
    Column("name", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("format", Integer, nullable=False),
    # Rises with every write, and so says whether a cached copy is current.
    Column("revision", Integer, nullable=False),
    Column("status", String, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("setup", JSON, nullable=False),
    Column("progress", JSON, nullable=False),
    Column("flow", JSON, nullable=False),
    Column("result", JSON(none_as_null=True)),
    Column("ledger", JSON, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("updated_at", DateTime(timezone=True), nullable=False),
    # When a reminder or a deadline next falls.
    Column("wake_at", DateTime(timezone=True)),
    Index("ix_games_wake_at", "wake_at"),
)

seats = Table(
    "seats",
    metadata,
    _game_id(),
    Column("id", String, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("role", String, nullable=False),
    Column("side", String),
    Column("title", Text, nullable=False),
    Column("holder", Text, nullable=False),
    Column("claimed", Boolean, nullable=False),
    Column("autopilot", String, nullable=False),
    Column("units", JSON, nullable=False),
    Column("standing_by", Text, nullable=False),
    Column("part", JSON, nullable=False),
    Column("standing", JSON, nullable=False),
    Column("queue", JSON, nullable=False),
    Column("version", Integer, nullable=False),
    Column("owes_move", Boolean, nullable=False),
)

seat_keys = Table(
    "seat_keys",
    metadata,
    Column("id", String, primary_key=True),
    Column("game_id", String, nullable=False),
    Column("seat_id", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("hash", String, nullable=False),
    Column("label", Text, nullable=False),
    Column("used", Boolean, nullable=False),
    Column("account_id", String, ForeignKey("accounts.id", ondelete="CASCADE")),
    # Its holder has put the game away, and has read this many entries of the seat's log.
    Column("archived", Boolean, nullable=False, server_default=false()),
    Column("seen", Integer),
    Column("created_at", DateTime(timezone=True), nullable=False),
    ForeignKeyConstraint(["game_id", "seat_id"], ["seats.game_id", "seats.id"], ondelete="CASCADE"),
    Index("ix_seat_keys_hash", "hash", "game_id"),
    Index("ix_seat_keys_seat", "game_id", "seat_id"),
    Index("ix_seat_keys_account", "account_id", "game_id"),
)

units = Table(
    "units",
    metadata,
    _game_id(),
    Column("id", String, primary_key=True),
    Column("side", String, nullable=False),
    Column("name", Text, nullable=False),
    Column("seen_by", String, nullable=False),
    Column("data", JSON, nullable=False),
)

markers = Table(
    "markers",
    metadata,
    _game_id(),
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("label", Text, nullable=False),
    Column("unit", String),
    Column("module", String),
    Column("seen_by", String, nullable=False),
    Column("data", JSON, nullable=False),
)

module_toggles = Table(
    "module_toggles",
    metadata,
    _game_id(),
    Column("id", String, primary_key=True),
    Column("options", JSON, nullable=False),
)

log_entries = Table(
    "log_entries",
    metadata,
    _game_id(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("turn", Integer, nullable=False),
    Column("kind", String, nullable=False),
    Column("actor", String),
    Column("seen_by", String, nullable=False),
    Column("opens", Boolean, nullable=False),
    Column("text", Text, nullable=False),
    Column("data", JSON, nullable=False),
    Column("changes", JSON(none_as_null=True)),
    Column("created_at", DateTime(timezone=True), nullable=False),
)

replies = Table(
    "replies",
    metadata,
    _game_id(),
    Column("seat_id", String, primary_key=True),
    Column("key_hash", String, primary_key=True),
    Column("request_hash", String, nullable=False),
    Column("reply", JSON, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("owner", String, nullable=False),
    Column("name", Text, nullable=False),
    Column("game", String, nullable=False),
    Column("media_type", String, nullable=False),
    Column("format", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("shared", Boolean, nullable=False),
    Column("updated_at", DateTime(timezone=True), nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("ix_documents_owner", "owner", "kind"),
)
