"""Rams, crashes, weapons against vehicles, and vehicles on the table."""

import pytest

from app.rules.shadowrun.chase.conveyances import rated, speed
from app.rules.shadowrun.chase.crashes import impact
from tests.support.chases import RIG, VAN, aboard, bike, car, chase, driven, opened, places, steer, vehicle
from tests.support.shadowrun import ace, area, foe, held, hits, refused

BARGE = {"barge": VAN | {"handling": 5, "body": 0, "armour": 0}}


def failing(dice):
    return hits(0, dice)


def on_the_table(stage, blue, red=None, features=(), dice=(6, 1), **fields):
    return stage(blue, red or [foe(10, 90)], features, dice=dice, vehicles={"van": VAN}, **fields)


def test_the_impact_table():
    speeds = (1, 20, 21, 60, 61, 200, 201)
    assert list(map(impact, speeds)) == [(1, 1), (2, 1), (2, 2), (6, 2), (6, 3), (20, 3), (20, 4)]


def test_an_uncontrolled_vehicle_tests_after_its_drivers_last_action(stage):
    table = opened(stage, car(reaction=8), bike(), initiative=(6, 1))
    assert not table.end().rolls
    table.order("control", unit="foe")
    table.end()
    entries = table.end(3, 2, 2, 2)
    assert "Car 4 against 3" in entries.text
    assert (table.unit("car").course.crashed, "SR-VEH-10" in entries.rules) == (False, True)


def test_a_driver_who_holds_on_tests_when_the_turn_ends(stage):
    table = opened(stage, car(), bike())
    table.order("delay")
    table.choose("blue", "hold")
    table.order("control", unit="foe")
    table.end()
    assert "went uncontrolled" in table.choose("blue", "hold", hits(1, 4)).text


def test_a_crash_costs_the_ground_won_and_hurts_those_aboard_at_the_level_that_got_through(stage):
    blue = car(10, armour=["armour-vest"], **RIG)
    table = opened(stage, [*blue, aboard("pal", blue[1], True)], bike(), ("flee", 2), initiative=(2, 2, 1, 1))
    assert places(table, "car") == (80,)
    table.end()
    entries = table.choose("blue", "1", (*failing(5), *hits(2, 2), *hits(1, 4), *hits(2, 4)))
    assert "crashed at speed 35, for 3M" in entries.text
    assert "Ace resisted 3L: 1 success, with Body 4 against 2" in entries.text
    assert {"SR-VEH-11", "SR-VEH-12", "SR-VEH-13"} <= entries.rules
    assert [table.boxes(key) for key in ("car", "ace", "pal")] == [(1, 0), (1, 0), (0, 0)]
    assert (places(table, "car", "pal"), table.field.allowance(table.unit("pal"))) == ((10, 10), 0)


def test_nobody_is_hurt_if_the_vehicle_is_not_and_it_rejoins_next_turn(stage):
    table = opened(stage, car(kind="van"), bike(), ("flee", 3))
    assert "Body 7 against 2" in table.end(*failing(4), *hits(4, 7)).text
    table.order("control", unit="foe")
    assert not table.end().rolls
    assert (table.boxes("ace"), table.waiting_for) == ((0, 0), ["blue", "red"])


def test_a_bike_throws_its_rider_who_must_get_up_and_on_again(stage):
    table = opened(stage, car(), bike(reaction=10), ("fight", 0), ("fight", 1), initiative=(1, 1))
    table.end()
    table.order("control")
    table.end()
    assert "for 6S" in table.end(*failing(4), 6, 6, 6, 6, 6).text
    assert (table.unit("foe").mount, table.unit("foe").prone, table.boxes()) == (None, True, (1, 0))
    assert (table.boxes("bike"), table.waiting_for) == ((6, 0), ["blue"])
    steer(table, "ace", "fight", *failing(4), 1, 6)
    refused("SR-VEH-21", table.order, "board", unit="foe", conveyance="bike")
    table.order("stand_up", *hits(1, 4), unit="foe")
    table.end()
    table.order("board", unit="foe", conveyance="bike")
    table.end()
    table.order("control")
    table.end()
    assert table.waiting_for == ["blue", "red"]


