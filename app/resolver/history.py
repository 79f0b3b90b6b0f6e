"""The battle as it stands in the end, turn by turn, for one viewer. Play that was undone is no part of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from app.db import log
from app.engine.changes import apply
from app.engine.log import AnyEntry
from app.engine.runner import blank
from app.engine.state import AnyGame
from app.engine.views import view
from app.resolver import storage, teams
from app.resolver.door import Resolver, Visit
from app.resolver.match import Match


@dataclass
class Turn:
    number: int
    # The viewer's table after the last of those entries.
    view: AnyGame
    entries: list[AnyEntry] = field(default_factory=list)


def standing(entries: Sequence[AnyEntry]) -> list[AnyEntry]:
    """Read from the end, since a rewind can land in play that an earlier one undid."""
    kept, seq = [], len(entries)
    while seq > 0:
        entry = entries[seq - 1]
        if entry.changes and entry.changes.back_to is not None:
            seq = min(entry.changes.back_to, seq - 1)
        else:
            kept.append(entry)
            seq -= 1
    return kept[::-1]


def turns(resolver: Resolver, visit: Visit) -> list[Turn]:
    match, viewer = visit.match, visit.seat.viewer
    with resolver.database.reading() as connection:
        rows = log.whole(connection, match.id, match.ledger.length)
    shape = storage.entry_type(match.system)
    entries = standing([msgspec.convert(row, shape) for row in rows])
    found: list[Turn] = []
    for entry, game in _seen(match, entries, viewer):
        if not found or entry.turn > found[-1].number:
            found.append(Turn(entry.turn, game))
        found[-1].view = game
        found[-1].entries.append(entry)
    return [Turn(turn.number, view(turn.view, viewer), turn.entries) for turn in found]


def _seen(match: Match, entries: list[AnyEntry], viewer: str) -> Iterator[tuple[AnyEntry, AnyGame]]:
    """Notes about seats, talk and proposals record no changes, and are passed over."""
    game = blank(match.system, match.game)
    for entry in entries:
        if entry.changes is not None:
            game = apply(game, entry.changes)
            if shown := teams.entry_for(match, entry, viewer):
                yield shown, game
