"""Detachments and regrouping."""

import pytest

from app.engine.questions import as_json
from app.rules.stargrunt.state import Confidence
from tests.support.portable import refused
from tests.support.staging import PINNED, alpha, armed, foe
from tests.support.stargrunt import squad

TEAM = "alpha-d1"
ROW = [(8.5, 10), (9.5, 10), (10.5, 10), (11.5, 10)]


def apart(stage, team_y, red=None, **fields):
    """Figures 1 and 2 are a team, that far north, at the start of the second turn."""
    table = stage([alpha(places=ROW, **fields)], *[[red]] * bool(red))
    table.order("detach", figures=[1, 2])
    table.referee("edit_unit", unit=TEAM, values={"at": f"9,{team_y}"})
    table.next_turn()
    return table


def test_sg_act_11_and_12_a_detachment_is_a_copy_of_its_squad_without_the_leader(stage):
    table = stage([alpha(quality="veteran", leadership=1, fatigue="tired", state={"in_position": True})])
    assert {"SG-ACT-11", "SG-ACT-12"} <= table.order("detach", figures=[1, 2]).rules
    team = table.unit(TEAM)
    assert (team.quality, team.leadership, team.confidence, team.in_position) == (10, 1, Confidence.STEADY, True)
    assert [[figure.id for figure in table.unit(key).figures] for key in (TEAM, "alpha")] == [[1, 2], [3, 4]]
    assert table.actions_left == 1


@pytest.mark.parametrize("figures", [[], [4], [1, 9]])
def test_sg_act_11_the_leader_stays_with_the_squad(stage, figures):
    with refused("SG-ACT-11"):
        stage([alpha()]).order("detach", figures=figures)


def test_sg_act_11_a_detachment_has_no_activation_of_its_own(stage):
    with refused("SG-TURN-1"):
        apart(stage, 15).order("reorganise", unit=TEAM)


@pytest.mark.parametrize(("team_y", "dice", "acting"), [(15, (), TEAM), (17, (2,), "alpha"), (17, (3,), TEAM)])
def test_sg_act_11_one_action_gives_it_two_with_a_roll_beyond_6_inches(stage, team_y, dice, acting):
    table = apart(stage, team_y)
    table.order("transfer", *dice, to=TEAM)
    assert (table.game.progress.active[-1].unit, table.actions_left) == (acting, 1 + (acting == TEAM))


def test_sg_act_12_it_acts_once_in_each_activation_of_its_squad(stage):
    table = apart(stage, 15)
    table.order("transfer", to=TEAM)
    table.act("blue", "end_activation")
    with refused("SG-ACT-12"):
        table.order("transfer", to=TEAM)


def test_sg_act_12_it_merges_at_the_end_of_a_move_with_the_higher_suppression(stage):
    table = apart(stage, 19)
    table.referee("edit_unit", unit=TEAM, values={"suppression": "2", "in_position": "yes"})
    table.move(10, 11)
    assert table.unit(TEAM).status == "on_table"
    assert "SG-ACT-12" in table.move(9, 16.5).rules
    squad_now = table.unit("alpha")
    assert [figure.id for figure in squad_now.figures] == [1, 2, 3, 4]
    assert (len(squad_now.suppression), squad_now.in_position, table.unit(TEAM).status) == (2, False, "gone")


def test_sg_fire_4_figures_who_fired_as_a_detachment_do_not_fire_again_on_rejoining(stage):
    table = apart(stage, 15, foe(y=24))
    table.order("transfer", to=TEAM)
    table.fire(4, 1, 1, unit=TEAM)
    table.move(10, 11.5, unit=TEAM)
    assert table.checked("fire", target="foe").weapons == ("3:advanced-rifle", "4:advanced-rifle")


def test_sg_act_12_it_is_a_separate_target_that_shares_its_squads_confidence(stage):
    table = apart(stage, 17, foe(9, 25))
    table.act("blue", "finish_turn")
    table.fire(3, 4, 1, 3, unit="foe", target=TEAM)
    assert [len(table.unit(key).suppression) for key in (TEAM, "alpha")] == [1, 0]
    assert table.unit("alpha").confidence == table.unit(TEAM).confidence == Confidence.STEADY


def test_sg_act_12_it_becomes_a_unit_with_a_new_leader_when_its_squad_is_lost(stage):
    table = apart(stage, 17, foe(11, 2))
    table.act("blue", "finish_turn")
    entries = table.fire(1, 4, 4, 1, 10, 1, 2, 10, 1, 6, unit="foe", target="alpha")
    team = table.unit(TEAM)
    assert (team.parent, team.leadership, team.figures[0].leader) == (None, 1, True)
    assert {"SG-ACT-12", "SG-CAS-7"} <= entries.rules


def pair(stage, mover=None, host=None, x=12.5):
    return stage([alpha(**mover or {}), squad("bravo", x, 10, **host or {})])


def test_sg_act_13_regrouping_takes_the_better_leader_the_larger_units_quality_and_the_mean_confidence(stage):
    table = pair(
        stage, {"size": 5, "quality": "veteran"}, {"leadership": 1, "state": {"confidence": Confidence.BROKEN}}
    )
    assert {"SG-ACT-13", "SG-ACT-14"} <= table.order("regroup", to="bravo").rules
    merged = table.unit("bravo")
    assert (merged.leadership, merged.quality, merged.confidence) == (1, 10, Confidence.STEADY)
    assert (len(merged.fit), sum(figure.leader for figure in merged.figures)) == (9, 1)
    assert (merged.activated, table.unit("alpha").status, table.waiting_for) == (True, "gone", ["red"])


def test_sg_act_14_the_stationary_units_quality_the_worse_fatigue_and_the_higher_suppression(stage):
    table = pair(stage, {"quality": "elite", "fatigue": "exhausted"}, {"state": PINNED | {"in_position": True}})
    table.order("regroup", to="bravo")
    merged = table.unit("bravo")
    assert (merged.quality, merged.best_confidence, merged.confidence) == (8, Confidence.SHAKEN, Confidence.STEADY)
    assert (len(merged.suppression), merged.in_position) == (1, False)


@pytest.mark.parametrize("wanted", [{"host": {"state": {"activated": True}}}, {"x": 18}])
def test_sg_act_13_the_other_unit_must_be_unactivated_and_in_integrity(stage, wanted):
    with refused("SG-ACT-13"):
        pair(stage, **wanted).order("regroup", to="bravo")


def test_sg_veh_7_a_gun_crew_neither_splits_nor_regroups(stage, library):
    weapons = library.data["stargrunt"].weapons
    gun = next(key for key, each in weapons.items() if (each.rule, each.weapon_class) == ("SG-HVY-1", 1))
    table = pair(stage, host={"figures": armed((1, gun), (2, "advanced-rifle"))})
    with refused("SG-VEH-7"):
        table.order("regroup", to="bravo")
    with refused("SG-VEH-7"):
        table.order("detach", unit="bravo", figures=[2])


def test_sg_act_13_a_unit_can_regroup_with_its_second_move(stage):
    table = pair(stage, x=24)
    with refused("SG-ACT-13"):
        table.order("move_to_regroup", path=[[16, 10]], to="bravo")
    table.move(16, 10)
    (offer,) = table.offers("move_to_regroup")
    posted = as_json(offer)
    assert "SG-ACT-13" in table.act("blue", posted.pop("type"), **posted).rules
    assert len(table.unit("bravo").fit) == 8
