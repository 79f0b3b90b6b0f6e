"""The dice of a hit on a vehicle, which both resolve it and give its odds (SG-HVY-3 to SG-HVY-5, SG-HVY-8)."""

from dataclasses import dataclass

from app.engine.dice import Dice
from app.engine.odds import distribution
from app.rules.stargrunt.opposed import KILLED, UNHURT, WOUNDED, wound

HELD, DISABLED, DESTROYED = "held", "disabled", "destroyed"
SUSPENSION, NOTHING, SYSTEMS = "suspension", "nothing", "systems"


@dataclass(frozen=True)
class Blow:
    """An impact die with its multiplier, against the armour class of one face."""

    impact: int
    times: int
    weapon_class: int
    face: str
    armour: int

    @property
    def dice(self) -> tuple[int, int, int]:
        """The arguments of `penetrate`."""
        return self.impact, self.times, self.armour

    def __str__(self) -> str:
        armour = f"d12 × {self.armour}" if self.armour else "d6"
        return f"Impact d{self.impact} × {self.times} against {self.face} armour {armour}"


def penetrate(dice: Dice, impact: int, times: int, armour: int) -> str:
    result = wound(dice, impact, 12 if armour else 6, times, armour or 1)
    return {UNHURT: HELD, WOUNDED: DISABLED, KILLED: DESTROYED}[result]


def chance_of(blow: Blow, *results: str) -> float:
    return float(sum(distribution(penetrate, *blow.dice).get(result, 0) for result in results))


def glance(dice: Dice) -> str:
    score = dice.roll(6)
    return SUSPENSION if score <= 2 else SYSTEMS if score == 6 else NOTHING


def breaks_suspension(dice: Dice, impact: int, times: int, suspension: int) -> bool:
    return dice.roll(impact) * times > dice.roll(suspension)


def survive_wreck(dice: Dice, armour: int, to_beat: int) -> str:
    if dice.roll(armour) > to_beat:
        return UNHURT
    return KILLED if dice.roll(6) <= 3 else WOUNDED


def survive_bullets(dice: Dice, armour: int) -> str:
    return {1: KILLED, 2: WOUNDED}.get(dice.roll(armour), UNHURT)
