"""A trial as CSV."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from app.lab.findings import Findings, findings_of
from app.lab.intervals import Estimate
from app.lab.playing import Round
from app.lab.trials import Trial
from app.library.rulebook import Cited
from app.library.sheets import delimited

SheetName = Literal["battles", "summary", "rules"]
Rows = Iterator[tuple[str | float, ...]]


def csv(trial: Trial, played: Sequence[Round], name: SheetName, rulebook: Mapping[str, Cited]) -> bytes:
    if name == "battles":
        return delimited.write_table(_battles(trial, played))
    found = findings_of(trial, played)
    return delimited.write_table(_summary(found) if name == "summary" else _rules(trial, found, rulebook))


def title_of(trial: Trial, rule_id: str, rulebook: Mapping[str, Cited]) -> str:
    if rule_id in rulebook:
        return rulebook[rule_id].rule.title
    return trial.subject.name if trial.subject and rule_id in trial.subject.rules else ""


def _battles(trial: Trial, played: Sequence[Round]) -> Rows:
    losses = (f"Lost by {name}" for name in trial.sides.values())
    yield "Battle", "Arm", "Result", "Winner", "Turns", "Actions", *losses, "Citations under test", "Fault"
    tested = trial.subject.rules if trial.subject else ()
    for number, each in enumerate(played, 1):
        for arm, battle in each.items():
            result = "fault" if battle.fault else "won" if battle.winner else "drawn"
            lost = ("" if battle.fault else battle.lost[side] for side in trial.sides)
            winner, cited = trial.sides.get(battle.winner or "", ""), sum(battle.rules.get(key, 0) for key in tested)
            yield number, arm, result, winner, battle.turns, battle.actions, *lost, cited, battle.fault


def _summary(found: Findings) -> Rows:
    yield "Measure", "Arm", "Battles", "Share or mean", "Low (95%)", "High (95%)"
    for measure in (*found.wins, *found.losses, *found.length):
        for arm, estimate in measure.arms.items():
            yield measure.name, arm, found.counted, *_cells(estimate)
        if measure.change:
            yield measure.name, "change", found.counted, *_cells(measure.change)


def _cells(estimate: Estimate) -> list[str | float]:
    return ["" if each is None else round(each, 4) for each in (estimate.value, estimate.low, estimate.high)]


def _rules(trial: Trial, found: Findings, rulebook: Mapping[str, Cited]) -> Rows:
    yield "Rule", "Title", "Under test", "Arm", "Citations", "Battles that cite it", "Battles"
    for use in found.rules:
        head = use.id, title_of(trial, use.id, rulebook), "yes" if use.under_test else "no"
        yield from ((*head, arm, use.times[arm], use.battles[arm], found.counted) for arm in trial.arms)
