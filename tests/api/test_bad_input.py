import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.settings import MAX_BODY_BYTES, MAX_IMPORT_BYTES
from tests.support.api import ApiGame, refused

JSON = {"Content-Type": "application/json"}
# A good body for each route, with a hole where a string goes.
BODIES = {
    "/api/v1/games": b'{"scenario": %s}',
    "/api/v1/games/import": b'{"format": %s}',
    "/api/v1/odds/portable-charge": b'{"charger": %s}',
    "{game}/actions": b'{"version": "royalists.1", "action": {"type": "move", "unit": %s}}',
    "{game}/talk": b'{"text": %s}',
    "{game}/referee/acts": b'{"type": "place_marker", "kind": "trotter", "unit": "digby", "label": %s}',
    "{game}/referee/votes": b'{"proposal": 1, "approve": %s}',
}
BAD_VALUES = {
    "null character": rb'"a\u0000b"',
    "lone surrogate": rb'"\ud800"',
    "surrogate key": rb'{"\udfff": 1}',
    "not UTF-8": b'"\xff\xfe"',
    "unclosed": b'"a',
    "not a number": b"NaN",
    "huge float": b"1e999",
    "huge integer": b"9" * 30,
    "endless integer": b"9" * 9000,
    "deep": b"[" * 300 + b"]" * 300,
    "deeper": b"[" * 30_000 + b"]" * 30_000,
    "long": b'"%s"' % (b"a" * 5000),
}


@pytest.mark.parametrize("path", BODIES)
def test_a_bad_body_is_422_and_changes_nothing(client, path):
    game = ApiGame(client).sit_down()
    before, headers = game.stored, game.bearer("royalists") | JSON
    assert game.get("royalists")["version"].encode() in BODIES["{game}/actions"]
    for body in (b"", b"null", b"[]", b"7", b'"text"', *(BODIES[path] % value for value in BAD_VALUES.values())):
        refused(client.post(path.format(game=game.url), content=body, headers=headers), 422)
    assert game.stored == before


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("path", BODIES)
def test_an_oversized_body_is_413_whether_or_not_it_says_its_length(game, path, chunked):
    body = b" " * ((MAX_IMPORT_BYTES if path.endswith("import") else MAX_BODY_BYTES) + 1)
    content, headers = iter([body]) if chunked else body, game.bearer("royalists") | JSON
    reply = game.client.post(path.format(game=game.url), content=content, headers=headers)
    assert "limit" in refused(reply, 413)["detail"]


def test_a_missing_content_type_is_explained(client):
    reply = client.post("/api/v1/games", content=b'{"scenario": "marston-moor"}')
    assert "Content-Type: application/json" in refused(reply, 422)["detail"]


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({"scenario": "waterloo"}, "marston-moor"),
        ({"modules": ["lancers"]}, "trotters-gallopers"),
        ({"modules": "trotters-gallopers"}, "modules"),
        ({"modules": [], "module_options": {"trotters-gallopers": {}}}, "Add it to modules"),
        ({"options": {"activation": "tarot"}}, "all, die or cards"),
        ({"computer": ["scots"]}, "royalists and parliament"),
        ({"computer": ["parliament"], "typed_dice": True}, "real dice"),
        ({"refere": True}, "refere"),
    ],
)
def test_a_bad_new_game_is_told_what_would_do(client, wanted, words):
    assert words in refused(client.post("/api/v1/games", json={"scenario": "powick-bridge"} | wanted), 422)["detail"]


@pytest.mark.parametrize("after", ["-1", "1.5", "9" * 30, "%00"])
def test_a_bad_page_is_422(game, after):
    assert "after" in refused(game.send("spectator", "GET", f"/log?after={after}"), 422)["detail"]


def test_a_wrong_method_is_a_problem_too(game):
    refused(game.send("referee", "DELETE"), 405)


WORDS = st.sampled_from(
    ["wilmot", "rupert", "sandys", "C3", "D5", "A8", "N", "E", "off", "1", "", "trotter", "royalists", "referee"]
) | st.text(st.characters(exclude_categories=()), max_size=4)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)
UNITS = st.sampled_from(["wilmot", "rupert", "ruperts-horse", "sandys"])
FIELDS = st.dictionaries(st.sampled_from(["at", "sp", "facing", "quality"]) | WORDS, WORDS, max_size=2)


def shaped(kind, /, **fields):
    """Mostly of the right types, so as to get past the parser and reach the rules."""
    loose = {name: st.one_of(values, values, values, ANYTHING) for name, values in fields.items()}
    return st.fixed_dictionaries({"type": st.just(kind)}, optional=loose) | st.fixed_dictionaries(
        {"type": st.just(kind), **fields}
    )


ACTIONS = st.one_of(
    shaped("move", unit=UNITS, to=WORDS, facing=WORDS, via=st.lists(WORDS, max_size=3), with_commander=st.booleans()),
    shaped("attack", unit=UNITS, target=UNITS, to=WORDS, via=st.lists(WORDS, max_size=3)),
    shaped("fire", unit=UNITS, target=UNITS, facing=WORDS),
    shaped("limber", unit=UNITS),
    shaped("remount", unit=UNITS),
    st.fixed_dictionaries({"type": ANYTHING}),
)
ACTS = st.one_of(
    shaped("edit_unit", unit=UNITS, values=FIELDS, reason=WORDS),
    shaped("place_marker", kind=WORDS, label=WORDS, unit=UNITS, seen_by=WORDS),
    shaped("place_marker", label=WORDS, at=WORDS),
    shaped("remove_marker", marker=WORDS),
    shaped("toggle_module", module=st.just("trotters-gallopers") | WORDS, on=st.booleans(), options=FIELDS),
    shaped("rewind", entry=st.integers()),
    shaped("answer_for", side=WORDS),
    st.fixed_dictionaries({"type": ANYTHING}),
)


def test_any_action_or_act_is_either_done_or_refused_with_nothing_changed(client):
    games = [ApiGame(client, referee=True).sit_down()]

    @settings(max_examples=120, deadline=None, database=None, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(ACTIONS, ACTS)
    def check(action, act):
        if not games[-1].stored.seats["royalists"].owes_move:
            games.append(ApiGame(client, referee=True).sit_down())
        game = games[-1]
        posted = {"version": game.stored.version(game.stored.seats["royalists"]), "action": action}
        for seat, path, body in (("royalists", "/actions", posted), ("referee", "/referee/acts", act)):
            before, reply = game.stored, game.send(seat, "POST", path, JSON, content=json.dumps(body))
            if reply.status_code != 200:
                refused(reply, 404 if reply.status_code == 404 else 422)
                assert game.stored == before

    check()
    assert all(game.get("referee", "/export")["log"] for game in games)


def test_an_import_of_countless_empty_lists_is_refused_unread(client):
    reply = client.post("/api/v1/games/import", content=b"[" + b"[]," * 3_000_000 + b"[]]")
    assert "3,000,000 lists and records" in refused(reply, 422)["detail"]
