"""Walking, running and crawling."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist, inf
from typing import ClassVar, Literal, Self, get_args

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.orders import Preview, Waypoints
from app.engine.table.shapes import Path, Point, length, moved, rounded, towards
from app.rules.shadowrun import house
from app.rules.shadowrun.character import pace
from app.rules.shadowrun.chase.conveyances import vehicle_of
from app.rules.shadowrun.dice import Test, roll_test
from app.rules.shadowrun.field import SLACK, Field
from app.rules.shadowrun.hooks import MODIFIERS, Cost, Testing
from app.rules.shadowrun.interception import Advance, Crossing, interceptors, may_intercept
from app.rules.shadowrun.order import CharacterOrder, amend, change, say
from app.rules.shadowrun.situations import forbidden
from app.rules.shadowrun.skills import ability, make_test
from app.rules.shadowrun.state import Gait, Umpire, Unit

# Near enough to strike with bare hands.
CONTACT = 0.9


def _strikes_freely(field: Field, unit: Unit) -> bool:
    """Whether a module takes the modifier for moving off its blows."""
    moving, enemy = Modifier(1, "moving", "SR-MOVE-2"), next(iter(field.enemies(unit)), None)
    return moving not in MODIFIERS((moving,), field.game, Testing(unit, "melee", enemy))


def allowance(field: Field, unit: Unit, run: bool) -> float:
    """The metres left to it on this action."""
    going, acting = pace(field.game, unit), field.acting(unit)
    whole = going.run + acting.sprint * going.multiplier if run else going.walk
    return 0 if acting.stopped else max(0, whole - unit.moved)


def check_gait(field: Field, unit: Unit, gait: Gait) -> None:
    if vehicle := vehicle_of(field.game, unit):
        raise Refusal(f"{unit.name} goes where {vehicle.name} goes. Drive it, or get off.", "SR-VEH-21")
    if field.setup.house_rules:
        _check_house_rules(field, unit, gait)
    if gait == unit.gait:
        return
    if field.acting(unit).committed:
        advice = "Keep to a walk." if unit.gait == "walk" else "Next time, declare the move before the test."
        raise Refusal(f"{unit.name} has made a test without the modifier for that. {advice}", "SR-MOVE-4")
    if gait == "run" and not pace(field.game, unit).run:
        raise Refusal(f"{unit.name} cannot run. Someone prone can crawl 1 m, or stand up.", "SR-MOVE-4")
    if gait == "run" and unit.ran:
        raise Refusal(f"{unit.name} has already run this turn. Walk instead.", "SR-MOVE-1")


def _check_house_rules(field: Field, unit: Unit, gait: Gait) -> None:
    for each in filter(None, (unit, field.units.get(unit.mount or ""))):
        for term in (house.MAY_MOVE, house.MAY_RUN) if gait == "run" else (house.MAY_MOVE,):
            if refusal := forbidden(term, field.game, each):
                raise refusal


def set_gait(umpire: Umpire, field: Field, unit: Unit, gait: Gait) -> None:
    for each in field.party(unit):
        change(umpire, each.id, gait=gait, ran=each.ran or gait == "run")


def snapped(field: Field, unit: Unit, path: Path, run: bool) -> Path:
    """As much of these waypoints as it can manage."""
    return field.ground.cut((unit.at, *path), field.going, allowance(field, unit, run), field.keep_out(unit))[1:]


def route_to(field: Field, unit: Unit, goal: Point, run: bool, short_by: float = 0) -> Path:
    """Waypoints round any obstacles, for as far as it can go towards the goal."""
    keep_out = tuple(circle for circle in field.keep_out(unit) if circle[0] != goal)
    route = field.ground.route(unit.at, goal, field.going, keep_out) or (unit.at, goal)
    last = towards(route[-1], route[-2], min(short_by, dist(*route[-2:])))
    return snapped(field, unit, (*route[1:-1], last), run)[:12]


def is_rough(field: Field, path: Path) -> bool:
    rough = [feature for feature in field.setup.table.features if field.terrain(feature).rough]
    return any(field.ground.crosses(a, b, feature) for a, b in pairwise(path) if a != b for feature in rough)


class Move(CharacterOrder, frozen=True, tag="move"):
    """`path` is the waypoints after its present place. Several moves in one action share an allowance.

    On a real table there is no path, and the move is measured.
    """

    path: Waypoints = ()
    run: bool = False

    rule: ClassVar[str] = "SR-MOVE-1"
    title: ClassVar[str] = "Move"
    takes: ClassVar[Cost] = ()
    keeps_aim: ClassVar[bool] = True
    aimed_by: ClassVar[str | None] = "path"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        gaits = (unit.gait == "run",) if field.acting(unit).committed or unit.gait == "run" else (False, True)
        if (field.acting(unit).committed and unit.gait == "still") or vehicle_of(field.game, unit):
            return
        for run in gaits:
            if not field.has_places:
                yield cls(unit.id, run=run)
            elif (left := allowance(field, unit, run)) >= 0.5:
                ends = [moved(unit.at, bearing, left) for bearing in range(0, 360, 45)]
                ends += [towards(enemy.at, unit.at, CONTACT) for enemy in field.enemies(unit)]
                yield from (cls(unit.id, path, run) for end in ends if (path := snapped(field, unit, (end,), run)))

    def check(self, field: Field, unit: Unit) -> Self:
        path, run = tuple(map(rounded, self.path)), self.run or unit.gait == "run"
        check_gait(field, unit, "run" if run else "walk")
        if field.acting(unit).stopped:
            raise Refusal(f"{unit.name} was stopped by a blow, and moves no further on this action.", "SR-MOVE-3")
        if not field.has_places:
            if allowance(field, unit, run) < 0.1:
                raise Refusal(f"{unit.name} has gone as far as this action allows.", pace(field.game, unit).rules[0])
            return replace(self, path=(), run=run)
        if not path or length((unit.at, *path)) < 0.1:
            raise Refusal("That goes nowhere. Pick a place to move to.", self.rule)
        metres = field.ground.cost((unit.at, *path), field.going, field.keep_out(unit))
        if metres == inf or field.is_taken(unit, path[-1]):
            raise Refusal("The way is blocked. Keep to open ground on the table, clear of other people.", "SR-MOVE-4")
        acting = field.acting(unit)
        if acting.committed and not acting.rough and is_rough(field, (unit.at, *path)):
            advice = "Keep off it. Next time, declare a move over rough ground before the test."
            raise Refusal(f"{unit.name} has made a test without the modifier for rough ground. {advice}", "SR-MOVE-4")
        if metres > (left := allowance(field, unit, run)) + SLACK:
            rule = pace(field.game, unit).rules[0]
            raise Refusal(f"That is {metres:.1f} m. {unit.name} can {'run' if run else 'go'} {left:.1f} m more.", rule)
        return replace(self, path=path, run=run)

    def label(self, field: Field) -> str:
        unit = field.units[self.unit]
        gait = "Run" if self.run else "Crawl" if unit.prone else "Walk"
        if not field.has_places:
            return f"{gait} up to {allowance(field, unit, self.run):.3g} m"
        return f"{gait} {length((unit.at, *self.path)):.1f} m"

    def preview(self, field: Field) -> Preview:
        if not self.path:
            return Preview()
        unit = field.units[self.unit]
        path = (unit.at, *self.path)
        penalty = ((1, 2), (4, 6))[self.run][is_rough(field, path) or field.acting(unit).rough]
        exception = ", except in melee" * _strikes_freely(field, unit)
        notes = [(f"Tests on this action are at +{penalty}{exception}.", "SR-MOVE-2")]
        notes += [("Shots at a runner are at +2.", "SR-RNG-3")] * self.run
        notes += [(f"{field.units[key].name} can intercept.", "SR-MOVE-3") for key in interceptors(field, unit, path)]
        return Preview(notes=tuple(notes), path=path)

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        path, acting, left = (unit.at, *self.path), field.acting(unit), round(allowance(field, unit, self.run), 2)
        crossing = umpire.measure(
            unit.side,
            f"{unit.name}'s move",
            Crossing,
            lambda: Crossing(length(path), is_rough(field, path), interceptors(field, unit, path)),
            offered={
                "metres": {each: f"{each:g} m" for each in sorted({0, left // 4, left // 2, left * 3 // 4, left})},
                "passes": {each.id: each.name for each in may_intercept(field, unit)},
            },
            # Once a test is made, the ground has to be as it was declared.
            skip=["rough"] * (acting.rough or acting.committed),
            usual=Crossing(left),
        )
        if not crossing.metres:
            say(umpire, unit, "stayed put", self.rule)
            return
        set_gait(umpire, field, unit, "run" if self.run else "walk")
        amend(umpire, unit.id, rough=crossing.rough or acting.rough)
        umpire.then(Advance(unit.id, self.path, crossing.passes, metres=min(crossing.metres, left)))


class DeclareMove(CharacterOrder, frozen=True, tag="declare_move"):
    """Take a gait's modifier now, so as to move after a test. Only with `rough` can that cross rough ground."""

    gait: Literal["walk", "run"]
    rough: bool = False

    rule: ClassVar[str] = "SR-MOVE-4"
    title: ClassVar[str] = "Move afterwards"
    takes: ClassVar[Cost] = ()
    keeps_aim: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for gait in get_args(Gait)[1:]:
            yield cls(unit.id, gait)
            if field.rough_within(unit, allowance(field, unit, gait == "run")):
                yield cls(unit.id, gait, rough=True)

    def check(self, field: Field, unit: Unit) -> Self:
        acting = field.acting(unit)
        roughens = self.rough and not (acting.rough or acting.committed) and unit.gait == self.gait
        if unit.gait in (self.gait, "run") and not roughens:
            raise Refusal(f"{unit.name} is already on the move. Pick a place to go.", self.rule)
        check_gait(field, unit, self.gait)
        return self

    def label(self, field: Field) -> str:
        return f"Act first, then {self.gait}{' over rough ground' * self.rough}"

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        set_gait(umpire, field, unit, self.gait)
        amend(umpire, unit.id, rough=self.rough or field.acting(unit).rough)
        say(umpire, unit, f"set off at a {self.gait}{' over rough ground' * self.rough}", self.rule)


class Sprint(CharacterOrder, frozen=True, tag="sprint"):
    rule: ClassVar[str] = "SR-MOVE-2"
    title: ClassVar[str] = "Sprint"
    takes: ClassVar[Cost] = ("complex",)

    def check(self, field: Field, unit: Unit) -> Self:
        check_gait(field, unit, "run")
        return self

    def _test(self, field: Field) -> Test:
        unit = field.units[self.unit]
        return make_test(
            field.game, Testing(unit, "running", circumstances=("sprinting",)), ability(field.game, unit, "running"), 4
        )

    def preview(self, field: Field) -> Preview:
        test = self._test(field)
        return Preview((("Runs further", test.chance),), notes=test.notes)

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        set_gait(umpire, field, unit, "run")
        amend(umpire, unit.id, sprint=roll_test(umpire, unit, self._test(field), "sprinted", self.rule).successes)
