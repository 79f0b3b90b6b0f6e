"""Carrying out an activation, order by order (DS-TURN-6, DS-TURN-7)."""

from operator import attrgetter

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside import hooks, support
from app.rules.dirtside.artillery.calls import drop_lapsed
from app.rules.dirtside.drills import Activate
from app.rules.dirtside.field import Field, field_for, so_far
from app.rules.dirtside.gunnery import why_not_act
from app.rules.dirtside.hidden import recount, reveal, reveal_the_seen, turn_up
from app.rules.dirtside.limits import offers, why_disarmed, why_forbidden
from app.rules.dirtside.movement import Move, movers_of
from app.rules.dirtside.order import SideOrder, UnitOrder, amend, change, tell
from app.rules.dirtside.orders import Orders
from app.rules.dirtside.organisation import SplitCarriers
from app.rules.dirtside.smoke import thin_puffs
from app.rules.dirtside.state import Activation, Confidence, Element, Umpire, Unit
from app.rules.dirtside.transport import Load, Unload
from app.rules.dirtside.victory import check_armies
from app.rules.dirtside.vtol import ChangeMode

_AT_REST = {
    "acted": False,
    "moved": False,
    "spent": 0,
    "held_to_half": False,
    "travelled": 0,
    "halted": False,
    "met": (),
    "popped_up": False,
}
_FOR_ONE_ACTIVATION = attrgetter(*_AT_REST)


@stored("dirtside.give_orders")
class GiveOrders(Step, frozen=True):
    side: str

    def run(self, umpire: Umpire) -> None:
        order = umpire.ask(Orders(self.side))
        if isinstance(order, SideOrder):
            order.perform(umpire, self.side)
        elif isinstance(order, UnitOrder):
            if not field_for(umpire).units[order.unit].acting:
                begin(umpire, order.unit)
            for partner in order.partners():
                begin(umpire, partner)
            _note(umpire, order)
            before = field_for(umpire)
            umpire.then(*support.before_order(before, order))
            order.perform(umpire)
            umpire.then(*support.after_order(before, order))
            umpire.then(*hooks.AFTER_ORDER((), field_for(umpire).game, order))
        umpire.then(AfterOrder(self.side))


def begin(umpire: Umpire, unit_id: str) -> None:
    field = field_for(umpire)
    if under := field.units[unit_id].under:
        turn_up(umpire, field.game.markers[under], "when it was activated")
    change(umpire, unit_id, activated=True, evading=False, acting=Activation())
    recount(umpire)
    field = field_for(umpire)
    for element in (each for each in field.members(field.units[unit_id]) if each.systems_down):
        design = field.design(element)
        needs = 3 if design and design.backup_systems else 6
        check = Check(f"{element.name}, systems", "DS-DMG-4", needs, "restored", "still down")
        restored = umpire.test(element.side, check, element.seen_by)
        change(umpire, element.id, systems_down=not restored)
        text = f"The systems of {element.name} {'came back' if restored else 'stayed down'}."
        tell(umpire, element, text, "DS-DMG-6")


def noted(unit: Unit, order: UnitOrder) -> Activation:
    """Its activation once it has been given that order."""
    acting = so_far(unit)
    stage = "moves" if order.is_move else "second" if order.actors() and acting.stage == "moves" else acting.stage
    done = acting.done if isinstance(order, Activate) else (*acting.done, order.kind())
    return replace(acting, stage="over" if order.whole else stage, done=done)


def _note(umpire: Umpire, order: UnitOrder) -> None:
    """What any order uses up."""
    change(umpire, order.unit, acting=noted(field_for(umpire).units[order.unit], order))
    change(umpire, *order.actors(), acted=True)
    if not order.stealthy:
        reveal(umpire, order.actors(), "by its combat action")


def is_spent(field: Field, unit: Unit) -> bool:
    """Its activation has nothing left in it."""
    acting = so_far(unit)
    if unit.gone or acting.stage == "over" or (unit.panicked and acting.done):
        return True
    is_fleeing = unit.confidence == Confidence.ROUTED and "withdraw" in acting.done and field.is_infantry(unit)
    can_act = not (why_disarmed(unit) or is_fleeing) and any(not why_not_act(each) for each in field.members(unit))
    can_move = acting.stage != "second" and acting.obeyed is not False and not is_fleeing
    may_move = not why_forbidden(field, unit, Move.kind())
    half_moves = offers(field, unit, (ChangeMode, Load, Unload))
    return not (can_act or (can_move and (not acting.done or (may_move and movers_of(field, unit)) or any(half_moves))))


def rested(element: Element) -> Element:
    return replace(element, **_AT_REST)


def end_activation(umpire: Umpire, unit_id: str) -> None:
    field = field_for(umpire)
    unit = field.units[unit_id]
    acting = so_far(unit)
    thin_puffs(umpire, unit_id)
    # Those of other units may have been carried, or thrown from a wreck.
    umpire.put(*(rested(each) for each in field_for(umpire).elements.values() if any(_FOR_ONE_ACTIVATION(each))))
    umpire.put(replace(unit, acting=None, under_fire=acting.marked, advanced=acting.advanced))
    umpire.then(*hooks.AFTER_ACTIVATION((), field_for(umpire).game, unit))


@stored("dirtside.after_order")
class AfterOrder(Step, frozen=True):
    side: str

    def run(self, umpire: Umpire) -> None:
        if check_armies(umpire):
            return
        # An order can open a line of sight with no move: by a climb, or by bringing down a building.
        reveal_the_seen(umpire)
        field = field_for(umpire)
        for unit in (each for each in field.units.values() if each.acting and is_spent(field, each)):
            end_activation(umpire, unit.id)
            if so_far(unit).again:
                begin(umpire, unit.id)
                amend(umpire, unit.id, towards=so_far(unit).towards)
            else:
                umpire.then(*SplitCarriers.if_due(field, unit))
        drop_lapsed(umpire)
        if field_for(umpire).acting():
            umpire.then(GiveOrders(self.side))
