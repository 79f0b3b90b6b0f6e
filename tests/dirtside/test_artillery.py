"""Artillery and smoke missions (DS-ART, DS-SMK-1, DS-SMK-3)."""

import pytest

from app.engine.errors import Refusal
from app.engine.views import view
from app.rules.dirtside.artillery.ammunition import SPARE, rounds_of
from app.rules.dirtside.state import Confidence
from tests.support.dirtside import FAR, chits, tanks, teams, unit
from tests.support.stargrunt import area

BLANK = "G0", "G1", "G2", "G3"
OBSERVER = teams("alpha", 10, 10, role="observer")
# It keeps the turn from ending when the battery has fired.
IDLE = teams("idle", 2, 2)


def guns(unit_id="guns", x=None, y=None, count=3, weight="light", radar=None, **fields):
    return tanks(unit_id, x, y, count, {"artillery": weight, "weapons": [], "radar": radar}, **fields)


def call(table, round_="hef", *dice, at=(10, 30), **fields):
    table.order("call_fire", *(dice or [12]), at=at, round=round_, **fields)
    table.end()


def shell(table, round_, *dice, **fields):
    """Call, let red finish its turn, and fire."""
    call(table, round_, **fields)
    table.act("red", "finish_turn")
    return table.order("fire_mission", *dice, unit="guns")


def held(table, battery="guns", *kind):
    return rounds_of(table.game, table.unit(battery), *kind)


@pytest.mark.parametrize(("sheaf", "draws"), [("square", 1), ("converged", 3)])
def test_worked_example_of_three_light_guns(stage, sheaf, draws):
    table = stage([OBSERVER, guns(), IDLE], [tanks("foe", 10, 30), teams("foot", 11, 30), FAR])
    entries = shell(table, "hef", *chits("G1") * draws, *chits("G1", "G2") * draws, 8, sheaf=sheaf)
    assert [len(entry["rolls"]) for entry in entries if "DS-ART-5" in entry["rules"]] == [1] * draws + [2] * draws
    assert table.unit("foe").under_fire and table.unit("foot").under_fire
    assert held(table) == ["mak", "smoke"]
    assert table.unit("guns").activated and not table.game.progress.missions


@pytest.mark.parametrize(
    ("caller", "place", "die", "needs"),
    [
        (OBSERVER, (None, None), 12, 6),
        (teams("alpha", 10, 10, leadership=1), (30, 2), 10, 4),
        (tanks("alpha", 10, 10, 2), (30, 2), 8, 4),
        (teams("alpha", 10, 10, leadership=3), (None, None), 6, 6),
    ],
)
def test_the_call_roll_and_a_failure_leaves_the_battery_free(stage, caller, place, die, needs):
    table = stage([caller, guns("guns", *place)])
    odds = dict(table.preview("call_fire", at=(10, 30)).chances)
    assert odds["The call gets through"] == pytest.approx((die - needs + 1) / die)
    entries = table.order("call_fire", needs - 1, at=(10, 30))
    assert entries.rolls[0]["sides"] == die and "DS-ART-2" in entries.rules
    assert not table.game.progress.missions and not table.unit("guns").activated


def test_a_call_needs_a_leader_or_an_observer_in_sight_and_a_round_in_stock(stage):
    table = stage([teams("alpha", 10, 10, 2), guns()], features=[area("dense-woods", 5, 15, 15, 20)])
    for fields, why in [
        ({"at": (10, 30)}, "cannot see"),
        ({"at": (30, 10), "spotter": "alpha-1"}, "a leader or an observer"),
        ({"at": (30, 10), "round": "mines"}, "has no mines left"),
        ({"at": (30, 10), "sheaf": "converged"}, "square or along"),
        ({"at": (-1, 10)}, "off the table"),
    ]:
        with pytest.raises(Refusal, match=why):
            table.checked("call_fire", **fields)


def test_the_enemy_has_one_activation_and_then_the_battery_must_fire(stage):
    red = [tanks("foe", 10, 30), FAR, teams("more", 66, 46), teams("yet", 62, 46)]
    table = stage([OBSERVER, guns(), teams("other", 70, 2)], red)
    call(table, "mak")
    table.move(10, 36, unit="foe")
    table.end()
    for kind, fields in [
        ("pass", {}),
        ("finish_turn", {}),
        ("activate", {"unit": "other"}),
        ("reload", {"unit": "guns"}),
    ]:
        with pytest.raises(Refusal, match="has a fire mission waiting"):
            table.act("blue", kind, **fields)
    assert not table.order("fire_mission", unit="guns").rolls
    assert held(table) == ["hef", "smoke"] and not table.unit("foe").under_fire


@pytest.mark.parametrize(("roll", "left"), [(6, ["hef", "mak", "smoke"]), (5, ["hef", "smoke"])])
def test_a_second_call_cancels_and_the_activation_is_spent_either_way(stage, roll, left):
    table = stage([OBSERVER, guns(), IDLE])
    call(table, "mak")
    table.act("red", "finish_turn")
    table.order("cancel_mission", roll, unit="guns")
    assert held(table) == left and table.unit("guns").activated and not table.game.progress.missions


