import json

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.resolver import exports
from tests.resolver.moves import exported, play_until_dice


@pytest.fixture
def verify(tmp_path):
    def verify(document):
        file = tmp_path / "game.json"
        file.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        result = CliRunner().invoke(cli, ["verify", str(file)])
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result.exit_code, result.output

    return verify


@pytest.fixture
def table(start):
    table = start(referee=True)
    play_until_dice(table, 6)
    return table


def finished(table):
    table.act("royalists", "concede")
    return exported(table)


def with_dice(document):
    return [entry for entry in document["log"] if entry.get("rolls")]


def test_a_fair_game_checks_out_through_rewinds_and_a_reopening(table, verify):
    table.referee("rewind", entry=2)
    finished(table)
    table.referee("rewind", entry=2)
    play_until_dice(table, 2)
    code, output = verify(finished(table))
    assert (code, output.partition(" dice match")[0]) == (0, str(len(table.log().rolls)))
    assert "cannot be checked" not in output


def change_a_die(document):
    roll = with_dice(document)[0]["rolls"][0]
    roll["value"] = roll["value"] % 6 + 1


def pass_off_the_last_die(source):
    def tamper(document):
        roll = with_dice(document)[-1]["rolls"][-1]
        roll.update(source=source, value=roll["value"] % 6 + 1)
        document["dice"][0]["drawn"]["public"] -= 1

    return tamper


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (change_a_die, "where the seed gives"),
        (lambda document: with_dice(document)[0]["rolls"].pop(0), "missing or out of order"),
        (lambda document: with_dice(document)[-1]["rolls"].pop(), "as many dice as were drawn"),
        (lambda document: document["dice"][0].update(seed="ab" * 32), "does not match its hash"),
        (lambda document: document["dice"][0].update(seed=None), "only when the game is finished"),
        (lambda document: document["log"].pop(0), "never published"),
        (lambda document: document["log"].append(document["log"].pop(0)), "before its seed's hash"),
        (pass_off_the_last_die("typed"), "never drawn"),
        (pass_off_the_last_die("kept"), "never drawn"),
    ],
)
def test_tampering_is_found(table, verify, tamper, words):
    document = finished(table)
    tamper(document)
    code, output = verify(document)
    assert code == 1 and words in output


def test_a_die_repeated_after_a_pause_is_counted_once(table, verify):
    document = finished(table)
    expected, rolls = verify(document), with_dice(document)[0]["rolls"]
    rolls.append(rolls[0] | {"source": "kept"})
    assert verify(document) == expected


def test_an_unfinished_game_cannot_be_checked(table, verify):
    code, output = verify(exported(table))
    assert code == 1 and "finished" in output


@pytest.mark.parametrize("garbage", [b"", b"hello", b"{}", b"[]", b"\xff\xfe\x00", b'{"a":' * 50_000], ids=len)
def test_garbage_is_refused(verify, garbage):
    code, output = verify(garbage)
    assert code == 1 and "not a game exported from Sandtable" in output


def test_typed_dice_are_listed_apart(start, verify):
    table = start(referee=True, typed_dice=True)
    play_until_dice(table, 2)
    code, output = verify(finished(table))
    assert code == 0 and output.startswith("0 dice match")
    assert f"{len(table.log().rolls)} dice were typed in" in output


def test_dice_from_before_an_import_are_listed_apart(table, verify):
    before = len(table.log().rolls)
    started = exports.import_game(table.resolver, json.dumps(exported(table)).encode())
    table.id, table.tokens = started.match.id, started.tokens
    play_until_dice(table, 1)
    code, output = verify(finished(table))
    assert code == 0 and output.startswith(f"{len(table.log().rolls) - before} dice match")
    assert f"{before} dice were rolled before an import" in output
