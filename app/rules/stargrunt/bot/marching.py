"""Where a unit is going, and its best move on the way."""

from collections.abc import Iterator
from functools import cached_property
from heapq import nsmallest
from math import dist

from msgspec.structs import replace

from app.engine.table.shapes import Path, Point, length, moved, rounded
from app.rules.stargrunt.bot import weights
from app.rules.stargrunt.bot.outlook import Outlook
from app.rules.stargrunt.formation import arranged, going_of, pace_of
from app.rules.stargrunt.movement import Move, allowance
from app.rules.stargrunt.state import Confidence, Unit
from app.rules.stargrunt.victory import HOLDING_RANGE

HOLD = HOLDING_RANGE - weights.MARGIN
SHELTERS_TRIED = 4
MOST_WAYPOINTS = 12
ELBOW_ROOM, ABREAST = 3, 1.05


class March:
    def __init__(self, outlook: Outlook, unit: Unit) -> None:
        self.outlook, self.unit, self.field, self.chart = outlook, unit, outlook.field, outlook.chart
        self.at, self.goal = outlook.friends[unit.id].at, outlook.goals[unit.id]
        self.going, self.pace = going_of(self.field, unit), pace_of(self.field, unit).inches
        self._laden = any(each.unit.aboard == unit.id for each in outlook.friends.values())
        self._others = [each.at for key, each in outlook.friends.items() if key != unit.id and not each.unit.aboard]

    @property
    def to_go(self) -> float:
        return max(0.0, dist(self.at, self.goal) - HOLD)

    @cached_property
    def post(self) -> Point:
        """The place from which to hold its objective: in cover against the enemy, and clear of other units."""
        near = [at for at in self.chart.shelters if dist(at, self.goal) <= HOLD]
        near += [self.goal, *(rounded(moved(self.goal, heading, HOLD - 1)) for heading in range(0, 360, 60))]

        def appeal(at: Point) -> float:
            room = min(self.outlook.to_enemy(at), 4) - 3 * self._is_crowded(at)
            return 3 * self.chart.cover(at, self.outlook.front) + 2 * room - dist(at, self.at) / 2

        ranked = sorted(near, key=appeal, reverse=True)
        return next((at for at in ranked if self.field.ground.passable(at, self.going)), self.goal)

    @cached_property
    def urgency(self) -> float:
        """1 with time in hand, rising as the turns that it needs come to equal those that are left."""
        spare = self.outlook.turns_left - self.to_go / self.pace
        return min(weights.HASTE, max(1.0, weights.HASTE - spare + 1))

    def _is_crowded(self, at: Point) -> bool:
        return any(dist(at, other) < ELBOW_ROOM for other in self._others)

    def standing(self, at: Point) -> float:
        """The worth of being at a place, apart from the way that is still to go."""
        gives, takes = self.outlook.exchange(self.unit, at)
        shy = 1 + (self.unit.confidence <= Confidence.SHAKEN) / 2 + (self.unit.role == "individual" or self._laden)
        worth = weights.AGGRESSION * gives - weights.CAUTION * shy * takes - weights.CROWDING * self._is_crowded(at)
        holds = dist(at, self.goal) <= HOLD + weights.MARGIN / 2
        return worth + weights.SHELTER * self.chart.cover(at, None) + weights.HOLDING * self.urgency * holds

    def _cut(self, waypoints: Path, spend: float) -> Path:
        path = (self.unit.centre, *waypoints[:MOST_WAYPOINTS])
        return self.field.ground.cut(path, self.going, spend, self._keep_out)[1:]

    @cached_property
    def _keep_out(self) -> tuple[tuple[Point, float], ...]:
        near = 2 * self.pace + 2
        return tuple(circle for circle in self.field.keep_out(self.unit.side) if dist(circle[0], self.at) <= near)

    def lining(self, move: Move) -> Move:
        """The move with its figures spread along the wall or edge where it ends, if that covers more of them."""
        fit = self.unit.fit
        if not move.path or move.path[-1] not in self.chart.shelters or move.combat or self.unit.vehicle:
            return move
        end, front = move.path[-1], self.outlook.front
        heading = self.chart.shelters[end]
        line = [rounded(moved(end, heading, ABREAST * (number - (len(fit) - 1) / 2))) for number in range(len(fit))]
        lined, bunched = (
            sum(self.chart.cover(at, front) for at in places if not self.field.is_within_wood(at))
            for places in (line, arranged(self.field, self.unit, end))
        )
        return (
            replace(move, figures={each.id: at for each, at in zip(fit, line, strict=True)})
            if lined > bunched
            else move
        )

    def moves(self) -> Iterator[tuple[float, Move]]:
        """Along its route, or into cover within reach, each with what it gains over staying."""
        spend = allowance(self.field, self.unit, False)
        inch = weights.PACE * self.urgency / self.pace
        stay = self.standing(self.at) + weights.DUG_IN * self.unit.in_position
        ahead = self.at
        if dist(self.at, self.post) > weights.ARRIVED:
            route = self.chart.route(self.at, self.post, self.going)
            if path := self._cut(route, spend):
                ahead, gained = path[-1], min(length((self.at, *route)), spend) if self.to_go else 0.0
                gained = gained if length((self.at, *path)) > 0.5 else 0.0
                worth = inch * gained + self.standing(ahead) - stay
                yield worth, Move(self.unit.id, path)
                # A combat move goes a little further on average, which counts only when nothing else would do.
                if self.urgency == weights.HASTE and self.to_go > spend and not self.unit.travelling:
                    yield worth + 0.01, Move(self.unit.id, self._cut(route, 2 * spend), combat=True)
        in_reach = (at for at in self.chart.shelters if weights.ARRIVED < dist(at, self.at) <= spend)
        for at in nsmallest(SHELTERS_TRIED, in_reach, key=lambda at: dist(at, ahead)):
            cost = self.field.ground.cost((self.unit.centre, at), self.going, self._keep_out)
            if cost <= spend:
                gained = self.to_go - max(0.0, dist(at, self.goal) - HOLD)
                yield inch * gained + self.standing(at) - stay, Move(self.unit.id, (at,))
