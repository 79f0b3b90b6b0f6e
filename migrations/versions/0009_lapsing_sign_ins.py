"""When each sign-in was last used."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("sign_ins", sa.Column("used_at", sa.DateTime(timezone=True)))
    op.execute("UPDATE sign_ins SET used_at = created_at")
    with op.batch_alter_table("sign_ins") as sign_ins:
        sign_ins.alter_column("used_at", nullable=False)
