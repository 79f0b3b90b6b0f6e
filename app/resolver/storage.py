"""Between a match and its rows."""

from typing import Any

import msgspec
from msgspec import UNSET

from app.db import games, log, saving
from app.db.database import Connection, DatabaseError
from app.engine.changes import Changes, apply, between
from app.engine.log import AnyEntry, Entry
from app.engine.runner import blank
from app.engine.state import AnyGame, Game
from app.engine.system import AnySystem
from app.library.catalogue import installed
from app.resolver import clocks
from app.resolver.match import Ledger, Match, Seat

FORMAT = 1


def game_type(system: AnySystem) -> Any:
    return Game[system.setup_type, system.progress_type, system.unit_type]  # type: ignore[name-defined]


def entry_type(system: AnySystem) -> Any:
    return Entry[system.progress_type, system.unit_type]  # type: ignore[name-defined]


def _changes_type(system: AnySystem) -> Any:
    return Changes[system.progress_type, system.unit_type]  # type: ignore[name-defined]


def load(connection: Connection, game_id: str) -> Match:
    row = games.load(connection, game_id)
    if row["format"] > FORMAT or row["system"] not in installed():
        raise DatabaseError("This game was stored by a newer Sandtable")
    rules = installed()[row["system"]]
    parts = {
        part: {each["id"]: each for each in sorted(row[part], key=lambda each: each["id"])} for part in games.PARTS
    }
    state = {key: row[key] for key in ("setup", "progress", "flow", "result")} | {
        "units": parts["units"],
        "markers": parts["markers"],
        "modules": {key: toggle["options"] for key, toggle in parts["modules"].items()},
    }
    seats = sorted(msgspec.convert(row["seats"], list[Seat]), key=lambda seat: seat.position)
    game, ledger = msgspec.convert(state, game_type(rules.system)), msgspec.convert(row["ledger"], Ledger)
    return Match(game_id, rules, row["origin"], row["revision"], game, {seat.id: seat for seat in seats}, ledger)


def insert(connection: Connection, match: Match) -> None:
    """Store a match whose game is still blank."""
    game = match.game
    row = {"id": match.id, "system": match.system.id, "origin": match.origin}
    state = {"setup": game.setup, "progress": game.progress, "flow": game.flow}
    games.insert(connection, row | state | _headline(match) | {"format": FORMAT})
    games.write_parts(connection, match.id, "seats", (), match.seats)


def save(connection: Connection, before: Match, after: Match, entries: list[AnyEntry], announcement: str) -> None:
    changes = between(before.game, after.game)
    state = {name: value for name in ("progress", "flow", "result") if (value := getattr(changes, name)) is not UNSET}
    state |= {"setup": after.game.setup} if changes.setup else {}
    toggles = {key: None if on is None else {"id": key, "options": on} for key, on in changes.modules.items()}
    seats = {key: seat for key, seat in after.seats.items() if seat != before.seats[key]}
    parts: dict[str, Any] = {
        "units": (before.game.units, changes.units),
        "markers": (before.game.markers, changes.markers),
        "modules": (before.game.modules, toggles),
        "seats": (before.seats, seats),
    }
    change = saving.Change(after.id, state | _headline(after), parts, before.ledger.length + 1, entries)
    saving.save(connection, change, announcement)


def _headline(match: Match) -> dict[str, Any]:
    return {
        "name": match.name,
        "revision": match.revision,
        "status": match.status,
        "turn": match.game.progress.turn,
        "ledger": match.ledger,
        "wake_at": clocks.wake_at(match),
    }


def replayed(connection: Connection, match: Match, last_seq: int) -> AnyGame:
    """The game as it stood after that entry, from the recorded changes alone."""
    game, shape = blank(match.system, match.game), _changes_type(match.system)
    for changes in log.changes(connection, match.id, last_seq):
        game = apply(game, msgspec.convert(changes, shape))
    return game
