"""What a referee can change about a unit or an element."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.options import Option, choices
from app.engine.table.shapes import place, point_of
from app.rules.dirtside.field import Field, field_of
from app.rules.dirtside.state import NOWHERE, QUALITIES, Battle, Confidence, Element, Piece, Unit

_UNIT_FLAGS = {"under_fire": "Under fire", "panicked": "In a panic", "activated": "Activated"}
_CONFIDENCE = {str(int(level)): level.name.lower() for level in Confidence}
_VEHICLE_FLAGS = {"damaged": "Damaged", "immobilised": "Immobilised", "systems_down": "Systems down"}


def _option(key: str, name: str, now: object, labels: Mapping[str, str]) -> Option:
    return Option(id=key, name=name, choices=choices({str(now): labels.get(str(now), str(now))} | dict(labels)))


def _flags(piece: Piece) -> dict[str, str]:
    return _UNIT_FLAGS if isinstance(piece, Unit) else (_VEHICLE_FLAGS if piece.design else {}) | {"dug_in": "Dug in"}


def unit_fields(game: Battle, piece: Piece) -> tuple[Option, ...]:
    yes_no = {"no": "no", "yes": "yes"}
    flags = [_option(key, name, "yes" if getattr(piece, key) else "no", yes_no) for key, name in _flags(piece).items()]
    if isinstance(piece, Unit):
        return (
            _option("confidence", "Confidence", int(piece.confidence), _CONFIDENCE),
            _option("quality", "Quality", piece.quality, {str(die): name for die, name in QUALITIES.items()}),
            _option("leadership", "Leadership", piece.leadership, {str(n): str(n) for n in (1, 2, 3)}),
            *flags,
        )
    return (
        _option("at", "Position", place(piece.at), {}),
        _option("facing", "Facing", f"{piece.facing:g}", {str(n): f"{n}°" for n in range(0, 360, 15)}),
        _option("in_play", "In play", "yes" if piece.is_live else "no", yes_no),
        *flags,
    )


def edit_unit(game: Battle, piece: Piece, values: Mapping[str, str]) -> tuple[Piece, ...]:
    flagged = replace(piece, **{key: values[key] == "yes" for key in _flags(piece)})
    if isinstance(flagged, Element):
        return _edit_element(game, flagged, values)
    numbers = {key: int(values[key]) for key in ("quality", "leadership")}
    return (replace(flagged, confidence=Confidence(int(values["confidence"])), **numbers),)


def _restored(field: Field, element: Element) -> Literal["on_table", "off_table"]:
    """Aerospace craft and distant guns go back to where they were, off the table."""
    mobility, comrades = field.mobility(element), field.members(field.units[element.unit])
    is_distant = element.at == NOWHERE or any(each.status == "off_table" for each in comrades)
    return "off_table" if is_distant or (mobility and mobility.kind == "aerospace") else "on_table"


def _edit_element(game: Battle, element: Element, values: Mapping[str, str]) -> tuple[Piece, ...]:
    field, in_play = field_of(game), values["in_play"] == "yes"
    unit, riders = field.units[element.unit], field.passengers(element)
    if unit.under and (in_play != element.is_live or values["at"] != place(element.at)):
        raise Refusal("That cannot be edited under a face-down marker. Move, remove or reveal it.", "DS-HID-1")
    if riders and not in_play:
        raise Refusal(f"{element.name} has passengers. Take them out of play first.", "DS-TRN-2")
    status = element.status if in_play == element.is_live else _restored(field, element) if in_play else "destroyed"
    edited = replace(
        element,
        at=point_of(values["at"]) or element.at,
        facing=float(values["facing"]),
        status=status,
        carrier=element.carrier if status == "aboard" else None,
        casualty=element.damaged or status == "destroyed",
    )
    survivors = in_play or any(each.id != element.id for each in field.members(unit))
    unit = replace(unit, gone=not survivors, acting=unit.acting if survivors else None)
    return (edited, unit, *(replace(each, at=edited.at) for each in riders))
