"""A game together with its people and its bookkeeping. A rewind turns back the game and none of the rest."""

from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from app.engine.dice import Seed
from app.engine.errors import listing
from app.engine.house.modules import with_house_rules
from app.engine.modules import Module
from app.engine.queueing import Queue
from app.engine.standing import Standing
from app.engine.state import PUBLIC, REFEREE, AnyGame, Asked, Record, sees
from app.engine.system import AnySystem
from app.library.catalogue import Installed
from app.resolver.deadlines import Clock, Deadline, Holiday
from app.resolver.errors import NotFound, NotYours

Role = Literal["player", "spectator", "referee"]
# `all` hands the seat to the computer.
Autopilot = Literal["off", "all"]


class Seat(Struct, frozen=True, kw_only=True):
    id: str
    position: int = 0
    role: Role
    # A player's, or the one that the referee runs.
    side: str | None = None
    title: str
    holder: str = ""
    claimed: bool = False
    autopilot: Autopilot = "off"
    # On a side with several seats: this one's units; the key of a question that it has left to the others; and its
    # part of their answer, if that is given in parts.
    units: tuple[str, ...] = ()
    standing_by: str = ""
    part: dict[str, Any] = {}
    # These two are the seat's secret.
    standing: Standing = Standing()
    queue: Queue = ()
    version: int = 0
    owes_move: bool = False

    @property
    def viewer(self) -> str:
        return REFEREE if self.role == "referee" else self.side or PUBLIC

    @property
    def own_side(self) -> str:
        if self.side is None:
            raise NotYours("Only a seat that plays a side can do that.")
        return self.side

    @property
    def name(self) -> str:
        return f"{self.holder} ({self.title})" if self.holder else self.title

    @property
    def is_computer(self) -> bool:
        """No person has ever held it. A person who lets the computer play for a while keeps their vote."""
        return self.autopilot == "all" and not self.claimed


class Proposal(Record, frozen=True):
    """A referee's act that the players are being asked to agree on."""

    number: int
    by: str
    text: str
    act: dict[str, Any]
    approved: tuple[str, ...]


class Appeal(Record, frozen=True):
    """An order that the rules refused, which its seat has put to the referee. It lapses when play goes on."""

    by: str
    action: dict[str, Any]
    text: str
    refusal: str
    rule: str | None = None


class Entered(Record, frozen=True):
    """An answer at a real table. `number` is its place in the public log, and `opens_at` in the whole of it."""

    number: int
    opens_at: int
    seat: str
    asked: Asked
    answer: dict[str, Any]


class Ledger(Record, frozen=True, kw_only=True):
    seeds: tuple[Seed, ...]
    rules_revision: int
    # Entries up to this one came from older rules or a file, so a rewind to them asks its questions afresh.
    inherited: int = 0
    # Log entries so far, by audience.
    entries: dict[str, int] = {}
    messages: int = 0
    # The seat that may take actions back, and the entry at which each of them opens.
    undo_seat: str | None = None
    undo: tuple[int, ...] = ()
    proposal: Proposal | None = None
    # The game as it now stands has been announced as exported, so any player may fetch it.
    export: Literal["closed", "referee", "agreed"] = "closed"
    # The log already says that the computer cannot move in the game as it now stands.
    computer_stuck: bool = False
    # At a real table: the latest answers, while nothing else has changed the game, and the latest measurements.
    entered: tuple[Entered, ...] = ()
    recalled: dict[str, dict[str, Any]] = {}
    appeal: Appeal | None = None
    # When each seat that is waited for was first asked, or last answered, in seconds since 1970.
    waiting_since: dict[str, int] = {}
    deadline: Deadline | None = None
    # By side, or `referee`.
    clocks: dict[str, Clock] = {}
    # By seat, those that are over too.
    holidays: dict[str, tuple[Holiday, ...]] = {}
    # Seats that missed a deadline and have given no order since. On a team this is the side's secret.
    absent: tuple[str, ...] = ()
    # The referee has changed the table at some time, so pages redraw the ground.
    relaid: bool = False
    # What its players call the game, if not by its scenario.
    name: str = ""
    # The campaign that it is a battle of, and its number there.
    campaign: tuple[str, int] | None = None
    # While the computer has every seat it plays for a moment at a time, and its campaign calls for more.
    paced: bool = False

    @property
    def length(self) -> int:
        return sum(self.entries.values())

    def audiences(self, viewer: str) -> list[str]:
        return [audience for audience in self.entries if sees(viewer, audience)]

    def length_for(self, viewer: str) -> int:
        """Each viewer numbers the entries that it can see, so that a gap never betrays a hidden one."""
        return sum(self.entries[audience] for audience in self.audiences(viewer))


@dataclass(frozen=True)
class Match:
    id: str
    rules: Installed
    origin: str
    revision: int
    game: AnyGame
    seats: dict[str, Seat]
    ledger: Ledger
    # The game before each action in `ledger.undo` that this process saw. It spares a take-back the whole log.
    before_undo: dict[int, AnyGame] = field(default_factory=dict, compare=False, repr=False)

    @property
    def modules(self) -> dict[str, Module]:
        """All that can be switched on: those of its system, and its own written house rules."""
        return with_house_rules(self.rules.modules, self.game.setup)

    @property
    def system(self) -> AnySystem:
        return self.rules.system

    @property
    def name(self) -> str:
        return self.ledger.name or self.game.setup.name

    @property
    def status(self) -> Literal["active", "finished"]:
        return "finished" if self.game.result else "active"

    @property
    def players(self) -> list[Seat]:
        """A referee who runs a side is one of them."""
        return [seat for seat in self.seats.values() if seat.side]

    def team(self, side: str) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.side == side]

    def mates(self, seat: Seat) -> list[Seat]:
        return [each for each in self.team(seat.side) if each.id != seat.id] if seat.side else []

    @property
    def is_unattended(self) -> bool:
        return all(seat.autopilot == "all" for seat in self.players)

    @property
    def has_referee(self) -> bool:
        return any(seat.role == "referee" and seat.claimed for seat in self.seats.values())

    @property
    def waiting_for(self) -> str:
        """Completes "waiting for ..." in words that everyone may read."""
        tasks = (f"{self.game.setup.side_name(asked.side)} to {asked.task}" for asked in self.game.flow.asked)
        return listing(dict.fromkeys(tasks), "and") or "nobody"

    def seat(self, seat_id: str) -> Seat:
        if seat_id not in self.seats:
            raise NotFound(f"This game has no seat {seat_id!r}. It has {', '.join(self.seats)}.")
        return self.seats[seat_id]

    def version(self, seat: Seat) -> str:
        return f"{seat.id}.{self.seats[seat.id].version}"

    def stamp(self, seat: Seat) -> str:
        """Changes whenever this seat's view does, and at no other time."""
        team = "".join(f".{mate.version}" for mate in self.mates(seat))
        return f"{self.ledger.length_for(seat.viewer)}-{self.version(seat)}{team}"
