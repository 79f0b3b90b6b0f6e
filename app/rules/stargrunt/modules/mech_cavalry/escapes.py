"""The ways in which suppressed riders can get clear (MC-22, MC-23). A way is a path from the unit's centre."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from math import dist, inf

from app.engine.ladder import LADDER
from app.engine.table.shapes import Path, Point, length, moved, rounded, towards
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.flight import is_no_nearer
from app.rules.stargrunt.formation import going_of, relocated
from app.rules.stargrunt.modules.mech_cavalry.machines import garage_of
from app.rules.stargrunt.movement import cost_of, snapped
from app.rules.stargrunt.situations import band_of
from app.rules.stargrunt.state import Battle, Confidence, Unit, Weapon
from app.rules.stargrunt.vehicles.gunnery import HEAVY_BAND

BASE_MOVE = 12
COVER_WITHIN = 2 * BASE_MOVE
BEST_ACTION = 2 * BASE_MOVE
MOST_OFFERED = 3
# Ways that end nearer each other than this are much the same choice.
APART = 8
_RAYS, _LATTICE, _DETOURS = 24, 4, 6


def is_fleeing(game: Battle, unit: Unit) -> bool:
    """MC-21."""
    return bool(unit.suppression) and unit.status == "on_table" and garage_of(game).is_mounted(unit)


def reach_of(field: Field, firer: Unit) -> float:
    """The furthest that SG-FIRE-5 lets it fire at infantry in the open."""

    def reach(weapon: Weapon) -> float:
        band = band_of(field, firer, HEAVY_BAND if weapon.kind == "heavy" else firer.quality)
        return band * (2 if weapon.kind == "sniper" else 1) * (1 if weapon.close else len(LADDER))

    keys = [arm.weapon for figure in firer.fit for arm in figure.arms]
    keys += [machine.weapon for machine in garage_of(field.game).owned(firer, "mounted")]
    if firer.vehicle:
        keys = [mount.weapon for mount in field.setup.designs[firer.vehicle.design].weapons]
    weapons = [field.setup.weapons[key] for key in keys if key in field.setup.weapons]
    # A missile has no range limit, but is aimed at riders only by a unit that has nothing else.
    unguided = [reach(weapon) for weapon in weapons if weapon.kind not in ("missile", "melee")]
    return max(unguided, default=inf if any(weapon.kind == "missile" for weapon in weapons) else 0)


class Escapes:
    def __init__(self, field: Field, unit: Unit) -> None:
        self.field, self.unit, self.start = field, unit, unit.centre
        self._going, self._keep_out = going_of(field, unit), field.keep_out(unit.side)
        firers = [field.units.get(key) for key in dict.fromkeys(unit.suppression) if key]
        # Each suppressing unit still in the fight, with its reach.
        self.threats = [
            (firer, reach_of(field, firer)) for firer in firers if firer and firer.status != "gone" and firer.is_real
        ]
        # A firer that is not on the table to be seen is a battery, or a sniper in hiding.
        hidden = any(firer is None or (firer.role == "marker" and firer.status != "gone") for firer in firers)
        self.can_outrun = not hidden and all(reach < inf for _, reach in self.threats)

    def _paths(self, goal: Point) -> Iterator[Path]:
        """Passable ones: straight there, and round by the cheapest ground."""
        if cost_of(self.field, self.unit, (self.start, goal)) < inf:
            yield self.start, goal
        if self.field.ground.passable(goal, self._going) and (
            route := self.field.ground.route(self.start, goal, self._going, self._keep_out)
        ):
            yield self.start, *route[1:]

    def _cheapest(self, goal: Point, fits: Callable[[Path], bool]) -> Path | None:
        dares = self.unit.confidence > Confidence.BROKEN or is_no_nearer(self.field, self.unit, goal)
        paths = filter(fits, self._paths(goal)) if dares and dist(self.start, goal) > 0.1 else ()
        return min(paths, key=lambda path: cost_of(self.field, self.unit, path), default=None)

    def part(self, way: Path, spend: float) -> Path:
        """As much of a way as that allowance pays for."""
        if cost_of(self.field, self.unit, way) <= spend + SLACK:
            return way
        return self.start, *snapped(self.field, self.unit, way[1:], spend)

    # Cover

    def to_cover(self, goal: Point, within: float = COVER_WITHIN) -> Path | None:
        if dist(self.start, goal) > within + SLACK or not cover_of(self.field, relocated(self.field, self.unit, goal)):
            return None
        return self._cheapest(goal, lambda path: length(path) <= within + SLACK)

    def _shelters(self) -> Iterator[list[Point]]:
        """For each piece of cover, places in it and then beside it, as machines cannot enter a wood or a building."""
        field, ground = self.field, self.field.ground
        for feature in (each for each in field.setup.table.features if field.terrain(each).cover):
            edge = ground.nearest_in(feature, self.start, 0.01)
            if dist(edge, self.start) <= COVER_WITHIN + 1:
                inside = [ground.nearest_in(feature, self.start, inset) for inset in (0.6, 0.2)]
                yield [*inside, *(rounded(towards(edge, self.start, gap)) for gap in (0.25, 0.6, 0.95))]
        for wreck in (each for each in field.units.values() if each.vehicle and each.vehicle.wrecked):
            yield [rounded(towards(wreck.centre, self.start, 1))]

    @cached_property
    def ways_to_cover(self) -> list[Path]:
        nearest = sorted(self._shelters(), key=lambda places: dist(places[0], self.start))
        ways = (next(filter(None, map(self.to_cover, places)), None) for places in nearest)
        return list(islice(filter(None, ways), MOST_OFFERED))

    # Range

    def margin(self, at: Point) -> float:
        """How far beyond every suppressing unit's reach a place is. More than 0 is clear."""
        if not self.can_outrun:
            return -inf
        return min((dist(at, firer.centre) - reach - SLACK for firer, reach in self.threats), default=inf)

    def _leads_away(self, way: Path) -> bool:
        """Wherever an action along it might end."""
        ends = (self.part(way, spend)[-1] for spend in (2, BASE_MOVE, BEST_ACTION, 2 * BEST_ACTION))
        return all(dist(end, each.centre) > dist(self.start, each.centre) for end in ends for each, _ in self.threats)

    def away(self, goal: Point, must_clear: bool) -> Path | None:
        """Only the first action has to show that two could do it. The second goes on regardless."""
        if self.field.mapless:
            return (self.start,) if self.can_outrun or not must_clear else None

        def fits(way: Path) -> bool:
            possible = self.margin(goal) > 0 and cost_of(self.field, self.unit, way) <= 2 * BEST_ACTION + SLACK
            return (possible or not must_clear) and self._leads_away(way)

        return self._cheapest(goal, fits)

    def cost_to_clear(self, way: Path) -> float:
        """In whole pairs of inches, as moves are rolled."""
        spends = range(2, 2 * BEST_ACTION + 1, 2)
        return next((spend for spend in spends if self.margin(self.part(way, spend)[-1]) > 0), inf)

    @cached_property
    def _ray_ends(self) -> list[Point]:
        """Where two best moves in a straight line could end, the safest first."""
        homeward, spend = self.field.homeward(self.unit.side), 2 * BEST_ACTION
        far = (moved(self.start, homeward + 360 * number / _RAYS, spend) for number in range(_RAYS))
        ends = [path[-1] for at in far if (path := snapped(self.field, self.unit, (at,), spend))]
        return sorted(ends, key=self.margin, reverse=True)

    def _goals_out_of_range(self) -> Iterator[Point]:
        clear = [end for end in self._ray_ends if self.margin(end) > 0]
        # The quickest way clear comes first, and each stops a little beyond reach and not at the table's edge.
        costs = {end: self.cost_to_clear((self.start, end)) for end in clear}
        for end in sorted(clear, key=lambda end: costs[end]):
            yield self.part((self.start, end), max(BASE_MOVE, costs[end] + 2))[-1]
        table = self.field.setup.table
        across, up = ([0.5, *range(_LATTICE, int(far), _LATTICE), far - 0.5] for far in (table.width, table.depth))
        beyond = [(x, y) for x in across for y in up if self.margin((x, y)) > 0]
        beyond = [at for at in beyond if self.field.ground.passable(at, self._going)]
        yield from sorted(beyond, key=lambda at: dist(at, self.start))[:_DETOURS]

    def _distinct(self, goals: Iterator[Point], must_clear: bool) -> list[Path]:
        ways: list[Path] = []
        for goal in goals:
            if all(dist(goal, way[-1]) >= APART for way in ways) and (way := self.away(goal, must_clear)):
                ways.append(way)
            if len(ways) == MOST_OFFERED:
                break
        return ways

    @cached_property
    def ways_out_of_range(self) -> list[Path]:
        return self._distinct(self._goals_out_of_range(), must_clear=True) if self.can_outrun else []

    @cached_property
    def ways_onward(self) -> list[Path]:
        """For the second action."""
        return self.ways_out_of_range or self._distinct(iter(self._ray_ends), must_clear=False)

    @property
    def is_open(self) -> bool:
        return bool(cover_of(self.field, self.unit) or self.ways_to_cover or self.ways_out_of_range)


def _no_escapes_yet(game: Battle) -> dict[str, Escapes]:
    return {}


def escapes_of(field: Field, unit: Unit) -> Escapes:
    """Worked out once for each state of the game, since every offer and check asks."""
    known = field.game.derived(_no_escapes_yet)
    if unit.id not in known or known[unit.id].unit != unit:
        known[unit.id] = Escapes(field_of(field.game), unit)
    return known[unit.id]
