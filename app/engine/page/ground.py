"""The part of a free-measure map that never changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import dist
from typing import Protocol

from app.engine.page.layout import Layout
from app.engine.table.shapes import Path, Point, bounds, mean, towards
from app.engine.table.terrain import Feature, Tabletop

# From the bottom up. Any other look lies between the hills and the water.
_LAYERS = {"hill": 0, "water": 2, "road": 3, "ford": 4, "crest": 5, "trench": 5, "hedge": 6, "wall": 6, "building": 7}


class Terrain(Protocol):
    """A game's kind of terrain. `looks` names a `t-` style in tabletop.css, and a pattern if it has one."""

    @property
    def name(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def looks(self) -> str: ...


@dataclass(frozen=True)
class Shape:
    looks: str
    points: str
    # 0 for an area.
    width: float
    level: int
    # The slopes of a roof, in order round it.
    slopes: list[str]


@dataclass(frozen=True)
class Ground:
    layout: Layout
    width: int
    height: int
    shapes: list[Shape]
    labels: list[tuple[str, Point]]
    # (distance, x) along the south edge, and (distance, y) up the west.
    columns: list[tuple[int, float]]
    rows: list[tuple[int, float]]
    key: list[Terrain]


def ground_of(layout: Layout, terrain: Mapping[str, Terrain], objectives: Sequence[tuple[str, Point]] = ()) -> Ground:
    """The names of features keep clear of the objectives, which the scene draws."""
    table, step = layout.table, layout.length.square
    shapes = [_shape(layout, feature, terrain[feature.kind].looks) for feature in table.features]
    goals = {name for name, _ in objectives}
    named = [feature for feature in table.features if feature.name and feature.name not in goals]
    return Ground(
        layout=layout,
        width=layout.width,
        height=layout.height,
        shapes=sorted(shapes, key=lambda shape: (_LAYERS.get(shape.looks, 1), shape.level)),
        labels=_labels(layout, named, objectives),
        columns=[(n, layout.xy((n, 0))[0]) for n in range(step, int(table.width), step)],
        rows=[(n, layout.xy((0, n))[1]) for n in range(step, int(table.depth), step)],
        key=list(terrain.values()),
    )


def _shape(layout: Layout, feature: Feature, looks: str) -> Shape:
    roofed = looks == "building" and len(feature.points) == 4 and not feature.width
    slopes = [layout.points(slope) for slope in _hipped_roof(feature.points)] if roofed else []
    return Shape(looks, layout.points(feature.points), round(feature.width * layout.scale, 1), feature.level, slopes)


def _hipped_roof(corners: Path) -> list[Path]:
    a, b, c, d = corners if dist(*corners[:2]) >= dist(*corners[1:3]) else (*corners[1:], corners[0])
    left, right, hip = mean([d, a]), mean([b, c]), dist(b, c) * 0.4
    near, far = towards(left, right, hip), towards(right, left, hip)
    return [(a, b, far, near), (b, c, far), (c, d, near, far), (d, a, near)]


def _labels(
    layout: Layout, features: list[Feature], objectives: Sequence[tuple[str, Point]]
) -> list[tuple[str, Point]]:
    """Each is moved up or down until it is clear of the objectives and the other names, or else left out."""
    line = 22 * layout.px
    flags = [(name, layout.xy(at)) for name, at in objectives]
    taken = [(name, (x, y + shift * line)) for name, (x, y) in flags for shift in (-0.5, 0.6)]
    for feature in features:
        x, y = layout.xy(_label_at(layout.table, feature))
        beside = [at[1] for name, at in taken if abs(at[0] - x) < (len(name) + len(feature.name)) * 4.5 * layout.px]
        heights = (round(y + shift * line) for shift in (0, 1, -1, 2, -2))
        if clear := next((each for each in heights if all(abs(each - other) > 0.9 * line for other in beside)), None):
            taken.append((feature.name, (x, clear)))
    return taken[2 * len(flags) :]


def _label_at(table: Tabletop, feature: Feature) -> Point:
    _, south, _, north = bounds(feature.points)
    middle = len(feature.points) // 2
    x, y = mean(feature.points[middle - 1 : middle + 1] if feature.width else feature.points)
    if not feature.width and north - south < 5:
        y = south - 0.9
    return min(max(x, 4), table.width - 4), min(max(y, 1), table.depth - 1.5)
