"""Acts on the game as a whole: unsticking it, ending it, rewinding it and letting it be exported."""

from typing import Literal

from pydantic import Field

from app.db import log
from app.engine.errors import Refusal
from app.engine.runner import MAX_CANCELLED, Outcome, Run
from app.engine.state import PUBLIC, AnyGame
from app.engine.umpire import AnyUmpire
from app.engine.views import view as view_of
from app.resolver import storage
from app.resolver.acts.base import Act, TableAct, Told, Word, announce, side_named
from app.resolver.match import Match, Seat
from app.resolver.reading import find_line
from app.resolver.sitting import Sitting


class CancelStep(TableAct):
    """The way past a rule that fails. Steps after it that fail are cancelled too."""

    type: Literal["cancel_step"]

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        return Told(f"cancel the step that is waiting for {sitting.match.waiting_for}")

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        run.cancel_waiting_step()
        return run.play_on(forgiving=MAX_CANCELLED)


class EndGame(TableAct):
    type: Literal["end_game"]
    winner: Word | None = Field(None, description="A side, or null for a draw.")

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        return Told(
            f"end the battle as a win for {side_named(view, self.winner)}"
            if self.winner
            else "end the battle in a draw"
        )

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        match = sitting.match
        verdict = f"{side_named(match.game, self.winner)} won" if self.winner else "The battle was drawn"
        umpire.finish(match.system.concluded(match.game, self.winner or None, f"{verdict}, by decision.")[0])

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        return run.stop()


class Rewind(Act):
    type: Literal["rewind"]
    entry: int = Field(description="An entry's id in your own log. Play goes back to the end of its action.")

    def _target(self, sitting: Sitting, seq: int) -> tuple[AnyGame, int]:
        """The game at the end of that entry's action, and the length of the log then."""
        if following := log.next_action(sitting.connection, sitting.match.id, seq):
            return storage.replayed(sitting.connection, sitting.match, following - 1), following - 1
        return sitting.match.game, sitting.match.ledger.length

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        seq, entry = find_line(sitting.connection, sitting.match, seat.viewer, self.entry)
        # Comparing whole games would tell a player whether a secret had changed in between.
        target = view_of(self._target(sitting, seq)[0], seat.viewer)
        if not target.units:
            raise Refusal("That entry comes before the armies were drawn up. Pick a later one.")
        if target == view:
            raise Refusal("The game already stands as it did then. Pick an earlier entry.")
        quoted = f", after “{entry.text.rstrip('.')}”" if entry.seen_by == PUBLIC and entry.kind == "play" else ""
        return Told(f"rewind to turn {target.progress.turn}{quoted}")

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        seq, _ = find_line(sitting.connection, sitting.match, seat.viewer, self.entry)
        sitting.book(undo=())
        sitting.restore(seat, *self._target(sitting, seq), announcement.text, "referee")
        if seq <= sitting.match.ledger.inherited:
            sitting.ask_afresh()


class Export(Act):
    """Lets the players fetch the export, secrets and all, until play goes on."""

    type: Literal["export"]

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        return Told("let the players export the game, with its secrets")

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        announce(sitting, seat, announcement)
        sitting.book(export="agreed", undo=())
