"""Infantry fire. The target is highly motivated, so that a miss or a light loss needs no confidence test."""

from functools import partial

import pytest

from tests.support.portable import refused
from tests.support.staging import alpha, armed, foe, sizes
from tests.support.stargrunt import area, squad

RIFLE = "advanced-rifle"
MISS = (4, 1, 1)
HARMLESS = (1, 1, 1)
WITH_SAW = armed((2, RIFLE), (1, "gauss-saw"), (1, RIFLE))


@pytest.fixture
def stage(stage):
    return partial(stage, red_force={"motivation": "high"})


def impact(table, **fields):
    return next(text for text, _ in table.preview("fire", target="foe", **fields).notes if text.startswith("Impact"))


def test_sg_fire_1_and_11_close_weapons_drop_out_beyond_one_band(stage):
    firer = alpha(figures=armed((2, "smg"), (2, RIFLE)))
    assert sizes(stage([firer], [foe()]).fire(*MISS)) == [4, 8, 10]
    table = stage([firer], [foe(y=18.1)])
    with refused("SG-FIRE-1"):
        table.fire(weapons=["1:smg"])
    entries = table.fire(*MISS)
    assert sizes(entries) == [6, 8, 4]
    assert {"SG-FIRE-1", "SG-FIRE-11"} <= entries.rules


@pytest.mark.parametrize("armour", [4, 6, 8, 10, 12])
def test_sg_fire_3_a_hit_rolls_impact_against_the_figures_armour(stage, armour):
    entries = stage([alpha()], [foe(armour=armour)]).fire(1, 2, 2, *HARMLESS)
    assert sizes(entries)[-2:] == [10, armour]
    assert "SG-FIRE-3" in entries.rules


def test_sg_fire_4_a_weapon_fires_once_an_activation_and_again_in_a_transferred_one(stage):
    table = stage([alpha(commander="hq"), squad("hq", 14, 8, level="platoon")], [foe()])
    assert "SG-FIRE-4" in table.fire(*MISS).rules
    with refused("SG-FIRE-4"):
        table.fire()
    table.act("blue", "end_activation")
    table.act("red", "finish_turn")
    table.order("transfer", unit="hq", to="alpha")
    assert sizes(table.fire(*MISS)) == [4, 8, 8]


def test_sg_fire_4_moving_carries_no_penalty(stage):
    table = stage([alpha(y=4)], [foe()])
    table.move(10, 10)
    assert sizes(table.fire(*MISS)) == [4, 8, 8]


@pytest.mark.parametrize(("inches", "die"), [(3, 4), (8, 4), (8.1, 6), (16, 6), (24, 8), (32, 10), (32.1, 12)])
def test_sg_fire_5_each_band_is_a_rung_of_the_range_die(stage, inches, die):
    entries = stage([alpha()], [foe(10 + inches, 10)]).fire(*MISS)
    assert sizes(entries)[0] == die
    assert "SG-FIRE-5" in entries.rules


@pytest.mark.parametrize(("ground", "inches"), [("scrub", 40), ("bushes", 32), ("rocks", 24)])
def test_sg_fire_5_and_11_example_7_the_longest_range_and_a_refusal_that_costs_nothing(stage, ground, inches):
    red = [foe(10 + inches, 10), squad("beyond", 10.1 + inches, 10)]
    table = stage([alpha()], red, [area(ground, 25, 0, 60, 20)])
    with refused("SG-FIRE-5"):
        table.fire(target="beyond")
    assert sizes(table.fire(*MISS))[0] == 12
    assert table.actions_left == 1


def test_sg_fire_11_a_tape_that_finds_the_target_out_of_range_gives_the_action_back(stage):
    table = stage([alpha()], [foe()], by_hand=("measures",), begin=False, dice=(12, 1))
    table.choose("blue", "blue")
    table.fire()
    assert "SG-FIRE-5" in table.act("blue", "measured", values={"distance": 41}).rules
    assert table.actions_left == 2


@pytest.mark.parametrize(
    ("group", "die"),
    [
        ((7, "hunting-rifle"), 8),
        ((8, "hunting-rifle"), 8),
        ((9, "hunting-rifle"), 10),
        ((3, "improvised-firearm"), 4),
        ((9, "improvised-firearm"), 6),
        ((8, RIFLE), 12),
    ],
)
def test_sg_fire_6_example_8_the_firepower_die_is_the_smallest_that_holds_the_total(stage, group, die):
    entries = stage([alpha(figures=armed(group))], [foe()]).fire(*MISS)
    assert sizes(entries) == [4, 8, die]
    assert "SG-FIRE-6" in entries.rules


def test_sg_fire_6_example_9_each_support_weapon_adds_its_die(stage):
    table = stage([alpha(figures=armed((4, "advanced-rifle-gl"), (2, "rotary-saw")))], [foe()])
    assert "rotary SAW d10" in table.preview("fire", target="foe").notes[0][0]
    entries = table.fire(*MISS, 1, 1)
    assert sizes(entries)[1:] == [8, 12, 10, 10]
    assert "SG-FIRE-2" in entries.rules


def test_sg_fire_6_a_gunner_adds_no_firepower(stage):
    table = stage([alpha(figures=armed((2, RIFLE), (1, RIFLE, "saw")))], [foe()])
    assert sizes(table.fire(*MISS, 1))[1:] == [8, 4, 8]


