"""Clubs, with their members, invitations, libraries and house-rule sets."""

from sqlalchemy import JSON, Column, DateTime, ForeignKey, ForeignKeyConstraint, Index, String, Table, Text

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

# A link goes with the organiser who made it, who could otherwise come back by it.
invitations = Table(
    "invitations",
    metadata,
    Column("id", String, primary_key=True),
    Column("hash", String, nullable=False),
    Column("club_id", String, nullable=False),
    Column("made_by", String, nullable=False),
    Column("role", String, nullable=False),
    Column("expires_at", DateTime(timezone=True), nullable=False),
    ForeignKeyConstraint(["club_id", "made_by"], ["members.club_id", "members.account_id"], ondelete="CASCADE"),
    Index("ix_invitations_hash", "hash", unique=True),
    Index("ix_invitations_club", "club_id"),
)

# The library: the forces and scenarios on a club's shelf, which its members can read.
club_documents = Table(
    "club_documents",
    metadata,
    owner("document_id", "documents", primary_key=True),
    owner("club_id", "clubs"),
    Column("contributor_id", ForeignKey("accounts.id", ondelete="SET NULL")),
    Index("ix_club_documents_club", "club_id"),
)

rule_sets = Table(
    "rule_sets",
    metadata,
    Column("id", String, primary_key=True),
    owner("club_id", "clubs"),
    Column("game", String, nullable=False),
    Column("name", Text, nullable=False),
    Column("modules", JSON, nullable=False),
    Column("options", JSON, nullable=False),
    Column("house_rules", JSON, nullable=False),
    Index("ix_rule_sets_club", "club_id"),
)
