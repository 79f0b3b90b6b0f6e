"""Melee and what follows it. Each round's dice are the attackers' and then the defenders', in roster order."""

from math import dist

import pytest

from app.rules.stargrunt.state import Confidence
from tests.support.assault import PASS, armed, assault, charge_home, conditions, face_off, offered, sizes, threats
from tests.support.stargrunt import area, squad

RIFLE = "advanced-rifle"
TIED = [3] * 8
# The first three defenders go down.
THREE_DOWN = [5, 5, 5, 3, 1, 1, 1, 3]


def duel(battle, attacker=(RIFLE,), defender=(RIFLE,), alpha=None, xray=None, **fields):
    """One figure a side."""
    ours, theirs = {"figures": [{"arms": list(attacker)}]}, {"figures": [{"arms": list(defender)}]}
    return face_off(battle, ours | (alpha or {}), theirs | (xray or {}), **fields)


def fight_on(table, dice, blue="fight", red="fight"):
    table.choose("blue", blue)
    return table.choose("red", red, dice)


def test_sg_ca_5_example_13_the_attacker_pairs_four_and_the_defender_places_the_fifth(battle):
    alpha, xray = armed(RIFLE, RIFLE, RIFLE, "shotgun", RIFLE), armed(RIFLE, RIFLE, "smg", RIFLE)
    table = face_off(battle, {"figures": alpha}, {"figures": xray})
    charge_home(table, [])
    assert table.waiting_for == ["blue"]
    table.choose("blue", "by_hand")
    for figure in (5, 4, 3, 2):
        assert "SG-CA-6" not in table.choose("blue", f"alpha:{figure}").rules
    assert table.waiting_for == ["red"]
    table.restart()
    table.choose("red", "by_hand")
    assert offered(table, "red") == ["xray:1", "xray:2", "xray:3", "xray:4"]
    # Xray's third fells the third attacker, and is felled by the spare first (SG-CA-6).
    entries = table.choose("red", "xray:3", [6, 3, 3, 3, 3, 3, 3, 5, 3, PASS, PASS])
    assert "SG-CA-5" in entries.rules
    assert conditions(table, "alpha") == ["fit", "fit", "wounded", "fit", "fit"]
    assert conditions(table, "xray") == ["fit", "fit", "wounded", "fit"]


def test_sg_ca_5_a_larger_defender_pairs_and_the_attacker_places_the_spare(battle):
    table = face_off(battle, {"figures": armed(RIFLE, "shotgun")}, {"figures": armed(RIFLE, "smg", RIFLE)})
    charge_home(table, [])
    assert table.question("red").absent == "roster"
    table.choose("red", "roster")
    # The spare is their leader, who meets the shotgun and has to be replaced.
    table.choose("blue", "best_first", [3, 4, 3, 4, 1, 3, PASS, PASS])
    assert conditions(table, "xray") == ["fit", "fit", "wounded"]


def test_sg_ca_5_with_equal_numbers_the_attacker_pairs(battle):
    table = face_off(battle, {"figures": armed(RIFLE, "shotgun")}, {"figures": armed("smg", RIFLE)})
    charge_home(table, [])
    table.choose("blue", "best_on_best", [2, 9, 8, 2, PASS, PASS])
    assert conditions(table, "xray") == ["wounded", "fit"]


@pytest.mark.parametrize(
    ("arms", "quality", "dice"),
    [
        ([RIFLE], "regular", [8, 8]),
        (["smg"], "regular", [10, 8]),
        (["blade", "shotgun"], "regular", [12, 8]),
        (["shotgun"], "veteran", [12, 6]),
        (["shotgun"], "elite", [12, 4]),
    ],
)
def test_sg_ca_6_the_best_weapon_gives_an_open_shift_and_a_tie_does_nothing(battle, arms, quality, dice):
    table = duel(battle, arms, alpha={"quality": quality})
    entries = charge_home(table, [3, 3, PASS, PASS])
    assert sizes(entries)[1:3] == dice
    assert "SG-CA-6" in entries.rules
    assert conditions(table, "alpha") == conditions(table, "xray") == ["fit"]


@pytest.mark.parametrize(
    "shelter", [{"features": [area("bushes", 25, 18, 35, 23)]}, {"red_force": {"in_position": True}}]
)
def test_sg_ca_6_cover_or_position_helps_in_the_first_round_only(battle, shelter):
    table = duel(battle, **shelter)
    assert sizes(charge_home(table, [3, 3, PASS, PASS]))[1:3] == [8, 10]
    assert sizes(fight_on(table, [3, 3, PASS, PASS]))[:2] == [8, 8]


def test_sg_ca_14_both_overflows_apply_and_cover_is_part_of_the_shift(battle):
    elite, veteran = {"quality": "elite"}, {"quality": "veteran"}
    table = duel(battle, ["shotgun"], ["shotgun"], elite, veteran, red_force={"in_position": True})
    assert sizes(charge_home(table, [3, 3, PASS, PASS]))[1:3] == [8, 8]


