"""Wakes whoever is watching a game. Only ids travel; each watcher then reads its own view."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

CHANNEL = "sandtable_games"
logger = logging.getLogger(__name__)
_Watcher = tuple[asyncio.AbstractEventLoop, asyncio.Event]


class Updates:
    def __init__(self, postgres: str | None) -> None:
        self._postgres = postgres
        self._watchers: dict[str, set[_Watcher]] = {}
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._listener: threading.Thread | None = None

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    @contextmanager
    def watching(self, game_id: str) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        watcher = (asyncio.get_running_loop(), changed)
        with self._lock:
            self._watchers.setdefault(game_id, set()).add(watcher)
            if self._postgres and self._listener is None:
                self._listener = threading.Thread(target=self._listen, args=(self._postgres,), daemon=True)
                self._listener.start()
        try:
            yield changed
        finally:
            with self._lock:
                self._watchers[game_id].discard(watcher)
                if not self._watchers[game_id]:
                    del self._watchers[game_id]

    def wake(self, game_id: str | None = None) -> None:
        """Wake one game's watchers, or all of them. Safe from any thread."""
        with self._lock:
            groups = list(self._watchers.values()) if game_id is None else [self._watchers.get(game_id, set())]
            for loop, changed in [watcher for group in groups for watcher in group]:
                if not loop.is_closed():
                    loop.call_soon_threadsafe(changed.set)

    def close(self) -> None:
        """End every stream, since an open one would hold up a shutdown."""
        self._closed.set()
        self.wake()

    def _listen(self, address: str) -> None:
        while not self.closed:
            try:
                with psycopg.connect(address, autocommit=True) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    # Anything may have happened while nobody was listening.
                    self.wake()
                    while not self.closed:
                        for notice in connection.notifies(timeout=1):
                            self.wake(notice.payload)
            except psycopg.Error as error:
                logger.warning("Live updates lost the database and will try again: %s", error)
                self._closed.wait(1)
