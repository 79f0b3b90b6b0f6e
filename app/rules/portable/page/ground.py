"""The part of the map that never changes."""

from dataclasses import dataclass

from app.rules.portable.page.layout import MARGIN, Layout, layout_of, points
from app.rules.portable.state import Setup, Terrain


@dataclass(frozen=True)
class Ground:
    layout: Layout
    width: int
    height: int
    looks: dict[str, str]
    # By look: the outline of each stretch of that terrain, as SVG path data.
    borders: dict[str, str]
    roads: str
    bridges: list[str]
    labels: dict[str, str]
    objectives: tuple[str, ...]
    rulers: list[tuple[str, int, int]]
    key: list[Terrain]


def draw_ground(setup: Setup) -> Ground:
    layout, board = layout_of(setup), setup.board
    grid = layout.grid
    looks = {cell: setup.terrain[board.terrain[cell]].looks if cell in board.terrain else "open" for cell in grid.cells}
    borders: dict[str, str] = {}
    for cell in board.terrain:
        for facing in grid.facings:
            if looks.get(grid.ahead(cell, facing) or "") != looks[cell]:
                borders[looks[cell]] = borders.get(looks[cell], "") + f"M{points(layout.edge(cell, facing))}"
    columns = [(cell[0], x, layout.height - MARGIN // 4) for cell, (x, _) in layout.centres.items() if cell[1:] == "1"]
    rows = [(cell[1:], MARGIN // 2, y + 6) for cell, (_, y) in layout.centres.items() if cell[0] == "A"]
    return Ground(
        layout=layout,
        width=layout.width,
        height=layout.height,
        looks=looks,
        borders=borders,
        roads=_roads(layout, board.roads),
        bridges=[cell for cell in board.roads if looks[cell] == "river"],
        labels=board.labels,
        objectives=setup.tie_break.hold,
        rulers=columns + rows,
        key=list(setup.terrain.values()),
    )


def _roads(layout: Layout, cells: tuple[str, ...]) -> str:
    """Each cell draws its half of every link. A road's end runs straight on to the far edge of its cell."""
    grid, path = layout.grid, ""
    for cell in cells:
        ways = [facing for near, facing in grid.neighbours[cell].items() if near in cells] or ["N"]
        if len(ways) == 1:
            ways.append(grid.turned(ways[0], len(grid.facings) // 2))
        ends = [layout.edge_middle(cell, facing) for facing in ways]
        path += "".join(f"M{points([ends[0], layout.centres[cell], end])}" for end in ends[1:])
    return path
