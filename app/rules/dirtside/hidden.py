"""Face-down markers and what lies under them (DS-HID-1, DS-HID-2), and elements that are hidden with no marker."""

from collections.abc import Iterable
from string import ascii_uppercase

from msgspec.structs import replace

from app.engine.orders import spot
from app.engine.state import PUBLIC, Marker
from app.engine.table.shapes import Point, place, point_of
from app.rules.dirtside.field import FACE_DOWN, Field, field_for, field_of
from app.rules.dirtside.order import names
from app.rules.dirtside.state import Element, Piece, Umpire, Unit

DUMMY, DUG_IN = "dummy", "dug-in"
# Sight of a marker is checked this often along a move.
SPOT_EVERY = 1.0


def marker_place(at: Point) -> Point:
    # A unit's centre is a mean of rounded places, and its last digit would tell it from a dummy's.
    return round(at[0], 1), round(at[1], 1)


def conceal(umpire: Umpire, units: list[Unit], dummies: list[Point]) -> None:
    """Put a marker on each. They are lettered by position, which says nothing of what is real."""
    field = field_for(umpire)
    lying = [(marker_place(field.centre(unit)), unit) for unit in units]
    for number, (at, unit) in enumerate(sorted([*lying, *((at, None) for at in dummies)], key=lambda each: each[0])):
        letters = ascii_uppercase[number % 26] + str(number // 26 or "")
        marker = Marker(id=f"marker-{letters.lower()}", kind=FACE_DOWN, label=f"Marker {letters}", at=place(at))
        umpire.place(marker)
        umpire.put(*([replace(unit, under=marker.id)] if unit else []))


def recount(umpire: Umpire) -> None:
    field = field_for(umpire)
    unseen = {side.id: [unit for unit in field.army(side.id) if unit.seen_by != PUBLIC] for side in field.setup.sides}
    hiding = {each.side for each in field.on_table if each.seen_by != PUBLIC}
    counts = {
        side: (len(units), sum(not unit.activated for unit in units))
        for side, units in unseen.items()
        if units or side in hiding
    }
    if counts != field.progress.hidden:
        umpire.advance(hidden=counts)


def show(umpire: Umpire, elements: Iterable[Element]) -> None:
    """Put elements in the open, with their units, their passengers and their dug-in positions."""
    field, pieces = field_for(umpire), list[Piece]()
    for element in elements:
        for each in (element, *field.passengers(element)):
            pieces += [each, replace(field.units[each.unit], under=None)]
    umpire.put(*(replace(each, seen_by=PUBLIC) for each in pieces))
    positions = (field.game.markers.get(f"{DUG_IN}-{each.id}") for each in pieces)
    umpire.place(*(replace(marker, seen_by=PUBLIC) for marker in positions if marker))
    recount(umpire)


def turn_up(umpire: Umpire, marker: Marker, why: str) -> None:
    """Lift a marker, and lay out the unit if there is one."""
    field = field_of(umpire.peek())
    unit = next((unit for unit in field.units.values() if unit.under == marker.id), None)
    umpire.lift(marker.id, *(each.id for each, _ in field.markers(DUMMY) if each.at == marker.at and not unit))
    if unit:
        show(umpire, field.roster(unit))
    text = f"{marker.label} was revealed {why}: {unit.name if unit else 'a dummy'}."
    marks = spot(point_of(marker.at or "") or (0, 0))
    umpire.log(text, "DS-HID-1", "DS-HID-2", side=field.setup.defender, marks=marks)


def reveal(umpire: Umpire, element_ids: Iterable[str], why: str, *rules: str) -> None:
    """Does nothing to an element that is not hidden. It logs, so call it with no dice waiting to be."""
    field = field_for(umpire)
    hidden = [each for key in element_ids if (each := field.elements[key]).seen_by != PUBLIC]
    for under in dict.fromkeys(filter(None, (field.units[each.unit].under for each in hidden))):
        turn_up(umpire, field.game.markers[under], why)
    if unseen := [each for each in hidden if not field.units[each.unit].under]:
        show(umpire, unseen)
        text = f"{names(unseen)} {'were' if unseen[1:] else 'was'} revealed {why}."
        marks = [mark for each in unseen for mark in spot(each.at)]
        umpire.log(text, *(rules or ["DS-HID-2"]), side=unseen[0].side, marks=marks)


def reveal_the_seen(umpire: Umpire, viewers: Iterable[Element] | None = None) -> None:
    """Turn up each marker that one of these elements, or any of the attacker's, can see."""
    field = field_for(umpire)
    if field.mapless or not (markers := field.markers(FACE_DOWN)):
        return
    attackers = [each for each in viewers or field.on_table if _is_attacker(field, each)]
    for marker, at in markers:
        if any(field.sees_point(each, at) for each in attackers):
            turn_up(umpire, marker, "by an enemy in sight of it")


def _is_attacker(field: Field, element: Element) -> bool:
    return element.side == field.setup.opponent(field.setup.defender or "")
