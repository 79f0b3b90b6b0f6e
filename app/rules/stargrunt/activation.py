"""Carrying out an activation, action by action."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import read_order
from app.engine.questions import as_json
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.stargrunt import catalogue, hooks, limits
from app.rules.stargrunt.casualties import promote_orphans
from app.rules.stargrunt.detachments import merge_detachments
from app.rules.stargrunt.field import Field, field_for
from app.rules.stargrunt.hidden import recount, reveal_the_exposed, reveal_unit
from app.rules.stargrunt.morale import check_for_panic
from app.rules.stargrunt.movement import Move, allowance, snapped
from app.rules.stargrunt.order import SideOrder, UnitOrder, amend
from app.rules.stargrunt.orders import Orders
from app.rules.stargrunt.reaction import OfferReaction
from app.rules.stargrunt.state import Umpire, Unit
from app.rules.stargrunt.victory import check_armies


@stored("stargrunt.give_orders")
class GiveOrders(Step, frozen=True):
    side: str

    def run(self, umpire: Umpire) -> None:
        order = umpire.ask(Orders(self.side))
        if isinstance(order, SideOrder):
            order.perform(umpire, self.side)
        elif isinstance(order, UnitOrder):
            if order.reveals(field_for(umpire, order.unit).units[order.unit]):
                reveal_unit(umpire, order.unit, "when it acted")
            if not umpire.game.progress.active:
                _begin(umpire, order.unit)
            second_move = order.is_move and umpire.game.progress.active[-1].moves == 1
            may_change = second_move or umpire.game.setup.mapless
            carry_out = CarryOut(as_json(order), may_change and not umpire.allowed, umpire.allowed)
            umpire.then(*[OfferReaction(order.unit)] * second_move, carry_out)
        umpire.then(AfterAction(self.side))


def _begin(umpire: Umpire, unit_id: str) -> None:
    field = field_for(umpire, unit_id)
    unit = field.units[unit_id]
    umpire.put(replace(unit, activated=True, activations=unit.activations + 1))
    umpire.advance(active=(field.activation(unit),))
    if unit.under:
        recount(umpire)


@stored("stargrunt.carry_out")
class CarryOut(Step, frozen=True):
    """`interrupted` says that reaction fire, or a declaration, may have come between the order and now."""

    order: dict[str, Any]
    interrupted: bool = False
    # By the referee, at any range.
    allowed: bool = False

    def run(self, umpire: Umpire) -> None:
        umpire.allowed |= self.allowed
        given = read_order(self.order, catalogue.unit_kinds(umpire.game))
        field = field_for(umpire, given.unit)
        if (unit := field.in_play(given.unit)) is None:
            return
        so_far = field.activation(unit)
        order = _still_possible(field, unit, given) if self.interrupted else given
        if order is None:
            amend(umpire, unit.id, actions=0)
            umpire.log(f"{unit.name} could not go on, and lost the action.", "SG-RF-1", side=unit.side)
            return
        left, done = so_far.actions - order.cost(field, unit), (*so_far.done, order.kind())
        amend(umpire, unit.id, actions=max(0, left), done=done, moves=so_far.moves + order.is_move)
        order.perform(umpire)
        umpire.then(*[Regather(unit.id)] * order.is_move, *hooks.AFTER_ACTION((), umpire.game, order))


def _still_possible(field: Field, unit: Unit, order: UnitOrder) -> UnitOrder | None:
    """The order as given or, for a move that new casualties have made too long, as much of it as can be made."""
    tries = [order]
    if isinstance(order, Move) and not field.mapless:
        path = snapped(field, unit, order.path, allowance(field, order.mover(field), order.combat))
        tries.append(replace(order, path=path, figures={}, escorts=()))
    for each in tries:
        with suppress(Refusal):
            return limits.check_order(field, unit, field.activation(unit), each, limits.duty_of(field, unit))
    return None


@stored("stargrunt.regather")
class Regather(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        merge_detachments(umpire, self.unit)


@stored("stargrunt.after_action")
class AfterAction(Step, frozen=True):
    """What any action can bring about, and then whoever has actions left goes on."""

    side: str

    def run(self, umpire: Umpire) -> None:
        promote_orphans(umpire)
        reveal_the_exposed(umpire)
        check_for_panic(umpire)
        if check_armies(umpire):
            return
        active = umpire.game.progress.active
        while active and not (active[-1].actions and field_for(umpire, active[-1].unit).in_play(active[-1].unit)):
            active = active[:-1]
        umpire.advance(active=active)
        if active:
            umpire.then(GiveOrders(self.side))
