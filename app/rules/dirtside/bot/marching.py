"""A unit's way to its goal, and its best move along it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from math import dist
from typing import Literal

from app.engine.errors import Refusal
from app.engine.table.shapes import Path, Point, between, entering, length, mean, moved
from app.engine.table.terrain import Feature
from app.rules.dirtside import limits
from app.rules.dirtside.bot import chart, engineers, hooks, weights
from app.rules.dirtside.bot.outlook import Outlook
from app.rules.dirtside.field import EDGE, so_far
from app.rules.dirtside.formation import MOST_WAYPOINTS, Shape, laid_out, spacing_of
from app.rules.dirtside.going import Mover
from app.rules.dirtside.movement import Move, movers_of
from app.rules.dirtside.objectives import OVER
from app.rules.dirtside.state import Confidence, Element, Unit

SHELTERS_TRIED = 2
SHORT_OF_IT = 0.2
# A unit holds an objective from anywhere this near it, and keeps this far from its friends and from called fire.
HOLD, ELBOW_ROOM, BEATEN_ZONE = 5.0, 3.0, 4.0


@dataclass(frozen=True)
class Stop:
    """Somewhere that it could end its move: what that gains over staying, and the fire that it could give there."""

    gain: float
    gives: float
    path: Path
    shelter: Feature | None = None


class March:
    def __init__(self, outlook: Outlook, unit: Unit, goal: Point) -> None:
        self.outlook, self.field, self.unit = outlook, outlook.field, unit
        self.force = outlook.friends[unit.id]
        self.errand = errand = hooks.ERRAND(engineers.errand(self.field, unit), self.field.game, unit)
        self.goal = errand or goal
        self.gives, self.takes = outlook.exchange(self.force)
        standing = self.field.standing(unit)
        # Troops on foot lead, and their carriers stay where they set them down.
        self.group: Literal["all", "foot"] = "foot" if any(each.troops for each in standing) else "all"
        self.party = [each for each in standing if each.troops or self.group == "all"]
        self.at = mean([each.at for each in self.party])
        objectives = self.field.progress.objectives
        self.captures = any(each.at == self.goal and each.holder != unit.side for each in objectives)
        self.is_guarded = any(dist(each.at, self.goal) <= OVER for each in self.field.enemies(unit.side))
        # Vehicles shoot a guard off an objective before they drive on to it.
        closes = self.captures and not (self.is_guarded and self.group == "all" and self.gives > weights.SHOT)
        self.near_enough = 0 if closes else EDGE if errand else HOLD

    @cached_property
    def leader(self) -> Mover:
        """The element that is furthest on, since the unit's centre may lie where nothing can stand."""
        ahead: Element = min(self.party, key=lambda each: (each.immobilised, dist(each.at, self.goal)))
        return Mover(self.field, ahead)

    @cached_property
    def opens(self) -> tuple[str, ...]:
        return hooks.OPENS(engineers.spans(self.field, self.unit), self.field.game, self.unit)

    @cached_property
    def way(self) -> Path:
        if not self.captures and dist(self.at, self.goal) <= EDGE:
            return (self.leader.element.at,)
        end = chart.within_reach(self.leader, self.goal)
        # Once it has moved, a rough idea will do.
        has_moved = "move" in so_far(self.unit).done
        return (self.leader.element.at, end) if has_moved else chart.way_to(self.leader, end, self.opens)

    @cached_property
    def _barred(self) -> tuple[Feature, float] | None:
        return chart.first_of(self.field, self.way, self.opens)

    @property
    def barrier(self) -> Feature | None:
        return self._barred[0] if self._barred else None

    @cached_property
    def approach(self) -> Path:
        """As much of its way as one order can follow: up to the barrier, if there is one."""
        way = between(self.way, 0, max(0, self._barred[1] - SHORT_OF_IT)) if self._barred else self.way
        return way[: MOST_WAYPOINTS + 1]

    @cached_property
    def to_go(self) -> float:
        return max(0.0, length(self.way) - self.near_enough)

    @cached_property
    def urgency(self) -> float:
        """1 with time in hand and no errand, rising as the turns that it needs come to equal those left."""
        needed = 1.3 * self.to_go / max(1, self.leader.pace.bmf) + 2 * bool(self.barrier)
        return min(weights.HASTE, max(1.0 + bool(self.errand), weights.HASTE - (self.outlook.turns_left - needed - 1)))

    def _standing(self, at: Point, gives: float, takes: float) -> float:
        shy = 1 + (self.unit.confidence <= Confidence.SHAKEN) / 2 + self.unit.command / 2
        others = (each.at for key, each in self.outlook.friends.items() if key != self.unit.id)
        called = (point for mission in self.field.progress.missions for point in mission.points)
        return (
            weights.AGGRESSION * gives
            - weights.CAUTION * shy * (takes + 2 * any(dist(at, point) < BEATEN_ZONE for point in called))
            - weights.CROWDING * any(dist(at, other) < ELBOW_ROOM for other in others)
        )

    def _stop(self, path: Path, gained: float, shelter: Feature | None = None) -> Stop:
        end, mover = path[-1], self.leader
        gives, takes = self.outlook.exchange(self.force, end)
        is_fast = bool(mover.element.design) and mover.element.spent + mover.cost(path) > mover.pace.bmf / 2
        gives *= weights.ON_THE_MOVE if is_fast else 1
        if so_far(self.unit).volleys:
            now, then = weights.NEXT_TURN * self.gives, weights.NEXT_TURN * gives
        else:
            # It can fire before it goes.
            now, then = self.gives, max(gives, weights.ON_THE_MOVE * self.gives)
        gain = self._standing(end, then, takes) - self._standing(self.at, now, self.takes)
        gain += weights.PACE * self.urgency * min(gained, self.to_go) / max(1, mover.pace.bmf)
        is_free = self.captures and not (self.is_guarded or mover.element.is_airborne)
        gain += weights.CAPTURE * (is_free and dist(end, self.goal) <= OVER)
        gain += weights.PACE * (bool(self.barrier) and dist(end, self.approach[-1]) <= SHORT_OF_IT)
        gain += weights.SHELTER * (bool(shelter) - self._is_sheltered) - weights.DUG_IN * mover.element.dug_in
        return Stop(gain, gives, path, shelter)

    @cached_property
    def _is_sheltered(self) -> bool:
        level, _, sheltered = self.field.lie_of(self.force.body.at)
        return sheltered or bool(level)

    def _stops(self) -> Iterator[Stop]:
        """As far along its way as it can go, as far as half its BMF takes it, and into cover."""
        mover, ahead = self.leader, self.at
        if length(self.approach) > SHORT_OF_IT and len(whole := mover.cut(self.approach)) > 1:
            yield (furthest := self._stop(whole, length(whole)))
            ahead = whole[-1]
            aims = furthest.gives and mover.element.design and not self.errand
            if aims and (cost := mover.cost(whole)) > mover.pace.bmf / 2:
                half = mover.cut(whole, length(whole) * (mover.pace.bmf / 2 - 0.5) / cost)
                yield from [self._stop(half, length(half))] if len(half) > 1 else []
        if mover.element.is_airborne or not self.outlook.enemies:
            return
        shelters, start = chart.shelters(self.field), mover.element.at
        near = (at for at in shelters if 1.5 < dist(at, self.at) <= mover.allowance)
        for at in nsmallest(SHELTERS_TRIED, near, key=lambda at: dist(at, ahead)):
            if mover.affords((start, at)):
                left = dist(at, ahead) + length(self.way) - dist(start, ahead) if self.to_go else dist(at, self.goal)
                gained = self.to_go - max(0.0, left - self.near_enough)
                yield self._stop((start, at), gained, shelters[at])

    @cached_property
    def stops(self) -> list[Stop]:
        """Those worth moving to, best first."""
        acting = so_far(self.unit)
        has_moved = "move" in acting.done or self.leader.element.moved or self.leader.element.halted
        if acting.stage == "second" or acting.obeyed is False or has_moved or not self.leader.allowance:
            return []
        return sorted((each for each in self._stops() if each.gain > weights.STIR), key=lambda each: -each.gain)

    def moves(self) -> Iterator[Move]:
        for stop in self.stops:
            if not (stop.shelter or stop.gives or self.gives or self.errand):
                yield from self._hurried(stop)
            yield from self._formed(stop.path, "normal", stop.shelter)

    def _hurried(self, stop: Stop) -> Iterator[Move]:
        """With nothing to fire at, it travels if that is much quicker, and evades if it can and is in danger."""
        if any(each.acted for each in self.field.members(self.unit)) or self.leader.element.is_airborne:
            return
        mobility = self.field.mobility(self.leader.element)
        if mobility and mobility.evades and self.outlook.exchange(self.force, stop.path[-1])[1]:
            yield from self._formed(stop.path, "evade")
        gait: Literal["travel", "run"] = "run" if mobility and mobility.runs else "travel"
        path = Mover(self.field, self.leader.element, gait).cut(self.approach)
        if length(path) > 1.3 * length(stop.path) and not self.unit.under_fire:
            yield from self._formed(path, gait)

    def _formed(
        self, path: Path, gait: Literal["normal", "travel", "run", "evade"], shelter: Feature | None = None
    ) -> Iterator[Move]:
        """Abreast if that gets it there, and otherwise in whatever shape gets it nearest."""
        end, tried = path[-1], list[tuple[bool, bool, float, int, Move]]()
        takes_it = self.captures and dist(end, self.goal) <= OVER
        abreast: Shape = "line" if len(self.party) < 5 else "close"
        for shape in (abreast, "column"):
            lining = self._lining(shelter, end) if shelter and shape == abreast else {}
            move = Move(self.unit.id, path[1:], lining, gait, shape, self.group, self.outlook.facing(end))
            try:
                move = limits.check_order(self.field, self.unit, move, None)
            except Refusal:
                continue
            ways = [(each.at, *move.paths.get(each.id, (each.at,))) for each in self.party]
            short = sum(dist(way[-1], end) for way in ways) / len(ways)
            misses = takes_it and all(entering(way, (self.goal, OVER)) is None for way in ways)
            is_barred = bool(self.barrier) and min(dist(way[-1], end) for way in ways) > EDGE
            tried += [(misses, is_barred, short, len(tried), move)] if move.paths else []
            if move.paths and not (misses or is_barred) and short < dist(self.at, end) / 3 + spacing_of(self.party[0]):
                break
        yield from (move for *_, move in sorted(tried))

    def _lining(self, shelter: Feature, middle: Point) -> dict[str, Path]:
        """Each element's own place along the edge of the cover."""
        facing, ground = self.outlook.facing(middle), self.field.ground
        movers = movers_of(self.field, self.unit, group=self.group)
        ranked = sorted((each.element for each in movers), key=lambda e: dist(e.at, moved(middle, facing - 90, 100)))
        places = laid_out(moved(middle, facing, EDGE), len(ranked), facing, "line", spacing_of(self.party[0]) - 0.3)
        return {each.id: (ground.nearest_in(shelter, at, EDGE / 2),) for each, at in zip(ranked, places, strict=True)}
