"""Getting troops to the fight, on the ground or by air, and into it."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from app.engine.table.shapes import length, mean
from app.rules.dirtside.assault.order import CloseAssault
from app.rules.dirtside.bot import shooting, weights
from app.rules.dirtside.bot.hooks import Idea
from app.rules.dirtside.bot.marching import March
from app.rules.dirtside.field import Field, so_far
from app.rules.dirtside.going import pace_of
from app.rules.dirtside.mounted_fire import FireFromCarriers
from app.rules.dirtside.movement import Move
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.state import Confidence, Element, Unit
from app.rules.dirtside.transport import BESIDE, Load, Unload, has_room, is_carrier
from app.rules.dirtside.vtol import ChangeMode, PopUp, is_vtol, rules_to_pop_up

# Troops get out when they are this far beyond a move from their goal, and get in when they are this many moves off.
LAST_INCHES, LONG_WALK = 3.0, 4
# The strength, for each of the defender's, with which they will charge.
ODDS_TO_CHARGE = 1.3


def ideas(march: March) -> Iterator[Idea]:
    field, unit = march.field, march.unit
    riders = [each for each in field.members(unit) if each.status == "aboard"]
    if march.group == "foot":
        yield Idea(weights.TASK, _assaults(march))
        yield Idea(weights.MOVE + 0.5, _mounting(march))
    if riders and _should_unload(march, riders):
        yield Idea(weights.BEFORE_MOVING + 0.5, _unloading(march))
    elif march.group == "all" and any(is_vtol(field, each) and not each.is_airborne for each in march.party):
        yield Idea(weights.TASK, [ChangeMode(unit.id, mode="low")] * ("change_mode" not in so_far(unit).done))
    if riders:
        yield Idea(weights.IDLE, FireFromCarriers.candidates(field, unit))
    if not (unit.acting or march.gives or march.captures):
        yield Idea(weights.BEFORE_MOVING, _pop_ups(march))


def _strength(field: Field, unit: Unit) -> float:
    each = ((1.5 if (troops := field.troops(e)) and troops.powered else 1) + e.dug_in / 3 for e in field.standing(unit))
    return sum(each) * (0.6 if unit.confidence <= Confidence.SHAKEN else 1)


def _assaults(march: March) -> Iterator[CloseAssault]:
    """Out of a prepared position only to retake an objective."""
    field, unit = march.field, march.unit
    if unit.acting or ((unit.under or march.force.body.dug_in) and not march.captures):
        return
    for order in CloseAssault.candidates(field, unit):
        ours = sum(_strength(field, field.units[key]) for key in (unit.id, *order.allies))
        is_in_the_way = march.captures and dist(field.centre(field.units[order.target]), march.goal) <= LAST_INCHES
        odds = ODDS_TO_CHARGE / (march.urgency if is_in_the_way else 1)
        if ours >= odds * _strength(field, field.units[order.target]):
            yield order


def _is_boat(field: Field, element: Element) -> bool:
    return bool((mobility := field.mobility(element)) and mobility.kind == "boat")


def _should_unload(march: March, riders: list[Element]) -> bool:
    field, carrier = march.field, march.leader.element
    if march.group == "foot":
        return "load" not in so_far(march.unit).done and not _is_far(march)
    if all(each.immobilised for each in march.party) or (_is_boat(field, carrier) and length(march.way) < BESIDE):
        return True
    is_near = dist(carrier.at, march.goal) <= LAST_INCHES + pace_of(field, riders[0]).bmf
    # A carrier on the ground takes an unguarded objective by itself.
    drives_on = march.captures and not is_vtol(field, carrier) and march.outlook.to_enemy(march.goal) > LAST_INCHES
    return is_near and not drives_on


def _unloading(march: March) -> Iterator[UnitOrder]:
    if any(each.is_airborne for each in march.field.standing(march.unit)):
        yield ChangeMode(march.unit.id, mode="grounded")
    yield Unload(march.unit.id)
    if _is_boat(march.field, march.leader.element):
        # Each runs on until it grounds.
        yield Move(march.unit.id, (march.goal,))


def _is_far(march: March) -> bool:
    return dist(march.at, march.goal) > LAST_INCHES + LONG_WALK * march.leader.pace.bmf


def _mounting(march: March) -> Iterator[UnitOrder]:
    """The teams board, or else walk back to their carriers."""
    field, unit = march.field, march.unit
    able = (each for each in field.standing(unit) if is_carrier(field, each) and not each.immobilised)
    carriers = [each for each in able if not (_is_boat(field, each) or each.is_airborne)]
    free = [each for each in carriers if has_room(field, each, [*field.passengers(each), march.party[0]])]
    if free and _is_far(march) and not so_far(unit).done:
        yield Load(unit.id)
        yield Move(unit.id, (mean([each.at for each in free]),), formation="close", group="foot")


def _pop_ups(march: March) -> Iterator[PopUp]:
    field, unit = march.field, march.unit
    if risers := [each for each in field.standing(unit) if rules_to_pop_up(field, each)]:
        risen = field.supposing(replace(each, popped_up=True) for each in risers)
        for value, volley in shooting.volleys(risen, unit):
            if value >= weights.REACTION:
                yield PopUp(unit.id, volley.target)
