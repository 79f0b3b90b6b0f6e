"""A side's go on the page: pick a unit, then a place, an enemy or another order."""

from collections.abc import Callable, Iterator
from itertools import islice

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Order
from app.engine.page.counters import Counter
from app.engine.page.offering import part
from app.engine.page.panel import Button
from app.engine.questions import as_json
from app.rules.dirtside import catalogue, limits
from app.rules.dirtside.counts import ready
from app.rules.dirtside.fire import Fire
from app.rules.dirtside.movement import Move, movers_of
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.orders import EndActivation, FinishTurn, Orders, Pass
from app.rules.dirtside.page.moves import draw_plan, draw_reach, plan_move, why_no_move
from app.rules.dirtside.page.offering import Desk
from app.rules.dirtside.page.volleys import offer_speed, offer_volley
from app.rules.dirtside.state import Unit
from app.rules.dirtside.vtol import PopUp


def offer_orders(desk: Desk, question: Orders) -> None:
    scene, field = desk.scene, desk.field
    able = {unit.id: unit for unit in ready(field, question.side) if unit.id in scene.counters}
    of_the_side = question.side_offers(desk.view)
    for key, unit in able.items():
        scene.counters[key].ready = True
        scene.counters[key].drag = {"unit": key, "order": Move.kind()} if field.standing(unit) else None
    if EndActivation() in of_the_side:
        scene.finish = Button(EndActivation.title, as_json(EndActivation()))
    if desk.hint():
        _illustrate(desk, desk.hinted)
        return

    acting = field.acting()
    scene.focus(desk.selection.get("unit") or (acting.id if acting else None))
    if scene.selected and scene.selected.id in able:
        _offer_for(desk, able[scene.selected.id])
        return
    others = [order for order in of_the_side if not isinstance(order, EndActivation | Pass | FinishTurn)]
    if desk.picked(others):
        return
    if len(able) == 1 and (duty := limits.duty_of(field, *able.values())):
        scene.remark = duty.text
    scene.group("Acting" if acting else "Still to act", [Button(u.name, pick={"unit": u.id}) for u in able.values()])
    closing = [Button(order.title, as_json(order)) for order in of_the_side if isinstance(order, Pass | FinishTurn)]
    scene.group("Or" if able else "Orders", closing + desk.kind_buttons(others, {}))


def _illustrate(desk: Desk, hinted: Order) -> None:
    if isinstance(hinted, Move):
        draw_plan(desk, desk.field.units[hinted.unit], hinted)
    for aim in hinted.aims(desk.field) if isinstance(hinted, Fire) else ():
        desk.scene.line("aim", (aim.firer.at, aim.target.at), short_by=0.8)


def _offers(desk: Desk, unit: Unit, kind: type[UnitOrder], wanted: Callable[[Order], bool] = bool) -> Iterator[Order]:
    """Candidates that are not wanted are not checked, since that is what takes the time."""
    try:
        limits.check_kind(desk.field, unit, kind, limits.duty_of(desk.field, unit))
    except Refusal:
        return iter(())
    return desk.question.legal(desk.view, filter(wanted, kind.candidates(desk.field, unit)))


def _whom(desk: Desk, order: Order) -> str:
    """The counter that an order is against."""
    element = desk.field.elements.get(part(order, "target"))
    return element.unit if element else part(order, "target")


