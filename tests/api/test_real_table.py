"""A game on a real table, through the API."""

import pytest

from app.library.catalogue import installed
from tests.support.api import ApiGame, fix_seeds, refused


@pytest.mark.parametrize("game_id", installed())
def test_hints_alone_finish_a_game_with_no_map(client, library, monkeypatch, game_id):
    fix_seeds(monkeypatch)
    scenario = min(library.scenarios_of(game_id), key=lambda each: not each.teaching)
    assert ApiGame(client, scenario.id, real_table=True).play_out()["status"] == "finished"


def test_a_program_can_see_and_do_what_the_page_does(client):
    game = ApiGame(client, real_table=True, typed_dice=True, referee=True)
    seen = game.get("referee", "/real-table")
    assert seen["phase"] == "Turn 1 of 5"
    royalists = seen["playing"][0]
    assert royalists["question"]["kind"] == "portable.orders"
    ours, theirs = (
        next(card for card in seen["cards"] if (card["side"], card["strength"][0]) == (side, 3)) for side in game.sides
    )
    game.post(
        "referee", {"type": "attack", "unit": ours["id"], "target": theirs["id"]}, royalists["version"]
    ).raise_for_status()
    assert game.get("royalists")["question"]["asks"][0]["title"] == "Attacker"
    game.act("royalists", "measured", values={"defender": ["flanked"]})
    game.act("royalists", "rolled", faces=[6, 6])
    dice, footings = game.get("royalists", "/real-table")["correctable"]
    assert (dice["answer"]["faces"], footings["answer"]["values"]["defender"]) == ([6, 6], ["flanked"])
    assert [roll["source"] for entry in game.log("spectator") for roll in entry["rolls"]] == ["typed"] * 2


def test_a_spectator_has_nothing_to_declare_or_correct(client):
    seen = ApiGame(client, real_table=True).get("spectator", "/real-table")
    assert seen["cards"] and not seen["playing"] and not seen["correctable"]


def test_a_game_on_the_map_has_no_real_table(client):
    refused(ApiGame(client).send("spectator", "GET", "/real-table"), 422)


def test_an_export_comes_back_as_a_game_on_a_real_table(client):
    game = ApiGame(client, real_table=True, typed_dice=True, referee=True)
    while game.get("spectator")["waiting_for"][0]["task"] != "roll":
        game.follow_hint()
    copy = ApiGame(client, document=game.get("referee", "/export"))
    assert [copy.get(side)["question"] for side in copy.sides] == [game.get(side)["question"] for side in game.sides]
    assert copy.follow_hint()
