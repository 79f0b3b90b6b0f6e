"""Accounts, their sign-ins, links and seats, the rate limits and the site's policy."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _required(**columns: sa.types.TypeEngine) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def upgrade() -> None:
    word, text, moment = sa.String(), sa.Text(), sa.DateTime(timezone=True)
    op.create_table(
        "accounts",
        *_required(id=word, email=text, name=text, password_hash=text, is_operator=sa.Boolean(), created_at=moment),
        sa.PrimaryKeyConstraint("id", name="pk_accounts"),
    )
    op.create_index("ix_accounts_email", "accounts", ["email"], unique=True)
    op.create_table(
        "sign_ins",
        *_required(hash=word, account_id=word, label=text, created_at=moment),
        sa.PrimaryKeyConstraint("hash", name="pk_sign_ins"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_sign_ins_accounts", ondelete="CASCADE"),
    )
    op.create_index("ix_sign_ins_account", "sign_ins", ["account_id"])
    with op.batch_alter_table("seat_keys") as seat_keys:
        seat_keys.add_column(sa.Column("account_id", word))
        seat_keys.create_foreign_key("fk_seat_keys_accounts", "accounts", ["account_id"], ["id"], ondelete="CASCADE")
    op.create_index("ix_seat_keys_account", "seat_keys", ["account_id", "game_id"])
    op.create_table(
        "account_links",
        *_required(hash=word, expires_at=moment),
        sa.Column("account_id", word),
        sa.PrimaryKeyConstraint("hash", name="pk_account_links"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_account_links_accounts", ondelete="CASCADE"),
    )
    op.create_table(
        "tallies",
        *_required(key=word, total=sa.Integer(), expires_at=moment),
        sa.PrimaryKeyConstraint("key", name="pk_tallies"),
    )
    op.create_index("ix_tallies_expires_at", "tallies", ["expires_at"])
    policy = op.create_table(
        "site_policy",
        sa.Column("id", sa.Integer(), autoincrement=False),
        *_required(sign_up_open=sa.Boolean(), accounts_required=sa.Boolean()),
        sa.PrimaryKeyConstraint("id", name="pk_site_policy"),
    )
    op.bulk_insert(policy, [{"id": 1, "sign_up_open": True, "accounts_required": False}])
