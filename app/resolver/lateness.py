"""What the worker does about a move that is nearly due, or late. The log names sides and never a team's seat."""

import logging
from datetime import datetime, timedelta

from msgspec.structs import replace

from app.db import deadlines, keys, notices
from app.db.database import ConnectionLost
from app.engine.errors import listing
from app.engine.questions import as_json, question_for
from app.engine.state import PUBLIC, REFEREE
from app.resolver import clocks, computer, holidays, play, teams
from app.resolver.deadlines import IF_LATE, Deadline, after, dated
from app.resolver.door import Resolver
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting
from app.settings import MAX_LOG_ENTRIES

# A worker that is further behind than this has been down, and so has the site that the player needed.
OUTAGE_SECONDS = 15 * 60
# A reminder that is only this late does not move the deadline.
PUNCTUAL_SECONDS = 60
AFTER_A_FAULT = timedelta(hours=1)
logger = logging.getLogger(__name__)


def attend_to_one(resolver: Resolver, now: datetime) -> bool:
    """Replicas may pick the same game. The second then finds, under the lock, that nothing is due."""
    with resolver.database.reading() as connection:
        game_id = deadlines.next_to_wake(connection, now)
    if game_id is None:
        return False
    try:
        with resolver.locked(game_id) as sitting:
            sitting.now = int(now.timestamp())
            _attend(sitting)
            deadlines.set_wake(sitting.connection, game_id, clocks.wake_at(sitting.match))
    except ConnectionLost:
        raise
    except Exception:
        # It would otherwise stay at the head of the queue.
        logger.exception("The deadline of game %s could not be kept", game_id)
        with resolver.database.writing() as connection:
            deadlines.set_wake(connection, game_id, now + AFTER_A_FAULT)
    return True


def _attend(sitting: Sitting) -> None:
    if (deadline := sitting.match.ledger.deadline) is None:
        return
    for seat in sitting.match.seats.values():
        holidays.copy_booking(sitting, seat)
    late = []
    for side, alarm in clocks.alarms(sitting.match).items():
        if sitting.now - alarm > OUTAGE_SECONDS:
            _remind(sitting, deadline, side, deadline.grace)
        elif alarm <= sitting.now and sitting.match.ledger.clocks[side].state == "ticking":
            _remind(sitting, deadline, side, deadline.warning)
        elif alarm <= sitting.now:
            late.append(side)
    if late:
        _enforce(sitting, deadline, sorted(late))


def _remind(sitting: Sitting, deadline: Deadline, side: str, at_least: int) -> None:
    match, clock = sitting.match, sitting.match.ledger.clocks[side]
    short = clocks.left(match, side, clock, sitting.now) < at_least - PUNCTUAL_SECONDS
    since, left = (sitting.now, at_least) if short else (clock.since or 0, clock.left)
    sitting.set_clock(side, replace(clock, since=since, left=left, state="reminded"))
    due = dated(after(since, left, clocks.holidays_of(match, side)))
    why = " The time was extended, because the site was not running." * short
    sitting.note(f"A reminder for {_name(match, side)}: the move is due by {due}.{why}", "seat")
    then = "" if side == REFEREE else f" After that, {IF_LATE[deadline.then]}."
    _notify(sitting, side, "Your move is nearly due", f"{_awaited(match, side)} That is due by {due}.{why}{then}")


def _enforce(sitting: Sitting, deadline: Deadline, sides: list[str]) -> None:
    late = {side: [seat.id for seat in clocks.seats_of(sitting.match, side) if seat.owes_move] for side in sides}
    missed = [seat_id for side in sides for seat_id in late[side]]
    sitting.book(absent=tuple(dict.fromkeys([*sitting.match.ledger.absent, *missed])))
    match = sitting.match
    losers = [side.id for side in match.game.setup.sides if side.id in sides and _deserted(match, side.id)]
    if deadline.then == "forfeit" and losers:
        why = f"{listing((_name(match, side) for side in losers), 'and')} ran out of time."
        play.lose(sitting, None, losers, why)
        for side in match.game.setup.sides:
            _notify(sitting, side.id, "The battle was forfeited", why, lasting=True)
        return
    for side in sides:
        # The answer for another side may have closed this one's question.
        if side not in sitting.match.ledger.clocks or not sitting.match.game.asked_of(side):
            continue
        if deadline.then == "wait" or not _stand_in(sitting, side, late[side]):
            sitting.set_clock(side, replace(match.ledger.clocks[side], state="overdue"))
            sitting.note(f"The move of {_name(match, side)} is overdue. The game waits.", "seat")
            _notify(sitting, side, "Your move is overdue", f"{_awaited(match, side)} The others are waiting.")


