"""The format of data and scenario files, and laying a scenario out on the table."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from app.engine import system
from app.engine.errors import Refusal, listing
from app.engine.state import REFEREE, Game, Id, Marker, Name, Record
from app.engine.table.baselines import BEARINGS, Edge, across
from app.engine.table.shapes import Point, mean, place, rounded
from app.engine.table.terrain import Tabletop
from app.rules.dirtside.artillery.ammunition import HELD, READY, SPARE, STANDARD_LOAD, check_load, markers_for
from app.rules.dirtside.deployment import DUG_IN_AT_START, FACE_DOWN_AT_START
from app.rules.dirtside.equipment import Ammunition, Data, Design, Inches, Small
from app.rules.dirtside.field import Field
from app.rules.dirtside.formation import laid_out, spacing_of
from app.rules.dirtside.hidden import DUMMY, marker_place
from app.rules.dirtside.leaders import leader_marker
from app.rules.dirtside.mines.fields import pre_laid
from app.rules.dirtside.muster import UNDRAWN
from app.rules.dirtside.objectives import POOL, value_marker
from app.rules.dirtside.state import (
    NOWHERE,
    QUALITIES,
    Battle,
    Bearing,
    Confidence,
    Element,
    Leadership,
    Neutral,
    Objective,
    Piece,
    Posture,
    Preparation,
    Progress,
    Role,
    Setup,
    Unit,
    Weakness,
)

ATTACKERS_ZONE = 6.0


class Group(Record, frozen=True, kw_only=True):
    """Like elements: vehicles of a `design`, or teams of `troops`. `mounted` teams fill the unit's carriers."""

    count: Annotated[int, Meta(ge=1, le=20)] = 1
    design: Id | None = None
    troops: Id | None = None
    role: Role = "rifle"
    cavalry: bool = False
    mounted: bool = False
    mode: Literal["grounded", "low", "high"] = "grounded"
    sensors_on: bool = False
    # Each one's deadfall ordnance. Left out, it is as much as the design holds, MAK and HEF in turn.
    loads: tuple[Literal["hef", "mak"], ...] | None = None
    traits: tuple[Id, ...] = ()
    # Exact places, one for each, instead of places in the unit's formation.
    at: tuple[Point, ...] = ()


class Placed(Record, frozen=True, kw_only=True):
    """`at` is the suggested centre; a unit with none is off the table. Its elements are numbered from 1, as listed."""

    id: Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]*\Z", max_length=32)]
    name: Annotated[str, Meta(min_length=1, max_length=70)]
    at: Point | None = None
    elements: Annotated[tuple[Group, ...], Meta(min_length=1, max_length=20)]
    quality: Literal["green", "regular", "veteran", "drawn"] = "regular"
    leadership: Leadership = 2
    confidence: Literal["confident", "steady", "shaken", "broken"] = "confident"
    command: bool = False
    formation: Literal["line", "column", "close"] = "line"
    facing: Bearing | None = None
    posture: Posture | None = None
    hidden: bool = False
    dug_in: bool = False
    # The number of its leader. Anyone can read a scenario, so leave it out to have one drawn by lot.
    leader: Annotated[int, Meta(ge=1, le=400)] | None = None
    # A battery's ready markers (if left out, one each of HEF, MAK and smoke), and those in its cargo vehicles.
    ammunition: Annotated[tuple[Ammunition, ...], Meta(max_length=HELD)] | None = None
    spares: Annotated[tuple[Ammunition, ...], Meta(max_length=12)] = ()
    traits: tuple[Id, ...] = ()


class Prize(Record, frozen=True, kw_only=True):
    """An objective. Leave its value out to have it drawn from the pool."""

    name: Name
    at: Point
    value: Annotated[int, Meta(ge=1, le=3)] | None = None


class Mined(Record, frozen=True, kw_only=True):
    """A pre-laid minefield. Anyone can read a scenario, so its owner can move it at deployment."""

    at: Point
    kind: Literal["mines", "jumping", "dummy"] = "mines"


