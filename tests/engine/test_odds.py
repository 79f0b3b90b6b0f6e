from fractions import Fraction

import icepool
import pytest

from app.engine.dice import Check, Modifier
from app.engine.odds import chance, distribution


def best_two_of_three(dice, sides):
    return sum(sorted(dice.roll(sides) for _ in range(3))[1:])


def opposed(dice, ours, theirs):
    return dice.roll(ours) > dice.roll(theirs)


def exploding(dice, depth):
    value = dice.roll(6)
    return value + exploding(dice, depth - 1) if value == 6 and depth else value


@pytest.mark.parametrize(
    ("procedure", "args", "die"),
    [
        (best_two_of_three, (8,), icepool.d8.highest(3, 2)),
        (opposed, (10, 6), icepool.d10 > icepool.d6),
        (exploding, (3,), icepool.d6.explode(depth=3)),
    ],
)
def test_a_distribution_is_icepools(procedure, args, die):
    expected = {outcome: Fraction(count, die.denominator()) for outcome, count in die.items()}
    assert distribution(procedure, *args) == expected


@pytest.mark.parametrize("bonus", range(-6, 7))
def test_the_chance_of_a_check_is_icepools(bonus):
    check = Check("Shot", "TOY-1", 5, "hit", "missed", (Modifier(bonus, "luck", "TOY-2"),))
    assert chance(check) == pytest.approx(float((icepool.d6 + bonus).probability(">=", 5)))
