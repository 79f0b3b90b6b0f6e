"""Riders in fire and close assault: MC-13 to MC-19. A shot's dice are the range die, then quality, then firepower."""

import pytest

from app.engine.errors import Refusal
from tests.support.mech_cavalry import ON, kinds, offered, riders, sides
from tests.support.stargrunt import squad

MISS = (4, 1, 1)


def weapons_offered(table, unit_id):
    return {key for order in offered(table, unit_id) if order.kind() == "fire" for key in order.weapons}


@pytest.mark.parametrize(("quality", "die"), [("elite", 8), ("veteran", 6), ("regular", 4), ("green", 4)])
def test_mc_13_mounted_fire_shifts_quality_down_two_closed(battle, quality, die):
    table = battle([riders("bikes", 10, 10, quality=quality)], [squad("foe", 10, 15)], modules=ON)
    entries = table.act("blue", "fire", MISS, unit="bikes", target="foe")
    assert sides(entries) == [4, die, 6]
    assert "MC-13" in entries.rules


@pytest.mark.parametrize(("modules", "die"), [(ON, 6), ({}, 10)])
def test_mc_13_range_bands_keep_the_true_quality(battle, modules, die):
    table = battle([riders("bikes", 10, 10, quality="veteran")], [squad("foe", 10, 29)], modules=modules)
    # 19" is the second band of 10".
    assert sides(table.act("blue", "fire", MISS, unit="bikes", target="foe")) == [6, die, 6]


def test_mc_14_a_carried_support_weapon_fires_only_on_foot(battle):
    table = battle([riders("bikes", 10, 10, figures=[{"arms": ["saw"]}, {}])], [squad("foe", 10, 15)], modules=ON)
    assert weapons_offered(table, "bikes") == {"2:advanced-rifle"}
    with pytest.raises(Refusal):
        table.act("blue", "fire", unit="bikes", target="foe", weapons=["1:saw"])
    table.act("blue", "dismount", unit="bikes")
    assert "1:saw" in weapons_offered(table, "bikes")


@pytest.mark.parametrize(
    ("end", "target", "bears"),
    [
        ("forward", (20, 30), True),
        ("forward", (22.6, 30), True),
        ("forward", (22.8, 30), False),
        ("forward", (20, 10), False),
        ("aft", (20, 10), True),
        ("aft", (20, 30), False),
    ],
)
def test_mc_2_a_fixed_weapon_covers_30_degrees_ahead_or_astern(battle, end, target, bears):
    table = battle([riders("bike", 20, 20, size=1, traits=[f"mcv-{end}-saw"])], [squad("foe", *target)], modules=ON)
    assert ("1:saw" in weapons_offered(table, "bike")) == bears


def test_mc_14_a_built_in_weapon_fires_with_quality_down_two(battle):
    bike = riders("bike", 10, 10, size=1, quality="veteran", traits=["mcv-forward-saw"])
    table = battle([bike], [squad("foe", 20, 10)], modules=ON)
    table.act("blue", "move", unit="bike", path=[[10, 11]], facing=95)
    entries = table.act("blue", "fire", MISS, unit="bike", target="foe", weapons=["1:saw"])
    assert sides(entries)[1:] == [6, 8]
    assert {"MC-2", "MC-14"} <= entries.rules


def test_mc_14_a_built_in_rocket_has_its_one_shot(battle):
    table = battle([riders("bike", 10, 10, size=1, traits=["mcv-forward-iavr"])], [squad("foe", 10, 15)], modules=ON)
    table.act("blue", "fire", MISS, unit="bike", target="foe", weapons=["1:iavr"])
    table.act("blue", "end_activation")
    table.act("red", "finish_turn", (12, 1))
    table.choose("blue", "blue")
    assert weapons_offered(table, "bike") == {"1:advanced-rifle"}


def test_mc_15_dismounted_riders_fire_as_infantry_and_without_the_machines_weapon(battle):
    bikes = riders("bikes", 10, 10, mounted=False, traits=["mcv-forward-saw"])
    entries = battle([bikes], [squad("foe", 10, 15)], modules=ON).act("blue", "fire", MISS, unit="bikes", target="foe")
    assert sides(entries) == [4, 8, 6]
    assert "MC-15" in entries.rules


