"""Square and hex grids. A cell is named by column and row, "A1" in the south-west corner."""

from collections import defaultdict
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import Literal

Shape = Literal["square", "hex"]
Vector = tuple[int, int]

# Clockwise from north. Hexes have flat tops, so an army can face straight up the table; theirs are axial steps.
_STEPS: dict[str, dict[str, Vector]] = {
    "square": {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)},
    "hex": {"N": (0, 1), "NE": (1, 0), "SE": (1, -1), "S": (0, -1), "SW": (-1, 0), "NW": (-1, 1)},
}
# Corners on a whole-number lattice. Stretching a grid keeps straight lines straight, so sight needs no rounding.
_CORNERS: dict[str, tuple[Vector, ...]] = {
    "square": ((1, 1), (1, -1), (-1, -1), (-1, 1)),
    "hex": ((2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1)),
}
COMPASS = {
    "N": "north",
    "NE": "north-east",
    "E": "east",
    "SE": "south-east",
    "S": "south",
    "SW": "south-west",
    "W": "west",
    "NW": "north-west",
}


class Grid:
    def __init__(self, shape: Shape, columns: int, rows: int) -> None:
        self.shape, self.columns, self.rows = shape, columns, rows
        self._steps = _STEPS[shape]
        self.facings = tuple(self._steps)
        self._vectors = {
            f"{ascii_uppercase[column]}{row + 1}": (column, row - column // 2 if shape == "hex" else row)
            for column in range(columns)
            for row in range(rows)
        }
        self._names = {vector: name for name, vector in self._vectors.items()}
        self.cells = tuple(self._vectors)
        # cell -> {neighbour: the facing that looks at it}, clockwise from north
        self.neighbours = {
            cell: {near: facing for facing in self.facings if (near := self.ahead(cell, facing))} for cell in self.cells
        }

    def __contains__(self, cell: object) -> bool:
        return cell in self._vectors

    def ahead(self, cell: str, facing: str) -> str | None:
        return self._moved(cell, self._steps[facing])

    @lru_cache(maxsize=1 << 14)  # noqa: B019 (grids are few, and kept)
    def distance(self, start: str, end: str) -> int:
        return _length(self.shape, self._offset(start, end))

    def turned(self, facing: str, sides: int) -> str:
        """The facing that many sides clockwise."""
        return self.facings[(self.facings.index(facing) + sides) % len(self.facings)]

    @lru_cache(maxsize=1 << 15)  # noqa: B019
    def in_arc(self, cell: str, facing: str, target: str) -> bool:
        """Within the forward 90 degrees on squares or 120 on hexes, the bounding lines included."""
        offset = self._offset(cell, target)
        left, right = self._steps[self.turned(facing, -1)], self._steps[self.turned(facing, 1)]
        if self.shape == "square":
            x, y = self._steps[facing]
            left, right = (left[0] + x, left[1] + y), (right[0] + x, right[1] + y)
        return cell != target and _cross(right, offset) >= 0 and _cross(offset, left) >= 0

    def between(self, start: str, end: str) -> list[tuple[str | None, ...]]:
        """What a line from centre to centre passes: single cells that it crosses, and pairs that it runs between.

        A cell of a pair is None when it is off the board.
        """
        passed = _passed(self.shape, self._offset(start, end))
        return [tuple(self._moved(start, offset) for offset in group) for group in passed]

    def centre(self, cell: str) -> tuple[float, float]:
        """East and north of A1's centre, where neighbouring centres are 1 apart."""
        x, y = self._vectors[cell]
        return (x * 3**0.5 / 2, y + x / 2) if self.shape == "hex" else (x, y)

    def _moved(self, cell: str, offset: Vector) -> str | None:
        x, y = self._vectors[cell]
        return self._names.get((x + offset[0], y + offset[1]))

    def _offset(self, start: str, end: str) -> Vector:
        (x0, y0), (x1, y1) = self._vectors[start], self._vectors[end]
        return x1 - x0, y1 - y0


@lru_cache(maxsize=64)
def grid(shape: Shape, columns: int, rows: int) -> Grid:
    return Grid(shape, columns, rows)


def _length(shape: str, offset: Vector) -> int:
    x, y = offset
    return (abs(x) + abs(y) + abs(x + y)) // 2 if shape == "hex" else abs(x) + abs(y)


def _cross(a: Vector, b: Vector) -> int:
    return a[0] * b[1] - a[1] * b[0]


def _on_lattice(shape: str, offset: Vector) -> Vector:
    x, y = offset
    return (3 * x, 2 * y + x) if shape == "hex" else (2 * x, 2 * y)


@cache
def _passed(shape: str, end: Vector) -> tuple[tuple[Vector, ...], ...]:
    line, length = _on_lattice(shape, end), _length(shape, end)
    crossed: list[tuple[Vector, ...]] = []
    touched: dict[frozenset[Vector], list[Vector]] = defaultdict(list)
    for x in range(min(0, end[0]) - 1, max(0, end[0]) + 2):
        for y in range(min(0, end[1]) - 1, max(0, end[1]) + 2):
            detour = _length(shape, (x, y)) + _length(shape, (end[0] - x, end[1] - y)) - length
            if detour > 1 or (x, y) in ((0, 0), end):
                continue
            centre = _on_lattice(shape, (x, y))
            corners = [(centre[0] + dx, centre[1] + dy) for dx, dy in _CORNERS[shape]]
            sides = [_cross(line, corner) for corner in corners]
            if min(sides) < 0 < max(sides):
                crossed.append(((x, y),))
            elif 0 in sides:
                touched[frozenset(c for c, side in zip(corners, sides, strict=True) if side == 0)].append((x, y))
    return (*crossed, *(tuple(pair) for pair in touched.values() if len(pair) == 2))
