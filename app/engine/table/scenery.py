"""Open country made from a seed. Roads lead to a village, fields lie round it, and nothing is built on a river."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import atan2, cos, degrees, radians, sin, sqrt, tau
from random import Random
from typing import Any

import shapely

from app.engine.table.shapes import Path, Point, rounded
from app.engine.table.terrain import Feature, Tabletop

MOST_FEATURES = 200
_TRIES = 40
_NAMES = ("Ash", "Badger", "Beacon", "Black", "Crow", "Elder", "Fox", "Gallows", "Hazel", "Kings", "Long", "Raven")


@dataclass(frozen=True)
class Patch:
    """An irregular area. `count` is for a table of 48 by 36, and a `summit` is a second level on a hill."""

    kind: str
    count: float
    radius: float
    called: tuple[str, ...] = ()
    level: int = 0
    summit: str | None = None


@dataclass(frozen=True, kw_only=True)
class Country:
    """The kinds of terrain that play each part. A part with none is left out."""

    patches: tuple[Patch, ...]
    # Covers the whole table, under all the rest.
    ground: str | None = None
    river: str | None = None
    river_width: float = 1.2
    bridge: str | None = None
    ford: str | None = None
    road: str | None = None
    road_width: float = 1.5
    town: str | None = None
    building: str | None = None
    house: float = 3
    fields: tuple[str, ...] = ()
    hedges: tuple[str, ...] = ()

    def __call__(self, table: Tabletop, seed: str, standing: Sequence[Point]) -> list[Feature]:
        land = _Land(self, table, Random(seed), standing)
        land.lay_out()
        return land.features


def box(centre: Point, long: float, wide: float, angle: float) -> Path:
    c, s = cos(radians(angle)), sin(radians(angle))
    halves = ((x * long / 2, y * wide / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    return tuple(rounded((centre[0] + x * c - y * s, centre[1] + x * s + y * c)) for x, y in halves)


class _Land:
    def __init__(self, country: Country, table: Tabletop, random: Random, standing: Sequence[Point]) -> None:
        self.country, self.table, self.random = country, table, random
        self.features: list[Feature] = []
        self.taken: list[Any] = []
        self.units = shapely.MultiPoint(list(standing)).buffer(2.5)
        self.names = random.sample(_NAMES, len(_NAMES))
        self.share = table.width * table.depth / (48 * 36)
        # A huge table gets larger features, as well as more.
        self.grain = max(1, sqrt(self.share / 4))

    def lay_out(self) -> None:
        country, table, between = self.country, self.table, self.random.uniform
        if country.ground:
            self.features.append(Feature(kind=country.ground, points=box(self._at(0.5, 0.5), *self._at(1.1, 1.1), 0)))
        bank = self.random.choice((-1, 1))
        village = self._at(between(0.3, 0.7), 0.5 + bank * between(0.06, 0.14))
        river = self._river(0.5 - bank * 0.13) if country.river and table.depth >= 20 else None
        if country.road:
            roads = self._roads(country.road, village, 0.5 + bank * between(0.15, 0.25))
            if river:
                self._crossings(river, roads[0])
            self._village(village, roads)
            self._fields(village, roads[0])
        for patch in country.patches:
            for _ in range(int(patch.count * self.share / self.grain**2 + self.random.random())):
                self._patch(patch)

    def _at(self, across: float, up: float) -> Point:
        return across * self.table.width, up * self.table.depth

    def _name(self, *endings: str) -> str:
        return self.random.choice(endings).format(self.names.pop()) if endings and self.names else ""

    def _line(self, kind: str, points: Sequence[Point], width: float, name: str = "") -> Any:
        for _ in range(2):
            pairs = pairwise(points)
            cut = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairs for t in (0.25, 0.75)]
            points = [points[0], *cut, points[-1]]
        line = shapely.LineString(points).simplify(0.04)
        corners = tuple(rounded((x, y)) for x, y, *_ in line.coords)
        self.features.append(Feature(kind=kind, points=corners, width=width, name=name))
        self.taken.append(line.buffer(width / 2))
        return line

    def _river(self, up: float) -> Any:
        phase, slope = self.random.uniform(0, tau), self.random.uniform(-0.1, 0.1)
        ups = (up + slope * (n / 7 - 0.5) + 0.05 * sin(phase + n * self.random.uniform(1.5, 1.9)) for n in range(8))
        points = [self._at(n / 7 * 1.06 - 0.03, each) for n, each in enumerate(ups)]
        return self._line(self.country.river or "", points, self.country.river_width, self._name("{} Brook"))

    def _roads(self, kind: str, village: Point, lane_up: float) -> list[Any]:
        between, width = self.random.uniform, self.country.road_width
        across, lean = village[0] / self.table.width, between(-0.3, 0.3)
        points = [self._at(across + lean * (up - 0.5) + between(-0.05, 0.05), up) for up in (-0.03, 0.2, 0.8, 1.03)]
        main = self._line(kind, [*points[:2], village, *points[2:]], width)
        fork = main.interpolate(main.project(shapely.Point(village)))
        roads = [main]
        for edge in self.random.sample((-0.03, 1.03), self.random.choice((1, 2))):
            end = self._at(edge, lane_up + between(-0.03, 0.06))
            bend = ((fork.x + end[0]) / 2, fork.y + (end[1] - fork.y) * between(0, 0.3))
            roads.append(self._line(kind, [(fork.x, fork.y), bend, end], round(width * 0.75, 1)))
        return roads

    def _crossings(self, river: Any, road: Any) -> None:
        country, reach = self.country, self.country.river_width / 2 + 0.7
        crossing = shapely.get_parts(river.intersection(road))[0].centroid
        if country.bridge:
            ends = (road.interpolate(road.project(crossing) + way * reach) for way in (-1, 1))
            points = tuple(rounded((end.x, end.y)) for end in ends)
            self.features.append(Feature(kind=country.bridge, points=points, width=country.road_width + 0.4))
        if country.ford:
            at = river.interpolate(0.82 if crossing.x < self.table.width / 2 else 0.18, normalized=True)
            points = tuple(rounded((at.x, at.y + way * reach)) for way in (-1, 1))
            self.features.append(Feature(kind=country.ford, points=points, width=2))

    def _village(self, village: Point, roads: list[Any]) -> None:
        country, between, name = self.country, self.random.uniform, self._name("{}ton", "{}by", "{}ham")
        if country.town:
            outline = self._blob(village, 3.2)
            self.features.append(Feature(kind=country.town, points=outline, name=name))
            self.taken.append(shapely.Polygon(outline))
        houses, spread = 0, 18 if country.town else 2.6 * country.house
        for _ in range(_TRIES if country.building else 0):
            road = self.random.choice(roads)
            at, angle = _along(road, max(0, road.project(shapely.Point(village)) + between(-spread, spread)))
            long, wide = country.house * between(0.9, 1.3), country.house * between(0.65, 0.8)
            back = self.random.choice((-1, 1)) * (country.road_width / 2 + wide / 2 + 0.7)
            centre = at[0] - sin(radians(angle)) * back, at[1] + cos(radians(angle)) * back
            called = "" if houses or country.town else name
            if houses < (3 if country.town else 6):
                houses += self._area(country.building or "", box(centre, long, wide, angle), 0.4, called, solid=True)

    def _fields(self, village: Point, road: Any) -> None:
        between, laid = self.random.uniform, 0
        angle = _along(road, road.project(shapely.Point(village)))[1]
        for _ in range(_TRIES * 2 if self.country.fields else 0):
            centre = village[0] + between(-17, 17), village[1] + between(-15, 15)
            outline = box(centre, between(4.5, 6), between(6, 8.5), angle + between(-6, 6))
            if laid < 3 * min(self.share, 2) and self._area(self.random.choice(self.country.fields), outline, 0.7):
                laid += 1
                if self.country.hedges:
                    start, kind = self.random.randrange(4), self.random.choice(self.country.hedges)
                    self.features.append(Feature(kind=kind, points=(outline * 2)[start : start + 3], width=0.5))

    def _patch(self, patch: Patch) -> None:
        for attempt in range(_TRIES):
            centre = self._at(self.random.uniform(0.03, 0.97), self.random.uniform(0.06, 0.94))
            radius = patch.radius * self.grain * self.random.uniform(0.8, 1.25) * (1 - attempt / _TRIES / 2)
            outline = self._blob(centre, radius)
            if self._is_free(outline, 0.8):
                solid = not patch.level and not patch.summit
                if not self._area(patch.kind, outline, 0.8, self._name(*patch.called), patch.level, solid):
                    continue
                if patch.summit and radius > patch.radius * 0.85:
                    top = tuple(rounded(((x + centre[0]) / 2, (y + centre[1]) / 2)) for x, y in outline)
                    self.features.append(Feature(kind=patch.summit, points=top, level=patch.level * 2))
                return

    def _blob(self, centre: Point, radius: float) -> Path:
        """A radius that swells and shrinks smoothly, so the outline never crosses itself."""
        waves = [(n, self.random.uniform(0.3, 1) * 0.55 / n**1.2, self.random.uniform(0, tau)) for n in (2, 3, 5)]
        angles = [tau * step / 20 for step in range(20)]
        reach = (radius * (1 + sum(size * sin(n * angle + phase) for n, size, phase in waves)) for angle in angles)
        return tuple(
            rounded((centre[0] + far * cos(angle), centre[1] + far * sin(angle) * 0.85))
            for angle, far in zip(angles, reach, strict=True)
        )

    def _is_free(self, outline: Path, gap: float) -> bool:
        area = shapely.Polygon(outline)
        on_the_table = shapely.box(0, 0, self.table.width, self.table.depth).contains(area.centroid)
        crowded = len(self.features) >= MOST_FEATURES or any(area.dwithin(each, gap) for each in self.taken)
        return on_the_table and not crowded

    def _area(self, kind: str, outline: Path, gap: float, name: str = "", level: int = 0, solid: bool = False) -> bool:
        if not self._is_free(outline, gap) or (solid and self.units.intersects(shapely.Polygon(outline))):
            return False
        self.features.append(Feature(kind=kind, points=outline, name=name, level=level))
        self.taken.append(shapely.Polygon(outline))
        return True


def _along(line: Any, distance: float) -> tuple[Point, float]:
    """The place that far along it, and its direction there."""
    here, ahead = line.interpolate(distance), line.interpolate(distance + 0.5)
    return (here.x, here.y), degrees(atan2(ahead.y - here.y, ahead.x - here.x))
