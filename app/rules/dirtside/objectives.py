"""Objective markers: their secret values, and taking them (DS-TURN-1, DS-TURN-3)."""

from math import dist

from msgspec.structs import replace

from app.engine.options import Choice
from app.engine.orders import spot
from app.engine.state import REFEREE, Marker
from app.engine.stored import stored
from app.engine.table.shapes import Path, entering
from app.engine.umpire import Step
from app.rules.dirtside.field import SLACK, Field, field_for, field_of
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.state import NEUTRAL, Element, Objective, Umpire

POOL = (1,) * 7 + (2,) * 4 + (3,) * 3
OVER = 1.0
VALUE = "objective-value"


def value_marker(objective_id: str, value: int, seen_by: str) -> Marker:
    """Each audience that knows a value has a marker of its own."""
    return Marker(id=f"{VALUE}:{objective_id}:{seen_by}", kind=VALUE, label=str(value), seen_by=seen_by)


def value_of(field: Field, objective: Objective) -> int | None:
    """None if this view does not know it."""
    known = (each for each in field.game.markers.values() if each.id.startswith(f"{VALUE}:{objective.id}:"))
    return next((int(marker.label) for marker in known), None)


def _learn(umpire: Umpire, objective: Objective, side: str) -> None:
    if value := value_of(field_of(umpire.peek()), objective):
        umpire.place(value_marker(objective.id, value, side))
        umpire.log(
            f"{objective.name} is worth {value}.", "DS-TURN-1", side=side, marks=spot(objective.at), seen_by=side
        )


@stored("dirtside.draw_objectives")
class DrawObjectives(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.peek())
        values = {each: value_of(field, each) for each in field.progress.objectives}
        pool = list(POOL)
        for value in (each for each in values.values() if each in pool):
            pool.remove(value or 0)
        for objective in (each for each, value in values.items() if value is None):
            bag = [Choice(f"objective-{value}", f"worth {value}") for value in pool]
            value = pool.pop(umpire.draw(objective.placed_by, objective.name, bag, REFEREE))
            umpire.place(value_marker(objective.id, value, REFEREE))
            umpire.log(f"{objective.name} was drawn, worth {value}.", "DS-TURN-1", seen_by=REFEREE)
        for objective in values:
            if objective.holder:
                _learn(umpire, objective, objective.holder)


def passed_over(field: Field, element: Element, path: Path) -> list[Objective]:
    """Those that it would take by this path, with no enemy that this field knows of on guard."""
    if element.is_airborne or element.side == NEUTRAL or field.mapless:
        return []
    guards = [each.at for each in field.on_table if each.side == field.setup.opponent(element.side)]
    return [
        objective
        for objective in field.progress.objectives
        if objective.holder != element.side
        and entering(path, (objective.at, OVER + SLACK)) is not None
        and all(dist(at, objective.at) > OVER + SLACK for at in guards)
    ]


def take_objectives(umpire: Umpire, element: Element, path: Path) -> None:
    """Those that it has just moved over."""
    field = field_for(umpire)
    for objective in passed_over(field, element, path):
        reveal(umpire, [element.id], "at an objective")
        take(umpire, objective, element.side, field.units[element.unit].name)


def take(umpire: Umpire, objective: Objective, side: str, who: str) -> None:
    now = umpire.whole.progress.objectives
    umpire.advance(objectives=tuple(replace(each, holder=side) if each.id == objective.id else each for each in now))
    umpire.log(f"{who} took {objective.name}.", "DS-TURN-1", "DS-TURN-3", side=side, marks=spot(objective.at))
    _learn(umpire, objective, side)
