"""Reaction fire (SG-RF)."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Order, read_order
from app.engine.questions import Question
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.stargrunt import catalogue, limits
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.hidden import reveal_unit
from app.rules.stargrunt.morale import check_for_panic
from app.rules.stargrunt.order import FireOrder
from app.rules.stargrunt.state import Battle, Umpire, Unit


class Hold(Order, frozen=True, tag="hold_fire"):
    rule: ClassVar[str] = "SG-RF-1"
    title: ClassVar[str] = "Hold fire"


def _free(field: Field, side: str) -> list[Unit]:
    return [unit for unit in field.army(side) if not unit.activated and not unit.parent and unit.status == "on_table"]


def shots(field: Field, side: str, mover: str) -> Iterator[FireOrder]:
    for unit in _free(field, side):
        if field.sees(unit, field.units[mover]):
            orders = limits.offers(field, unit, catalogue.fire_kinds(field.game))
            yield from (order for order in orders if order.target == mover)


def watchers(field: Field, side: str, mover: str) -> Iterator[str]:
    """SG-RF-3: who could fire, as far as the open table shows. Any face-down marker in sight counts."""
    target = field.units[mover]
    markers = (unit for unit in field.targets(target.side) if unit.role == "marker")
    yield from (marker.id for marker in markers if field.sees(marker, target))
    yield from (order.unit for order in shots(field, side, mover))


@stored("stargrunt.reaction")
class Reaction(Question[Order], frozen=True):
    mover: str

    @property
    def task(self) -> str:
        return "decide on reaction fire"

    def prompt(self, view: Battle) -> str:
        return f"{view.units[self.mover].name} is moving again. Spend a unit's activation to fire at it?"

    def parse(self, view: Battle, posted: object) -> Order:
        kinds: list[type[Order]] = [Hold, *catalogue.fire_kinds(view)]
        return read_order(posted, kinds)

    def check(self, view: Battle, action: Order) -> Order:
        if not isinstance(action, FireOrder):
            return action
        field = field_of(view)
        free = {unit.id: unit for unit in _free(field, self.side)}
        if action.unit not in free or action.target != self.mover:
            who = listing(dict.fromkeys(order.unit for order in shots(field, self.side, self.mover))) or "nobody"
            raise Refusal(f"Reaction fire is at the mover, by a unit yet to activate. That leaves {who}.", "SG-RF-1")
        unit = free[action.unit]
        return limits.check_order(field, unit, field.activation(unit), action, limits.duty_of(field, unit))

    def candidates(self, view: Battle) -> Iterator[Order]:
        yield Hold()
        yield from shots(field_of(view), self.side, self.mover)

    def only_answer(self, view: Battle) -> None:
        """To skip the question when only a dummy can see would give the dummy away."""

    def fallback(self, view: Battle) -> Order:
        return Hold()


@stored("stargrunt.offer_reaction")
class OfferReaction(Step, frozen=True):
    mover: str
    announced: bool = False

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        mover = field.in_play(self.mover)
        if mover is None or mover.status != "on_table":
            return
        side = field.setup.opponent(mover.side)
        if side in field.game.progress.finished or not any(watchers(field, side, mover.id)):
            return
        if not self.announced:
            umpire.log(
                f"{mover.name} set off again{'' if field.mapless else ', in sight of the enemy'}.",
                "SG-RF-3",
                side=mover.side,
            )
            umpire.then(replace(self, announced=True))
            return
        order = umpire.ask(Reaction(side, mover.id))
        if not isinstance(order, FireOrder):
            umpire.log(f"{field.setup.side_name(side)} held their fire.", "SG-RF-1", "SG-RF-3", side=side)
            return
        reveal_unit(umpire, order.unit, "by its own fire")
        firer = umpire.game.units[order.unit]
        umpire.put(replace(firer, activated=True, activations=firer.activations + 1))
        umpire.advance(again=True)
        umpire.log(f"{firer.name} caught {mover.name} on the move.", "SG-RF-1", "SG-RF-2", "SG-RF-3", side=side)
        if not order.fire(umpire, defensive=False):
            umpire.put(firer)
            umpire.advance(again=field.game.progress.again)
            umpire.log(f"{firer.name} had no shot after all, and kept its activation.", "SG-RF-1", side=side)
            umpire.then(self)
        # SG-MOR-10: the shot is an action, so a panic that it causes comes before the second move.
        check_for_panic(umpire)
