"""What a game keeps about time. It imports nothing else of the resolver, so anything may import it."""

from typing import Literal

from app.engine.errors import Refusal
from app.engine.state import Record
from app.settings import MAX_DEADLINE_HOURS

Then = Literal["wait", "computer", "forfeit"]


class Deadline(Record, frozen=True):
    """The time for each move, and what becomes of a move that is late."""

    hours: int
    then: Then

    def check(self) -> None:
        if not 1 <= self.hours <= MAX_DEADLINE_HOURS:
            raise Refusal(f"The time for a move is from 1 hour to {MAX_DEADLINE_HOURS // 24} days.")
