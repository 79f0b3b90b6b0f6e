"""The places where a module can change the base game, and the values that pass through them."""

from app.engine.dice import Check
from app.engine.modules import Hook
from app.engine.state import Record
from app.engine.umpire import Step


class Clash(Record, frozen=True):
    """One round of close combat. `charge` is the attacker's path when this is the first round of a charge."""

    attacker: str
    defender: str
    charge: tuple[str, ...] = ()


class Terms(Record, frozen=True):
    """Each unit's roll for itself, where passing is safe. None means that it does not roll."""

    attacker: Check | None
    defender: Check | None
    # Said in the odds and in the log, each with its rule.
    notes: tuple[tuple[str, str], ...] = ()


class Approach(Record, frozen=True):
    """The odds of whatever comes before contact."""

    contact: float = 1.0
    repulsed: float = 0.0
    weakened: float = 0.0
    checks: tuple[Check, ...] = ()


# Steps to resolve before the first round. The round is fought only if the two units are then still in contact.
BEFORE_CONTACT: Hook[tuple[Step, ...], Clash] = Hook("portable.before_contact")
# The odds of those steps. A module that fills one of these two fills the other.
APPROACH_ODDS: Hook[Approach, Clash] = Hook("portable.approach_odds")
ROUND_TERMS: Hook[Terms, Clash] = Hook("portable.round_terms")
