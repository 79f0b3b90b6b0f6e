"""The places where a module can change the base game, and the values that pass through them."""

from dataclasses import dataclass
from typing import Literal

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.modules import Hook
from app.engine.orders import Order
from app.engine.questions import AnyQuestion
from app.engine.real_table import Declaration, Offer
from app.engine.table.shapes import Path, Point
from app.engine.table.terrain import Feature
from app.engine.umpire import Step
from app.rules.dirtside.arms import Arm
from app.rules.dirtside.chits import Effect
from app.rules.dirtside.equipment import Design, Going, Round
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.state import Element, Unit, Weakness

# What a hit came from.
Cause = Literal["gun", "slam", "missile", "iavr", "small_arms", "assault", "artillery", "dfo", "mine", "other"]


@dataclass(frozen=True)
class Duty:
    """The only kinds of order open to a unit. If `compulsory`, its side cannot finish the turn without one."""

    text: str
    rule: str
    kinds: tuple[str, ...]
    compulsory: bool = False


@dataclass(frozen=True)
class Pace:
    """An element's undamaged BMF, its columns of the terrain table, and the share of its BMF that it may spend."""

    bmf: float
    columns: tuple[str, ...]
    rules: tuple[str, ...] = ()
    share: float = 1
    # The house rules that its BMF already allows for.
    house: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Passage:
    """An element crossing ground under these features. It has a heading only when it moves through a flow."""

    element: Element
    pace: Pace
    features: tuple[Feature, ...]
    heading: float | None


@dataclass(frozen=True)
class Footing:
    """`edge` marks an impassable wood, whose edge can still be entered."""

    going: Going
    rules: tuple[str, ...] = ()
    edge: bool = False


@dataclass(frozen=True)
class Walked:
    """A stretch of an element's move."""

    element: Element
    path: Path


@dataclass(frozen=True)
class Encounter:
    """What stops a move that far along a stretch, for a step. An element meets each key once an activation."""

    inches: float
    key: str
    step: Step


@dataclass(frozen=True)
class Engaging:
    firer: Element
    arm: Arm
    target: Element


@dataclass(frozen=True)
class Reach:
    """The upper limits of a weapon's bands."""

    limits: tuple[float, ...]
    rules: tuple[str, ...] = ()
    # The house rules that they already allow for.
    house: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Defence:
    """One of a target's dice."""

    die: int
    reason: str
    rule: str


@dataclass(frozen=True)
class Protection:
    """A target's secondary die, any further ones, and the cover that decides a firefight's colours."""

    secondary: Defence | None
    cover: Literal["open", "soft", "dug_in"]
    extra: tuple[Defence, ...] = ()
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Struck:
    """A draw of chits, with the element as it stood before."""

    element: Element
    at: Point
    cause: Cause
    effect: Effect
    # The side that drew.
    side: str


@dataclass(frozen=True)
class Landed:
    """A fire mission on the table. Its zone is all within `radius` of its impact point, or the line between its two."""

    side: str
    battery: str
    points: tuple[Point, ...]
    radius: float
    round: Round
    # The elements that were under it.
    struck: tuple[str, ...] = ()

    @property
    def effective(self) -> bool:
        """It was HEF or MAK, and drew chits."""
        return self.round in ("hef", "mak")


@dataclass(frozen=True)
class Smoke:
    """What the log calls smoke, and any further rules that it cites."""

    name: str
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Surcharge:
    """A further line of a vehicle's price, as a share of its BVP."""

    name: str
    per_cent: int
    rule: str


@dataclass(frozen=True)
class Specification:
    """The limits on a design of its size and mobility."""

    most_armour: int
    armour_rule: str
    largest_gun: int | None = None
    surcharges: tuple[Surcharge, ...] = ()


Steps = tuple[Step, ...]

