"""Direct fire, missiles, firefights and smoke dischargers."""

import pytest

from tests.support.dirtside import (
    FAR,
    HIT,
    KILL,
    MISS,
    armed,
    chits,
    refused,
    shots,
    sides,
    spread,
    tanks,
    teams,
    unit,
)
from tests.support.stargrunt import area

BLANKS = chits("R0", "R0", "R0")
SPENT = {"activated": True}


@pytest.fixture
def duel(stage):
    """Alpha faces Foe, which has had its activation, that many inches to the north."""

    def staged(inches=10, alpha=None, foe=None, features=(), others=(), **fields):
        target = tanks("foe", 10, 2 + inches, **{"state": SPENT} | (foe or {}))
        return stage([tanks("alpha", 10, 2, **alpha or {})], [target, *others, FAR], features, **fields)

    return staged


def hurt(**state):
    return {"states": {1: state}}


@pytest.mark.parametrize(("level", "dice"), [("basic", [8, 6, 4]), ("enhanced", [10, 8, 6]), ("superior", [12, 10, 8])])
def test_the_firers_die_goes_by_fire_control_and_band(stage, level, dice):
    alpha = spread("alpha", [(10, 30), (10, 20), (10, 5)], {"fire_control": level})
    assert sides(stage([alpha], [tanks("foe", 10, 45)]).fire(*MISS * 3))[1::2] == dice


@pytest.mark.parametrize(
    ("design", "die"),
    [
        *(({"size": size}, die) for size, die in zip((1, 2, 3, 4, 5), (12, 10, 8, 6, 4), strict=True)),
        ({"size": 4, "stealth": 2}, 10),
        ({"size": 2, "stealth": 3}, 12),
        ({"size": 4, "mobility": "transport-walker"}, 4),
        ({"size": 1, "mobility": "infantry-walker"}, 12),
    ],
)
def test_the_targets_die_goes_by_signature(duel, design, die):
    entries = duel(foe={"design": design}).fire(*MISS)
    assert sides(entries) == [die, 10] and "DS-VEH-2" in entries.rules


@pytest.mark.parametrize(("size", "die"), [(5, 6), (6, 8), (7, 10)])
def test_a_very_large_target_is_nearer_for_the_die_but_not_for_the_colours(duel, size, die):
    entries = duel(40, foe={"design": {"size": size}}).fire(*HIT, *BLANKS)
    assert sides(entries) == [4, die] and "(red)" in entries.text
    assert ("DS-FIRE-7" in entries.rules) == (size > 5)


@pytest.mark.parametrize(
    ("foe", "die", "rule"),
    [
        ({"posture": "turret_down"} | hurt(dug_in=True), 12, "DS-LOS-5"),
        ({"posture": "hull_down"}, 10, "DS-LOS-5"),
        ({"posture": "hull_down", "facing": 90}, 6, "DS-LOS-3"),
        (hurt(dug_in=True) | {"facing": 0}, 10, "DS-LOS-6"),
        ({"state": {"evading": True}}, 8, "DS-MOVE-7"),
        ({}, 6, "DS-LOS-3"),
    ],
)
def test_a_target_on_a_hill_rolls_its_single_best_secondary_die(duel, foe, die, rule):
    entries = duel(foe=foe, features=[area("hill", 5, 10, 15, 15)]).fire(1, 5, 5)
    assert sides(entries) == [8, die, 10] and rule in entries.rules
    assert "missed" in entries.text


@pytest.mark.parametrize(("facing", "armour"), [(180, 3), (135, 3), (134, 2), (226, 2), (0, 2)])
def test_the_front_is_45_degrees_each_side(duel, facing, armour):
    entries = duel(foe={"facing": facing}).fire(*HIT, *BLANKS)
    assert f"against armour {armour}" in entries.text and "DS-FIRE-5" in entries.rules


@pytest.mark.parametrize(
    ("design", "inside"),
    [
        (armed("hkp", 3, mount="fixed"), 15),
        (armed("hkp", 3, mount="restricted"), 90),
        ({"mobility": "combat-walker"}, 90),
    ],
)
def test_arcs_of_fire(duel, design, inside):
    with refused("DS-VEH-3"):
        duel(alpha={"design": design, "facing": inside + 1}).fire()
    assert sides(duel(alpha={"design": design, "facing": 360 - inside}).fire(*MISS)) == [8, 10]


