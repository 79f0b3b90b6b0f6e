"""With one seed, two games that differ only in a secret look the same to whoever lacks it, until it is disclosed."""

from random import Random

import pytest

from app.api import views
from app.resolver import reading
from app.resolver.door import Caller
from tests.support.api import LABELLING, ApiGame, client_for, fix_seeds

PROBES = [
    ("POST", "/actions", {"version": "stale", "action": {"type": "end_turn"}}),
    ("POST", "/referee/acts", {"type": "remove_marker", "marker": "note:1"}),
    ("POST", "/referee/acts", {"type": "rewind", "entry": 9999}),
    *(("GET", path, None) for path in ("", "/log", "/hint", "/offers", "/export", "/referee/units/rupert")),
]


def observe(game, seat):
    """All that a seat can get out of a game, less the game's own id."""
    seen = [game.send(seat, method, path, json=body) for method, path, body in PROBES]
    seen += [game.post(seat, {"type": kind, "unit": "nobody"}) for kind in ("move", "take_back")]
    resolver = game.client.app.state.resolver
    visit = resolver.look(Caller(game.id, game.tokens[seat]))
    length = visit.match.ledger.length_for(visit.seat.viewer)
    replays = [reading.replay(resolver, visit, number) for number in range(max(1, length - 3), length + 1)]
    # An event is sent when the stamp changes, and holds the headline.
    events = visit.match.stamp(visit.seat), views.headline(visit)
    return [(reply.status_code, reply.text.replace(game.id, "")) for reply in seen], replays, events


def assert_alike(games, *seats):
    assert games[0].stored.game != games[1].stored.game
    for seat in (*seats, "spectator"):
        assert observe(games[0], seat) == observe(games[1], seat)


@pytest.fixture
def twins(sqlite, library, monkeypatch):
    client = client_for(sqlite, library)

    def start(scenario, **wanted):
        fix_seeds(monkeypatch)
        return ApiGame(client, scenario, **wanted).sit_down()

    return lambda scenario, **wanted: [start(scenario, **wanted) for _ in range(2)]


def test_a_sealed_aim(twins):
    games = twins("marston-moor")
    for game in games:
        while len(game.get("allies")["waiting_for"]) < 2:
            assert game.follow_hint()
    offers = games[0].get("allies", "/offers")["actions"]
    for game, aim in zip(games, (offers[0], offers[-1]), strict=True):
        game.post("allies", aim).raise_for_status()
    assert_alike(games, "royalists")
    first, second = (game.act("royalists", "aim") for game in games)
    assert first != second


def test_sealed_labels(twins):
    games = twins("powick-bridge", **LABELLING)
    for _ in range(3):
        for game, label in zip(games, ("trotter", "galloper"), strict=True):
            game.act("royalists", "choose", choice=label)
        assert_alike(games, "parliament")
    replies = [[game.act("parliament", "choose", choice="trotter") for game in games] for _ in range(3)]
    assert [first == second for first, second in replies] == [True, True, False]


def test_asking_for_a_rewind_does_not_tell_whether_a_sealed_answer_was_changed(twins):
    games, replies = twins("powick-bridge", **LABELLING), []
    for game, label in zip(games, ("trotter", "galloper"), strict=True):
        game.act("royalists", "choose", choice="trotter")
        entry = game.log("parliament")[-1]["id"]
        game.act("royalists", "take_back")
        game.act("royalists", "choose", choice=label)
        replies.append(game.referee("parliament", "rewind", entry=entry).json())
    assert replies[0] == replies[1]


@pytest.mark.parametrize("seen_by", ["referee", "royalists"])
def test_a_hidden_marker(twins, seen_by):
    games, rng = twins("powick-bridge", referee=True), Random(2)
    for game, marker in zip(games, ({"label": "Mine", "at": "D4"}, {"label": "Spy", "unit": "sandys"}), strict=True):
        game.referee("referee", "place_marker", seen_by=seen_by, **marker).raise_for_status()
        game.referee("referee", "place_marker", label="Smoke", at="A2").raise_for_status()
    assert len(games[0].get("referee")["markers"]) == len(games[0].get("parliament")["markers"]) + 1
    assert_alike(games, "parliament")
    for _ in range(12):
        side = games[0].get("spectator")["waiting_for"][0]["side"]
        action = rng.choice(games[0].get(side, "/offers")["actions"])
        first, second = (game.post(side, action).raise_for_status().json() for game in games)
        assert first == second
    assert_alike(games, "parliament")
