"""Close assault. Everyone is regular with leadership 2, so a test at +n is passed by 3 + n on a D8."""

from math import comb

import pytest

from app.engine.errors import Refusal
from app.rules.dirtside.state import Confidence
from tests.support.dirtside import FAR, chits, tanks, teams, unit
from tests.support.stargrunt import area

MISS, KILL = chits("R0", "R0"), chits("R2", "R2")
SPENT = {"activated": True}


def facing(stage, ours=1, theirs=1, alpha=None, foe=None, blue=(), red=(), **fields):
    attacker, defender = teams("alpha", 10, 10, ours, **alpha or {}), teams("foe", 10, 15, theirs, **foe or {})
    return stage([attacker, *blue], [defender, FAR, *red], **fields)


def assault(table, *dice, **fields):
    return table.order("close_assault", *dice, target="foe", **fields)


def stand(table, *dice):
    return table.choose("red", "stand", dice)


@pytest.mark.parametrize(
    ("state", "fails_on"),
    [
        ({}, 2),
        ({"confidence": Confidence.STEADY}, 3),
        ({"confidence": Confidence.SHAKEN}, 5),
        ({"under_fire": True}, 3),
    ],
)
def test_the_test_to_charge_goes_by_confidence(stage, state, fails_on):
    assert "would not assault" in assault(facing(stage, alpha={"state": state}), fails_on).text
    assert "charged" in assault(facing(stage, alpha={"state": state}), fails_on + 1).text


def test_a_unit_that_will_not_charge_can_move_but_not_fire(stage):
    table = facing(stage)
    assault(table, 2)
    assert not table.unit("foe").activated
    with pytest.raises(Refusal, match="lost its combat action"):
        table.fire()
    table.move(8, 10)
    table.hold()
    assert table.at() == (8, 10)


def test_the_charge_is_a_doubled_move_to_within_two_inches(stage):
    table = stage([teams("alpha", 10, 10), teams("bravo", 30, 10)], [teams("foe", 10, 16), teams("other", 30, 16.2)])
    assert [offer.target for offer in table.offers("close_assault")] == ["foe"]
    with pytest.raises(Refusal, match='within 2"') as refused:
        table.checked("close_assault", "bravo", target="other")
    assert refused.value.rule == "DS-CA-3"
    assault(table, 8)
    assert table.at() == (10, 14) and table.unit("foe").activated


def test_an_assault_is_declared_before_moving_and_never_by_the_broken(stage):
    table = facing(stage, features=[area("light-woods", 5, 5, 15, 10.5)], alpha={"confidence": "broken"})
    with pytest.raises(Refusal, match="will not assault"):
        assault(table)
    table = facing(stage, foe={"state": SPENT})
    table.move(10, 11)
    with pytest.raises(Refusal, match="whole activation"):
        assault(table)


def test_others_can_fire_at_the_charge_but_the_defender_cannot(stage):
    table = facing(stage, red=[teams("guard", 14, 14)])
    assault(table, 8)
    with pytest.raises(Refusal, match="yet to activate"):
        table.act("red", "opportunity_fire", unit="foe")
    entries = table.act("red", "opportunity_fire", (8, *KILL), unit="guard")
    assert table.unit("alpha").gone and "came to nothing" in entries.text


@pytest.mark.parametrize(("troops", "fails_on"), [("line", 4), ("powered", 5)])
def test_a_defender_that_fails_its_test_falls_back_and_loses_the_position(stage, troops, fails_on):
    table = facing(stage, alpha={"troops": troops})
    assault(table, 8)
    entries = stand(table, fails_on, 4)
    foe = table.unit("foe")
    assert (foe.confidence, foe.under_fire, table.at("foe-1")) == (Confidence.STEADY, True, (10, 17))
    assert table.at() == (10, 15) and not table.field.acting()
    assert {"DS-CA-1", "DS-CA-2", "DS-CA-3"} <= entries.rules


def test_a_defender_can_choose_to_go_and_falls_back_half_its_move_if_that_is_further(stage):
    table = facing(stage, foe={"troops": "powered"})
    assault(table, 8)
    table.choose("red", "fall_back", (4,))
    assert table.at("foe-1") == (10, 18) and table.unit("foe").confidence == Confidence.CONFIDENT


