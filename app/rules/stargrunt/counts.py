"""How many units a side has, as the turn sequence counts them (SG-TURN-5). Both sides know these numbers."""

from app.engine.state import PUBLIC
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.state import Unit


def _counted(field: Field, side: str) -> list[Unit]:
    return [unit for unit in field.army(side) if not unit.parent and unit.seen_by == PUBLIC]


def unit_count(field: Field, side: str) -> int:
    return len(_counted(field, side)) + field.game.progress.hidden.get(side, (0, 0))[0]


def missions_due(field: Field, side: str) -> int:
    progress = field.game.progress
    return sum(mission.side == side and mission.due <= progress.turn for mission in progress.support.missions)


def unactivated(field: Field, side: str) -> int:
    progress = field.game.progress
    if side in progress.finished:
        return 0
    seen = sum(not unit.activated for unit in _counted(field, side))
    return seen + progress.hidden.get(side, (0, 0))[1] + missions_due(field, side)


def ready(field: Field, side: str) -> list[Unit]:
    """Those of the side's ready units that the viewer's seat holds."""
    return [unit for unit in all_ready(field, side) if field.game.may_order(unit.id)]


def all_ready(field: Field, side: str) -> list[Unit]:
    """The units that can be given an order now, as far as this view shows them."""
    if active := field.game.progress.active:
        unit = field.in_play(active[-1].unit)
        return [unit] if unit and unit.side == side else []
    return [unit for unit in field.army(side) if not unit.parent and not unit.activated]
