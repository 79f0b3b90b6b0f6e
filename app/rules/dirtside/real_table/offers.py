"""The answers on offer, the usual way of each first."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from app.engine.asks import YES_OR_NO, Ask
from app.engine.questions import AnyQuestion
from app.engine.real_table import Offer, order_offers
from app.rules.dirtside import hooks
from app.rules.dirtside.aiming import can_harm
from app.rules.dirtside.aircraft.passes import AirStrike
from app.rules.dirtside.arms import arms_of
from app.rules.dirtside.assault.melee import grounded
from app.rules.dirtside.assault.order import CloseAssault, possible_allies
from app.rules.dirtside.deployment import FACE_DOWN_AT_START, Deploy, Deployment
from app.rules.dirtside.drills import ElementsOrder, can_take_posture
from app.rules.dirtside.field import Field, field_of
from app.rules.dirtside.gunnery import firers
from app.rules.dirtside.opportunity import HoldFire, Opportunity, OpportunityFire
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.orders import Orders
from app.rules.dirtside.real_table.orders import FireByHand, MoveByHand
from app.rules.dirtside.state import Battle, Confidence, Unit
from app.rules.dirtside.transport import Load, Unload, is_carrier

_HEADINGS = {"advance": "Towards the enemy", "break_cover": "Out of cover", "elsewhere": "No nearer the enemy"}
_POSTURES = ((None, "As suggested"), ("hull_down", "Hull down"), ("turret_down", "Turret down"))


def offers(view: Battle, question: AnyQuestion, unit_id: str | None) -> Iterable[Offer]:
    field = field_of(view)
    if unit_id is not None:
        is_ready = isinstance(question, Orders) and unit_id in question.actors(view) and view.may_order(unit_id)
        return _distinct(_orders(field, Orders(question.side), field.units[unit_id])) if is_ready else ()
    if isinstance(question, Orders):
        return order_offers(view, field, question.side_offers(view))
    if isinstance(question, Opportunity):
        return _opportunities(field, question)
    if isinstance(question, Deploy):
        return _deployments(field, question.side)
    return hooks.ANSWERS((), view, question)


def _distinct(found: Iterable[Offer]) -> Iterable[Offer]:
    """With no map, one unnamed house is as good as another."""
    first: dict[tuple[str, str, str], Offer] = {}
    for offer in found:
        first.setdefault((offer.title, offer.target, offer.way), offer)
    return first.values()


def _orders(field: Field, question: Orders, unit: Unit) -> Iterator[Offer]:
    for order in question.offers_for(field.game, unit):
        if isinstance(order, MoveByHand):
            yield from _moves(field, unit, order)
        elif isinstance(order, FireByHand):
            yield from _volleys(field, unit, order)
        else:
            yield from _others(field, order)


def _who(field: Field, keys: tuple[str, ...]) -> tuple[Ask, ...]:
    answers = tuple((key, field.elements[key].name) for key in keys)
    return (Ask(name="elements", title="Which elements", kind="several", answers=answers, value=list(keys)),)


def _moves(field: Field, unit: Unit, order: MoveByHand) -> Iterator[Offer]:
    title, way = order.label(field), _HEADINGS[order.heading]
    most = " or ".join(dict.fromkeys(f"{round(order.factors(each), 1):g}" for each in order.movers(field)))
    note = f"Up to {most} movement factors."
    if unit.confidence == Confidence.SHAKEN and field.is_infantry(unit):
        # Whether it has to test depends on the answer, so none is taken for granted.
        yield Offer(action=order, title=title, target=way, note=note)
        if order.heading == "elsewhere":
            yield Offer(action=replace(order, heading="break_cover"), title=title, target=_HEADINGS["break_cover"])
    else:
        yield Offer(action=order, title=title, way=way, note=note)
    if order.elements[1:] and order.gait == "normal":
        yield Offer(
            action=order, title="Move some elements", target=f"{title}, {way.lower()}", asks=_who(field, order.elements)
        )


def _volleys(field: Field, unit: Unit, order: FireByHand) -> Iterator[Offer]:
    target = field.units[order.target]
    yield Offer(action=order, title="Fire", target=target.name, way="Spread over the unit")
    if any(not field.elements[key].moved for key in order.steady(field)):
        fast = replace(order, shots=tuple(replace(shot, fast=True) for shot in order.shots))
        yield Offer(action=fast, title="Fire", target=target.name, way="A die lower, to make a full move afterwards")
    enemies = [each for each in field.targets(unit.side) if each.unit == target.id]
    aimed, asks = {shot.element: shot.target for shot in order.shots}, list[Ask]()
    for firer in (each for each in firers(field, unit) if each.id in aimed):
        answers = ((None, "Hold fire"), *((each.id, each.name) for each in enemies))
        asks.append(Ask(name=f"targets.{firer.id}", title=firer.name, answers=answers, value=aimed[firer.id]))
        arms = [arm for arm in arms_of(field, firer) if any(can_harm(field, arm, each) for each in enemies)]
        answers = ((None, "The best"), *((arm.id, arm.name) for arm in arms))
        asks += [Ask(name=f"weapons.{firer.id}", title=f"{firer.name}, weapon", answers=answers)] * (len(arms) > 1)
    if len(asks) > 1 or enemies[1:]:
        action, way = FireByHand(unit.id, targets=aimed), "Choose each target and weapon"
        yield Offer(action=action, title="Fire", target=target.name, way=way, asks=tuple(asks))


def _others(field: Field, order: UnitOrder) -> Iterator[Offer]:
    """An order's details are a choice to be made, unless it has an enemy unit to pick."""
    (offer,) = order_offers(field.game, field, [order])
    label = offer.way * (offer.way != offer.title)
    target, way = (offer.target, label) if offer.target else (label, "")
    yield Offer(action=order, title=offer.title, target=target, way=way)
    if asks := _details(field, order):
        action = replace(order, places={}) if isinstance(order, Unload) else order
        way = f"{way}, with changes" if way else "Choose who takes part"
        yield Offer(action=action, title=offer.title, target=target, way=way, asks=asks)


