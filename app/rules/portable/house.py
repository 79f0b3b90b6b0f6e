"""What a house rule can speak of."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, get_args

from app.engine.house.terms import Term, Vocabulary
from app.rules.portable.state import Quality, Terrain, UnitType

if TYPE_CHECKING:
    from app.rules.portable.scenario import Data

OPEN_GROUND = "open"
_UNSEEN = "At a real table, a rule with a condition on terrain or range is left to the players."
_CHARGE = {"charging": "charging", "downhill": "fighting downhill", "uphill": "fighting uphill"}
_LED = {"led": "led by a commander"}

CLOSE_COMBAT = Term(
    "modify",
    "close-combat",
    "its roll in close combat",
    "Each unit rolls for itself, so more makes it safer. To hurt the enemy, take from the enemy's roll. A unit that "
    "does not roll, such as a galloper charging a trotter, gains nothing. Downhill is from a hill, or by a charge that "
    "began on one, against a unit that is not on one.",
    other="the enemy",
    circumstances=_CHARGE
    | {
        "attacking": "attacking",
        "charged": "being charged",
        "flanking": "striking a flank or rear",
        "flanked": "struck in the flank or rear",
    }
    | _LED,
)
FIRE = Term(
    "modify",
    "fire",
    "its roll to hit with fire",
    "More is better. It counts for guns, small arms and a trotter's pistols, which are never led or stationary.",
    other="the target",
    ranged=True,
    circumstances={"stationary": "not moving this turn", "charged": "meeting a charge with pistols"} | _LED,
)
RESOLVING_HITS = Term(
    "modify", "resolving-hits", "its Resolving Hits roll", "More makes it likelier to fall back than to lose 1 SP."
)
MOVE = Term("statistic", "move", "its move", f"In squares, from 0 to 30. Terrain is where it starts. {_UNSEEN}")
RANGE = Term("statistic", "range", "its range", f"In squares, from 1 to 30. A unit with no range gains none. {_UNSEEN}")
FIRE_DICE = Term(
    "statistic",
    "fire-dice",
    "its dice of fire",
    "Each die can score a hit. From 1 to 12, but a trotter's pistols keep their one.",
    other="the target",
    ranged=True,
)
MAY_MOVE = Term("forbid", "move", "move", f"It can still turn, fall back and advance after a fight. {_UNSEEN}")
MAY_FIRE = Term("forbid", "fire", "fire", f"A trotter's pistols too. {_UNSEEN}", other="the target", ranged=True)
MAY_ATTACK = Term(
    "forbid",
    "attack",
    "attack in close combat",
    f"It still defends itself. Terrain is where it would fight. {_UNSEEN} So is one on the slope.",
    other="the enemy",
    circumstances=_CHARGE,
)
MAY_ADVANCE = Term("forbid", "advance", "advance after close combat", f"Nor can it follow up. {_UNSEEN}")
MAY_FALL_BACK = Term(
    "forbid",
    "fall-back",
    "fall back from a hit",
    f"It loses 1 SP instead. Pistols still stop a charge, and a commander whose unit is lost still flees. {_UNSEEN}",
)

_ARMS = {
    "cavalry": "cavalry (any mounted troops)",
    "horse": "horse (cavalry other than dragoons)",
    "infantry": "infantry (any troops on foot)",
    "artillery": "artillery",
    "machine-gun": "a machine gun",
    "commander": "a commander",
    "transport": "a transport",
}
_OF_ROLE = {"gun": "artillery", "machine_gun": "machine-gun"}


def arms_of(kind: UnitType, remounted: UnitType | None) -> tuple[str, ...]:
    """Of two types that dragoons change between, the faster is the mounted one."""
    if kind.role != "troops":
        return (_OF_ROLE.get(kind.role, kind.role),)
    if "horse" in kind.traits:
        return "cavalry", "horse"
    return ("cavalry",) if remounted and kind.move > remounted.move else ("infantry",)


def type_trait(type_id: str) -> str:
    """Kept apart from the arms, since one roster has types called cavalry and infantry."""
    return f"type-{type_id}"


def _traits(data: "Data") -> dict[str, str]:
    types = {type_trait(key): f"of the type {kind.name}" for key, kind in data.units.items()}
    return _ARMS | {quality: quality for quality in get_args(Quality)} | types


def terrain_words(terrain: Mapping[str, Terrain]) -> dict[str, str]:
    def words(name: str, hill: bool) -> str:
        return f"high ground ({name})" if hill else f"{'an' if name[0] in 'aeiou' else 'a'} {name}"

    kinds = {key: words(kind.name.lower(), kind.hill) for key, kind in terrain.items() if not kind.impassable}
    return {OPEN_GROUND: "open ground"} | kinds


VOCABULARY = Vocabulary(
    terms=(
        *(CLOSE_COMBAT, FIRE, RESOLVING_HITS),
        *(MOVE, RANGE, FIRE_DICE),
        *(MAY_MOVE, MAY_FIRE, MAY_ATTACK, MAY_ADVANCE, MAY_FALL_BACK),
    ),
    traits=_traits,
    terrain=lambda data: terrain_words(data.terrain),
    markers={
        "weakened": "below full strength",
        "exhausted": "of an exhausted army",
        "limbered": "limbered",
        # Placed by a module, and on no unit while that is off.
        "trotter": "as a trotter",
        "galloper": "as a galloper",
    },
    range_in="squares",
)
