import json
import os
import socket
import subprocess
from random import Random

import httpx
import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.resolver import exports
from app.resolver.door import Caller
from app.resolver.errors import NoSeat
from tests.storage.battles import Remote, random_action
from tests.support.server import SANDTABLE, Served
from tests.support.table import Table

SIMULATE = ("simulate", "powick-bridge", "--games", "3")


def run(*arguments, **env):
    return CliRunner().invoke(cli, list(map(str, arguments)), env=env, catch_exceptions=False)


def refusal(*arguments, **env):
    result = run(*arguments, **env)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


@pytest.fixture(scope="module")
def finished(sqlite, library):
    table, rng = Table(sqlite, library, "powick-bridge"), Random(1)
    while not table.game.result:
        random_action(table, rng)
    return exports.export(table.resolver, table.caller("spectator")).decode()


def test_simulate_gives_the_contracts_json():
    tally = json.loads(run(*SIMULATE, "--json").stdout)
    assert list(tally) == ["games", "wins", "draws", "actions", "rules_used"]
    assert list(tally["wins"]) == ["royalists", "parliament"]
    assert sum(tally["wins"].values()) + tally["draws"] == tally["games"] == 3
    assert tally["actions"] > 3
    assert tally["rules_used"]["PW-GR-1"] == 3


def test_simulate_prints_a_table_and_needs_no_database(tmp_path):
    printed = run(*SIMULATE, "--data-dir", tmp_path, DATABASE_URL="nonsense").stdout
    assert all(word in printed for word in ("Powick Bridge", "Royalists", "Drawn", "%"))
    assert not list(tmp_path.iterdir())


def test_the_same_seed_gives_the_same_result_in_any_process():
    def simulated(seed, hashing):
        command = [SANDTABLE, *SIMULATE, "--json", "--seed", seed]
        return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hashing})

    first = simulated("7", hashing="1")
    assert first == simulated("7", hashing="2")
    assert json.loads(first) != json.loads(run(*SIMULATE, "--json", "--seed", 8).stdout)


def test_without_switches_a_module_off():
    def cites_the_module(*arguments):
        used = json.loads(run(*SIMULATE, "--json", *arguments).stdout)["rules_used"]
        return any(rule.startswith("TG-") for rule in used)

    assert cites_the_module()
    assert not cites_the_module("--without", "trotters-gallopers")


def test_simulate_plays_a_clubs_scenario_and_prints_its_name_on_any_console(tmp_path, library):
    bundled = (library.games["portable"].folder / "scenarios" / "powick-bridge.yaml").read_text("utf-8")
    (folder := tmp_path / "portable" / "scenarios").mkdir(parents=True)
    (folder / "ours.yaml").write_text(bundled.replace("powick-", "our-").replace("Powick", "Château [/b]", 1), "utf-8")
    command = [SANDTABLE, "simulate", "our-bridge", "--games", "1", "--data-dir", tmp_path]
    assert b"Ch?teau [/b] Bridge" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})


def test_simulate_says_what_is_wrong(tmp_path):
    assert "marston-moor" in refusal("simulate", "waterloo")
    assert "It has trotters-gallopers" in refusal(*SIMULATE, "--without", "tanks")
    assert "There is no folder" in refusal(*SIMULATE, "--data-dir", tmp_path / "mistyped")
    assert run("simulate", "powick-bridge", "--games", "0").exit_code == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_takes_an_export_that_an_editor_has_saved(finished, tmp_path, encoding):
    (file := tmp_path / "game.json").write_text(json.dumps(json.loads(finished), indent=2, sort_keys=True), encoding)
    result = run("verify", file)
    assert result.exit_code == 0
    assert "dice match the seed" in result.stdout


def test_verify_finds_a_changed_die(finished, tmp_path):
    document = json.loads(finished)
    roll = next(roll for entry in document["log"] for roll in entry.get("rolls", ()))
    roll["value"] = roll["value"] % 6 + 1
    (file := tmp_path / "game.json").write_text(json.dumps(document))
    assert f"the log shows a {roll['value']}" in refusal("verify", file)


