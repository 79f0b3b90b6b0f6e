"""Putting a team into a scenario."""

from functools import partial

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.table.baselines import from_edge
from app.engine.table.places import Zone, allows, no_room
from app.engine.table.shapes import Point
from app.rules.shadowrun.deployment import check_place
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.roster.rows import Team, placed_units
from app.rules.shadowrun.scenario import Placed, Scenario, lay_out

_APART = 3
# A side with no zone starts about where its own characters did, or else within so many metres of its edge.
_USUAL_ZONE = 6


def enlist(team: Team, scenario: Scenario, side: str) -> Scenario:
    if (old := scenario.forces.get(side)) is None:
        raise Refusal("Give that side a baseline before giving it a team.")
    others = [unit for key, force in scenario.forces.items() if key != side for unit in force.units]
    retired = {unit.character or unit.vehicle for unit in old.units} - {
        unit.character or unit.vehicle for unit in others
    }
    characters = {key: row for key, row in scenario.characters.items() if key not in retired}
    vehicles = {key: row for key, row in scenario.vehicles.items() if key not in retired}
    units = placed_units(team, _places(others), characters, vehicles)
    scenario = replace(scenario, characters=characters, vehicles=vehicles)
    before = _places(list(old.units))
    if scenario.chase:
        if not team.rows("mounts", "vehicles"):
            raise Refusal(
                f"{scenario.name} is a chase, so {team.force.name} needs a vehicle or a mount. Bring one.", "SR-END-2"
            )
        places = {unit.id: before.get(unit.id, next(iter(before.values()), (0, 0))) for unit in units}
        units = [replace(unit, hidden=False) for unit in units]
    else:
        places = _on_the_table(team, scenario, side, units, before)
    placed = tuple(replace(unit, at=places[unit.mount or unit.id]) for unit in units)
    return replace(scenario, forces=scenario.forces | {side: replace(old, units=placed)})


def _places(units: list[Placed]) -> dict[str, Point]:
    """With the steed that a `mounted` character brings."""
    return {unit.id: unit.at for unit in units} | {f"{unit.id[:42]}-mount": unit.at for unit in units if unit.mounted}


def _on_the_table(
    team: Team, scenario: Scenario, side: str, units: list[Placed], before: dict[str, Point]
) -> dict[str, Point]:
    old = scenario.forces[side]
    deep = old.zone or max([_USUAL_ZONE, *(from_edge(scenario.table, old.baseline, at) for at in before.values())])
    trial = replace(scenario, forces={side: replace(old, zone=deep, units=tuple(units))})
    field, zone = (
        field_of(lay_out(trial, team.data, team.options)),
        Zone(scenario.table, old.baseline, deep, before.values()),
    )
    zone.taken += [unit.at for key, force in scenario.forces.items() if key != side for unit in force.units]
    checks = {unit.id: partial(check_place, field, field.units[unit.id]) for unit in units if not unit.mount}
    places = {key: before[key] for key, check in checks.items() if key in before and allows(check, before[key])}
    zone.taken += places.values()
    for key in [key for key in checks if key not in places]:
        if (at := zone.find(checks[key], _APART)) is None:
            raise no_room(field.units[key].name, "SR-SET-1")
        places[key] = at
        zone.taken.append(at)
    return places
