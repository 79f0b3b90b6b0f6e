"""The battle report: losses in elements."""

from collections.abc import Iterator

from app.engine.chronicle import Chronicle, Return, remarks
from app.engine.log import AnyEntry
from app.rules.dirtside.state import Battle, Confidence, Element, Unit


def returns(view: Battle) -> Iterator[Return]:
    elements = [each for each in view.units.values() if isinstance(each, Element)]
    for unit in view.units.values():
        if not isinstance(unit, Unit) or not (members := [each for each in elements if each.unit == unit.id]):
            continue
        live = [each for each in members if each.is_live]
        destroyed = sum(each.status == "destroyed" for each in members)
        gone = len(members) - len(live) - destroyed
        damaged = sum(each.damaged or each.immobilised for each in live)
        fate = remarks(
            (destroyed, f"{destroyed} destroyed"),
            (gone, f"{gone} gone from the table"),
            (damaged, f"{damaged} damaged"),
            (live and unit.confidence != Confidence.CONFIDENT, unit.confidence.name.lower()),
        )
        kinds = dict.fromkeys(view.setup.designs[each.design].name if each.design else "Infantry" for each in members)
        yield Return(unit.side, unit.name, ", ".join(kinds), len(members), destroyed + gone, fate)


def retell(entry: AnyEntry) -> str:
    """Drawing for objectives, quality and leaders is part of setting up."""
    return "" if not entry.turn and entry.rolls else entry.text


CHRONICLE = Chronicle(
    counted_in="elements",
    returns=returns,
    routine=frozenset({"DS-GEN-1", "DS-TURN-4", "DS-TURN-5", "DS-TURN-6", "DS-OPP-2"}),
    retell=retell,
    uncounted="damage chits, and the dice for wind, wildlife, bystanders, passengers and buildings",
)
