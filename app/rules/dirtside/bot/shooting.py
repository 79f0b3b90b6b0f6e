"""Picking targets by the odds."""

from collections.abc import Iterator, Sequence
from math import dist

from app.rules.dirtside.aiming import Aim
from app.rules.dirtside.bot import weights
from app.rules.dirtside.field import Field
from app.rules.dirtside.fire import Fire, target_units
from app.rules.dirtside.gunnery import Shot, firers, shared_out, worth
from app.rules.dirtside.state import NEUTRAL, Confidence, Element, Unit

# Volleys are worked out in full at no more units than this, nearest first.
TARGETS_TRIED = 3
ON_AN_OBJECTIVE, CLOSE_AT_HAND = 3.0, 8.0


def volley_worth(field: Field, aims: Sequence[Aim]) -> float:
    """The elements that it can expect to put out, and more for a target that matters more."""
    survives: dict[str, float] = {}
    for aim in aims:
        survives[aim.target.id] = survives.get(aim.target.id, 1) * (1 - worth(aim) * (0.75 if aim.in_firefight else 1))
    return sum((1 - left) * _importance(field, field.elements[key]) for key, left in survives.items())


def _importance(field: Field, target: Element) -> float:
    unit = field.units[target.unit]
    holds = any(dist(target.at, each.at) <= ON_AN_OBJECTIVE for each in field.progress.objectives)
    is_beaten = unit.confidence <= Confidence.BROKEN or target.side == NEUTRAL
    return (1 if target.design else 0.7) * (1 + holds / 2 + unit.command / 4) * (0.4 if is_beaten else 1)


def volleys(field: Field, unit: Unit) -> list[tuple[float, Fire]]:
    """Best first."""
    if not (able := firers(field, unit)):
        return []
    at, found = field.centre(unit), []
    for targets in sorted(target_units(field, unit.side).values(), key=lambda each: dist(at, each[0].at)):
        if targets[0].side == NEUTRAL and dist(at, targets[0].at) > CLOSE_AT_HAND:
            continue
        if aims := shared_out(field, able, targets):
            shots = tuple(Shot(aim.firer.id, aim.target.id, aim.arm.id) for aim in aims)
            found.append((volley_worth(field, aims), Fire(unit.id, targets[0].unit, shots)))
            if len(found) == TARGETS_TRIED:
                break
    return sorted((each for each in found if each[0] > weights.SHOT), key=lambda each: -each[0])


def fire(field: Field, unit: Unit, fast: bool = False) -> Iterator[Fire]:
    """`fast` keeps the whole of its move. A hidden unit waits for a shot that is worth being seen for."""
    for value, order in volleys(field, unit):
        if value >= weights.AMBUSH or not unit.under:
            yield Fire(unit.id, order.target, fast=True) if fast else order
