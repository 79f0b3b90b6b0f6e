"""A seat's answer on its way to the engine, which knows only sides."""

from typing import Any

from app.engine.errors import Refusal, listing
from app.engine.questions import AnyQuestion, as_json, question_of
from app.engine.state import REFEREE
from app.engine.views import view
from app.resolver import entries, teams
from app.resolver.errors import NotYours
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting

STAND_BY, STEP_IN = "stand_by", "step_in"


def require_own(match: Match, seat: Seat, unit_id: object) -> None:
    """Anything that is not a unit of the side is for the rules to refuse."""
    if match.mates(seat) and (other := teams.holder(match, seat.own_side, unit_id)) and other.id != seat.id:
        name = match.game.units[str(unit_id)].name
        raise NotYours(f"{name} takes its orders from {other.name}. Order one of your own, or have it handed over.")


def answer(sitting: Sitting, seat: Seat, action: dict[str, Any], undoable: bool = False) -> None:
    match, asked = sitting.match, teams.open_to(sitting.match, seat)[0]
    require_own(match, seat, action.get("unit"))
    if match.mates(seat) and (question := question_of(asked)) and (fields := question.in_parts):
        given = as_json(question.read(view(match.game, asked.side), action))
        part = {field: given.get(field, {}) for field in ((fields,) if isinstance(fields, str) else fields)}
        for unit_id in (key for orders in part.values() for key in orders):
            require_own(match, seat, unit_id)
        if others := teams.yet_to_speak(match, seat):
            sitting.adjust(seat, standing_by=asked.key, part=part)
            text = f"{seat.title} answered for its own units when asked to {asked.task}, ahead of {_titles(others)}."
            sitting.note(text, "seat", seat, asked.side)
            return
        parts = [*(mate.part for mate in match.mates(seat)), part]
        action = action | {
            field: dict(item for each in parts for item in each.get(field, {}).items()) for field in part
        }
    entries.give(sitting, seat, asked, action, undoable and asked.side != REFEREE)


def would_cut_short(match: Match, seat: Seat, question: AnyQuestion, action: dict[str, Any]) -> bool:
    """The action speaks for the whole side, as ending its turn does, while a team-mate has yet to have a say."""
    return action.get("unit") is None and not question.in_parts and bool(teams.yet_to_speak(match, seat))


def answer_unattended(sitting: Sitting, seat: Seat, question: AnyQuestion, action: dict[str, Any]) -> bool:
    """For the computer and for standing and queued orders, which leave the last word to the team. False if they did."""
    if action["type"] == STAND_BY or would_cut_short(sitting.match, seat, question, action):
        sitting.adjust(seat, standing_by=question.key)
        return False
    answer(sitting, seat, action)
    return True


def can_stand_by(match: Match, seat: Seat) -> bool:
    if not seat.owes_move or not teams.sharing(match, seat):
        return False
    question = question_of(teams.open_to(match, seat)[0])
    return question is not None and not question.in_parts


def stand_by(sitting: Sitting, seat: Seat) -> None:
    if not can_stand_by(sitting.match, seat):
        raise Refusal("No team-mate can answer this for you. Answer it yourself.")
    asked, others = teams.open_to(sitting.match, seat)[0], teams.sharing(sitting.match, seat)
    sitting.adjust(seat, standing_by=asked.key)
    sitting.note(f"{seat.title} left it to {_titles(others)} to {asked.task}.", "seat", seat, asked.side)


def step_in(sitting: Sitting, seat: Seat) -> None:
    if not seat.standing_by:
        raise Refusal("You have left nothing to your team-mates, so there is nothing to step back into.")
    sitting.adjust(seat, **teams.AT_THE_TABLE)
    sitting.note(f"{seat.title} stepped back in.", "seat", seat, seat.own_side)


def _titles(seats: list[Seat]) -> str:
    return listing((seat.title for seat in seats), "and")
