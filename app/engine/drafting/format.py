"""What a game declares so that its scenarios can be edited."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from app.engine.drafting.paths import Document
from app.engine.modules import Hook
from app.engine.state import AnyGame
from app.engine.table.shapes import Path, Point

# A point on a free-measure table, or a cell of a grid.
Place = Point | str
# In a path, stands for each side's id.
EACH_SIDE = "*"


@dataclass(frozen=True)
class Setting:
    """A field of a form. The scenario's own type gives its kind and its limits."""

    path: str
    label: str
    help: str = ""
    # (scenario, data) to labels by value, where the type does not list them.
    choices: Callable[[Any, Any], Mapping[str, str]] | None = None
    # What leaving it empty means.
    blank: str = "None"
    # (the record that holds it, data)
    when: Callable[[Any, Any], object] = lambda record, data: True
    # The part that goes when it is left empty, if that is more than itself.
    clears: str | None = None


def sides(scenario: Any, data: Any) -> dict[str, str]:
    return {side.id: side.name for side in scenario.sides}


@dataclass(frozen=True)
class Things:
    """A list of things on the map. Each is a place, a record with `at` or `points`, or a name filed under a place."""

    path: str
    name: str
    style: Literal["terrain", "unit", "objective", "marker", "label"]
    settings: tuple[Setting, ...] = ()
    # (place, data) to a new one. None if they are not added by a tap.
    new: Callable[[Place, Any], Any] | None = None
    # A unit's fields that name another unit, and the one of them that names what carries it.
    links: tuple[str, ...] = ()
    carrier: str | None = None


@dataclass(frozen=True)
class Brush:
    id: str
    name: str
    looks: str
    shape: Literal["area", "line", "box", "paint"]
    text: str = ""
    module: str | None = None


@dataclass(frozen=True)
class Frame:
    """Where the table lies in its drawing: its south-west corner, and map units to one of its own."""

    left: float
    bottom: float
    scale: float
    width: float
    depth: float

    def xy(self, at: Point) -> Point:
        return round(self.left + at[0] * self.scale, 1), round(self.bottom - at[1] * self.scale, 1)

    def points(self, path: Iterable[Point]) -> str:
        return " ".join(f"{x:g},{y:g}" for x, y in map(self.xy, path))


@dataclass(frozen=True, kw_only=True)
class Drafting(ABC):
    """All is pure. On a grid, a point is measured in cells from the south-west corner."""

    # A new scenario's table and forces, for the sides `blue` and `red`.
    blank: Document
    # The unit of length, in the plural.
    lengths: str
    is_grid: bool = False
    size: tuple[Setting, ...]
    battle: tuple[Setting, ...] = ()
    # Their paths start at a side's force.
    force: tuple[Setting, ...] = ()
    things: tuple[Things, ...]
    # By id, each with its name and a function of (scenario, data, seed).
    landscapes: Mapping[str, tuple[str, Callable[[Any, Any, str], Any]]] = field(default_factory=dict)
    # Parts that are left out when the editor draws the table.
    undrawn: tuple[str, ...] = ()
    # The checks that deployment would make of the places in a sound game, each with the id of what it is about.
    place_checks: Callable[[AnyGame], Iterable[tuple[str, Callable[[], object]]]] = lambda game: ()

    @abstractmethod
    def check_ground(self, scenario: Any, data: Any) -> None:
        """Refuse a table that cannot be drawn. Any other fault may wait."""

    @abstractmethod
    def extent(self, scenario: Any) -> Point: ...

    @abstractmethod
    def resized(self, scenario: Any, extent: Point) -> Any: ...

    @abstractmethod
    def refit(self, before: Any, after: Any, data: Any) -> Any:
        """Bring what stands on the table into line with a changed setting."""

    @abstractmethod
    def frame(self, scenario: Any, ground: Any) -> Frame: ...

    @abstractmethod
    def point(self, scenario: Any, place: Place) -> Point: ...

    @abstractmethod
    def place(self, scenario: Any, point: Point) -> Place:
        """The nearest one on the table."""

    @abstractmethod
    def brushes(self, data: Any) -> tuple[Brush, ...]: ...

    @abstractmethod
    def draw(self, scenario: Any, data: Any, brush: Brush, points: Sequence[Point]) -> tuple[Any, str]:
        """Also gives the path of what was drawn, if it can be picked."""

    def zones(self, game: AnyGame) -> Iterator[tuple[str, Path]]:
        """Each side's ground, starting with the two ends of its baseline."""
        return iter(())


# Filled by the modules that a scenario has on. The context is the game's data.
DRAFTING: Hook[Drafting, Any] = Hook("drafting.format")
