"""The ground that a feature covers, border included.

Shapely builds the outlines once. Questions are then plain arithmetic, which for a dozen corners is several times
quicker than a call into shapely, and safe to share between threads.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from app.engine.table.shapes import SLACK, Path, Point, bounds, closest
from app.engine.table.terrain import Feature

# A stretch of a line, as two distances along it.
Span = tuple[float, float]
_HAIR = 1e-9


class Line:
    """From `a` to `b`, with its direction worked out once."""

    __slots__ = ("a", "b", "dx", "dy", "length")

    def __init__(self, a: Point, b: Point) -> None:
        self.a, self.b, self.length = a, b, math.dist(a, b)
        long = self.length > _HAIR
        self.dx, self.dy = ((b[0] - a[0]) / self.length, (b[1] - a[1]) / self.length) if long else (1.0, 0.0)


class Region:
    """Closed rings; a point is inside if an odd number of them go round it."""

    def __init__(self, geometry: BaseGeometry) -> None:
        parts = [part for part in shapely.get_parts(geometry) if isinstance(part, shapely.Polygon) and part.area]
        self.rings: tuple[Path, ...] = tuple(
            tuple((p[0], p[1]) for p in ring.coords) for part in parts for ring in (part.exterior, *part.interiors)
        )
        self.edges = tuple(edge for ring in self.rings for edge in pairwise(ring))

    def holds(self, p: Point) -> bool:
        return covers(self._spans(p, 1.0, 0.0), 0)

    def border(self, p: Point) -> Point:
        """The point of the border nearest to `p`."""
        return min((closest(a, b, p) for a, b in self.edges), key=lambda q: math.dist(p, q), default=p)

    def depth(self, p: Point) -> float:
        return math.dist(p, self.border(p)) if self.holds(p) else 0.0

    def spans(self, line: Line) -> list[Span]:
        """The stretches of the line that are inside, in order. The first and last may run on past its ends."""
        far = line.length + SLACK
        return [span for span in self._spans(line.a, line.dx, line.dy) if span[1] >= -SLACK and span[0] <= far]

    def _spans(self, p: Point, dx: float, dy: float) -> list[Span]:
        offset, origin = dx * p[1] - dy * p[0], dx * p[0] + dy * p[1]
        spans, grazed = self._sweep(dx, dy, offset, origin)
        if not grazed:
            return spans
        # Through a corner or along a side: pass a hair to either hand, so that the border counts as inside.
        left, right = (self._sweep(dx, dy, offset + hair, origin)[0] for hair in (2 * _HAIR, -2 * _HAIR))
        return _merged(left + right)

    def _sweep(self, dx: float, dy: float, offset: float, origin: float) -> tuple[list[Span], bool]:
        cuts, grazed = [], False
        for ring in self.rings:
            px, py = ring[0]
            before = dx * py - dy * px - offset
            for x, y in ring:
                side = dx * y - dy * x - offset
                if (side > 0) is not (before > 0):
                    share = before / (before - side)
                    cuts.append(dx * (px + share * (x - px)) + dy * (py + share * (y - py)) - origin)
                if -_HAIR < side < _HAIR:
                    grazed = True
                px, py, before = x, y, side
        cuts.sort()
        return [(cuts[i], cuts[i + 1]) for i in range(0, len(cuts), 2)], grazed


class Footprint(Region):
    def __init__(self, feature: Feature) -> None:
        super().__init__(geometry(feature))
        self.feature = feature
        self.box = bounds([a for a, _ in self.edges] or feature.points)

    def crossings(self, line: Line) -> list[float]:
        """How far along the line it meets the middle of a line feature. A joint may be listed twice."""
        (x, y), dx, dy = line.a, line.dx, line.dy
        found = []
        for (px, py), (qx, qy) in pairwise(self.feature.points):
            before, after = dx * (py - y) - dy * (px - x), dx * (qy - y) - dy * (qx - x)
            if (before > _HAIR and after > _HAIR) or (before < -_HAIR and after < -_HAIR):
                continue
            if abs(before - after) > _HAIR:
                share = before / (before - after)
                along = dx * (px + share * (qx - px) - x) + dy * (py + share * (qy - py) - y)
                if -SLACK <= along <= line.length + SLACK:
                    found.append(along)
        return found


class Index:
    """Footprints by bounding box. Answers keep the order in which they were given."""

    def __init__(self, footprints: Iterable[Footprint]) -> None:
        self.footprints = tuple(footprints)
        self._boxes = tuple((*each.box, each) for each in self.footprints)

    def around(self, p: Point, within: float = 0) -> list[Footprint]:
        reach = within + SLACK
        return self._meeting(p[0] - reach, p[1] - reach, p[0] + reach, p[1] + reach)

    def at(self, p: Point) -> list[Footprint]:
        return [each for each in self.around(p) if each.holds(p)]

    def along(self, line: Line) -> list[Footprint]:
        (ax, ay), (bx, by), dx, dy = line.a, line.b, line.dx, line.dy
        left, right = (ax, bx) if ax < bx else (bx, ax)
        low, high = (ay, by) if ay < by else (by, ay)
        offset, wide, tall = 2 * (dx * ay - dy * ax), abs(dy), abs(dx)
        found = []
        for each in self._meeting(left - SLACK, low - SLACK, right + SLACK, high + SLACK):
            w, s, e, n = each.box
            # A slanting line misses most of the boxes that its own box meets.
            if abs(dx * (s + n) - dy * (w + e) - offset) <= wide * (e - w) + tall * (n - s) + SLACK:
                found.append(each)
        return found

    def _meeting(self, west: float, south: float, east: float, north: float) -> list[Footprint]:
        return [each for w, s, e, n, each in self._boxes if w <= east and e >= west and s <= north and n >= south]


def covers(spans: Sequence[Span], distance: float) -> bool:
    return any(start - SLACK <= distance <= end + SLACK for start, end in spans)


def _merged(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1] + SLACK:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def geometry(feature: Feature) -> BaseGeometry:
    if feature.width:
        # Round ends leave no gap where two roads meet at an angle.
        return shapely.LineString(feature.points).buffer(feature.width / 2, quad_segs=2)
    return shapely.Polygon(feature.points)


@lru_cache(maxsize=4096)
def footprint(feature: Feature) -> Footprint:
    return Footprint(feature)


@lru_cache(maxsize=4096)
def breadth(feature: Feature) -> float:
    """The width of a line, or of an area where it is widest."""
    if feature.width:
        return feature.width
    deepest = polylabel(shapely.Polygon(feature.points), tolerance=0.05)
    return 2 * footprint(feature).depth((deepest.x, deepest.y))


@lru_cache(maxsize=4096)
def grown(feature: Feature, margin: float) -> Region:
    """The footprint with a margin added all round, or taken off if it is negative."""
    return Region(geometry(feature).buffer(margin, join_style="mitre", mitre_limit=2))
