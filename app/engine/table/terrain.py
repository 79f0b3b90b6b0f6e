"""What lies on the table, and what a game says each kind of terrain does."""

from typing import Annotated

import shapely
from msgspec import Meta

from app.engine.errors import Refusal
from app.engine.state import Id, Record
from app.engine.table.shapes import length

# A shape may overhang the table, so that a river or a wood runs cleanly off its side.
Coordinate = Annotated[float, Meta(ge=-1000, le=2000)]
Extent = Annotated[float, Meta(ge=1, le=1000)]


class Feature(Record, frozen=True, kw_only=True, cache_hash=True):
    """An area, or with a width a line. `level` is the height to which it raises the ground.

    A game says what `grade` and `traits` mean for a kind: the class of a bridge, say. `flow` is a current's bearing.
    """

    kind: Id
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=2, max_length=200)]
    width: Annotated[float, Meta(ge=0, le=100)] = 0
    level: Annotated[int, Meta(ge=0, le=20)] = 0
    name: Annotated[str, Meta(max_length=80)] = ""
    id: Id | None = None
    grade: Annotated[int, Meta(ge=0, le=20)] = 0
    traits: Annotated[tuple[Id, ...], Meta(max_length=20)] = ()
    flow: Annotated[float, Meta(ge=0, le=360)] | None = None


class Tabletop(Record, frozen=True, kw_only=True, cache_hash=True):
    width: Extent
    depth: Extent
    features: Annotated[tuple[Feature, ...], Meta(max_length=300)] = ()


class Relief(Record, frozen=True):
    """How far a kind stands above its ground, and how deep one sees into it. With no edge it is a building."""

    height: int = 0
    edge: float = 0


class Going(Record, frozen=True, kw_only=True, cache_hash=True):
    """What one way of moving pays, by kind of terrain; `math.inf` bars the way.

    `costs` are per unit of length, and the dearest terrain at a point counts unless one of `roads` is there.
    `tolls` are paid for each crossing of a line, except on a road. Any other kind is open ground.
    Kinds in `crossed_only` cannot be followed, except on a road.
    At the features in `breaks` a road does not count, unless it is of a kind in `mends` and no break itself.
    """

    open: float
    costs: tuple[tuple[str, float], ...]
    tolls: tuple[tuple[str, float], ...] = ()
    roads: tuple[str, ...] = ()
    crossed_only: tuple[str, ...] = ()
    breaks: tuple[Feature, ...] = ()
    mends: tuple[str, ...] = ()


def validate(tabletop: Tabletop) -> None:
    for number, feature in enumerate(tabletop.features, 1):
        if fault := fault_of(feature):
            raise Refusal(f"Terrain feature {number} ({feature.name or feature.kind}) {fault}.")


def fault_of(feature: Feature) -> str | None:
    if feature.width:
        if length(feature.points) < 0.01:
            return "is a line, so it needs two different points"
        return None if shapely.LineString(feature.points).is_simple else "crosses itself: draw it as two lines"
    if len(set(feature.points)) < 3:
        return "is an area, so it needs three different corners"
    return None if shapely.Polygon(feature.points).is_valid else "crosses itself: list its corners in order around it"
