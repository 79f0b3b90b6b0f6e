"""The scale on which the computer weighs its choices: 1 is an enemy put out of the fight."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.rules.shadowrun import limits
from app.rules.shadowrun.character import BOXES_FILLED, is_person
from app.rules.shadowrun.chase.conveyances import driver_of
from app.rules.shadowrun.field import Field, field_of
from app.rules.shadowrun.order import CharacterOrder
from app.rules.shadowrun.state import CHASE, Acting, Fight, Unit

# What a gain on the next action is worth beside one on this.
LATER = 0.7
# For a use of time that would otherwise go spare.
SPARE = 0.01


@dataclass(frozen=True)
class Plan:
    """`order` is its first step, and `worth` that of the whole. The rest is planned afresh once that is done."""

    worth: float
    order: CharacterOrder


def best(plans: Iterable[Plan]) -> Plan | None:
    return max(plans, key=lambda plan: plan.worth, default=None)


def worth_of(plan: Plan | None) -> float:
    return max(0, plan.worth) if plan else 0


def allowed(field: Field, unit: Unit, order: limits.AnOrder) -> limits.AnOrder | None:
    try:
        return limits.check_order(field, unit, order)
    except Refusal:
        return None


def stake(game: Fight, unit: Unit) -> float:
    """Only people decide a fight. What carries them decides a chase."""
    if is_person(unit):
        return 1
    if game.progress.arena == CHASE:
        return 1 if driver_of(game, unit) else 0.3
    return 0.5 if driver_of(game, unit) else 0.05 * unit.fighting


def harm(game: Fight, unit: Unit, outcomes: tuple[float, ...]) -> float:
    """The worth of these wound odds. A wound that falls short still spoils its victim's aim."""
    to_go = BOXES_FILLED[unit.profile.professional] - max(unit.physical, unit.stun)
    wounds = zip(BOXES_FILLED[1:], outcomes[1:], strict=True)
    return stake(game, unit) * sum(p * (1 if boxes >= to_go else 0.1 + 0.6 * boxes / to_go) for boxes, p in wounds)


def marks(field: Field, unit: Unit, most: int) -> list[Unit]:
    """The nearest enemies worth attacking, people first, and then what carries the nearest."""
    targets = (each for each in field.targets(unit) if each.id not in unit.barred)
    nearest = sorted(targets, key=lambda each: (not is_person(each), field.distance(unit, each)))[:most]
    carriers = [field.units[each.mount] for each in nearest[:1] if each.mount]
    return nearest + [each for each in carriers if each not in nearest and each.conscious]


def paid(field: Field, unit: Unit, *orders: CharacterOrder) -> Acting:
    """Its action once these are paid for. `simple` is negative if they do not fit."""
    acting = field.acting(unit)
    for order in orders:
        simple, free = limits.left_after(acting, limits.cost_of(field, unit, order))
        acting = replace(acting, simple=simple, free=free, done=(*acting.done, order.kind()))
    return acting


def supposing(field: Field, acting: Acting, *changed: Unit) -> Field:
    """A field on which the rules' own checks and odds can be tried."""
    units = field.units | {unit.id: unit for unit in changed}
    return field_of(replace(field.game, units=units, progress=replace(field.game.progress, acting=acting)))
