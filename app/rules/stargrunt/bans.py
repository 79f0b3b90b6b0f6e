"""The orders that a house rule forbids."""

from app.engine.errors import Refusal
from app.rules.stargrunt import house
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.line_of_fire import ban_on_fire, line_of_fire
from app.rules.stargrunt.order import FireOrder, UnitOrder
from app.rules.stargrunt.situations import acting

_MOVES = ("move", "move_to_regroup", "leave_table", "embark", "disembark", "dismount_vehicle", "remount_vehicle")
_BY_KIND = dict.fromkeys(_MOVES, house.NO_MOVE) | {
    "assault": house.NO_ASSAULT,
    "go_in_position": house.NO_POSITION,
    "transfer": house.NO_TRANSFER,
    "rally": house.NO_RALLY,
    "request_fire": house.NO_SUPPORT,
    "detach": house.NO_DETACHMENT,
}


def ban_on(field: Field, order: UnitOrder) -> Refusal | None:
    """For an order that is otherwise legal. On a real table, fire is judged again once it has been measured."""
    unit = field.units[order.unit]
    if isinstance(order, FireOrder):
        target = field.units[order.target]
        return ban_on_fire(field, unit, target, line_of_fire(field, unit, target))
    if (term := _BY_KIND.get(order.kind())) is None:
        return None
    terms = [term, *[house.NO_COMBAT_MOVE] * getattr(order, "combat", False)]
    other = field.units.get(getattr(order, "target", "") or getattr(order, "to", ""))
    everyone = [unit, *(field.units[key] for key in getattr(order, "escorts", ()))]
    refusals = (term.refusal(field.game, acting(field, each, other)) for term in terms for each in everyone)
    return next(filter(None, refusals), None)
