import hashlib

import pytest

from app.api import games
from app.engine import stored
from app.library.catalogue import Library
from tests.support.api import LABELLING, ApiGame, client_for, refused
from tests.support.replay import SOAK

MOVE = {"type": "move", "unit": "wilmot", "to": "C3"}
# A battle with more pieces than this is only begun, except in a soak.
LARGEST_PLAYED_OUT = 30


@pytest.mark.parametrize(("wanted", "more"), [({}, []), ({"referee": True}, ["referee"])])
def test_a_new_game_has_a_seat_for_each_role(client, wanted, more):
    seats = ApiGame(client, "marston-moor", **wanted).created["seats"]
    assert [seat["role"] for seat in seats] == ["player", "player", "spectator", *more]
    assert len({seat["token"] for seat in seats if len(seat["token"]) >= 32}) == len(seats)


@pytest.mark.parametrize(("wanted", "modules"), [({}, ["trotters-gallopers"]), ({"modules": []}, [])])
def test_modules_replace_the_scenarios_list(client, wanted, modules):
    seen = ApiGame(client, **wanted).get("spectator")
    assert (seen["modules"], bool(seen["markers"])) == (modules, bool(modules))


def test_a_view_has_the_contracts_fields_with_defaults_spelled_out(game):
    seen = game.get("royalists")
    assert (seen["status"], seen["my_move"], seen["result"]) == ("active", True, None)
    assert {"id": "wilmot", "name": "Wilmot", "side": "royalists"}.items() <= seen["units"][-2].items()
    assert seen["setup"]["board"]["shape"] == "square"
    assert [game.get(seat)["my_move"] for seat in ("parliament", "spectator", "referee")] == [False] * 3


def test_set_up_is_a_move_for_both_sides(client):
    game = ApiGame(client, **LABELLING)
    assert [game.get(side)["my_move"] for side in game.sides] == [True, True]


def test_public_url_builds_every_link(sqlite, library):
    game = ApiGame(client_for(sqlite, library, "https://games.example.org/"), referee=True)
    twin = ApiGame(game.client, document=game.get("referee", "/export"))
    reissued = game.send("referee", "POST", "/referee/seats/royalists/reissue").json()
    for seat in (*game.created["seats"], *twin.created["seats"], reissued):
        assert seat["url"] == f"https://games.example.org/join/{seat['token']}"
    assert game.created["notice"] is None


def test_a_loopback_link_says_how_to_reach_a_friend(client):
    created = client.post("http://127.0.0.1:8000/api/v1/games", json={"scenario": "powick-bridge"}).json()
    assert created["seats"][0]["url"].startswith("http://127.0.0.1:8000/join/")
    assert "PUBLIC_URL" in created["notice"]


def test_an_action_returns_the_new_version_and_its_log_entries(game):
    reply = game.post("royalists", MOVE).json()
    assert reply["version"] == game.get("royalists")["version"]
    assert reply["entries"] == game.log("royalists")[-1:]
    assert reply["entries"][0]["text"] == "Wilmot moved from C2 to C3."


def test_the_computer_answers_within_the_reply(client):
    game = ApiGame(client, computer=["parliament"])
    assert "parliament" in {entry["actor"] for entry in game.act("royalists", "end_turn")["entries"]}
    assert game.get("royalists")["my_move"]


def test_an_illegal_move_names_its_rule(game):
    problem = refused(game.post("royalists", MOVE | {"to": "C7"}), 422)
    assert game.client.get(f"/api/v1/rules/{problem['rule']}").status_code == 200


def test_a_version_goes_stale_when_its_seat_acts(game):
    first = game.get("royalists")["version"]
    game.post("royalists", MOVE, first).raise_for_status()
    refused(game.post("royalists", {"type": "end_turn"}, first), 409)
    second = game.act("royalists", "take_back")["version"]
    refused(game.post("royalists", MOVE, first), 409)
    game.act("royalists", "end_turn")
    refused(game.post("royalists", MOVE, second), 409)


def test_a_version_is_the_seats_own(client):
    game = ApiGame(client, **LABELLING)
    refused(game.post("royalists", {"type": "choose", "choice": "trotter"}, game.get("parliament")["version"]), 409)


def test_chat_and_another_seats_sealed_answer_leave_a_version_good(client):
    game = ApiGame(client, **LABELLING)
    version = game.get("royalists")["version"]
    for side in game.sides:
        assert game.send(side, "POST", "/talk", json={"text": "<b>Good luck</b>"}).status_code == 204
    game.act("parliament", "choose", choice="trotter")
    game.act("parliament", "take_back")
    assert game.post("royalists", {"type": "choose", "choice": "trotter"}, version).status_code == 200


