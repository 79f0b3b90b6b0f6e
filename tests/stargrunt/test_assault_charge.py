"""From declaring an assault to making contact."""

from math import dist

import pytest

from app.engine.errors import Refusal
from app.rules.stargrunt import catalogue
from app.rules.stargrunt.assault.defensive_fire import fire_kinds
from app.rules.stargrunt.assault.orders import Assault
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.state import Confidence
from tests.support.assault import (
    PASS,
    armed,
    assault,
    conditions,
    edit,
    face_off,
    fall_short,
    offered,
    sizes,
    threats,
)
from tests.support.stargrunt import area, line, squad

# A range die of 1 against 2 and 2 is one potential hit. Then come the figure, the impact and the armour.
WOUNDS_A_RIFLEMAN = [1, 2, 2, 1, 4, 3]
WOUNDS_THE_LEADER = [1, 2, 2, 4, 4, 3]


def refusal(table, **fields):
    with pytest.raises(Refusal) as refused:
        assault(table, **fields)
    return refused.value.rule


def near(unit, x, y):
    return dist(unit.centre, (x, y)) < 0.1


@pytest.mark.parametrize(("fatigue", "threat"), [("fresh", 0), ("tired", 1), ("exhausted", 3)])
def test_sg_ca_1_a_failed_charge_test_leaves_one_action_for_anything_else(battle, fatigue, threat):
    table = face_off(battle, {"fatigue": fatigue})
    entries = assault(table, [2 + threat])
    assert threats(entries) == [threat]
    assert "SG-CA-1" in entries.rules
    assert table.game.progress.active[-1].actions == 1
    assert refusal(table) == "SG-ACT-1"
    table.act("blue", "move", unit="alpha", path=[[30, 6]])
    assert table.waiting_for == ["red"]


def test_sg_ca_1_an_assault_needs_both_actions(battle):
    table = face_off(battle)
    table.act("blue", "move", unit="alpha", path=[[30, 12]])
    assert refusal(table) == "SG-ACT-1"


def test_sg_ca_1_it_is_offered_with_its_odds_and_path(battle):
    table = face_off(battle)
    offers = [order for order in table.question("blue").offers(table.game) if isinstance(order, Assault)]
    assert offers == [Assault("alpha", "xray")]
    preview = offers[0].preview(field_of(table.game))
    assert [odds for _, odds in preview.chances] == pytest.approx([6 / 8, 2 / 6, 30 / 36, 3 / 8])
    assert min(dist(preview.path[-1], figure.at) for figure in table.unit("xray").fit) == pytest.approx(1)


@pytest.mark.parametrize(
    ("alpha", "threat"),
    [
        ({"figures": [{"count": 6}]}, 1),
        ({"figures": [{"count": 8}]}, 2),
        ({"figures": [{"count": 6}], "troops": "slow-power-armour"}, 3),
        ({"figures": [{"count": 2}]}, 1),
    ],
)
def test_sg_ca_2_example_12_the_odds_set_the_threat(battle, alpha, threat):
    entries = assault(face_off(battle, alpha), [PASS, PASS])
    assert threats(entries) == [0, threat]
    assert "SG-CA-2" in entries.rules


@pytest.mark.parametrize("terror", [{"figures": [{"count": 7}, *armed("flamer")]}, {"traits": ["terror"]}])
def test_sg_ca_2_terror_doubles_the_threat_and_panic_is_tested_first(battle, terror):
    table = face_off(battle, {"figures": [{"count": 8}]} | terror)
    assert threats(assault(table, [PASS, 2, PASS])) == [0, 0, 4]
    assert table.unit("xray").met_terror
    assert table.unit("xray").panic
    # SG-MOR-10: no defensive fire, so the second move follows at once.
    entries = table.choose("red", "stand", [1, 1])
    assert "SG-MOR-10" in entries.rules
    assert table.question("blue").topic == "assault_short"


@pytest.mark.parametrize("level", [Confidence.BROKEN, Confidence.ROUTED])
def test_sg_ca_2_sg_ca_12_the_broken_and_routed_run_untested(battle, level):
    table = face_off(battle)
    edit(table, "xray", confidence=str(int(level)))
    assault(table, [PASS])
    assert table.unit("xray").confidence == Confidence.ROUTED
    assert near(table.unit("xray"), 30, 26)


def test_sg_ca_3_a_defender_that_fails_withdraws_and_the_attacker_walks_in(battle):
    table = face_off(battle, red_force={"in_position": True})
    edit(table, "xray", suppression="2")
    entries = assault(table, [PASS, 3])
    xray = table.unit("xray")
    assert (xray.confidence, xray.in_position, xray.activated) == (Confidence.STEADY, False, False)
    assert near(xray, 30, 26)
    assert near(table.unit("alpha"), 30, 20)
    assert {"SG-CA-3", "SG-CA-12"} <= entries.rules


