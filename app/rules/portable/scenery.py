"""A board made from a seed: a river across it, a road through a village, and clumps of hills and woods."""

from itertools import cycle
from random import Random

from app.engine.grid import Grid

# (terrain, clumps on a board of 100 cells, most cells in one)
_CLUMPS = {
    "valley": (("hill", 2.3, 3), ("wood", 4, 3), ("ditch", 1, 2)),
    "downs": (("hill", 4, 5), ("wood", 2, 3), ("fortification", 0.6, 1)),
    "woodland": (("wood", 6, 4), ("hill", 1, 3), ("impassable", 1, 1)),
}


def country(board: Grid, landscape: str, seed: str, held: set[str]) -> tuple[dict[str, str], list[str]]:
    """Terrain by cell, and the road. `held` cells are left passable."""
    random, terrain = Random(seed), dict[str, str]()
    middle = (board.rows + 1) // 2
    road = _road(board, random)
    if landscape == "valley":
        terrain |= dict.fromkeys(_river(board, random, middle, road), "river")
    beside = [cell for cell in road if cell not in terrain and 0 < abs(int(cell[1:]) - middle) <= 2]
    _clump(board, random, terrain, random.choice(beside or road), "built-up", 2, set(road))
    inland = [cell for cell in board.cells if 1 < int(cell[1:]) < board.rows and cell not in road]
    # The two halves take turns, so that neither side gets all the cover.
    halves = cycle([[cell for cell in inland if (int(cell[1:]) > middle) == north] for north in (False, True)])
    for kind, clumps, most in _CLUMPS[landscape]:
        for _ in range(int(clumps * len(board.cells) / 100 + random.random())):
            free = [cell for cell in next(halves) if not terrain.keys() & {cell, *board.neighbours[cell]}]
            if free:
                _clump(
                    board, random, terrain, random.choice(free), kind, random.randint((most + 1) // 2, most), {*road}
                )
    return {cell: kind for cell, kind in terrain.items() if kind != "impassable" or cell not in held}, road


def _road(board: Grid, random: Random) -> list[str]:
    """South to north, with one bend well short of the river."""
    column = random.randrange(board.columns // 3, board.columns - board.columns // 3)
    road, aside = [f"{chr(ord('A') + column)}1"], board.turned("N", random.choice((-1, 1)))
    for step in range(board.rows + 1):
        if ahead := board.ahead(road[-1], aside if step == 1 else "N"):
            road.append(ahead)
    return road


def _river(board: Grid, random: Random, middle: int, road: list[str]) -> list[str]:
    river = [f"A{middle + random.choice((0, 1))}"]
    while ord(river[-1][0]) - ord("A") < board.columns - 1:
        here = river[-1]
        onward = [cell for cell in board.neighbours[here] if cell[0] > here[0]]
        if board.shape == "square" and here not in road and len(river) > 1 and river[-2][0] != here[0]:
            onward += [cell for cell in board.neighbours[here] if cell[0] == here[0] and random.random() < 0.7]
        near = [cell for cell in onward if 0 <= int(cell[1:]) - middle <= 1]
        river.append(random.choice(near or onward))
    return river


def _clump(
    board: Grid, random: Random, terrain: dict[str, str], start: str, kind: str, size: int, barred: set[str]
) -> None:
    cells = [start]
    terrain[start] = kind
    for _ in range(size - 1):
        if free := [near for cell in cells for near in board.neighbours[cell] if near not in {*terrain, *barred}]:
            cells.append(random.choice(free))
            terrain[cells[-1]] = kind
