"""Section 5 of the rules."""

from itertools import combinations
from math import dist

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from app.engine.table.shapes import length
from app.rules.stargrunt.field import field_of, in_integrity
from app.rules.stargrunt.formation import can_stand, going_of, relocated
from app.rules.stargrunt.movement import Move, allowance, snapped
from tests.support.portable import refused
from tests.support.staging import PINNED, Stage, alpha, foe, sizes
from tests.support.stargrunt import area, line, squad

WOUNDED = {1: "wounded"}


def band(kind):
    return area(kind, 0, 8, 30, 30)


def goes_exactly(table, inches):
    with refused("SG-MOVE-2"):
        table.move(10, table.centre()[1] + inches + 0.15)
    start = table.unit("alpha").centre
    entries = table.move(start[0], start[1] + inches)
    assert dist(start, table.unit("alpha").centre) == pytest.approx(inches, abs=0.02)
    return entries


@pytest.mark.parametrize(
    ("troops", "conditions", "inches"),
    [
        ("infantry", {}, 6),
        ("infantry", WOUNDED, 4),
        ("light-infantry", {}, 8),
        ("light-infantry", {1: "stabilised"}, 6),
        ("slow-power-armour", {}, 6),
        ("fast-power-armour", {}, 12),
        ("fast-power-armour", {1: "suit_disabled"}, 10),
        ("infantry", {1: "dead"}, 6),
    ],
)
def test_sg_move_1_the_base_move_and_its_die_are_a_rung_lower_with_casualties(stage, troops, conditions, inches):
    table = stage([alpha(troops=troops, conditions=conditions)])
    assert "SG-MOVE-1" in goes_exactly(table, inches).rules
    assert sizes(table.move(10, 40, 1, combat=True)) == [inches]


def test_sg_move_7_encumbrance_counts_once(stage):
    goes_exactly(stage([alpha(conditions=WOUNDED, traits=["packed"])]), 4)


@pytest.mark.parametrize(("second", "ends"), [(6, 25), (1, 20)])
def test_sg_move_2_example_4_a_combat_move_stops_at_its_goal_or_goes_the_whole_roll(stage, second, ends):
    table = stage([alpha()])
    assert "SG-MOVE-2" in table.move(10, 25, 4, combat=True).rules
    assert table.centre() == (10, 18)
    table.move(10, 25, second, combat=True)
    assert table.centre() == (10, ends)


def test_sg_move_2_a_combat_move_pays_for_terrain_and_shows_its_chance(stage):
    table = stage([alpha()], features=[band("rough")])
    assert table.preview("move", path=[[10, 14]], combat=True).chances == (("Gets there", 0.5),)
    table.move(10, 14, 3, combat=True)
    assert table.centre() == (10, 13)


def test_sg_move_3_a_reorganise_forms_a_column_that_moves_twice_as_far(stage):
    table = stage([alpha(size=6)])
    assert "SG-MOVE-3" in table.order("reorganise", travel=True).rules
    assert "SG-MOVE-3" in goes_exactly(table, 12).rules
    places = {figure.at for figure in table.unit("alpha").fit}
    assert places == {(x, y) for x in (9.5, 10.5) for y in (21, 22, 23)}


def test_sg_move_3_a_column_only_moves_until_it_reorganises(stage):
    table = stage([alpha(travelling=True)], [foe()])
    for kind, fields in [("fire", {"target": "foe"}), ("go_in_position", {}), ("move", {"combat": True})]:
        with refused("SG-MOVE-3"):
            table.order(kind, **fields)
    table.order("reorganise")
    assert "SG-FIRE-7" in table.fire(4, 1, 1).rules


@pytest.mark.parametrize("dice", [(4, 1, 1), (1, 2, 1)])
def test_sg_move_3_and_7_fire_at_a_column_is_a_rung_easier_and_gives_one_marker_hit_or_miss(stage, dice):
    table = stage([alpha()], [foe(y=26, travelling=True)])
    entries = table.fire(*dice, 8)
    assert (sizes(entries)[0], len(table.unit("foe").suppression)) == (4, 1)
    assert {"SG-MOVE-3", "SG-MOVE-7"} <= entries.rules


def test_sg_move_7_a_column_may_remove_suppression(stage):
    table = stage([alpha(travelling=True, state=PINNED)])
    table.order("remove_suppression", 3)
    assert not table.unit("alpha").suppression


@pytest.mark.parametrize(
    ("kind", "fields", "inches"),
    [
        ("scrub", {}, 6),
        ("rough", {}, 3),
        ("rough", {"troops": "slow-power-armour"}, 6),
        ("river", {}, 2),
        ("water", {"troops": "slow-power-armour"}, 2),
        ("water", {"traits": ["amphibious"]}, 3),
        ("building", {}, 3),
    ],
)
def test_sg_move_4_terrain_costs_one_two_or_three_an_inch(stage, kind, fields, inches):
    assert "SG-MOVE-4" in goes_exactly(stage([alpha(**fields)], features=[band(kind)]), inches).rules


@pytest.mark.parametrize("to", [(10, 14), (-0.1, 10)])
def test_sg_move_4_impassable_ground_and_the_side_of_the_table_stop_even_a_combat_move(stage, to):
    with refused("SG-MOVE-4"):
        stage([alpha()], features=[area("water", 0, 12, 30, 13)]).move(*to, combat=True)


@pytest.mark.parametrize(
    ("features", "inches"),
    [
        ([band("rough"), band("river")], 2),
        ([band("swamp"), line("road", (10, 0), (10, 40), width=2)], 6),
        ([line("wall", (0, 12), (30, 12))], 5),
        ([line("hedge", (0, 12), (30, 12)), line("wall", (0, 13), (30, 13))], 4),
    ],
)
def test_sg_move_6_the_dearest_terrain_counts_roads_override_it_and_walls_cost_an_inch(stage, features, inches):
    assert "SG-MOVE-6" in goes_exactly(stage([alpha()], features=features), inches).rules


