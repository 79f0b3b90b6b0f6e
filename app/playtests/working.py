"""The worker's side of a run: it leases one, has child processes play it, and saves what they play every second."""

import logging
import secrets
import threading
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

from app.db import lab
from app.db.database import Database, DatabaseError
from app.lab import playing
from app.lab.playing import Round
from app.lab.trials import Tables
from app.playtests.runs import Run, Status, run_of

LEASE = timedelta(seconds=15)
SAVE_SECONDS = 1.0
# After this a run gives way to any that is waiting, so that a long one does not keep a short one waiting for long.
TURN_SECONDS = 20.0
logger = logging.getLogger(__name__)


def play_next(database: Database, jobs: int, stopping: threading.Event) -> bool:
    """Whether there was a run to play. It returns once that is over, or has been put back in the queue."""
    # A look first, since on SQLite even an idle claim would queue with the players' actions.
    with database.reading() as connection:
        if not lab.next_run(connection, datetime.now(UTC)):
            return False
    holder, now = secrets.token_hex(8), datetime.now(UTC)
    with database.writing() as connection:
        if not (run_id := lab.next_run(connection, now, lock=True)):
            return False
        lab.update(connection, run_id, status="running", holder=holder, held_until=now + LEASE, queued_at=now)
        row, tables = lab.find(connection, run_id), lab.tables(connection, run_id)
    assert row
    turn = _Turn(database, run_of(row, False), holder)
    try:
        turn.play(tables, jobs, stopping)
    except DatabaseError:
        # Its lease will lapse, and it will go on from the last battle that was saved.
        raise
    except Exception:
        logger.exception("The lab's run %s failed", run_id)
        turn.save("failed")
    return True


class _Turn:
    def __init__(self, database: Database, run: Run, holder: str) -> None:
        self._database, self._run, self._holder = database, run, holder
        self._saved, self._unsaved = run.played, list[Round]()
        self._began = self._saved_at = time.monotonic()

    def play(self, tables: Tables, jobs: int, stopping: threading.Event) -> None:
        run, status = self._run, None
        numbers = range(run.played + 1, run.wanted.games + 1)
        with closing(playing.rounds(run.trial, tables, numbers, jobs, low_priority=True)) as rounds:
            for each in rounds:
                self._unsaved += [each] if each else []
                if status := self._reason_to_stop(stopping):
                    break
                if time.monotonic() - self._saved_at >= SAVE_SECONDS:
                    if not self.save("running"):
                        return
                    if self._should_give_way():
                        status = "waiting"
                        break
        self.save(status or "finished")

    def save(self, status: Status) -> bool:
        """False if the run is no longer this worker's to play."""
        now, played = datetime.now(UTC), self._saved + len(self._unsaved)
        values: lab.Row = {"status": status, "played": played, "seconds": self._seconds, "queued_at": now}
        values["held_until"] = now + LEASE if status == "running" else None
        with self._database.writing() as connection:
            if not lab.update_held(connection, self._run.id, self._holder, **values):
                return False
            lab.add_rounds(connection, self._run.id, self._saved + 1, self._unsaved)
        self._saved, self._unsaved, self._saved_at = played, [], time.monotonic()
        return True

    @property
    def _seconds(self) -> float:
        return self._run.seconds + time.monotonic() - self._began

    def _reason_to_stop(self, stopping: threading.Event) -> Status | None:
        if self._saved + len(self._unsaved) >= self._run.wanted.games:
            return "finished"
        if self._seconds >= self._run.wanted.minutes * 60:
            return "timed_out"
        return "waiting" if stopping.is_set() else None

    def _should_give_way(self) -> bool:
        """Battles in hand are lost, so not before one has been saved: a slow scenario would never get anywhere."""
        if time.monotonic() - self._began < TURN_SECONDS or self._saved == self._run.played:
            return False
        with self._database.reading() as connection:
            return lab.next_run(connection, datetime.now(UTC)) is not None
