"""Combined assaults, following through, and whole assaults played at random."""

from math import dist
from random import Random

import pytest

from app.engine import runner
from app.engine.dice import Cup, Seed
from app.engine.errors import Refusal
from app.engine.questions import as_json, question_for
from app.engine.views import view
from app.rules.stargrunt import SYSTEM, limits
from app.rules.stargrunt.assault.orders import Assault
from app.rules.stargrunt.counts import ready
from app.rules.stargrunt.field import field_of
from tests.support.assault import PASS, armed, assault, charge_home, edit, face_off, sizes, threats
from tests.support.stargrunt import area, line, squad


@pytest.fixture
def pincer(battle):
    return face_off(battle, blue=[squad("bravo", 38, 14)])


def test_sg_ca_9_sg_ca_15_each_unit_tests_to_charge_and_all_count_in_the_odds(pincer):
    assert Assault("alpha", "xray", ("bravo",)) in pincer.question("blue").offers(pincer.game)
    entries = assault(pincer, [PASS, PASS, PASS], allies=["bravo"])
    assert threats(entries) == [0, 0, 2]
    assert "SG-CA-9" in entries.rules
    assert pincer.unit("bravo").activated


@pytest.mark.parametrize(
    ("values", "allies", "rule"),
    [
        ({"activated": "yes"}, ["bravo"], "SG-CA-9"),
        ({"suppression": "1"}, ["bravo"], "SG-SUP-2"),
        ({}, ["bravo", "bravo"], "SG-CA-9"),
        ({}, ["alpha"], "SG-CA-9"),
        ({}, ["blue-reserve"], "SG-CA-11"),
    ],
)
def test_sg_ca_9_each_unit_must_be_able_to_assault(pincer, values, allies, rule):
    if values:
        edit(pincer, "bravo", **values)
    with pytest.raises(Refusal) as refused:
        assault(pincer, allies=allies)
    assert refused.value.rule == rule


def test_sg_ca_9_going_on_without_a_unit_adds_one_to_later_tests(pincer):
    assault(pincer, [PASS, 1], allies=["bravo"])
    assert threats(pincer.choose("blue", "go_on", [PASS])) == [1]
    assert threats(pincer.choose("red", "stand", [6, *[3] * 8, PASS, 3])) == [0, 1]
    # Alpha has lost, and Bravo still has the action that SG-CA-1 leaves it.
    assert [(each.unit, each.actions) for each in pincer.game.progress.active] == [("bravo", 1)]
    pincer.act("blue", "move", unit="bravo", path=[[40, 12]])
    assert pincer.waiting_for == ["red"]


def test_sg_ca_9_an_assault_called_off_before_it_starts_costs_each_unit_one_action(pincer):
    assault(pincer, [1, PASS], allies=["bravo"])
    pincer.choose("blue", "call_off")
    assert [(each.unit, each.actions) for each in pincer.game.progress.active] == [("bravo", 1), ("alpha", 1)]


def test_sg_ca_9_sg_ca_13_one_shot_at_a_unit_that_fell_short_can_end_it_all(pincer):
    assault(pincer, [PASS, PASS, PASS], allies=["bravo"])
    pincer.choose("red", "stand", [6, 1])
    assert all("Alpha" not in choice.label for choice in pincer.question("red").choices)
    pincer.choose("red", "fire", [1, 2, 2, 1, 4, 3, 1])
    pincer.choose("blue", "call_off")
    assert dist(pincer.unit("alpha").centre, (30, 10)) < 0.1
    assert (pincer.unit("alpha").suppression, pincer.unit("bravo").suppression) == ((), ("xray",))


def test_sg_ca_15_each_unit_tests_on_its_own_losses(pincer):
    assault(pincer, [PASS, PASS, PASS], allies=["bravo"])
    pincer.choose("red", "stand", [6, 6])
    entries = pincer.choose("red", "roster", [1, 1, *[3] * 10, PASS, PASS, PASS])
    assert threats(entries) == [2, 0, 0]


def test_sg_ca_10_after_a_withdrawal_the_threat_is_two(battle):
    table = face_off(battle)
    assault(table, [PASS, 3])
    entries = table.choose("blue", "follow", [4])
    assert threats(entries) == [2]
    assert "SG-CA-10" in entries.rules
    assert dist(table.unit("alpha").centre, (30, 20)) < 0.1
    assert table.waiting_for == ["red"]


def test_sg_ca_10_after_a_wipe_out_the_threat_is_one_and_the_move_goes_straight_on(battle):
    table = face_off(battle)
    charge_home(table, [5, 5, 5, 5, 1, 1, 1, 1, 1, 1, 1, 1])
    assert threats(table.choose("blue", "follow", [4, 3])) == [1]
    assert dist(table.unit("alpha").centre, (30, 26)) < 0.1


def test_sg_ca_15_a_follow_through_that_falls_short_just_stops(battle):
    table = face_off(battle)
    assault(table, [PASS, 3])
    table.choose("blue", "follow", [5, 1])
    assert dist(table.unit("alpha").centre, (30, 20)) == pytest.approx(2, abs=0.05)
    assert not table.game.progress.active


def test_sg_ca_15_catching_up_starts_one_more_assault_at_the_stand_test(battle):
    table = face_off(battle)
    assault(table, [PASS, 3])
    assert threats(table.choose("blue", "follow", [5, 3, PASS])) == [2, 1]
    entries = table.choose("red", "stand", [*[3] * 8, 2])
    assert sizes(entries) == [8] * 9
    assert "SG-CA-15" in table.log().rules
    assert not table.game.progress.active


def test_random_assaults_always_finish_and_leave_a_valid_battle(battle):
    mixed = armed("advanced-rifle", "shotgun", "saw", "flamer", "smg")
    start = face_off(
        battle,
        {"figures": mixed},
        {"figures": mixed[:3], "quality": "veteran"},
        blue=[
            squad("bravo", 38, 13, 3, troops="slow-power-armour", armour=10),
            squad("hero", 24, 14, 1, role="individual"),
        ],
        red=[squad("yankee", 39, 22, 5, quality="elite"), squad("scout", 31, 22, 1, role="individual")],
        features=[line("wall", (26, 18), (34, 18)), area("water", 20, 25, 30, 30), area("rocks", 34, 8, 37, 11)],
    ).game
    cited = set()
    for seed in range(15):
        game, rng, cup = start, Random(seed), Cup((Seed.of(bytes([seed])),))
        for _ in range(30):
            if game.result:
                break
            side = game.flow.asked[0].side
            seen = view(game, side)
            question = question_for(seen, side)
            action = _eager(question, seen, rng)
            outcome = runner.answer(SYSTEM, game, cup, side, as_json(action))
            game = outcome.game
            cited |= {rule for entry in outcome.entries for rule in entry.rules}
            SYSTEM.validate(game)
            squads = [unit for unit in game.units.values() if unit.status == "on_table" and not unit.parent]
            assert all(sum(figure.leader for figure in unit.fit) == 1 for unit in squads)
    assert {f"SG-CA-{number}" for number in range(1, 16)} <= cited


def _eager(question, seen, rng):
    """An assault whenever there is one, and mostly the answers that keep it going."""
    if (fallback := question.fallback(seen)) is not None:
        return fallback if rng.random() < 0.6 else question.random_answer(seen, rng)
    field = field_of(seen)
    assaults = [order for unit in ready(field, question.side) for order in limits.offers(field, unit, [Assault])]
    if not assaults:
        return question.random_answer(seen, rng)
    order = rng.choice(assaults)
    assert all(0 <= odds <= 1 for _, odds in order.preview(field).chances)
    return order
