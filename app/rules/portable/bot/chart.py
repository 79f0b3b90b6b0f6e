"""Distances and bearings, tabled once for each board because every plan asks for hundreds of them."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import cos, hypot, sin, tau
from typing import TypeVar

from app.engine.grid import Grid
from app.rules.portable.field import Field

T = TypeVar("T")
OUT_OF_REACH = 99


class ByCell(dict[str, T]):
    """A table that fills each row when it is first read."""

    def __init__(self, row: Callable[[str], T]) -> None:
        self._row = row

    def __missing__(self, cell: str) -> T:
        self[cell] = row = self._row(cell)
        return row


class Chart:
    def __init__(self, grid: Grid, slow: frozenset[str], impassable: frozenset[str]) -> None:
        self._grid, self._slow, self.impassable = grid, slow, impassable
        self.distance = ByCell(lambda start: {end: grid.distance(start, end) for end in grid.cells})
        # Like distance, but round impassable ground and with a square more for ground that stops a move.
        self.march = ByCell(self._marches)
        # How squarely each facing, in the grid's order, looks from one cell at another: from -1 to 1.
        self.bearing = ByCell(lambda start: ByCell(lambda end: self._bearings(start, end)))
        self.front = ByCell(self._fronts)
        # The enemy stands still for most of a turn, so these are asked again and again.
        self.nearest = lru_cache(maxsize=8)(self._nearest)
        self.facings = lru_cache(maxsize=2048)(self._facings)
        turns = [tau * number / len(grid.facings) for number in range(len(grid.facings))]
        self._headings = [(sin(turn), cos(turn)) for turn in turns]

    def _marches(self, goal: str) -> dict[str, int]:
        marches = dict.fromkeys(self._grid.cells, OUT_OF_REACH)
        queue = [(0, goal)]
        while queue:
            length, cell = heappop(queue)
            if length < marches[cell]:
                marches[cell] = length
                step = 1 + (cell in self._slow and cell != goal)
                for near in self._grid.neighbours[cell].keys() - self.impassable:
                    heappush(queue, (length + step, near))
        return marches

    def _fronts(self, cell: str) -> dict[str, frozenset[str]]:
        grid = self._grid
        return {
            facing: frozenset(near for near in grid.neighbours[cell] if grid.in_arc(cell, facing, near))
            for facing in grid.facings
        }

    def _nearest(self, cells: frozenset[str]) -> ByCell[int]:
        """The distance to the nearest of those."""
        return ByCell(lambda start: min(map(self.distance[start].__getitem__, cells), default=0))

    def _facings(self, cell: str, watched: tuple[str, ...]) -> Mapping[str, float]:
        """How squarely each facing meets those cells, the nearest counting most: from -1 to 1."""
        distance, bearing, facings = self.distance[cell], self.bearing[cell], self._grid.facings
        scores, total = [0.0] * len(facings), 0.0
        for square in watched:
            weight = 1 / distance[square] ** 3
            total += weight
            for number, look in enumerate(bearing[square]):
                scores[number] += weight * look
        return {facing: score / (total or 1) for facing, score in zip(facings, scores, strict=True)}

    def _bearings(self, start: str, end: str) -> tuple[float, ...]:
        (x0, y0), (x1, y1) = self._grid.centre(start), self._grid.centre(end)
        x, y, length = x1 - x0, y1 - y0, hypot(x1 - x0, y1 - y0) or 1.0
        # Rounded, so that every machine breaks ties alike.
        return tuple(round((x * east + y * north) / length, 3) for east, north in self._headings)


_chart = lru_cache(maxsize=16)(Chart)


def chart_of(field: Field) -> Chart:
    kinds, ground = field.setup.terrain, field.setup.board.terrain
    slow = frozenset(cell for cell, key in ground.items() if kinds[key].stops) - field.roads
    return _chart(field.grid, slow, frozenset(cell for cell, key in ground.items() if kinds[key].impassable))
