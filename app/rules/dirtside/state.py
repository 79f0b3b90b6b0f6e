"""The records of a Dirtside battle. Distances are inches.

A unit and each of its elements are records of their own, since one element can be seen while another is not.
"""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from app.engine import state
from app.engine.orders import Spot
from app.engine.state import Game, Id, Name, Record
from app.engine.table.baselines import Edge
from app.engine.table.shapes import Point
from app.engine.table.terrain import Feature, Tabletop
from app.engine.umpire import Umpire as EngineUmpire
from app.rules.dirtside.equipment import Ammunition, Design, Inches, Limits, Mobility, Small, Terrain, Troops, Weapon

Quality = Literal[6, 8, 10]
QUALITIES: dict[Quality, str] = {6: "green", 8: "regular", 10: "veteran"}
Leadership = Annotated[int, Meta(ge=1, le=3)]
Bearing = Annotated[float, Meta(ge=0, le=360)]
Role = Literal["rifle", "assault", "apsw", "gms", "observer", "engineer", "lad"]
Posture = Literal["hull_down", "turret_down"]
Gait = Literal["normal", "travel", "run", "evade", "charge", "fall_back", "occupy"]
# The side of whatever belongs to neither.
NEUTRAL = "nobody"
# The place of an element that starts off the table.
NOWHERE = (0, 0)


class Confidence(IntEnum):
    ROUTED = 0
    BROKEN = 1
    SHAKEN = 2
    STEADY = 3
    CONFIDENT = 4


class Preparation(Record, frozen=True):
    """Something that a side does to the ground before the battle, at a place or along a line. A module gives `kind`."""

    kind: Id
    points: Annotated[tuple[Spot, ...], Meta(min_length=1, max_length=12)]


class Neutral(Record, frozen=True, kw_only=True):
    """Something that belongs to neither side. The module that knows its design brings it into play."""

    design: Id
    at: Point


class Weakness(Record, frozen=True, kw_only=True):
    """A bridge that stands weakened before the battle, for a module to read. Only the referee is shown it."""

    site: Id
    # The class of vehicle that it still carries.
    bears: Annotated[int, Meta(ge=0, le=20)]
    # It falls when so many more have crossed, or so much time has passed.
    vehicles: Annotated[int, Meta(ge=1, le=1000)] | None = None
    minutes: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None


class Setup(state.Setup, frozen=True, kw_only=True):
    table: Tabletop
    terrain: dict[Id, Terrain]
    troops: dict[Id, Troops]
    weapons: dict[Id, Weapon]
    # Tables of ranges by weapon. The base game's is `land`.
    ranges: dict[Id, dict[Id, Limits]]
    mobility: dict[Id, Mobility]
    designs: dict[Id, Design]
    baselines: dict[Id, Edge]
    # How far from its baseline each side deploys.
    zones: dict[Id, Inches]
    # With none, the battle is an encounter.
    defender: Id | None = None
    turns: Annotated[int, Meta(ge=1, le=100)] = 12
    # Facts about the battlefield that modules read, such as the soil or the water.
    conditions: dict[Id, Id] = {}
    neutrals: Annotated[tuple[Neutral, ...], Meta(max_length=20)] = ()
    # By side: the preparations that the scenario suggests, and how much of each kind it allows.
    preparations: dict[Id, tuple[Preparation, ...]] = {}
    allowances: dict[Id, dict[Id, Small]] = {}
    weaknesses: Annotated[tuple[Weakness, ...], Meta(max_length=300)] = ()

    def opponent(self, side: str) -> str:
        return next(each.id for each in self.sides if each.id != side)


class Element(state.Unit, frozen=True, kw_only=True, tag="element", tag_field="piece"):
    """A vehicle, which has a `design`, or an infantry team, which has `troops`."""

    unit: Id
    at: Point
    facing: Bearing = 0
    design: Id | None = None
    troops: Id | None = None
    role: Role = "rifle"
    cavalry: bool = False
    traits: tuple[Id, ...] = ()
    # `off_table` is for aircraft and distant guns. One that is `gone` has fled or surrendered.
    status: Literal["on_table", "aboard", "off_table", "destroyed", "gone"] = "on_table"
    # Why one that is gone will never be back. A gun that is destroyed off the table leaves no wreck on it.
    lost_as: Literal["destroyed", "surrendered"] | None = None
    carrier: Id | None = None

    damaged: bool = False
    immobilised: bool = False
    systems_down: bool = False
    # It has been damaged or destroyed at some time, and so counts towards its unit's losses.
    casualty: bool = False
    mode: Literal["grounded", "low", "high"] = "grounded"
    popped_up: bool = False
    posture: Posture | None = None
    dug_in: bool = False
    sensors_on: bool = False
    # How many ends of its own activations its puff of smoke will see.
    puff: Small = 0
    # The deadfall ordnance, or a minelayer's mines, that it has left.
    loads: tuple[Ammunition, ...] = ()

    # The rest is cleared when its unit's activation ends.
    acted: bool = False
    moved: bool = False
    spent: float = 0
    # It fired without the moving penalty, and so keeps to half its BMF (DS-FIRE-8).
    held_to_half: bool = False
    # How far along its present move it is, and whether something has ended that early.
    travelled: float = 0
    halted: bool = False
    # The keys of the encounters that are behind it.
    met: tuple[str, ...] = ()

    @property
    def goes_with(self) -> str:
        return self.unit

    @property
    def is_live(self) -> bool:
        return self.status not in ("destroyed", "gone")

    @property
    def is_airborne(self) -> bool:
        return self.mode != "grounded"