@pytest.mark.parametrize(("sheaf", "points"), [("square", ((6, 30), (14, 30))), ("along", ((10, 26), (10, 34)))])
def test_an_open_sheaf_is_four_inches_for_each_gun_after_the_first(stage, sheaf, points):
    table = stage([OBSERVER, guns(), IDLE])
    circles = table.preview("call_fire", at=(10, 30), sheaf=sheaf).circles
    call(table, "hef", sheaf=sheaf)
    assert table.game.progress.missions[0].points == points
    assert (circles[0], circles[-1]) == ((points[0], 2), (points[1], 2))


def test_harassing_fire_is_free_and_only_troops_test(stage):
    red = [teams("foot", 16, 30), tanks("foe", 10, 32, quality="green"), teams("clear", 10, 27.8)]
    table = stage([OBSERVER, guns(), IDLE], red)
    assert len(shell(table, "harassing", 2).rolls) == 1
    assert [table.unit(key).under_fire for key in ("foot", "foe", "clear")] == [True, True, False]
    assert table.unit("foot").confidence == Confidence.STEADY and len(held(table)) == 3


@pytest.mark.parametrize(
    ("round_", "target", "dug_in", "colours"),
    [
        ("hef", teams, False, "red and yellow"),
        ("hef", teams, True, "red"),
        ("hef", tanks, False, "yellow"),
        ("hef", tanks, True, None),
        ("mak", teams, False, "yellow"),
        ("mak", teams, True, None),
        ("mak", tanks, False, "red and yellow"),
        ("mak", tanks, True, "red"),
    ],
)
def test_valid_colours_of_heavy_guns(stage, round_, target, dug_in, colours):
    table = stage([OBSERVER, guns(weight="heavy"), IDLE], [target("foe", 10, 30, states={1: {"dug_in": dug_in}})])
    drawn = chits(*BLANK[: 4 if target is teams else 3]) if colours else ()
    text = shell(table, round_, *drawn, *[8] * (target is teams), sheaf="square").text
    assert (f"({colours})" if colours else "dug in, and safe") in text


def test_top_armour_is_struck_friends_too_and_f_is_a_blank(stage):
    vtol = tanks("air", 9, 31, design={"mobility": "attack-vtol"}, states={1: {"mode": "low"}})
    table = stage([OBSERVER, guns(weight="medium"), tanks("own", 11, 30)], [vtol, FAR])
    shell(table, "mak", *chits("R2", "F"), 8, sheaf="square")
    assert table.unit("own-1").damaged and not table.unit("air").under_fire


def test_the_odds_of_a_converged_sheaf(stage):
    table = stage([OBSERVER, guns(), IDLE], [tanks("foe", 10, 30)])
    odds = dict(table.preview("call_fire", at=(10, 30), round="mak").chances)
    # One chit beats top armour 2 if it is one of 15 red or yellow threes, or of 5 BOOMs.
    assert odds["Destroys an element"] == pytest.approx(7 / 12 * (1 - (1 - 20 / 119) ** 3))


def test_guns_spot_for_themselves_with_no_roll_and_can_move_after_firing(stage):
    table = stage([guns("guns", 10, 4)])
    with pytest.raises(Refusal, match="behind the guns"):
        table.checked("call_fire", "guns", at=(10, 1))
    table.order("call_fire", unit="guns", at=(10, 30), round="hef")
    assert table.waiting_for == ["red"]
    table.act("red", "finish_turn")
    table.order("fire_mission", unit="guns")
    assert held(table) == ["mak", "smoke"] and table.offers("move", "guns")


def test_a_mission_lapses_with_its_last_gun(stage):
    table = stage([OBSERVER, guns("guns", 20, 10, 1), IDLE], [tanks("foe", 20, 20), FAR])
    call(table)
    entries = table.fire(1, 10, *chits("B", "R0", "R0"), unit="foe", target="guns")
    assert "could no longer fire" in entries.text and not table.game.progress.missions


def test_smoke_runs_downwind_blocks_sight_and_thins_from_the_next_turn(stage):
    table = stage([OBSERVER, guns(count=2), IDLE], [FAR, teams("more", 66, 46)], wind=3)
    assert {"DS-SMK-1", "DS-SMK-3"} <= shell(table, "smoke").rules
    assert [table.field.clear_line((x, 20), (x, 40)) for x in (9.4, 10, 14.4, 14.6)] == [True, False, False, True]
    for clouds in ([((10, 30), (14, 30))], [((12, 30), (14, 30))], []):
        table.next_turn()
        assert [(each.start, each.end) for each in table.game.progress.clouds] == clouds


@pytest.mark.parametrize(
    ("red", "rolled"),
    [([FAR], False), ([FAR, guns()], True), ([FAR, teams("lurker", 40, 40, hidden=True)], True)],
)
def test_the_wind_is_rolled_if_there_is_or_could_be_a_battery(stage, red, rolled):
    woods = [area("dense-woods", 35, 35, 45, 45)]
    table = stage([OBSERVER, teams("b", 2, 2), teams("c", 5, 2)], red, woods, begin=False, wind=None, defender="red")
    table.act("red", "deploy")
    table.act("blue", "deploy", [7] * rolled)
    assert table.game.progress.wind == (7 if rolled else None)


