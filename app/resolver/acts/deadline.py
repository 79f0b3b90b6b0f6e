"""Changing the time that the players have."""

from typing import Literal

from pydantic import Field, StrictInt

from app.engine.errors import Refusal
from app.engine.state import AnyGame
from app.resolver.acts.base import Act, Told, announce
from app.resolver.deadlines import Deadline, Then
from app.resolver.match import Seat
from app.resolver.sitting import Sitting


class SetDeadline(Act):
    """Every clock starts afresh."""

    type: Literal["set_deadline"]
    hours: StrictInt | None = Field(description="The time for each move, or null for no deadline.")
    then: Then = Field("wait", description="What becomes of a late move.")

    @property
    def _deadline(self) -> Deadline | None:
        return None if self.hours is None else Deadline(self.hours, self.then)

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        if deadline := self._deadline:
            deadline.check(view.setup)
            return Told(f"allow {deadline.words}")
        if sitting.match.ledger.deadline is None:
            raise Refusal("This game has no deadline to lift.")
        return Told("play without deadlines")

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        announce(sitting, seat, announcement)
        sitting.book(deadline=self._deadline, clocks={}, absent=())
