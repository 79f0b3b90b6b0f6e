"""What a unit may do next: the order of an activation (DS-TURN-7), and what its state rules out."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from app.engine.errors import Refusal
from app.rules.dirtside import hooks, house, obeying
from app.rules.dirtside.artillery.battery import mission_duty
from app.rules.dirtside.field import Field, so_far
from app.rules.dirtside.gunnery import why_not_act
from app.rules.dirtside.hooks import Duty
from app.rules.dirtside.order import UnitOrder, own_element
from app.rules.dirtside.state import Confidence, Unit

AnOrder = TypeVar("AnOrder", bound=UnitOrder)
_DISARMED = {
    "travel": ("is in travel mode", "DS-MOVE-2"),
    "run": ("is running", "DS-MOVE-4"),
    "evade": ("is evading", "DS-MOVE-8"),
}


# What a house rule can forbid, by kind of order or by gait. Fire and assaults go by their targets too.
_FORBIDDEN = {
    "move": house.NO_MOVE,
    "travel": house.NO_TRAVEL,
    "run": house.NO_TRAVEL,
    "evade": house.NO_EVASION,
    "call_fire": house.NO_CALL,
    "counter_battery": house.NO_CALL,
    "rally": house.NO_RALLY,
    "load": house.NO_LOADING,
    "unload": house.NO_UNLOADING,
    "take_posture": house.NO_POSTURE,
    "discharge_smoke": house.NO_SMOKE,
}


def why_forbidden(field: Field, unit: Unit, what: str) -> Refusal | None:
    term = _FORBIDDEN.get(what) if field.setup.house_rules else None
    return term.refusal(field.game, obeying.alone(field, unit)) if term else None


def must_withdraw(field: Field, unit: Unit) -> bool:
    """DS-CONF-3. One that breaks in its own activation carries on, and withdraws in the next."""
    standing = field.standing(unit)
    if unit.confidence > Confidence.BROKEN or not standing or so_far(unit).done:
        return False
    return unit.confidence == Confidence.ROUTED or not field.in_cover(standing)


def duty_of(field: Field, unit: Unit) -> Duty | None:
    duty = mission_duty(field, unit)
    if unit.panicked:
        text = f"{unit.name} is in a panic. It can only spend an activation recovering."
        duty = Duty(text, "DS-CONF-6", ("recover",), must_withdraw(field, unit))
    elif must_withdraw(field, unit):
        text = f"{unit.name} is {unit.confidence.name.lower()}. It must withdraw, or try to rally."
        duty = Duty(text, "DS-CONF-3", ("withdraw", "rally"), compulsory=True)
    return hooks.DUTY(duty, field.game, unit)


def why_disarmed(unit: Unit) -> Refusal | None:
    """Why none of its elements has a combat action."""
    acting = so_far(unit)
    if acting.gait in _DISARMED:
        state, rule = _DISARMED[acting.gait]
        return Refusal(f"{unit.name} {state}, so it has no combat action in this activation.", rule)
    if acting.disarmed:
        return Refusal(f"{unit.name} has lost its combat action. It can still move.", "DS-CA-1")
    return None


def check_kind(field: Field, unit: Unit, kind: type[UnitOrder], duty: Duty | None) -> None:
    """The limits that do not depend on an order's details."""
    acting = so_far(unit)
    if duty and kind.kind() not in duty.kinds:
        raise Refusal(duty.text, duty.rule)
    if kind.whole and acting.done:
        raise Refusal(f"“{kind.title}” takes a whole activation, and {unit.name} has begun its own.", kind.rule)
    if kind.is_move and acting.stage == "second":
        raise Refusal(f"The moves of {unit.name} are over, since it has acted after them.", "DS-TURN-7")
    if kind.is_move and acting.obeyed is False:
        raise Refusal(f"{unit.name} has failed its test to move. It can still fire.", "DS-CONF-9")
    if unit.confidence == Confidence.ROUTED and not kind.while_routed:
        raise Refusal(f"{unit.name} is routed. It can only withdraw, rally or return fire.", "DS-CONF-3")
    is_compelled = duty and duty.compulsory and kind.is_move
    if not is_compelled and (refusal := why_forbidden(field, unit, kind.kind())):
        raise refusal


def check_order(field: Field, unit: Unit, order: AnOrder, duty: Duty | None) -> AnOrder:
    check_kind(field, unit, type(order), duty)
    order = order.check(field, unit)
    refusal = why_disarmed(unit) if order.actors() else None
    for key in order.actors():
        refusal = refusal or why_not_act(own_element(field, unit, key, order.rule))
    if refusal := hooks.REFUSAL(refusal, field.game, order):
        raise refusal
    return order


def offers(field: Field, unit: Unit, kinds: Iterable[type[AnOrder]]) -> Iterator[AnOrder]:
    """A unit's legal orders of those kinds."""
    duty = duty_of(field, unit)
    for kind in kinds:
        try:
            check_kind(field, unit, kind, duty)
        except Refusal:
            continue
        for candidate in kind.candidates(field, unit):
            try:
                yield check_order(field, unit, candidate, duty)
            except Refusal:
                continue
