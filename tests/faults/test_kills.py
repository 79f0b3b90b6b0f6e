"""Kills a replica, and then PostgreSQL, during 32 games: three times over, or twenty with SANDTABLE_SOAK set."""

import os
from collections import Counter
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.faults.audit import audit
from tests.faults.clients import client_at
from tests.faults.club import HELD, Club
from tests.faults.gate import Gate
from tests.faults.waiting import until
from tests.faults.workers import a_run_on_each
from tests.support.api import refused

ROUNDS = 20 if os.environ.get("SANDTABLE_SOAK") else 3


@pytest.fixture
def club(durable, replicas, resolver, chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        with closing(Club(replicas, resolver, Gate(durable.url("postgres")), browser)) as club:
            yield club


def kill_a_replica(club, replica, number):
    """The actions that are held are then committed, with nobody left to acknowledge them."""
    before = club.setbacks
    with club.playing(through=number):
        replica.kill()
    club.finish_playing()
    assert (club.setbacks - before)["POST cut off"] >= HELD
    expect(club.people[number]("#battle.offline")).to_be_attached()
    assert "Traceback" not in replica.output
    replica.start()


def kill_postgresql(club, postgres, replicas, number):
    """The actions that are held are lost, and their players are told to try again."""
    before = club.setbacks
    with club.playing(through=number):
        postgres.crash()
    until(lambda: (club.setbacks - before)["POST 503"] >= HELD, "actions to be refused")
    for replica, person in zip(replicas, club.people, strict=True):
        with client_at(replica.url) as client:
            refused(client.get("/healthz"), 503)
        assert person.context.request.get(person.page.url).status == 503
    postgres.start()
    club.finish_playing()


def test_no_acknowledged_action_is_lost_or_doubled_and_pages_catch_up(club, durable, replicas, resolver):
    for number in (each % 2 for each in range(ROUNDS)):
        kill_a_replica(club, replicas[number], number)
        club.catch_up()
        kill_postgresql(club, durable, replicas, 1 - number)
        club.catch_up()

    counts = Counter()
    for game in [*club.games, *club.over]:
        counts += audit(resolver.database, game.player, game.stream, game.at_first)
    assert counts["dice"] and counts["retries of an action that had been committed"] >= ROUNDS
    a_run_on_each(replicas, resolver)
    assert [each.output for each in replicas if "Traceback" in each.output] == []
    print(f"{ROUNDS} rounds: {dict(counts + club.setbacks)}")
