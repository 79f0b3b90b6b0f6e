"""What one viewer may know. Pages, JSON, offers, refusals, odds and computer players all start from here."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.engine.log import Entry
from app.engine.state import REFEREE, Asked, Flow, Game, P, S, U, sees


def table_view(game: Game[S, P, U], viewer: str) -> Game[S, P, U]:
    """The game without the units and markers that are hidden from this viewer."""
    if all(sees(viewer, record.seen_by) for records in (game.units, game.markers) for record in records.values()):
        return game
    units = {key: unit for key, unit in game.units.items() if sees(viewer, unit.seen_by)}
    markers = {
        key: marker
        for key, marker in game.markers.items()
        if sees(viewer, marker.seen_by) and (marker.unit is None or marker.unit in units)
    }
    return replace(game, units=units, markers=markers)


def view(game: Game[S, P, U], viewer: str) -> Game[S, P, U]:
    if viewer == REFEREE:
        return game
    # The stack holds sealed answers, so no player gets any of it.
    asked = tuple(each if each.side == viewer else Asked(each.side, each.task) for each in game.flow.asked)
    return replace(table_view(game, viewer), flow=Flow(asked=asked))


def seat_view(game: Game[S, P, U], side: str, off_limits: frozenset[str], own: Sequence[Asked]) -> Game[S, P, U]:
    """A side's view, for one of its seats: that cannot order those units, and has only its `own` questions."""
    others = (Asked(each.side, each.task) for each in game.flow.asked if each not in own)
    return replace(table_view(game, side), flow=Flow(asked=(*own, *others), off_limits=off_limits))


def entry_view(entry: Entry[P, U], viewer: str) -> Entry[P, U] | None:
    if not sees(viewer, entry.seen_by):
        return None
    return replace(entry, changes=None, rolls=tuple(roll for roll in entry.rolls if sees(viewer, roll.stream)))
