"""Costing a path, wood edges, streams, gaits, integrity and planning a unit's move."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from app.engine.errors import Refusal
from app.engine.questions import as_json
from app.engine.views import view
from tests.support.dirtside import FAR, MISS, refused, sides, spread, tanks, teams, unit
from tests.support.replay import SOAK
from tests.support.stargrunt import area, line

GEV, GRAV, WALKER = ({"mobility": kind} for kind in ("fast-gev", "grav", "combat-walker"))
WOOD = area("dense-woods", 5, 15, 15, 25)


def go(table, *points, element="alpha-1", **fields):
    return table.order("move", paths={element: [list(point) for point in points]}, **fields)


def test_poor_going_is_totalled_before_it_is_rounded_up(stage):
    strips = [area("rough", 5, 11, 15, 11.4), area("rough", 5, 12, 15, 12.4), area("light-woods", 5, 13, 15, 13.3)]
    table = stage([tanks("alpha", 10, 10)], features=strips)
    # 0.8" poor costs 2 and 0.3" difficult 3, which leaves 7" of open ground.
    with refused("DS-MOVE-2", "12.2 of its 12"):
        go(table, (10, 18.3))
    assert "DS-MOVE-5" in table.move(10, 40).rules
    assert table.at() == (10, 18.1)


def test_factors_that_do_not_buy_a_whole_inch_of_poor_going_are_lost(stage):
    table = stage([tanks("alpha", 10, 10)], features=[area("rough", 5, 13, 15, 30)])
    table.move(10, 40)
    assert table.at() == (10, 17)


@pytest.mark.parametrize(("gait", "inches"), [("normal", 15), ("travel", 30)])
def test_easy_going_needs_travel_mode(stage, gait, inches):
    table = stage([tanks("alpha", 10, 2, design=GEV)])
    table.move(10, 47, gait=gait)
    assert table.at() == (10, 2 + inches)


def test_travel_mode_excludes_fire_before_and_after_and_a_unit_under_fire(stage):
    red = [tanks("foe", 10, 20, state={"activated": True})]
    table = stage([tanks("alpha", 10, 10, 2)], red)
    go(table, (9, 11), gait="travel")
    with refused("DS-MOVE-2"):
        table.fire()
    table = stage([tanks("alpha", 10, 10)], red)
    table.fire(*MISS)
    for staged in (table, stage([tanks("alpha", 10, 10, state={"under_fire": True})])):
        with refused("DS-MOVE-2"):
            staged.move(10, 12, gait="travel")


def test_only_a_combat_walker_runs_and_that_is_all_it_does(stage):
    with refused("DS-MOVE-4"):
        stage([tanks("alpha", 10, 2)]).move(10, 40, gait="run")
    table = stage([tanks("alpha", 10, 2, design=WALKER)])
    assert "DS-MOVE-4" in table.move(10, 40, gait="run").rules
    assert table.at() == (10, 26) and table.waiting_for == ["red"]


def test_a_vehicle_enters_the_edge_of_a_barred_wood_as_poor_going(stage):
    table = stage([tanks("alpha", 10, 10)], features=[WOOD])
    with refused("DS-MOVE-3"):
        go(table, (10, 16.1))
    assert "up to 7 of 12" in table.preview("move", path=[[10, 20]]).notes[0][0]
    assert "DS-MOVE-4" in table.move(10, 20).rules
    assert table.at() == (10, 16)


def test_a_wood_edge_is_one_stretch_whatever_else_begins_in_it(stage):
    table = stage([tanks("alpha", 10, 10)], features=[WOOD, area("hill", 5, 15.4, 15, 30)])
    go(table, (10, 15.2), (10, 15.9))
    assert table.at() == (10, 15.9)


def test_from_a_wood_edge_the_only_way_is_out(stage):
    table = stage([tanks("alpha", 10, 15.8)], features=[WOOD])
    for goal in ((10, 26), (13, 15.8), (4, 15.8)):
        with refused("DS-MOVE-3"):
            go(table, goal)
    table.move(10, 0)
    assert table.at() == (10, 5)


def test_a_thin_wood_cannot_be_crossed_by_its_edges(stage):
    with refused("DS-MOVE-3"):
        go(stage([tanks("alpha", 10, 10)], features=[area("dense-woods", 5, 12, 15, 12.5)]), (10, 14))


def test_a_stream_is_crossed_and_not_followed(stage):
    table = stage([tanks("alpha", 10, 10, design=GRAV)], features=[line("stream", (0, 12), (40, 12), width=1)])
    with refused("DS-MOVE-3"):
        go(table, (10, 12), (12, 12), (14, 12), (14, 13))
    go(table, (10, 14))
    assert table.at() == (10, 14)


def test_foot_always_make_an_inch(stage):
    table = stage([teams("alpha", 10, 11.5)], features=[line("stream", (0, 12), (40, 12), width=1)])
    with refused("DS-MOVE-2"):
        go(table, (10, 12.6))
    table.move(10, 20)
    assert table.at() == (10, 12.5)


def test_a_planned_move_finds_the_ford(stage):
    river = [line("stream", (-1, 12), (73, 12), width=1), line("ford", (13, 11), (13, 13), width=1.5)]
    table = stage([tanks("alpha", 12, 10.5, design={"mobility": "low-wheeled"})], features=river)
    table.move(12, 14)
    assert table.unit("alpha-1").at[1] > 12.5


def test_a_move_keeps_to_the_table_and_clear_of_enemies_and_ends_clear_of_all(stage):
    table = stage([tanks("alpha", 5, 10), teams("pal", 5, 8)], [tanks("foe", 5.4, 14, state={"activated": True})])
    for goal in ((-1, 10), (5, 16), (5, 8.2)):
        with refused("DS-GEN-2"):
            go(table, goal)
    go(table, (5, 6))
    assert table.at() == (5, 6)


def test_turning_is_free_and_an_element_otherwise_faces_the_way_it_went(stage):
    table = stage([tanks("alpha", 10, 10, 2)])
    assert table.order("move", facings={"alpha-1": 200}).rules == {"DS-MOVE-6"}
    go(table, (11.9, 10), element="alpha-2")
    assert [(table.unit(key).facing, table.unit(key).spent) for key in ("alpha-1", "alpha-2")] == [(200, 0), (90, 1)]


def test_evasion_takes_the_whole_unit_three_quarters_of_its_move_and_good_going(stage):
    with refused("DS-MOVE-7"):
        stage([tanks("alpha", 10, 10)]).move(10, 40, gait="evade")
    table = stage([tanks("alpha", 10, 10, design=GEV)], features=[area("scrub", 12, 5, 14, 15)])
    for goal in ((10, 21.2), (22, 10)):
        with refused("DS-MOVE-7"):
            go(table, goal, gait="evade")
    assert {"DS-MOVE-7", "DS-MOVE-8"} <= go(table, (10, 21.25), gait="evade").rules
    assert table.unit("alpha").evading and table.waiting_for == ["red"]
    table.next_turn()
    assert table.unit("alpha").evading
    table.order("activate")
    assert not table.unit("alpha").evading


def test_an_element_cannot_evade_out_of_poor_going(stage):
    table = stage([tanks("alpha", 10, 10, design=GEV)], features=[area("scrub", 5, 5, 15, 10.5)])
    with refused("DS-MOVE-7"):
        go(table, (10, 22), gait="evade")


@pytest.mark.parametrize(("kind", "link"), [({}, 3), ({"troops": "powered"}, 2)])
def test_a_unit_ends_its_move_as_one_chain(stage, kind, link):
    table = stage([spread("alpha", [(10, 10), (11, 10), (12, 10), (13, 10)], **kind)])
    with refused("DS-UNIT-5"):
        table.order("move", paths={"alpha-3": [[11.1 + link, 10]], "alpha-4": [[12.1 + link, 10]]})
    table.order("move", paths={"alpha-3": [[11 + link, 10]], "alpha-4": [[12 + link, 10]]})
    assert table.at("alpha-3") == (11 + link, 10)


def test_a_disorganised_unit_fires_as_usual_and_moves_only_to_close_up(stage):
    table = stage([spread("alpha", [(10, 10), (20, 10)])], [tanks("foe", 15, 20, state={"activated": True})])
    assert sides(table.fire(*MISS * 2)) == [8, 10] * 2
    with refused("DS-UNIT-5"):
        table.order("move", paths={"alpha-1": [[10, 12]], "alpha-2": [[20, 12]]})
    go(table, (11, 10))
    assert table.at() == (11, 10)


def test_postures_cost_half_the_bmf_need_high_ground_or_a_building_and_end_with_a_move(stage):
    ground = [area("hill", 5, 5, 10, 15), area("building", 11.4, 9, 12.4, 11)]
    alpha = spread("alpha", [(9, 10), (11, 10), (11, 12.5)])
    table = stage([alpha], [tanks("foe", 9, 30, state={"activated": True})], ground)
    with refused("DS-LOS-5"):
        table.order("take_posture", elements=["alpha-3"])
    table.order("take_posture", posture="turret_down")
    assert [table.unit(f"alpha-{n}").spent for n in (1, 2, 3)] == [6, 6, 0]
    with refused("DS-LOS-5"):
        table.fire(shots=[{"element": "alpha-1", "target": "foe-1"}])
    table.order("move", facings={"alpha-1": 90})
    assert [table.unit(f"alpha-{n}").posture for n in (1, 2)] == [None, "turret_down"]


@pytest.mark.parametrize(
    ("features", "seen"),
    [
        ([area("hill", 5, 14, 15, 16)], False),
        ([area("urban", 5, 14, 15, 14.5)], False),
        ([area("building", 9, 14, 11, 15)], False),
        ([area("ruin", 9, 14, 11, 15), area("scrub", 5, 16, 15, 18)], True),
        ([area("hill", 5, 5, 15, 12), area("dense-woods", 5, 14, 15, 16)], True),
        ([area("hill", 5, 5, 15, 12), area("hill", 5, 14, 15, 16)], False),
        ([area("mountain", 5, 5, 15, 12), area("hill", 5, 14, 15, 16), area("urban", 5, 14, 15, 16)], True),
        ([area("hill", 5, 5, 15, 12), area("hill", 5, 14, 15, 16), area("hill", 5, 18, 15, 22)], True),
        ([area("light-woods", 5, 19, 15, 25)], True),
        ([area("light-woods", 5, 18.9, 15, 25), area("mountain", 5, 5, 15, 12)], False),
        ([area("urban", 5, 5, 15, 11.1)], False),
    ],
)
def test_sight_over_and_into_terrain(stage, features, seen):
    table = stage([tanks("alpha", 10, 10)], [tanks("foe", 10, 20)], features)
    assert bool(table.offers("fire")) == seen
    if not seen:
        with refused("DS-LOS-1"):
            table.fire()


@pytest.mark.parametrize(
    ("feature", "dice"),
    [(area("building", 10.5, 19, 12, 21), 3), (area("building", 10.6, 19, 12, 21), 2), (area("hill", 5, 5, 15, 25), 2)],
)
def test_cover_from_a_building_needs_contact_and_a_crest_a_lower_firer(stage, feature, dice):
    entries = stage([tanks("alpha", 10, 10)], [tanks("foe", 10, 20)], [feature]).fire(*[1] * dice)
    assert ("DS-LOS-4" in entries.rules, "DS-LOS-2" in entries.rules) == (dice == 3, feature["kind"] == "hill")


def random_battle(rng):
    def spot(reach):
        return [round(20 + rng.uniform(-reach, reach), 1) for _ in "xy"]

    features = [line(kind, spot(18), spot(6), spot(18), width=1) for kind in ("stream", "road")]
    for kind in rng.choices(
        ["rough", "light-woods", "dense-woods", "swamp", "urban", "hill", "water", "building"], k=9
    ):
        (x, y), size = spot(12), rng.uniform(1.5, 6)
        corners = [(x, y), (x + size, y + rng.random()), (x + size - rng.random(), y + size), (x - 1, y + size - 1)]
        features.append({"kind": kind, "points": [[round(a, 2), round(b, 2)] for a, b in corners]})
    kinds = ["low-wheeled", "high-wheeled", "fast-tracked", "fast-gev", "grav", "combat-walker"]
    groups = [{"count": rng.randint(1, 5), "design": {"mobility": rng.choice(kinds)}}]
    groups += [{"count": 3, "troops": rng.choice(["line", "powered"])}] * (rng.random() < 0.3)
    alpha = unit("alpha", *spot(3), *groups, formation="close", states={1: {"damaged": rng.random() < 0.3}})
    return [alpha, tanks("pal", *spot(10), 3)], [tanks("foe", *spot(10), 3, state={"activated": True}), FAR], features


@pytest.mark.parametrize("seed", range(SOAK * 12))
def test_every_planned_move_passes_its_own_check_and_ends_where_it_said(stage, seed):
    rng = Random(seed)
    table = stage(*random_battle(rng))
    question, seen, planned = table.question("blue"), view(table.game, "blue"), []
    for _ in range(10):
        path = [[rng.uniform(-2, 42), rng.uniform(-2, 42)] for _ in range(rng.randint(1, 3))]
        shape, gait = rng.choice(["keep", "line", "column", "close"]), rng.choice(["normal", "travel"])
        try:
            planned.append(as_json(table.checked("move", path=path, formation=shape, gait=gait)))
        except Refusal as refusal:
            assert "would stay where it is" in refusal.detail
    assert [as_json(question.read(seen, order)) for order in planned] == planned
    for order in planned[:1]:
        table.act("blue", order.pop("type"), **order)
        assert {key: list(table.unit(key).at) for key in order["paths"]} == {
            k: p[-1] for k, p in order["paths"].items()
        }
        pairs = combinations(table.field.on_table, 2)
        assert all(dist(a.at, b.at) >= 0.25 for a, b in pairs if {a.id, b.id} & set(order["paths"]))
