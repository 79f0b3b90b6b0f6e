"""Where to go: behind cover, into a better shot, or close enough to strike."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist, inf

from msgspec.structs import replace

from app.engine.table.shapes import Path, Point, bearing, closest, length, mean, moved, rounded, towards
from app.engine.table.terrain import Feature
from app.rules.shadowrun.blows import guard, reach
from app.rules.shadowrun.bot.attacks import best_attack, exposure
from app.rules.shadowrun.bot.plans import SPARE, Plan, allowed, harm, marks, paid, supposing, worth_of
from app.rules.shadowrun.chase.conveyances import vehicle_of
from app.rules.shadowrun.chase.motoring import Drive
from app.rules.shadowrun.field import ARMS_LENGTH, Field
from app.rules.shadowrun.fire import BURST, Fire
from app.rules.shadowrun.interception import interceptors
from app.rules.shadowrun.movement import CONTACT, Move, allowance, is_rough, route_to
from app.rules.shadowrun.shots import BANDS, Shot
from app.rules.shadowrun.state import Unit

Journey = Move | Drive

# The short range of a pistol, less a margin.
_POINT_BLANK = 4.5
_INTERCEPTED = 0.15
# For each metre gained on the enemy, so that a stand-off is broken: with a gun to fire, and without.
_URGE, _URGE_UNARMED = 0.003, 0.03


def danger(field: Field, unit: Unit) -> float:
    """What it stands to lose there to the guns of the nearest enemies."""
    shots = []
    for enemy in marks(field, unit, 3):
        for arm in [each for each in Fire.arms(field, enemy) if each.rounds][:1]:
            sighting, burst = field.sighting(enemy, unit), arm.mode in ("BF", "FA")
            rounds, kick = (BURST, BURST) if burst else (1, 0)
            shot = Shot(
                game=field.game, unit=enemy, target=unit, arm=arm, sighting=sighting, rounds=rounds, recoil=kick, pool=2
            )
            in_reach = shot.band < len(BANDS) and shot.barrier <= shot.single_power(sighting.metres)
            shots.append(harm(field.game, unit, shot.outcomes()) if in_reach else 0)
    return sum(shots) / len(shots) if shots else 0


def after(field: Field, unit: Unit, order: Journey) -> Field:
    """The field once it has arrived."""
    path = (unit.at, *order.path)
    metres, acting = length(path), paid(field, unit, order)
    party = [
        replace(each, at=path[-1], moved=each.moved + metres, heading=bearing(path[0], path[-1]))
        for each in field.party(unit)
    ]
    if isinstance(order, Move):
        party = [replace(each, gait="run" if order.run else "walk") for each in party]
        return supposing(field, replace(acting, rough=is_rough(field, path)), *party)
    driven = {"driven_in": field.game.progress.turn, "speed": round(metres)}
    party = [replace(each, course=replace(each.course, **driven)) if each.profile.vehicle else each for each in party]
    return supposing(field, acting, *party)


def _way(field: Field, unit: Unit, goal: Point) -> Path:
    """Straight there if it can, since finding a route costs far more."""
    keep_out = field.keep_out(unit)
    if field.ground.cost((unit.at, goal), field.going, keep_out) < inf:
        return (goal,)
    return (field.ground.route(unit.at, goal, field.going, keep_out) or (unit.at, goal))[1:13]


def journeys(field: Field, unit: Unit, goal: Point) -> Iterator[Journey]:
    """A walk as far as that goes, and a run if it goes further."""
    if not field.ground.passable(goal := rounded(goal), field.going):
        return
    way = _way(field, unit, goal)
    if vehicle_of(field.game, unit):
        yield Drive(unit.id, way)
        return
    for run in (False, True):
        path = field.ground.cut((unit.at, *way), field.going, allowance(field, unit, run), field.keep_out(unit))[1:]
        yield Move(unit.id, path, run)
        if path[-1:] == (goal,):
            return


def striking_place(field: Field, unit: Unit, target: Unit) -> Point:
    """At the full length of its weapon."""
    return towards(target.at, unit.at, CONTACT + reach(field.game, unit, guard(field.game, unit)))


def _middle(feature: Feature, near: Point) -> Point:
    if not feature.width:
        return mean(feature.points)
    return min((closest(a, b, near) for a, b in pairwise(feature.points)), key=lambda at: dist(at, near))


def _shelters(field: Field, unit: Unit, enemy: Unit) -> Iterator[Point]:
    """Behind the two nearest pieces of cover that it can run to."""
    covers = [(_middle(each, unit.at), each) for each in field.setup.table.features if field.terrain(each).cover]
    for middle, feature in sorted(covers, key=lambda cover: dist(cover[0], unit.at))[:2]:
        behind = (moved(middle, bearing(enemy.at, middle), step / 2) for step in range(1, 12))
        at = next((each for each in behind if feature not in field.ground.touching(each, 0.4)), None)
        if at and 0.5 < dist(at, unit.at) <= allowance(field, unit, run=True):
            yield at


def _candidates(field: Field, unit: Unit, targets: list[Unit]) -> Iterator[Journey]:
    enemy = targets[0]
    goals = [striking_place(field, unit, each) for each in targets if field.distance(unit, each) > 1]
    if vehicle_of(field.game, unit):
        # Speed is a vehicle's only cover, so it also tries passing to the far side.
        across = bearing(unit.at, enemy.at)
        goals += [moved(enemy.at, across + turn, metres) for turn, metres in ((90, _POINT_BLANK), (25, 14), (-25, 14))]
    else:
        goals += _shelters(field, unit, enemy)
        if field.distance(unit, enemy) > _POINT_BLANK + 1:
            goals.append(towards(enemy.at, unit.at, _POINT_BLANK))
        if not field.sighting(unit, enemy).seen:
            yield from (Move(unit.id, route_to(field, unit, enemy.at, run, CONTACT), run) for run in (False, True))
    for goal in goals:
        yield from journeys(field, unit, goal)


def may_move(field: Field, unit: Unit) -> bool:
    """One move an action, before any test. A mount leaves the steering to its rider."""
    ridden = any(each.mount == unit.id and each.fighting for each in field.units.values())
    return field.has_ground and not (unit.moved or field.acting(unit).committed or unit.passenger or ridden)


def approaches(field: Field, unit: Unit, friend: Unit) -> Iterator[Journey]:
    """The ways to come within reach of a friend, the furthest first."""
    if may_move(field, unit) and field.distance(unit, friend) > ARMS_LENGTH:
        yield from reversed(list(journeys(field, unit, towards(friend.at, unit.at, CONTACT))))


def moves(field: Field, unit: Unit) -> Iterator[Plan]:
    targets = marks(field, unit, 2)[:2]
    if not (targets and may_move(field, unit)):
        return
    orders: list[Journey] = []
    for order in filter(None, (allowed(field, unit, each) for each in _candidates(field, unit, targets))):
        if not any(type(each) is type(order) and dist(each.path[-1], order.path[-1]) < 1 for each in orders):
            orders.append(order)
    if not orders:
        return
    can_shoot = any(arm.rounds or any(unit.spare.values()) for arm in Fire.arms(field, unit))
    urge = _URGE if can_shoot else _URGE_UNARMED
    # Caution wears off as time runs out.
    caution = min(1.5, exposure(field, unit)) * (1 - field.game.progress.turn / (field.setup.turns + 1))
    now, metres = danger(field, unit), _to_go(field, unit, targets[0])
    for order in orders:
        there = after(field, unit, order)
        arrived = there.units[unit.id]
        worth = worth_of(best_attack(there, arrived, marks(there, arrived, 1))) - SPARE / 2
        worth += caution * (now - danger(there, arrived)) + urge * (metres - _to_go(there, arrived, targets[0]))
        passed = interceptors(field, unit, (unit.at, *order.path)) if isinstance(order, Move) else ()
        yield Plan(worth - _INTERCEPTED * len(passed), order)


def _to_go(field: Field, unit: Unit, enemy: Unit) -> float:
    """The metres to a fair shot at it, round whatever hides it."""
    if field.sighting(unit, enemy).seen:
        return max(_POINT_BLANK, field.distance(unit, enemy))
    return _POINT_BLANK + length(field.ground.route(unit.at, enemy.at, field.going) or (unit.at, enemy.at))
