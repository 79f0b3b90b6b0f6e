"""The places where a module can change the base game, and the values that pass through them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.modules import Hook
from app.engine.umpire import Step
from app.rules.shadowrun.field import Footing
from app.rules.shadowrun.kit import Weapon
from app.rules.shadowrun.state import CONTROL, Unit, Wound

if TYPE_CHECKING:
    from app.rules.shadowrun.bot.plans import Plan
    from app.rules.shadowrun.order import CharacterOrder

# SR-ACT-1's classes of action, one for each that an order takes.
Cost = tuple[Literal["free", "simple", "complex"], ...]
# `melee` is an attack, `defence` the roll against one, and `other` any test of a skill or an attribute.
TestKind = Literal["ranged", "melee", "defence", "interception", "running", "other"]
DrivingKind = Literal["position", "crash", "ram", "escape"]


@dataclass(frozen=True)
class Derived:
    """A value with its working."""

    name: str
    parts: tuple[Modifier, ...]

    @property
    def value(self) -> int:
        return max(0, sum(part.amount for part in self.parts))

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.rule for part in self.parts))

    @property
    def house_rules(self) -> tuple[str, ...]:
        return tuple(part.rule for part in self.parts if part.rule.startswith("HR-"))


@dataclass(frozen=True)
class Initiative:
    """`score` is what the dice are added to, wounds included. `natural` is the Reaction that breaks the last tie."""

    score: Derived
    dice: int
    natural: int


@dataclass(frozen=True)
class Pace:
    """Metres on one action. A success in a Running test adds `multiplier` to the run."""

    walk: int
    run: int
    multiplier: int
    rules: tuple[str, ...] = ("SR-MOVE-1",)
    # House rules that are already counted in it.
    changes: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Testing:
    unit: Unit
    kind: TestKind
    other: Unit | None = None
    # What house rules can ask about it.
    circumstances: tuple[str, ...] = ()
    metres: int | None = None


@dataclass(frozen=True)
class Blow:
    """What one side of a melee deals if it wins, before staging. One that only `parries` deals nothing."""

    power: int
    level: int
    parries: bool = False
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Striking:
    """One side of a melee. Each reach includes a troll's."""

    unit: Unit
    other: Unit
    weapon: Weapon
    reach: int
    other_reach: int
    attacking: bool
    footing: Footing


@dataclass(frozen=True, kw_only=True)
class Conveyance:
    """What the Vehicle Combat Turn needs of whatever is driven or ridden. `armour` is vehicle Armour."""

    skill: str
    handling: int
    cruising: int
    top: int
    body: int
    armour: int = 0
    seats: int = 1
    # The id of its driver's pool.
    pool: str = CONTROL
    # A crash throws its occupants off.
    ridden: bool = True
    # The least level of damage that calls for a Crash Test.
    crash_level: int = 3
    # What control takes. None if it needs none this turn.
    control: Cost | None = ("complex",)
    # Cited with each of its tests.
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Driving:
    conveyance: Unit
    kind: DrivingKind


@dataclass(frozen=True)
class Crashing:
    """`power` and `level` are SR-VEH-11's. The `occupants` of one that is ridden are already off it, and prone."""

    conveyance: Unit
    occupants: tuple[Unit, ...]
    power: int
    level: int


# Further kinds of order. The context is None.
ORDERS: "Hook[tuple[type[CharacterOrder], ...], None]" = Hook("shadowrun.orders")
# Why an order cannot be given. It is asked before the order's own check.
REFUSAL: "Hook[Refusal | None, CharacterOrder]" = Hook("shadowrun.refusal")
COST: "Hook[Cost, CharacterOrder]" = Hook("shadowrun.cost")
# Further rules for the log line that ends an action, such as those that changed its costs.
ACTION_RULES: Hook[tuple[str, ...], Unit] = Hook("shadowrun.action_rules")
# None for a unit with no actions of its own, such as a mount that acts with its rider.
INITIATIVE: Hook[Initiative | None, Unit] = Hook("shadowrun.initiative")
# Full pools by id. Every one refreshes as SR-POOL-2 says, and is on the sheet.
POOLS: Hook[dict[str, Derived], Unit] = Hook("shadowrun.pools")
# Further lines for a character's sheet.
SHEET: Hook[tuple[Derived, ...], Unit] = Hook("shadowrun.sheet")
PACE: Hook[Pace, Unit] = Hook("shadowrun.pace")
# The whole list for any test but resistance and knockdown, so a module can also take one out.
MODIFIERS: Hook[tuple[Modifier, ...], Testing] = Hook("shadowrun.modifiers")
BLOW: Hook[Blow, Striking] = Hook("shadowrun.blow")
# Whether the first unit is barred from intercepting the second.
NO_INTERCEPTION: Hook[bool, tuple[Unit, Unit]] = Hook("shadowrun.no_interception")
# Whether a unit's mount moves on actions of its own, so that the unit's action leaves that move standing.
CARRIED: Hook[bool, Unit] = Hook("shadowrun.carried")
# Whether a knockdown can push a unit back.
PUSHED: Hook[bool, Unit] = Hook("shadowrun.pushed")
# None for a unit that carries nobody.
CONVEYANCE: Hook[Conveyance | None, Unit] = Hook("shadowrun.conveyance")
TERRAIN_MODIFIER: Hook[Modifier, Driving] = Hook("shadowrun.terrain_modifier")
# The steps that deal a crash's damage.
CRASH_DAMAGE: Hook[tuple[Step, ...], Crashing] = Hook("shadowrun.crash_damage")
# What the computer player might do with the character who is acting.
PLANS: "Hook[tuple[Plan, ...], Unit]" = Hook("shadowrun.plans")

# Each of these gives steps to resolve. The context of the first two is None.
BEFORE_INITIATIVE: Hook[tuple[Step, ...], None] = Hook("shadowrun.before_initiative")
AFTER_PHASES: Hook[tuple[Step, ...], None] = Hook("shadowrun.after_phases")
BEFORE_ACTION: Hook[tuple[Step, ...], Unit] = Hook("shadowrun.before_action")
AFTER_ORDER: "Hook[tuple[Step, ...], CharacterOrder]" = Hook("shadowrun.after_order")
AFTER_ACTION: Hook[tuple[Step, ...], Unit] = Hook("shadowrun.after_action")
# Once boxes are marked and any knockdown is over.
AFTER_WOUND: Hook[tuple[Step, ...], Wound] = Hook("shadowrun.after_wound")
# After a unit is knocked prone or unconscious.
AFTER_FALL: Hook[tuple[Step, ...], Unit] = Hook("shadowrun.after_fall")
