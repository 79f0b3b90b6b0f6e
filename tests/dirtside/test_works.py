"""The base game's engineering (DS-ENG)."""

import pytest

from tests.support.dirtside import FAR, chits, tanks, teams
from tests.support.engineering import AVLB, BRIDGE, RIVER, ROAD, SAPPER, STREAM, crossing, drive, kinds_on, refusal

HOUSE = {"kind": "building", "id": "house", "points": [[9, 30], [11, 30], [11, 32], [9, 32]]}


def test_a_bridge_bears_vehicles_up_to_its_class(stage):
    game = stage([tanks("alpha", 10, 10)], features=crossing(3))
    assert "DS-ENG-5" in drive(game, 20).rules
    assert game.at() == (10, 20)


def test_a_bridge_that_is_too_weak_takes_its_road_with_it(stage):
    game = stage([tanks("alpha", 10, 10)], features=crossing(2))
    assert refusal(drive, game, 20).rule == "DS-ENG-5"


def test_a_route_goes_round_by_the_bridge_that_bears_it(stage):
    strong = BRIDGE | {"id": "strong", "points": [[13, 14.5], [13, 15.5]]}
    game = stage([tanks("alpha", 10, 12)], features=[*crossing(2), strong])
    game.move(10, 18)
    assert game.at() == (10, 18)


def test_a_laid_bridge_is_normal_going_at_once_and_takes_the_layers_activation(stage):
    column = tanks("alpha", 10, 10) | {"leader": 1}
    column["elements"] = [{"design": {}, "at": [[10, 12]]}, {"design": AVLB, "at": [[10, 14.1]]}]
    game = stage([column], features=[RIVER])
    (offer,) = game.offers("lay_bridge")
    assert game.order("lay_bridge", element=offer.element, site=offer.site).rules >= {"DS-ENG-1", "DS-ENG-5"}
    assert refusal(game.order, "move", paths={"alpha-2": [[10, 13]]}).rule == "DS-TURN-7"
    assert "DS-ENG-1" in drive(game, 17).rules
    assert game.unit("alpha-1").spent == 5


@pytest.mark.parametrize(("y", "width"), [(13.9, 1), (14.2, 1.2), (15, 1)], ids=["too far", "too wide", "wading"])
def test_a_bridge_is_laid_from_the_bank_of_a_narrow_gap(stage, y, width):
    game = stage([tanks("alpha", 10, y, design=AVLB)], features=[STREAM | {"width": width}])
    assert not game.offers("lay_bridge")
    assert refusal(game.order, "lay_bridge", element="alpha-1", site="stream").rule == "DS-ENG-5"


def test_a_layer_that_has_moved_must_wait(stage):
    game = stage([tanks("alpha", 10, 12, design=AVLB)], features=[STREAM])
    drive(game, 14.2)
    assert refusal(game.order, "lay_bridge", element="alpha-1", site="stream").rule == "DS-ENG-1"


def test_a_layer_has_one_bridge_until_it_lifts_it(stage):
    game = stage([tanks("alpha", 10, 14.2, design=AVLB)], features=[STREAM])
    game.order("lay_bridge", element="alpha-1", site="stream")
    game.next_turn()
    assert not game.offers("lay_bridge")
    assert "DS-ENG-1" in game.order("lift_bridge", element="alpha-1", site="laid-bridge-1").rules
    assert kinds_on(game) == ["stream"]
    game.next_turn()
    assert game.offers("lay_bridge")


def test_a_bridge_in_use_cannot_be_lifted(stage):
    game = stage([tanks("alpha", 10, 14.2, design=AVLB), tanks("bravo", 10, 15)], features=[STREAM])
    game.order("lay_bridge", element="alpha-1", site="stream")
    game.next_turn()
    assert "Bravo 1" in refusal(game.order, "lift_bridge", element="alpha-1", site="laid-bridge-1").detail


def test_a_demolished_bridge_takes_those_on_it_and_cuts_the_road(stage):
    blue = [teams("sappers", 10.8, 14.2, role="engineer"), tanks("alpha", 10, 10)]
    game = stage(blue, [tanks("foe", 10, 15.5), FAR], [RIVER, ROAD, BRIDGE])
    assert "Foe 1 would be lost" in str(game.preview("demolish", "sappers", element="sappers-1", site="bridge").notes)
    assert game.order("demolish", unit="sappers", element="sappers-1", site="bridge").rules >= {"DS-ENG-2", "DS-ENG-5"}
    assert game.unit("foe").gone
    game.next_turn()
    assert refusal(drive, game, 20).rule == "DS-ENG-5"


