"""The action list, positions, reorganising, and the chain of command."""

import pytest

from app.rules.stargrunt.field import in_integrity
from app.rules.stargrunt.state import Confidence
from tests.support.portable import refused
from tests.support.staging import PINNED, alpha, armed, sizes
from tests.support.stargrunt import area, squad

BUSHES = [area("bushes", 5, 5, 15, 15)]
DUG_IN = {"in_position": True}
SHAKEN = {"confidence": Confidence.SHAKEN}
ROW = [(8, 10), (9.5, 10), (11, 10), (12.5, 10)]
STRAGGLING = [(9, 10), (10, 10), (11, 10), (30, 10)]


def platoon(x=30, **fields):
    return squad("hq", x, 10, level="platoon", **fields)


COMPANY = squad("company", 40, 4, level="company")


@pytest.mark.parametrize(("kind", "dice"), [("reorganise", ()), ("go_in_position", (1,))])
def test_sg_act_1_some_actions_cannot_be_taken_twice(stage, kind, dice):
    table = stage([alpha()])
    table.order(kind, *dice)
    with refused("SG-ACT-1"):
        table.order(kind)


@pytest.mark.parametrize(
    ("features", "score", "passes"), [(BUSHES, 2, False), (BUSHES, 3, True), ([], 4, False), ([], 5, True)]
)
def test_sg_act_2_example_1_going_in_position_needs_3_in_cover_and_5_in_the_open(stage, features, score, passes):
    table = stage([alpha()], features=features)
    entries = table.order("go_in_position", score)
    assert (table.unit("alpha").in_position, sizes(entries)) == (passes, [8])
    assert {"SG-ACT-2", "SG-MOR-7"} <= entries.rules


@pytest.mark.parametrize(("score", "keeps"), [(4, False), (5, True)])
def test_sg_act_2_a_reorganise_repeats_the_test_and_happens_either_way(stage, score, keeps):
    table = stage([alpha(state=DUG_IN, conditions={1: "wounded"})])
    assert "SG-ACT-2" in table.order("reorganise", score, 6).rules
    assert (table.unit("alpha").in_position, len(table.unit("alpha").fit)) == (keeps, 4)


@pytest.mark.parametrize(("score", "after"), [(4, (True, (10, 10))), (5, (False, (10, 16)))])
def test_sg_act_3_moving_straight_from_position_takes_a_test_at_2(stage, score, after):
    table = stage([alpha(state=DUG_IN)])
    assert "SG-ACT-3" in table.move(10, 16, score).rules
    assert (table.unit("alpha").in_position, table.centre()) == after
    assert table.actions_left == 1


def test_sg_act_3_an_action_spent_leaving_position_needs_no_test(stage):
    table = stage([alpha(state=DUG_IN)])
    assert "SG-ACT-3" in table.order("leave_position").rules
    table.move(10, 16)
    assert table.centre() == (10, 16)


def test_sg_act_4_and_5_a_reorganise_brings_in_a_straggler_and_moves_nobody_else(stage):
    table = stage([alpha(places=STRAGGLING)])
    assert {"SG-ACT-4", "SG-ACT-5", "SG-COV-1"} <= table.order("reorganise").rules
    fit = table.unit("alpha").fit
    assert [figure.at for figure in fit[:3]] == STRAGGLING[:3]
    assert in_integrity(fit)


def test_sg_act_5_a_straggler_may_be_placed_however_far_he_comes_but_the_rest_cannot_go_to_him(stage):
    table = stage([alpha(places=STRAGGLING)])
    with refused("SG-ACT-5"):
        table.order("reorganise", figures={1: [13.5, 10], 2: [14.5, 10], 3: [15.5, 10], 4: [16.5, 10]})
    table.order("reorganise", figures={4: [8, 10]})
    assert table.centre() == (9.5, 10)


@pytest.mark.parametrize(
    ("figures", "rule"),
    [
        ({1: [11.1, 10]}, "SG-ACT-5"),
        ({n: [x, 11.1] for n, (x, _) in enumerate(ROW, 1)}, "SG-ACT-5"),
        ({9: [10, 10]}, "SG-ACT-5"),
        ({1: [5, 10]}, "SG-COV-1"),
    ],
)
def test_sg_act_5_figures_shift_3_inches_and_their_centre_1(stage, figures, rule):
    table = stage([alpha(places=ROW)])
    with refused(rule):
        table.order("reorganise", figures=figures)
    table.order("reorganise", figures={1: [8, 11], 2: [9.5, 13]})
    assert table.unit("alpha").centre == (10.25, 11)


@pytest.mark.parametrize(("treatment", "gunner"), [(3, 1), (6, 3)])
def test_sg_act_5_a_rifleman_takes_over_the_weapon_of_a_gunner_who_stays_down(stage, treatment, gunner):
    figures = armed((2, "advanced-rifle"), (1, "saw"), (1, "advanced-rifle"))
    table = stage([alpha(figures=figures, conditions={3: "wounded"})])
    table.order("reorganise", treatment)
    assert [each.id for each in table.unit("alpha").figures if each.arms[0].weapon == "saw"] == [gunner]


