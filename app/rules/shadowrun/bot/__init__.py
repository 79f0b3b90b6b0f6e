"""The computer player. It works from a seat's view, by the odds that the rules give, and rolls nothing."""

from app.engine.questions import Action, AnyQuestion, Pick
from app.rules.shadowrun.action import Orders
from app.rules.shadowrun.bot import acting, defence, steering
from app.rules.shadowrun.chase.manoeuvres import ChooseManoeuvre
from app.rules.shadowrun.chase.positions import ChooseGap
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.state import Fight


def advise(view: Fight, question: AnyQuestion) -> Action:
    field = field_of(view)
    if isinstance(question, Orders):
        return acting.next_order(field, view.units[question.unit])
    if isinstance(question, ChooseManoeuvre):
        return question.check(view, steering.manoeuvre(field, question))
    if isinstance(question, ChooseGap):
        return question.check(view, steering.take_gap(field, question))
    picked = defence.answer(field, question) if isinstance(question, Pick) else None
    answer: Action = picked or question.fallback(view) or next(question.offers(view))
    return answer
