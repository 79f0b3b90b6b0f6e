"""The odds, against the published table and against icepool."""

from itertools import product

import icepool
import pytest
from icepool import d

from app.engine.errors import Refusal
from app.library.calculating import calculate
from tests.support.staging import PINNED, alpha, armed, foe
from tests.support.stargrunt import area

DICE = (4, 6, 8, 10, 12)
QUALITIES = ("untrained", "green", "regular", "veteran", "elite")
# In percent, by the actor's die.
BEATS_A_DIE = {
    4: (37.5, 58.3, 68.8, 75.0, 79.2),
    6: (25.0, 41.7, 56.2, 65.0, 70.8),
    8: (18.8, 31.2, 43.8, 55.0, 62.5),
    10: (15.0, 25.0, 35.0, 45.0, 54.2),
    12: (12.5, 20.8, 29.2, 37.5, 45.8),
}
BEATS_LEADERSHIP = {
    1: (75.0, 83.3, 87.5, 90.0, 91.7),
    2: (50.0, 66.7, 75.0, 80.0, 83.3),
    3: (25.0, 50.0, 62.5, 70.0, 75.0),
}


def as_printed(percentages):
    return pytest.approx([each / 100 for each in percentages], abs=0.00051)


def chances(die, outcomes):
    return pytest.approx({outcome: float(die.probability(outcome)) for outcome in outcomes}, abs=1e-9)


@pytest.mark.parametrize(("against", "row"), BEATS_A_DIE.items())
def test_sg_dice_4_the_published_odds_of_one_die_beating_another(library, against, row):
    fire = [calculate(library, "stargrunt-fire", {"firer_dice": [die], "range_die": against}) for die in DICE]
    wound = [calculate(library, "stargrunt-wound", {"impact_die": die, "armour_die": against}) for die in DICE]
    assert [each["minor"] for each in fire] == as_printed(row)
    assert [1 - each["unhurt"] for each in wound] == as_printed(row)


@pytest.mark.parametrize(("leadership", "row"), BEATS_LEADERSHIP.items())
def test_sg_sup_3_the_published_odds_of_beating_leadership(stage, leadership, row):
    table = stage([alpha(id=key, quality=key, leadership=leadership, state=PINNED) for key in QUALITIES])
    assert [table.preview("remove_suppression", unit=key).chances[0][1] for key in QUALITIES] == as_printed(row)


def success(firer_dice, range_die):
    def against(score):
        return sum(d(size) > score for size in firer_dice).map(lambda n: ("failure", "minor", "major")[min(n, 2)])

    return d(range_die).map(against)


def result_of_hit(impact, armour):
    def compare(struck, saved):
        return "killed" if struck > 2 * saved else "wounded" if struck > saved else "unhurt"

    return icepool.map(compare, d(impact), d(armour))


@pytest.mark.parametrize("firer_dice", [(4, 4), (8, 12), (12, 6, 8), (8, 12, 10, 10)])
def test_the_fire_calculator_agrees_with_icepool(library, firer_dice):
    for range_die in DICE:
        found = calculate(library, "stargrunt-fire", {"firer_dice": list(firer_dice), "range_die": range_die})
        assert found == chances(success(firer_dice, range_die), ("failure", "minor", "major"))


def test_the_wound_calculator_agrees_with_icepool(library):
    for impact, armour in product(DICE, DICE):
        found = calculate(library, "stargrunt-wound", {"impact_die": impact, "armour_die": armour})
        assert found == chances(result_of_hit(impact, armour), ("unhurt", "wounded", "killed"))


@pytest.mark.parametrize(
    "given", [{"firer_dice": [], "range_die": 8}, {"firer_dice": [7], "range_die": 8}, {"firer_dice": [8]}]
)
def test_the_fire_calculator_refuses_dice_that_are_not_on_the_ladder(library, given):
    with pytest.raises(Refusal):
        calculate(library, "stargrunt-fire", given)


def hits(firer_dice, range_die):
    def count(against, *scores):
        if sum(score > against for score in scores) < 2:
            return 0
        whole, remainder = divmod(sum(scores), range_die)
        return (d(range_die) <= remainder).map(lambda extra: whole + extra)

    return icepool.map(count, d(range_die), *map(d, firer_dice))


def anyone_falls(count, fit, result, suited):
    """Plays the hits out one by one. The state is the wounds on each of three figures, two standing for death."""

    def strike(wounds, face, outcome):
        hit = (face - 1) % 3
        return tuple(
            min(2, was + (n == hit) * ("unhurt", "wounded", "killed").index(outcome)) for n, was in enumerate(wounds)
        )

    def falls(wounds):
        worst = [wounds[n] for n in fit]
        if 2 in worst or not suited:
            return any(worst)
        return (worst.count(1) @ (d(6) < 6)) > 0

    state = icepool.Die([(0, 0, 0)])
    for _ in range(count):
        state = icepool.map(strike, state, d(4), result, star=False)
    return state.map(falls, star=False)


@pytest.mark.parametrize(
    ("target", "ground", "range_die", "impact", "armour"),
    [
        ({"y": 17}, "scrub", 4, 10, 6),
        ({"y": 24}, "bushes", 8, 10, 8),
        ({"y": 17, "conditions": {1: "stabilised"}}, "scrub", 4, 10, 6),
        ({"y": 17, "troops": "slow-power-armour", "armour": 12}, "rocks", 8, 6, 12),
    ],
)
def test_the_fire_preview_agrees_with_icepool(stage, target, ground, range_die, impact, armour):
    firer = alpha(figures=armed((3, "advanced-rifle"), (1, "saw")))
    table = stage([firer], [foe(size=3, **target)], [area(ground, 0, 14, 30, 30)])
    fit, result = [1, 2] if "conditions" in target else [0, 1, 2], result_of_hit(impact, armour)
    falls = hits((8, 6, 8), range_die).map(lambda count: anyone_falls(count, fit, result, "troops" in target))
    assert dict(table.preview("fire", target="foe").chances) == pytest.approx(
        {
            "Suppressed": 1 - float(success((8, 6, 8), range_die).probability("failure")),
            "At least one casualty": float(falls.probability(True)),
        }
    )