def test_a_driver_out_of_action_crashes_at_the_end_of_the_turn_unless_a_passenger_takes_over(stage):
    for takes_over in (False, True):
        blue = car()
        table = opened(stage, [*blue, aboard("pal", blue[1], True)], bike(), initiative=(2, 1, 6))
        refused("SR-VEH-21", table.order, "board", unit="pal", conveyance="car")
        table.call("damage", unit="ace", level="D", track="stun", resisted="none")
        if takes_over:
            table.order("board", unit="pal", conveyance="car")
        table.end()
        table.order("control", unit="foe")
        table.end(*() if takes_over else failing(10))
        assert table.unit("car").course.crashed != takes_over


def test_ram_dice_target_numbers_and_odds(stage):
    table = opened(stage, car(kind="van"), bike(), foe=("pursue", 0))
    table.referee("edit_unit", unit="bike", values={"country": "normal"})
    chances = dict(table.preview("ram", target="bike").chances)
    # The bike's two dice need 5s, and the van's seven fail only on 1s.
    none, one = (1 / 6) ** 7, 7 * (5 / 6) * (1 / 6) ** 6
    assert chances["Loses the ram"] == pytest.approx(none * 5 / 9 + one / 9)
    assert chances["Bike crashes"] == pytest.approx(chances["Wins the ram"] / 3**4)
    entries = table.order("ram", *hits(2, 7), *hits(1, 2), *hits(1, 4), target="bike")
    assert "Ramming 7 against 2" in entries.text
    assert "Ramming 2 against 5" in entries.text
    assert "Bike lost the ram" in entries.text
    assert (table.boxes("bike"), table.unit("car").course.controlled, table.unit("ace").attacks) == ((0, 0), False, 1)


def test_a_tied_ram_tests_nobody_and_a_lost_one_tests_the_rammer_once_in_the_phase(stage):
    assert "Neither gave way" in opened(stage, car(), bike()).order("ram", *hits(1, 2) * 2, target="bike").text
    table = opened(stage, car(), bike())
    assert "Car lost the ram" in table.order("ram", *failing(2), *hits(1, 2), *hits(1, 4), target="bike").text
    assert "has been tested in this phase" in table.end().text


def test_a_ram_has_at_least_one_die_and_its_target_can_spend_pool_dice(stage):
    table = opened(stage, car(kind="barge"), bike(**RIG), initiative=(6, 1, 1), vehicles=BARGE)
    table.order("ram", target="bike")
    assert "Ramming 1 against 2" in table.choose("red", "3", (5, *hits(1, 5))).text
    assert table.unit("foe").pools["control"] == 3


def test_a_ram_needs_a_gap_under_a_metre_a_vehicle_and_an_attack(stage):
    refused("SR-VEH-8", opened(stage, car(1), bike()).order, "ram", target="bike")
    table = opened(stage, car(), bike(), ("fight", 0))
    refused("SR-VEH-8", table.order, "ram", target="foe")
    refused("SR-VEH-6", table.order, "ram", target="bike")


def test_the_books_example_of_a_burst_against_armour(stage):
    """A 5M gun cannot hurt Armour 6, though its burst would be 8S."""
    blue = [ace(arms=[held("uzi")])]
    table = on_the_table(stage, blue, [foe(), vehicle("van", "van", 15, 10)], weapons={"uzi": {"power": 5}})
    refused("SR-VEH-16", table.fire, target="van")
    assert all(offer.target != "van" for offer in table.offers("fire"))


