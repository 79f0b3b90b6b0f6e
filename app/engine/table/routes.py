"""Finding a way round: a search over a coarse net of waypoints, then pulled straight."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from app.engine.table.footprint import grown
from app.engine.table.going import Ground, intrudes
from app.engine.table.shapes import Circle, Path, Point, rounded, towards

# About this many waypoints cover the open table, whatever its size: one every 3 units on 72 by 48.
_LATTICE = 384
# How far off an obstacle the waypoints at its corners stand.
_CLEARANCE = 0.2
# A waypoint that saves less than this is not worth having.
_TRIFLE = 0.05


class Net:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._step = math.sqrt(ground.width * ground.depth / _LATTICE)
        self._link = 1.5 * self._step
        self._points = [p for p in dict.fromkeys(map(rounded, self._waypoints())) if ground.passable(p)]
        cells = defaultdict(list)
        for node, (x, y) in enumerate(self._points):
            cells[int(x // self._link), int(y // self._link)].append(node)
        self._cells = dict(cells)
        # Costed when first needed. Two threads that race here store the same thing.
        self._links: list[list[tuple[int, float]] | None] = [None] * len(self._points)

    def route(self, start: Point, goal: Point, keep_out: Sequence[Circle]) -> Path | None:
        ground = self._ground
        if not (ground.contains(start) and ground.passable(goal)):
            return None
        direct = ground.leg(start, goal, keep_out)
        if direct < math.inf and direct <= ground.cheapest * math.dist(start, goal) + _TRIFLE:
            return start, goal
        if found := self._search(start, goal, keep_out, direct):
            return self._straightened([start, *found, goal], keep_out)
        return (start, goal) if direct < math.inf else None

    def _waypoints(self) -> Iterator[Point]:
        ground = self._ground
        columns, rows = math.ceil(ground.width / self._step), math.ceil(ground.depth / self._step)
        for column in range(columns):
            for row in range(rows):
                yield (column + 0.5) * ground.width / columns, (row + 0.5) * ground.depth / rows
        # The lattice alone would miss a narrow bridge, a gate or an alley.
        for each in ground.index.footprints:
            feature = each.feature
            if feature.kind in ground.roads and feature.width:
                yield from self._dotted(feature.points)
            elif feature.kind in ground.roads:
                yield from self._dotted([a for a, _ in grown(feature, -_CLEARANCE).edges])
            elif math.inf in (ground.rate(each), ground.toll(each)):
                for ring in grown(feature, _CLEARANCE).rings:
                    yield from self._dotted(ring)

    def _dotted(self, path: Sequence[Point]) -> Iterator[Point]:
        """The corners of a path, and enough points between them to link up."""
        for a, b in pairwise(path):
            distance = math.dist(a, b)
            parts = math.ceil(distance / (0.95 * self._link))
            yield from (towards(a, b, distance * part / parts) for part in range(parts))
        yield from path[-1:]

    def _around(self, p: Point, radius: float) -> list[int]:
        columns, rows = (range(int((at - radius) // self._link), int((at + radius) // self._link) + 1) for at in p)
        near = (node for column in columns for row in rows for node in self._cells.get((column, row), ()))
        return [node for node in near if math.dist(p, self._points[node]) <= radius]

    def _ways_from(self, p: Point, radius: float, keep_out: Sequence[Circle] = ()) -> list[tuple[int, float]]:
        prices = ((node, self._ground.leg(p, self._points[node], keep_out)) for node in self._around(p, radius))
        return [(node, price) for node, price in prices if price < math.inf]

    def _search(self, start: Point, goal: Point, keep_out: Sequence[Circle], to_beat: float) -> list[Point]:
        """The waypoints of the cheapest way through the net, by A*; none if there is no way under `to_beat`."""
        points, cheapest = self._points, self._ground.cheapest
        last = {
            node: price
            for node in self._around(goal, self._link)
            if (price := self._ground.leg(points[node], goal, keep_out)) < math.inf
        }
        if not last:
            return []
        circles = defaultdict(list)
        for circle in keep_out:
            for node in self._around(circle[0], circle[1] + self._link):
                circles[node].append(circle)
        best, parents = [math.inf] * len(points), [-1] * len(points)
        queue: list[tuple[float, float, int]] = []
        # A start deep in impassable ground has no waypoint close by.
        for node, price in self._ways_from(start, self._link, keep_out) or self._ways_from(
            start, 4 * self._link, keep_out
        ):
            best[node] = price
            heappush(queue, (price + cheapest * math.dist(points[node], goal), price, node))
        end = -1
        while queue:
            estimate, spent, node = heappop(queue)
            if estimate >= to_beat:
                break
            if spent > best[node]:
                continue
            if node in last and spent + last[node] < to_beat:
                to_beat, end = spent + last[node], node
            here, links, near = points[node], self._links[node], circles.get(node)
            if links is None:
                links = self._links[node] = self._ways_from(here, self._link)
            for other, price in links:
                total = spent + price
                if total < best[other] and not (near and any(intrudes(here, points[other], each) for each in near)):
                    best[other], parents[other] = total, node
                    heappush(queue, (total + cheapest * math.dist(points[other], goal), total, other))
        found = []
        while end >= 0:
            found.append(points[end])
            end = parents[end]
        return found[::-1]

    def _straightened(self, path: list[Point], keep_out: Sequence[Circle]) -> Path:
        leg = self._ground.leg
        kept, prices = path[:1], list[float]()
        for p in path[1:]:
            price = leg(kept[-1], p)
            while prices and (short := leg(kept[-2], p)) <= prices[-1] + price + _TRIFLE:
                if any(intrudes(kept[-2], p, circle) for circle in keep_out):
                    break
                kept.pop()
                prices.pop()
                price = short
            kept.append(p)
            prices.append(price)
        return tuple(kept)
