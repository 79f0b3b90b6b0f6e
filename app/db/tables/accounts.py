"""Accounts, their sign-ins and links, the rate limits, and what the operator has decided."""

from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Index, Integer, String, Table, Text

from app.db.tables.base import metadata, owner

accounts = Table(
    "accounts",
    metadata,
    Column("id", String, primary_key=True),
    Column("email", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("is_operator", Boolean, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Index("ix_accounts_email", "email", unique=True),
)

sign_ins = Table(
    "sign_ins",
    metadata,
    Column("hash", String, primary_key=True),
    owner("account_id", "accounts"),
    Column("label", Text, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("used_at", DateTime(timezone=True), nullable=False),
    Index("ix_sign_ins_account", "account_id"),
)

# Links that work once. With an account one resets its password, and without it admits a newcomer.
account_links = Table(
    "account_links",
    metadata,
    Column("hash", String, primary_key=True),
    Column("account_id", String, ForeignKey("accounts.id", ondelete="CASCADE")),
    Column("expires_at", DateTime(timezone=True), nullable=False),
)

# Counts that lapse, for the rate limits. A key is a hash, so no row holds an email or a client's address as it is.
tallies = Table(
    "tallies",
    metadata,
    Column("key", String, primary_key=True),
    Column("total", Integer, nullable=False),
    Column("expires_at", DateTime(timezone=True), nullable=False),
    Index("ix_tallies_expires_at", "expires_at"),
)

# One row, which the migration makes.
site_policy = Table(
    "site_policy",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("sign_up_open", Boolean, nullable=False),
    Column("accounts_required", Boolean, nullable=False),
)
