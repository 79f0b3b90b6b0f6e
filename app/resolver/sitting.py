"""One locked visit to a game. All that it gathers is written in one transaction, or none of it is."""

import dataclasses
import logging
import secrets
import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from app.db import notices
from app.db.database import Connection
from app.engine.changes import between
from app.engine.dice import Cup, Seed
from app.engine.errors import Refusal, RuleFault
from app.engine.log import AnyEntry, Entry, Kind
from app.engine.runner import MAX_CANCELLED, Outcome, Run
from app.engine.state import PUBLIC, AnyGame
from app.library.catalogue import Library
from app.resolver import clocks, teams
from app.resolver.deadlines import Clock, Deadline
from app.resolver.match import Match, Seat
from app.settings import MAX_LOG_ENTRIES

MAX_UNDO = 50
CupMaker = Callable[[tuple[Seed, ...]], Cup]
logger = logging.getLogger(__name__)


def fresh_seed() -> Seed:
    return Seed.of(secrets.token_bytes(32))


def time_now() -> int:
    return int(time.time())


class Sitting:
    def __init__(self, connection: Connection, match: Match, cups: CupMaker, library: Library) -> None:
        self.connection, self.match, self.library = connection, match, library
        self.entries: list[AnyEntry] = []
        self.touched = False
        # The seats of whoever is acting, who needs no notice of it.
        self.present: set[str] = set()
        self.now = time_now()
        self._cups = cups
        self._clocks_before = match.ledger.clocks
        # The side that has taken something back, and so gains no time by whatever is played again.
        self._went_back: str | None = None

    def run(self, actor: Seat | None, work: Callable[[Run], Outcome], undoable: bool = False) -> None:
        """Let the engine act on the game, and record what came of it."""
        cup, opens_at = self._cups(self.match.ledger.seeds), self.match.ledger.length + 1
        outcome = work(Run(self.match.system, self.match.game, cup, actor.id if actor else None))
        ledger, undo = self.match.ledger, tuple[int, ...]()
        if actor and undoable and not outcome.final and not outcome.game.result:
            undo = (*(ledger.undo if ledger.undo_seat == actor.id else ()), opens_at)[-MAX_UNDO:]
        self.book(seeds=cup.seeds, undo_seat=actor.id if actor and undo else None, undo=undo)
        known = self.match.before_undo | {opens_at: replace(self.match.game)} if undo else {}
        self._update(before_undo={seq: game for seq, game in known.items() if seq in undo})
        self._change(actor, outcome.game, outcome.entries)

    def restore(self, actor: Seat, game: AnyGame, seq: int, text: str, kind: Kind) -> None:
        """Go back to the game as it stood after entry `seq`. The log only grows, so this is an entry too."""
        reopened = self.match.game.result is not None and game.result is None
        changes = replace(between(self.match.game, game), back_to=seq)
        entry: AnyEntry = Entry(
            text=text, turn=game.progress.turn, kind=kind, actor=actor.id, side=actor.side, opens=True, changes=changes
        )
        if kind == "take_back":
            self._went_back = actor.side
        else:
            self.book(clocks={})
        for seat in self.match.players:
            if kind != "take_back":
                self.reseat(seat.id, **teams.AT_THE_TABLE)
        self._change(actor, game, [entry])
        for seat in self.match.players:
            if kind != "take_back" or seat.id == actor.id:
                self.lapse_queue(seat.id, "Play went back to an earlier point.")
        if reopened:
            # The old seed was shown when the game ended.
            self.start_seed()

    def ask_afresh(self) -> None:
        """Rebuild the questions that other rules left open. It never fails, or the game could not even be viewed."""
        self.book(inherited=self.match.ledger.length)
        try:
            self.run(None, lambda run: run.rebuild(MAX_CANCELLED))
        except RuleFault:
            logger.exception("The questions of game %s could not be rebuilt", self.match.id)
            self.run(None, Run.shelve)

    def catch_up_with_the_rules(self) -> None:
        revision = self.match.system.revision
        if self.match.ledger.rules_revision < revision:
            self.book(rules_revision=revision, inherited=self.match.ledger.length)
            if not self.match.game.result:
                self.note("The rules were updated, and the open questions were asked afresh.", "referee")
                self.ask_afresh()

    def start_seed(self) -> None:
        seed = fresh_seed()
        self.book(seeds=(*self.match.ledger.seeds, seed))
        self.note(f"The dice were sealed with the hash {seed.hash}.", "seat")

    def note(self, text: str, kind: Kind, actor: Seat | None = None, seen_by: str = PUBLIC, *rules: str) -> None:
        """An entry that changes nothing on the table."""
        turn, who, side = self.match.game.progress.turn, actor.id if actor else None, actor.side if actor else None
        self.append(
            [Entry(text=text, turn=turn, kind=kind, actor=who, side=side, seen_by=seen_by, rules=rules, opens=True)]
        )

    def lapse_queue(self, seat_id: str, why: str, *rules: str) -> None:
        """Drop a seat's queued orders, and tell its side alone why."""
        seat = self.match.seats[seat_id]
        if seat.queue:
            others = f", and the {len(seat.queue) - 1} after it," * (len(seat.queue) > 1)
            text = f"Your queued order “{seat.queue[0].label}”{others} lapsed. {why}"
            self.tell(self.reseat(seat_id, queue=()), text, *rules)

    def tell(self, seat: Seat, text: str, *rules: str) -> None:
        """Its team-mates share its log, so they are told whom this is for."""
        self.note(f"To {seat.title}: {text}" if self.match.mates(seat) else text, "play", seat, seat.viewer, *rules)

    def lapse_proposal(self) -> None:
        if proposal := self.match.ledger.proposal:
            self.book(proposal=None)
            self.note(f"The proposal to {proposal.text} lapsed.", "referee")

    def append(self, entries: list[AnyEntry]) -> None:
        counts = dict(self.match.ledger.entries)
        for entry in entries:
            counts[entry.seen_by] = counts.get(entry.seen_by, 0) + 1
        relaid = any(entry.changes and entry.changes.setup for entry in entries)
        self.book(entries=counts, relaid=relaid or self.match.ledger.relaid)
        self.entries += entries

    def note_the_time(self) -> None:
        """The engine has no clock."""
        since, now = self.match.ledger.waiting_since, self.now
        answered = {entry.actor for entry in self.entries if entry.changes and entry.kind != "referee"}
        waited = [seat for seat in self.match.seats.values() if seat.owes_move]
        restarted = {seat.id for seat in waited if seat.id in answered and seat.side}
        self.book(waiting_since={each.id: now if each.id in restarted else since.get(each.id, now) for each in waited})
        self.book(clocks=clocks.wound(self.match, now))
        for side in clocks.settled(self._clocks_before, self.match.ledger.clocks):
            notices.withdraw(self.connection, clocks.topic(self.match, side))

    def start_timing(self, deadline: Deadline | None) -> None:
        self.book(deadline=deadline)
        if deadline and not self.match.game.result:
            self.note(f"The players have {deadline.words}.", "seat")

    def set_clock(self, side: str, clock: Clock) -> None:
        self.book(clocks=self.match.ledger.clocks | {side: clock})

    def restart_clock(self, side: str) -> None:
        self.book(clocks={key: clock for key, clock in self.match.ledger.clocks.items() if key != side})

    def require_room(self) -> None:
        if self.match.ledger.length_for(PUBLIC) >= MAX_LOG_ENTRIES:
            raise Refusal(f"This game's log has reached its limit of {MAX_LOG_ENTRIES:,} entries. End the game.")

    def book(self, **fields: Any) -> None:
        self._update(ledger=replace(self.match.ledger, **fields))

    def reseat(self, seat_id: str, **fields: Any) -> Seat:
        seat = replace(self.match.seats[seat_id], **fields)
        self._update(seats=self.match.seats | {seat_id: seat})
        return seat

    def set_game(self, game: AnyGame, actor: Seat | None = None) -> None:
        before = self.match
        self._update(game=game)
        self.update_seats(before, actor)

    def adjust(self, seat: Seat, **fields: Any) -> None:
        """An act of a seat that changes who is waited for, and nothing on the table."""
        before = self.match
        self.update_seats(before, self.reseat(seat.id, **fields))

    def update_seats(self, before: Match, actor: Seat | None = None) -> None:
        self._update(seats=teams.reseated(before, self.match, actor))

    def _change(self, actor: Seat | None, game: AnyGame, entries: list[AnyEntry]) -> None:
        for side in clocks.passed(self.match, actor) if actor else ():
            if side != self._went_back:
                self.restart_clock(side)
        self.set_game(game, actor)
        self.append(entries)
        self.book(export="closed", computer_stuck=False, entered=(), appeal=None)
        proposal = self.match.ledger.proposal
        if proposal and (game.result or (actor and actor.id not in proposal.approved)):
            self.lapse_proposal()

    def _update(self, **fields: Any) -> None:
        self.match, self.touched = dataclasses.replace(self.match, **fields), True
