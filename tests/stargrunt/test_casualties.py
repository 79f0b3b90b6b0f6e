"""Casualties, treatment and the loss of a leader. High motivation keeps most confidence tests out of the way."""

from functools import partial

import pytest

from app.rules.stargrunt.state import Confidence
from tests.support.staging import FAR, alpha, foe, sizes
from tests.support.stargrunt import squad

ONE_HIT, TWO_HITS = (1, 2, 2), (1, 4, 4)
KILLS, WOUNDS = (10, 1), (2, 1)
SUITS = {"troops": "slow-power-armour", "armour": 10}
MEDIC = [{"count": 2}, {"traits": ["medic"]}, {"count": 1}]


@pytest.fixture
def stage(stage):
    return partial(stage, red_force={"motivation": "high"})


@pytest.mark.parametrize(
    ("size", "die", "score", "figure"), [(3, 4, 4, 1), (5, 6, 6, 1), (6, 6, 5, 5), (9, 10, 10, 1), (14, 14, 13, 13)]
)
def test_sg_cas_1_and_3_the_smallest_die_counts_along_the_roster_and_wraps(stage, size, die, score, figure):
    table = stage([alpha()], [foe(size=size)])
    entries = table.fire(*ONE_HIT, score, *KILLS)
    assert (sizes(entries)[3], table.conditions().index("dead") + 1) == (die, figure)
    assert {"SG-CAS-1", "SG-CAS-3"} <= entries.rules


def test_sg_cas_1_two_wounds_from_one_attack_kill(stage):
    table = stage([alpha()], [foe()])
    table.fire(*TWO_HITS, 2, *WOUNDS, 2, *WOUNDS)
    assert table.conditions() == ["fit", "dead", "fit", "fit"]


def test_sg_cas_3_the_list_is_fixed_for_the_whole_attack(stage):
    table = stage([alpha()], [foe()])
    table.fire(*TWO_HITS, 1, *KILLS, 1, *KILLS)
    assert table.conditions() == ["dead", "fit", "fit", "fit"]


@pytest.mark.parametrize("was", ["wounded", "stabilised"])
def test_sg_cas_2_and_3_a_casualty_hit_again_is_untreated_and_causes_no_test(stage, was):
    target = foe(conditions={1: "dead", 2: was}, state={"was_suppressed": True})
    table = stage([alpha()], [target], red_force={"motivation": "low"})
    entries = table.fire(*ONE_HIT, 1, *WOUNDS)
    assert table.conditions() == ["dead", "wounded", "fit", "fit"]
    assert "SG-CAS-2" in entries.rules


def test_sg_cas_4_the_order_of_what_follows_an_attack(stage):
    entries = stage([alpha()], [foe(quality="green", **SUITS)]).fire(*ONE_HIT, 4, *WOUNDS, 2, 3, 6, 6)
    order = ["SG-CAS-6", "SG-CAS-8", "SG-SUP-1", "SG-MOR-2", "SG-MOR-9"]
    assert [rule for entry in entries for rule in entry["rules"] if rule in order] == order
    assert "SG-CAS-4" in entries.rules


@pytest.mark.parametrize(
    ("figures", "medics_at", "score", "condition"),
    [
        (None, None, 2, "dead"),
        (None, None, 3, "stabilised"),
        (None, None, 5, "stabilised"),
        (None, None, 6, "fit"),
        (MEDIC, None, 2, "stabilised"),
        (MEDIC, None, 5, "fit"),
        (None, 16, 4, "fit"),
        (None, 16.1, 4, "stabilised"),
        (MEDIC, 16, 3, "stabilised"),
    ],
)
def test_sg_cas_5_and_8_treatment_with_the_better_of_a_medic_and_a_medical_unit(
    stage, figures, medics_at, score, condition
):
    patient = alpha(conditions={1: "wounded"}, places=[(10, 11), (9, 10), (10, 10), (11, 10)])
    medics = [squad("medics", medics_at, 10, traits=["medical"])] if medics_at else []
    table = stage([patient | ({"figures": figures} if figures else {}), *medics])
    assert "SG-CAS-5" in table.order("reorganise", score).rules
    assert table.conditions("alpha")[0] == condition


