"""The computer in a seat. It is given that seat's view and nothing more, and never touches the game's dice."""

import logging
import time
from random import Random
from typing import Any, cast

from app.engine.errors import blaming
from app.engine.measures import Measured, TakeMeasure
from app.engine.questions import Action, AnyQuestion, Pick, as_json, question_for
from app.engine.state import REFEREE, AnyGame
from app.engine.throws import RollDice
from app.engine.umpire import TYPED_DIE
from app.resolver import absence, answering, teams
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting

MAX_ACTIONS = 5_000
# SQLite has one writer, which a whole battle would keep from everybody else.
PACE_SECONDS = 0.25
logger = logging.getLogger(__name__)


class StandBy(Action, frozen=True, tag=answering.STAND_BY):
    """Leaves the question to the seat's team-mates."""


def hint(match: Match, seat: Seat) -> dict[str, Any] | None:
    seen = teams.seen_from(match, seat)
    if (question := teams.question(seen, seat)) is None:
        return None
    action = as_json(_advice(match, seat, seen, question))
    # A plain choice is the same whoever makes it, but to end a go would cost the others their orders.
    waits = not isinstance(question, Pick) and answering.would_cut_short(match, seat, question, action)
    return as_json(StandBy()) if waits else action


def _advice(match: Match, seat: Seat, seen: AnyGame, question: AnyQuestion) -> Action:
    if isinstance(question, Pick) and question.topic.startswith(f"{TYPED_DIE}-"):
        return question.random_answer(seen, Random())
    if isinstance(question, RollDice):
        return question.random_answer(seen, Random())
    if isinstance(question, TakeMeasure):
        return question.check(seen, Measured())
    with blaming(question.stored_as):
        if question.side == REFEREE and (fallback := question.fallback(seen)):
            return cast(Action, fallback)
        if teams.sharing(match, seat) and not any(teams.offers(seen, question)):
            return StandBy()
        if seen.setup.mapless and (table := match.system.real_table):
            action = table.advise(seen, question, Random(match.ledger.length_for(seat.viewer)))
        else:
            action = match.system.advise(seen, question)
        if seen.may_order(getattr(action, "unit", None)):
            return action
        # A computer player that does not ask `may_order` has picked a team-mate's unit.
        return StandBy() if teams.yet_to_speak(match, seat) else next(teams.offers(seen, question))


def answer_for(sitting: Sitting, seat: Seat) -> bool:
    """Give one answer for an absent player: the rules' fallback if there is one, or else the computer's own."""
    seen = teams.seen_from(sitting.match, seat)
    if (question := teams.question(seen, seat)) is None:
        return False
    fallback = question.fallback(seen) if seat.autopilot != "all" else None
    action = fallback or _advice(sitting.match, seat, seen, question)
    absence.give_standing_answer(sitting, seat, question, action, bool(fallback))
    return True


def _rule_without_a_referee(sitting: Sitting) -> bool:
    """An unclaimed referee's seat counts as none."""
    game = sitting.match.game
    question = None if sitting.match.has_referee else question_for(game, REFEREE)
    if question is None or (action := question.fallback(game)) is None:
        return False
    sitting.run(None, lambda run: run.answer(REFEREE, as_json(action)))
    return True


def play_on(sitting: Sitting) -> None:
    """Answer for the computer's seats, and by standing and queued orders, until a person is waited for."""
    away: set[str] = set()
    stop_at = time.monotonic() + PACE_SECONDS if sitting.match.ledger.paced and sitting.match.is_unattended else None

    def answered(seat: Seat) -> bool:
        return answer_for(sitting, seat) if seat.autopilot == "all" else absence.follow_orders(sitting, seat, away)

    for _ in range(MAX_ACTIONS):
        try:
            if _rule_without_a_referee(sitting):
                continue
            if not any(answered(seat) for seat in sitting.match.players if seat.owes_move):
                return
            if stop_at and time.monotonic() > stop_at:
                return
        except Exception:
            # The person's own action stands. The question stays open, for a rewind or a cancelled step to clear.
            logger.exception("The computer could not move in game %s", sitting.match.id)
            if not sitting.match.ledger.computer_stuck:
                text = "The computer could not move, because of a fault in the rules. Cancel the step or rewind."
                sitting.note(text, "referee")
                sitting.book(computer_stuck=True)
            return
