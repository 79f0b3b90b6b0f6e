"""Squares for an army that a scenario did not place."""

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.grid import grid
from app.rules.portable.scenario import Data, Placed, Scenario, board_of


def draw_up(scenario: Scenario, data: Data, side: str, units: list[Placed]) -> tuple[Placed, ...]:
    """A unit stands where its namesake did, or else one of its type. The rest fill the line from the middle."""
    old = scenario.forces[side].units
    squares = _squares(scenario, data, side)
    slots = {unit.id: data.units[unit.type].slot for unit in units}
    placed: dict[str, Placed] = {}
    held: set[tuple[str, str]] = set()

    def stand(unit: Placed, at: str, facing: str | None = None) -> None:
        if unit.id not in placed and at in squares and (at, slots[unit.id]) not in held:
            placed[unit.id] = replace(unit, at=at, facing=facing)
            held.add((at, slots[unit.id]))

    def stand_all(group: list[Placed], wanted: list[str]) -> None:
        for likeness in ("id", "type"):
            for unit in group:
                for before in (each for each in old if getattr(each, likeness) == getattr(unit, likeness)):
                    stand(unit, before.at, before.facing)
        for unit in group:
            for at in (*wanted, *squares):
                stand(unit, at)

    stand_all([unit for unit in units if slots[unit.id] == "fighting"], [])
    line = list(placed.values())
    teams = [unit for unit in units if slots[unit.id] == "transport"]
    for gun in (unit for unit in line if unit.limbered):
        for team in sorted(teams, key=lambda team: all((each.id, each.at) != (team.id, gun.at) for each in old)):
            stand(team, gun.at, next((each.facing for each in old if each.id == team.id), None))
    stand_all(teams, [unit.at for unit in line if data.units[unit.type].role == "gun"])
    stand_all([unit for unit in units if slots[unit.id] == "commander"], [unit.at for unit in line])
    if len(placed) < len(units):
        raise Refusal(f"The board has room for only {len(placed)} of these units. Use a larger one.", "PW-GR-1")
    return tuple(placed[unit.id] for unit in units)


def _squares(scenario: Scenario, data: Data, side: str) -> dict[str, None]:
    """Those that the side held, then the rest of its half: its own ranks first, from the middle outwards."""
    board, force = board_of(scenario.map), scenario.forces[side]
    cells = grid(board.shape, board.columns, board.rows)
    barred = {unit.at for key, other in scenario.forces.items() if key != side for unit in other.units}
    barred |= {cell for cell, key in board.terrain.items() if key in data.terrain and data.terrain[key].impassable}
    is_across = force.facing in ("E", "W")
    depth, width = (board.columns, board.rows) if is_across else (board.rows, board.columns)

    def rank_and_file(cell: str) -> tuple[int, int]:
        column, row = ord(cell[0]) - ord("A"), int(cell[1:]) - 1
        rank, file = (column, row) if is_across else (row, column)
        return (rank if force.facing[0] in "NE" else depth - 1 - rank), file

    own = [unit.at for unit in force.units if unit.at in cells]
    front = max((rank_and_file(cell)[0] for cell in own), default=1)

    def preference(cell: str) -> tuple[int, int]:
        rank, file = rank_and_file(cell)
        return front - rank if rank <= front else rank, abs(2 * file - width + 1)

    half = sorted((cell for cell in cells.cells if rank_and_file(cell)[0] < depth // 2), key=preference)
    return dict.fromkeys(cell for cell in (*own, *half) if cell not in barred)
