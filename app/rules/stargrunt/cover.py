"""Cover (SG-COV-4, SG-COV-5, SG-COV-9). A grade is its shift: 0 open, 1 soft, 2 hard."""

from functools import lru_cache
from math import dist

from app.engine.table.shapes import Circle, Point, bearing, in_arc
from app.engine.table.survey import Survey
from app.engine.table.terrain import Feature
from app.rules.stargrunt.field import TOUCHING, Field, field_of
from app.rules.stargrunt.state import Battle, Umpire, Unit
from app.rules.stargrunt.tape import whether

GRADES = ("in the open", "soft cover", "hard cover")
WHERE = ("in the open", "in soft cover", "in hard cover")
HARD = 2


@lru_cache(maxsize=1 << 14)
def _touched(ground: Survey, at: Point) -> tuple[tuple[Feature, bool], ...]:
    """Each feature that a figure there touches, and whether he is inside it."""
    touching = ground.touching(at, TOUCHING)
    inside = ground.at(at) if touching else ()
    return tuple((feature, feature in inside) for feature in touching)


def _wrecks(game: Battle) -> list[Circle]:
    """Each with how near to its centre a figure touches it."""
    return [
        (unit.centre, (game.setup.designs[unit.vehicle.design].size + 1) / 2 + TOUCHING)
        for unit in game.units.values()
        if unit.vehicle and unit.vehicle.wrecked
    ]


def cover_at(field: Field, at: Point, against: Point | None = None) -> int:
    """For one figure. With no fire to be against, anything that it touches counts."""
    if field.mapless:
        return 0
    for wreck, reach in field.game.derived(_wrecks):
        if dist(at, wreck) <= reach and (against is None or in_arc(at, bearing(at, against), 120, wreck)):
            return HARD
    best = 0
    for feature, inside in _touched(field.ground, at):
        kind = field.terrain(feature)
        all_round = inside and not kind.linear
        if kind.cover > best and (all_round or against is None or field.ground.crosses(against, at, feature)):
            best = kind.cover
    return best


def cover_of(field: Field, unit: Unit, against: Point | None = None) -> int:
    """The best grade that more than half its figures reach."""
    grades = sorted((cover_at(field, figure.at, against) for figure in unit.fit), reverse=True)
    return grades[len(grades) // 2] if grades else 0


def is_in_cover(umpire: Umpire, unit: Unit) -> bool:
    """For a resolution. On a real table `cover_of` knows of no cover."""
    return whether(umpire, unit.side, f"{unit.name} is in cover", lambda: cover_of(field_of(umpire.game), unit), True)
