"""Choosing an attack by its odds: first the target and the weapon, and then pool dice, burst, called shot and aim."""

import dataclasses
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from app.rules.shadowrun import pools
from app.rules.shadowrun.blows import melee_arms, reach
from app.rules.shadowrun.bot.plans import Plan, allowed, best, harm, paid
from app.rules.shadowrun.character import is_person
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.fire import BURST, FULL_AUTO, Fire, QuickDraw, recoil
from app.rules.shadowrun.melee import Strike
from app.rules.shadowrun.order import Attack, CharacterOrder
from app.rules.shadowrun.shooting import pattern
from app.rules.shadowrun.skills import weapon_ability
from app.rules.shadowrun.state import Aim, Arm, Fired, Unit
from app.rules.shadowrun.throwing import TakeAim, Throw

# A pool die kept for a hit that is sure to come.
_DIE_IN_DEFENCE = 0.025
# A second shot beside the first, as a first guess.
_SECOND_SHOT = 0.6
_FRIEND_IN_PATTERN = 0.4


def exposure(field: Field, unit: Unit) -> float:
    """The attacks that it can expect before its pool refills, if the enemy spreads them evenly."""
    enemies = [each for each in field.enemies(unit) if is_person(each)]
    sooner = [each for each in enemies if unit.next_phase <= 0 or each.holding or each.next_phase >= unit.next_phase]
    friends = sum(each.side == unit.side and each.fighting and is_person(each) for each in field.present())
    return len(sooner) / max(1, friends)


def _ways(field: Field, unit: Unit, target: Unit) -> Iterator[tuple[type[Attack], Arm]]:
    yield from ((Fire, arm) for arm in Fire.arms(field, unit) if arm.rounds)
    yield from ((QuickDraw, arm) for arm in QuickDraw.arms(field, unit) if arm.rounds)
    yield from ((Throw, arm) for arm in unit.arms if arm.ready and field.setup.weapons[arm.weapon].kind == "thrown")
    metres = field.distance(unit, target)
    yield from ((Strike, arm) for arm in melee_arms(field.game, unit) if metres <= 1 + reach(field.game, unit, arm))


def exchange_worth(field: Field, order: Strike) -> float:
    dealt, taken = order.exchange(field).outcomes()
    return harm(field.game, field.units[order.target], dealt) - harm(field.game, field.units[order.unit], taken)


def _effect(field: Field, unit: Unit, order: Attack) -> float:
    if isinstance(order, Strike):
        return exchange_worth(field, order)
    target = field.units[order.target]
    caught = pattern(field, order.shots(field)[0]).others if isinstance(order, Fire) else {}
    friends = sum(field.units[key].side == unit.side for key in caught)
    return harm(field.game, target, order.outcomes(field)) - _FRIEND_IN_PATTERN * friends


def _fires_again(field: Field, unit: Unit, order: Attack) -> bool:
    if not isinstance(order, Fire):
        return False
    arm = order.hands(unit)[0]
    if arm.mode == "FA":
        return min(arm.rounds, FULL_AUTO) - (order.rounds or 0) >= BURST
    loaded = arm.rounds > (BURST if arm.mode == "BF" else 1)
    return arm.mode != "SS" and loaded and paid(field, unit, order, order).simple >= 0


def best_attack(field: Field, unit: Unit, targets: Iterable[Unit], arm_id: str | None = None) -> Plan | None:
    """For what is left of the action, each tried with half the pool dice that it could take."""
    plans = []
    for target in targets:
        for kind, arm in _ways(field, unit, target):
            if arm_id not in (None, arm.id):
                continue
            most = pools.most_for(unit, weapon_ability(field.game, unit, arm))
            if order := allowed(field, unit, kind(unit.id, target.id, arm.id, pools.standing_share(most))):
                repeats = 1 + _SECOND_SHOT * _fires_again(field, unit, order)
                plans.append(Plan(_effect(field, unit, order) * repeats, order))
    return best(plans)


def _second_shot(field: Field, unit: Unit, order: Fire, price: float) -> float:
    shot = order.shots(field)[0]
    earlier = [*field.acting(unit).fired, Fired(shot.arm.id, shot.arm.mode or "SA", shot.rounds)]
    rounds = min(shot.rounds, BURST)
    most = min(pools.left(unit) - order.pool, weapon_ability(field.game, unit, shot.arm).cap)
    second = dataclasses.replace(
        shot, rounds=rounds, recoil=recoil(field, unit, shot.arm, earlier, rounds), called=False
    )
    tries = (dataclasses.replace(second, pool=pool) for pool in {0, most})
    return max(harm(field.game, shot.target, each.outcomes()) - price * each.pool for each in tries)


def _variants(field: Field, unit: Unit, order: Attack) -> Iterator[Attack]:
    arm = order.arm(field) if isinstance(order, Strike) else unit.arm(order.weapon)
    most = pools.most_for(unit, weapon_ability(field.game, unit, arm)) if arm else 0
    for pool in pools.amounts(most):
        yield replace(order, pool=pool)
        if isinstance(order, Fire) and order.rounds:
            yield from (replace(order, pool=pool, rounds=rounds) for rounds in (6, FULL_AUTO))
    yield replace(order, pool=most, called=True)


def perfected(field: Field, unit: Unit, order: Attack) -> CharacterOrder:
    """The best form of this attack, or the aim to take before it."""
    price, plans = _DIE_IN_DEFENCE * min(1, exposure(field, unit)), []
    for each in filter(None, (allowed(field, unit, variant) for variant in _variants(field, unit, order))):
        worth = _effect(field, unit, each) - price * each.pool
        if isinstance(each, Fire) and _fires_again(field, unit, each):
            worth += _second_shot(field, unit, each, price)
        plans.append(Plan(worth, each))
        if type(each) is Fire and (aim := _aim_before(field, unit, each)):
            plans.append(Plan(aim.worth - price * each.pool, aim.order))
    return (best(plans) or Plan(0, order)).order


def _aim_before(field: Field, unit: Unit, order: Fire) -> Plan | None:
    aim = allowed(field, unit, TakeAim(unit.id, order.target, order.weapon))
    if not aim or paid(field, unit, aim, order).simple < 0:
        return None
    shot = order.shots(field)[0]
    times = unit.aim.times if unit.aim and (unit.aim.target, unit.aim.arm) == (order.target, shot.arm.id) else 0
    aimed = dataclasses.replace(shot, unit=replace(unit, aim=Aim(order.target, shot.arm.id, times + 1)))
    return Plan(harm(field.game, shot.target, aimed.outcomes()), aim)
