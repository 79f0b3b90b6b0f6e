"""Clubs, with their members, invitations, libraries and house-rule sets."""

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
    op.create_table(
        "invitations",
        *_required(id=word, hash=word, club_id=word, made_by=word, role=word, expires_at=moment),
        sa.PrimaryKeyConstraint("id", name="pk_invitations"),
        sa.ForeignKeyConstraint(
            ["club_id", "made_by"],
            ["members.club_id", "members.account_id"],
            name="fk_invitations_members",
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_invitations_hash", "invitations", ["hash"], unique=True)
    op.create_index("ix_invitations_club", "invitations", ["club_id"])
    op.create_table(
        "club_documents",
        *_required(document_id=word, club_id=word),
        sa.Column("contributor_id", word),
        sa.PrimaryKeyConstraint("document_id", name="pk_club_documents"),
        sa.ForeignKeyConstraint(
            ["document_id"], ["documents.id"], name="fk_club_documents_documents", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_club_documents_clubs", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["contributor_id"], ["accounts.id"], name="fk_club_documents_accounts", ondelete="SET NULL"
        ),
    )
    op.create_index("ix_club_documents_club", "club_documents", ["club_id"])
    op.create_table(
        "rule_sets",
        *_required(id=word, club_id=word, game=word, name=text, modules=sa.JSON(), options=sa.JSON()),
        sa.PrimaryKeyConstraint("id", name="pk_rule_sets"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_rule_sets_clubs", ondelete="CASCADE"),
    )
    op.create_index("ix_rule_sets_club", "rule_sets", ["club_id"])
