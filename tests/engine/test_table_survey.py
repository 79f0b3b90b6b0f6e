import math

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.table.shapes import length
from app.engine.table.survey import survey
from app.engine.table.terrain import Feature, Going, Relief, Tabletop, validate

X = math.inf
RELIEFS = (("wood", Relief(1, 1)), ("building", Relief(1)))
FOOT = Going(open=1, costs=(("wood", 2), ("river", 3), ("lake", X), ("road", 1)), tolls=(("wall", 1),), roads=("road",))
WHEELS = Going(
    open=2,
    costs=(("wood", X), ("river", X), ("lake", X), ("building", X), ("road", 1)),
    tolls=(("wall", X),),
    roads=("road",),
)


def box(kind, west, south, east, north, level=0):
    return Feature(kind=kind, points=((west, south), (east, south), (east, north), (west, north)), level=level)


def line(kind, width, *points):
    return Feature(kind=kind, points=points, width=width)


def table(*features):
    tabletop = Tabletop(width=72, depth=48, features=features)
    validate(tabletop)
    return survey(tabletop, RELIEFS)


WOOD = box("wood", 10, 10, 20, 20)
WALL = line("wall", 0.2, (5, 2), (5, 6), (5, 9))
RIVER = line("river", 2, (36, 0), (36, 48))
BRIDGE = line("road", 0.6, (33, 40.3), (39, 40.3))
LAKE = box("lake", 50, 4, 66, 14)
HOOK = Feature(kind="wood", points=((8, 28), (24, 28), (24, 40), (20, 40), (20, 32), (12, 32), (12, 40), (8, 40)))
PEN = line("wall", 0.2, (60, 20), (68, 20), (68, 26), (60, 26), (60, 20))
HILL = Feature(kind="hill", points=((42, 26), (50, 22), (58, 30), (52, 42), (44, 38)), level=1)
FIELD = table(
    *(WOOD, WALL, RIVER, BRIDGE, LAKE, HOOK, PEN, HILL),
    *(box("hill", 48, 29, 52, 33, 2), box("building", 26, 20, 29, 24), line("road", 1.5, (0, 23), (22, 14), (30, 3))),
)


def test_what_is_at_and_near_a_point():
    assert FIELD.at((10, 12)) == (WOOD,)
    assert FIELD.touching((6.1, 4), 1) == (WALL,)
    assert FIELD.touching((6.2, 4), 1) == ()
    assert [FIELD.level(p) for p in ((40, 30), (45, 30), (50, 30))] == [0, 1, 2]
    assert [FIELD.depth_in(p, WOOD) for p in ((9, 15), (11, 15), (15, 15))] == [0, 1, 5]


def test_a_wall_is_crossed_only_from_its_other_side():
    assert FIELD.crosses((0, 6), (5.5, 6), WALL)
    assert not FIELD.crosses((9, 6), (5.5, 6), WALL)
    assert not FIELD.crosses((0, 10), (9, 10), WALL)


def test_the_nearest_place_in_or_beside_a_feature():
    assert FIELD.nearest_in(WOOD, (0, 12), 0.5) == (10.5, 12)
    assert FIELD.nearest_in(WOOD, (14, 12), 0.5) == (14, 12)
    assert FIELD.nearest_in(WOOD, (0, 12), 9) == (15, 15)
    assert FIELD.nearest_in(WALL, (9, 4), 0.5) == (5.6, 4)


def test_the_outline_of_a_pen_leaves_its_middle_empty():
    assert FIELD.outline(WOOD) == WOOD.points
    assert shapely.Polygon(FIELD.outline(PEN)).area == pytest.approx(28 * 0.2, abs=0.1)


@pytest.mark.parametrize(
    ("a", "b", "blocker"),
    [
        ((0, 15), (30, 15), WOOD),
        ((0, 15), (11, 15), None),
        ((0, 15), (11.1, 15), WOOD),
        ((0, 15), (19.5, 15), WOOD),
        ((14, 15), (15, 15), WOOD),
        ((0, 10.5), (30, 10.5), WOOD),
        ((0, 20), (20, 0), None),
        ((0, 5), (9, 5), None),
        ((16, 36), (11.5, 36), None),
        ((25, 36), (11.5, 36), HOOK),
        ((27, 22), (33, 22), None),
    ],
)
def test_sight_on_the_flat(a, b, blocker):
    assert FIELD.blocker(a, b) == blocker


