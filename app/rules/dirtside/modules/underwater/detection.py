"""Finding what is hidden in the water (UW-1, UW-2).

Only its owner knows where an undetected element is, so on a real table the owner declares that it has been found.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import dist, inf

from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.table.going import intrudes
from app.engine.table.shapes import Path, entering, length
from app.engine.umpire import Step
from app.rules.dirtside.field import CONTACT, SLACK, field_for
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.hooks import Encounter, Walked
from app.rules.dirtside.modules.underwater.depth import take_soundings
from app.rules.dirtside.modules.underwater.sea import Sea, sea_of
from app.rules.dirtside.order import change, tell
from app.rules.dirtside.state import NEUTRAL, Battle, Element, Umpire

_RANGES = {"superior": 60, "enhanced": 40, "basic": 20}
_UNAIDED = {"clear": 4, "coastal": 4, "turbid": 1}


def detection_range(sea: Sea, element: Element) -> float:
    design = sea.field.design(element)
    return _RANGES[design.fire_control] if design and design.fire_control else _UNAIDED[sea.water]


def unseen(rule: str | None, game: Battle, element: Element) -> str | None:
    return rule or ("UW-2" if sea_of(game).holds(element) else None)


def is_undetected(sea: Sea, element: Element) -> bool:
    """What lies under a face-down marker is found by sight."""
    return element.seen_by != PUBLIC and element.is_live and not sea.field.units[element.unit].under


def _opposing(sea: Sea, element: Element) -> list[Element]:
    return [each for each in sea.field.on_table if each.side not in (element.side, NEUTRAL)]


def _heard_at(sea: Sea, element: Element, path: Path) -> Iterator[float]:
    """How far along that path each enemy that would detect it first does."""
    for enemy in _opposing(sea, element):
        if (inches := entering(path, (enemy.at, detection_range(sea, enemy)))) is not None:
            yield inches


class _Picket:
    """A side's enemies, with the box that they can hear within, so that few pairs need trying."""

    def __init__(self, sea: Sea, side: str) -> None:
        self.listeners = {each.id: each for each in sea.field.on_table if each.side not in (side, NEUTRAL)}
        spans = [(each.at, detection_range(sea, each) + 2 * SLACK) for each in self.listeners.values()]
        self.low = [min((at[axis] - reach for at, reach in spans), default=inf) for axis in (0, 1)]
        self.high = [max((at[axis] + reach for at, reach in spans), default=-inf) for axis in (0, 1)]

    def near(self, element: Element, mover: str) -> Iterable[Element]:
        """Those that might hear it. Whoever has just moved may have been outside the box."""
        if element.id == mover or all(self.low[axis] <= element.at[axis] <= self.high[axis] for axis in (0, 1)):
            return self.listeners.values()
        return [self.listeners[mover]] if mover in self.listeners else []


@stored("underwater.listen")
class Listen(Step, frozen=True):
    """Everyone listens from where they stand, and `mover` also from all of the `path` that it has just moved."""

    mover: str = ""
    path: Path = ()

    def run(self, umpire: Umpire) -> None:
        if umpire.game.progress.unseen:
            self._detect(umpire, sea_of(field_for(umpire).game))
        take_soundings(umpire)

    def _detect(self, umpire: Umpire, sea: Sea) -> None:
        hidden = [each for each in sea.field.on_table if is_undetected(sea, each)]
        placed = [] if sea.field.mapless else hidden
        pickets = {side: _Picket(sea, side) for side in {each.side for each in placed}}
        heard = [
            each
            for each in placed
            if any(self._hears(sea, enemy, each) for enemy in pickets[each.side].near(each, self.mover))
        ]
        for side in sea.game.setup.sides:
            reveal(umpire, [each.id for each in heard if each.side == side.id], "by sonar", "UW-1", "UW-2")
            own = [each for each in hidden if each.side == side.id]
            reveal(umpire, [each.id for each in own if not sea.holds(each)], "on leaving the water", "UW-2")
        now = sea_of(field_for(umpire).game)
        if not any(is_undetected(now, each) for each in now.field.elements.values()):
            umpire.advance(unseen=False)

    def _hears(self, sea: Sea, listener: Element, element: Element) -> bool:
        reach = detection_range(sea, listener) + SLACK
        if self.mover not in (listener.id, element.id):
            return dist(listener.at, element.at) <= reach
        return entering(self.path, (element.at if self.mover == listener.id else listener.at, reach)) is not None


@stored("underwater.pull_up")
class PullUp(Step, frozen=True):
    element: str

    def run(self, umpire: Umpire) -> None:
        change(umpire, self.element, halted=True)
        element = field_for(umpire).elements[self.element]
        tell(umpire, element, f"{element.name} stopped short of an enemy in its way.", "UW-2", "DS-GEN-2")


def encounters(found: tuple[Encounter, ...], game: Battle, walked: Walked) -> tuple[Encounter, ...]:
    """A hidden element stops where it is found, so that only the rest of its move is shown, and open to fire."""
    sea, element, path = sea_of(game), walked.element, walked.path
    if not sea.exists:
        return found
    if is_undetected(sea, element):
        ashore = sea.to_shore(path, element)
        places = [*_heard_at(sea, element, path), *([] if ashore is None else [ashore + 2 * SLACK])]
        found += (Encounter(min(*places, length(path)), "underwater.found", Listen()),) if places else ()
    for enemy in () if element.is_airborne else filter(sea.holds, _opposing(sea, element)):
        # Only an enemy that was hidden when the path was checked can be this near to it.
        if any(intrudes(a, b, (enemy.at, CONTACT - 2 * SLACK)) for a, b in pairwise(path)):
            inches = entering(path, (enemy.at, CONTACT + SLACK)) or 0
            found += (Encounter(inches, "underwater.blocked", PullUp(element.id)),)
    return found
