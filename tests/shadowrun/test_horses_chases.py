"""HO-12 to HO-15, and falls from the saddle."""

import pytest

from tests.support.chases import bike, chase, driven, places, steer
from tests.support.horses import HORSES, hurt, novice, pair, ride
from tests.support.shadowrun import foe, held, hits, person, refused


def hunted(stage, blue=None, red=None, **fields):
    return chase(stage, blue or pair(x=20, y=0), red or bike(), modules=HORSES, **fields)


def alongside(stage, kind="police-horse", red=None, rider=None, **fields):
    """Ace has fought with one success and Foe with none, and it is Ace's action."""
    table = hunted(stage, pair(kind, 0, 0, **{"threat": 0} | (rider or {})), red, **fields)
    steer(table, "ace", "fight")
    steer(table, "foe", "fight", *hits(1, 4), *hits(0, 4), 6, 1)
    return table


def test_the_riding_pool_goes_into_a_position_test_against_difficulty(stage):
    table = hunted(stage)
    refused("SR-VEH-2", steer, table, "ace", "flee", pool=4)
    steer(table, "ace", "flee", pool=2)
    entries = steer(table, "foe", "pursue", 3, 3, 2, 2, 3, 2, *hits(0, 4), 6, 1)
    assert {"HO-1", "HO-2", "HO-6", "HO-12"} <= entries.rules
    assert places(table, "ace", "nag") == (32, 32)
    assert (table.acting, table.unit("ace").pools["riding"]) == ((13, "ace"), 1)


def test_a_trained_riders_control_is_simple_and_leaves_an_attack(stage):
    table = alongside(stage, rider={"arms": [held("sword")]})
    table.order("control")
    # Cruising at 4 beside a bike at 65.
    assert "resisted 12D" in table.strike(*hits(1, 4), *hits(0, 4), *hits(0, 4)).text


def test_an_untrained_riders_order_counts_as_control_while_it_lasts(stage):
    table = hunted(stage, novice("spirited-horse", x=20, y=0), driven("foe", "bike", "rapier", 0))

    def new_turn():
        steer(table, "ace", "flee")
        return steer(table, "foe", "pursue", *hits(0, 4), *hits(0, 4), 6, 1, 3)

    def close_turn(*dice):
        entries = table.end(*dice)
        table.order("control", unit="foe")
        table.end()
        return entries

    # Reaction at +4 for defaulting and +2 for Spiritedness.
    assert "Reaction 4 against 9" in new_turn().text
    assert "HO-10" in table.order("control").rules
    close_turn()
    new_turn()
    refused("SR-VEH-3", table.order, "control")
    close_turn()
    new_turn()
    assert "went uncontrolled" in close_turn(6, 3, 1, 1, 1).text


@pytest.mark.parametrize("route", ["open", "restricted"])
def test_a_moderate_wound_calls_for_a_crash_test_that_terrain_leaves_alone(stage, route):
    table = alongside(stage, route=[route])
    entries = hurt(table, "nag", "M", 5, 1, 1, 1)
    # Difficulty 3, and 2 for the horse's wound.
    assert "Riding 4 against 5" in entries.text
    assert "HO-13" in entries.rules
    assert table.unit("ace").mount == "nag"


def test_a_light_wound_calls_for_none(stage):
    assert not hurt(alongside(stage), "nag", "L").rolls


def test_a_horses_crash_is_light_for_it_and_moderate_for_its_rider(stage):
    table = alongside(stage)
    entries = hurt(table, "nag", "M", *hits(0, 4), *hits(2, 10), *hits(0, 4))
    assert "resisted 1L" in entries.text and "resisted 1M" in entries.text
    assert (table.boxes("nag"), table.boxes("ace")) == ((3, 0), (3, 0))
    assert (table.unit("ace").mount, table.unit("ace").prone) == (None, True)


