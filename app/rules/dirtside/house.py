"""What a referee's own house rules can speak of. `obeying.py` applies them."""

from app.engine.house.terms import Term, Vocabulary
from app.rules.dirtside.equipment import Data

_TARGET = "the target"
_WEAPONS = {
    "gun": "using a gun",
    "missile": "using a guided missile",
    "iavr": "using an IAVR",
    "small-arms": "using rifles or an APSW",
    **{key: f"using the {key.upper()}" for key in ("hel", "rfac", "hvc", "hkp", "mdc", "dffg", "slam")},
}
_HEIGHTS = {"above": "on higher ground than the other", "below": "on lower ground than the other"}
_SHOTS = {
    "opportunity": "taking opportunity fire",
    "fast": "firing after or before more than half a move",
    "flank": "firing at a vehicle's side, rear or top",
    "at-cover": "firing at a target in cover or dug in",
    **_HEIGHTS,
    **_WEAPONS,
}
_ROLLED = {key: words for key, words in _SHOTS.items() if key not in ("iavr", "small-arms")}
_LADDER = "Up is better. It stops at D4 and D12."
_TEST = "More is better, and counts as a lower threat level. A 1 always fails."
_CHITS = "More is better. It draws from 1 to 7."

TO_HIT = Term("shift", "to-hit", "its die to hit with a gun or a missile", _LADDER, _TARGET, True, _ROLLED)
DEFENCE = Term(
    "shift",
    "defence",
    "its signature or ECM die against a shot",
    _LADDER,
    "the firer",
    True,
    {"moving": "under opportunity fire", "missile": "the target of a missile", "in-cover": "in cover or dug in"}
    | _HEIGHTS,
)
EFFECTIVENESS = Term("shift", "effectiveness", "its fire effectiveness die in a firefight", _LADDER)
FIRE_CHITS = Term("modify", "fire-chits", "the chits that its direct fire draws", _CHITS, _TARGET, True, _SHOTS)
ASSAULT_CHITS = Term(
    "modify",
    "assault-chits",
    "the chits that it draws in a close assault",
    _CHITS,
    "its opponent",
    circumstances={"attacking": "the attacker", "defending": "the defender", **_HEIGHTS},
)
CONFIDENCE = Term(
    "modify", "confidence", "its confidence tests", _TEST, circumstances={"assault": "in a close assault"}
)
REACTION = Term(
    "modify",
    "reaction",
    "its reaction tests",
    _TEST,
    circumstances={
        "move": "testing to move",
        "assault": "testing to assault",
        "follow-through": "testing to follow through",
        "avoid-panic": "testing for panic",
        "fly-into-air-defence": "flying into air defence",
    },
)
RALLY = Term("modify", "rally", "its roll to rally", "More is better. A 1 always fails.")
CALL = Term("modify", "call", "its roll to call or cancel artillery fire", "More is better. A 1 always fails.")

BMF = Term("statistic", "move", "its base movement factor", "It stays 1 or more, and goes by where the element stands.")
RANGE = Term(
    "statistic",
    "range",
    "the range of its direct fire",
    "In inches, added to the limit of every band. Each stays 1 or more.",
    _TARGET,
    circumstances=_WEAPONS,
)
ARMOUR = Term(
    "statistic",
    "armour",
    "its armour",
    "A vehicle's, on every face, and never below 0. Whether rifles can harm it still goes by its design.",
)
TOUGHNESS = Term("statistic", "toughness", "the points that kill it", "An infantry team's. It stays 1 or more.")

NO_FIRE = Term(
    "forbid",
    "fire",
    "use direct fire",
    "Air defence, artillery and close assaults are apart.",
    _TARGET,
    True,
    _SHOTS,
)
NO_MOVE = Term("forbid", "move", "move", "It still withdraws and falls back when it must, and may assault.")
NO_TRAVEL = Term("forbid", "travel", "use travel mode, or run")
NO_EVASION = Term("forbid", "evade", "evade")
NO_ASSAULT = Term("forbid", "assault", "make a close assault", other="the defender")
NO_CALL = Term("forbid", "call", "call for artillery or counter-battery fire", "A mission already called still lands.")
NO_RALLY = Term("forbid", "rally", "rally")
NO_LOADING = Term("forbid", "load", "load passengers")
NO_UNLOADING = Term("forbid", "unload", "unload passengers")
NO_POSTURE = Term("forbid", "posture", "change posture")
NO_SMOKE = Term("forbid", "smoke", "discharge smoke")

_KINDS = {
    "vehicle": "a vehicle",
    "infantry": "infantry",
    "cavalry": "cavalry",
    "green": "green",
    "regular": "regular",
    "veteran": "veteran",
    "command": "the command unit",
    "armoured": "an armoured vehicle",
    "open-topped": "open-topped",
    "amphibious": "amphibious",
    "artillery": "artillery",
    "carrier": "a troop carrier",
    "wheeled": "wheeled",
    "tracked": "tracked",
    "gev": "a GEV",
    "grav": "a grav vehicle",
    "walker": "a walker",
    "boat": "a boat",
    "vtol": "a VTOL",
    "aerospace": "an aerospace craft",
    **{f"size-{size}": f"size {size}" for size in range(1, 8)},
    "rifle-team": "a rifle team",
    "assault-team": "an assault team",
    "apsw-team": "an APSW team",
    "gms-team": "a GMS team",
    "observer-team": "an observer team",
    "engineer-team": "an engineer team",
    "lad-team": "an air-defence team",
}


def _traits(data: Data) -> dict[str, str]:
    troops = {key: each.name.lower() for key, each in data.troops.items()}
    of_designs = {trait for design in data.vehicles.values() for trait in design.traits}
    return _KINDS | troops | {trait: f"of the “{trait}” type" for trait in sorted(of_designs - set(_KINDS))}


VOCABULARY = Vocabulary(
    terms=(
        *(TO_HIT, DEFENCE, EFFECTIVENESS, FIRE_CHITS, ASSAULT_CHITS, CONFIDENCE, REACTION, RALLY, CALL),
        *(BMF, RANGE, ARMOUR, TOUGHNESS),
        *(NO_FIRE, NO_MOVE, NO_TRAVEL, NO_EVASION, NO_ASSAULT, NO_CALL, NO_RALLY),
        *(NO_LOADING, NO_UNLOADING, NO_POSTURE, NO_SMOKE),
    ),
    traits=_traits,
    terrain=lambda data: {key: kind.name.lower() for key, kind in data.terrain.items()},
    markers={
        "under-fire": "under fire",
        "confident": "confident",
        "steady": "steady",
        "shaken": "shaken",
        "broken": "broken",
        "routed": "routed",
        "evading": "evading",
        "damaged": "damaged",
        "immobilised": "immobilised",
        "systems-down": "systems down",
        "dug-in": "dug in",
        "hull-down": "hull down",
        "turret-down": "turret down",
        "airborne": "in flight",
        "bottom": "on the sea bottom",
        "swimming": "swimming",
        "surface": "at the surface",
        "silent": "running silent",
    },
    range_in="inches",
)
