"""The computer player. Its answer depends on the view and the question alone, so a hint is what it would play."""

from app.engine.questions import Action, AnyQuestion, Pick
from app.rules.portable.artillery import AimGuns
from app.rules.portable.bot.choices import choose
from app.rules.portable.bot.command import next_order
from app.rules.portable.bot.guns import aim
from app.rules.portable.bot.outlook import Outlook
from app.rules.portable.orders import Orders
from app.rules.portable.state import Battle


def advise(view: Battle, question: AnyQuestion) -> Action:
    if isinstance(question, Orders):
        return question.check(view, next_order(Outlook(view, question.side), question.ready(view)))
    if isinstance(question, AimGuns):
        return aim(Outlook(view, question.side))
    if isinstance(question, Pick):
        return choose(Outlook(view, question.side), question)
    first: Action = next(question.offers(view))
    return first
