from app.engine.page.deployment import into_zone
from app.engine.page.layout import METRES, Layout
from app.engine.page.moves import Mover, draw_reach, steps
from app.engine.page.scene import Scene
from app.engine.table.survey import survey
from app.engine.table.terrain import Feature, Going, Tabletop

POND = Feature(kind="pond", points=((8, 8), (12, 8), (12, 12), (8, 12)))
YARD = Tabletop(width=30, depth=20, features=(POND,))
WALKER = Mover(survey(YARD, ()), (5, 10), Going(open=1, costs=(("pond", float("inf")),)), allowances=(4, 15))


def a_scene():
    return Scene(layout=Layout(YARD, METRES), phase="", armies=[], counters={})


def test_the_ruler_and_the_arrows_speak_the_games_unit_of_length():
    scene = a_scene()
    scene.measure({"from": "0,0", "upto": "3,4"}, lambda start, end: "a van")
    assert scene.measured == "5.0\N{NO-BREAK SPACE}m, sight blocked by a van."
    assert steps(scene, {}, (5, 5))[1].label == "A metre north"


def test_a_drag_goes_round_an_obstacle_and_is_cut_to_the_pace():
    path = WALKER.towards((), (15, 10))
    assert path[-1] == (15, 10)
    assert 10 < WALKER.cost(path) <= 15
    assert 3.9 < WALKER.cost(WALKER.cut(path, 4)) <= 4


def test_a_pace_that_the_waypoints_have_used_up_has_no_outline():
    fresh, tired = a_scene(), a_scene()
    draw_reach(fresh, WALKER)
    draw_reach(tired, WALKER, via=((5, 16),))
    assert [style for style, _ in fresh.areas] == ["reach far", "reach"]
    assert [style for style, _ in tired.areas] == ["reach far"]


def test_a_unit_dropped_beyond_its_zone_is_brought_straight_back():
    assert into_zone(YARD, "east", 6, (10, 7)) == (24, 7)
    assert into_zone(YARD, "east", 6, (28, 7)) == (28, 7)
