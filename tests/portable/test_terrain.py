"""Terrain (PW-TE)."""

import pytest

from tests.support.portable import modifiers, outcomes, refused

# terrain: rule, stops a move, gives cover
TERRAIN = {
    "wood": ("PW-TE-2", True, True),
    "river": ("PW-TE-3", True, False),
    "built-up": ("PW-TE-4", False, True),
    "fortification": ("PW-TE-4", False, True),
    "hill": ("PW-TE-5", False, False),
    "ditch": ("PW-TE-6", True, True),
}


def test_there_are_these_kinds_of_terrain_and_no_others(library):
    assert set(library.data["portable"].terrain) == {*TERRAIN, "impassable"}


@pytest.mark.parametrize("kind", TERRAIN)
def test_pw_te_2_pw_te_3_pw_te_4_pw_te_5_pw_te_6_movement(battle, kind):
    rule, stops, _ = TERRAIN[kind]
    table = battle("pike D4", "pike D12", terrain={kind: "D5-D6"})
    assert ("D6" not in table.reach("r1")) == stops
    if stops:
        with refused(rule):
            table.move("r1", "D6", via=["D5"])
    assert rule in table.move("r1", "D5").rules


@pytest.mark.parametrize("kind", TERRAIN)
def test_pw_te_2_pw_te_3_pw_te_4_pw_te_5_pw_te_6_cover(battle, kind):
    rule, _, cover = TERRAIN[kind]
    entries = battle("shot D4", "pike D6", terrain={kind: "D6"}).fire("r1", "b1", [4] if cover else [4, 1])
    assert outcomes(entries)[0] == ("miss" if cover else "hit")
    assert (rule in entries.rules) == cover


def test_pw_te_1_a_move_wholly_on_road_is_1_longer(battle):
    table = battle("pike D4", "pike D12", roads="D1-D9")
    assert {"D7", "D1"} <= table.reach("r1")
    assert not {"D8", "E6"} & table.reach("r1")
    assert "PW-TE-1" in table.move("r1", "D7").rules


def test_pw_te_1_a_road_is_no_cover_and_its_extra_square_counts_when_firing(battle):
    table = battle("shot D4", "pike D8", roads="D1-D9")
    table.move("r1", "D6")
    assert modifiers(table.fire("r1", "b1", [1]).rolls[0]) == []


def test_pw_te_1_a_road_does_not_move_a_gun_that_needs_a_tow(battle):
    assert battle("field-artillery A1", "pike K12", roads="A1-A5").reach("r1") == set()


@pytest.mark.parametrize("kind", ["wood", "ditch"])
def test_pw_te_2_pw_te_6_each_square_stops_the_move_but_leaving_is_free(battle, kind):
    reach = battle("pike D5", "pike D12", terrain={kind: "D5-D7"}).reach("r1")
    assert {"D6", "D3"} <= reach
    assert "D7" not in reach


def test_pw_te_2_from_wood_to_wood_the_range_is_1(battle):
    with refused("PW-TE-2"):
        battle("shot D4", "pike D6", terrain={"wood": "D4 D6"}).fire("r1", "b1")
    assert outcomes(battle("shot D4", "pike D5", terrain={"wood": "D4 D5"}).fire("r1", "b1", [1])) == ["miss"]


def test_pw_te_3_the_move_out_of_a_river_is_1_square_and_nobody_fires_from_it(battle):
    table = battle("shot D4", "pike D6", terrain={"river": "D4"})
    assert table.reach("r1") == {"D5", "E4", "D3", "C4"}
    with refused("PW-TE-3"):
        table.fire("r1", "b1")
    assert "PW-TE-3" in table.move("r1", "D5").rules
    assert outcomes(table.fire("r1", "b1", [1])) == ["miss"]


def test_pw_te_7_nobody_enters_impassable_ground(battle):
    table = battle("pike D4", "pike D12", terrain={"impassable": "D5"})
    assert not {"D5", "D6"} & table.reach("r1")
    with refused("PW-TE-7"):
        table.move("r1", "D5")
    assert "PW-TE-7" in table.log().rules


@pytest.mark.parametrize("kind", ["wood", "ditch", "river"])
def test_pw_te_8_a_road_runs_through_terrain(battle, kind):
    table = battle("pike D4", "pike D12", terrain={kind: "D5-D6"}, roads="D4-D9")
    assert "PW-TE-8" in table.move("r1", "D7").rules


def test_pw_te_8_joining_a_road_earns_nothing(battle):
    assert "D7" not in battle("pike D4", "pike D12", roads="D5-D9").reach("r1")
    assert "D6" not in battle("pike D4", "pike D12", roads="D5-D9", terrain={"wood": "D5"}).reach("r1")


def test_pw_te_8_a_bridge_is_open_ground(battle):
    table = battle("foot D4", "pike D5", terrain={"river": "A4-K4"}, roads="D4")
    assert "D2" in table.reach("r1")
    table.fire("r1", "b1", [1])
    assert modifiers(table.attack("r1", "b1", [6, 6]).rolls[0]) == []
