"""The pot of damage chits (DS-DMG-1), what a draw does (DS-DMG-3, DS-DMG-5), and its exact odds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Literal

from app.engine.dice import Modifier
from app.engine.options import Choice
from app.engine.state import PUBLIC
from app.engine.umpire import AnyUmpire

# A chit is a colour and a number, as in "R2", or one of these letters.
SPECIALS = {"B": "BOOM", "M": "mobility", "T": "target systems down", "F": "firer systems down"}
COLOURS = {"R": "red", "Y": "yellow", "G": "green"}
ALL_COLOURS, ALL_SPECIALS = "".join(COLOURS), "".join(SPECIALS)
_NUMBERED = {"R": (5, 20, 15, 10), "Y": (3, 10, 7, 5), "G": (3, 10, 7, 5)}
COUNTS = {
    **{f"{colour}{number}": count for colour, counts in _NUMBERED.items() for number, count in enumerate(counts)},
    **{"B": 5, "M": 7, "T": 5, "F": 2},
}
POT = tuple(Counter(COUNTS).elements())


def chit_name(chit: str) -> str:
    return SPECIALS.get(chit) or f"{COLOURS[chit[0]]} {chit[1]}"


_TOKENS = {chit: Choice(f"chit-{chit.lower()}", chit_name(chit)) for chit in COUNTS}


@dataclass(frozen=True)
class Draw:
    """The terms of one draw. `against` is armour or, if `to_kill`, a total that destroys when it is reached."""

    chits: int
    valid: str
    against: int
    factor: float = 1
    # Any other special chit is a blank.
    specials: str = ALL_SPECIALS
    to_kill: bool = False
    # The house rules that these terms already allow for.
    house: tuple[Modifier, ...] = field(default=(), compare=False)

    @property
    def colours(self) -> str:
        colours = "all colours" if self.valid == ALL_COLOURS else " and ".join(COLOURS[each] for each in self.valid)
        return colours + {2.0: ", doubled", 0.5: ", halved"}.get(self.factor, "")

    @property
    def target(self) -> str:
        return f"{self.against} to kill" if self.to_kill else f"armour {self.against}"


@dataclass(frozen=True)
class Effect:
    """`void` is a draw cancelled by an F chit."""

    result: Literal["nothing", "damaged", "knocked_out", "boom", "void"]
    immobilised: bool = False
    systems_down: bool = False

    @property
    def destroys(self) -> bool:
        return self.result in ("knocked_out", "boom")

    @property
    def is_casualty(self) -> bool:
        return self.destroys or self.result == "damaged"


def total(terms: Draw, chits: Sequence[str]) -> float:
    return terms.factor * sum(int(chit[1]) for chit in chits if chit not in SPECIALS and chit[0] in terms.valid)


def effect(terms: Draw, chits: Sequence[str]) -> Effect:
    specials, score = {chit for chit in chits if chit in SPECIALS and chit in terms.specials}, total(terms, chits)
    if "F" in specials:
        return Effect("void")
    if "B" in specials:
        return Effect("boom")
    if score > terms.against or (terms.to_kill and score == terms.against):
        return Effect("knocked_out")
    damaged = score == terms.against and any(chit not in SPECIALS for chit in chits)
    return Effect("damaged" if damaged else "nothing", "M" in specials, "T" in specials)


def draw(umpire: AnyUmpire, side: str, label: str, count: int, seen_by: str = PUBLIC) -> list[str]:
    """From the full pot, without putting any back."""
    pot, bag, drawn = list(POT), [_TOKENS[chit] for chit in POT], []
    for _ in range(count):
        index = umpire.draw(side, label, bag, seen_by)
        del bag[index]
        drawn.append(pot.pop(index))
    return drawn


@lru_cache(maxsize=4096)
def chances(terms: Draw) -> Mapping[Effect, Fraction]:
    """Chits that do the same are grouped, and each hand of groups is weighed by the ways of drawing it."""
    groups: dict[object, list[str]] = defaultdict(list)
    for chit in POT:
        groups[(chit if chit in terms.specials else "") if chit in SPECIALS else total(terms, [chit])].append(chit)
    sizes = {alike[0]: len(alike) for alike in groups.values()}
    ways: Counter[Effect] = Counter()
    for hand in combinations_with_replacement(sizes, terms.chits):
        if count := prod(comb(sizes[chit], hand.count(chit)) for chit in set(hand)):
            ways[effect(terms, hand)] += count
    return {outcome: Fraction(count, comb(len(POT), terms.chits)) for outcome, count in ways.items()}
