"""Forces for tests."""

from msgspec.structs import replace

from app.engine.modules import toggles
from app.engine.options import settle
from app.library.catalogue import Library

_BUNDLED = Library().scenarios
SIDES = [(key, side.id) for key, (_, scenario) in _BUNDLED.items() for side in scenario.sides]


def built(library, game, modules=(), **tables):
    force = library.builder(game).force("Test force", tables)
    return replace(force, modules=tuple(sorted({*force.modules, *modules})))


def laid_out(library, game_id, scenario):
    rules = library.games[game_id]
    game = rules.system.lay_out(scenario, library.data[game_id], settle(rules.system.options, scenario.options))
    game = replace(game, modules=toggles(rules.modules, {key: {} for key in scenario.modules}))
    rules.validate(game)
    return game


def figures(library, force, title):
    """The values on a card, by label."""
    card = next(each for each in library.builder(force.game).cards(force) if each.title == title)
    return {stat.label: stat.value for stat in card.stats} | {"points": card.points}
