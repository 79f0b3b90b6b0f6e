"""Moving a vehicle on the table (SR-VEH-21)."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.measures import Measure, asked
from app.engine.orders import Preview, Waypoints, along
from app.engine.stored import stored
from app.engine.table.shapes import Path, Point, bearing, length, moved, rounded, towards
from app.engine.table.terrain import Feature
from app.rules.shadowrun.chase.conveyances import rated, vehicle_of
from app.rules.shadowrun.chase.crashes import HitWall, breaks, impact, set_course
from app.rules.shadowrun.damage import code
from app.rules.shadowrun.field import SLACK, Field
from app.rules.shadowrun.hidden import SpringAmbushes
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.kit import Count
from app.rules.shadowrun.movement import CONTACT
from app.rules.shadowrun.order import CharacterOrder, relocate, say
from app.rules.shadowrun.state import Umpire, Unit


@stored("shadowrun.run_up")
class RunUp(Measure, frozen=True):
    """A vehicle's move, and the barrier rating of any wall in its way."""

    metres: Annotated[int, Meta(ge=1, le=3000), asked("Distance", unit=" m", remember="never")] = 10
    barrier: Annotated[Count, asked("The wall's barrier rating", quick=(2, 3, 4, 6, 8, 12), remember="never")] = 0


def vehicle_to_move(field: Field, unit: Unit) -> Unit:
    vehicle = vehicle_of(field.game, unit)
    if vehicle is None or unit.passenger or not vehicle.conscious:
        raise Refusal(f"{unit.name} is not driving a vehicle that runs. Pick another action.", "SR-VEH-21")
    if unit.actions or vehicle.course.driven_in == field.game.progress.turn or field.acting(unit).stopped:
        raise Refusal(f"{vehicle.name} moves once a turn, on its driver's first action. Wait a turn.", "SR-VEH-21")
    return vehicle


def _straight_runs(field: Field, unit: Unit) -> Iterator[Point]:
    """The ends of those worth offering."""
    try:
        own = rated(field.game, vehicle_to_move(field, unit))
    except Refusal:
        return
    ends = [moved(unit.at, heading, metres) for heading in range(0, 360, 45) for metres in (own.cruising, own.top)]
    ends += [towards(enemy.at, unit.at, CONTACT) for enemy in field.targets(unit)]
    yield from ends


