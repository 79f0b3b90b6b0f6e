"""Plays a trial. Rounds come back in order, so one that is stopped early is not biased toward short battles."""

from collections.abc import Generator
from contextlib import closing

import msgspec

from app.lab import orders, pool
from app.lab.battles import Battle
from app.lab.trials import Arm, Tables, Trial

# One seed's battles.
Round = dict[Arm, Battle]
_DIED = Battle(fault="The process that played it died, twice.")


def rounds(
    trial: Trial, tables: Tables, numbers: range, jobs: int, low_priority: bool = False
) -> Generator[Round | None, None, None]:
    """Gives None several times a second while it waits. With no `jobs`, it plays in this process."""
    asked = (orders.order(trial.game, tables[arm], trial.seed_of(number)) for number in numbers for arm in trial.arms)
    answers = pool.answers(asked, jobs, low_priority) if jobs else (orders.carry_out(each) for each in asked)
    battles: list[Battle] = []
    with closing(answers):
        for answer in answers:
            if answer is None:
                yield None
                continue
            battles.append(msgspec.json.decode(answer, type=Battle) if answer else _DIED)
            if len(battles) == len(trial.arms):
                yield dict(zip(trial.arms, battles, strict=True))
                battles = []
