"""A side's go on the page: pick a unit, then a place, an enemy or another action."""

from math import ceil, dist

from app.engine.orders import Order
from app.engine.page.counters import Counter
from app.engine.page.moves import draw_reach
from app.engine.page.offering import Offering, blank, by_kind, part
from app.engine.page.panel import Button
from app.engine.questions import as_json
from app.engine.table.shapes import moved
from app.rules.stargrunt import catalogue, limits
from app.rules.stargrunt.counts import ready
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.fire import Fire
from app.rules.stargrunt.movement import Move
from app.rules.stargrunt.order import FireOrder, UnitOrder
from app.rules.stargrunt.orders import Done, Finish, Orders, Pass
from app.rules.stargrunt.page.moves import mover_of, plan_move
from app.rules.stargrunt.situations import band_of
from app.rules.stargrunt.state import Unit

MOST_BANDS = 5


def offer_orders(offering: Offering[Field], question: Orders) -> None:
    scene, field, view = offering.scene, offering.field, offering.view
    able, of_the_side = {unit.id: unit for unit in ready(field, question.side)}, question.side_offers(view)
    for counter in (scene.counters[key] for key in able if key in scene.counters):
        counter.ready, counter.drag = True, {"unit": counter.id, "order": Move.kind()}
    if Done() in of_the_side:
        scene.finish = Button(Done.title, as_json(Done()))
    if offering.hint():
        return

    scene.focus(offering.selection.get("unit") or (next(iter(able), None) if view.progress.active else None))
    if scene.selected and scene.selected.id in able:
        _offer_for(offering, question, able[scene.selected.id])
        return
    others = [order for order in of_the_side if not isinstance(order, Done | Pass | Finish)]
    if offering.picked(others):
        return
    heading = "Acting" if view.progress.active else "Still to act"
    scene.group(heading, [Button(unit.name, pick={"unit": unit.id}) for unit in able.values()])
    closing = [Button(order.title, as_json(order)) for order in of_the_side if isinstance(order, Pass | Finish)]
    scene.group("Or" if able else "Orders", offering.kind_buttons(others, {}) + closing)


def _offer_for(offering: Offering[Field], question: Orders, unit: Unit) -> None:
    scene, field, selection = offering.scene, offering.field, offering.selection
    mine, enemies = {"unit": unit.id}, {each.id for each in field.targets(unit.side)}
    for key in enemies & set(scene.counters):
        scene.counters[key].pick = mine | {"target": key}
    barred = _why_no_move(offering, unit)
    if selection.get("order") == Move.kind():
        if not barred:
            plan_move(offering, unit)
            scene.back = Button(f"Other orders for {unit.name}", pick=mine)
            return
        scene.remark = barred

    offers: list[Order] = list(question.offers_for(field.game, unit))
    offers += _unlisted(offering, unit, {type(order) for order in offers})
    strikes = {key: [order for order in offers if part(order, "target") == key] for key in sorted(enemies)}
    rest = [order for order in offers if part(order, "target") not in enemies and type(order) is not Move]
    escapes = [order for order in rest if isinstance(order, UnitOrder) and order.is_move]
    if offering.picked(rest):
        offering.draw_escapes([order for order in escapes if order.kind() == selection["order"]], mine)
        return
    targets = {key: scene.counters[key].offer(_chance(field, orders)) for key, orders in strikes.items() if orders}
    if (key := selection.get("target", "")) in enemies:
        _offer_strikes(offering, unit, scene.counters[key], strikes[key])
        return

    if can_move := not barred:
        scene.aim = mine | {"order": Move.kind()}
        draw_reach(scene, mover_of(field, unit))
    offering.draw_escapes([order for order in escapes if not isinstance(order, Move)], mine)
    by_heading: dict[str, list[Button]] = {"Fire at": []}
    for key, button in targets.items():
        heading = "Fire at" if any(order.is_fire for order in strikes[key]) else strikes[key][0].title
        by_heading.setdefault(heading, []).append(button)
    for heading, buttons in by_heading.items():
        scene.group(heading, buttons)
    scene.group("Actions", [Button("Move…", pick=scene.aim)] * can_move + offering.kind_buttons(rest, mine))
    if duty := limits.duty_of(field, unit):
        scene.remark = scene.remark or duty.text
    ways = ["a place to move to"] * can_move + ["a marked place"] * bool(scene.spots) + ["an enemy"] * bool(targets)
    left = field.activation(unit).actions
    scene.prompt = (
        f"{unit.name} has {left} action{'s' * (left != 1)}: pick {', '.join(ways)}{' or ' * bool(ways)}an action."
    )
    if not field.game.progress.active:
        scene.back = Button("Another unit", pick=scene.cleared)


def _why_no_move(offering: Offering[Field], unit: Unit) -> str:
    """Turning on the spot is refused only when every move is."""
    reason = offering.why_not(Move(unit.id, facing=(unit.facing + 90) % 360))
    return "" if reason and any(limits.offers(offering.field, unit, [Move])) else reason


def _unlisted(offering: Offering[Field], unit: Unit, listed: set[type[Order]]) -> list[Order]:
    """Kinds that are aimed at a place and suggest none, but would be allowed straight ahead."""
    ahead = offering.field.ground.clamped(moved(unit.centre, unit.facing, 2))
    kinds = [kind for kind in catalogue.unit_kinds(offering.view) if kind.aimed_by and kind not in {Move, *listed}]
    tries = (
        order
        for kind in kinds
        for order in blank(kind, unit=unit.id, **{str(kind.aimed_by): [ahead] if kind.aimed_by == "path" else ahead})
    )
    return list(offering.question.legal(offering.view, tries))


def _chance(field: Field, orders: list[Order]) -> float | None:
    usual = [group[0] for group in by_kind(orders)]
    return max((order.chance(field) for order in usual if isinstance(order, FireOrder)), default=None)


def _offer_strikes(offering: Offering[Field], unit: Unit, enemy: Counter, orders: list[Order]) -> None:
    target = offering.field.units[enemy.id]
    offering.against(enemy, orders)
    if any(isinstance(order, Fire) for order in orders):
        inches = band_of(offering.field, unit)
        for band in range(min(MOST_BANDS, ceil(dist(unit.centre, target.centre) / inches))):
            offering.scene.circle("band", unit.centre, (band + 1) * inches)
    if not any(order.is_fire for order in orders):
        kinds = [kind for kind in catalogue.fire_kinds(offering.view) if unit.role in kind.roles]
        apt = [kind for kind in kinds if not (kind is Fire and target.vehicle)]
        tries = (order for kind in apt for order in blank(kind, unit=unit.id, target=target.id))
        reason = next(filter(None, map(offering.why_not, tries)), "")
        offering.scene.no_shot(reason or f"{unit.name} has nothing that can fire at {target.name}.")
