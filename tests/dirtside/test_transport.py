"""Loading, unloading, passengers, APFC belts and bailing out."""

import pytest

from app.engine.errors import Refusal
from tests.support.dirtside import FAR, chits, tanks, teams, unit
from tests.support.stargrunt import area

APC = {"teams": 2}
VTOL = {"teams": 4, "mobility": "transport-vtol", "plant": "fgp", "armour": 1, "weapons": []}
# The target's die, then the gun's.
HIT = (1, 8)


def mounted(unit_id="alpha", y=10, design=APC, count=2, mode="grounded", **fields):
    carrier, riders = {"design": design, "mode": mode}, {"count": count, "troops": "line", "mounted": True}
    return unit(unit_id, 10, y, carrier, riders, **fields)


def beside(*places, troops="line", design=APC, mode="grounded"):
    carrier = {"design": design, "at": [[10, 10]], "mode": mode}
    return unit("alpha", 10, 10, carrier, {"count": len(places), "troops": troops, "at": list(places)})


def statuses(table, unit_id="alpha"):
    return [each.status for each in table.field.roster(table.unit(unit_id))][1:]


def test_unloading_takes_half_the_factors_of_carrier_and_passengers(stage):
    table = stage([mounted()])
    assert {"DS-TRN-1", "DS-TRN-3"} <= table.order("unload").rules
    assert statuses(table) == ["on_table"] * 2
    assert [table.unit(f"alpha-{number}").spent for number in (1, 2, 3)] == [6, 1, 1]
    with pytest.raises(Refusal, match="of its 6 factors"):
        table.order("move", paths={"alpha-1": [[10, 16.5]]})


@pytest.mark.parametrize(("y", "can"), [(16, True), (16.5, False)])
def test_a_carrier_unloads_after_half_a_move_at_most(stage, y, can):
    table = stage([mounted()])
    table.move(10, y)
    assert bool(table.offers("unload")) == can


def test_a_team_gets_out_where_it_is_told_within_an_inch(stage):
    table = stage([mounted()])
    with pytest.raises(Refusal, match='within 1"'):
        table.order("unload", places={"alpha-2": [11.2, 10]})
    table.order("unload", places={"alpha-2": [11, 10]})
    assert table.at("alpha-2") == (11, 10) and statuses(table) == ["on_table", "aboard"]


def test_an_immobilised_carrier_can_still_unload(stage):
    table = stage([mounted(states={1: {"immobilised": True}})])
    table.order("unload")
    assert statuses(table) == ["on_table"] * 2


def test_teams_within_an_inch_board_and_ride_on(stage):
    table = stage([beside([11, 10], [12.2, 10])])
    with pytest.raises(Refusal, match='within 1"'):
        table.order("load", carriers={"alpha-3": "alpha-1"})
    table.order("load")
    assert statuses(table) == ["aboard", "on_table"]
    table.order("move", path=[[10, 30]], group="vehicles")
    assert table.at() == table.at("alpha-2") == (10, 16)


def test_a_team_walks_up_to_board_with_the_other_half_of_its_move(stage):
    table = stage([beside([12, 10])])
    assert 'moved 1.0"' in table.order("load").text
    assert statuses(table) == ["aboard"] and not table.offers("unload")


def test_a_powered_team_takes_the_room_of_two(stage):
    table = stage([beside([11, 10], [9, 10], troops="powered")])
    with pytest.raises(Refusal, match="no room"):
        table.order("load", carriers={"alpha-2": "alpha-1", "alpha-3": "alpha-1"})
    table.order("load")
    assert sorted(statuses(table)) == ["aboard", "on_table"]


def test_a_vtol_lands_to_load(stage):
    table = stage([beside([11, 10], design=VTOL, mode="low")])
    with pytest.raises(Refusal, match="must land"):
        table.order("load")
    table.order("change_mode", mode="grounded")
    table.order("load")
    assert statuses(table) == ["aboard"] and table.unit("alpha-1").spent == 24


@pytest.mark.parametrize(("mode", "out"), [("grounded", 4), ("low", 2), ("high", 0)])
def test_a_hovering_vtol_drops_one_team_for_each_half_move(stage, mode, out):
    table = stage([mounted(design=VTOL, count=4, mode=mode)])
    assert sum(len(offer.elements) for offer in table.offers("unload")) == out
    if out:
        table.order("unload")
        assert statuses(table).count("on_table") == out