@pytest.mark.parametrize(
    ("near", "top", "far", "blocked"),
    [(0, 1, 0, True), (1, 1, 0, True), (2, 1, 0, False), (1, 1, 1, False), (1, 2, 1, True), (2, 2, 1, True)],
)
@pytest.mark.parametrize("kind", ["hill", "wood", "building"])
def test_a_top_blocks_if_above_the_lower_end_and_not_below_the_higher(kind, near, top, far, blocked):
    ground = box("hill", 20, 0, 30, 9, top if kind == "hill" else top - 1)
    ends = box("hill", 0, 0, 9, 9, near), box("hill", 40, 0, 49, 9, far)
    assert bool(table(*ends, ground, box(kind, 22, 2, 28, 8)).blocker((5, 5), (45, 5))) is blocked


def test_a_hill_hides_nothing_from_those_on_it_but_its_summit_does():
    assert FIELD.blocker((44, 27), (70, 27)) is None
    assert FIELD.blocker((44, 31), (70, 31)).level == 2


def test_no_height_sees_into_the_heart_of_a_wood():
    field = table(WOOD, box("hill", 30, 10, 40, 20, 3))
    assert field.blocker((35, 15), (15, 15)) == WOOD
    assert field.blocker((35, 15), (5, 15)) is None


def test_smoke_blocks_what_passes_through_it():
    cloud = (5, 44), 1
    assert FIELD.blocker((0, 44), (9, 44), (cloud,)) == cloud
    assert FIELD.blocker((0, 45), (9, 45), (cloud,)) is None


@pytest.mark.parametrize(
    ("path", "foot", "wheels"),
    [
        (((8, 11), (12, 11)), 6, X),
        (((8, 11), (10, 11)), 2, X),
        (((8, 12), (12, 8)), 32**0.5, 2 * 32**0.5),
        (((34, 30), (38, 30)), 8, X),
        (((34, 40.3), (38, 40.3)), 4, 4),
        (((3, 6), (7, 6)), 5, X),
        (((3, 4), (5, 4), (7, 4)), 5, X),
        (((1, 1), (-1, 1)), X, X),
        (((51, 9), (48, 9)), 3, 6),
        (((51, 9), (68, 9)), X, X),
        (((1, 1),), 0, 0),
    ],
)
def test_costs(path, foot, wheels):
    assert (FIELD.cost(path, FOOT), FIELD.cost(path, WHEELS)) == pytest.approx((foot, wheels))


def test_the_dearest_terrain_counts_and_a_road_opens_a_wall():
    assert table(WOOD, box("river", 12, 10, 14, 20)).cost(((11, 15), (15, 15)), FOOT) == 10
    assert table(WALL, line("road", 1, (0, 4), (9, 4))).cost(((3, 4), (7, 4)), WHEELS) == 4


def test_a_circle_can_be_left_but_not_entered():
    enemy = (((5, 44), 1),)
    assert FIELD.cost(((5.5, 44), (8, 44)), FOOT, enemy) == 2.5
    assert FIELD.cost(((5.5, 44), (2, 44)), FOOT, enemy) == X
    assert FIELD.cut(((1, 44), (9, 44)), FOOT, 12, enemy) == ((1, 44), (4, 44))


@pytest.mark.parametrize(
    ("path", "going", "allowance", "kept"),
    [
        (((8, 11), (30, 11)), FOOT, 6, ((8, 11), (12, 11))),
        (((8, 11), (30, 11)), WHEELS, X, ((8, 11), (9.99, 11))),
        (((1, 1), (3, 1), (3, 20)), FOOT, 6, ((1, 1), (3, 1), (3, 5))),
        (((3, 4), (9, 4)), FOOT, 2.5, ((3, 4), (4.99, 4))),
        (((3, 4), (9, 4)), FOOT, 4, ((3, 4), (6, 4))),
        (((2, 1), (-9, 1)), FOOT, 6, ((2, 1), (0, 1))),
        (((2, 1), (X, 1)), FOOT, 6, ((2, 1),)),
        (((2, 1), (4, 1)), FOOT, 0, ((2, 1),)),
    ],
)
def test_cuts(path, going, allowance, kept):
    assert FIELD.cut(path, going, allowance) == kept


