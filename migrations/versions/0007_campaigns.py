"""Campaigns, with their commanders, scenarios and ledgers."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _part_of_campaign(name: str, key: str, *more: sa.Constraint, **columns: sa.types.TypeEngine) -> None:
    op.create_table(
        name,
        sa.Column("campaign_id", sa.String(), nullable=False),
        *(sa.Column(each, kind, nullable=False, autoincrement=False) for each, kind in columns.items()),
        sa.PrimaryKeyConstraint("campaign_id", key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=f"fk_{name}_campaigns", ondelete="CASCADE"),
        *more,
    )


def upgrade() -> None:
    word, json, moment = sa.String(), sa.JSON(), sa.DateTime(timezone=True)
    columns = dict(id=word, club_id=word, name=sa.Text(), format=sa.Integer(), state=json, created_at=moment)  # noqa: C408
    op.create_table(
        "campaigns",
        *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()),
        sa.Column("public_key", word),
        sa.Column("due_at", moment),
        sa.PrimaryKeyConstraint("id", name="pk_campaigns"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_campaigns_clubs", ondelete="CASCADE"),
    )
    op.create_index("ix_campaigns_club", "campaigns", ["club_id"])
    op.create_index("ix_campaigns_public_key", "campaigns", ["public_key"], unique=True)
    op.create_index("ix_campaigns_due_at", "campaigns", ["due_at"])
    membership = sa.ForeignKeyConstraint(
        ["club_id", "account_id"],
        ["members.club_id", "members.account_id"],
        name="fk_commanders_members",
        ondelete="CASCADE",
    )
    _part_of_campaign("commanders", "faction_id", membership, faction_id=word, club_id=word, account_id=word)
    op.create_index("ix_commanders_account", "commanders", ["account_id"])
    _part_of_campaign("campaign_scenarios", "id", id=word, scenario=json)
    _part_of_campaign("ledger_entries", "number", number=sa.Integer(), data=json)