def test_a_fixed_mount_cannot_fire_after_turning(duel):
    table = duel(alpha={"design": armed("hkp", 3, mount="fixed"), "facing": 90})
    table.order("move", facing=0)
    with refused("DS-TURN-6"):
        table.fire()


@pytest.mark.parametrize(("inches", "die"), [(6, 10), (6.1, 8)])
def test_moving_over_half_the_bmf_is_a_step_down(duel, inches, die):
    table = duel(15)
    table.move(10, 2 + inches)
    assert sides(table.fire(*MISS)) == [8, die]


def test_an_element_that_fires_first_is_held_to_what_it_declared(duel):
    table = duel(15)
    table.fire(*MISS)
    with refused("DS-FIRE-8"):
        table.order("move", paths={"alpha-1": [[16.2, 2]]})
    table = duel(15)
    assert sides(table.fire(*MISS, fast=True)) == [8, 8]
    table.move(22, 2)
    assert table.at() == (22, 2)


def test_below_a_d4_or_without_fire_control_there_is_no_shot(duel):
    with refused("DS-FIRE-3", "less than a D4"):
        duel(40, {"design": {"fire_control": "basic"}}).fire(fast=True)
    with refused("DS-FIRE-8"):
        duel(alpha={"design": {"fire_control": None}}).fire()


def test_a_damaged_firer_is_one_band_further_out_for_its_die_and_its_colours(duel):
    entries = duel(alpha=hurt(damaged=True)).fire(*HIT, *BLANKS)
    assert sides(entries) == [8, 8] and "(red and yellow)" in entries.text
    with refused("DS-DMG-4"):
        duel(31, hurt(damaged=True)).fire()


def test_barrels_roll_against_one_score_and_draw_apart(duel):
    table = duel(alpha={"design": armed("hkp", 3, barrels=3)})
    entries = table.fire(4, 5, 4, 9, *chits("R2", "R0", "R0") * 2)
    assert sides(entries) == [8, 10, 10, 10] and "DS-FIRE-4" in entries.rules
    assert not table.unit("foe-1").damaged


def test_a_shot_at_what_is_already_destroyed_is_wasted(duel):
    table = duel(alpha={"count": 2})
    assert "wasted" in table.fire(*KILL, shots=shots((1, 1), (2, 1))).text


@pytest.mark.parametrize(("y", "reach", "needs"), [(22, 1, 5), (32, 2, 6)])
def test_a_slam_spills_on_friend_and_foe(stage, y, reach, needs):
    foe = spread("foe", [(10, y), (10 + reach, y), (10, y + reach + 0.1)], {"open_topped": True})
    table = stage([tanks("alpha", 10, 2, design=armed("slam", 3)), teams("friend", 10 - reach, y)], [foe])
    spill = (needs - 1, needs, *chits("Y3", "Y1", "F"))
    entries = table.fire(*HIT, *chits("T", "T", "T"), *spill, shots=shots((1, 1)))
    assert "against armour 0" in entries.text and "DS-FIRE-6" in entries.rules
    assert not table.unit("friend-1").is_live and not table.unit("alpha-1").systems_down


@pytest.mark.parametrize(("y", "dice"), [(12, (*HIT, *BLANKS)), (22, MISS)])
def test_a_slam_does_not_spill_at_close_range_or_from_a_miss(stage, y, dice):
    table = stage([tanks("alpha", 10, 2, design=armed("slam", 3))], [spread("foe", [(10, y), (10.5, y)])])
    assert "DS-FIRE-6" not in table.fire(*dice, shots=shots((1, 1))).rules


@pytest.mark.parametrize(
    ("guidance", "foe", "dice"),
    [
        ("basic", {"design": {"stealth": 2}} | hurt(dug_in=True), [4, 6]),
        ("enhanced", {"design": {"ecm": "basic", "pds": "superior"}}, [6, 10, 8]),
        ("superior", {"design": {"ecm": "enhanced", "pds": "basic"}}, [8, 6, 10]),
        ("basic", {"design": {"ecm": "superior", "pds": "enhanced"}} | hurt(systems_down=True), [10, 6]),
    ],
)
def test_a_missile_rolls_against_ecm_and_point_defence_alone(duel, guidance, foe, dice):
    table = duel(30, {"design": armed("gms-l", guidance=guidance, mount="fixed"), "facing": 180}, foe)
    table.move(20, 2)
    entries = table.fire(*[1] * (len(dice) - 2), 4, 4)
    assert sides(entries) == dice and "missed" in entries.text
    assert {"DS-GMS-1", "DS-GMS-2", "DS-GMS-3"} <= entries.rules


