"""One battle, and what is kept of it: enough to count it, and to know it again when it is replayed from its seed."""

import hashlib
from collections import Counter
from collections.abc import Callable
from typing import Any, Generic

import msgspec
from msgspec import Struct

from app.engine.changes import between
from app.engine.dice import Cup, Seed
from app.engine.errors import RuleFault
from app.engine.log import AnyEntry, Entry
from app.engine.runner import Outcome
from app.engine.state import AnyGame, Flow, Game, P, Record, Result, S, U
from app.engine.system import AnySystem
from app.lab.simulation import cup_for, play


class Battle(Record, frozen=True, kw_only=True):
    winner: str | None = None
    turns: int = 0
    actions: int = 0
    # By side, in what the game counts strength in.
    lost: dict[str, int] = {}
    # How many log entries cite each rule.
    rules: dict[str, int] = {}
    # A hash of every die and every mark on the map. It leaves out the log's words, which may change harmlessly.
    course: str = ""
    # What stopped it short of a result.
    fault: str = ""

    def went_like(self, other: "Battle") -> bool:
        return all(getattr(self, name) == getattr(other, name) for name in ("course", "winner", "turns", "lost"))


class Recording(Struct, Generic[S, P, U], frozen=True):
    battle: Battle
    # None if it faulted before its first entry.
    game: Game[S, P, U] | None
    log: list[Entry[P, U]]
    seeds: tuple[Seed, ...]


AnyRecording = Recording[Any, Any, Any]


def fight(system: AnySystem, laid_out: AnyGame, seed: str) -> Battle:
    return _fight(system, laid_out, seed, cup_for(seed), lambda outcome: None)


def record(system: AnySystem, laid_out: AnyGame, seed: str) -> AnyRecording:
    """With its whole log. One that faults is ended there, so that it can be looked at like any finished game."""
    cup, log = cup_for(seed), list[AnyEntry]()
    game: AnyGame | None = None
    seeds = cup.seeds

    def keep(outcome: Outcome) -> None:
        nonlocal game, seeds
        game, seeds = outcome.game, cup.seeds
        log.extend(outcome.entries)

    battle = _fight(system, laid_out, seed, cup, keep)
    if game and not game.result:
        text = f"A fault stopped the battle here. {battle.fault}"
        ended = msgspec.structs.replace(game, result=Result(None, text), flow=Flow())
        log.append(Entry(text=text, turn=game.progress.turn, kind="referee", opens=True, changes=between(game, ended)))
        game = ended
    return Recording(battle, game, log, seeds)


def _fight(system: AnySystem, laid_out: AnyGame, seed: str, cup: Cup, keep: Callable[[Outcome], None]) -> Battle:
    game, actions, rules, course = laid_out, -1, Counter[str](), hashlib.sha256()
    lost, fault = Counter[str](), ""
    try:
        for outcome in play(system, laid_out, seed, cup=cup):
            game, actions = outcome.game, actions + 1
            keep(outcome)
            for entry in outcome.entries:
                rules.update(entry.rules)
                if entry.rolls or entry.marks:
                    course.update(msgspec.json.encode(([(die.sides, die.value) for die in entry.rolls], entry.marks)))
        for line in system.chronicle.returns(game):
            lost[line.side] += line.lost
    except Exception as error:
        fault = _in_words(error)
    return Battle(
        winner=game.result.winner if game.result and not fault else None,
        turns=game.progress.turn,
        actions=max(actions, 0),
        lost={side.id: lost[side.id] for side in game.setup.sides},
        rules=dict(rules),
        course=course.hexdigest()[:16],
        fault=fault,
    )


def _in_words(error: Exception) -> str:
    cause = error.__cause__ if isinstance(error, RuleFault) else None
    text = f"{error}: {cause!r}" if cause else f"{type(error).__name__}: {error}"
    return "".join(each if each.isprintable() else " " for each in text[:300])
