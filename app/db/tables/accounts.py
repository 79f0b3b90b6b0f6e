"""Accounts and their sign-ins."""

from sqlalchemy import Boolean, Column, DateTime, Index, String, Table, Text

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
    Index("ix_sign_ins_account", "account_id"),
)