@pytest.mark.parametrize(
    ("arm", "row", "called", "expected"),
    [
        (held("predator"), {}, False, (1, 2)),
        (held("predator"), {"power": 14}, True, (2, 4)),
        (held("predator"), {"power": 6}, False, None),
        (held("predator", ammunition="apds"), {"power": 4}, False, (1, 2)),
        (held("predator", ammunition="gel"), {"power": 14}, False, None),
        (held("uzi"), {"power": 12}, False, (2, 5)),
        (held("uzi"), {"power": 12, "level": "L"}, False, None),
        (held("predator"), {"level": "L"}, True, (1, 2)),
    ],
)
def test_the_level_and_target_number_against_a_vehicle(stage, arm, row, called, expected):
    red = [foe(), vehicle("van", "van", 15, 10)]
    table = on_the_table(stage, [ace(arms=[arm])], red, weapons={arm["weapon"]: row})
    if expected is None:
        refused("SR-VEH-16", table.fire, target="van", called=called)
    else:
        hit = table.shot("van", called=called).hit(1)
        assert (hit.level, max(2, hit.power - hit.armour)) == expected


def test_control_pool_dice_help_a_vehicle_and_can_make_a_clean_miss(stage):
    table = opened(stage, car(), bike(kind="americar", **RIG), initiative=(6, 1, 1))
    table.fire(6, 2, 2, 2, target="bike")
    assert table.question("red").unit == "foe"
    assert "clean miss" in table.choose("red", "6", (2, 2, 6, 1, 6, 1, 2, 2, 2, 2)).text
    assert (table.unit("foe").pools["control"], table.boxes("bike")) == (0, (0, 0))


@pytest.mark.parametrize(("boxes", "modifier", "speeds"), [(1, 1, (35, 105)), (3, 2, (26, 78)), (6, 3, (17, 52))])
def test_damage_slows_a_vehicle_and_hinders_its_driver(stage, boxes, modifier, speeds):
    table = chase(stage, car(state={"physical": boxes}), bike())
    own = rated(table.game, table.unit("car"))
    assert (own.cruising, own.top) == speeds
    steer(table, "ace", "fight")
    assert f"Car 4 against {4 + modifier}" in steer(table, "foe", "fight", *failing(8), 6, 1).text
    assert table.unit("ace").initiative[0] == 10 - modifier


def test_the_sixth_box_calls_for_a_test_at_the_speed_before_the_hit(stage):
    table = opened(stage, car(), bike(kind="americar", state={"physical": 5}), initiative=(6, 1))
    entries = table.fire(6, 2, 2, 2, *failing(2), *failing(4), *hits(2, 2), *hits(2, 4), target="bike")
    assert "crashed at speed 26" in entries.text
    assert table.boxes("bike") == (7, 0)


def test_a_wreck_crashes_untested_before_the_chase_ends(stage):
    table = opened(stage, car(), bike())
    table.call("damage", *failing(1), *failing(4), unit="bike", level="D", resisted="none")
    assert (table.boxes(), table.game.result.winner) == ((6, 0), "blue")


@pytest.mark.parametrize(("cruising", "modifier"), [(35, 0), (36, 2), (70, 2), (71, 4), (105, 4), (106, 6)])
def test_shooting_compares_cruising_speeds(stage, cruising, modifier):
    kinds = {"trike": VAN | {"cruising": cruising, "top": 200, "glass": 0}}
    table = opened(stage, car(5), bike(kind="trike"), vehicles=kinds)
    assert table.shot().test().target == 4 + modifier


def test_someone_in_a_car_has_cover_and_glass_and_a_rider_can_be_struck(stage):
    table = opened(stage, car(), bike(), foe=("fight", 1))
    assert "SR-MEL-1" in table.strike(*failing(8)).rules
    table.end(*hits(1, 4))
    refused("SR-MEL-5", table.strike, unit="foe", target="ace")
    shot = table.shot("ace", unit="foe")
    assert ("partial cover" in shot.test().working, shot.hit(1).armour) == (True, 2)


