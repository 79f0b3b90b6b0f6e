"""Confidence and reaction tests (DS-CONF-1), and the under-fire marker (DS-CONF-5)."""

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.ladder import must_beat
from app.rules.dirtside import house, obeying
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.order import change, tell
from app.rules.dirtside.state import NEUTRAL, Blow, Confidence, Umpire, Unit


def reaction(field: Field, unit: Unit, what: str, *threats: Modifier) -> Check:
    check = must_beat(f"{unit.name}, reaction test to {what}", "DS-CONF-1", unit.quality, unit.leadership, *threats)
    return obeying.tested(check, house.REACTION, field, obeying.alone(field, unit, what.replace(" ", "-")))


def confidence_check(field: Field, unit: Unit, *threats: Modifier) -> Check:
    """The threats are added, so pass only the highest of those that do not add."""
    check = must_beat(f"{unit.name}, confidence test", "DS-CONF-1", unit.quality, unit.leadership, *threats)
    in_assault = ["assault"] * any(each.rule == "DS-CA-1" for each in threats)
    return obeying.tested(check, house.CONFIDENCE, field, obeying.alone(field, unit, *in_assault))


def confidence_test(umpire: Umpire, unit_id: str, *threats: Modifier) -> bool:
    """Take the test and log its result."""
    unit = field_for(umpire).units[unit_id]
    check = confidence_check(field_for(umpire), unit, *threats)
    passed = umpire.test(unit.side, check, unit.seen_by)
    rules = [threat.rule for threat in threats]
    if passed:
        tell(umpire, unit, f"{unit.name} kept its nerve.", *rules)
    else:
        to_beat = unit.leadership - check.bonus
        level = shift_confidence(umpire, unit, -2 if 2 * umpire.unlogged[-1].value <= to_beat else -1)
        rules += ["DS-CONF-3"] * (level <= Confidence.SHAKEN)
        fell = "fell to" if level < unit.confidence else "stayed at"
        tell(umpire, unit, f"The confidence of {unit.name} {fell} {level.name.lower()}.", *rules)
    return passed


def shift_confidence(umpire: Umpire, unit: Unit, levels: int) -> Confidence:
    level = Confidence(max(Confidence.ROUTED, min(Confidence.CONFIDENT, unit.confidence + levels)))
    change(umpire, unit.id, confidence=level)
    return level


def put_under_fire(umpire: Umpire, unit_id: str) -> None:
    unit = field_for(umpire).units[unit_id]
    umpire.put(replace(unit, under_fire=True, acting=unit.acting and replace(unit.acting, marked=True)))


def attacked(umpire: Umpire, unit_id: str, by: str | None, marks: bool, shelled: bool = False) -> None:
    """Note an attack by that unit, for `Aftermath` to test. `marks` puts it under fire; `shelled` forces a test."""
    unit = field_for(umpire).units[unit_id]
    if unit.side == NEUTRAL:
        return
    blow = unit.blow or Blow()
    attackers = unit.attacked_by | ({by: umpire.whole.progress.turn} if by else {})
    umpire.put(replace(unit, blow=replace(blow, shelled=blow.shelled or shelled), attacked_by=attackers))
    if marks:
        put_under_fire(umpire, unit_id)
