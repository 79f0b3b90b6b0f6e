"""Findings in plain words. Nothing is called a change unless its interval leaves out zero."""

from dataclasses import dataclass

from app.lab import intervals
from app.lab.findings import Findings, Measure
from app.lab.intervals import Estimate
from app.lab.trials import Subject, Trial

CAVEAT = (
    "This measures the computer's play, not people's. The computer may not see what a rule is good for, "
    "and players who do could get a different result."
)
# Below this the intervals are too rough to hang a verdict on.
ENOUGH = 10


@dataclass(frozen=True)
class Verdict:
    headline: str
    remarks: list[str]
    # What puts the figures in doubt.
    warnings: list[str]


def verdict_on(trial: Trial, found: Findings) -> Verdict:
    warnings = [_faults(trial, found)] if found.faults else []
    if not found.counted:
        return Verdict("No battle was played to its end.", [], warnings)
    if trial.subject is None:
        return Verdict(*_balance(trial, found), warnings)
    if unused := _unused(trial.subject, found):
        warnings.insert(0, unused)
    return Verdict(*_effect(trial, trial.subject, found), warnings)


def number(value: float, is_share: bool, is_change: bool = False) -> str:
    """A share as a percentage, and a change in one as points."""
    text = f"{value * 100:+.0f}" if is_share else f"{value:+,.1f}"
    if not is_change or not text.strip("+-0."):
        text = text[1:]
    return text.replace("-", "−") + "%" * (is_share and not is_change)


def span(estimate: Estimate, is_share: bool, is_change: bool = False) -> str:
    return "" if estimate.low is None else " to ".join(number(end, is_share, is_change) for end in estimate.ends)


def _balance(trial: Trial, found: Findings) -> tuple[str, list[str]]:
    *sides, _ = found.wins
    remarks = [
        f"{trial.sides[each.side or '']} won {number(each.arms['on'].value, True)} of {_battles(found.counted)}; "
        f"the true rate is probably {span(each.arms['on'], True)}."
        for each in sides
    ]
    best, decided = max(sides, key=lambda each: each.totals["on"]), sum(each.totals["on"] for each in sides)
    if found.counted < ENOUGH:
        return "Too few battles to tell.", remarks
    if decided and intervals.share(best.totals["on"], decided).excludes(1 / len(sides)):
        return f"The scenario favours {trial.sides[best.side or '']}.", remarks
    return "Neither side is clearly favoured.", remarks


def _effect(trial: Trial, subject: Subject, found: Findings) -> tuple[str, list[str]]:
    if found.alike == found.counted:
        remark = f"Each of the {_battles(found.counted)} had the same dice, moves and result both ways."
        return ("It changed nothing here." if found.counted >= ENOUGH else "Too few battles to tell."), [remark]
    *sides, drawn = found.wins
    clear = [each for each in sides if _changed(each)]
    shown = max(clear or sides, key=lambda each: (round(abs(_change(each).value), 9), _change(each).value))
    name, change = trial.sides[shown.side or ""], _change(shown)
    on, off = (f"with “{subject.on}”", f"with “{subject.off}”") if subject.kind == "option" else ("with it", "without")
    remarks = [
        f"{name} won {number(shown.arms['on'].value, True)} {on} and {number(shown.arms['off'].value, True)} {off}, "
        f"over {_battles(found.counted)} each way. The true change is probably {span(change, True, True)} points."
    ]
    if found.counted < ENOUGH:
        return "Too few battles to tell.", remarks
    if not clear:
        remarks.append("That could be luck. Four times as many battles would halve the range.")
    remarks += [
        f"{each.name}: {number(each.arms['on'].value, each is drawn)} {on} and "
        f"{number(each.arms['off'].value, each is drawn)} {off}, which is more than luck would explain."
        for each in (drawn, *found.losses, found.length[0])
        if _changed(each)
    ]
    if not clear:
        return "No clear effect on who wins.", remarks
    it = f"“{subject.on}”" if subject.kind == "option" else "It"
    return f"{it} {'helps' if change.value > 0 else 'hinders'} {name}.", remarks


def _unused(subject: Subject, found: Findings) -> str:
    if not subject.rules or any(any(each.times.values()) for each in found.rules if each.under_test):
        return ""
    never = f"“{subject.name}” never came up: no line of any battle's log cites it."
    if found.alike == found.counted:
        return f"{never} These battles say nothing about it. Try a scenario with the units or the ground that it needs."
    differed = _battles(found.counted - found.alike)
    return f"{never} Yet {differed} went differently, as when a rule forbids something or changes the computer's mind."


def _faults(trial: Trial, found: Findings) -> str:
    left_out = "The figures leave out " + ("both battles of each such seed." if trial.subject else "each such battle.")
    return f"{_battles(len(found.faults))} stopped on a fault in Sandtable. {left_out}"


def _change(measure: Measure) -> Estimate:
    assert measure.change
    return measure.change


def _changed(measure: Measure) -> bool:
    return _change(measure).excludes(0)


def _battles(count: int) -> str:
    return f"{count:,} battle{'s' * (count != 1)}"
