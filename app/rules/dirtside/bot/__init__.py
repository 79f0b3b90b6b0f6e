"""The computer player. Its answer depends on the view and the question alone, so a hint is what it would play."""

from app.engine.questions import Action, AnyQuestion
from app.rules.dirtside.bot.command import next_order, react
from app.rules.dirtside.bot.outlook import Outlook
from app.rules.dirtside.field import field_of
from app.rules.dirtside.opportunity import Opportunity
from app.rules.dirtside.orders import Orders
from app.rules.dirtside.state import Battle


def advise(view: Battle, question: AnyQuestion) -> Action:
    if isinstance(question, Orders):
        return next_order(Outlook(field_of(view), question.side), question)
    if isinstance(question, Opportunity):
        return react(Outlook(field_of(view), question.side), question)
    usual: Action = question.fallback(view) or next(question.offers(view))
    return usual
