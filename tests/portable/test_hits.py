"""Resolving Hits (PW-RH)."""

import pytest

from tests.support.portable import outcomes, refused


@pytest.mark.parametrize(("quality", "lowest_retreat"), [("elite", 3), ("average", 4), ("poor", 5)])
def test_pw_rh_1_lose_1_sp_or_retreat_by_quality(battle, quality, lowest_retreat):
    table = battle("shot D4, shot B6 E", f"pike D6 {quality}, commander E6")
    assert "PW-RH-1" in table.fire("r1", "b1", [6, lowest_retreat - 1]).rules
    assert table.state("b1") == ("D6", 3)
    assert outcomes(table.fire("r2", "b1", [6, lowest_retreat])) == ["hit", "retreat"]
    table.choose("blue", "D7")
    assert table.state("b1") == ("D7", 3)


def test_pw_rh_2_the_owner_may_prefer_to_stand(battle):
    table = battle("shot D4", "pike D6")
    table.fire("r1", "b1", [6, 6])
    assert "PW-RH-2" in table.choose("blue", "stand").rules
    assert table.state("b1") == ("D6", 3)


def test_pw_rh_2_a_blocked_unit_loses_1_sp_and_pushes_no_friend_aside(battle):
    table = battle("shot A10", "pike A12, pike B12")
    assert {"PW-RH-2", "PW-RH-3"} <= table.fire("r1", "b1", [6, 6]).rules
    assert (table.state("b1"), table.state("b2")) == (("A12", 3), ("B12", 4))


@pytest.mark.parametrize(
    ("red", "blue", "terrain", "squares"),
    [
        ("shot D4", "", {}, {"D7", "C6", "E6"}),
        ("shot C5", "", {}, {"D7", "E6"}),
        ("shot D4", "", {"impassable": "D7", "river": "C6", "wood": "E6"}, {"C6", "E6"}),
        ("shot D4", ", pike D7, commander C6, transport E6", {}, {"C6", "E6"}),
        ("shot D4", ", commander D6, commander C6", {}, {"D7", "E6"}),
        ("shot D4, commander F6", "", {}, {"D7", "C6"}),
        ("shot D4, pike D7", "", {}, {"C6", "E6"}),
    ],
)
def test_pw_rh_3_where_a_unit_may_retreat(battle, red, blue, terrain, squares):
    table = battle(red, f"pike D6{blue}", terrain=terrain)
    table.fire("r1", "b1", [6, 6])
    assert set(table.choices("blue")) == {*squares, "stand"}
    with refused("PW-RH-3"):
        table.choose("blue", "D5")
    assert "PW-RH-3" in table.choose("blue", min(squares)).rules


def test_pw_rh_3_on_hexes_a_sidestep_is_no_farther(battle):
    table = battle("shot E3", "pike E5", shape="hex")
    table.fire("r1", "b1", [6, 6])
    assert set(table.choices("blue")) == {"E6", "D5", "F5", "stand"}


def test_pw_rh_4_a_retreat_keeps_facing_commander_and_activation(battle):
    table = battle("shot D4", "pike D6, commander D6")
    table.fire("r1", "b1", [6, 6])
    assert "PW-RH-4" in table.choose("blue", "E6").rules
    assert (table.unit("b1").facing, table.unit("b2").at) == ("S", "E6")
    table.end("red")
    table.move("b1", "E8")
    assert table.unit("b2").at == "E8"


def test_pw_rh_4_an_attacker_that_retreats_is_done(battle):
    table = battle("foot D4", "pike D5")
    table.attack("r1", "b1", [1, 6, 6])
    table.choose("red", "D3")
    table.choose("blue", "stay")
    with refused("PW-TS-3"):
        table.fire("r1", "b1")


@pytest.mark.parametrize(
    ("gun", "retreats"), [("field-artillery D6 N", False), ("field-artillery D6 limbered", True), ("saker D6 N", True)]
)
def test_pw_rh_4_a_gun_that_needs_a_tow_retreats_only_if_limbered(battle, gun, retreats):
    table = battle("shot D4", f"{gun}, transport D6")
    entries = table.fire("r1", "b1", [6, 6])
    assert (table.waiting_for, table.unit("b1").sp) == ((["blue"], 2) if retreats else (["red"], 1))
    assert ("PW-RH-4" in entries.rules) != retreats
