"""What the computer knows of the ground: where there is cover, and the way to a place."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist

from msgspec.structs import replace

from app.engine.table.shapes import Circle, Path, Point, paces, point_along, rounded, towards
from app.engine.table.survey import Survey
from app.engine.table.terrain import Feature, Going
from app.rules.dirtside.field import EDGE, Field
from app.rules.dirtside.going import Mover

# Between the places tried round a feature.
STRIDE = 3.0
# What an inch of an obstacle that can be opened is taken to cost: about a move, for one of the usual width.
TO_OPEN = 20.0
CLEAR_OF_MINES, CLEAR_OF_ENEMIES = 3.0, 1.0


@lru_cache(maxsize=16)
def _shelters(ground: Survey, kinds: frozenset[str]) -> dict[Point, Feature]:
    def round_the_edge(feature: Feature) -> Iterator[Point]:
        for start, end in pairwise((*feature.points, feature.points[0])):
            count = ceil(dist(start, end) / STRIDE)
            yield from (towards(start, end, dist(start, end) * (step + 0.5) / count) for step in range(count))

    areas = (each for each in ground.tabletop.features if each.kind in kinds and not each.width)
    return {ground.nearest_in(each, at, EDGE / 2): each for each in areas for at in round_the_edge(each)}


def shelters(field: Field) -> dict[Point, Feature]:
    """Places just inside each wood, town and hill, from which an element sees out."""
    kinds = (key for key, kind in field.setup.terrain.items() if kind.wood or kind.urban or kind.level)
    return _shelters(field.ground, frozenset(kinds))


@lru_cache(maxsize=4096)
def _route(ground: Survey, start: Point, goal: Point, going: Going, keep_out: tuple[Circle, ...]) -> Path | None:
    return ground.route(start, goal, going, keep_out)


def within_reach(mover: Mover, goal: Point) -> Point:
    """The nearest place to the goal, on the line to it, where the element can stand: for a boat, the shore."""
    line = (goal, mover.element.at)
    places = (rounded(point_along(line, inches)) for inches in (0, *paces(line, 0.5)))
    return next((at for at in places if mover.can_stand(at)), mover.element.at)


def way_to(mover: Mover, goal: Point, opens: tuple[str, ...] = ()) -> Path:
    """Round any minefield or enemy that can be avoided. With no way through, it heads straight there."""
    field, start = mover.field, mover.element.at
    if mover.element.is_airborne:
        return start, goal
    going = mover.chart
    costs = tuple((kind, min(rate, TO_OPEN) if kind in opens else rate) for kind, rate in going.costs)
    going = replace(going, costs=costs)
    mines = tuple((each.at, CLEAR_OF_MINES) for each in field.progress.minefields)
    ways = (_route(field.ground, start, goal, going, keep_out) for keep_out in dict.fromkeys((mines, ())))
    way = next(filter(None, ways), (start, goal))
    in_the_way = tuple((at, CLEAR_OF_ENEMIES) for at, _ in mover.keep_out if dist(at, goal) > CLEAR_OF_ENEMIES)
    if in_the_way and not mover.is_clear(way):
        return _route(field.ground, start, goal, going, (*mines, *in_the_way)) or way
    return way


def first_of(field: Field, way: Path, kinds: tuple[str, ...]) -> tuple[Feature, float] | None:
    """The first feature of those kinds that no bridge spans, and how far along the way it begins."""
    gone = 0.0
    for start, end in pairwise(way if kinds else ()):
        for inches, features in field.ground.segments(start, end):
            found = next((each for each in features if each.kind in kinds), None)
            if found and not any(field.terrain(each).bridge for each in features):
                return found, gone
            gone += inches
    return None
