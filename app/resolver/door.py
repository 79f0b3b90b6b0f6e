"""The resolver: authorise, lock, apply, record, announce."""

import dataclasses
import re
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from app.db import games, keys
from app.db.database import Connection, ConnectionLost, Database
from app.db.keys import Key
from app.engine.dice import Cup
from app.library.catalogue import Library
from app.resolver import calling, computer, storage
from app.resolver.errors import NoSeat, NotFound
from app.resolver.keys import digest
from app.resolver.match import Match, Seat
from app.resolver.sitting import CupMaker, Sitting

CACHED_GAMES = 512
# Kinds of entry that never come with a change in who holds a seat.
_PLAY = ("play", "take_back", "talk")
_GAME_ID = re.compile(r"[a-z0-9]{1,32}")


@dataclass(frozen=True)
class Caller:
    """A seat's token, a browser's cookie or an account's sign-in, with the one of its seats that it means."""

    game_id: str
    token: str | None = None
    browser: str | None = None
    seat_id: str | None = None
    sign_in: str | None = None


@dataclass(frozen=True)
class Visit:
    match: Match
    seat: Seat
    # Every seat that the caller holds in this game: more than one in hot-seat play.
    held: tuple[Seat, ...]
    # The caller is the referee, who is looking through this seat's eyes.
    borrowed: bool = False
    # What let the caller in.
    keys: tuple[Key, ...] = ()


class Resolver:
    def __init__(self, database: Database, library: Library, cups: CupMaker = Cup) -> None:
        self.database, self.library, self._cups = database, library, cups
        self._cache: OrderedDict[str, Match] = OrderedDict()
        self._cache_lock = threading.Lock()

    def match(self, game_id: str) -> Match:
        """For the operator, and for what anyone may know."""
        with self.database.reading() as connection:
            return self._load(connection, game_id, lock=False)

    def look(self, caller: Caller) -> Visit:
        with self.database.reading() as connection:
            match = self._load(connection, caller.game_id, lock=False)
            held = _keys(connection, caller)
        if _needs_writing(match, held):
            with self.sit(caller) as (sitting, _):
                pass
            match = sitting.match
        return _visit(match, held, caller)

    @contextmanager
    def sit(self, caller: Caller) -> Iterator[tuple[Sitting, Seat]]:
        """Lock the game for one of its seats. Look first, so that a token's first use is logged even if this fails."""
        with self.locked(caller.game_id) as sitting:
            held = _keys(sitting.connection, caller)
            sitting.present = {key.seat_id for key in held}
            for key in (key for key in held if key.kind == "token" and not key.used):
                keys.mark_used(sitting.connection, key.id)
                seat = sitting.reseat(key.seat_id, claimed=True)
                sitting.note(f"The token for the {seat.title} seat was first used, through the API.", "seat", seat)
            yield sitting, _visit(sitting.match, held, caller).seat

    @contextmanager
    def locked(self, game_id: str) -> Iterator[Sitting]:
        with self._recording(game_id, None) as sitting:
            sitting.catch_up_with_the_rules()
            yield sitting

    @contextmanager
    def opening(self, match: Match) -> Iterator[Sitting]:
        """Store a new match, and sit down at it in the same transaction."""
        with self._recording(match.id, match) as sitting:
            yield sitting

    @contextmanager
    def _recording(self, game_id: str, new: Match | None) -> Iterator[Sitting]:
        updates = self.database.updates
        with self._writing(game_id) as connection:
            if new:
                storage.insert(connection, new)
            before = new or self._load(connection, game_id, lock=True)
            sitting = Sitting(connection, before, self._cups, self.library)
            yield sitting
            if not sitting.touched:
                return
            computer.play_on(sitting)
            sitting.note_the_time()
            sitting.match = dataclasses.replace(sitting.match, revision=before.revision + 1)
            storage.save(connection, before, sitting.match, sitting.entries, updates.announcement(game_id))
            calling.call(sitting, before)
        only_play = sitting.entries and all(entry.kind in _PLAY for entry in sitting.entries)
        self.database.once_committed(lambda: self._remember(sitting.match))
        self.database.once_committed(lambda: updates.wake(game_id, sitting.match if only_play else None))

    @contextmanager
    def _writing(self, game_id: str) -> Iterator[Connection]:
        try:
            with self.database.writing() as connection:
                yield connection
        except ConnectionLost:
            # It may have been committed, and this process ignores its own announcements.
            self.database.updates.wake(game_id)
            raise

    def _load(self, connection: Connection, game_id: str, lock: bool) -> Match:
        revision = games.revision(connection, game_id, lock) if _GAME_ID.fullmatch(game_id) else None
        if revision is None:
            raise NotFound("There is no such game on this site. Check the address.")
        match = self._cache.get(game_id)
        if match is None or match.revision != revision:
            match = storage.load(connection, game_id)
        self.database.once_committed(lambda: self._remember(match))
        return match

    def _remember(self, match: Match) -> None:
        with self._cache_lock:
            self._cache[match.id] = match
            self._cache.move_to_end(match.id)
            if len(self._cache) > CACHED_GAMES:
                self._cache.popitem(last=False)


def _keys(connection: Connection, caller: Caller) -> list[Key]:
    secret, kind = (caller.token, "token") if caller.token else (caller.browser, "browser")
    found = keys.with_hash(connection, digest(secret), caller.game_id) if secret else []
    held = [key for key in found if key.kind == kind]
    if caller.sign_in:
        held += keys.of_sign_in(connection, digest(caller.sign_in), caller.game_id)
    if not held:
        raise NoSeat("You have no seat in this game. Sign in, or use your seat's link, token or recovery code.")
    return held


def _visit(match: Match, held: list[Key], caller: Caller) -> Visit:
    seats = tuple(seat for seat in match.seats.values() if any(key.seat_id == seat.id for key in held))
    named = [seat for seat in seats if caller.seat_id in (None, seat.id)]
    if not named:
        raise NoSeat("This browser or account does not hold that seat.")
    # In hot-seat play the page follows whoever is to move.
    seat = max(named, key=lambda seat: (seat.owes_move, seat.role != "spectator"))
    return Visit(match, seat, seats, keys=tuple(held))


def revisit(visit: Visit, caller: Caller, played: list[Match]) -> Visit:
    """The latest of those, for a caller who was let in before."""
    return _visit(max(visit.match, *played, key=lambda match: match.revision), list(visit.keys), caller)


def _needs_writing(match: Match, held: list[Key]) -> bool:
    first_use = any(key.kind == "token" and not key.used for key in held)
    return first_use or match.ledger.rules_revision < match.system.revision
