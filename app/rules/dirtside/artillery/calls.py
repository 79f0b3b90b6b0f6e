"""Calling for fire, and what the battery then has to do (DS-ART-2, DS-ART-8)."""

from collections.abc import Iterator
from dataclasses import replace as altered
from math import dist
from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal, listing
from app.engine.measures import Measure, asked
from app.engine.odds import chance
from app.engine.orders import Preview, Spot, Word, spot
from app.engine.stored import stored
from app.engine.table.shapes import Point, mean, moved, rounded
from app.rules.dirtside import house, obeying
from app.rules.dirtside.artillery import battery as batteries
from app.rules.dirtside.artillery.ammunition import COMMITTED, check_in_stock, markers_for, rounds_of
from app.rules.dirtside.artillery.battery import bearing_on, guns_of, is_off_table, manned, mission_of, why_silent
from app.rules.dirtside.artillery.landing import SHEAVES, Sheaf, Shell, forecast, impact_points, release, sheaves_for
from app.rules.dirtside.bursts import RADIUS
from app.rules.dirtside.equipment import ROUNDS, Round
from app.rules.dirtside.field import Field, field_for, so_far
from app.rules.dirtside.gunnery import why_not_act
from app.rules.dirtside.hidden import recount, reveal
from app.rules.dirtside.leaders import leader_of
from app.rules.dirtside.order import UnitOrder, amend, change, tell
from app.rules.dirtside.smoke import smoke_in
from app.rules.dirtside.state import NOWHERE, Element, Mission, Umpire, Unit

CallDie = Literal[6, 8, 10, 12]
_LEADERS_DIE: dict[int, CallDie] = {1: 10, 2: 8, 3: 6}
_ALL_ROUNDS: tuple[Round, ...] = ("mak", "hef", "smoke", "mines", "harassing")
# With no enemy in sight, the point that is suggested is the farthest of these ahead that can be seen.
_AHEAD = (12, 6, 1)


@stored("dirtside.sighting")
class Sighting(Measure, frozen=True):
    sight: Annotated[bool, asked("In sight?")] = True


def spotters_of(field: Field, unit: Unit, battery: Unit) -> list[Element]:
    """Those that are free to call, the best first. A battery's own guns spot for it."""
    leader, standing = leader_of(field, unit), field.standing(unit)
    if unit.id == battery.id:
        return [each for each in manned(field, unit) if each.status == "on_table"]
    able = [each for each in standing if each.role == "observer"] + [each for each in standing if each is leader]
    return [each for each in able if not why_not_act(each)]


def why_not_on_call(field: Field, caller: Unit, battery: Unit) -> Refusal | None:
    is_fresh = not so_far(battery).done and (battery.id == caller.id or not battery.activated)
    if not is_fresh or any(each.battery == battery.id for each in field.progress.missions):
        return Refusal(f"{battery.name} has acted in this turn, or has a mission already. Call another.", "DS-ART-8")
    return why_silent(field, battery)


def call_test(field: Field, label: str, die: int, battery: Unit, spotter: str) -> Check:
    check = Check(label, "DS-ART-2", 6 if is_off_table(field, battery) else 4, "got through", "no answer", sides=die)
    return obeying.tested(check, house.CALL, field, obeying.alone(field, field.elements.get(spotter, battery)))


