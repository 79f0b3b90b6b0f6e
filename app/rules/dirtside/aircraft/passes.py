"""An aerospace craft's pass across the table (DS-AIR-1, DS-AIR-2, DS-AIR-4).

The craft stays `off_table`. For the length of its pass it is in high mode, at the point from which it attacks.
"""

from collections.abc import Iterator
from dataclasses import replace as altered
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Preview, Spot, Word, along
from app.engine.stored import stored
from app.engine.table.baselines import from_edge
from app.engine.table.shapes import Path, Point, closest, moved, rounded
from app.engine.umpire import Step
from app.rules.dirtside import bursts, obeying
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.aiming import Aim, line_of_fire
from app.rules.dirtside.aircraft import defence
from app.rules.dirtside.aircraft.defence import LocalDefence, PartingShots, ZoneDefence, flying
from app.rules.dirtside.arms import arms_of
from app.rules.dirtside.confidence import attacked
from app.rules.dirtside.equipment import ROUNDS
from app.rules.dirtside.field import CONTACT, EDGE, SLACK, Field, field_for
from app.rules.dirtside.fire import described, target_units
from app.rules.dirtside.forecast import odds_of
from app.rules.dirtside.gunnery import Shot, aim_shot, worth
from app.rules.dirtside.hidden import reveal_the_seen
from app.rules.dirtside.nearby import which
from app.rules.dirtside.order import UnitOrder, change, target_named
from app.rules.dirtside.state import NOWHERE, Bearing, Element, Umpire, Unit
from app.rules.dirtside.volley import Volley, guards

# How far short of its target a craft attacks, unless it is told otherwise: the least for deadfall ordnance.
RUN_IN = 4.0
MOST_LOADS = 6
Deadfall = Literal["hef", "mak"]


def craft_of(field: Field, unit: Unit) -> Element | None:
    craft = (each for each in field.members(unit) if each.status == "off_table")
    return next((each for each in craft if (way := field.mobility(each)) and way.kind == "aerospace"), None)


def flight_line(field: Field, through: Point, heading: float) -> Path:
    """From the edge where it enters to the edge where it leaves."""
    sizes = (field.setup.table.width, field.setup.table.depth)

    def edge(bearing: float) -> Point:
        steps = zip(through, moved((0, 0), bearing, 1), sizes, strict=True)
        room = min(((size if step > 0 else 0) - at) / step for at, step, size in steps if abs(step) > 1e-9)
        return rounded(moved(through, bearing, room))

    return edge(heading + 180), edge(heading)


class AirPass(UnitOrder, frozen=True, kw_only=True):
    """With no `heading` the craft flies straight out from its own baseline. `craft` is filled in."""

    heading: Bearing | None = None
    craft: Word = ""

    whole: ClassVar[bool] = True

    def actors(self) -> tuple[str, ...]:
        return (self.craft,)

    def airborne(self, field: Field, unit: Unit) -> Self:
        if not (craft := craft_of(field, unit)):
            raise Refusal(f"{unit.name} is not an aerospace craft.", "DS-AIR-1")
        heading = (field.homeward(unit.side) + 180) % 360 if self.heading is None else self.heading
        return replace(self, heading=heading, craft=craft.id)

    def release_point(self, field: Field) -> Point:
        raise NotImplementedError

    def attacked_units(self, field: Field) -> list[str]:
        raise NotImplementedError

    def overflown(self, umpire: Umpire, field: Field) -> list[str]:
        """The units whose LADs get a shot."""
        return self.attacked_units(field)

    def attack(self, field: Field) -> Step:
        raise NotImplementedError

    def path(self, field: Field) -> Path:
        return flight_line(field, self.release_point(field), self.heading or 0)

    def in_flight(self, field: Field) -> Element:
        return replace(field.elements[self.craft], at=self.release_point(field), facing=self.heading or 0, mode="high")

    def check_path(self, field: Field, unit: Unit) -> None:
        if field.mapless:
            return
        if not field.ground.contains(self.release_point(field)):
            raise Refusal("The craft would attack before it reached the table. Fly in from another side.", "DS-AIR-4")
        theirs = field.setup.baselines[field.setup.opponent(unit.side)]
        if from_edge(field.setup.table, theirs, self.path(field)[0]) <= SLACK:
            raise Refusal("A pass starts from your own baseline or a side edge. Pick another heading.", "DS-AIR-4")

    def gauntlet(self, field: Field) -> tuple[float, Preview]:
        """The chance of getting to attack, and what the preview says of the way in."""
        unit, path, craft = field.units[self.unit], self.path(field), field.elements[self.craft]
        zone = [
            defence.zone_flak(field, each)
            for each in defence.within(defence.ZONE, path, defence.fresh_ads(field, unit))
        ]
        lads = (defence.lads_of(field, unit.side, key) for key in self.attacked_units(field))
        local = [
            defence.local_flak(field, near) for each in lads if (near := defence.within(defence.LOCAL, path, each))
        ]
        through, lost = defence.gauntlet(field, craft, zone, local)
        dice = " and ".join(f"D{die}" for die in defence.evasion(field, craft))
        notes = tuple((f"{each.name}: D{each.die} against {dice}.", "DS-AIR-3") for each in (*zone, *local))
        return through, Preview((("Gets through", through), ("Is shot down", lost)), notes=notes, path=path)

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit, craft, path = field.units[self.unit], self.in_flight(field), self.path(field)
        umpire.put(craft)
        umpire.log(f"{unit.name} began a pass.", "DS-AIR-1", "DS-AIR-4", side=unit.side, marks=along("move", *path))
        reveal_the_seen(umpire, [craft])
        field = field_for(umpire)
        near = defence.measured_within(umpire, unit, defence.ZONE, [path], defence.fresh_ads(field, unit))
        umpire.then(
            *(ZoneDefence(unit.id, each.id) for each in near),
            *(LocalDefence(unit.id, key, (path,)) for key in self.overflown(umpire, field)),
            self.attack(field),
            PartingShots(unit.id, tuple(each.id for each in near)),
        )


