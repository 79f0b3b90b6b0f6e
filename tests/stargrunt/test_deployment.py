"""Deployment, attrition and coming on to the table."""

import pytest

from app.rules.stargrunt.state import Confidence
from tests.support.portable import refused
from tests.support.staging import alpha, sizes
from tests.support.stargrunt import area

ENTERS = {"zone": None}
ATTRITION = {"attrition": "on"}


def test_sg_unit_6_a_unit_deploys_within_its_zone_unseen_until_both_are_done(stage):
    table = stage([alpha()], begin=False, blue_force={"zone": 24})
    with refused("SG-UNIT-6"):
        table.act("blue", "deploy", places={"alpha": [30, 24.1]})
    table.act("blue", "deploy", places={"alpha": [30, 24]})
    assert table.centre() == (10, 10)
    assert "SG-UNIT-6" in table.act("red", "deploy", dice=(12, 1)).rules
    assert table.centre() == (30, 24)


@pytest.mark.parametrize(
    ("places", "rule"),
    [({"alpha": [35, 5]}, "SG-MOVE-4"), ({"alpha": [-1, 5]}, "SG-MOVE-4"), ({"far": [5, 5]}, "SG-UNIT-6")],
)
def test_sg_unit_6_only_ones_own_units_deploy_and_on_passable_ground(stage, places, rule):
    table = stage([alpha()], features=[area("water", 30, 0, 40, 10)], begin=False)
    with refused(rule):
        table.act("blue", "deploy", places=places)


def test_sg_unit_6_an_entering_unit_must_come_on_first(stage):
    table = stage([alpha(y=0)], blue_force=ENTERS)
    with refused("SG-UNIT-6"):
        table.order("reorganise")
    with refused("SG-UNIT-6"):
        table.act("blue", "finish_turn")
    assert "SG-UNIT-6" in table.move(10, 6).rules
    assert table.unit("alpha").status == "on_table"


def test_sg_unit_6_the_move_on_is_measured_from_the_baseline(stage):
    table = stage([alpha(y=2)], blue_force=ENTERS)
    with refused("SG-MOVE-2"):
        table.move(10, 6.1)
    table.move(10, 20, 4, combat=True)
    assert table.centre() == (10, 8)


def test_sg_move_7_a_unit_may_enter_in_travel_mode(stage):
    table = stage([alpha(y=2)], blue_force=ENTERS)
    assert [offer.path for offer in table.offers("move") if offer.travel] == [((10, 12),)]
    assert {"SG-MOVE-3", "SG-MOVE-7"} <= table.move(10, 12, travel=True).rules
    assert table.unit("alpha").travelling


def test_sg_move_3_a_unit_on_the_table_needs_a_reorganise_to_travel(stage):
    with refused("SG-MOVE-3"):
        stage([alpha()]).move(10, 20, travel=True)


@pytest.mark.parametrize(
    ("fatigue", "level", "die"),
    [("fresh", Confidence.CONFIDENT, 10), ("tired", Confidence.STEADY, 8), ("exhausted", Confidence.SHAKEN, 6)],
)
def test_sg_unit_4_and_5_fatigue_sets_confidence_and_the_attrition_die(stage, fatigue, level, die):
    table = stage([alpha(fatigue=fatigue)], options=ATTRITION, dice=(2, 1, 2, 2, *[2] * 4))
    assert sizes(table.log())[:4] == [die] * 4
    assert [figure.id for figure in table.unit("alpha").figures] == [1, 3, 4]
    assert (table.unit("alpha").confidence, table.centre()) == (level, (10, 10))
    assert any("1 absent" in entry["text"] and "SG-UNIT-5" in entry["rules"] for entry in table.log())


@pytest.mark.parametrize(("dice", "roster"), [((2, 2, 1, 1), [(1, False), (2, True)]), ((1, 1, 1, 1), [(4, True)])])
def test_sg_unit_5_attrition_always_leaves_a_leader(stage, dice, roster):
    table = stage([alpha()], options=ATTRITION, dice=(*dice, *[2] * 4))
    assert [(figure.id, figure.leader) for figure in table.unit("alpha").figures] == roster


def test_sg_unit_5_a_hidden_squad_musters_in_secret(stage):
    bushes = [area("bushes", 5, 5, 15, 15)]
    table = stage([alpha(hidden=True)], features=bushes, options=ATTRITION, dice=(1, 2, 2, 2, *[2] * 4), begin=False)
    assert "Alpha mustered with 1 absent" in table.log("blue").text
    assert "Alpha" not in str(table.log("red"))
    assert len(table.log("red").rolls) == 4
