"""Stargrunt on the referee's console."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import Any

from msgspec.structs import replace

from app.engine.console import Console, Glance, flags, on_the_table, waived
from app.engine.errors import Refusal
from app.engine.orders import at_longest_range
from app.engine.questions import Action, AnyQuestion
from app.engine.state import Packed
from app.engine.stored import stored
from app.engine.table.landscaping import TABLETOP
from app.engine.table.shapes import place, rounded, towards
from app.engine.umpire import Step
from app.engine.views import table_view
from app.rules.stargrunt import catalogue
from app.rules.stargrunt.activation import CarryOut
from app.rules.stargrunt.casualties import promote_orphans
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.formation import relocated
from app.rules.stargrunt.hidden import beneath, recount, reveal
from app.rules.stargrunt.orders import Orders
from app.rules.stargrunt.reaction import OfferReaction, Reaction
from app.rules.stargrunt.reinforcements import bring_on
from app.rules.stargrunt.state import Activation, Battle, Confidence, Umpire, Unit


def _glance(game: Battle) -> Iterator[Glance]:
    for unit in game.units.values():
        if unit.status == "gone" and not unit.is_real:
            continue
        state = [f"{len(unit.fit)}/{len(unit.figures)} fit", unit.confidence.name.lower()] * unit.is_real
        state += [f"suppressed {len(unit.suppression)}"] * bool(unit.suppression)
        state += flags(dummy=unit.role == "dummy", panic=unit.panic, in_position=unit.in_position)
        state += flags(aboard=unit.aboard, to_enter=unit.status == "to_enter", activated=unit.activated)
        at, out = place(rounded(unit.centre)), unit.status == "gone"
        yield Glance(unit=unit, state=tuple(state), at=at, out=out, part_of=None if out else unit.under)


def _uncovered(game: Battle, unit: Unit) -> tuple[Unit, Unit | None]:
    """A unit, and any face-down marker on it, given either."""
    if unit.role == "marker":
        return beneath(game, unit), unit
    return unit, game.units.get(unit.under or "")


def _move(umpire: Umpire, picked: Unit, to: str) -> None:
    field, at = field_of(umpire.whole), on_the_table(umpire.whole, to)
    unit, marker = _uncovered(field.game, picked)
    arrived = relocated(field, replace(unit, status="on_table", aboard=None), at)
    carried = [each for each in field.units.values() if each.aboard == unit.id]
    umpire.put(replace(arrived, in_position=unit.in_position, abandoned_wounded=unit.abandoned_wounded))
    for each, where in [*((each, at) for each in carried), (marker, (round(at[0], 1), round(at[1], 1)))]:
        if each:
            umpire.put(replace(each, figures=tuple(replace(figure, at=where) for figure in each.figures)))


def _remove(umpire: Umpire, picked: Unit) -> None:
    """Its passengers, its decoys and their markers go with it."""
    game = umpire.whole
    unit, _ = _uncovered(game, picked)
    party = [unit, *(each for each in game.units.values() if unit.id in (each.aboard, each.decoy_for))]
    party += [game.units[each.under] for each in party if each.under]
    umpire.put(*(replace(each, status="gone", aboard=None) for each in party))


def _reveal(umpire: Umpire, picked: Unit) -> None:
    if marker := _uncovered(umpire.whole, picked)[1]:
        reveal(umpire, marker, "by the referee")


@stored("stargrunt.promote_orphans")
class PromoteOrphans(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        promote_orphans(umpire)


def _settle(umpire: Umpire, _: Battle) -> None:
    if umpire.whole.progress.hidden:
        recount(umpire)
    umpire.then(PromoteOrphans())


def _is_move_of(_: Battle, step: Packed, unit: Unit) -> bool:
    """Only a second move can be waiting, and its action is not spent until it is carried out."""
    if step.name == OfferReaction.stored_as:
        return bool(step.args.get("mover") == unit.id)
    return step.name == CarryOut.stored_as and step.args["order"].get("unit") == unit.id


def _orders(view: Battle, question: AnyQuestion) -> Mapping[str, type[Action]]:
    if isinstance(question, Reaction):
        return {kind.title: kind for kind in catalogue.fire_kinds(view)}
    return {kind.title: kind for kind in catalogue.unit_kinds(view) if isinstance(question, Orders)}


def _allow(umpire: Umpire, question: AnyQuestion, order: Any) -> Action:
    """Its blanks are filled in as for a fresh and confident unit, with nothing in the way of its fire."""
    view = table_view(umpire.whole, question.side)
    if (unit := field_of(view).in_play(order.unit)) is None or unit.role not in order.roles:
        raise Refusal("That unit is out of the battle, or is not of a kind that can do that.")
    fresh = replace(unit, confidence=Confidence.CONFIDENT, failed=())
    view = replace(view, units=view.units | {unit.id: fresh})
    if order.is_fire:
        bare = replace(view.setup, table=replace(view.setup.table, features=()))
        view = replace(view, setup=bare, progress=replace(view.progress, smoke=(), active=()))
        if target := view.units.get(order.target):
            inches = dist(unit.centre, target.centre)
            return at_longest_range(inches, lambda nearer: _filled(_drawn_in(view, unit, target, nearer), order))
    return waived(view, order, lambda: _filled(view, order))


def _filled(view: Battle, order: Any) -> Action:
    checked: Action = order.check(Field(view), view.units[order.unit], Activation(unit=order.unit))
    return checked


def _drawn_in(view: Battle, firer: Unit, target: Unit, inches: float) -> Battle:
    """With the target at that range, on the same bearing."""
    (x, y), (to_x, to_y) = target.centre, towards(firer.centre, target.centre, inches)
    figures = tuple(replace(each, at=(each.at[0] + to_x - x, each.at[1] + to_y - y)) for each in target.figures)
    return replace(view, units=view.units | {target.id: replace(target, figures=figures)})


CONSOLE = Console(
    glance=_glance,
    move=_move,
    remove=_remove,
    reveal=_reveal,
    bring_on=bring_on,
    landscaping=TABLETOP,
    settle=_settle,
    is_move_of=_is_move_of,
    audience=lambda game, unit: unit.side if unit.role == "marker" else unit.seen_by,
    orders=_orders,
    allow=_allow,
)
