"""What one unit might do next, most wanted first."""

from collections.abc import Iterator

from app.engine.state import PUBLIC
from app.engine.table.shapes import Point, length
from app.rules.dirtside import catalogue, limits
from app.rules.dirtside.bot import engineers, hooks, infantry, shooting, support, weights
from app.rules.dirtside.bot.hooks import Idea, Prospect
from app.rules.dirtside.bot.marching import March
from app.rules.dirtside.bot.outlook import Outlook
from app.rules.dirtside.drills import Activate, DischargeSmoke, Rally, TakePosture
from app.rules.dirtside.field import so_far
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.state import Confidence, Unit


def orders_for(outlook: Outlook, unit: Unit, goal: Point | None) -> Iterator[UnitOrder]:
    """They need not be legal. A unit with no goal is off the table."""
    field, ideas = outlook.field, (*support.ideas(outlook, unit),)
    duty = limits.duty_of(field, unit)
    if duty and not duty.kinds:
        return
    if duty and unit.confidence == Confidence.BROKEN:
        yield Rally(unit.id)
    if goal:
        march = March(outlook, unit, goal)
        prospect = Prospect(unit, march.at, march.goal, march.to_go, march.barrier, march.gives, march.takes)
        ideas = (*ideas, *infantry.ideas(march), *engineers.ideas(field, prospect), *_fighting(march))
        ideas = hooks.IDEAS(ideas, field.game, prospect)
    for idea in sorted(ideas, key=lambda idea: -idea.rank):
        yield from (order for order in idea.orders if not duty or order.kind() in duty.kinds)
    if duty and (duty.compulsory or not unit.acting):
        yield from limits.offers(field, unit, catalogue.unit_kinds(field.game))


def _fighting(march: March) -> Iterator[Idea]:
    unit, field, acting = march.unit, march.field, so_far(march.unit)
    standing = march.field.standing(unit)
    if not unit.acting and unit.seen_by == PUBLIC and any(each.systems_down for each in standing):
        yield Idea(weights.IDLE, [Activate(unit.id)])
    if unit.confidence <= Confidence.SHAKEN:
        needs_nerve = unit.confidence == Confidence.BROKEN or march.field.is_infantry(unit)
        yield Idea(weights.TASK if needs_nerve and march.gives < 0.3 else weights.IDLE, [Rally(unit.id)])
    if not acting.volleys and "move" not in acting.done:
        yield Idea(weights.BEFORE_MOVING, _fire_first(march))
    yield Idea(weights.MOVE, march.moves())
    if unit.seen_by != PUBLIC:
        yield Idea(weights.AFTER_MOVING, shooting.fire(field, unit))
        return
    if march.takes and acting.stage != "second" and not any(each.posture for each in standing):
        yield Idea(weights.AFTER_MOVING + 0.5, [TakePosture(unit.id)])
    if "second" not in acting.volleys:
        yield Idea(weights.AFTER_MOVING, shooting.fire(field, unit))
    if march.takes > 0.5 and not (march.gives or acting.volleys or any(each.puff for each in standing)):
        yield Idea(weights.IDLE, [DischargeSmoke(unit.id)])


def _fire_first(march: March) -> Iterator[UnitOrder]:
    """Unless the shot is better from where it is going."""
    if march.gives and march.stops and march.gives >= (stop := march.stops[0]).gives:
        is_far = march.leader.cost(stop.path) > march.leader.pace.bmf / 2 and length(stop.path) > 1
        yield from shooting.fire(march.field, march.unit, fast=is_far)
