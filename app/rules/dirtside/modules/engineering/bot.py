"""How the computer breaches obstacles, and fights for a rigged bridge."""

from collections.abc import Iterator
from math import dist

from app.engine.modules import Fill
from app.rules.dirtside.artillery.battery import guns_of
from app.rules.dirtside.artillery.calls import CallFire
from app.rules.dirtside.bot import hooks, weights
from app.rules.dirtside.bot.engineers import TOO_NEAR, must_fall
from app.rules.dirtside.bot.hooks import Idea, Prospect
from app.rules.dirtside.field import Field, field_of
from app.rules.dirtside.going import Mover
from app.rules.dirtside.modules.engineering.breaching import Breach, is_obstacle, why_not_breach
from app.rules.dirtside.modules.engineering.charges import FireAtBridge, FireCharges, is_permanent
from app.rules.dirtside.modules.engineering.markers import SHELLED, UNDER_FIRE, WEAKENED, key_of
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.state import Battle, Unit
from app.rules.dirtside.works import sites

# In inches: how near a bridge an attacker begins to think of it.
IN_PROSPECT = 20.0


def _opens(kinds: tuple[str, ...], game: Battle, unit: Unit) -> tuple[str, ...]:
    """The obstacles that stop some of it, and that some of it can breach. A defender leaves its own alone."""
    field = field_of(game)
    if unit.side == field.setup.defender:
        return kinds
    obstacles = {each.kind: each for each in field.progress.works if is_obstacle(field.terrain(each))}
    sorts = {(each.design, each.troops, each.role): each for each in field.standing(unit)}.values()
    opened = (
        kind
        for kind, obstacle in obstacles.items()
        if any(not why_not_breach(field, each, obstacle) for each in sorts)
        and any(Mover(field, each).footing((obstacle,)).going == "X" for each in sorts)
    )
    return (*kinds, *opened)


def _breaches(field: Field, prospect: Prospect) -> Iterator[Breach]:
    """With covering fire if it has any to give."""
    orders = Breach.candidates(field, prospect.unit)
    wanted = (each for each in orders if sites.sites(field)[each.site] == prospect.barrier)
    yield from sorted(wanted, key=lambda each: bool(each.target) != bool(prospect.gives))


def _ideas(field: Field, prospect: Prospect) -> Iterator[Idea]:
    unit = prospect.unit
    if prospect.barrier:
        yield Idea(weights.TASK + 0.25, _breaches(field, prospect))
    rigged = FireCharges.candidates(field, unit)
    yield Idea(weights.URGENT, (each for each in rigged if must_fall(field, unit.side, sites.sites(field)[each.site])))
    if field.setup.defender not in (None, unit.side):
        yield Idea(weights.TASK - 0.5, _spoiling(field, prospect))


def _spoiling(field: Field, prospect: Prospect) -> Iterator[UnitOrder]:
    """Any bridge may be rigged. Shells on it spoil a demolition for good, and direct fire does for a turn."""
    unit, lying = prospect.unit, field.game.markers
    for key, bridge in sites.sites_of(field, is_permanent).items():
        at = sites.middle(bridge)
        if dist(at, prospect.at) > IN_PROSPECT or any(key_of(kind, key) in lying for kind in (SHELLED, WEAKENED)):
            continue
        if not prospect.gives or any(each.role == "observer" for each in field.standing(unit)):
            batteries = (each for each in field.army(unit.side) if guns_of(field, each))
            yield from (CallFire(unit.id, at, "harassing", battery=each.id) for each in batteries)
        if key_of(UNDER_FIRE, key) not in lying and dist(at, prospect.at) <= TOO_NEAR + 4:
            yield FireAtBridge(unit.id, site=key)


FILLS: tuple[Fill, ...] = (
    hooks.OPENS.filled_by(_opens),
    hooks.IDEAS.filled_by(lambda ideas, game, prospect: (*ideas, *_ideas(field_of(game), prospect))),
)
