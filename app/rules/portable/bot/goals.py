"""Where a unit is bound: an objective if it has been sent to one, or else the most promising enemy near it."""

from dataclasses import dataclass

from app.rules.portable.bot import weights
from app.rules.portable.bot.outlook import Outlook
from app.rules.portable.state import Unit


@dataclass(frozen=True)
class Goal:
    march: dict[str, int]
    start: str
    near_enough: int
    # The worth of a square gained, and the further cost of one given up.
    pace: float
    steadiness: float

    def worth(self, cell: str) -> float:
        short = self.march[cell] - self.near_enough
        if short <= 0:
            return 0.0
        given_up = min(short, self.march[cell] - self.march[self.start])
        return -self.pace * short - (self.steadiness * given_up if given_up > 0 else 0.0)


def goal_of(outlook: Outlook, unit: Unit) -> Goal:
    field, stance, march, here = outlook.field, outlook.stance, outlook.chart.march, unit.square
    if objective := outlook.objectives.get(unit.id):
        return Goal(march[objective], here, 0, max(weights.OBJECTIVE_PACE, stance.pace), 0.0)
    kind, marches = field.type(unit), march[here]

    def remoteness(enemy: Unit) -> float:
        edge = field.type(enemy).safe[0] - kind.safe[0]
        return marches[enemy.square] - weights.EASY_QUARRY * edge - weights.WEAK_QUARRY * (enemy.sp == 1)

    quarry = min(outlook.targets, key=remoteness, default=unit).square
    # Horse stops where it can charge from, with a square in hand to reach a flank.
    near_enough = kind.range or max(1, kind.move - 1)
    spent = unit.sp == 1 < unit.full_sp and stance is not weights.LAST_THROW
    if spent or outlook.exhausted:
        return Goal(march[quarry], here, near_enough, 0.0, 0.0)
    pace = stance.pace if marches[quarry] <= stance.horizon else 0.0
    return Goal(march[quarry], here, near_enough, pace, weights.STEADINESS)
