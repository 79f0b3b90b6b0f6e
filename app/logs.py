"""The server's log: a line for each request and each fault, with no secret in any.

A link's address is its key, so a request is told by its route's template. An exception's own words may quote whatever
was sent, a password too, so they are kept only where they cannot. What still looks like a key is then blanked.
"""

import logging
import os
import re
import threading
import time
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPMethod
from typing import Any

import msgspec
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.db.database import DatabaseError
from app.settings import Settings

LINES_WAITING = 10_000
WRITE_EVERY_SECONDS = 0.2
_STDERR = 2
_METHODS = frozenset(HTTPMethod.__members__)
# Ids are shorter than this, and keys longer. A long name_in_code is neither.
_KEY = re.compile(r"(?<![\w-])(?![a-z]+(?:[_-][a-z]+)+(?![\w-]))[\w-]{25,}", re.ASCII)
# These speak of names and types, and not of values.
_QUOTE_NOTHING = (AttributeError, DatabaseError, ImportError, IndexError, NameError, RecursionError, TypeError)
# No key or password ever reaches these.
_PURE = ("app.engine.", "app.rules.")
_requests = logging.getLogger("app.requests")


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not _requests.isEnabledFor(logging.INFO):
            await self._app(scope, receive, send)
            return
        began, status = time.perf_counter(), None

        async def noting_the_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting_the_status)
        finally:
            fields = {
                "method": scope["method"] if scope["method"] in _METHODS else None,
                "route": _template(scope),
                "status": status,
                "ms": round((time.perf_counter() - began) * 1000, 1),
                "client": scope["client"][0] if scope.get("client") else None,
            }
            # Made by hand, which saves searching the stack for the caller.
            record = logging.LogRecord(_requests.name, logging.INFO, "", 0, "request", None, None)
            record.fields = fields
            _requests.handle(record)


def _template(scope: Scope) -> str | None:
    """FastAPI keeps the prefixes of included routers apart from the route, and names no route for a mount."""
    if scope.get("root_path") == "/static":
        return "/static/{path}"
    route = scope.get("fastapi", {}).get("effective_route_context") or scope.get("route")
    return getattr(route, "path_format", None)


class Lines(logging.Formatter):
    def __init__(self, plain: bool) -> None:
        super().__init__()
        self._plain = plain

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        head = {"time": moment, "level": record.levelname.lower(), "logger": record.name}
        head["message"] = _blanked(record.getMessage().strip())
        fields: dict[str, Any] = getattr(record, "fields", {})
        error = record.exc_info[1] if record.exc_info else None
        fault = {"traceback": "".join(_traceback(error, set())).rstrip()} if error else {}
        if not self._plain:
            return msgspec.json.encode(head | fields | fault).decode()
        words = [*head.values(), *(f"{name}={value or '-'}" for name, value in fields.items())]
        return "\n".join([" ".join(" ".join(words).split()), *fault.values()])


def _blanked(text: str) -> str:
    return _KEY.sub("[hidden]", text).encode(errors="replace").decode()


def _traceback(error: BaseException, told: set[int]) -> Iterator[str]:
    told.add(id(error))
    earlier = [error.__cause__ or (None if error.__suppress_context__ else error.__context__)]
    for each in [*earlier, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]:
        if each and id(each) not in told:
            yield from _traceback(each, told)
            yield "\nWhich led to:\n"
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    ours = [name for name in modules if name.startswith("app.")]
    harmless = isinstance(error, _QUOTE_NOTHING) or (ours and ours[-1].startswith(_PURE))
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield f"{type(error).__name__}: {_blanked(str(error)) if harmless else '[hidden]'}\n"


class _Writer(logging.Handler):
    """Writes from a thread of its own, so that a reader who has stalled costs the oldest lines and holds up no game."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: deque[str] = deque(maxlen=LINES_WAITING)
        self._due, self._ending = threading.Event(), False
        self._thread = threading.Thread(target=self._write, name="log", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._lines.append(self.format(record))
        except Exception:
            # The usual report would print the record's arguments.
            blank = logging.LogRecord(record.name, record.levelno, "", 0, "A line could not be written", None, None)
            self._lines.append(self.format(blank))
        if record.levelno > logging.INFO:
            self._due.set()

    def close(self) -> None:
        self._ending = True
        self._due.set()
        self._thread.join(1)
        super().close()

    def _write(self) -> None:
        while self._lines or not self._ending:
            self._due.wait(WRITE_EVERY_SECONDS)
            self._due.clear()
            text = "".join(f"{self._lines.popleft()}\n" for _ in range(len(self._lines))).encode(errors="replace")
            with suppress(OSError):
                while text:
                    text = text[os.write(_STDERR, text) :]


def start(settings: Settings) -> logging.Handler:
    """Libraries are heard only from a warning up: below that, some log addresses and headers."""
    writer, level = _Writer(), logging.getLevelNamesMapping()[settings.log_level.upper()]
    writer.setFormatter(Lines(plain=settings.log_format == "plain"))
    logging.basicConfig(handlers=[writer], level=max(level, logging.WARNING), force=True)
    logging.getLogger("app").setLevel(level)
    logging.captureWarnings(True)
    threading.excepthook = lambda ended: logging.getLogger("app").error("A thread failed", exc_info=ended.exc_value)
    return writer
