"""Getting on and off machines (MC-7 to MC-12, MC-24)."""

import dataclasses
from collections.abc import Iterator
from math import dist, inf
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal, listing
from app.engine.odds import chance
from app.engine.orders import Preview, Spot, spot
from app.engine.table.shapes import Path, length, mean, rounded
from app.rules.stargrunt.cover import WHERE, cover_of
from app.rules.stargrunt.drills import INFANTRY
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.flight import escape, is_no_nearer, must_flee, shelters
from app.rules.stargrunt.formation import can_stand, going_of, relocated
from app.rules.stargrunt.modules.mech_cavalry.escapes import escapes_of, is_fleeing
from app.rules.stargrunt.modules.mech_cavalry.machines import (
    AT_HAND,
    GOINGS,
    Machine,
    abandon,
    counted,
    exchange,
    garage_of,
)
from app.rules.stargrunt.modules.mech_cavalry.upkeep import park, split_off
from app.rules.stargrunt.movement import EXPOSED, Move, carry_out, cost_of, snapped
from app.rules.stargrunt.nerve import sets_off
from app.rules.stargrunt.order import UnitOrder
from app.rules.stargrunt.state import Activation, Confidence, Figure, Role, Umpire, Unit
from app.rules.stargrunt.vehicles import guns


def _only(unit: Unit, figure_ids: tuple[int, ...]) -> Unit:
    return replace(unit, figures=tuple(figure for figure in unit.fit if figure.id in figure_ids))


