"""What a house rule can speak of."""

from typing import TYPE_CHECKING

from app.engine.house.terms import Term, Vocabulary

if TYPE_CHECKING:
    from app.rules.shadowrun.scenario import Data

OPEN_GROUND = "open"
_TARGET_NUMBER = "Less is better, and it is never below 2."
_DICE = "From 1 die to 40, before pool dice. One who has no dice gains none."
_CALLED = {"called": "making a called shot"}
_SHOT = _CALLED | {"burst": "firing a burst", "thrown": "throwing", "aimed": "using its aim"}
_SEEN_SHOT = _SHOT | {"cover": "shooting into partial cover"}
_INTERCEPTING = {"intercepting": "intercepting"}
_BLOW = _CALLED | _INTERCEPTING | {"attacking": "attacking", "defending": "defending", "higher": "on higher ground"}

RANGED = Term(
    "modify",
    "ranged",
    "its target number in a ranged attack",
    _TARGET_NUMBER,
    other="the target",
    ranged=True,
    circumstances=_SEEN_SHOT,
)
RANGED_DICE = Term(
    "modify",
    "ranged-dice",
    "its dice in a ranged attack",
    _DICE,
    other="the target",
    ranged=True,
    circumstances=_SEEN_SHOT,
)
MELEE = Term("modify", "melee", "its target number in melee", _TARGET_NUMBER, other="the opponent", circumstances=_BLOW)
MELEE_DICE = Term("modify", "melee-dice", "its dice in melee", _DICE, other="the opponent", circumstances=_BLOW)
RESISTANCE = Term(
    "modify",
    "resistance",
    "its target number to resist damage",
    _TARGET_NUMBER,
    circumstances={"melee": "hit in melee", "stun": "facing Stun damage"},
)
KNOCKDOWN = Term("modify", "knockdown", "its target number to stay on its feet", _TARGET_NUMBER)
OTHER_TESTS = Term(
    "modify",
    "other-tests",
    "its target number in other tests",
    f"Those that wounds modify, such as surprise, first aid, nerve and driving. {_TARGET_NUMBER}",
    circumstances={"driving": "driving or handling a mount", "sprinting": "sprinting"},
)

INITIATIVE = Term("statistic", "initiative", "its initiative", "Before the dice. It never takes that below 1.")
COMBAT_POOL = Term(
    "statistic", "combat-pool", "its Combat Pool", "As it refreshes, and never below 0. One with no pool gains none."
)
WALK = Term(
    "statistic",
    "walk",
    "its walk",
    "In metres, never below 1. A run is the usual multiple of it. A rider goes at the mount's pace.",
)
RANGES = Term(
    "statistic", "ranges", "its weapons' ranges", "Metres on the limit of each band, never below 1. Not a lariat's."
)
BALLISTIC = Term("statistic", "ballistic-armour", "its ballistic armour", "Never below 0. Not a vehicle's Armour.")
IMPACT = Term("statistic", "impact-armour", "its impact armour", "Never below 0. Not a vehicle's Armour.")
RANGED_POWER = Term(
    "statistic",
    "ranged-power",
    "the Power of its ranged hits",
    "Never below 1. Whether a shot gets through a barrier is judged without it.",
    other="the target",
    ranged=True,
    circumstances=_SEEN_SHOT,
)
MELEE_POWER = Term(
    "statistic", "melee-power", "the Power of its blows", "Never below 1.", other="the opponent", circumstances=_BLOW
)

MAY_SHOOT = Term(
    "forbid",
    "shoot",
    "make a ranged attack",
    "At a real table, a rule with a range is left to the players.",
    other="the target",
    ranged=True,
    circumstances=_SHOT,
)
MAY_STRIKE = Term(
    "forbid",
    "strike",
    "attack in melee",
    "It still defends itself, and can win the exchange.",
    other="the target",
    circumstances=_CALLED | _INTERCEPTING,
)
MAY_MOVE = Term("forbid", "move", "move", "On foot or in the saddle, outside a chase. It can still be driven back.")
MAY_RUN = Term("forbid", "run", "run", "On foot or in the saddle, outside a chase.")
MAY_AIM = Term("forbid", "aim", "take aim", other="the target")
MAY_HOLD = Term("forbid", "hold", "hold its action", "Ambushers and the hidden still hold theirs.")

_TRAITS = {
    "person": "a person",
    "human": "a human",
    "elf": "an elf",
    "ork": "an ork",
    "dwarf": "a dwarf",
    "troll": "a troll",
    "animal": "an animal",
    "vehicle": "a vehicle",
    "adept": "an adept",
    "npc": "an NPC with a Threat Rating",
    "mounted": "riding an animal",
    "aboard": "in or on a vehicle",
}


def _terrain(data: "Data") -> dict[str, str]:
    kinds = {key: f"an area of {kind.name.lower()}" for key, kind in data.terrain.items() if not kind.impassable}
    return {OPEN_GROUND: "the open"} | kinds


VOCABULARY = Vocabulary(
    terms=(
        *(RANGED, RANGED_DICE, MELEE, MELEE_DICE, RESISTANCE, KNOCKDOWN, OTHER_TESTS),
        *(INITIATIVE, COMBAT_POOL, WALK, RANGES, BALLISTIC, IMPACT, RANGED_POWER, MELEE_POWER),
        *(MAY_SHOOT, MAY_STRIKE, MAY_MOVE, MAY_RUN, MAY_AIM, MAY_HOLD),
    ),
    traits=lambda _: _TRAITS,
    terrain=_terrain,
    markers={
        "wounded": "as wounded",
        "prone": "as prone",
        "walking": "as walking",
        "running": "as running",
        "shocked": "as shocked",
        # Placed by a module, and on nobody while that is off.
        "entangled": "as entangled",
    },
    range_in="metres",
)
