"""The ground as the rules look at it. Every fact about where characters are comes from a `Field`."""

from math import ceil, dist, inf
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from app.engine.measures import Measure, asked
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.table.shapes import Circle, Point, bearing
from app.engine.table.survey import survey
from app.engine.table.terrain import Feature, Going, Relief
from app.rules.shadowrun.kit import Count, Rating, Terrain, Visibility
from app.rules.shadowrun.state import Acting, Fight, Umpire, Unit

# Stored places are rounded, so a limit is met by anything this close to it.
SLACK = 0.02
ELBOW_ROOM = 0.5
ARMS_LENGTH = 1.0
HINDERING = 2.0
BEHIND_COVER = 1.5
# Degrees between two headings.
SAME_WAY, HEAD_ON = 45, 135
Headings = Literal["same", "crossing", "opposed"]
_HEADINGS = {"same": "The same way", "crossing": "Across", "opposed": "Head-on"}
_CONDITIONS = {each: each.replace("-", " ").capitalize() for each in get_args(Visibility)}
Conditions = Annotated[tuple[Visibility, ...], asked("Light and air", _CONDITIONS)]


@stored("shadowrun.sighting")
class Sighting(Measure, frozen=True):
    """From a shooter to a target. `hinderers` are the enemies within 2 m of the shooter."""

    metres: Annotated[int, Meta(ge=0, le=100_000), asked("Range", unit=" m", remember="always")] = 10
    seen: Annotated[bool, asked("In sight?")] = True
    cover: Annotated[bool, asked("Partial cover?")] = False
    barrier: Annotated[Count, asked("Barrier rating in the way", quick=(0, 3, 6, 12))] = 0
    visibility: Conditions = ()
    hinderers: Annotated[Rating, asked("Enemies within 2 m of the attacker", quick=range(3))] = 0
    target_in_melee: Annotated[bool, asked("Is the target in a melee?")] = False


@stored("shadowrun.footing")
class Footing(Measure, frozen=True):
    """A melee from the attacker's side. `height` is 1 if it stands higher, and -1 if lower.

    `headings` compares the ways that the two last moved, and `ahead` is whether the target lies the attacker's way.
    """

    friends: Annotated[Rating, asked("The attacker's friends within 1 m of either", quick=range(4))] = 0
    foes: Annotated[Rating, asked("The defender's friends within 1 m of either", quick=range(4))] = 0
    height: Annotated[int, Meta(ge=-1, le=1), asked("The attacker stands", {0: "Level", 1: "Higher", -1: "Lower"})] = 0
    visibility: Conditions = ()
    headings: Annotated[Headings, asked("The two were moving", _HEADINGS, remember="never")] = "crossing"
    ahead: Annotated[bool, asked("Is the target within 45° of straight ahead?", remember="never")] = True


@stored("shadowrun.distance")
class Distance(Measure, frozen=True):
    metres: Annotated[float, Meta(ge=0, le=100_000), asked("Distance", quick=range(4), unit=" m", remember="never")] = 1


def _apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


