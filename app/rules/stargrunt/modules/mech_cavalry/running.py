"""The orders of suppressed riders (MC-21 to MC-23)."""

from collections.abc import Iterator
from math import inf
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.grid import COMPASS
from app.engine.orders import Preview, Spot, spot
from app.engine.stored import stored
from app.engine.table.shapes import Path, Point, bearing, length, place, point_of, rounded
from app.engine.umpire import Step
from app.rules.stargrunt.cover import cover_of, is_in_cover
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.flight import may_flee, must_flee
from app.rules.stargrunt.formation import combat_pace, pace_of
from app.rules.stargrunt.hooks import Duty
from app.rules.stargrunt.modules.mech_cavalry.escapes import COVER_WITHIN, escapes_of, is_fleeing
from app.rules.stargrunt.modules.mech_cavalry.machines import MODULE_ID
from app.rules.stargrunt.movement import allowance, carry_out, cost_of, how_far, pace_for
from app.rules.stargrunt.order import UnitOrder, amend, use_up
from app.rules.stargrunt.state import Activation, Battle, Role, Umpire, Unit
from app.rules.stargrunt.tape import whether

# With a place, in an activation's `used`: the cover that its first action made for.
_BOUND_FOR = "bound-for:"


def duty(usual: Duty | None, game: Battle, unit: Unit) -> Duty | None:
    """MC-21. Only panic comes before flight."""
    if unit.panic or not is_fleeing(game, unit):
        return usual
    field = field_of(game)
    if must_flee(field, unit):
        text = f"{unit.name} is {unit.confidence.name.lower()}, and mounted. It must withdraw in spite of suppression."
        return Duty(text, "MC-21", ("withdraw", "dismount"), compulsory=True)
    for begun in (kind for kind in (RunForCover, RunOutOfRange) if kind.kind() in field.activation(unit).done):
        text = f"{unit.name} fell short, and must use its other action to {begun.title.lower()}."
        return Duty(text, begun.rule, (begun.kind(),), compulsory=True)
    text = f"{unit.name} is mounted and suppressed. It must run for cover or out of range or, failing both, dismount."
    kinds = (RunForCover.kind(), RunOutOfRange.kind(), "dismount", *["withdraw"] * may_flee(field, unit))
    return Duty(text, "MC-21", kinds, compulsory=True)


def _out_of_range(field: Field, unit: Unit) -> str:
    reaches = (f'{reach:g}" from {firer.name}' for firer, reach in escapes_of(field, unit).threats)
    return f"over {beyond}" if (beyond := listing(reaches, "and")) else "out of range"


def _shed(umpire: Umpire, unit: Unit, how: str, *rules: str) -> None:
    umpire.put(replace(unit, suppression=()))
    umpire.log(f"{unit.name} {how}, and shed all suppression.", *rules, side=unit.side, marks=spot(unit.centre))


