"""Alpha moves north twice, 6" at a time. Between the moves it is 12" from Near, which fires d8 and d8 against d6."""

import pytest

from app.engine.errors import Refusal
from tests.support.staging import FAR
from tests.support.stargrunt import area, squad

MISS = (6, 1, 1)
# One die beats the range die, and Alpha then passes its confidence test.
SUPPRESS = (3, 4, 1, 8)


def caught(battle, size=4, role="squad", **fields):
    blue = [squad("alpha", 20, 10, size, role=role), squad("bravo", 60, 4)]
    table = battle(blue, [squad("near", 20, 28), squad("far", 30, 40)], **fields)
    table.act("blue", "move", unit="alpha", path=[[20, 16]])
    assert table.waiting_for == ["blue"]
    table.act("blue", "move", unit="alpha", path=[[20, 22]])
    return table


def at(table, unit):
    return pytest.approx(table.unit(unit).centre, abs=0.05)


def test_sg_rf_3_the_chance_comes_before_the_second_move_and_its_dice(battle):
    table = battle([squad("alpha", 20, 10)], [squad("near", 20, 28)])
    table.act("blue", "move", unit="alpha", path=[[20, 16]])
    table.act("blue", "move", unit="alpha", path=[[20, 24]], combat=True)
    assert (table.waiting_for, at(table, "alpha")) == (["red"], (20, 16))
    assert "SG-RF-3" in table.act("red", "hold_fire", dice=[2]).rules
    assert at(table, "alpha") == (20, 20)


def test_sg_rf_1_a_held_shot_after_a_restart_lets_the_move_finish(battle):
    table = caught(battle)
    table.restart()
    assert table.game.progress.active[-1].actions == 1
    assert "SG-RF-1" in table.act("red", "hold_fire").rules
    assert (at(table, "alpha"), table.game.progress.active, table.waiting_for) == ((20, 22), (), ["red"])
    assert not table.unit("near").activated


def test_sg_rf_2_a_miss_after_a_restart_spends_the_firer_and_the_mover_goes_again(battle):
    table = caught(battle)
    table.restart()
    assert "SG-RF-2" in table.act("red", "fire", MISS, unit="near", target="alpha").rules
    assert (at(table, "alpha"), table.game.progress.active, table.waiting_for) == ((20, 22), (), ["blue"])
    assert table.unit("near").activated
    table.act("blue", "move", unit="bravo", path=[[60, 6]])
    table.act("blue", "end_activation")
    assert table.waiting_for == ["red"]


def test_sg_rf_1_a_suppressed_mover_loses_its_second_action_after_a_restart(battle):
    table = caught(battle)
    table.restart()
    assert "lost the action" in table.act("red", "fire", SUPPRESS, unit="near", target="alpha").text
    assert (at(table, "alpha"), table.game.progress.active, table.waiting_for) == ((20, 16), (), ["blue"])


def test_sg_rf_1_a_shot_that_wipes_out_the_mover_after_a_restart(battle):
    table = caught(battle, size=1, role="individual")
    table.restart()
    # A lone figure makes the range die a d8, so 8 + 8 is two hits. Each strikes with 10 against armour 1.
    table.act("red", "fire", (1, 8, 8, *(10, 1) * 2), unit="near", target="alpha")
    assert (table.unit("alpha").status, at(table, "alpha")) == ("gone", (20, 16))
    assert (table.game.progress.active, table.waiting_for) == ((), ["blue"])


def test_sg_rf_1_only_at_the_mover_and_only_by_a_unit_yet_to_activate(battle):
    table = battle(
        [squad("alpha", 20, 10), squad("bravo", 24, 4)], [squad("near", 20, 28), squad("far", 30, 40)], first="red"
    )
    table.act("red", "move", unit="near", path=[[20, 29]])
    table.act("red", "end_activation")
    table.act("blue", "move", unit="alpha", path=[[20, 16]])
    table.act("blue", "move", unit="alpha", path=[[20, 22]])
    for unit, target in (("near", "alpha"), ("far", "bravo")):
        with pytest.raises(Refusal, match="That leaves far") as refusal:
            table.act("red", "fire", unit=unit, target=target)
        assert refusal.value.rule == "SG-RF-1"


def test_sg_rf_1_fire_and_one_move_give_no_chance(battle):
    table = battle([squad("alpha", 20, 16)], [squad("near", 20, 28)])
    table.act("blue", "fire", MISS, unit="alpha", target="near")
    assert "SG-RF-1" not in table.act("blue", "move", unit="alpha", path=[[20, 20]]).rules
    assert (at(table, "alpha"), table.question("red").task) == ((20, 20), "give orders")


def test_sg_rf_3_no_chance_is_offered_when_nobody_can_see(battle):
    table = caught(battle, features=[area("dense-woods", 5, 24, 45, 26.5)])
    assert (at(table, "alpha"), table.question("red").task) == ((20, 22), "give orders")


def test_sg_rf_3_two_shots_in_one_commanders_activation_skip_only_one_activation(battle):
    squads = [squad("alpha", 20, 10, commander="hq"), squad("bravo", 28, 10, commander="hq")]
    red = [squad("near", 20, 28), squad("next", 28, 28), squad("far", 60, 40), squad("last", 66, 40)]
    table = battle([squad("hq", 24, 8, level="platoon"), *squads], red)
    for mover, firer, x in (("alpha", "near", 20), ("bravo", "next", 28)):
        table.act("blue", "transfer", unit="hq", to=mover)
        table.act("blue", "move", unit=mover, path=[[x, 16]])
        table.act("blue", "move", unit=mover, path=[[x, 22]])
        assert "SG-RF-2" in table.act("red", "fire", MISS, unit=firer, target=mover).rules
    assert (table.game.progress.active, table.waiting_for) == ((), ["blue"])
    table.act("blue", "move", unit="alpha", path=[[20, 20]])
    table.act("blue", "end_activation")
    assert (table.unit("bravo").activated, table.waiting_for) == (False, ["red"])


@pytest.mark.parametrize(("score", "ends"), [(2, (20, 16)), (3, (20, 22))])
def test_sg_mor_10_green_troops_test_for_panic_before_their_second_move(battle, score, ends):
    table = battle([squad("alpha", 20, 10, quality="green"), squad("bravo", 60, 4)], [squad("near", 20, 28), FAR])
    table.act("blue", "move", unit="alpha", path=[[20, 16]])
    table.act("blue", "move", unit="alpha", path=[[20, 22]])
    assert "SG-MOR-9" in table.act("red", "fire", (*MISS, score), unit="near", target="alpha").rules
    assert at(table, "alpha") == ends
