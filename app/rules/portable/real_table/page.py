"""The unit cards, the sequence of play and the orders on offer."""

from collections.abc import Iterator
from typing import Literal

from app.engine.asks import Ask
from app.engine.questions import AnyQuestion
from app.engine.real_table import Offer, RealTable, Running, Slot, UnitCard
from app.rules.portable.actions import Aim, Attack, EndTurn, Fire, Limber, Move, Order, Remount
from app.rules.portable.artillery import AimGuns
from app.rules.portable.field import field_of
from app.rules.portable.orders import Orders
from app.rules.portable.real_table.records import declarations
from app.rules.portable.situations import move_of, range_of
from app.rules.portable.state import Battle, Unit
from app.rules.portable.victory import exhaustion_point, lost_sp


def cards(view: Battle) -> list[UnitCard]:
    return [_card(view, unit) for unit in view.units.values()]


def _card(view: Battle, unit: Unit) -> UnitCard:
    kind, lost = view.setup.types[unit.type], unit.at is None
    tags = {
        "Acted": unit.id in view.progress.acted,
        "Limbered": unit.limbered,
        "Exhausted": unit.side in view.progress.exhausted,
    }
    return UnitCard(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        kind=f"{kind.name}, {unit.quality}",
        strength=(unit.sp, unit.full_sp, "SP"),
        tags=tuple(tag for tag, applies in tags.items() if applies and not lost),
        details=(
            ("Move", str(kind.move if lost else move_of(field_of(view), unit))),
            ("Range", str(range_of(field_of(view), unit)) if kind.range else "none"),
            ("Close combat", f"safe on {kind.safe[0]}+, or {kind.safe[1]}+ to flank or rear"),
            ("Its army", f"{lost_sp(view, unit.side)} SP lost, and exhausted at {exhaustion_point(view, unit.side)}"),
        ),
        out=lost,
    )


def running(view: Battle) -> Running:
    setup, progress = view.setup, view.progress
    if not progress.turn:
        return Running("Set-up")
    phase = f"Turn {progress.turn} of {setup.turns}"
    if setup.cards:
        drawn = [(f"{setup.side_name(card.side)} {card.units}", card.side) for card in progress.discards]
        return Running(phase, _slots(list(drawn), len(drawn) - (progress.side is not None)))
    now = ("artillery", "initiative", "first", "second", "end").index(progress.phase)
    halves: list[tuple[str, str | None]] = [("First side", None), ("Second side", None)]
    if progress.side and progress.phase in ("first", "second"):
        sides = [progress.side, setup.opponent(progress.side)][:: 1 if progress.phase == "first" else -1]
        halves = [(setup.side_name(side), side) for side in sides]
    return Running(phase, _slots([("Artillery", None), ("Initiative", None), *halves], now))


def _slots(steps: list[tuple[str, str | None]], now: int) -> tuple[Slot, ...]:
    def state(number: int) -> Literal["done", "now", "waiting"]:
        return "done" if number < now else "now" if number == now else "waiting"

    return tuple(Slot(label, state(number), side) for number, (label, side) in enumerate(steps))


def offers(view: Battle, question: AnyQuestion, unit_id: str | None) -> Iterator[Offer]:
    if isinstance(question, AimGuns) and unit_id is None:
        yield Offer(action=Aim(), title="Fire the guns", asks=_gun_targets(view, question))
        yield Offer(action=Aim(), title="Hold fire")
    elif isinstance(question, Orders) and unit_id is None:
        yield Offer(action=EndTurn(), title="End turn")
    elif isinstance(question, Orders) and (unit := field_of(view).standing(str(unit_id))):
        yield from (_offer(view, unit, order) for order in question.offers_for(view, unit))


def _gun_targets(view: Battle, question: AimGuns) -> tuple[Ask, ...]:
    return tuple(
        Ask(
            name=f"targets.{gun}",
            title=view.units[gun].name,
            answers=((None, "Hold fire"), *((target, view.units[target].name) for target in targets)),
            value=last if (last := view.units[gun].last_target) in targets else None,
        )
        for gun, targets in question.targets_by_gun(view).items()
    )


def _offer(view: Battle, unit: Unit, order: Order) -> Offer:
    field = field_of(view)
    match order:
        case Fire():
            return Offer(
                action=order,
                title="Fire",
                target=view.units[order.target].name,
                way="Fire, and then move" * order.will_move,
            )
        case Attack():
            title = "Charge" if order.charge else "Fight, already in contact"
            return Offer(action=order, title=title, target=view.units[order.target].name)
        case Move():
            moves = move_of(field, unit).value
            return Offer(action=order, title="Move, and then fire" if order.short else "Move" if moves else "Turn")
        case Remount():
            mounts = view.setup.types[field.type(unit).remount or unit.type].move > field.type(unit).move
            return Offer(action=order, title="Mount" if mounts else "Dismount")
    assert isinstance(order, Limber)
    return Offer(action=order, title="Unlimber" if unit.limbered else "Limber up")


REAL_TABLE = RealTable(cards=cards, running=running, offers=offers, declarations=declarations)
