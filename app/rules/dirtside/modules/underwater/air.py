"""A chemical engine's air (UW-7)."""

from math import dist, inf

from app.engine.errors import Refusal
from app.engine.stored import stored
from app.engine.table.shapes import Point, moved, towards
from app.engine.umpire import Step
from app.rules.dirtside.field import SLACK, field_for
from app.rules.dirtside.going import Mover
from app.rules.dirtside.hooks import Duty
from app.rules.dirtside.modules.underwater.sea import Sea, sea_of, token
from app.rules.dirtside.movement import Move
from app.rules.dirtside.order import UnitOrder, tell
from app.rules.dirtside.state import NEUTRAL, Battle, Element, Umpire, Unit

TURNS_OF_AIR = 8
_LABELS = ("Out of air", "Air for 1 turn", *(f"Air for {left} turns" for left in range(2, TURNS_OF_AIR)))
_RAYS = 36


def air_left(sea: Sea, element: Element) -> int:
    marker = sea.marker("air", element)
    return _LABELS.index(marker.label) if marker and marker.label in _LABELS else TURNS_OF_AIR


def is_out_of_air(sea: Sea, element: Element) -> bool:
    return not air_left(sea, element)


def is_gasping(sea: Sea, element: Element) -> bool:
    return is_out_of_air(sea, element) and sea.is_submerged(element)


@stored("underwater.use_air")
class UseAir(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        sea = sea_of(field_for(umpire).game)
        for element in sea.field.elements.values():
            design, left = sea.field.design(element), air_left(sea, element)
            if not (design and design.plant == "cfe") or element.side == NEUTRAL:
                continue
            if not sea.is_submerged(element):
                if marker := sea.marker("air", element):
                    umpire.lift(marker.id)
                    if element.is_live:
                        tell(umpire, element, f"{element.name} took in fresh air.", "UW-7")
            elif left:
                umpire.place(token("air", _LABELS[left - 1], element.id))
                if left == 1:
                    tell(umpire, element, f"{element.name} ran out of air, and must surface.", "UW-7")


def duty(found: Duty | None, game: Battle, unit: Unit) -> Duty | None:
    """It lasts until each such element has set off."""
    sea = sea_of(game)
    waiting = (each for each in sea.field.standing(unit) if is_gasping(sea, each) and not (each.moved or each.spent))
    if found or not (element := next((each for each in waiting if Mover(sea.field, each).allowance), None)):
        return found
    text = f"{element.name} is out of air. It must head for the surface or the shore."
    return Duty(text, "UW-7", ("change_depth", "move"), compulsory=True)


def _to_nearest_shore(sea: Sea, at: Point, element: Element) -> float:
    table = sea.game.setup.table
    ends = (moved(at, 360 * ray / _RAYS, dist((0, 0), (table.width, table.depth))) for ray in range(_RAYS))
    shores = ((end, inches) for end in ends if (inches := sea.to_shore((at, end), element)) is not None)
    # Where the sea runs off the table there is no shore.
    on_table = (inches for end, inches in shores if sea.field.ground.contains(towards(at, end, inches + SLACK)))
    return min(on_table, default=inf)


def refusal(found: Refusal | None, game: Battle, order: UnitOrder) -> Refusal | None:
    sea = sea_of(game)
    for element in (each for each in sea.field.standing(sea.field.units[order.unit]) if is_gasping(sea, each)):
        strays = element.id in order.actors()
        if isinstance(order, Move) and not sea.field.mapless and element.id in order.paths | order.facings:
            end = order.paths.get(element.id, (element.at,))[-1]
            strays = _to_nearest_shore(sea, end, element) >= _to_nearest_shore(sea, element.at, element) - SLACK
        if strays:
            return found or Refusal(
                f"{element.name} is out of air. It can only rise, or move nearer the shore.", "UW-7"
            )
    return found
