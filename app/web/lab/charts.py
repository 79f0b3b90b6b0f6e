"""The geometry of the lab's charts. Places across are percentages, so that a chart fits any width."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from app.lab.findings import Findings, Measure
from app.lab.trials import Arm

MOST_COLUMNS = 12


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def at(self, value: float) -> float:
        return round(100 * min(1, max(0, (value - self.low) / (self.high - self.low))), 2)

    @property
    def ticks(self) -> tuple[float, ...]:
        return self.low, (self.low + self.high) / 2, self.high


@dataclass(frozen=True)
class Scales:
    """Shared by measures that stand side by side."""

    is_share: bool
    arms: Scale
    change: Scale


@dataclass(frozen=True)
class Column:
    label: str
    battles: dict[Arm, int]


def scales_for(measures: Iterable[Measure], is_share: bool = False) -> Scales:
    shown = list(measures)
    most = 1 if is_share else _round_up(max(each.ends[1] for measure in shown for each in measure.arms.values()))
    reach = _round_up(max((abs(end) for each in shown if each.change for end in each.change.ends), default=0))
    return Scales(is_share, Scale(0, most), Scale(-reach, reach))


def columns_for(found: Findings) -> list[Column]:
    """By the turn in which battles ended, with several turns to a column if there are many."""
    turns = [turn for counts in found.ended_in.values() for turn in counts]
    width = math.ceil((max(turns) - min(turns) + 1) / MOST_COLUMNS)
    return [
        Column(
            f"{first}–{first + width - 1}" if width > 1 else str(first),
            {
                arm: sum(count for turn, count in counts.items() if first <= turn < first + width)
                for arm, counts in found.ended_in.items()
            },
        )
        for first in range(min(turns), max(turns) + 1, width)
    ]


def _round_up(value: float) -> float:
    """To a number whose half is round too."""
    if value <= 0:
        return 1
    power = 10.0 ** math.floor(math.log10(value))
    return next(round(step * power, 9) for step in (1, 2, 3, 4, 6, 8, 10) if step * power >= value - 1e-9)
