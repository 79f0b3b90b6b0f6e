"""The compulsory moves of broken and routed units (SG-MOR-6, SG-MOR-8), and leaving by choice (SG-UNIT-6)."""

from collections.abc import Iterator
from math import dist, inf, prod
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.measures import Measure, asked
from app.engine.odds import chance
from app.engine.orders import Preview, spot
from app.engine.stored import stored
from app.engine.table.shapes import Path, Point, length, moved, rounded
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.formation import going_of, pace_of, relocated
from app.rules.stargrunt.movement import EXPOSED, Move, allowance, carry_out, cost_of, how_far, snapped
from app.rules.stargrunt.nerve import sets_off
from app.rules.stargrunt.order import UnitOrder
from app.rules.stargrunt.situations import cited
from app.rules.stargrunt.state import Activation, Confidence, Figure, Umpire, Unit

SURRENDER_WITHIN = 12
_ENDS = {
    "withdrew": "Toward its own edge",
    "fled": "Off the table",
    "surrendered": 'Nowhere, with an enemy within 12"',
    "scattered": "Nowhere, with no enemy so near",
}


@stored("stargrunt.rout")
class Rout(Measure, frozen=True):
    end: Annotated[str, asked("It goes", _ENDS, remember="never")] = "withdrew"


def may_flee(field: Field, unit: Unit) -> bool:
    if unit.role == "individual" or unit.status != "on_table" or (unit.vehicle and unit.vehicle.immobilised):
        return False
    return unit.confidence == Confidence.ROUTED or (unit.confidence == Confidence.BROKEN and not cover_of(field, unit))


def must_flee(field: Field, unit: Unit) -> bool:
    """On a real table only its player knows whether a broken unit is in cover."""
    return may_flee(field, unit) and (unit.confidence == Confidence.ROUTED or not field.mapless)


def shelters(field: Field, unit: Unit, within: float = inf) -> Iterator[Point]:
    """Places where the unit would be in cover, nearest first, one for each feature."""
    if field.mapless:
        return
    features = [feature for feature in field.setup.table.features if field.terrain(feature).cover]
    places = [field.ground.nearest_in(feature, unit.centre, 0.6) for feature in features]
    for at in sorted(places, key=lambda at: dist(at, unit.centre)):
        if dist(at, unit.centre) <= within and cover_of(field, relocated(field, unit, at)):
            yield at


def is_no_nearer(field: Field, unit: Unit, at: Point) -> bool:
    enemies = () if field.mapless else field.located(unit.side)
    return all(dist(at, enemy.centre) >= dist(unit.centre, enemy.centre) - SLACK for enemy in enemies)


def escape(field: Field, unit: Unit) -> Path:
    """One action's waypoints: to cover for a broken unit that has any, else toward its baseline."""
    spend, keep_out = allowance(field, unit, False), field.keep_out(unit.side)
    if unit.confidence == Confidence.BROKEN:
        for at in (at for at in shelters(field, unit) if is_no_nearer(field, unit, at)):
            route = field.ground.route(unit.centre, at, going_of(field, unit), keep_out)
            if route and length((unit.centre, *(path := snapped(field, unit, route[1:], spend)))) > 0.1:
                return path
    headings = [field.homeward(unit.side) + turn for turn in (0, -30, 30, -60, 60, -80, 80)]
    paths = [snapped(field, unit, (moved(unit.centre, heading, spend),), spend) for heading in headings]
    now = field.from_baseline(unit.side, unit.centre)
    useful = [path for path in paths if path and field.from_baseline(unit.side, path[-1]) < now - 0.1]
    safe = [path for path in useful if is_no_nearer(field, unit, path[-1])]
    return min(safe, key=lambda path: field.from_baseline(unit.side, path[-1]), default=())


def _edge(field: Field, unit: Unit) -> Point:
    inches = max(0, field.from_baseline(unit.side, unit.centre) - 0.05)
    return rounded(moved(unit.centre, field.homeward(unit.side), inches))


def _reaches_edge(field: Field, unit: Unit) -> bool:
    return cost_of(field, unit, (unit.centre, _edge(field, unit))) <= allowance(field, unit, False)


def _can_leave(field: Field, unit: Unit) -> bool:
    return _reaches_edge(field, unit) and is_no_nearer(field, unit, _edge(field, unit))


