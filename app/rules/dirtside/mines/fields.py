"""Putting minefields on the table, turning them up and taking them off (DS-MINE-1 to DS-MINE-3)."""

from collections.abc import Iterable
from itertools import count
from math import dist

from msgspec.structs import replace

from app.engine.orders import spot
from app.engine.state import Marker
from app.engine.table.shapes import Point, place, rounded
from app.rules.dirtside.field import SLACK, Field, field_of
from app.rules.dirtside.hidden import marker_place
from app.rules.dirtside.state import Element, Minefield, Umpire, Unit

RADIUS = 2.0
# The kind of the secret marker that says what a pre-laid field is, and its labels.
MINES = "mines"
LABELS = {"mines": "Mines", "jumping": "Jumping mines", "dummy": "Dummy minefield"}


def pre_laid(side: str, number: int, at: Point, kind: str) -> Marker:
    key = f"{MINES}-{side}-{number}"
    return Marker(id=key, kind=MINES, label=LABELS[kind], at=place(marker_place(at)), seen_by=side)


def _add(umpire: Umpire, side: str, at: Point, **fields: object) -> Minefield:
    laid = umpire.game.progress.minefields
    taken = {each.id for each in laid}
    number = next(number for number in count(1) if f"minefield-{number}" not in taken)
    minefield = Minefield(id=f"minefield-{number}", name=f"Minefield {number}", side=side, at=rounded(at))
    umpire.advance(minefields=(*laid, replace(minefield, **fields)))
    return minefield


def lay_face_down(umpire: Umpire, side: str) -> bool:
    """A side's pre-laid fields. They are numbered by position, which says nothing of what is real."""
    own = [(marker, at) for marker, at in field_of(umpire.peek()).markers(MINES) if marker.seen_by == side]
    for marker, at in sorted(own, key=lambda each: each[1]):
        umpire.lift(marker.id)
        minefield = _add(umpire, side, at, kind="face_down")
        umpire.place(replace(marker, id=minefield.id))
        if umpire.whole.setup.mapless:
            umpire.log(f"{minefield.name}, in secret: {marker.label.lower()}.", "DS-MINE-1", side=side, seen_by=side)
    return bool(own)


def lay_field(umpire: Umpire, by: Unit | Element, at: Point) -> None:
    """Face up. A minelayer's waits for it to get clear."""
    waits = isinstance(by, Element) and not umpire.whole.setup.mapless
    minefield = _add(umpire, by.side, at, layer=by.id if waits else None)
    umpire.log(f"{by.name} laid {minefield.name}.", "DS-MINE-2", side=by.side, marks=spot(at))


def lift_fields(umpire: Umpire, ids: Iterable[str], by: Unit) -> None:
    """One that is face down goes without being turned up."""
    wanted = set(ids)
    for minefield in (each for each in umpire.game.progress.minefields if each.id in wanted):
        put_back(umpire, minefield.id, None)
        umpire.log(f"{by.name} cleared {minefield.name}.", "DS-MINE-3", side=by.side, marks=spot(minefield.at))


def put_back(umpire: Umpire, key: str, minefield: Minefield | None) -> None:
    """Replace a field by a face-up one, or by none."""
    fields = (minefield if each.id == key else each for each in umpire.game.progress.minefields)
    umpire.advance(minefields=tuple(filter(None, fields)))
    umpire.lift(key)


def secret_kind(umpire: Umpire, minefield: Minefield) -> str:
    marker = umpire.peek().markers.get(minefield.id)
    return next((kind for kind, label in LABELS.items() if marker and marker.label == label), "dummy")


def is_inside(minefield: Minefield, at: Point) -> bool:
    return dist(minefield.at, at) <= RADIUS + SLACK


def is_armed(field: Field, minefield: Minefield) -> bool:
    layer = field.elements.get(minefield.layer or "")
    return not (layer and layer.status == "on_table" and is_inside(minefield, layer.at))


def is_engineer(field: Field, element: Element) -> bool:
    """DS-MINE-4."""
    design = field.design(element)
    return design.engineering_package if design else element.role == "engineer"
