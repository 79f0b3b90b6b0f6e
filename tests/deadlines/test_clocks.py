"""When a move is due."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.resolver import computer, entries
from app.resolver.deadlines import Deadline, Holiday, after, worked
from tests.support.api import ApiGame, refused
from tests.support.deadlines import at, due, timed, told
from tests.support.portable import scenario
from tests.support.table import Table, with_scenario
from tests.support.teams import DIGBY_ON, WILMOT_ON, WINGS


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 30), st.integers(0, 30), st.lists(st.tuples(st.integers(0, 40), st.integers(0, 15)), max_size=4))
def test_the_arithmetic_agrees_with_counting_seconds(since, seconds, away):
    holidays = [Holiday(start, start + length) for start, length in away]
    ticks = [second for second in range(since, 200) if not any(it.start <= second < it.end for it in holidays)]
    assert after(since, seconds, holidays) == ticks[seconds]
    assert worked(since, since + seconds, holidays) == sum(second < since + seconds for second in ticks)


def test_a_game_without_a_deadline_is_never_due(start, time):
    game = start(None)
    before = game.stored.revision
    time.jump(10_000)
    assert (due(game), game.stored.revision) == ({}, before)


def test_nobody_is_timed_before_taking_their_seat(client, time):
    game = ApiGame(client, **timed("forfeit"))
    game.get("parliament")
    time.run(48)
    assert due(game) == {}
    assert game.get("royalists")["status"] == "active"
    assert due(game) == {"royalists": 72}


def test_orders_talk_and_take_backs_gain_no_time(start, time):
    game = start()
    time.run(5)
    game.post("royalists", WILMOT_ON).raise_for_status()
    game.act("royalists", "take_back")
    game.post("royalists", DIGBY_ON).raise_for_status()
    game.send("parliament", "POST", "/talk", json={"text": "Well?"}).raise_for_status()
    assert due(game) == {"royalists": 24}


def test_a_go_that_is_ended_and_taken_back_resumes_with_the_time_that_was_left(start, time):
    game = start()
    time.run(10)
    game.act("royalists", "end_turn")
    assert due(game) == {"parliament": 34}
    time.run(12)
    game.act("royalists", "take_back")
    assert due(game) == {"royalists": 12 + 14}
    game.act("royalists", "end_turn")
    assert due(game) == {"parliament": 36}


@pytest.mark.parametrize("battle", ["powick-bridge", "farm-patrol"])
def test_each_go_against_the_computer_has_its_own_time(start, time, library, battle):
    mine, theirs = (side.id for side in library.scenario(battle)[1].sides)
    game = start(scenario=battle, computer=[theirs])
    while not game.stored.game.progress.turn:
        game.follow_hint()
    time.run(5)
    length, stored = len(game.log("spectator")), game.stored
    while game.stored.ledger.clocks == stored.ledger.clocks:
        assert game.follow_hint()
    assert theirs in {entry["actor"] for entry in game.log("spectator")[length:]}
    assert due(game) == {mine: 29}


def test_the_enemys_standing_answer_gains_no_time_and_one_given_in_person_does(own_database, library, time):
    def after_a_charge(ask_me):
        table = Table(own_database, library, "powick-bridge", deadline=Deadline(24, "wait"), ask_me=ask_me)
        for hour in range(100):
            side = table.waiting_for[0]
            time.now, before = at(hour / 10), table.match
            action = computer.hint(before, table.visit(side).seat)
            lines = table.act(side, action.pop("type"), **action)
            mover = before.game.progress.side
            if any(each["actor"] not in (None, mover) for each in lines) and table.waiting_for == [mover]:
                return at(hour / 10 + 24).timestamp() - table.match.ledger.clocks[mover].due
        raise AssertionError("nobody answered out of turn")

    assert after_a_charge(ask_me=False) > 0
    assert after_a_charge(ask_me=True) == 0


def test_a_correction_gains_no_time_by_the_enemys_orders_that_it_plays_again(own_database, library, time):
    drill = with_scenario(library, "portable", scenario("foot A1, foot B1", "foot A12, foot B12"))
    table = Table(own_database, drill, "drill", real_table=True, typed_dice=True, deadline=Deadline(24, "wait"))

    def hit(unit, target):
        table.act("red", "fire", unit=unit, target=target)
        table.act("red", "measured", values={"cover": False})
        table.act("red", "rolled", faces=[6])

    hit("r1", "b1")
    table.act("blue", "rolled", faces=[1])
    hit("r2", "b2")
    time.run(5)
    entry = entries.correctable(table.match, table.match.seats["blue"])[0][0].number
    table.act("blue", "correct", entry=entry, faces=[2])
    assert table.waiting_for == ["blue"]
    assert table.match.ledger.clocks["blue"].due == at(24).timestamp()


def test_the_enemy_sees_one_time_whichever_seat_of_a_team_is_asked(start, time):
    game = start(commands=WINGS)
    game.send("right", "POST", "/holiday", json={"days": 1}).raise_for_status()
    seen = game.get("parliament", "/deadlines")
    time.run(3)
    game.act("right", "stand_by")
    assert game.get("parliament", "/deadlines") == seen
    assert due(game) == {"royalists": 48}


def test_the_players_change_it_by_agreement_and_every_clock_starts_afresh(start, time):
    game = start()
    time.run(10)
    proposal = game.referee("royalists", "set_deadline", hours=72, then="computer").json()["proposal"]
    assert due(game) == {"royalists": 24}
    game.send("parliament", "POST", "/referee/votes", json={"proposal": proposal["number"], "approve": True})
    assert due(game) == {"royalists": 82}
    assert "agreed to allow 3 days for each move, after which the computer plays that go" in told(game)


def test_with_a_referee_it_is_theirs_to_change_and_a_rewind_starts_the_clock_afresh(start, time):
    game = start(referee=True)
    refused(game.referee("royalists", "set_deadline", hours=72), 403)
    entry = len(game.log("referee"))
    game.post("royalists", WILMOT_ON).raise_for_status()
    time.run(4)
    game.referee("referee", "rewind", entry=entry).raise_for_status()
    assert due(game) == {"royalists": 28}
    game.referee("referee", "set_deadline", hours=None).raise_for_status()
    time.jump(100)
    assert game.get("royalists", "/deadlines")["deadline"] is None
    assert "no deadline to lift" in refused(game.referee("referee", "set_deadline", hours=None), 422)["detail"]


@pytest.mark.parametrize(
    "wanted",
    [
        timed("wait", 0),
        timed("wait", 721),
        timed("wait", 10**30),
        timed("wait", True),
        timed("sulk"),
        timed("computer") | {"real_table": True},
        timed("computer") | {"typed_dice": True},
    ],
)
def test_a_deadline_that_cannot_be_kept_is_refused(client, wanted):
    refused(client.post("/api/v1/games", json={"scenario": "powick-bridge"} | wanted), 422)


def test_nor_can_the_computer_be_brought_to_a_real_table_later(start):
    game = start(None, real_table=True, referee=True)
    assert "real table" in refused(game.referee("referee", "set_deadline", hours=1, then="computer"), 422)["detail"]


def test_a_deadline_survives_export_and_import(client, start, time):
    document = start("computer", referee=True).get("referee", "/export")
    time.jump(3)
    copy = ApiGame(client, document=document).sit_down()
    assert copy.get("spectator", "/deadlines")["deadline"] == {"hours": 24, "then": "computer"}
    assert due(copy) == {"royalists": 27}
    refused(client.post("/api/v1/games/import", json=document | timed("wait", 10**15)), 422)
