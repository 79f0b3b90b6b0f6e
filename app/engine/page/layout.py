"""Where things are drawn on a free-measure table, with north at the top."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import dist

from app.engine.table.shapes import Path, Point, place, point_of, rounded, towards
from app.engine.table.terrain import Tabletop

# The longest list of places that a selection may carry.
MOST_PLACES = 200


@dataclass(frozen=True)
class Length:
    """A game's unit of length."""

    symbol: str
    one: str
    # The side of the faint squares on the ground.
    square: int
    # Map units to one of it. Terrain patterns and the stock symbols are drawn for a figure's base 18 across.
    scale: int = 20

    def __call__(self, distance: float) -> str:
        return f"{distance:.1f}{self.symbol}"


INCHES = Length('"', "an inch", 6)
METRES = Length("\N{NO-BREAK SPACE}m", "a metre", 5)


class Layout:
    def __init__(self, table: Tabletop, length: Length) -> None:
        self.table, self.length, self.scale = table, length, length.scale
        # Map units to a pixel on a desk screen. Lettering is scaled by it, and the browser corrects it.
        self.px = round(max(table.width / 900, table.depth / 740) * self.scale, 2)
        self.margin = round(18 * self.px)
        self.across, self.down = round(table.width * self.scale), round(table.depth * self.scale)
        self.width, self.height = self.across + 2 * self.margin, self.down + 2 * self.margin

    def xy(self, at: Point) -> Point:
        east, south = at[0] * self.scale, (self.table.depth - at[1]) * self.scale
        return round(self.margin + east, 1), round(self.margin + south, 1)

    def points(self, path: Iterable[Point]) -> str:
        return " ".join(f"{x:g},{y:g}" for x, y in map(self.xy, path))

    def arrow(self, path: Path, short_by: float) -> str:
        """Stopping short, so that the arrowhead shows beside whatever stands at the end."""
        return self.points((*path[:-1], towards(path[-1], path[-2], min(short_by, dist(*path[-2:]) / 2))))

    def read(self, text: str | None) -> Point | None:
        """A place that the browser sent, brought on to the table."""
        at = point_of(text or "")
        return at and rounded((min(max(at[0], 0), self.table.width), min(max(at[1], 0), self.table.depth)))

    def read_path(self, text: str) -> Path:
        return tuple(filter(None, map(self.read, text.split()[:MOST_PLACES])))

    def read_named(self, text: str) -> dict[str, Point]:
        """From "alpha@3,4 bravo@5,6"."""
        pairs = (each.partition("@") for each in text.split()[:MOST_PLACES])
        return {name: at for name, _, where in pairs if (at := self.read(where))}


def write_named(places: Mapping[str, Point]) -> str:
    return " ".join(f"{name}@{place(at)}" for name, at in places.items())
