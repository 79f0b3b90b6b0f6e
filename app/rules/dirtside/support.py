"""Where artillery, air defence and mines join the sequence of play."""

from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside.aircraft.defence import FlyingHigh, active_ads, flying
from app.rules.dirtside.aircraft.passes import AirPass, AirStrike, DropOrdnance
from app.rules.dirtside.artillery.battery import guns_of
from app.rules.dirtside.artillery.calls import CallFire, CancelMission, FireMission
from app.rules.dirtside.artillery.gun_drill import CounterBattery, Reload, Relocate
from app.rules.dirtside.field import Field, field_of
from app.rules.dirtside.fire import Fire
from app.rules.dirtside.mines.entering import MinesUnderfoot
from app.rules.dirtside.mines.orders import ClearMines, LayMines
from app.rules.dirtside.movement import Move
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.smoke import roll_wind
from app.rules.dirtside.state import Umpire

ORDERS = (
    CallFire,
    FireMission,
    CancelMission,
    CounterBattery,
    Reload,
    Relocate,
    AirStrike,
    DropOrdnance,
    LayMines,
    ClearMines,
)


def before_order(field: Field, order: UnitOrder) -> list[Step]:
    """VTOLs that attack from high mode run the air defence first."""
    if not isinstance(order, Fire) or not flying(field, field.units[order.unit]):
        return []
    shots = (shot for shot in order.shots if field.elements[shot.element].mode == "high")
    return [FlyingHigh(order.unit, targets=tuple(dict.fromkeys(field.elements[shot.target].unit for shot in shots)))]


def after_order(field: Field, order: UnitOrder) -> list[Step]:
    """`field` is as it stood before the order."""
    unit, steps = field.units[order.unit], list[Step]()
    has_vtols = any((way := field.mobility(each)) and way.kind == "vtol" for each in field.standing(unit))
    if has_vtols and not isinstance(order, Fire | AirPass) and active_ads(field, unit.side):
        moves = order.paths if isinstance(order, Move) else {}
        paths = tuple((each.at, *moves.get(each.id, ())) for each in flying(field, unit))
        steps.append(FlyingHigh(unit.id, paths))
    return steps + [MinesUnderfoot(unit.id)] * bool(field.progress.minefields)


@stored("dirtside.wind")
class Wind(Step, frozen=True):
    """Rolled if any smoke could be fired, as far as the open table shows: whatever is hidden might be a battery."""

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if field.progress.hidden or any(guns_of(field, unit) for unit in field.units.values()):
            roll_wind(umpire)
