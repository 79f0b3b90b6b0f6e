"""A side's dice against what fair dice give on average, and how much the difference means."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import erfc, sqrt

from app.engine.dice import Check
from app.engine.log import Roll

# With fewer, a total is too far from a bell curve for its odds to be quoted.
ENOUGH_DICE = 20
# In standard deviations. Fair dice stay within the first in two battles of three, and the second in 19 of 20.
ORDINARY, REMARKABLE = 1, 1.96
RAREST = 1000


@dataclass(frozen=True)
class Luck:
    dice: int
    rolled: int
    expected: float
    # The standard deviation of `rolled`.
    spread: float
    # Of those dice, the ones that were rolled against a number.
    tests: int
    passed: int
    expected_passes: float

    @property
    def deviations(self) -> float:
        return (self.rolled - self.expected) / self.spread if self.spread else 0

    @property
    def verdict(self) -> str:
        if not self.dice:
            return "No dice to count."
        if self.dice < ENOUGH_DICE:
            return f"Too few dice to call it luck: it takes {ENOUGH_DICE} to say anything."
        distance, way = abs(self.deviations), "high" if self.deviations > 0 else "low"
        if distance < ORDINARY:
            return "Ordinary dice, well within what chance gives."
        one_in = 1 / max(erfc(distance / sqrt(2)), 1 / RAREST)
        often = f"about one battle in {one_in:.0f}" if one_in < RAREST else f"under one battle in {RAREST:,}"
        mood = f"A little {way}" if distance < REMARKABLE else "Lucky" if way == "high" else "Unlucky"
        return f"{mood}: fair dice stray this far, one way or the other, in {often}."


def luck_of(side: str, rolls: Iterable[Roll]) -> Luck:
    own = [roll for roll in rolls if roll.luck_of == side]
    tests = [(roll.value, roll.check) for roll in own if roll.check]
    return Luck(
        dice=len(own),
        rolled=sum(roll.value for roll in own),
        expected=sum(roll.sides + 1 for roll in own) / 2,
        spread=sqrt(sum(roll.sides**2 - 1 for roll in own) / 12),
        tests=len(tests),
        passed=sum(value + check.bonus >= check.needs for value, check in tests),
        expected_passes=sum(_chance(check) for _, check in tests),
    )


def _chance(check: Check) -> float:
    return min(max(check.sides + check.bonus - check.needs + 1, 0), check.sides) / max(check.sides, 1)