def test_reach_is_short_where_the_going_is_slow():
    assert FIELD.reach((8, 12), FOOT, 4, rays=4) == ((8, 16), (11, 12), (8, 8), (4, 12))


def test_a_route_finds_a_narrow_bridge():
    path = FIELD.route((30, 10), (42, 10), WHEELS)
    assert FIELD.cost(path, WHEELS) < 135
    assert len(path) <= 7


def test_a_route_is_straight_in_the_open_and_bends_round_an_enemy():
    assert FIELD.route((1, 44), (20, 44), FOOT) == ((1, 44), (20, 44))
    assert 19 < length(FIELD.route((1, 44), (20, 44), FOOT, (((10, 44), 1.5),))) < 21


@pytest.mark.parametrize("goal", [(55, 9), (64, 23), (80, 1)])
def test_there_is_no_route_into_a_lake_or_a_pen_or_off_the_table(goal):
    assert FIELD.route((44, 18), goal, WHEELS) is None


# Whole numbers land on borders and corners, where mistakes hide.
points = st.tuples(st.integers(0, 72), st.integers(0, 48)) | st.tuples(st.floats(0, 72), st.floats(0, 48))
goings = st.sampled_from([FOOT, WHEELS])
circles = st.lists(st.tuples(points, st.floats(0.5, 6)), max_size=3).map(tuple)
allowances = st.floats(0, 60)


@settings(deadline=None, max_examples=60)
@given(st.lists(points, min_size=1, max_size=4).map(tuple), goings, allowances, circles)
def test_every_cut_is_affordable(path, going, allowance, keep_out):
    kept = FIELD.cut(path, going, allowance, keep_out)
    assert kept[0] == path[0]
    assert FIELD.cost(kept, going, keep_out) <= allowance
    assert FIELD.cut(kept, going, allowance, keep_out) == kept


@settings(deadline=None, max_examples=60)
@given(points, goings, allowances, circles)
def test_every_point_of_the_outline_is_reachable(start, going, allowance, keep_out):
    for end in FIELD.reach(start, going, allowance, keep_out, rays=24):
        assert FIELD.cost((start, end), going, keep_out) <= allowance
        assert FIELD.passable(end, going) or not FIELD.passable(start, going)


@settings(deadline=None, max_examples=60)
@given(points, points, circles)
def test_sight_is_symmetric(a, b, screens):
    assert FIELD.blocker(a, b, screens) == FIELD.blocker(b, a, screens)


@settings(deadline=None, max_examples=60)
@given(points, points, goings, circles)
def test_a_route_is_passable(start, goal, going, keep_out):
    path = FIELD.route(start, goal, going, keep_out)
    if path:
        assert (path[0], path[-1]) == (start, goal)
        assert FIELD.cost(path, going, keep_out) < X
    else:
        assert not FIELD.passable(goal, going) or FIELD.cost((start, goal), going, keep_out) == X


@settings(deadline=None, max_examples=60)
@given(*[st.tuples(st.integers(0, 30), st.integers(24, 44))] * 2)
def test_the_cost_of_a_wood_agrees_with_shapely(a, b):
    inside = shapely.LineString([a, b]).intersection(shapely.Polygon(HOOK.points)).length
    assert table(HOOK).cost((a, b), FOOT) == pytest.approx(math.dist(a, b) + inside, abs=1e-5)


def test_a_road_does_not_count_at_a_break_unless_it_is_mended():
    pit, plank = box("lake", 4, 9, 6, 11), line("plank", 1, (3.5, 10), (6.5, 10))
    going = Going(open=2, costs=(("lake", X), ("road", 1), ("plank", 1)), roads=("road", "plank"))
    cut = Going(open=2, costs=going.costs, roads=going.roads, breaks=(pit,), mends=("plank",))
    road, along = line("road", 1, (0, 10), (20, 10)), ((0, 10), (10, 10))
    tables = [survey(Tabletop(width=20, depth=20, features=(road, pit, *more)), ()) for more in ((), (plank,))]
    assert [tables[0].cost(along, going), tables[0].cost(along, cut), tables[1].cost(along, cut)] == [10, X, 10]
