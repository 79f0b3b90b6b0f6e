"""Whatever is sent, the reply says what was wrong and nothing changes."""

import json

import pytest

from app.settings import MAX_BODY_BYTES, MAX_MESSAGE, MAX_NAME
from tests.web.visitors import HTMX, Html, message

MOVE = {"type": "move", "unit": "wilmot", "to": "C4"}
ODD = ["", "\0", "-1", "9" * 30, "é😀", "x" * 3000]


@pytest.fixture(scope="module")
def people(seated):
    """One game serves every refusal, since none may change it."""
    return seated()


def assert_refused(reply, status, words):
    assert (reply.status_code, words in message(reply)) == (status, True), message(reply)


@pytest.mark.parametrize(
    ("seat", "action", "instead", "status", "words"),
    [
        ("parliament", {"type": "end_turn"}, {}, 403, "not your move"),
        ("parliament", MOVE, {"acting": "royalists"}, 401, "does not hold that seat"),
        ("spectator", MOVE, {}, 403, "Only a player"),
        ("referee", MOVE, {}, 403, "Only a player"),
        ("royalists", MOVE, {"version": "royalists.999"}, 409, "moved on"),
        ("royalists", MOVE | {"to": "H7"}, {}, 422, "PW-MV"),
        ("royalists", MOVE | {"unit": "sandys"}, {}, 422, "no unit"),
        ("royalists", MOVE | {"to": 4}, {}, 422, "does not answer"),
        ("royalists", {"type": ["move"]}, {}, 422, "does not answer"),
        ("royalists", {"type": "take_back"}, {}, 422, "nothing to take back"),
        ("royalists", [], {}, 422, "could not be read"),
        ("royalists", MOVE, {"action": "{"}, 422, "could not be read"),
        ("royalists", MOVE, {"action": '{"a":' * 3000}, 422, "could not be read"),
        ("royalists", MOVE, {"action": '{"type": "\\ud800"}'}, 422, "could not be read"),
        ("royalists", MOVE, {"version": ""}, 422, "version"),
        ("royalists", MOVE, {"action": "x" * MAX_BODY_BYTES}, 413, "too much"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_order_is_refused_in_place(people, resolver, seat, action, instead, status, words):
    person = people[seat]
    before = resolver.match(person.game_id).revision
    state = person.page("/table")["state"].attrs
    fields = {"acting": seat, "version": state["data-version"], "action": json.dumps(action)}
    reply = person.submit("/orders", **fields | instead)
    assert_refused(reply, status, words)
    assert "<html" not in reply.text
    assert resolver.match(person.game_id).revision == before


@pytest.mark.parametrize(
    ("seat", "path", "fields", "status", "words"),
    [
        ("royalists", "/talk", {}, 422, "cannot be empty"),
        ("royalists", "/talk", {"text": "x" * (MAX_MESSAGE + 1)}, 422, "at most"),
        ("spectator", "/talk", {"text": "Boo"}, 403, "Spectators"),
        ("royalists", "/referee", {"type": "cancel_step"}, 403, "has a referee"),
        ("spectator", "/referee", {"type": "end_game"}, 403, "Spectators"),
        ("referee", "/referee", {}, 422, "type"),
        ("referee", "/referee", {"type": "edit_unit", "unit": "digby", "values.sp": "99"}, 422, "cannot be"),
        ("referee", "/referee", {"type": "edit_unit", "unit": "digby", "values": "1", "values.sp": "1"}, 422, "values"),
        ("referee", "/referee", {"type": "place_marker", "at": "E4"}, 422, "cannot be empty"),
        ("referee", "/referee", {"type": "rewind", "entry": "9999"}, 404, "no entry"),
        ("referee", "/autopilot", {"autopilot": "all"}, 403, "Only a player"),
        ("royalists", "/votes", {"proposal": "3", "approve": "true"}, 409, "no longer open"),
        ("royalists", "/seats/reissue", {"which": "parliament"}, 403, "Only the referee"),
        ("royalists", "/seats/renew", {"kind": "token"}, 422, "kind"),
        ("spectator", "/seats/renew", {"kind": "recovery"}, 403, "Spectators"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_form_is_refused_in_place(people, resolver, seat, path, fields, status, words):
    person = people[seat]
    before = resolver.match(person.game_id).revision
    assert_refused(person.submit(path, **fields), status, words)
    assert resolver.match(person.game_id).revision == before


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"scenario": "waterloo"}, "waterloo"),
        ({"name": "x" * (MAX_NAME + 1)}, "at most"),
        ({"module.lasers": "on"}, "no module"),
        ({"option.lasers": "on"}, "no setting"),
        ({"trotters-gallopers.labels": "never"}, "cannot be"),
        ({"side.swedes": "me"}, "swedes"),
        ({"side.swedes": "computer"}, "swedes"),
        ({"side.parliament": "computer", "dice": "typed"}, "cannot roll real dice"),
        ({"side.parliament": "robot"}, "robot"),
        ({"referee": "computer"}, "computer"),
        ({"dice": "loaded"}, "loaded"),
    ],
)
def test_a_bad_new_game_is_refused_and_not_kept(visitor, fields, words):
    host = visitor().start(royalists="me")
    good = {"scenario": "powick-bridge", "side.royalists": "me", "module.trotters-gallopers": "on"}
    reply = host.post("/new", data=good | fields, headers=HTMX)
    assert reply.is_client_error
    assert words in message(reply)
    assert [path for path in host.read("/").values("href") if path.startswith("/games/")] == [host.game]


def test_a_name_that_is_refused_does_not_spend_the_link(visitor):
    link, guest = visitor().start(royalists="me").link("parliament"), visitor()
    assert_refused(guest.post(link, data={"name": "x" * (MAX_NAME + 1)}, headers=HTMX), 422, "at most")
    assert "Nat" in guest.enter(link, {"name": "Nat"}).page().source


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/play", {"scenario": "waterloo"}),
        ("/new", {"scenario": "powick-bridge", "name": "\0", "side.royalists": "me", "option.x": "y"}),
        ("/recover", {"code": "x"}),
        ("/join/x", {"name": "x"}),
        ("/import", {"file": "x"}),
        ("{game}/orders", {"acting": "royalists", "version": "x", "action": "{}"}),
        ("{game}/votes", {"proposal": "1", "approve": "true"}),
        ("{game}/autopilot", {"autopilot": "x"}),
        ("{game}/seats/reissue", {"which": "x"}),
        ("{game}/seats/renew", {"kind": "x"}),
        ("{game}/seats/drop", {"device": "x"}),
        ("{game}/referee", {"type": "rewind", "entry": "0", "reason": "x"}),
        ("{game}/referee", {"type": "edit_unit", "unit": "digby", "values.at": "x"}),
        ("{game}/referee", {"type": "place_marker", "kind": "x", "label": "\0", "unit": "digby", "seen_by": "x"}),
        ("{game}/referee", {"type": "remove_marker", "marker": "x"}),
        ("{game}/referee", {"type": "toggle_module", "module": "x", "on": "true", "options.labels": "x"}),
        ("{game}/referee", {"type": "answer_for", "side": "x"}),
    ],
)
def test_odd_values_in_any_field_get_a_message(visitor, path, fields):
    host = visitor().start(royalists="me")
    path = path.format(game=host.game)
    replies = [host.post(path, data=fields | {name: value}, headers=HTMX) for name in fields for value in ODD]
    replies += [host.post(path, files={name: ("a.txt", b"\xff")}, headers=HTMX) for name in fields]
    for kind in ("application/json", "application/x-www-form-urlencoded", "multipart/form-data; boundary=x"):
        replies += [host.post(path, content=body, headers={"Content-Type": kind}) for body in (b"", b"\xff{=%ff")]
    for reply in replies:
        assert reply.is_client_error, reply.request.read()[:200]
        assert message(reply)


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"[]", b"{}", b'{"format": "sandtable-game"}', b"[" * 5000])
def test_a_bad_upload_gets_a_message(visitor, content):
    reply = visitor().post("/import", files={"file": ("game.json", content)}, headers=HTMX)
    assert_refused(reply, 422, "not a game exported")


