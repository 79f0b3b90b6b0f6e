"""What a seat has not seen yet. It is counted in the seat's own numbering of the log, so no gap betrays a secret."""

from dataclasses import dataclass

from app.db import keys
from app.db.keys import Key
from app.engine.errors import Refusal
from app.engine.log import Mark
from app.engine.state import AnyGame
from app.resolver import reading
from app.resolver.door import Resolver, Visit
from app.resolver.match import Seat
from app.resolver.reading import Line
from app.settings import MAX_PLAYED_BACK

MOST_LINES = 20 * MAX_PLAYED_BACK


@dataclass(frozen=True)
class Missed:
    # The lines of each action, oldest first.
    actions: list[list[Line]]
    first_visit: bool = False
    # There were more than are played back.
    cut_short: bool = False


def missed(resolver: Resolver, visit: Visit) -> Missed:
    """A player who has never been here missed whatever followed the seat's last action. Anyone else missed nothing."""
    seat, seen = visit.seat, _seen(resolver, visit)
    unseen = visit.match.ledger.length_for(seat.viewer) - (seen or 0)
    if visit.borrowed or unseen <= 0 or (seen is None and not seat.side):
        return Missed([])
    actions = _actions(reading.latest_lines(resolver, visit, min(unseen, MOST_LINES)))
    whole = unseen <= MOST_LINES
    if seen is None:
        own = [place for place, lines in enumerate(actions, 1) if any(each.entry.actor == seat.id for each in lines)]
        actions, whole = actions[max(own, default=0) :], whole or bool(own)
        # Laying out the table is nobody's action.
        actions = [lines for lines in actions if any(each.entry.actor for each in lines)]
        if not visit.match.game.setup.mapless and not any(map(_is_worth_watching, actions)):
            return Missed([])
    actions = [lines for lines in actions if not _is_own_ruling(lines[0], seat)]
    return Missed(actions[-MAX_PLAYED_BACK:], seen is None, len(actions) > MAX_PLAYED_BACK or not whole)


def frame(resolver: Resolver, visit: Visit, after: int, upto: int) -> tuple[AnyGame, tuple[Mark, ...]]:
    """The seat's view of the table at the end of some entries, and where they point."""
    game, _ = reading.replay(resolver, visit, upto)
    lines = reading.lines_after(resolver, visit, after, min(upto - after, MOST_LINES)) if after < upto else []
    return game, tuple(mark for line in lines for mark in line.entry.marks)


def mark_seen(resolver: Resolver, visit: Visit, upto: int) -> None:
    """It never goes back. The game is left untouched, so its revision stands and nobody is woken."""
    length = visit.match.ledger.length_for(visit.seat.viewer)
    if not 0 <= upto <= length:
        raise Refusal(f"The log has no entry {upto}. It runs from 1 to {length}.")
    if behind := [key.id for key in _own_keys(visit) if key.seen is None or key.seen < upto]:
        with resolver.locked(visit.match.id) as sitting:
            keys.mark_seen(sitting.connection, behind, upto)


def _own_keys(visit: Visit) -> list[Key]:
    return [key for key in visit.keys if key.seat_id == visit.seat.id]


def _seen(resolver: Resolver, visit: Visit) -> int | None:
    """A seat's devices are one reader, but spectators are many."""
    if visit.seat.role == "spectator":
        return max((key.seen for key in _own_keys(visit) if key.seen is not None), default=None)
    with resolver.database.reading() as connection:
        return keys.seen_by_seat(connection, visit.match.id, visit.seat.id)


def _actions(lines: list[Line]) -> list[list[Line]]:
    actions: list[list[Line]] = []
    for line in (line for line in lines if line.entry.kind not in ("talk", "seat")):
        if line.entry.opens or not actions:
            actions.append([])
        actions[-1].append(line)
    return actions


def _is_worth_watching(lines: list[Line]) -> bool:
    """A new game often opens with the computer's sealed answer, which shows nothing."""
    return any(line.entry.marks or line.entry.rolls or line.entry.kind != "play" for line in lines)


def _is_own_ruling(line: Line, seat: Seat) -> bool:
    """The referee made it at the console, and needs no telling."""
    return seat.role == "referee" and line.entry.kind == "referee" and line.entry.actor == seat.id
