"""The rule sheet's worked examples of movement, fire and confidence."""

import pytest

from app.engine.errors import Refusal
from app.rules.dirtside.state import Confidence
from tests.support.dirtside import FAR, chits, tanks, teams
from tests.support.stargrunt import area, line


def test_a_medium_range_shot_at_a_tank_on_a_wood_edge_damages_it(stage):
    foe = tanks("foe", 10, 36, design={"size": 4, "armour": 4})
    table = stage([tanks("alpha", 10, 10)], [foe, FAR], [area("light-woods", 5, 35.5, 15, 42)])
    entries = table.fire(2, 6, 7, *chits("G2", "Y3", "R1"), 8)
    assert [roll["sides"] for roll in entries.rolls[:3]] == [6, 6, 8]
    assert [roll["token"] for roll in entries.rolls[3:6]] == ["chit-g2", "chit-y3", "chit-r1"]
    assert table.unit("foe-1").damaged and table.unit("foe-1").is_live
    assert {"DS-FIRE-3", "DS-DMG-3"} <= entries.rules


def test_a_slow_tank_in_travel_mode_covers_road_open_and_rough(stage):
    features = [line("road", (10, 0), (10, 13.75), width=0.5), area("rough", 5, 16, 15, 30)]
    table = stage([tanks("alpha", 10, 10, design={"mobility": "slow-tracked"})], features=features)
    with pytest.raises(Refusal, match="costs Alpha 1 10 of its 8"):
        table.order("move", paths={"alpha-1": [[10, 18.2]]}, gait="travel")
    table.order("move", paths={"alpha-1": [[10, 18]]}, gait="travel")
    assert table.at() == (10, 18)


@pytest.mark.parametrize(
    ("roll", "level"), [(4, Confidence.STEADY), (3, Confidence.SHAKEN), (2, Confidence.SHAKEN), (1, Confidence.BROKEN)]
)
def test_a_steady_regular_unit_tests_at_plus_one(stage, roll, level):
    table = stage([tanks("alpha", 10, 10)], [tanks("foe", 10, 20, 5, confidence="steady")])
    shots = [{"element": "alpha-1", "target": "foe-1"}]
    table.fire(1, 10, *chits("R3", "R3", "R3"), roll, shots=shots)
    assert table.unit("foe").confidence == level


@pytest.mark.parametrize(("roll", "level"), [(4, Confidence.SHAKEN), (3, Confidence.BROKEN)])
def test_a_broken_unit_rallies_on_four_under_the_best_command(stage, roll, level):
    table = stage([teams("alpha", 10, 10, confidence="broken"), teams("hq", 30, 2, command=True, leadership=1)])
    assert "DS-CONF-8" in table.order("rally", roll).rules
    assert (table.unit("alpha").confidence, table.unit("alpha").activated) == (level, True)
    assert not table.unit("hq").activated


@pytest.mark.parametrize(("roll", "drawing"), [(1, 0), (2, 2), (3, 2), (4, 4)])
def test_fire_effectiveness_of_regulars(stage, roll, drawing):
    table = stage([teams("alpha", 10, 10, 4)], [teams("foe", 10, 14, 4)])
    entries = table.fire(roll, *chits("R0", "R0") * drawing)
    assert len(entries.rolls) == 1 + 2 * drawing
    assert table.unit("foe").under_fire


@pytest.mark.parametrize(("engaged", "die"), [(1, 8), (2, 6), (3, 4)])
def test_an_enhanced_area_defence_engages_up_to_three_missiles(stage, engaged, die):
    launcher = {"weapons": [{"weapon": "gms-l", "barrels": 4}]}
    guard = tanks("guard", 14, 30, design={"size": 4, "ads": "enhanced"}, states={1: {"sensors_on": True}})
    table = stage([tanks("alpha", 10, 10, design=launcher)], [tanks("foe", 10, 30), guard])
    table.fire()
    assert [choice.id for choice in table.question("red").choices] == ["3", "2", "1"]
    entries = table.choose("red", str(engaged), (1, 2) * engaged + (4, 1) * (4 - engaged))
    assert [roll["sides"] for roll in entries.rolls[1 : 2 * engaged : 2]] == [die] * engaged
