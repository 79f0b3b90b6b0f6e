from tests.support.api import ApiGame, refused

END = {"type": "end_turn"}


def test_standing_orders_are_read_back_by_their_seat_alone(client):
    game = ApiGame(client, ask_me=None, referee=True)
    before = [game.get(seat) for seat in ("parliament", "royalists", "parliament")][-1]
    orders = {"side": {"retreat": {"answer": "computer"}}, "units": {"advance": {"digby": {"answer": "ask"}}}}
    assert game.send("royalists", "PUT", "/standing", json=orders).status_code == 204
    mine, theirs = game.get("royalists", "/standing"), game.get("parliament", "/standing")
    assert {key: mine[key] for key in orders} == orders
    assert (theirs["side"], theirs["units"], game.get("parliament")) == ({}, {}, before)
    assert mine["topics"][0]["answers"] == ["ask", "never", "computer"]
    bad = {"side": {"retreat": {"answer": "when", "percent": 101}}}
    assert "malformed" in refused(game.send("royalists", "PUT", "/standing", json=bad), 422)["detail"]


def test_an_offered_order_is_queued_and_runs_in_the_enemys_request(client):
    game = ApiGame(client)
    unit = game.get("parliament", "/queue/offers")["units"][0]
    offer = game.get("parliament", f"/queue/offers?unit={unit}")["orders"][-1]
    game.send("parliament", "POST", "/queue", json={"actions": [END]}).raise_for_status()
    game.send("parliament", "DELETE", "/queue").raise_for_status()
    game.send("parliament", "POST", "/queue", json={"actions": [offer["action"]]}).raise_for_status()
    assert [each["label"] for each in game.get("parliament", "/queue")["queue"]] == [offer["label"]]
    assert game.get("royalists", "/queue") == {"queue": []}
    assert "parliament" in {entry["actor"] for entry in game.act("royalists", "end_turn")["entries"]}
    assert game.get("parliament", "/queue") == {"queue": []}
