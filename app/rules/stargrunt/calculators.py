"""The odds calculators."""

from typing import Annotated

from msgspec import Meta, Struct

from app.engine.calculators import Calculator
from app.engine.odds import distribution
from app.rules.stargrunt.opposed import KILLED, SUCCESSES, UNHURT, WOUNDED, success_odds, wound
from app.rules.stargrunt.state import Die

_AS_DICE = {"label": "d{}"}


class FireDice(Struct, frozen=True, forbid_unknown_fields=True):
    firer_dice: Annotated[
        tuple[Die, ...], Meta(title="Firer's dice", min_length=1, max_length=12, examples=[[8, 10]], extra=_AS_DICE)
    ]
    range_die: Annotated[Die, Meta(title="Range die", examples=[8], extra=_AS_DICE)]


class WoundDice(Struct, frozen=True, forbid_unknown_fields=True):
    impact_die: Annotated[Die, Meta(title="Impact die", examples=[10], extra=_AS_DICE)]
    armour_die: Annotated[Die, Meta(title="Armour die", examples=[6], extra=_AS_DICE)]


def _fire(given: FireDice, _: object) -> dict[str, float]:
    return dict(zip(SUCCESSES, success_odds(tuple(sorted(given.firer_dice)), given.range_die), strict=True))


def _wound(given: WoundDice, _: object) -> dict[str, float]:
    chances = distribution(wound, given.impact_die, given.armour_die)
    return {result: float(chances.get(result, 0)) for result in (UNHURT, WOUNDED, KILLED)}


CALCULATORS = (
    Calculator(
        id="stargrunt-fire",
        name="A squad's fire",
        text="The firer rolls its quality, its firepower and a die for each support weapon against the range die.",
        parameters=FireDice,
        outcomes={"failure": "No effect", "minor": "Suppressed", "major": "Suppressed, with hits to roll"},
        run=_fire,
        rules=("SG-DICE-5", "SG-FIRE-7"),
    ),
    Calculator(
        id="stargrunt-wound",
        name="A hit on a trooper",
        text="The weapon's impact die against the figure's armour die, after any shift for cover.",
        parameters=WoundDice,
        outcomes={UNHURT: "Unhurt", WOUNDED: "Wounded", KILLED: "Killed"},
        run=_wound,
        rules=("SG-FIRE-7",),
    ),
)
