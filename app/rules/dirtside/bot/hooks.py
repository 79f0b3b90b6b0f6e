"""Where a module tells the computer player what to do with its rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from app.engine.modules import Hook
from app.engine.table.shapes import Point
from app.engine.table.terrain import Feature
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.state import Unit


@dataclass(frozen=True)
class Idea:
    """Orders that need not be legal, best first. They are read only if nothing of a higher `rank` can be done."""

    rank: float
    orders: Iterable[UnitOrder]


@dataclass(frozen=True)
class Prospect:
    """How things stand for a unit."""

    unit: Unit
    at: Point
    goal: Point
    # In inches: 0 once it is near enough.
    to_go: float
    # The first thing on its way that it must open before it can pass.
    barrier: Feature | None
    # The fire that it could give from here, and can expect here, in elements put out.
    gives: float
    takes: float


# The ranks are in weights.py.
IDEAS: Hook[tuple[Idea, ...], Prospect] = Hook("dirtside.bot.ideas")
# The kinds of terrain that a unit can open a way through, and so plans its route across.
OPENS: Hook[tuple[str, ...], Unit] = Hook("dirtside.bot.opens")
# Where a unit must go, or stay, whatever the objectives.
ERRAND: Hook[Point | None, Unit] = Hook("dirtside.bot.errand")
