"""The orders on offer, each under the words that a player would look for."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from app.engine.asks import Ask
from app.engine.orders import Order
from app.engine.questions import Action, AnyQuestion
from app.engine.real_table import Offer, any_answer
from app.rules.stargrunt.artillery.orders import RequestFire
from app.rules.stargrunt.assault.orders import Assault
from app.rules.stargrunt.counts import ready
from app.rules.stargrunt.detachments import Detach
from app.rules.stargrunt.drills import Reorganise
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.fire import Fire
from app.rules.stargrunt.formation import combat_pace
from app.rules.stargrunt.movement import Move, allowance
from app.rules.stargrunt.order import FireOrder
from app.rules.stargrunt.orders import Orders
from app.rules.stargrunt.reaction import Hold, Reaction, shots
from app.rules.stargrunt.snipers import Snipe
from app.rules.stargrunt.state import Battle
from app.rules.stargrunt.tape import known_as
from app.rules.stargrunt.vehicles.gunnery import FireHeavy

# What a hint tries first. It cannot see the table, so the rest is up to the player.
_URGENT = ("withdraw", "remove_panic", "remove_suppression")
# By kind of order: what the umpire cannot check.
_LEFT_TO_THE_PLAYERS = {
    "assault": "In sight, within two best combat moves",
    "regroup": "Already in integrity",
    "leave_table": "By its own edge, for good",
    "withdraw": "To cover or its own edge",
    "embark": 'From within 6"',
    "remount_vehicle": 'From within 6"',
    "disembark": 'To within 6"',
    "dismount_vehicle": 'To within 6"',
    "lay_smoke": 'Three 2" clouds, 6" away',
    "hide": 'From cover, with more within 6"',
}


def offers(view: Battle, question: AnyQuestion, unit_id: str | None) -> Iterator[Offer]:
    field = field_of(view)
    if isinstance(question, Reaction) and unit_id is None:
        yield Offer(action=Hold(), title=Hold.title)
        for shot in question.legal(view, shots(field, question.side, question.mover)):
            assert isinstance(shot, FireOrder)
            yield Offer(action=shot, title="Fire with", target=view.units[shot.unit].name, way=shot.label(field))
    elif isinstance(question, Orders) and unit_id is None:
        yield from (Offer(action=order, title=order.label(field)) for order in question.side_offers(view))
    elif isinstance(question, Orders) and unit_id in question.actors(view):
        orders = list(question.offers_for(view, view.units[unit_id]))
        found = (each for order in orders for each in _offers(field, order, orders))
        yield from (_noted(offer) for offer in _distinct(found))


def _noted(offer: Offer) -> Offer:
    return replace(offer, note=offer.note or _LEFT_TO_THE_PLAYERS.get(str(offer.action.__struct_config__.tag), ""))


def _distinct(found: Iterable[Offer]) -> Iterator[Offer]:
    seen = set()
    for offer in found:
        if (words := (offer.title, offer.target, offer.way)) not in seen:
            seen.add(words)
            yield offer


def _offers(field: Field, order: Order, among: Iterable[Order]) -> Iterator[Offer]:
    label = order.label(field)
    other = field.units.get(
        next((getattr(order, key) for key in ("target", "to", "carrier") if hasattr(order, key)), "")
    )
    target = other.name if other and other.role != "dummy" else ""
    match order:
        case Move() if order.kind() == Move.kind():
            mover = order.mover(field)
            reach = (
                f"d{combat_pace(field, mover).inches} × 2" if order.combat else f'{allowance(field, mover, False):g}"'
            )
            yield Offer(action=order, title=label, note=reach)
        case FireHeavy():
            arc = order.piece(field).arc
            yield Offer(action=order, title=label, target=target, note=f"Within {arc // 2}° of ahead" * (arc < 360))
        case Fire() | Snipe():
            yield Offer(action=order, title=order.title, target=target, way=label)
        case FireOrder():
            yield Offer(action=order, title=label, target=target)
        case Assault(allies=()):
            yield Offer(action=order, title=order.title, target=target, way="Alone")
        case Assault():
            alike = (each for each in among if isinstance(each, Assault) and each.target == order.target)
            able = {key: field.units[key].name for each in alike for key in each.allies}
            ask = _several("allies", "Together with", able, order.allies)
            yield Offer(action=order, title=order.title, target=target, way="Together with others", asks=(ask,))
        case Detach():
            troopers = (each for each in field.units[order.unit].fit if not each.leader)
            names = {each.id: f"{known_as(field.setup, each)} {each.id}" for each in troopers}
            yield Offer(action=order, title=order.title, asks=(_several("figures", "Who goes", names, order.figures),))
        case RequestFire():
            battery = next(each for each in field.setup.batteries if each.id == order.battery)
            way, note = f"Spend {order.chits} of your support chits", "Write the aim point down in secret"
            yield Offer(
                action=order, title=f"Call {battery.name}", target=order.warhead.capitalize(), way=way, note=note
            )
        case _ if target:
            yield Offer(action=order, title=order.title, target=target, way=label)
        case _ if hasattr(order, "figures") and not isinstance(order, Reorganise):
            yield Offer(action=order, title=order.title, way=label)
        case _:
            yield Offer(action=order, title=label)


def _several(name: str, title: str, names: dict[str, str] | dict[int, str], chosen: Iterable[object]) -> Ask:
    return Ask(name=name, title=title, kind="several", answers=tuple(names.items()), value=list(chosen))


def advise(view: Battle, question: AnyQuestion, rng: Random) -> Action:
    """Recover, else fire, else move."""
    if not isinstance(question, Orders):
        return any_answer(view, question, rng)
    for unit in ready(field_of(view), question.side):
        orders = list(question.offers_for(view, unit))
        urgent = [order for order in orders if order.kind() in _URGENT]
        fire = [order for order in orders if order.is_fire]
        moves = [order for order in orders if order.is_move and order.kind() != "leave_table"]
        if best := urgent or fire or moves:
            return best[0]
    return next(iter(question.side_offers(view)), None) or question.random_answer(view, rng)
