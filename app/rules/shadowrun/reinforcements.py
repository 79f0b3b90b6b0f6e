"""Characters that the referee brings into a fight."""

from msgspec.structs import replace

from app.engine.console import Arrival, muster_points
from app.engine.errors import Refusal
from app.engine.state import PUBLIC
from app.engine.table.shapes import Point, point_of
from app.rules.shadowrun.field import Field, field_of
from app.rules.shadowrun.pools import refreshed
from app.rules.shadowrun.roster.rows import Team, paraded
from app.rules.shadowrun.state import Umpire

APART = 2
_SPARE_PLACES = 30


def bring_on(umpire: Umpire, team: Team, arrival: Arrival) -> list[str]:
    """They roll initiative with everyone else, at the start of the next turn."""
    field, units = field_of(umpire.whole), list(paraded(team)[1].values())
    if arrival.hidden and not field.has_ground:
        raise Refusal("Nobody hides in a chase. Bring them on when they are seen.", "SR-HID-1")
    leaders = [unit.id for unit in units if not unit.mount]
    places = dict(zip(leaders, _places(field, arrival, len(leaders)), strict=True))
    seen_by = arrival.side if arrival.hidden else PUBLIC
    heading = next(unit.heading for unit in field.units.values() if unit.side == arrival.side)
    for unit in units:
        umpire.put(replace(unit, side=arrival.side, seen_by=seen_by, at=places[unit.mount or unit.id], heading=heading))
    umpire.put(*(refreshed(umpire.whole, umpire.whole.units[unit.id]) for unit in units))
    return [unit.id for unit in units]


def _places(field: Field, arrival: Arrival, count: int) -> list[Point]:
    setup, at = field.setup, point_of(arrival.at or "")
    if not field.has_ground:
        return [at or min(unit.at for unit in field.units.values() if unit.side == arrival.side)] * count
    points = muster_points(setup.table, setup.baselines[arrival.side], at, count + _SPARE_PLACES, APART)
    if len(free := [each for each in points if field.ground.passable(each, field.going)]) < count:
        raise Refusal("There is not enough open ground there. Pick another place.", "SR-MOVE-4")
    return free[:count]