# Called before there is a game, so the game is None.
DESIGN: Hook[Specification, Design] = Hook("dirtside.design")
# Further kinds of order. The context is None.
ORDERS: Hook[tuple[type[Order], ...], None] = Hook("dirtside.orders")
# Why an order, with its blanks filled in, cannot be given.
REFUSAL: Hook[Refusal | None, UnitOrder] = Hook("dirtside.refusal")
DUTY: Hook[Duty | None, Unit] = Hook("dirtside.duty")
PACE: Hook[Pace, Element] = Hook("dirtside.pace")
# It is called with each side's view and with the whole game, so it may depend on nothing secret.
FOOTING: Hook[Footing, Passage] = Hook("dirtside.footing")
# What lies on a stretch that is about to be moved, and steps for one that has been.
ENCOUNTERS: Hook[tuple[Encounter, ...], Walked] = Hook("dirtside.encounters")
AFTER_WALK: Hook[Steps, Walked] = Hook("dirtside.after_walk")
REACH: Hook[Reach, Engaging] = Hook("dirtside.reach")
PROTECTION: Hook[Protection, Engaging] = Hook("dirtside.protection")
# What adds to a unit's threat level in every test of a close assault.
ASSAULT_THREATS: Hook[tuple[Modifier, ...], Unit] = Hook("dirtside.assault_threats")
# The rules by which an element may pop up, one level higher for sight. With none, it may not.
POP_UP: Hook[tuple[str, ...], Element] = Hook("dirtside.pop_up")
# Steps after a draw of chits. They are resolved before the attack's confidence tests.
AFTER_HIT: Hook[Steps, Struck] = Hook("dirtside.after_hit")
# Steps after a fire mission lands. They too come before its confidence tests.
AFTER_MISSION: Hook[Steps, Landed] = Hook("dirtside.after_mission")
# The same for deadfall ordnance. `battery` is the unit that dropped it.
AFTER_DROP: Hook[Steps, Landed] = Hook("dirtside.after_drop")
# Whether a boat that cannot beach may unload at a place.
LANDING_PLACE: Hook[bool, Point] = Hook("dirtside.landing_place")
# For clouds and puffs alike. The context is None.
SMOKE: Hook[Smoke, None] = Hook("dirtside.smoke")
# The rule by which an element starts hidden with no marker, if any does.
UNSEEN: Hook[str | None, Element] = Hook("dirtside.unseen")
# Steps once both sides have deployed, and at the end of each turn. The context is None.
AFTER_DEPLOYMENT: Hook[Steps, None] = Hook("dirtside.after_deployment")
END_OF_TURN: Hook[Steps, None] = Hook("dirtside.end_of_turn")
# Steps after an order, opportunity fire included, and after an activation.
AFTER_ORDER: Hook[Steps, UnitOrder] = Hook("dirtside.after_order")
AFTER_ACTIVATION: Hook[Steps, Unit] = Hook("dirtside.after_activation")
# The rules that are cited for laying a bridge over a feature.
BRIDGING: Hook[tuple[str, ...], Feature] = Hook("dirtside.bridging")
# Steps after the bridge with that key has been destroyed.
AFTER_COLLAPSE: Hook[Steps, str] = Hook("dirtside.after_collapse")
# What the weaknesses that the battle began with have come to, and any new ones. The context is None.
WEAKNESSES: Hook[tuple[Weakness, ...], None] = Hook("dirtside.weaknesses")
# On a real table: more that the side can declare, and the answers to a module's own question.
DECLARATIONS: Hook[tuple[Declaration, ...], str] = Hook("dirtside.declarations")
ANSWERS: Hook[tuple[Offer, ...], AnyQuestion] = Hook("dirtside.answers")
# Why a game from a file cannot be played. The context is None.
FAULT: Hook[Refusal | None, None] = Hook("dirtside.fault")
# Sentences, each with its rule, to add to the result. The game is the whole one, and the context is None.
EPILOGUE: Hook[tuple[tuple[str, str], ...], None] = Hook("dirtside.epilogue")
