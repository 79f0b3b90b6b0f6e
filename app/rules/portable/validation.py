"""Whether a battle's records fit together. Scenario files, imports and a referee's edits all come through here."""

from app.engine.errors import Refusal, listing
from app.engine.grid import Grid, grid
from app.rules.portable.state import Battle, Setup, Unit

SMALLEST_BOARD = 8
MOST_UNITS = 400


def validate(game: Battle) -> None:
    setup, progress = game.setup, game.progress
    board = grid(setup.board.shape, setup.board.columns, setup.board.rows)
    _validate_setup(setup, board)
    if len(game.units) > MOST_UNITS:
        raise Refusal(f"A battle has at most {MOST_UNITS} units.")
    stacks: dict[str, list[Unit]] = {}
    for unit in game.units.values():
        _validate_unit(setup, board, unit)
        if unit.at:
            stacks.setdefault(unit.at, []).append(unit)
    for cell, stack in stacks.items():
        slots = {setup.types[unit.type].slot for unit in stack}
        if len(slots) < len(stack) or len({unit.side for unit in stack}) > 1:
            raise Refusal(f"{listing((unit.name for unit in stack), 'and')} cannot share {cell}.", "PW-GR-6")
        for gun in (unit for unit in stack if unit.limbered):
            if setup.types[gun.type].role != "gun" or "transport" not in slots:
                raise Refusal(f"{gun.name} cannot be limbered: that takes a gun and a transport together.", "PW-MV-6")
    if {unit.side for unit in game.units.values()} != {side.id for side in setup.sides}:
        raise Refusal("Each side needs at least one unit, and each unit one of the two sides.")
    _require_sides(setup, progress.side, *progress.exhausted)
    _require_cells(board, *(marker.at for marker in game.markers.values() if marker.at is not None))
    if progress.active:
        _require_cells(board, *progress.active.path)
        if progress.active.unit not in game.units:
            raise Refusal(f"The active unit {progress.active.unit!r} does not exist.")


def _validate_setup(setup: Setup, board: Grid) -> None:
    if len(setup.sides) != 2:
        raise Refusal("A battle has exactly two sides.")
    if min(board.columns, board.rows) < SMALLEST_BOARD:
        raise Refusal(f"The board is at least {SMALLEST_BOARD} by {SMALLEST_BOARD}.", "PW-GR-1")
    _require_sides(setup, setup.first, setup.tie_break.side)
    _require_cells(board, *setup.board.terrain, *setup.board.roads, *setup.board.labels, *setup.tie_break.hold)
    unknown = set(setup.board.terrain.values()) - set(setup.terrain)
    unknown |= {kind.remount for kind in setup.types.values() if kind.remount} - set(setup.types)
    if unknown:
        raise Refusal(f"The battle uses {listing(sorted(unknown), 'and')} without describing it.")


def _validate_unit(setup: Setup, board: Grid, unit: Unit) -> None:
    if unit.type not in setup.types:
        raise Refusal(f"{unit.name} has the unknown type {unit.type!r}.")
    if unit.facing not in board.facings:
        raise Refusal(f"{unit.name} must face {listing(board.facings)}.", "PW-GR-3")
    if unit.sp > unit.full_sp or (unit.sp == 0) != (unit.at is None):
        raise Refusal(f"{unit.name} needs both a place and 1 to {unit.full_sp} SP, or neither.", "PW-UN-9")
    if unit.at is not None:
        _require_cells(board, unit.at)
        terrain = setup.terrain.get(setup.board.terrain.get(unit.at, ""))
        if terrain and terrain.impassable:
            raise Refusal(f"{unit.name} cannot stand in {unit.at}, which is impassable.", "PW-TE-7")


def _require_sides(setup: Setup, *named: str | None) -> None:
    sides = [side.id for side in setup.sides]
    for side in named:
        if side is not None and side not in sides:
            raise Refusal(f"There is no side {side!r}. The sides are {listing(sides, 'and')}.")


def _require_cells(board: Grid, *cells: str) -> None:
    for cell in cells:
        if cell not in board:
            raise Refusal(f"{cell!r} is not on a board that runs from A1 to {board.cells[-1]}.")
