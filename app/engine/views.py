"""What one viewer may know. Pages, JSON, offers, refusals, odds and computer players all start from here."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from app.engine.log import Entry
from app.engine.state import PUBLIC, REFEREE, Asked, Flow, Game, P, S, U, sees

_AUDIENCE = attrgetter("seen_by")


def table_view(game: Game[S, P, U], viewer: str) -> Game[S, P, U]:
    """The game without the units and markers that are hidden from this viewer."""
    of_units, of_markers = set(map(_AUDIENCE, game.units.values())), set(map(_AUDIENCE, game.markers.values()))
    if not (hidden := {audience for audience in of_units | of_markers if not sees(viewer, audience)}):
        return game
    units = game.units
    if hidden & of_units:
        units = {key: unit for key, unit in units.items() if unit.seen_by not in hidden}
    markers = {
        key: marker
        for key, marker in game.markers.items()
        if marker.seen_by not in hidden and (marker.unit is None or marker.unit in units)
    }
    return replace(game, units=units, markers=markers)


def open_table(game: Game[S, P, U]) -> Game[S, P, U]:
    """What everyone sees. It is kept with the game, so its indexes last from one step to the next."""
    return game.derived(_without_secrets) or game


def _without_secrets(game: Game[S, P, U]) -> Game[S, P, U] | None:
    """None if it has none, since a game that held itself would be left to the garbage collector."""
    seen = table_view(game, PUBLIC)
    return None if seen is game else seen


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
    if entry.changes is None and not entry.rolls:
        return entry
    return replace(entry, changes=None, rolls=tuple(roll for roll in entry.rolls if sees(viewer, roll.stream)))
