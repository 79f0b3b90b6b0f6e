"""What the computer knows of the ground. It holds for a whole battle, so each answer is worked out once."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist

from app.engine.table.shapes import Path, Point, bearing, moved, rounded, towards
from app.engine.table.survey import Survey
from app.engine.table.terrain import Going
from app.rules.stargrunt.field import TOUCHING, Field
from app.rules.stargrunt.state import Terrain

# Between the places tried along a feature, and how far each lies from its edge.
STRIDE, INSET = 3.0, 0.55


class Chart:
    def __init__(self, ground: Survey, kinds: tuple[tuple[str, int, bool], ...]) -> None:
        self.ground = ground
        self._grade = {key: cover for key, cover, _ in kinds}
        self._linear = {key for key, _, linear in kinds if linear}
        # Each with the bearing of the edge that it lies along.
        self.shelters = {rounded(at): heading for at, heading in self._edges() if ground.contains(at)}
        self.cover = lru_cache(maxsize=50_000)(self._cover)
        self.clear = lru_cache(maxsize=50_000)(self._clear)
        self.route = lru_cache(maxsize=5_000)(self._route)

    def _edges(self) -> Iterator[tuple[Point, float]]:
        """Places along both sides of each wall, down each trench, and just inside each area of cover."""
        for feature in (each for each in self.ground.tabletop.features if self._grade.get(each.kind)):
            corners = feature.points if feature.width else (*feature.points, feature.points[0])
            for start, end in pairwise(corners):
                count, heading = ceil(dist(start, end) / STRIDE), bearing(start, end)
                for at in (towards(start, end, dist(start, end) * (step + 0.5) / count) for step in range(count)):
                    if feature.kind in self._linear:
                        yield from (
                            (moved(at, heading + turn, feature.width / 2 + INSET), heading) for turn in (90, -90)
                        )
                    else:
                        yield at if feature.width else self.ground.nearest_in(feature, at, INSET), heading

    def _cover(self, at: Point, against: Point | None) -> int:
        inside = self.ground.at(at)
        return max(
            (
                grade
                for feature in self.ground.touching(at, TOUCHING)
                if (grade := self._grade.get(feature.kind))
                if against is None
                or (feature in inside and feature.kind not in self._linear)
                or self.ground.crosses(against, at, feature)
            ),
            default=0,
        )

    def _clear(self, start: Point, end: Point) -> bool:
        return self.ground.blocker(start, end) is None

    def _route(self, start: Point, goal: Point, going: Going) -> Path:
        """Waypoints after the start. With no way through, it heads straight there as far as it can."""
        return (self.ground.route(start, goal, going) or (start, goal))[1:]


_charts = lru_cache(maxsize=8)(Chart)


def chart_of(field: Field) -> Chart:
    kinds: dict[str, Terrain] = field.setup.terrain
    return _charts(field.ground, tuple((key, kind.cover, kind.linear) for key, kind in kinds.items()))