def test_verify_says_what_is_wrong_with_a_file(finished, tmp_path):
    (file := tmp_path / "game.json").write_text(finished[:500])
    assert "not a game exported from Sandtable" in refusal("verify", file)
    assert "lost.json: No such file" in refusal("verify", tmp_path / "lost.json")
    assert "Is a directory" in refusal("verify", tmp_path)


def test_reissue_replaces_a_seats_link_and_says_so(database, database_url, library):
    table = Table(database, library, "powick-bridge")
    link = run("reissue", table.id, "royalists", DATABASE_URL=database_url, PUBLIC_URL="https://club.test/").stdout
    site, _, token = link.strip().partition("/join/")
    assert site == "https://club.test"
    assert table.resolver.look(Caller(table.id, token=token)).seat.id == "royalists"
    with pytest.raises(NoSeat):
        table.visit("royalists")
    assert "operator made a new link for the Royalists seat" in table.log("parliament").text


def test_reissue_reaches_a_server_that_is_running(tmp_path):
    with Served(tmp_path) as server:
        game = Remote(server, "powick-bridge")
        link = run("reissue", game.id, "royalists", "--data-dir", tmp_path).stdout
        with pytest.raises(httpx.HTTPStatusError, match="401"):
            game.get("royalists")
        game.tokens["royalists"] = link.strip().rpartition("/")[2]
        assert game.move()[0] == "royalists"


def test_reissue_says_what_is_wrong(sqlite, library, tmp_path):
    table, url = Table(sqlite, library, "powick-bridge"), f"sqlite:///{sqlite.file}"
    assert "It has royalists, parliament" in refusal("reissue", table.id, "scots", DATABASE_URL=url)
    assert "no such game" in refusal("reissue", "abc123", "royalists", DATABASE_URL=url)
    assert "There are no games in" in refusal("reissue", table.id, "royalists", "--data-dir", tmp_path)
    assert not list(tmp_path.iterdir())


def test_serve_prints_where_it_is_and_builds_links_from_the_public_url(tmp_path):
    folder = tmp_path / "Club's games, 100% #1?"
    with Served(folder, PUBLIC_URL="https://club.test") as server:
        created = httpx.post(f"{server.url}/api/v1/games", json={"scenario": "powick-bridge"}, trust_env=False).json()
    assert created["seats"][0]["url"].startswith("https://club.test/join/")
    assert "for players at https://club.test" in server.output
    assert f"Games are kept in {folder / 'sandtable.db'}" in server.output


@pytest.fixture
def serve(tmp_path):
    """Runs `serve` on a port that is taken, so that it ends even if the fault under test is missed."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield lambda **env: refusal("serve", "--port", taken.getsockname()[1], "--data-dir", tmp_path, **env)


def test_serve_says_that_a_port_is_taken(serve):
    assert "Try another --port" in serve()


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("PUBLIC_URL", "club.test", "PUBLIC_URL: give a scheme and a host"),
        ("DATABASE_URL", "hunter2", "DATABASE_URL is not an address"),
        ("DATABASE_URL", "mysql://me:hunter2@/games", "PostgreSQL database or a SQLite file"),
        ("DATABASE_URL", "sqlite:///:memory:", "PostgreSQL database or a SQLite file"),
        ("DATABASE_URL", "postgresql://me:x@hunter2@/games?host={folder}", "%40"),
        ("DATABASE_URL", "postgres://me:hunter2@/games?host={folder}", "Cannot set up the database"),
    ],
)
def test_serve_explains_a_bad_setting_and_prints_no_password(serve, tmp_path, setting, value, cause):
    message = serve(**{setting: value.format(folder=tmp_path)})
    assert cause in message
    assert "hunter2" not in message


def test_serve_names_a_damaged_database_and_leaves_it_alone(serve, tmp_path):
    (file := tmp_path / "sandtable.db").write_text("A letter, saved over the database. " * 40)
    assert f"{file}: file is not a database" in serve()
    assert file.read_text().startswith("A letter")


def test_serve_names_a_bad_club_file(serve, tmp_path):
    (folder := tmp_path / "portable" / "data").mkdir(parents=True)
    (folder / "units.yaml").write_text("horse: {name: Nags}")
    assert f"{folder / 'units.yaml'}: line 1: horse needs a value for" in serve()
