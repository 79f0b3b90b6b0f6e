"""What a unit may do next: the action list of SG-ACT-1, and what its state rules out."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from app.engine.errors import Refusal
from app.rules.stargrunt import hooks
from app.rules.stargrunt.bans import ban_on
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.flight import must_flee
from app.rules.stargrunt.hooks import Duty
from app.rules.stargrunt.order import UnitOrder
from app.rules.stargrunt.state import Activation, Unit

AnOrder = TypeVar("AnOrder", bound=UnitOrder)
_RECOVERY = ("remove_panic", "remove_suppression")


def duty_of(field: Field, unit: Unit) -> Duty | None:
    return hooks.DUTY(_base_duty(field, unit), field.game, unit)


def _base_duty(field: Field, unit: Unit) -> Duty | None:
    so_far, flees = field.activation(unit), must_flee(field, unit)
    if unit.status == "to_enter":
        return Duty(f"{unit.name} must first come on to the table. Move it.", "SG-UNIT-6", ("move",), compulsory=True)
    if unit.panic and unit.role == "individual":
        text = f"{unit.name} is in a panic. It can try to recover, observe or communicate."
        return Duty(text, "SG-IND-3", ("remove_panic", "observe", "communicate", "transfer", "request_fire"))
    if unit.panic:
        return Duty(f"{unit.name} is in a panic. It can only try to recover.", "SG-MOR-9", ("remove_panic",), flees)
    if flees:
        text = f"{unit.name} is {unit.confidence.name.lower()}. It must get clear of suppression and withdraw."
        return Duty(text, "SG-MOR-6", ("remove_suppression", "withdraw"), compulsory=True)
    if so_far.disorganised and "reorganise" not in so_far.done:
        return Duty(f"{unit.name} is scattered. It must reorganise first.", "SG-COV-1", (*_RECOVERY, "reorganise"))
    return None


def check_kind(field: Field, unit: Unit, so_far: Activation, kind: type[UnitOrder], duty: Duty | None) -> None:
    """The limits that do not depend on an order's details."""
    name = kind.title.lower()
    if unit.role not in kind.roles:
        raise Refusal(f"“{kind.title}” is not for a unit like {unit.name}. Pick another action.", kind.rule)
    if duty and kind.kind() not in duty.kinds:
        raise Refusal(duty.text, duty.rule)
    if kind.kind() in so_far.done and not kind.repeats:
        raise Refusal(f"A unit can {name} only once in an activation. Pick another action.", "SG-ACT-1")
    if kind.kind() in unit.failed:
        raise Refusal(f"{unit.name} has already failed to {name} this turn. Pick another action.", "SG-MOR-7")
    if unit.travelling and not kind.while_travelling:
        raise Refusal(f"{unit.name} is in travel mode and can only move. Reorganise to leave it.", "SG-MOVE-3")
    if unit.status == "aboard" and not kind.while_aboard:
        raise Refusal(f"{unit.name} is aboard a vehicle. Disembark first.", "SG-VEH-6")


def check_order(field: Field, unit: Unit, so_far: Activation, order: AnOrder, duty: Duty | None) -> AnOrder:
    check_kind(field, unit, so_far, type(order), duty)
    if order.cost(field, unit) > so_far.actions:
        raise Refusal(f"That takes {order.cost(field, unit)} actions. Pick one that {unit.name} has left.", "SG-ACT-1")
    pinned = None
    if unit.suppression and unit.is_infantry and not order.while_suppressed:
        pinned = Refusal(
            f"{unit.name} is suppressed. Remove its suppression first, or observe or communicate.", "SG-SUP-2"
        )
    if refusal := hooks.REFUSAL(pinned, field.game, order):
        raise refusal
    order = order.check(field, unit, so_far)
    # No house rule forbids what the rules compel.
    if field.setup.house_rules and not (duty and duty.compulsory) and (refusal := ban_on(field, order)):
        raise refusal
    return order


def offers(
    field: Field, unit: Unit, kinds: Iterable[type[AnOrder]], so_far: Activation | None = None
) -> Iterator[AnOrder]:
    """A unit's legal orders of those kinds."""
    so_far, duty = so_far or field.activation(unit), duty_of(field, unit)
    for kind in kinds:
        try:
            check_kind(field, unit, so_far, kind, duty)
        except Refusal:
            continue
        for candidate in kind.candidates(field, unit):
            try:
                yield check_order(field, unit, so_far, candidate, duty)
            except Refusal:
                continue
