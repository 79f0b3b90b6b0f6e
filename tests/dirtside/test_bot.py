"""The computer player: whole battles, and positions with one plainly right answer."""

import pytest
from msgspec.structs import replace

from app.engine import runner
from app.engine.dice import Cup, Seed
from app.engine.questions import as_json, question_for
from app.engine.views import view
from app.lab.simulation import play, simulate
from app.rules.dirtside import SYSTEM
from app.rules.dirtside.state import Confidence
from tests.support.dirtside import FAR, armed, chits, scenario, tanks, teams, unit
from tests.support.stargrunt import area, line
from tests.support.table import with_scenario

# Hides the north of the table from the south.
RIDGE = area("hill", 0, 38, 72, 41)
ENGINEERING, UNDERWATER = {"modules": {"engineering": {}}}, {"modules": {"underwater": {}}}
SEA = {"features": [area("water", 0, 0, 60, 48)], "conditions": {"water": "clear"}} | UNDERWATER
RIVER = [line("water", (0, 20), (72, 20), width=2), line("bridge", (20, 18.5), (20, 21.5), width=1.5)]


def prize(x, y, **fields):
    return {"blue_force": {"objectives": [{"name": "Prize", "at": [x, y], "value": 1}]}} | fields


def belt(kind):
    """Red's, right across the table between blue and the objective."""
    force = {
        "preparations": [{"kind": kind, "points": [[0, 12], [72, 12]]}],
        "objectives": [{"name": "Prize", "at": [20, 30], "value": 1}],
    }
    return {"features": [RIDGE], "red_force": force, "defender": "red"} | ENGINEERING


def hint(table, side="blue"):
    return as_json(SYSTEM.advise(view(table.game, side), table.question(side)))


def follow(table, side="blue", dice=()):
    action = hint(table, side)
    return table.act(side, action.pop("type"), dice, **action)


@pytest.mark.parametrize(
    ("scenario_id", "seat", "games"),
    [("crossroads-skirmish", 0, 3), ("crossroads-skirmish", 1, 3), ("aller-bridge", 0, 1), ("widows-reef", 1, 1)],
)
def test_it_beats_random_play(library, scenario_id, seat, games):
    laid_out = library.lay_out(scenario_id)
    computer, other = laid_out.setup.sides[seat].id, laid_out.setup.sides[1 - seat].id
    assert simulate(SYSTEM, laid_out, games, seed=1, at_random=[other]).wins[computer] == games


def test_two_computers_fight_and_the_same_seed_gives_the_same_battle(library):
    first, again = (list(play(SYSTEM, library.lay_out("crossroads-skirmish"), "same")) for _ in range(2))
    assert [outcome.game for outcome in first] == [outcome.game for outcome in again]
    assert {entry.side for each in first for entry in each.entries if "DS-FIRE-3" in entry.rules} == {
        "federals",
        "league",
    }


def test_it_takes_an_objective_and_ends_a_battle_that_it_has_won(stage):
    table = stage([tanks("alpha", 20, 5, 4)], **prize(24, 12))
    assert "Alpha took Prize" in follow(table).text
    table.next_turn()
    assert hint(table) == {"type": "end_battle"}


def test_it_heads_for_the_bridge_and_crosses_in_column(stage):
    table = stage([tanks("alpha", 26, 14, 3)], features=[*RIVER, RIDGE], **prize(32, 30))
    for _ in range(3):
        follow(table)
        table.next_turn()
    assert table.game.progress.objectives[0].holder == "blue"


def test_it_goes_round_a_minefield(stage):
    table = stage(
        [tanks("alpha", 20, 5)], features=[RIDGE], red_force={"minefields": [{"at": [20, 10]}]}, **prize(20, 30)
    )
    assert "Minefield" not in follow(table).text
    assert table.at()[1] > 12


def test_it_fires_at_the_tank_in_the_open_and_not_the_one_in_the_wood(stage):
    red = [tanks("sheltered", 16, 20.5), tanks("exposed", 26, 20.5)]
    assert hint(stage([tanks("alpha", 20, 5)], red, [area("light-woods", 13, 20, 19, 26)]))["target"] == "exposed"


def test_it_goes_hull_down_on_its_hill_against_an_enemy_that_outranges_it(stage):
    blue, red = [tanks("alpha", 20, 4, design=armed("rfac", 1))], [tanks("foe", 20, 32)]
    table = stage(blue, red, [area("hill", 19, 3, 21, 5)], defender="blue", **prize(20, 4))
    assert "Alpha 1 went hull down" in follow(table).text