class Force(Record, frozen=True, kw_only=True):
    baseline: Edge
    # How far from its baseline it deploys, if not as DS-TURN-2 says.
    zone: Inches | None = None
    units: Annotated[tuple[Placed, ...], Meta(max_length=40)]
    objectives: Annotated[tuple[Prize, ...], Meta(max_length=len(POOL) // 2)] = ()
    dummies: Annotated[tuple[Point, ...], Meta(max_length=20)] = ()
    minefields: Annotated[tuple[Mined, ...], Meta(max_length=40)] = ()
    # For a module to read: what it is suggested that the side prepares, and the most of each kind that it may.
    preparations: Annotated[tuple[Preparation, ...], Meta(max_length=40)] = ()
    allowances: dict[Id, Small] = {}


class Scenario(system.Scenario, frozen=True, kw_only=True):
    table: Tabletop
    forces: dict[Id, Force]
    defender: Id | None = None
    turns: Annotated[int, Meta(ge=1, le=100)] = 12
    conditions: dict[Id, Id] = {}
    # The hour of the clock that the wind blows towards, if it is not to be rolled.
    wind: Annotated[int, Meta(ge=1, le=12)] | None = None
    neutrals: Annotated[tuple[Neutral, ...], Meta(max_length=20)] = ()
    weaknesses: Annotated[tuple[Weakness, ...], Meta(max_length=300)] = ()
    # Designs of its own, beside those of the data files.
    vehicles: dict[Id, Design] = {}


def lay_out(scenario: Scenario, data: Data, options: dict[str, str]) -> Battle:
    setup = _setup(scenario, data, options)
    pieces: list[Piece] = []
    markers: list[Marker] = []
    objectives: list[Objective] = []
    for side, force in scenario.forces.items():
        for placed in force.units:
            elements = _elements(setup, side, placed)
            pieces += [unit := _unit(setup, side, placed), *elements]
            markers += _ammunition(setup, placed, unit)
            if placed.leader and placed.leader > len(elements):
                raise Refusal(f"{placed.name} has {len(elements)} elements, so its leader cannot be {placed.leader}.")
            markers += [leader_marker(elements[placed.leader - 1])] if placed.leader else []
        for number, at in enumerate(force.dummies, 1):
            markers.append(
                Marker(id=f"{DUMMY}-{number}", kind=DUMMY, label="Dummy", at=place(marker_place(at)), seen_by=side)
            )
        markers += [pre_laid(side, number, each.at, each.kind) for number, each in enumerate(force.minefields, 1)]
        for prize in force.objectives:
            key = f"objective-{len(objectives) + 1}"
            objectives.append(Objective(id=key, name=prize.name, at=prize.at, placed_by=side, holder=setup.defender))
            markers += [value_marker(key, prize.value, REFEREE)] if prize.value else []
    units = {piece.id: piece for piece in sorted(pieces, key=lambda piece: piece.id)}
    if len(units) < len(pieces) or any(
        key.startswith(("marker-", "objective-", "dummy-", "neutral-")) for key in units
    ):
        raise Refusal("Each unit needs an id of its own, not starting with marker-, objective-, dummy- or neutral-.")
    by_id = {marker.id: marker for marker in sorted(markers, key=lambda marker: marker.id)}
    progress = Progress(objectives=tuple(objectives), wind=scenario.wind)
    field = Field(Game(setup=setup, progress=progress, units=units, markers=by_id))
    for unit in field.units.values():
        check_load(field, unit)
    return field.game


def _ammunition(setup: Setup, placed: Placed, unit: Unit) -> list[Marker]:
    has_guns = any(setup.designs[group.design].artillery for group in placed.elements if group.design)
    ready = STANDARD_LOAD * has_guns if placed.ammunition is None else placed.ammunition
    return markers_for(unit, READY, ready) + markers_for(unit, SPARE, placed.spares)


def _loads(setup: Setup, placed: Placed, group: Group) -> tuple[Ammunition, ...]:
    design = setup.designs.get(group.design or "")
    room = design.dfo_loads if design else 0
    if len(group.loads or ()) > room:
        raise Refusal(f"{placed.name}: that group has room for {room} loads of deadfall ordnance.", "DS-AIR-2")
    usual: tuple[Ammunition, ...] = ("mak", "hef")
    loads = (usual * room)[:room] if group.loads is None else group.loads
    return (*loads, "mines") if design and design.minelayer else loads


def _setup(scenario: Scenario, data: Data, options: dict[str, str]) -> Setup:
    if unknown := {feature.kind for feature in scenario.table.features} - set(data.terrain):
        raise Refusal(f"There is no terrain {min(unknown)!r}. Use {listing(data.terrain)}.")
    zones = {}
    for side, force in scenario.forces.items():
        lying = [*((each.name, each.at) for each in force.objectives), *(("A dummy", at) for at in force.dummies)]
        for name, (x, y) in lying:
            if not (0 <= x <= scenario.table.width and 0 <= y <= scenario.table.depth):
                raise Refusal(f"{name} is off the table.")
        is_defending = side == scenario.defender
        if not is_defending and (force.dummies or any(each.hidden or each.dug_in for each in force.units)):
            raise Refusal("Only a defender starts hidden or dug in, or has dummies. Name the defender.", "DS-HID-1")
        zones[side] = force.zone or (
            round(2 * across(scenario.table, force.baseline) / 3, 2) if is_defending else ATTACKERS_ZONE
        )
    # Whole tables are copied, since a list of only what is used would tell what is hidden.
    return Setup(
        scenario=scenario.id,
        name=scenario.name,
        summary=scenario.summary,
        teaching=scenario.teaching,
        sides=scenario.sides,
        options=options,
        table=scenario.table,
        terrain=data.terrain,
        troops=data.troops,
        weapons=data.weapons,
        ranges=data.ranges,
        mobility=data.mobility,
        designs=data.vehicles | scenario.vehicles,
        baselines={side: force.baseline for side, force in scenario.forces.items()},
        zones=zones,
        defender=scenario.defender,
        turns=scenario.turns,
        conditions=scenario.conditions,
        neutrals=scenario.neutrals,
        weaknesses=scenario.weaknesses,
        preparations={side: force.preparations for side, force in scenario.forces.items() if force.preparations},
        allowances={side: force.allowances for side, force in scenario.forces.items() if force.allowances},
    )


def _unit(setup: Setup, side: str, placed: Placed) -> Unit:
    starts = [FACE_DOWN_AT_START] * placed.hidden + [DUG_IN_AT_START] * placed.dug_in
    return Unit(
        id=placed.id,
        name=placed.name,
        side=side,
        seen_by=side,
        quality=next((die for die, name in QUALITIES.items() if name == placed.quality), 8),
        leadership=placed.leadership,
        confidence=Confidence[placed.confidence.upper()],
        command=placed.command,
        traits=(*placed.traits, *starts, *[UNDRAWN] * (placed.quality == "drawn")),
    )


def _elements(setup: Setup, side: str, placed: Placed) -> list[Element]:
    facing = (BEARINGS[setup.baselines[side]] + 180) % 360 if placed.facing is None else placed.facing
    listed = [(group, index) for group in placed.elements for index in range(group.count)]
    elements = []
    for number, (group, index) in enumerate(listed, 1):
        _check_group(setup, placed, group)
        element = Element(
            id=f"{placed.id}-{number}",
            name=f"{placed.name} {number}",
            side=side,
            seen_by=side,
            unit=placed.id,
            at=group.at[index] if group.at else placed.at or NOWHERE,
            facing=facing,
            design=group.design,
            troops=group.troops,
            role=group.role,
            cavalry=group.cavalry,
            traits=group.traits,
            status="aboard" if group.mounted else "on_table" if placed.at or group.at else "off_table",
            mode=group.mode,
            sensors_on=group.sensors_on,
            loads=_loads(setup, placed, group),
            posture=placed.posture if group.design else None,
        )
        elements.append(element)
    loose = [
        each for each, (group, _) in zip(elements, listed, strict=True) if each.status == "on_table" and not group.at
    ]
    places = _formed_up(loose, placed, facing) if loose else {}
    return _mounted(setup, placed, [replace(each, at=places.get(each.id, each.at)) for each in elements])


def _check_group(setup: Setup, placed: Placed, group: Group) -> None:
    if bool(group.design) == bool(group.troops):
        raise Refusal(f"Each group of {placed.name} names either a design or troops.")
    if group.design and group.design not in setup.designs:
        raise Refusal(f"{placed.name}: there is no design {group.design!r}. Use {listing(setup.designs)}.")
    if group.troops and group.troops not in setup.troops:
        raise Refusal(f"{placed.name}: there are no troops {group.troops!r}. Use {listing(setup.troops)}.")
    way = setup.mobility.get(setup.designs[group.design].mobility) if group.design else None
    is_alone = group.count == len(placed.elements) == 1
    if way and way.kind == "aerospace" and (placed.at or group.at or group.mode != "grounded" or not is_alone):
        raise Refusal(f"{placed.name}: an aerospace craft is a unit by itself, with no place or mode.", "DS-AIR-1")
    if group.at and len(group.at) != group.count:
        raise Refusal(f"{placed.name}: give a place for each of a group's {group.count} elements, or for none.")


def _formed_up(elements: list[Element], placed: Placed, facing: float) -> dict[str, Point]:
    places = laid_out((0, 0), len(elements), facing, placed.formation, min(map(spacing_of, elements)))
    (x, y), middle = placed.at or (0, 0), mean(places)
    return {
        e.id: rounded((x + at[0] - middle[0], y + at[1] - middle[1])) for e, at in zip(elements, places, strict=True)
    }


def _mounted(setup: Setup, placed: Placed, elements: list[Element]) -> list[Element]:
    """Each team goes to the carrier with the most room left."""
    room = {each.id: setup.designs[each.design].teams for each in elements if each.design}
    by_id = {each.id: each for each in elements}
    for team in (each for each in elements if each.status == "aboard"):
        needs = 1 + setup.troops[team.troops].powered if team.troops else 99
        carrier = max(room, key=lambda key: room[key], default=None)
        if carrier is None or room[carrier] < needs:
            raise Refusal(f"{placed.name} has no carrier with room for {team.name}.", "DS-TRN-1")
        room[carrier] -= needs
        by_id[team.id] = replace(team, carrier=carrier, at=by_id[carrier].at)
    return list(by_id.values())
