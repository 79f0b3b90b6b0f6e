"""Checks on a game from a file, so that nothing read from it later can fail."""

from app.engine.changes import apply
from app.engine.dice import Cup
from app.engine.errors import Refusal, RuleFault
from app.engine.log import AnyEntry
from app.engine.runner import Run
from app.engine.state import PUBLIC, REFEREE, AnyGame, Flow
from app.engine.table.shapes import point_of
from app.resolver.match import Match
from app.resolver.sitting import fresh_seed
from app.resolver.text import require_storable
from app.settings import MAX_LOG_ENTRIES


def vetted(unplayed: Match, claimed: AnyGame, entries: list[AnyEntry], revision: int) -> AnyGame:
    """The game that the entries lead to. Every state is checked, because a replay or a rewind can reach any of them."""
    if not 0 < len(entries) <= 2 * MAX_LOG_ENTRIES:
        raise Refusal(f"An export holds a log of 1 to {2 * MAX_LOG_ENTRIES:,} entries.")
    _check_names(unplayed, entries)
    game = unplayed.game
    for changes in (entry.changes for entry in entries if entry.changes):
        game = apply(game, changes)
        unplayed.rules.validate(game)
        if isinstance(changes.flow, Flow):
            _check_flow(changes.flow)
    if game != claimed:
        raise Refusal("The log in that export does not lead to the game in it, so one of them has been changed.")
    if not (game.flow == Flow() if game.result else game.flow.asked):
        raise Refusal("The game in that export is neither finished nor waiting for a move.")
    if revision >= unplayed.system.revision and not _asks_the_same(unplayed, game):
        raise Refusal("That export is waiting on a question that these rules do not ask.")
    return game


def _check_names(match: Match, entries: list[AnyEntry]) -> None:
    sides = {side.id for side in match.game.setup.sides}
    console = match.system.console
    audiences, places = {*sides, PUBLIC, REFEREE}, set(console.places(match.game) if console else ())
    for number, entry in enumerate(entries, 1):
        known = {entry.seen_by, *(roll.stream for roll in entry.rolls)} <= audiences and entry.side in (None, *sides)
        if not known or entry.actor not in (None, *match.seats):
            raise Refusal(f"Entry {number} of the log names a side or seat that is not in the game.")
        if not all(place in places or point_of(place) for mark in entry.marks for place in mark.places):
            raise Refusal(f"Entry {number} of the log points at a place that is not on the table.")
        if not all(1 <= roll.value <= roll.sides for roll in entry.rolls):
            raise Refusal(f"Entry {number} of the log holds a score that its die does not have.")


def _check_flow(flow: Flow) -> None:
    """Steps and questions are the only parts of a game with no fixed shape."""
    parts = [part for frame in flow.stack for part in (frame.step.args, frame.answers)]
    require_storable(
        [*parts, *(asked.question.args for asked in flow.asked if asked.question)], "A step in that export"
    )
    if flow.asked and not flow.stack:
        raise Refusal("That export holds a question that no step asked.")


def _asks_the_same(match: Match, game: AnyGame) -> bool:
    # A game that a fault stopped has no questions to compare.
    if all(asked.question is None for asked in game.flow.asked):
        return True
    try:
        return Run(match.system, game, Cup((fresh_seed(),)), None).rebuild(forgiving=0).game == game
    except RuleFault:
        return False
