"""Estimates with their 95% confidence intervals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import pi, sqrt, tan
from statistics import NormalDist, fmean, stdev

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    value: float
    # Both are None for the mean of a single battle.
    low: float | None
    high: float | None

    @property
    def ends(self) -> tuple[float, float]:
        return (self.value, self.value) if self.low is None or self.high is None else (self.low, self.high)

    def excludes(self, value: float) -> bool:
        return self.low is not None and not self.ends[0] <= value <= self.ends[1]


def share(count: int, total: int) -> Estimate:
    """Wilson's score interval."""
    centre = (count + Z**2 / 2) / (total + Z**2)
    reach = Z * sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return Estimate(count / total, centre - reach if count else 0.0, centre + reach if count < total else 1.0)


def change_in_share(first: Sequence[bool], second: Sequence[bool]) -> Estimate:
    """First less second, of outcomes in pairs: Newcombe's score interval, with its corrected correlation."""
    cells, total = Counter(zip(first, second, strict=True)), len(first)
    ones, twos = sum(first), sum(second)
    agreement: float = cells[True, True] * cells[False, False] - cells[True, False] * cells[False, True]
    if agreement > 0:
        agreement = max(agreement - total / 2, 0)
    margins = ones * (total - ones) * twos * (total - twos)
    correlation = agreement / sqrt(margins) if margins else 0

    def reach(one: float, other: float) -> float:
        return sqrt(max(one**2 - 2 * correlation * one * other + other**2, 0))

    a, b = share(ones, total), share(twos, total)
    change = (ones - twos) / total
    return Estimate(
        change,
        change - reach(a.value - a.ends[0], b.ends[1] - b.value),
        change + reach(a.ends[1] - a.value, b.value - b.ends[0]),
    )


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval."""
    centre = fmean(values)
    if len(values) < 2:
        return Estimate(centre, None, None)
    reach = student(len(values) - 1) * stdev(values) / sqrt(len(values))
    return Estimate(centre, centre - reach, centre + reach)


def change_in_mean(first: Sequence[float], second: Sequence[float]) -> Estimate:
    return mean([one - other for one, other in zip(first, second, strict=True)])


def student(freedom: int) -> float:
    """The 97.5th percentile of t: exact for 1 and 2 degrees of freedom, and then by Fisher's series, within 0.004."""
    if freedom <= 2:
        return tan(0.475 * pi) if freedom == 1 else 0.95 / sqrt(2 * 0.975 * 0.025)
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return sum(term * float(freedom) ** -power for power, term in enumerate(terms))
