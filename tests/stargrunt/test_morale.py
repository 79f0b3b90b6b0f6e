"""Confidence, reaction tests and panic."""

import pytest

from app.rules.stargrunt.state import Confidence
from tests.support.portable import refused
from tests.support.staging import FAR, PINNED, alpha, foe, sizes, threat
from tests.support.stargrunt import area, squad

CONFIDENT, STEADY, SHAKEN, BROKEN, ROUTED = reversed(Confidence)
BUSHES = area("bushes", 5, 7, 15, 13)
BRAVO = squad("bravo", 40, 3)
# The dice of a squad's fire in the first band.
SUPPRESSES = (3, 4, 1)
ONE_HIT, THREE_HITS = (1, 2, 2), (1, 6, 6)
KILLS, WOUNDS = (10, 1), (2, 1)


def at(level, **state):
    return {"confidence": level, **state}


@pytest.mark.parametrize(
    ("leadership", "score", "level"),
    [(2, 4, CONFIDENT), (2, 3, STEADY), (2, 2, STEADY), (2, 1, SHAKEN), (3, 3, STEADY), (3, 2, SHAKEN)],
)
def test_sg_mor_1_and_2_a_failure_costs_one_level_and_half_or_less_two(stage, leadership, score, level):
    table = stage([alpha()], [foe(leadership=leadership)])
    assert {"SG-MOR-1", "SG-MOR-2"} <= table.fire(*SUPPRESSES, score).rules
    assert table.unit("foe").confidence == level


def test_sg_mor_2_a_test_that_cannot_be_passed_is_rolled(stage):
    target = foe(quality="untrained", leadership=3, state={"panic_tested": True})
    table = stage([alpha()], [target], red_force={"motivation": "low"})
    table.fire(*SUPPRESSES, 4)
    assert table.unit("foe").confidence == STEADY


def test_sg_mor_2_a_unit_above_the_limit_of_its_fatigue_falls_one_level_like_any_other(stage):
    table = stage([alpha()], [foe(fatigue="exhausted", state=at(CONFIDENT))])
    table.fire(*SUPPRESSES, 3)
    assert table.unit("foe").confidence == STEADY


SEASONED = {"was_suppressed": True}
THREATS = {
    "first suppressed": ({}, SUPPRESSES, (2, 1, None)),
    "suppressed again": ({"state": SEASONED}, SUPPRESSES, (None, None, None)),
    "a death": ({"state": SEASONED}, (*ONE_HIT, 1, *KILLS), (2, 1, None)),
    "a wound, untreated": ({"state": SEASONED}, (*ONE_HIT, 1, *WOUNDS), (3, 1, None)),
    "as many fell as are left": ({}, (1, 4, 4, 1, *KILLS, 2, *KILLS), (2, 1, None)),
    "more fell than are left": ({}, (*THREE_HITS, 1, *KILLS, 2, *KILLS, 3, *KILLS), (4, 3, 1)),
    "the leader": ({}, (*ONE_HIT, 4, *KILLS, 3), (4, 3, 2)),
    "the leader, and wounded abandoned": ({"state": {"abandoned_wounded": True}}, (*ONE_HIT, 4, *KILLS, 3), (7, 5, 3)),
    "only plus rows": ({"state": SEASONED, "conditions": {1: "wounded"}}, SUPPRESSES, (None, None, None)),
}


@pytest.mark.parametrize("event", THREATS)
@pytest.mark.parametrize(("column", "motivation"), list(enumerate(["low", "medium", "high"])))
def test_sg_mor_3_and_5_and_sg_unit_3_the_threat_table_gives_one_test_an_attack(stage, event, column, motivation):
    fields, dice, levels = THREATS[event]
    table = stage([alpha()], [foe(**fields), FAR], red_force={"motivation": motivation})
    if levels[column] is None:
        assert "SG-MOR-2" not in table.fire(*dice).rules
    else:
        entries = table.fire(*dice, 8)
        assert threat(entries) == levels[column]
        assert {"SG-MOR-3", "SG-MOR-5"} <= entries.rules


@pytest.mark.parametrize(
    ("to_y", "features", "abandons"), [(5, [], True), (15, [], False), (5, [area("building", 0, 20, 30, 22)], False)]
)
def test_sg_mor_4_wounded_are_abandoned_by_pulling_back_from_an_enemy_in_sight(stage, to_y, features, abandons):
    table = stage([alpha(conditions={1: "stabilised"})], [foe(y=30)], features)
    entries = table.move(10, to_y, leave_wounded=True)
    assert table.unit("alpha").abandoned_wounded == ("SG-MOR-4" in entries.rules) == abandons