def test_by_default_the_defender_tries_to_stand_without_being_asked(stage):
    table = facing(stage)
    table.stand("red")
    assault(table, 8, 4, 4)
    assert table.at("foe-1") == (10, 17)


def test_broken_infantry_routs_when_assaulted(stage):
    table = facing(stage, foe={"confidence": "broken"})
    entries = assault(table, 8, 4)
    assert table.unit("foe").confidence == Confidence.ROUTED and table.at("foe-1") == (10, 17)
    assert "DS-CONF-3" in entries.rules


def test_an_element_that_cannot_fall_back_is_lost(stage):
    table = facing(stage, features=[area("water", 5, 15.5, 15, 25)])
    assault(table, 8)
    entries = stand(table, 4, 3)
    assert table.unit("foe").gone and "could not fall back" in entries.text


def test_a_vehicle_falls_back_as_far_as_the_ground_lets_it(stage):
    table = stage([teams("alpha", 10, 10)], [tanks("foe", 10, 15), FAR], [area("water", 5, 19.2, 15, 25)])
    assault(table, 8)
    stand(table, 4, 4)
    assert table.at("foe-1") == (10, 19)


def test_the_draws_are_simultaneous(stage):
    table = facing(stage, blue=[teams("bravo", 50, 5)])
    assault(table, 8)
    stand(table, 5, *KILL, *KILL)
    assert table.unit("alpha").gone and table.unit("foe").gone


@pytest.mark.parametrize(
    ("terrain", "dug_in", "drawn", "survives"),
    [
        (None, False, ("G2", "G2"), False),
        ("light-woods", False, ("G2", "R3"), True),
        ("light-woods", False, ("Y2", "R2"), False),
        ("urban", False, ("Y2", "R3"), True),
        (None, True, ("Y2", "R3"), True),
        (None, True, ("R2", "R2"), False),
    ],
)
def test_the_defenders_cover_decides_the_colours(stage, terrain, dug_in, drawn, survives):
    features = [area(terrain, 5, 14.5, 15, 20)] if terrain else []
    table = facing(stage, foe={"states": {1: {"dug_in": dug_in}}}, features=features)
    assault(table, 8)
    stand(table, 5, *chits(*drawn), *MISS, *((4, 3) if survives else (3,)))
    assert table.unit("foe-1").is_live == survives


def test_when_both_hold_they_fight_again_without_cover(stage):
    table = facing(stage, features=[area("urban", 5, 14.5, 15, 20)])
    assault(table, 8)
    green = chits("G2", "G2")
    entries = stand(table, 5, *green, *MISS, 4, 4, *green, *MISS, 3)
    assert "round 2, with no cover" in entries.text and table.unit("foe").gone


@pytest.mark.parametrize("kind", [{"troops": "powered"}, {"role": "apsw"}, {"role": "assault"}])
def test_powered_apsw_and_assault_teams_draw_three(stage, kind):
    table = facing(stage, alpha=kind)
    assault(table, 8)
    stand(table, 8, *chits("R1", "Y1", "G2"), *MISS, 3)
    assert table.unit("foe").gone


def test_losing_half_makes_the_test_three_and_replaces_the_one_for_casualties(stage):
    table = facing(stage, ours=2, theirs=2, alpha={"leader": 2})
    assault(table, 8)
    # One attacker is killed, and 5 would have passed at +1.
    entries = stand(table, 5, *MISS, *MISS, *KILL, *MISS, 4, 5)
    assert table.unit("alpha").confidence == Confidence.STEADY and "Alpha was driven off" in entries.text
    assert table.at("foe-1")[1] == 15 and table.at("alpha-2")[1] < 12


def test_a_leader_killed_in_the_fight_is_replaced_with_no_test_of_its_own(stage):
    table = facing(stage, ours=2, theirs=2, alpha={"leader": 1})
    assault(table, 8)
    stand(table, 5, *MISS, *MISS, *KILL, *MISS, 4, 5, 1)
    assert table.unit("alpha").leadership == 3


def test_rifle_teams_use_iavrs_on_a_vehicle_which_answers_with_its_apsw(stage):
    table = stage([teams("alpha", 10, 10), teams("bravo", 50, 5)], [tanks("foe", 10, 15), FAR])
    assault(table, 8)
    entries = stand(table, 5, *chits("R3", "Y1"), *chits("G1", "G1", "G2"))
    assert "against armour 3: knocked out" in entries.text and table.unit("alpha").gone