def test_reloading_takes_spares_from_the_carriers(stage):
    groups = {"count": 2, "design": {"artillery": "light"}}, {"design": {"cargo": 4}}
    table = stage([unit("guns", 10, 4, *groups, ammunition=["hef", "hef"], spares=["mak", "smoke"]), OBSERVER])
    assert [each.rounds for each in table.offers("reload", "guns")] == [("mak",), ("smoke",)]
    with pytest.raises(Refusal, match="room for 1 more"):
        table.order("reload", unit="guns", rounds=["mak", "smoke"])
    assert "DS-ART-6" in table.order("reload", unit="guns", rounds=["smoke"]).rules
    assert (held(table), held(table, "guns", SPARE)) == (["hef", "hef", "smoke"], ["mak"])
    assert table.waiting_for == ["red"] and "smoke" not in table.log("red").text


@pytest.mark.parametrize(
    ("fields", "why"), [({"ammunition": ["mines"]}, "cannot fire mines"), ({"spares": ["hef"]}, "room for 0")]
)
def test_a_scenario_cannot_overload_a_battery(stage, fields, why):
    with pytest.raises(Refusal, match=why):
        stage([OBSERVER, guns(**fields), IDLE])


def duelling(stage, *place):
    table = stage(
        [OBSERVER, guns("guns", *place), IDLE], [guns("foe", count=2, radar="basic"), FAR, teams("more", 66, 46)]
    )
    return table, lambda: (
        call(table, "harassing"),
        table.order("activate", unit="far"),
        table.end(),
        table.order("fire_mission", unit="guns"),
    )


def test_counter_battery_fire_lands_at_once_on_a_row_of_distant_guns(stage):
    table, fire = duelling(stage)
    fire()
    entries = table.order("counter_battery", 6, *chits("B"), *chits("G1") * 4, 8, unit="foe", target="guns")
    assert entries.rolls[0]["sides"] == 6 and "DS-ART-7" in entries.rules
    assert [table.unit(f"guns-{n}").is_live for n in (1, 2, 3)] == [False, True, True]
    assert held(table, "foe") == ["hef", "smoke"]


def test_radar_is_a_die_better_against_a_second_shoot_until_the_battery_relocates(stage):
    table, fire = duelling(stage)
    for _ in range(2):
        fire()
        die = table.preview("counter_battery", "foe", target="guns").checks[0].sides
        table.next_turn()
    assert die == 8
    assert "DS-ART-1" in table.order("relocate", unit="guns").rules
    assert table.unit("guns").fired is None and not table.offers("counter_battery", "foe")


def test_a_battery_that_fires_and_moves_escapes_the_radar(stage):
    table, fire = duelling(stage, 20, 2)
    fire()
    table.move(20, 5, unit="guns")
    with pytest.raises(Refusal, match="has not moved"):
        table.order("counter_battery", unit="foe", target="guns")


def test_twin_games_look_alike_whatever_is_loaded_and_committed(stage):
    seen = []
    for load, round_ in ((["hef", "hef", "mak"], "mak"), (["smoke", "hef", "smoke"], "harassing")):
        table = stage([OBSERVER, guns(), IDLE], begin=False)
        table.act("blue", "deploy", ammunition={"guns": load})
        table.begin()
        assert held(table) == load
        call(table, round_, sheaf="square")
        seen.append([view(table.game, "red")])
        table.act("red", "finish_turn")
        table.order("cancel_mission", 12, unit="guns")
        seen[-1] += [view(table.game, "red"), [(e["text"], e["rules"]) for e in table.log("red") if e["rules"]]]
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("chit", "revealed"), [("G1", False), ("B", True)])
def test_a_hidden_unit_is_shelled_in_secret_until_it_takes_a_casualty(stage, chit, revealed):
    red = [tanks("foe", 10, 32, hidden=True), FAR]
    table = stage([OBSERVER, guns(), IDLE], red, [area("light-woods", 5, 30, 15, 40)], defender="red")
    assert "Foe" not in str(table.preview("call_fire", at=(10, 30.5), round="mak"))
    shell(table, "mak", *chits(chit), at=(10, 30.5), sheaf="square")
    assert ("Foe" in table.log("blue").text) == revealed and "hit Foe 1" in table.log("red").text


def test_a_person_with_a_tape_says_who_is_in_the_zone(stage):
    table = stage([OBSERVER, guns(), IDLE], [tanks("foe", 40, 40), FAR], by_hand=("measures",))
    table.order("call_fire", at=(10, 30))
    table.act("blue", "measured", [12], values={"sight": True})
    table.end()
    table.act("red", "finish_turn")
    table.order("fire_mission", unit="guns")
    table.act("blue", "measured", values={"elements": ["foe-1"]})
    assert table.unit("foe").under_fire
