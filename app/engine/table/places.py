"""Somewhere to stand, for units that a scenario did not place."""

from collections.abc import Callable, Iterable
from math import dist
from typing import TypeVar

from app.engine.errors import Refusal
from app.engine.table.baselines import Edge, across
from app.engine.table.shapes import Point, rounded
from app.engine.table.terrain import Tabletop

T = TypeVar("T")
# However large the zone, about so many places are tried.
_MOST_SPOTS = 600


class Zone:
    """The ground within `deep` of a side's edge. The places that it `held` are used first, being well chosen."""

    def __init__(self, table: Tabletop, edge: Edge, deep: float, held: Iterable[Point] = ()) -> None:
        deep = min(deep, across(table, edge))
        wide = table.width if edge in ("north", "south") else table.depth
        step = max(0.5, (wide * deep / _MOST_SPOTS) ** 0.5)
        grid = [
            (step * (file + 0.5), step * (rank + 0.5))
            for file in range(max(1, int(wide / step)))
            for rank in range(max(1, int(deep / step)))
        ]
        grid.sort(key=lambda spot: abs(spot[0] - wide / 2) + 2 * abs(spot[1] - deep / 2))
        turned: dict[str, Callable[[float, float], Point]] = {
            "south": lambda along, out: (along, out),
            "north": lambda along, out: (along, table.depth - out),
            "west": lambda along, out: (out, along),
            "east": lambda along, out: (table.width - out, along),
        }
        self._spots = [*held, *(rounded(turned[edge](*spot)) for spot in grid)]
        self.taken: list[Point] = []

    def find(self, check: Callable[[Point], object], gap: float) -> Point | None:
        """A place that `check` does not refuse, `gap` from those taken if there is room, or else a part of that."""
        refused: set[Point] = set()
        for apart in (gap, gap / 2, gap / 4):
            for at in self._spots:
                if at not in refused and all(dist(at, other) >= apart for other in self.taken):
                    if allows(check, at):
                        return at
                    refused.add(at)
        return None


def allows(check: Callable[[T], object], tried: T) -> bool:
    try:
        check(tried)
    except Refusal:
        return False
    return True


def no_room(name: str, rule: str) -> Refusal:
    advice = "Leave it out, or change the table."
    return Refusal(
        f"There is nowhere in that side's zone for {name} to stand: the ground does not suit it, or is full. {advice}",
        rule,
    )
