"""Queued activations: the table as a plan expects it to be, and what each order rests on."""

from typing import Any

from msgspec.structs import replace

from app.engine.errors import listing
from app.engine.grid import COMPASS
from app.engine.orders import Order
from app.engine.queueing import Queueing
from app.engine.state import PUBLIC
from app.engine.table.shapes import bearing, length, mean
from app.engine.views import table_view
from app.rules.dirtside.activation import is_spent, noted, rested
from app.rules.dirtside.counts import all_ready, ready, unactivated
from app.rules.dirtside.field import Field, field_of
from app.rules.dirtside.fire import Fire
from app.rules.dirtside.going import Mover
from app.rules.dirtside.movement import Move
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.orders import EndActivation, FinishTurn, Orders
from app.rules.dirtside.state import Battle, Element, Piece, Unit
from app.rules.dirtside.transport import Unload
from app.rules.dirtside.walking import stepped


def _with(view: Battle, *pieces: Piece) -> Battle:
    return replace(view, units=view.units | {each.id: each for each in pieces})


def _next_go(view: Battle, side: str) -> Battle:
    """A side that has nothing left to activate is planning for the next turn."""
    field = field_of(view)
    done = (replace(unit, acting=None) for unit in field.units.values() if unit.acting)
    view = _with(view, *done, *map(rested, field.elements.values()))
    view = replace(view, progress=replace(view.progress, phase="activations", side=side))
    if unactivated(field := field_of(view), side) and all_ready(field, side):
        return view
    hidden = {key: (count, count) for key, (count, _) in view.progress.hidden.items()}
    progress = replace(view.progress, turn=view.progress.turn + 1, finished=(), hidden=hidden)
    return replace(_with(view, *(replace(unit, activated=False) for unit in field.units.values())), progress=progress)


def _after(view: Battle, side: str, order: Order) -> Battle:
    """Only moves, unloading and who has acted are foreseen. Each order is checked again in its turn."""
    if not isinstance(order, UnitOrder):
        finished = (*view.progress.finished, *[side] * isinstance(order, FinishTurn))
        return _next_go(replace(view, progress=replace(view.progress, finished=finished)), side)
    field = field_of(view)
    unit = field.units[order.unit]
    acting = noted(unit, order)
    if isinstance(order, Move) and order.gait != "normal":
        acting = replace(acting, gait=order.gait)
    if isinstance(order, Fire) and not order.whole:
        acting = acting.with_volley()
    partners = (replace(field.units[key], activated=True) for key in order.partners())
    view = _with(view, replace(unit, activated=True, acting=acting), *partners, *_elements_after(field, order))
    return _next_go(view, side) if is_spent(field := field_of(view), field.units[unit.id]) else view


def _elements_after(field: Field, order: UnitOrder) -> list[Element]:
    if isinstance(order, Move):
        return [each for key in order.paths | order.facings for each in _arrival(field, order, field.elements[key])]
    if isinstance(order, Unload):
        riders = [replace(field.elements[key], at=at) for key, at in order.places.items()]
        carriers = (field.elements[str(each.carrier)] for each in riders)
        down = (replace(each, status="on_table", carrier=None) for each in riders)
        return [replace(each, spent=each.spent + Mover(field, each).half) for each in (*down, *carriers)]
    steady = order.steady(field) if isinstance(order, Fire) else []
    return [replace(field.elements[key], acted=True, held_to_half=key in steady) for key in order.actors()]


def _arrival(field: Field, order: Move, element: Element) -> list[Element]:
    """With its passengers."""
    path = (element.at, *order.paths.get(element.id, ()))
    spent = element.spent + Mover(field, element, order.gait).cost(path)
    arrived = replace(stepped(element, path, length(path)), moved=True, spent=spent)
    arrived = replace(arrived, facing=order.facings.get(element.id, arrived.facing))
    return [arrived, *(replace(each, at=arrived.at) for each in field.passengers(element))]


def _label(view: Battle, order: Order) -> str:
    field = field_of(view)
    text = order.label(field)
    if isinstance(order, Move) and order.paths:
        start = mean([field.elements[key].at for key in order.paths])
        heading = bearing(start, mean([path[-1] for path in order.paths.values()]))
        text += f", to the {list(COMPASS.values())[round(heading / 45) % 8]}"
    if isinstance(order, Fire):
        text += f" ({order.odds(field).casualty:.0%})"
    return f"{field.units[order.unit].name}: {text}" if isinstance(order, UnitOrder) else text


def _watch(view: Battle, side: str, unit_id: str | None) -> dict[str, str]:
    """From the open table alone, so a hidden unit's orders rest on nothing but their legality."""
    field = field_of(table_view(view, PUBLIC))
    if unit_id is None:
        return {"Your casualties": str(sum(each.casualty for each in field.elements.values() if each.side == side))}
    name = view.units[unit_id].name
    if (unit := field.units.get(unit_id)) is None:
        return {f"The confidence of {name}": "hidden"}
    fit = [each for each in field.members(unit) if not (each.damaged or each.immobilised or each.systems_down)]
    return {
        f"Unhurt elements in {name}": str(len(fit)),
        f"The confidence of {name}": unit.confidence.name.lower(),
        f"Fire on {name}": "under fire" if unit.under_fire else "none",
        f"Enemies that {name} can see": listing(_in_sight(field, unit), "and") or "none",
    }


def _in_sight(field: Field, unit: Unit) -> list[str]:
    seen: list[str] = []
    for enemy in field.enemies(unit.side):
        name = field.units[enemy.unit].name
        if name not in seen and any(field.sees(each, enemy) for each in field.standing(unit)):
            seen.append(name)
    return seen


def _offers(view: Battle, side: str, unit: Unit | None) -> list[Order]:
    return [*Orders(side).offers_for(view, unit)] if unit else Orders(side).side_offers(view)


def _is_moot(view: Battle, action: dict[str, Any]) -> bool:
    """The umpire ends an activation by itself when the unit can do no more."""
    return action.get("type") == EndActivation.kind() and not field_of(view).acting()


QUEUEING = Queueing(
    question=Orders,
    next_go=_next_go,
    after=_after,
    ready=lambda view, side: ready(field_of(view), side),
    offers=_offers,
    label=_label,
    watch=_watch,
    is_moot=_is_moot,
)
