"""Plays whole battles in memory. The same seed gives the same battles."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from random import Random

from app.engine import runner
from app.engine.dice import Cup, Seed
from app.engine.questions import as_json, question_for
from app.engine.state import REFEREE, AnyGame
from app.engine.system import AnySystem
from app.engine.views import view

MAX_ACTIONS = 50_000


@dataclass
class Tally:
    games: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    draws: int = 0
    actions: int = 0
    rules_used: Counter[str] = field(default_factory=Counter)


def cup_for(seed: str) -> Cup:
    return Cup((Seed.of(hashlib.sha256(seed.encode()).digest()),))


def play(
    system: AnySystem, laid_out: AnyGame, seed: str, at_random: Collection[str] = (), cup: Cup | None = None
) -> Iterator[runner.Outcome]:
    """The opening, then each action's outcome. Sides in `at_random` pick among their legal answers by chance."""
    cup, rng = cup or cup_for(seed), Random(seed)
    outcome = runner.start(system, laid_out, cup)
    for _ in range(MAX_ACTIONS):
        yield outcome
        if outcome.game.result:
            return
        side = outcome.game.flow.asked[0].side
        seen = view(outcome.game, side)
        question = question_for(seen, side)
        assert question is not None
        action = question.fallback(seen) if side == REFEREE else None
        action = action or (question.random_answer(seen, rng) if side in at_random else system.advise(seen, question))
        outcome = runner.answer(system, outcome.game, cup, side, as_json(action))
    raise RuntimeError(f"The battle with seed {seed} did not end within {MAX_ACTIONS} actions")


def simulate(system: AnySystem, laid_out: AnyGame, games: int, seed: int, at_random: Collection[str] = ()) -> Tally:
    tally = Tally(games=games, wins={side.id: 0 for side in laid_out.setup.sides})
    for number in range(games):
        for count, outcome in enumerate(play(system, laid_out, f"{seed}:{number}", at_random)):
            tally.actions += count > 0
            tally.rules_used.update(rule for entry in outcome.entries for rule in entry.rules)
            if result := outcome.game.result:
                if result.winner:
                    tally.wins[result.winner] += 1
                else:
                    tally.draws += 1
    return tally
