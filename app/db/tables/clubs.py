"""Clubs and their members."""

from sqlalchemy import Column, DateTime, Index, String, Table, Text

from app.db.tables.base import metadata, owner

clubs = Table(
    "clubs",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
)

members = Table(
    "members",
    metadata,
    owner("club_id", "clubs", primary_key=True),
    owner("account_id", "accounts", primary_key=True),
    Column("role", String, nullable=False),
    Column("joined_at", DateTime(timezone=True), nullable=False),
    Index("ix_members_account", "account_id"),
)
