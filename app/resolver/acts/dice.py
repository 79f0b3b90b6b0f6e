"""Calling a game's own tests, and free rolls."""

from typing import Literal

from pydantic import Field

from app.engine.calls import Call, FreeRoll
from app.engine.errors import Refusal, listing
from app.engine.options import settle
from app.engine.runner import Outcome, Run
from app.engine.state import PUBLIC, REFEREE, AnyGame
from app.resolver.acts.base import TableAct, Told, Word, check_audience
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting
from app.resolver.text import one_line
from app.settings import MAX_NAME


class MakeCall(TableAct):
    """One of the game's own acts, such as calling a test."""

    type: Literal["call"]
    call: Word
    values: dict[Word, Word] = Field({}, description="Its fields, from those that `/referee/calls` lists.")

    def _call(self, match: Match) -> Call:
        calls = {call.id: call for call in match.system.calls}
        if self.call not in calls:
            raise Refusal(f"This game has no call {self.call!r}. It has {listing(calls, 'and') or 'none'}.")
        return calls[self.call]

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        call = self._call(sitting.match)
        # The first unit of the asker's view need not be the first of the whole game.
        if "unit" not in self.values and any(field.id == "unit" for field in call.fields(view)):
            raise Refusal("Say whom it is for: give a value for 'unit'.")
        if not all(field.choices for field in call.fields(view)):
            raise Refusal("There is nobody on the table to call that for.")
        values = settle(call.fields(view), self.values)
        named = (view.units[key].seen_by for key in values.values() if key in view.units)
        is_open = {values.get("seen_by", PUBLIC), *named} == {PUBLIC}
        words = call.describe(view, values)
        return Told.to(PUBLIC if is_open else REFEREE, words, words)

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        call = self._call(match)
        run.push(list(call.steps(match.game, settle(call.fields(match.game), self.values))))
        return run.recheck()


class Roll(TableAct):
    """Any dice, for anything that the rules do not cover."""

    type: Literal["roll"]
    count: int = Field(1, ge=1, le=30)
    sides: int = Field(6, ge=2, le=100)
    bonus: int = Field(0, ge=-99, le=99)
    label: str = ""
    seen_by: Word = Field(PUBLIC, description="`public`, `referee` or a side.")

    def _roll(self, seat: Seat) -> FreeRoll:
        label = one_line(self.label, "What a roll is for", MAX_NAME) or "Free roll"
        roller = REFEREE if seat.role == "referee" else seat.own_side
        return FreeRoll(roller, label, self.count, self.sides, self.bonus, self.seen_by)

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        check_audience(view, seat, self.seen_by, "roll in secret")
        return Told.to(self.seen_by, f"roll {self._roll(seat).dice}", "roll in secret")

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        run.push([self._roll(seat)])
        return run.recheck()
