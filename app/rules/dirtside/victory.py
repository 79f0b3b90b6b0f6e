"""How a battle ends (DS-TURN-2, DS-TURN-3)."""

from collections import Counter
from typing import ClassVar, Self

from app.engine.errors import Refusal
from app.engine.orders import Preview
from app.engine.state import PUBLIC, Result
from app.rules.dirtside import hooks
from app.rules.dirtside.field import Field, field_for, field_of
from app.rules.dirtside.objectives import value_marker, value_of
from app.rules.dirtside.order import SideOrder
from app.rules.dirtside.state import Umpire


def _end(umpire: Umpire, winner: str | None, why: str) -> None:
    field = field_of(umpire.peek())
    umpire.place(*(value_marker(each.id, value_of(field, each) or 0, PUBLIC) for each in field.progress.objectives))
    verdict = f"{field.setup.side_name(winner)} won" if winner else "The battle was drawn"
    notes = hooks.EPILOGUE((), field.game, None)
    text = " ".join([f"{verdict}: {why}.", *(note for note, _ in notes)])
    umpire.finish(Result(winner, text))
    umpire.log(text, "DS-TURN-2", "DS-TURN-3", *(rule for _, rule in notes), side=winner)


def check_armies(umpire: Umpire) -> bool:
    """End the battle if a side has no unit left."""
    field = field_for(umpire)
    beaten = [side for side in field.setup.sides if not field.army(side.id)]
    if len(beaten) == 2:
        _end(umpire, None, "neither side had a unit left")
    elif beaten:
        _end(umpire, field.setup.opponent(beaten[0].id), f"{beaten[0].name} had no unit left")
    return bool(beaten)


def judge(umpire: Umpire) -> None:
    field = field_of(umpire.peek())
    held = [(each.holder, value_of(field, each) or 0) for each in field.progress.objectives]
    totals = [(sum(value for holder, value in held if holder == side.id), side.id) for side in field.setup.sides]
    (less, _), (more, leader) = sorted(totals)
    if more > less:
        _end(umpire, leader, f"they held objectives worth {more} to {less}")
    else:
        _end(umpire, None, f"each side held objectives worth {more}")


class EndBattle(SideOrder, frozen=True, tag="end_battle"):
    rule: ClassVar[str] = "DS-TURN-2"
    title: ClassVar[str] = "End the battle and score it"

    def check(self, field: Field, side: str) -> Self:
        objectives = field.progress.objectives
        if field.setup.defender == side:
            raise Refusal("Only the attacker can end the battle early. Hold out until the last turn.", self.rule)
        if not field.setup.defender and 2 * sum(each.holder == side for each in objectives) <= len(objectives):
            raise Refusal("To end the battle you must hold more than half of the objectives.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        held = Counter(each.holder for each in field.progress.objectives)
        tally = " and ".join(f"{side.name} {held[side.id]}" for side in field.setup.sides)
        return Preview(notes=((f"This is final, and the higher worth wins. Objectives held: {tally}.", self.rule),))

    def perform(self, umpire: Umpire, side: str) -> None:
        umpire.log(f"{umpire.game.setup.side_name(side)} called an end to the battle.", self.rule, side=side)
        judge(umpire)