class Run(UnitOrder, frozen=True, kw_only=True):
    """One action's ride along a way of escape. It is compulsory, so takes no test (SG-MOR-8)."""

    combat: bool = False

    repeats: ClassVar[bool] = True
    roles: ClassVar[tuple[Role, ...]] = ("squad", "individual")
    is_move: ClassVar[bool] = True
    while_suppressed: ClassVar[bool] = True
    while_travelling: ClassVar[bool] = True
    success: ClassVar[str]

    def way(self, field: Field, unit: Unit) -> Path:
        """All of it, or a Refusal."""
        raise NotImplementedError

    def needs(self, field: Field, unit: Unit, way: Path) -> float:
        """The allowance that gets the unit clear."""
        raise NotImplementedError

    def is_clear(self, field: Field, before: Unit, after: Unit) -> bool:
        raise NotImplementedError

    def goal(self, field: Field, unit: Unit) -> str:
        """Being clear, in words."""
        raise NotImplementedError

    def at_each_pace(self, field: Field, unit: Unit, way: Path) -> Iterator[Self]:
        yield self
        if not unit.travelling and (
            field.mapless or self.needs(field, unit, way) > pace_of(field, unit).inches + SLACK
        ):
            yield replace(self, combat=True)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if not is_fleeing(field.game, unit):
            raise Refusal(f"Only suppressed riders {self.title.lower()}. Give {unit.name} an ordinary move.", "MC-21")
        if self.combat and unit.travelling:
            raise Refusal("A unit in travel mode makes no combat move. Make a normal one.", "SG-MOVE-3")
        self.way(field, unit)
        return self

    def label(self, field: Field) -> str:
        if field.mapless:
            return f"{self.title}, {'combat' if self.combat else 'normal'} move"
        way = self.way(field, field.units[self.unit])
        heading = list(COMPASS.values())[round(bearing(way[0], way[-1]) / 45) % 8]
        return f'{self.title}: {length(way):.0f}" {heading}, {"combat" if self.combat else "normal"} move'

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        way, normal = self.way(field, unit), allowance(field, unit, False)
        combat_moves = [2 * face for face in range(1, combat_pace(field, unit).inches + 1)]
        needs, spends = self.needs(field, unit, way), combat_moves if self.combat else [normal]

        def finishing(left: float) -> float:
            rolls = [normal] if left <= normal + SLACK or unit.travelling else combat_moves
            return sum(spend + SLACK >= left for spend in rolls) / len(rolls)

        chances = [("Gets clear with this action", sum(spend + SLACK >= needs for spend in spends) / len(spends))]
        if chances[0][1] < 1 and field.activation(unit).actions > 1:
            chances += [("Gets clear with both", sum(finishing(needs - spend) for spend in spends) / len(spends))]
        takes = f'Getting clear costs {needs:.1f}".' if needs < inf else "It can no longer get clear, but must go on."
        notes = ((takes, self.rule), ("Clear, it sheds all its suppression. Short, it sheds none.", self.rule))
        return Preview(tuple(chances), (), (*notes, *pace_for(field, unit, self.combat).notes), way)

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        way, spend = self.way(field, unit), allowance(field, unit, False)
        pace = pace_for(field, unit, self.combat)
        if self.combat:
            spend = 2 * umpire.roll(unit.side, f"{unit.name}, combat move", pace.inches, luck_of=unit.side)
        path = escapes_of(field, unit).part(way, spend)
        text = f"{unit.name} {self.title.lower().replace('run', 'ran')}, riding {how_far(field, path, spend)}."
        after = carry_out(umpire, unit, path, text, "MC-21", self.rule, *pace.rules)
        claim = f'a ride of {spend:g}" leaves {unit.name} {self.goal(field, unit)}'
        if whether(umpire, unit.side, claim, lambda: self.is_clear(field, unit, after), True):
            _shed(umpire, after, self.success, self.rule)
        elif not field_of(umpire.game).activation(after).actions:
            umpire.log(f"{unit.name} fell short, and kept all its suppression.", self.rule, side=unit.side)


class RunForCover(Run, frozen=True, tag="run_for_cover"):
    """`at` is the place in cover. A unit that is in cover already leaves it out, and stays."""

    at: Spot | None = None

    rule: ClassVar[str] = "MC-22"
    title: ClassVar[str] = "Run for cover"
    success: ClassVar[str] = "reached cover"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if not is_fleeing(field.game, unit):
            return
        if field.mapless:
            yield from cls(unit.id, unit.centre).at_each_pace(field, unit, ())
            yield from [cls(unit.id)] * (not _bound_for(field, unit))
            return
        if cover_of(field, unit):
            yield cls(unit.id)
            return
        escapes, goal = escapes_of(field, unit), _bound_for(field, unit)
        for way in filter(None, [escapes.to_cover(goal, inf)] if goal else escapes.ways_to_cover):
            yield from cls(unit.id, way[-1]).at_each_pace(field, unit, way)

    def way(self, field: Field, unit: Unit) -> Path:
        if field.mapless or (self.at is None and cover_of(field, unit)):
            return (unit.centre,)
        escapes, goal = escapes_of(field, unit), _bound_for(field, unit)
        at, within = self.at and rounded(self.at), inf if goal else COVER_WITHIN
        if at and goal in (None, at) and (way := escapes.to_cover(at, within)):
            return way
        places = listing(
            f"({place(order.at)})" for order in self.candidates(field, unit) if order.at and not order.combat
        )
        instead = f"It can make for {places}." if places else "Pick one of the orders offered."
        raise Refusal(
            f'{unit.name} runs for one piece of cover, within 24" by a path that it can take. {instead}', self.rule
        )

    def needs(self, field: Field, unit: Unit, way: Path) -> float:
        return cost_of(field, unit, way) if len(way) > 1 else 0

    def is_clear(self, field: Field, before: Unit, after: Unit) -> bool:
        return bool(cover_of(field, after))

    def goal(self, field: Field, unit: Unit) -> str:
        return "in cover"

    def label(self, field: Field) -> str:
        return Run.label(self, field) if self.at else "Keep to cover, and shed all suppression"

    def perform(self, umpire: Umpire) -> None:
        if self.at:
            Run.perform(self, umpire)
            use_up(umpire, self.unit, _BOUND_FOR + place(self.at))
            return
        unit = umpire.game.units[self.unit]
        # It has not moved, so gives no chance of reaction fire by moving next.
        amend(umpire, unit.id, moves=field_of(umpire.game).activation(unit).moves - 1)
        _shed(umpire, unit, "kept to its cover", "MC-21", self.rule)


