"""Calling for fire, and firing a mission that is due (SG-ART-1, SG-ART-2)."""

from collections.abc import Iterator
from math import dist
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.odds import chance
from app.engine.orders import Order, Preview, Spot, Word, spot
from app.engine.table.shapes import Circle, Point, moved, rounded
from app.rules.stargrunt.artillery import missions
from app.rules.stargrunt.artillery.bursts import Burst, Uncover, fall_of_shot
from app.rules.stargrunt.artillery.state import WARHEADS, Battery, Mission, Warhead
from app.rules.stargrunt.field import Field, field_for, field_of
from app.rules.stargrunt.order import SideOrder, UnitOrder
from app.rules.stargrunt.state import Activation, Umpire, Unit
from app.rules.stargrunt.tape import whether

# Other rounds land up to a d6 from the first.
SPREAD = 6
_WHEN = ("this turn", "next turn", "in two turns")


def _sighted(field: Field, unit: Unit, at: Point) -> bool:
    return field.mapless or (field.ground.contains(at) and field.clear_line(field.eye(unit), at))


def _danger_notes(field: Field, battery: Battery, at: Point, warhead: Warhead) -> list[tuple[str, str]]:
    infantry, vehicles, times = WARHEADS[warhead]
    impacts = f"impact d{infantry} on infantry and d{vehicles}{f' × {times}' * (times > 1)} on vehicles"
    notes = [(f'{battery.tubes} × {battery.radius}" bursts, {impacts}.', "SG-ART-4")]
    reach = battery.radius + SPREAD * (battery.tubes > 1)
    friends = (each for each in field.army(battery.side) if each.status == "on_table")
    close = [each.name for each in friends if any(dist(one.at, at) <= reach for one in each.fit)]
    return notes + [(f"Even on target, it may hit {listing(close, 'and')}.", "SG-ART-6")] * bool(close)


def _circles(battery: Battery, at: Point) -> tuple[Circle, ...]:
    """The first round's burst, and the ground that the others can reach."""
    return ((at, battery.radius), *[(at, battery.radius + SPREAD)] * (battery.tubes > 1))


class RequestFire(UnitOrder, frozen=True, tag="request_fire"):
    """With `dummies`, the enemy is shown those points and the true one, all alike. With none, nothing."""

    battery: Word
    at: Spot
    warhead: Warhead = "general-purpose"
    chits: Annotated[int, Meta(ge=0, le=9)] = 0
    dummies: Annotated[tuple[Spot, ...], Meta(max_length=2)] = ()

    rule: ClassVar[str] = "SG-ART-1"
    title: ClassVar[str] = "Call for fire"
    repeats: ClassVar[bool] = True
    while_suppressed: ClassVar[bool] = True
    aimed_by: ClassVar[str | None] = "at"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        free = [key for key in missions.batteries(field.game, unit.side) if not missions.pending(field.game, key)]
        if not free:
            return
        enemies = [at for each in field.targets(unit.side) if _sighted(field, unit, at := rounded(each.centre))]
        # With no enemy in sight, somewhere that is, so that the order can still be picked and aimed.
        ahead = (rounded(moved(unit.centre, unit.facing + turn, 18)) for turn in (0, 45, -45, 90, -90, 180))
        points = [unit.centre] if field.mapless else enemies or [at for at in ahead if _sighted(field, unit, at)][:1]
        chits = range(field.game.progress.support.chits_left(unit.side) + 1)
        for battery in free if points else ():
            yield from (cls(unit.id, battery, points[0], warhead, spent) for warhead in WARHEADS for spent in chits)
            yield from (cls(unit.id, battery, at) for at in points[1:])
            if points[1:]:
                yield cls(unit.id, battery, points[0], dummies=tuple(points[1:3]))

    def _battery(self, field: Field) -> Battery:
        return missions.battery_named(field.game, field.units[self.unit].side, self.battery)

    def label(self, field: Field) -> str:
        extras = [f", {self.chits} chit{'s' * (self.chits > 1)}"] * bool(self.chits)
        return "".join([f"Call {self._battery(field).name}: {self.warhead}", *extras, ", dummies" * bool(self.dummies)])

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        battery, left = self._battery(field), field.game.progress.support.chits_left(unit.side)
        if unit.parent:
            raise Refusal(f"{unit.name} has no leader to call for fire. Call with its parent unit.", self.rule)
        if unit.vehicle and unit.vehicle.systems_down:
            raise Refusal(f"The systems of {unit.name} are down. Repair them before calling.", "SG-HVY-4")
        if missions.pending(field.game, battery.id):
            raise Refusal(f"There is already a mission for {battery.name}. Call again once it is fired.", "SG-ART-6")
        if self.chits > left:
            raise Refusal(f"That is more support chits than you have. Spend up to {left}.", "SG-ART-6")
        if field.mapless:
            # The players keep the aim point, and any dummies, on paper.
            return replace(self, at=rounded(unit.centre), dummies=())
        at = rounded(self.at)
        dummies = tuple(sorted(set(map(rounded, self.dummies)) - {at}))
        # A dummy that the caller could not see would be known for one.
        if not all(_sighted(field, unit, point) for point in (at, *dummies)):
            raise Refusal(f"{unit.name} cannot see that point. Pick one on the table and in its sight.", self.rule)
        return replace(self, at=at, dummies=dummies)

    def preview(self, field: Field) -> Preview:
        unit, battery = field.units[self.unit], self._battery(field)
        request, (accuracy, _) = (
            missions.request_check(field, unit, battery, self.chits),
            missions.accuracy_check(field, unit, self.at),
        )
        late = field.game.progress.turn + battery.delay > field.setup.turns
        notes = [(f"It is due {_WHEN[battery.delay]}{', after the battle has ended' * late}.", "SG-ART-2")]
        return Preview(
            (("Request granted", chance(request)), ("Then lands on target", chance(accuracy))),
            (request, accuracy),
            (*notes, *_danger_notes(field, battery, self.at, self.warhead)),
            (unit.centre, self.at),
            _circles(battery, self.at),
        )

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit, battery, support = field.units[self.unit], self._battery(field), field.game.progress.support
        if self.chits:
            spent = support.chits_spent | {unit.side: support.chits_spent.get(unit.side, 0) + self.chits}
            support = replace(support, chits_spent=dict(sorted(spent.items())))
        if granted := umpire.test(unit.side, missions.request_check(field, unit, battery, self.chits)):
            due = field.game.progress.turn + battery.delay
            mission = Mission(side=unit.side, battery=battery.id, caller=unit.id, due=due)
            support = replace(support, missions=(*support.missions, mission))
            umpire.place(*missions.possible_aims(battery, [self.at, *self.dummies] if self.dummies else []))
        umpire.advance(support=support)
        chits = f", spending {self.chits} support chit{'s' * (self.chits > 1)}" if self.chits else ""
        answer = f"the fire is due {_WHEN[battery.delay]}" if granted else "the request was turned down"
        rules = (self.rule, "SG-ART-6", *["SG-ART-2"] * granted)
        text = f"{unit.name} called {battery.name}{chits}: {answer}."
        umpire.log(text, *rules, side=unit.side, marks=spot(unit.centre))
        if granted:
            umpire.place(missions.aim_marker(battery, self.at, self.warhead))
            text = f"The aim point of {battery.name} was recorded in secret, for {self.warhead} rounds."
            umpire.log(text, "SG-ART-2", side=unit.side, marks=spot(self.at), seen_by=unit.side)