def _aim_point(field: Field, spotters: list[Element]) -> Point | None:
    """The enemy in sight with most of its own round it, and fewest friends."""
    if field.mapless:
        return NOWHERE
    side, enemies = spotters[0].side, field.enemies(spotters[0].side)
    seen: list[Point] = []
    for key in dict.fromkeys(each.unit for each in enemies):
        places = [each.at for each in enemies if each.unit == key and not each.is_airborne]
        middle = places[len(places) // 2 :][:1]
        seen += [at for at in middle if any(field.sees_point(each, at) for each in spotters)]

    def worth(at: Point) -> int:
        return sum(1 if each.side != side else -3 for each in field.near(at, RADIUS))

    forward = field.homeward(side) + 180
    ahead = (field.ground.clamped(moved(spotters[0].at, forward, inches)) for inches in _AHEAD)
    return max(seen, key=worth, default=None) or next((at for at in ahead if field.sees_point(spotters[0], at)), None)


def check_sheaf(round_: str, sheaf: Sheaf | None) -> Sheaf:
    allowed = sheaves_for(round_)
    if sheaf and sheaf not in allowed:
        raise Refusal(f"The sheaf for {ROUNDS[round_]} is {listing(allowed)}.", "DS-ART-4")
    return sheaf or allowed[0]


def worded(field: Field, round_: str, sheaf: Sheaf | None) -> str:
    what = smoke_in(field.game).name if round_ == "smoke" else ROUNDS[round_]
    return f"{what}, {SHEAVES[sheaf]}" if sheaf and sheaves_for(round_)[1:] else what


class CallFire(UnitOrder, frozen=True, tag="call_fire"):
    """An open sheaf is centred on `at`. The `battery` can be left out if only one is free.

    The `spotter` is a preference: if that element cannot see the point, another that can makes the call.
    """

    at: Spot
    round: Round = "harassing"
    sheaf: Sheaf | None = None
    battery: Word = ""
    spotter: Word = ""

    rule: ClassVar[str] = "DS-ART-2"
    title: ClassVar[str] = "Call artillery"
    aimed_by: ClassVar[str | None] = "at"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for battery in _free_batteries(field, unit):
            if (spotters := spotters_of(field, unit, battery)) and (at := _aim_point(field, spotters)):
                held = (*rounds_of(field.game, battery), "harassing")
                for round_ in (each for each in _ALL_ROUNDS if each in held):
                    yield from (cls(unit.id, at, round_, sheaf, battery.id) for sheaf in sheaves_for(round_))

    def label(self, field: Field) -> str:
        return f"Call {field.units[self.battery].name}: {worded(field, self.round, self.sheaf)}"

    def actors(self) -> tuple[str, ...]:
        return (self.spotter,)

    def check(self, field: Field, unit: Unit) -> Self:
        battery, at = self._battery(field, unit), rounded(self.at)
        if refusal := why_not_on_call(field, unit, battery):
            raise refusal
        check_in_stock(field, battery, self.round)
        if not field.ground.contains(at):
            raise Refusal("That point is off the table. Pick one on it.", self.rule)
        if not bearing_on(field, manned(field, battery), at):
            raise Refusal(f"That point is behind the guns of {battery.name}. Pick one to their front.", "DS-VEH-3")
        spotters = spotters_of(field, unit, battery)
        # The page moves the point of an order that already names a spotter, so another is tried if it cannot see.
        spotters.sort(key=lambda each: each.id != self.spotter)
        if not spotters or self.spotter not in ("", spotters[0].id):
            text = f"Fire is called by a leader or an observer with a combat action left. {unit.name} has"
            raise Refusal(f"{text} {listing(each.id for each in spotters) or 'none'}.", self.rule)
        if not (spotter := next((each for each in spotters if field.sees_point(each, at)), None)):
            raise Refusal(f"{spotters[0].name} cannot see that point. Pick one in its sight.", self.rule)
        return replace(self, at=at, sheaf=check_sheaf(self.round, self.sheaf), battery=battery.id, spotter=spotter.id)

    def _battery(self, field: Field, unit: Unit) -> Unit:
        own = {each.id: each for each in field.army(unit.side) if guns_of(field, each)}
        free = [each.id for each in _free_batteries(field, unit)]
        if battery := own.get(self.battery or (free[0] if len(free) == 1 else "")):
            return battery
        raise Refusal(f"Name a battery that is free to fire: {listing(free) or 'you have none'}.", "DS-ART-8")

    def _die(self, field: Field) -> CallDie | None:
        if self.battery == self.unit:
            return None
        is_observer = field.elements[self.spotter].role == "observer"
        return 12 if is_observer else _LEADERS_DIE[field.units[self.unit].leadership]

    def _test(self, field: Field) -> Check | None:
        label, die = f"{field.elements[self.spotter].name}, call for fire", self._die(field)
        return call_test(field, label, die, field.units[self.battery], self.spotter) if die else None

    def _guns(self, field: Field) -> list[Element]:
        # A gun that spots has been marked as acting by the time that the order is carried out.
        guns = guns_of(field, field.units[self.battery])
        return bearing_on(field, [each for each in guns if not each.systems_down], self.at)

    def _points(self, field: Field) -> tuple[Point, ...]:
        line = batteries.line_of_fire(field, field.units[self.battery], self.at)
        return impact_points(self.at, line, self.sheaf or "converged", len(self._guns(field)))

    def preview(self, field: Field) -> Preview:
        test = self._test(field)
        arrives = chance(test) if test else 1.0
        found = forecast(field, self._guns(field), self.round, self._points(field), arrives)
        notes = [("The enemy has one activation before it lands. These odds are if nobody moves.", self.rule)]
        if test and field.elements[self.spotter].role != "observer":
            notes.append(("Making the call shows the enemy which element leads this unit.", "DS-UNIT-1"))
        chances = (("The call gets through", arrives), *found.chances)
        return altered(found, chances=chances, checks=(test,) if test else (), notes=(*found.notes, *notes))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        spotter, battery, test = field.elements[self.spotter], field.units[self.battery], self._test(field)
        about = f"whether {spotter.name} can see the point of aim"
        sees = umpire.measure(spotter.side, about, Sighting, lambda: Sighting(field.sees_point(spotter, self.at))).sight
        if not sees or (test and not _gets_through(umpire, spotter, test)):
            why = "got no answer" if sees else "could not see the point"
            tell(umpire, spotter, f"{spotter.name} called for fire, but {why}.", self.rule, "DS-ART-8")
            return
        tell(umpire, spotter, f"{spotter.name} {'called' if test else 'spotted'} for artillery fire.", self.rule)
        reveal(umpire, (each.id for each in self._guns(field)), "by taking a fire mission", "DS-ART-8")
        points, progress = self._points(field), umpire.game.progress
        mission = Mission(
            battery=battery.id, spotter=spotter.id, points=points, turn=progress.turn, die=self._die(field)
        )
        umpire.advance(missions=(*progress.missions, mission))
        if not test:
            # Spotting takes the side's go, and leaves the battery's own activation for the firing.
            amend(umpire, battery.id, stage="over", marked=battery.under_fire)
            change(umpire, battery.id, activated=False)
            recount(umpire)
        text = f"{battery.name} laid its guns, to fire in its side's next activation."
        if field.mapless:
            where = f'a line {dist(points[0], points[-1]):.0f}" long, centred on ' * (len(points) > 1)
            text += f' Its zone is all within {RADIUS:g}" of {where}the point of aim.'
        marks = [mark for at in points for mark in spot(at)]
        umpire.log(text, self.rule, "DS-ART-3", "DS-ART-8", side=battery.side, marks=marks)
        umpire.place(*markers_for(battery, COMMITTED, [self.round]))
        text = f"{battery.name} committed {worded(field, self.round, None)}."
        umpire.log(text, self.rule, side=battery.side, seen_by=battery.side)


def _gets_through(umpire: Umpire, spotter: Element, test: Check) -> bool:
    """The score needed tells where the battery is, so a side with anything hidden always rolls in private."""
    side = spotter.side
    if side not in umpire.game.progress.hidden:
        return umpire.test(side, test)
    passed = umpire.test(side, test, side)
    umpire.log(f"{spotter.name} rolled for the call out of the enemy's sight.", "DS-ART-8", side=side, seen_by=side)
    return passed


def _free_batteries(field: Field, caller: Unit) -> list[Unit]:
    designs = field.setup.designs
    guns = (each for each in field.elements.values() if each.design and designs[each.design].artillery)
    own = (field.units[key] for key in dict.fromkeys(each.unit for each in guns if each.side == caller.side))
    return [each for each in own if not why_not_on_call(field, caller, each)]


class FireMission(UnitOrder, frozen=True, tag="fire_mission"):
    """`guns` is filled in."""

    guns: tuple[Word, ...] = ()

    rule: ClassVar[str] = "DS-ART-2"
    title: ClassVar[str] = "Fire the mission"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if field.progress.missions:
            yield cls(unit.id)

    def actors(self) -> tuple[str, ...]:
        return self.guns

    def check(self, field: Field, unit: Unit) -> Self:
        if not mission_of(field, unit):
            raise Refusal(f"{unit.name} has no fire mission. A leader or an observer has to call one.", self.rule)
        return replace(self, guns=tuple(each.id for each in manned(field, unit)))

    def mission(self, field: Field) -> Mission:
        return next(each for each in field.progress.missions if each.battery == self.unit)

    def preview(self, field: Field) -> Preview:
        unit, points = field.units[self.unit], self.mission(field).points
        guns, committed = bearing_on(field, manned(field, unit), mean(points)), rounds_of(field.game, unit, COMMITTED)
        return forecast(field, guns, committed[0], points) if guns and committed else Preview()

    def perform(self, umpire: Umpire) -> None:
        umpire.then(Shell(self.unit, self.guns, self.mission(field_for(umpire)).points))


class CancelMission(FireMission, frozen=True, tag="cancel_mission"):
    title: ClassVar[str] = "Try to cancel the mission"

    def check(self, field: Field, unit: Unit) -> Self:
        order = super().check(field, unit)
        spotter = field.elements.get(self.mission(field).spotter)
        if self.mission(field).die and not (spotter and spotter.is_live):
            raise Refusal("Whoever called this mission is lost, and cannot cancel it. Fire it.", self.rule)
        return order

    def _test(self, field: Field) -> Check | None:
        unit, mission = field.units[self.unit], self.mission(field)
        label = f"{unit.name}, call to cancel"
        return call_test(field, label, mission.die, unit, mission.spotter) if mission.die else None

    def preview(self, field: Field) -> Preview:
        test = self._test(field)
        note = ("The battery's activation is spent either way. If the call fails, it fires.", self.rule)
        chances, checks = (("Cancelled", chance(test) if test else 1.0),), (test,) if test else ()
        return Preview(chances, checks, (note,), circles=super().preview(field).circles)

    def perform(self, umpire: Umpire) -> None:
        unit, test = field_for(umpire).units[self.unit], self._test(field_for(umpire))
        if test and not umpire.test(unit.side, test):
            tell(umpire, unit, f"The call to cancel did not reach {unit.name}.", self.rule)
            super().perform(umpire)
            return
        release(umpire, unit)
        amend(umpire, unit.id, stage="over")
        tell(umpire, unit, f"The mission of {unit.name} was cancelled.", self.rule)


def drop_lapsed(umpire: Umpire) -> None:
    """Lift the missions of batteries that can no longer fire them."""
    for mission in umpire.game.progress.missions:
        field = field_for(umpire)
        if not mission_of(field, unit := field.units[mission.battery]):
            release(umpire, unit)
            tell(umpire, unit, f"{unit.name} could no longer fire its mission.", "DS-ART-8")
