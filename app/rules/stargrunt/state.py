"""The records of a Stargrunt battle. Distances are inches."""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta

from app.engine import state
from app.engine.state import Game, Id, Name, Prose, Record
from app.engine.table.baselines import Edge
from app.engine.table.shapes import Point, mean
from app.engine.table.terrain import Tabletop
from app.engine.umpire import Umpire as EngineUmpire
from app.rules.stargrunt.artillery.state import Battery, Support
from app.rules.stargrunt.vehicles.state import Design, Vehicle

Die = Literal[4, 6, 8, 10, 12]
Small = Annotated[int, Meta(ge=0, le=99)]
Leadership = Annotated[int, Meta(ge=1, le=3)]
Motivation = Literal["low", "medium", "high"]
# A `marker` is a face-down marker that both sides see. Under it lies a hidden unit, or a hidden `dummy`.
Role = Literal["squad", "individual", "vehicle", "marker", "dummy"]
Condition = Literal["fit", "wounded", "stabilised", "suit_disabled", "captured", "dead"]

SNIPER = "sniper"
QUALITIES = {4: "untrained", 6: "green", 8: "regular", 10: "veteran", 12: "elite"}


class Confidence(IntEnum):
    ROUTED = 0
    BROKEN = 1
    SHAKEN = 2
    STEADY = 3
    CONFIDENT = 4


class Weapon(Record, frozen=True, kw_only=True):
    name: Name
    kind: Literal["small_arm", "support", "sniper", "missile", "heavy", "melee"]
    rule: str
    # A small arm's firepower for each figure; or the firepower die of anything else.
    firepower: Annotated[float, Meta(ge=0, le=12)] = 0
    die: Die | None = None
    impact: Die = 4
    times: Annotated[int, Meta(ge=1, le=20)] = 1
    weapon_class: Annotated[int, Meta(ge=1, le=5)] = 1
    close: bool = False
    anti_vehicle: bool = False
    shots: Small | None = None
    melee: Small = 0
    terror: bool = False


class Troops(Record, frozen=True, kw_only=True):
    """A base move is also the combat-move die."""

    name: Name
    move: Die
    encumbered: Die
    going: Id = "infantry"
    power_armour: bool = False


class Terrain(Record, frozen=True, kw_only=True):
    """`costs` and `tolls` go by column of SG-MOVE-4. A column that is left out of a table in use cannot pass."""

    name: Name
    text: Prose = ""
    looks: Id
    costs: dict[Id, Annotated[float, Meta(ge=1, le=10)]] = {}
    # Paid for crossing a wall or hedge, whose cover counts only against fire that crosses it.
    tolls: dict[Id, Annotated[float, Meta(ge=0, le=10)]] = {}
    road: bool = False
    cover: Annotated[int, Meta(ge=0, le=2)] = 0
    linear: bool = False
    wood: bool = False
    building: bool = False


class Objective(Record, frozen=True):
    name: Name
    at: Point


class Setup(state.Setup, frozen=True, kw_only=True):
    table: Tabletop
    terrain: dict[Id, Terrain]
    weapons: dict[Id, Weapon]
    troops: dict[Id, Troops]
    designs: dict[Id, Design] = {}
    batteries: tuple[Battery, ...] = ()
    baselines: dict[Id, Edge]
    # How far from its baseline a side deploys. A side that is not listed enters on turn 1.
    zones: dict[Id, Annotated[float, Meta(gt=0, le=1000)]] = {}
    objectives: tuple[Objective, ...] = ()
    turns: Annotated[int, Meta(ge=1, le=100)] = 12

    def opponent(self, side: str) -> str:
        return next(each.id for each in self.sides if each.id != side)


class Arm(Record, frozen=True):
    weapon: Id
    fired: Small = 0


