"""What every order is made of. Each chapter defines its own, with the check, the odds and the effect together."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.log import Mark
from app.engine.orders import Order, Word, spot
from app.engine.state import PUBLIC
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.state import Element, Piece, Umpire, Unit


class SideOrder(Order, frozen=True):
    """Given in place of an activation."""

    @classmethod
    def candidates(cls, field: Field, side: str) -> Iterator[Self]:
        yield cls()

    def check(self, field: Field, side: str) -> Self:
        return self

    def perform(self, umpire: Umpire, side: str) -> None:
        raise NotImplementedError


class UnitOrder(Order, frozen=True):
    """A part of an activation. `limits.py` enforces the class variables, and that each of its `actors` is free."""

    unit: Word

    # It is all that the unit does in this activation.
    whole: ClassVar[bool] = False
    # It spends movement factors, and so comes between those who act first and those who act second.
    is_move: ClassVar[bool] = False
    # It is open to a routed unit.
    while_routed: ClassVar[bool] = False
    # Its actors stay hidden.
    stealthy: ClassVar[bool] = False

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        yield cls(unit.id)

    def check(self, field: Field, unit: Unit) -> Self:
        """The order with its blanks filled in, or a Refusal. Checking what it returns changes nothing."""
        return self

    def actors(self) -> tuple[str, ...]:
        """The elements whose combat action it is."""
        return ()

    def partners(self) -> tuple[str, ...]:
        """Other units that activate with this one."""
        return ()

    def perform(self, umpire: Umpire) -> None:
        """The activation has begun and its actors are marked. It cannot ask, so a choice goes in a step of its own."""
        raise NotImplementedError


def own_element(field: Field, unit: Unit, element_id: str, rule: str) -> Element:
    members = {each.id: each for each in field.members(unit)}
    if element_id not in members:
        raise Refusal(f"{unit.name} has no element {element_id!r}. It has {listing(members, 'and')}.", rule)
    return members[element_id]


def target_named(field: Field, side: str, element_id: str, rule: str) -> Element:
    """Says the same of a hidden element as of one that does not exist."""
    target = field.elements.get(element_id)
    if not target or target.side == side or target.status != "on_table" or target.seen_by != PUBLIC:
        raise Refusal(f"There is no enemy element {element_id!r} on the table. Pick one that you can see.", rule)
    return target


def amend(umpire: Umpire, unit_id: str, **fields: object) -> None:
    """Change the unit's activation, if it is acting."""
    unit = field_for(umpire).units[unit_id]
    if unit.acting:
        umpire.put(replace(unit, acting=replace(unit.acting, **fields)))


def change(umpire: Umpire, *ids: str, **fields: object) -> None:
    """Set fields of units or elements as they now stand."""
    pieces = field_for(umpire).game.units
    umpire.put(*(replace(pieces[key], **fields) for key in ids))


def tell(umpire: Umpire, about: Piece, text: str, *rules: str, marks: Iterable[Mark] = ()) -> None:
    """Log for those who can see that unit or element. Roll its dice with `seen_by=about.seen_by`."""
    marks = marks or (spot(about.at) if isinstance(about, Element) and about.status != "off_table" else ())
    umpire.log(text, *rules, side=side_of(umpire, about), marks=marks, seen_by=about.seen_by)


def side_of(umpire: Umpire, piece: Piece) -> str | None:
    """None for what belongs to neither."""
    return piece.side if piece.side in umpire.whole.setup.baselines else None


def names(elements: Iterable[Piece]) -> str:
    return listing((each.name for each in elements), "and")