@pytest.mark.parametrize(
    ("kind", "fields", "status"),
    [
        ("edit_unit", {"unit": "sandys", "values": {"sp": "1"}}, 409),
        ("cancel_step", {}, 409),
        ("end_game", {}, 409),
        ("place_marker", {"label": "Mine", "at": "C3", "seen_by": "parliament"}, 200),
    ],
)
def test_a_version_goes_stale_when_its_question_closes_or_changes(game, kind, fields, status):
    version = game.get("royalists")["version"]
    game.referee("referee", kind, **fields).raise_for_status()
    assert game.post("royalists", MOVE, version).status_code == status


def test_a_repeat_gets_the_first_reply_and_acts_once_even_after_a_restart(game, sqlite, library):
    version, key = game.get("royalists")["version"], {"Idempotency-Key": "one"}
    refused(game.post("royalists", MOVE | {"to": "C7"}, version, **key), 422)
    first = game.post("royalists", MOVE, version, **key).raise_for_status().json()
    game.act("royalists", "end_turn")
    game.client, before = client_for(sqlite, library), game.stored
    assert game.post("royalists", dict(reversed(MOVE.items())), version, **key).json() == first
    assert "new key" in refused(game.post("royalists", {"type": "concede"}, **key), 422)["detail"]
    assert game.stored == before
    assert game.post("parliament", {"type": "end_turn"}, **key).status_code == 200


def test_the_log_pages_without_gaps_as_each_seat_sees_it(client, monkeypatch):
    game = ApiGame(client, **LABELLING).sit_down()
    for _ in range(4):
        game.follow_hint()
    whole = {seat: game.get(seat, "/log") for seat in game.tokens}
    monkeypatch.setattr(games, "LOG_PAGE", 3)
    for seat, page in whole.items():
        assert page == {"entries": game.log(seat), "next": None}
        assert [entry["id"] for entry in page["entries"]] == list(range(1, game.get(seat)["log_length"] + 1))
    assert len(whole["royalists"]["entries"]) == len(whole["spectator"]["entries"]) + 3
    assert game.get("spectator", "/log?after=9999") == {"entries": [], "next": None}


@pytest.mark.parametrize("scenario", Library().scenarios)
def test_following_hints_alone_finishes_the_game(client, library, scenario):
    game = ApiGame(client, scenario)
    if len(library.lay_out(scenario).units) > LARGEST_PLAYED_OUT and SOAK == 1:
        assert game.play_out(goes=10)["status"] != "finished"
        game.act(game.sides[0], "concede")
    seen = game.play_out()
    assert seen["status"] == "finished" and seen["result"]["text"]
    assert {rule for entry in game.log("spectator") for rule in entry["rules"]} <= set(library.rules)
    assert game.get(game.sides[0], "/hint") == {"action": None}
    refused(game.post(game.sides[0], {"type": "concede"}), 403)


def test_hints_finish_a_game_with_real_dice_too(client):
    assert ApiGame(client, typed_dice=True).play_out()["status"] == "finished"


def test_the_seed_is_shown_to_anyone_once_the_game_is_over(game):
    [sealed] = game.get("referee", "/export")["dice"]
    assert sealed["seed"] is None and game.get("referee")["dice"] == [{"hash": sealed["hash"], "seed": None}]
    game.act("parliament", "concede")
    document = game.get(None, "/export")
    assert hashlib.sha256(bytes.fromhex(document["dice"][0]["seed"])).hexdigest() == sealed["hash"]
    twin = ApiGame(game.client, document=document)
    assert twin.created.keys() == game.created.keys() and twin.tokens.keys() == game.tokens.keys()
    assert twin.get("spectator")["result"] == game.get("spectator")["result"]


def test_players_propose_and_vote(client):
    game = ApiGame(client)
    proposal = game.referee("royalists", "end_game").json()["proposal"]
    assert game.get("parliament")["proposal"] == proposal
    reply = game.send("parliament", "POST", "/referee/votes", json={"proposal": proposal["number"], "approve": True})
    assert reply.json() == {"proposal": None}
    assert game.get("spectator")["result"]["winner"] is None


def test_a_broken_question_is_reported_and_the_game_can_still_be_read(game, monkeypatch):
    for method in ("prompt", "check"):
        monkeypatch.setattr(stored._BY_NAME["portable.orders"], method, lambda *_: 1 / 0)
    before = game.stored
    for reply in (game.post("royalists", MOVE), *(game.send("royalists", "GET", at) for at in ("/hint", "/offers"))):
        assert "nothing was changed" in refused(reply, 500)["detail"]
    assert game.get("royalists")["question"] is None
    assert game.stored == before
