"""The compulsory moves of broken and routed units (DS-CONF-3, DS-CONF-4)."""

from math import dist
from typing import Annotated, ClassVar, Literal, Self

from app.engine.errors import Refusal
from app.engine.measures import Measure, asked
from app.engine.orders import Preview
from app.engine.stored import stored
from app.engine.table.shapes import Path, Point, length, mean, moved
from app.engine.umpire import Step
from app.rules.dirtside import formation
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.damage import remove
from app.rules.dirtside.field import CONTACT, EDGE, Field, field_for
from app.rules.dirtside.leaders import lose_command
from app.rules.dirtside.limits import must_withdraw
from app.rules.dirtside.movement import advances, movers_of
from app.rules.dirtside.opportunity import Advance
from app.rules.dirtside.order import UnitOrder, tell
from app.rules.dirtside.state import Confidence, Umpire, Unit
from app.rules.dirtside.walking import set_off

# No more of the nearest pieces of cover than this are tried before the baseline.
_COVERS_TRIED = 3


def _refuges(field: Field, unit: Unit) -> list[Point]:
    centre = field.centre(unit)
    beyond = field.from_baseline(unit.side, centre) + 2
    home = [moved(centre, field.homeward(unit.side) + turn, beyond) for turn in (0, 50, -50)]
    if unit.confidence == Confidence.ROUTED:
        return home
    kinds = ((each, field.terrain(each)) for each in field.ground.tabletop.features)
    places = (
        field.ground.nearest_in(each, centre, EDGE / 2)
        for each, kind in kinds
        if kind.wood or kind.urban or kind.shelters
    )
    now = field.to_nearest_enemy(unit.side, centre)
    safe = (at for at in places if field.to_nearest_enemy(unit.side, at) >= now)
    return [*sorted(safe, key=lambda at: dist(at, centre))[:_COVERS_TRIED], *home]


def line_of_retreat(field: Field, unit: Unit) -> dict[str, Path]:
    """Each element's waypoints to the nearest cover that is no advance, or else for home. Empty if it cannot go."""
    if field.mapless:
        return formation.by_hand(movers_of(field, unit))
    if movers := movers_of(field, unit):
        for goal in _refuges(field, unit):
            paths = formation.plan(field, unit, movers, (goal,), "keep", {})
            gets_away = any(length((field.elements[key].at, *path)) >= CONTACT for key, path in paths.items())
            if gets_away and (unit.confidence == Confidence.ROUTED or not advances(field, unit, paths)):
                return paths
    return {}


class Withdraw(UnitOrder, frozen=True, tag="withdraw"):
    rule: ClassVar[str] = "DS-CONF-3"
    title: ClassVar[str] = "Withdraw"
    is_move: ClassVar[bool] = True
    while_routed: ClassVar[bool] = True

    def check(self, field: Field, unit: Unit) -> Self:
        if not must_withdraw(field, unit):
            raise Refusal(f"Nothing forces {unit.name} to withdraw. Move it as you like.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        if not (paths := line_of_retreat(field, unit)):
            fate = "It leaves the battle." if unit.confidence == Confidence.ROUTED else "It stays where it is."
            return Preview(notes=((f"{unit.name} can go no further. {fate}", "DS-CONF-4"),))
        return Preview(path=(field.centre(unit), mean([path[-1] for path in paths.values()])))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        paths = line_of_retreat(field, unit)
        text = f"{unit.name} {'withdrew' if paths else 'could withdraw no further'}, {unit.confidence.name.lower()}."
        tell(umpire, unit, text, "DS-CONF-3", "DS-CONF-4")
        umpire.then(Advance(unit.id, set_off(umpire, paths), verb="withdrawing"))
        umpire.then(*[LeaveBattle(unit.id, cut_off=not paths)] * (unit.confidence == Confidence.ROUTED))


@stored("dirtside.flight")
class Flight(Measure, frozen=True):
    ends: Annotated[
        Literal["on_table", "home", "cut_off"],
        asked("It is", {"on_table": "Still on the table", "home": "At its baseline", "cut_off": "Cut off"}),
    ] = "on_table"


@stored("dirtside.leave_battle")
class LeaveBattle(Step, frozen=True):
    """A routed unit flees once it has reached its baseline, and surrenders if it is `cut_off`."""

    unit: str
    cut_off: bool

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        if unit.gone:
            return

        def on_the_map() -> Flight:
            is_home = any(field.from_baseline(unit.side, each.at) <= CONTACT for each in field.standing(unit))
            return Flight("home" if is_home else "cut_off" if self.cut_off else "on_table")

        about, usual = f"how far {unit.name} has fled", Flight("cut_off" if self.cut_off else "on_table")
        ends = umpire.measure(unit.side, about, Flight, on_the_map, usual=usual, seen_by=unit.seen_by).ends
        if ends == "on_table":
            return
        riders = [rider for each in field.standing(unit) for rider in field.passengers(each)]
        for key in dict.fromkeys(each.id for each in (*field.members(unit), *riders)):
            remove(umpire, key, lost_as="surrendered" if ends == "cut_off" else None)
        text, rule = ("fled the table", "DS-MOVE-5") if ends == "home" else ("surrendered", "DS-CONF-4")
        tell(umpire, unit, f"{unit.name} {text}.", rule)
        if unit.command:
            lose_command(umpire, unit.side)
        umpire.then(Aftermath())