def test_sg_ca_14_only_the_largest_overflow_among_opponents_counts(battle):
    table = face_off(
        battle, {"figures": armed("smg", "shotgun"), "quality": "elite"}, {"figures": [{}], "quality": "elite"}
    )
    assert sizes(charge_home(table, [3, 3, 3, PASS, PASS]))[1:4] == [12, 12, 8]


def test_sg_ca_6_power_armour_doubles_its_score_and_the_last_man_down_loses_untested(battle):
    table = duel(battle, alpha={"troops": "slow-power-armour"})
    entries = charge_home(table, [4, 7, 1])
    assert threats(entries) == []
    assert (table.unit("xray").status, conditions(table, "xray")) == ("gone", ["dead"])


def test_sg_ca_7_sg_ca_8_the_worse_off_tests_first_and_the_losers_living_are_captured(battle):
    table = face_off(battle)
    entries = charge_home(table, [*THREE_DOWN, 5, 2, 3, 5])
    assert threats(entries) == [3]
    assert {"SG-CA-7", "SG-CA-8"} <= entries.rules
    xray = table.unit("xray")
    assert conditions(table, "xray") == ["dead", "captured", "captured", "fit"]
    assert (xray.confidence, xray.abandoned_wounded) == (Confidence.STEADY, False)
    assert xray.centre[1] > 24
    assert dist(table.unit("alpha").centre, (30, 20)) < 0.1


def test_sg_ca_7_sg_ca_8_the_other_side_tests_next_and_the_winners_stunned_get_up(battle):
    table = face_off(battle, red_force={"in_position": True})
    entries = charge_home(table, [*THREE_DOWN, 6, 2, 2, 4, 5])
    assert threats(entries) == [3, 0]
    assert conditions(table, "xray") == ["dead", "wounded", "fit", "fit"]
    # SG-CA-12: the winner has not moved.
    assert table.unit("xray").in_position
    assert len(table.unit("xray").carried) == 1
    assert table.unit("alpha").confidence == Confidence.STEADY
    assert table.waiting_for == ["red"]


def test_sg_ca_7_the_defender_tests_first_on_equal_losses_and_threats_add_up(battle):
    table = face_off(battle)
    entries = charge_home(table, [5, 1, 3, 3, 1, 5, 3, 3, PASS, PASS])
    assert [roll["label"].split(",")[0] for roll in entries.rolls[-2:]] == ["Xray", "Alpha"]
    assert threats(entries) == [1, 1]
    # SG-CA-14: those left pair off afresh, so Alpha's first meets Xray's second.
    assert threats(fight_on(table, [1, 3, 3, 5, 3, 3, PASS, PASS])) == [2, 1]
    assert conditions(table, "alpha") == ["wounded", "wounded", "fit", "fit"]


@pytest.mark.parametrize(
    ("blue", "red", "loser"),
    [("withdraw", "fight", "alpha"), ("fight", "withdraw", "xray"), ("withdraw", "withdraw", "xray")],
)
def test_sg_ca_7_a_side_may_withdraw_by_choice(battle, blue, red, loser):
    table = face_off(battle)
    charge_home(table, [*TIED, PASS, PASS])
    before = table.unit(loser).centre
    fight_on(table, [], blue, red)
    assert dist(table.unit(loser).centre, before) == pytest.approx(6, abs=0.05)
    assert table.unit(loser).confidence == Confidence.CONFIDENT


def test_sg_ca_14_the_stunned_can_save_a_winning_unit_that_had_nobody_standing(battle):
    bravo = squad("bravo", 36, 12, 1)
    table = duel(battle, blue=[bravo])
    assault(table, [PASS, PASS, PASS], allies=["bravo"])
    table.choose("red", "stand", [6, 6, 1, 8, 4, 6, 1])
    assert (table.unit("alpha").status, conditions(table, "alpha")) == ("on_table", ["fit"])
    assert table.unit("xray").status == "gone"


def test_sg_ca_14_the_winners_wounded_in_power_armour_roll_for_their_suits(battle):
    table = face_off(battle, {"troops": "slow-power-armour", "armour": 10})
    entries = charge_home(table, [1, 2, 2, 2, 4, 4, 4, 4, PASS, 2, 3, 5])
    assert "SG-CAS-6" in entries.rules
    assert conditions(table, "alpha") == ["suit_disabled", "fit", "fit", "fit"]


def test_sg_ca_13_a_leader_felled_in_melee_is_replaced_before_the_test(battle):
    table = face_off(battle)
    # The 1 makes the new leader a 3, for whom a 4 fails at a threat of 1.
    charge_home(table, [3, 3, 3, 5, 3, 3, 3, 1, 1, 4, 1])
    assert (table.unit("xray").leadership, table.unit("xray").confidence) == (3, Confidence.STEADY)
    table.choose("blue", "stay")
    assert len(table.unit("xray").suppression) == 1
