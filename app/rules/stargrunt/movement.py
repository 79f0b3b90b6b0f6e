"""Moves (SG-MOVE), with the tests and limits that position and confidence put on them."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist, inf
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal, listing
from app.engine.odds import chance
from app.engine.orders import Preview, Spot, Waypoints, Word, along
from app.engine.table.shapes import Path, Point, bearing, length, mean, moved, rounded, towards
from app.rules.stargrunt.cover import WHERE, cover_at, cover_of
from app.rules.stargrunt.deployment import THRESHOLD
from app.rules.stargrunt.field import SLACK, Field, field_of, in_integrity
from app.rules.stargrunt.formation import can_stand, combat_pace, going_of, pace_of, relocated, sharers
from app.rules.stargrunt.hooks import Pace
from app.rules.stargrunt.morale import reaction
from app.rules.stargrunt.nerve import GO_FORWARD, LEAVE_POSITION, forward_test, sets_off, wavers
from app.rules.stargrunt.order import UnitOrder, use_up
from app.rules.stargrunt.state import Activation, Confidence, Umpire, Unit
from app.rules.stargrunt.vehicles import guns

EXPOSED = "going nearer the enemy, or out of cover"


def pace_for(field: Field, unit: Unit, combat: bool) -> Pace:
    return combat_pace(field, unit) if combat else pace_of(field, unit)


def allowance(field: Field, unit: Unit, combat: bool) -> float:
    """The most that one action can spend from where the unit stands."""
    inches = pace_for(field, unit, combat).inches
    return max(0, inches * (2 if combat or unit.travelling else 1) - _head_start(field, unit))


def _head_start(field: Field, unit: Unit) -> float:
    """SG-UNIT-6: a unit waits to enter just inside the table, but its move is measured from the baseline."""
    waits = unit.status == "to_enter" and not field.mapless
    return min(THRESHOLD, round(field.from_baseline(unit.side, unit.centre), 1)) if waits else 0


def _facing_after(unit: Unit, path: Path) -> float:
    legs = [(start, end) for start, end in pairwise(path) if dist(start, end) > SLACK]
    return round(bearing(*legs[-1]), 1) if legs else unit.facing


def _keeps_to_cover(field: Field, path: Path) -> bool:
    for start, end in pairwise(path):
        if not all(cover_at(field, towards(start, end, inch)) for inch in range(1, ceil(dist(start, end)))):
            return False
    return True


def cost_of(field: Field, unit: Unit, path: Path) -> float:
    return 0 if field.mapless else field.ground.cost(path, going_of(field, unit), field.keep_out(unit.side))


def snapped(field: Field, unit: Unit, waypoints: Path, spend: float) -> Path:
    """As much of a path as that allowance pays for, without its starting point."""
    if field.mapless:
        return ()
    path = (unit.centre, *map(rounded, waypoints))
    return field.ground.cut(path, going_of(field, unit), spend, field.keep_out(unit.side))[1:]


def how_far(field: Field, path: Path, allowed: float) -> str:
    """For the log. On a real table it tells the player what to measure out."""
    return f'up to {allowed:g}"' if field.mapless else f'{length(path):.1f}"'


def carry_out(umpire: Umpire, unit: Unit, path: Path, text: str, *rules: str, carry: bool = True) -> Unit:
    """Put a unit at the end of a path that starts at its centre, and log it. Passengers go with their vehicle."""
    field = field_of(umpire.game)
    unit = guns.unless_portable(field.setup, unit)
    arrived = relocated(field, replace(unit, facing=_facing_after(unit, path), status="on_table"), path[-1], carry)
    _settle(umpire, field, arrived)
    umpire.log(text, *rules, side=unit.side, marks=along("move", *path))
    return arrived


def _settle(umpire: Umpire, field: Field, arrived: Unit) -> None:
    at = rounded(arrived.centre)
    passengers = [unit for unit in field.army(arrived.side) if unit.aboard == arrived.id]
    umpire.put(
        arrived, *(replace(each, figures=tuple(replace(one, at=at) for one in each.figures)) for each in passengers)
    )


def _newly_left(before: Unit, after: Unit) -> int:
    return len({each.id for each in before.carried} - {each.id for each in after.carried})


class Move(UnitOrder, frozen=True, tag="move"):
    """`path` is the waypoints of the unit's centre. `figures` places every fit figure exactly, by id."""

    path: Waypoints = ()
    combat: bool = False
    facing: Annotated[float, Meta(ge=0, le=360)] | None = None
    figures: dict[int, Spot] = {}
    leave_wounded: bool = False
    # Attached independent figures who share the move, and so use up their activation (SG-IND-1).
    escorts: Annotated[tuple[Word, ...], Meta(max_length=12)] = ()
    # A unit that is coming on to the table does so in travel mode (SG-MOVE-7).
    travel: bool = False

    rule: ClassVar[str] = "SG-MOVE-2"
    title: ClassVar[str] = "Move"
    repeats: ClassVar[bool] = True
    is_move: ClassVar[bool] = True
    while_travelling: ClassVar[bool] = True
    aimed_by: ClassVar[str | None] = "path"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for number in range(2 if field.mapless else 8):
            yield cls(unit.id, combat=number % 2 == 1 and not unit.travelling)._heading(field, number * 45)
        forward, escorts = field.homeward(unit.side) + 180, sharers(field, unit, field.activation(unit))
        if unit.status == "to_enter" and not unit.travelling:
            yield cls(unit.id, travel=True)._heading(field, forward)
        if unit.carried and unit.is_infantry:
            yield cls(unit.id, leave_wounded=True)._heading(field, forward + 180)
        if escorts:
            yield cls(unit.id, escorts=tuple(each.id for each in escorts[:12]))._heading(field, forward)

    def _heading(self, field: Field, heading: float) -> Self:
        unit = self.mover(field)
        spend = allowance(field, unit, self.combat)
        return replace(self, path=snapped(field, unit, (moved(unit.centre, heading, spend),), spend))

    def label(self, field: Field) -> str:
        inches = "" if field.mapless else f' {length((field.units[self.unit].centre, *self.path)):.1f}"'
        how = ", in column" * self.travel + ", leaving the wounded" * self.leave_wounded
        how += f", with {listing((field.units[key].name for key in self.escorts), 'and')}" * bool(self.escorts)
        return f"{'Combat move' if self.combat else 'Move'}{inches}{how}" if self.path or field.mapless else "Turn"

    def mover(self, field: Field) -> Unit:
        """The unit as it sets off."""
        unit = field.units[self.unit]
        if self.travel:
            unit = replace(unit, travelling=True)
        if self.leave_wounded and unit.is_infantry:
            unit = replace(unit, figures=tuple(replace(each, left=each.is_casualty) for each in unit.figures))
        return unit

    def arrival(self, field: Field) -> Unit:
        """The unit if it goes the whole way."""
        unit = self.mover(field)
        path = (unit.centre, *self.path)
        facing = _facing_after(unit, path) if self.facing is None else self.facing
        set_off = replace(unit, facing=facing, status="on_table")
        return relocated(field, set_off, path[-1], not self.leave_wounded, self.figures)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        order = replace(self, path=tuple(map(rounded, self.path)), escorts=tuple(dict.fromkeys(self.escorts)))
        mover = order.mover(field)
        if unit.vehicle and unit.vehicle.immobilised:
            raise Refusal(f"{unit.name} is immobilised. It can still fire.", "SG-HVY-4")
        guns.check_portable(field.setup, unit)
        if self.travel and unit.status != "to_enter":
            raise Refusal(f"{unit.name} is already on the table. Reorganise to form a column.", "SG-MOVE-3")
        if self.combat and mover.travelling:
            raise Refusal(
                "A unit in travel mode makes no combat move. Make a normal one, at twice its base.", "SG-MOVE-3"
            )
        order = replace(order, path=(), facing=None, figures={}) if field.mapless else order._with_path(field, mover)
        if self.escorts and not {each.id for each in sharers(field, unit, so_far)}.issuperset(self.escorts):
            raise Refusal(
                "Only an attached figure who is free to act can share a move. Leave the others out.", "SG-IND-1"
            )
        order._check_confidence(field, unit)
        if barred := next((kind for kind in order.tests(field, so_far) if kind in unit.failed), None):
            instead = "Spend an action leaving position" if barred == LEAVE_POSITION else "Keep to cover, or fall back"
            raise Refusal(f"{unit.name} has already failed that test this turn. {instead}.", "SG-MOR-7")
        return order

    def _with_path(self, field: Field, unit: Unit) -> Self:
        order = self._with_figures(field, unit) if self.figures else self
        if length((unit.centre, *order.path)) < 0.1 and self.facing in (None, unit.facing) and not self.figures:
            raise Refusal(f"{unit.name} would stay where it is. Give a place to move to.", "SG-MOVE-6")
        cost, most = cost_of(field, unit, (unit.centre, *order.path)), allowance(field, unit, False)
        if cost == inf:
            why = 'leaves the table, crosses ground that it cannot, follows a river, or comes within 1" of an enemy'
            raise Refusal(f"That path {why}. Go round by a waypoint.", "SG-MOVE-4")
        if cost > most + SLACK and not self.combat:
            raise Refusal(f'That path costs {cost:.1f}" of {most:g}". Shorten it, or make a combat move.', "SG-MOVE-2")
        return order

    def _with_figures(self, field: Field, unit: Unit) -> Self:
        """The move then ends wherever those figures put the centre."""
        places = {key: rounded(at) for key, at in self.figures.items()}
        if unit.vehicle or unit.travelling or set(places) != {figure.id for figure in unit.fit}:
            raise Refusal("Give a place for each fit figure, of infantry that is not in column, or none.", "SG-MOVE-6")
        if not all(can_stand(field, unit.side, going_of(field, unit), at) for at in places.values()):
            raise Refusal('Each figure needs passable ground, over 1" from the enemy. Move it elsewhere.', "SG-MOVE-6")
        if not in_integrity([replace(figure, at=places[figure.id]) for figure in unit.fit]):
            raise Refusal('That scatters the unit. Keep it in a 6" circle, or in a chain of 2" links.', "SG-COV-1")
        return replace(self, figures=places, path=(*self.path[:-1], rounded(mean(list(places.values())))))

    def _check_confidence(self, field: Field, unit: Unit) -> None:
        """A broken unit may shift about in its cover, but leaves it only to get further from every enemy."""
        if (
            unit.confidence > Confidence.BROKEN
            or unit.role == "individual"
            or unit.status == "to_enter"
            or field.mapless
        ):
            return
        path = (unit.centre, *self.path)
        if cover_of(field, self.arrival(field)) and _keeps_to_cover(field, path):
            return
        if any(dist(path[-1], each.centre) <= dist(path[0], each.centre) + SLACK for each in field.located(unit.side)):
            raise Refusal(f"{unit.name} is broken. Keep it in cover, or move it away from every enemy.", "SG-MOR-6")

    def tests(self, field: Field, so_far: Activation) -> dict[str, Check]:
        unit, tests = field.units[self.unit], {}
        if unit.in_position:
            tests[LEAVE_POSITION] = reaction(field, unit, "move from position", 2, "SG-ACT-3")
        if wavers(unit, so_far):
            after = self.arrival(field)
            was, now = (field.to_nearest_enemy(unit.side, each.centre) for each in (unit, after))
            if now < was - SLACK or (cover_of(field, unit) and not cover_of(field, after)):
                tests[GO_FORWARD] = forward_test(field, unit)
        return tests

    def preview(self, field: Field) -> Preview:
        unit = self.mover(field)
        pace = pace_for(field, unit, self.combat)
        path, die = (unit.centre, *self.path), pace.inches
        cost, checks = cost_of(field, unit, path), tuple(self.tests(field, field.activation(unit)).values())
        cost += _head_start(field, unit)
        arrives = sum(2 * face + SLACK >= cost for face in range(1, die + 1)) / die if self.combat else 1.0
        for check in checks:
            arrives *= chance(check)
        most = f", against twice the roll of a d{die}" if self.combat else f' of {die * (1 + unit.travelling)}"'
        after = self.arrival(field)
        notes = [
            (f'Costs {cost:.1f}"{most}.', "SG-MOVE-4"),
            *pace.notes,
            (f"Ends {WHERE[cover_of(field, after)]}.", "SG-COV-5"),
        ]
        if left := _newly_left(field.units[self.unit], after):
            notes.append((f"Leaves {left} wounded behind.", "SG-MOR-4" if after.abandoned_wounded else "SG-MOVE-5"))
        return Preview((("Gets there", arrives),) if arrives < 1 else (), checks, tuple(notes), path)

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        so_far = field.activation(unit)
        if not sets_off(umpire, unit, self.tests(field, so_far), EXPOSED):
            return
        steeled = field_of(umpire.game).activation(unit).steeled > so_far.steeled
        mover, order, short = self.mover(field), self, ""
        pace, most = pace_for(field, mover, self.combat), allowance(field, mover, False)
        if self.combat:
            most = 2 * umpire.roll(
                unit.side, f"{unit.name}, combat move", pace.inches, luck_of=unit.side
            ) - _head_start(field, unit)
            if most + SLACK < cost_of(field, mover, (unit.centre, *self.path)):
                order = replace(self, path=snapped(field, mover, self.path, most), figures={})
                short = ", and fell short"
        arrived, path = order.arrival(field), (unit.centre, *order.path)
        _settle(umpire, field, arrived)
        self._bring_escorts(umpire, field, unit.centre, arrived.centre)

        verb = "came on" if unit.status == "to_enter" else "dashed" if self.combat else "moved"
        did = f"{verb} {how_far(field, path, most)}{short}" if self.path or field.mapless else "turned"
        text = f"{unit.name} {did}."
        rules = ["SG-MOVE-1", "SG-MOVE-2", "SG-MOVE-4", "SG-MOVE-6", *pace.rules, *["SG-MOVE-3"] * mover.travelling]
        if left := _newly_left(unit, arrived):
            text, rules = f"{text} It left {left} wounded behind.", [*rules, "SG-MOVE-5"]
        rules += ["SG-MOR-8"] * steeled
        rules += ["SG-MOR-4"] * (arrived.abandoned_wounded > unit.abandoned_wounded) + ["SG-IND-1"] * bool(self.escorts)
        rules += ["SG-IND-4"] * bool(self.escorts)
        rules += ["SG-UNIT-6", "SG-MOVE-7"] * (unit.status == "to_enter")
        umpire.log(text, *rules, side=unit.side, marks=along("move", *path))

    def _bring_escorts(self, umpire: Umpire, field: Field, start: Point, end: Point) -> None:
        for escort in (field.units[key] for key in self.escorts):
            beside = (escort.centre[0] + end[0] - start[0], escort.centre[1] + end[1] - start[1])
            at = beside if can_stand(field, escort.side, going_of(field, escort), beside) else end
            umpire.put(replace(relocated(field, escort, at), activated=True))
        use_up(umpire, self.unit, *self.escorts)
