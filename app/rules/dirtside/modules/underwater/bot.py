"""How the computer fights under water."""

from collections.abc import Iterator
from math import dist

from app.engine.modules import Fill
from app.engine.state import PUBLIC
from app.engine.table.shapes import Point, rounded, towards
from app.rules.dirtside import bursts
from app.rules.dirtside.bot import hooks, weights
from app.rules.dirtside.bot.hooks import Idea, Prospect
from app.rules.dirtside.field import so_far
from app.rules.dirtside.modules.underwater.air import air_left
from app.rules.dirtside.modules.underwater.depth import ChangeDepth
from app.rules.dirtside.modules.underwater.depth_charges import DropDepthCharges
from app.rules.dirtside.modules.underwater.sea import Sea, sea_of
from app.rules.dirtside.modules.underwater.silence import RunSilent, Sweep
from app.rules.dirtside.state import Battle, Element, Unit

# In inches: how far a vessel with depth charges chases what is under water, and how far past it it runs.
CHASE, OVERRUN = 20.0, 4.0


def _ideas(sea: Sea, prospect: Prospect) -> Iterator[Idea]:
    field, unit = sea.field, prospect.unit
    if not (wet := [each for each in field.standing(unit) if sea.holds(each)]):
        return
    if "change_depth" not in so_far(unit).done:
        yield from _depths(sea, prospect, wet)
    yield Idea(weights.BEFORE_MOVING + 0.5, _depth_charges(sea, unit))
    if prospect.gives < weights.AMBUSH:
        yield Idea(weights.AFTER_MOVING + 0.25, Sweep.candidates(field, unit))
    if unit.seen_by == PUBLIC and sea.is_submerged(wet[0]):
        yield Idea(weights.IDLE + 0.5, [RunSilent(unit.id)])


def _depths(sea: Sea, prospect: Prospect, wet: list[Element]) -> Iterator[Idea]:
    """Up for air when it is gone, down for the cover of the seabed where it is to stay, and off it to travel."""
    unit, depth = prospect.unit, sea.depth(wet[0])
    if any(air_left(sea, each) <= (not prospect.takes) for each in wet):
        yield Idea(weights.URGENT, [ChangeDepth(unit.id, depth="surface")])
        return
    has_cover = sea.field.in_cover(wet)
    if has_cover and not prospect.to_go and depth != "bottom":
        yield Idea(weights.AFTER_MOVING + 0.75, [ChangeDepth(unit.id, depth="bottom")])
    elif depth == "surface" or (depth == "bottom" and has_cover and prospect.to_go and not prospect.gives):
        yield Idea(weights.MOVE + 0.25, [ChangeDepth(unit.id, depth="swimming")])


def _depth_charges(sea: Sea, unit: Unit) -> Iterator[DropDepthCharges]:
    """On an enemy, with no friend under the charges. The shock wave is a risk that it takes."""
    field = sea.field
    for order in sorted(DropDepthCharges.candidates(field, unit), key=lambda each: -min(each.loads, 2)):
        under = field.near(order.at, bursts.RADIUS) if order.at else []
        suits = [each for each in under if each.side != unit.side and bool(each.design) == (order.round == "mak")]
        if suits and len(suits) > sum(each.side == unit.side for each in under):
            yield order


def _errand(found: Point | None, game: Battle, unit: Unit) -> Point | None:
    """A vessel with depth charges runs over the nearest enemy that is under water, and on out of harm's way."""
    sea = sea_of(game)
    if found or not any(each.loads and sea.depth(each) == "surface" for each in sea.field.standing(unit)):
        return found
    at = sea.field.centre(unit)
    prey = (
        each.at for each in sea.field.enemies(unit.side) if sea.is_submerged(each) and 1 < dist(at, each.at) <= CHASE
    )
    if not (nearest := min(prey, key=lambda each: dist(at, each), default=None)):
        return None
    return rounded(sea.field.ground.clamped(towards(at, nearest, dist(at, nearest) + OVERRUN)))


FILLS: tuple[Fill, ...] = (
    hooks.IDEAS.filled_by(lambda ideas, game, prospect: (*ideas, *_ideas(sea_of(game), prospect))),
    hooks.ERRAND.filled_by(_errand),
)
