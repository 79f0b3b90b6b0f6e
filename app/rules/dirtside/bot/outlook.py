"""How the battle looks to one side: what each unit is for, and who could hurt whom from where."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from math import dist, inf

from msgspec.structs import replace

from app.engine.table.shapes import Point, bearing, mean, rounded
from app.rules.dirtside.field import Field
from app.rules.dirtside.gunnery import aims_at, worth
from app.rules.dirtside.state import Confidence, Element, Unit

# Only this many of the nearest enemy units are weighed.
THREATS = 5


@dataclass(frozen=True)
class Force:
    """A unit on the table, reduced to one element of each of its two commonest sorts, and how many are like it."""

    unit: Unit
    at: Point
    sorts: tuple[tuple[Element, int], ...]
    size: int

    @property
    def body(self) -> Element:
        return self.sorts[0][0]


def force_of(unit: Unit, elements: list[Element]) -> Force:
    at = rounded(mean([each.at for each in elements]))
    counts = Counter((each.design, each.troops, each.role) for each in elements)
    central = sorted(elements, key=lambda each: (each.systems_down, dist(each.at, at)))
    sorts = tuple(
        (next(each for each in central if (each.design, each.troops, each.role) == sort), count)
        for sort, count in counts.most_common(2)
    )
    return Force(unit, at, sorts, len(elements))


class Outlook:
    def __init__(self, field: Field, side: str) -> None:
        self.field, self.side = field, side
        self.turns_left = field.setup.turns - field.progress.turn + 1
        self.friends = {
            unit.id: force_of(unit, standing) for unit in field.army(side) if (standing := field.standing(unit))
        }

    @cached_property
    def enemies(self) -> list[Force]:
        seen: dict[str, list[Element]] = {}
        for each in self.field.enemies(self.side):
            seen.setdefault(each.unit, []).append(each)
        return [force_of(self.field.units[key], elements) for key, elements in seen.items()]

    def nearest_enemies(self, at: Point, count: int = THREATS) -> list[Force]:
        return nsmallest(count, self.enemies, key=lambda enemy: dist(at, enemy.at))

    def to_enemy(self, at: Point) -> float:
        return min((dist(at, enemy.at) for enemy in self.enemies), default=inf)

    def facing(self, at: Point) -> float:
        """Towards the nearest enemy, or else their baseline."""
        ahead = self.field.homeward(self.field.setup.opponent(self.side))
        return round(next((bearing(at, enemy.at) for enemy in self.nearest_enemies(at, 1)), ahead)) % 360

    def harm(self, firers: list[tuple[Element, int]], target: Element, size: int) -> float:
        """What those would do to a unit of that size, once they had turned to it."""
        total = 0.0
        for firer, count in firers:
            if not firer.systems_down:
                turned = replace(firer, facing=bearing(firer.at, target.at), moved=False, spent=0)
                total += count * max(map(worth, aims_at(self.field, turned, [target])), default=0)
        return min(total, size)

    def exchange(self, own: Force, at: Point | None = None) -> tuple[float, float]:
        """The best fire that a unit could give from a place, or from where it is, and all that it could expect."""
        sorts = list(own.sorts)
        if at:
            placed = {"at": at, "facing": self.facing(at), "dug_in": False, "posture": None}
            sorts = [(replace(each, **placed), count) for each, count in sorts]
        body, gives, takes = sorts[0][0], 0.0, []
        for enemy in self.nearest_enemies(at or own.at):
            if self.field.sees(body, enemy.body):
                gives = max(gives, self.harm(sorts, enemy.body, enemy.size))
                if enemy.unit.confidence > Confidence.ROUTED:
                    takes.append(self.harm(list(enemy.sorts), body, own.size))
        # Each further enemy is likelier to have something else to fire at.
        return gives, sum(harm / 2**rank for rank, harm in enumerate(sorted(takes, reverse=True)))