@pytest.mark.parametrize(("size", "range_die"), [(3, 4), (1, 6)])
def test_mc_16_riders_are_an_infantry_target_and_one_alone_is_a_lone_figure(battle, size, range_die):
    table = battle([riders("bikes", 10, 10, size)], [squad("foe", 10, 15)], first="red", modules=ON)
    entries = table.act("red", "fire", MISS, unit="foe", target="bikes")
    assert sides(entries)[0] == range_die
    assert "MC-16" in entries.rules


def test_mc_12_a_dead_riders_machine_is_abandoned_where_he_fell(battle):
    table = battle([riders("bikes", 10, 10)], [squad("foe", 10, 15)], first="red", modules=ON)
    # A total of 4 against a d4 is one hit. It falls on figure 1 and kills him, and the rest keep their nerve.
    entries = table.act("red", "fire", (1, 2, 2, 1, 10, 1, 8), unit="foe", target="bikes")
    assert (kinds(table, "bikes"), kinds(table)) == (["mounted"] * 2, ["abandoned"])
    assert "MC-12" in entries.rules


def test_mc_11_a_wounded_rider_who_recovers_is_on_foot_and_so_detached(battle):
    table = battle([riders("bikes", 10, 10)], [squad("foe", 10, 15)], first="red", modules=ON)
    table.act("red", "fire", (1, 2, 2, 1, 3, 2, 8), unit="foe", target="bikes")
    assert (kinds(table, "bikes"), kinds(table)) == (["mounted"] * 2, ["parked"])
    table.referee("edit_unit", unit="bikes", values={"suppression": "0"})
    table.act("red", "end_activation")
    assert "MC-11" in table.act("blue", "reorganise", (6,), unit="bikes").rules
    assert (kinds(table, "bikes"), kinds(table, "bikes-d1")) == (["mounted"] * 2, ["detached"])


def duel(battle, modules=ON, **fields):
    """One veteran against one regular 6" away, who has passed the test to stand and is asked whether he will."""
    blue, red = [riders("bike", 10, 10, size=1, quality="veteran", **fields)], [squad("foe", 10, 16, size=1)]
    table = battle(blue, [*red, squad("far", 68, 45)], modules=modules)
    return table, table.act("blue", "assault", (8, 8), unit="bike", target="foe")


@pytest.mark.parametrize(("modules", "dice"), [(ON, [12, 6, 8]), ({}, [6, 10, 8])])
def test_mc_17_riders_charge_at_their_own_pace_and_fight_with_quality_down_two(battle, modules, dice):
    table, _ = duel(battle, modules)
    entries = table.choose("red", "stand", (4, 3, 3, 8, 8))
    assert sides(entries)[:3] == dice
    assert ("MC-17" in entries.rules) == bool(modules)


def test_mc_17_figures_on_foot_leave_their_machines_to_assault(battle):
    table, entries = duel(battle, mounted=False)
    assert "MC-17" in entries.rules
    assert [(marker.kind, marker.at) for marker in table.game.markers.values()] == [("parked", "10,10")]
    assert sides(table.choose("red", "stand", (4, 3, 3, 8, 8)))[:3] == [6, 10, 8]


def test_mc_18_riders_are_on_foot_from_the_second_round(battle):
    table, _ = duel(battle)
    table.choose("red", "stand", (4, 3, 3, 8, 8))
    assert kinds(table, "bike") == ["mounted"]
    table.choose("blue", "fight")
    entries = table.choose("red", "fight", (3, 3, 8, 8))
    assert sides(entries)[:2] == [10, 8]
    assert "MC-18" in entries.rules
    [machine] = table.game.markers.values()
    assert (machine.kind, tuple(map(float, machine.at.split(",")))) == ("parked", table.unit("bike").centre)


def test_mc_19_riders_follow_through_still_mounted_when_the_defender_withdraws(battle):
    table, _ = duel(battle)
    table.choose("red", "withdraw")
    assert [choice.id for choice in table.question("blue").choices] == ["stay", "follow"]
    entries = table.choose("blue", "follow", (5, 1))
    assert sides(entries) == [10, 12]
    assert "MC-19" in entries.rules
    assert (kinds(table, "bike"), table.waiting_for) == (["mounted"], ["red"])