class Field:
    # False where places are not on the table.
    has_ground: ClassVar[bool] = True
    # False on a real table, where stored places mean nothing.
    has_places: ClassVar[bool] = True

    def __init__(self, game: Fight) -> None:
        self.game, self.setup, self.units = game, game.setup, game.units
        self.animals = {unit.id for unit in game.units.values() if unit.profile.animal}
        kinds = game.setup.terrain.items()
        self.ground = survey(game.setup.table, tuple((key, Relief(1)) for key, kind in kinds if kind.blocks_sight))
        barred = tuple((key, inf) for key, kind in kinds if kind.impassable)
        self.going = Going(open=1, costs=barred)
        self._sightings: dict[tuple[Point, Point], tuple[bool, bool, int, tuple[Visibility, ...]]] = {}

    def terrain(self, feature: Feature) -> Terrain:
        return self.setup.terrain[feature.kind]

    def present(self) -> list[Unit]:
        """Those on the table for all to see, conscious or not."""
        return [unit for unit in self.units.values() if unit.seen_by == PUBLIC and not unit.quit]

    def enemies(self, unit: Unit) -> list[Unit]:
        """Those who are in the open and still fighting."""
        return [each for each in self.present() if each.side != unit.side and each.fighting]

    def targets(self, unit: Unit) -> list[Unit]:
        """Its enemies, and then their vehicles."""
        vehicles = (each for each in self.present() if each.profile.vehicle and each.conscious)
        return [*self.enemies(unit), *(each for each in vehicles if each.side != unit.side)]

    def check_attack(self, unit: Unit) -> None:
        """Refuse, if this arena rations attacks and it has had its share."""

    def party(self, unit: Unit) -> list[Unit]:
        """A unit with its mount and whoever else rides that, who all move as one."""
        base = unit.mount or unit.id
        return [each for each in self.units.values() if base in (each.id, each.mount)]

    def acting(self, unit: Unit) -> Acting:
        """Its action so far, or an untouched one if it is not acting."""
        acting = self.game.progress.acting
        return acting if acting and acting.unit == unit.id else Acting(unit=unit.id)

    def distance(self, unit: Unit, other: Unit) -> float:
        return max(0, dist(unit.at, other.at) - SLACK)

    def can_pick_up(self, unit: Unit, at: Point) -> bool:
        return dist(at, unit.at) <= ARMS_LENGTH + SLACK

    def rough_within(self, unit: Unit, metres: float) -> bool:
        return any(self.terrain(feature).rough for feature in self.ground.touching(unit.at, metres))

    def near(self, unit: Unit, metres: float) -> list[Unit]:
        return [enemy for enemy in self.enemies(unit) if self.distance(unit, enemy) <= metres]

    def keep_out(self, unit: Unit) -> tuple[Circle, ...]:
        return tuple((enemy.at, ELBOW_ROOM - SLACK) for enemy in self.enemies(unit))

    def is_taken(self, unit: Unit, at: Point) -> bool:
        others = (each for each in self.present() if each.conscious and dist(each.at, at) < ELBOW_ROOM - SLACK)
        return any(each not in self.party(unit) for each in others)

    def sighting(self, unit: Unit, target: Unit) -> Sighting:
        return self.through_glass(unit, target, self.line(unit, target))

    def through_glass(self, unit: Unit, target: Unit, line: Sighting) -> Sighting:
        """SR-VEH-19."""
        vehicle = self.units[target.mount].profile.vehicle if target.mount and target.mount != unit.mount else None
        return replace(line, cover=True, barrier=line.barrier + vehicle.glass) if vehicle and vehicle.glass else line

    def line(self, unit: Unit, target: Unit) -> Sighting:
        """As a tape would find it."""
        if (unit.at, target.at) not in self._sightings:
            self._sightings[unit.at, target.at] = self._trace(unit.at, target.at)
        seen, cover, barrier, visibility = self._sightings[unit.at, target.at]
        # A rider and its mount are one enemy.
        hinderers = len({each.mount if each.mount in self.animals else each.id for each in self.near(unit, HINDERING)})
        in_melee = bool(self.near(target, ARMS_LENGTH))
        return Sighting(ceil(self.distance(unit, target)), seen, cover, barrier, visibility, hinderers, in_melee)

    def footing(self, unit: Unit, target: Unit) -> Footing:
        """A mount fights as part of its rider, and is not another ally."""
        ridden = {each.mount for each in self.units.values()}
        others = [each for each in self.present() if each.fighting and each.id not in (unit.id, target.id, *ridden)]
        fight = [
            each.side for each in others if min(self.distance(each, unit), self.distance(each, target)) <= ARMS_LENGTH
        ]
        higher = self.ground.level(unit.at) - self.ground.level(target.at) if self.has_ground else 0
        visibility = self.sighting(unit, target).visibility
        angle = _apart(unit.heading, target.heading)
        headings: Headings = "same" if angle <= SAME_WAY else "opposed" if angle > HEAD_ON else "crossing"
        ahead = unit.at == target.at or _apart(unit.heading, bearing(unit.at, target.at)) <= SAME_WAY
        friends, foes = fight.count(unit.side), fight.count(target.side)
        return Footing(friends, foes, max(-1, min(1, higher)), visibility, headings, ahead)

    def _trace(self, start: Point, end: Point) -> tuple[bool, bool, int, tuple[Visibility, ...]]:
        features = self.setup.table.features if start != end else ()
        crossed = [feature for feature in features if self.ground.crosses(start, end, feature)]
        beside = self.ground.touching(end, BEHIND_COVER)
        cover = any(self.terrain(feature).cover and feature in beside for feature in crossed)
        kinds = [self.terrain(feature) for feature in crossed]
        visibility = (*self.setup.visibility, *(kind.visibility for kind in kinds if kind.visibility))
        seen = start == end or self.ground.blocker(start, end) is None
        return seen, cover, sum(kind.barrier for kind in kinds), tuple(dict.fromkeys(visibility))


class RealField(Field):
    """A real table. Anyone is in reach of an order, nobody is near unasked, and what matters is measured."""

    has_places = False

    def distance(self, unit: Unit, other: Unit) -> float:
        return 0

    def can_pick_up(self, unit: Unit, at: Point) -> bool:
        return True

    def rough_within(self, unit: Unit, metres: float) -> bool:
        return True

    def near(self, unit: Unit, metres: float) -> list[Unit]:
        return []

    def footing(self, unit: Unit, target: Unit) -> Footing:
        """The hardest blow that it could be, so that no check refuses one that might do harm."""
        return Footing(visibility=self.setup.visibility, headings="opposed")

    def _trace(self, start: Point, end: Point) -> tuple[bool, bool, int, tuple[Visibility, ...]]:
        return True, False, 0, self.setup.visibility


# By arena. One that is not played on the table measures with a subclass.
FIELDS: dict[str, type[Field]] = {"table": Field}


def field_of(game: Fight) -> Field:
    kind = FIELDS[game.progress.arena]
    return game.derived(RealField if game.setup.mapless and kind.has_ground else kind)


def field_for(umpire: Umpire, *unit_ids: str) -> Field:
    """The open table, or the whole of it if one of these units is hidden."""
    return field_of(umpire.game if all(unit_id in umpire.game.units for unit_id in unit_ids) else umpire.peek())


def measure_distance(umpire: Umpire, field: Field, side: str, ends: tuple[Unit, Unit], limit: float = 0) -> float:
    """With a `limit`, a person need only say which side of it they are. A chase knows its own gaps."""
    if not field.has_ground:
        return field.distance(*ends)
    about = f"from {ends[0].name} to {ends[1].name}"
    bands = {"metres": {limit: f"Within {limit:g} m", limit + 1: "Further"}} if limit else None
    usual = Distance(limit or 1)
    return umpire.measure(
        side, about, Distance, lambda: Distance(field.distance(*ends)), offered=bands, usual=usual
    ).metres
