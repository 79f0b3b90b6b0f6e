"""Rigged bridges, and the secret of a weakened one (EN-8 to EN-12)."""

import pytest

from tests.support.api import fix_seeds
from tests.support.dirtside import FAR, tanks, teams
from tests.support.engineering import CHARGES, blown, crossing, drive, engineered, kinds_on, refusal
from tests.support.fetching import Onlooker

SAPPERS = teams("sappers", 30, 5, role="engineer")
LIGHT = {"size": 2, "armour": 2}


def rigged(stage, *others, red=(FAR,), sappers=SAPPERS):
    return engineered(stage, [sappers, *others], CHARGES, red=red, features=crossing())


def blow(game, *dice):
    return game.order("fire_charges", *dice, unit="sappers", site="bridge")


def stands(game):
    return "bridge" in kinds_on(game)


def test_a_bridge_drops_with_no_roll_and_takes_whoever_is_on_it(stage):
    game = rigged(stage, red=[tanks("foe", 10, 15), FAR])
    assert [offer.element for offer in game.offers("fire_charges", "sappers")] == ["sappers-1"]
    assert "EN-8" in blow(game).rules
    assert not stands(game)
    assert game.unit("foe").gone
    assert not game.field.acting()
    assert not game.field.markers("charges")


def test_only_an_engineer_of_the_side_that_rigged_it_fires_the_charges(stage):
    game = rigged(stage, teams("foot", 40, 5), red=[teams("foe", 60, 40, role="engineer")])
    assert refusal(game.order, "fire_charges", unit="foot", site="bridge").rule == "EN-8"
    game.act("blue", "finish_turn")
    assert refusal(game.order, "fire_charges", unit="foe", site="bridge").rule == "EN-8"
    assert "harges" not in game.log("red").text + game.log("spectator").text


@pytest.mark.parametrize(("quality", "die"), [("green", 6), ("regular", 8), ("veteran", 10)])
def test_under_fire_it_drops_on_4_or_more_of_the_quality_die(stage, quality, die):
    game = rigged(stage, sappers=SAPPERS | {"quality": quality, "state": {"under_fire": True}})
    assert game.preview("fire_charges", "sappers", site="bridge").chances[0][1] == pytest.approx((die - 3) / die)
    entries = blow(game, 4)
    assert ([roll["sides"] for roll in entries.rolls], stands(game)) == ([die], False)
    assert "EN-9" in entries.rules


@pytest.mark.parametrize("same_turn", [True, False])
def test_direct_fire_forces_the_roll_for_the_rest_of_the_turn(stage, same_turn):
    game = rigged(stage, teams("foot", 40, 5), red=[tanks("foe", 10, 30)])
    game.order("activate", unit="foot")
    game.end()
    assert "EN-9" in game.order("fire_at_bridge", unit="foe", site="bridge").rules
    game.end() if same_turn else game.next_turn()
    assert stands(game)
    blow(game, *[4] * same_turn)
    assert not stands(game)


@pytest.mark.parametrize(("x", "rolls"), [(12.4, True), (12.6, False)])
def test_harassing_fire_on_the_bridge_forces_the_roll_for_good(stage, x, rolls):
    battery = tanks("guns", None, None, design={"artillery": "light", "weapons": []})
    game = rigged(stage, red=[teams("foe", 12, 25, role="observer"), battery])
    game.act("blue", "finish_turn")
    game.order("call_fire", 12, unit="foe", at=[x, 15])
    game.end()
    assert ("EN-9" in game.order("fire_mission", 6, 1, unit="guns").rules) == rolls
    game.choose(game.waiting_for[0], "blue")
    blow(game, *[4] * rolls)
    assert not stands(game)


@pytest.mark.parametrize(
    ("grade", "d4", "bears"), [(6, 3, True), (6, 2, False), (5, 2, True), (5, 3, False), (3, 4, False)]
)
def test_too_heavy_a_vehicle_is_not_refused_and_brings_it_down(stage, grade, d4, bears):
    game = blown(stage, d4, 1, grade=grade)
    assert game.failure.rules >= {"EN-9", "EN-10", "EN-11", "EN-12"}
    drive(game, 20)
    assert (stands(game), game.unit("alpha-1").is_live, game.at()) == (bears, bears, (10, 20 if bears else 15))


def test_the_charges_fire_once_and_infantry_crosses_what_bears_no_vehicle(stage):
    game = blown(stage, 4, 1, grade=3, blue=[teams("alpha", 10, 13, troops="powered")])
    drive(game, 17)
    game.next_turn()
    assert stands(game)
    assert not game.offers("fire_charges", "sappers")


