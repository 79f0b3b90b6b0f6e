"""What every act is made of. Each says what it would do, from the asker's view, and then does it."""

from dataclasses import dataclass
from typing import Annotated

import msgspec
from pydantic import BaseModel, ConfigDict, Field

from app.engine.console import Console, on_the_table
from app.engine.errors import Refusal, listing
from app.engine.runner import Outcome, Run
from app.engine.state import PUBLIC, REFEREE, AnyGame, Unit
from app.engine.umpire import AnyUmpire
from app.resolver import storage
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting

Word = Annotated[str, Field(max_length=120)]


@dataclass(frozen=True)
class Told:
    """Everyone reads `text`. An act that touches a secret also has `secret`, for that audience alone."""

    text: str
    secret: str = ""
    seen_by: str = PUBLIC

    @classmethod
    def to(cls, audience: str, words: str, otherwise: str) -> "Told":
        return cls(words) if audience == PUBLIC else cls(otherwise, words, audience)


class Act(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    reason: str = Field("", description="Written in the log with the act. The referee must give one.")

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        """Completes "decided to ...", or refuses."""
        raise NotImplementedError

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        raise NotImplementedError


def announce(sitting: Sitting, seat: Seat, announcement: Told) -> None:
    sitting.note(announcement.text, "referee", seat)
    if announcement.secret:
        sitting.note(announcement.secret, "referee", seat, announcement.seen_by)


class TableAct(Act):
    """An act that changes the table under the step that is waiting, which is then rechecked."""

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        pass

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        return run.recheck()

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        match = sitting.match

        def announced(umpire: AnyUmpire) -> None:
            self.change(umpire, sitting)
            require_sound(match, umpire.whole)
            umpire.log(announcement.text, kind="referee")
            if announcement.secret:
                umpire.log(announcement.secret, kind="referee", seen_by=announcement.seen_by)
            if match.system.console and umpire.whole.units != match.game.units:
                match.system.console.settle(umpire, match.game)

        def work(run: Run) -> Outcome:
            run.intervene(announced)
            return self.carry_on(run, match, seat)

        sitting.run(seat, work)


def require_sound(match: Match, after: AnyGame) -> None:
    """Refuse a game that could not be loaded, drawn or exported. One that was already unsound can still be mended."""
    if after is match.game:
        return
    try:
        msgspec.json.decode(msgspec.json.encode(after), type=storage.game_type(match.system))
    except msgspec.ValidationError as error:
        raise Refusal(f"That would go beyond what a game can hold ({error}).") from None
    if (fault := _fault_of(match, after)) and not _fault_of(match, match.game):
        raise fault


def _fault_of(match: Match, game: AnyGame) -> Refusal | None:
    try:
        match.rules.validate(game)
    except Refusal as refusal:
        return refusal
    return None


def console_of(match: Match) -> Console:
    if match.system.console is None:
        raise Refusal(f"{match.system.name} has no rules for that. Edit a unit instead.")
    return match.system.console


def unit_named(view: AnyGame, unit_id: str) -> Unit:
    if unit_id not in view.units:
        raise Refusal(f"There is no unit {unit_id!r}. There are {listing(view.units, 'and')}.")
    unit: Unit = view.units[unit_id]
    return unit


def side_named(view: AnyGame, side_id: str) -> str:
    sides: dict[str, str] = {side.id: side.name for side in view.setup.sides}
    if side_id not in sides:
        raise Refusal(f"There is no side {side_id!r}. The sides are {listing(sides, 'and')}.")
    return sides[side_id]


def check_audience(view: AnyGame, seat: Seat, audience: str, what: str) -> None:
    if audience not in (PUBLIC, REFEREE):
        side_named(view, audience)
    if audience != PUBLIC and seat.role != "referee":
        raise Refusal(f"Only a referee can {what}.")


def check_place(match: Match, view: AnyGame, at: str) -> None:
    if view.setup.mapless:
        raise Refusal("This battle is on a real table, so it has no map. Do that on the table itself.")
    if not (places := console_of(match).places(view)):
        on_the_table(view, at)
    elif at not in places:
        raise Refusal(f"{at!r} is not a place on this table.")
