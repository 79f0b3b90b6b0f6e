"""Finds the dice that a step will roll whatever comes up, so that a person can roll them all at once.

The step is rehearsed with made-up scores. No rehearsal touches the game or its dice.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, cycle, repeat
from random import Random
from typing import Any

from msgspec.structs import replace

from app.engine.dice import Cup
from app.engine.state import AnyGame
from app.engine.throws import MOST_DICE, Die, RollDice
from app.engine.umpire import AnyUmpire, Step, Umpire

RANDOM_REHEARSALS = 4
# A run of top scores ends, or a die that is rolled again on one would never stop.
LONGEST_RUN = 100


def dice_to_roll(step: Step, game: AnyGame, cup: Cup, answers: Mapping[str, Any], first: Die) -> RollDice:
    rehearsals = [_rehearse(step, game, cup, answers, guess) for guess in _guesses()]
    certain = [key for key in rehearsals[0] if key != first.key and all(key in each for each in rehearsals)]
    # What is left in a bag depends on what was drawn before, so offer all that any rehearsal found there.
    others = [
        replace(rehearsals[0][key], tokens=tuple(dict.fromkeys(chain(*(each[key].tokens for each in rehearsals)))))
        for key in certain
    ]
    dice = [first, *(die for die in others if die.seen_by == first.seen_by)][:MOST_DICE]
    # One person enters the whole handful: whoever rolls most of it.
    return RollDice(Counter(die.side for die in dice).most_common(1)[0][0], tuple(dice))


def _guesses() -> list[Callable[[int], int]]:
    """All low, all high, the first against the rest, turn about, and a few at random."""
    extremes: list[Iterator[int]] = [
        repeat(0),
        repeat(1, LONGEST_RUN),
        chain([0], repeat(1, LONGEST_RUN)),
        iter([1]),
        cycle([0, 1]),
    ]
    at_random = [partial(Random(seed).randint, 1) for seed in range(RANDOM_REHEARSALS)]
    return [*(partial(_extreme, highs) for highs in extremes), *at_random]


def _extreme(highs: Iterator[int], sides: int) -> int:
    return sides if next(highs, 0) else 1


def _rehearse(
    step: Step, game: AnyGame, cup: Cup, answers: Mapping[str, Any], guess: Callable[[int], int]
) -> dict[str, Die]:
    umpire: AnyUmpire = Umpire(game, cup, answers, guess=guess)
    # It ends at the next question, or at a fault that the real dice may never meet.
    with suppress(Exception):
        step.run(umpire)
    return umpire.guessed
