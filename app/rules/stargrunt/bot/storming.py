"""When to assault, and the choices that come up in one."""

from collections.abc import Iterator
from math import dist

from app.engine.questions import Choose, Pick
from app.rules.stargrunt.assault.orders import Assault
from app.rules.stargrunt.bot import weights
from app.rules.stargrunt.bot.marching import March
from app.rules.stargrunt.bot.outlook import Outlook
from app.rules.stargrunt.state import Confidence, Unit


def _might(outlook: Outlook, unit: Unit) -> float:
    suits = outlook.field.setup.troops[unit.troops].power_armour
    return len(unit.fit) * (1 + suits) * unit.quality * (0.6 + 0.1 * unit.confidence)


def _edge(outlook: Outlook, unit: Unit, target: Unit) -> float:
    """1 is an even fight."""
    return _might(outlook, unit) / _might(outlook, target) * (1 + 0.15 * len(target.suppression))


def assaults(march: March) -> Iterator[Assault]:
    """Unchecked: on the nearest enemy that it outmatches."""
    outlook, unit = march.outlook, march.unit
    near = (each for each in outlook.enemies if dist(each.at, march.at) <= 2.5 * march.pace and each.unit.is_infantry)
    for enemy in sorted(near, key=lambda each: dist(each.at, march.at)):
        last_chance = outlook.turns_left == 1 and outlook.contests(enemy.unit)
        if enemy.unit.confidence > Confidence.ROUTED and _edge(outlook, unit, enemy.unit) >= 1.2 - last_chance / 2:
            yield Assault(unit.id, enemy.unit.id)
            return


def assault_worth(march: March, order: Assault) -> float:
    """For an order that has been checked. It is halved, since it takes both actions."""
    outlook, target = march.outlook, march.field.units[order.target]
    charges, at_once, in_two, driven_out = (odds for _, odds in order.preview(march.field).chances)
    # A pinned defender may not get its final defensive fire.
    arrives = at_once + (in_two - at_once) * (0.5 + 0.12 * len(target.suppression))
    edge = _edge(outlook, march.unit, target)
    wins = driven_out + (1 - driven_out) * arrives * edge**2 / (1 + edge**2)
    prize, risk = weights.ASSAULT, weights.REPULSE
    if outlook.contests(target):
        prize *= weights.ON_OBJECTIVE * (2 if outlook.turns_left <= 2 else 1)
    elif not march.to_go:
        # It would have to leave its objective, and might have no time to get back.
        prize *= 0.6 * (outlook.turns_left > 2)
    else:
        prize /= march.urgency
    return charges * (wins * prize - (1 - wins) * risk) / 2


def choose(outlook: Outlook, pick: Pick) -> Choose:
    unit, other = outlook.field.in_play(pick.unit), outlook.field.in_play(pick.other)
    wanted = pick.absent
    if pick.topic == "follow_through" and unit and other and not outlook.contests(unit):
        wanted = "follow" if _edge(outlook, unit, other) > 1 else wanted
    return Choose(next((choice.id for choice in pick.choices if choice.id == wanted), pick.choices[0].id))
