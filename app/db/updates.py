"""Wakes whoever is watching a game. Only ids travel between processes; each watcher then makes its own view."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import psycopg

CHANNEL = "sandtable_games"
MOST_NEWS = 8
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    # What each waking brought: the game, or None if it must be read from the database.
    news: list[Any] = field(default_factory=list)

    def take_news(self) -> list[Any]:
        self.changed.clear()
        news, self.news = self.news, []
        return news


class Updates:
    def __init__(self, postgres: str | None) -> None:
        self._postgres = postgres
        self._watchers: dict[str, set[Watcher]] = {}
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._listener: threading.Thread | None = None
        self._sender = secrets.token_hex(4)

    def announcement(self, game_id: str) -> str:
        """It names this process, which wakes its own watchers sooner."""
        return f"{game_id} {self._sender}"

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    @contextmanager
    def watching(self, game_id: str) -> Iterator[Watcher]:
        watcher = Watcher()
        with self._lock:
            self._watchers.setdefault(game_id, set()).add(watcher)
            if self._postgres and self._listener is None:
                self._listener = threading.Thread(target=self._listen, args=(self._postgres,), daemon=True)
                self._listener.start()
        try:
            yield watcher
        finally:
            with self._lock:
                self._watchers[game_id].discard(watcher)
                if not self._watchers[game_id]:
                    del self._watchers[game_id]

    def wake(self, game_id: str | None = None, game: object = None) -> None:
        """Wake one game's watchers, or all of them. Safe from any thread."""
        with self._lock:
            groups = list(self._watchers.values()) if game_id is None else [self._watchers.get(game_id, set())]
            by_loop: dict[asyncio.AbstractEventLoop, list[Watcher]] = {}
            for watcher in (watcher for group in groups for watcher in group):
                by_loop.setdefault(watcher.loop, []).append(watcher)
        for loop, watchers in by_loop.items():
            # A loop that has closed has nobody left to wake.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(_rouse, watchers, game)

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
                            game_id, _, sender = notice.payload.partition(" ")
                            if sender != self._sender:
                                self.wake(game_id)
            except psycopg.Error as error:
                logger.warning("Live updates lost the database and will try again: %s", error)
                self._closed.wait(1)


def _rouse(watchers: list[Watcher], game: object) -> None:
    for watcher in watchers:
        # A stream whose reader has stalled must not gather games without end.
        watcher.news = [game, *watcher.news] if len(watcher.news) < MOST_NEWS else [None]
        watcher.changed.set()
