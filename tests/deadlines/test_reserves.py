"""Handing a seat to a reserve."""

import asyncio

import pytest

from app.resolver import holding, reading, reserves, seating
from app.resolver.door import Caller
from app.resolver.errors import NoSeat, NotFound
from app.resolver.keys import new_secret
from app.resolver.seating import Browser
from tests.support.accounts import sign_up
from tests.support.api import LABELLING, refused
from tests.support.deadlines import due, listen, told, unsent
from tests.support.teams import WINGS


def call_up(game, by, seat="royalists"):
    return game.send(by, "POST", f"/seats/{seat}/reserve")


def claim(game, called, headers=None):
    body = {"code": called.raise_for_status().json()["code"], "name": "Cy"}
    reply = game.client.post("/api/v1/reserves/claim", json=body, headers=headers)
    if reply.is_success:
        game.tokens[reply.json()["seat"]["id"]] = reply.json()["seat"]["token"]
    return reply


def test_the_reserve_gets_the_sides_log_and_orders_and_a_fresh_clock(start, time):
    game = start(**LABELLING)
    while not game.stored.game.progress.turn:
        game.follow_hint()
    history, orders = game.log("royalists"), game.stored.seats["royalists"].standing
    assert any(entry["seen_by"] == "royalists" for entry in history)
    called = call_up(game, "royalists")
    time.run(20)
    assert game.get("royalists")["my_move"]
    claim(game, called).raise_for_status()
    assert game.log("royalists")[: len(history)] == history
    assert game.stored.seats["royalists"].standing == orders != type(orders)()
    assert due(game) == {"royalists": 44}
    assert (
        "Royalists was relieved by a reserve, and no longer has the seat. The Royalists seat was claimed by Cy."
        in told(game)
    )
    refused(claim(game, called), 404)


def test_the_leaver_loses_every_way_in_and_their_unsent_notices(client, start, time, own_database):
    game, resolver, cookie = start("computer"), client.app.state.resolver, new_secret()
    seating.claim(resolver, game.tokens["royalists"], Browser(cookie))
    browser = Caller(game.id, browser=cookie)
    seating.renew(resolver, browser, "device_link")
    ring = seating.keyring(resolver, resolver.look(browser), cookie)
    ann = listen(game, "royalists", sign_up(own_database))
    time.run(24)
    assert unsent(own_database, ann)
    link = reserves.call_up(resolver, browser, "royalists")

    async def watch():
        stream = reading.visits(resolver, browser)
        await anext(stream)
        reserves.claim(resolver, link, Browser(new_secret()))
        return [visit async for visit in stream]

    assert asyncio.run(asyncio.wait_for(watch(), 20)) == []
    assert unsent(own_database, ann) == []
    for caller in (browser, Caller(game.id, sign_in=ann.token)):
        with pytest.raises(NoSeat):
            resolver.look(caller)
    for way_in, secret in ((seating.recover, ring.recovery), (seating.claim, ring.device_link)):
        with pytest.raises(NotFound):
            way_in(resolver, secret, Browser(cookie))


def test_the_referee_can_relieve_anyone_and_an_account_can_be_the_reserve(client, start, own_database):
    game, cy = start(referee=True), sign_up(own_database, "Cyril")
    old = game.bearer("royalists")
    claim(game, call_up(game, "referee"), cy.bearer).raise_for_status()
    refused(client.get(game.url, headers=old), 401)
    assert client.get(game.url, headers=cy.bearer).json()["seat"] == "royalists"
    assert game.stored.seats["royalists"].holder == "Cyril"


def test_an_opponent_can_neither_make_the_link_nor_use_it_however_late_the_seat(start, time, own_database):
    game = start("wait")
    ben = listen(game, "parliament", sign_up(own_database))
    time.run(24)
    for seat in ("parliament", "spectator"):
        refused(call_up(game, seat), 403)
    called = call_up(game, "royalists")
    refused(game.send("parliament", "DELETE", "/seats/royalists/reserve"), 404)
    refused(claim(game, called, ben.bearer), 403)
    claim(game, called).raise_for_status()


def test_a_team_mate_can_replace_a_seat_only_while_it_is_absent(start, time):
    game = start("wait", commands=WINGS)
    game.act("left", "stand_by")
    refused(call_up(game, "left", "right"), 403)
    time.run(24)
    refused(call_up(game, "right", "left"), 403)
    seen = game.log("parliament")
    called = call_up(game, "left", "right").raise_for_status()
    assert game.log("parliament") == seen
    game.act("right", "move", unit="digby", to="F3")
    assert "the player is back" in refused(claim(game, called), 422)["detail"]


def test_without_a_deadline_a_team_mate_is_absent_after_a_week_outside_holidays(start, time):
    game = start(None, commands=WINGS)
    game.send("right", "POST", "/holiday", json={"days": 2}).raise_for_status()
    time.jump(9 * 24 - 1)
    refused(call_up(game, "left", "right"), 403)
    time.jump(9 * 24)
    claim(game, call_up(game, "left", "right")).raise_for_status()
    refused(call_up(game, "left", "right"), 403)


def test_passing_the_seat_round_renews_the_clock_once_in_a_move(start, time):
    game = start()
    for hour in (10, 20):
        time.run(hour)
        claim(game, call_up(game, "royalists")).raise_for_status()
        assert due(game) == {"royalists": 34}


def test_a_link_dies_when_it_is_withdrawn_or_replaced_and_opens_nothing_itself(client, start):
    game = start()
    first, second = call_up(game, "royalists"), call_up(game, "royalists")
    refused(claim(game, first), 404)
    refused(client.get(game.url, headers={"Authorization": f"Bearer {second.json()['code']}"}), 401)
    game.send("royalists", "DELETE", "/seats/royalists/reserve").raise_for_status()
    refused(claim(game, second), 404)
    refused(call_up(game, "royalists", "no%00body"), 404)


def test_the_leavers_holiday_and_vote_do_not_bind_the_reserve(start):
    game = start()
    game.send("royalists", "POST", "/holiday", json={"days": 9}).raise_for_status()
    game.referee("royalists", "end_game", winner="parliament").raise_for_status()
    claim(game, call_up(game, "royalists")).raise_for_status()
    assert (game.get("parliament")["proposal"], due(game)) == (None, {"royalists": 24})


def test_someone_appointed_to_a_seat_gets_a_fresh_clock(client, start, time, own_database):
    game = start()
    ann = listen(game, "royalists", sign_up(own_database))
    cy = sign_up(own_database, "Cy")
    time.run(20)
    with client.app.state.resolver.locked(game.id) as sitting:
        holding.appoint(sitting, "royalists", cy.account)
    assert (due(game), unsent(own_database, ann)) == ({"royalists": 44}, [])