def test_its_engineers_make_for_a_minefield_that_has_been_found_and_clear_it(stage):
    blue = [tanks("alpha", 20, 7), tanks("pioneers", 24, 5, design="engineering-vehicle")]
    table = stage(blue, features=[RIDGE], red_force={"minefields": [{"at": [20, 10]}]})
    table.move(20, 8.5, *chits("G0", "G0"))
    table.choose("blue", "stop")
    table.end()
    table.act("red", "finish_turn")
    follow(table)
    assert hint(table)["type"] == "clear_mines"


@pytest.mark.parametrize(("start", "answer"), [(20, "opportunity_fire"), (47, "hold_fire")])
def test_it_takes_a_close_opportunity_shot_and_lets_a_long_one_go(stage, start, answer):
    table = stage(
        [tanks("alpha", 20, start)],
        [tanks("foe", 20, 5, 2)],
        red_force={"objectives": [{"name": "Prize", "at": [20, 5], "value": 1}]},
    )
    table.move(20, start - 3)
    assert hint(table, "red")["type"] == answer


def test_it_rides_while_far_off_and_gets_out_near_a_guarded_objective(stage):
    def first_order(y):
        riders = unit("alpha", 20, y, {"design": "truck"}, {"count": 3, "troops": "line", "mounted": True})
        return hint(stage([riders], [teams("foe", 20, 30, role="assault")], **prize(20, 30)))["type"]

    assert (first_order(5), first_order(26)) == ("move", "unload")


def test_it_mounts_up_for_a_long_walk(stage):
    walkers = unit("alpha", 20, 5, {"design": "wheeled-apc", "at": [[20, 5]]}, {"troops": "line", "at": [[20.8, 5]]})
    assert hint(stage([walkers], features=[RIDGE], **prize(20, 30)))["type"] == "load"


def test_it_assaults_a_weak_unit_on_its_objective(stage):
    table = stage([teams("alpha", 20, 22, 4, "powered")], [teams("foe", 20, 30, 2)], **prize(20, 30))
    assert hint(table)["type"] == "close_assault"


def test_it_rallies_a_broken_unit(stage):
    blue = [tanks("alpha", 20, 15, state={"confidence": Confidence.BROKEN}), tanks("hq", 50, 5, command=True)]
    assert hint(stage(blue)) == {"type": "rally", "unit": "alpha"}


@pytest.mark.parametrize(("enemy_at", "calls"), [(30, True), (7, False)])
def test_it_calls_artillery_on_infantry_but_not_close_to_itself(stage, enemy_at, calls):
    blue = [teams("alpha", 20, 5, role="observer"), tanks("guns", None, None, 3, "medium-artillery")]
    order = hint(stage(blue, [teams("foe", 20, enemy_at, 3)]))
    assert (order["type"], order.get("round")) == ("call_fire", "hef") if calls else order["type"] != "call_fire"


def test_it_flies_a_sortie(stage):
    blue = [tanks("jet", None, None, design="strike-fighter"), teams("alpha", 2, 2)]
    assert hint(stage(blue, [tanks("foe", 40, 30, 3)]))["type"] in ("air_strike", "drop_ordnance")


@pytest.mark.parametrize(
    ("kind", "design", "work"),
    [
        ("wire", "wheeled-apc", "breach"),
        ("expedient-ditch", "medium-tank", "breach"),
        ("deliberate-ditch", "avlb", "lay_bridge"),
    ],
)
def test_it_drives_up_to_an_obstacle_opens_it_and_goes_through(stage, kind, design, work):
    table = stage([tanks("alpha", 20, 6, design=design)], **belt(kind))
    follow(table)
    table.next_turn()
    assert hint(table)["type"] == work
    follow(table, dice=[8] * (work == "breach"))
    table.next_turn()
    follow(table)
    assert table.at()[1] > 14


@pytest.mark.parametrize(("enemy_at", "fires"), [(27, True), (45, False)])
def test_it_fires_its_charges_when_the_enemy_nears_the_bridge(stage, enemy_at, fires):
    force = {"preparations": [{"kind": "charges", "points": [[20, 20]]}]}
    sappers, foe = teams("alpha", 24, 15, role="engineer"), tanks("foe", 20, enemy_at)
    table = stage([sappers], [foe], RIVER, blue_force=force, defender="blue", **ENGINEERING)
    assert (hint(table)["type"] == "fire_charges") == fires


