"""Whole battles, checked after every action. SANDTABLE_SOAK=N plays N times as many."""

import os

import msgspec

from app.engine import runner
from app.engine.changes import apply
from app.engine.questions import as_json, question_for
from app.engine.views import view
from app.lab.simulation import play
from app.resolver.storage import game_type

SOAK = int(os.environ.get("SANDTABLE_SOAK", "1"))


def at_random(system, laid_out, seed):
    return play(system, laid_out, seed, at_random=[side.id for side in laid_out.setup.sides])


def check_random_battle(library, scenario, modules, seed, check=lambda game: None):
    """It ends, and its log rebuilds a valid game that can be stored. Gives the modules whose rules were cited."""
    rules, laid_out = library.scenario(scenario)[0], library.lay_out(scenario, modules)
    rebuilt, cited = runner.blank(rules.system, laid_out), set()
    for outcome in at_random(rules.system, laid_out, f"random:{seed}"):
        for entry in outcome.entries:
            rebuilt = apply(rebuilt, entry.changes)
            cited.update(entry.rules)
        assert rebuilt == outcome.game
        assert msgspec.json.decode(msgspec.json.encode(rebuilt), type=game_type(rules.system)) == rebuilt
        rules.validate(rebuilt)
        check(rebuilt)
    assert rebuilt.result
    return {library.rules[rule].module for rule in cited}


def check_hints(system, game):
    for asked in game.flow.asked:
        seen = view(game, asked.side)
        question = question_for(seen, asked.side)
        action = system.advise(seen, question)
        assert question.read(seen, as_json(action)) == question.check(seen, action)
