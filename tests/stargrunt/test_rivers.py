"""SG-MOVE-4: a river can be crossed but not followed. This one is 2" wide, and runs north along x = 20."""

from math import inf

import pytest

from app.engine.table.shapes import bearing, mean, moved, rounded
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.formation import going_of, pace_of
from app.rules.stargrunt.movement import snapped
from tests.support.armour import vehicle
from tests.support.portable import refused
from tests.support.staging import alpha
from tests.support.stargrunt import area, line
from tests.support.table import Table

RIVER = line("river", (20, -1), (20, 49), width=2)


@pytest.mark.parametrize("river", [RIVER, area("river", 19, -1, 21, 49)])
def test_sg_move_4_a_unit_can_halt_in_a_river_and_go_on_across_but_not_along(stage, river):
    table = stage([alpha(18, 10)], features=[river])
    table.move(19.6, 10)
    with refused("SG-MOVE-4"):
        table.move(19.6, 11)
    table.move(22, 10)
    assert table.centre() == (22, 10)


def test_sg_move_6_a_crossing_may_slant_for_up_to_three_widths(stage):
    table = stage([alpha()], features=[RIVER])
    going = going_of(table.field, table.unit("alpha"))
    costs = [table.field.ground.cost(((19, 10), (21, north)), going) for north in (15.6, 15.7)]
    assert costs == [pytest.approx(3 * 5.946, abs=0.01), inf]


def test_sg_move_6_a_road_along_a_river_can_be_followed(stage):
    table = stage([alpha(20, 10)], features=[RIVER, line("road", (20, 0), (20, 30), width=1)])
    table.move(20, 16)
    assert table.centre() == (20, 16)


def test_sg_move_6_an_amphibious_unit_can_follow_a_river(stage):
    table = stage([alpha(20, 10, traits=["amphibious"])], features=[RIVER])
    table.move(20, 12)
    assert table.centre() == (20, 12)


def test_sg_move_6_a_grav_vehicle_can_follow_a_river_and_a_tracked_one_cannot(stage):
    designs = stage([alpha()]).game.setup.designs
    grav, tracked = (next(key for key in designs if designs[key].going == going) for going in ("grav", "tracked"))
    table = stage([vehicle("alpha", 20, 10, grav), vehicle("bravo", 20, 4, tracked)], features=[RIVER])
    with refused("SG-MOVE-4"):
        table.move(20, 6, unit="bravo")
    table.move(20, 22)
    assert table.centre() == (20, 22)


@pytest.mark.parametrize("x", [18.9, 19, 20, 20.9])
def test_sg_move_4_snapped_moves_reach_and_routes_all_keep_to_the_rule(stage, x):
    table = stage([alpha(x, 10)], features=[line("river", (20, -1), (20, 12), (26, 20), (20, 49), width=2)])
    field, unit = table.field, table.unit("alpha")
    ground, going, start = field.ground, going_of(field, unit), unit.centre
    assert all(ground.cost((start, end), going) <= 6 for end in ground.reach(start, going, 6))
    for heading in range(0, 360, 5):
        if path := snapped(field, unit, (moved(start, heading, 1), moved(start, heading + 20, 9)), 6):
            assert table.checked("move", path=path).path == path
    for goal in ((20, 2), (26, 20), (30, 30)):
        assert ground.cost(ground.route(start, goal, going), going) < inf


@pytest.mark.parametrize("scenario", ["farm-patrol", "ridge-assault", "depot-raid"])
def test_sg_move_4_every_reach_of_a_bundled_stream_can_be_crossed_on_foot(sqlite, library, scenario):
    field = field_of(Table(sqlite, library, scenario).game)
    going = going_of(field, next(unit for unit in field.units.values() if pace_of(field, unit).going == "infantry"))
    (river,) = (each for each in field.setup.table.features if each.kind == "river")
    assert "river" in going.crossed_only
    for ends in zip(river.points, river.points[1:], strict=False):
        for slant in (60, 90, 120):
            banks = (moved(mean(ends), bearing(*ends) + slant + turn, river.width) for turn in (0, 180))
            assert field.ground.cost(tuple(rounded(field.ground.clamped(at)) for at in banks), going) < inf
