"""Campaigns. What is in hand is JSON, in the format that `campaigns.format` names; what has happened is the ledger."""

from sqlalchemy import JSON, Column, DateTime, ForeignKeyConstraint, Index, Integer, String, Table, Text

from app.db.tables.base import metadata, owner

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", String, primary_key=True),
    owner("club_id", "clubs"),
    Column("name", Text, nullable=False),
    Column("format", Integer, nullable=False),
    Column("state", JSON, nullable=False),
    # The last part of its public link, while it has one.
    Column("public_key", String),
    # When the worker next has something to do for it.
    Column("due_at", DateTime(timezone=True)),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Index("ix_campaigns_club", "club_id"),
    Index("ix_campaigns_public_key", "public_key", unique=True),
    Index("ix_campaigns_due_at", "due_at"),
)

# A member who leaves the club, or deletes their account, leaves their factions to the computer.
commanders = Table(
    "commanders",
    metadata,
    owner("campaign_id", "campaigns", primary_key=True),
    Column("faction_id", String, primary_key=True),
    Column("club_id", String, nullable=False),
    Column("account_id", String, nullable=False),
    ForeignKeyConstraint(["club_id", "account_id"], ["members.club_id", "members.account_id"], ondelete="CASCADE"),
    Index("ix_commanders_account", "account_id"),
)

# A campaign's own copy of each scenario that it uses.
campaign_scenarios = Table(
    "campaign_scenarios",
    metadata,
    owner("campaign_id", "campaigns", primary_key=True),
    Column("id", String, primary_key=True),
    Column("scenario", JSON, nullable=False),
)

ledger_entries = Table(
    "ledger_entries",
    metadata,
    owner("campaign_id", "campaigns", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("data", JSON, nullable=False),
)
