"""The question of a side's go: which unit does what (SG-TURN-2, SG-TURN-3, SG-TURN-5)."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar, Self

from app.engine.errors import Refusal, listing
from app.engine.orders import Order, read_order
from app.engine.questions import Question
from app.engine.stored import stored
from app.rules.stargrunt import catalogue, limits
from app.rules.stargrunt.counts import all_ready, missions_due, ready, unactivated
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.order import SideOrder, UnitOrder, amend
from app.rules.stargrunt.state import Battle, Umpire, Unit


def owed(field: Field, unit: Unit) -> Refusal | None:
    """A compulsory action that is open to the unit."""
    duty = limits.duty_of(field, unit)
    if duty and duty.compulsory and any(limits.offers(field, unit, catalogue.unit_kinds(field.game))):
        return Refusal(duty.text, duty.rule)
    return None


class Done(SideOrder, frozen=True, tag="end_activation"):
    rule: ClassVar[str] = "SG-TURN-2"
    title: ClassVar[str] = "End activation"

    def check(self, field: Field, side: str) -> Self:
        if not field.game.progress.active:
            raise Refusal("No unit is acting. Give one an order, pass, or finish for the turn.", self.rule)
        if refusal := next(filter(None, (owed(field, unit) for unit in all_ready(field, side))), None):
            raise refusal
        return self

    def perform(self, umpire: Umpire, side: str) -> None:
        amend(umpire, umpire.game.progress.active[-1].unit, actions=0)
        umpire.log(f"{umpire.game.setup.side_name(side)} ended the activation.", self.rule, side=side)


class Pass(SideOrder, frozen=True, tag="pass"):
    rule: ClassVar[str] = "SG-TURN-3"
    title: ClassVar[str] = "Pass"

    def check(self, field: Field, side: str) -> Self:
        if unactivated(field, side) >= unactivated(field, field.setup.opponent(side)):
            raise Refusal("You can pass only with fewer units left than the enemy. Activate one, or finish.", self.rule)
        return self

    def perform(self, umpire: Umpire, side: str) -> None:
        umpire.log(f"{umpire.game.setup.side_name(side)} passed.", self.rule, side=side)


class Finish(SideOrder, frozen=True, tag="finish_turn"):
    rule: ClassVar[str] = "SG-TURN-5"
    title: ClassVar[str] = "Finish turn"

    def check(self, field: Field, side: str) -> Self:
        if missions_due(field, side):
            raise Refusal("A fire mission is due this turn. Fire it first.", "SG-ART-2")
        if refusal := next(filter(None, (owed(field, unit) for unit in all_ready(field, side))), None):
            raise refusal
        return self

    def perform(self, umpire: Umpire, side: str) -> None:
        umpire.advance(finished=(*umpire.game.progress.finished, side))
        umpire.log(f"{umpire.game.setup.side_name(side)} finished for the turn.", self.rule, side=side)


def all_kinds(game: Battle) -> tuple[type[Order], ...]:
    return (Done, Pass, Finish, *catalogue.kinds(game))


@stored("stargrunt.orders")
class Orders(Question[Order], frozen=True):
    @property
    def task(self) -> str:
        return "give orders"

    def prompt(self, view: Battle) -> str:
        if not view.progress.active or not (acting := ready(field_of(view), self.side)):
            return "Pick a unit to activate."
        left = view.progress.active[-1].actions
        return f"{acting[0].name} has {left} action{'s' * (left != 1)} left."

    def parse(self, view: Battle, posted: object) -> Order:
        return read_order(posted, all_kinds(view))

    def check(self, view: Battle, action: Order) -> Order:
        field = field_of(view)
        units = {unit.id: unit for unit in ready(field, self.side)}
        if isinstance(action, SideOrder):
            if view.progress.active and not isinstance(action, Done):
                raise Refusal("A unit is still acting. Give it an order, or end its activation.", "SG-TURN-2")
            return action.check(field, self.side)
        if not isinstance(action, UnitOrder) or action.unit not in units:
            raise Refusal(f"That unit cannot act now. You can order {listing(units) or 'none'}.", "SG-TURN-1")
        unit = units[action.unit]
        return limits.check_order(field, unit, field.activation(unit), action, limits.duty_of(field, unit))

    def actors(self, view: Battle) -> list[str]:
        return [unit.id for unit in ready(field_of(view), self.side)]

    def side_offers(self, view: Battle) -> list[Order]:
        kinds = [kind for kind in all_kinds(view) if issubclass(kind, SideOrder)]
        return list(self.legal(view, (order for kind in kinds for order in kind.candidates(field_of(view), self.side))))

    def offers_for(self, view: Battle, unit: Unit) -> Iterator[UnitOrder]:
        return limits.offers(field_of(view), unit, catalogue.unit_kinds(view))

    def offers(self, view: Battle) -> Iterator[Order]:
        yield from self.side_offers(view)
        for unit in ready(field_of(view), self.side):
            yield from self.offers_for(view, unit)

    def only_answer(self, view: Battle) -> Order | None:
        """Only for a unit that both sides can see, and has nothing else that it could do."""
        field = field_of(view)
        if not view.progress.active or any(unit.under for unit in ready(field, self.side)):
            return None
        return None if any(any(self.offers_for(view, unit)) for unit in ready(field, self.side)) else Done()

    def random_answer(self, view: Battle, rng: Random) -> Order:
        """A unit, then a kind of order, then one of those, so that no kind is drowned by another's variety."""
        field, of_the_side = field_of(view), self.side_offers(view)
        if of_the_side and rng.random() < 0.04:
            return rng.choice(of_the_side)
        units, kinds = ready(field, self.side), catalogue.unit_kinds(view)
        rng.shuffle(units)
        rng.shuffle(kinds)
        if rng.random() < 0.5:
            kinds.sort(key=lambda kind: not kind.is_move)
        found = (list(limits.offers(field, unit, [kind])) for unit in units for kind in kinds)
        return rng.choice(next(filter(None, found), of_the_side))
