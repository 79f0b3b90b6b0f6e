"""The shelf: people's own forces, scenarios and pictures."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    word, number = sa.String(), sa.Integer()
    columns = {"id": word, "kind": word, "owner": word, "name": sa.Text(), "game": word, "media_type": word}
    columns |= {"format": number, "revision": number, "shared": sa.Boolean()}
    columns |= {"updated_at": sa.DateTime(timezone=True), "body": sa.LargeBinary()}
    op.create_table(
        "documents",
        *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()),
        sa.PrimaryKeyConstraint("id", name="pk_documents"),
    )
    op.create_index("ix_documents_owner", "documents", ["owner", "kind"])
