"""City blocks made from a seed: a street and a side street, lined with buildings, alleys, lots and parked cars."""

from collections.abc import Iterator, Sequence
from random import Random

import shapely

from app.engine.table.scenery import MOST_FEATURES, box
from app.engine.table.shapes import Point, rounded
from app.engine.table.terrain import Feature, Tabletop

_STREET, _SIDE_STREET, _PAVEMENT, _ALLEY = 9.0, 6.0, 2.0, 2.6
_NAMES = ("Cinder", "Foundry", "Harbour", "Neon", "Pike", "Tallow", "Union", "Vine")
_SHOPS = ("Noodle bar", "Pawnshop", "Tenement", "Clinic", "Arcade", "Laundry", "Warehouse", "Chop shop", "Night club")


def streets(table: Tabletop, seed: str, standing: Sequence[Point]) -> list[Feature]:
    random = Random(seed)
    y, x = round(table.depth * random.uniform(0.44, 0.56), 1), round(table.width * random.uniform(0.35, 0.65), 1)
    name = f"{random.choice(_NAMES)} Street"
    roads = [
        Feature(kind="road", width=_SIDE_STREET, points=((x, -1), (x, table.depth + 1))),
        Feature(kind="road", width=_STREET, points=((-1, y), (table.width + 1, y)), name=name),
    ]
    shops, laid = random.sample(_SHOPS, len(_SHOPS)), list[Feature]()
    for west, east in ((0, x - _SIDE_STREET / 2 - 1), (x + _SIDE_STREET / 2 + 1, table.width)):
        for way, edge in ((-1, 0), (1, table.depth)):
            laid += _block(random, shops, west, east, y + way * (_STREET / 2 + _PAVEMENT), edge)
            laid += _parked(random, west, east, y + way * (_STREET / 2 - 1.2))
    people = shapely.MultiPoint(list(standing)).buffer(1)
    clear = [each for each in laid if not people.intersects(shapely.MultiPoint(each.points).convex_hull)]
    return roads + clear[:MOST_FEATURES]


def _block(random: Random, shops: list[str], west: float, east: float, front: float, edge: float) -> Iterator[Feature]:
    way = 1 if edge > front else -1
    while east - west >= 3 and abs(edge - front) >= 2:
        wide = random.uniform(7, 12)
        wide = east - west if east - west - wide < 5 else wide
        deep = min(abs(edge - front), random.uniform(10, 16))
        plot = box((west + wide / 2, front + way * deep / 2), wide, deep, 0)
        if random.random() < 0.2:
            yield Feature(kind="rubble", points=plot, name="Vacant lot")
            wall = rounded((west, front)), rounded((west + wide * 0.6, front))
            yield Feature(kind="low-wall", points=wall, width=0.4)
        else:
            yield Feature(kind="building", points=plot, name=shops.pop() if shops else "")
        west += wide
        if east - west > _ALLEY + 4 and random.random() < 0.7:
            yield Feature(kind="dumpster", points=box((west + 0.7, front + way * 1.6), 1.2, 2.2, 0))
            west += _ALLEY


def _parked(random: Random, west: float, east: float, kerb: float) -> Iterator[Feature]:
    while (west := west + random.uniform(3, 7)) < east - 2.5:
        yield Feature(kind="parked-car", points=box((west, kerb), 4, 1.8, random.uniform(-7, 7)))
        west += random.uniform(2.5, 7)
