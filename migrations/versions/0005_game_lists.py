"""What each person has seen, and put away, of their games."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("seat_keys", sa.Column("archived", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("seat_keys", sa.Column("seen", sa.Integer()))
