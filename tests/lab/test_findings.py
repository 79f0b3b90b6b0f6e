"""What is made of battles whose results are given."""

import csv
import dataclasses
import io

import msgspec
import pytest

from app.engine.errors import Refusal
from app.lab import battles, spreadsheets, trials
from app.lab.battles import Battle
from app.lab.findings import findings_of
from app.lab.trials import Subject, Trial
from app.lab.verdicts import verdict_on

SUBJECT = Subject(kind="house_rule", id="hr-x", name="=Pikes", text="", rules=("HR-X",))
ALONE = Trial(game="portable", scenario="Heath", sides={"red": "@Red", "blue": "Blue"}, seed=1)
TRIAL = msgspec.structs.replace(ALONE, subject=SUBJECT)


def won(side, cited=0, lost=1):
    return Battle(
        winner=side, turns=5, actions=9, lost={"red": lost, "blue": 2}, rules={"HR-X": cited} if cited else {}
    )


def pairs(count, on, off):
    return [{"on": on, "off": off}] * count


def verdict(played, trial=TRIAL):
    return verdict_on(trial, findings_of(trial, played))


def test_a_clear_change_names_the_side_that_gains():
    played = pairs(20, won("blue", 1), won("blue")) + pairs(12, won("blue", 2, lost=4), won("red"))
    played += pairs(2, won("red"), won("blue")) + pairs(16, won("red"), won("red"))
    found, said = findings_of(TRIAL, played), verdict(played)
    assert said.headline == "It helps Blue."
    assert said.remarks[0] == (
        "Blue won 64% with it and 44% without, over 50 battles each way. The true change is probably +6 to +33 points."
    )
    assert said.remarks[1].startswith("Strength points lost by @Red: 1.7 with it and 1.0 without")
    assert (len(said.remarks), said.warnings, found.alike) == (2, [], 36)
    assert (found.rules[0].times, found.rules[0].battles) == ({"on": 44, "off": 0}, {"on": 32, "off": 0})


def test_what_could_be_luck_is_not_called_a_change():
    close = pairs(11, won("red", 1), won("blue")) + pairs(9, won("blue", 1), won("red"))
    assert verdict(close).headline == "No clear effect on who wins."
    assert verdict(pairs(9, won("red", 1), won("blue"))).headline == "Too few battles to tell."
    assert verdict(pairs(10, won(None, 1), won("red"))).headline == "It hinders @Red."


def test_a_rule_that_never_came_up_is_said_so():
    idle = verdict(pairs(10, won("red"), won("red")))
    assert idle.headline == "It changed nothing here."
    assert "never came up" in idle.warnings[0] and "say nothing about it" in idle.warnings[0]
    assert "Yet 10 battles went differently" in verdict(pairs(10, won("red"), won("blue"))).warnings[0]


def test_balance_is_judged_on_the_battles_that_were_won():
    def headline(red, blue, drawn):
        return verdict([{"on": won(side)} for side in ["red"] * red + ["blue"] * blue + [None] * drawn], ALONE).headline

    assert headline(12, 8, 0) == headline(0, 0, 20) == "Neither side is clearly favoured."
    assert headline(1, 15, 30) == "The scenario favours Blue."


def test_a_fault_takes_its_seed_out_of_both_arms_and_is_reported():
    played = pairs(2, won("red"), won("red")) + pairs(1, won("blue"), Battle(fault="It broke"))
    found = findings_of(TRIAL, played)
    assert (found.counted, found.wins[1].totals) == (2, {"on": 0, "off": 0})
    assert [(each.number, each.arm, each.text) for each in found.faults] == [(3, "off", "It broke")]
    assert "1 battle stopped on a fault" in verdict(played).warnings[-1]
    assert verdict(played[2:]).headline == "No battle was played to its end."


def test_a_battle_that_faults_is_kept_as_far_as_it_went(library):
    system = library.games["portable"].system

    def advise(seen, question):
        return system.advise(seen, question) if seen.progress.turn < 2 else 1 / 0

    kept = battles.record(dataclasses.replace(system, advise=advise), library.lay_out("powick-bridge"), "1:0")
    assert (kept.battle.fault, kept.battle.turns) == ("ZeroDivisionError: division by zero", 2)
    assert kept.log[-1].text.startswith("A fault stopped the battle here.")
    assert kept.log[-1].changes.result == kept.game.result is not None


def test_text_stays_text_in_a_spreadsheet():
    def rows(name):
        written = spreadsheets.csv(TRIAL, pairs(2, won("red", 3), won("blue")), name, {})
        return list(csv.reader(io.StringIO(written.decode("utf-8-sig"))))

    assert rows("battles")[1] == ["1", "on", "won", "'@Red", "5", "9", "1", "2", "3", ""]
    assert rows("rules")[1] == ["HR-X", "'=Pikes", "yes", "on", "6", "2", "2"]
    assert ["Won by Blue", "change", "2", "-1.0"] in [row[:4] for row in rows("summary")]


@pytest.mark.parametrize(
    ("compare", "read", "on", "off"),
    [
        ("trotters-gallopers", lambda game: list(game["modules"]), ["trotters-gallopers"], []),
        ("activation=cards", lambda game: game["setup"]["options"]["activation"], "cards", "all"),
        ("activation=all", lambda game: game["setup"]["options"]["activation"], "all", "die"),
        (
            "trotters-gallopers.trotter_arc=front",
            lambda game: game["modules"]["trotters-gallopers"]["trotter_arc"],
            "front",
            "all",
        ),
    ],
)
def test_the_arms_differ_in_what_is_compared(library, compare, read, on, off):
    _, tables = trials.prepare(library, library.scenario("powick-bridge")[1], compare, 1)
    assert [read(msgspec.json.decode(table)) for table in tables.values()] == [on, off]


@pytest.mark.parametrize(
    ("compare", "told"), [("tanks", "Compare trotters-gallopers, activation"), ("activation", "Choose all, die or")]
)
def test_what_cannot_be_compared_is_refused(library, compare, told):
    with pytest.raises(Refusal, match=told):
        trials.prepare(library, library.scenario("powick-bridge")[1], compare, 1)
