"""What a game declares so that a referee can run it. Every function is given the whole game, with its secrets."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from app.engine.errors import Refusal
from app.engine.orders import Order
from app.engine.questions import Action, AnyQuestion
from app.engine.state import AnyGame, Packed, Unit
from app.engine.table.baselines import BEARINGS, Edge, across
from app.engine.table.shapes import Point, moved, place, point_of, rounded
from app.engine.table.terrain import Tabletop
from app.engine.umpire import AnyUmpire


@dataclass(frozen=True, kw_only=True)
class Glance:
    """One line of the roll call."""

    unit: Unit
    state: tuple[str, ...] = ()
    at: str | None = None
    out: bool = False
    # The line that it is listed under, as an element is under its unit.
    part_of: str | None = None


@dataclass(frozen=True)
class Plot:
    """Terrain as the referee marks it out. On a free-measure table one place is a patch, and two are a line."""

    kind: str
    places: tuple[str, ...]
    # Across a patch or a line.
    size: float = 1
    is_line: bool = False


@dataclass(frozen=True)
class Landmark:
    name: str
    at: str


@dataclass(frozen=True, kw_only=True)
class Landscaping:
    """`data` is the game's data files, which have kinds that a scenario did not copy."""

    # (game, data) to the name of each kind.
    kinds: Callable[[Any, Any], Mapping[str, str]]
    standing: Callable[[Any], Mapping[str, Landmark]]
    # (umpire, data, plot)
    lay: Callable[[Any, Any, Plot], None]
    # (umpire, a key of `standing`)
    clear: Callable[[Any, str], None]


@dataclass(frozen=True)
class Arrival:
    """With no place they come on at their side's baseline."""

    side: str
    at: str | None
    hidden: bool


@dataclass(frozen=True, kw_only=True)
class Console:
    glance: Callable[[Any], Iterable[Glance]]
    # Where places are few, as on a grid, all of them. With none, any point of the table is one.
    places: Callable[[Any], Sequence[str]] = lambda game: ()
    # Each takes (umpire, unit), and `move` a place too. They refuse what no rule or page could then rely on.
    move: Callable[[Any, Any, str], None]
    remove: Callable[[Any, Any], None]
    reveal: Callable[[Any, Any], None] | None = None
    # (umpire, muster, arrival) to the ids of the new units.
    bring_on: Callable[[Any, Any, Arrival], Sequence[str]]
    landscaping: Landscaping
    # (umpire, the game before an act): what the rules must notice at once, such as a lost leader.
    settle: Callable[[Any, Any], None] = lambda umpire, before: None
    # (game, a pending step, a unit): the step is part of that unit's move, which is void once the referee moves it.
    is_move_of: Callable[[Any, Packed, Any], bool] = lambda game, step, unit: False
    # The audience of anything done to a unit. A face-down marker is in the open, but what it stands for is not.
    audience: Callable[[Any, Any], str] = lambda game, unit: unit.seen_by
    # (a side's view, its question) to the orders that can be put to the referee, by title.
    orders: Callable[[Any, AnyQuestion], Mapping[str, type[Action]]]
    # (umpire, question, a refused order) to that order with its blanks filled in. It may free the unit to act.
    allow: Callable[[AnyUmpire, AnyQuestion, Any], Action]


def on_the_table(game: AnyGame, where: str) -> Point:
    table, at = game.setup.table, point_of(where)
    if at is None or not (0 <= at[0] <= table.width and 0 <= at[1] <= table.depth):
        raise Refusal(f"{where!r} is not a place on this table.")
    return rounded(at)


def waived(view: AnyGame, order: Order, lenient: Callable[[], Action] | None) -> Action:
    """The order as a lenient check fills it in, or failing that as it was given. Fire with no dice cannot be."""
    aim = getattr(order, order.aimed_by, None) if order.aimed_by else None
    for at in (aim or ()) if order.aimed_by == "path" else filter(None, [aim]):
        on_the_table(view, place(at))
    try:
        return lenient() if lenient else order
    except Refusal:
        if order.is_fire:
            raise
        return order


def add_designs(umpire: AnyUmpire, designs: Mapping[str, Any]) -> None:
    umpire.amend_setup(designs={**umpire.whole.setup.designs, **designs})


def flags(**states: object) -> tuple[str, ...]:
    """The names of those that hold, in words."""
    return tuple(name.replace("_", " ") for name, holds in states.items() if holds)


def muster_points(table: Tabletop, edge: Edge, at: Point | None, count: int, apart: float) -> list[Point]:
    """A place for each new unit, in ranks along its baseline: from `at`, or else from the middle of that edge."""
    inset, home = min(apart / 2, table.width / 2, table.depth / 2), BEARINGS[edge]
    centre = (table.width / 2, table.depth / 2)
    start = at or moved(centre, home, across(table, edge) / 2 - inset)
    offsets = ((rank, file) for rank in range(count) for file in sorted(range(-20, 21), key=abs))
    places = (moved(moved(start, home + 180, rank * apart), home + 90, file * apart) for rank, file in offsets)
    inside = (rounded((x, y)) for x, y in places if 0 < x < table.width and 0 < y < table.depth)
    found = list(islice(dict.fromkeys(chain([rounded(start)], inside)), count))
    if len(found) < count:
        raise Refusal("There is no room there for so many. Bring on fewer, or pick another place.")
    return found
