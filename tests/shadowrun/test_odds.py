from fractions import Fraction

import icepool
import pytest

from app.engine.errors import Refusal
from app.library.calculating import calculate
from app.rules.shadowrun.dice import exact_odds, odds
from tests.support.api import client_for
from tests.support.shadowrun import ace, foe, held, hits


def successes(dice, target):
    return dice @ icepool.d6.explode(depth=target // 6 + 1).map(lambda total: int(total >= target))


@pytest.mark.parametrize("target", [*range(2, 27), 61, 100])
def test_the_rule_of_six_agrees_with_icepool(target):
    assert exact_odds(5, target) == tuple(successes(5, target).probability(n) for n in range(6))


def test_six_and_seven_are_equally_hard_and_nothing_is_easier_than_two():
    assert exact_odds(1, 6)[1] == exact_odds(1, 7)[1] == Fraction(1, 6)
    assert exact_odds(1, 1)[1] == Fraction(5, 6)


@pytest.mark.parametrize(
    ("dice", "published"),
    [(3, [70.37, 25.93, 3.70]), (4, [80.25, 40.74, 11.11]), (5, [86.83, 53.91, 20.99]), (6, [91.22, 64.88, 31.96])],
)
def test_the_published_chances_against_five(dice, published):
    assert [round(100 * sum(odds(dice, 5)[least:]), 2) for least in (1, 2, 3)] == published


def test_the_calculator_by_api_and_on_the_page(sqlite, library):
    client = client_for(sqlite, library)
    reply = client.post("/api/v1/odds/shadowrun-test", json={"dice": 2, "target": 4}).json()
    assert (reply["exact"], reply["outcomes"]) == (True, {"0": 0.25, "1": 0.5, "2": 0.25})
    page = client.get("/odds?calculator=shadowrun-test").text
    assert "6 successes" in page
    assert "7 successes" not in page
    with pytest.raises(Refusal, match="dice: 0 to 100"):
        calculate(library, "shadowrun-test", {"dice": 101, "target": 4})


def test_the_odds_of_a_shot_agree_with_icepool(stage):
    def level(attack, body, pool):
        return 0 if not attack or pool > attack else max(0, min(4, 2 + int((attack - body - pool) / 2)))

    expected = icepool.map(level, successes(6, 3), successes(4, 4), successes(3, 4))
    table = stage([ace()], [foe(threat=None, armour=["armour-jacket"])])
    chances = [chance for _, chance in table.preview("fire", target="foe", pool=2).chances]
    assert chances == pytest.approx([float(expected.probability(n)) for n in range(5)])


def test_the_odds_of_a_melee_agree_with_icepool(stage):
    def dealt(attack, defence, body):
        return max(0, min(4, 2 + (attack - defence) // 2) - body // 2) if attack and attack >= defence else 0

    expected = icepool.map(dealt, successes(4, 3), successes(4, 5), successes(4, 6))
    table = stage([ace(arms=[held("sword")])], [foe(y=11)])
    chances = [chance for _, chance in table.preview("strike", target="foe").chances]
    assert chances[:5] == pytest.approx([float(expected.probability(n)) for n in range(5)])


def test_each_choice_of_defence_dice_shows_its_odds(stage):
    """Two successes make 9M Serious unless one die of Body 4 and the pool scores, here on a 4 or more."""
    table = stage([ace()], [foe(threat=None, armour=["armour-jacket"])])
    table.stand("red", side={"defence_pool": {"answer": "ask"}})
    table.fire(*hits(2, 4))
    notes = [choice.note for choice in table.question("red").choices]
    assert notes[:2] == ["6% Serious, 88% Moderate", "3% Serious, 78% Moderate"]
