"""What a trial's battles show. A seed on which either arm faulted is left out of both, so that they stay pairs."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.lab import intervals
from app.lab.battles import Battle
from app.lab.intervals import Estimate
from app.lab.playing import Round
from app.lab.trials import Arm, Trial


@dataclass(frozen=True)
class Measure:
    name: str
    # The side that it is about, if any.
    side: str | None
    # The sum over the battles, and the share or mean.
    totals: dict[Arm, int]
    arms: dict[Arm, Estimate]
    # On less off.
    change: Estimate | None


@dataclass(frozen=True)
class RuleUse:
    id: str
    under_test: bool
    # The log entries that cite it, and the battles that have any.
    times: dict[Arm, int]
    battles: dict[Arm, int]


@dataclass(frozen=True)
class Fault:
    number: int
    arm: Arm
    text: str


@dataclass(frozen=True)
class Findings:
    # The battles in each arm that the figures rest on. With none, there are no measures.
    counted: int
    # The seeds on which both arms had the same dice, moves and result.
    alike: int
    # Each side's, and then the draws.
    wins: list[Measure]
    losses: list[Measure]
    # In turns, and in actions.
    length: list[Measure]
    # How many battles ended in each turn.
    ended_in: dict[Arm, dict[int, int]]
    # Those under test first, whether or not they came up, and then the commonest.
    rules: list[RuleUse]
    faults: list[Fault]


def findings_of(trial: Trial, played: Sequence[Round]) -> Findings:
    faults = [
        Fault(number, arm, battle.fault)
        for number, each in enumerate(played, 1)
        for arm, battle in each.items()
        if battle.fault
    ]
    sound = [each for each in played if not any(battle.fault for battle in each.values())]
    if not sound:
        return Findings(0, 0, [], [], [], {}, [], faults)
    arms = {arm: [each[arm] for each in sound] for arm in trial.arms}
    counted_in = trial.system.chronicle.counted_in
    return Findings(
        counted=len(sound),
        alike=sum(each["on"].went_like(each["off"]) for each in sound) if trial.subject else 0,
        wins=[*(_wins(f"Won by {name}", side, arms) for side, name in trial.sides.items()), _wins("Drawn", None, arms)],
        losses=[_losses(f"{counted_in.capitalize()} lost by {name}", side, arms) for side, name in trial.sides.items()],
        length=[
            _mean("Turns", None, arms, lambda battle: battle.turns),
            _mean("Actions", None, arms, lambda battle: battle.actions),
        ],
        ended_in={arm: dict(sorted(Counter(each.turns for each in battles).items())) for arm, battles in arms.items()},
        rules=_rules(trial.subject.rules if trial.subject else (), arms),
        faults=faults,
    )


def _wins(name: str, side: str | None, arms: dict[Arm, list[Battle]]) -> Measure:
    won = {arm: [battle.winner == side for battle in battles] for arm, battles in arms.items()}
    return Measure(
        name,
        side,
        {arm: sum(each) for arm, each in won.items()},
        {arm: intervals.share(sum(each), len(each)) for arm, each in won.items()},
        intervals.change_in_share(won["on"], won["off"]) if "off" in won else None,
    )


def _losses(name: str, side: str, arms: dict[Arm, list[Battle]]) -> Measure:
    return _mean(name, side, arms, lambda battle: battle.lost[side])


def _mean(name: str, side: str | None, arms: dict[Arm, list[Battle]], of: Callable[[Battle], int]) -> Measure:
    values = {arm: [of(battle) for battle in battles] for arm, battles in arms.items()}
    return Measure(
        name,
        side,
        {arm: sum(each) for arm, each in values.items()},
        {arm: _at_least_zero(intervals.mean(each)) for arm, each in values.items()},
        intervals.change_in_mean(values["on"], values["off"]) if "off" in values else None,
    )


def _at_least_zero(mean: Estimate) -> Estimate:
    return mean if mean.low is None else Estimate(mean.value, max(mean.low, 0.0), mean.high)


def _rules(under_test: Sequence[str], arms: dict[Arm, list[Battle]]) -> list[RuleUse]:
    times, battles = ({arm: Counter[str]() for arm in arms} for _ in range(2))
    for arm, fought in arms.items():
        for battle in fought:
            times[arm].update(battle.rules)
            battles[arm].update(battle.rules.keys())
    overall = sum(times.values(), Counter[str]())
    return [
        RuleUse(
            rule, rule in under_test, {arm: times[arm][rule] for arm in arms}, {arm: battles[arm][rule] for arm in arms}
        )
        for rule in dict.fromkeys([*under_test, *sorted(overall, key=lambda rule: (-overall[rule], rule))])
    ]
