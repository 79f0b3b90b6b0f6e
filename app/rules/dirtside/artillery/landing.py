"""Where a mission falls, and what it does there (DS-ART-3 to DS-ART-5, DS-SMK-1, DS-MINE-2)."""

from dataclasses import replace as altered
from math import ceil, dist
from typing import Literal, cast

from app.engine.orders import Preview, spot
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.table.shapes import Circle, Point, closest, mean, moved, rounded, towards
from app.engine.umpire import Step
from app.rules.dirtside import hooks, smoke
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.artillery.ammunition import COMMITTED, READY, markers_on, rounds_of
from app.rules.dirtside.artillery.battery import bearing_on, calibre_of, is_off_table
from app.rules.dirtside.bursts import RADIUS, Burst
from app.rules.dirtside.confidence import attacked, put_under_fire
from app.rules.dirtside.equipment import ROUNDS, Round
from app.rules.dirtside.field import SLACK, Field, field_for
from app.rules.dirtside.hooks import Landed
from app.rules.dirtside.mines.fields import lay_field, lift_fields
from app.rules.dirtside.nearby import which
from app.rules.dirtside.order import amend, change, tell
from app.rules.dirtside.state import Element, Firing, Umpire, Unit

# An open sheaf lies along the line of fire, or square to it.
Sheaf = Literal["converged", "square", "along"]
SHEAVES = {"converged": "converged", "square": "open across the line of fire", "along": "open along the line of fire"}
BETWEEN_SHELLS, BETWEEN_DISTANT_GUNS = 4.0, 2.0
_VEHICLE_CHITS = {"light": 1, "medium": 2, "heavy": 3}


def sheaves_for(round_: str) -> tuple[Sheaf, ...]:
    """The first is the usual one."""
    if round_ == "harassing":
        return "square", "along"
    return ("converged", "square", "along") if round_ in ("hef", "mak") else ("converged",)


def impact_points(at: Point, line_of_fire: float, sheaf: Sheaf, guns: int) -> tuple[Point, ...]:
    if sheaf == "converged" or guns < 2:
        return (rounded(at),)
    half, lie = BETWEEN_SHELLS * (guns - 1) / 2, line_of_fire + 90 * (sheaf == "square")
    return rounded(moved(at, lie, -half)), rounded(moved(at, lie, half))


def is_beaten(points: tuple[Point, ...], at: Point) -> bool:
    return dist(closest(points[0], points[-1], at), at) <= RADIUS + SLACK


def template(points: tuple[Point, ...]) -> tuple[Circle, ...]:
    """Circles that overlap enough to show the whole zone."""
    count = ceil(dist(points[0], points[-1]) / RADIUS - SLACK)
    return tuple((towards(points[0], points[-1], RADIUS * number), RADIUS) for number in range(count + 1))


def in_row(field: Field, unit: Unit) -> dict[str, Point]:
    """DS-ART-8: where an off-table battery stands, about its own centre, to a line of fire that runs north."""
    members = [each for each in field.members(unit) if each.status == "off_table"]
    return {each.id: (BETWEEN_DISTANT_GUNS * (n - (len(members) - 1) / 2), 0) for n, each in enumerate(members)}


def beaten(field: Field, points: tuple[Point, ...], distant: str | None = None) -> list[Element]:
    """Those in the zone, which may lie on a `distant` battery off the table."""
    if distant:
        return [field.elements[key] for key, at in in_row(field, field.units[distant]).items() if is_beaten(points, at)]
    return [each for each in field.on_table if not each.is_airborne and is_beaten(points, each.at)]


def burst_of(field: Field, guns: list[Element], round_: str, points: tuple[Point, ...]) -> Burst:
    count = _VEHICLE_CHITS[str(calibre_of(field, guns[0]))]
    return Burst(round_, count, count + 1, "artillery", ("DS-ART-4",), draws=1 if points[1:] else len(guns))


def forecast(
    field: Field,
    guns: list[Element],
    round_: str,
    points: tuple[Point, ...],
    arrives: float = 1,
    distant: str | None = None,
) -> Preview:
    """What a mission would do to the table as it now stands."""
    side, circles = guns[0].side, () if distant else template(points)
    under = [each for each in beaten(field, points, distant) if each.seen_by in (PUBLIC, side)]
    if round_ in ("hef", "mak"):
        return altered(burst_of(field, guns, round_, points).preview(field, side, under, arrives), circles=circles)
    if round_ == "smoke":
        inches, wind = smoke.LENGTH * len(guns), field.progress.wind
        steps = range(int(inches) + 1) if wind else range(1)
        circles = tuple((moved(points[0], smoke.downwind(wind or 12), inch), 0.5) for inch in steps)
        return Preview(notes=((f'A cloud runs {inches:g}" downwind, and blocks sight.', "DS-SMK-1"),), circles=circles)
    if round_ == "mines":
        return Preview(notes=(("Lays a live minefield, which attacks both sides.", "DS-MINE-2"),), circles=circles)
    units = dict.fromkeys(field.units[each.unit].name for each in under)
    return Preview(notes=tuple((f"{name} would be under fire.", "DS-ART-4") for name in units), circles=circles)