def test_a_damaged_launcher_has_half_range_and_a_missile_team_needs_no_effectiveness_roll(duel, stage):
    with refused("DS-GMS-3"):
        duel(18.1, {"design": armed("gms-l")} | hurt(damaged=True)).fire()
    assert sides(stage([teams("alpha", 10, 2, role="gms")], [tanks("foe", 10, 30)]).fire(*MISS)) == [4, 6]


def guard(x, **state):
    return tanks("guard", x, 22, design={"ads": "basic"}, **hurt(**{"sensors_on": True} | state))


def test_an_area_defence_must_beat_the_guidance_and_works_when_activated(duel):
    table = duel(20, {"design": armed("gms-l", barrels=2)}, others=[guard(22) | {"state": SPENT}])
    table.fire()
    entries = table.choose("red", "2", (3, 4, 3, 3, *MISS))
    assert sides(entries) == [6, 4, 6, 4, 4, 6]
    assert entries.text.count("shot down") == 1


@pytest.mark.parametrize(
    ("ads", "features"),
    [
        (guard(22.1), ()),
        (guard(20, sensors_on=False), ()),
        (guard(20, systems_down=True), ()),
        (guard(20), [area("hill", 14, 20, 16, 24)]),
    ],
)
def test_an_area_defence_that_is_far_off_down_or_blind_does_nothing(duel, ads, features):
    assert sides(duel(20, {"design": armed("gms-l")}, features=features, others=[ads]).fire(*MISS)) == [4, 6]


def test_active_sensors_cost_stealth_ecm_and_a_step_of_signature(duel):
    foe = {"design": {"ads": "basic", "stealth": 2, "ecm": "superior"}} | hurt(sensors_on=True)
    assert sides(duel(foe=foe).fire(*MISS)) == [6, 10]
    assert sides(duel(alpha={"design": armed("gms-l")}, foe=foe).fire(6, 1, *MISS)) == [6, 6, 4, 6]


def test_an_ads_fires_as_an_rfac_only_while_its_sensors_are_off(duel):
    alpha = {"design": {"ads": "superior", "weapons": [], "fire_control": None}}
    entries = duel(18, alpha).fire(*HIT, *chits("R0", "R0"))
    assert sides(entries) == [8, 10] and "DS-GMS-5" in entries.rules
    table = duel(18, alpha)
    assert "DS-GMS-4" in table.order("switch_sensors").rules
    assert table.unit("alpha-1").acted
    table.next_turn()
    with refused("DS-UNIT-8"):
        table.fire(shots=shots((1, 1), weapon="ads"))


@pytest.mark.parametrize(("facing", "die"), [(45, 8), (46, 10)])
def test_a_puff_covers_the_same_arc_for_fire_in_and_out(duel, facing, die):
    assert sides(duel(alpha={"facing": facing} | hurt(puff=1)).fire(*MISS)) == [8, die]
    assert sides(duel(foe={"facing": 180 + facing} | hurt(puff=1)).fire(*MISS)) == [8, die]


@pytest.mark.parametrize("design", [armed("hel", 3), armed("gms-h")])
def test_a_puff_stops_lasers_and_missiles(duel, design):
    with refused("DS-SMK-2"):
        duel(alpha={"design": design}, foe=hurt(puff=1)).fire()


def test_a_puff_lasts_to_the_end_of_the_next_activation_or_until_a_move(stage):
    table = stage([tanks("alpha", 10, 2, 2)])
    assert "DS-SMK-2" in table.order("discharge_smoke").rules
    table.next_turn()
    table.order("move", paths={"alpha-2": [[11, 3]]})
    assert [bool(table.unit(key).puff) for key in ("alpha-1", "alpha-2")] == [True, False]
    table.end()
    assert not table.unit("alpha-1").puff


