"""Putting a force into a scenario."""

from collections.abc import Iterator
from functools import cache, partial

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.forces import file_under
from app.engine.table.places import Zone, allows, no_room
from app.engine.table.shapes import Point
from app.rules.dirtside.deployment import check_unit, could_conceal
from app.rules.dirtside.field import Field
from app.rules.dirtside.roster.rows import Army, own_design, placed_units
from app.rules.dirtside.scenario import Placed, Scenario, lay_out

_APART = 3.5


def enlist(army: Army, scenario: Scenario, side: str) -> Scenario:
    """Only a defender is hidden or dug in (DS-HID-1)."""
    if (old := scenario.forces.get(side)) is None:
        raise Refusal("Give that side a baseline before giving it a force.")
    others = [unit for key, force in scenario.forces.items() if key != side for unit in force.units]
    needed = {group.design for unit in others for group in unit.elements} | {each.design for each in scenario.neutrals}
    retired = {group.design for unit in old.units for group in unit.elements} - needed
    vehicles = {key: design for key, design in scenario.vehicles.items() if key not in retired}
    ids, stock = army.ids("designs"), army.data.vehicles
    own = {
        each.name: file_under(ids[each.name], own_design(army, each), vehicles, stock) for each in army.rows("designs")
    }
    units = placed_units(army, {unit.id for unit in others}, own)
    if side != scenario.defender:
        units = [replace(unit, hidden=False, dug_in=False) for unit in units]
    scenario = replace(scenario, vehicles=vehicles)
    placed = _Placing(army, scenario, side).all(units)
    return replace(scenario, forces=scenario.forces | {side: replace(old, units=placed)})


class _Placing:
    """Each place is tried by laying the unit out there, under the checks of deployment."""

    def __init__(self, army: Army, scenario: Scenario, side: str) -> None:
        self._army, self._side, self._old = army, side, scenario.forces[side]
        bare = {key: replace(force, units=(), objectives=()) for key, force in scenario.forces.items()}
        self._bare = replace(scenario, forces=bare)
        empty = Field(lay_out(self._bare, army.data, army.options))
        deep = empty.setup.zones[side]
        self._conceals = cache(partial(could_conceal, empty, side))
        self._zone = Zone(scenario.table, self._old.baseline, deep, [unit.at for unit in self._old.units if unit.at])

    def all(self, units: list[Placed]) -> tuple[Placed, ...]:
        placed = {unit.id: unit for unit in units if unit.at is None}
        before = {unit.id: unit for unit in self._old.units}
        for unit in (each for each in units if each.at and each.id in before):
            kept = _as_before(unit, before[unit.id])
            if (kept.at or any(group.at for group in kept.elements)) and allows(self._take, kept):
                placed[unit.id] = kept
        for unit in sorted((each for each in units if each.id not in placed), key=lambda each: not each.hidden):
            placed[unit.id] = self._somewhere(unit)
        return tuple(placed[unit.id] for unit in units)

    def _somewhere(self, unit: Placed) -> Placed:
        for attempt in _ways_to_stand(unit):
            if at := self._zone.find(partial(self._take_at, attempt), _APART):
                return replace(attempt, at=at)
        raise no_room(unit.name, "DS-TURN-2")

    def _take_at(self, unit: Placed, at: Point) -> None:
        if unit.hidden and not self._conceals(at):
            raise Refusal("There is no hiding there.", "DS-HID-2")
        self._take(replace(unit, at=at), apart=1)

    def _take(self, unit: Placed, apart: float = 0) -> None:
        force = replace(self._bare.forces[self._side], units=(unit,))
        game = lay_out(
            replace(self._bare, forces=self._bare.forces | {self._side: force}), self._army.data, self._army.options
        )
        field = Field(replace(game, modules=self._army.modules))
        check_unit(field, field.units[unit.id])
        if any(field.near(at, apart) for at in self._zone.taken if apart):
            raise Refusal("Another unit stands there.", "DS-GEN-2")
        self._zone.taken += [each.at for each in field.on_table]


def _as_before(unit: Placed, before: Placed) -> Placed:
    """With its namesake's place and facing, and each element's own place if it has as many."""
    groups = unit.elements
    if [group.count for group in groups] == [group.count for group in before.elements]:
        groups = tuple(replace(group, at=old.at) for group, old in zip(groups, before.elements, strict=True))
    return replace(unit, at=before.at, facing=before.facing, elements=groups)


def _ways_to_stand(unit: Placed) -> Iterator[Placed]:
    """If it fits nowhere as it is, it closes up, and then gives up hiding."""
    closed = replace(unit, formation="close")
    yield from dict.fromkeys((unit, closed, replace(unit, hidden=False), replace(closed, hidden=False)))