def release(umpire: Umpire, unit: Unit) -> str:
    """Take a battery's mission off the table, and give the round that it had committed."""
    whole, missions = umpire.peek(), umpire.game.progress.missions
    umpire.lift(*(each.id for each in markers_on(whole, unit, COMMITTED)))
    umpire.advance(missions=tuple(each for each in missions if each.battery != unit.id))
    return next(iter(rounds_of(whole, unit, COMMITTED)), "harassing")


@stored("dirtside.shell")
class Shell(Step, frozen=True):
    """With no `round`, the one that the battery committed is turned up."""

    battery: str
    guns: tuple[str, ...]
    points: tuple[Point, ...]
    round: Round | None = None
    distant: str | None = None

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit, guns = field.units[self.battery], [field.elements[key] for key in self.guns]
        if not (self.distant or is_off_table(field, unit)):
            able, at = guns, mean(self.points)
            about = f"which guns of {unit.name} have the impact in their front arc"
            guns = which(umpire, unit.side, about, able, lambda: bearing_on(field, able, at), usually_all=True)
        if self.distant:
            under = beaten(field, self.points, self.distant)
        else:
            about, grounded = (
                f"who is in the beaten zone of {unit.name}",
                [e for e in field.on_table if not e.is_airborne],
            )
            under = which(umpire, unit.side, about, grounded, lambda: beaten(field, self.points))
        round_ = cast(Round, self.round or release(umpire, unit))
        if is_off_table(field, unit):
            amend(umpire, unit.id, stage="over")
        if not guns:
            tell(umpire, unit, f"No gun of {unit.name} could bear on its target.", "DS-ART-8", "DS-VEH-3")
            return
        self._fire(umpire, unit, guns, round_)
        self._land(umpire, unit, guns, round_, [each for each in under if not each.is_airborne])
        landed = Landed(unit.side, unit.id, self.points, RADIUS, round_, tuple(each.id for each in under))
        umpire.then(*() if self.distant else hooks.AFTER_MISSION((), field_for(umpire).game, landed), Aftermath())

    def _fire(self, umpire: Umpire, unit: Unit, guns: list[Element], round_: Round) -> None:
        used = [each.id for each in markers_on(umpire.peek(), unit, READY) if each.label == ROUNDS[round_]]
        umpire.lift(*used[:1])
        places, last = {each.id: each.at for each in guns}, unit.fired
        times = last.times + 1 if last and places.items() & last.places.items() else 1
        change(umpire, unit.id, fired=Firing(turn=umpire.game.progress.turn, places=places, times=times))
        what = smoke.smoke_in(umpire.game).name if round_ == "smoke" else ROUNDS[round_]
        sheaf = "an open" if self.points[1:] else "a converged"
        text = f"{unit.name} opened up with {len(guns)} gun{'s' * (len(guns) > 1)}: {what}, in {sheaf} sheaf."
        marks = [] if self.distant else [mark for at in self.points for mark in spot(at)]
        rules = ["DS-ART-1", "DS-ART-3", "DS-ART-4", "DS-ART-8", *["DS-ART-6"] * (round_ != "harassing")]
        umpire.log(text, *rules, side=unit.side, marks=marks)

    def _land(self, umpire: Umpire, unit: Unit, guns: list[Element], round_: Round, under: list[Element]) -> None:
        field = field_for(umpire)
        if round_ == "smoke":
            smoke.lay_smoke(umpire, unit.side, self.points[0], smoke.LENGTH * len(guns), unit.name)
        elif round_ == "mines":
            lay_field(umpire, unit, self.points[0])
        elif round_ == "harassing":
            _harass(umpire, unit, under)
        else:
            burst = burst_of(field, guns, round_, self.points)
            burst.fall_on(umpire, unit.side, unit.id, under, f"The fire of {unit.name}")
            if self.distant:
                # They leave no wreck on the table.
                now = field_for(umpire).elements
                lost = (each.id for each in under if not now[each.id].is_live)
                change(umpire, *lost, status="gone", lost_as="destroyed")
            elif fields := field.progress.minefields:
                about = f"which minefield markers are in the beaten zone of {unit.name}"
                hit = which(
                    umpire, unit.side, about, fields, lambda: (e for e in fields if is_beaten(self.points, e.at))
                )
                lift_fields(umpire, (each.id for each in hit), unit)


def _harass(umpire: Umpire, battery: Unit, under: list[Element]) -> None:
    """Only troops on foot take a test."""
    for key in dict.fromkeys(each.unit for each in under):
        if any(each.troops for each in under if each.unit == key):
            attacked(umpire, key, battery.id, marks=True, shelled=True)
        else:
            put_under_fire(umpire, key)
        unit = field_for(umpire).units[key]
        tell(umpire, unit, f"{unit.name} came under harassing fire.", "DS-ART-4", "DS-CONF-5")
