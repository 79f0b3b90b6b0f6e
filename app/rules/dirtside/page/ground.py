"""The terrain. It is drawn with the scene and not under it, since engineers and gunners change it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from msgspec import structs

from app.engine.page.ground import Ground, Shape, ground_of
from app.engine.page.layout import INCHES, Layout
from app.engine.table.shapes import Point, bounds, paces, point_along
from app.engine.table.survey import survey
from app.engine.table.terrain import Feature, Tabletop
from app.rules.dirtside.field import OPEN, STEPS_TO_A_LEVEL, Field
from app.rules.dirtside.state import Setup

# From the bottom up. Any other look lies with the woods.
_LAYERS = (
    ("hill",),
    ("wood",),
    ("water",),
    ("sand", "mud", "pebbles", "shallows"),
    ("sea-hill", "low-kelp", "kelp", "reef"),
    ("deep", "surf", "turbulence", "frigid", "current"),
    ("road",),
    ("ford", "rocks", "ditch", "deep-ditch", "crater", "wire"),
    ("lane", "bridge", "building"),
)
_LAYER = {looks: number for number, layer in enumerate(_LAYERS) for looks in layer}
# Inches between the arrows of a current.
_ARROWS_APART = 4


@dataclass(frozen=True)
class _Look:
    name: str
    text: str
    looks: str


@dataclass(frozen=True)
class Landscape:
    ground: Ground
    # (place, bearing) of the arrows on currents.
    arrows: list[tuple[Point, float]]


def draw_ground(setup: Setup) -> Ground:
    """The bare table."""
    return ground_of(Layout(structs.replace(setup.table, features=()), INCHES), {})


def landscape_of(field: Field) -> Landscape:
    used = {OPEN, *(each.kind for each in field.ground.tabletop.features)}
    looks = tuple((key, _Look(e.name, e.text, e.looks)) for key, e in field.setup.terrain.items() if key in used)
    return _landscape(field.ground.tabletop, looks, tuple((each.name, each.at) for each in field.progress.objectives))


@lru_cache(maxsize=64)
def _landscape(
    table: Tabletop, looks: tuple[tuple[str, _Look], ...], objectives: tuple[tuple[str, Point], ...]
) -> Landscape:
    features = tuple(structs.replace(each, level=each.level // STEPS_TO_A_LEVEL) for each in table.features)
    layout = Layout(structs.replace(table, features=features), INCHES)
    ground = ground_of(layout, dict(looks), objectives)
    shapes = sorted(ground.shapes, key=_layer)
    # All shores are drawn before any sea, so that none shows where two seas overlap.
    shapes[:0] = [replace(shape, looks="ds-shore") for shape in shapes if _layer(shape) < 0]
    arrows = [(layout.xy(at), each.flow) for each in features if each.flow is not None for at in _spread(table, each)]
    return Landscape(replace(ground, shapes=shapes), arrows)


def _layer(shape: Shape) -> int:
    """A sea lies under its islands, and a river over the woods that it runs through."""
    return -1 if shape.looks == "water" and not shape.width else _LAYER.get(shape.looks, _LAYER["wood"])


def _spread(table: Tabletop, feature: Feature) -> list[Point]:
    if feature.width:
        return [point_along(feature.points, inches) for inches in paces(feature.points, _ARROWS_APART)[:-1]]
    ground = survey(structs.replace(table, features=(feature,)), ())
    west, south, east, north = (int(each) for each in bounds(feature.points))
    columns = range(max(west, 0) + 1, min(east, int(table.width)) + 1, _ARROWS_APART)
    rows = range(max(south, 0) + 1, min(north, int(table.depth)) + 1, _ARROWS_APART)
    return [(x, y) for x in columns for y in rows if ground.at((x, y))]
