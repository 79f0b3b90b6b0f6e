"""Confidence, reaction and panic tests (SG-MOR), and suppression markers (SG-SUP-1)."""

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.ladder import must_beat
from app.engine.orders import spot
from app.rules.stargrunt import house
from app.rules.stargrunt.field import Field, field_for, field_of
from app.rules.stargrunt.order import amend
from app.rules.stargrunt.situations import helped
from app.rules.stargrunt.state import QUALITIES, Confidence, Umpire, Unit

MOST_MARKERS = 3
# SG-MOR-3, by motivation. None is no test.
THREATS: dict[str, dict[str, int | None]] = {
    "first suppressed": {"low": 2, "medium": 1, "high": None},
    "casualties": {"low": 2, "medium": 1, "high": None},
    "more fell than are left": {"low": 4, "medium": 3, "high": 1},
    "leader down": {"low": 4, "medium": 3, "high": 2},
}
# SG-MOR-9, by quality.
FRIGHTENING_SIGHTS = {"untrained": "the first sight of the enemy", "green": "the sight of enemy armour"}
EXTRA_THREATS = {
    "under artillery": {"low": 2, "medium": 1, "high": 0},
    "untreated casualties": {"low": 1, "medium": 0, "high": 0},
    "wounded abandoned": {"low": 3, "medium": 2, "high": 1},
}


def reaction(field: Field, unit: Unit, what: str, threat: int, rule: str) -> Check:
    """SG-MOR-7."""
    label = f"{unit.name}, reaction test to {what}"
    return reaction_check(field, unit, label, Modifier(threat, "threat", rule))


def reaction_check(field: Field, unit: Unit, label: str, *threats: Modifier) -> Check:
    return helped(must_beat(label, "SG-MOR-7", unit.quality, unit.leadership, *threats), house.REACTION, field, unit)


def confidence_check(field: Field, unit: Unit, label: str, *threats: Modifier) -> Check:
    return helped(must_beat(label, "SG-MOR-2", unit.quality, unit.leadership, *threats), house.CONFIDENCE, field, unit)


def attempt(umpire: Umpire, unit: Unit, check: Check, kind: str, *rules: str) -> bool:
    """Take a reaction test that an order depends on. A failure is logged, and bars that kind of order this turn."""
    if umpire.test(unit.side, check):
        return True
    umpire.put(replace(unit, failed=(*unit.failed, kind)))
    text = f"{unit.name} failed a reaction test, and the action was lost."
    umpire.log(text, *rules, side=unit.side, marks=spot(unit.centre))
    return False


def threats_from_fire(unit: Unit, events: list[str], artillery: bool) -> list[Modifier]:
    """The highest base row that applies and every "+" row; nothing if no base row calls for a test."""
    rows = [(level, event) for event in events if (level := THREATS[event][unit.motivation]) is not None]
    if not rows:
        return []
    counts = {
        "under artillery": int(artillery),
        "untreated casualties": sum(figure.condition == "wounded" for figure in unit.carried),
        "wounded abandoned": int(unit.abandoned_wounded),
    }
    extras = [(count * EXTRA_THREATS[row][unit.motivation], row) for row, count in counts.items()]
    return [Modifier(level, reason, "SG-MOR-3") for level, reason in [max(rows), *extras]]


def confidence_test(umpire: Umpire, unit_id: str, *threats: Modifier) -> bool:
    """SG-MOR-2, and SG-IND-3 for an independent figure. Logs the result."""
    field = field_for(umpire, unit_id)
    unit = field.units[unit_id]
    check = confidence_check(field, unit, f"{unit.name}, confidence test", *threats)
    passed = umpire.test(unit.side, check)
    levels = 0 if passed else 2 if 2 * umpire.unlogged[-1].value <= unit.leadership - check.bonus else 1
    if not levels:
        text, rules = f"{unit.name} kept their nerve.", ["SG-MOR-1"]
    elif unit.role == "individual":
        umpire.put(suppressed(unit, "") if levels == 1 else replace(unit, panic=min(MOST_MARKERS, unit.panic + 1)))
        text, rules = f"{unit.name} {'took a suppression marker' if levels == 1 else 'panicked'}.", ["SG-IND-3"]
    else:
        level = change_confidence(umpire, unit, -levels)
        text, rules = f"The confidence of {unit.name} fell to {level.name.lower()}.", ["SG-MOR-1", "SG-MOR-6"]
    rules += ["SG-MOR-5"] * any(each.rule == "SG-MOR-3" for each in threats)
    umpire.log(text, *rules, side=unit.side, marks=spot(unit.centre))
    return passed


def change_confidence(umpire: Umpire, unit: Unit, levels: int) -> Confidence:
    # Fatigue limits only what is regained: a regrouped unit can stand above it (SG-UNIT-4).
    best = max(unit.best_confidence, unit.confidence)
    level = Confidence(max(Confidence.ROUTED, min(best, unit.confidence + levels)))
    umpire.put(*(replace(each, confidence=level) for each in field_for(umpire, unit.id).family(unit)))
    return level


def suppressed(unit: Unit, by: str) -> Unit:
    return replace(unit, suppression=(*unit.suppression, by)[:MOST_MARKERS])


def may_panic(unit: Unit) -> bool:
    return not (unit.panic_tested or unit.role == "individual" or unit.status != "on_table" or unit.under)


def panic_cause(field: Field, unit: Unit) -> str | None:
    """SG-MOR-9."""
    if not may_panic(unit):
        return None
    quality, enemies = QUALITIES[unit.quality], field.located(unit.side)
    if quality == "untrained" and any(field.notices(unit, enemy) for enemy in enemies):
        return FRIGHTENING_SIGHTS[quality]
    if quality == "green" and unit.fired_on_by:
        return "coming under fire"
    if quality == "green" and any(is_armoured(field, enemy) and field.notices(unit, enemy) for enemy in enemies):
        return FRIGHTENING_SIGHTS[quality]
    return "a terror attack" if quality == "regular" and unit.met_terror else None


def is_armoured(field: Field, unit: Unit) -> bool:
    if unit.vehicle:
        return field.setup.designs[unit.vehicle.design].armour > 0
    return field.setup.troops[unit.troops].power_armour


def check_for_panic(umpire: Umpire) -> None:
    """SG-MOR-10: test every unit that has met its cause."""
    field = field_of(umpire.game)
    for unit in field.units.values():
        if unit.is_real and (cause := panic_cause(field, unit)):
            panic_test(umpire, unit, cause)


def panic_test(umpire: Umpire, unit: Unit, cause: str) -> None:
    steady = umpire.test(unit.side, reaction(field_of(umpire.game), unit, "avoid panic", 0, "SG-MOR-9"))
    umpire.put(replace(unit, panic_tested=True, panic=int(not steady)))
    if not steady:
        amend(umpire, unit.id, actions=0)
    text = f"{unit.name} {'stood up to' if steady else 'panicked at'} {cause}."
    umpire.log(text, "SG-MOR-9", "SG-MOR-10", side=unit.side, marks=spot(unit.centre))