def test_a_horse_out_rams_a_car(stage):
    table = alongside(stage, red=driven("foe", "car", "americar", 0), route=["normal"])
    # Riding 4 + Body 10 - Difficulty 3 dice, against Car 4 + Body 2 - Handling 4.
    entries = table.order("ram", *hits(1, 11), *hits(0, 2), *hits(1, 4), target="car")
    assert "Ramming 11 against 2" in entries.text and "Ramming 2 against 8" in entries.text
    assert {"HO-3", "HO-14"} <= entries.rules


def test_a_rider_escapes_as_a_driver_does(stage):
    hunter = [
        person("foe", 0, 0, mount="hack", skills={"riding": 4}, threat=0),
        person("hack", 0, 0, character="horse"),
    ]
    table = hunted(stage, pair(x=20, y=0, threat=0), hunter, route=["tight"])
    steer(table, "ace", "flee")
    steer(table, "foe", "pursue", 6, 1, 6, 1, 1, 1, *hits(0, 4), 3, 1)
    table.order("control")
    table.end()
    table.order("control", unit="foe")
    entries = table.end(3, 3, 3, 3)
    assert "Intelligence 4 against 4" in entries.text and "HO-14" in entries.rules
    assert table.game.result.winner == "blue"


def test_an_untrained_animal_spooks_once_when_its_boxes_reach_its_intelligence(stage):
    table = ride(stage, pair(threat=0))
    assert not hurt(table, "nag", "L").rolls
    assert "HO-15" in hurt(table, "nag", "L", 4, 1, 1, 1).rules
    assert not hurt(table, "nag", "L").rolls


def test_a_failed_test_after_spooking_throws_the_rider(stage):
    table = ride(stage, pair(threat=0))
    hurt(table, "nag", "M", *hits(0, 4), *hits(2, 10), *hits(2, 4))
    assert (table.unit("ace").mount, table.boxes("ace")) == (None, (1, 0))


def test_an_animal_trained_for_combat_does_not_spook(stage):
    assert not hurt(ride(stage, pair("police-horse")), "nag", "S").rolls


def shot_at(stage, target, *dice):
    table = ride(stage, pair("police-horse", threat=0), dice=[1, 6])
    return table, table.fire(*hits(1, 4), *dice, unit="foe", target=target)


def test_a_rider_who_is_knocked_down_falls(stage):
    table, entries = shot_at(stage, "ace", *hits(0, 4), *hits(0, 4), *hits(2, 4))
    assert "SR-ANI-5" in entries.rules
    assert (table.unit("ace").mount, table.unit("ace").prone, table.boxes("ace")) == (None, True, (4, 0))


def test_a_rider_is_not_pushed_back(stage):
    table, _ = shot_at(stage, "ace", *hits(0, 4), *hits(1, 4))
    assert (table.unit("ace").at, table.unit("ace").mount) == ((10, 10), "nag")


def test_a_rider_comes_off_a_mount_that_is_knocked_down(stage):
    table, _ = shot_at(stage, "nag", *hits(0, 10), *hits(0, 10), *hits(0, 4))
    assert (table.unit("ace").mount, table.boxes("ace"), table.boxes("nag")) == (None, (3, 0), (3, 0))


def test_a_mount_that_drops_at_a_gallop_crashes(stage):
    table = ride(stage, pair("unicorn", threat=0), [foe(y=90)])
    table.move(40, 10, run=True)
    assert "resisted 3S" in hurt(table, "nag", "D", *hits(4, 8), *hits(0, 4)).text
    assert table.boxes("ace") == (6, 0)


def test_a_crash_test_excuses_nothing_in_the_same_phase_of_the_next_turn(stage):
    table = ride(stage, pair("police-horse", threat=0), [foe(y=90)], dice=[3, 1])
    table.move(14, 10)
    hurt(table, "nag", "M", *hits(1, 4))
    table.end()
    table.end(5, 1)
    table.move(18, 10)
    assert table.acting == (10, "ace")
    assert "made a Crash Test" in hurt(table, "nag", "M", 6, 1, 1, 1).text
