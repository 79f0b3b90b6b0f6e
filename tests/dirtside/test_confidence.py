"""Tests after an attack, leaders, panic, rallying and withdrawals."""

import pytest

from app.rules.dirtside.leaders import leader_of
from app.rules.dirtside.state import Confidence
from tests.support.dirtside import DAMAGE, FAR, KILL, MISS, chits, refused, shots, sides, tanks, teams, unit
from tests.support.stargrunt import area

HURT = {"damaged": True, "casualty": True}
SPENT_FOE = tanks("foe", 10, 35, state={"activated": True})
COPSE = area("light-woods", 5, 9, 15, 15)


@pytest.mark.parametrize(
    ("count", "before", "hit", "threat"),
    [(5, 0, 1, 1), (8, 1, 2, 1), (9, 1, 2, None), (6, 2, 1, 2), (7, 2, 1, None), (4, 0, 2, 2)],
)
def test_the_highest_threat_is_tested_once_after_a_volley(stage, count, before, hit, threat):
    states = {count - n: HURT for n in range(1, before + 1)}
    fired = shots(*((n, n) for n in range(1, hit + 1)))
    for roll, level in [(3 + threat, Confidence.CONFIDENT), (2 + threat, Confidence.STEADY)] if threat else [(0, 4)]:
        table = stage([tanks("alpha", 10, 10, 2)], [tanks("foe", 12, 22, count, states=states)])
        entries = table.fire(*DAMAGE * hit, *[roll] * bool(threat), shots=fired)
        assert table.unit("foe").confidence == level
        assert ({"DS-CONF-1", "DS-CONF-2", "DS-CONF-4"} <= entries.rules) == bool(threat)


def test_a_miss_brings_no_test_and_marks_only_infantry(stage):
    red = [tanks("foe", 10, 22, 2, states={1: HURT}), teams("foot", 14, 14)]
    table = stage([tanks("alpha", 10, 10, 2)], red)
    table.fire(*MISS, *chits("R0", "R0", "R0"), shots=[*shots((1, 2)), {"element": "alpha-2", "target": "foot-1"}])
    assert (table.unit("foe").under_fire, table.unit("foot").under_fire) == (False, True)


@pytest.mark.parametrize(("quality", "die"), [("regular", 8), ("veteran", 10)])
def test_a_test_is_on_the_quality_die(stage, quality, die):
    table = stage([tanks("alpha", 10, 10)], [tanks("foe", 10, 22, quality=quality)])
    assert sides(table.fire(*DAMAGE, 2)) == [8, 10, die]
    assert table.unit("foe").confidence == Confidence.SHAKEN


@pytest.mark.parametrize(("was", "roll", "now"), [(2, 3, 3), (2, 4, 2), (2, 5, 2), (2, 6, 1), (3, 1, 3), (1, 6, 1)])
def test_a_lost_leader_is_a_test_at_plus_three_and_a_new_one_in_secret(stage, was, roll, now):
    table = stage([tanks("alpha", 10, 10)], [tanks("foe", 10, 22, 3, leadership=was)])
    table.fire(*KILL, was + 3, shots=shots((1, 3)))
    assert table.unit("foe").confidence == Confidence.STEADY
    assert "DS-CONF-7" in table.choose("red", "foe-2", (roll,)).rules
    assert (table.unit("foe").leadership, leader_of(table.field, table.unit("foe")).id) == (now, "foe-2")
    assert "Foe 2 leads" in table.log("red").text and "Foe 2" not in table.log("blue").text


def test_losing_the_command_element_shakes_the_army_and_stops_new_advances_and_rallies(stage):
    red = [
        tanks("foe", 10, 22, 2, command=True),
        tanks("still", 30, 30),
        tanks("rolling", 40, 30, state={"advanced": True}),
    ]
    table = stage([tanks("alpha", 10, 10)], red)
    table.fire(*KILL, 8, 4, shots=shots((1, 2)))
    table.end()
    assert {each.confidence for each in table.field.army("red")} == {Confidence.STEADY}
    for kind, fields in (("rally", {}), ("move", {"path": [[12, 12]]})):
        with refused("DS-CONF-7"):
            table.checked(kind, "foe", **fields)
    table.move(30, 25, unit="rolling")
    table.next_turn()
    assert table.at("rolling-1") == (30, 25)
    table.act("blue", "finish_turn")
    assert table.checked("move", "foe", path=[[12, 12]]).paths


@pytest.mark.parametrize(("roll", "panics"), [(4, True), (5, False)])
def test_a_green_unit_tests_for_panic_first_and_only_once(stage, roll, panics):
    table = stage([tanks("alpha", 10, 10, 2)], [tanks("foe", 10, 22, 2, quality="green")])
    entries = table.fire(*DAMAGE, roll, 6, shots=shots((1, 1)))
    assert {"DS-CONF-6", "DS-CONF-9"} <= entries.rules
    assert (table.unit("foe").panicked, table.unit("foe").confidence) == (panics, Confidence.CONFIDENT)
    assert sides(table.fire(*MISS, shots=shots((2, 1)))) == [8, 10]


def test_a_unit_in_a_panic_can_only_spend_an_activation_recovering(stage):
    table = stage([tanks("alpha", 10, 10, state={"panicked": True})])
    assert [offer.kind() for offer in table.offers()] == ["recover"]
    assert "DS-CONF-6" in table.order("recover").rules
    assert not table.unit("alpha").panicked and table.waiting_for == ["red"]


