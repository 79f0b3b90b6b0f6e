"""The scenarios as the computer plays them. SANDTABLE_SOAK=N plays N times as many games."""

import os

import pytest
from msgspec.structs import replace

from app.engine import runner
from app.engine.dice import Cup, Seed
from app.engine.questions import as_json, question_for
from app.engine.views import view
from app.lab.simulation import simulate
from app.rules.shadowrun import SYSTEM
from tests.support.shadowrun import SCENARIOS

SOAK = int(os.environ.get("SANDTABLE_SOAK", "1"))


def test_these_are_all_the_scenarios_and_each_player_character_has_a_command(library):
    scenarios = library.scenarios_of("shadowrun")
    assert {each.id for each in scenarios} == set(SCENARIOS)
    for each in scenarios:
        people = [placed.id for placed in each.forces[each.sides[0].id].units if placed.character != "spirited-horse"]
        assert [command.units for command in each.commands] == [(key,) for key in people]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_computer_beats_random_play_from_either_side(library, scenario):
    laid_out, games = library.lay_out(scenario), SOAK
    sides = [side.id for side in laid_out.setup.sides]
    won = sum(simulate(SYSTEM, laid_out, games, 1, [other]).wins[side] for side, other in (sides, sides[::-1]))
    assert won >= 0.75 * 2 * games


@pytest.mark.parametrize("scenario", ["cattle-market", "stolen-horse"])
def test_the_computer_plays_alike_every_time_and_uses_the_horses_rules_only_when_they_are_on(library, scenario):
    on, again = (simulate(SYSTEM, library.lay_out(scenario), SOAK, 1) for _ in range(2))
    off = simulate(SYSTEM, library.lay_out(scenario, {}), SOAK, 1)
    assert on == again
    assert sum(rule.startswith("HO-") for rule in on.rules_used) > 12
    assert not any(rule.startswith("HO-") for rule in off.rules_used)


def test_hints_do_not_depend_on_the_hidden_lookout(library):
    """He is where the scenario puts him, or out in the road with no ambush set, or not there at all."""
    game = library.lay_out("cattle-market")
    others = {key: unit for key, unit in game.units.items() if key != "magpie"}
    twins = [game.units, game.units | {"magpie": replace(game.units["magpie"], at=(30, 22), ambush=0)}, others]
    alike = 0
    for seed in range(2 * SOAK):
        cups = [Cup((Seed.of(bytes([seed]) * 32),)) for _ in twins]
        games = [
            runner.start(SYSTEM, replace(game, units=units), cup).game for units, cup in zip(twins, cups, strict=True)
        ]
        while not any(each.result or "magpie" in view(each, "riders").units for each in games):
            side = games[0].flow.asked[0].side
            # The rustlers know of him, so their orders come from the game that he is not in.
            views = [view(each, side) for each in (games if side == "riders" else games[-1:])]
            hints = [as_json(SYSTEM.advise(seen, question_for(seen, side))) for seen in views]
            assert hints == hints[:1] * len(hints)
            games = [
                runner.answer(SYSTEM, each, cup, side, hints[0]).game for each, cup in zip(games, cups, strict=True)
            ]
            alike += side == "riders"
    assert alike >= 10
