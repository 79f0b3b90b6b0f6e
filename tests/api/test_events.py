import json
from contextlib import contextmanager

import httpx
import pytest

from tests.support.api import LABELLING, ApiGame
from tests.support.server import Served


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """A real server, since the test client waits for a stream to end."""
    with (
        Served(tmp_path_factory.mktemp("events")) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        yield client


@contextmanager
def events(game, seat):
    with game.client.stream("GET", f"{game.url}/events", headers=game.bearer(seat)) as reply:
        assert reply.headers["content-type"].startswith("text/event-stream")
        yield (json.loads(line.removeprefix("data:")) for line in reply.iter_lines() if line.startswith("data:"))


def test_one_event_on_connecting_and_one_for_each_change(game):
    with events(game, "parliament") as stream:
        first = next(stream)
        assert first.items() <= game.get("parliament").items() and not first["my_move"]
        game.act("royalists", "end_turn")
        second = next(stream)
        assert second.items() <= game.get("parliament").items() and second["my_move"]
        game.send("royalists", "POST", "/talk", json={"text": "Your move"})
        assert next(stream) == second | {"log_length": second["log_length"] + 1}
        game.act("royalists", "concede")
        assert next(stream)["status"] == "finished"


def test_neither_another_game_nor_a_refusal_nor_a_hidden_entry_shows(client):
    game, other = ApiGame(client, **LABELLING).sit_down(), ApiGame(client)
    with events(game, "spectator") as stream:
        first = next(stream)
        other.act("royalists", "end_turn")
        assert game.post("royalists", {"type": "end_turn"}).status_code == 422
        assert len(game.act("royalists", "choose", choice="trotter")["entries"]) == 2
        assert next(stream) == first | {"log_length": first["log_length"] + 1}


def test_a_stream_ends_with_its_token(game):
    with events(game, "royalists") as stream:
        next(stream)
        game.send("referee", "POST", "/referee/seats/royalists/reissue").raise_for_status()
        assert list(stream) == []
