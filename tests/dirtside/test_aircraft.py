"""Aerospace passes, deadfall ordnance and air defence (DS-AIR)."""

import pytest

from app.engine.errors import Refusal
from app.rules.dirtside.state import Confidence
from tests.support.dirtside import FAR, chits, tanks, teams, unit
from tests.support.stargrunt import area

JET = {
    "mobility": "aerospace",
    "plant": "fgp",
    "armour": 2,
    "dfo_loads": 3,
    "weapons": [{"weapon": "hkp", "size": 3, "mount": "fixed"}, {"weapon": "gms-h"}],
}
IDLE, FOE = teams("idle", 70, 2), tanks("foe", 10, 30)
MISS = 8, 1


def jet(design=None, **fields):
    return tanks("alpha", None, None, design=JET | (design or {}), **fields)


def ads(x=30, level="enhanced"):
    return tanks("guard", x, 40, design={"size": 4, "ads": level}, states={1: {"sensors_on": True}})


def strike(table, *dice, **fields):
    return table.order("air_strike", *dice, **{"target": "foe", "weapon": "hkp-3"} | fields)


def test_guns_take_the_moving_penalty_and_strike_the_top(stage):
    table = stage([jet(), IDLE], [FOE, FAR])
    entries = strike(table, 1, 8, *chits("R1", "R1", "R0"), 8)
    assert entries.rolls[1]["sides"] == 8 and {"DS-AIR-1", "DS-AIR-4"} <= entries.rules
    assert table.unit("foe-1").damaged and table.unit("alpha-1").status == "off_table"
    assert table.waiting_for == ["red"] and not table.unit("alpha-1").is_airborne


def test_the_flight_line_limits_the_attack(stage):
    table = stage([jet(), IDLE], [FOE])
    assert table.preview("air_strike", target="foe", weapon="gms-h", at=(14, 10)).path == ((14, 0), (14, 48))
    for fields, why in [
        ({"weapon": "hkp-3", "at": (14, 10)}, "on the flight line"),
        ({"weapon": "gms-h", "at": (16, 10)}, "within 15"),
        ({"heading": 180}, "your own baseline or a side edge"),
        ({"weapon": "apsw"}, "can strike with"),
    ]:
        with pytest.raises(Refusal, match=why):
            table.checked("air_strike", target="foe", **fields)


def test_loads_dropped_together_make_one_draw(stage):
    table = stage([jet(), IDLE], [FOE, teams("foot", 12, 30), teams("clear", 10, 32.2)])
    assert table.preview("drop_ordnance", at=(10, 30)).circles == (((10, 30), 2),)
    with pytest.raises(Refusal, match="has 1 HEF left"):
        table.order("drop_ordnance", at=(10, 30), round="hef", loads=2)
    dice = *chits("R1", "Y1", "R1", "F"), *chits("R3", "R3", "Y1", "B"), 8
    assert "DS-AIR-2" in table.order("drop_ordnance", *dice, at=(10, 30), round="mak", loads=2).rules
    assert table.unit("foe").gone and table.unit("foot-1").is_live and table.unit("foot").under_fire
    assert table.unit("alpha-1").loads == ("hef",) and not table.unit("clear").under_fire


@pytest.mark.parametrize(
    ("dice", "outcome", "status"),
    [
        ((3,), "shied away", "off_table"),
        ((4, 3, 4, *MISS), "left the table", "off_table"),
        ((4, 4, 4), "aborted", "off_table"),
        ((4, 5, 4, *chits("G1", "B", "R0")), "aborted", "off_table"),
        ((4, 5, 4, *chits("G1", "Y1", "M")), "no further part", "gone"),
        ((4, 5, 4, *chits("G1", "Y1", "R1")), "knocked out", "destroyed"),
    ],
)
def test_zone_defence(stage, dice, outcome, status):
    table = stage([jet(), IDLE], [FOE, ads()])
    strike(table)
    entries = table.choose("red", "now", dice)
    assert outcome in entries.text and "DS-AIR-3" in entries.rules
    assert table.unit("alpha-1").status == status and not table.unit("guard").activated


def test_the_odds_of_getting_through(stage):
    table = stage([jet(), IDLE], [FOE, ads()])
    # A 4 or more on the D8, and then the higher of two D8s.
    assert dict(table.preview("air_strike", target="foe").chances)["Gets through"] == pytest.approx(5 / 8 * 28 / 64)


def test_an_ads_can_wait_for_the_craft_to_leave_and_reaches_36_inches(stage):
    table = stage([jet({"ecm": "basic"}, leadership=1), IDLE], [FOE, ads(46)])
    assert dict(table.preview("drop_ordnance", at=(9.5, 30)).chances)["Gets through"] == 1
    strike(table)
    entries = table.choose("red", "leaving", (*MISS, 5, 1, 6))
    assert [roll["sides"] for roll in entries.rolls[2:]] == [8, 10, 6] and "missed Alpha 1" in entries.text


def test_the_standing_order_fires_as_it_comes_in(stage):
    table = stage([jet(), IDLE], [FOE, ads()])
    table.stand("red")
    assert "shied away" in strike(table, 1).text


def test_local_defence_is_that_of_the_unit_attacked(stage):
    foe = unit("foe", 10, 30, {"design": {}}, {"count": 2, "troops": "line", "role": "lad"})
    table = stage([jet(leadership=3), IDLE], [foe, teams("near", 14, 30, role="lad")])
    entries = strike(table, 5, 4, *chits("R0", "G1"), element="foe-1")
    assert [roll["sides"] for roll in entries.rolls[:2]] == [8, 6] and "aborted" in entries.text


def vtols(mode="high"):
    design = {"mobility": "attack-vtol", "armour": 2}
    return tanks("alpha", 10, 10, 2, design, states={n: {"mode": mode} for n in (1, 2)})


def test_high_vtols_are_forced_low_and_cannot_climb_again(stage):
    table = stage([vtols(), IDLE], [ads()])
    table.move(10, 14)
    table.choose("red", "now", (4, 5, 4, *chits("R1", "G1", "R0"), 8))
    assert table.unit("alpha-2").damaged and table.unit("alpha").confidence == Confidence.STEADY
    assert {table.unit(key).mode for key in ("alpha-1", "alpha-2")} == {"low"}
    table.next_turn()
    with pytest.raises(Refusal, match="was forced low"):
        table.order("change_mode", mode="high")


def test_an_ads_engages_climbing_vtols_once_a_turn(stage):
    table = stage([vtols("low"), IDLE], [ads()])
    table.order("change_mode", mode="high")
    table.choose("red", "now", (8, 1, 8))
    table.move(10, 14)
    assert table.waiting_for == ["blue"] and table.unit("alpha-1").mode == "high"


def test_a_vtol_that_is_shot_down_on_its_way_in_does_not_fire(stage):
    foe = tanks("foe", 10, 20, design={"lad": 1})
    table = stage([vtols(), IDLE], [foe])
    entries = table.fire(6, 1, *chits("R3", "R3"), 8, shots=[{"element": "alpha-1", "target": "foe-1"}])
    assert not table.unit("alpha-1").is_live and "HKP" not in entries.text


def test_a_craft_cannot_shoot_at_what_is_deep_in_a_wood(stage):
    table = stage([jet(), IDLE], [FOE], [area("light-woods", 5, 25, 15, 35)])
    with pytest.raises(Refusal, match="cannot see"):
        strike(table)
