"""Artillery, aircraft and the defence against them."""

from collections.abc import Iterator
from math import dist

from app.engine.errors import Refusal
from app.engine.table.shapes import Point
from app.rules.dirtside import bursts
from app.rules.dirtside.aircraft.passes import AirStrike, DropOrdnance, craft_of
from app.rules.dirtside.artillery.ammunition import rounds_of
from app.rules.dirtside.artillery.battery import guns_of
from app.rules.dirtside.artillery.calls import CallFire, spotters_of, why_not_on_call
from app.rules.dirtside.artillery.gun_drill import CounterBattery, Reload, Relocate
from app.rules.dirtside.artillery.landing import burst_of
from app.rules.dirtside.bot import weights
from app.rules.dirtside.bot.hooks import Idea
from app.rules.dirtside.bot.outlook import Force, Outlook
from app.rules.dirtside.bot.shooting import volley_worth
from app.rules.dirtside.drills import SwitchSensors
from app.rules.dirtside.field import Field, so_far
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.state import Unit

# The least that is worth a round of ammunition, in elements put out.
A_ROUND = 0.45
# The share of a target that is still there when the fire lands, if it is free to move first.
SLOW_TO_LEAVE = 0.4
DANGER_CLOSE = 3.0
STRIKES_TRIED = 3


def ideas(outlook: Outlook, unit: Unit) -> Iterator[Idea]:
    field = outlook.field
    if craft_of(field, unit):
        yield Idea(weights.TASK, _sorties(outlook, unit))
    elif guns_of(field, unit):
        yield Idea(weights.TASK, _gun_drill(outlook, unit))
    if unit.id in outlook.friends and not unit.under and "call_fire" not in so_far(unit).done:
        yield Idea(weights.TASK - 0.25, _calls(outlook, unit))
    if any((design := field.design(each)) and design.ads for each in field.standing(unit)):
        ways = (field.mobility(each) for each in field.elements.values() if each.side != unit.side and each.is_live)
        if any(way and way.kind == "aerospace" for way in ways):
            yield Idea(weights.TASK, [SwitchSensors(unit.id)])


def _gun_drill(outlook: Outlook, unit: Unit) -> Iterator[UnitOrder]:
    field = outlook.field
    yield from (each for each in CounterBattery.candidates(field, unit) if each.round != "harassing")
    if not {"hef", "mak"}.intersection(rounds_of(field.game, unit)):
        yield from Reload.candidates(field, unit)
    theirs = (field.design(each) for each in field.elements.values() if each.side != unit.side and each.is_live)
    if unit.fired and unit.fired.times > 1 and any(design and design.radar for design in theirs):
        yield Relocate(unit.id)


def _toll(outlook: Outlook, burst: bursts.Burst, at: Point) -> float:
    """What a burst there can expect to put out, or nothing if friends are too near."""
    field = outlook.field
    if any(each.side == outlook.side for each in field.near(at, DANGER_CLOSE)):
        return 0
    under = bursts.known_under(field, outlook.side, at)
    return sum(sum(burst.odds(field, each)) / 2 for each in under)


def _calls(outlook: Outlook, unit: Unit) -> Iterator[CallFire]:
    """Effective fire on the best target in sight. An observer with nothing better harasses infantry."""
    field = outlook.field
    batteries = (each for each in field.army(unit.side) if guns_of(field, each))
    for battery in (each for each in batteries if not why_not_on_call(field, unit, each)):
        if not (spotters := spotters_of(field, unit, battery)):
            continue
        seen = [enemy for enemy in outlook.enemies if field.sees_point(spotters[0], enemy.body.at)]
        calls = [
            (_toll(outlook, burst_of(field, guns_of(field, battery), round_, (at,)), at) * _stays(enemy), at, round_)
            for round_ in ("hef", "mak")
            if round_ in rounds_of(field.game, battery)
            for enemy in seen
            for at in [enemy.body.at]
        ]
        if calls and (best := max(calls))[0] >= A_ROUND:
            yield CallFire(unit.id, best[1], "hef" if best[2] == "hef" else "mak", "converged", battery.id)
        if spotters[0].role == "observer":
            on_foot = (each for each in seen if each.body.troops and not each.unit.under_fire)
            clear = (each for each in on_foot if all(dist(each.at, own.at) > 9 for own in outlook.friends.values()))
            yield from (CallFire(unit.id, each.at, "harassing", battery=battery.id) for each in clear)


def _stays(enemy: Force) -> float:
    return 1 if enemy.unit.activated or enemy.body.dug_in or enemy.body.troops else SLOW_TO_LEAVE


def _sorties(outlook: Outlook, unit: Unit) -> Iterator[UnitOrder]:
    field = outlook.field
    drops = DropOrdnance.candidates(field, unit)
    sorties: list[tuple[float, UnitOrder]] = [
        (_toll(outlook, bursts.deadfall(each.round, each.loads), each.at) - A_ROUND * each.loads / 3, each)
        for each in drops
    ]
    armour = sorted((each for each in outlook.enemies if each.body.design), key=lambda each: _to_objective(field, each))
    for enemy in armour[:STRIKES_TRIED]:
        try:
            strike = AirStrike(unit.id, enemy.body.id).check(field, unit)
        except Refusal:
            continue
        sorties.append((volley_worth(field, [strike.aim(field)]), strike))
    yield from (order for value, order in sorted(sorties, key=lambda each: -each[0]) if value > weights.SHOT)


def _to_objective(field: Field, enemy: Force) -> float:
    return min((dist(enemy.at, each.at) for each in field.progress.objectives), default=0)