def test_sg_mor_4_the_dead_are_not_abandoned(stage):
    table = stage([alpha(conditions={1: "dead"})], [foe(y=30)])
    table.move(10, 5)
    assert not table.unit("alpha").abandoned_wounded


def test_sg_mor_5_going_back_for_the_wounded_ends_the_penalty(stage):
    table = stage([alpha(conditions={1: "wounded"})], [foe(30, 47)])
    table.move(10, 5, leave_wounded=True)
    assert table.unit("alpha").abandoned_wounded
    table.move(10, 10)
    assert (table.unit("alpha").abandoned_wounded, len(table.unit("alpha").carried)) == (False, 1)


@pytest.mark.parametrize(
    ("features", "to", "dice", "ends"),
    [
        ([], (10, 15), (4,), (10, 10)),
        ([], (10, 15), (5,), (10, 15)),
        ([], (10, 5), (), (10, 5)),
        ([BUSHES], (10, 4), (4,), (10, 10)),
        ([BUSHES], (10, 8), (), (10, 8)),
    ],
)
def test_sg_mor_6_a_shaken_unit_tests_at_2_to_advance_or_to_leave_cover(stage, features, to, dice, ends):
    table = stage([alpha(state=at(SHAKEN))], features=features)
    assert ("SG-MOR-6" in table.move(*to, *dice).rules) == bool(dice)
    assert table.centre() == ends


def test_sg_mor_8_one_passed_test_covers_the_activation(stage):
    table = stage([alpha(state=at(SHAKEN))])
    assert "SG-MOR-8" in table.move(10, 15, 5).rules
    table.move(10, 20)
    assert table.centre() == (10, 20)


def test_sg_mor_7_a_failure_wastes_the_action_and_bars_that_attempt_for_the_turn(stage):
    table = stage([alpha(state=at(SHAKEN))])
    assert "SG-MOR-7" in table.move(10, 15, 1).rules
    with refused("SG-MOR-7"):
        table.move(10, 15)
    table.move(10, 5)
    assert table.unit("alpha").confidence == SHAKEN
    table.next_turn()
    table.move(10, 10, 5)
    assert table.centre() == (10, 10)


def test_sg_mor_7_the_bar_holds_in_a_transferred_activation(stage):
    table = stage([alpha(commander="hq"), squad("hq", 14, 10, level="platoon")])
    table.order("go_in_position", 1)
    table.act("blue", "end_activation")
    table.act("red", "finish_turn")
    table.order("transfer", unit="hq", to="alpha")
    with refused("SG-MOR-7"):
        table.order("go_in_position")


def test_sg_mor_6_a_broken_unit_in_the_open_makes_for_the_nearest_cover_that_is_no_nearer_the_enemy(stage):
    features = [area("bushes", 5, 12, 15, 16), area("bushes", 14, 4, 20, 9)]
    table = stage([alpha(state=at(BROKEN, in_position=True))], [foe(y=30)], features)
    with refused("SG-MOR-6"):
        table.move(10, 5)
    assert {"SG-MOR-6", "SG-MOR-8"} <= table.order("withdraw").rules
    x, y = table.centre()
    assert (14 < x < 20, y < 9, table.unit("alpha").in_position) == (True, True, False)
    assert not table.offers("withdraw")


def test_sg_mor_8_with_no_cover_it_spends_both_actions_going_home(stage):
    table = stage([alpha(y=20, state=at(BROKEN))])
    table.order("withdraw")
    with refused("SG-MOR-6"):
        table.act("blue", "end_activation")
    table.order("withdraw")
    assert table.centre() == (10, 8)


def test_sg_mor_8_it_clears_suppression_before_it_withdraws(stage):
    table = stage([alpha(state=at(BROKEN, **PINNED))])
    assert [offer.kind() for offer in table.offers()] == ["remove_suppression"]
    table.order("remove_suppression", 3)
    assert [offer.kind() for offer in table.offers()] == ["withdraw"]


def test_sg_mor_6_a_broken_unit_leaves_cover_only_to_get_away_and_tests_as_a_shaken_one(stage):
    table = stage([alpha(state=at(BROKEN))], [foe(y=30)], [BUSHES, area("bushes", 5, 17, 15, 22)])
    for to in [(10, 15.5), (10, 19)]:
        with refused("SG-MOR-6"):
            table.move(*to, combat=True)
    assert [len(table.preview("move", path=[[10, y]]).checks) for y in (11, 9, 4)] == [1, 0, 1]
    table.move(10, 4, 5)
    assert table.centre() == (10, 4)


