"""Exhaustion and victory (PW-EX)."""

import pytest

from tests.support.portable import outcomes, refused

TWELVE_SP = {"red": "pike D4, pike F1, pike H1", "blue": "pike D8, pike F12, pike H12", "reserves": False}


def lose(table, prefix, sp):
    """Take SP from the first unit, and then from the second."""
    for unit, lost in ((f"{prefix}1", min(sp, 3)), (f"{prefix}2", sp - min(sp, 3))):
        if table.unit(unit).sp != 4 - lost:
            table.edit(unit, sp=4 - lost)


@pytest.mark.parametrize(("lost", "exhausted"), [(3, False), (4, True)])
def test_pw_ex_1_a_third_lost_exhausts_a_side_at_the_end_of_the_turn(battle, lost, exhausted):
    table = battle(**TWELVE_SP)
    lose(table, "r", lost)
    assert "D5" in table.reach("r1")
    assert ("PW-EX-1" in table.next_turn().rules) == ("red" in table.game.progress.exhausted) == exhausted
    assert table.game.result is None


def test_pw_ex_1_the_battle_ends_when_both_are_exhausted(battle):
    table = battle(**TWELVE_SP)
    lose(table, "r", 4)
    lose(table, "b", 4)
    assert "PW-EX-1" in table.next_turn(()).rules
    assert table.game.result is not None


@pytest.mark.parametrize(("lost", "exhausted"), [(3, False), (4, True)])
def test_pw_ex_2_commanders_and_transports_count_and_the_point_rounds_up(battle, lost, exhausted):
    table = battle("pike D4, pike F1, commander A1, transport B1", "pike D8", reserves=False)
    lose(table, "r", lost)
    assert ("PW-EX-2" in table.next_turn().rules) == ("red" in table.game.progress.exhausted) == exhausted


def exhausted_red(battle, red, blue):
    table = battle(red, blue)
    table.edit("red-reserve", sp=1)
    table.next_turn()
    assert list(table.game.progress.exhausted) == ["red"]
    return table


def test_pw_ex_2_an_exhausted_side_still_fires_and_defends(battle):
    table = exhausted_red(battle, "foot D4", "pike D5")
    assert outcomes(table.fire("r1", "b1", [4, 1])) == ["hit", "lose 1 SP"]
    table.end("red")
    assert outcomes(table.attack("b1", "r1", [3, 4])) == ["safe", "safe"]


def test_pw_ex_3_no_attack_and_no_advance(battle):
    table = exhausted_red(battle, "pike D4", "pike D5")
    with refused("PW-EX-3"):
        table.attack("r1", "b1")
    table.end("red")
    table.attack("b1", "r1", [1, 6, 6])
    table.choose("blue", "D6")
    assert table.waiting_for == ["blue"]


def test_pw_ex_3_not_one_step_nearer_the_enemy(battle):
    table = exhausted_red(battle, "horse D4", "pike D8")
    with refused("PW-EX-3"):
        table.move("r1", "D5")
    with refused("PW-EX-3"):
        table.move("r1", "E5", via=["E4"])
    assert "PW-EX-3" in table.move("r1", "E3").rules


def test_pw_ex_4_the_default_limit_is_15_turns(battle):
    table = battle("pike D4", "pike D8")
    for _ in range(14):
        table.next_turn()
    assert (table.game.progress.turn, table.game.result) == (15, None)
    assert "PW-EX-4" in table.next_turn(()).rules
    assert table.game.result is not None


def test_pw_ex_4_a_side_that_concedes_loses(battle):
    table = battle("pike D4", "pike D8")
    assert "PW-EX-4" in table.act("blue", "concede").rules
    assert table.game.result.winner == "red"


def test_pw_ex_4_commanders_and_transports_alone_lose(battle):
    table = battle("shot D4", "pike D6, commander A8, transport B8", reserves=False)
    table.edit("b1", sp=1)
    assert "PW-EX-4" in table.fire("r1", "b1", [6, 1]).rules
    assert table.game.result.winner == "red"


def test_pw_ex_4_both_destroyed_in_one_combat_is_a_draw(battle):
    table = battle("pike D4", "pike D5", reserves=False)
    table.edit("r1", sp=1)
    table.edit("b1", sp=1)
    assert "PW-EX-4" in table.attack("r1", "b1", [1, 1, 1, 1]).rules
    assert table.game.result.winner is None


@pytest.mark.parametrize(
    ("red_lost", "blue_lost", "tie_break", "winner"),
    [
        (4, 3, {"side": "red"}, "blue"),
        (3, 0, {"side": "red"}, "red"),
        (5, 4, {"side": "red"}, "blue"),
        (3, 0, {"hold": ["D4", "F1", "D8"]}, "red"),
        (5, 4, {"hold": ["D4"]}, "red"),
        (4, 0, {"hold": ["D4"]}, "blue"),
        (2, 1, {"hold": ["D4", "D8", "A1"]}, "blue"),
        (1, 2, {}, "red"),
        (2, 2, {}, None),
        (4, 4, {}, None),
    ],
)
def test_pw_ex_5_exhaustion_then_the_tie_break_then_losses(battle, red_lost, blue_lost, tie_break, winner):
    table = battle(**TWELVE_SP, turns=1, tie_break=tie_break)
    lose(table, "r", red_lost)
    lose(table, "b", blue_lost)
    assert "PW-EX-5" in table.next_turn(()).rules
    assert table.game.result.winner == winner


def test_pw_ex_5_the_side_exhausted_earlier_loses_whatever_the_losses(battle):
    table = battle(**TWELVE_SP)
    lose(table, "r", 4)
    table.next_turn()
    lose(table, "b", 6)
    table.next_turn(())
    assert table.game.result.winner == "blue"


def test_pw_ex_5_losses_count_as_a_share_of_the_army(battle):
    table = battle(**TWELVE_SP | {"blue": "pike D8"}, turns=1)
    lose(table, "r", 2)
    table.edit("b1", sp=3)
    table.next_turn(())
    assert table.game.result.winner == "red"
