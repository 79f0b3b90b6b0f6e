"""What a referee can change about a unit."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from app.engine.grid import COMPASS, grid
from app.engine.options import Option, choices
from app.rules.portable.field import field_of
from app.rules.portable.state import Battle, Quality, Setup, Unit

OFF_THE_BOARD = "off"


def places(setup: Setup) -> tuple[str, ...]:
    return grid(setup.board.shape, setup.board.columns, setup.board.rows).cells


def unit_fields(game: Battle, unit: Unit) -> tuple[Option, ...]:
    def field(key: str, name: str, now: str, labels: dict[str, str]) -> Option:
        return Option(id=key, name=name, choices=choices({now: labels[now]} | labels))

    cells = {OFF_THE_BOARD: "Off the board"} | {cell: cell for cell in places(game.setup)}
    fields = [
        field("at", "Position", unit.at or OFF_THE_BOARD, cells),
        field("facing", "Facing", unit.facing, {key: COMPASS[key] for key in field_of(game).grid.facings}),
        field("sp", "Strength", str(unit.sp), {str(sp): f"{sp} SP" for sp in range(unit.full_sp + 1)}),
        field("quality", "Quality", unit.quality, {key: key for key in ("elite", "average", "poor")}),
    ]
    if game.setup.types[unit.type].role == "gun":
        fields.append(field("limbered", "Limbered", "yes" if unit.limbered else "no", {"no": "no", "yes": "yes"}))
    return tuple(fields)


def edit_unit(game: Battle, unit: Unit, values: Mapping[str, str]) -> tuple[Unit, ...]:
    """Taking away either a unit's place or its last SP removes it; a limber goes where its gun goes."""
    at, sp = None if values["at"] == OFF_THE_BOARD else values["at"], int(values["sp"])
    if unit.at is not None and (at is None or sp == 0):
        at, sp = None, 0
    limbered = at is not None and values.get("limbered") == "yes"
    quality = cast(Quality, values["quality"])
    edited = replace(unit, at=at, sp=sp, facing=values["facing"], quality=quality, limbered=limbered)
    limber = field_of(game).limber(unit) if limbered and unit.at else None
    return (edited, replace(limber, at=at)) if limber else (edited,)
