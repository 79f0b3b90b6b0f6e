"""Exact odds, from the same procedures that resolve the rolls."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from app.engine.dice import Check, reaches


class _Branch(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


class _Faces:
    """Dice that show the faces given, then stop the procedure so that each next face can be tried."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        value = next(self._faces, None)
        if value is None:
            raise _Branch(sides)
        return value


@lru_cache(maxsize=4096)
def distribution(procedure: Callable[..., Any], *args: Hashable) -> Mapping[Any, Fraction]:
    """The chance of each result of `procedure(dice, *args)`. It tries every roll, so keep procedures small."""
    chances: dict[Any, Fraction] = defaultdict(Fraction)
    untried: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
    while untried:
        faces, weight = untried.pop()
        try:
            chances[procedure(_Faces(faces), *args)] += weight
        except _Branch as branch:
            untried += [((*faces, value), weight / branch.sides) for value in range(1, branch.sides + 1)]
    return dict(chances)


def chance(check: Check) -> float:
    """The chance that a check passes."""
    return float(distribution(reaches, check.sides, check.bonus, check.needs).get(True, 0))
