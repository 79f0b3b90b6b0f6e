"""What a path costs an element, and how far its factors take it (DS-MOVE-1 to DS-MOVE-5)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, takewhile
from math import ceil, dist, floor, inf

from app.engine.table import terrain
from app.engine.table.footprint import breadth
from app.engine.table.shapes import Circle, Path, Point, bearing, length, moved
from app.engine.table.terrain import Feature
from app.rules.dirtside import hooks, house, obeying
from app.rules.dirtside.equipment import Going, Terrain
from app.rules.dirtside.field import CONTACT, EDGE, OPEN, SLACK, Field
from app.rules.dirtside.hooks import Footing, Pace, Passage
from app.rules.dirtside.state import NEUTRAL, Element, Gait
from app.rules.dirtside.works import loads

RATES: dict[Going, float] = {"E": 0.5, "N": 1, "P": 2, "D": 3, "X": inf}
CAVALRY_BMF = 4
ALWAYS = 1.0
# Falling back and occupying a position go by distance (DS-CA-1), so their factors are more than any can cost.
_AMPLE = 30
# The longest way out of ground that an element stands in but cannot cross.
_WAY_OUT = 1.5
# A line that takes more than this many breadths to cross a stream is following it.
_LONGEST_CROSSING = 3
# A cost is met by an allowance this close to it, since the ends of a path are rounded.
_LEEWAY = 0.05
_RULER = terrain.Going(open=1, costs=())

Stretch = tuple[float, Footing]


def pace_of(field: Field, element: Element) -> Pace:
    design, mobility, troops = field.design(element), field.mobility(element), field.troops(element)
    if design and mobility:
        pace = Pace(mobility.bmf, (*mobility.columns, *["amphibious"] * design.amphibious))
    else:
        assert troops
        pace = Pace(CAVALRY_BMF if element.cavalry else troops.bmf, ("infantry", *["powered"] * troops.powered))
    pace = hooks.PACE(pace, field.game, element)
    if not (field.setup.house_rules and pace.bmf) or element.side == NEUTRAL:
        return pace
    if not (found := obeying.changes(house.BMF, field, obeying.alone(field, element))):
        return pace
    bmf = max(min(1, pace.bmf), pace.bmf + obeying.total(found))
    return replace(pace, bmf=bmf, rules=(*obeying.cited(found), *pace.rules), house=found)


def going_in(kind: Terrain, columns: tuple[str, ...]) -> Going:
    return next((kind.going[column] for column in columns if column in kind.going), "X")


def worst(*goings: Going) -> Going:
    return max(goings, key=RATES.__getitem__)


def base_footing(field: Field, columns: tuple[str, ...], features: tuple[Feature, ...]) -> Footing:
    """A passage wins, and otherwise the worst going."""
    kinds = [kind for kind in map(field.terrain, features) if kind.going]
    in_town = any(kind.urban for kind in kinds)
    ways = [going_in(kind, columns) for kind in kinds if kind.passage and not (kind.minor_road and in_town)]
    if usable := [going for going in ways if going != "X"]:
        return Footing(min(usable, key=RATES.__getitem__))
    under = [(going_in(kind, columns), kind) for kind in kinds if not kind.passage]
    if barred := [kind for going, kind in under if going == "X"]:
        return Footing("X", edge=all(kind.wood for kind in barred))
    return Footing(worst(*(going for going, _ in under)) if under else going_in(field.setup.terrain[OPEN], columns))


def _price(totals: dict[Going, float]) -> float:
    """The poor and the difficult totals are rounded up to whole inches."""
    return sum(RATES[going] * (ceil(inches - SLACK) if going in "PD" else inches) for going, inches in totals.items())


class Mover:
    """An element as it sets off. Every path given or returned starts where it stands."""

    def __init__(self, field: Field, element: Element, gait: Gait = "normal") -> None:
        self.field, self.element, self.gait = field, element, gait
        self.pace = pace_of(field, element)
        self._footings: dict[tuple[tuple[Feature, ...], float | None], Footing] = {}
        self._costs: dict[Path, float] = {}
        mobility, bmf = field.mobility(element), self.pace.bmf
        factors = bmf * self.pace.share * (0.5 if element.damaged else 1) * (2 if gait == "charge" else 1)
        factors = min(factors, bmf / 2) if element.held_to_half else factors
        is_parked = bool(mobility and mobility.kind == "vtol" and not element.is_airborne)
        # What it has left, even if it cannot move, and the price of whatever takes half a move.
        self.unspent = _AMPLE if gait in ("fall_back", "occupy") else max(0, factors - element.spent)
        self.half = bmf / (4 if element.damaged else 2)
        self.allowance = 0 if element.immobilised or is_parked else self.unspent

    def footing(self, features: tuple[Feature, ...], heading: float | None = None) -> Footing:
        heading = heading if any(each.flow is not None for each in features) else None
        if (features, heading) not in self._footings:
            self._footings[features, heading] = self._footing(features, heading)
        return self._footings[features, heading]

    def _footing(self, features: tuple[Feature, ...], heading: float | None) -> Footing:
        if self.element.is_airborne:
            return Footing("N", ("DS-VTOL-3",))
        bridged, features = (
            loads.bridge_rules(self.field, features),
            loads.underfoot(self.field, self.element, features),
        )
        found = base_footing(self.field, self.pace.columns, features)
        found = Footing(found.going, (*found.rules, *bridged), found.edge) if bridged else found
        found = hooks.FOOTING(found, self.field.game, Passage(self.element, self.pace, features, heading))
        if found.going == "E" and self.gait not in ("travel", "run"):
            return Footing("N", found.rules)
        if found.going == "N" and self.gait == "run":
            return Footing("E", (*found.rules, "DS-MOVE-4"))
        if self.gait == "evade" and found.going != "N":
            return Footing("X", ("DS-MOVE-7",))
        return found

    def can_stand(self, at: Point) -> bool:
        ground = self.field.ground
        features = ground.at(at)
        found = self.footing(features)
        woods = (each for each in features if self.field.terrain(each).wood)
        on_edge = found.edge and all(ground.depth_in(at, each) <= EDGE + SLACK for each in woods)
        return ground.contains(at) and (found.going != "X" or on_edge)

    @cached_property
    def keep_out(self) -> tuple[Circle, ...]:
        """DS-GEN-2."""
        if self.element.is_airborne:
            return ()
        enemies = self.field.targets(self.element.side)
        near = (each for each in enemies if dist(each.at, self.element.at) <= 2 * self.allowance + 2)
        return tuple((each.at, CONTACT) for each in near if not each.is_airborne)

    def _over_terrain(self, path: Path) -> Iterator[Stretch]:
        wading: dict[Feature, float] = {}
        for a, b in pairwise(path):
            heading = bearing(a, b)
            for inches, features in self.field.ground.segments(a, b):
                found, kinds = self.footing(features, heading), [self.field.terrain(each) for each in features]
                if not (self.element.is_airborne or any(kind.passage for kind in kinds)):
                    streams = (each for each, kind in zip(features, kinds, strict=True) if kind.crossed_only)
                    wading = {each: wading.get(each, 0) + inches for each in streams}
                    if any(waded > _LONGEST_CROSSING * breadth(each) for each, waded in wading.items()):
                        found = Footing("X", ("DS-MOVE-3",))
                yield inches, found

    def stretches(self, path: Path) -> list[Stretch]:
        """The going along a path, up to the first that is impassable. A barred wood's edge is poor, at each end."""
        found = list(self._over_terrain(path))
        stuck = next((number for number, (_, footing) in enumerate(found) if footing.going != "X"), 0)
        way_out = sum(inches for inches, _ in found[:stuck])
        began_inside = bool(found) and self.footing(self.field.ground.at(path[0])).going == "X"
        if began_inside and 0 < way_out <= _WAY_OUT and self.gait != "evade":
            found[:stuck], began_inside = [(way_out, Footing("P", ("DS-MOVE-4",)))], False
        barred = next((number for number, (_, footing) in enumerate(found) if footing.going == "X"), None)
        if barred is None:
            return found
        beyond, footing = sum(inches for inches, _ in found[barred:]), found[barred][1]
        if not footing.edge or (began_inside and not barred):
            return [*found[:barred], (beyond, footing)]
        in_wood = takewhile(lambda stretch: stretch[1].edge, found[barred:])
        edge = min(sum(inches for inches, _ in in_wood), EDGE + SLACK)
        return [*found[:barred], (edge, Footing("P", ("DS-MOVE-4",))), *[(beyond - edge, footing)] * (beyond > edge)]

    def cost(self, path: Path) -> float:
        """By the terrain alone. An element that has spent nothing can always make an inch for all its factors."""
        if path not in self._costs:
            self._costs[path] = self._cost(path)
        return self._costs[path]

    def _cost(self, path: Path) -> float:
        totals: dict[Going, float] = {}
        for inches, footing in self.stretches(path):
            if footing.going == "X":
                return inf
            totals[footing.going] = totals.get(footing.going, 0) + inches
        crawls = self.allowance and not self.element.spent and length(path) <= ALWAYS + SLACK
        return min(_price(totals), self.allowance) if crawls else _price(totals)

    def is_clear(self, path: Path) -> bool:
        """It stays on the table and out of contact with the enemy."""
        return self.field.ground.cost(path, _RULER, self.keep_out) < inf

    def affords(self, path: Path) -> bool:
        return self.cost(path) <= self.allowance + _LEEWAY and self.can_stand(path[-1])

    def _furthest(self, path: Path) -> float:
        totals: dict[Going, float] = {}
        stretches, gone = self.stretches(path), 0.0
        passable = sum(inches for inches, footing in stretches if footing.going != "X")
        if stretches and stretches[-1][1].going == "X":
            passable -= 2 * SLACK
        for inches, footing in (each for each in stretches if each[1].going != "X"):
            before = totals.pop(footing.going, 0)
            room = (self.allowance - _price(totals)) / RATES[footing.going]
            step = min(inches, max(0, (floor(room + SLACK) if footing.going in "PD" else room) - before))
            totals[footing.going], gone = before + step, gone + step
            if step < inches:
                break
        return min(passable, max(gone, ALWAYS * bool(self.allowance and not self.element.spent)))

    def cut(self, path: Path, most: float = inf, past_enemies: bool = False) -> Path:
        """As much of a path as it can move, and no more than `most` inches of it."""
        keep_out = () if past_enemies else self.keep_out
        furthest, back = min(most, self._furthest(path) + 1e-6), 0.0
        while furthest - back > SLACK:
            part = self.field.ground.cut(path, _RULER, furthest - back, keep_out)
            if len(part) > 1 and self.affords(part):
                return part
            back = 2 * back or 0.05
        return path[:1]

    def reach(self, rays: int = 48) -> Path:
        """The outline of where one straight leg can end."""
        at, far = self.element.at, max(ALWAYS, self.allowance / RATES["E" if self.gait in ("travel", "run") else "N"])
        return tuple(self.cut((at, moved(at, 360 * ray / rays, far)))[-1] for ray in range(rays))

    @cached_property
    def chart(self) -> terrain.Going:
        """Each kind of terrain on its own: near enough to find a way by, which is then costed in full."""
        rates: dict[str, float] = {}
        for feature in self.field.ground.tabletop.features:
            if self.field.terrain(feature).going:
                rates[feature.kind] = min(rates.get(feature.kind, inf), RATES[self.footing((feature,)).going])
        passages = {kind for kind in rates if self.field.setup.terrain[kind].passage}
        costs = {kind: rate for kind, rate in rates.items() if rate < inf or kind not in passages}
        return terrain.Going(
            open=RATES[self.footing(()).going],
            costs=tuple(costs.items()),
            roads=tuple(sorted(passages & set(costs))),
            breaks=loads.breaks(self.field, self.element),
            mends=tuple(kind for kind in sorted(passages) if loads.LAID in self.field.setup.terrain[kind].traits),
        )

    def route(self, start: Point, goal: Point) -> Path | None:
        return self.field.ground.route(start, goal, self.chart, self.keep_out)
