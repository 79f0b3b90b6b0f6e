"""SG-UNIT-6: leaving the table by choice. Blue's baseline is the south edge."""

import pytest

from app.engine.views import view
from app.rules.stargrunt.bot import advise
from tests.support.armour import vehicle
from tests.support.portable import refused
from tests.support.staging import PINNED, alpha, foe, threat
from tests.support.stargrunt import area, squad

BRAVO = squad("bravo", 40, 20)


@pytest.mark.parametrize("y", [1.5, 6])
def test_sg_unit_6_a_unit_within_a_move_of_its_baseline_can_leave_and_is_offered_that_last(stage, y):
    table = stage([alpha(10, y), BRAVO])
    assert table.offers()[-1].kind() == "leave_table"
    assert "SG-UNIT-6" in table.order("leave_table").rules
    assert (table.unit("alpha").status, table.waiting_for) == ("gone", ["red"])


@pytest.mark.parametrize(
    ("at", "features"), [((10, 6.5), []), ((2, 20), []), ((10, 46), []), ((10, 5), [area("swamp", 0, 0, 20, 3)])]
)
def test_sg_unit_6_not_from_further_off_nor_by_another_edge(stage, at, features):
    table = stage([alpha(*at), BRAVO], features=features)
    assert not table.offers("leave_table")
    with refused("SG-UNIT-6"):
        table.order("leave_table")


def test_sg_sup_2_a_suppressed_unit_cannot_leave(stage):
    with refused("SG-SUP-2"):
        stage([alpha(10, 4, state=PINNED), BRAVO]).order("leave_table")


@pytest.mark.parametrize(("die", "status"), [(4, "on_table"), (5, "gone")])
def test_sg_act_3_a_unit_in_position_tests_to_leave(stage, die, status):
    table = stage([alpha(10, 4, state={"in_position": True}), BRAVO])
    assert table.preview("leave_table").chances == (("Leaves", 0.5),)
    assert threat(table.order("leave_table", die)) == 2
    assert table.unit("alpha").status == status


def test_sg_rf_1_leaving_as_a_second_move_can_draw_fire(stage):
    table = stage([alpha(10, 10), BRAVO], [foe()])
    table.move(10, 5)
    table.order("leave_table")
    assert table.unit("alpha").status == "on_table"
    table.act("red", "hold_fire")
    assert table.unit("alpha").status == "gone"


def test_sg_unit_7_the_last_to_leave_take_their_passengers_and_lose_the_battle(stage):
    table = stage([vehicle("apc", 14, 4), alpha(10, 4)])
    table.order("embark", carrier="apc")
    table.act("blue", "end_activation")
    table.act("red", "finish_turn")
    assert "SG-UNIT-7" in [rule for _, rule in table.preview("leave_table", unit="apc").notes]
    table.order("leave_table", unit="apc")
    assert (table.unit("alpha").status, table.game.result.winner) == ("gone", "red")


@pytest.mark.parametrize("fatigue", ["fresh", "exhausted"])
def test_the_computer_stays_on_the_table_even_when_outmatched(stage, fatigue):
    table = stage([alpha(10, 3, 1, fatigue=fatigue)], [foe(10, 9, 10)])
    assert table.offers("leave_table")
    assert advise(view(table.game, "blue"), table.question("blue")).kind() != "leave_table"
