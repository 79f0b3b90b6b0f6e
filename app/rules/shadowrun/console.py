"""Shadowrun on the referee's console. Riders and their mount are moved and revealed as one."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import Any

from msgspec.structs import replace

from app.engine.console import Console, Glance, Landscaping, flags, waived
from app.engine.errors import Refusal
from app.engine.orders import at_longest_range
from app.engine.questions import Action, AnyQuestion
from app.engine.state import PUBLIC, Packed
from app.engine.table.landscaping import TABLETOP
from app.engine.table.shapes import place, point_of, rounded, towards
from app.engine.views import table_view
from app.rules.shadowrun import catalogue
from app.rules.shadowrun.action import Orders
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.hidden import reveal
from app.rules.shadowrun.interception import Advance, Intercept
from app.rules.shadowrun.order import Attack
from app.rules.shadowrun.referee import places
from app.rules.shadowrun.reinforcements import bring_on
from app.rules.shadowrun.state import Acting, Fight, Umpire, Unit


def _glance(game: Fight) -> Iterator[Glance]:
    for unit in game.units.values():
        state = [f"{boxes} {track}" for boxes, track in ((unit.physical, "Physical"), (unit.stun, "Stun")) if boxes]
        state += flags(dead=unit.dead, down=not (unit.conscious or unit.dead), prone=unit.prone, holding=unit.holding)
        state += [f"next in phase {unit.next_phase}"] * (unit.fighting and unit.next_phase > 0 and not unit.holding)
        yield Glance(unit=unit, state=tuple(state), at=place(unit.at), out=unit.quit, part_of=unit.mount)


def _move(umpire: Umpire, unit: Unit, to: str) -> None:
    field, at = field_of(umpire.whole), rounded(point_of(to) or unit.at)
    if field.has_ground and not field.ground.passable(at, field.going):
        raise Refusal(f"{unit.name} cannot stand there. Pick open ground.", "SR-MOVE-4")
    umpire.put(*(replace(each, at=at) for each in field.party(unit)))


def _remove(umpire: Umpire, unit: Unit) -> None:
    umpire.put(replace(unit, quit=True, holding=False, mount=None, passenger=False))


def _settle(umpire: Umpire, _: Fight) -> None:
    """Whoever rode what has left the fight is left standing there."""
    units = umpire.whole.units
    riders = (each for each in units.values() if each.mount and units[each.mount].quit and not each.quit)
    umpire.put(*(replace(each, mount=None, passenger=False) for each in riders))


def _is_move_of(_: Fight, step: Packed, unit: Unit) -> bool:
    mover = {Advance.stored_as: "unit", Intercept.stored_as: "mover"}.get(step.name)
    return bool(mover and step.args.get(mover) == unit.id)


def _orders(view: Fight, question: AnyQuestion) -> Mapping[str, type[Action]]:
    return {kind.title: kind for kind in catalogue.kinds(view) if isinstance(question, Orders)}


def _allow(umpire: Umpire, question: AnyQuestion, order: Any) -> Action:
    """Its blanks are filled in as at the start of an action, with nothing in the way of an attack."""
    view = table_view(umpire.whole, question.side)
    unit = view.units[order.unit]
    if not unit.fighting or unit.seen_by != PUBLIC:
        raise Refusal(f"{unit.name} is out of the fight, or hidden. Edit or reveal them first.")
    fresh, progress = replace(unit, barred=(), attacks=0), replace(view.progress, acting=Acting(unit=unit.id))
    view = replace(view, units=view.units | {unit.id: fresh}, progress=progress)
    if isinstance(order, Attack):
        view = replace(view, setup=replace(view.setup, table=replace(view.setup.table, features=())))
        target = view.units.get(order.target, fresh)

        def filled(metres: float) -> Attack:
            nearer = replace(target, at=towards(unit.at, target.at, metres))
            checked: Attack = order.check(field_of(replace(view, units=view.units | {target.id: nearer})), fresh)
            return checked

        return at_longest_range(dist(unit.at, target.at), filled)
    return waived(view, order, lambda: order.check(field_of(view), fresh))


CONSOLE = Console(
    glance=_glance,
    places=lambda game: places(table_view(game, PUBLIC)),
    move=_move,
    remove=_remove,
    reveal=lambda umpire, unit: reveal(umpire, unit.id, "was revealed by the referee"),
    bring_on=bring_on,
    landscaping=Landscaping(
        kinds=lambda game, data: TABLETOP.kinds(game, data) if field_of(game).has_ground else {},
        standing=TABLETOP.standing,
        lay=TABLETOP.lay,
        clear=TABLETOP.clear,
    ),
    settle=_settle,
    is_move_of=_is_move_of,
    orders=_orders,
    allow=_allow,
)