@pytest.mark.parametrize("path", ["/log", "/replay"])
def test_a_bad_entry_number_gets_a_message(visitor, path):
    host = visitor().start(royalists="me")
    for entry in ("0", "-1", "9" * 30, "1.5", "x"):
        reply = host.get(host.game + path, params={"entry": entry})
        assert reply.is_client_error
        assert "entry" in message(reply)


@pytest.mark.parametrize(
    "path",
    [
        "/games/x",
        "/games/%00",
        "/join/%00",
        "/rules/chess",
        "/new?scenario=%00",
        "/odds?ground=lava",
        "/nowhere",
        "/play",
    ],
)
def test_a_bad_address_gets_a_page_with_a_way_on(visitor, path):
    reply = visitor().get(path)
    assert reply.is_client_error
    assert len(message(reply)) > 20
    assert Html(reply.text).having("href", "/")


def test_a_shared_link_to_the_odds_may_carry_a_trackers_field(visitor):
    assert visitor().read("/odds", fbclid="x")["outcomes"].text == visitor().read("/odds")["outcomes"].text


@pytest.mark.parametrize("scenario", ["powick-bridge", "marston-moor"])
def test_an_odd_selection_still_shows_the_table(visitor, scenario):
    host = visitor().enter("/play", {"scenario": scenario})
    own, enemy = ("digby", "sandys") if scenario == "powick-bridge" else ("allied-train", "eythin")
    usual = {"unit": own, "target": enemy, "from": "A1", "upto": "B2"}
    for key in (*usual, "to", "alone", "hint", f"aim-{own}"):
        for value in ("", "\0", "Z99", own, enemy):
            assert "Your move" in host.get(f"{host.game}/table", params=usual | {key: value}).text
