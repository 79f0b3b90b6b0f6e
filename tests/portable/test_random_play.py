"""Seeded random play. SANDTABLE_SOAK=N plays N times as many battles, with the options in other mixes."""

import os
from random import Random

import pytest

from app.engine import runner
from app.engine.changes import apply
from app.lab.simulation import play
from app.library.catalogue import Library
from app.rules.portable.modules.trotters_gallopers import MODULE
from app.rules.portable.options import OPTIONS
from tests.support.portable import crowded
from tests.support.table import with_scenario

SOAK = int(os.environ.get("SANDTABLE_SOAK", "1"))
SCENARIOS = [*(scenario.id for scenario in Library().scenarios_of("portable")), "square", "hex"]
MIXES = max(len(option.choices) for option in (*OPTIONS, *MODULE.options))


def mix(options, number, rng):
    """The first few mixes take every value of every option between them."""
    return {
        option.id: (option.choices[number % len(option.choices)] if number < MIXES else rng.choice(option.choices)).id
        for option in options
    }


@pytest.mark.parametrize("number", range(MIXES * SOAK))
@pytest.mark.parametrize("module", ["on", "off"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_random_battle_stays_valid_ends_in_time_and_replays_from_its_log(library, scenario, module, number):
    seed = f"{scenario}:{module}:{number}"
    if scenario in ("square", "hex"):
        library, scenario = with_scenario(library, "portable", crowded(scenario)), "drill"
    rng, rules = Random(seed), library.games["portable"]
    modules = {MODULE.id: mix(MODULE.options, number, rng)} if module == "on" else {}
    start = library.lay_out(scenario, modules, mix(OPTIONS, number, rng))

    replayed, strength = runner.blank(rules.system, start), {unit.id: unit.sp for unit in start.units.values()}
    for outcome in play(rules.system, start, seed, [side.id for side in start.setup.sides]):
        game = outcome.game
        rules.validate(game)
        assert bool(game.flow.asked) != bool(game.result)
        assert game.progress.turn <= start.setup.turns
        assert all(unit.sp <= strength[unit.id] for unit in game.units.values())
        strength = {unit.id: unit.sp for unit in game.units.values()}
        for entry in outcome.entries:
            assert all(library.rules[rule].module in (None, *modules) for rule in entry.rules)
            replayed = apply(replayed, entry.changes)
        assert replayed == game
    assert replayed.result is not None
