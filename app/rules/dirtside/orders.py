"""The question of a side's go: which unit does what (DS-TURN-4 to DS-TURN-7)."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar, Self

from app.engine.errors import Refusal, listing
from app.engine.orders import Order, read_order
from app.engine.questions import Question
from app.engine.stored import stored
from app.rules.dirtside import catalogue, limits
from app.rules.dirtside.artillery.battery import owing
from app.rules.dirtside.counts import all_ready, ready, unactivated
from app.rules.dirtside.field import Field, field_for, field_of
from app.rules.dirtside.order import SideOrder, UnitOrder, amend
from app.rules.dirtside.state import Battle, Umpire, Unit
from app.rules.dirtside.victory import EndBattle


def _check_nothing_owed(field: Field, side: str) -> None:
    """A compulsory order that is open to one of its units."""
    for unit in all_ready(field, side):
        duty = limits.duty_of(field, unit)
        if duty and duty.compulsory and any(limits.offers(field, unit, catalogue.unit_kinds(field.game))):
            raise Refusal(duty.text, duty.rule)


class EndActivation(SideOrder, frozen=True, tag="end_activation"):
    rule: ClassVar[str] = "DS-TURN-6"
    title: ClassVar[str] = "End activation"

    def check(self, field: Field, side: str) -> Self:
        if not field.acting():
            raise Refusal("No unit is acting. Give one an order, pass, or finish for the turn.", self.rule)
        _check_nothing_owed(field, side)
        return self

    def perform(self, umpire: Umpire, side: str) -> None:
        if unit := field_for(umpire).acting():
            amend(umpire, unit.id, stage="over")
        umpire.log(f"{umpire.game.setup.side_name(side)} ended the activation.", self.rule, side=side)


class Pass(SideOrder, frozen=True, tag="pass"):
    rule: ClassVar[str] = "DS-TURN-4"
    title: ClassVar[str] = "Pass"

    def check(self, field: Field, side: str) -> Self:
        if owing(field, side):
            _check_nothing_owed(field, side)
        if unactivated(field, side) >= unactivated(field, field.setup.opponent(side)):
            raise Refusal("You can pass only with fewer units left than the enemy. Activate one, or finish.", self.rule)
        return self

    def perform(self, umpire: Umpire, side: str) -> None:
        umpire.log(f"{umpire.game.setup.side_name(side)} passed.", self.rule, side=side)


class FinishTurn(SideOrder, frozen=True, tag="finish_turn"):
    rule: ClassVar[str] = "DS-TURN-5"
    title: ClassVar[str] = "Finish turn"

    def check(self, field: Field, side: str) -> Self:
        _check_nothing_owed(field, side)
        return self

    def perform(self, umpire: Umpire, side: str) -> None:
        umpire.advance(finished=(*umpire.game.progress.finished, side))
        umpire.log(f"{umpire.game.setup.side_name(side)} finished for the turn.", self.rule, side=side)


def all_kinds(game: Battle) -> tuple[type[Order], ...]:
    return (EndActivation, Pass, FinishTurn, *catalogue.kinds(game))


@stored("dirtside.orders")
class Orders(Question[Order], frozen=True):
    @property
    def task(self) -> str:
        return "give orders"

    def prompt(self, view: Battle) -> str:
        unit = field_of(view).acting()
        return (
            f"{unit.name} is acting. Give it another order, or end its activation."
            if unit
            else "Pick a unit to activate."
        )

    def actors(self, view: Battle) -> list[str]:
        return [unit.id for unit in all_ready(field_of(view), self.side)]

    def parse(self, view: Battle, posted: object) -> Order:
        return read_order(posted, all_kinds(view))

    def check(self, view: Battle, action: Order) -> Order:
        field = field_of(view)
        if isinstance(action, SideOrder):
            if field.acting() and not isinstance(action, EndActivation):
                raise Refusal("A unit is still acting. Give it an order, or end its activation.", "DS-TURN-6")
            return action.check(field, self.side)
        units = {unit.id: unit for unit in ready(field, self.side)}
        if not isinstance(action, UnitOrder) or action.unit not in units:
            if owing(field, self.side) and not field.acting():
                _check_nothing_owed(field, self.side)
            raise Refusal(f"That unit cannot act now. You can order {listing(units) or 'none'}.", "DS-TURN-4")
        unit = units[action.unit]
        return limits.check_order(field, unit, action, limits.duty_of(field, unit))

    def side_offers(self, view: Battle) -> list[Order]:
        kinds = [kind for kind in all_kinds(view) if issubclass(kind, SideOrder)]
        return list(self.legal(view, (order for kind in kinds for order in kind.candidates(field_of(view), self.side))))

    def offers_for(self, view: Battle, unit: Unit) -> Iterator[UnitOrder]:
        return limits.offers(field_of(view), unit, catalogue.unit_kinds(view))

    def offers(self, view: Battle) -> Iterator[Order]:
        yield from self.side_offers(view)
        for unit in ready(field_of(view), self.side):
            yield from self.offers_for(view, unit)

    def only_answer(self, view: Battle) -> None:
        """An activation with nothing left in it ends by itself, and to stop sooner could tell of a hidden element."""

    def random_answer(self, view: Battle, rng: Random) -> Order:
        """A unit, then a kind of order, then one of those, so that no kind is drowned by another's variety."""
        field = field_of(view)
        of_the_side = [
            order for order in self.side_offers(view) if not isinstance(order, EndBattle) or rng.random() < 0.1
        ]
        if of_the_side and rng.random() < (0.2 if field.acting() else 0.04):
            return rng.choice(of_the_side)
        units, kinds = ready(field, self.side), catalogue.unit_kinds(view)
        rng.shuffle(units)
        rng.shuffle(kinds)
        if rng.random() < 0.6:
            kinds.sort(key=lambda kind: kind.kind() not in ("move", "fire"))
        for unit in units:
            duty = limits.duty_of(field, unit)
            for kind in (kind for kind in kinds if not duty or kind.kind() in duty.kinds):
                candidates = list(kind.candidates(field, unit))
                rng.shuffle(candidates)
                if order := next(self.legal(view, iter(candidates)), None):
                    return order
        return rng.choice(of_the_side)
