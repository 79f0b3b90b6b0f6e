"""The lab's runs."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "lab_runs",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner", sa.String(), nullable=False),
        sa.Column("shared", sa.Boolean(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("wanted", sa.JSON(), nullable=False),
        sa.Column("trial", sa.JSON(), nullable=False),
        sa.Column("table_on", sa.LargeBinary(), nullable=False),
        sa.Column("table_off", sa.LargeBinary()),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Float(), nullable=False),
        sa.Column("created_at", moment, nullable=False),
        sa.Column("queued_at", moment, nullable=False),
        sa.Column("holder", sa.String()),
        sa.Column("held_until", moment),
        sa.PrimaryKeyConstraint("id", name="pk_lab_runs"),
    )
    for column in ("owner", "status", "created_at"):
        op.create_index(f"ix_lab_runs_{column}", "lab_runs", [column])
    op.create_table(
        "lab_rounds",
        sa.Column("run_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("battles", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "number", name="pk_lab_rounds"),
        sa.ForeignKeyConstraint(["run_id"], ["lab_runs.id"], name="fk_lab_rounds_lab_runs", ondelete="CASCADE"),
    )
    op.create_table(
        "lab_replays",
        sa.Column("run_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("arm", sa.String(), nullable=False),
        sa.Column("game_id", sa.String()),
        sa.Column("refusal", sa.Text()),
        sa.Column("queued_at", moment, nullable=False),
        sa.Column("holder", sa.String()),
        sa.Column("held_until", moment),
        sa.PrimaryKeyConstraint("run_id", "number", "arm", name="pk_lab_replays"),
        sa.ForeignKeyConstraint(["run_id"], ["lab_runs.id"], name="fk_lab_replays_lab_runs", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_lab_replays_games", ondelete="CASCADE"),
    )
    op.create_index("ix_lab_replays_game", "lab_replays", ["game_id"])
