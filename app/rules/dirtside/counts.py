"""Counting units, which decides who chooses, who may pass and when a turn ends (DS-TURN-4)."""

from app.engine.state import PUBLIC
from app.rules.dirtside.artillery.battery import owing
from app.rules.dirtside.field import Field
from app.rules.dirtside.state import Unit


def _open(field: Field, side: str) -> list[Unit]:
    return [unit for unit in field.army(side) if unit.seen_by == PUBLIC]


def on_the_table(field: Field, side: str) -> int:
    """A unit in play that shows no live element has undetected ones."""
    present = (unit for unit in _open(field, side) if {each.status for each in field.members(unit)} != {"off_table"})
    return sum(1 for _ in present) + field.progress.hidden.get(side, (0, 0))[0]


def unactivated(field: Field, side: str) -> int:
    """How many goes the side has left."""
    return 0 if side in field.progress.finished else unspent(field, side)


def unspent(field: Field, side: str) -> int:
    """A side that has finished for the turn still has these units for opportunity fire."""
    return sum(not unit.activated for unit in _open(field, side)) + field.progress.hidden.get(side, (0, 0))[1]


def ready(field: Field, side: str) -> list[Unit]:
    """Those of `all_ready` that this view's seat holds."""
    return [unit for unit in all_ready(field, side) if field.game.may_order(unit.id)]


def all_ready(field: Field, side: str) -> list[Unit]:
    """The units that could be given an order now, in that side's view."""
    if (acting := field.acting()) and acting.side == side:
        # On a real table it can be declared lost while it acts.
        return [] if acting.gone else [acting]
    return owing(field, side) or [unit for unit in field.army(side) if not unit.activated]