def test_sg_cas_8_a_wounded_medic_gives_no_bonus(stage):
    table = stage([alpha(figures=MEDIC, conditions={3: "wounded"})])
    table.order("reorganise", 2)
    assert table.conditions("alpha")[2] == "dead"


def test_sg_act_4_one_reorganise_treats_all_the_wounded_however_few_are_fit(stage):
    table = stage([alpha(size=5, conditions={1: "wounded", 2: "wounded", 3: "wounded", 4: "stabilised"})])
    table.order("reorganise", 1, 3, 6)
    assert table.conditions("alpha") == ["dead", "stabilised", "fit", "stabilised", "fit"]


@pytest.mark.parametrize(
    ("score", "condition"), [(1, "dead"), (2, "stabilised"), (4, "stabilised"), (5, "suit_disabled"), (6, "fit")]
)
def test_sg_cas_6_a_trooper_wounded_in_power_armour_rolls_at_once(stage, score, condition):
    table = stage([alpha()], [foe(**SUITS)])
    assert "SG-CAS-6" in table.fire(*ONE_HIT, 1, *WOUNDS, score).rules
    assert table.conditions()[0] == condition


def test_sg_cas_4_a_trooper_who_rolls_6_was_never_a_casualty(stage):
    table = stage([alpha()], [foe(**SUITS)])
    assert "SG-CAS-7" not in table.fire(*ONE_HIT, 4, *WOUNDS, 6).rules


def test_sg_cas_6_a_reorganise_frees_a_trooper_from_his_suit_and_from_its_roll(stage):
    table = stage([alpha(conditions={1: "suit_disabled"}, **SUITS)], [foe(y=17)], blue_force={"motivation": "high"})
    assert "SG-CAS-6" in table.order("reorganise").rules
    freed = table.unit("alpha").figures[0]
    assert (freed.condition, freed.armour, [arm.weapon for arm in freed.arms]) == ("fit", 4, ["light-autopistol"])
    table.act("blue", "end_activation")
    table.fire(*ONE_HIT, 1, *WOUNDS, unit="foe", target="alpha")
    assert table.conditions("alpha")[0] == "wounded"


@pytest.mark.parametrize(("was", "score", "now"), [(2, 2, 3), (2, 3, 2), (2, 5, 2), (2, 6, 1), (3, 1, 3), (1, 6, 1)])
def test_sg_cas_7_a_fallen_leader_is_replaced_and_costs_a_second_marker(stage, was, score, now):
    table = stage([alpha()], [foe(leadership=was)])
    assert "SG-CAS-7" in table.fire(*ONE_HIT, 4, *WOUNDS, score, 8).rules
    assert (table.unit("foe").leadership, len(table.unit("foe").suppression)) == (now, 2)


def test_sg_cas_8_the_first_fit_figure_leads_and_the_test_uses_his_leadership(stage):
    table = stage([alpha()], [foe(y=17, conditions={1: "dead"})])
    # A 5 would have passed the old leader's 2 and the threat of 2.
    assert "SG-CAS-8" in table.fire(*ONE_HIT, 3, *WOUNDS, 1, 5).rules
    assert [figure.id for figure in table.unit("foe").figures if figure.leader] == [2]
    assert table.unit("foe").confidence == Confidence.STEADY


def test_sg_cas_3_a_new_leader_is_counted_last(stage):
    table = stage([alpha(), squad("bravo", 10, 24)], [foe(size=5)])
    table.fire(*ONE_HIT, 5, *KILLS, 3, 8)
    table.act("blue", "end_activation")
    table.act("red", "finish_turn")
    table.fire(*ONE_HIT, 1, *KILLS, unit="bravo")
    assert table.conditions() == ["fit", "dead", "fit", "fit", "dead"]


def test_sg_unit_8_a_unit_with_nobody_fit_is_eliminated(stage):
    table = stage([alpha()], [foe(size=2), FAR])
    assert "SG-UNIT-8" in table.fire(*TWO_HITS, 1, *WOUNDS, 2, *WOUNDS).rules
    assert table.unit("foe").status == "gone"