def test_sg_mor_6_a_broken_unit_fires_only_at_units_that_have_fired_at_it(stage):
    table = stage([alpha(state=at(BROKEN, **SEASONED))], [foe(), squad("other", 16, 18)], [BUSHES])
    table.act("blue", "pass")
    table.fire(6, 1, 1, unit="foe", target="alpha")
    table.act("red", "end_activation")
    with refused("SG-MOR-6"):
        table.fire(target="other")
    assert "SG-FIRE-7" in table.fire(4, 1, 1).rules


def test_sg_mor_6_and_8_a_routed_unit_never_fires_and_runs_off_its_baseline(stage):
    table = stage([alpha(state=at(ROUTED, fired_on_by=("foe",))), BRAVO], [foe(30, 47)], [BUSHES])
    with refused("SG-MOR-6"):
        table.fire()
    table.order("withdraw")
    assert table.centre() == (10, 4)
    assert "fled the table" in table.order("withdraw").text
    assert table.unit("alpha").status == "gone"


@pytest.mark.parametrize(("enemy_y", "fate"), [(18, "surrendered"), (17.9, "scattered")])
def test_sg_mor_6_a_routed_unit_that_is_cut_off_surrenders_within_12_inches(stage, enemy_y, fate):
    red = [squad(key, x, y, 1) for key, x, y in [("foe", 10, enemy_y), ("west", 0, 20), ("east", 20, 20)]]
    table = stage([alpha(y=30, size=1, state=at(ROUTED)), BRAVO], red)
    assert fate in table.order("withdraw").text
    assert table.unit("alpha").status == "gone"


@pytest.mark.parametrize(("score", "panic"), [(2, 1), (3, 0)])
def test_sg_mor_9_and_10_untrained_troops_test_once_on_first_seeing_the_enemy(stage, score, panic):
    table = stage([alpha(quality="untrained")], [foe(y=40)], [area("building", 0, 14, 12, 16)])
    table.order("reorganise")
    table.next_turn()
    assert {"SG-MOR-9", "SG-MOR-10"} <= table.move(16, 10, score).rules
    assert (table.unit("alpha").panic, table.actions_left) == (panic, 1 - panic)
    if not panic:
        assert not table.order("reorganise").rolls


def test_sg_mor_9_and_sg_cas_4_green_troops_test_when_first_fired_on_after_their_confidence(stage):
    table = stage([alpha()], [foe(quality="green")])
    entries = table.fire(*SUPPRESSES, 6, 2)
    assert (table.unit("foe").panic, table.unit("foe").confidence, sizes(entries)[-2:]) == (1, CONFIDENT, [6, 6])


@pytest.mark.parametrize(
    ("fields", "troops", "tests"),
    [
        ({"quality": "green"}, "slow-power-armour", True),
        ({"quality": "green"}, "infantry", False),
        ({}, "slow-power-armour", False),
        ({"state": {"met_terror": True}}, "infantry", True),
        ({"quality": "veteran", "state": {"met_terror": True}}, "slow-power-armour", False),
    ],
)
def test_sg_mor_9_what_frightens_each_quality(stage, fields, troops, tests):
    entries = stage([alpha(**fields)], [foe(troops=troops)]).order("reorganise", *[3] * tests)
    assert ("SG-MOR-9" in entries.rules) == tests


@pytest.mark.parametrize(("score", "after"), [(3, (0, CONFIDENT)), (2, (1, CONFIDENT)), (1, (1, STEADY))])
def test_sg_mor_9_and_10_recovery_comes_first_takes_both_actions_and_a_1_costs_a_level(stage, score, after):
    table = stage([alpha(state={"panic": 1} | PINNED)])
    with refused("SG-MOR-9"):
        table.order("remove_suppression")
    assert "SG-MOR-9" in table.order("remove_panic", score).rules
    assert (table.unit("alpha").panic, table.unit("alpha").confidence) == after
    assert table.waiting_for == ["red"]


def test_sg_mor_10_a_panicked_unit_still_tests_its_confidence(stage):
    table = stage([alpha()], [foe(state={"panic": 1})])
    table.fire(*SUPPRESSES, 3)
    assert table.unit("foe").confidence == STEADY
