"""The battlefield as the rules look at it: who is where, and who can see whom."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import dist, inf

from msgspec.structs import replace

from app.engine.modules import Hook
from app.engine.state import PUBLIC, Marker
from app.engine.table.baselines import BEARINGS, from_edge
from app.engine.table.shapes import Point, gap, mean, point_of
from app.engine.table.survey import Survey, survey
from app.engine.table.terrain import Feature, Relief, Tabletop
from app.rules.dirtside.equipment import Design, Mobility, Terrain, Troops
from app.rules.dirtside.state import Activation, Battle, Element, Setup, Umpire, Unit

OPEN = "open"
CONTACT = 0.5
EDGE = 1.0
SIGHT = 60.0
CLOUD_WIDTH = 1.0
# Stored places are rounded, so a limit is met by anything this close to it.
SLACK = 0.02
# The survey counts in half levels, since a wood's top is half a level above its ground (DS-LOS-2).
STEPS_TO_A_LEVEL = 2
# Enough to clear a hill, which blocks at its own height (DS-VTOL-3).
POP_UP_STEPS = 3
FACE_DOWN = "face-down"
# On a real table, the marker of a unit that its player says is in cover.
IN_COVER = "in-cover"
# Whether the first element sees the second. It is here since `hooks.py` is built on this file.
SEES: Hook[bool, tuple[Element, Element]] = Hook("dirtside.sees")


@lru_cache(maxsize=64)
def _table(
    table: Tabletop, works: tuple[Feature, ...], razed: tuple[int, ...], levels: tuple[tuple[str, int], ...]
) -> Tabletop:
    level = dict(levels)
    standing = (*(each for number, each in enumerate(table.features) if number not in razed), *works)
    features = (
        replace(each, level=STEPS_TO_A_LEVEL * (each.level or level[each.kind]))
        for each in standing
        if each.kind in level
    )
    return replace(table, features=tuple(features))


class Kept:
    """A set-up as the key of a cache. It holds dicts, which have no hash, but one object serves a whole battle."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def __hash__(self) -> int:
        return id(self.setup)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kept) and other.setup is self.setup


@lru_cache(maxsize=64)
def _ground(kept: Kept, works: tuple[Feature, ...], razed: tuple[int, ...], modules: tuple[str | None, ...]) -> Survey:
    kinds = [(key, kind) for key, kind in kept.setup.terrain.items() if kind.module in modules]
    levels = tuple((key, kind.level) for key, kind in kinds)
    tall = ((key, kind) for key, kind in kinds if kind.wood or kind.urban or kind.building)
    reliefs = tuple((key, Relief(1, 0 if kind.building else EDGE)) for key, kind in tall)
    return survey(_table(kept.setup.table, works, razed, levels), reliefs)