@pytest.mark.parametrize(("make", "needs"), [(tanks, 3), (teams, 4)])
def test_moving_under_fire_takes_one_test_and_the_marker_goes_either_way(stage, make, needs):
    for roll, y in ((needs - 1, 10), (needs, 11)):
        table = stage([make("alpha", 10, 10, 2, state={"under_fire": True})])
        x = table.unit("alpha-1").at[0]
        assert "DS-CONF-5" in table.order("move", roll, paths={"alpha-1": [[x, 11]]}).rules
        assert table.at()[1] == y
        if roll == needs:
            table.order("move", facings={"alpha-2": 90})
        table.end()
        assert table.unit("alpha").activated and not table.unit("alpha").under_fire


def test_a_unit_that_refuses_to_move_can_still_fire(stage):
    table = stage([tanks("alpha", 10, 20, state={"under_fire": True})], [SPENT_FOE, FAR])
    table.move(10, 22, 2)
    with refused("DS-CONF-9"):
        table.move(10, 18)
    assert sides(table.fire(*MISS)) == [8, 10]
    assert table.unit("alpha").confidence == Confidence.CONFIDENT


def carried(armour, **fields):
    groups = {"design": {"armour": armour, "teams": 1}}, {"troops": "line", "mounted": True}
    return unit("alpha", 10, 20, *groups, **fields)


@pytest.mark.parametrize(
    ("alpha", "y", "tests"),
    [
        (teams("alpha", 10, 20), 21, True),
        (teams("alpha", 10, 20), 19, False),
        (teams("alpha", 10, 9.5), 8.5, True),
        (teams("alpha", 10, 12), 11, False),
        (carried(0), 21, True),
        (carried(1), 21, False),
    ],
)
def test_shaken_infantry_test_to_advance_or_leave_cover(stage, alpha, y, tests):
    table = stage([alpha | {"confidence": "shaken"}], [SPENT_FOE, FAR], [COPSE])
    table.move(10, y, *[3] * tests)
    assert (table.at()[1] == y) != tests


def test_a_broken_unit_in_the_open_must_make_for_the_nearest_cover_that_is_no_advance(stage):
    nearer = area("urban", 5, 22, 15, 24)
    table = stage(
        [tanks("alpha", 10, 20, 2, confidence="broken", state={"under_fire": True})], [SPENT_FOE, FAR], [COPSE, nearer]
    )
    for kind, fields in (("finish_turn", {}), ("move", {"unit": "alpha", "path": [[10, 18]]})):
        with refused("DS-CONF-3"):
            table.act("blue", kind, **fields)
    assert {"DS-CONF-3", "DS-CONF-4"} <= table.order("withdraw").rules
    assert (table.at()[1], table.at("alpha-2")[1]) == (14.5, 14.5)


def test_a_broken_unit_in_cover_fires_and_does_not_advance(stage):
    table = stage([tanks("alpha", 10, 14.5, confidence="broken")], [SPENT_FOE, FAR], [COPSE])
    for kind, fields in (("withdraw", {}), ("move", {"path": [[10, 14.9]]})):
        with refused("DS-CONF-3"):
            table.order(kind, **fields)
    assert sides(table.fire(*MISS)) == [8, 8]


def test_with_no_cover_a_broken_unit_heads_home_and_stays_on_the_table(stage):
    table = stage([tanks("alpha", 10, 8, confidence="broken")], [SPENT_FOE, FAR])
    table.order("withdraw")
    assert table.at() == (10, 0) and table.unit("alpha-1").is_live


def routed(make=tanks, y=20, **state):
    return make("alpha", 10, y, state={"confidence": Confidence.ROUTED} | state)


def test_routed_armour_withdraws_and_fires_only_at_its_attackers(stage):
    red = [SPENT_FOE, tanks("other", 20, 30, state={"activated": True}), FAR]
    table = stage([routed(attacked_by={"foe": 0})], red, [COPSE | {"kind": "scrub"}])
    table.order("withdraw")
    assert table.at() == (10, 8)
    with refused("DS-CONF-4"):
        table.fire(target="other")
    assert sides(table.fire(*MISS)) == [8, 6]


def test_routed_infantry_only_run(stage):
    table = stage([routed(teams)], [teams("foe", 10, 22, state={"activated": True}), FAR])
    table.order("withdraw")
    assert table.at() == (10, 18) and table.waiting_for == ["red"]


@pytest.mark.parametrize(
    ("y", "state", "fate"), [(8, {}, "fled the table"), (20, {"immobilised": True}, "surrendered")]
)
def test_a_routed_unit_leaves_by_its_baseline_or_surrenders(stage, y, state, fate):
    table = stage([routed(y=y) | {"states": {1: state}}, teams("spare", 40, 5)])
    assert fate in table.order("withdraw").text
    assert table.unit("alpha").gone


def test_a_withdrawal_draws_opportunity_fire(stage):
    table = stage([routed()], [tanks("foe", 10, 35)])
    table.order("withdraw")
    assert "DS-OPP-1" in table.act("red", "opportunity_fire", MISS, unit="foe").rules


def test_a_rally_replaces_a_withdrawal_and_the_command_unit_can_rally_itself(stage):
    table = stage([routed() | {"command": True}])
    assert "DS-CONF-9" in table.order("rally", 5).rules
    assert (table.unit("alpha").confidence, table.at()) == (Confidence.BROKEN, (10, 20))
