"""Unit integrity (DS-UNIT-4, DS-UNIT-5), and turning one gesture into a path for each element."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from math import dist, inf
from typing import Literal

from app.engine.table.shapes import Path, Point, bearing, between, length, mean, moved, rounded
from app.rules.dirtside.field import SLACK, Field
from app.rules.dirtside.going import Mover
from app.rules.dirtside.state import Element, Unit

Shape = Literal["keep", "line", "column", "close"]
FOOT_LINK, VEHICLE_LINK = 2.0, 3.0
# No move ends nearer than `ROOM` to another element. A planned one leaves `_ELBOW_ROOM`, so that counters can be read.
ROOM, _ELBOW_ROOM = 0.25, 0.9
MOST_WAYPOINTS = 12
_STEP_BACK = 0.5


def groups(elements: Iterable[Element]) -> list[list[Element]]:
    """The vehicles and the troops on foot, which keep integrity apart. Immobilised vehicles are left out."""
    able = [each for each in elements if not each.immobilised]
    parts = ([each for each in able if each.design], [each for each in able if each.troops])
    return [part for part in parts if part]


def overstretch(group: Sequence[Element], ends: Mapping[str, Point]) -> float:
    """By how much the largest gap in its chain is too long, with some of its elements at new places."""
    first, *apart = (ends.get(each.id, each.at) for each in group)
    reach, largest = [(dist(first, at), at) for at in apart], 0.0
    while reach:
        inches, joined = reach.pop(reach.index(min(reach)))
        largest, reach = max(largest, inches), [(min(old, dist(joined, at)), at) for old, at in reach]
    return max(0, largest - (VEHICLE_LINK if group[0].design else FOOT_LINK) - SLACK)


def keeps_together(group: Sequence[Element], ends: Mapping[str, Point]) -> bool:
    """It ends in integrity or, having begun without, nearer to it."""
    after = overstretch(group, ends)
    return not after or after < overstretch(group, {}) - SLACK


def is_disorganised(field: Field, unit: Unit) -> bool:
    return not field.mapless and any(overstretch(group, {}) for group in groups(field.standing(unit)))


def laid_out(centre: Point, count: int, facing: float, shape: Shape, spacing: float) -> list[Point]:
    """Places for that many elements: from left to right, or for a column from front to back."""
    if shape == "column":
        return [moved(centre, facing + 180, spacing * number) for number in range(count)]
    abreast = count if shape == "line" else min(count, 3)
    middle = moved(centre, facing, spacing * ((count - 1) // abreast) / 2)
    return [
        moved(
            moved(middle, facing + 90, spacing * (n % abreast - (abreast - 1) / 2)), facing, -spacing * (n // abreast)
        )
        for n in range(count)
    ]


def spacing_of(element: Element) -> float:
    return 1.8 if element.design else 1.3


def _slots(elements: list[Element], centre: Point, way: Path, shape: Shape) -> dict[str, Point]:
    goal, heading = way[-1], bearing(way[-2], way[-1])
    if shape == "keep":
        return {each.id: (each.at[0] + goal[0] - centre[0], each.at[1] + goal[1] - centre[1]) for each in elements}
    # In the order in which they already stand, so that their paths do not cross.
    first = way[1] if shape == "column" else moved(centre, heading - 90, 100)
    ranked = sorted(elements, key=lambda each: dist(each.at, first))
    places = laid_out(goal, len(elements), heading, shape, min(map(spacing_of, elements)))
    return {each.id: at for each, at in zip(ranked, places, strict=True)}


def by_hand(movers: Iterable[Mover]) -> dict[str, Path]:
    """On a real table the players move the models, and an element that moves has one waypoint: its stored place."""
    return {mover.element.id: (mover.element.at,) for mover in movers}


def plan(
    field: Field, unit: Unit, movers: Sequence[Mover], waypoints: Path, shape: Shape, fixed: Mapping[str, Path]
) -> dict[str, Path]:
    """Paths that take the movers after their centre, as far as they can go together. The `fixed` go their own way."""
    if field.mapless:
        return by_hand(movers)
    elements = [mover.element for mover in movers]
    centre = mean([each.at for each in elements])
    shape = "close" if shape == "keep" and any(overstretch(group, {}) for group in groups(elements)) else shape
    slots = _slots(elements, centre, (centre, *waypoints), shape)
    trails: dict[tuple[str, ...], Path | None] = {}
    paths: dict[str, Path] = {}
    for mover in sorted(movers, key=lambda mover: dist(mover.element.at, waypoints[0])):
        start, key = mover.element.at, mover.element.id
        if key in fixed:
            paths[key] = mover.cut((start, *fixed[key]))
            continue
        shift = (0, 0) if shape == "column" else (start[0] - centre[0], start[1] - centre[1])
        slot = field.ground.clamped(slots[key])
        ways = [(start, *((x + shift[0], y + shift[1]) for x, y in waypoints[:-1]), slot)]
        if mover.gait == "travel" or mover.cost(ways[0]) == inf or not mover.is_clear(ways[0]):
            if mover.pace.columns not in trails:
                trails[mover.pace.columns] = _trail(mover, waypoints)
            if trail := trails[mover.pace.columns]:
                ways += [(start, *trail[1:-1], slot), (start, *trail[1:]), (start, *trail)]
        paths[key] = mover.cut(min(ways, key=lambda way: _shortfall(mover, way, slot))[: MOST_WAYPOINTS + 1])
    return _gathered(field, unit, {mover.element.id: mover for mover in movers}, paths, set(fixed))


def _trail(mover: Mover, waypoints: Path) -> Path | None:
    """A way through the waypoints, found once for all who move alike."""
    trail: Path = (mover.element.at,)
    for goal in map(mover.field.ground.clamped, waypoints):
        if (leg := mover.route(trail[-1], goal)) is None:
            return None
        trail += leg[1:]
    return trail


def _shortfall(mover: Mover, way: Path, slot: Point) -> tuple[bool, float]:
    """A way that is open beats one that is barred; then the cheaper, or the one that gets nearer."""
    if (cost := mover.cost(way)) < inf and mover.is_clear(way):
        return False, cost + 3 * dist(way[-1], slot)
    return True, dist(mover.cut(way)[-1], slot)


def _shortened(path: Path) -> Path:
    left = length(path) - _STEP_BACK
    return (path[0], *map(rounded, between(path, 0, left)[1:])) if left > _STEP_BACK / 2 else path[:1]


def _gathered(
    field: Field, unit: Unit, movers: Mapping[str, Mover], paths: dict[str, Path], fixed: set[str]
) -> dict[str, Path]:
    """Hold back whoever would end on another element, or out of touch with the rest."""
    ends = [path[-1] for path in paths.values()]
    reach = max(map(length, paths.values())) + 2
    others = [
        each.at for each in field.on_table if each.id not in paths and any(dist(each.at, at) < reach for at in ends)
    ]
    checked = dict(paths)

    def crowded(key: str) -> bool:
        room, end = ROOM + SLACK if key in fixed else _ELBOW_ROOM, paths[key][-1]
        return any(dist(end, at) < room for at in (*others, *(paths[each][-1] for each in paths if each != key)))

    def straggling() -> list[str]:
        ends = {key: path[-1] for key, path in paths.items()}
        apart = [group for group in groups(field.standing(unit)) if not keeps_together(group, ends)]
        moving = [each.id for group in apart for each in group if len(paths.get(each.id, ())) > 1]
        return sorted(moving, key=lambda key: (key in fixed, -length(paths[key])))

    def unsound(key: str) -> bool:
        if checked[key] is not paths[key] and movers[key].affords(paths[key]) and movers[key].is_clear(paths[key]):
            checked[key] = paths[key]
        return checked[key] is not paths[key]

    while True:
        # The last to set off gives way, and those placed by hand are the last to.
        moving = sorted((key for key in reversed(paths) if len(paths[key]) > 1), key=lambda key: key in fixed)
        key = next(filter(crowded, moving), None) or next(chain(straggling(), filter(unsound, moving)), None)
        if key is None:
            return {key: path[1:] for key, path in sorted(paths.items()) if len(path) > 1}
        paths[key] = _shortened(paths[key])
