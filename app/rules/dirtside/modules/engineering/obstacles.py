"""The kinds of obstacle, the ground that each covers, and what it does to movement (EN-7, EN-13, EN-14, EN-16)."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from typing import Literal

from app.engine.table.shapes import Point, closest, moved, rounded
from app.engine.table.terrain import Feature
from app.rules.dirtside.field import Field, field_of
from app.rules.dirtside.going import going_in, worst
from app.rules.dirtside.hooks import Footing, Passage
from app.rules.dirtside.state import Battle, Preparation
from app.rules.dirtside.works.loads import LAID

MODULE_ID = "engineering"
WIRE, CRATER, EXPEDIENT, DELIBERATE, CHARGES = "wire", "crater", "expedient-ditch", "deliberate-ditch", "charges"
_CRATER_CORNERS = 16


@dataclass(frozen=True)
class Kind:
    """`allowance` is the usual limit, in inches of a line or in number. A crater's `width` is that off a road."""

    name: str
    shape: Literal["line", "point"]
    rule: str
    allowance: int
    width: float = 0
    needs_control: bool = True


KINDS = {
    WIRE: Kind("Wire", "line", "EN-16", 36, 0.25, needs_control=False),
    EXPEDIENT: Kind("Expedient ditch", "line", "EN-14", 18, 0.5, needs_control=False),
    DELIBERATE: Kind("Deliberate ditch", "line", "EN-14", 18, 0.5),
    CRATER: Kind("Crater", "point", "EN-13", 4, 1),
    CHARGES: Kind("Charges on a bridge", "point", "EN-8", 4),
}


def feature_of(field: Field, obstacle: Preparation) -> Feature:
    kind = KINDS[obstacle.kind]
    if kind.shape == "line":
        return Feature(kind=obstacle.kind, points=obstacle.points, width=kind.width)
    centre, width = obstacle.points[0], kind.width
    if roads := [each for each in field.ground.at(centre) if each.width and field.terrain(each).passage]:
        road = max(roads, key=lambda each: each.width)
        # On the crown of the road, so that none of its width is left.
        centre, width = on_centre_line(road, centre)[0], road.width
    corners = (moved(centre, 360 * number / _CRATER_CORNERS, width / 2) for number in range(_CRATER_CORNERS))
    return Feature(kind=obstacle.kind, points=tuple(map(rounded, corners)))


def features_of(field: Field, obstacles: Iterable[Preparation]) -> list[Feature]:
    """Charges have none."""
    return [feature_of(field, each) for each in obstacles if each.kind != CHARGES]


def on_centre_line(line: Feature, at: Point) -> tuple[Point, float]:
    """The nearest point of a line feature's middle, and how far along it that is."""
    found, gone = [], 0.0
    for a, b in pairwise(line.points):
        near = closest(a, b, at)
        found.append((near, gone + dist(a, near)))
        gone += dist(a, b)
    return min(found, key=lambda each: dist(each[0], at))


def footing(found: Footing, game: Battle, passage: Passage) -> Footing:
    """An obstacle counts on a road or a bridge too. Only a bridgelayer's bridge carries anything over it."""
    if not (obstacles := [each for each in passage.features if each.kind in KINDS]):
        return found
    field, columns = field_of(game), passage.pace.columns
    rules = tuple(KINDS[each.kind].rule for each in obstacles)
    if any(LAID in field.terrain(each).traits for each in passage.features):
        return Footing(found.going, (*rules, *found.rules), found.edge)
    goings = [going_in(field.terrain(each), columns) for each in obstacles]
    if "grav" in columns:
        rules, option = ("EN-7", *rules), game.modules[MODULE_ID]["grav"]
        if option == "as_tracked":
            goings = [going_in(field.terrain(each), ("tracked",)) for each in obstacles]
        goings += ["D"] * (option == "difficult")
    return Footing(worst(found.going, *goings), (*rules, *found.rules), found.edge and "X" not in goings)


def bridging(rules: tuple[str, ...], game: Battle, gap: Feature) -> tuple[str, ...]:
    return (*rules, KINDS[gap.kind].rule) if gap.kind in KINDS else rules
