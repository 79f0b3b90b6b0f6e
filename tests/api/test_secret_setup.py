"""The setup is one record for all, but a seat is sent only what it may know of it."""

import json

import pytest

from tests.support.api import ApiGame


def test_a_hidden_defenders_designs_and_plan_are_its_own(client):
    game = ApiGame(client, "aller-bridge", referee=True)
    attacker = next(side for side in game.sides if side != "garrison")
    hunter = game.stored.game.units["hunters-1"].design
    for seat in ("garrison", "referee"):
        setup = game.get(seat)["setup"]
        assert hunter in setup["designs"] and setup["preparations"]["garrison"]
    for seat in (attacker, "spectator"):
        setup = game.get(seat)["setup"]
        assert hunter not in setup["designs"] and "garrison" not in setup["preparations"]


@pytest.mark.parametrize(
    ("scenario", "side", "stock"), [("ridge-assault", "rebels", "tank"), ("aller-bridge", "garrison", "medium-tank")]
)
def test_hidden_reinforcements_keep_a_new_design_secret_until_they_are_revealed(client, library, scenario, side, stock):
    game = ApiGame(client, scenario, referee=True)
    while not game.get("referee")["progress"]["turn"]:
        seat = next(each for each in (*game.sides, "referee") if game.get(each)["my_move"])
        game.post(seat, game.get(seat, "/hint")["action"]).raise_for_status()
    enemy, before = next(each for each in game.sides if each != side), set(game.stored.game.units)
    builder = library.builder(game.stored.system.id)
    design = next(each for key, each in builder.ready_made.items() if each.table == "designs" and stock in key)
    (row,), mounts = design.tables["designs"], design.tables["mounts"]
    tables = {
        "designs": [row | {"name": "Wonder weapon", "id": ""}],
        "mounts": [each | {"design": "Wonder weapon"} for each in mounts],
        "units": [{"name": "Reserve", "role": "vehicle", "design": "Wonder weapon"}],
    }
    if "elements" in builder.tables:
        tables |= {"units": [{"name": "Reserve"}], "elements": [{"unit": "Reserve", "type": "Wonder weapon"}]}
    reply = game.referee("referee", "add_units", side=side, tables=tables, hidden=True)
    assert reply.status_code == 200, reply.text

    def knows(seat):
        told = [game.get(seat, path) for path in ("", "/log", "/report", "/referee/console")]
        return "wonder" in json.dumps(told).lower()

    assert knows(side) and not knows(enemy)
    game.referee("referee", "reveal_unit", unit=min(set(game.stored.game.units) - before)).raise_for_status()
    assert knows(enemy)
