"""What the picture of a scenario shows, although nothing is public until the sides have deployed."""

from msgspec.structs import replace

from app.engine.state import PUBLIC
from app.rules.dirtside.deployment import FACE_DOWN_AT_START
from app.rules.dirtside.field import Field, field_of
from app.rules.dirtside.state import Battle, Unit


def on_display(game: Battle) -> Battle:
    field = field_of(game)
    shown = (unit for unit in field.units.values() if not _would_spoil(field, unit))
    pieces = {each.id: replace(each, seen_by=PUBLIC) for unit in shown for each in (unit, *field.members(unit))}
    return replace(game, units=game.units | pieces)


def _would_spoil(field: Field, unit: Unit) -> bool:
    """It starts hidden, or it is in the water, where the side that a visitor is given may have to search for it."""
    is_wet = any(kind.looks == "water" for each in field.standing(unit) for kind in field.terrain_at(each.at))
    return FACE_DOWN_AT_START in unit.traits or (is_wet and unit.side != field.setup.sides[0].id)
