"""What anyone at the table may know of the time: whose move is due when, and who is on holiday."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from app.resolver import holidays
from app.resolver import sitting as sittings
from app.resolver.deadlines import Clock, Deadline, moment
from app.resolver.match import Match, Seat


@dataclass(frozen=True)
class Due:
    side: str
    due_at: datetime
    overdue: bool


@dataclass(frozen=True)
class Away:
    seat: Seat
    starts_at: datetime
    ends_at: datetime


@dataclass(frozen=True)
class Timetable:
    deadline: Deadline | None
    due: list[Due]
    holidays: list[Away]

    def due_for(self, side: str | None) -> Due | None:
        return first_due(self.due, [side])


def dues(clocks: Mapping[str, Clock]) -> list[Due]:
    return [Due(side, moment(each.due), each.state == "overdue") for side, each in clocks.items() if each.due]


def first_due(due: Iterable[Due], sides: Collection[str | None]) -> Due | None:
    """The move of one of those sides, or else the first that is due."""
    return min(due, key=lambda each: (each.side not in sides, each.due_at), default=None)


def timetable(match: Match) -> Timetable:
    ledger, now = match.ledger, sittings.time_now()
    seats = () if match.game.result else match.seats.values()
    away = [Away(seat, moment(it.start), moment(it.end)) for seat in seats for it in holidays.ahead(match, seat, now)]
    return Timetable(ledger.deadline, dues(ledger.clocks), away)
