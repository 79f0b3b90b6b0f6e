"""Which shots are worth weighing, and what each is worth by the odds that the rules give."""

from collections.abc import Iterator
from heapq import nlargest
from math import dist

from app.rules.stargrunt.artillery import missions
from app.rules.stargrunt.artillery.orders import SPREAD, RequestFire
from app.rules.stargrunt.artillery.state import Warhead
from app.rules.stargrunt.bot import weights
from app.rules.stargrunt.bot.outlook import Force, Outlook
from app.rules.stargrunt.fire import Fire
from app.rules.stargrunt.order import FireOrder
from app.rules.stargrunt.snipers import Snipe
from app.rules.stargrunt.state import SNIPER, Confidence, Unit
from app.rules.stargrunt.vehicles.gunnery import FireHeavy, pieces
from app.rules.stargrunt.vehicles.tank_hunting import FireAtVehicle
from app.rules.stargrunt.volley import casualty_chance, effect_chance

# The second target is worked out in full only if the estimate puts it this close to the first.
TARGETS_TRIED, CLOSE_CALL = 2, 0.85


def importance(outlook: Outlook, target: Unit) -> float:
    if target.confidence <= Confidence.BROKEN:
        return 0.5 if target.confidence == Confidence.BROKEN else 0.1
    return (weights.ON_OBJECTIVE if outlook.contests(target) else 1) * (1 if target.activated else weights.YET_TO_ACT)


def shot_worth(outlook: Outlook, order: FireOrder) -> float:
    """For an order that has been checked."""
    field, target = outlook.field, outlook.field.units[order.target]
    if target.vehicle and isinstance(order, FireHeavy | FireAtVehicle):
        laden = any(each.aboard == target.id for each in field.units.values())
        return weights.VEHICLE * (1 + laden / 2) * order.knock_out_chance(field)
    if isinstance(order, Fire):
        volley = order.volley(field)
        effect, harm = effect_chance(target, volley), casualty_chance(field, target, volley) if target.is_real else 0
    else:
        # A preview gives the chance of any effect first, and then that of a casualty.
        effect, harm, *_ = (*(odds for _, odds in order.preview(field).chances), 0, 0)
    pinning = weights.SUPPRESSION[len(target.suppression)] * effect
    if not target.is_real:
        return pinning * (1 if target.turned_up else weights.MARKER_FIRE)
    return (pinning + weights.CASUALTY * harm) * importance(outlook, target)


def in_sight(outlook: Outlook, unit: Unit) -> list[Force]:
    eye = outlook.field.eye(unit)
    return [enemy for enemy in outlook.enemies if outlook.chart.clear(eye, enemy.at)]


def shots(outlook: Outlook, unit: Unit, seen: list[Force]) -> Iterator[FireOrder]:
    """Unchecked: each of its ways of firing, at the few targets that promise most."""
    own = outlook.friends[unit.id]

    def promise(enemy: Force) -> float:
        shifts = outlook.chart.cover(enemy.at, own.at) + enemy.unit.in_position
        fresh = (1 + weights.SUPPRESSION[len(enemy.unit.suppression)]) * (1 if enemy.unit.is_real else 0.3)
        return own.harm(dist(own.at, enemy.at), shifts, False) * fresh * importance(outlook, enemy.unit)

    on_foot = nlargest(TARGETS_TRIED, (each for each in seen if not each.unit.vehicle and promise(each)), key=promise)
    on_foot = [each for each in on_foot if promise(each) >= CLOSE_CALL * promise(on_foot[0])]
    vehicles = nlargest(TARGETS_TRIED, (each for each in seen if each.unit.vehicle), key=promise)
    for mount in range(len(pieces(outlook.field, unit))):
        yield from (FireHeavy(unit.id, enemy.unit.id, mount) for enemy in on_foot + vehicles)
    if unit.is_infantry:
        yield from ((Snipe if SNIPER in unit.traits else Fire)(unit.id, enemy.unit.id) for enemy in on_foot)
        yield from (FireAtVehicle(unit.id, enemy.unit.id) for enemy in vehicles)


def barrages(outlook: Outlook, unit: Unit, seen: list[Force]) -> Iterator[tuple[float, RequestFire]]:
    """Unchecked, each with its worth if granted: on enemies who will stay put, clear of where friends will be."""
    view = outlook.view
    for battery in view.setup.batteries:
        if battery.side != unit.side or battery.delay >= outlook.turns_left or missions.pending(view, battery.id):
            continue
        # Squads have their own fighting to do, and would give up a hiding place for a call that may be refused.
        if not unit.level and f"observer-{battery.id}" not in unit.traits:
            continue
        safe = battery.radius + SPREAD * (1 + battery.delay / 2)
        best, most = None, 0.0
        for enemy in seen:
            if all(dist(friend.at, enemy.at) > safe for friend in outlook.friends.values()):
                under = (each for each in outlook.enemies if dist(each.at, enemy.at) <= battery.radius + SPREAD / 2)
                if (worth := sum(_sitting(each.unit, battery.delay) for each in under)) > most:
                    best, most = enemy, worth
        if best:
            warhead: Warhead = "anti-armour" if best.unit.vehicle else "anti-personnel"
            chits = min(1, view.progress.support.chits_left(unit.side))
            yield weights.BARRAGE * min(most, 1.5), RequestFire(unit.id, battery.id, best.at, warhead, chits)


def _sitting(enemy: Unit, delay: int) -> float:
    """How good a target it will still be when the rounds fall."""
    stays = enemy.in_position or len(enemy.suppression) > 1 or (enemy.activated and not delay)
    return (1 if enemy.is_real or enemy.turned_up else 0.5) * (1 if stays else 0.3) * (0.5 if enemy.vehicle else 1)
