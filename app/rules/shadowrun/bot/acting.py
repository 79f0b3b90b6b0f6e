"""An action: every plan for the character is listed, and the first step of the best is taken."""

from collections.abc import Iterator

from app.rules.shadowrun import catalogue, hooks, limits
from app.rules.shadowrun.bot import attacks, driving, places, weapons
from app.rules.shadowrun.bot.plans import SPARE, Plan, allowed, marks
from app.rules.shadowrun.drills import EndAction, StandUp
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.fire import Fire
from app.rules.shadowrun.hidden import Search, Signal
from app.rules.shadowrun.melee import Strike
from app.rules.shadowrun.order import CharacterOrder
from app.rules.shadowrun.state import Unit
from app.rules.shadowrun.throwing import TakeAim, Throw

# A hidden friend is called out once it has an enemy in sight this near.
_AMBUSH_RANGE = 15
# Someone prone is easier to strike, and no harder to shoot.
_MELEE_RANGE = 6


def _plans(field: Field, unit: Unit) -> Iterator[Plan]:
    targets = limits.bound_to(field, unit) or marks(field, unit, 3)
    if attack := attacks.best_attack(field, unit, targets):
        yield attack
    yield from places.moves(field, unit)
    yield from weapons.changes(field, unit)
    yield from driving.plans(field, unit)
    if unit.prone:
        yield Plan(0.4 if field.near(unit, _MELEE_RANGE) else 0.1, StandUp(unit.id))
    for arm in (each for each in Fire.arms(field, unit) if each.rounds):
        yield from (Plan(SPARE, TakeAim(unit.id, each.id, arm.id)) for each in targets[:1])
    if not field.enemies(unit):
        yield Plan(SPARE, Search(unit.id))
    for signal in Signal.candidates(field, unit):
        friend = field.units[signal.friend]
        if any(field.sighting(friend, enemy).seen for enemy in field.near(friend, _AMBUSH_RANGE)):
            yield Plan(2, signal)


def ranked(field: Field, unit: Unit) -> Iterator[Plan]:
    """Those that are legal and worth more than nothing, best first."""
    kinds = catalogue.kinds(field.game)
    for plan in sorted(hooks.PLANS(tuple(_plans(field, unit)), field.game, unit), key=lambda plan: -plan.worth):
        if plan.worth > 0 and type(plan.order) in kinds and (order := allowed(field, unit, plan.order)):
            yield Plan(plan.worth, order)


def next_order(field: Field, unit: Unit) -> CharacterOrder:
    order = next(ranked(field, unit), Plan(0, EndAction(unit.id))).order
    return attacks.perfected(field, unit, order) if isinstance(order, Fire | Strike | Throw) else order
