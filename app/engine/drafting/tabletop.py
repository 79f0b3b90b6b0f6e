"""Editing a scenario that has a free-measure `table`, and forces with a `baseline` and a `zone`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import shapely
from msgspec.structs import replace

from app.engine.drafting import paths, things
from app.engine.drafting.format import Brush, Drafting, Frame, Place, Setting, Things
from app.engine.errors import Refusal, listing
from app.engine.state import AnyGame
from app.engine.table import terrain
from app.engine.table.baselines import from_edge, strip
from app.engine.table.landscaping import OPEN
from app.engine.table.shapes import Path, Point, rounded
from app.engine.table.terrain import Feature, Tabletop

# Strokes of the pointer are thinned to this share of the table's width.
_TOLERANCE = 1 / 400


def size_in(lengths: str) -> tuple[Setting, ...]:
    return Setting("table.width", f"Width, {lengths}"), Setting("table.depth", f"Depth, {lengths}")


def features(*own: Setting) -> Things:
    width = Setting("width", "Width", when=lambda feature, data: feature.width)
    level = Setting("level", "Height, in levels", "How far it raises the ground.")
    return Things("table.features", "Terrain", "terrain", (Setting("name", "Name"), width, level, *own))


def scenery(name: str, generate: Callable[[Tabletop, str, Sequence[Point]], Iterable[Feature]]) -> tuple[str, Any]:
    """A landscape that leaves room where units stand."""

    def generated(scenario: Any, data: Any, seed: str) -> Any:
        standing = [unit.at for force in scenario.forces.values() for unit in force.units if unit.at]
        laid = tuple(generate(scenario.table, seed, standing))
        return replace(scenario, table=replace(scenario.table, features=laid))

    return name, generated


@dataclass(frozen=True, kw_only=True)
class TabletopDrafting(Drafting):
    # By a kind's `looks`: those drawn as lines, with their usual widths, and those drawn by two corners.
    lines: Mapping[str, float]
    boxes: tuple[str, ...] = ("building",)
    # Kinds that are areas, although they look like a line.
    areas: tuple[str, ...] = ("water",)
    # Kinds that only arise in play.
    unlisted: tuple[str, ...] = ()
    # By `looks`, what a new feature starts with.
    usual: Mapping[str, Mapping[str, Any]] = field(default_factory=lambda: {"hill": {"level": 1}})

    def check_ground(self, scenario: Any, data: Any) -> None:
        if unknown := {each.kind for each in scenario.table.features} - set(data.terrain):
            raise Refusal(f"There is no terrain {min(unknown)!r}. Use {listing(data.terrain)}.")
        terrain.validate(scenario.table)

    def extent(self, scenario: Any) -> Point:
        return scenario.table.width, scenario.table.depth

    def resized(self, scenario: Any, extent: Point) -> Any:
        return replace(scenario, table=replace(scenario.table, width=round(extent[0], 1), depth=round(extent[1], 1)))

    def refit(self, before: Any, after: Any, data: Any) -> Any:
        """What is a side's keeps its distance from its baseline. Terrain stays, even off the table."""
        document = paths.document_of(after)
        for thing in things.things_of(self, document).values():
            edges = [each.forces[thing.side].baseline for each in (before, after)] if thing.side else []
            if thing.kind.style != "terrain" and (self.extent(before) != self.extent(after) or len(set(edges)) > 1):
                things.carry(document, thing, partial(self._refitted, before, after, edges))
        return paths.scenario_of(document, type(after))

    def _refitted(self, before: Any, after: Any, edges: list[Any], at: Point) -> Place:
        if edges:
            old, new = (int(edge in ("east", "west")) for edge in edges)
            along = at[old] / self.extent(before)[old] * self.extent(after)[new]
            deep = from_edge(before.table, edges[0], at)
            deep = self.extent(after)[1 - new] - deep if edges[1] in ("north", "east") else deep
            at = (deep, along) if new else (along, deep)
        return self.place(after, at)

    def frame(self, scenario: Any, ground: Any) -> Frame:
        left, bottom = ground.layout.xy((0, 0))
        return Frame(left, bottom, ground.layout.scale, *self.extent(scenario))

    def point(self, scenario: Any, place: Place) -> Point:
        if isinstance(place, str):
            raise Refusal(f"This table has no cells. Give a place as [x, y], in {self.lengths} from the south-west.")
        return place[0], place[1]

    def place(self, scenario: Any, point: Point) -> Place:
        return rounded((min(max(point[0], 0), scenario.table.width), min(max(point[1], 0), scenario.table.depth)))

    def brushes(self, data: Any) -> tuple[Brush, ...]:
        listed = ((key, kind) for key, kind in data.terrain.items() if key not in (OPEN, *self.unlisted))
        return tuple(self._brush(key, kind) for key, kind in listed)

    def _brush(self, key: str, kind: Any) -> Brush:
        is_line = kind.looks in self.lines and key not in self.areas
        shape: Any = "line" if is_line else "box" if kind.looks in self.boxes else "area"
        return Brush(key, kind.name, kind.looks, shape, kind.text, getattr(kind, "module", None))

    def draw(self, scenario: Any, data: Any, brush: Brush, points: Sequence[Point]) -> tuple[Any, str]:
        corners = list(dict.fromkeys(map(rounded, points)))
        if len(corners) < 2:
            raise Refusal(f"{brush.name} needs more than one point. Add another.")
        if brush.shape != "line" and len(corners) == 2:
            (west, south), (east, north) = corners
            corners = [(west, south), (east, south), (east, north), (west, north)]
        elif len(corners) > 12:
            corners = _thinned(corners, scenario.table.width * _TOLERANCE, is_area=brush.shape != "line")
        # A kind with a height of its own needs none here.
        usual = {} if getattr(data.terrain[brush.id], "level", 0) else self.usual.get(brush.looks, {})
        width = self.lines[brush.looks] if brush.shape == "line" else 0
        drawn = (*scenario.table.features, Feature(kind=brush.id, points=tuple(corners), width=width, **usual))
        if terrain.fault_of(drawn[-1]):
            problem = "line crosses itself" if width else "outline crosses itself, or encloses nothing"
            raise Refusal(f"That {problem}. Go back a point, or press Select and start again.")
        return replace(scenario, table=replace(scenario.table, features=drawn)), f"table.features.{len(drawn) - 1}"

    def zones(self, game: AnyGame) -> Iterator[tuple[str, Path]]:
        for side, edge in game.setup.baselines.items():
            corners = strip(game.setup.table, edge, game.setup.zones.get(side, 0))
            start = ("south", "east", "north", "west").index(edge)
            yield side, (*corners[start:], *corners[:start])


def _thinned(stroke: list[Point], tolerance: float, is_area: bool) -> list[Point]:
    """A hand that closes an outline overshoots, so the largest loop of it is kept."""
    if is_area and not (area := shapely.Polygon(stroke)).is_valid:
        loops = shapely.get_parts(shapely.make_valid(area, method="structure", keep_collapsed=False))
        largest = max(loops, key=lambda each: each.area, default=None)
        if largest is not None and not largest.is_empty:
            stroke = [(x, y) for x, y in largest.simplify(tolerance).exterior.coords[:-1]]
    return [rounded((x, y)) for x, y, *_ in shapely.LineString(stroke).simplify(tolerance).coords]
