"""Games, seats and their keys, units, markers, module toggles and the turn log."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(**columns: sa.types.TypeEngine) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def _part_of_game(name: str, key: list[str], *columns: sa.Column) -> None:
    op.create_table(
        name,
        sa.Column("game_id", sa.String(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("game_id", *key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=f"fk_{name}_games", ondelete="CASCADE"),
    )


def upgrade() -> None:
    word, text, number, flag, json = sa.String(), sa.Text(), sa.Integer(), sa.Boolean(), sa.JSON()
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "games",
        *_required(id=word, system=word, name=text, origin=text, format=number, revision=number, status=word),
        *_required(turn=number, setup=json, progress=json, flow=json, ledger=json),
        sa.Column("result", json),
        *_required(created_at=moment, updated_at=moment),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
    )
    _part_of_game(
        "seats",
        ["id"],
        *_required(id=word, position=number, role=word, title=text, holder=text, claimed=flag, autopilot=word),
        *_required(units=json, standing_by=text, part=json),
        *_required(standing=json, queue=json, version=number, owes_move=flag),
        sa.Column("side", word),
    )
    op.create_table(
        "seat_keys",
        *_required(id=word, game_id=word, seat_id=word, kind=word, hash=word, label=text, used=flag, created_at=moment),
        sa.PrimaryKeyConstraint("id", name="pk_seat_keys"),
        sa.ForeignKeyConstraint(
            ["game_id", "seat_id"], ["seats.game_id", "seats.id"], name="fk_seat_keys_seats", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_seat_keys_hash", "seat_keys", ["hash", "game_id"])
    op.create_index("ix_seat_keys_seat", "seat_keys", ["game_id", "seat_id"])
    _part_of_game("units", ["id"], *_required(id=word, side=word, name=text, seen_by=word, data=json))
    _part_of_game(
        "markers",
        ["id"],
        *_required(id=word, kind=word, label=text, seen_by=word, data=json),
        sa.Column("unit", word),
        sa.Column("module", word),
    )
    _part_of_game("module_toggles", ["id"], *_required(id=word, options=json))
    _part_of_game(
        "log_entries",
        ["seq"],
        *_required(seq=number, turn=number, kind=word, seen_by=word, opens=flag, text=text, data=json),
        sa.Column("actor", word),
        sa.Column("changes", json),
        *_required(created_at=moment),
    )
    _part_of_game(
        "replies", ["seat_id", "key_hash"], *_required(seat_id=word, key_hash=word, request_hash=word, reply=json)
    )
