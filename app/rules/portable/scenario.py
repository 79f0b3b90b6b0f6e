"""The format of data and scenario files, and laying a scenario out on the table."""

from typing import Annotated

from msgspec import Meta

from app.engine import system
from app.engine.errors import Refusal, listing
from app.engine.grid import Grid, Shape, grid
from app.engine.state import Game, Id, Name, Record
from app.rules.portable.state import Battle, Board, Extent, Progress, Quality, Setup, Terrain, TieBreak, Unit, UnitType


class Data(Record, frozen=True):
    units: dict[Id, UnitType]
    terrain: dict[Id, Terrain]


class Map(Record, frozen=True, kw_only=True):
    """Each place is a cell ("B3") or a block between two corners ("C2-J3")."""

    shape: Shape = "square"
    columns: Extent
    rows: Extent
    terrain: dict[Id, tuple[str, ...]] = {}
    roads: tuple[str, ...] = ()
    labels: dict[str, Name] = {}


class Placed(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    short: Name | None = None
    type: Id
    at: str
    quality: Quality = "average"
    # The SP that it is short of before the battle. They do not count toward exhaustion.
    under_strength: Annotated[int, Meta(ge=0, le=11)] = 0
    facing: str | None = None
    limbered: bool = False
    traits: tuple[Id, ...] = ()


class Force(Record, frozen=True, kw_only=True):
    facing: str
    units: tuple[Placed, ...]


class Scenario(system.Scenario, frozen=True, kw_only=True):
    map: Map
    forces: dict[Id, Force]
    turns: Annotated[int, Meta(ge=1, le=100)] = 15
    first: Id | None = None
    tie_break: TieBreak = TieBreak()
    # Pick-up armies are held to the size limit of PW-GR-1; a historical order of battle is not.
    pick_up: bool = False
    rules: tuple[str, ...] = ()


def lay_out(scenario: Scenario, data: Data, options: dict[str, str]) -> Battle:
    units: dict[str, Unit] = {}
    for side, force in scenario.forces.items():
        most = scenario.map.columns * 3 // 2
        if scenario.pick_up and len(force.units) > most:
            raise Refusal(f"A pick-up army on this board has at most {most} units; {side} has more.", "PW-GR-1")
        for placed in force.units:
            if placed.id in units:
                raise Refusal(f"Two units have the id {placed.id!r}. Give each its own.")
            units[placed.id] = unit_of(placed, side, force, data, options)
    for key in scenario.map.terrain:
        if key not in data.terrain:
            raise Refusal(f"There is no terrain {key!r}. Use {listing(data.terrain)}.")
    used = {unit.type for unit in units.values()}
    used |= {other for key in used if (other := data.units[key].remount)}
    setup = Setup(
        scenario=scenario.id,
        name=scenario.name,
        summary=scenario.summary,
        teaching=scenario.teaching,
        sides=scenario.sides,
        options=options,
        board=board_of(scenario.map),
        types={key: kind for key, kind in data.units.items() if key in used},
        terrain={key: data.terrain[key] for key in scenario.map.terrain},
        turns=scenario.turns,
        first=scenario.first,
        tie_break=scenario.tie_break,
        rules=scenario.rules,
    )
    return Game(setup=setup, progress=Progress(), units=dict(sorted(units.items())))


def unit_of(placed: Placed, side: str, force: Force, data: Data, options: dict[str, str]) -> Unit:
    if placed.type not in data.units:
        raise Refusal(f"{placed.name} has the unknown type {placed.type!r}. Use {listing(data.units)}.")
    kind = data.units[placed.type]
    sp = kind.sheet_sp if options["strength"] == "sheet" and kind.sheet_sp else kind.sp
    if options["quality_sp"] == "on" and kind.fights:
        sp = min(12, max(1, sp + {"elite": 1, "average": 0, "poor": -1}[placed.quality]))
    sp = max(1, sp - placed.under_strength)
    return Unit(
        id=placed.id,
        name=placed.name,
        short=placed.short or placed.name,
        side=side,
        type=placed.type,
        quality=placed.quality,
        sp=sp,
        full_sp=sp,
        at=placed.at,
        facing=placed.facing or force.facing,
        limbered=placed.limbered,
        traits=placed.traits,
    )


def board_of(drawn: Map) -> Board:
    cells, terrain = grid(drawn.shape, drawn.columns, drawn.rows), dict[str, str]()
    for key, places in drawn.terrain.items():
        for cell in _cells(cells, places):
            if terrain.setdefault(cell, key) != key:
                raise Refusal(f"{cell} is both {terrain[cell]} and {key}. A square has one terrain.", "PW-GR-1")
    roads = tuple(dict.fromkeys(_cells(cells, drawn.roads)))
    return Board(
        shape=drawn.shape, columns=drawn.columns, rows=drawn.rows, terrain=terrain, roads=roads, labels=drawn.labels
    )


def _cells(board: Grid, places: tuple[str, ...]) -> list[str]:
    cells: list[str] = []
    for place in places:
        first, _, last = place.partition("-")
        corners = (first, last or first)
        if not all(corner in board for corner in corners):
            raise Refusal(f"{place!r} is not on a board that runs from A1 to {board.cells[-1]}.")
        (west, east), (south, north) = sorted(c[0] for c in corners), sorted(int(c[1:]) for c in corners)
        cells += [cell for cell in board.cells if west <= cell[0] <= east and south <= int(cell[1:]) <= north]
    return cells
