"""The dice procedures of fire, which both resolve it and give its odds (SG-DICE-5, SG-FIRE-7)."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from app.engine.dice import Dice
from app.engine.odds import distribution

SUCCESSES = ("failure", "minor", "major")
FAILURE, MINOR, MAJOR = range(3)
UNHURT, WOUNDED, KILLED = "unhurt", "wounded", "killed"
# How many of the firer's dice have beaten the opposing score (up to 2), and their total.
Tally = tuple[int, int]


def add_die(dice: Dice, sides: int, against: int) -> Tally:
    score = dice.roll(sides)
    return int(score > against), score


def combined(first: Tally, second: Tally) -> Tally:
    return min(MAJOR, first[0] + second[0]), first[1] + second[1]


def potential_hits(dice: Dice, total: int, range_die: int) -> int:
    hits, remainder = divmod(total, range_die)
    return hits + (remainder > 0 and dice.roll(range_die) <= remainder)


def wound(dice: Dice, impact: int, armour: int, times: int = 1, armour_times: int = 1) -> str:
    """The impact die is rolled first."""
    struck, saved = dice.roll(impact) * times, dice.roll(armour) * armour_times
    return KILLED if struck > 2 * saved else WOUNDED if struck > saved else UNHURT


@lru_cache(maxsize=2048)
def tallies(firer_dice: tuple[int, ...], opposing_die: int) -> Mapping[Tally, float]:
    """The chance of each tally, folded die by die."""
    chances: dict[Tally, float] = defaultdict(float)
    for against in range(1, opposing_die + 1):
        so_far: Mapping[Tally, float] = {(0, 0): 1 / opposing_die}
        for sides in firer_dice:
            folded: dict[Tally, float] = defaultdict(float)
            one_die = [(tally, float(chance)) for tally, chance in distribution(add_die, sides, against).items()]
            for tally, chance in so_far.items():
                for more, its_chance in one_die:
                    folded[combined(tally, more)] += chance * its_chance
            so_far = folded
        for tally, chance in so_far.items():
            chances[tally] += chance
    return dict(chances)


@lru_cache(maxsize=2048)
def success_odds(firer_dice: tuple[int, ...], opposing_die: int) -> tuple[float, ...]:
    """Of a failure, a minor success and a major one."""
    each = tallies(firer_dice, opposing_die).items()
    return tuple(sum(chance for (beats, _), chance in each if beats == level) for level in (FAILURE, MINOR, MAJOR))


@lru_cache(maxsize=2048)
def hit_odds(firer_dice: tuple[int, ...], range_die: int) -> Mapping[int, float]:
    """The chance of each number of potential hits."""
    chances: dict[int, float] = defaultdict(float)
    for (beats, total), chance in tallies(firer_dice, range_die).items():
        for hits, share in distribution(potential_hits, total, range_die).items() if beats == MAJOR else [(0, 1)]:
            chances[hits] += chance * float(share)
    return dict(chances)