def test_the_last_counted_vehicle_gets_across_and_the_next_stops_short(stage):
    game = blown(stage, 4, 2, 1, 1, blue=[tanks("alpha", 10, 11, 3, formation="column")])
    entries = game.order(
        "move", paths={f"alpha-{n}": [[10, 21 - 2 * n + 0.8]] for n in (1, 2)} | {"alpha-3": [[10, 16.3]]}
    )
    assert "collapsed behind Alpha 2" in entries.text
    assert [game.at(f"alpha-{n}")[1] for n in (1, 2, 3)] == [19.8, 17.8, 14.5]
    assert all(game.unit(f"alpha-{n}").is_live for n in (1, 2, 3))


def test_two_hours_are_eight_turns(stage):
    game = blown(stage, 4, 4, 1, 1)
    while game.game.progress.turn < 9:
        game.next_turn()
    assert stands(game)
    game.next_turn()
    assert not stands(game)


@pytest.mark.parametrize(
    ("dice", "sides", "told"),
    [
        ((1,), [], "will stand"),
        ((2, 6, 5), [6, 6], "will collapse after 11 more vehicles"),
        ((3, 1, 2, 3), [6, 6, 6], "will collapse after 6 more vehicles"),
        ((4, 12, 3), [12, 12], "will collapse in 15 hours"),
        ((5, 6), [6], "will collapse in 6 days"),
        ((6, 4, 1), [4, 4], "will collapse in 5 days"),
    ],
)
def test_what_is_left_to_run_goes_into_the_result(stage, dice, sides, told):
    game = blown(stage, 2, *dice, turns=1)
    assert [roll["sides"] for roll in game.log("referee").rolls if roll["stream"] == "referee"] == [4, 6, *sides]
    game.next_turn()
    assert game.game.result.text.endswith(f"Mill Bridge bears vehicles up to class 2, and {told}.")


@pytest.mark.parametrize("ending", ["concession", "decision"])
def test_everyone_learns_the_rolls_however_the_battle_ends(stage, ending):
    game = blown(stage, 2, 5, 3)
    drive(game, 20)
    game.act("blue", "concede") if ending == "concession" else game.referee("end_game")
    assert "bear vehicles up to class 2 and to collapse at the end of turn 289, and is down" in game.game.result.text


def test_the_option_tells_the_demolisher(stage):
    game = blown(stage, 2, 1, options={"demolition_known_to": "demolisher"})
    assert ["class 2" in game.log(seat).text for seat in ("blue", "red", "spectator")] == [True, False, False]


def test_real_dice_are_not_used_for_the_secret_rolls(stage):
    game = rigged_by_hand(stage)
    game.order("fire_charges", unit="sappers", site="bridge")
    game.choose("blue", "3", dice=(2, 3, 1, 1, 1))
    assert game.waiting_for == ["red"]


def rigged_by_hand(stage):
    blue, known = (
        [SAPPERS | {"state": {"under_fire": True}}, teams("foot", 40, 5)],
        {"demolition_known_to": "demolisher"},
    )
    return engineered(stage, blue, CHARGES, features=crossing(), options=known, by_hand=("dice",))


def _all_that_is_seen(game, seats):
    """Everything that those seats can fetch or try, after each of the same actions."""
    onlooker, seen = Onlooker(game), []
    crossings = [f"unit={unit}&order=move&at=10,20" for unit in ("alpha", "heavy")]

    def look(*seats):
        for seat in seats:
            seen.extend(onlooker.fetch(seat, *crossings * (seat == "blue")).items())

    look(seats[0])
    seen.append(repr([game.preview("move", unit, path=[[10, 22]], gait="travel") for unit in ("alpha", "heavy")]))
    seen.append(refusal(drive, game, 40, unit="heavy").detail)
    seen.append(drive(game, 20))
    look(*seats)
    seen.append(refusal(game.act, "blue", "take_back").detail)
    game.next_turn()
    look(seats[0])
    return seen


@pytest.mark.parametrize(("known_to", "seats"), [("nobody", ("blue", "red", "spectator")), ("demolisher", ("red",))])
def test_twin_games_differ_in_nothing_that_a_side_can_see(stage, monkeypatch, known_to, seats):
    twins = []
    for secret in ((4, 1), (2, 2, 1, 1), (3, 4, 12, 12)):
        fix_seeds(monkeypatch)
        blue = [tanks("alpha", 10, 12, design=LIGHT), tanks("heavy", 10, 9)]
        game = blown(stage, *secret, blue=blue, options={"demolition_known_to": known_to})
        twins.append(_all_that_is_seen(game, seats))
        assert f"class {secret[0]}" in game.log("referee").text
    assert twins[0] == twins[1] == twins[2]
