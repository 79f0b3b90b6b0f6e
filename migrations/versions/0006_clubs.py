"""Clubs and their members."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _required(**columns: sa.types.TypeEngine) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def upgrade() -> None:
    word, text, moment = sa.String(), sa.Text(), sa.DateTime(timezone=True)
    op.create_table(
        "clubs", *_required(id=word, name=text, created_at=moment), sa.PrimaryKeyConstraint("id", name="pk_clubs")
    )
    op.create_table(
        "members",
        *_required(club_id=word, account_id=word, role=word, joined_at=moment),
        sa.PrimaryKeyConstraint("club_id", "account_id", name="pk_members"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_members_clubs", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_members_accounts", ondelete="CASCADE"),
    )
    op.create_index("ix_members_account", "members", ["account_id"])
