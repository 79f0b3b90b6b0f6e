"""The tests of a close assault, which both the fight and its odds take from here."""

from app.engine.dice import Check, Modifier
from app.rules.dirtside import hooks
from app.rules.dirtside.confidence import reaction
from app.rules.dirtside.field import Field
from app.rules.dirtside.state import Confidence, Element, Unit

Threats = tuple[Modifier, ...]
_TO_CHARGE = {Confidence.CONFIDENT: 0, Confidence.STEADY: 1, Confidence.SHAKEN: 3}


def _threats(field: Field, unit: Unit, *threats: Modifier) -> Threats:
    return (*threats, *hooks.ASSAULT_THREATS((), field.game, unit))


def test_to_charge(field: Field, unit: Unit) -> Check:
    """It covers the move too, at the higher threat (DS-CONF-4)."""
    threat = Modifier(_TO_CHARGE[unit.confidence], unit.confidence.name.lower(), "DS-CA-1")
    if unit.under_fire and not threat.amount and any(each.troops for each in field.standing(unit)):
        threat = Modifier(1, "under fire", "DS-CONF-2")
    return reaction(field, unit, "assault", *_threats(field, unit, threat))


def gives_way(field: Field, defender: Unit) -> bool:
    """DS-CONF-3: it will not stand to be assaulted."""
    limit = Confidence.BROKEN if field.is_infantry(defender) else Confidence.ROUTED
    return defender.confidence <= limit


def facing_a_charge(field: Field, defender: Unit, chargers: list[Element]) -> Threats:
    is_powered = any((troops := field.troops(each)) and troops.powered for each in chargers)
    threat = (
        Modifier(3, "assaulted by powered troops", "DS-CA-1") if is_powered else Modifier(2, "assaulted", "DS-CA-1")
    )
    return _threats(field, defender, threat)


def after_a_round(field: Field, unit: Unit, lost_half: bool, deserted: bool = False) -> Threats:
    """`deserted` says that another unit in its attack has fallen back."""
    threat = (
        Modifier(3, "half lost in the assault", "DS-CA-1") if lost_half else Modifier(1, "in close combat", "DS-CA-1")
    )
    return _threats(field, unit, threat, *[Modifier(1, "another unit fell back", "DS-CA-2")] * deserted)


def test_to_follow_through(field: Field, unit: Unit, destroyed: bool) -> Check:
    threat = Modifier(1, "defender destroyed", "DS-CA-2") if destroyed else Modifier(2, "defender withdrew", "DS-CA-2")
    return reaction(field, unit, "follow through", *_threats(field, unit, threat))
