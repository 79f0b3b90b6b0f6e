"""A trial's findings, for a terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from app.lab.findings import Measure, findings_of
from app.lab.intervals import Estimate
from app.lab.playing import Round
from app.lab.trials import Trial
from app.lab.verdicts import CAVEAT, number, span, verdict_on

FAULTS_SHOWN = 5


def as_json(trial: Trial, played: Sequence[Round]) -> dict[str, Any]:
    """The counts are of the arm `on`. A comparison adds its whole report, and a fault is listed."""
    found = findings_of(trial, played)
    wins = {each.side: each.totals["on"] for each in found.wins}
    document: dict[str, Any] = {
        "games": len(played),
        "wins": {side: wins.get(side, 0) for side in trial.sides},
        "draws": wins.get(None, 0),
        "actions": found.length[-1].totals["on"] if found.length else 0,
        "rules_used": dict(sorted((each.id, each.times["on"]) for each in found.rules if each.times["on"])),
    }
    if found.faults:
        document["faults"] = found.faults
    if trial.subject:
        document |= {"trial": trial, "findings": found, "verdict": verdict_on(trial, found)}
    plain: dict[str, Any] = msgspec.to_builtins(document)
    return plain


def show(trial: Trial, played: Sequence[Round]) -> None:
    found = findings_of(trial, played)
    console, verdict = Console(markup=False, emoji=False, highlight=False), verdict_on(trial, found)
    if found.counted:
        headings = ["", *map(trial.label, trial.arms), *["Change"] * bool(trial.subject)]
        table = Table(*headings, title=trial.title, caption=f"Seed {trial.seed}. In brackets, 95% intervals.")
        for measures in (found.wins, found.losses, found.length):
            for measure in measures:
                table.add_row(measure.name, *_cells(measure, measures is found.wins))
            table.add_section()
        for use in (each for each in found.rules if each.under_test):
            table.add_row(f"{use.id} came up in", *(f"{use.battles[arm]} of {found.counted}" for arm in trial.arms))
        console.print(table)
    console.print(Text(verdict.headline, "bold"))
    faults = (f"Battle {each.number} ({each.arm}): {each.text}" for each in found.faults[:FAULTS_SHOWN])
    for line in (*verdict.remarks, *verdict.warnings, *faults, CAVEAT):
        console.print(line)


def _cells(measure: Measure, is_share: bool) -> list[str]:
    def cell(estimate: Estimate, is_change: bool = False) -> str:
        ends = span(estimate, is_share, is_change)
        # An old console has no minus sign.
        return (number(estimate.value, is_share, is_change) + f"\n({ends})" * bool(ends)).replace("−", "-")

    return [*map(cell, measure.arms.values()), *([cell(measure.change, True)] if measure.change else [])]
