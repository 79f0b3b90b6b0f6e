"""A character's action on the page: pick a place, an enemy or another order."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from app.engine.errors import listing
from app.engine.page.moves import draw_reach
from app.engine.page.offering import Offering, by_kind, part
from app.engine.page.panel import Button
from app.engine.questions import as_json
from app.rules.shadowrun import limits
from app.rules.shadowrun.action import Orders
from app.rules.shadowrun.chase.boarding import Alight
from app.rules.shadowrun.chase.conveyances import occupants
from app.rules.shadowrun.chase.driving import Control
from app.rules.shadowrun.chase.motoring import Smash
from app.rules.shadowrun.drills import DropProne, EndAction, Improvise
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.handling import Drop, PutAway, RemoveClip
from app.rules.shadowrun.hidden import Search
from app.rules.shadowrun.movement import DeclareMove, Move, Sprint
from app.rules.shadowrun.order import CharacterOrder
from app.rules.shadowrun.page.attacks import chance_of, offer_attacks, ways_of
from app.rules.shadowrun.page.board import Board
from app.rules.shadowrun.page.moves import gaits_of, plan_move
from app.rules.shadowrun.state import Unit

_HEADINGS = {"": "Move", "simple": "Simple", "complex": "Complex", "free": "Free"}
# These are folded away.
_SELDOM = (DeclareMove, Sprint, Smash, DropProne, Improvise, Search, PutAway, Drop, RemoveClip, Alight)


def offer_orders(offering: Offering[Field], board: Board, question: Orders) -> None:
    field, view = offering.field, offering.view
    actor = field.units[question.unit]
    board.counters[actor.id].ready = True
    if not offering.why_not(end := EndAction(actor.id)):
        board.finish = Button(end.title, as_json(end), on=not field.acting(actor).simple)
    if offering.hint():
        return
    picked = field.units.get(offering.selection.get("unit", ""), actor)
    board.focus(picked.id)
    if picked.id == actor.id:
        _offer_action(offering, board, actor, [each for each in question.offers(view) if each != end])
        return
    free = list(question.offers_for(view, picked)) if view.may_order(picked.id) else []
    if not offering.picked(free):
        board.prompt = f"{actor.name} is acting."
        board.group("Free", offering.kind_buttons(free, {"unit": picked.id}))
        board.back = Button(f"Orders for {actor.name}", pick={"unit": actor.id})


def _offer_action(offering: Offering[Field], board: Board, unit: Unit, offers: list[CharacterOrder]) -> None:
    field, selection, mine = offering.field, offering.selection, {"unit": unit.id}
    gaits = gaits_of(field, unit, offers)
    enemies = [each.id for each in field.targets(unit)]
    for key in enemies:
        board.counters[key].pick = mine | {"target": key}
    # A tap on the ground or a drag is a move, or failing that any other order that takes a place.
    placed = gaits.kind if gaits else next((each.kind() for each in offers if each.aimed_by), None)
    for each in field.party(unit):
        counter = board.counters[each.id]
        counter.ready = each.id in (unit.id, unit.mount)
        counter.drag = mine | {"order": placed} if placed else None
    if any(isinstance(each, Control) for each in offers):
        when = "now, in the turn's last action" if unit.next_phase < 1 else "once in this turn"
        board.remark = f"{unit.name} must keep control {when}, or risk a crash."
    if field.has_ground and selection.get("order") == gaits.kind:
        if gaits:
            plan_move(offering, unit, gaits)
            return
        board.remark = offering.why_not(Move(unit.id, (board.layout.read(selection.get("at")) or unit.at,)))

    rest = [each for each in offers if part(each, "target") not in enemies and each.kind() != gaits.kind]
    rest = _unaimed(rest)
    if offering.picked(rest):
        return
    attacks = {key: [each for each in offers if part(each, "target") == key] for key in enemies}
    targets = [board.counters[key].offer(_best(field, orders)) for key, orders in attacks.items() if orders]
    if (key := selection.get("target", "")) in enemies:
        offer_attacks(offering, board, unit, field.units[key], attacks[key], gaits)
        return

    # Where it cannot move, a tap on the ground is told why.
    board.aim = mine | {"order": placed or gaits.kind} if field.has_ground else None
    if gaits:
        draw_reach(board, gaits.mover(field, unit))
    board.group("Attack", targets)
    if not targets and field.acting(unit).simple:
        # Picking one says why there is no attack, and offers to close in.
        people = (each for each in field.enemies(unit) if not occupants(field.game, each))
        nearest = sorted(people, key=partial(field.distance, unit))
        targets = [Button(each.name, pick=mine | {"target": each.id}) for each in nearest]
        board.group("Enemies", targets)
    usual = offering.kind_buttons([each for each in rest if not isinstance(each, _SELDOM)], mine)
    board.group("Orders", [Button(f"{gaits.kind.title()}…", pick=board.aim)] * bool(gaits) + usual)
    board.more = _by_cost(offering, unit, [each for each in rest if isinstance(each, _SELDOM)])
    ways = ["a place"] * bool(placed) + ["an enemy"] * bool(targets) + ["an order"]
    spent = not (field.acting(unit).simple or gaits or targets)
    board.prompt = f"{unit.name} is done: press End action." if spent else f"{unit.name} acts: pick {listing(ways)}."


def _best(field: Field, orders: Sequence[CharacterOrder]) -> float | None:
    return max(filter(None, (chance_of(field, order) for order in ways_of(orders).values())), default=None)


def _unaimed(orders: list[CharacterOrder]) -> list[CharacterOrder]:
    """One of each set that differ only in a place, which the player picks on the map."""
    found: dict[object, CharacterOrder] = {}
    for order in orders:
        key = replace(order, **{order.aimed_by: bool(getattr(order, order.aimed_by))}) if order.aimed_by else order
        found.setdefault(key, order)
    return list(found.values())


def _by_cost(offering: Offering[Field], unit: Unit, orders: list[CharacterOrder]) -> list[tuple[str, list[Button]]]:
    """A kind of order is listed under what its first way takes."""
    groups: dict[str, list[Button]] = {cost: [] for cost in _HEADINGS}
    for kind in by_kind(orders):
        cost = limits.cost_of(offering.field, unit, kind[0])
        groups[cost[-1] if cost else ""] += offering.kind_buttons(kind, {"unit": unit.id})
    return [(_HEADINGS[cost], buttons) for cost, buttons in groups.items() if buttons]