def _offer_for(desk: Desk, unit: Unit) -> None:
    scene, field, selection, mine = desk.scene, desk.field, desk.selection, {"unit": unit.id}
    enemies = [each.id for each in field.units.values() if each.side != unit.side and each.id in scene.counters]
    for key in enemies:
        scene.counters[key].pick = mine | {"target": key}
    barred = why_no_move(field, unit)
    if selection.get("order") == Move.kind():
        if not barred:
            plan_move(desk, unit)
            scene.back = Button(f"Other orders for {unit.name}", pick=mine)
            return
        scene.remark = barred

    kinds = [kind for kind in catalogue.unit_kinds(desk.view) if kind is not Move]
    hostile = [kind for kind in kinds if {"target", "site"} & set(kind.__struct_fields__) == {"target"}]
    if (key := selection.get("target", "")) in enemies:
        _offer_strikes(desk, unit, scene.counters[key], [kind for kind in hostile if kind is not Fire])
        return
    picked = [order for kind in kinds if kind.kind() == selection.get("order") for order in _offers(desk, unit, kind)]
    if desk.picked(picked):
        return

    if can_move := not barred:
        scene.aim = mine | {"order": Move.kind()}
        draw_reach(desk, movers_of(field, unit))
    rest: list[Order] = []
    strikes: dict[str, list[Order]] = {}

    def is_new(order: Order) -> bool:
        return all(type(each) is not type(order) for each in strikes.get(_whom(desk, order), ()))

    for kind in kinds:
        if kind in hostile:
            for order in _offers(desk, unit, kind, is_new):
                (strikes.setdefault(whom, []) if (whom := _whom(desk, order)) in enemies else rest).append(order)
        else:
            # Two are enough to tell whether a kind has a choice of ways.
            rest += islice(_offers(desk, unit, kind), 2)
    _list_targets(desk, strikes)
    scene.group("Orders", [Button("Move…", pick=scene.aim)] * can_move + desk.kind_buttons(rest, mine))
    if duty := limits.duty_of(field, unit):
        scene.remark = scene.remark or duty.text
    ways = ["a place to move to"] * can_move + ["an enemy"] * bool(strikes)
    scene.prompt = f"{unit.name}: pick {', '.join(ways)}{' or ' * bool(ways)}an order."
    if not unit.acting:
        scene.back = Button("Another unit", pick=scene.cleared)


def _list_targets(desk: Desk, strikes: dict[str, list[Order]]) -> None:
    by_heading: dict[str, list[Button]] = {}
    for key, orders in strikes.items():
        odds = next((order.odds(desk.field).casualty for order in orders if type(order) is Fire), None)
        button = desk.scene.counters[key].offer(odds)
        for order in {type(each): each for each in orders}.values():
            if type(order) is Fire:
                by_heading.setdefault("Fire at", []).append(button)
            else:
                only = {**(button.pick or {}), "only": order.kind()}
                by_heading.setdefault(order.title, []).append(Button(desk.scene.counters[key].name, pick=only))
    for heading, buttons in by_heading.items():
        desk.scene.group(heading, buttons)


def _offer_strikes(desk: Desk, unit: Unit, enemy: Counter, kinds: list[type[UnitOrder]]) -> None:
    scene, field, fast = desk.scene, desk.field, bool(desk.selection.get("fast"))
    others = [each for kind in kinds for each in _offers(desk, unit, kind, lambda it: _whom(desk, it) == enemy.id)]
    # Whoever has asked for an assault must not find Fire under the pointer.
    if named := [order for order in others if order.kind() == desk.selection.get("only")]:
        scene.selection["only"], others = named[0].kind(), named
    desk.against(enemy, [order for order in others if not isinstance(order, PopUp)])
    for order in (each for each in others if isinstance(each, PopUp)):
        risen = field.supposing([replace(each, popped_up=True) for each in field.standing(unit)])
        offer_volley(desk, order, field, field.targets(unit.side), risen)
        scene.prompt = "Check the odds, then confirm."
    if named:
        return
    cards, scene.cards = scene.cards, []
    try:
        usual = desk.question.check(desk.view, Fire(unit.id, enemy.id, fast=fast))
    except Refusal as refusal:
        if not others:
            scene.no_shot(refusal.detail)
        scene.group("Afterwards", [Button("Keep to a half move", pick=dict(scene.selection))] * fast)
    else:
        scene.selection |= {"fast": "1"} if fast else {}
        offer_speed(desk, usual, dict(scene.selection))
        offer_volley(desk, usual, field, field.targets(unit.side))
        scene.prompt = "Check the odds, then fire."
    scene.cards += cards