class Figure(Record, frozen=True, kw_only=True):
    """`id` is unique in its unit and that unit's detachments."""

    id: Annotated[int, Meta(ge=0, le=9999)]
    at: Point
    arms: tuple[Arm, ...] = ()
    armour: Die = 6
    condition: Condition = "fit"
    leader: bool = False
    # A living casualty whom the unit is not carrying.
    left: bool = False
    traits: tuple[Id, ...] = ()
    # Whose he is in a campaign, whichever unit he ends the battle in.
    tag: Name | None = None

    @property
    def is_casualty(self) -> bool:
        """Living, and has to be carried."""
        return self.condition in ("wounded", "stabilised", "suit_disabled")


class Unit(state.Unit, frozen=True, kw_only=True):
    """Figures are in roster order, riflemen first and the leader last."""

    role: Role = "squad"
    status: Literal["to_enter", "on_table", "aboard", "gone"] = "on_table"
    troops: Id = "infantry"
    quality: Die = 8
    leadership: Leadership = 2
    confidence: Confidence = Confidence.CONFIDENT
    best_confidence: Confidence = Confidence.CONFIDENT
    motivation: Motivation = "medium"
    sensors: Die = 6
    # 0 for a squad, 1 for a platoon's command unit, and so on up.
    level: Annotated[int, Meta(ge=0, le=4)] = 0
    commander: Id | None = None
    figures: Annotated[tuple[Figure, ...], Meta(min_length=1, max_length=60)]
    facing: Annotated[float, Meta(ge=0, le=360)] = 0
    traits: tuple[Id, ...] = ()
    vehicle: Vehicle | None = None
    aboard: Id | None = None
    # For a detachment, the unit that it left.
    parent: Id | None = None
    # For a hidden unit or a dummy, its face-down marker; for a sniper's dummy, also that sniper.
    under: Id | None = None
    decoy_for: Id | None = None
    # For a face-down marker that has been turned up, what it is known to hide.
    turned_up: Name | None = None
    # What a map would show, as declared on a real table: an independent figure's squad, and being out of integrity.
    attached_to: Id | None = None
    scattered: bool = False

    # A marker for each suppression, naming the unit that caused it, or "" if no firer did.
    suppression: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    panic: Annotated[int, Meta(ge=0, le=3)] = 0
    in_position: bool = False
    travelling: bool = False
    activated: bool = False
    activations: Small = 0
    # Kinds of order that failed their test this turn (SG-MOR-7).
    failed: tuple[str, ...] = ()

    fired_on_by: tuple[str, ...] = ()
    was_suppressed: bool = False
    met_terror: bool = False
    panic_tested: bool = False
    abandoned_wounded: bool = False

    @property
    def fit(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.condition == "fit"]

    @property
    def carried(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.is_casualty and not figure.left]

    @property
    def centre(self) -> Point:
        return mean([figure.at for figure in self.fit or self.figures])

    @property
    def goes_with(self) -> str | None:
        return self.parent or self.decoy_for

    @property
    def is_real(self) -> bool:
        return self.role not in ("marker", "dummy")

    @property
    def is_infantry(self) -> bool:
        return self.role in ("squad", "individual")


class Activation(Record, frozen=True, kw_only=True):
    unit: Id
    actions: Small = 2
    # The kinds of order given so far, and how many of them were moves.
    done: tuple[str, ...] = ()
    moves: Small = 0
    # Whatever may be used only once in it, such as a figure's fire.
    used: tuple[str, ...] = ()
    disorganised: bool = False
    steeled: bool = False


class Progress(state.Progress, frozen=True, kw_only=True):
    phase: Literal["set_up", "deployment", "opening", "activations", "end"] = "set_up"
    # The side that activates or, once it has, did so last.
    side: Id | None = None
    # It goes again: at the start of a turn, and after reaction fire (SG-RF-2).
    again: bool = False
    finished: tuple[Id, ...] = ()
    # The last is acting. Those before it are commanders who have transferred an action.
    active: tuple[Activation, ...] = ()
    smoke: tuple[Point, ...] = ()
    # By side: how many units are hidden, and how many of those have yet to activate. SG-TURN-5 makes both known.
    hidden: dict[Id, tuple[Small, Small]] = {}
    support: Support = Support()


Battle = Game[Setup, Progress, Unit]
Umpire = EngineUmpire[Setup, Progress, Unit]
