"""What a house rule can speak of in Stargrunt. `situations.py` says what is true of a unit."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from app.engine.house.terms import Term, Vocabulary
from app.rules.stargrunt.state import QUALITIES, Confidence

if TYPE_CHECKING:
    from app.rules.stargrunt.scenario import Data

LEAST_INCHES, MOST_ARMOUR = 2, 5
_LADDER = "Up is better. The die stops at d4 and d12."
_TEST = "More is better: each point is one less threat level."
_MOVED = {"moved": "past a move in this activation"}
_FIRING = _MOVED | {
    "out-of-turn": "giving reaction fire or final defensive fire",
    "higher": "higher than the target",
    "target-in-cover": "firing into cover",
}

FIRE_DIE = Term("shift", "fire", "its quality die when it fires", _LADDER, "the target", True, _FIRING)
IMPACT = Term("shift", "impact", "the impact die of its fire", _LADDER, "the target", True, _FIRING)
RANGE_DIE = Term(
    "shift",
    "range-die",
    "the range die when it is fired at",
    "Up makes it harder to hit, and past d12 there is no shot. Against a missile it shifts the ECM die.",
    "the firer",
    True,
    {"in-cover": "in cover from the firer", "higher": "higher than the firer"},
)
ARMOUR = Term("shift", "armour", "its figures' armour die", f"{_LADDER} Cover is counted afterwards.")
MELEE = Term(
    "shift",
    "close-combat",
    "its quality die in close combat",
    f"{_LADDER} Weapons and cover are counted afterwards. An attacker's ground is where its charge began.",
    "the enemy",
    circumstances={"charging": "charging", "first-round": "in the first round", "higher": "higher than the enemy"},
)
COMBAT_MOVE = Term("shift", "combat-move", "its combat-move die", f"{_LADDER} A charge rolls it too.")
SPOTTING = Term("shift", "spotting", "its quality die when it observes", _LADDER, "the marker")

CONFIDENCE = Term("modify", "confidence", "its confidence tests", _TEST)
REACTION = Term("modify", "reaction", "its reaction tests", f"{_TEST} Tests to charge and for panic are among them.")
RECOVERY = Term("modify", "remove-suppression", "its roll to remove suppression", "More is better.")
RALLY = Term("modify", "rally", "its roll to be rallied", "More is better.", "the commander")
COMMUNICATION = Term("modify", "communication", "its roll to communicate", "More is better.", "the unit called")
SUPPORT = Term("modify", "request-support", "its roll to request fire support", "More is better.")

MOVE = Term(
    "statistic", "move", "its normal move", f"In inches, never under {LEAST_INCHES}. Its ground is where it sets off."
)
BAND = Term(
    "statistic",
    "range-band",
    "its range band",
    f"In inches, never under {LEAST_INCHES}, before a sniper doubles it or a vehicle's size multiplies it.",
)
VEHICLE_ARMOUR = Term(
    "statistic", "vehicle-armour", "its vehicle armour class", f"On the face struck, from 0 to {MOST_ARMOUR}."
)

NO_FIRE = Term("forbid", "fire", "fire", "With any weapon, in or out of turn.", "the target", True, _FIRING)
NO_MOVE = Term(
    "forbid", "move", "move", "It still enters the table, withdraws, flees and may assault.", "", False, _MOVED
)
NO_COMBAT_MOVE = Term("forbid", "combat-move", "make a combat move", "It may still assault.", "", False, _MOVED)
NO_ASSAULT = Term("forbid", "assault", "assault", "Alone or with others.", "the target", True)
NO_POSITION = Term("forbid", "go-in-position", "go in position", circumstances=_MOVED)
NO_TRANSFER = Term("forbid", "transfer", "transfer an action", other="the subordinate")
NO_RALLY = Term("forbid", "rally", "rally a unit", other="the subordinate")
NO_SUPPORT = Term("forbid", "request-support", "request fire support", circumstances=_MOVED)
NO_DETACHMENT = Term("forbid", "detach", "form a detachment")

# The terms that go by the range of a shot.
MEASURED = {term.id for term in (FIRE_DIE, IMPACT, RANGE_DIE, NO_FIRE)}

_KINDS = {
    "infantry": "infantry of any kind",
    "squad": "a squad",
    "individual": "an independent figure",
    "vehicle": "a vehicle",
    "face-down": "a face-down marker",
    "command": "a command unit",
    "detachment": "a detachment",
    "power-armour": "in power armour",
    "cavalry": "mechanized cavalry",
    "sniper": "a sniper",
    "medical": "a medical unit",
    "amphibious": "amphibious",
}
_MOBILITY = {
    "low-wheeled": "a low-mobility wheeled vehicle",
    "high-wheeled": "a high-mobility wheeled vehicle",
    "tracked": "a tracked vehicle",
    "gev": "a hover vehicle",
    "grav": "a grav vehicle",
    "walker": "a walker",
}
_MARKERS = {
    "suppressed": "suppressed",
    "in-position": "in position",
    "travelling": "in travel mode",
    "panic": "panicked",
    "casualties": "as carrying casualties",
    "immobilised": "immobilised",
    "mounted": "mounted",
    "led": "as leading machines",
}


def _traits(data: "Data") -> Mapping[str, str]:
    troops = {f"troops-{key}": f"of the type {each.name}" for key, each in data.troops.items()}
    designs = {f"design-{key}": f"of the design {each.name}" for key, each in data.vehicles.items()}
    return _KINDS | {name: name for name in QUALITIES.values()} | troops | _MOBILITY | designs


def _terrain(data: "Data") -> Mapping[str, str]:
    return {key: each.name.lower() for key, each in data.terrain.items()}


VOCABULARY = Vocabulary(
    terms=(
        *(FIRE_DIE, RANGE_DIE, IMPACT, ARMOUR, MELEE, COMBAT_MOVE, SPOTTING),
        *(CONFIDENCE, REACTION, RECOVERY, RALLY, COMMUNICATION, SUPPORT),
        *(MOVE, BAND, VEHICLE_ARMOUR),
        *(NO_FIRE, NO_MOVE, NO_COMBAT_MOVE, NO_ASSAULT, NO_POSITION, NO_TRANSFER, NO_RALLY, NO_SUPPORT, NO_DETACHMENT),
    ),
    traits=_traits,
    terrain=_terrain,
    markers=_MARKERS | {level.name.lower(): level.name.lower() for level in reversed(Confidence)},
    range_in="inches",
)
