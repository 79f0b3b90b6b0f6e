"""Keeping the right weapon in hand, loaded, and in the right mode."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.rules.shadowrun.bot.attacks import best_attack
from app.rules.shadowrun.bot.places import after, journeys, striking_place
from app.rules.shadowrun.bot.plans import LATER, SPARE, Plan, allowed, marks, paid, supposing, worth_of
from app.rules.shadowrun.character import free_hands
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.fire import Fire
from app.rules.shadowrun.handling import ChangeMode, Drop, PutAway, Ready, Reload, RemoveClip
from app.rules.shadowrun.order import CharacterOrder
from app.rules.shadowrun.pools import refreshed
from app.rules.shadowrun.state import Acting, Arm, Unit

# A change of weapon has to promise this much, or the computer would dither between two.
_MARGIN = 0.1


def _with(unit: Unit, arm: Arm) -> Unit:
    return replace(unit, arms=tuple(arm if each.id == arm.id else each for each in unit.arms))


def outlook(field: Field, unit: Unit, arm: Arm, target: Unit) -> float:
    """The worth of a whole action with this weapon in hand, moving in to strike if need be."""
    fresh = refreshed(field.game, _with(unit, replace(arm, ready=True)))
    fresh = replace(fresh, attacks=0, gait="still", moved=0, ran=unit.ran and unit.next_phase > 0)
    later = supposing(field, Acting(unit=unit.id), fresh)
    worth = worth_of(best_attack(later, fresh, [target], arm.id))
    if not worth and field.has_ground and field.setup.weapons[arm.weapon].kind == "melee":
        ways = list(journeys(later, fresh, striking_place(later, fresh, target)))
        if ways and (order := allowed(later, fresh, ways[-1])):
            there = after(later, fresh, order)
            return worth_of(best_attack(there, there.units[unit.id], [target], arm.id))
    return worth


def _changes(field: Field, unit: Unit) -> Iterator[tuple[Arm, CharacterOrder]]:
    """Each weapon as it could be, with the next order that would make it so."""
    for arm in unit.arms:
        weapon = field.setup.weapons[arm.weapon]
        if arm.ready and weapon.kind == "gun" and arm.rounds:
            modes = (mode for mode in weapon.modes if mode != arm.mode)
            yield from ((replace(arm, mode=mode), ChangeMode(unit.id, arm.id, mode)) for mode in modes)
        elif arm.ready and weapon.kind == "gun":
            for kind in (key for key, rounds in unit.spare.items() if rounds):
                loaded = replace(arm, ammunition=kind, rounds=min(weapon.capacity, unit.spare[kind]))
                opens = weapon.feed == "clip" and not arm.clip_out
                yield loaded, RemoveClip(unit.id, arm.id) if opens else Reload(unit.id, arm.id, kind)
        elif weapon.kind != "special" and arm in Ready.arms(field, unit):
            yield replace(arm, ready=True), Ready(unit.id, arm.id)


def _making_room(field: Field, unit: Unit, arm: Arm, outlooks: dict[str, float]) -> list[CharacterOrder]:
    """Free the hands for it, of the least useful things. A gun with nothing left to fire is dropped."""
    weapons, orders = field.setup.weapons, list[CharacterOrder]()
    wanted = weapons[arm.weapon].hands - free_hands(field.game, unit)
    for held in sorted(PutAway.arms(field, unit), key=lambda each: (outlooks[each.id], weapons[each.weapon].reach)):
        if wanted > 0:
            spent = weapons[held.weapon].kind == "gun" and not (held.rounds or any(unit.spare.values()))
            orders.append(Drop(unit.id, held.id) if spent else PutAway(unit.id, held.id))
            wanted -= weapons[held.weapon].hands
    return orders if wanted <= 0 else []


def changes(field: Field, unit: Unit) -> Iterator[Plan]:
    acting, targets = field.acting(unit), marks(field, unit, 1)[:1]
    if not (targets and (acting.simple or acting.free)):
        return
    options = [(arm, order) for arm, order in _changes(field, unit) if paid(field, unit, order).simple >= 0]
    outlooks = {arm.id: outlook(field, unit, arm, targets[0]) for arm in unit.arms if arm.ready and options}
    armed = any(arm.rounds for arm in Fire.arms(field, unit))
    for arm, order in options:
        orders = [*(_making_room(field, unit, arm, outlooks) if isinstance(order, Ready) else ()), order]
        # A swap that takes two actions is begun only as the whole of the first.
        if (left := paid(field, unit, *orders)).simple < 0 and acting.simple < 2:
            continue
        gain = outlook(field, unit, arm, targets[0]) - max(outlooks.values(), default=0)
        if gain > _MARGIN:
            changed = _with(unit, arm)
            at_once = best_attack(supposing(field, left, changed), changed, targets, arm.id)
            yield Plan(LATER * gain + worth_of(at_once), orders[0])
        elif isinstance(order, Reload | RemoveClip) or (arm.rounds and not armed and not orders[1:]):
            yield Plan((2 if armed else 10) * SPARE + max(0, gain), order)
