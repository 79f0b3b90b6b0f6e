"""The places where a module can change the base game, and the values that pass through them."""

from dataclasses import dataclass

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.modules import Hook
from app.engine.orders import Order
from app.engine.real_table import Declaration
from app.engine.umpire import Step
from app.rules.stargrunt.order import UnitOrder
from app.rules.stargrunt.state import Arm, Figure, Unit


@dataclass(frozen=True)
class Pace:
    """The base move, which is also the combat-move die, and the column of SG-MOVE-4."""

    inches: int
    going: str
    rules: tuple[str, ...] = ()
    # What house rules have done to it, each with its rule.
    notes: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Duty:
    """The only kinds of order open to a unit. If `compulsory`, it cannot stop while one of them is possible."""

    text: str
    rule: str
    kinds: tuple[str, ...]
    compulsory: bool = False


@dataclass(frozen=True)
class Shot:
    """The context of a figure's fire, at a bearing. That is None until it has been measured on a real table."""

    unit: Unit
    figure: Figure
    bearing: float | None


@dataclass(frozen=True)
class Fighting:
    """A unit about to roll its quality: in fire (`round` 0), or in that round of a melee."""

    unit: Unit
    round: int = 0


@dataclass(frozen=True)
class Reassigned:
    """Figures have passed from one unit to another. Each is given by its old id and its new."""

    source: str
    to: str
    figures: tuple[tuple[int, int], ...]


# Further kinds of order. The context is None.
ORDERS: Hook[tuple[type[Order], ...], None] = Hook("stargrunt.orders")
# Why an order cannot be given. It starts as the refusal of SG-SUP-2, if that applies, so a module can also lift that.
REFUSAL: Hook[Refusal | None, UnitOrder] = Hook("stargrunt.refusal")
DUTY: Hook[Duty | None, Unit] = Hook("stargrunt.duty")
PACE: Hook[Pace, Unit] = Hook("stargrunt.pace")
# What a figure can fire. An arm that is not one of its own has unlimited shots.
ARMS: Hook[tuple[Arm, ...], Shot] = Hook("stargrunt.arms")
# Closed shifts of the quality die in fire and melee. Range bands and tests keep the true quality.
QUALITY_SHIFTS: Hook[tuple[Modifier, ...], Fighting] = Hook("stargrunt.quality_shifts")
# Rules to cite when a unit is fired at.
TARGET_RULES: Hook[tuple[str, ...], Unit] = Hook("stargrunt.target_rules")
SENSORS: Hook[tuple[int, tuple[str, ...]], Unit] = Hook("stargrunt.sensors")
# The rule that makes a unit a specialist observer (SG-ART-3), if any does.
SPECIALIST: Hook[str | None, Unit] = Hook("stargrunt.specialist")
# Why a unit cannot start hidden or hide again.
NO_STEALTH: Hook[Refusal | None, Unit] = Hook("stargrunt.no_stealth")
# Why a unit cannot go in position unless it is in cover.
NEEDS_COVER: Hook[Refusal | None, Unit] = Hook("stargrunt.needs_cover")
# What a house rule's conditions find a unit to be.
TRAITS: Hook[tuple[str, ...], Unit] = Hook("stargrunt.traits")
# What else can be declared of a unit on a real table.
DECLARATIONS: Hook[tuple[Declaration, ...], Unit] = Hook("stargrunt.declarations")
# Whether a detachment may rejoin its parent. The context is (parent, detachment).
MAY_MERGE: Hook[bool, tuple[Unit, Unit]] = Hook("stargrunt.may_merge")
# Steps to resolve after each action, whose order is the context.
AFTER_ACTION: Hook[tuple[Step, ...], UnitOrder] = Hook("stargrunt.after_action")
# Steps for each unit in a close assault: before a round of melee or, with `round` 0, before the attacker charges.
BEFORE_MELEE: Hook[tuple[Step, ...], Fighting] = Hook("stargrunt.before_melee")
# Rules to cite when a unit follows through.
FOLLOW_THROUGH_RULES: Hook[tuple[str, ...], Unit] = Hook("stargrunt.follow_through_rules")
# Steps after figures change unit, and after a unit takes casualties.
REASSIGNED: Hook[tuple[Step, ...], Reassigned] = Hook("stargrunt.reassigned")
AFTER_LOSSES: Hook[tuple[Step, ...], Unit] = Hook("stargrunt.after_losses")
# Steps after a figure fires that weapon. If there are any, the weapon was a module's and no shot of its own is spent.
FIRED: Hook[tuple[Step, ...], tuple[Unit, Figure, str]] = Hook("stargrunt.fired")
# What a figure with those traits, his unit's among them, costs in a campaign. It is settled with no game.
FIGURE_PRICE: Hook[int, tuple[str, ...]] = Hook("stargrunt.figure_price")
