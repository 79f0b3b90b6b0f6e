"""Who is under a template, which a map or a person with a tape can say."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta

from app.engine.measures import Measure, asked
from app.engine.orders import Word
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.table.shapes import Point
from app.rules.dirtside.field import field_for
from app.rules.dirtside.state import Element, Minefield, Umpire, Unit

Thing = TypeVar("Thing", bound=Element | Unit | Minefield)


@stored("dirtside.nearby")
class Nearby(Measure, frozen=True):
    elements: Annotated[tuple[Word, ...], Meta(max_length=600), asked("Tick each", remember="never")] = ()


def which(
    umpire: Umpire,
    side: str,
    about: str,
    among: Sequence[Thing],
    on_the_map: Callable[[], Iterable[Thing]] = tuple,
    usually_all: bool = False,
) -> list[Thing]:
    """Some of these. A person is asked only about those that everyone can see: an owner reveals any other first."""
    shown = {each.id: each.name for each in among if getattr(each, "seen_by", PUBLIC) == PUBLIC}
    ids = {each.id for each in among}
    found = umpire.measure(
        side,
        about,
        Nearby,
        lambda: Nearby(tuple(each.id for each in on_the_map() if each.id in ids)),
        offered={"elements": shown},
        usual=Nearby(tuple(shown) * usually_all),
    )
    return [each for each in among if each.id in found.elements]


def elements_near(
    umpire: Umpire, side: str, at: Point, inches: float, what: str, wanted: Callable[[Element], object] = bool
) -> list[Element]:
    """The `wanted` on the table within that distance of a place, hidden ones included. `what` names the place."""
    field = field_for(umpire)
    among = list(filter(wanted, field.on_table))
    return which(umpire, side, f'who is within {inches:g}" of {what}', among, lambda: field.near(at, inches))
