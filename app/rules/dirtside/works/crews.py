"""Who can do engineering work, and what it costs them."""

from collections.abc import Iterable

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Word
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.going import pace_of
from app.rules.dirtside.gunnery import why_not_act
from app.rules.dirtside.order import UnitOrder, own_element
from app.rules.dirtside.state import Element, Umpire, Unit


def is_engineering_vehicle(field: Field, element: Element) -> bool:
    design = field.design(element)
    return bool(design and design.engineering_package)


def why_not_work(element: Element, rule: str, whole: bool = True) -> Refusal | None:
    """`whole` work is all that the element does in its unit's activation."""
    if element.status != "on_table" or element.is_airborne:
        return Refusal(f"{element.name} is not standing on the ground. Unload or land it first.", rule)
    if refusal := why_not_act(element):
        return refusal
    if whole and (element.moved or element.spent):
        return Refusal(f"That takes a whole activation, and {element.name} has moved. Do it in the next one.", rule)
    return None


def tie_up(umpire: Umpire, element_ids: Iterable[str]) -> None:
    """They have no movement left in this activation."""
    field = field_for(umpire)
    elements = (field.elements[key] for key in element_ids)
    umpire.put(*(replace(each, moved=True, halted=True, spent=pace_of(field, each).bmf) for each in elements))


class Task(UnitOrder, frozen=True):
    """An order to one element."""

    element: Word = ""

    def actors(self) -> tuple[str, ...]:
        return (self.element,)

    def worker(self, field: Field, unit: Unit, whole: bool = True) -> Element:
        element = own_element(field, unit, self.element, self.rule)
        if refusal := why_not_work(element, self.rule, whole):
            raise refusal
        return element
