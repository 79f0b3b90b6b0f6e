"""What a teaching scenario says at each point of play."""

from app.engine.questions import AnyQuestion, Pick
from app.rules.shadowrun.action import Orders
from app.rules.shadowrun.chase.manoeuvres import ChooseManoeuvre
from app.rules.shadowrun.damage import DEFENCE_POOL
from app.rules.shadowrun.deployment import Deploy
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.initiative import RELEASE
from app.rules.shadowrun.melee import MELEE_DEFENCE
from app.rules.shadowrun.page.board import Board

_BY_TOPIC = {
    DEFENCE_POOL: "Two successes more than the attacker lower the wound a level. The pool refills when you act.",
    MELEE_DEFENCE: "Both roll, and whoever scores more lands the blow. Full Defence saves the pool for dodging.",
    RELEASE: "A held action goes before anyone else's in the phase in which you take it.",
}


def tip_for(board: Board, field: Field, question: AnyQuestion) -> str:
    if isinstance(question, Deploy):
        return "Your characters start in the tinted strip. These places will do: press Deploy, or drag someone first."
    if isinstance(question, ChooseManoeuvre):
        return "Fleeing and pursuing turn successes mostly into distance, and fighting turns them mostly into attacks."
    if isinstance(question, Pick):
        return _BY_TOPIC.get(question.topic, "")
    return _for_orders(board, field, question) if isinstance(question, Orders) else ""


def _for_orders(board: Board, field: Field, question: Orders) -> str:
    unit = field.units[question.unit]
    if board.ghost:
        return (
            "Walking is free, but adds 1 to your target numbers, and running adds 4. Stop just behind a car for cover."
        )
    if board.target and board.cards:
        return "Each die that reaches the target number is a success. Pool dice help, but you also need them when hit."
    if board.target:
        return "Walls and buildings stop a shot. The Ruler tells you what can be seen from any place."
    if board.cards:
        return ""
    if not field.acting(unit).simple:
        return "Press End action. The track shows who is next: everyone acts again 10 phases later, if any are left."
    if unit.prone:
        return "A wound can knock you down. Standing up is a Simple Action."
    if field.acting(unit).attacked:
        return "A shot is a Simple Action, so there is time for another, at a penalty for recoil."
    return (
        "Move first if you mean to: drag the counter, or pick a place. The figure on an enemy is your chance to wound."
    )