def _details(field: Field, order: UnitOrder) -> tuple[Ask, ...]:
    """What a player may want to change in an order that the umpire has filled in."""
    match order:
        case Load():
            return _seats(field, order)
        case CloseAssault():
            allies = possible_allies(field, field.units[order.unit], grounded(field, field.units[order.target]))
            answers = tuple((each.id, each.name) for each in allies)
            return (Ask(name="allies", title="Joined by", kind="several", answers=answers, value=[]),) * bool(allies)
        case AirStrike():
            enemies = tuple((each.id, each.name) for each in field.standing(field.units[order.target]))
            arms = (arm for arm in arms_of(field, field.elements[order.craft]) if arm.weapon.kind in ("gun", "missile"))
            return (
                Ask(name="element", title="Target", answers=enemies, value=order.element),
                Ask(name="weapon", title="Weapon", answers=tuple((e.id, e.name) for e in arms), value=order.weapon),
            )
        case ElementsOrder() | Unload() if order.elements[1:] and not getattr(order, "shots", ()):
            return _who(field, order.elements)
    return ()


def _seats(field: Field, order: Load) -> tuple[Ask, ...]:
    carriers = (each for each in field.standing(field.units[order.unit]) if is_carrier(field, each))
    answers = ((None, "Stays out"), *((each.id, each.name) for each in carriers))
    return tuple(
        Ask(name=f"carriers.{rider}", title=field.elements[rider].name, answers=answers, value=carrier)
        for rider, carrier in order.carriers.items()
    )


def _opportunities(field: Field, question: Opportunity) -> Iterator[Offer]:
    yield Offer(action=HoldFire(), title=HoldFire.title)
    for order in question.offers(field.game):
        if isinstance(order, OpportunityFire):
            firer = field.units[order.unit].name
            yield Offer(action=order, title=order.title, target=firer, way="Spread over the unit")
            for leg in question.legs if question.legs[1:] else ():
                aimed = replace(order, shots=tuple(replace(shot, target=leg.element) for shot in order.shots))
                for legal in question.legal(field.game, iter([aimed])):
                    way = f"All at {field.elements[leg.element].name}"
                    yield Offer(action=legal, title=order.title, target=firer, way=way)


def _deployments(field: Field, side: str) -> Iterator[Offer]:
    yield Offer(action=Deployment(), title="Deployed", way="As the scenario suggests")
    asks = []
    for unit in (each for each in field.army(side) if field.game.may_order(each.id)):
        if len(members := field.members(unit)) > 1:
            answers = ((None, "As it comes"), *((each.id, each.name) for each in members))
            asks.append(Ask(name=f"leaders.{unit.id}", title=f"{unit.name}, leader", answers=answers))
        if any(can_take_posture(field, each) for each in members):
            asks.append(Ask(name=f"postures.{unit.id}", title=f"{unit.name}, posture", answers=_POSTURES))
        if side == field.setup.defender and field.standing(unit):
            hides = FACE_DOWN_AT_START in unit.traits
            asks.append(Ask(name=f"hidden.{unit.id}", title=f"{unit.name}, face down?", answers=YES_OR_NO, value=hides))
    if asks:
        yield Offer(
            action=Deployment(), title="Deployed", way="Choose leaders, postures and who hides", asks=tuple(asks)
        )