def test_only_those_within_four_inches_of_an_enemy_fight(stage):
    foe = unit("foe", 10, 17, {"count": 3, "troops": "line", "at": [[10, 15], [10, 17], [10, 19]]})
    table = stage([teams("alpha", 10, 10)], [foe, FAR])
    assault(table, 8)
    entries = stand(table, 5, *MISS, *MISS, *MISS, 4, 3)
    assert "of Foe 2 hit" in entries.text and "Foe 3" not in entries.text


def test_vehicles_assault_only_in_a_town(stage):
    forces = [tanks("alpha", 10, 10)], [tanks("foe", 10, 15), FAR]
    with pytest.raises(Refusal, match="only in an urban area"):
        assault(stage(*forces))
    table = stage(*forces, [area("urban", 5, 12, 15, 30)])
    assault(table, 8)
    stand(table, 5, *chits("R3", "Y1"), *MISS, 3)
    assert table.unit("foe").gone


def test_deep_in_a_town_the_only_fighting_is_close_assault(stage):
    table = stage([teams("alpha", 10, 10)], [teams("foe", 10, 11.5), FAR], [area("urban", 5, 5, 15, 20)])
    assert table.offers("close_assault") and not table.offers("fire")


def test_a_defender_deep_in_a_wood_is_reached_only_from_inside_it(stage):
    table = stage([teams("alpha", 10, 10)], [teams("foe", 10, 16), FAR], [area("light-woods", 5, 14.5, 15, 20)])
    with pytest.raises(Refusal, match="into any wood"):
        assault(table)


def test_in_a_combined_assault_the_rest_add_one_after_a_unit_falls_back(stage):
    table = facing(stage, blue=[teams("bravo", 13, 11)])
    assert ("bravo",) in [offer.allies for offer in table.offers("close_assault")]
    assault(table, 8, 8, allies=["bravo"])
    stand(table, 5, *MISS, *MISS, *MISS, 4, 3, 4)
    assert [table.unit(key).confidence for key in ("alpha", "bravo")] == [Confidence.STEADY] * 2
    assert table.unit("bravo").activated and table.waiting_for == ["red"]


def test_an_ally_that_will_not_charge_moves_after_the_fight(stage):
    table = facing(stage, blue=[teams("bravo", 13, 11)])
    assault(table, 8, 2, allies=["bravo"])
    stand(table, 4, 4)
    assert table.field.acting().id == "bravo" and table.offers("move", "bravo") and not table.offers("fire", "bravo")


def test_a_winner_follows_through_once_a_turn_towards_the_nearest_objective(stage):
    hill = {"name": "Hill", "at": [10, 30], "value": 1}
    table = facing(stage, red_force={"objectives": [hill]})
    assault(table, 8)
    stand(table, 4, 5)
    assert table.field.acting().id == "alpha"
    with pytest.raises(Refusal, match="no further from Hill"):
        table.move(10, 13)
    assault(table, 8)
    stand(table, 4)
    assert not table.field.acting()


def test_following_through_is_easier_when_the_defender_is_destroyed(stage):
    table = facing(stage)
    assault(table, 8)
    stand(table, 5, *KILL, *MISS, 4)
    assert table.field.acting().id == "alpha"


def test_the_preview_gives_exact_odds_and_says_which_are_sampled(stage):
    table = facing(stage)
    odds = dict(table.preview("close_assault", target="foe").chances)
    assert (odds["Charges"], odds["If charged, the defender gives way"]) == (6 / 8, 4 / 8)
    # Two chits make 4 if both are among the 49 twos and threes, or if one of 40 ones meets one of 20 threes.
    kills = (comb(49, 2) + 40 * 20) / comb(119, 2)
    both_live = (1 - kills) ** 2
    wins_a_fight = (kills * (1 - kills) + both_live * 3 / 8) / (1 - both_live * (5 / 8) ** 2)
    assert odds["Takes the position (sampled)"] == pytest.approx(6 / 8 * (1 + wins_a_fight) / 2, abs=0.05)


def test_on_a_real_table_a_person_says_whether_the_charge_closed(stage):
    table = facing(stage, by_hand=("measures",))
    assault(table, 8)
    table.hold()
    assert "came to nothing" in table.act("blue", "measured", values={"closed": False}).text
