"""The format of data and scenario files, and laying a scenario out on the table."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from app.engine import system
from app.engine.errors import Refusal, listing
from app.engine.state import PUBLIC, Game, Id, Name, Record
from app.engine.table.baselines import BEARINGS, Edge
from app.engine.table.shapes import Point
from app.engine.table.terrain import Tabletop
from app.rules.shadowrun.kit import (
    Ammunition,
    Armour,
    Gear,
    Metres,
    Profile,
    Skill,
    Terrain,
    Vehicle,
    Visibility,
    Weapon,
)
from app.rules.shadowrun.state import BOXES, CHASE, Arm, Chase, Fight, Progress, Setup, Unit


class Data(Record, frozen=True):
    characters: dict[Id, Profile]
    weapons: dict[Id, Weapon]
    ammunition: dict[Id, Ammunition]
    armour: dict[Id, Armour]
    gear: dict[Id, Gear]
    skills: dict[Id, Skill]
    terrain: dict[Id, Terrain]
    vehicles: dict[Id, Vehicle]


class Placed(Record, frozen=True, kw_only=True):
    """`character` is a row of characters.yaml, or of the scenario's own `characters`. `at` is the suggested place.

    `ready` lists the arms in hand, in place of the profile's. A second weapon of a kind has `-2` after its id.
    A vehicle has `vehicle`, a row of vehicles.yaml or of the scenario's `vehicles`, in place of `character`.
    Whoever has it as `mount` drives it, unless a `passenger`. In a chase, `at` is [metres along the line, 0].
    One that is `mounted` rides its profile's own `steed`, whose id is its own and `-mount`. `armour` replaces the
    profile's. `physical` is the boxes of damage that it starts with.
    """

    id: Id
    character: Id | None = None
    vehicle: Id | None = None
    name: Name | None = None
    at: Point
    ready: tuple[Id, ...] | None = None
    hidden: bool = False
    ambush: Metres = 0
    mount: Id | None = None
    passenger: bool = False
    mounted: bool = False
    armour: tuple[Id, ...] | None = None
    physical: Annotated[int, Meta(ge=0, le=BOXES - 1)] = 0


class Force(Record, frozen=True, kw_only=True):
    """With no `zone`, its characters start just where the scenario puts them."""

    baseline: Edge = "west"
    zone: Annotated[float, Meta(gt=0, le=1000)] | None = None
    units: tuple[Placed, ...]


class Scenario(system.Scenario, frozen=True, kw_only=True):
    # A chase has no use for one.
    table: Tabletop = Tabletop(width=100, depth=20)
    forces: dict[Id, Force]
    characters: dict[Id, Profile] = {}
    vehicles: dict[Id, Vehicle] = {}
    visibility: tuple[Visibility, ...] = ()
    surprise: bool = False
    ambushers: Id | None = None
    # With this the fight is a chase.
    chase: Chase | None = None
    turns: Annotated[int, Meta(ge=1, le=100)] = 10


def lay_out(scenario: Scenario, data: Data, options: dict[str, str]) -> Fight:
    listed = [(side, force, each) for side, force in scenario.forces.items() for each in force.units]
    placed = [(side, force, each) for side, force, row in listed for each in _with_steed(scenario, data, row)]
    units = {each.id: _unit(scenario, data, side, force, each) for side, force, each in placed}
    if len(units) < len(placed):
        raise Refusal("Each character needs an id of its own.")
    for rider in [unit for unit in units.values() if not unit.passenger]:
        if mount := units.get(rider.mount or ""):
            units[mount.id] = replace(mount, keeper=rider.id)
    kinds = {feature.kind for feature in scenario.table.features}
    if unknown := kinds - set(data.terrain):
        raise Refusal(f"There is no terrain {min(unknown)!r}. Use {listing(data.terrain)}.")
    # Whole tables are copied, since a list of only what is used would tell what is hidden.
    setup = Setup(
        scenario=scenario.id,
        name=scenario.name,
        summary=scenario.summary,
        teaching=scenario.teaching,
        sides=scenario.sides,
        options=options,
        table=scenario.table,
        terrain={key: kind for key, kind in data.terrain.items() if key in kinds},
        weapons=data.weapons,
        ammunition=data.ammunition,
        armour=data.armour,
        gear=data.gear,
        skills=data.skills,
        baselines={side: force.baseline for side, force in scenario.forces.items()},
        zones={side: force.zone for side, force in scenario.forces.items() if force.zone},
        visibility=scenario.visibility,
        surprise=scenario.surprise or scenario.ambushers is not None,
        ambushers=scenario.ambushers,
        arena=CHASE if scenario.chase else "table",
        chase=scenario.chase,
        turns=scenario.turns,
    )
    return Game(setup=setup, progress=Progress(arena=setup.arena), units=dict(sorted(units.items())))


def _with_steed(scenario: Scenario, data: Data, placed: Placed) -> tuple[Placed, ...]:
    if not placed.mounted:
        return (placed,)
    profile = _profile(scenario, data, placed)
    if profile.steed is None or placed.mount:
        raise Refusal(f"{placed.id} is `mounted` only with a `steed` of its own and no `mount`. Use one or the other.")
    steed = Placed(id=f"{placed.id[:42]}-mount", character=profile.steed, at=placed.at, hidden=placed.hidden)
    name = f"{(placed.name or profile.name)[:38]}'s {_profile(scenario, data, steed).name[:38].lower()}"
    return replace(placed, mount=steed.id), replace(steed, name=name)


def _vehicle(scenario: Scenario, data: Data, placed: Placed) -> Profile:
    """Its Threat Rating of 0 leaves it with no pools."""
    vehicles = data.vehicles | scenario.vehicles
    if placed.character or placed.vehicle not in vehicles:
        raise Refusal(f"{placed.id} is either a character or one of the vehicles {listing(vehicles)}.", "SR-VEH-1")
    row = vehicles[placed.vehicle]
    return Profile(
        name=row.name,
        body=row.body,
        quickness=0,
        strength=0,
        intelligence=0,
        willpower=0,
        threat=0,
        natural_armour=row.armour,
        vehicle=row,
    )


def _profile(scenario: Scenario, data: Data, placed: Placed) -> Profile:
    if placed.vehicle:
        return _vehicle(scenario, data, placed)
    profiles = data.characters | scenario.characters
    if placed.character not in profiles:
        raise Refusal(f"There is no character {placed.character!r}. Use {listing(profiles)}.")
    profile = profiles[placed.character]
    return profile if placed.armour is None else replace(profile, armour=placed.armour)


def _unit(scenario: Scenario, data: Data, side: str, force: Force, placed: Placed) -> Unit:
    profile = _profile(scenario, data, placed)
    arms = _arms(data, profile)
    if placed.ready is not None:
        if unknown := set(placed.ready) - {arm.id for arm in arms}:
            raise Refusal(f"{placed.id} has no {min(unknown)!r} to ready. Use {listing(arm.id for arm in arms)}.")
        arms = [replace(arm, ready=arm.id in placed.ready or not data.weapons[arm.weapon].hands) for arm in arms]
    return Unit(
        id=placed.id,
        name=placed.name or profile.name,
        side=side,
        seen_by=side if placed.hidden else PUBLIC,
        profile=profile,
        at=placed.at,
        heading=(BEARINGS[force.baseline] + 180) % 360,
        arms=tuple(arms),
        spare=profile.spare,
        physical=placed.physical,
        ambush=placed.ambush,
        mount=placed.mount,
        passenger=placed.passenger,
    )


def _arms(data: Data, profile: Profile) -> list[Arm]:
    arms: list[Arm] = []
    for carried in profile.arms:
        if (weapon := data.weapons.get(carried.weapon)) is None:
            raise Refusal(f"There is no weapon {carried.weapon!r}. Use {listing(data.weapons)}.")
        twins = sum(arm.weapon == carried.weapon for arm in arms)
        arm = Arm(
            id=f"{carried.weapon[:44]}-{twins + 1}" if twins else carried.weapon,
            weapon=carried.weapon,
            ready=carried.ready or not weapon.hands,
            mode=next(iter(weapon.modes), None),
            ammunition=carried.ammunition,
            rounds=weapon.capacity,
            smart=carried.smart,
            holster=carried.holster,
            focus=carried.focus,
        )
        arms.append(arm)
    return arms