def _rout(field: Field, unit: Unit, path: Path) -> Rout:
    if _can_leave(field, unit):
        return Rout("fled")
    cornered = field.to_nearest_enemy(unit.side, unit.centre) <= SURRENDER_WITHIN
    return Rout("withdrew" if path else "surrendered" if cornered else "scattered")


def with_captured(unit: Unit, taken: list[Figure]) -> Unit:
    figures = (replace(each, condition="captured") if each in taken else each for each in unit.figures)
    return replace(unit, figures=tuple(figures))


def remove(umpire: Umpire, unit: Unit, text: str, *rules: str, surrenders: bool = False) -> None:
    """Take a unit out of play, with any passengers."""
    passengers = [each for each in field_of(umpire.game).army(unit.side) if each.aboard == unit.id]
    party = (with_captured(each, [*each.fit, *each.carried]) if surrenders else each for each in (unit, *passengers))
    umpire.put(*(replace(each, status="gone", aboard=None) for each in party))
    umpire.log(text, *rules, side=unit.side, marks=spot(unit.centre))


class Withdraw(UnitOrder, frozen=True, tag="withdraw"):
    rule: ClassVar[str] = "SG-MOR-6"
    title: ClassVar[str] = "Withdraw"
    repeats: ClassVar[bool] = True
    is_move: ClassVar[bool] = True
    while_travelling: ClassVar[bool] = True

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if not may_flee(field, unit):
            raise Refusal(f"{unit.name} does not have to withdraw. Give it an ordinary move.", self.rule)
        if unit.confidence == Confidence.BROKEN and not field.mapless and not escape(field, unit):
            raise Refusal(f"{unit.name} has nowhere safer to go. End its activation.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        return Preview(notes=pace_of(field, unit).notes, path=(unit.centre, *escape(field, unit)))

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        rules = ("SG-MOR-6", "SG-MOR-8", *cited(pace_of(field, unit).notes))
        path, most, end = escape(field, unit), allowance(field, unit, False), "withdrew"
        if unit.confidence == Confidence.ROUTED:
            about = f'the flight of {unit.name}, {most:g}" and no nearer to any enemy'
            end = umpire.measure(unit.side, about, Rout, lambda: _rout(field, unit, path)).end
        if end == "withdrew":
            whole = (unit.centre, *path)
            carry_out(umpire, unit, whole, f"{unit.name} withdrew {how_far(field, whole, most)}.", *rules)
        elif end == "fled":
            remove(umpire, unit, f"{unit.name} fled the table.", *rules)
        else:
            remove(umpire, unit, f"{unit.name} had no way back, and {end}.", *rules, surrenders=end == "surrendered")


class LeaveTable(UnitOrder, frozen=True, tag="leave_table"):
    """A normal move straight back over the unit's own baseline, with the limits and tests of any other."""

    rule: ClassVar[str] = "SG-UNIT-6"
    title: ClassVar[str] = "Leave the table"
    repeats: ClassVar[bool] = True
    is_move: ClassVar[bool] = True
    while_travelling: ClassVar[bool] = True

    def _move(self, field: Field) -> Move:
        unit = field.units[self.unit]
        # With a turn, it is a move even for a unit that stands on the very edge.
        return Move(unit.id, (_edge(field, unit),), facing=(unit.facing + 180) % 360)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if not _reaches_edge(field, unit):
            raise Refusal(f"{unit.name} cannot reach its own baseline in one straight move. Move it nearer.", self.rule)
        self._move(field).check(field, unit, so_far)
        return self

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        checks = tuple(self._move(field).tests(field, field.activation(unit)).values())
        notes = [("It cannot come back.", "SG-MOR-8")]
        if all(
            unit.id in (each.id, each.aboard) or each.confidence == Confidence.ROUTED for each in field.army(unit.side)
        ):
            notes.append(("With no other unit left to fight, you lose the battle.", "SG-UNIT-7"))
        return Preview((("Leaves", prod(map(chance, checks))),) if checks else (), checks, tuple(notes))

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        tests = self._move(field).tests(field, field.activation(unit))
        if sets_off(umpire, unit, tests, EXPOSED):
            rules = (self.rule, "SG-MOR-8", *cited(pace_of(field, unit).notes))
            remove(umpire, unit, f"{unit.name} left the table by its own edge.", *rules)
