"""Whatever the referee does, the game can be viewed and played on, and keeps its secrets."""

import json
import logging
import os
from random import Random

import pytest

from app.engine.errors import Refusal
from app.engine.state import PUBLIC
from app.resolver import exports
from app.resolver.door import Visit
from app.settings import Settings
from app.site import Site
from app.web.console import desk_of
from app.web.real_table import view as tableside
from app.web.rendering import render
from app.web.table import table_of
from tests.resolver.moves import assert_stored_whole, exported
from tests.support.rulings import KINDS, random_act, random_order
from tests.support.table import Table

SCENARIOS = ["powick-bridge", "depot-raid", "widows-reef", "cattle-market", "powick-bridge mapless"]
LONG_RUN = ["the-crossing", "ridge-assault", "aller-bridge", "street-fight", "stolen-horse", "depot-raid mapless"]
# For a long run, such as 1-20.
SEEDS = [int(each) for each in os.environ.get("RANDOM_ACTS", "0-0").split("-")]
REASON = "For a reason"


def play(table, rng, actions):
    for _ in range(actions):
        if not table.game.result:
            seat, action = random_order(table.match, rng)
            table.act(seat, action.pop("type"), **action)


def assert_drawn(table, rng):
    match, site = table.match, Site(Settings(), table.resolver, "")
    seat, picked = rng.choice(list(match.seats.values())), {"unit": rng.choice(list(match.game.units))}
    seat = next((each for each in match.players if each.owes_move and rng.random() < 0.5), seat)
    visit, caller = Visit(match, seat, (seat,)), table.caller(seat.id)
    if seat.role == "referee":
        assert render("console/changes.html", desk=desk_of(site, visit, caller, picked))
    elif match.game.setup.mapless:
        assert tableside.changes(table.resolver, visit, caller, picked)
    else:
        assert render("battle/changes.html", table=table_of(table.resolver, visit, caller, picked))


def assert_discreet(table, before, told):
    """No line that a side gets from an act names what is still hidden from it, or the reason for a secret act."""
    for side, entries in told.items():
        text = " ".join(entry["text"] for entry in entries)
        known = {
            unit.name for game in (before, table.game) for unit in game.units.values() if unit.seen_by in (PUBLIC, side)
        }
        known |= {unit.turned_up for unit in table.game.units.values() if getattr(unit, "turned_up", None)}
        secrets = {unit.name for unit in table.game.units.values()} - known
        assert not [name for name in secrets if name in text and not any(name in each for each in known)], text
        announced = [entry["text"] for entry in entries if entry["kind"] == "referee" and entry["seen_by"] == PUBLIC]
        assert not [each for each in announced if REASON in each and ("secret" in each or "hidden marker" in each)]


@pytest.mark.parametrize("seed", range(SEEDS[0], SEEDS[1] + 1))
@pytest.mark.parametrize("scenario", SCENARIOS + LONG_RUN * any(SEEDS))
def test_random_acts_in_random_positions(sqlite, library, caplog, scenario, seed):
    scenario, _, mapless = scenario.partition(" ")
    table = Table(sqlite, library, scenario, referee=True, real_table=bool(mapless))
    rng, done = Random(seed), set()
    for seat in table.tokens:
        table.visit(seat)
    play(table, rng, rng.randint(0, 6) if seed else 4)
    for kind in rng.sample(KINDS, len(KINDS)):
        if table.game.result:
            break
        before, sides = table.match, [seat.side for seat in table.match.players]
        try:
            if (fields := random_act(table, kind, rng)) is not None:
                print(kind, fields)
                table.referee(kind, reason=REASON, **fields)
                done.add(kind)
        except Refusal as refusal:
            print("refused:", refusal.detail)
            assert table.match == before
        if kind != "rewind":
            told = {side: table.log(side, after=before.ledger.length_for(side)) for side in sides}
            assert_discreet(table, before.game, told)
        assert table.game.result or table.game.flow.asked
        assert_drawn(table, rng)
        play(table, rng, rng.randint(0, 2))
    assert len(done) >= 6 or table.game.result
    assert_stored_whole(table)
    assert (
        exports.import_game(table.resolver, json.dumps(exported(table)).encode()).match.game.setup == table.game.setup
    )
    assert not [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR]
