"""Under water on a real table. An element is in the sea for as long as it has a depth marker."""

from collections.abc import Iterator
from functools import partial

from app.engine.real_table import Declaration
from app.engine.state import Marker
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.modules.underwater.creatures import creatures_of, send_off
from app.rules.dirtside.modules.underwater.detection import Listen, is_undetected
from app.rules.dirtside.modules.underwater.sea import DEEP, Sea, depth_marker, sea_of, token
from app.rules.dirtside.real_table.declarations import about
from app.rules.dirtside.state import Battle, Element, Piece, Umpire, Unit

_GROUP = "In the water"


def declarations(found: tuple[Declaration, ...], view: Battle, side: str) -> tuple[Declaration, ...]:
    if not (sea := sea_of(view)).exists:
        return found
    for each in creatures_of(sea.field):
        leaves = partial(send_off, creature=each, why="left the battle")
        found += (about(each, "leaves", "It has left the table", "had left the table", leaves, "UW-18"),)
    return (*found, *(each for unit in sea.field.army(side) for each in _of_a_unit(sea, unit)))


def _parties(unit: Unit, elements: list[Element]) -> Iterator[tuple[Piece, str, list[Element]]]:
    """All of them and, if there are several, each. No undetected one is named with those that are known."""
    if alike := [each for each in elements if each.seen_by == unit.seen_by]:
        yield unit, "", alike
    if elements[1:] or not alike:
        yield from ((each, f": {each.name}", [each]) for each in elements)


def _of_a_unit(sea: Sea, unit: Unit) -> Iterator[Declaration]:
    grounded = [each for each in sea.field.standing(unit) if not each.is_airborne]
    wet = [each for each in grounded if sea.holds(each)]
    for piece, who, party in _parties(unit, [each for each in grounded if is_undetected(sea, each)]):
        text, do = "was within an enemy's detection range", partial(_detect, party)
        yield about(piece, "detected", f"Detected{who}", text, do, "UW-1", group="Sonar")
    for piece, who, party in _parties(unit, [each for each in grounded if each not in wet and sea.column(each)]):
        do = partial(_mark, [depth_marker(sea.depths(each)[0], each.id) for each in party], [])
        yield about(piece, "afloat", f"Entered the water{who}", "had entered the water", do, "UW-8", group=_GROUP)
    for piece, who, party in _parties(unit, wet):
        do = partial(_mark, [], [f"depth:{each.id}" for each in party])
        yield about(piece, "ashore", f"Left the water{who}", "had left the water", do, "UW-8", group=_GROUP)
    if deeps := [token(DEEP, "In deep water", each.id) for each in wet]:
        leaves = any(map(sea.is_in_deep_water, wet))
        do = partial(_mark, [], [each.id for each in deeps]) if leaves else partial(_mark, deeps, [])
        label = f"{'Out of' if leaves else 'In'} deep water"
        yield about(unit, "shallows" if leaves else DEEP, label, f"was {label.lower()}", do, "UW-3", group=_GROUP)


def _detect(party: list[Element], umpire: Umpire) -> None:
    reveal(umpire, (each.id for each in party), "by sonar", "UW-1", "UW-2")
    umpire.then(Listen())


def _mark(placed: list[Marker], lifted: list[str], umpire: Umpire) -> None:
    umpire.place(*placed)
    umpire.lift(*lifted)
    umpire.then(Listen())
