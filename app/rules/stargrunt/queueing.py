"""Queued activations: the table as a plan expects it to be, and what each order rests on."""

from typing import Any

from msgspec.structs import replace

from app.engine.errors import listing
from app.engine.grid import COMPASS
from app.engine.orders import Order
from app.engine.queueing import Queueing
from app.engine.state import PUBLIC
from app.engine.table.shapes import bearing
from app.engine.views import table_view
from app.rules.stargrunt.barrels import CarriedFire
from app.rules.stargrunt.counts import ready, unactivated
from app.rules.stargrunt.drills import RemoveSuppression
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.movement import Move
from app.rules.stargrunt.order import FireOrder, UnitOrder
from app.rules.stargrunt.orders import Done, Finish, Orders
from app.rules.stargrunt.state import Battle, Unit


def _next_go(view: Battle, side: str) -> Battle:
    """A side that has nothing left to activate is planning for the next turn."""
    view = replace(view, progress=replace(view.progress, phase="activations", side=side, active=()))
    field = field_of(view)
    if unactivated(field, side) and ready(field, side):
        return view
    units = {key: replace(unit, activated=False, activations=0, failed=()) for key, unit in view.units.items()}
    hidden = {key: (count, count) for key, (count, _) in view.progress.hidden.items()}
    progress = replace(view.progress, turn=view.progress.turn + 1, finished=(), smoke=(), hidden=hidden)
    return replace(view, units=units, progress=progress)


def _after(view: Battle, side: str, order: Order) -> Battle:
    """Only moves, spent weapons and lifted suppression are foreseen. Each order is checked again in its turn."""
    if not isinstance(order, UnitOrder):
        finished = (*view.progress.finished, *[side] * isinstance(order, Finish))
        return _next_go(replace(view, progress=replace(view.progress, finished=finished)), side)
    field = field_of(view)
    unit = field.units[order.unit]
    so_far = field.activation(unit)
    left, done = so_far.actions - order.cost(field, unit), (*so_far.done, order.kind())
    if isinstance(order, Move):
        unit = replace(order.arrival(field), in_position=False)
    elif isinstance(order, RemoveSuppression):
        unit = replace(unit, suppression=unit.suppression[1:])
    elif isinstance(order, CarriedFire):
        so_far = replace(so_far, used=(*so_far.used, *(barrel.uses for barrel in order.firing(field))))
    active = replace(so_far, actions=left, done=done, moves=so_far.moves + order.is_move)
    units = view.units | {unit.id: replace(unit, activated=True)}
    view = replace(view, units=units, progress=replace(view.progress, active=(active,)))
    return view if left else _next_go(view, side)


def _label(view: Battle, order: Order) -> str:
    field = field_of(view)
    text = order.label(field)
    if not isinstance(order, UnitOrder):
        return text
    unit, target = field.units[order.unit], field.units.get(getattr(order, "target", ""))
    if isinstance(order, Move) and order.path:
        text += f", to the {list(COMPASS.values())[round(bearing(unit.centre, order.path[-1]) / 45) % 8]}"
    if target and target.name not in text:
        text += f" at {target.name}"
    return f"{unit.name}: {text}" + (f" ({order.chance(field):.0%})" if isinstance(order, FireOrder) else "")


def _watch(view: Battle, side: str, unit_id: str | None) -> dict[str, str]:
    """From the open table alone, where a face-down marker stands for its unit."""
    field = field_of(table_view(view, PUBLIC))
    if unit_id is None:
        own = [unit for unit in field.units.values() if unit.side == side and unit.status != "gone"]
        return {
            "Your fit figures and markers on the table": str(sum(len(unit.fit) for unit in own)),
            "Your suppressed units": _names([unit for unit in own if unit.suppression]),
        }
    unit = view.units[unit_id]
    if (shown := field.in_play(unit.under or unit.id)) is None:
        return {}
    return {
        f"Fit figures in {unit.name}": "hidden" if unit.under else str(len(shown.fit)),
        f"The confidence of {unit.name}": "hidden" if unit.under else shown.confidence.name.lower(),
        f"Suppression on {unit.name}": str(len(shown.suppression)),
        f"Enemies that {unit.name} can see": _names(_in_sight(field, shown)),
    }


def _in_sight(field: Field, unit: Unit) -> list[Unit]:
    return [enemy for enemy in field.targets(unit.side) if unit.status == "on_table" and field.sees(unit, enemy)]


def _names(units: list[Unit]) -> str:
    return listing((unit.name for unit in units), "and") or "none"


def _offers(view: Battle, side: str, unit: Unit | None) -> list[Order]:
    return [*Orders(side).offers_for(view, unit)] if unit else Orders(side).side_offers(view)


def _is_moot(view: Battle, action: dict[str, Any]) -> bool:
    """The umpire ends an activation by itself when the unit can do no more."""
    return action.get("type") == Done.kind() and not view.progress.active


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
