"""A run keeps no logs. A battle that is asked for is played again from its seed, and kept as a finished game."""

import logging
import secrets
import threading
import time
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

import msgspec

from app import settings
from app.accounts.attempts import Attempts
from app.db import lab
from app.db.database import Database, DatabaseError
from app.db.lab import BattleKey
from app.engine.commands import SPECTATOR
from app.engine.errors import Refusal
from app.lab import orders, pool
from app.lab.battles import AnyRecording, Recording
from app.lab.playing import Round
from app.lab.trials import Arm, Trial
from app.playtests.runs import Runs, readable, require_an_account, run_of
from app.playtests.working import LEASE, SAVE_SECONDS
from app.resolver import pictures, seating
from app.resolver.creation import SeatPlan, unplayed
from app.resolver.door import Resolver
from app.resolver.errors import NotFound
from app.resolver.seating import Browser

CHANGED = (
    "Played again from its seed, this battle goes differently: the rules or the computer's play have changed since the "
    "run. Start the run again, to get battles that can be replayed."
)
logger = logging.getLogger(__name__)


def ask(runs: Runs, key: str | None, run_id: str, number: int, arm: Arm) -> str | None:
    """The id of the game that shows it, or None until the worker has made that. Asking again is how to wait."""
    battle = BattleKey(run_id, number, arm)
    with runs.database.reading() as connection:
        run = readable(connection, key, run_id)
        if not 1 <= number <= run.played or arm not in run.trial.arms:
            raise NotFound(f"This run has no such battle. It has played {run.played}.")
        found = lab.replay(connection, battle)
    if found is None:
        _queue(runs, key, battle)
        return None
    if found["refusal"]:
        # Told once, since another try may be on a quieter machine, or after the rules are put back.
        with runs.database.writing() as connection:
            lab.remove_replay(connection, battle)
        raise Refusal(found["refusal"])
    game_id: str | None = found["game_id"]
    return game_id


def watch(resolver: Resolver, game_id: str, browser: Browser) -> None:
    with resolver.locked(game_id) as sitting:
        seating.take(sitting, sitting.match.seat(SPECTATOR), browser)


def _queue(runs: Runs, key: str | None, battle: BattleKey) -> None:
    with runs.database.together() as connection:
        require_an_account(connection, key)
        readable(connection, key, battle.run_id, lock=True)
        if lab.replay(connection, battle):
            return
        if lab.replays_of(connection, battle.run_id) >= (most := settings.MAX_LAB_REPLAYS):
            raise Refusal(f"{most} battles of one run can be opened. Start the run again with its seed, to see others.")
        if lab.replays_waiting(connection) >= settings.MAX_SITE_LAB_RUNS_AT_ONCE:
            raise Refusal("The lab has too many battles to play again just now. Try again in a minute.")
        Attempts(runs.database, runs.client).use_the_lab()
        lab.add_replay(connection, battle, datetime.now(UTC))


def make_next(resolver: Resolver, stopping: threading.Event) -> bool:
    """Whether there was a battle to play again."""
    database, holder, now = resolver.database, secrets.token_hex(8), datetime.now(UTC)
    with database.reading() as connection:
        if not lab.next_replay(connection, now):
            return False
    with database.writing() as connection:
        if not (key := lab.next_replay(connection, now, lock=True)):
            return False
        lab.update_replay(connection, key, None, holder=holder, held_until=now + LEASE)
        row, table = lab.find(connection, key.run_id), lab.tables(connection, key.run_id)[key.arm]
        counted = msgspec.convert(lab.rounds(connection, key.run_id, key.number, key.number)[0], Round)
    assert row
    try:
        trial = run_of(row, False).trial
        if recording := _play(database, key, holder, trial, table, stopping):
            if not recording.battle.went_like(counted[key.arm]):
                raise Refusal(CHANGED)
            _keep(resolver, key, holder, trial, recording)
    except DatabaseError:
        raise
    except Exception as error:
        if not isinstance(error, Refusal):
            logger.exception("A battle of the lab's run %s could not be played again", key.run_id)
        refusal = error.detail if isinstance(error, Refusal) else "A fault in Sandtable stopped that replay."
        with database.writing() as connection:
            lab.update_replay(connection, key, holder, refusal=refusal)
    return True


def _play(
    database: Database, key: BattleKey, holder: str, trial: Trial, table: bytes, stopping: threading.Event
) -> AnyRecording | None:
    """None if it is left to another worker, or is no longer wanted."""
    order, system = orders.order(trial.game, table, trial.seed_of(key.number), recorded=True), trial.system
    began = renewed = time.monotonic()
    with closing(pool.answers([order], 1, low_priority=True)) as answers:
        while (answer := next(answers)) is None:
            if time.monotonic() - began > settings.MAX_LAB_REPLAY_MINUTES * 60:
                raise Refusal(f"That battle took over {settings.MAX_LAB_REPLAY_MINUTES} minutes to play again.")
            if (stop := stopping.is_set()) or time.monotonic() - renewed >= SAVE_SECONDS:
                renewed, until = time.monotonic(), None if stop else datetime.now(UTC) + LEASE
                with database.writing() as connection:
                    if not lab.update_replay(connection, key, holder, held_until=until) or stop:
                        return None
    if not answer:
        raise Refusal("That battle cannot be played again: the process that played it died.")
    shape: Any = Recording[system.setup_type, system.progress_type, system.unit_type]  # type: ignore[name-defined]
    recording: AnyRecording = msgspec.json.decode(answer, type=shape)
    return recording


def _keep(resolver: Resolver, key: BattleKey, holder: str, trial: Trial, recording: AnyRecording) -> None:
    if (game := recording.game) is None:
        raise Refusal("That battle faulted before its first move, so there is nothing to show.")
    if len(recording.log) > settings.MAX_LOG_ENTRIES:
        raise Refusal(f"That battle is too long to show. A log holds {settings.MAX_LOG_ENTRIES:,} entries.")
    origin = f"Played by the computer in the lab, as battle {key.number} of seed {trial.seed}"
    which = f", {trial.label(key.arm).lower()}" if trial.subject else ""
    name = f"Lab battle {key.number}{which} · {trial.title}"
    match = unplayed(resolver.library.games[trial.game], game, origin, SeatPlan(computer=trial.sides))
    with resolver.database.together() as connection:
        # The run's lock keeps it from being deleted meanwhile, which would leave the game behind.
        lab.find(connection, key.run_id, lock=True)
        if not lab.update_replay(connection, key, holder, holder=None):
            return
        with resolver.opening(match) as sitting:
            pictures.hold(sitting.connection, game)
            sitting.note(f"The dice came from the lab's seed, whose hash is {recording.seeds[0].hash}.", "seat")
            sitting.set_game(game)
            sitting.append(recording.log)
            sitting.book(seeds=recording.seeds, name=name[: settings.MAX_GAME_NAME])
            # Nobody has a link to it, so the log need not say that one was used.
            sitting.reseat(SPECTATOR, claimed=True)
        lab.update_replay(connection, key, None, game_id=match.id)
