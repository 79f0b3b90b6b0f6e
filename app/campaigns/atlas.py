"""The campaign map: making one, finding a way across it, and the outline of each territory."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil, cos, dist, sin, sqrt, tau
from random import Random

import shapely
from shapely import MultiPoint, Point, Polygon, box
from shapely.geometry.base import BaseGeometry

from app.campaigns.state import MAP_DEPTH, MAP_WIDTH, Territory
from app.engine.forces import slug

Spot = tuple[int, int]
Map = Mapping[str, Territory]
# Any nearer, and two names would overlap.
CLOSEST, MARGIN = 60, 70
_SHORTEST_BORDER = 30
_STEMS = "Ash Black Cold Dun Elder Fen Gallow Har Iron King Lang Marl North Oak Pen Raven Stan Thorn Wester Yar"
_ENDINGS = "ford bridge moor field wick dale gate mere"


def drawn_up(count: int, tables: Sequence[str], seed: str) -> dict[str, Territory]:
    """Rows of territories, a little out of line, each linked to those that it borders."""
    rng, rows = Random(seed), max(1, round(sqrt(count * MAP_DEPTH / MAP_WIDTH)))
    spots: list[Spot] = []
    for row in range(rows):
        across = ceil((count - len(spots)) / (rows - row))
        for column in range(across):
            x = (column + 0.5 + rng.uniform(-0.1, 0.1) + (0.14 if row % 2 else -0.14)) / across
            y = (row + 0.5 + rng.uniform(-0.17, 0.17)) / rows
            spots.append((round(MARGIN + x * (MAP_WIDTH - 2 * MARGIN)), round(50 + y * (MAP_DEPTH - 100))))
    stems, endings = rng.sample(_STEMS.split(), 20), rng.sample(_ENDINGS.split(), 8)
    names = [stems[number % 20] + endings[number % 8] for number in range(count)]
    cells = _cells(tuple(spots))
    borders = [
        {one, other}
        for one, other in combinations(range(count), 2)
        if cells[one].buffer(0.5).intersection(cells[other].boundary).length > _SHORTEST_BORDER
    ]
    return {
        slug(name): Territory(
            id=slug(name),
            name=name,
            x=spots[number][0],
            y=spots[number][1],
            links=tuple(slug(names[other]) for other in range(count) if {number, other} in borders),
            table=tables[number % len(tables)] if tables else "",
            worth=2 if number % 4 == 1 else 1,
        )
        for number, name in enumerate(names)
    }


def ashore(x: int, y: int) -> Spot:
    return min(max(x, MARGIN), MAP_WIDTH - MARGIN), min(max(y, MARGIN), MAP_DEPTH - MARGIN)


def free_spot(territories: Map, near: Collection[str]) -> Spot:
    """As far from every territory as the map allows, while keeping by those that it is linked to."""
    taken = [(each.x, each.y) for each in territories.values()]
    linked = [(territories[key].x, territories[key].y) for key in near]
    spots = [(x, y) for x in range(MARGIN, MAP_WIDTH - MARGIN, 20) for y in range(MARGIN, MAP_DEPTH - MARGIN, 20)]

    def room(spot: Spot) -> tuple[float, float]:
        clear = min((dist(spot, each) for each in taken), default=0)
        return min(clear, 2 * CLOSEST), -sum(dist(spot, each) for each in linked)

    return max(spots, key=room)


def outward(territories: Map, start: str, through: Collection[str] | None = None) -> Iterator[str]:
    """The nearest first, and `start` before all."""
    reached = [start]
    for key in reached:
        yield key
        onward = (each for each in territories[key].links if through is None or each in through)
        reached += [each for each in onward if each not in reached]


def shared_out(territories: Map, factions: Sequence[str]) -> dict[str, str]:
    """First owners. Factions that were given no ground start far apart, and take equal shares of what is free."""
    owners = {key: each.first_owner for key, each in territories.items() if each.first_owner in factions}
    landless = [faction for faction in factions if faction not in owners.values()]

    def apart(key: str, others: Iterable[str]) -> float:
        spot = territories[key].x, territories[key].y
        return min((dist(spot, (territories[each].x, territories[each].y)) for each in others), default=-sum(spot))

    for turn in range((len(territories) - len(owners)) // max(1, len(landless))):
        # Whoever chose last chooses first the next time.
        for faction in landless[:: -1 if turn % 2 else 1]:
            free = [key for key in territories if key not in owners]
            held = [key for key, owner in owners.items() if owner == faction]
            beside = [key for key in free if set(territories[key].links) & set(held)] or free
            nearest = min(beside, key=lambda key: apart(key, held[:1]))
            owners[nearest if held else max(free, key=lambda key: apart(key, owners))] = faction
    return {key: owner for key, owner in owners.items() if owner}


def outlines(territories: Map) -> dict[str, str]:
    """As SVG paths."""
    cells = _cells(tuple((each.x, each.y) for each in territories.values()))
    return {key: _path(cell) for key, cell in zip(territories, cells, strict=True)}


@lru_cache(64)
def _cells(spots: tuple[Spot, ...]) -> list[BaseGeometry]:
    if not spots:
        return []
    frame, reach = box(0, 0, MAP_WIDTH, MAP_DEPTH), 0.8 * sqrt(MAP_WIDTH * MAP_DEPTH / len(spots))
    land = shapely.union_all([Point(spot).buffer(reach) for spot in spots]).intersection(_coast())
    if len(spots) == 1:
        return [land]
    cells = shapely.voronoi_polygons(MultiPoint(spots), extend_to=frame, ordered=True).geoms
    return [cell.intersection(land) for cell in cells]


def _coast() -> Polygon:
    """A rounded oblong with bays and headlands."""
    points = []
    for step in range(240):
        angle = tau * step / 240
        bays = 0.955 + 0.018 * sin(5 * angle) + 0.014 * sin(11 * angle + 1) + 0.008 * sin(23 * angle)
        radius = bays / (abs(cos(angle)) ** 6 + abs(sin(angle)) ** 6) ** (1 / 6)
        points.append((MAP_WIDTH / 2 * (1 + radius * cos(angle)), MAP_DEPTH / 2 * (1 + radius * sin(angle))))
    return Polygon(points)


def _path(cell: BaseGeometry) -> str:
    rings = (part.exterior.coords for part in shapely.get_parts(cell) if isinstance(part, Polygon) and part.area)
    return "".join("M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in ring) + "Z" for ring in rings)
