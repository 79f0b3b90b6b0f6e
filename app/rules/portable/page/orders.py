"""A half-turn on the page: pick a unit, then a square or an enemy."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.engine.grid import COMPASS
from app.engine.orders import Preview
from app.engine.page.panel import Button, Card, why_not
from app.engine.questions import as_json
from app.rules.portable import house
from app.rules.portable.actions import Attack, EndTurn, Fire, Limber, Move, Order, Remount
from app.rules.portable.field import Field
from app.rules.portable.forecast import attack_odds, order_odds
from app.rules.portable.movement import mover_of
from app.rules.portable.orders import Orders, activation_of, barred_by_house_rule
from app.rules.portable.page import tips
from app.rules.portable.page.cards import attack_card, fire_card
from app.rules.portable.page.parts import Scene, Spot
from app.rules.portable.situations import forbidden
from app.rules.portable.state import Unit


def offer_orders(
    scene: Scene, field: Field, question: Orders, selection: Mapping[str, str], hinted: Order | None
) -> None:
    view, ready = field.game, question.ready(field.game)
    fresh = [unit for unit in ready if unit.id not in view.progress.acted]
    for counter in scene.counters.values():
        counter.ready = counter.unit in fresh
        counter.spent = counter.unit.side == question.side and counter.unit not in ready
    scene.finish = Button("End turn", as_json(EndTurn()), on=not fresh or isinstance(hinted, EndTurn))
    if hinted:
        selection = _select(scene, field, hinted)
    active = view.progress.active
    scene.focus(selection.get("unit", active.unit if active and view.may_order(active.unit) else None))

    if scene.selected and scene.selected.unit in ready:
        _offer_for(scene, field, question, scene.selected.unit, selection)
    elif scene.selected and scene.selected.spent and view.may_order(scene.selected.unit.id):
        scene.remark = why_not(field.game, question, Move(scene.selected.unit.id))
    if not scene.spots and not scene.target and fresh:
        scene.groups.append(("Still to act", [Button(unit.name, pick={"unit": unit.id}) for unit in fresh]))
    if view.setup.teaching:
        scene.tip = tips.for_orders(scene, bool(fresh))


def _offer_for(scene: Scene, field: Field, question: Orders, unit: Unit, selection: Mapping[str, str]) -> None:
    offers = question.offers_for(field.game, unit)
    if commander := any(isinstance(offer, Move) and offer.with_commander for offer in offers) and field.commander_with(
        unit
    ):
        alone = "alone" in selection
        toggle = Button(
            f"{commander.name} rides along", pick={"unit": unit.id} | ({} if alone else {"alone": "1"}), on=not alone
        )
        scene.groups.append(
            ("Commander", [toggle, Button(f"Order {commander.name} alone", pick={"unit": commander.id})])
        )
        if alone:
            scene.selection["alone"] = "1"
            offers = [replace(o, with_commander=False) if isinstance(o, Move | Attack) else o for o in offers]

    strikes: dict[str, list[Fire | Attack]] = {}
    for offer in offers:
        if isinstance(offer, Fire | Attack):
            strikes.setdefault(offer.target, []).append(offer)
    for counter in scene.counters.values():
        if counter.unit.side != unit.side:
            struck = field.exposed(counter.unit.at) or counter.unit
            counter.pick = scene.selection | {"target": struck.id}
            counter.odds = max((_chance(field, order) for order in strikes.get(counter.unit.id, [])), default=None)

    target = scene.counters.get(selection.get("target", ""))
    if target and target.unit.side != unit.side:
        scene.target, scene.selection = target, scene.selection | {"target": target.unit.id}
        if target.unit.id in strikes:
            _offer_strikes(scene, field, unit, strikes[target.unit.id], selection.get("to"))
            return
        scene.remark = _out_of_reach(field, question, unit, target.unit)
    _offer_moves(scene, field, unit, offers)
    if strikes:
        enemies = [scene.counters[key] for key in strikes]
        scene.groups.insert(
            0, ("Targets", [Button(f"{each.unit.name} {each.odds:.0%}", pick=each.pick) for each in enemies])
        )
    choices = [f"a marked {field.setup.cell_word} to move to"] * bool(scene.spots) + ["a marked enemy"] * bool(strikes)
    scene.prompt = f"{unit.name}: pick {' or '.join(choices)}." if choices else ""


def _offer_moves(scene: Scene, field: Field, unit: Unit, offers: list[Order]) -> None:
    so_far, kind = activation_of(field, unit), field.type(unit)
    for offer in offers:
        if isinstance(offer, Move) and offer.to and offer.to != unit.at:
            path = (unit.square, *offer.via, offer.to)
            can_fire = kind.range and kind.role != "gun" and not so_far.fired
            too_far = can_fire and not mover_of(field, unit).leaves_fire(path)
            label = f"Move to {offer.to}{', too far to fire as well' if too_far else ''}"
            scene.spots.append(Spot(offer.to, "far" if too_far else "move", Button(label, as_json(offer))))
        elif isinstance(offer, Move) and offer.facing:
            scene.turns.append(
                Button(f"Face {COMPASS[offer.facing]}", as_json(offer), angle=scene.layout.angle(offer.facing))
            )
    if drills := [offer for offer in offers if isinstance(offer, Remount | Limber)]:
        buttons = [Button(COMPASS[offer.facing or unit.facing], as_json(offer)) for offer in drills]
        scene.groups.append((f"{_drill_name(field, unit)}, facing", buttons))


def _offer_strikes(scene: Scene, field: Field, unit: Unit, orders: list[Fire | Attack], chosen: str | None) -> None:
    """Each way to fire, and one way to attack: from the square picked, or else from the best."""
    scene.prompt = "Check the odds, then confirm."
    shots = {(order.will_move, bool(order.facing)): order for order in orders if isinstance(order, Fire)}
    scene.cards += [fire_card(field, order) for order in shots.values()]
    if attacks := [order for order in orders if isinstance(order, Attack)]:
        attack = max(attacks, key=lambda order: (order.to == chosen, _edge(field, order), -len(order.via)))
        scene.cards.append(attack_card(field, attack))
        scene.selection["to"] = str(attack.to)
        path = (unit.square, *attack.via, str(attack.to), field.game.units[attack.target].square)
        scene.lines.append(("plan", scene.layout.line(tuple(dict.fromkeys(path)), short_by=40)))
        if len(attacks) > 1:
            ways = [
                Button(str(each.to), pick=scene.selection | {"to": str(each.to)}, on=each is attack) for each in attacks
            ]
            scene.groups.insert(0, ("Attack from", ways))
            others = [way for way in ways if way.label != unit.at]
            scene.spots += [
                Spot(way.label, "approach", Button(f"Attack from {way.label}", pick=way.pick, on=way.on))
                for way in others
            ]
    if shots:
        scene.lines.append(("aim", scene.layout.sight_line(unit.square, field.game.units[orders[0].target].square)))


def _chance(field: Field, order: Fire | Attack) -> float:
    return order_odds(field, order).hit if isinstance(order, Fire) else attack_odds(field, order).defender_hit


def _edge(field: Field, order: Attack) -> float:
    odds = attack_odds(field, order)
    return odds.defender_hit - odds.attacker_hit


def _drill_name(field: Field, unit: Unit) -> str:
    kind = field.type(unit)
    if kind.remount:
        return "Mount" if field.setup.types[kind.remount].move > kind.move else "Dismount"
    return "Unlimber" if unit.limbered else "Limber up"


def _out_of_reach(field: Field, question: Orders, unit: Unit, target: Unit) -> str:
    reasons = [why_not(field.game, question, Fire(unit.id, target.id))] * bool(field.type(unit).range)
    if field.type(unit).role == "troops" and not field.is_exhausted(unit.side):
        return " ".join([*reasons, _no_contact(field, unit, target)])
    return " ".join([*reasons, why_not(field.game, question, Attack(unit.id, target.id))])


def _no_contact(field: Field, unit: Unit, target: Unit) -> str:
    cells = (unit.square, *mover_of(field, unit).routes)
    attacks = (Attack(unit.id, target.id, cell) for cell in cells if target.at in field.grid.neighbours[cell])
    refusals = (*(barred_by_house_rule(field, each) for each in attacks), forbidden(house.MAY_MOVE, field, unit))
    refusal = next(filter(None, refusals), None)
    return refusal.detail if refusal else f"{unit.name} cannot get into contact with {target.name} this turn."


def _select(scene: Scene, field: Field, order: Order) -> dict[str, str]:
    """Show the computer's order as if the player had picked it."""
    if isinstance(order, EndTurn):
        scene.remark = "The computer would end the turn now."
        return {}
    unit = field.game.units[order.unit]
    if isinstance(order, Fire | Attack):
        verb = "fire at" if isinstance(order, Fire) else "attack"
        scene.remark = f"The computer would have {unit.name} {verb} {field.game.units[order.target].name}."
        return {"unit": unit.id, "target": order.target, "to": order.to or "" if isinstance(order, Attack) else ""}
    facing = COMPASS[order.facing or unit.facing]
    if isinstance(order, Move) and order.to and order.to != unit.at:
        what = f"move to {order.to}, facing {facing}"
        scene.lines.append(("plan", scene.layout.line((unit.square, *order.via, order.to))))
    else:
        what = f"face {facing}" if isinstance(order, Move) else f"{_drill_name(field, unit).lower()}, facing {facing}"
    scene.cards.append(
        Card(f"The computer would have {unit.name} {what}.", Preview(), Button("Do that", as_json(order)))
    )
    return {"unit": unit.id}
