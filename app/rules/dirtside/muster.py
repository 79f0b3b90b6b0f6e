"""Drawing quality and leadership for units that a scenario leaves to chance (DS-UNIT-2, DS-UNIT-3)."""

from app.engine.options import Choice
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside.field import field_for
from app.rules.dirtside.order import change, tell
from app.rules.dirtside.state import QUALITIES, Umpire

UNDRAWN = "undrawn"
MARKERS = tuple(
    (quality, leadership)
    for quality, count in zip(QUALITIES, (18, 30, 18), strict=True)
    for leadership in (1, 2, 3)
    for _ in range(count // 3)
)


@stored("dirtside.muster")
class Muster(Step, frozen=True):
    """Each side draws from a full set, so that its draws tell nothing of the other's hidden units."""

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        for side in field.setup.sides:
            left = list(MARKERS)
            for unit in (each for each in field.army(side.id) if UNDRAWN in each.traits):
                left = left or list(MARKERS)
                bag = [Choice(f"{QUALITIES[die]}-{lv}", f"{QUALITIES[die]} {lv}") for die, lv in left]
                quality, leadership = left.pop(umpire.draw(side.id, f"{unit.name}, quality", bag, unit.seen_by))
                traits = tuple(trait for trait in unit.traits if trait != UNDRAWN)
                change(umpire, unit.id, quality=quality, leadership=leadership, traits=traits)
                text = f"{unit.name} is {QUALITIES[quality]}, with leadership {leadership}."
                tell(umpire, unit, text, "DS-UNIT-2", "DS-UNIT-3")
