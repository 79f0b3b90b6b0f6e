from random import Random

import pytest

from app.engine.errors import Refusal
from app.engine.questions import as_json
from app.engine.views import view
from app.resolver import play
from tests.resolver.moves import LABELLING, advance, assert_stored_whole, random_action


def offered(table, side):
    return play.can_take_back(table.match, table.match.seats[side])


def assert_final(table, side):
    assert not offered(table, side)
    with pytest.raises(Refusal, match="nothing to take back"):
        table.act(side, "take_back")


def test_orders_are_taken_back_one_by_one_and_the_log_only_grows(start):
    table = start()
    first = table.game
    advance(table)
    second, log = table.game, table.log()
    table.act("royalists", "move", unit="digby", to="F3")
    play.say(table.resolver, table.caller("parliament"), "Are you sure?")
    for earlier in (second, first):
        assert "took back" in table.act("royalists", "take_back").text
        assert table.game == earlier
    assert table.log()[: len(log)] == log
    assert_final(table, "royalists")


@pytest.mark.parametrize("scenario", ["powick-bridge", "farm-patrol", "crossroads-skirmish", "street-fight"])
def test_a_take_back_gives_the_same_game_with_and_without_a_restart(start, scenario):
    table, rng, taken = start(scenario), Random(3), 0
    while taken < 3:
        before, side = table.game, rng.choice(table.waiting_for)
        action = as_json(table.question(side).random_answer(view(before, side), rng))
        kind = action.pop("type")
        table.act(side, kind, **action)
        if not offered(table, side):
            continue
        for restart in (False, True):
            if restart:
                table.restart()
            assert bool(table.match.before_undo) != restart
            table.act(side, "take_back")
            assert table.game == before
            assert_stored_whole(table)
            table.act(side, kind, **action)
        taken += 1


def test_the_end_of_a_turn_can_be_taken_back_until_the_other_side_acts(start):
    table = start()
    table.act("royalists", "end_turn")
    assert_final(table, "parliament")
    table.act("royalists", "take_back")
    assert [seat.owes_move for seat in table.match.players] == [True, False]
    table.act("royalists", "end_turn")
    table.act("parliament", "move", unit="wingate", to="F5")
    assert_final(table, "royalists")


def test_a_die_ends_take_backs(start):
    table = start()
    table.act("royalists", "end_turn")
    table.act("parliament", "move", unit="wingate", to="F5")
    assert table.act("parliament", "end_turn").rolls
    assert_final(table, "parliament")


def test_a_referees_act_ends_take_backs(start):
    table = start(referee=True)
    advance(table)
    table.referee("place_marker", label="Smoke", at="A2")
    assert_final(table, "royalists")


def test_a_sealed_answer_can_be_taken_back_but_not_the_one_that_opens_the_seals(start):
    table = start(**LABELLING)
    before = table.game
    table.choose("royalists", "trotter")
    table.act("royalists", "take_back")
    assert table.game == before
    for side in ["parliament"] * 3 + ["royalists"] * 3:
        entries = table.choose(side, "trotter")
    assert "fielded" in entries.text and not entries.rolls
    assert_final(table, "royalists")


@pytest.mark.parametrize(
    ("scenario", "wanted"),
    [
        ("powick-bridge", LABELLING),
        ("powick-bridge", {"typed_dice": True}),
        ("marston-moor", {"options": {"activation": "die"}}),
        ("the-crossing", {"options": {"activation": "cards"}}),
    ],
)
def test_in_random_play_take_back_is_exact_and_the_log_rebuilds_the_game(start, scenario, wanted):
    table, rng, taken = start(scenario, **wanted), Random(7), 0
    for _ in range(90):
        before, seeds = table.game, table.match.ledger.seeds
        if before.result:
            break
        side, entries = random_action(table, rng)
        if offered(table, side):
            assert not entries.rolls and table.match.ledger.seeds == seeds
            if rng.random() < 0.3:
                table.act(side, "take_back")
                taken += 1
                assert table.game == before
    assert taken
    assert_stored_whole(table)
