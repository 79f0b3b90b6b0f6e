"""Success tests and their exact odds."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Literal

from app.engine.dice import Dice, Modifier
from app.engine.log import Mark
from app.engine.odds import distribution
from app.engine.state import PUBLIC
from app.rules.shadowrun.state import Umpire, Unit

Face = Literal["one", "failure", "success"]


def die(dice: Dice, target: int) -> Face:
    """SR-TEST-2, SR-TEST-3. Only the first roll can be a failing 1 (SR-TEST-5)."""
    total = last = dice.roll(6)
    if total == 1:
        return "one"
    while last == 6 and total < target:
        last = dice.roll(6)
        total += last
    return "success" if total >= target else "failure"


@lru_cache(maxsize=4096)
def exact_odds(dice: int, target: int) -> tuple[Fraction, ...]:
    """The chance of each number of successes, from none up."""
    hit = distribution(die, max(2, target))["success"]
    return tuple(comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(dice + 1))


@lru_cache(maxsize=4096)
def odds(dice: int, target: int) -> tuple[float, ...]:
    return tuple(map(float, exact_odds(dice, target)))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


@dataclass(frozen=True)
class Test:
    """`pool` dice are counted apart (SR-POOL-3). `modifiers` are added to the target number `base`."""

    __test__ = False

    label: str
    dice: int
    base: int
    modifiers: tuple[Modifier, ...] = ()
    pool: int = 0
    rules: tuple[str, ...] = ()
    # House rules that are already counted in `dice`.
    extra_dice: tuple[Modifier, ...] = ()

    @property
    def target(self) -> int:
        return max(2, self.base + sum(modifier.amount for modifier in self.modifiers))

    @property
    def odds(self) -> tuple[float, ...]:
        return odds(self.dice + self.pool, self.target)

    @property
    def chance(self) -> float:
        return 1 - self.odds[0]

    @property
    def cited(self) -> tuple[str, ...]:
        sixes = ("SR-TEST-2",) * (self.target > 6)
        return (*self.rules, "SR-TEST-1", *sixes, *(modifier.rule for modifier in (*self.modifiers, *self.extra_dice)))

    @property
    def heading(self) -> str:
        return f"{self.label} {self.dice}{f' + {self.pool}' if self.pool else ''} against {self.target}"

    @property
    def working(self) -> str:
        parts = ", ".join(f"{each.amount:+} {each.reason}" for each in self.modifiers)
        dice = "".join(f", {_dice_words(each)}" for each in self.extra_dice)
        return f"{self.heading} ({self.base}, {parts}){dice}" if parts else self.heading + dice

    @property
    def notes(self) -> tuple[tuple[str, str], ...]:
        """For a preview."""
        lines = ((f"{each.amount:+} {each.reason}", each.rule) for each in self.modifiers)
        dice = ((_dice_words(each), each.rule) for each in self.extra_dice)
        return ((f"{self.heading}, from a base of {self.base}.", self.cited[0]), *lines, *dice)


def _dice_words(change: Modifier) -> str:
    return f"{change.amount:+} {'die' if abs(change.amount) == 1 else 'dice'} for {change.reason}"


@dataclass(frozen=True)
class Score:
    successes: int
    from_pool: int
    fumble: bool


def roller(unit: Unit, audience: str) -> str:
    """Who types the die in, at a real table. No side is asked for a secret one, since the pause would tell."""
    return unit.side if audience == PUBLIC else PUBLIC


def roll_test(
    umpire: Umpire,
    unit: Unit,
    test: Test,
    doing: str,
    *rules: str,
    seen_by: str | None = None,
    marks: Iterable[Mark] = (),
) -> Score:
    """Roll it and log it: "<name> <doing>: ...". A hidden character rolls in secret."""
    audience = seen_by or unit.seen_by

    def throw(count: int, what: str) -> list[str]:
        label = f"{unit.name}, {what}"
        return [
            umpire.roll_on(roller(unit, audience), label, die, test.target, seen_by=audience, luck_of=unit.side)
            for _ in range(count)
        ]

    own, pool = throw(test.dice, test.label), throw(test.pool, "pool")
    score = Score((own + pool).count("success"), pool.count("success"), set(own + pool) == {"one"})
    result = "a fumble" if score.fumble else counted(score.successes, "success", "successes")
    cited = (*rules, *test.cited, *("SR-TEST-3", "SR-TEST-5") * score.fumble)
    text = f"{unit.name} {doing}: {result}, with {test.working}."
    umpire.log(text, *cited, side=unit.side, marks=marks, seen_by=audience)
    return score