class Drive(CharacterOrder, frozen=True, tag="drive"):
    """`path` is the waypoints after its present place. On a real table there is none, and the drive is measured."""

    path: Waypoints = ()

    rule: ClassVar[str] = "SR-VEH-21"
    title: ClassVar[str] = "Drive"
    takes: ClassVar[Cost] = ()
    keeps_aim: ClassVar[bool] = True
    aimed_by: ClassVar[str | None] = "path"
    # What a person is first offered. With none, it is not asked.
    usual_barrier: ClassVar[int] = 0

    @classmethod
    def snapped(cls, field: Field, unit: Unit, path: Path) -> Path:
        """As much of these waypoints as it can manage."""
        top = rated(field.game, vehicle_to_move(field, unit)).top
        return field.ground.cut((unit.at, *path), field.going, top, field.keep_out(unit))[1:]

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if not field.has_places:
            return iter([cls(unit.id)])
        paths = dict.fromkeys(cls.snapped(field, unit, (end,)) for end in _straight_runs(field, unit))
        return (cls(unit.id, path) for path in paths)

    def check(self, field: Field, unit: Unit) -> Self:
        vehicle, order = vehicle_to_move(field, unit), replace(self, path=tuple(map(rounded, self.path)))
        if not field.has_places:
            return replace(self, path=())
        metres, top = length((unit.at, *order.path)), rated(field.game, vehicle).top
        if metres < 1:
            raise Refusal("That goes nowhere. Pick a place at least 1 m away.", self.rule)
        if metres > top + SLACK:
            raise Refusal(f"That is {metres:.1f} m. {vehicle.name} can go {top} m.", self.rule)
        order.check_way(field, unit)
        return order

    def check_way(self, field: Field, unit: Unit) -> None:
        blocked = field.ground.cost((unit.at, *self.path), field.going, field.keep_out(unit)) == inf
        if blocked or field.is_taken(unit, self.path[-1]):
            raise Refusal("The way is blocked. Keep to open ground on the table, clear of other people.", self.rule)

    def run_up(self, field: Field) -> RunUp:
        return RunUp(round(length((field.units[self.unit].at, *self.path))))

    def label(self, field: Field) -> str:
        if field.has_places:
            return self.route(field)
        return f"{self.title}, up to {rated(field.game, vehicle_to_move(field, field.units[self.unit])).top} m"

    def route(self, field: Field) -> str:
        return f"Drive {self.run_up(field).metres} m"

    def preview(self, field: Field) -> Preview:
        if not self.path:
            return Preview()
        metres = self.run_up(field).metres
        notes = (
            (f"Its speed is {metres} until its next move, for anyone who shoots at it or from it.", "SR-VEH-18"),
            (f"A crash would be {code(*impact(metres))}.", "SR-VEH-11"),
        )
        return Preview(notes=notes, path=(field.units[self.unit].at, *self.path))

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        self.go(umpire, field, unit, self.path, self.measured(umpire, field, unit).metres)
        umpire.then(SpringAmbushes())

    def measured(self, umpire: Umpire, field: Field, unit: Unit) -> RunUp:
        own = rated(field.game, vehicle_to_move(field, unit))
        speeds = sorted({own.cruising // 4, own.cruising // 2, own.cruising, own.top} - {0})
        run = umpire.measure(
            unit.side,
            f"{unit.name}'s drive",
            RunUp,
            lambda: self.run_up(field),
            offered={"metres": {each: f"{each} m" for each in speeds}},
            skip=["barrier"] * (not self.usual_barrier),
            usual=RunUp(max(1, own.cruising), self.usual_barrier),
        )
        return run if field.has_places else replace(run, metres=min(run.metres, own.top))

    def go(self, umpire: Umpire, field: Field, unit: Unit, waypoints: Path, metres: int) -> None:
        vehicle, path = vehicle_to_move(field, unit), (unit.at, *waypoints)
        heading = next((bearing(a, b) for a, b in reversed(list(pairwise(path))) if a != b), unit.heading)
        relocate(umpire, unit.id, path[-1], moved=metres, heading=round(heading, 1))
        set_course(umpire, vehicle.id, driven_in=field.game.progress.turn, speed=metres)
        say(umpire, unit, f"drove {vehicle.name} at speed {metres}", self.rule, marks=along("move", *path))


class Smash(Drive, frozen=True, tag="smash"):
    """A drive through one wall to open ground beyond. The whole path gives the speed, even if the wall holds."""

    rule: ClassVar[str] = "SR-VEH-20"
    title: ClassVar[str] = "Drive through a wall"
    usual_barrier: ClassVar[int] = 6

    @classmethod
    def snapped(cls, field: Field, unit: Unit, path: Path) -> Path:
        return tuple(rounded(field.ground.clamped(at)) for at in path)

    def _obstacles(self, field: Field) -> list[Feature]:
        legs = [(a, b) for a, b in pairwise((field.units[self.unit].at, *self.path)) if a != b]
        solid = (feature for feature in field.setup.table.features if field.terrain(feature).impassable)
        return [feature for feature in solid if any(field.ground.crosses(a, b, feature) for a, b in legs)]

    def check_way(self, field: Field, unit: Unit) -> None:
        obstacles = self._obstacles(field)
        if len(obstacles) != 1 or not field.terrain(obstacles[0]).barrier:
            raise Refusal("Pick a way through just one obstacle that has a barrier rating.", self.rule)
        clear = replace(field.going, costs=())
        blocked = field.ground.cost((unit.at, *self.path), clear, field.keep_out(unit)) == inf
        if blocked or not field.ground.passable(self.path[-1], field.going) or field.is_taken(unit, self.path[-1]):
            raise Refusal("End on open ground beyond the wall, and keep clear of other people.", self.rule)

    def run_up(self, field: Field) -> RunUp:
        return replace(super().run_up(field), barrier=field.terrain(self._obstacles(field)[0]).barrier)

    def route(self, field: Field) -> str:
        name = field.terrain(self._obstacles(field)[0]).name.lower()
        return f"Drive at the {name}, at speed {self.run_up(field).metres}"

    def preview(self, field: Field) -> Preview:
        if not self.path:
            return Preview()
        run = self.run_up(field)
        notes = (
            (f"The vehicle resists {code(*impact(run.metres))}.", self.rule),
            (f"Barrier {run.barrier} breaks at a speed of {20 * run.barrier + 10} or more.", "SR-VEH-21"),
        )
        chances = (("Breaks through", float(breaks(run.metres, run.barrier))),)
        return Preview(chances, notes=notes, path=(field.units[self.unit].at, *self.path))

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        run = self.measured(umpire, field, unit)
        short = self.path and Drive.snapped(field, unit, self.path)
        self.go(umpire, field, unit, self.path if breaks(run.metres, run.barrier) else short, run.metres)
        umpire.then(HitWall(str(unit.mount), run.metres, run.metres, run.barrier), SpringAmbushes())
