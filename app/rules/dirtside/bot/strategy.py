"""Which unit goes for which objective, and when to call an end."""

from collections import Counter
from math import dist

from app.engine.table.shapes import Point, rounded, towards
from app.rules.dirtside.bot import weights
from app.rules.dirtside.bot.outlook import Force, Outlook
from app.rules.dirtside.field import Field
from app.rules.dirtside.objectives import value_of
from app.rules.dirtside.state import Confidence, Objective

# In inches: how near an enemy threatens an objective, and how far off one seems for each unit already sent to it.
THREATENED, ENOUGH = 14.0, 12.0
# How far behind the front a supporting unit keeps.
IN_SUPPORT = 8.0


def _holds_ground(field: Field, force: Force) -> bool:
    """It has troops, or guns and not wings or a keel, and the will to use them."""
    if force.unit.confidence <= Confidence.BROKEN:
        return False
    for each in field.members(force.unit):
        design, mobility = field.design(each), field.mobility(each)
        if each.troops and each.role != "observer":
            return True
        if design and mobility and design.weapons and not each.immobilised:
            is_ashore = not all(field.in_water(objective.at) for objective in field.progress.objectives)
            if mobility.kind != "vtol" and not (mobility.kind == "boat" and is_ashore):
                return True
    return False


def _stays_put(field: Field, force: Force) -> bool:
    designs = (field.design(each) for each, _ in force.sorts)
    return any(design and (design.artillery or design.command_centre or design.radar) for design in designs)


def _remoteness(outlook: Outlook, force: Force, objective: Objective) -> float:
    """In inches. One that is held and quiet needs nobody."""
    is_quiet = objective.holder == outlook.side and outlook.to_enemy(objective.at) > THREATENED
    value = value_of(outlook.field, objective) or weights.USUAL_VALUE
    return dist(force.at, objective.at) - 2 * value + 4 * (objective.holder == outlook.side) + 40 * is_quiet


def goals(outlook: Outlook) -> dict[str, Point]:
    """The nearest pair of a unit and an objective is matched first. A prepared position is left only to retake one."""
    field, objectives = outlook.field, outlook.field.progress.objectives
    found = {key: force.at for key, force in outlook.friends.items()}
    free = [force for force in outlook.friends.values() if not _stays_put(field, force)]
    if not objectives:
        return found | {own.unit.id: enemy.at for own in free for enemy in outlook.nearest_enemies(own.at, 1)}
    line = [force for force in free if _holds_ground(field, force)]
    lost = [each for each in objectives if each.holder != outlook.side]
    pairs = [
        (_remoteness(outlook, force, each), force.unit.id, each)
        for force in line
        for each in _open_to(outlook, force, lost)
    ]
    sent: Counter[str] = Counter()
    while pairs:
        _, key, objective = min(pairs, key=lambda pair: pair[0] + ENOUGH * sent[pair[2].id])
        found[key], pairs = objective.at, [pair for pair in pairs if pair[1] != key]
        sent[objective.id] += 1
    for force in (each for each in free if each not in line and not each.body.dug_in and not each.unit.under):
        if lost or field.setup.defender != outlook.side:
            objective = min(objectives, key=lambda each: _remoteness(outlook, force, each))
            back = min(IN_SUPPORT, dist(objective.at, force.at))
            found[force.unit.id] = rounded(towards(objective.at, force.at, back)) if back else force.at
    return found


def _open_to(outlook: Outlook, force: Force, lost: list[Objective]) -> list[Objective]:
    objectives = list(outlook.field.progress.objectives)
    if force.body.dug_in or force.unit.under:
        return [each for each in lost if dist(force.at, each.at) < (THREATENED if force.body.design else 4)]
    if outlook.field.setup.defender == outlook.side:
        return [each for each in objectives if each in lost or outlook.to_enemy(each.at) <= THREATENED]
    return objectives


def is_won(field: Field, side: str) -> bool:
    """What it holds is worth more than the enemy's can be."""
    margin = 0
    for each in (each for each in field.progress.objectives if each.holder):
        value = value_of(field, each)
        margin += (value or 1) if each.holder == side else -(value or weights.TOP_VALUE)
    return margin > 0