def _headings(field: Field, side: str) -> list[float]:
    return [(field.homeward(side) + turn) % 360 for turn in ((180,) if field.mapless else (180, 90, 270))]


def _from(field: Field, heading: float | None) -> str:
    winds = ("south", "south-west", "west", "north-west", "north", "north-east", "east", "south-east")
    return "" if field.mapless else f" from the {winds[round((heading or 0) / 45) % 8]}"


class AirStrike(AirPass, frozen=True, tag="air_strike"):
    """Guns or missiles at a `target` unit or element. `at` is where the craft fires from, if not 4" short of it.

    With no `element` or `weapon` named, the best are picked.
    """

    target: Word
    element: Word = ""
    weapon: Word = ""
    at: Spot | None = None

    rule: ClassVar[str] = "DS-AIR-1"
    title: ClassVar[str] = "Air strike"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for key in target_units(field, unit.side) if craft_of(field, unit) else ():
            yield from (cls(unit.id, key, heading=heading) for heading in _headings(field, unit.side))

    def label(self, field: Field) -> str:
        return f"Strike {field.elements[self.element].name}{_from(field, self.heading)}"

    def check(self, field: Field, unit: Unit) -> Self:
        order, in_unit = self.airborne(field, unit), target_units(field, unit.side).get(self.target)
        targets = (
            in_unit
            if in_unit and not self.element
            else [target_named(field, unit.side, self.element or self.target, self.rule)]
        )
        arms = [arm.id for arm in arms_of(field, field.elements[order.craft]) if arm.weapon.kind in ("gun", "missile")]
        refusal = Refusal(f"{unit.name} can strike with {listing(arms) or 'no gun or missile'}.", self.rule)
        ways: list[tuple[float, Self]] = []
        for target in targets:
            for weapon in (each for each in arms if self.weapon in ("", each)):
                way = replace(order, target=target.unit, element=target.id, weapon=weapon)
                try:
                    way.check_path(field, unit)
                    ways.append((worth(way.aim(field)), way))
                except Refusal as refused:
                    refusal = refused
        if not ways:
            raise refusal
        return max(ways, key=lambda way: way[0])[1]

    def release_point(self, field: Field) -> Point:
        if field.mapless:
            return NOWHERE
        return rounded(self.at or moved(field.elements[self.element].at, self.heading or 0, -RUN_IN))

    def attacked_units(self, field: Field) -> list[str]:
        return [self.target]

    def _shot(self) -> Shot:
        return Shot(self.craft, self.element, self.weapon, fast=True)

    def aim(self, field: Field) -> Aim:
        craft, target = self.in_flight(field), field.elements[self.element]
        areas = (each for each in field.ground.at(target.at) if field.terrain(each).wood or field.terrain(each).urban)
        if not target.is_airborne and any(field.ground.depth_in(target.at, each) > EDGE + SLACK for each in areas):
            raise Refusal(f"{craft.name} cannot see {target.name}, which is deep in cover.", "DS-LOS-3")
        line = line_of_fire(field, craft, target)
        aim = aim_shot(field, craft, target, self._shot(), line)
        start, end = self.path(field)
        off_the_line = field.apart(closest(start, end, target.at), target.at) > CONTACT
        if line.arc != "ahead" or (off_the_line and aim.arm.weapon.kind == "gun"):
            raise Refusal("Guns need a target on the flight line, and missiles one within 15° of it.", self.rule)
        return aim

    def preview(self, field: Field) -> Preview:
        (through, way_in), aim = self.gauntlet(field), self.aim(field)
        odds, notes = odds_of(aim), [(described(aim), "DS-AIR-4"), *obeying.notes(aim.house), *way_in.notes]
        if aim.arm.weapon.kind == "missile" and guards(field, aim.target):
            notes.append(("These odds are for missiles that get past the area defence.", "DS-GMS-1"))
        chances = (("Causes a casualty", through * odds.casualty), ("Destroys an element", through * odds.destroyed))
        return altered(way_in, chances=(*way_in.chances, *chances), notes=tuple(notes))

    def attack(self, field: Field) -> Step:
        return Strafe(self.unit, self._shot())


