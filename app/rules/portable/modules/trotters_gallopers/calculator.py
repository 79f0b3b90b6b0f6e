"""The `portable-charge` calculator. It sets two units on a small board and asks for the battle page's own odds."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from app.engine.calculators import Calculator
from app.engine.options import settle
from app.engine.state import Side
from app.rules.portable.field import field_of
from app.rules.portable.forecast import clash_odds
from app.rules.portable.hooks import Clash
from app.rules.portable.modules.trotters_gallopers.labels import MODULE_ID, label_marker
from app.rules.portable.options import OPTIONS
from app.rules.portable.scenario import Data, Force, Map, Placed, Scenario, lay_out
from app.rules.portable.state import Quality

School = Literal["galloper", "trotter"]


class Charge(Struct, frozen=True, forbid_unknown_fields=True):
    charger: Annotated[School, Meta(title="Charger")]
    defender: Annotated[Literal["trotter", "galloper"], Meta(title="Defender")]
    quality: Annotated[Quality, Meta(title="Charger's quality")] = "average"
    aspect: Annotated[Literal["front", "flank"], Meta(title="Charge strikes the")] = "front"
    ground: Annotated[Literal["open", "hill", "ditch", "wood"], Meta(title="Defender's ground")] = "open"
    commander: Annotated[Literal["neither", "charger", "defender", "both"], Meta(title="A commander is with")] = (
        "neither"
    )


def _odds(charge: Charge, data: Data) -> dict[str, float]:
    def force(side: str, at: str, facing: str, quality: Quality) -> Force:
        horse = Placed(id=side, name=side, type="horse", at=at, quality=quality)
        commander = Placed(id=f"{side}-commander", name="commander", type="commander", at=at)
        return Force(facing=facing, units=(horse, commander) if charge.commander in (side, "both") else (horse,))

    scenario = Scenario(
        id="charge",
        name="Charge",
        sides=(Side(id="charger", name="Charger"), Side(id="defender", name="Defender")),
        map=Map(columns=8, rows=8, terrain={} if charge.ground == "open" else {charge.ground: ("D5",)}),
        forces={
            "charger": force("charger", "D4", "N", charge.quality),
            "defender": force("defender", "D5", "S" if charge.aspect == "front" else "E", "average"),
        },
    )
    labels = (label_marker("charger", charge.charger), label_marker("defender", charge.defender))
    game = replace(
        lay_out(scenario, data, settle(OPTIONS, {})),
        modules={MODULE_ID: {"trotter_arc": "all", "galloper_shock": "trotters"}},
        markers={marker.id: marker for marker in labels},
    )
    odds = clash_odds(field_of(game), Clash("charger", "defender", ("D3", "D4")))
    return {
        "repulsed": odds.approach.repulsed,
        "defender_hit": odds.defender_hit,
        "charger_hit_in_melee": odds.attacker_hit,
    }


CHARGE = Calculator(
    id="portable-charge",
    name="A cavalry charge",
    text="Horse charges horse, with trotters and gallopers. The odds are for the first round, and more than one of "
    "these can happen.",
    parameters=Charge,
    outcomes={
        "repulsed": "The charge is stopped short",
        "defender_hit": "The defender is hit",
        "charger_hit_in_melee": "The charger is hit in the melee",
    },
    run=_odds,
    rules=("TG-2", "TG-3", "TG-5", "TG-6", "TG-7", "PW-CC-3"),
)
