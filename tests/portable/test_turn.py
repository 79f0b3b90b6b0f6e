"""The sequence of play (PW-TS)."""

import pytest

from app.resolver.errors import NotYours
from tests.support.portable import modifiers, refused


def test_pw_ts_1_guns_then_initiative_then_each_side_then_exhaustion(battle):
    table = battle("saker D4, pike H1", "shot D7", first=None, reserves=False)
    assert table.question("red").task == "aim their guns"
    entries = table.aim("red", [6, 1, 2, 5], r1="b1")
    assert [roll["label"].rpartition(", ")[2] for roll in entries.rolls] == [
        "r1 at b1",
        "Resolving Hits",
        "initiative",
        "initiative",
    ]
    assert table.waiting_for == ["blue"]
    with pytest.raises(NotYours):
        table.move("r2", "H2")
    table.end("blue")
    assert (table.waiting_for, table.game.progress.exhausted) == (["red"], {})
    assert "PW-TS-1" in table.end("red").rules
    assert (table.game.progress.turn, list(table.game.progress.exhausted)) == (2, ["blue"])


@pytest.mark.parametrize(("dice", "first"), [([4, 3], "red"), ([3, 4], "blue")])
def test_pw_ts_2_the_higher_roll_goes_first(battle, dice, first):
    table = battle("pike D4", "pike D10", first=None, dice=dice)
    assert table.waiting_for == [first]
    assert "PW-TS-2" in table.log().rules


def test_pw_ts_3_ties_are_rolled_again(battle):
    table = battle("pike D4", "pike D10", first=None, dice=[3, 3, 6, 6, 1, 2])
    assert table.waiting_for == ["blue"]
    assert "PW-TS-3" in table.log().rules


def test_pw_ts_3_a_unit_acts_once_and_finishes_before_the_next(battle):
    table = battle("shot D4, pike F4", "pike D7")
    table.move("r1", "D5")
    table.move("r2", "F5")
    with refused("PW-TS-3"):
        table.fire("r1", "b1")
    table.next_turn()
    assert "PW-FI-1" in table.fire("r1", "b1", [1]).rules


def test_pw_ts_3_a_side_orders_only_its_own_units_and_need_not_use_them(battle):
    table = battle("pike D4", "pike D10")
    with refused("PW-TS-3"):
        table.act("red", "move", unit="b1", to="D9")
    assert "PW-TS-3" in table.end("red").rules
    assert table.waiting_for == ["blue"]


def test_pw_ts_4_move_and_fire_then_close_combat_last(battle):
    table = battle("foot D4", "pike D6")
    table.move("r1", "D5")
    with refused("PW-TS-4"):
        table.move("r1", "C5")
    table.fire("r1", "b1", [1])
    assert "PW-CC-1" in table.attack("r1", "b1", [6, 6]).rules


def test_pw_ts_4_nothing_follows_a_close_combat(battle):
    table = battle("foot D4", "pike D5")
    table.attack("r1", "b1", [6, 6])
    with refused("PW-TS-3"):
        table.fire("r1", "b1")
    with refused("PW-TS-3"):
        table.move("r1", "D3")


def test_pw_ts_5_the_stationary_bonus_means_staying_put(battle):
    table = battle("shot D4", "pike D6")
    assert modifiers(table.fire("r1", "b1", [1]).rolls[0]) == [("PW-FI-2", 1)]
    with refused("PW-TS-5"):
        table.move("r1", "D3")
    with refused("PW-TS-5"):
        table.move("r1", facing="E")


def test_pw_ts_5_a_unit_may_give_up_the_bonus_to_move_afterwards(battle):
    table = battle("shot D4", "pike D6")
    assert modifiers(table.fire("r1", "b1", [1], will_move=True).rolls[0]) == []
    assert {"PW-TS-4", "PW-TS-5"} <= table.move("r1", "D3").rules


def test_pw_ts_5_no_fire_in_the_middle_of_a_move(battle):
    table = battle("cavalry D4", "pike D7")
    table.move("r1", "D5")
    with refused("PW-TS-5"):
        table.fire("r1", "b1", will_move=True)
    table.fire("r1", "b1", [1])
    with refused("PW-TS-5"):
        table.move("r1", "D6")


def on_standing_answers(table, side):
    table.stand(side)
    return table


@pytest.mark.parametrize(
    ("firer", "blocked", "retreat"),
    [("D3 N", "", "D6"), ("D7 S", "", "D4"), ("F5 W", "", "C5"), ("D7 S", "D4", "E5"), ("F5 W", "C5", "D6")],
)
def test_pw_ts_6_retreat_straight_back_or_else_clockwise_from_north(battle, firer, blocked, retreat):
    table = on_standing_answers(battle(f"shot {firer}", "pike D5", terrain={"impassable": blocked}), "blue")
    assert "PW-TS-6" in table.fire("r1", "b1", [6, 6]).rules
    assert table.state("b1") == (retreat, 4)


def test_pw_ts_6_straight_back_on_hexes(battle):
    table = on_standing_answers(battle("shot G6 SW", "pike E5", shape="hex"), "blue")
    table.fire("r1", "b1", [6, 6])
    assert table.unit("b1").at == "D4"


def test_pw_ts_6_no_advance(battle):
    table = on_standing_answers(battle("pike D4", "pike D5"), "blue")
    table.attack("r1", "b1", [1, 6, 6])
    assert "PW-TS-6" in table.choose("red", "D3").rules
    assert (table.unit("b1").at, table.waiting_for) == ("D5", ["red"])


def test_pw_ts_6_no_gamble_on_a_commander(battle):
    table = on_standing_answers(battle("pike D4, commander D4", "pike D5"), "blue")
    assert "PW-TS-6" in table.attack("r1", "b1", [1, 6, 1]).rules
    assert (table.state("r1"), table.state("r2")) == (("D4", 3), ("D4", 1))


def test_pw_ts_6_standing_answers_give_no_orders(battle):
    table = on_standing_answers(battle("pike D4", "pike D10"), "blue")
    table.end("red")
    assert table.waiting_for == ["blue"]


def test_pw_ts_6_the_referee_answers_for_an_absent_player_who_does_not_fight_on(battle):
    table = battle("pike D4", "pike D5")
    table.attack("r1", "b1", [6, 1, 6])
    table.referee("answer_for", side="blue")
    assert "fight_on" in table.choices("red")
    table.referee("answer_for", side="red")
    assert (table.state("r1"), table.state("b1")) == (("D4", 4), ("D6", 4))
    assert sum("PW-TS-6" in entry["rules"] for entry in table.log()) == 2
