"""What the worker does about a move that is nearly due, or late."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.db import deadlines
from app.db.database import Database
from app.db.tables.games import games
from app.resolver import computer, lateness
from app.resolver.deadlines import Deadline
from app.resolver.door import Resolver
from tests.support.accounts import sign_up
from tests.support.api import LABELLING, ApiGame
from tests.support.deadlines import at, due, listen, timed, told, unsent
from tests.support.dirtside import FAR, scenario, tanks
from tests.support.engineering import CHARGES, crossing
from tests.support.table import Table, with_scenario
from tests.support.teams import WILMOT_ON, WINGS, waited_for


def test_a_reminder_comes_with_a_quarter_left_and_then_the_game_waits(start, time, own_database):
    game = start("wait")
    ann, ben = (listen(game, seat, sign_up(own_database)) for seat in game.sides)
    time.run(17)
    assert unsent(own_database, ann) == []
    time.run(18)
    assert (unsent(own_database, ann), unsent(own_database, ben)) == (["Your move is nearly due"], [])
    assert "A reminder for Royalists: the move is due by 2 Mar 2031, 12:00 UTC." in told(game)
    time.run(23)
    assert not game.get("parliament", "/deadlines")["due"][0]["overdue"]
    time.run(60)
    assert game.get("parliament", "/deadlines")["due"][0]["overdue"]
    assert unsent(own_database, ann) == ["Your move is overdue"]
    assert (told(game).count("A reminder"), told(game).count("is overdue")) == (1, 1)
    game.act("royalists", "end_turn")
    assert (unsent(own_database, ann), due(game)) == ([], {"parliament": 84})


def test_a_late_side_forfeits_on_the_stroke(start, time, own_database):
    game = start()
    ann = listen(game, "royalists", sign_up(own_database))
    time.run(23)
    time.jump(24 - 1 / 3600)
    assert game.stored.status == "active"
    time.jump(24)
    result = game.get("spectator")["result"]
    assert result["winner"] == "parliament"
    assert "Royalists ran out of time" in result["text"]
    assert due(game) == {}
    assert "The battle was forfeited" in unsent(own_database, ann)
    assert "Your move is nearly due" not in unsent(own_database, ann)


@pytest.mark.parametrize("scenario_id", ["powick-bridge", "farm-patrol", "crossroads-skirmish", "street-fight"])
def test_the_computer_plays_that_go_alone_and_the_seat_stays_the_persons(own_database, library, time, scenario_id):
    table = Table(own_database, library, scenario_id, deadline=Deadline(4, "computer"), ask_me=False)
    for seat in table.tokens:
        table.visit(seat)
    late, length = table.waiting_for, table.match.ledger.length
    time.run(4)
    assert table.log().text.count("so the computer plays this go") == len(late)
    assert any(entry["kind"] == "play" for entry in table.log()[length:])
    assert table.match.status == "active"
    assert {(seat.autopilot, seat.claimed) for seat in table.match.players} == {("off", True)}
    assert {clock.due for clock in table.match.ledger.clocks.values() if clock.due} == {at(8).timestamp()}


def test_the_computer_does_not_go_on_to_the_next_go_against_a_computer(start, time, own_database):
    game = start("computer", computer=["parliament"], ask_me=False)
    ann = listen(game, "royalists", sign_up(own_database))
    time.run(24)
    assert (game.stored.game.progress.turn, due(game)) == (2, {"royalists": 48})
    assert unsent(own_database, ann) == ["The computer moved for your side"]


@pytest.mark.parametrize("stops_at", [1, 20])
def test_after_an_outage_there_is_a_reminder_and_a_day_of_grace(start, time, stops_at):
    game = start(**timed("forfeit", 24))
    time.run(stops_at)
    time.jump(200)
    assert (game.stored.status, due(game)) == ("active", {"royalists": 224})
    assert told(game).endswith("The time was extended, because the site was not running.")
    time.run(224)
    assert game.stored.game.result.winner == "parliament"


def test_sealed_answers_that_are_both_late_are_a_draw(start, time):
    game = start(**LABELLING)
    assert due(game) == {"royalists": 24, "parliament": 24}
    time.run(24)
    assert game.stored.game.result.winner is None
    assert "Royalists and Parliamentarians ran out of time" in game.stored.game.result.text


def test_one_sealed_answer_gains_the_other_side_no_time(start, time):
    game = start(**LABELLING)
    time.run(6)
    while action := game.get("parliament", "/hint")["action"]:
        game.post("parliament", action).raise_for_status()
    assert due(game) == {"royalists": 24}
    time.run(24)
    assert game.stored.game.result.winner == "parliament"


def test_the_computer_gives_both_sealed_answers_and_no_more(start, time):
    game = start("computer", **LABELLING)
    time.run(24)
    assert told(game).count("Time ran out") == 2
    assert (game.stored.game.progress.turn, due(game)) == (1, {"royalists": 48})


def test_nobody_forfeits_for_a_team_mate_and_the_enemy_is_not_told_which_was_late(start, time):
    game = start(commands=WINGS, ask_me=False)
    game.post("left", WILMOT_ON).raise_for_status()
    game.act("left", "stand_by")
    length = len(game.log("parliament"))
    time.run(24)
    assert waited_for(game) == ["parliament"]
    since = game.log("parliament")[length:]
    assert "Time ran out for Royalists" in str(since)
    assert not {"left", "right"} & {entry["actor"] for entry in since}
    assert "wing" not in str(since)


def test_a_team_forfeits_when_all_its_people_are_late_whatever_its_empty_seats(client, time):
    game = ApiGame(client, commands=WINGS, **timed("forfeit"))
    game.get("left")
    time.run(24)
    assert game.stored.game.result.winner == "parliament"


def test_at_a_real_table_a_team_with_one_late_seat_is_waited_for(start, time):
    game = start(commands=WINGS, real_table=True)
    while set(waited_for(game)) != {"left", "right"}:
        seat = waited_for(game)[0]
        game.post(seat, game.get(seat, "/hint")["action"]).raise_for_status()
    game.act("left", "stand_by")
    time.run(24)
    assert told(game).endswith("The move of Royalists is overdue. The game waits.")


def test_a_late_referee_costs_nobody_the_battle(own_database, library, time):
    fields = {"defender": "blue", "modules": ["engineering"], "blue_force": {"preparations": [CHARGES]}}
    club = with_scenario(library, "dirtside", scenario([tanks("alpha", 10, 5)], [FAR], crossing(), **fields))
    table = Table(own_database, club, "test", referee=True, deadline=Deadline(4, "forfeit"))
    table.visit("referee")
    table.act("blue", "plan_obstacles")
    assert table.waiting_for == ["referee"]
    time.run(4)
    assert "Time ran out for the referee" in table.log().text
    assert table.waiting_for == ["blue"]
    assert table.match.ledger.clocks["blue"].due == at(8).timestamp()


def test_a_computer_that_cannot_move_leaves_the_move_overdue(start, time, monkeypatch, faults):
    game = start("computer")
    monkeypatch.setattr(computer, "answer_for", lambda *_: 1 / 0)
    time.run(30)
    assert told(game).count("could not move") == 1
    assert game.get("royalists", "/deadlines")["due"][0]["overdue"]


def test_a_faulty_game_holds_up_no_other(start, time, own_database, faults):
    broken = start(**timed("forfeit", 4))
    sound = start()
    with own_database.writing() as connection:
        connection.execute(games.update().filter_by(id=broken.id).values(progress={"turn": "?"}, revision=999))
    time.run(24)
    assert sound.stored.status == "finished"
    assert broken.id in faults.text


def test_two_replicas_that_find_the_same_game_act_once(database, database_url, library, monkeypatch):
    table = Table(database, library, "powick-bridge", deadline=Deadline(24, "wait"))
    table.visit("royalists")
    both_found_it, find = threading.Barrier(2, timeout=30), deadlines.next_to_wake

    def found(connection, now):
        game_id = find(connection, now)
        both_found_it.wait()
        return game_id

    monkeypatch.setattr(deadlines, "next_to_wake", found)
    second = Database(database_url)
    replicas = [table.resolver, Resolver(second, library)]
    with ThreadPoolExecutor(2) as pool:
        for now in (at(18), at(24)):
            assert list(pool.map(lateness.attend_to_one, replicas, [now, now])) == [True, True]
    second.close()
    assert (table.log().text.count("A reminder"), table.log().text.count("is overdue")) == (1, 1)
    with database.reading() as connection:
        assert find(connection, at(10_000)) is None