class FireMission(SideOrder, frozen=True, tag="fire_mission"):
    battery: Word

    rule: ClassVar[str] = "SG-ART-2"
    title: ClassVar[str] = "Fire a mission"

    @classmethod
    def candidates(cls, field: Field, side: str) -> Iterator[Self]:
        return (cls(mission.battery) for mission in field.game.progress.support.missions if mission.side == side)

    def _battery(self, field: Field) -> Battery:
        return next(battery for battery in field.setup.batteries if battery.id == self.battery)

    def label(self, field: Field) -> str:
        return f"Fire {self._battery(field).name}"

    def check(self, field: Field, side: str) -> Self:
        battery = missions.battery_named(field.game, side, self.battery)
        if (mission := missions.pending(field.game, battery.id)) is None:
            raise Refusal(f"There is no mission for {battery.name}. Have a leader call for fire first.", self.rule)
        if mission.due > field.game.progress.turn:
            raise Refusal(f"That mission is not due yet. Fire it in turn {mission.due}.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        battery, mission = self._battery(field), missions.pending(field.game, self.battery)
        if mission is None or (aim := missions.recorded_aim(field.game, battery)) is None:
            return Preview()
        accuracy, _ = missions.accuracy_check(field, field.units[mission.caller], aim[0])
        notes = tuple(_danger_notes(field, battery, *aim))
        return Preview((("Lands on target", chance(accuracy)),), (accuracy,), notes, (), _circles(battery, aim[0]))

    def perform(self, umpire: Umpire, side: str) -> None:
        battery, support = self._battery(field_of(umpire.game)), umpire.game.progress.support
        mission, aim = missions.pending(umpire.game, battery.id), missions.recorded_aim(umpire.peek(), battery)
        umpire.lift(*missions.markers_of(umpire.peek(), battery))
        umpire.advance(support=replace(support, missions=tuple(each for each in support.missions if each != mission)))
        if mission is None or aim is None:
            umpire.log(f"The mission for {battery.name} had no aim point, and was called off.", self.rule, side=side)
            return
        (at, warhead), field = aim, field_for(umpire, mission.caller)
        caller = field.units[mission.caller]
        claim, seen_by = f"{caller.name} can see the aim point", caller.seen_by
        sighted = bool(missions.specialist(field, caller)) and whether(
            umpire, side, claim, lambda: _sighted(field, caller, at), True, seen_by
        )
        accuracy, rules = missions.accuracy_check(field, caller, at, sighted)
        rounds = tuple(fall_of_shot(umpire, battery, at, accuracy, *rules))
        umpire.then(Uncover(battery, rounds), Burst(battery, warhead, rounds))


ORDERS: tuple[type[Order], ...] = (RequestFire, FireMission)
