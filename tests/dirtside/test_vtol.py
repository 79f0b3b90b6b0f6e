"""Flight modes and popping up."""

import pytest

from app.engine.errors import Refusal
from tests.support.dirtside import FAR, chits, tanks, unit
from tests.support.stargrunt import area

GUNSHIP = {
    "mobility": "attack-vtol",
    "plant": "fgp",
    "armour": 2,
    "weapons": [{"weapon": "hkp", "size": 3, "mount": "fixed"}],
}
WOOD = area("light-woods", 5, 12, 15, 16)


def gunship(mode, unit_id="alpha", y=10):
    return unit(unit_id, 10, y, {"design": GUNSHIP, "mode": mode})


def test_taking_off_costs_half_the_move_and_flight_ignores_the_ground(stage):
    table = stage([gunship("grounded")], features=[WOOD])
    assert not table.offers("move")
    assert "DS-VTOL-1" in table.order("change_mode", mode="low").rules
    table.move(10, 40)
    assert table.at() == (10, 25) and not table.offers("change_mode")


def test_from_the_ground_to_high_mode_is_the_whole_move(stage):
    table = stage([gunship("grounded")])
    table.order("change_mode", mode="high")
    assert (table.unit("alpha-1").mode, table.unit("alpha-1").spent) == ("high", 30)


def test_a_vtol_lands_only_on_clear_ground(stage):
    table = stage([gunship("low", y=14)], features=[WOOD])
    with pytest.raises(Refusal, match="cannot land there"):
        table.order("change_mode", mode="grounded")


def test_a_vtol_can_fire_fly_and_then_land(stage):
    table = stage([gunship("low")], [tanks("foe", 10, 40, state={"activated": True}), FAR])
    table.fire(8, 1, fast=True)
    table.move(10, 20)
    table.order("change_mode", mode="grounded")
    assert table.unit("alpha-1").mode == "grounded" and not table.field.acting()


def test_direct_fire_does_not_reach_high_mode(stage):
    with pytest.raises(Refusal, match="only air defence"):
        stage([tanks("alpha", 10, 10)], [gunship("high", "foe", 20)]).fire()


@pytest.mark.parametrize(("y", "survives"), [(11, True), (12.5, False)])
def test_a_mobility_chit_forces_it_down_where_it_is(stage, y, survives):
    table = stage([tanks("alpha", 10, 5)], [gunship("low", "foe", y), FAR], [WOOD])
    assert "DS-VTOL-3" in table.fire(1, 8, *chits("M", "R0", "R0")).rules
    assert (table.unit("foe-1").mode, table.unit("foe-1").is_live) == ("grounded", survives)


def behind_the_wood(stage, mode="low"):
    return stage([gunship(mode), tanks("bravo", 60, 2, design={"weapons": []})], [tanks("foe", 10, 25), FAR], [WOOD])


def test_a_pop_up_fires_over_a_wood_with_no_penalty_and_drops_back(stage):
    table = behind_the_wood(stage)
    assert table.offers("pop_up") and not table.offers("fire")
    assert "DS-VTOL-2" in table.order("pop_up", target="foe").rules
    entries = table.hold(1, 10, *chits("R3", "R0", "R0"))
    assert entries.rolls[1]["sides"] == 10 and "against armour 2: knocked out" in entries.text
    assert not table.unit("alpha-1").popped_up and not table.field.acting()


@pytest.mark.parametrize(("kind", "clears"), [("hill", True), ("mountain", False)])
def test_a_pop_up_clears_a_hill_but_not_a_mountain(stage, kind, clears):
    table = stage([gunship("low")], [tanks("foe", 10, 25)], [area(kind, 5, 13, 15, 18)])
    assert bool(table.offers("pop_up")) == clears and not table.offers("fire")


def test_opportunity_fire_comes_first_against_a_secondary_d6(stage):
    table = behind_the_wood(stage)
    table.order("pop_up", target="foe")
    entries = table.act("red", "opportunity_fire", (1, 6, 7, *chits("R3", "R0", "R0")), unit="foe")
    assert [roll["sides"] for roll in entries.rolls[:2]] == [8, 6]
    assert table.unit("alpha").gone and table.unit("foe-1").is_live


def test_a_pop_up_needs_low_mode_and_an_obstacle(stage):
    with pytest.raises(Refusal, match="VTOLs in low mode"):
        behind_the_wood(stage, "grounded").order("pop_up", target="foe")
    with pytest.raises(Refusal, match="nothing to pop up over"):
        stage([gunship("low")], [tanks("foe", 10, 25)]).order("pop_up", target="foe")
