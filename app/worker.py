"""Work that no request asks for. Each job claims its rows in the database, so every replica can run them all."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from app.db.database import DatabaseError
from app.lab import pool
from app.notices import sending
from app.playtests import replays
from app.playtests.working import play_next
from app.resolver import lateness
from app.site import Site

# A job does one piece of whatever is due at that time, and says whether there was any.
Job = Callable[[Site, datetime], bool]
JOBS: dict[str, Job] = {
    "campaigns": lambda site, now: site.campaigns.attend(now),
    "deadlines": lambda site, now: lateness.attend_to_one(site.resolver, now),
    "notices": lambda site, now: sending.send_next(site.settings, site.resolver, site.origin, now),
    "old lab runs": lambda site, now: site.lab.clear_one(now),
}
# A piece of these can take minutes, so they watch for the signal to stop.
LONG_JOBS: dict[str, Callable[[Site, threading.Event], bool]] = {
    "lab": lambda site, stopping: play_next(site.resolver.database, site.settings.lab_jobs or pool.cores(), stopping),
    "lab replays": lambda site, stopping: replays.make_next(site.resolver, stopping),
}
IDLE_SECONDS = 1.0
AFTER_A_FAULT_SECONDS = 10.0
logger = logging.getLogger(__name__)


@contextmanager
def working(site: Site) -> Iterator[None]:
    """A thread for each job, so that a slow mail server holds up no deadline. Work in hand is finished on leaving."""
    stopping = threading.Event()
    names = [*JOBS, *LONG_JOBS]
    threads = [threading.Thread(target=_work, args=(site, name, stopping), name=name, daemon=True) for name in names]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


def _work(site: Site, name: str, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            busy = LONG_JOBS[name](site, stopping) if name in LONG_JOBS else JOBS[name](site, datetime.now(UTC))
            # A short rest even when busy lets the players' requests have the database.
            pause = 0.02 if busy else IDLE_SECONDS
        except DatabaseError as error:
            logger.warning("The %s job will try again: %s", name, error)
            pause = AFTER_A_FAULT_SECONDS
        except Exception:
            logger.exception("The %s job failed", name)
            pause = AFTER_A_FAULT_SECONDS
        stopping.wait(pause)