def test_sg_move_6_the_cost_is_charged_along_the_waypoints_and_figures_keep_their_offsets(stage):
    table = stage([alpha(places=[(8.5, 10), (9.5, 10), (10.5, 10), (11.5, 10)])])
    with refused("SG-MOVE-2"):
        table.order("move", path=[[13, 10], [13, 13.1]])
    table.order("move", path=[[13, 10], [13, 13]])
    assert [figure.at for figure in table.unit("alpha").fit] == [(11.5, 13), (12.5, 13), (13.5, 13), (14.5, 13)]


def test_sg_move_6_figures_can_be_placed_in_integrity_about_a_centre_in_reach(stage):
    table = stage([alpha(size=2)], features=[area("water", 0, 15, 8, 20)])
    for places, rule in [
        ([(6.9, 12), (13.1, 12)], "SG-COV-1"),
        ([(7, 16), (9, 15)], "SG-MOVE-6"),
        ([(9, 16.1), (11, 16.1)], "SG-MOVE-2"),
    ]:
        with refused(rule):
            table.order("move", figures=dict(enumerate(places, 1)))
    table.order("move", figures={1: [9, 16], 2: [11, 16]})
    assert [figure.at for figure in table.unit("alpha").fit] == [(9, 16), (11, 16)]


def test_sg_move_6_a_squad_squeezes_on_to_a_causeway_and_spreads_out_beyond_it(stage):
    table = stage([alpha()], features=[area("water", 0, 13, 9.6, 18), area("water", 10.4, 13, 30, 18)])
    table.move(10, 15.5)
    assert all(9.6 < figure.at[0] < 10.4 for figure in table.unit("alpha").fit)
    table.move(10, 21)
    assert min(dist(one.at, other.at) for one, other in combinations(table.unit("alpha").fit, 2)) >= 1


def test_sg_move_5_each_fit_figure_carries_one_casualty_and_the_rest_are_left(stage):
    table = stage([alpha(size=5, conditions=dict.fromkeys((1, 2, 3), "wounded"))])
    entries = table.move(10, 13)
    assert [figure.left for figure in table.unit("alpha").figures[:3]] == [False, False, True]
    assert "SG-MOVE-5" in entries.rules
    assert "left 1 wounded" in entries.text


def test_sg_move_5_a_unit_that_leaves_its_wounded_moves_at_full_pace(stage):
    table = stage([alpha(conditions=WOUNDED)])
    (offer,) = (offer for offer in table.offers("move") if offer.leave_wounded)
    assert offer.label(table.field) == 'Move 6.0", leaving the wounded'
    table.order("move", path=offer.path, leave_wounded=True)
    assert not table.unit("alpha").carried


def test_sg_move_7_a_unit_passes_through_friends_but_keeps_an_inch_from_enemies(stage):
    table = stage([alpha(), squad("bravo", 10, 12)], [foe(y=16, size=1)])
    with refused("SG-MOVE-4"):
        table.move(10, 15.1)
    table.move(10, 14.9)
    assert all(dist(figure.at, (10, 16)) >= 1 for figure in table.unit("alpha").fit)


MIXED = [
    area("rough", 2, 2, 9, 9),
    {"kind": "water", "points": [[12, 3], [19, 6], [15, 11]]},
    {"kind": "light-woods", "points": [[3, 13], [9, 11], [11, 18], [4, 20]]},
    area("building", 17, 15, 21, 19),
    line("river", (0, 23), (12, 21), (26, 24), width=1.5),
    line("road", (11, 0), (12, 26), width=1),
    line("wall", (13, 13), (22, 12), (23, 20)),
]
SPOTS = st.tuples(st.floats(-3, 28), st.floats(-3, 28))
MOVERS = {
    "alpha": {},
    "laden": {"size": 8, "conditions": WOUNDED},
    "column": {"size": 7, "travelling": True},
    "suits": {"troops": "fast-power-armour"},
    "late": {"state": {"status": "to_enter"}},
}


@pytest.fixture(scope="module")
def crowded(sqlite, library):
    blue = [squad(key, 40 + 5 * n, 2, **fields) for n, (key, fields) in enumerate(MOVERS.items())]
    return Stage(sqlite, library, blue, [foe(14, 16), squad("other", 7, 10, 2), squad("third", 21, 8, 6)], MIXED)


@settings(max_examples=250, deadline=None, derandomize=True)
@given(st.sampled_from(list(MOVERS)), SPOTS, st.lists(SPOTS, min_size=1, max_size=4), st.booleans())
def test_the_server_accepts_every_snapped_move(crowded, key, start, waypoints, combat):
    unit, field = crowded.unit(key), crowded.field
    start = field.ground.clamped((start[0], start[1] % 3 if unit.status == "to_enter" else start[1]))
    unit = relocated(field, unit, start)
    game = replace(crowded.game, units=crowded.game.units | {key: unit})
    field, combat = field_of(game), combat and not unit.travelling

    path = snapped(field, unit, tuple(waypoints), allowance(field, unit, combat))
    if length((unit.centre, *path)) >= 0.1:
        posted = msgspec.json.decode(msgspec.json.encode(Move(key, path, combat)))
        after = crowded.question("blue").read(game, posted).arrival(field)
        assert dist(after.centre, path[-1]) < 0.02
        assert in_integrity(after.fit)
        if can_stand(field, "blue", going_of(field, unit), path[-1]):
            assert all(can_stand(field, "blue", going_of(field, unit), figure.at) for figure in after.fit)
