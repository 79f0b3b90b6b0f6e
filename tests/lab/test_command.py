"""What `sandtable simulate` offers beyond the contract, which tests/library/test_cli.py holds."""

import json

import pytest
from typer.testing import CliRunner

from app import cli
from app.lab import playing
from app.library import scenario_files

RULE = {"name": "Fury", "effect": {"kind": "modify", "term": "close-combat", "amount": 2}}


@pytest.fixture
def run(library, monkeypatch):
    monkeypatch.setattr(cli, "Library", lambda folder: library)

    def simulate(*arguments, scenario="powick-bridge"):
        words = ["simulate", scenario, "--games", 2, "--jobs", 1, *arguments]
        return CliRunner().invoke(cli.cli, list(map(str, words)), catch_exceptions=False)

    return simulate


def test_a_house_rules_file_is_compared_in_a_scenarios_file(run, library, tmp_path):
    (rule := tmp_path / "fury.yaml").write_text(json.dumps({"house_rule_format": 1, "game": "portable"} | RULE))
    (scenario := tmp_path / "ours.yaml").write_text(scenario_files.write(library, library.scenario("powick-bridge")[1]))
    compared = json.loads(run("--compare", rule, "--json", scenario=scenario).stdout)
    with_it, without = (json.loads(run(*more, "--json").stdout) for more in (("--house-rule", rule), ()))
    assert {key: compared[key] for key in with_it} == with_it
    assert compared["findings"]["rules"][0]["times"] == {"on": with_it["rules_used"]["HR-FURY"], "off": 0}
    assert compared["findings"]["length"][1]["totals"]["off"] == without["actions"]
    assert "for another game" in run("--compare", rule, scenario="farm-patrol").stderr


def test_a_comparison_prints_a_table_or_csv(run):
    printed = " ".join(run("--compare", "trotters-gallopers").stdout.split())
    assert all(words in printed for words in ("Without it", "TG-1 came up in", "Too few battles", "not people's"))
    lines = run("--compare", "activation=cards", "--csv", "battles").stdout.splitlines()
    assert [line.split(",")[:2] for line in lines[1:]] == [["1", "on"], ["1", "off"], ["2", "on"], ["2", "off"]]


def test_ctrl_c_reports_what_was_played(run, monkeypatch):
    rounds = playing.rounds

    def interrupted(*arguments):
        yield next(rounds(*arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(playing, "rounds", interrupted)
    result = run("--json")
    assert (result.exit_code, json.loads(result.stdout)["games"], result.stderr) == (130, 1, "Stopped after 1 of 2.\n")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("--option", "activation"), "NAME=VALUE"),
        (("--option", "activation=never"), "Choose all, die or cards"),
        (("--with", "tanks"), "no module 'tanks'"),
        (("--compare", "trotters-gallopers", "--without", "trotters-gallopers"), "both switched off and asked for"),
        (("--compare", "mistyped.yaml"), "Cannot use mistyped.yaml"),
        (("--json", "--csv", "rules"), "either --json or --csv"),
    ],
)
def test_a_mistake_is_told(run, arguments, told):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert told in result.stderr