@pytest.mark.parametrize(
    ("troops", "features", "y"),
    [("light-infantry", [], 28), ("light-infantry", [area("swamp", 20, 19, 40, 40)], 26), ("infantry", [], 26)],
)
def test_sg_ca_3_a_withdrawal_by_choice_is_six_inches_or_the_base_move(battle, troops, features, y):
    table = face_off(battle, xray={"troops": troops}, features=features)
    assault(table, [PASS, PASS])
    table.choose("red", "withdraw")
    assert near(table.unit("xray"), 30, y)
    assert table.unit("xray").confidence == Confidence.CONFIDENT


def test_sg_ca_12_a_withdrawal_turns_aside_from_impassable_ground(battle):
    table = face_off(battle, features=[area("water", 29, 24, 31, 30)])
    assault(table, [PASS, 3])
    assert dist(table.unit("xray").centre, (30, 20)) == pytest.approx(6, abs=0.05)
    assert 1 < abs(table.unit("xray").centre[0] - 30) < 2


def test_sg_ca_12_a_unit_that_cannot_withdraw_surrenders(battle):
    water = [area("water", 20, 23, 40, 30), area("water", 20, 16, 27, 23), area("water", 33, 16, 40, 23)]
    table = face_off(battle, features=water)
    assault(table, [PASS, 3])
    assert table.unit("xray").status == "gone"
    assert conditions(table, "xray") == ["captured"] * 4


def test_sg_ca_4_a_short_charge_that_stays_starts_again_next_turn_sg_ca_15(battle):
    table = face_off(battle)
    fall_short(table)
    assert table.unit("alpha").centre[1] == pytest.approx(12, abs=0.05)
    table.choose("red", "hold", [1])
    assert offered(table, "blue") == ["stay", "start"]
    table.choose("blue", "stay")
    assert table.unit("alpha").centre[1] == pytest.approx(14, abs=0.05)
    assert not table.unit("alpha").suppression
    table.act("red", "finish_turn")
    table.act("blue", "finish_turn", [12, 1])
    table.choose("blue", "blue")
    assert threats(assault(table, [PASS, PASS])) == [0, 1]


def test_sg_ca_4_a_short_charge_may_pull_back_for_a_marker(battle):
    table = face_off(battle)
    fall_short(table)
    table.choose("red", "hold", [1])
    table.choose("blue", "start")
    assert near(table.unit("alpha"), 30, 10)
    assert table.unit("alpha").suppression == ("xray",)


def test_sg_ca_4_sg_ca_13_defensive_fire_is_free_and_never_suppresses(battle):
    table = face_off(battle)
    fall_short(table)
    entries = table.choose("red", "fire", [*WOUNDS_A_RIFLEMAN, 4, 1])
    # The one test is the reaction test, at a threat of one casualty.
    assert threats(entries) == [1]
    assert {"SG-CA-4", "SG-CA-13"} <= entries.rules
    assert not table.unit("alpha").suppression
    assert not table.unit("alpha").carried
    table.choose("blue", "stay")
    assert "SG-FIRE-7" in table.act("red", "fire", [4, 1, 1], unit="xray", target="alpha").rules


def test_sg_ca_4_an_attacker_that_fails_goes_back_to_the_start_or_to_cover(battle):
    table = face_off(battle, features=[area("rocks", 20, 8, 26, 14)])
    fall_short(table)
    table.choose("red", "fire", [*WOUNDS_A_RIFLEMAN, 3])
    assert (offered(table, "blue"), table.question("blue").absent) == (["start", "cover"], "cover")
    table.choose("blue", "cover")
    alpha = table.unit("alpha")
    assert alpha.centre[0] < 26
    assert (alpha.suppression, alpha.confidence, len(alpha.carried)) == (("xray",), Confidence.CONFIDENT, 1)
    assert table.waiting_for == ["red"]


@pytest.mark.parametrize(("dice", "fired"), [([4, 1], False), ([5, 4, 1, 1, 1], True)])
def test_sg_ca_4_a_suppressed_defender_must_pass_a_test_to_fire(battle, dice, fired):
    table = face_off(battle)
    edit(table, "xray", suppression="2", activated="yes")
    fall_short(table)
    entries = table.choose("red", "fire", dice)
    assert threats(entries) == [2]
    assert ("SG-FIRE-7" in entries.rules) == fired


def test_sg_ca_4_every_kind_of_fire_is_open_to_the_defender(battle):
    game = face_off(battle).game
    assert set(fire_kinds(game)) == set(catalogue.fire_kinds(game))