def test_only_engineers_demolish_and_on_foot_not_under_fire(stage):
    pinned = {"state": {"under_fire": True}}
    blue = [teams("foot", 9.2, 29.7, role="engineer", **pinned), teams("rifles", 10, 29.7)]
    game = stage([*blue, tanks("alpha", 10.8, 29.7, design=SAPPER, **pinned)], features=[HOUSE])
    assert refusal(game.order, "demolish", unit="foot", element="foot-1", site="house").rule == "DS-ENG-2"
    assert refusal(game.order, "demolish", unit="rifles", element="rifles-1", site="house").rule == "DS-ENG-5"
    game.order("demolish", element="alpha-1", site="house")
    assert kinds_on(game) == ["ruin"]


def test_only_an_immobilised_vehicle_is_demolished(stage):
    red = [tanks("foe", 10, 11, states={1: {"immobilised": True}}), tanks("runner", 11, 10), FAR]
    game = stage([teams("alpha", 10, 10, role="engineer")], red)
    assert refusal(game.order, "demolish", element="alpha-1", vehicle="runner-1").rule == "DS-ENG-5"
    assert [offer.vehicle for offer in game.offers("demolish")] == ["foe-1"]
    game.order("demolish", element="alpha-1", vehicle="foe-1")
    assert game.unit("foe").gone


@pytest.mark.parametrize(("die", "still_hurt"), [(3, True), (4, False)])
def test_a_repair_clears_every_marker_on_4_or_more(stage, die, still_hurt):
    hurts = dict.fromkeys(("damaged", "immobilised", "systems_down"), True)
    game = stage([tanks("alpha", 10, 10, design={"repair_package": True}), tanks("bravo", 11, 10, states={1: hurts})])
    assert game.preview("repair", element="alpha-1", vehicle="bravo-1").chances == (("Repairs it", 0.5),)
    assert "DS-ENG-3" in game.order("repair", die, element="alpha-1", vehicle="bravo-1").rules
    assert [getattr(game.unit("bravo-1"), hurt) for hurt in hurts] == [still_hurt] * 3
    assert not game.field.acting()


def test_a_dug_position_serves_another_unit_once_the_diggers_leave(stage):
    game = stage([tanks("alpha", 10, 10, design=SAPPER), tanks("bravo", 20, 10)])
    assert refusal(game.order, "dig_in", unit="bravo").rule == "DS-ENG-5"
    assert "DS-ENG-3" in game.order("dig_in").rules
    assert not game.field.acting()
    game.next_turn()
    assert not game.offers("dig_in")
    drive(game, 2)
    game.end()
    game.act("red", "finish_turn")
    drive(game, 10, unit="bravo", x=12)
    assert (game.unit("alpha-1").dug_in, game.unit("bravo-1").dug_in) == (False, True)


@pytest.mark.parametrize(
    ("grade", "drawn", "falls"),
    [
        (0, ("R3", "Y1", "G3"), True),
        (0, ("R3", "G3", "M"), False),
        (5, ("R3", "Y2", "G3"), False),
        (7, ("B", "F", "R0"), True),
    ],
)
def test_a_building_falls_to_a_higher_total_or_a_boom(stage, grade, drawn, falls):
    game = stage([tanks("alpha", 10, 10)], features=[HOUSE | {"grade": grade}])
    entries = game.order("fire_at_building", 4, 5, *chits(*drawn), site="house")
    # Medium range, but the close-range die of enhanced fire control.
    assert [roll["sides"] for roll in entries.rolls[:2]] == [4, 10]
    assert "DS-ENG-4" in entries.rules
    assert kinds_on(game) == ["ruin" if falls else "building"]
    assert game.field.clear_line((10, 10), (10, 40)) == falls
    assert game.field.is_sheltered((10, 29.8))


def test_a_tie_misses_a_building_and_rifles_have_no_shot(stage):
    game = stage([tanks("alpha", 10, 10), teams("foot", 10, 25)], features=[HOUSE])
    assert not game.offers("fire_at_building", "foot")
    assert "missed" in game.order("fire_at_building", 4, 4, site="house").text
