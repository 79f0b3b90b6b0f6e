"""Where cells are drawn. Neighbouring centres are 100 units apart, with north at the top."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, dist, radians, sin

from app.engine.grid import Grid, grid
from app.rules.portable.state import Setup

CELL = 100
MARGIN = 30
Point = tuple[int, int]


class Layout:
    margin, scale = MARGIN, CELL

    def __init__(self, board: Grid) -> None:
        self.grid = board
        sides = len(board.facings)
        self._radius = CELL / 2 / cos(radians(180 / sides))
        half_width = self._radius if board.shape == "hex" else CELL / 2
        centres = {cell: board.centre(cell) for cell in board.cells}
        top = max(y for _, y in centres.values())
        self.centres = {
            cell: (round(MARGIN + half_width + x * CELL), round(MARGIN + CELL / 2 + (top - y) * CELL))
            for cell, (x, y) in centres.items()
        }
        self.width = round(max(x for x, _ in self.centres.values()) + half_width + MARGIN)
        self.height = max(y for _, y in self.centres.values()) + CELL // 2 + MARGIN
        self.outline = points(self._around((0, 0), (n + 0.5) * 360 / sides, self._radius) for n in range(sides))

    def angle(self, facing: str) -> int:
        return self.grid.facings.index(facing) * 360 // len(self.grid.facings)

    def edge(self, cell: str, facing: str) -> tuple[Point, Point]:
        half, centre = 180 / len(self.grid.facings), self.centres[cell]
        first, second = (self._around(centre, self.angle(facing) + turn, self._radius) for turn in (-half, half))
        return first, second

    def edge_middle(self, cell: str, facing: str) -> Point:
        return self._around(self.centres[cell], self.angle(facing), CELL / 2)

    def line(self, cells: tuple[str, ...], short_by: int = 0) -> str:
        """Through the centres of those cells, stopping short at the end so that an arrowhead shows beside a counter."""
        centres = [self.centres[cell] for cell in cells]
        return points([*centres[:-1], _toward(centres[-1], centres[-2], short_by)])

    def sight_line(self, start: str, end: str) -> str:
        """From the edge of one counter to the edge of another."""
        first, second = self.centres[start], self.centres[end]
        return points([_toward(first, second, 30), _toward(second, first, 40)])

    @staticmethod
    def _around(centre: Point, bearing: float, distance: float) -> Point:
        return round(centre[0] + sin(radians(bearing)) * distance), round(centre[1] - cos(radians(bearing)) * distance)


def _toward(start: Point, end: Point, distance: int) -> Point:
    share = distance / max(CELL, dist(start, end))
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in corners)


def layout_of(setup: Setup) -> Layout:
    return _layout(grid(setup.board.shape, setup.board.columns, setup.board.rows))


_layout = lru_cache(maxsize=64)(Layout)
