"""Notices and the channels that they go by."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _required(**columns: sa.types.TypeEngine) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def upgrade() -> None:
    word, text, number, moment = sa.String(), sa.Text(), sa.Integer(), sa.DateTime(timezone=True)
    op.create_table(
        "channels",
        *_required(id=word, account_id=word, service=word, address=text, state=word, brief=sa.Boolean()),
        sa.Column("confirm_hash", word),
        *_required(stop_key=word, created_at=moment),
        sa.PrimaryKeyConstraint("id", name="pk_channels"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_channels_accounts", ondelete="CASCADE"),
    )
    op.create_index("ix_channels_account", "channels", ["account_id"])
    op.create_index("ix_channels_confirm_hash", "channels", ["confirm_hash"])
    op.create_index("ix_channels_stop_key", "channels", ["stop_key"])
    op.create_table(
        "notices",
        *_required(id=word, channel_id=word, topic=word, subject=text, text=text, path=text),
        sa.Column("game_id", word),
        *_required(log_length=number, status=word, attempts=number, fault=text, created_at=moment),
        sa.Column("held_until", moment),
        sa.PrimaryKeyConstraint("id", name="pk_notices"),
        sa.ForeignKeyConstraint(["channel_id"], ["channels.id"], name="fk_notices_channels", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_notices_games", ondelete="CASCADE"),
    )
    op.create_index("ix_notices_status", "notices", ["status", "created_at"])
    op.create_index("ix_notices_topic", "notices", ["topic"])
    op.create_index("ix_notices_channel", "notices", ["channel_id"])
    op.create_index("ix_notices_game", "notices", ["game_id"])
