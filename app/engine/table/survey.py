"""Every question that the rules ask of a table, answered from indexes that are built once."""

import math
from functools import lru_cache
from itertools import pairwise

import shapely
from shapely.ops import polylabel

from app.engine.table.footprint import Index, Line, Region, footprint, geometry, grown
from app.engine.table.going import Ground
from app.engine.table.routes import Net
from app.engine.table.shapes import SLACK, Circle, Path, Point, rounded
from app.engine.table.sight import Lifts, Sight
from app.engine.table.terrain import Feature, Going, Relief, Tabletop


class Survey:
    def __init__(self, tabletop: Tabletop, reliefs: tuple[tuple[str, Relief], ...]) -> None:
        self.tabletop = tabletop
        self._index = Index(map(footprint, tabletop.features))
        self._sight = Sight(self._index.footprints, dict(reliefs))
        # Checking, previewing and resolving an action all trace the same lines.
        self._blocker = lru_cache(maxsize=1 << 13)(self._sight.blocker)
        self._at = lru_cache(maxsize=1 << 13)(lambda p: tuple(each.feature for each in self._index.at(p)))
        self._touching = lru_cache(maxsize=1 << 12)(self._beside)
        self._segments = lru_cache(maxsize=1 << 10)(self._cut_up)
        self._ground = lru_cache(maxsize=32)(lambda going: Ground(tabletop, self._index.footprints, going))
        self._net = lru_cache(maxsize=16)(lambda going: Net(self._ground(going)))

    def contains(self, p: Point) -> bool:
        return 0 <= p[0] <= self.tabletop.width and 0 <= p[1] <= self.tabletop.depth

    def clamped(self, p: Point) -> Point:
        """The nearest point on the table."""
        return min(max(p[0], 0.0), self.tabletop.width), min(max(p[1], 0.0), self.tabletop.depth)

    def at(self, p: Point) -> tuple[Feature, ...]:
        """The features that cover the point, in the table's order. A border belongs to its feature."""
        return self._at(p)

    def touching(self, p: Point, within: float) -> tuple[Feature, ...]:
        return self._touching(p, within)

    def _beside(self, p: Point, within: float) -> tuple[Feature, ...]:
        near = self._index.around(p, within)
        return tuple(each.feature for each in near if each.holds(p) or math.dist(p, each.border(p)) <= within + SLACK)

    def level(self, p: Point) -> int:
        return max(
            (each.feature.level for each in self._index.around(p) if each.feature.level and each.holds(p)), default=0
        )

    def depth_in(self, p: Point, feature: Feature) -> float:
        return round(footprint(feature).depth(p), 6)

    def crosses(self, a: Point, b: Point, feature: Feature) -> bool:
        """Whether the straight line meets an area, or the middle of a line feature."""
        line = Line(a, b) if a <= b else Line(b, a)
        return bool(footprint(feature).crossings(line) if feature.width else footprint(feature).spans(line))

    def segments(self, a: Point, b: Point) -> list[tuple[float, tuple[Feature, ...]]]:
        """A straight line cut wherever the terrain changes: each piece's length, and the features under it."""
        return list(self._segments(a, b))

    def _cut_up(self, a: Point, b: Point) -> list[tuple[float, tuple[Feature, ...]]]:
        line = Line(a, b)
        met = [(start, end, each.feature) for each in self._index.along(line) for start, end in each.spans(line)]
        cuts = sorted({0.0, line.length, *(at for span in met for at in span[:2] if 0 < at < line.length)})
        return [
            (end - start, tuple(feature for begins, ends, feature in met if begins <= start and end <= ends))
            for start, end in pairwise(cuts)
            if end - start > SLACK
        ]

    def blocker(
        self, a: Point, b: Point, screens: tuple[Circle, ...] = (), lifts: Lifts = (0, 0)
    ) -> Feature | Circle | None:
        """What stops the two points seeing each other, the same from either end. Screens block at any height."""
        return self._blocker(a, b, screens, lifts)

    def passable(self, p: Point, going: Going) -> bool:
        return self._ground(going).passable(p)

    def cost(self, path: Path, going: Going, keep_out: tuple[Circle, ...] = ()) -> float:
        """Infinite if the path leaves the table, enters impassable ground or a circle, or follows a crossed-only kind.

        A leg that starts in a circle may head away from its centre. One that starts in impassable ground may head
        for the near side of it, and pays as for open ground.
        """
        return self._ground(going).cost(path, keep_out)

    def cut(self, path: Path, going: Going, allowance: float, keep_out: tuple[Circle, ...] = ()) -> Path:
        """The longest beginning of the path that `cost` allows. Every point but the first is rounded."""
        return self._ground(going).cut(path, allowance, keep_out)

    def reach(
        self, start: Point, going: Going, allowance: float, keep_out: tuple[Circle, ...] = (), rays: int = 72
    ) -> Path:
        """The outline of where one straight leg can end: a point for each ray, clockwise from north."""
        return self._ground(going).reach(start, allowance, keep_out, rays)

    def route(self, start: Point, goal: Point, going: Going, keep_out: tuple[Circle, ...] = ()) -> Path | None:
        """A cheap passable path with few waypoints. It may not be the cheapest, and may miss a very tight gap."""
        return self._net(going).route(start, goal, keep_out)

    def nearest_in(self, feature: Feature, p: Point, inset: float) -> Point:
        """The closest point at least that deep in an area (or its deepest), or that far from the side of a line."""
        if feature.width:
            return rounded(self.clamped(grown(feature, inset).border(p)))
        # Never quite on the border, which rounding could put outside.
        heart = _heart(feature, max(inset, 0.01), self.tabletop.width, self.tabletop.depth)
        if isinstance(heart, Region):
            return rounded(p if heart.holds(p) else heart.border(p))
        return rounded(self.clamped(heart))

    def outline(self, feature: Feature) -> Path:
        """The corners of the ground that it covers. A line that closes on itself has its hole joined on by a seam."""
        if not feature.width:
            return feature.points
        outer, *holes = footprint(feature).rings
        corners = [*outer, *(p for hole in holes for p in (*hole, outer[0]))]
        return tuple(map(rounded, corners[:-1]))


@lru_cache(maxsize=4096)
def _heart(feature: Feature, inset: float, width: float, depth: float) -> Region | Point:
    """The part of an area that is that deep and on the table, or failing that its deepest point."""
    heart = Region(geometry(feature).buffer(-inset).intersection(shapely.box(0, 0, width, depth)))
    if heart.rings:
        return heart
    deepest = polylabel(shapely.Polygon(feature.points), tolerance=0.05)
    return deepest.x, deepest.y


@lru_cache(maxsize=32)
def survey(tabletop: Tabletop, reliefs: tuple[tuple[str, Relief], ...]) -> Survey:
    return Survey(tabletop, reliefs)