def _parts(figures: list[Figure]) -> list[tuple[int, ...]]:
    """The groups short of all that are offered: one figure, half, and all but the leader."""
    troopers = tuple(figure.id for figure in figures if not figure.leader)
    groups = dict.fromkeys((troopers[:1], troopers[: len(figures) // 2], troopers))
    return [group for group in groups if 0 < len(group) < len(figures)]


class ChangeOfSeat(UnitOrder, frozen=True):
    """A move action by some of a unit's figures or, with `figures` left out, by all who can."""

    figures: Annotated[tuple[int, ...], Meta(max_length=60)] = ()

    repeats: ClassVar[bool] = True
    roles: ClassVar[tuple[Role, ...]] = INFANTRY
    is_move: ClassVar[bool] = True

    def path(self, field: Field, unit: Unit) -> Path:
        """Of those figures' centre."""
        raise NotImplementedError

    def tests(self, field: Field, unit: Unit) -> dict[str, Check]:
        """Those of any move: from position, or forward while shaken. Compulsory dismounting takes none."""
        if is_fleeing(field.game, unit):
            return {}
        (x, y), path = unit.centre, self.path(field, unit)
        end = (x + path[-1][0] - path[0][0], y + path[-1][1] - path[0][1])
        return Move(unit.id, (end,) if len(path) > 1 else ()).tests(field, field.activation(unit))

    def check_nerve(self, field: Field, unit: Unit) -> None:
        part, end = _only(unit, self.figures), self.path(field, unit)[-1]
        if unit.confidence <= Confidence.BROKEN and unit.role != "individual" and not is_no_nearer(field, part, end):
            raise Refusal(f"{unit.name} is broken and will not go nearer any enemy. Move it away.", "SG-MOR-6")
        if any(kind in unit.failed for kind in self.tests(field, unit)):
            raise Refusal(f"{unit.name} has already failed that test this turn. Pick another action.", "SG-MOR-7")

    def passes_tests(self, umpire: Umpire, field: Field, unit: Unit) -> bool:
        return sets_off(umpire, unit, self.tests(field, unit), None if is_fleeing(field.game, unit) else EXPOSED)

    def who(self, unit: Unit) -> str:
        return "" if len(self.figures) == len(unit.fit) else f" {len(self.figures)} of {len(unit.fit)}"

    def shown(self, field: Field, *notes: tuple[str, str]) -> Preview:
        unit = field.units[self.unit]
        checks = tuple(self.tests(field, unit).values())
        splits = [("The part without the leader becomes a detachment.", "MC-11")] * bool(self.who(unit))
        chances = tuple((check.label, chance(check)) for check in checks)
        return Preview(chances, checks, (*notes, *splits), self.path(field, unit))


def _seats(field: Field, unit: Unit, figures: list[Figure]) -> dict[int, Machine]:
    """Each figure's own machine or the nearest abandoned one, of whichever mobility seats the most of them."""
    garage, best = garage_of(field.game), dict[int, Machine]()
    for going in GOINGS:
        owned = ((figure, garage.of(unit, figure.id)) for figure in figures)
        seats = {figure.id: own for figure, own in owned if own and own.going == going and own.state != "mounted"}
        # A casualty has no more use for his.
        fallen = (garage.of(unit, figure.id) for figure in unit.figures if figure.condition != "fit")
        spare = [each for each in (*garage.abandoned, *fallen) if each and each.going == going]
        pairs = [
            (0 if field.mapless else dist(figure.at, each.at), figure.id, each)
            for figure in figures
            for each in spare
            if each.at
        ]
        for distance, figure_id, machine in sorted(pairs, key=lambda pair: pair[:2]):
            if distance <= AT_HAND + SLACK and figure_id not in seats and machine not in seats.values():
                seats[figure_id] = machine
        best = max(best, seats, key=lambda each: (len(each), sum(one.unit == unit.id for one in each.values())))
    return best


class Mount(ChangeOfSeat, frozen=True, tag="mount"):
    rule: ClassVar[str] = "MC-9"
    title: ClassVar[str] = "Mount"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if seats := cls(unit.id).seats(field, unit):
            yield cls(unit.id)
            yield from (cls(unit.id, part) for part in _parts([each for each in unit.fit if each.id in seats]))

    def seats(self, field: Field, unit: Unit) -> dict[int, Machine]:
        garage = garage_of(field.game)
        if garage.is_mounted(unit) or not (garage.abandoned or any(each.unit == unit.id for each in garage.machines)):
            return {}
        return _seats(field, unit, [figure for figure in unit.fit if figure.id in self.figures or not self.figures])

    def path(self, field: Field, unit: Unit) -> Path:
        """The riders go to their machines, unless an enemy stands over those."""
        riders, seats = _only(unit, self.figures), self.seats(field, unit)
        end = rounded(mean([seats[figure.id].at or figure.at for figure in riders.figures]))
        goes = dist(end, riders.centre) > 0.1 and can_stand(field, unit.side, going_of(field, unit), end)
        return (riders.centre, end) if goes and not field.mapless else (riders.centre,)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if garage_of(field.game).is_mounted(unit):
            raise Refusal(f"{unit.name} is already mounted. Pick another action.", self.rule)
        guns.check_portable(field.setup, unit)
        seats = self.seats(field, unit)
        if not seats or not seats.keys() >= set(self.figures):
            able = listing(map(str, sorted(_seats(field, unit, unit.fit))), "and")
            instead = f"These figures can mount: {able}." if able else "Move up to one first."
            why = 'Each rider needs his own machine or an abandoned one within 6", and all must move alike.'
            raise Refusal(f"{why} {instead}", self.rule)
        order = replace(self, figures=tuple(sorted(seats)))
        order.check_nerve(field, unit)
        return order

    def label(self, field: Field) -> str:
        unit = field.units[self.unit]
        taking = any(machine.state == "abandoned" for machine in self.seats(field, unit).values())
        return f"Mount{self.who(unit)}" + ", taking abandoned machines" * taking

    def preview(self, field: Field) -> Preview:
        return self.shown(field, ('Mounted, they move 12", and fight with quality down two.', "MC-13"))

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        seats, path = self.seats(field, unit), self.path(field, unit)
        if not self.passes_tests(umpire, field, unit):
            return
        for figure in _only(unit, self.figures).figures:
            own = garage_of(umpire.game).of(unit, figure.id)
            if own and own != seats[figure.id]:
                abandon(umpire, own, own.at or figure.at)
        ridden = (
            dataclasses.replace(each, unit=unit.id, figure=key, state="mounted", at=None) for key, each in seats.items()
        )
        exchange(umpire, seats.values(), ridden)
        riders = split_off(umpire, unit, self.figures)
        taken = [machine for machine in seats.values() if machine.state == "abandoned"]
        text = f"{riders.name} mounted" + f", taking {counted(taken)} that had been abandoned" * bool(taken)
        carry_out(umpire, riders, path, f"{text}.", self.rule, *["MC-12"] * bool(taken))


class Dismount(ChangeOfSeat, frozen=True, tag="dismount"):
    """They walk up to 6" `toward` a place, and with `keep` lead their machines along."""

    toward: Spot | None = None
    keep: bool = False

    rule: ClassVar[str] = "MC-10"
    title: ClassVar[str] = "Dismount"
    while_suppressed: ClassVar[bool] = True
    while_travelling: ClassVar[bool] = True
    aimed_by: ClassVar[str | None] = "toward"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if not garage_of(field.game).is_mounted(unit):
            return
        yield cls(unit.id)
        yield cls(unit.id, keep=True)
        yield from (cls(unit.id, part) for part in _parts(unit.fit))
        afoot = _afoot(field, unit)
        if not cover_of(field, unit) and (shelter := next(shelters(afoot, unit, AT_HAND), None)):
            yield cls(unit.id, toward=shelter)

    def path(self, field: Field, unit: Unit) -> Path:
        afoot, walkers = _afoot(field, unit), _only(unit, self.figures)
        if self.toward is None or field.mapless:
            return (walkers.centre,)
        way: Path = (walkers.centre, rounded(field.ground.clamped(self.toward)))
        if cost_of(afoot, walkers, way) == inf:
            way = field.ground.route(way[0], way[1], going_of(afoot, walkers), field.keep_out(unit.side)) or way
        return walkers.centre, *snapped(afoot, walkers, way[1:], AT_HAND)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        riders = tuple(figure.id for figure in unit.fit)
        if not garage_of(field.game).is_mounted(unit):
            raise Refusal(f"{unit.name} is not mounted. Pick another action.", self.rule)
        if not set(riders).issuperset(self.figures):
            raise Refusal(
                f"The riders of {unit.name} are {listing(map(str, riders), 'and')}. Pick among them.", self.rule
            )
        order = replace(self, figures=tuple(sorted(set(self.figures or riders))))
        if is_fleeing(field.game, unit):
            order._check_cornered(field, unit)
        elif unit.travelling:
            raise Refusal(f"{unit.name} is in travel mode and can only move. Reorganise to leave it.", "SG-MOVE-3")
        order.check_nerve(field, unit)
        return order

    def _check_cornered(self, field: Field, unit: Unit) -> None:
        """MC-24."""
        if must_flee(field, unit):
            if unit.confidence == Confidence.ROUTED or escape(field, unit):
                raise Refusal(f"{unit.name} must withdraw on its machines. Give it that order.", "MC-21")
        elif not field.mapless and escapes_of(field, unit).is_open:
            raise Refusal(f"{unit.name} still has a way of escape. Run for cover, or out of range.", "MC-21")
        if self.who(unit):
            raise Refusal(f"{unit.name} has nowhere to ride. Dismount all of it.", "MC-24")

    def label(self, field: Field) -> str:
        unit = field.units[self.unit]
        walk = f', and walk {length(self.path(field, unit)):.1f}"' if self.toward else ""
        return f"Dismount{self.who(unit)}{', keeping the machines' * self.keep}{walk}"

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        afoot = _afoot(field, unit)
        grade = cover_of(afoot, relocated(afoot, _only(unit, self.figures), self.path(field, unit)[-1]))
        ends = (f"Ends {WHERE[grade]}.", "SG-COV-5")
        if self.keep:
            return self.shown(field, ends, ("Leading their machines, they are encumbered.", "MC-7"))
        return self.shown(field, ends, ('The machines stay here, and are abandoned once over 6" away.', "MC-12"))

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        path, forced = self.path(field, unit), is_fleeing(field.game, unit)
        if not self.passes_tests(umpire, field, unit):
            return
        machines = [each for each in garage_of(field.game).owned(unit, "mounted") if each.figure in self.figures]
        if self.keep:
            exchange(umpire, machines, [dataclasses.replace(machine, state="led") for machine in machines])
        else:
            park(umpire, unit, machines)
        walkers = split_off(umpire, unit, self.figures)
        text = (
            f"{walkers.name} {'had nowhere to ride, and ' * forced}dismounted{', keeping their machines' * self.keep}"
        )
        text += f', and went {length(path):.1f}" on foot.' if len(path) > 1 else "."
        text += ' They may walk up to 6".' * field.mapless
        rules = [self.rule, *["MC-24", "MC-20"] * forced, *["MC-7"] * self.keep, *["MC-6"] * (len(path) > 1)]
        carry_out(umpire, walkers, path, text, *rules)


def _afoot(field: Field, unit: Unit) -> Field:
    """The field as it would be if the unit had no machines."""
    markers = {key: marker for key, marker in field.game.markers.items() if marker.unit != unit.id}
    return field_of(replace(field.game, markers=markers))


class LeaveMachines(UnitOrder, frozen=True, tag="leave_machines"):
    """Letting go of led machines takes no action."""

    rule: ClassVar[str] = "MC-7"
    title: ClassVar[str] = "Leave the machines"
    actions: ClassVar[int] = 0
    roles: ClassVar[tuple[Role, ...]] = INFANTRY
    while_suppressed: ClassVar[bool] = True

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if not garage_of(field.game).owned(unit, "led"):
            raise Refusal(f"{unit.name} is not leading any machine. Pick another action.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        return Preview(notes=(("Free. They move as usual, and can go in position in the open.", "MC-8"),))

    def perform(self, umpire: Umpire) -> None:
        unit = umpire.game.units[self.unit]
        park(umpire, unit, led := garage_of(umpire.game).owned(unit, "led"))
        text = f"{unit.name} left {counted(led)}, and were free to move and lie low as usual."
        umpire.log(text, self.rule, "MC-8", side=unit.side, marks=spot(unit.centre))
