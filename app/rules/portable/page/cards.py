"""The odds of an order, worded for the player."""

from app.engine.grid import COMPASS
from app.engine.orders import Preview
from app.engine.page.panel import Button, Card
from app.engine.questions import as_json
from app.rules.portable.actions import Attack, Fire
from app.rules.portable.field import Field
from app.rules.portable.forecast import AttackOdds, attack_odds, order_odds
from app.rules.portable.state import Unit


def fire_card(field: Field, order: Fire) -> Card:
    odds, target = order_odds(field, order), field.game.units[order.target]
    if order.facing:
        title, button = f"Turn {COMPASS[order.facing]} and fire", "Turn and fire"
    else:
        title, button = ("Fire, and move afterwards", "Fire, then move") if order.will_move else ("Fire", "Fire")
    outcome = f"{target.name} hit" + (f" at least once, on {odds.dice.value} dice" if odds.dice.value > 1 else "")
    return Card(title, Preview(((outcome, odds.hit),), (odds.check,), odds.notes), Button(button, as_json(order)))


def attack_card(field: Field, order: Attack) -> Card:
    odds, unit, target = attack_odds(field, order), field.game.units[order.unit], field.game.units[order.target]
    verb = "Charge" if odds.charge else "Attack"
    title = f"{verb} {target.name}" + (f" from {order.to}" if order.to != unit.at else "")
    return clash_card(title, unit, target, odds, Button(verb, as_json(order)))


def clash_card(title: str, unit: Unit, target: Unit, odds: AttackOdds, confirm: Button | None) -> Card:
    before = [("Stopped short", odds.approach.repulsed), ("1 SP lost on the way in", odds.approach.weakened)]
    chances = [(f"{target.name} hit", odds.defender_hit), (f"{unit.name} hit", odds.attacker_hit)]
    checks = [*odds.approach.checks, *(check for check in (odds.terms.attacker, odds.terms.defender) if check)]
    chances += [each for each in before if each[1]]
    return Card(title, Preview(tuple(chances), tuple(checks), odds.terms.notes), confirm)