def test_sg_ca_13_a_leader_shot_down_is_replaced_at_once_and_his_marker_waits(battle):
    table = face_off(battle)
    fall_short(table)
    # The 6 makes the new leader a 1, for whom a 3 passes.
    table.choose("red", "fire", [*WOUNDS_THE_LEADER, 6, 3, 1])
    assert (table.unit("alpha").leadership, table.unit("alpha").suppression) == (1, ())
    assert "SG-CA-13" in table.choose("blue", "stay").rules
    assert len(table.unit("alpha").suppression) == 1


def test_sg_ca_11_the_target_must_be_within_two_of_the_best_combat_moves(battle):
    assert refusal(face_off(battle, xray={"at": [30, 36.2]})) == "SG-CA-11"
    assert "SG-CA-11" in assault(face_off(battle, xray={"at": [30, 35.8]}), [PASS, PASS]).rules


def test_sg_ca_11_the_target_must_be_seen_or_in_the_same_wood(battle):
    assert refusal(face_off(battle, features=[area("light-woods", 20, 13, 40, 17)])) == "SG-CA-11"
    table = face_off(battle, features=[area("light-woods", 20, 5, 40, 25)])
    # The wood doubles the cost of the 8", and being in it is not yet contact.
    assert Assault("alpha", "xray").preview(field_of(table.game)).chances[1][1] == 0
    assert "SG-CA-11" in assault(table, [PASS, PASS]).rules


def test_sg_ca_11_neither_a_marker_nor_what_it_hides_is_a_target(battle):
    table = face_off(battle, xray={"hidden": True}, features=[area("bushes", 25, 17, 35, 23)])
    assert refusal(table, target="marker-a") == "SG-CA-11"
    assert refusal(table) == refusal(table, target="nobody")


def test_sg_ca_11_vehicles_take_no_part(battle):
    design = next(iter(face_off(battle).game.setup.designs))
    vehicle = {"role": "vehicle", "design": design, "figures": [{"count": 2}]}
    assert refusal(face_off(battle, xray=vehicle)) == "SG-CA-11"
    assert refusal(face_off(battle, alpha=vehicle)) == "SG-CA-1"


def test_sg_mor_6_the_broken_do_not_assault(battle):
    table = face_off(battle, features=[area("bushes", 25, 7, 35, 13)])
    edit(table, "alpha", confidence="1")
    assert refusal(table) == "SG-MOR-6"


def test_sg_ca_11_an_attacker_in_position_first_tests_to_leave_it(battle):
    table = face_off(battle, blue_force={"in_position": True})
    assert threats(assault(table, [4])) == [2]
    assert (table.unit("alpha").in_position, table.game.progress.active[-1].actions) == (True, 1)
    assert threats(assault(face_off(battle, blue_force={"in_position": True}), [5, 3, PASS])) == [2, 0, 1]


def test_sg_ca_11_casualties_stay_at_the_start_and_do_not_slow_the_charge(battle):
    table = face_off(battle, {"at": [30, 12.5]}, first="red")
    table.act("red", "fire", [*WOUNDS_A_RIFLEMAN, PASS], unit="xray", target="alpha")
    table.act("red", "end_activation")
    edit(table, "alpha", suppression="0")
    lay_at = table.unit("alpha").carried[0].at
    assert sizes(fall_short(table)) == [6]
    assert (table.unit("alpha").figures[0].at, table.unit("alpha").carried) == (lay_at, [])


def test_sg_ca_11_reaching_the_defenders_cover_is_contact(battle):
    table = face_off(battle, features=[line("wall", (20, 18.5), (40, 18.5))])
    assault(table, [PASS, PASS])
    assert "SG-CA-6" in table.choose("red", "stand", [4, *[3] * 8, PASS, PASS]).rules


def test_sg_ind_1_an_attached_figure_counts_and_goes_with_its_squad(battle):
    scout = squad("scout", 32, 21, 1, role="individual")
    table = face_off(battle, {"figures": [{"count": 8}]}, red=[scout])
    assert refusal(table, target="scout") == "SG-IND-1"
    assert threats(assault(table, [PASS, 3])) == [0, 1]
    assert near(table.unit("scout"), 32, 27)


def test_sg_ind_3_a_lone_figure_that_fails_to_stand_takes_a_marker_and_withdraws(battle):
    table = face_off(battle, xray={"role": "individual", "figures": [{}]})
    assert threats(assault(table, [PASS, 6])) == [0, 4]
    assert len(table.unit("xray").suppression) == 1
    assert near(table.unit("xray"), 30, 26)