class Activation(Record, frozen=True, kw_only=True):
    """DS-TURN-7: those who act first, then the moves, then those who act second."""

    stage: Literal["first", "moves", "second", "over"] = "first"
    # The kinds of order given so far.
    done: tuple[str, ...] = ()
    # The stages in which it has fired.
    volleys: tuple[str, ...] = ()
    gait: Gait = "normal"
    # The outcome of its reaction test to move, once taken.
    obeyed: bool | None = None
    advanced: bool = False
    # It came under fire during this activation, so the marker stays.
    marked: bool = False
    # It can still move, but has no combat action.
    disarmed: bool = False

    def with_volley(self) -> "Activation":
        """A second volley with no move between is that of the elements which act second."""
        stage = "second" if self.stage in self.volleys else self.stage
        return replace(self, stage=stage, volleys=(*self.volleys, stage))

    # It has won another activation by following through, and the objective that this makes it head for (DS-CA-2).
    again: bool = False
    towards: Id | None = None


class Blow(Record, frozen=True, kw_only=True):
    """What the attack now being resolved has done to a unit. Its tests are taken when the attack is over."""

    casualties: tuple[Id, ...] = ()
    first_blood: bool = False
    # Dismounted infantry under artillery or air attack.
    shelled: bool = False


class Firing(Record, frozen=True, kw_only=True):
    """When a battery last fired, where its guns stood, and how often they have fired from there (DS-ART-7)."""

    turn: Small
    places: dict[Id, Point]
    times: Annotated[int, Meta(ge=1)] = 1


class Unit(state.Unit, frozen=True, kw_only=True, tag="unit", tag_field="piece"):
    quality: Quality = 8
    leadership: Leadership = 2
    confidence: Confidence = Confidence.CONFIDENT
    command: bool = False
    traits: tuple[Id, ...] = ()
    # Nothing is left of it.
    gone: bool = False
    # The face-down marker that stands for it.
    under: Id | None = None
    # The unit that all its elements have joined, and the one whose carriers it is (DS-UNIT-4, DS-UNIT-6).
    merged_into: Id | None = None
    split_from: Id | None = None

    activated: bool = False
    acting: Activation | None = None
    under_fire: bool = False
    panicked: bool = False
    panic_tested: bool = False
    evading: bool = False
    # In its last activation.
    advanced: bool = False
    # The turn in which each enemy unit last attacked it.
    attacked_by: dict[Id, Small] = {}
    # The last turn in which it followed through.
    followed_through: int = 0
    blow: Blow | None = None
    fired: Firing | None = None
    # The turn in which each ADS last engaged it, and whether air defence has ever driven it out of high mode.
    engaged_by: dict[Id, Small] = {}
    forced_low: bool = False


class Objective(Record, frozen=True, kw_only=True):
    """Its value is on a secret marker."""

    id: Id
    name: Name
    at: Point
    placed_by: Id
    holder: Id | None = None


class Cloud(Record, frozen=True, kw_only=True):
    """Smoke, from its upwind end to its downwind one."""

    start: Point
    end: Point
    turn: Small


class Mission(Record, frozen=True, kw_only=True):
    """Fire that has been called and has yet to land. Its round is on a secret marker."""

    battery: Id
    spotter: Id
    # The impact markers: one for a converged sheaf, and two for an open one.
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=2)]
    turn: Small
    # The die of the call, unless the guns spotted for themselves.
    die: Literal[6, 8, 10, 12] | None = None


class Minefield(Record, frozen=True, kw_only=True):
    """What a face-down one holds is on a secret marker with the same id."""

    id: Id
    name: Name
    side: Id
    at: Point
    kind: Literal["face_down", "mines", "jumping"] = "mines"
    # The minelayer that has yet to get clear of it.
    layer: Id | None = None


class Progress(state.Progress, frozen=True, kw_only=True):
    """Everyone sees all of this, so nothing here names a hidden unit."""

    phase: Literal["set_up", "deployment", "opening", "activations", "end"] = "set_up"
    # The side that activates or, once it has, did so last.
    side: Id | None = None
    # That side has the next go.
    again: bool = False
    finished: tuple[Id, ...] = ()
    objectives: tuple[Objective, ...] = ()
    # By side: how many units are hidden, and how many of those have yet to activate. DS-TURN-4 makes both known.
    # A side that hides only parts of units has a count of none.
    hidden: dict[Id, tuple[Small, Small]] = {}
    # Some element is unseen, with no marker.
    unseen: bool = False
    # The turn in which each side lost its command.
    leaderless: dict[Id, Small] = {}
    clouds: tuple[Cloud, ...] = ()
    # The hour of the clock that it blows towards, with 12 to the north.
    wind: Annotated[int, Meta(ge=1, le=12)] | None = None
    missions: tuple[Mission, ...] = ()
    minefields: Annotated[tuple[Minefield, ...], Meta(max_length=1000)] = ()
    # Terrain made in play, and the numbers (from 0) of the table's own features that have been destroyed.
    works: Annotated[tuple[Feature, ...], Meta(max_length=2000)] = ()
    razed: tuple[int, ...] = ()


Piece = Unit | Element
Battle = Game[Setup, Progress, Piece]
Umpire = EngineUmpire[Setup, Progress, Piece]
