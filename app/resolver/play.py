"""What a seat does in play: answer a question, take an action back, concede, talk."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from app.db import games
from app.engine.errors import Refusal, listing
from app.engine.runner import Outcome, Run
from app.engine.state import PUBLIC
from app.engine.umpire import AnyUmpire
from app.resolver import answering, computer, declaring, handover, storage, teams
from app.resolver.answering import STAND_BY, STEP_IN
from app.resolver.door import Caller, Resolver
from app.resolver.entries import correct
from app.resolver.errors import NotYours, Stale
from app.resolver.keys import digest
from app.resolver.match import Match, Seat
from app.resolver.reading import entry_json, numbered
from app.resolver.sitting import Sitting
from app.resolver.text import one_line
from app.settings import MAX_MESSAGE, MAX_MESSAGES

TAKE_BACK, CONCEDE, DECLARE, CORRECT = "take_back", "concede", "declare", "correct"


@dataclass(frozen=True)
class Posted:
    version: str
    action: dict[str, Any]
    idempotency_key: str | None = None


def act(resolver: Resolver, caller: Caller, posted: Posted) -> dict[str, Any]:
    """The seat's new version and the entries that it can see, the computer's answers included."""
    with resolver.sit(caller) as (sitting, seat):
        if posted.idempotency_key is None:
            return _act(sitting, seat, posted)
        ids = {"game_id": caller.game_id, "seat_id": seat.id, "key_hash": digest(posted.idempotency_key)}
        request_hash = digest(ascii((posted.version, msgspec.to_builtins(posted.action, order="sorted"))))
        if first := games.first_reply(sitting.connection, **ids):
            if first[0] != request_hash:
                raise Refusal("That Idempotency-Key came with a different request. Use a new key for a new action.")
            return dict(first[1])
        reply = _act(sitting, seat, posted)
        games.keep_reply(sitting.connection, **ids, request_hash=request_hash, reply=reply)
        return reply


def _act(sitting: Sitting, caller: Seat, posted: Posted) -> dict[str, Any]:
    seat = declaring.meant(sitting.match, caller, posted.version)
    kind, first = posted.action.get("type"), len(sitting.entries)
    # A correction names its entry in place of a version, and can undo the end of the battle.
    if kind != CORRECT or seat.role == "spectator":
        _authorise(sitting.match, seat, posted.version, is_answer=kind not in (TAKE_BACK, CONCEDE, STEP_IN, DECLARE))
    seen_before = sitting.match.ledger.length_for(caller.viewer)
    sitting.book(absent=tuple(key for key in sitting.match.ledger.absent if key != caller.id))
    if kind == CONCEDE:
        _give_up(sitting, seat)
    elif kind == TAKE_BACK:
        _take_back(sitting, seat)
    else:
        sitting.require_room()
        if kind == STAND_BY:
            answering.stand_by(sitting, seat)
        elif kind == STEP_IN:
            answering.step_in(sitting, seat)
        elif kind == DECLARE:
            declaring.declare(sitting, seat, posted.action.get("id"))
        elif kind == CORRECT:
            correct(sitting, seat, posted.action)
        else:
            answering.answer(sitting, seat, posted.action, undoable=True)
    if seat.id != caller.id:
        sitting.entries[first:] = [replace(entry, actor=caller.id) for entry in sitting.entries[first:]]
    computer.play_on(sitting)
    entries = numbered(sitting.match, sitting.entries[first:], caller.viewer, seen_before + 1)
    return {"version": sitting.match.version(seat), "entries": [entry_json(line) for line in entries]}


def _authorise(match: Match, seat: Seat, version: str, is_answer: bool) -> None:
    if seat.side is None and not (is_answer and teams.ruling_for(match.game, seat)):
        raise NotYours("Only a player can act. Spectators watch, and the referee has acts of another kind.")
    stale = version != match.version(seat)
    not_asked = match.game.result is not None or (is_answer and not teams.open_to(match, seat))
    # A seat's own earlier version is stale whoever is now to move; another seat's says nothing.
    if stale and (not not_asked or version.startswith(f"{seat.id}.")):
        raise Stale("The game has moved on since you last looked. Check the table, then try again.")
    if match.game.result:
        raise NotYours("The battle is over.")
    if not_asked and (asked := match.game.asked_of(seat.side)) and (mate := teams.addressee(match, asked)):
        raise NotYours(f"That is for {mate.name} to answer, since it is about a unit of theirs.")
    if not_asked:
        raise NotYours(f"It is not your move: the game is waiting for {match.waiting_for}.")


def can_take_back(match: Match, seat: Seat) -> bool:
    return match.ledger.undo_seat == seat.id and bool(match.ledger.undo)


def _take_back(sitting: Sitting, seat: Seat) -> None:
    if not can_take_back(sitting.match, seat):
        raise Refusal(
            "There is nothing to take back. An action is final once a die is rolled, a secret could have been met, or "
            "another seat has acted. You can still ask for a rewind."
        )
    *earlier, opens_at = sitting.match.ledger.undo
    game = sitting.match.before_undo.get(opens_at) or storage.replayed(sitting.connection, sitting.match, opens_at - 1)
    sitting.book(undo=tuple(earlier))
    sitting.restore(seat, game, opens_at - 1, f"{seat.title} took back their last order.", "take_back")


def fighting_on(match: Match, seat: Seat) -> list[Seat]:
    """The team-mates who would carry on if this seat conceded."""
    return [mate for mate in match.mates(seat) if mate.claimed and teams.in_play(match, mate)]


def _give_up(sitting: Sitting, seat: Seat) -> None:
    """Nobody can lose the battle for their team-mates. A seat leaves it, and the last to leave concedes."""
    if not (others := fighting_on(sitting.match, seat)):
        name = sitting.match.game.setup.side_name(seat.own_side)
        lose(sitting, seat, [seat.own_side], f"{name} conceded.")
        return
    if not seat.units:
        names = listing((mate.title for mate in others), "and")
        raise Refusal(f"You have no units left to give up. It is for {names} to concede.")
    sitting.note(f"{seat.name} left the battle, and their units passed to {others[0].title}.", "seat", seat)
    handover.transfer(sitting, seat.units, others[0])
    sitting.adjust(seat)


def lose(sitting: Sitting, actor: Seat | None, losers: Collection[str], why: str) -> None:
    """End the battle, as a win for the other side if there is just one."""
    match = sitting.match
    others = [side for side in match.game.setup.sides if side.id not in losers]
    winner, text = (others[0].id, f"{others[0].name} won: {why}") if len(others) == 1 else (None, why)
    result, told = match.system.concluded(match.game, winner, text)
    rules = [*filter(None, [match.system.concession_rule]), *told]

    def concede(umpire: AnyUmpire) -> None:
        umpire.finish(result)
        umpire.log(result.text, *rules, side=result.winner)

    def work(run: Run) -> Outcome:
        run.intervene(concede)
        return run.stop()

    sitting.run(actor, work)


def say(resolver: Resolver, caller: Caller, message: str, team_only: bool = False) -> None:
    with resolver.sit(caller) as (sitting, seat):
        if seat.role == "spectator":
            raise NotYours("Spectators can read the table talk but not join in.")
        if sitting.match.ledger.messages >= MAX_MESSAGES:
            raise Refusal(f"This game has reached its limit of {MAX_MESSAGES:,} messages.")
        if team_only and not sitting.match.mates(seat):
            raise Refusal("You have no team-mate to talk to. Say it to the table.")
        text = one_line(message, "A message", MAX_MESSAGE, required=True)
        sitting.note(text, "talk", seat, seat.own_side if team_only else PUBLIC)
        sitting.book(messages=sitting.match.ledger.messages + 1)
