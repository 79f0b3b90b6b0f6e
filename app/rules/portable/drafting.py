"""What the scenario editor offers for the Portable Wargame, whose terrain is painted cell by cell."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import dist
from typing import Any

from msgspec.structs import replace

from app.engine.drafting.format import Brush, Drafting, Frame, Place, Setting, Things, sides
from app.engine.errors import Refusal, listing
from app.engine.grid import COMPASS, Grid, grid
from app.engine.table.shapes import Point
from app.rules.portable.drawing_up import draw_up
from app.rules.portable.page.layout import CELL, MARGIN, Layout
from app.rules.portable.scenario import Data, Force, Map, Scenario, board_of
from app.rules.portable.scenery import country

_OPEN = Brush("open", "Open ground", "open", "paint", "Clears terrain and roads.")
_ROAD = Brush("road", "Road", "road", "paint", "Lies over terrain, and bridges a river.")


def _grid(drawn: Map) -> Grid:
    return grid(drawn.shape, drawn.columns, drawn.rows)


@lru_cache(maxsize=16)
def _centres(board: Grid) -> dict[str, Point]:
    layout = Layout(board)
    return {cell: ((x - MARGIN) / CELL, (layout.height - MARGIN - y) / CELL) for cell, (x, y) in layout.centres.items()}


def _painted(drawn: Map, terrain: Mapping[str, str], roads: Iterable[str]) -> Map:
    board = _grid(drawn)
    kinds = {kind: tuple(cell for cell in board.cells if terrain.get(cell) == kind) for kind in terrain.values()}
    return replace(
        drawn,
        terrain={kind: cells for kind, cells in kinds.items() if cells},
        roads=tuple(cell for cell in dict.fromkeys(roads) if cell in board),
        labels={cell: label for cell, label in drawn.labels.items() if cell in board},
    )


def _generated(landscape: str, scenario: Scenario, data: Data, seed: str) -> Scenario:
    held = {unit.at for force in scenario.forces.values() for unit in force.units}
    return replace(scenario, map=_painted(scenario.map, *country(_grid(scenario.map), landscape, seed, held)))


def _facings(scenario: Scenario, data: Data) -> dict[str, str]:
    return {facing: COMPASS[facing].capitalize() for facing in _grid(scenario.map).facings}


@dataclass(frozen=True, kw_only=True)
class _Drafting(Drafting):
    def check_ground(self, scenario: Scenario, data: Data) -> None:
        if unknown := set(scenario.map.terrain) - set(data.terrain):
            raise Refusal(f"There is no terrain {min(unknown)!r}. Use {listing(data.terrain)}.")
        board_of(scenario.map)
        units = (unit.at for force in scenario.forces.values() for unit in force.units)
        for cell in (*scenario.map.labels, *scenario.tie_break.hold, *units):
            self.point(scenario, cell)

    def extent(self, scenario: Scenario) -> Point:
        layout = Layout(_grid(scenario.map))
        return (layout.width - 2 * MARGIN) / CELL, (layout.height - 2 * MARGIN) / CELL

    def resized(self, scenario: Scenario, extent: Point) -> Scenario:
        columns = extent[0] / (0.87 if scenario.map.shape == "hex" else 1)
        return replace(scenario, map=replace(scenario.map, columns=round(columns), rows=round(extent[1])))

    def refit(self, before: Scenario, after: Scenario, data: Data) -> Scenario:
        board, old = _grid(after.map), board_of(before.map)
        if (old.shape, old.columns, old.rows) == (board.shape, board.columns, board.rows):
            return after
        after = replace(
            after,
            map=_painted(after.map, old.terrain, old.roads),
            tie_break=replace(after.tie_break, hold=tuple(cell for cell in after.tie_break.hold if cell in board)),
            forces={side: _shifted(force, board, board.rows - old.rows) for side, force in after.forces.items()},
        )
        for side, force in after.forces.items():
            if all(unit.type in data.units for unit in force.units):
                units = draw_up(after, data, side, list(force.units))
                after = replace(after, forces=after.forces | {side: replace(force, units=units)})
        return after

    def frame(self, scenario: Scenario, ground: Any) -> Frame:
        return Frame(MARGIN, ground.height - MARGIN, CELL, *self.extent(scenario))

    def point(self, scenario: Scenario, place: Place) -> Point:
        if not isinstance(place, str):
            return place
        if place not in (board := _grid(scenario.map)):
            raise Refusal(f"{place[:20]!r} is not on a board that runs from A1 to {board.cells[-1]}.")
        return _centres(board)[place]

    def place(self, scenario: Scenario, point: Point) -> str:
        centres = _centres(_grid(scenario.map))
        return min(centres, key=lambda cell: dist(centres[cell], point))

    def brushes(self, data: Data) -> tuple[Brush, ...]:
        return *(Brush(key, e.name, e.looks, "paint", e.text) for key, e in data.terrain.items()), _ROAD, _OPEN

    def draw(self, scenario: Scenario, data: Data, brush: Brush, points: Sequence[Point]) -> tuple[Scenario, str]:
        board, cells = board_of(scenario.map), [self.place(scenario, each) for each in points]
        terrain, roads = board.terrain, [*board.roads]
        if brush == _ROAD:
            roads += cells
        elif brush == _OPEN:
            terrain = {cell: kind for cell, kind in terrain.items() if cell not in cells}
            roads = [cell for cell in roads if cell not in cells]
        else:
            terrain = terrain | dict.fromkeys(cells, brush.id)
        return replace(scenario, map=_painted(scenario.map, terrain, roads)), ""


def _shifted(force: Force, board: Grid, rows: int) -> Force:
    """An army on the north edge stays on it, and every facing is one that the board has."""
    facing = force.facing if force.facing in board.facings else "S" if force.facing[:1] in ("S", "W") else "N"
    units = tuple(
        replace(
            unit,
            at=f"{unit.at[0]}{int(unit.at[1:]) + rows * facing.startswith('S')}",
            facing=unit.facing if unit.facing in board.facings else None,
        )
        for unit in force.units
    )
    return replace(force, facing=facing, units=units)


DRAFTING = _Drafting(
    blank={
        "map": {"columns": 10, "rows": 9},
        "forces": {"blue": {"facing": "N", "units": []}, "red": {"facing": "S", "units": []}},
    },
    lengths="cells",
    is_grid=True,
    size=(
        Setting("map.shape", "Cells", choices=lambda scenario, data: {"square": "Squares", "hex": "Hexes"}),
        Setting("map.columns", "Columns"),
        Setting("map.rows", "Rows"),
    ),
    battle=(
        Setting("first", "Moves first", choices=sides, blank="Decided by the dice"),
        Setting("tie_break.side", "Wins if nobody tires", choices=sides, blank="Whoever holds more objectives"),
        Setting("pick_up", "Hold the armies to a pick-up game's size"),
    ),
    force=(Setting("facing", "Faces", choices=_facings),),
    things=(
        Things("tie_break.hold", "Objective", "objective", new=lambda at, data: at),
        Things("map.labels", "Place name", "label", (Setting("", "Name"),), lambda at, data: "Name"),
        Things(
            "forces.*.units",
            "Unit",
            "unit",
            (
                Setting("name", "Name"),
                Setting("quality", "Quality"),
                Setting("under_strength", "SP under strength"),
                Setting("facing", "Faces", choices=_facings, blank="As its army does"),
                Setting(
                    "limbered",
                    "Starts limbered",
                    when=lambda unit, data: unit.type in data.units and data.units[unit.type].role == "gun",
                ),
            ),
        ),
    ),
    landscapes={
        key: (name, partial(_generated, key))
        for key, name in {"valley": "River valley", "downs": "Downs", "woodland": "Woodland"}.items()
    },
)
