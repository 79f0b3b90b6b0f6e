"""Real server processes, spoken to over HTTP."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from sqlalchemy import make_url

from app.resolver.reading import RECHECK_SECONDS
from tests.storage.battles import Remote
from tests.support.server import Served

# Gives up before a stream would look again of its own accord, so that only a notice can have woken it.
BEFORE_THE_RECHECK = 14
assert BEFORE_THE_RECHECK < RECHECK_SECONDS


@pytest.fixture
def server(tmp_path, database_url):
    with Served(tmp_path, database_url) as served:
        yield served


@pytest.fixture
def postgres_url(postgres):
    with postgres.fresh_database() as url:
        yield url


@pytest.fixture
def replicas(tmp_path, postgres_url):
    """Two servers, started together on an empty database."""
    with ExitStack() as stack:
        yield together(2, lambda number: stack.enter_context(Served(tmp_path / str(number), postgres_url)))


def together(count, work):
    barrier = threading.Barrier(count)

    def at_the_signal(number):
        barrier.wait()
        return work(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(at_the_signal, range(count)))


def race(game, servers, **headers):
    """Twenty posts of one action. Returns the replies, having checked that the log holds one action's entries."""
    side, body = game.next_move()
    before = game.log(side)
    replies = together(20, lambda number: game.post(side, "/actions", body, servers[number % len(servers)], **headers))
    assert game.log(side) == before + next(reply for reply in replies if reply.is_success).json()["entries"]
    return replies


def health(server):
    return httpx.get(f"{server.url}/healthz", trust_env=False, timeout=60)


def test_of_twenty_simultaneous_posts_exactly_one_is_accepted(server):
    game = Remote(server)
    for _ in range(4):
        assert sorted(reply.status_code for reply in race(game, [server])) == [200] + [409] * 19


def test_twenty_simultaneous_repeats_of_a_key_get_one_reply(server):
    replies = race(Remote(server), [server], **{"Idempotency-Key": "once"})
    assert {(reply.status_code, reply.text) for reply in replies} == {(200, replies[0].text)}


def test_a_kill_loses_no_acknowledged_action(server):
    game, acknowledged, some_are_in = Remote(server), [], threading.Event()

    def play_until_cut_off():
        try:
            for _ in range(200):
                acknowledged.append(game.move())
                if len(acknowledged) == 15:
                    some_are_in.set()
        finally:
            some_are_in.set()

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play_until_cut_off)
        some_are_in.wait()
        server.kill()
    assert isinstance(playing.exception(), httpx.TransportError)
    server.start()
    logs = {side: game.log(side) for side in game.sides}
    entries = [(side, entry) for side, reply in acknowledged for entry in reply["entries"]]
    assert len(entries) >= 15
    assert [entry for side, entry in entries if entry not in logs[side]] == []
    game.move()


def test_a_sealed_answer_and_its_idempotency_key_survive_a_kill(server):
    game, key = Remote(server), {"Idempotency-Key": "first-salvo"}
    assert [each["task"] for each in game.get("allies")["waiting_for"]] == ["aim their guns"] * 2
    aim = game.get("allies", "/offers")["actions"][-1]
    body = {"version": game.get("allies")["version"], "action": aim}
    first = game.post("allies", "/actions", body, **key).raise_for_status()
    views = {side: game.get(side) for side in ("royalists", "allies")}
    server.kill()
    server.start()
    assert game.post("allies", "/actions", body, **key).json() == first.json()
    assert {side: game.get(side) for side in views} == views
    assert (views["allies"]["my_move"], views["royalists"]["my_move"]) == (False, True)

    hold_fire = {"version": views["royalists"]["version"], "action": {"type": aim["type"], "targets": {}}}
    entries = game.post("royalists", "/actions", hold_fire).raise_for_status().json()["entries"]
    names = {unit["id"]: unit["name"] for unit in views["allies"]["units"]}
    ((gun, target),) = aim["targets"].items()
    assert any(names[gun] in entry["text"] and names[target] in entry["text"] and entry["rolls"] for entry in entries)


def test_an_out_of_turn_question_is_still_waiting_after_a_kill(server):
    def out_of_turn_question():
        # The dice are real, and a short battle can pass without one.
        for _ in range(20):
            game = Remote(server, "powick-bridge")
            while not (seen := game.get(game.sides[0]))["result"]:
                if (asked := seen["waiting_for"][0]["side"]) != seen["progress"]["side"]:
                    return game, asked
                game.move()
        pytest.fail("No question was ever put out of turn")

    game, asked = out_of_turn_question()
    before, move = game.get(asked), game.next_move()
    server.kill()
    server.start()
    assert game.get(asked) == before
    assert before["my_move"]
    assert game.post(asked, "/actions", move[1]).status_code == 200


def test_streams_hold_no_connection_and_end_when_the_server_stops(server):
    game = Remote(server)
    with ExitStack() as stack:
        # More streams than the pool has connections, or the server has threads.
        streams = [stack.enter_context(game.events("allies")) for _ in range(50)]
        assert len({next(stream)["version"] for stream in streams}) == 1
        side, reply = game.move()
        assert side == "allies"
        assert {next(stream)["version"] for stream in streams} == {reply["version"]}
        server.stop()
        # A stream that had to be cut would raise here.
        assert [list(stream) for stream in streams] == [[]] * 50
    assert "graceful shutdown" not in server.output
    assert "Traceback" not in server.output


def test_replicas_migrate_once_and_share_one_lock(replicas, postgres_url):
    with psycopg.connect(postgres_url) as connection:
        assert connection.execute("SELECT count(*) FROM alembic_version").fetchone() == (1,)
    game = Remote(replicas[0])
    for _ in range(4):
        assert sorted(reply.status_code for reply in race(game, replicas)) == [200] + [409] * 19


def test_an_action_on_one_replica_reaches_a_stream_on_the_other(replicas, postgres, postgres_url):
    game, name = Remote(replicas[0], "powick-bridge"), make_url(postgres_url).database
    game.get("royalists")
    with game.events("parliament", replicas[1], BEFORE_THE_RECHECK) as events:
        next(events)
        for number in range(4):
            if number == 2:
                # As when the database restarts. The stream and the listener both have to outlive it.
                postgres.execute(f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname='{name}'")
            game.move()
            assert next(events)["log_length"] == game.get("parliament")["log_length"]


def test_healthz_is_503_while_postgresql_is_away(tmp_path, postgres, postgres_url):
    name = make_url(postgres_url).database
    with Served(tmp_path, postgres_url) as server:
        postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        postgres.execute(f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'")
        away = health(server)
        assert (away.status_code, away.headers["content-type"]) == (503, "application/problem+json")
        assert name not in away.text
        postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert health(server).status_code == 200


def test_healthz_is_503_once_the_sqlite_file_is_gone(tmp_path):
    with Served(tmp_path) as server:
        (tmp_path / "sandtable.db").unlink()
        assert health(server).status_code == 503