@stored("dirtside.strafe")
class Strafe(Step, frozen=True):
    unit: str
    shot: Shot

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        if flying(field, field.units[self.unit]):
            if (target := field.elements[self.shot.target]).troops:
                attacked(umpire, target.unit, self.unit, marks=True, shelled=True)
            umpire.then(Volley(self.unit, (self.shot,)))


class DropOrdnance(AirPass, frozen=True, tag="drop_ordnance"):
    """That many `loads` of one `round`, on the point `at`."""

    at: Spot
    round: Deadfall = "mak"
    loads: Annotated[int, Meta(ge=1, le=MOST_LOADS)] = 1

    rule: ClassVar[str] = "DS-AIR-2"
    title: ClassVar[str] = "Drop ordnance"
    aimed_by: ClassVar[str | None] = "at"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if not (craft := craft_of(field, unit)) or not craft.loads:
            return
        for round_ in ("mak", "hef"):
            if held := min(craft.loads.count(round_), MOST_LOADS):
                at = _best_aim(field, unit.side, round_)
                for heading in _headings(field, unit.side):
                    yield from (cls(unit.id, at, round_, loads, heading=heading) for loads in dict.fromkeys((held, 1)))

    def label(self, field: Field) -> str:
        return f"Drop {self.loads} {ROUNDS[self.round]}{_from(field, self.heading)}"

    def check(self, field: Field, unit: Unit) -> Self:
        order = replace(self.airborne(field, unit), at=rounded(self.at))
        if (held := field.elements[order.craft].loads.count(self.round)) < self.loads:
            raise Refusal(f"{unit.name} has {held} {ROUNDS[self.round]} left to drop.", self.rule)
        if not field.ground.contains(order.at):
            raise Refusal("That point is off the table. Pick one on it.", self.rule)
        order.check_path(field, unit)
        return order

    def release_point(self, field: Field) -> Point:
        return NOWHERE if field.mapless else rounded(moved(self.at, self.heading or 0, -RUN_IN))

    def attacked_units(self, field: Field) -> list[str]:
        side = field.units[self.unit].side
        return list(dict.fromkeys(each.unit for each in bursts.known_under(field, side, self.at) if each.side != side))

    def preview(self, field: Field) -> Preview:
        (through, way_in), side = self.gauntlet(field), field.units[self.unit].side
        under = bursts.known_under(field, side, self.at)
        found = bursts.deadfall(self.round, self.loads).preview(field, side, under, through)
        chances, notes = (*way_in.chances, *found.chances), (*found.notes, *way_in.notes)
        return altered(way_in, chances=chances, notes=notes, circles=((self.at, bursts.RADIUS),))

    def overflown(self, umpire: Umpire, field: Field) -> list[str]:
        side = field.units[self.unit].side
        armed = [unit for unit in field.army(field.setup.opponent(side)) if defence.lads_of(field, side, unit.id)]
        about = f'which units with LADs are within {bursts.RADIUS:g}" of the point of aim'
        under = which(umpire, side, about, armed, lambda: (field.units[key] for key in self.attacked_units(field)))
        return [each.id for each in under] if field.mapless else self.attacked_units(field)

    def attack(self, field: Field) -> Step:
        return Bomb(self.unit, self.at, self.round, self.loads)


def _best_aim(field: Field, side: str, round_: str) -> Point:
    """The thickest knot of what that round is for, or the middle of the table."""

    def haul(at: Point) -> int:
        under = bursts.known_under(field, side, at)
        return sum(-3 if each.side == side else 1 + 2 * (bool(each.design) == (round_ == "mak")) for each in under)

    middles = (elements[len(elements) // 2].at for elements in target_units(field, side).values())
    return max(middles, key=haul, default=(field.setup.table.width / 2, field.setup.table.depth / 2))


@stored("dirtside.bomb")
class Bomb(Step, frozen=True):
    unit: str
    at: Point
    round: Deadfall
    loads: int

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        for craft in flying(field, field.units[self.unit]):
            left = list(craft.loads)
            for _ in range(self.loads):
                left.remove(self.round)
            change(umpire, craft.id, loads=tuple(left))
            bursts.drop(umpire, craft, self.at, bursts.deadfall(self.round, self.loads, "DS-AIR-4"))
            umpire.then(Aftermath())
