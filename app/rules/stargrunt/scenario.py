"""The format of data and scenario files, and laying a scenario out on the table."""

from difflib import get_close_matches
from typing import Annotated, Literal, get_args

from msgspec import Meta

from app.engine import system
from app.engine.errors import Refusal, listing
from app.engine.state import PUBLIC, Game, Id, Name, Record
from app.engine.table.baselines import BEARINGS, Edge
from app.engine.table.shapes import Point
from app.engine.table.terrain import Tabletop
from app.rules.stargrunt.artillery.state import LEVELS, Battery
from app.rules.stargrunt.field import OPEN
from app.rules.stargrunt.formation import cluster, column
from app.rules.stargrunt.state import (
    QUALITIES,
    Arm,
    Battle,
    Confidence,
    Die,
    Figure,
    Leadership,
    Motivation,
    Objective,
    Progress,
    Setup,
    Terrain,
    Troops,
    Unit,
    Weapon,
)
from app.rules.stargrunt.vehicles.state import Design, Vehicle

LARGEST_GROUP = 30
CREW_ARMOUR: Die = 4
_FATIGUE = {"fresh": Confidence.CONFIDENT, "tired": Confidence.STEADY, "exhausted": Confidence.SHAKEN}
_TRAITS = ("sniper", "smoke", "terror", "amphibious", "medical", "medic", "observer", "packed", "squad-crewed")


class Data(Record, frozen=True):
    weapons: dict[Id, Weapon]
    troops: dict[Id, Troops]
    terrain: dict[Id, Terrain]
    vehicles: dict[Id, Design]


class Troopers(Record, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=LARGEST_GROUP)] = 1
    arms: tuple[Id, ...] = ("advanced-rifle",)
    traits: tuple[Id, ...] = ()
    # A campaign's label, which these figures keep when they are detached or regroup.
    tag: Name | None = None


# SG-VEH-6
_CREW = (Troopers(count=2, arms=("light-autopistol",)),)


class Placed(Record, frozen=True, kw_only=True):
    """`at` is the suggested centre. List riflemen first: the last figure is the leader."""

    id: Id
    name: Name
    at: Point
    role: Literal["squad", "individual", "vehicle", "dummy"] = "squad"
    figures: tuple[Troopers, ...] = ()
    troops: Id = "infantry"
    armour: Die | None = None
    quality: Literal["untrained", "green", "regular", "veteran", "elite"] = "regular"
    leadership: Leadership = 2
    fatigue: Literal["fresh", "tired", "exhausted"] = "fresh"
    sensors: Die = 6
    level: Literal["squad", "platoon", "company", "battalion", "regiment"] = "squad"
    commander: Id | None = None
    design: Id | None = None
    aboard: Id | None = None
    hidden: bool = False
    decoy_for: Id | None = None
    travelling: bool = False
    traits: tuple[Id, ...] = ()
    # A campaign's label for its vehicle.
    tag: Name | None = None


class Force(Record, frozen=True, kw_only=True):
    """With no `zone`, the force enters over its baseline on turn 1."""

    baseline: Edge
    zone: Annotated[float, Meta(gt=0, le=1000)] | None = None
    motivation: Motivation = "medium"
    # For all its infantry and dummies alike, so that it tells nothing (SG-HID-5).
    in_position: bool = False
    units: tuple[Placed, ...]


class Scenario(system.Scenario, frozen=True, kw_only=True):
    table: Tabletop
    forces: dict[Id, Force]
    objectives: tuple[Objective, ...] = ()
    batteries: tuple[Battery, ...] = ()
    turns: Annotated[int, Meta(ge=1, le=100)] = 12
    # Designs of its own, beside those of the data files.
    vehicles: dict[Id, Design] = {}


def lay_out(scenario: Scenario, data: Data, options: dict[str, str]) -> Battle:
    placed = [(side, force, each) for side, force in scenario.forces.items() for each in force.units]
    units = {each.id: _unit(side, force, each) for side, force, each in placed}
    if len(units) < len(placed) or any(key.startswith("marker-") for key in units):
        raise Refusal("Each unit needs an id of its own, that does not start with marker-.")
    for _, _, each in placed:
        _check_unit(scenario, units, each)
    kinds = {OPEN, *(feature.kind for feature in scenario.table.features)}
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
        troops=data.troops,
        designs=data.vehicles | scenario.vehicles,
        batteries=scenario.batteries,
        baselines={side: force.baseline for side, force in scenario.forces.items()},
        zones={side: force.zone for side, force in scenario.forces.items() if force.zone},
        objectives=scenario.objectives,
        turns=scenario.turns,
    )
    return Game(setup=setup, progress=Progress(), units=dict(sorted(units.items())))


def _check_unit(scenario: Scenario, units: dict[str, Unit], placed: Placed) -> None:
    """Slips that would otherwise pass in silence. A trait unlike any of ours may be a module's."""
    unit, above = units[placed.id], units.get(placed.commander or "")
    if above and (above.side != unit.side or above.level <= unit.level):
        raise Refusal(
            f"{above.name} cannot command {unit.name}. It needs the same side and a higher level.", "SG-UNIT-2"
        )
    traits = (*placed.traits, *(trait for group in placed.figures for trait in group.traits))
    check_traits(unit.name, traits, tuple(each.id for each in scenario.batteries if each.side == unit.side))


def check_traits(name: str, traits: tuple[str, ...], batteries: tuple[str, ...] = ()) -> None:
    known = [*_TRAITS, *(f"observer-{battery}" for battery in batteries)]
    for trait in traits:
        if trait not in known and (meant := get_close_matches(trait, known, 1, 0.85)):
            raise Refusal(f"{name} has the trait {trait!r}. Did you mean {meant[0]!r}?")


def _unit(side: str, force: Force, placed: Placed) -> Unit:
    facing = (BEARINGS[force.baseline] + 180) % 360
    groups = _CREW if placed.design else (Troopers(),)
    armour: Die = CREW_ARMOUR if placed.design else 6
    kit = [group for group in placed.figures or groups for _ in range(group.count)]
    if placed.design or placed.aboard:
        places = [placed.at] * len(kit)
    else:
        places = column(placed.at, len(kit), facing) if placed.travelling else cluster(placed.at, len(kit))
    figures = tuple(
        Figure(
            id=n,
            at=at,
            arms=tuple(map(Arm, group.arms)),
            armour=placed.armour or armour,
            leader=n == len(kit),
            traits=group.traits,
            tag=group.tag,
        )
        for n, (group, at) in enumerate(zip(kit, places, strict=True), 1)
    )
    return Unit(
        id=placed.id,
        name=placed.name,
        side=side,
        seen_by=side if placed.hidden or placed.role == "dummy" else PUBLIC,
        role="vehicle" if placed.design else placed.role,
        status="aboard" if placed.aboard else "on_table" if force.zone else "to_enter",
        troops=placed.troops,
        quality=next(die for die in get_args(Die) if QUALITIES[die] == placed.quality),
        leadership=placed.leadership,
        confidence=_FATIGUE[placed.fatigue],
        best_confidence=_FATIGUE[placed.fatigue],
        motivation=force.motivation,
        sensors=placed.sensors,
        level=LEVELS.index(placed.level),
        commander=placed.commander,
        figures=figures,
        facing=facing,
        traits=placed.traits,
        vehicle=Vehicle(design=placed.design, tag=placed.tag) if placed.design else None,
        aboard=placed.aboard,
        decoy_for=placed.decoy_for,
        in_position=force.in_position and not placed.design and not placed.aboard,
        travelling=placed.travelling,
    )
