"""The computer player: whole battles, and positions with one plainly right answer."""

from itertools import islice

import pytest

from app.engine.questions import as_json
from app.engine.views import view
from app.lab.simulation import play, simulate
from app.rules.stargrunt import SYSTEM
from tests.support.replay import check_hints
from tests.support.stargrunt import area, line, squad

SCENARIOS = ["farm-patrol", "ridge-assault", "depot-raid"]
HERE = [{"name": "Here", "at": [36, 10]}]
FAR = [{"name": "Far", "at": [36, 30]}]
# Hides the north of the table from the south.
RIDGE = area("hill", 0, 38, 72, 41, level=1)


def hint(table, side="blue"):
    return as_json(SYSTEM.advise(view(table.game, side), table.question(side)))


def follow(table, side="blue", dice=()):
    action = hint(table, side)
    return table.act(side, action.pop("type"), dice, **action)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_it_beats_random_play(library, scenario, seat):
    laid_out = library.lay_out(scenario)
    computer, other = laid_out.setup.sides[seat].id, laid_out.setup.sides[1 - seat].id
    games = 4 if scenario == "farm-patrol" else 1
    assert simulate(SYSTEM, laid_out, games, seed=1, at_random=[other]).wins[computer] == games


def test_two_computers_fight_and_the_same_seed_gives_the_same_battle(library):
    first, again = (list(play(SYSTEM, library.lay_out("farm-patrol"), "same")) for _ in range(2))
    assert [outcome.game for outcome in first] == [outcome.game for outcome in again]
    assert first[-1].game.result
    fired = {entry.side for outcome in first for entry in outcome.entries if "SG-FIRE-7" in entry.rules}
    assert fired == {"marines", "militia"}


def test_two_computers_use_most_of_the_cavalry_rules(library):
    cited = simulate(SYSTEM, library.lay_out("depot-raid"), games=2, seed=1).rules_used
    assert {"MC-5", "MC-10", "MC-13", "MC-21"} <= set(cited)
    assert sum(rule.startswith("MC-") for rule in cited) > 12


def test_its_hint_is_legal_in_positions_that_it_would_never_reach(library):
    laid_out = library.lay_out("depot-raid")
    for outcome in islice(play(SYSTEM, laid_out, "muddle", at_random=["raiders", "garrison"]), 80):
        check_hints(SYSTEM, outcome.game)


def test_it_marches_on_the_objective(battle):
    table = battle([squad("alpha", 36, 5)], [squad("hawks", 36, 45)], [RIDGE], objectives=FAR)
    follow(table)
    assert table.unit("alpha").centre[1] > 10


def test_it_goes_round_water_that_it_cannot_cross(battle):
    lake = area("water", 20, 8, 40, 20)
    table = battle([squad("alpha", 36, 6)], [squad("hawks", 36, 45)], [RIDGE, lake], objectives=FAR)
    follow(table)
    assert table.unit("alpha").centre[0] > 39


def test_it_lines_the_near_side_of_a_wall_on_its_objective(battle):
    wall = line("wall", (30, 12), (42, 12))
    table = battle([squad("alpha", 36, 7, 8)], [squad("hawks", 44, 47)], [wall], objectives=HERE)
    follow(table)
    assert all(10.8 <= figure.at[1] < 11.8 for figure in table.unit("alpha").fit)


def test_it_goes_in_position_once_it_holds_the_objective(battle):
    rocks = area("rocks", 33, 7, 39, 13)
    table = battle([squad("alpha", 36, 12)], [squad("hawks", 36, 45)], [RIDGE, rocks], objectives=HERE)
    assert hint(table) == {"type": "go_in_position", "unit": "alpha"}


def test_it_fires_before_it_crosses_open_ground(battle):
    table = battle([squad("alpha", 36, 15, 8)], [squad("hawks", 36, 30)], objectives=FAR)
    assert hint(table)["type"] == "fire"


def test_it_fires_at_the_squad_in_the_open_and_not_the_one_in_the_rocks(battle):
    red = [squad("dug-in", 30, 22), squad("exposed", 42, 22)]
    table = battle([squad("alpha", 36, 10, 8)], red, [area("rocks", 27, 19, 33, 25)], objectives=HERE)
    assert hint(table)["target"] == "exposed"


