"""A club's set keeps copies of written house rules."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("rule_sets", sa.Column("house_rules", sa.JSON()))
    op.execute("UPDATE rule_sets SET house_rules = '[]'")
    with op.batch_alter_table("rule_sets") as rule_sets:
        rule_sets.alter_column("house_rules", nullable=False)