class Field:
    mapless = False

    def __init__(self, game: Battle) -> None:
        self.game, self.setup, self.progress = game, game.setup, game.progress

    # Every change makes a new field, and most are asked one thing, so each index waits until it is wanted.

    @cached_property
    def units(self) -> dict[str, Unit]:
        return {key: piece for key, piece in self.game.units.items() if type(piece) is Unit}

    @cached_property
    def elements(self) -> dict[str, Element]:
        return {key: piece for key, piece in self.game.units.items() if type(piece) is Element}

    @cached_property
    def _rosters(self) -> dict[str, list[Element]]:
        rosters: dict[str, list[Element]] = defaultdict(list)
        for element in self.elements.values():
            rosters[element.unit].append(element)
        return rosters

    def supposing(self, elements: Iterable[Element]) -> "Field":
        """The table as it would be with these elements changed."""
        return type(self)(replace(self.game, units=self.game.units | {each.id: each for each in elements}))

    # The ground

    @cached_property
    def ground(self) -> Survey:
        """The table as it now stands, without the terrain of modules that are off."""
        return _ground(self.kept, self.progress.works, self.progress.razed, (None, *self.game.modules))

    @cached_property
    def kept(self) -> Kept:
        return Kept(self.setup)

    def terrain(self, feature: Feature) -> Terrain:
        return self.setup.terrain[feature.kind]

    def terrain_at(self, at: Point) -> list[Terrain]:
        return [self.terrain(feature) for feature in self.ground.at(at)]

    def is_sheltered(self, at: Point) -> bool:
        """DS-LOS-3: in a wood or an urban area, or touching a building or a ruin."""
        return self.lie_of(at)[2]

    def lie_of(self, at: Point) -> tuple[int, bool, bool]:
        """A place's height, whether it is urban, and whether it is sheltered."""
        under, near = self.ground.at(at), self.ground.touching(at, CONTACT)
        if not (under or near):
            return 0, False, False
        kinds = [self.terrain(each) for each in under]
        urban = any(kind.urban for kind in kinds)
        sheltered = urban or any(kind.wood for kind in kinds) or any(self.terrain(each).shelters for each in near)
        return max((each.level for each in under), default=0), urban, sheltered

    def in_water(self, at: Point) -> bool:
        kinds = self.terrain_at(at)
        return any(kind.water for kind in kinds) and not any(kind.bridge for kind in kinds)

    def clear_line(self, start: Point, end: Point, lifts: tuple[int, int] = (0, 0)) -> bool:
        """DS-LOS-1, DS-LOS-2, DS-LOS-4."""
        if dist(start, end) > SIGHT + SLACK or self.ground.blocker(start, end, (), lifts):
            return False
        return not any(gap(start, end, cloud.start, cloud.end) < CLOUD_WIDTH / 2 for cloud in self.progress.clouds)

    def sees_point(self, viewer: Element, at: Point) -> bool:
        return viewer.mode == "high" or self.clear_line(viewer.at, at, (POP_UP_STEPS * viewer.popped_up, 0))

    def sees(self, viewer: Element, target: Element) -> bool:
        lifts = (POP_UP_STEPS * viewer.popped_up, POP_UP_STEPS * target.popped_up)
        seen = "high" in (viewer.mode, target.mode) or self.clear_line(viewer.at, target.at, lifts)
        return SEES(seen, self.game, (viewer, target))

    def apart(self, one: Point, other: Point) -> float:
        """The distance, for whatever allows an order or picks the nearest."""
        return dist(one, other)

    def homeward(self, side: str) -> float:
        """The bearing of a side's baseline."""
        return BEARINGS[self.setup.baselines[side]]

    def from_baseline(self, side: str, at: Point) -> float:
        return from_edge(self.setup.table, self.setup.baselines[side], at)

    def markers(self, kind: str) -> list[tuple[Marker, Point]]:
        """Those of a kind that lie at a place."""
        lying = (marker for marker in self.game.markers.values() if marker.kind == kind)
        return [(marker, at) for marker in lying if (at := point_of(marker.at or ""))]

    # The forces

    def design(self, element: Element) -> Design | None:
        return self.setup.designs[element.design] if element.design else None

    def mobility(self, element: Element) -> Mobility | None:
        return self.setup.mobility[self.setup.designs[element.design].mobility] if element.design else None

    def troops(self, element: Element) -> Troops | None:
        return self.setup.troops[element.troops] if element.troops else None

    def roster(self, unit: Unit) -> list[Element]:
        """All the elements that it began with, as far as this view shows them."""
        return self._rosters.get(unit.id, [])

    def members(self, unit: Unit) -> list[Element]:
        return [each for each in self.roster(unit) if each.is_live]

    def standing(self, unit: Unit) -> list[Element]:
        """Its live elements on the table, without the passengers."""
        return [each for each in self.roster(unit) if each.status == "on_table"]

    def passengers(self, carrier: Element) -> list[Element]:
        return [each for each in self.elements.values() if each.status == "aboard" and each.carrier == carrier.id]

    def centre(self, unit: Unit) -> Point:
        if unit.merged_into:
            return self.centre(self.units[unit.merged_into])
        return mean([each.at for each in self.standing(unit) or self.members(unit) or self.roster(unit)])

    def army(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and not unit.gone]

    @cached_property
    def on_table(self) -> list[Element]:
        return [each for each in self.elements.values() if each.status == "on_table"]

    def targets(self, side: str) -> list[Element]:
        """What stands on the table for all to see, and is not this side's. It is the same in every view."""
        return [each for each in self.on_table if each.side != side and each.seen_by == PUBLIC]

    def enemies(self, side: str) -> list[Element]:
        opponent = self.setup.opponent(side)
        return [each for each in self.targets(side) if each.side == opponent]

    def to_nearest_enemy(self, side: str, *places: Point) -> float:
        return min((dist(at, enemy.at) for enemy in self.enemies(side) for at in places), default=inf)

    def near(self, at: Point, inches: float) -> list[Element]:
        return [each for each in self.on_table if dist(at, each.at) <= inches + SLACK]

    def acting(self) -> Unit | None:
        """None too if this view does not show it."""
        return next((unit for unit in self.units.values() if unit.acting), None)

    def is_infantry(self, unit: Unit) -> bool:
        """DS-CONF-3: it has troops on foot, or in unarmoured trucks."""
        carriers = (self.elements.get(each.carrier or "") for each in self.members(unit) if each.troops)
        return any(not (carrier and (design := self.design(carrier)) and design.armour) for carrier in carriers)

    def in_cover(self, elements: list[Element]) -> bool:
        """At least half of them are."""
        return 2 * sum(each.dug_in or self.is_sheltered(each.at) for each in elements) >= len(elements)


class RealField(Field):
    """A real table, of which nothing is known: the ground allows every order, and brings nothing about unasked."""

    mapless = True

    @cached_property
    def ground(self) -> Survey:
        return survey(replace(self.setup.table, features=()), ())

    def clear_line(self, start: Point, end: Point, lifts: tuple[int, int] = (0, 0)) -> bool:
        return True

    def sees(self, viewer: Element, target: Element) -> bool:
        return True

    def apart(self, one: Point, other: Point) -> float:
        return 0

    def to_nearest_enemy(self, side: str, *places: Point) -> float:
        return inf

    def near(self, at: Point, inches: float) -> list[Element]:
        return []

    def in_cover(self, elements: list[Element]) -> bool:
        said = (each.dug_in or f"{IN_COVER}:{each.unit}" in self.game.markers for each in elements)
        return 2 * sum(said) >= len(elements)


def so_far(unit: Unit) -> Activation:
    """What it has done in its present activation, or a fresh one if it is not acting."""
    return unit.acting or Activation()


def field_of(game: Battle) -> Field:
    return game.derived(RealField if game.setup.mapless else Field)


def field_for(umpire: Umpire) -> Field:
    """What a step works on: the open table or, if everyone knows that something may be hidden, the whole of it."""
    progress = umpire.whole.progress
    has_secrets = not progress.turn or progress.unseen or any(count for count, _ in progress.hidden.values())
    return field_of(umpire.peek() if has_secrets else umpire.game)
