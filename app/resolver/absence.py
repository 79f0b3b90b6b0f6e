"""Acting on a seat's standing and queued orders, inside the transaction of the action that called for them."""

import logging

from app.engine.questions import Action, AnyQuestion, as_json
from app.engine.queueing import Queueing
from app.engine.state import PUBLIC, REFEREE, AnyGame
from app.resolver import answering, teams
from app.resolver.match import Seat
from app.resolver.sitting import Sitting

logger = logging.getLogger(__name__)


def follow_orders(sitting: Sitting, seat: Seat, away: set[str]) -> bool:
    """Answer once, if the seat's orders say how. `away` gathers the seats whose go is being played from a queue."""
    system, seen = sitting.match.system, teams.seen_from(sitting.match, seat)
    question = teams.question(seen, seat)
    if question is None or question.side == REFEREE:
        return False
    if system.queueing and question == system.queueing.question(question.side):
        ran = bool(seat.queue) and _run_queued(sitting, seat, seen, system.queueing)
        away.update([seat.id] * ran)
        return ran
    if system.doctrine.whose_go(seen) == seat.side and not (seat.queue or seat.id in away):
        return False
    try:
        return _stand_in(sitting, seat, seen, question)
    except Exception:
        # The question stays open, and its player can answer it.
        logger.exception("A standing order could not be followed in game %s", sitting.match.id)
        return False


def give_standing_answer(
    sitting: Sitting, seat: Seat, question: AnyQuestion, action: Action, is_fallback: bool
) -> None:
    given = answering.answer_unattended(sitting, seat, question, as_json(action))
    if given and is_fallback and (rule := sitting.match.system.fallback_rule):
        name = sitting.match.game.setup.side_name(question.side)
        sitting.note(f"The standing answer was given for {name}.", "play", seat, PUBLIC, rule)


def _stand_in(sitting: Sitting, seat: Seat, seen: AnyGame, question: AnyQuestion) -> bool:
    system = sitting.match.system
    decision = system.doctrine.decide(seen, question, seat.standing, system.advise)
    if decision is None:
        return False
    give_standing_answer(sitting, seat, question, decision.action, decision.action == question.fallback(seen))
    for unit_id in decision.unasked:
        text = f"You were not asked about {seen.units[unit_id].name}: to pause for a hidden unit would give it away."
        sitting.tell(seat, f"{text} Set “ask me” for the whole side to be asked.")
    return True


def _run_queued(sitting: Sitting, seat: Seat, seen: AnyGame, queueing: Queueing) -> bool:
    side, first, rest = seat.own_side, seat.queue[0], seat.queue[1:]
    try:
        if not queueing.is_moot(seen, first.action):
            if refusal := queueing.objection(seen, side, first):
                sitting.lapse_queue(seat.id, refusal.detail, *filter(None, [refusal.rule]))
                return False
            if not answering.answer_unattended(sitting, seat, queueing.question(side), first.action):
                sitting.tell(
                    seat, f"Your queued order “{first.label}” is the whole side's, and was left to the others."
                )
            rest = queueing.carried_over(seen, teams.seen_from(sitting.match, seat), side, rest)
    except Exception:
        logger.exception("A queued order could not be run in game %s", sitting.match.id)
        sitting.lapse_queue(seat.id, "It met a fault in the rules.")
        return False
    sitting.reseat(seat.id, queue=rest)
    return True