def test_a_vehicle_does_not_fight_back_and_a_rider_is_not_knocked_down(stage):
    table = opened(stage, car(arms=[held("sword"), held("predator")], reaction=15), bike(), ("fight", 2))
    refused("SR-VEH-16", table.strike, target="bike", weapon="unarmed")
    table.strike(*hits(2, 4), 1, target="bike")
    assert table.boxes("bike") == (3, 0)
    table.end()
    table.fire(6, 2, 1, 1, 1, *failing(4))
    assert (table.boxes(), table.unit("foe").prone) == ((3, 0), False)


def test_on_the_table_a_vehicle_moves_once_a_turn_up_to_its_top_speed(stage):
    table = on_the_table(stage, car(10, y=10, reaction=8), [foe(110, 15)], dice=(6, 1))
    refused("SR-VEH-21", table.move, 12, 10)
    refused("SR-VEH-21", table.order, "drive", path=[[116, 10]])
    table.order("drive", path=[[110, 10]])
    refused("SR-VEH-21", table.order, "drive", path=[[112, 10]])
    refused("SR-VEH-21", table.order, "alight")
    assert (table.unit("car").at, table.unit("ace").moved, table.shot().test().target) == ((110, 10), 100, 3)
    table.end()
    assert table.shot("car", unit="foe").test().target == 10
    table.end()
    table.end(6, 1)
    assert speed(table.game, table.unit("car")) == 100
    table.end()
    table.end()
    refused("SR-VEH-21", table.order, "drive", path=[[120, 10]])
    table.order("alight")
    assert (table.unit("ace").mount, table.unit("ace").at) == (None, (110, 10.75))


def test_getting_on_takes_a_complex_action_within_a_metre(stage):
    blue = [ace(), vehicle("car", "americar", 12, 10)]
    table = on_the_table(stage, blue)
    refused("SR-VEH-21", table.order, "board", conveyance="car")
    table.move(11, 10)
    table.order("board", conveyance="car")
    assert (table.unit("ace").at, table.game.progress.acting.simple) == ((12, 10), 0)
    assert not table.offers("drive")


def test_a_ram_on_the_table_crashes_at_the_distance_moved(stage):
    table = on_the_table(stage, car(10, y=10), driven("foe", "bike", "rapier", 80.7, 10))
    table.order("drive", path=[[80, 10]])
    entries = table.order("ram", *hits(1, 2), *failing(2), *failing(4), *failing(5), target="bike")
    assert "Bike crashed at speed 70, for 7S" in entries.text


def test_a_wall_that_holds_hurts_the_occupants_one_level_less(stage):
    table = on_the_table(stage, car(10, y=10), features=[area("hoarding", 40, 0, 41, 30)])
    refused("SR-VEH-21", table.order, "drive", path=[[79, 10]])
    refused("SR-VEH-20", table.order, "smash", path=[[30, 10]])
    entries = table.order("smash", *failing(2), *failing(4), path=[[79, 10]])
    assert "for 6S, and the wall held" in entries.text
    assert (table.boxes("car"), table.boxes("ace"), table.unit("car").at[0] < 40) == ((6, 0), (3, 0), True)


def test_a_wall_breaks_at_more_than_twice_its_rating_and_the_driver_tests(stage):
    table = on_the_table(stage, car(10, y=10), features=[area("hoarding", 40, 0, 41, 30)])
    entries = table.order("smash", *failing(2), 6, 1, 2, 2, 2, path=[[80, 10]])
    assert entries.text.count("made a Crash Test") == 1
    assert (table.unit("car").at, table.boxes("car"), table.boxes("ace")) == ((80, 10), (6, 0), (0, 0))


def test_the_referee_calls_a_head_on_collision_in_a_chase(stage):
    table = opened(stage, car(), bike())
    table.call("collision", *failing(6), unit="car", barrier=12, oncoming=35)
    assert "hit a wall at speed 70, for 7S" in table.log().text
    assert table.unit("car").course.crashed
