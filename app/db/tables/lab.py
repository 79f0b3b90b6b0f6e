"""The lab's runs, their battles, and those battles that somebody has asked to see."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
)

from app.db.tables.base import metadata, owner

lab_runs = Table(
    "lab_runs",
    metadata,
    Column("id", String, primary_key=True),
    # The hash of the cookie, token or account's key that holds it.
    Column("owner", String, nullable=False),
    Column("shared", Boolean, nullable=False),
    Column("format", Integer, nullable=False),
    # What was asked for, and what that came to.
    Column("wanted", JSON, nullable=False),
    Column("trial", JSON, nullable=False),
    Column("table_on", LargeBinary, nullable=False),
    Column("table_off", LargeBinary),
    Column("status", String, nullable=False),
    Column("played", Integer, nullable=False),
    Column("seconds", Float, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    # When it last joined the queue.
    Column("queued_at", DateTime(timezone=True), nullable=False),
    # A worker's lease.
    Column("holder", String),
    Column("held_until", DateTime(timezone=True)),
    Index("ix_lab_runs_owner", "owner"),
    Index("ix_lab_runs_status", "status"),
    Index("ix_lab_runs_created_at", "created_at"),
)

lab_rounds = Table(
    "lab_rounds",
    metadata,
    owner("run_id", "lab_runs", primary_key=True),
    Column("number", Integer, primary_key=True),
    # By arm.
    Column("battles", JSON, nullable=False),
)

lab_replays = Table(
    "lab_replays",
    metadata,
    owner("run_id", "lab_runs", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("arm", String, primary_key=True),
    # It waits for the worker until it has a game, or a refusal.
    Column("game_id", String, ForeignKey("games.id", ondelete="CASCADE")),
    Column("refusal", Text),
    Column("queued_at", DateTime(timezone=True), nullable=False),
    Column("holder", String),
    Column("held_until", DateTime(timezone=True)),
    Index("ix_lab_replays_game", "game_id"),
)
