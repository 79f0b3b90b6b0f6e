"""How the battle looks to one side: who threatens what, and which unit is to take which objective."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, dist

from app.engine.table.shapes import Point, mean, rounded
from app.rules.stargrunt.bot import weights
from app.rules.stargrunt.bot.chart import chart_of
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.situations import band_of
from app.rules.stargrunt.state import Battle, Confidence, Unit
from app.rules.stargrunt.victory import HOLDING_RANGE


@dataclass(frozen=True)
class Force:
    """A unit reduced to what a quick estimate of fire needs."""

    unit: Unit
    at: Point
    band: int
    strength: float
    pierces: bool

    def harm(self, distance: float, shifts: int, armoured: bool) -> float:
        rung = max(1, ceil(distance / self.band)) - 1 + shifts
        if rung >= len(weights.HARM):
            return 0.0
        return weights.HARM[rung] * self.strength * (weights.RIFLES_AT_ARMOUR if armoured and not self.pierces else 1)


class Outlook:
    def __init__(self, view: Battle, side: str) -> None:
        self.view, self.side, self.field = view, side, field_of(view)
        self.chart = chart_of(self.field)
        self.friends = {unit.id: self._force(unit) for unit in self.field.army(side)}
        self.enemies = [self._force(unit) for unit in self.field.targets(side) if not _is_wreck(unit)]
        self.turns_left = view.setup.turns - view.progress.turn + 1
        self._exchanges: dict[tuple[str, Point], tuple[float, float]] = {}

    def _force(self, unit: Unit) -> Force:
        at, weapons = rounded(unit.centre), self.field.setup.weapons
        if unit.role == "marker":
            return Force(unit, at, 8, weights.UNKNOWN, True)
        if unit.confidence == Confidence.ROUTED:
            return Force(unit, at, unit.quality, 0, False)
        if unit.vehicle:
            return Force(unit, at, band_of(self.field, unit, weights.HEAVY_BAND), 0.8, True)
        fit = unit.fit
        arms = [weapons[arm.weapon] for figure in fit for arm in figure.arms if arm.fired != weapons[arm.weapon].shots]
        snipes = unit.role == "individual" and any(weapon.kind == "sniper" for weapon in arms)
        strength = 0.6 if snipes else min(1.2, 0.15 + len(fit) / weights.FULL_SQUAD)
        return Force(
            unit, at, band_of(self.field, unit) * (1 + snipes), strength, any(weapon.anti_vehicle for weapon in arms)
        )

    def exchange(self, unit: Unit, at: Point) -> tuple[float, float]:
        """The best fire that the unit could give from a place, and all that it could expect there."""
        if (unit.id, at) not in self._exchanges:
            own, gives, takes = self.friends[unit.id], 0.0, []
            for enemy in self.enemies:
                distance, other = dist(at, enemy.at), enemy.unit
                if distance > len(weights.HARM) * max(own.band, enemy.band) or not self.chart.clear(at, enemy.at):
                    continue
                shifts = self.chart.cover(enemy.at, at) + other.in_position
                gives = max(gives, own.harm(distance, shifts, bool(other.vehicle)) * (1 if other.is_real else 0.5))
                harm = enemy.harm(distance, self.chart.cover(at, enemy.at), bool(unit.vehicle))
                takes.append(harm * (weights.PINNED if other.suppression or other.panic else 1))
            # Each further enemy is likelier to have something else to fire at.
            danger = sum(harm / 2**rank for rank, harm in enumerate(sorted(takes, reverse=True)))
            self._exchanges[unit.id, at] = gives, danger
        return self._exchanges[unit.id, at]

    def here(self, unit: Unit) -> tuple[float, float]:
        return self.exchange(unit, self.friends[unit.id].at)

    def to_enemy(self, at: Point) -> float:
        return min((dist(at, enemy.at) for enemy in self.enemies), default=1000)

    def contests(self, enemy: Unit) -> bool:
        """Whether it stands in the way of an objective."""
        near = (dist(enemy.centre, each.at) <= HOLDING_RANGE + 1 for each in self.view.setup.objectives)
        return enemy.confidence >= Confidence.SHAKEN and any(near)

    @cached_property
    def goals(self) -> dict[str, Point]:
        """The nearest fit unit takes each objective. The rest go where they are needed, or after the enemy."""
        places = [each.at for each in self.view.setup.objectives] or [enemy.at for enemy in self.enemies]
        if not places:
            places = [(self.view.setup.table.width / 2, self.view.setup.table.depth / 2)]
        able = {key: force for key, force in self.friends.items() if force.unit.confidence >= Confidence.SHAKEN}
        pairs = [
            (dist(force.at, at) + _reluctance(force.unit), key, at) for key, force in able.items() for at in places
        ]
        goals: dict[str, Point] = {}
        for _, key, at in sorted(pairs):
            if key not in goals and at not in goals.values():
                goals[key] = at
        for key, force in self.friends.items():
            if key not in goals:
                goals[key] = min(places, key=lambda at: dist(force.at, at) + self._quiet(at, goals))
        # A carrier goes where its passengers are needed.
        return goals | {each.unit.aboard: goals[key] for key, each in self.friends.items() if each.unit.aboard}

    def _quiet(self, at: Point, goals: dict[str, Point]) -> float:
        """In inches: how much further off an objective seems when it needs no more help."""
        return min(self.to_enemy(at), 24) + 5 * list(goals.values()).count(at)

    @cached_property
    def front(self) -> Point:
        """Where fire is likely to come from, to the nearest few inches so that a post does not keep changing."""
        table = self.view.setup.table
        x, y = mean([enemy.at for enemy in self.enemies] or [(table.width / 2, table.depth / 2)])
        return 4.0 * round(x / 4), 4.0 * round(y / 4)


def _is_wreck(unit: Unit) -> bool:
    return bool(unit.vehicle and unit.vehicle.wrecked)


def _reluctance(unit: Unit) -> float:
    """In inches. Squads hold ground; others do so only when no squad is to hand."""
    return 12 * (unit.role != "squad") + 6 * (unit.level > 0) + 6 * (unit.confidence == Confidence.SHAKEN)
