"""Holidays, of a seat and of an account."""

import pytest

from app.resolver import holding
from tests.support.accounts import sign_up
from tests.support.api import refused
from tests.support.deadlines import at, due, listen, told

ACCOUNT = "/api/v1/account/holiday"


def away(game, seat="royalists", days=2, **more):
    return game.send(seat, "POST", "/holiday", json={"days": days, **more})


def hours_left(game):
    return game.get("royalists", "/deadlines")["holiday_hours_left"]


def test_a_holiday_is_announced_and_stops_only_that_sides_clock(start, time):
    game = start()
    time.run(10)
    away(game, "parliament").raise_for_status()
    assert due(game) == {"royalists": 24}
    away(game).raise_for_status()
    assert "The Royalists seat is on holiday from 1 Mar 2031, 22:00 UTC to 3 Mar 2031, 22:00 UTC." in told(game)
    assert due(game) == {"royalists": 72}
    time.run(65)
    assert "A reminder" not in told(game)
    time.run(72)
    assert game.stored.game.result.winner == "parliament"


def test_a_move_that_comes_during_a_holiday_is_timed_from_its_end(start, time):
    game = start()
    away(game, "parliament", starts_at=at(5).isoformat()).raise_for_status()
    time.run(10)
    game.act("royalists", "end_turn")
    assert due(game) == {"parliament": 5 + 48 + 24}


def test_a_seat_has_thirty_days_and_gets_back_what_it_did_not_use(start, time):
    game = start()
    away(game, days=30).raise_for_status()
    assert "already has" in refused(away(game), 422)["detail"]
    time.jump(36)
    game.send("royalists", "DELETE", "/holiday").raise_for_status()
    assert (due(game), hours_left(game)) == ({"royalists": 60}, 720 - 36)
    assert "It has 28 days and 12 hours left" in refused(away(game, days=29), 422)["detail"]
    away(game, days=28).raise_for_status()


def test_coming_and_going_gains_no_time_after_the_reminder(start, time):
    game = start()
    time.run(23)
    for _ in range(2):
        away(game).raise_for_status()
        game.send("royalists", "DELETE", "/holiday").raise_for_status()
    assert due(game) == {"royalists": 24}


def test_holidays_that_cannot_be_taken(start):
    game = start()
    before = game.stored.revision
    refused(away(game, "spectator"), 403)
    for days in (0, 31, -1, 10**30, "2"):
        refused(away(game, days=days), 422)
    for first in (at(-72).isoformat(), at(366 * 24).isoformat(), "0001-01-01T00:00:00+23:00", "2031-03-02T00:00:00"):
        refused(away(game, starts_at=first), 422)
    assert game.stored.revision == before


@pytest.fixture
def ann(own_database):
    return sign_up(own_database)


def test_an_accounts_holiday_covers_its_games_and_those_that_it_joins(client, start, time, ann):
    first, later, others = start(), start(), start()
    listen(first, "royalists", ann)
    client.post(ACCOUNT, headers=ann.bearer, json={"days": 3}).raise_for_status()
    refused(client.post(ACCOUNT, headers=ann.bearer, json={"days": 3}), 422)
    time.run(6)
    with client.app.state.resolver.locked(later.id) as sitting:
        holding.appoint(sitting, "royalists", ann.account)
    assert [due(game)["royalists"] for game in (first, later, others)] == [96, 96, 24]
    time.run(10)
    client.delete(ACCOUNT, headers=ann.bearer).raise_for_status()
    assert [due(game)["royalists"] for game in (first, later)] == [34, 34]
    assert client.get(ACCOUNT, headers=ann.bearer).json() == {"holiday": None, "games": []}
    refused(client.get(ACCOUNT, headers=first.bearer("royalists")), 401)


def test_an_accounts_holiday_goes_no_further_than_a_seats_allowance_and_says_so(client, start, time, ann):
    game = start()
    listen(game, "royalists", ann)
    away(game, days=28).raise_for_status()
    time.jump(28 * 24)
    booked = client.post(ACCOUNT, headers=ann.bearer, json={"days": 10}).json()
    assert booked["games"] == [{"game": game.id, "seat": "royalists", "runs_from": "2031-03-31T12:00:00Z"}]
    assert (due(game), hours_left(game)) == ({"royalists": 31 * 24}, 0)


def test_a_holiday_that_was_ended_in_one_game_is_not_copied_there_again(client, start, time, ann):
    game = start()
    listen(game, "royalists", ann)
    client.post(ACCOUNT, headers=ann.bearer, json={"days": 10}).raise_for_status()
    game.send("royalists", "DELETE", "/holiday").raise_for_status()
    time.run(24)
    assert game.stored.status == "finished"