def _bound_for(field: Field, unit: Unit) -> Point | None:
    keys = (key for key in field.activation(unit).used if key.startswith(_BOUND_FOR))
    return point_of(next(keys, "").removeprefix(_BOUND_FOR))


class RunOutOfRange(Run, frozen=True, tag="run_out_of_range"):
    toward: Spot

    rule: ClassVar[str] = "MC-23"
    title: ClassVar[str] = "Run out of range"
    success: ClassVar[str] = "got out of range"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if is_fleeing(field.game, unit) and field.mapless:
            yield from cls(unit.id, unit.centre).at_each_pace(field, unit, ())
        elif is_fleeing(field.game, unit):
            escapes, begun = escapes_of(field, unit), cls.kind() in field.activation(unit).done
            for way in escapes.ways_onward if begun else escapes.ways_out_of_range:
                yield from cls(unit.id, way[-1]).at_each_pace(field, unit, way)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        Run.check(self, field, unit, so_far)
        escapes = escapes_of(field, unit)
        if self.kind() not in so_far.done and not escapes.away(rounded(self.toward), must_clear=True):
            raise self._refusal(field, unit)
        return self

    def _refusal(self, field: Field, unit: Unit) -> Refusal:
        escapes = escapes_of(field, unit)
        reaches = listing((f'{reach:g}" from {firer.name}' for firer, reach in escapes.threats), "and")
        why = f"It must ride away, to a place that two combat moves could reach{f', over {reaches}' * bool(reaches)}."
        why = why if escapes.can_outrun else "Nobody outruns artillery, a missile or a firer who cannot be seen."
        return Refusal(
            f"{unit.name} cannot get out of range that way. {why} Pick one of the orders offered.", self.rule
        )

    def way(self, field: Field, unit: Unit) -> Path:
        if way := escapes_of(field, unit).away(rounded(self.toward), must_clear=False):
            return way
        raise self._refusal(field, unit)

    def needs(self, field: Field, unit: Unit, way: Path) -> float:
        return escapes_of(field, unit).cost_to_clear(way)

    def is_clear(self, field: Field, before: Unit, after: Unit) -> bool:
        return escapes_of(field, before).margin(after.centre) > 0

    def goal(self, field: Field, unit: Unit) -> str:
        return _out_of_range(field, unit)

    def preview(self, field: Field) -> Preview:
        usual, threats = Run.preview(self, field), escapes_of(field, field.units[self.unit]).threats
        notes = tuple((f'{firer.name} can fire up to {reach:g}".', self.rule) for firer, reach in threats)
        circles = tuple((firer.centre, reach) for firer, reach in threats if reach < inf)
        return Preview(usual.chances, (), (*notes, *usual.notes), usual.path, circles)


@stored(f"{MODULE_ID}.withdrew")
class Withdrew(Step, frozen=True):
    """MC-21: the compulsory move of broken or routed riders is their flight too."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        if not is_fleeing(field.game, unit):
            return
        escapes, claim = escapes_of(field, unit), f"{unit.name} is {_out_of_range(field, unit)}"
        if is_in_cover(umpire, unit):
            _shed(umpire, unit, "withdrew into cover", "MC-21")
        elif escapes.can_outrun and whether(umpire, unit.side, claim, lambda: escapes.margin(unit.centre) > 0):
            _shed(umpire, unit, "withdrew out of range", "MC-21")