@pytest.mark.parametrize(
    ("features", "state", "score"),
    [
        ((), {}, "3 (red and yellow)"),
        ([area("light-woods", 5, 13.5, 15, 20)], {}, "1 (red)"),
        ([area("urban", 5, 13.5, 15, 20)], {}, "2 (yellow)"),
        ((), {"dug_in": True}, "2 (yellow)"),
    ],
)
def test_cover_decides_a_firefights_colours(stage, features, state, score):
    table = stage([teams("alpha", 10, 10, troops="powered")], [teams("foe", 10, 14, **hurt(**state))], features)
    entries = table.fire(4, *chits("R1", "Y2", "G3"))
    assert f"for {score}" in entries.text and "DS-INF-1" in entries.rules


def test_under_fire_the_die_is_a_step_down_and_the_first_half_listed_draw(stage):
    groups = {"troops": "line", "count": 2}, {"troops": "line", "role": "apsw"}, {"troops": "line", "role": "assault"}
    table = stage([unit("alpha", 10, 10, *groups, state={"under_fire": True})], [teams("foe", 10, 14)])
    with refused("DS-UNIT-8"):
        table.fire(shots=shots((4, 1)))
    entries = table.fire(2, *BLANKS, *chits("R0", "R0"), shots=shots((3, 1), (2, 1), (1, 1)))
    assert sides(entries) == [6] and "Alpha 1" not in entries.text


def test_an_iavr_needs_a_place_among_those_that_draw_and_its_specials_count(stage):
    table = stage([teams("alpha", 10, 10, 2)], [tanks("foe", 10, 13)])
    entries = table.fire(2, *chits("M", "T"))
    assert table.unit("foe-1").immobilised and table.unit("foe-1").systems_down
    assert {"DS-INF-3", "DS-INF-5"} <= entries.rules


@pytest.mark.parametrize(
    ("drawn", "status", "immobilised"),
    [("R3 Y2 G0", "destroyed", False), ("R3 Y1 M", "on_table", True), ("B R3 F", "on_table", False)],
)
def test_an_apsw_needs_five_against_a_soft_vehicle(duel, drawn, status, immobilised):
    table = duel(foe={"design": {"armour": 0}})
    assert "DS-INF-2" in table.fire(*chits(*drawn.split()), shots=shots((1, 1), weapon="apsw")).rules
    foe = table.unit("foe-1")
    assert (foe.status, foe.immobilised, foe.damaged) == (status, immobilised, False)
    assert not table.unit("alpha-1").systems_down


def test_small_arms_cannot_harm_armour_even_from_behind_and_a_wading_walker_cannot_fire(duel):
    with refused("DS-INF-2"):
        duel(foe={"design": {"armour": 1}, "facing": 0}).fire(shots=shots((1, 1), weapon="apsw"))
    with refused("DS-MOVE-3"):
        duel(alpha={"design": {"mobility": "combat-walker"}}, features=[area("water", 0, 0, 20, 5)]).fire()


def test_chits_and_dice_can_be_typed_in_across_a_restart(stage):
    table = stage([tanks("alpha", 10, 2)], [tanks("foe", 10, 12), FAR], by_hand=("dice",))
    table.fire()
    for label in ("1", "4", "BOOM", "firer systems down", "firer systems down"):
        table.restart()
        table.choose("blue", next(each.id for each in table.question("blue").choices if each.label == label))
    assert table.unit("alpha-1").systems_down and table.unit("foe-1").is_live


def test_a_chit_that_has_run_out_cannot_be_typed_in(stage):
    table = stage([tanks("alpha", 10, 2)], [tanks("foe", 10, 12), FAR], by_hand=("dice",))
    table.fire()
    for choice in (*HIT, *chits("F", "F")):
        table.choose("blue", str(choice))
    assert len(labels := [each.label for each in table.question("blue").choices]) == 15
    assert "firer systems down" not in labels


def test_a_person_can_measure_the_shot_and_say_which_defences_cover_it(duel):
    table = duel(20, {"design": armed("gms-l")}, others=[guard(15)], by_hand=("measures",))
    table.fire()
    table.act("red", "measured", values={"elements": []})
    entries = table.act("blue", "measured", (*HIT, *BLANKS), values={"inches": 30, "face": "side"})
    assert "against armour 2" in entries.text
