"""Putting a force into a scenario."""

from functools import partial
from math import dist

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.forces import file_under
from app.engine.state import PUBLIC
from app.engine.table.places import Zone, allows, no_room
from app.engine.table.shapes import Point
from app.rules.stargrunt.deployment import DECOY_RANGE, THRESHOLD, check_place
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.roster.rows import Platoon, batteries_of, own_design, placed_units
from app.rules.stargrunt.scenario import Placed, Scenario, lay_out

_APART = 6


def enlist(platoon: Platoon, scenario: Scenario, side: str) -> Scenario:
    """A side that enters on turn 1 cannot hide, so it leaves its dummies behind (SG-HID-1)."""
    if (old := scenario.forces.get(side)) is None:
        raise Refusal("Give that side a baseline before giving it a force.")
    others = [unit for key, force in scenario.forces.items() if key != side for unit in force.units]
    theirs = tuple(each for each in scenario.batteries if each.side != side)
    taken = {unit.id for unit in others} | {each.id for each in theirs}
    batteries = batteries_of(platoon, side, taken)
    retired = {unit.design for unit in old.units} - {unit.design for unit in others}
    vehicles = {key: design for key, design in scenario.vehicles.items() if key not in retired}
    ids, stock = platoon.ids("designs"), platoon.data.vehicles
    designs = {
        each.name: file_under(ids[each.name], own_design(platoon, each), vehicles, stock)
        for each in platoon.rows("designs")
    }
    units = placed_units(platoon, taken | {each.id for each in batteries.values()}, designs, batteries)
    if not old.zone:
        units = [replace(unit, hidden=False) for unit in units if unit.role != "dummy"]
    sides = [each.id for each in scenario.sides]
    support = sorted((*theirs, *batteries.values()), key=lambda each: each.side != sides[0])
    scenario = replace(scenario, vehicles=vehicles, batteries=tuple(support))
    trial = replace(scenario, forces={side: replace(old, units=tuple(units))})
    field = Field(lay_out(trial, platoon.data, platoon.options))
    zone = Zone(scenario.table, old.baseline, old.zone or THRESHOLD, [unit.at for unit in old.units])
    placed = _place(field, zone, units, {unit.id: unit.at for unit in old.units})
    return replace(scenario, forces=scenario.forces | {side: replace(old, units=placed)})


def _place(field: Field, zone: Zone, units: list[Placed], before: dict[str, Point]) -> tuple[Placed, ...]:
    """With no cover left to hide in, a unit starts in the open and a dummy is left out."""
    placed: dict[str, Placed] = {}

    def check(unit: Placed, at: Point) -> None:
        piece = field.units[unit.id]
        check_place(field, piece if unit.hidden or unit.role == "dummy" else replace(piece, seen_by=PUBLIC), at)
        if unit.decoy_for and (unit.decoy_for not in placed or dist(at, placed[unit.decoy_for].at) > DECOY_RANGE):
            raise Refusal("A decoy stays near its sniper.", "SG-SNP-3")

    def stand(unit: Placed, at: Point) -> None:
        placed[unit.id] = replace(unit, at=at)
        zone.taken.append(at)

    standing = sorted(
        (unit for unit in units if not unit.aboard), key=lambda unit: (unit.role == "dummy", not unit.hidden)
    )
    for unit in standing:
        if unit.id in before and allows(partial(check, unit), before[unit.id]):
            stand(unit, before[unit.id])
    for unit in [each for each in standing if each.id not in placed]:
        for attempt in dict.fromkeys((unit, replace(unit, hidden=False))):
            if at := zone.find(partial(check, attempt), _APART):
                stand(attempt, at)
                break
        if unit.id not in placed and unit.role != "dummy":
            raise no_room(unit.name, "SG-UNIT-6")
    placed |= {unit.id: replace(unit, at=placed[unit.aboard].at) for unit in units if unit.aboard}
    return tuple(placed[unit.id] for unit in units if unit.id in placed)
