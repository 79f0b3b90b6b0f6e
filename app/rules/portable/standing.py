"""What a player can leave to standing orders (PW-TS-6), and what a queued order rests on."""

from msgspec.structs import replace

from app.engine.errors import listing
from app.engine.queueing import Queueing
from app.engine.standing import NEVER, Doctrine, Topic
from app.rules.portable.actions import Attack, EndTurn, Fire, Limber, Move, Order, Remount
from app.rules.portable.field import field_of
from app.rules.portable.orders import Orders, activation_of
from app.rules.portable.state import Battle, Unit

DOCTRINE = Doctrine(
    topics=(
        Topic(
            id="retreat",
            name="Retreats",
            text="A unit that is hit may fall back instead of losing 1 SP, and you pick where.",
            default=NEVER,
            never="Never stand: fall straight back",
        ),
        Topic(
            id="advance",
            name="Advancing after a combat",
            text="A unit that drives off an attacker may take its ground, or follow up and fight again.",
            default=NEVER,
            never="Never advance",
        ),
        Topic(
            id="commander",
            name="Enemy commanders",
            text="A sure 1 SP from a unit with a commander can be gambled on killing him.",
            default=NEVER,
            never="Never gamble",
            by_unit=False,
        ),
        Topic(
            id="first_hit",
            name="The order of artillery hits",
            text="When the guns hit several of your units, you pick which is resolved first.",
            default=NEVER,
            never="Take them as they come",
            by_unit=False,
        ),
    ),
    whose_go=lambda view: view.progress.side,
    takes_orders=lambda unit: isinstance(unit, Unit) and unit.at is not None,
)


def _next_go(view: Battle, side: str) -> Battle:
    progress = view.progress
    # A side that has still to move this turn keeps its record of the guns that fired.
    acted = progress.acted if progress.phase == "first" and progress.side != side else ()
    return replace(view, progress=replace(progress, phase="second", side=side, left=None, acted=acted, active=None))


def _after(view: Battle, side: str, order: Order) -> Battle:
    if isinstance(order, EndTurn):
        return _next_go(view, side)
    unit = view.units[order.unit]
    so_far, active = activation_of(field_of(view), unit), None
    if isinstance(order, Move):
        onward = (*order.via, order.to) if order.to and order.to != unit.square else ()
        active = replace(so_far, path=so_far.path or (unit.square, *onward))
        unit = replace(unit, at=order.to, facing=order.facing or unit.facing)
    elif isinstance(order, Fire):
        active = replace(so_far, fired=True, may_move=order.will_move)
        unit = replace(unit, facing=order.facing or unit.facing)
    progress = replace(view.progress, acted=(*view.progress.acted, unit.id), active=active)
    return replace(view, units=view.units | {unit.id: unit}, progress=progress)


def _label(view: Battle, order: Order) -> str:
    if isinstance(order, EndTurn):
        return "End the turn"
    unit = view.units[order.unit]
    match order:
        case Move():
            does = f"turn to face {order.facing}" if order.to == unit.at else f"move to {order.to}"
        case Fire():
            does = f"fire at {view.units[order.target].name}{', then move' * order.will_move}"
            does += f", facing {order.facing}" if order.facing else ""
        case Attack():
            does = f"attack {view.units[order.target].name} from {order.to}"
        case Remount():
            does = f"mount or dismount, facing {order.facing}"
        case Limber():
            does = f"{'unlimber' if unit.limbered else 'limber up'}, facing {order.facing}"
    return f"{unit.name}: {does}"


def _watch(view: Battle, side: str, unit_id: str | None) -> dict[str, str]:
    field = field_of(view)
    if (unit := field.standing(unit_id or "")) is None:
        return {"Your army's strength": f"{sum(each.sp for each in field.army(side))} SP"}
    beside = listing((enemy.name for enemy in field.enemies_beside(side, unit.square)), "and")
    return {
        f"The strength of {unit.name}": f"{unit.sp} SP",
        f"The place of {unit.name}": unit.square,
        f"Enemies next to {unit.name}": beside or "none",
    }


QUEUEING = Queueing(
    question=Orders,
    next_go=_next_go,
    after=_after,
    ready=lambda view, side: Orders(side).ready(view),
    offers=lambda view, side, unit: Orders(side).offers_for(view, unit) if unit else [EndTurn()],
    label=_label,
    watch=_watch,
)