def test_it_removes_suppression_first(battle):
    table = battle([squad("alpha", 36, 10)], [squad("hawks", 36, 25)], first="red", objectives=HERE)
    # Only the quality die beats the range die: a minor success. Alpha then passes its confidence test.
    table.act("red", "fire", (3, 8, 1, 8), unit="hawks", target="alpha")
    table.act("red", "end_activation")
    assert hint(table) == {"type": "remove_suppression", "unit": "alpha"}


def test_it_observes_a_marker_that_is_beyond_its_fire(battle):
    red = [squad("hawks", 36, 40, hidden=True)]
    rocks = [area("rocks", 33, 37, 39, 43), area("rocks", 33, 7, 39, 13)]
    table = battle([squad("alpha", 36, 12, sensors=10)], red, rocks, objectives=HERE)
    assert hint(table) == {"type": "observe", "unit": "alpha", "target": "marker-a"}


def test_its_hint_is_the_same_whichever_marker_is_the_dummy(battle):
    rocks = [area("rocks", 25, 22, 47, 28)]
    hints = [
        hint(
            battle(
                [squad("alpha", 36, 10)],
                [squad("hawks", real, 23, hidden=True), squad("decoy", dummy, 23, 1, role="dummy")],
                rocks,
                objectives=FAR,
            )
        )
        for real, dummy in [(30, 42), (42, 30)]
    ]
    assert hints[0] == hints[1]


@pytest.mark.parametrize(("start", "answer"), [(24, "fire"), (47, "hold_fire")])
def test_it_takes_a_close_reaction_shot_and_lets_a_long_one_go(battle, start, answer):
    table = battle([squad("alpha", 36, 10, 6)], [squad("hawks", 36, start)], first="red", objectives=HERE)
    table.act("red", "move", unit="hawks", path=[[36, start - 3]])
    table.act("red", "move", unit="hawks", path=[[36, start - 6]])
    assert hint(table)["type"] == answer


def test_a_commander_out_of_the_fight_hands_his_actions_to_a_squad_in_it(battle):
    blue = [squad("hq", 36, 4, level="platoon"), squad("alpha", 36, 10, 8, commander="hq")]
    features = [area("building", 33, 6, 39, 7)]
    table = battle(blue, [squad("hawks", 36, 20)], features, objectives=HERE)
    table.act("blue", "go_in_position", (8,), unit="hq")
    assert hint(table) == {"type": "transfer", "unit": "hq", "to": "alpha"}


def test_it_assaults_a_weak_suppressed_squad_on_its_objective(battle):
    blue = [squad("alpha", 36, 24, 8, quality="veteran"), squad("bravo", 50, 30)]
    table = battle(blue, [squad("hawks", 36, 30, 2)], [area("rocks", 33, 28, 39, 33)], objectives=FAR)
    table.act("blue", "fire", (3, 8, 1, 8), unit="bravo", target="hawks")
    table.act("blue", "end_activation")
    table.act("red", "finish_turn")
    assert hint(table) == {"type": "assault", "unit": "alpha", "target": "hawks"}


def test_it_rides_a_carrier_while_far_off_and_gets_out_at_the_objective(battle):
    def first_order(y):
        blue = [squad("alpha", 36, y, aboard="apc"), squad("apc", 36, y, 2, design="apc")]
        table = battle(blue, [squad("hawks", 36, 45)], [RIDGE], objectives=FAR)
        return hint(table)["type"], hint(table)["unit"]

    assert first_order(5) == ("move", "apc")
    assert first_order(29) == ("disembark", "alpha")


@pytest.mark.parametrize(("enemy_at", "calls"), [(40, True), (16, False)])
def test_it_calls_artillery_on_a_dug_in_enemy_but_not_close_to_itself(battle, enemy_at, calls):
    table = battle(
        [squad("alpha", 36, 10, traits=["observer-mortars"])],
        [squad("hawks", 36, enemy_at)],
        red_force={"in_position": True},
        batteries=[{"id": "mortars", "name": "Mortars", "side": "blue"}],
        objectives=HERE,
    )
    assert (hint(table)["type"] == "request_fire") == calls


def test_a_hidden_sniper_shoots_and_stays_hidden(battle):
    sniper = squad(
        "eye", 36, 10, role="individual", hidden=True, traits=["sniper"], figures=[{"arms": ["sniper-rifle"]}]
    )
    table = battle([sniper], [squad("hawks", 36, 30)], [area("rocks", 33, 7, 39, 13)], objectives=HERE)
    assert hint(table)["type"] == "snipe"
