"""Small-arms fire (PW-FI)."""

import pytest

from tests.support.portable import modifiers, outcomes, refused


def test_pw_fi_1_once_a_turn_at_one_enemy(battle):
    table = battle("shot D4, pike C5", "pike D6, pike E5")
    with refused("PW-GR-6"):
        table.fire("r1", "r2")
    assert "PW-FI-1" in table.fire("r1", "b1", [1]).rules
    with refused("PW-FI-1"):
        table.fire("r1", "b2")


@pytest.mark.parametrize("kind", ["wood", "built-up", "fortification"])
def test_pw_fi_1_fire_reaches_only_the_first_square_of_cover_and_leaves_only_from_its_edge(battle, kind):
    with refused("PW-GR-7"):
        battle("rifles D4", "pike D7", terrain={kind: "D6-D7"}).fire("r1", "b1")
    with refused("PW-AR-3"):
        battle("rifles D4", "pike E5", terrain={kind: "D4-D5"}).fire("r1", "b1")
    assert outcomes(battle("rifles D4", "pike D7", terrain={kind: "D7-D8"}).fire("r1", "b1", [1])) == ["miss"]


@pytest.mark.parametrize(
    ("red", "terrain", "moves", "lowest_hit"),
    [
        ("", {}, True, 5),
        ("", {}, False, 4),
        (", commander D4", {}, False, 3),
        ("", {"ditch": "D6"}, True, 6),
        (", commander D4", {"ditch": "D6"}, False, 4),
    ],
)
def test_pw_fi_2_five_or_more_hits(battle, red, terrain, moves, lowest_hit):
    def fire(dice):
        return battle(f"shot D4{red}", "pike D6", terrain=terrain).fire("r1", "b1", dice, will_move=moves)

    missed, hit = fire([lowest_hit - 1]), fire([lowest_hit, 1])
    assert (outcomes(missed), outcomes(hit)) == (["miss"], ["hit", "lose 1 SP"])
    assert "PW-FI-2" in hit.rules


def test_pw_fi_2_turning_to_fire_loses_the_bonus(battle):
    table = battle("shot D4", "pike F4")
    assert modifiers(table.fire("r1", "b1", [1], facing="E").rolls[0]) == []
    assert table.unit("r1").facing == "E"


def test_pw_fi_3_the_hit_is_resolved_at_once_with_no_reply(battle):
    table = battle("shot D4", "shot D6")
    assert "PW-FI-3" in table.fire("r1", "b1", [6, 1]).rules
    assert (table.unit("b1").sp, table.waiting_for) == (2, ["red"])


def test_pw_fi_3_each_of_a_machine_guns_dice_can_hit(battle):
    table = battle("machine-gun D4", "pike D6")
    assert outcomes(table.fire("r1", "b1", [4, 3, 6, 1, 1])) == ["hit", "miss", "hit", "lose 1 SP", "lose 1 SP"]
    assert table.unit("b1").sp == 2


def test_pw_fi_3_a_retreat_is_not_moving(battle):
    table = battle("shot D4", "rifles D6")
    table.fire("r1", "b1", [6, 6])
    table.choose("blue", "D7")
    table.end("red")
    assert modifiers(table.fire("b1", "r1", [1]).rolls[0]) == [("PW-FI-2", 1)]


def test_pw_fi_3_an_advance_is_not_moving(battle):
    table = battle("pike D4", "shot D5")
    table.attack("r1", "b1", [1, 6, 6])
    table.choose("red", "D3")
    table.choose("blue", "advance:r1")
    table.end("red")
    assert modifiers(table.fire("b1", "r1", [1]).rolls[0]) == [("PW-FI-2", 1)]
