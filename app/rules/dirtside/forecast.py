"""The exact odds of a shot and of a volley, from the procedures that resolve them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, comb, prod

from app.engine.dice import Dice
from app.engine.ladder import shifted
from app.engine.odds import distribution
from app.rules.dirtside import chits, house, obeying
from app.rules.dirtside.aiming import Aim
from app.rules.dirtside.chits import Draw
from app.rules.dirtside.field import Field
from app.rules.dirtside.obeying import Changes
from app.rules.dirtside.state import Unit


def highest(dice: Dice, sizes: tuple[int, ...]) -> int:
    return max(dice.roll(sides) for sides in sizes)


def beats(dice: Dice, die: int, score: int) -> bool:
    """DS-FIRE-3: a tie misses."""
    return dice.roll(die) > score


def teams_drawing(dice: Dice, die: int, leadership: int, teams: int) -> int:
    """DS-INF-1: the fire effectiveness roll."""
    roll = dice.roll(die)
    return 0 if roll < leadership else ceil(teams / 2) if roll < 2 * leadership else teams


def effectiveness(field: Field, unit: Unit) -> tuple[int, Changes]:
    """The die, and the house rules that it allows for."""
    found = obeying.changes(house.EFFECTIVENESS, field, obeying.alone(field, unit))
    return shifted(unit.quality, obeying.total(found) - unit.under_fire), found


@dataclass(frozen=True)
class Odds:
    """Of at least one hit, of a casualty (damaged or destroyed), and of the target's destruction."""

    hit: float
    casualty: float
    destroyed: float


def _hits(die: int | None, against: tuple[int, ...], barrels: int, together: bool) -> list[float]:
    """The chance of each number of hits. Barrels share one roll of the target's dice, and missiles do not."""
    if die is None:
        return [0.0] * barrels + [1.0]
    scores = [
        (float(weight), float(distribution(beats, die, score).get(True, 0)))
        for score, weight in distribution(highest, against).items()
    ]
    scores = scores if together else [(1.0, sum(weight * hit for weight, hit in scores))]
    return [
        sum(weight * comb(barrels, n) * hit**n * (1 - hit) ** (barrels - n) for weight, hit in scores)
        for n in range(barrels + 1)
    ]


@lru_cache(maxsize=8192)
def _odds(die: int | None, against: tuple[int, ...], barrels: int, together: bool, draw: Draw) -> Odds:
    hits, effects = _hits(die, against, barrels, together), chits.chances(draw).items()
    void = float(sum(weight for effect, weight in effects if effect.result == "void"))

    def before_an_f(once: float) -> float:
        return sum(
            weight * sum(once * (1 - once - void) ** n for n in range(count)) for count, weight in enumerate(hits)
        )

    casualty = before_an_f(float(sum(weight for effect, weight in effects if effect.is_casualty)))
    return Odds(1 - hits[0], casualty, before_an_f(float(sum(weight for effect, weight in effects if effect.destroys))))


def odds_of(aim: Aim) -> Odds:
    """If it gets to fire: before any effectiveness roll or area defence, and without spill-over."""
    against = tuple(each.die for each in aim.against)
    odds = _odds(aim.die, against, aim.arm.barrels, aim.arm.weapon.kind == "gun", aim.draw)
    # DS-DMG-6: to damage it again adds nothing.
    return Odds(odds.hit, odds.destroyed, odds.destroyed) if aim.target.damaged else odds


def volley_odds(field: Field, unit: Unit, aims: Sequence[Aim]) -> Odds:
    """That any of its shots does each thing."""
    teams = [odds_of(aim) for aim in aims if aim.in_firefight]
    others = [odds_of(aim) for aim in aims if not aim.in_firefight]
    drawing = distribution(teams_drawing, effectiveness(field, unit)[0], unit.leadership, len(teams)).items()

    def any_of(what: str) -> float:
        fails = (
            prod(1 - getattr(each, what) for each in (*others, *teams[:count])) * weight for count, weight in drawing
        )
        return float(1 - sum(fails))

    return Odds(any_of("hit"), any_of("casualty"), any_of("destroyed"))
