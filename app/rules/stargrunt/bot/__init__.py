"""The computer player. Its answer depends on the view and the question alone, so a hint is what it would play."""

from app.engine.questions import Action, AnyQuestion, Pick
from app.rules.stargrunt.bot.command import next_order, react
from app.rules.stargrunt.bot.outlook import Outlook
from app.rules.stargrunt.bot.storming import choose
from app.rules.stargrunt.orders import Orders
from app.rules.stargrunt.reaction import Reaction
from app.rules.stargrunt.state import Battle


def advise(view: Battle, question: AnyQuestion) -> Action:
    if isinstance(question, Orders):
        return next_order(Outlook(view, question.side), question)
    if isinstance(question, Reaction):
        return react(Outlook(view, question.side), question)
    if isinstance(question, Pick):
        return choose(Outlook(view, question.side), question)
    usual: Action = question.fallback(view) or next(question.offers(view))
    return usual
