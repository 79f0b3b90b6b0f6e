"""Keeping the markers true as riders move, fall, change units and fight (MC-11, MC-12, MC-14, MC-17, MC-18)."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from msgspec import structs

from app.engine.orders import spot
from app.engine.real_table import Declaration
from app.engine.stored import stored
from app.engine.table.shapes import Point
from app.engine.umpire import Step
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.detachments import split
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.modules.mech_cavalry.machines import (
    AT_HAND,
    MODULE_ID,
    Machine,
    abandon,
    counted,
    detached_marker,
    exchange,
    garage_of,
)
from app.rules.stargrunt.real_table.records import about
from app.rules.stargrunt.real_table.sightings import GROUP
from app.rules.stargrunt.state import Battle, Umpire, Unit


def park(umpire: Umpire, unit: Unit, machines: list[Machine]) -> None:
    """Leave them where their riders stand."""
    places = {figure.id: figure.at for figure in unit.figures}
    exchange(umpire, machines, [machine.parked(places[machine.figure]) for machine in machines])


def split_off(umpire: Umpire, unit: Unit, chosen: Collection[int]) -> Unit:
    """MC-11: part those figures from the other fit ones, and give the unit that they are now in."""
    others = {figure.id for figure in unit.fit} - set(chosen)
    if not others:
        return unit
    with_leader = any(figure.leader and figure.id in chosen for figure in unit.fit)
    leaving = others if with_leader else set(chosen)
    detachment = split(umpire, unit, leaving)
    Reassign(unit.id, detachment.id, tuple((each, each) for each in leaving)).run(umpire)
    umpire.place(detached_marker(detachment.id))
    text = f"{unit.name} was to be part mounted and part on foot, so {len(leaving)} became {detachment.name}."
    umpire.log(text, "MC-11", "SG-ACT-12", side=unit.side, marks=spot(detachment.centre))
    return umpire.game.units[unit.id] if with_leader else detachment


def break_position(umpire: Umpire, unit: Unit) -> None:
    """MC-8, for a unit that a scenario or the referee put in position."""
    field = field_of(umpire.game)
    with_machines = unit.in_position and garage_of(umpire.game).owned(unit, "mounted", "led")
    if with_machines and not field.mapless and not cover_of(field, unit):
        umpire.put(structs.replace(unit, in_position=False))
        umpire.log(f"{unit.name} could not be in position in the open with its machines.", "MC-8", side=unit.side)


def _release_machines(umpire: Umpire, unit: Unit) -> None:
    """MC-12. A fallen rider's machine stands where he fell, and waits for him while he lives and is near."""
    field = field_of(umpire.game)
    figures, lost = {figure.id: figure for figure in unit.figures}, []
    for machine in (machine for machine in garage_of(umpire.game).machines if machine.unit == unit.id):
        rider = figures.get(machine.figure)
        at = machine.at or (rider.at if rider else unit.centre)
        away = unit.status in ("gone", "aboard")
        if rider is None or away or rider.condition in ("dead", "captured") or not field.within(rider.at, at, AT_HAND):
            lost.append((machine, at))
        elif rider.condition != "fit" and machine.in_hand:
            park(umpire, unit, [machine])
    _abandon_all(unit, lost, umpire)


def declarations(usual: tuple[Declaration, ...], game: Battle, unit: Unit) -> tuple[Declaration, ...]:
    """MC-12, on a real table."""
    parked = [(each, each.at) for each in garage_of(game).machines if each.unit == unit.id and each.at]
    label, text = 'Over 6" from its parked machines', 'was over 6" from its parked machines'
    strayed = about(unit, GROUP, "strayed", label, text, partial(_abandon_all, unit, parked), "MC-12")
    return (*usual, strayed) if parked else usual


def _abandon_all(unit: Unit, lost: list[tuple[Machine, Point]], umpire: Umpire) -> None:
    for machine, at in lost:
        abandon(umpire, machine, at)
    if lost:
        text = f"{counted([machine for machine, _ in lost])} of {unit.name} stood abandoned."
        umpire.log(text, "MC-12", side=unit.side, marks=spot(lost[0][1]))


@stored(f"{MODULE_ID}.tidy")
class Tidy(Step, frozen=True):
    """After each action. It looks only at units in the open view."""

    def run(self, umpire: Umpire) -> None:
        owners = {machine.unit for machine in garage_of(umpire.game).machines}
        for key in [key for key in umpire.game.units if key in owners]:
            _release_machines(umpire, umpire.game.units[key])
            unit = umpire.game.units[key]
            break_position(umpire, unit)
            # A casualty who recovers is on foot.
            if riders := [machine.figure for machine in garage_of(umpire.game).owned(unit, "mounted")]:
                split_off(umpire, umpire.game.units[key], riders)
        for marker in umpire.game.markers.values():
            part = field_of(umpire.game).in_play(marker.unit)
            if marker.module == MODULE_ID and marker.kind == "detached" and not (part and part.parent):
                umpire.lift(marker.id)


@stored(f"{MODULE_ID}.riders_down")
class RidersDown(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        if self.unit in umpire.game.units:
            _release_machines(umpire, umpire.game.units[self.unit])


@stored(f"{MODULE_ID}.rode_off")
class RodeOff(Step, frozen=True):
    """A unit that left the table took the machines that it had in hand."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        machines = garage_of(umpire.game).owned(umpire.game.units[self.unit], "mounted", "led")
        exchange(umpire, machines, [])


@stored(f"{MODULE_ID}.reassign")
class Reassign(Step, frozen=True):
    """Machines follow their riders into another unit. `figures` pairs each old id with the new."""

    source: str
    to: str
    figures: tuple[tuple[int, int], ...]

    def run(self, umpire: Umpire) -> None:
        ids = dict(self.figures)
        moved = [each for each in garage_of(umpire.game).machines if each.unit == self.source and each.figure in ids]
        exchange(umpire, moved, [replace(each, unit=self.to, figure=ids[each.figure]) for each in moved])


@stored(f"{MODULE_ID}.built_in_fired")
class BuiltInFired(Step, frozen=True):
    unit: str
    figure: int

    def run(self, umpire: Umpire) -> None:
        unit = umpire.game.units.get(self.unit)
        if unit is None or (machine := garage_of(umpire.game).of(unit, self.figure)) is None:
            return
        weapon = umpire.game.setup.weapons[machine.weapon]
        if weapon.shots:
            exchange(umpire, [machine], [replace(machine, fired=machine.fired + 1)])
        left = f", which had {weapon.shots - machine.fired - 1} left" if weapon.shots else ""
        text = f"Rider {self.figure} of {unit.name} used the {weapon.name} built into his machine{left}."
        umpire.log(text, "MC-2", "MC-14", side=unit.side)


@stored(f"{MODULE_ID}.into_melee")
class IntoMelee(Step, frozen=True):
    """MC-17, MC-18."""

    unit: str
    round: int

    def run(self, umpire: Umpire) -> None:
        unit, garage = umpire.game.units[self.unit], garage_of(umpire.game)
        if led := garage.owned(unit, "led"):
            park(umpire, unit, led)
            text = f"{unit.name} left {counted(led)} behind to fight on foot."
            umpire.log(text, "MC-17", "MC-15", side=unit.side, marks=spot(unit.centre))
        ridden = [machine for machine in garage.machines if machine.unit == unit.id and machine.state == "mounted"]
        if ridden and self.round > 1:
            park(umpire, unit, ridden)
            text = f"{unit.name} got off their machines to fight on."
            umpire.log(text, "MC-18", "MC-15", side=unit.side, marks=spot(unit.centre))