def _deserted(match: Match, side: str) -> bool:
    """Nobody loses the battle for a team-mate, so every person who still fights must have missed a deadline."""
    people = [seat for seat in match.team(side) if seat.claimed]
    fighting = [seat for seat in people if teams.in_play(match, seat)] or people
    return all(seat.id in match.ledger.absent for seat in fighting)


def _stand_in(sitting: Sitting, side: str, late: list[str]) -> bool:
    """False if nothing can answer in the late person's place."""
    match = sitting.match
    if match.ledger.length_for(PUBLIC) >= MAX_LOG_ENTRIES:
        return False
    if side == REFEREE:
        question = question_for(match.game, REFEREE)
        if question is None or (action := question.fallback(match.game)) is None:
            return False
        sitting.note("Time ran out for the referee, so the rules' own answer is given.", "seat")
        sitting.restart_clock(side)
        sitting.run(None, lambda run: run.answer(REFEREE, as_json(action)))
        _notify(sitting, side, "A ruling was made for you", "Time ran out, so the rules' own answer was given.", True)
        return True
    if match.game.setup.by_hand:
        return False
    sitting.note(f"Time ran out for {_name(match, side)}, so the computer plays this go.", "seat")
    try:
        _play_the_go(sitting, side, late)
    except Exception:
        # What it has played stands, as with any computer player.
        logger.exception("The computer could not play a late go in game %s", match.id)
        sitting.note("The computer could not move, because of a fault in the rules.", "seat")
        return False
    sitting.restart_clock(side)
    text = f"Time ran out for {_name(match, side)}, so the computer played that go. The seat is still yours."
    _notify(sitting, side, "The computer moved for your side", text, lasting=True)
    return True


def _play_the_go(sitting: Sitting, side: str, late: list[str]) -> None:
    """Until the side would get a fresh clock, or somebody else is waited for."""
    stage = sitting.match.ledger.clocks[side].stage
    for _ in range(computer.MAX_ACTIONS):
        match = sitting.match
        seat = next((match.seats[key] for key in late if match.seats[key].owes_move), None)
        if seat is None or side not in match.ledger.clocks or clocks.stage(match, side) > stage:
            return
        if teams.ruling_for(match.game, seat) or not computer.answer_for(sitting, _as_the_computer(seat)):
            return
        computer.play_on(sitting)


def _as_the_computer(seat: Seat) -> Seat:
    """So that it plays its best, and not the rules' fallback. The stored seat is unchanged."""
    return replace(seat, autopilot="all")


def _name(match: Match, side: str) -> str:
    name: str = match.game.setup.side_name(side)
    return name


def _awaited(match: Match, side: str) -> str:
    tasks = dict.fromkeys(asked.task for asked in match.game.flow.asked if asked.side == side)
    return f"The battle is waiting for {_name(match, side)} to {listing(tasks, 'and')}."


def _notify(sitting: Sitting, side: str, subject: str, text: str, lasting: bool = False) -> None:
    """The whole team is told, since the time is theirs together. Only a lasting notice is sent after the move."""
    match = sitting.match
    topic = clocks.topic(match, side) + ":missed" * lasting
    content = {"subject": f"{subject}: {match.name}", "text": text, "path": f"/games/{match.id}"}
    for seat in clocks.seats_of(match, side):
        for key in keys.of_seat(sitting.connection, match.id, seat.id, "account"):
            notices.post(sitting.connection, key.account_id or "", topic=topic, **content)
