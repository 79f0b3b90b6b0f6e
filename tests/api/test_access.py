import pytest

from tests.support.api import ApiGame, refused

SEATS = ("royalists", "parliament", "spectator", "referee")
# Each route's body, and its status for the side to move, its opponent, a spectator and the referee.
ROUTES = {
    "GET ": (None, (200, 200, 200, 200)),
    "GET /log": (None, (200, 200, 200, 200)),
    "GET /hint": (None, (200, 200, 403, 403)),
    "GET /offers": (None, (200, 200, 200, 200)),
    "GET /export": (None, (403, 403, 403, 200)),
    "GET /referee/units/digby": (None, (200, 200, 200, 200)),
    "POST /actions": ({"action": {"type": "end_turn"}}, (200, 403, 403, 403)),
    "POST /talk": ({"text": "Hello"}, (204, 204, 403, 204)),
    "PUT /autopilot": ({"autopilot": "off"}, (204, 204, 403, 403)),
    "GET /standing": (None, (200, 200, 403, 403)),
    "PUT /standing": ({"side": {"retreat": {"answer": "computer"}}}, (204, 204, 403, 403)),
    "GET /queue": (None, (200, 200, 403, 403)),
    "GET /queue/offers": (None, (422, 200, 403, 403)),
    "POST /queue": ({"actions": [{"type": "end_turn"}]}, (422, 204, 403, 403)),
    "DELETE /queue": (None, (204, 204, 403, 403)),
    "POST /referee/acts": ({"type": "cancel_step", "reason": "Stuck"}, (403, 403, 403, 200)),
    "GET /referee/console": (None, (200, 200, 403, 200)),
    "GET /referee/seats/royalists/view": (None, (403, 403, 403, 200)),
    "POST /referee/appeals": ({"action": {"type": "move", "unit": "wilmot", "to": "C8"}}, (204, 422, 403, 403)),
    "POST /referee/votes": ({"proposal": 1, "approve": True}, (409, 409, 403, 403)),
    "POST /referee/seats/royalists/reissue": (None, (403, 403, 403, 200)),
}


def call(game, seat, route, version="", headers=None):
    body = ROUTES.get(route, (None,))[0]
    body = body | {"version": version} if route == "POST /actions" else body
    return game.send(seat, *route.split(" "), headers, json=body)


@pytest.mark.parametrize("route", ROUTES)
def test_each_seat_gets_its_due(game, route):
    # Refusals first, while the game is as it began.
    for status, seat in sorted(zip(ROUTES[route][1], SEATS, strict=True), reverse=True):
        before, reply = game.stored, call(game, seat, route, game.get(seat)["version"])
        assert reply.status_code == status, (seat, reply.text)
        if status >= 400:
            refused(reply, status)
            assert game.stored == before


@pytest.mark.parametrize("route", [*ROUTES, "GET /events"])
def test_a_stranger_and_another_games_token_get_401(game, client, route):
    version, before = game.get("royalists")["version"], game.stored
    others = [{"Authorization": each} for each in ("Bearer nonsense", "Bearer", b"Bearer \xff", "Basic YTpi")]
    for headers in ({}, *others, ApiGame(client).bearer("royalists"), {"Cookie": game.tokens["royalists"]}):
        reply = call(game, None, route, version, headers)
        refused(reply, 401)
        assert reply.headers["www-authenticate"] == "Bearer"
    assert game.stored == before


def test_the_movers_version_does_not_let_the_opponent_move(game):
    reply = game.post("parliament", {"type": "end_turn"}, game.get("royalists")["version"])
    assert "waiting for Royalists to give orders" in refused(reply, 403)["detail"]


def test_only_the_side_that_is_asked_gets_its_question(game):
    assert [bool(game.get(seat, "/offers")["actions"]) for seat in SEATS] == [True, False, False, False]
    assert [bool(game.get(seat)["question"]) for seat in SEATS] == [True, False, False, False]


@pytest.mark.parametrize(
    ("method", "path", "request_", "status"),
    [
        ("GET", "/export", {}, 403),
        ("GET", "/log?after=never", {}, 422),
        ("POST", "/actions", {"json": {"version": "", "action": {"type": "end_turn"}}}, 403),
        ("POST", "/actions", {"json": {}}, 422),
        ("POST", "/actions", {"content": b"{"}, 422),
        ("POST", "/actions", {"content": b" " * 100_000}, 413),
    ],
)
def test_a_first_use_is_logged_even_when_the_request_is_refused(client, method, path, request_, status):
    game = ApiGame(client)
    if path == "/actions":
        refused(game.send(None, method, path, **request_), 401)
    refused(game.send("parliament", method, path, **request_), status)
    assert any("Parliamentarians seat was first used" in entry["text"] for entry in game.log("spectator"))


def test_a_reissued_token_replaces_the_old_one(game):
    token = game.send("referee", "POST", "/referee/seats/royalists/reissue").json()["token"]
    refused(game.send("royalists", "GET"), 401)
    game.tokens["royalists"] = token
    assert game.get("royalists")["my_move"]


@pytest.mark.parametrize(
    ("headers", "is_refused"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, True),
        ({"Sec-Fetch-Site": "same-site"}, True),
        ({"Origin": "https://elsewhere.example"}, True),
        ({"Origin": "null"}, True),
        ({"Sec-Fetch-Site": "same-origin"}, False),
        ({"Origin": "http://testserver"}, False),
    ],
)
def test_a_form_from_another_site_is_refused(client, headers, is_refused):
    assert client.post("/no-such-form", headers=headers).status_code == (403 if is_refused else 404)


def test_replies_are_neither_cached_nor_framed(game):
    headers = game.send("royalists", "GET").headers
    assert (headers["cache-control"], headers["x-frame-options"]) == ("no-store", "DENY")