@pytest.mark.parametrize(("dice", "markers"), [((4, 4, 4), 0), ((4, 8, 4), 1)])
def test_sg_fire_7_a_failure_does_nothing_and_a_minor_success_only_suppresses(stage, dice, markers):
    table = stage([alpha()], [foe()])
    assert "SG-FIRE-7" in table.fire(*dice).rules
    assert (len(table.unit("foe").suppression), len(table.unit("foe").fit)) == (markers, 4)


@pytest.mark.parametrize(("extra", "hits"), [(2, 3), (3, 2)])
def test_sg_fire_7_example_10_a_total_of_18_against_a_d8(stage, extra, hits):
    table = stage([alpha(figures=WITH_SAW)], [foe(y=24)], [area("bushes", 0, 20, 30, 30)])
    entries = table.fire(5, 7, 2, 9, extra, *HARMLESS * hits)
    assert f"{hits} potential hits" in entries.text
    # The hits have the rifles' d10 and not the gun's d12, against armour that the bushes make a d8.
    assert sizes(entries) == [8, 8, 6, 10, 8, *[4, 10, 8] * hits]


def test_sg_fire_7_a_major_success_can_fall_short_of_one_hit(stage):
    table = stage([alpha()], [foe(y=30)])
    assert "a major success." in table.fire(1, 2, 2, 5).text
    assert len(table.unit("foe").suppression) == 1


@pytest.mark.parametrize(("struck", "condition"), [(3, "fit"), (4, "wounded"), (6, "wounded"), (7, "dead")])
def test_sg_fire_7_higher_impact_wounds_and_more_than_double_kills(stage, struck, condition):
    table = stage([alpha()], [foe()])
    table.fire(1, 2, 2, 1, struck, 3)
    assert table.conditions()[0] == condition


def test_sg_fire_8_a_support_weapon_alone_has_its_own_action_and_impact(stage):
    table = stage([alpha(figures=WITH_SAW)], [foe()])
    assert ("3:gauss-saw",) in [offer.weapons for offer in table.offers("fire")]
    entries = table.fire(1, 2, 2, *HARMLESS, weapons=["3:gauss-saw"])
    assert sizes(entries) == [4, 8, 10, 4, 12, 6]
    assert "SG-FIRE-8" in entries.rules
    assert sizes(table.fire(*MISS)) == [4, 8, 6]


@pytest.mark.parametrize(("arms", "shots"), [(["iavr"], 1), (["iavr", "iavr"], 2), (["iavr-magazine"], 3)])
def test_sg_fire_9_rockets_join_squad_fire_until_they_run_out(stage, arms, shots):
    table = stage([alpha(figures=armed((1, RIFLE, *arms), (1, RIFLE)))], [foe()])
    weapons = [f"1:{arms[0]}", f"2:{RIFLE}"]
    for _ in range(shots):
        assert "SG-FIRE-9" in table.fire(*MISS, 1, weapons=weapons).rules
        table.next_turn()
    with refused("SG-FIRE-9"):
        table.fire(weapons=weapons)


def test_sg_fire_9_a_guided_missile_does_not_join_squad_fire(stage):
    with refused("SG-FIRE-9"):
        stage([alpha(figures=armed((1, "gms-p"), (1, RIFLE)))], [foe()]).fire(weapons=["1:gms-p", f"2:{RIFLE}"])


def test_sg_fire_10_riflemen_can_be_divided_between_two_actions(stage):
    table = stage([alpha(size=7)], [foe(), squad("other", 16, 14)])
    assert sizes(table.fire(*MISS, weapons=[f"{n}:{RIFLE}" for n in (1, 2, 3)]))[2] == 6
    entries = table.fire(*MISS, target="other")
    assert sizes(entries)[2] == 8
    assert "SG-FIRE-10" in entries.rules


def test_sg_fire_11_a_figure_fires_one_weapon_but_a_suit_adds_its_launcher_pack(stage):
    figures, both = armed((1, RIFLE, "launcher-pack")), [f"1:{RIFLE}", "1:launcher-pack"]
    with refused("SG-FIRE-11"):
        stage([alpha(figures=figures)], [foe()]).fire(weapons=both)
    table = stage([alpha(figures=figures, troops="slow-power-armour")], [foe()])
    assert sizes(table.fire(*MISS, 1, weapons=both)) == [4, 8, 4, 8]


@pytest.mark.parametrize(
    ("groups", "die"),
    [
        ([(3, "gauss-rifle"), (2, "low-tech-rifle")], 12),
        ([(3, "hunting-rifle"), (2, "low-tech-rifle")], 8),
        ([(2, "gauss-rifle"), (2, "low-tech-rifle")], 8),
        ([(1, "plasma-gun"), (1, "saw")], 10),
    ],
)
def test_sg_fire_11_the_impact_of_mixed_weapons(stage, groups, die):
    assert impact(stage([alpha(figures=armed(*groups))], [foe()])) == f"Impact d{die}"


def test_sg_unit_8_and_sg_move_5_casualties_do_not_fire_but_their_bearers_do(stage):
    table = stage([alpha(size=5, conditions={1: "wounded", 2: "dead"})], [foe()])
    assert sizes(table.fire(*MISS))[2] == 6
