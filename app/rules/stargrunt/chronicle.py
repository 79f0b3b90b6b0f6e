"""The battle report: losses in figures, with a vehicle's crew."""

from collections import Counter
from collections.abc import Iterator

from app.engine.chronicle import Chronicle, Return, remarks
from app.rules.stargrunt.state import QUALITIES, Battle


def returns(view: Battle) -> Iterator[Return]:
    for unit in view.units.values():
        if not unit.is_real:
            continue
        fallen = Counter(each.condition.replace("_", " ") for each in unit.figures if each.condition != "fit")
        wrecked = unit.vehicle and unit.vehicle.wrecked
        fate = remarks(
            (wrecked, "wrecked"),
            (unit.vehicle and unit.vehicle.immobilised and not wrecked, "immobilised"),
            *((True, f"{count} {condition}") for condition, count in fallen.items()),
            (unit.fit and unit.confidence < unit.best_confidence, unit.confidence.name.lower()),
            (unit.fit and unit.status == "gone" and not wrecked, "left the table"),
        )
        kind = f"{QUALITIES[unit.quality].capitalize()} {unit.role}"
        lost = len(unit.figures) if unit.status == "gone" else fallen.total()
        yield Return(unit.side, unit.name, kind, len(unit.figures), lost, fate)


CHRONICLE = Chronicle(
    counted_in="figures",
    returns=returns,
    routine=frozenset({"SG-UNIT-1", "SG-TURN-1", "SG-TURN-2", "SG-TURN-4", "SG-TURN-5", "SG-ACT-7"}),
    signals=frozenset({"SG-ACT-6"}),
    uncounted="the dice that pick a casualty, scatter a shell or place a glancing hit",
)
