"""The orders on offer. Those that differ only in pool dice and the like are one offer, with a small form."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from app.engine.asks import YES_OR_NO, Answers, Ask
from app.engine.orders import Order
from app.engine.page.offering import by_kind
from app.engine.questions import Action, AnyQuestion
from app.engine.real_table import Offer, any_answer
from app.rules.shadowrun import limits
from app.rules.shadowrun.action import Orders
from app.rules.shadowrun.chase.driving import Control
from app.rules.shadowrun.chase.manoeuvres import ChooseManoeuvre, most_to_set_aside
from app.rules.shadowrun.chase.motoring import Drive
from app.rules.shadowrun.chase.positions import ChooseGap
from app.rules.shadowrun.drills import EndAction, StandUp
from app.rules.shadowrun.field import Field, field_of
from app.rules.shadowrun.fire import BURST, FULL_AUTO, Fire
from app.rules.shadowrun.movement import Move
from app.rules.shadowrun.order import Attack, CharacterOrder
from app.rules.shadowrun.state import Fight


def offers(view: Fight, question: AnyQuestion, unit_id: str | None) -> Iterator[Offer]:
    if isinstance(question, Orders) and unit_id is None:
        yield from (
            Offer(action=end, title=end.title) for end in question.legal(view, iter([EndAction(question.unit)]))
        )
    elif isinstance(question, Orders) and unit_id in view.units and view.may_order(unit_id):
        yield from _orders(field_of(view), question, unit_id)
    elif isinstance(question, ChooseManoeuvre) and unit_id == question.unit:
        yield from _manoeuvres(view, question)
    elif isinstance(question, ChooseGap) and unit_id == question.unit:
        gaps = tuple((each.metres, f"{each.metres:g} m") for each in question.offers(view))
        usual = question.fallback(view)
        ask = Ask(name="metres", title="Gap", kind="number", answers=gaps, value=usual.metres, unit=" m")
        yield Offer(action=usual, title=usual.title, asks=(ask,))


def _numbers(values: Iterable[int]) -> Answers:
    return tuple((value, str(value)) for value in values)


def _manoeuvres(view: Fight, question: ChooseManoeuvre) -> Iterator[Offer]:
    for steer in (each for each in question.offers(view) if not (each.pool or each.gap)):
        most = most_to_set_aside(view, view.units[steer.unit], steer.conveyance(view))
        ask = Ask(name="pool", title="Pool dice, gone until the turn ends", answers=_numbers(range(most + 1)), value=0)
        target = view.units[steer.target].name if steer.target else ""
        yield Offer(action=steer, title=steer.choice.title(), target=target, asks=(ask,) * bool(most))


def _is_plain(order: Order) -> bool:
    """Its form can turn it into any of its fellows."""
    tuned = any(getattr(order, name, None) for name in ("pool", "called"))
    return not (tuned or isinstance(order, EndAction)) and getattr(order, "rounds", None) in (None, BURST)


def _orders(field: Field, question: Orders, unit_id: str) -> Iterator[Offer]:
    unit = field.units[unit_id]
    kinds = by_kind(list(filter(_is_plain, question.offers_for(field.game, unit))))
    for kind in sorted(kinds, key=lambda kind: not isinstance(kind[0], (Attack, Control, Move, Drive))):
        for order in kind:
            cost = " and ".join(each.title() for each in limits.cost_of(field, unit, order))
            note = ". ".join(filter(None, (cost and f"{cost} Action", order.proviso * field.has_ground)))
            title, target, way = _words(field, order, kind)
            asks = tuple(_asks(field, question, order))
            yield Offer(action=order, title=title, target=target, way=way, note=note, asks=asks)


def _words(field: Field, order: CharacterOrder, kind: Sequence[CharacterOrder]) -> tuple[str, str, str]:
    label = order.label(field)
    if all(getattr(each, "target", None) for each in kind):
        return order.title, field.units[getattr(order, "target", "")].name, label
    return (label, "", "") if len(kind) == 1 or isinstance(order, Move) else (order.title, label, "")


def _asks(field: Field, question: Orders, order: CharacterOrder) -> Iterator[Ask]:
    """Only settings that the rules accept are offered."""
    dice = _numbers(range(max(field.units[order.unit].pools.values(), default=0) + 1))
    dials: list[tuple[str, str, Answers]] = [("pool", "Pool dice", dice)] * hasattr(order, "pool")
    if isinstance(order, Fire):
        dials += [("second_pool", "For the second gun", dice)] * bool(order.second)
        dials += [("rounds", "Rounds", _numbers(range(BURST, FULL_AUTO + 1)))] * bool(order.rounds)
        dials += [("choke", "Choke", _numbers(range(2, 11)))] * order.shots(field)[0].scatters
    dials += [("called", "Called shot", YES_OR_NO)] * isinstance(order, Attack)

    def allowed(name: str, value: Any) -> bool:
        return any(question.legal(field.game, iter([replace(order, **{name: value})])))

    for name, title, answers in dials:
        if len(legal := tuple(each for each in answers if allowed(name, each[0]))) > 1:
            yield Ask(name=name, title=title, answers=legal, value=getattr(order, name))


def advise(view: Fight, question: AnyQuestion, rng: Random) -> Action:
    """Keep control, get up, and attack with half the pool. Where to move is up to the player."""
    if not isinstance(question, Orders):
        return any_answer(view, question, rng)
    orders = list(question.offers(view))
    if urgent := [order for order in orders if isinstance(order, (Control, StandUp))]:
        return urgent[0]
    # Once one attack has been made, only more fire is advised: nothing says that a second enemy is in reach.
    fresh = not field_of(view).acting(view.units[question.unit]).attacked
    attacks = [order for order in orders if isinstance(order, Attack) and (order.is_fire or fresh) and not order.called]
    alike = [order for order in attacks if replace(order, pool=0) == attacks[0]]
    return alike[len(alike) // 2] if alike else EndAction(question.unit)