@pytest.mark.parametrize(("mobility", "can"), [("landing-craft", True), ("gunboat", False)])
def test_only_some_boats_unload_on_a_beach(stage, mobility, can):
    boat = {"teams": 2, "mobility": mobility, "armour": 1, "weapons": []}
    table = stage([mounted(design=boat)], features=[area("water", 0, 0, 30, 10.4)])
    assert bool(table.offers("unload")) == can


def test_troops_in_an_apc_only_put_their_target_under_fire(stage):
    table = stage([mounted()], [teams("foe", 10, 16), teams("other", 18, 10)])
    assert [offer.target for offer in table.offers("fire_from_carriers")] == ["foe"]
    entries = table.order("fire_from_carriers", target="foe")
    assert table.unit("foe").under_fire and "DS-TRN-1" in entries.rules


@pytest.mark.parametrize("design", [APC | {"armour": 0}, VTOL])
def test_troops_in_trucks_and_vtols_cannot_fire(stage, design):
    with pytest.raises(Refusal, match="must get out first"):
        stage([mounted(design=design)], [teams("foe", 10, 14)]).order("fire_from_carriers", target="foe")


@pytest.mark.parametrize(
    ("drawn", "dice", "after"),
    [
        (("R3", "R0", "R0"), (6, 5, 8), ["destroyed", "aboard"]),
        (("R3", "R1", "R0"), (3, 2, 8), ["destroyed", "on_table"]),
        (("B", "R0", "R0"), (), ["destroyed", "destroyed"]),
        (("M", "T", "R0"), (), ["aboard", "aboard"]),
    ],
)
def test_what_a_hit_on_the_carrier_does_to_its_passengers(stage, drawn, dice, after):
    table = stage([tanks("alpha", 10, 10)], [mounted("foe", 20), FAR])
    table.fire(*HIT, *chits(*drawn), *dice)
    assert statuses(table, "foe") == after
    assert table.unit("foe").under_fire == ("destroyed" in after)


def test_nobody_survives_a_vtol_knocked_out_in_the_air(stage):
    table = stage([tanks("alpha", 10, 10)], [mounted("foe", 20, VTOL, mode="low"), FAR])
    table.fire(*HIT, *chits("R3", "R0", "R0"))
    assert table.unit("foe").gone


@pytest.mark.parametrize(("roll", "abandoned"), [((3, 8), True), ((4,), False)])
def test_with_the_option_a_crew_bails_out_on_one_to_three(stage, roll, abandoned):
    table = stage([tanks("alpha", 10, 10)], [mounted("foe", 20), FAR], options={"bail_out": "on"})
    entries = table.fire(*HIT, *chits("M", "R0", "R0"), *roll)
    assert table.unit("foe-1").is_live != abandoned and "DS-DMG-6" in entries.rules
    assert statuses(table, "foe") == ["on_table" if abandoned else "aboard"] * 2


def belted(stage, *others):
    spent = {"state": {"activated": True}}
    red = [tanks("foe", 10, 12, design={"apfc": True}, **spent), *(each | spent for each in others)]
    return stage([teams("alpha", 10.8, 10), teams("bravo", 50, 5)], red)


@pytest.mark.parametrize(("drawn", "ends_at"), [(("R2", "Y2"), (10.8, 11.4)), (("R2", "G3"), (10.8, 12))])
def test_a_belt_draws_two_chits_once_at_a_team_that_comes_within_an_inch(stage, drawn, ends_at):
    table = belted(stage)
    assert "DS-INF-3" in table.order("move", *chits(*drawn), paths={"alpha-1": [[10.8, 12]]}).rules
    assert table.at() == ends_at and table.unit("alpha-1").is_live == ("G3" in drawn)


def test_a_belt_is_off_with_its_own_infantry_within_two_inches(stage):
    table = belted(stage, teams("escort", 8, 12))
    table.order("move", paths={"alpha-1": [[10.8, 12]]})
    assert not table.unit("alpha").under_fire


def test_a_belt_fires_at_infantry_that_its_vehicle_drives_past(stage):
    foe = teams("foe", 10.8, 14, state={"activated": True})
    table = stage([tanks("alpha", 10, 10, design={"apfc": True})], [foe, FAR])
    table.move(10, 18, *chits("R2", "Y2"))
    assert table.unit("foe").gone and table.at() == (10, 18)
