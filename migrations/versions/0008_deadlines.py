"""Deadlines and holidays."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.add_column("games", sa.Column("wake_at", moment))
    op.create_index("ix_games_wake_at", "games", ["wake_at"])
    op.create_table(
        "holidays",
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("starts_at", moment, nullable=False),
        sa.Column("ends_at", moment, nullable=False),
        sa.PrimaryKeyConstraint("account_id", name="pk_holidays"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_holidays_accounts", ondelete="CASCADE"),
    )
