"""Whose time is running, and when it runs out.

A clock is a side's and not a seat's. It depends only on what every player knows, so the time shown to the enemy cannot
tell which seat of a team is asked.
"""

from datetime import datetime

from msgspec.structs import replace

from app.engine.state import REFEREE
from app.resolver.deadlines import HOUR, Clock, Deadline, Holiday, after, moment, worked
from app.resolver.match import Match, Seat


def seats_of(match: Match, side: str) -> list[Seat]:
    """Those who answer for a side, or for `referee`."""
    return [seat for seat in match.seats.values() if seat.side == side or (side, seat.role) == (REFEREE, "referee")]


def run_by(match: Match, seat: Seat) -> list[str]:
    """The sides with a clock that this seat answers for."""
    return [side for side in match.ledger.clocks if any(each.id == seat.id for each in seats_of(match, side))]


def holidays_of(match: Match, side: str) -> list[Holiday]:
    return [holiday for seat in seats_of(match, side) for holiday in match.ledger.holidays.get(seat.id, ())]


def topic(match: Match, side: str) -> str:
    """Of the notices that a side's move is due or overdue."""
    return f"deadline:{match.id}:{side}"


def passed(match: Match, actor: Seat) -> list[str]:
    """The sides whose move this seat's act puts behind them. A side's own orders never do, nor do standing answers."""
    game = match.game
    return [
        side
        for side, clock in match.ledger.clocks.items()
        if side != actor.side
        and not game.asked_of(side)
        and (clock.since is None or match.system.doctrine.whose_go(game) != side)
    ]


def stage(match: Match, side: str) -> int:
    """Rises with each turn, and when the side's own go comes after a question out of turn."""
    turn: int = match.game.progress.turn
    return 2 * turn + (match.system.doctrine.whose_go(match.game) == side)


def wound(match: Match, now: int) -> dict[str, Clock]:
    """The clocks, brought up to date. One is only stopped when its side has moved, since a take-back resumes it."""
    deadline = match.ledger.deadline
    if deadline is None or match.game.result:
        return {}
    running = _running(match)
    found = {side: _stopped(match, side, clock, now) for side, clock in match.ledger.clocks.items()}
    for side in running:
        clock = match.ledger.clocks.get(side)
        if clock is None or clock.stage < stage(match, side):
            clock = Clock(left=deadline.hours * HOUR, stage=stage(match, side))
        since = now if clock.since is None else clock.since
        found[side] = replace(clock, since=since, due=after(since, clock.left, holidays_of(match, side)))
    return found


def left(match: Match, side: str, clock: Clock, now: int) -> int:
    return max(0, clock.left - (0 if clock.since is None else worked(clock.since, now, holidays_of(match, side))))


def settled(before: dict[str, Clock], now: dict[str, Clock]) -> list[str]:
    """The sides for which a reminder or an overdue notice would no longer be true."""

    def stands(clock: Clock | None) -> bool:
        return clock is not None and clock.state != "ticking" and clock.due is not None

    return [side for side, was in before.items() if was.state != "ticking" and not stands(now.get(side))]


def alarms(match: Match) -> dict[str, int]:
    """When each running clock is next to be attended to."""
    deadline, found = match.ledger.deadline, {}
    for side, clock in match.ledger.clocks.items():
        if deadline and clock.since is not None and clock.state != "overdue":
            found[side] = after(clock.since, _until_the_alarm(deadline, clock), holidays_of(match, side))
    return found


def wake_at(match: Match) -> datetime | None:
    return moment(min(times)) if (times := alarms(match).values()) else None


def _until_the_alarm(deadline: Deadline, clock: Clock) -> int:
    return max(0, clock.left - deadline.warning) if clock.state == "ticking" else clock.left


def _running(match: Match) -> list[str]:
    """Nobody is timed before taking a seat, or while a fault in the rules keeps them from moving."""
    asked = dict.fromkeys(each.side for each in match.game.flow.asked if each.question)
    held = [side for side in asked if any(seat.claimed for seat in seats_of(match, side))]
    return [side for side in held if not (match.ledger.computer_stuck and _on_autopilot(match, side))]


def _on_autopilot(match: Match, side: str) -> bool:
    return any(seat.autopilot == "all" for seat in seats_of(match, side))


def _stopped(match: Match, side: str, clock: Clock, now: int) -> Clock:
    return replace(clock, left=left(match, side, clock, now), since=None, due=None)
