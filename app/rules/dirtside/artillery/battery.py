"""A battery's guns, and the missions that it owes (DS-ART-1, DS-ART-2, DS-ART-8)."""

from app.engine.errors import Refusal
from app.engine.table.shapes import Point, bearing, in_arc, mean
from app.rules.dirtside.field import Field
from app.rules.dirtside.hooks import Duty
from app.rules.dirtside.state import Confidence, Element, Mission, Unit


def calibre_of(field: Field, element: Element) -> str | None:
    return design.artillery if (design := field.design(element)) else None


def guns_of(field: Field, unit: Unit) -> list[Element]:
    return [each for each in field.members(unit) if each.status != "aboard" and calibre_of(field, each)]


def is_off_table(field: Field, unit: Unit) -> bool:
    return not field.standing(unit)


def manned(field: Field, unit: Unit) -> list[Element]:
    """The guns that could fire: artillery does so only before it moves (DS-TURN-6)."""
    return [each for each in guns_of(field, unit) if not (each.acted or each.moved or each.systems_down)]


def bearing_on(field: Field, guns: list[Element], at: Point) -> list[Element]:
    """DS-VEH-3."""
    return [
        each for each in guns if field.mapless or each.status == "off_table" or in_arc(each.at, each.facing, 180, at)
    ]


def line_of_fire(field: Field, unit: Unit, at: Point) -> float:
    if is_off_table(field, unit):
        return field.homeward(unit.side) + 180
    return bearing(mean(each.at for each in guns_of(field, unit)), at)


def why_silent(field: Field, unit: Unit) -> Refusal | None:
    """Why it is in no state to fire."""
    if not manned(field, unit):
        return Refusal(f"{unit.name} has no gun that can fire.", "DS-ART-8")
    is_falling_back = unit.confidence == Confidence.BROKEN and not field.in_cover(field.standing(unit))
    if unit.panicked or unit.confidence == Confidence.ROUTED or is_falling_back:
        return Refusal(f"{unit.name} has lost its nerve, and takes no fire mission.", "DS-ART-8")
    return None


def mission_of(field: Field, unit: Unit) -> Mission | None:
    """Its pending mission, unless it can no longer fire that."""
    mission = next((each for each in field.progress.missions if each.battery == unit.id), None)
    if not mission or mission.turn != field.progress.turn or unit.activated or why_silent(field, unit):
        return None
    return mission


def owing(field: Field, side: str) -> list[Unit]:
    """The batteries of which one must be the side's next activation."""
    batteries = (field.units.get(each.battery) for each in field.progress.missions)
    return [unit for unit in batteries if unit and unit.side == side and mission_of(field, unit)]


def mission_duty(field: Field, unit: Unit) -> Duty | None:
    if not mission_of(field, unit):
        return None
    text = f"{unit.name} has a fire mission waiting. Activate it next, to fire or to try to cancel."
    return Duty(text, "DS-ART-2", ("fire_mission", "cancel_mission"), compulsory=True)