@pytest.mark.parametrize(("score", "acting"), [(2, "hq"), (3, "alpha")])
def test_sg_act_6_example_3_a_regular_leader_1_calls_a_green_leader_2_on_a_3(stage, score, acting):
    table = stage([alpha(quality="green", commander="hq"), platoon(leadership=1)])
    entries = table.order("transfer", score, unit="hq", to="alpha")
    assert (sizes(entries), table.game.progress.active[-1].unit) == ([8], acting)
    assert "SG-ACT-6" in entries.rules


@pytest.mark.parametrize(("x", "dice"), [(16, ()), (16.1, (3,))])
def test_sg_act_6_within_6_inches_a_message_needs_no_roll(stage, x, dice):
    entries = stage([alpha(commander="hq"), platoon(x)]).order("communicate", *dice, to="hq")
    assert "got through" in entries.text
    assert "SG-ACT-10" in entries.rules


def test_sg_act_6_each_level_skipped_lowers_the_die(stage):
    table = stage([alpha(commander="hq"), platoon(commander="company"), COMPANY])
    assert sizes(table.order("transfer", 1, unit="company", to="alpha")) == [6]
    assert sizes(table.order("transfer", 1, unit="company", to="hq")) == [8]


def test_sg_act_7_and_10_a_transfer_is_played_at_once_and_leaves_the_units_own_activation(stage):
    table = stage([alpha(commander="hq"), platoon(14)])
    assert {"SG-ACT-7", "SG-ACT-10"} <= table.order("transfer", unit="hq", to="alpha").rules
    with refused("SG-TURN-1"):
        table.order("reorganise", unit="hq")
    table.move(10, 12)
    table.order("reorganise")
    assert (table.game.progress.active[-1].unit, table.actions_left) == ("hq", 1)
    assert not table.unit("alpha").activated


def test_sg_act_7_a_transfer_can_be_passed_down_and_reach_a_unit_that_has_acted(stage):
    acted = {"activated": True, "activations": 1}
    table = stage([alpha(commander="hq", state=acted), platoon(commander="company"), COMPANY])
    table.order("transfer", 3, unit="company", to="hq")
    table.order("transfer", 3, unit="hq", to="alpha")
    assert [each.unit for each in table.game.progress.active] == ["company", "hq", "alpha"]


@pytest.mark.parametrize(("unit", "to"), [("hq", "other"), ("alpha", "hq"), ("alpha", "other")])
def test_sg_act_8_transfers_go_only_down_ones_own_chain(stage, unit, to):
    table = stage([alpha(commander="hq"), platoon(), squad("other", 20, 4)])
    with refused("SG-ACT-8"):
        table.order("transfer", unit=unit, to=to)


def test_sg_act_8_a_squad_activates_no_more_often_than_there_are_levels(stage):
    table = stage([alpha(commander="hq"), platoon(14)])
    table.order("transfer", unit="hq", to="alpha")
    table.act("blue", "end_activation")
    with refused("SG-ACT-8"):
        table.order("transfer", unit="hq", to="alpha")


def test_sg_act_8_a_company_commander_on_the_table_allows_a_third_activation(stage):
    table = stage([alpha(commander="hq"), platoon(14, commander="company"), COMPANY])
    table.order("transfer", unit="hq", to="alpha")
    table.act("blue", "end_activation")
    assert "SG-ACT-8" in table.order("transfer", unit="hq", to="alpha").rules


@pytest.mark.parametrize(
    ("was", "dice", "now"),
    [
        (Confidence.SHAKEN, (2,), Confidence.SHAKEN),
        (Confidence.SHAKEN, (3, 3), Confidence.SHAKEN),
        (Confidence.SHAKEN, (3, 4), Confidence.STEADY),
        (Confidence.ROUTED, (3, 4), Confidence.BROKEN),
    ],
)
def test_sg_act_9_and_10_a_rally_gets_through_and_then_beats_both_leaderships(stage, was, dice, now):
    table = stage([alpha(commander="hq", quality="veteran", state={"confidence": was}), platoon(leadership=1)])
    assert table.preview("rally", unit="hq", to="alpha").chances[0][1] == pytest.approx(6 / 8 * 7 / 10)
    entries = table.order("rally", *dice, unit="hq", to="alpha")
    assert (table.unit("alpha").confidence, sizes(entries)) == (now, [8, 10][: len(dice)])
    assert ("SG-ACT-9" in entries.rules) == (len(dice) == 2)


def test_sg_unit_4_a_rally_cannot_lift_a_unit_above_its_fatigue(stage):
    with refused("SG-UNIT-4"):
        stage([alpha(commander="hq", fatigue="tired"), platoon()]).order("rally", unit="hq", to="alpha")


@pytest.mark.parametrize(("kind", "rule"), [("rally", "SG-ACT-9"), ("transfer", "SG-ACT-7")])
def test_sg_act_10_a_unit_cannot_rally_or_activate_itself(stage, kind, rule):
    with refused(rule):
        stage([alpha(commander="hq"), platoon(state=SHAKEN)]).order(kind, unit="hq", to="hq")


def test_sg_act_1_a_suppressed_commander_transfers_but_does_not_rally(stage):
    table = stage([alpha(commander="hq", state=SHAKEN), platoon(14, state=PINNED)])
    with refused("SG-SUP-2"):
        table.order("rally", unit="hq", to="alpha")
    assert "SG-ACT-7" in table.order("transfer", unit="hq", to="alpha").rules
