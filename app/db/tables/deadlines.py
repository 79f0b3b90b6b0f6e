"""The holiday that an account has booked for all its games. A game's own clocks and holidays are in its ledger."""

from sqlalchemy import Column, DateTime, String, Table

from app.db.tables.base import metadata, owner

holidays = Table(
    "holidays",
    metadata,
    owner("account_id", "accounts", primary_key=True),
    Column("id", String, nullable=False),
    Column("starts_at", DateTime(timezone=True), nullable=False),
    Column("ends_at", DateTime(timezone=True), nullable=False),
)
