"""Section 1 of the rules, and the tables of the data files."""

import pytest

from app.engine.ladder import open_shift, shifted
from tests.support.staging import PINNED, alpha, armed, foe, sizes
from tests.support.stargrunt import area

ROCKS = area("rocks", 5, 15, 15, 22)


@pytest.mark.parametrize(("die", "rungs", "gives"), [(4, 1, 6), (8, 2, 12), (10, -1, 8), (10, 3, 12), (6, -2, 4)])
def test_sg_dice_1_and_2_a_closed_shift_stops_at_the_ends_of_the_ladder(die, rungs, gives):
    assert shifted(die, rungs) == gives


@pytest.mark.parametrize(
    ("shift", "gives"),
    [((8, 2, 10), (12, 10)), ((8, 3, 10), (12, 8)), ((4, -1, 8), (4, 10)), ((12, 3, 6), (12, 4))],
)
def test_sg_dice_3_and_7_an_open_shift_moves_the_other_die_which_is_closed(shift, gives):
    assert open_shift(*shift) == gives


def test_sg_dice_3_armour_shifted_past_d12_lowers_the_impact_die(stage):
    entries = stage([alpha()], [foe(armour=10)], [ROCKS]).fire(1, 4, 4, 1, 1, 1, 8)
    assert sizes(entries)[4:6] == [8, 12]
    assert {"SG-DICE-3", "SG-COV-7"} <= entries.rules


@pytest.mark.parametrize(("score", "markers"), [(2, 1), (3, 0)])
def test_sg_dice_4_a_tie_with_the_number_fails(stage, score, markers):
    table = stage([alpha(state=PINNED)])
    assert "SG-DICE-4" in table.order("remove_suppression", score).rules
    assert len(table.unit("alpha").suppression) == markers


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [((3, 3, 3), "no effect"), ((3, 4, 3, 8), "a minor success"), ((1, 2, 2, 1, 1, 1, 8), "a major success")],
)
def test_sg_dice_5_each_die_must_beat_the_one_opposing_score(stage, dice, outcome):
    entries = stage([alpha()], [foe()]).fire(*dice)
    assert outcome in entries.text
    assert "SG-DICE-5" in entries.rules


def test_sg_dice_7_shifts_are_added_up_before_they_are_applied(stage):
    # One by one, the column's -1 would be lost at the foot of the ladder and hard cover would give a d8.
    entries = stage([alpha()], [foe(travelling=True)], [ROCKS]).fire(6, 1, 1, 8)
    assert sizes(entries)[0] == 6
    assert {"SG-DICE-2", "SG-DICE-7"} <= entries.rules


@pytest.mark.parametrize(
    ("quality", "die"), [("untrained", 4), ("green", 6), ("regular", 8), ("veteran", 10), ("elite", 12)]
)
@pytest.mark.parametrize(("beyond", "range_die"), [(0, 4), (0.1, 6)])
def test_sg_unit_1_quality_gives_the_die_and_the_band(stage, quality, die, beyond, range_die):
    firer = alpha(quality=quality, figures=armed((1, "advanced-rifle")), state={"panic_tested": True})
    assert sizes(stage([firer], [foe(y=10 + die + beyond)]).fire(4, 1, 1)) == [range_die, die, 4]


@pytest.fixture
def data(library):
    return library.data["stargrunt"]


def test_sg_fire_1_the_small_arms_table(data):
    found = {
        key: (each.firepower, each.impact, each.close) for key, each in data.weapons.items() if each.rule == "SG-FIRE-1"
    }
    assert found == {
        "improvised-firearm": (0.5, 4, True),
        "light-autopistol": (1, 6, True),
        "heavy-autopistol": (1, 10, True),
        "smg": (3, 8, True),
        "shotgun": (3, 8, True),
        "hunting-rifle": (1, 10, False),
        "low-tech-rifle": (2, 8, False),
        "low-tech-rifle-gl": (3, 8, False),
        "advanced-rifle": (2, 10, False),
        "advanced-rifle-gl": (3, 10, False),
        "gauss-rifle": (2, 12, False),
        "gauss-rifle-gl": (3, 12, False),
    }


def test_sg_fire_2_and_9_the_support_weapons_table(data):
    support = {key: each for key, each in data.weapons.items() if each.rule == "SG-FIRE-2"}
    assert {key: (each.die, each.impact, each.anti_vehicle, each.shots) for key, each in support.items()} == {
        "saw": (8, 10, False, None),
        "rotary-saw": (10, 10, False, None),
        "gauss-saw": (10, 12, False, None),
        "plasma-gun": (6, 12, True, None),
        "grenade-launcher": (12, 8, True, None),
        "launcher-pack": (8, 8, True, None),
        "iavr": (10, 12, True, 1),
        "iavr-magazine": (10, 12, True, 3),
    }


def test_sg_move_1_the_table_of_base_moves(data):
    assert {key: (each.move, each.encumbered, each.power_armour) for key, each in data.troops.items()} == {
        "infantry": (6, 4, False),
        "light-infantry": (8, 6, False),
        "slow-power-armour": (6, 4, True),
        "fast-power-armour": (12, 10, True),
    }


MOVERS = ("infantry", "power-armour", "low-wheeled", "high-wheeled", "tracked", "gev", "grav", "walker")
GOING = {
    "road": "1 1 1 1 1 1 1 1",
    "open": "1 1 2 1 1 1 1 1",
    "scrub bushes": "1 1 3 2 1 2 1 1",
    "rough rocks": "2 1 X 3 2 3 2 2",
    "field crops": "2 1 3 2 2 2 1 2",
    "hill": "1 1 2 2 2 2 2 1",
    "swamp": "2 2 X 3 X 1 1 3",
    "light-woods": "2 2 X X 3 X X 3",
    "dense-woods building": "2 2 X X X X X X",
    "river": "3 3 X 3 3 3 1 3",
    "ford": "3 3 3 3 3 3 1 3",
    "water": "X 3 X X X 1 1 3",
}


def _row(costs, prefix=""):
    return " ".join(f"{costs[prefix + mover]:g}" if prefix + mover in costs else "X" for mover in MOVERS)


@pytest.mark.parametrize(("kinds", "row"), GOING.items())
def test_sg_move_4_the_terrain_table(data, kinds, row):
    assert {_row(data.terrain[kind].costs) for kind in kinds.split()} == {row}


def test_sg_move_4_and_6_amphibious_costs_and_the_tolls_of_walls(data):
    assert _row(data.terrain["water"].costs, "amphibious-") == "2 2 3 2 2 X X X"
    assert _row(data.terrain["wall"].tolls) == _row(data.terrain["hedge"].tolls) == "1 1 X X 1 X 1 1"


def test_sg_cov_4_and_9_the_grades_of_cover(data):
    graded = {grade: {key for key, kind in data.terrain.items() if kind.cover == grade} for grade in (1, 2)}
    assert graded[1] == {"bushes", "rough", "crops", "light-woods", "dense-woods", "hedge"}
    assert graded[2] == {"rocks", "building", "trench", "crest", "wall"}
