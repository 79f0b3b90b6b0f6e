"""What a game keeps about time, in seconds since 1970. It imports nothing else of the resolver."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal

from app.engine.errors import Refusal
from app.engine.state import Record, Setup
from app.settings import MAX_DEADLINE_HOURS

Then = Literal["wait", "computer", "forfeit"]
HOUR, DAY = 3600, 24 * 3600
IF_LATE: dict[Then, str] = {
    "wait": "the game waits",
    "computer": "the computer plays that go",
    "forfeit": "the late side forfeits",
}


class Deadline(Record, frozen=True):
    """The time for each move, and what becomes of a move that is late."""

    hours: int
    then: Then

    def check(self, setup: Setup | None = None) -> None:
        if not 1 <= self.hours <= MAX_DEADLINE_HOURS:
            raise Refusal(f"The time for a move is from 1 hour to {MAX_DEADLINE_HOURS // 24} days.")
        if self.then == "computer" and setup and setup.by_hand:
            cannot = "see a real table" if setup.mapless else "roll real dice"
            raise Refusal(f"The computer cannot {cannot}. Choose to wait for a late move, or to forfeit.")

    @property
    def warning(self) -> int:
        """How long before the end the reminder comes."""
        return min(self.hours * HOUR // 4, DAY)

    @property
    def grace(self) -> int:
        """The least time left to a player after the site has been down."""
        return min(self.hours * HOUR, DAY)

    @property
    def words(self) -> str:
        return f"{span(self.hours * HOUR)} for each move, after which {IF_LATE[self.then]}"


class Holiday(Record, frozen=True):
    start: int
    end: int
    # The id of the account's holiday that this is a copy of.
    booking: str = ""


class Clock(Record, frozen=True, kw_only=True):
    """A side's time for one move. It had `left` seconds at `since`, and is stopped while that is None."""

    left: int
    since: int | None = None
    # Worked out from those and the holidays, and kept for lists of games.
    due: int | None = None
    # The furthest that play has come during this move, which a take-back does not lower.
    stage: int = 0
    state: Literal["ticking", "reminded", "overdue"] = "ticking"
    # A reserve has already been given a fresh clock for this move.
    renewed: bool = False


def worked(since: int, until: int, holidays: Iterable[Holiday]) -> int:
    """The seconds between two times that lie in no holiday. Holidays may overlap."""
    total = 0
    for holiday in sorted(holidays, key=lambda each: each.start):
        total += max(0, min(holiday.start, until) - since)
        since = max(since, holiday.end)
    return total + max(0, until - since)


def after(since: int, seconds: int, holidays: Iterable[Holiday]) -> int:
    """When that many seconds will have passed, outside the holidays."""
    for holiday in sorted(holidays, key=lambda each: each.start):
        if since + seconds < holiday.start:
            break
        seconds -= max(0, holiday.start - since)
        since = max(since, holiday.end)
    return since + seconds


def moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def dated(seconds: int) -> str:
    """For the log and for notices, which cannot know their reader's time zone."""
    return f"{moment(seconds).day} {moment(seconds):%b %Y, %H:%M} UTC"


def span(seconds: int) -> str:
    """Rounded down to the hour."""
    days, hours = divmod(seconds // HOUR, 24)
    parts = [f"{number} {unit}{'s' * (number != 1)}" for number, unit in ((days, "day"), (hours, "hour")) if number]
    return " and ".join(parts) or "less than an hour"
