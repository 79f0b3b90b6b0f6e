"""Sending part of a lasting team into a fight, and counting the cost afterwards."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.engine.campaigning import Casualties, Condition, Fielded
from app.engine.columns import Row
from app.engine.forces import Force
from app.rules.shadowrun.campaign.members import PHYSICAL, boxes, training
from app.rules.shadowrun.character import BOXES_FILLED
from app.rules.shadowrun.chronicle import fate_of
from app.rules.shadowrun.roster.rows import FIELDED, Team, paraded
from app.rules.shadowrun.scenario import Data, Scenario
from app.rules.shadowrun.state import BOXES, Fight, Unit
from app.rules.shadowrun.wounds import marked


def attacker(scenario: Scenario) -> str:
    """The pursuers in a chase, and whoever walks into an ambush."""
    defender = scenario.chase.quarry if scenario.chase else scenario.ambushers
    return next(side.id for side in scenario.sides if side.id != defender)


def force(team: Team, picked: Mapping[str, Condition]) -> Force:
    game, units = paraded(team)
    hurt: dict[str, Row] = {name: {"physical": _starting_boxes(condition)} for name, condition in picked.items()}
    rows = {key: [row | hurt[row["name"]] for row in team.force.rows(key) if row["name"] in picked] for key in FIELDED}
    people = [row | training(game, units[row["name"]], picked[row["name"]]).cells for row in rows["characters"]]
    rows["characters"] = _regrouped(people, picked)
    rows["arms"] = [row for row in team.force.rows("arms") if row["carrier"] in picked]
    return replace(team.force, tables={key: tuple(kept) for key, kept in rows.items()})


def _regrouped(people: list[Row], picked: Mapping[str, Condition]) -> list[Row]:
    """Whoever's mount stayed behind walks, and a passenger takes over from a driver who did."""
    driven, rows = {row.get("mount") for row in people if not row.get("passenger")}, []
    for row in people:
        if (mount := row.get("mount")) not in picked:
            row = row | {"mount": None, "passenger": False}
        elif mount not in driven:
            row = row | {"passenger": False}
            driven.add(mount)
        rows.append(row)
    return rows


def _starting_boxes(condition: Condition) -> int:
    return min(BOXES - 1, boxes(condition))


def seat_walkers(scenario: Scenario, fielded: Fielded[Data]) -> Scenario:
    """A chase leaves walkers behind, so they take whatever has no driver, and then the spare seats."""
    if not scenario.chase:
        return scenario
    own, ids = scenario.forces[fielded.side], fielded.ids
    seats = {ids[each.name]: each["seats"] for each in fielded.roster.rows("mounts", "vehicles") if each.name in ids}
    units = {unit.id: unit for unit in own.units}
    aboard = {key: sum(unit.mount == key for unit in own.units) for key in seats}
    for unit in (each for each in own.units if not each.mount and each.id not in seats):
        if free := [key for key in seats if aboard[key] < seats[key]]:
            key = min(free, key=aboard.__getitem__)
            units[unit.id] = replace(unit, mount=key, passenger=aboard[key] > 0, at=units[key].at)
            aboard[key] += 1
    return replace(scenario, forces=scenario.forces | {fielded.side: replace(own, units=tuple(units.values()))})


def casualties(game: Fight, fielded: Fielded[Data]) -> dict[str, Casualties]:
    return {
        name: _cost(_as_it_ended(game, game.units[key]), _starting_boxes(fielded.units[name]))
        for name, key in fielded.ids.items()
        if key in game.units
    }


def _as_it_ended(game: Fight, unit: Unit) -> Unit:
    """A fight can be given up while wounds still wait on a simultaneous action (SR-INIT-5)."""
    for wound in (each for each in game.progress.deferred if each.hit.victim == unit.id):
        unit = marked(unit, BOXES_FILLED[wound.level], wound.hit.stun)
    return unit


def _cost(unit: Unit, before: int) -> Casualties:
    """The living heal. A vehicle does not, so its damage is lost until it is paid for."""
    taken = min(BOXES, unit.physical) - before
    parts = {PHYSICAL: taken} if taken > 0 else {}
    if unit.dead or unit.profile.vehicle:
        return Casualties(lost=parts, fate=fate_of(unit))
    return Casualties(wounded=parts, fate=fate_of(unit))
