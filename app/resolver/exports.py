"""A whole game as one JSON document, and back."""

from collections.abc import Collection
from typing import Any, Generic, Literal

import msgspec
from msgspec import Struct

from app.db import log
from app.engine.dice import Hex32, Seed
from app.engine.errors import Refusal
from app.engine.log import Entry
from app.engine.queueing import Queue
from app.engine.standing import Standing
from app.engine.state import Game, Id, Name, P, S, U
from app.engine.system import Command
from app.engine.views import view
from app.library.catalogue import Installed, installed
from app.library.files import decode
from app.library.pictures import encode
from app.resolver import naming, pictures, storage
from app.resolver.creation import SeatPlan, Started, hand_out, unplayed
from app.resolver.deadlines import Deadline
from app.resolver.door import Caller, Resolver
from app.resolver.errors import NotYours
from app.resolver.match import Match, Role
from app.resolver.seating import Browser
from app.resolver.text import one_line
from app.resolver.vetting import vetted
from app.settings import MAX_IMPORT_RECORDS, MAX_NAME


class ExportedSeed(Struct, frozen=True):
    hash: Hex32
    seed: Hex32 | None
    drawn: dict[str, int] = {}


class ExportedSeat(Struct, frozen=True):
    id: Id
    role: Role
    holder: str = ""
    computer: bool = False
    standing: Standing = Standing()
    queue: Queue = ()
    side: Id | None = None
    title: Name = "Seat"
    units: tuple[Id, ...] = ()


class Header(Struct, frozen=True):
    format: Literal["sandtable-game"]
    version: int
    system: str


class Document(Header, Generic[S, P, U], frozen=True):
    rules_revision: int
    seats: list[ExportedSeat]
    dice: list[ExportedSeed]
    game: Game[S, P, U]
    log: list[Entry[P, U]]
    # What lies under the map.
    picture: bytes | None = None
    name: str = ""
    deadline: Deadline | None = None


AnyDocument = Document[Any, Any, Any]


def export(resolver: Resolver, caller: Caller) -> bytes:
    """For the referee at any time, for the players if they all agree, and for anyone once the game is over."""
    match = resolver.match(caller.game_id)
    if not match.game.result:
        resolver.look(caller)
        with resolver.sit(caller) as (sitting, seat):
            permit = sitting.match.ledger.export
            if seat.role == "referee" and permit == "closed":
                sitting.note("The referee exported the game.", "referee", seat)
                sitting.book(export="referee")
            elif seat.role != "referee" and (seat.role != "player" or permit != "agreed"):
                raise NotYours("An export holds every secret. Until the end it needs the referee, or all the players.")
        match = sitting.match
    with resolver.database.reading() as connection:
        rows = log.whole(connection, match.id, match.ledger.length)
        picture = pictures.body_of(connection, match.game)
    entries = [msgspec.convert(row, storage.entry_type(match.system)) for row in rows]
    return msgspec.json.encode(
        msgspec.structs.replace(
            _document(match, entries), picture=picture, name=match.ledger.name, deadline=match.ledger.deadline
        )
    )


def _document(match: Match, entries: list[Any]) -> AnyDocument:
    seats = [
        ExportedSeat(
            seat.id,
            seat.role,
            seat.holder,
            seat.is_computer,
            seat.standing,
            seat.queue,
            seat.side,
            seat.title,
            seat.units,
        )
        for seat in match.seats.values()
    ]
    dice = [
        ExportedSeed(seed.hash, seed.secret if match.game.result else None, seed.drawn) for seed in match.ledger.seeds
    ]
    revision = match.ledger.rules_revision
    return Document("sandtable-game", storage.FORMAT, match.system.id, revision, seats, dice, match.game, entries)


def read(raw: bytes) -> tuple[Installed, AnyDocument]:
    # Each takes far more memory once read than it does in the file, so they are counted first.
    if raw.count(b"{") + raw.count(b"[") > MAX_IMPORT_RECORDS:
        raise Refusal(f"A game's export can hold {MAX_IMPORT_RECORDS:,} lists and records at most.")
    try:
        text = decode(raw)
        header = msgspec.json.decode(text, type=Header)
        if header.version > storage.FORMAT or header.system not in installed():
            raise Refusal("That game was exported by a newer Sandtable, or plays rules that this site lacks.")
        rules = installed()[header.system]
        shape: Any = Document[rules.system.setup_type, rules.system.progress_type, rules.system.unit_type]  # type: ignore[name-defined]
        document: AnyDocument = msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"That is not a game exported from Sandtable: {error}.") from None
    # PostgreSQL cannot store this one character, and no export holds it.
    if "\\u0000" in text.replace("\\\\", ""):
        raise Refusal("That export holds a null character, so it has been damaged.")
    return rules, document


def _seat_plan(seats: list[ExportedSeat]) -> SeatPlan:
    referee = next((seat for seat in seats if seat.role == "referee"), None)
    players = [seat for seat in seats if seat.role == "player"]
    return SeatPlan(
        referee=referee is not None,
        referee_side=referee.side if referee else None,
        commands=[
            Command(id=each.id, name=each.title, side=each.side, units=each.units) for each in players if each.side
        ],
        computer=[seat.id for seat in players if seat.computer],
    )


def import_game(resolver: Resolver, raw: bytes, browser: Browser | None = None, mine: Collection[str] = ()) -> Started:
    rules, document = read(raw)
    rules.validate(document.game)
    origin = f"Imported from a file, at turn {document.game.progress.turn}"
    match = unplayed(rules, document.game, origin, _seat_plan(document.seats))
    game = vetted(match, document.game, document.log, document.rules_revision)
    if document.deadline:
        document.deadline.check(game.setup)
    if not document.dice:
        raise Refusal("That export lacks the hash of its dice.")
    picture = encode(document.picture) if document.picture else None
    with resolver.opening(match) as sitting:
        pictures.hold(sitting.connection, game, picture)
        for seat in (seat for seat in document.seats if seat.id in sitting.match.seats):
            sitting.reseat(seat.id, holder=one_line(seat.holder, "A name", MAX_NAME))
            if side := sitting.match.seats[seat.id].side:
                rules.system.doctrine.check(view(game, side), side, seat.standing)
                sitting.reseat(seat.id, standing=seat.standing, queue=seat.queue)
        sitting.set_game(game)
        sitting.append(document.log)
        sitting.book(
            seeds=tuple(Seed(each.hash, each.seed, each.drawn) for each in document.dice),
            rules_revision=min(max(0, document.rules_revision), rules.system.revision),
            name=naming.tidy(document.name),
            messages=sum(entry.kind == "talk" for entry in document.log),
        )
        sitting.note("The game was imported from a file. Whoever held the file could read or change all of it.", "seat")
        sitting.start_timing(document.deadline)
        sitting.book(inherited=sitting.match.ledger.length)
        if not game.result:
            sitting.start_seed()
            sitting.catch_up_with_the_rules()
            sitting.ask_afresh()
        tokens = hand_out(sitting, mine, browser)
    return Started(sitting.match, tokens)
