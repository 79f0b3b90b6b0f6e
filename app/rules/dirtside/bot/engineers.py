"""Bridgelayers, mines, demolition, repairs and digging."""

from collections.abc import Iterator
from math import dist

from app.engine.table.shapes import Point, point_along, rounded
from app.engine.table.terrain import Feature
from app.rules.dirtside.bot import weights
from app.rules.dirtside.bot.chart import first_of
from app.rules.dirtside.bot.hooks import Idea, Prospect
from app.rules.dirtside.field import Field
from app.rules.dirtside.mines.fields import is_engineer
from app.rules.dirtside.mines.orders import ClearMines, LayMines
from app.rules.dirtside.state import Unit
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.bridging import GAP, SPAN, UNLADEN, LayBridge, bridge_class, is_gap
from app.rules.dirtside.works.demolition import Demolish
from app.rules.dirtside.works.loads import borne_by
from app.rules.dirtside.works.upkeep import DigIn, Repair

# In inches: how far engineers go out of their way, and how near the enemy may come to a bridge that they guard.
DETOUR, TOO_NEAR = 8.0, 9.0


def spans(field: Field, unit: Unit) -> tuple[str, ...]:
    """The kinds of terrain that it has a bridge for."""
    if not any(bridge_class(field, each) and UNLADEN not in each.traits for each in field.standing(unit)):
        return ()
    gaps = (each for each in field.ground.tabletop.features if is_gap(field.terrain(each)))
    return tuple(sorted({each.kind for each in gaps if GAP in field.terrain(each).traits or 0 < each.width <= SPAN}))


def _bridges_near(field: Field, at: Point) -> list[Feature]:
    bridges = (each for each in field.ground.tabletop.features if field.terrain(each).bridge)
    return [each for each in bridges if dist(sites.middle(each), at) <= DETOUR]


def _far_side(field: Field, unit: Unit, kinds: tuple[str, ...]) -> Point | None:
    """Of the first gap between a bridgelayer and the nearest objective to be taken."""
    at, wanted = field.centre(unit), (each.at for each in field.progress.objectives if each.holder != unit.side)
    line = (at, min(wanted, key=lambda each: dist(at, each), default=at))
    gap = first_of(field, line, kinds)
    return rounded(point_along(line, gap[1] + 2 * SPAN)) if gap else None


def errand(field: Field, unit: Unit) -> Point | None:
    """A defender's engineers stay by their bridge, and anyone's make for a minefield that has been found."""
    if kinds := spans(field, unit):
        return _far_side(field, unit, kinds)
    if not any(is_engineer(field, each) for each in field.standing(unit)):
        return None
    at = field.centre(unit)
    if unit.side == field.setup.defender and _bridges_near(field, at):
        return at
    found = (each.at for each in field.progress.minefields if each.kind != "face_down" and each.side != unit.side)
    return min((each for each in found if dist(each, at) <= DETOUR), key=lambda each: dist(each, at), default=None)


def must_fall(field: Field, side: str, bridge: Feature) -> bool:
    """The attacker is about to have it, and no friend is on it."""
    is_close = field.to_nearest_enemy(side, sites.middle(bridge)) <= TOO_NEAR
    return side == field.setup.defender and is_close and all(each.side != side for each in borne_by(field, bridge))


def ideas(field: Field, prospect: Prospect) -> Iterator[Idea]:
    unit = prospect.unit
    if prospect.barrier:
        lays = LayBridge.candidates(field, unit)
        yield Idea(weights.TASK, (each for each in lays if sites.sites(field)[each.site] == prospect.barrier))
    yield Idea(weights.TASK, ClearMines.candidates(field, unit))
    yield Idea(weights.TASK, (each for each in Demolish.candidates(field, unit) if _is_wanted(field, unit, each)))
    yield Idea(weights.TASK, Repair.candidates(field, unit))
    if not prospect.to_go:
        yield Idea(weights.IDLE, DigIn.candidates(field, unit))
    if prospect.takes and len(field.near(prospect.at, DETOUR / 2)) == len(field.standing(unit)):
        yield Idea(weights.BEFORE_MOVING, LayMines.candidates(field, unit))


def _is_wanted(field: Field, unit: Unit, order: Demolish) -> bool:
    site = sites.sites(field).get(order.site)
    return site is None or (field.terrain(site).bridge and must_fall(field, unit.side, site))