def test_without_charges_its_engineers_demolish_the_bridge_by_hand(stage):
    table = stage([teams("alpha", 21.1, 18.6, role="engineer")], [tanks("foe", 20, 27)], RIVER, defender="blue")
    assert hint(table)["type"] == "demolish"


def test_it_goes_silent_when_it_is_found_and_has_no_shot_and_sweeps_for_a_silent_enemy(stage):
    stuck = {1: {"immobilised": True}}
    hunter = tanks("foe", 20, 42, design="hunter-submarine", states=stuck)
    red = [hunter, tanks("watcher", 20, 40, design="submarine-chaser", states=stuck)]
    table = stage([tanks("alpha", 20, 5, design="seabed-crawler", states=stuck)], red, **SEA)
    assert hint(table)["type"] == "run_silent"
    assert "Alpha 1 went silent" in follow(table, dice=[8]).text
    assert (hint(table, "red")["type"], hint(table, "red")["unit"]) == ("sweep", "watcher")


def test_it_runs_over_a_submarine_and_drops_depth_charges(stage):
    chaser = {"name": "Chaser", "size": 4, "armour": 2, "mobility": "gunboat", "weapons": [], "dfo_loads": 2}
    table = stage([tanks("alpha", 20, 5, design=chaser)], [tanks("foe", 20, 11, design="seabed-crawler")], **SEA)
    follow(table)
    table.hold()
    assert hint(table)["type"] == "drop_depth_charges"


def test_it_surfaces_before_its_air_runs_out(stage):
    table = stage([tanks("alpha", 20, 5, design="coastal-submarine")], **SEA)
    for _ in range(7):
        table.next_turn()
    assert "Alpha 1 surfaced" in follow(table).text


def test_a_seat_is_advised_on_its_own_units_only(stage):
    table = stage([tanks("alpha", 20, 15), tanks("bravo", 50, 5)], [tanks("foe", 20, 30)])
    seen = view(table.game, "blue")
    assert SYSTEM.advise(seen, table.question("blue")).unit == "alpha"
    shared = replace(seen, flow=replace(seen.flow, off_limits=("alpha",)))
    assert SYSTEM.advise(shared, table.question("blue")).unit == "bravo"


@pytest.mark.parametrize("seed", range(3))
def test_hints_are_the_same_whatever_lies_under_the_markers(library, seed):
    """Twin battles, in which the hidden units, the dummy, the mines and the objectives' values have changed places."""

    def twin(first, second, third, mines, values):
        red = [tanks("armour", first, 44, 2, hidden=True), teams("rifles", second, 44, 3, hidden=True), FAR]
        force = {
            "dummies": [[third, 44]],
            "minefields": [{"at": [x, 26], "kind": kind} for x, kind in zip((20, 50), mines, strict=True)],
            "objectives": [{"name": f"P{x}", "at": [x, 34], "value": n} for x, n in zip((20, 50), values, strict=True)],
        }
        blue = [tanks("left", 20, 3, 2), tanks("right", 50, 3, 2)]
        file = scenario(blue, red, [RIDGE], red_force=force, defender="red", turns=2)
        return with_scenario(library, "dirtside", file).lay_out("test")

    twins = [twin(15, 35, 55, ("mines", "dummy"), (1, 3)), twin(55, 15, 35, ("dummy", "mines"), (3, 1))]
    cups = [Cup((Seed.of(bytes([seed]) * 32),)) for _ in twins]
    games, hints = [runner.start(SYSTEM, *each).game for each in zip(twins, cups, strict=True)], 0
    while not games[0].result:
        side = games[0].flow.asked[0].side
        views = [view(game, side) for game in games]
        questions = [question_for(seen, side) for seen in views]
        if side == "blue":
            action, other = (as_json(SYSTEM.advise(*each)) for each in zip(views, questions, strict=True))
            assert action == other
            hints += 1
        else:
            action = as_json(usual) if (usual := questions[0].fallback(views[0])) else {"type": "finish_turn"}
        games = [runner.answer(SYSTEM, game, cup, side, action).game for game, cup in zip(games, cups, strict=True)]
    assert hints > 5
