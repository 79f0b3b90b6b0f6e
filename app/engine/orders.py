"""Orders on a free-measure table: actions that carry their own label and preview, so that one page can offer any."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import msgspec
from msgspec import Meta

from app.engine.dice import Check
from app.engine.errors import Refusal, listing
from app.engine.log import Mark
from app.engine.questions import Action
from app.engine.table.shapes import Circle, Path, Point, place

Word = Annotated[str, Meta(max_length=48)]
Coordinate = Annotated[float, Meta(ge=-1000, le=1000)]
Spot = tuple[Coordinate, Coordinate]
Waypoints = Annotated[tuple[Spot, ...], Meta(max_length=12)]


@dataclass(frozen=True)
class Preview:
    """What the page shows before an order is confirmed."""

    chances: tuple[tuple[str, float], ...] = ()
    checks: tuple[Check, ...] = ()
    # Each with its rule.
    notes: tuple[tuple[str, str], ...] = ()
    path: Path = ()
    circles: tuple[Circle, ...] = ()


class Order(Action, frozen=True):
    """`field` is the game's own index of a view."""

    rule: ClassVar[str]
    title: ClassVar[str]
    # Its field that is a place picked on the map, if it has one: `path` takes waypoints, and any other one point.
    aimed_by: ClassVar[str | None] = None
    # Its preview's path is a line of fire, and not a move.
    is_fire: ClassVar[bool] = False

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    def label(self, field: Any) -> str:
        return self.title

    def preview(self, field: Any) -> Preview:
        return Preview()


AnOrder = TypeVar("AnOrder", bound=Order)
Aimed = TypeVar("Aimed")
_LONGEST_TRIED = 1000


def read_order(posted: object, among: Iterable[type[AnOrder]]) -> AnOrder:
    by_kind = {kind.kind(): kind for kind in among}
    kind = by_kind.get(str(posted.get("type"))) if isinstance(posted, dict) else None
    if kind is None:
        raise Refusal(f"That does not answer what is asked. An action's type is {listing(by_kind)}.")
    try:
        return msgspec.convert(posted, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"That {kind.kind()} order is malformed: {error}.") from None


def at_longest_range(distance: float, take_aim: Callable[[float], Aimed]) -> Aimed:
    """For an attack that the referee allows: at its true range, or else at the longest whole one that is legal."""
    try:
        return take_aim(distance)
    except Refusal:
        for nearer in range(min(ceil(distance) - 1, _LONGEST_TRIED), 0, -1):
            with suppress(Refusal):
                return take_aim(nearer)
        raise


def spot(at: Point) -> list[Mark]:
    return [Mark("spot", (place(at),))]


def along(kind: Literal["move", "retreat", "fire", "clash"], *path: Point) -> list[Mark]:
    return [Mark(kind, tuple(map(place, path)))]
