"""The street as it is drawn once: its terrain with roofs, windscreens and lids, and the light."""

from dataclasses import dataclass, replace
from math import dist

from app.engine.page.ground import Ground, ground_of
from app.engine.page.layout import METRES, Layout
from app.engine.table.shapes import Path, Point
from app.engine.table.terrain import Tabletop
from app.rules.shadowrun.state import CHASE, Setup

# A chase has no table, so it is drawn on a sheet of this size.
ROAD_SHEET = Tabletop(width=45, depth=36)
# Rectangles on a four-cornered feature: from and to along it, then across it, as shares.
_DETAILS = {
    "building": ((0.04, 0.96, 0.08, 0.92), (0.1, 0.2, 0.2, 0.42), (0.76, 0.9, 0.58, 0.8)),
    "car": ((0.24, 0.84, 0.12, 0.88), (0.38, 0.72, 0.1, 0.9)),
    "crate": ((0.08, 0.47, 0.14, 0.86), (0.53, 0.92, 0.14, 0.86)),
}


@dataclass(frozen=True)
class Street(Ground):
    is_chase: bool
    # Over the whole table, such as `partial-light`.
    conditions: tuple[str, ...]


def layout_of(setup: Setup) -> Layout:
    return Layout(ROAD_SHEET if setup.arena == CHASE else setup.table, METRES)


def draw_ground(setup: Setup) -> Street:
    layout = layout_of(setup)
    ground = ground_of(layout, setup.terrain)
    boxes = {
        layout.points(each.points): each.points
        for each in layout.table.features
        if len(each.points) == 4 and not each.width
    }
    shapes = [
        replace(shape, slopes=[layout.points(_patch(box, *shares)) for shares in _DETAILS[shape.looks]])
        if shape.looks in _DETAILS and (box := boxes.get(shape.points))
        else shape
        for shape in ground.shapes
    ]
    # Roads are drawn again without kerbs, so that they join. The rest stands on them, and smoke hangs over it all.
    roads = [shape for shape in shapes if shape.looks == "road"]
    roads += [replace(road, looks="sr-junction") for road in reversed(roads[:-1])]
    shapes = roads + sorted((each for each in shapes if each.looks != "road"), key=lambda each: each.looks == "smoke")
    return Street(**vars(replace(ground, shapes=shapes)), is_chase=setup.arena == CHASE, conditions=setup.visibility)


def _patch(corners: Path, start: float, end: float, left: float, right: float) -> Path:
    a, b, c, d = corners if dist(*corners[:2]) >= dist(*corners[1:3]) else (*corners[1:], corners[0])
    shares = ((start, left), (end, left), (end, right), (start, right))
    return tuple(_between(_between(a, b, along), _between(d, c, along), across) for along, across in shares)


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
