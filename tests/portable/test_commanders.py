"""Commanders (PW-CM)."""

import pytest

from tests.support.portable import modifiers, refused

LED = ("PW-CM-1", 1)


@pytest.mark.parametrize(("square", "led"), [("D4", True), ("D3", True), ("C4", True), ("C3", False), ("D2", False)])
def test_pw_cm_1_in_the_square_or_beside_it(battle, square, led):
    table = battle(f"foot D4, commander {square}", "pike D5")
    fire, fight = table.fire("r1", "b1", [1]), table.attack("r1", "b1", [4 - led, 6])
    assert [LED in modifiers(each.rolls[0]) for each in (fire, fight)] == [led, led]
    assert modifiers(fight.rolls[1]) == []
    assert ("PW-CM-1" in fight.rules) == led


def test_pw_cm_1_a_commander_helps_a_defender_but_rallies_nobody(battle):
    table = battle("pike D4", "pike D5, commander D6")
    table.edit("b1", sp=2)
    assert modifiers(table.attack("r1", "b1", [6, 2]).rolls[1]) == [LED]
    table.next_turn()
    assert table.unit("b1").sp == 2


def test_pw_cm_2_one_bonus_at_most_and_none_for_a_commander(battle):
    entries = battle("pike D4, commander D4, commander D3", "commander D5").attack("r1", "b1", [6, 6])
    assert [modifiers(roll) for roll in entries.rolls] == [[LED], []]


def test_pw_cm_2_riding_along_uses_his_activation_but_not_the_sides(battle):
    table = battle("horse D4, commander D4, pike G4", "pike D12", options={"activation": "die"}, dice=[2])
    assert "PW-CM-2" in table.move("r1", "D8").rules
    assert (table.unit("r2").at, table.game.progress.left) == ("D8", 1)
    with refused("PW-TS-3"):
        table.move("r2", "D7")


def test_pw_cm_2_he_may_stay_behind(battle):
    table = battle("pike D4, commander D4", "pike D12")
    table.move("r1", "D5", with_commander=False)
    assert table.unit("r2").at == "D4"
    assert "D1" in table.reach("r2")


def test_pw_cm_2_he_cannot_ride_once_he_has_moved(battle):
    table = battle("pike D4, commander D3", "pike D12")
    table.move("r2", "D4")
    with refused("PW-CM-2"):
        table.move("r1", "D5", with_commander=True)
    table.move("r1", "D5")
    assert table.unit("r2").at == "D4"


@pytest.mark.parametrize(
    ("red", "told", "square"), [(", pike D4", None, "D4"), (", pike D4", True, "D2"), ("", None, "D2")]
)
def test_pw_cm_2_he_leaves_his_troops_for_a_transport_only_if_told_to(battle, red, told, square):
    table = battle(f"transport D4, commander D4{red}", "pike D12")
    table.move("r1", "D2", with_commander=told)
    assert table.unit("r2").at == square


def test_pw_cm_2_alone_he_is_hit_like_any_unit(battle):
    table = battle("shot D4", "commander D6")
    table.fire("r1", "b1", [6, 3])
    assert table.state("b1") == (None, 0)


@pytest.mark.parametrize(
    ("choice", "dice", "left"), [("take", [], (3, 1)), ("roll", [5], (4, 1)), ("roll", [6], (3, 0))]
)
def test_pw_cm_3_the_opponent_may_gamble_the_sp_on_the_commander(battle, choice, dice, left):
    table = battle("shot D4", "pike D6, commander D6")
    table.fire("r1", "b1", [6, 1])
    assert ("PW-CM-3" in table.choose("red", choice, dice).rules) == (choice == "roll")
    assert (table.unit("b1").sp, table.unit("b2").sp) == left


def test_pw_cm_3_also_when_the_unit_stands_instead_of_retreating(battle):
    table = battle("shot D4", "pike D6, commander D6")
    table.fire("r1", "b1", [6, 6])
    table.choose("blue", "stand")
    assert table.choices("red") == ["take", "roll"]


def test_pw_cm_4_he_retreats_when_his_unit_is_destroyed(battle):
    table = battle("shot D4", "pike D6, commander D6")
    table.edit("b1", sp=1)
    table.fire("r1", "b1", [6, 1])
    table.choose("red", "take")
    assert set(table.choices("blue")) == {"D7", "C6", "E6"}
    assert "PW-CM-4" in table.choose("blue", "D7").rules
    assert table.state("b2") == ("D7", 1)


def test_pw_cm_4_he_dies_if_blocked_and_play_goes_on(battle):
    table = battle("shot A10", "pike A12, commander A12", terrain={"impassable": "B12"})
    table.edit("b1", sp=1)
    table.fire("r1", "b1", [6, 1])
    assert "PW-CM-4" in table.choose("red", "take").rules
    assert (table.state("b2"), table.unit("blue-reserve").sp, table.game.result) == ((None, 0), 4, None)
