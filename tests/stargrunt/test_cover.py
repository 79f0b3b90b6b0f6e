"""Integrity, sight and cover."""

import pytest

from app.rules.stargrunt.vehicles.state import Vehicle
from tests.support.armour import vehicle
from tests.support.portable import refused
from tests.support.staging import PINNED, alpha, foe, sizes
from tests.support.stargrunt import area, line, squad

ROW = [(7, 18), (9, 18), (11, 18), (13, 18)]
MISS = (4, 1, 1)


def range_die(stage, features, target=None, firer=None):
    return sizes(stage([firer or alpha()], [target or foe(places=ROW)], features).fire(*MISS))[0]


def can_fire(table):
    return bool(table.offers("fire"))


@pytest.mark.parametrize(
    ("xs", "together"),
    [
        ((7, 13), True),
        ((7, 13.1), False),
        ((6, 8, 10, 12, 14), True),
        ((6, 8, 10, 12, 14.1), False),
        ((5, 6, 14, 15), False),
    ],
)
def test_sg_cov_1_and_2_integrity_is_a_6_inch_circle_or_one_chain_of_2_inch_links(stage, xs, together):
    table = stage([alpha(size=len(xs), places=[(x, 10) for x in xs])])
    assert ({offer.kind() for offer in table.offers()} == {"reorganise"}) != together


def test_sg_cov_1_a_disorganised_unit_reorganises_before_anything_else(stage):
    table = stage([alpha(size=2, places=[(5, 10), (15, 10)])])
    with refused("SG-COV-1"):
        table.move(10, 12)
    assert {"SG-COV-1", "SG-COV-2"} <= table.order("reorganise").rules
    assert "SG-MOVE-2" in table.move(14, 12).rules


def test_sg_cov_2_it_may_remove_suppression_first(stage):
    table = stage([alpha(size=2, places=[(5, 10), (15, 10)], state=PINNED)])
    table.order("remove_suppression", 3)
    assert {offer.kind() for offer in table.offers()} == {"reorganise"}


@pytest.mark.parametrize(("east", "seen"), [(10, True), (11, False)])
def test_sg_cov_3_a_unit_is_seen_if_half_its_figures_are(stage, east, seen):
    table = stage([alpha()], [foe(places=ROW)], [area("building", 0, 14, east, 15)])
    if seen:
        assert {"SG-COV-3", "SG-COV-8"} <= table.fire(*MISS).rules
    else:
        with refused("SG-COV-3"):
            table.fire()


@pytest.mark.parametrize(
    ("features", "seen"),
    [
        ([area("hill", 0, 13, 30, 15, level=1)], False),
        ([area("light-woods", 0, 13, 30, 15)], False),
        ([area("bushes", 0, 13, 30, 15), line("wall", (0, 12), (30, 12))], True),
        ([area("hill", 0, 5, 30, 15, level=1)], True),
        ([area("hill", 0, 5, 30, 12, level=1), area("building", 0, 13, 30, 15)], False),
        ([area("hill", 0, 5, 30, 12, level=2), area("building", 0, 13, 30, 15)], True),
        ([area("building", 5, 5, 15, 14)], True),
    ],
)
def test_sg_cov_8_a_top_blocks_if_it_is_above_the_lower_end_and_not_below_the_higher(stage, features, seen):
    assert can_fire(stage([alpha(), squad("bravo", 10, 14)], [foe()], features)) == seen


@pytest.mark.parametrize(
    ("feature", "die"),
    [
        (area("bushes", 0, 16, 30, 22), 6),
        (area("rocks", 0, 16, 30, 22), 8),
        (area("scrub", 0, 16, 30, 22), 4),
        (line("hedge", (0, 17), (30, 17)), 6),
        (line("wall", (0, 16.8), (30, 16.8)), 8),
        (line("wall", (0, 16.7), (30, 16.7)), 4),
        (line("wall", (0, 19), (30, 19)), 4),
        (line("trench", (0, 18), (30, 18), width=1), 8),
    ],
)
def test_sg_cov_4_and_9_cover_is_touched_within_an_inch_and_a_wall_must_lie_across_the_fire(stage, feature, die):
    assert range_die(stage, [feature]) == die


@pytest.mark.parametrize(
    ("features", "die"),
    [
        ([area("rocks", 0, 17.5, 11.5, 19)], 8),
        ([area("rocks", 0, 17.5, 9.5, 19)], 4),
        ([area("rocks", 0, 17.5, 9.5, 19), area("bushes", 10.5, 17.5, 11.5, 19)], 6),
    ],
)
def test_sg_cov_5_and_9_a_unit_has_the_best_cover_that_more_than_half_reach(stage, features, die):
    assert range_die(stage, features) == die


def test_sg_cov_6_a_wood_is_soft_cover_for_an_inch_and_then_hides_both_ways(stage):
    assert range_die(stage, [area("light-woods", 0, 17, 30, 30)]) == 6
    table = stage([alpha()], [foe(places=ROW)], [area("light-woods", 0, 16.9, 30, 30)])
    with refused("SG-COV-6"):
        table.fire()
    table.act("blue", "finish_turn")
    with refused("SG-COV-6"):
        table.fire(unit="foe", target="alpha")


def test_sg_cov_7_cover_shifts_range_and_armour_but_position_only_range(stage):
    table = stage([alpha()], [foe(state={"in_position": True})], [area("rocks", 0, 15, 30, 22)])
    entries = table.fire(1, 5, 5, 1, 1, 1, 8)
    assert sizes(entries) == [10, 8, 8, 4, 10, 10, 8]
    assert {"SG-COV-4", "SG-COV-5", "SG-COV-7", "SG-COV-9"} <= entries.rules


def test_sg_cov_9_with_no_firer_any_cover_that_is_touched_counts(stage):
    table = stage([alpha(size=1)], features=[line("wall", (0, 9), (30, 9))])
    table.order("go_in_position", 3)
    assert table.unit("alpha").in_position


def test_sg_cov_10_and_11_an_action_lays_three_clouds_6_inches_ahead_that_block_sight(stage):
    table = stage([alpha(traits=["smoke"])], [foe(y=24)])
    assert {"SG-COV-10", "SG-COV-11"} <= table.order("lay_smoke").rules
    assert (table.game.progress.smoke, table.actions_left) == (((8, 16), (10, 16), (12, 16)), 1)
    with refused("SG-COV-3"):
        table.fire()


@pytest.mark.parametrize(("fields", "rule"), [({}, "SG-COV-10"), ({"traits": ["smoke"], "state": PINNED}, "SG-SUP-2")])
def test_sg_cov_11_smoke_needs_dischargers_and_no_suppression(stage, fields, rule):
    with refused(rule):
        stage([alpha(**fields)]).order("lay_smoke")


@pytest.mark.parametrize(
    ("foe_at", "wreck_at", "die"),
    [((10, 17), (10, 15), 8), ((10, 17), (10, 19), 4), ((10, 17), (12, 17), 4), ((10, 18), (10, 13), 4)],
)
def test_sg_veh_6_a_wreck_is_hard_cover_only_close_by_and_toward_the_firer(stage, foe_at, wreck_at, die):
    wrecked = {"status": "gone", "vehicle": Vehicle(design="apc", wrecked=True)}
    x, y = foe_at
    table = stage(
        [alpha()], [foe(x, y, 2, places=[(x - 0.5, y), (x + 0.5, y)]), vehicle("hulk", *wreck_at, state=wrecked)]
    )
    assert sizes(table.fire(4, 1, 1))[0] == die
