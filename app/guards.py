"""Checks that every request passes before it reaches a route, and the headers that every reply carries."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.accounts.attempts import network
from app.settings import (
    MAX_BODY_BYTES,
    MAX_DATA_FILE_BYTES,
    MAX_FORCE_BYTES,
    MAX_PICTURE_BYTES,
    MAX_SHEET_BYTES,
    Settings,
)

STREAM_RETRY_SECONDS = 5
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    # A counter's place and a bar's length are style attributes.
    "style-src-attr 'unsafe-inline'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# A route that sets one of these itself keeps its own.
_HEADERS = (
    (b"content-security-policy", POLICY.encode()),
    # A seat link must not travel on as a referrer.
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
)
_ONLY_READ = ("GET", "HEAD", "OPTIONS")
_STREAMS = ("/events", "/stream")


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings, refuse: Callable[[Request, Exception], Response]) -> None:
        self._app, self._public_url, self._refuse = app, settings.public_url, refuse
        self._hsts = (b"strict-transport-security", b"max-age=%d" % (settings.hsts_days * 86_400))
        self._body_limits = [(re.compile(f"{end}$"), most) for end, most in _body_limits(settings).items()]
        self._streams = _Streams(settings.streams, settings.client_streams)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, answered = Request(scope), False

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered, own = True, dict(message["headers"])
                added = (header for header in self._headers(request) if header[0] not in own)
                message["headers"] = [*message["headers"], *added]
            await send(message)

        try:
            if scope["method"] not in _ONLY_READ:
                self._check_the_source(request)
            with self._streams.holding(request) if scope["path"].endswith(_STREAMS) else nullcontext():
                await self._app(scope, self._limited(request, receive), send_with_headers)
        except Exception as error:
            # A fault's page is sent from here too, or it would lack the headers.
            if not answered:
                await self._refuse(request, error)(scope, receive, send_with_headers)
            if not isinstance(error, HTTPException):
                raise

    def _headers(self, request: Request) -> Iterator[tuple[bytes, bytes]]:
        yield from _HEADERS
        yield b"cache-control", b"no-cache" if request.scope["path"].startswith("/static/") else b"no-store"
        if request.scope["scheme"] == "https" or (
            self._public_url and self._public_url == f"https://{request.headers.get('host')}"
        ):
            yield self._hsts

    def _check_the_source(self, request: Request) -> None:
        """Browsers say where a post came from. The API needs no such check, since it ignores cookies."""
        if request.scope["path"].startswith("/api/"):
            return
        if source := request.headers.get("sec-fetch-site"):
            ours = source in ("same-origin", "none")
        else:
            host = request.headers.get("host")
            ours = request.headers.get("origin") in (None, self._public_url, f"http://{host}", f"https://{host}")
        if not ours:
            raise HTTPException(403, "That form was sent from another site. Open Sandtable and try again there.")

    def _limited(self, request: Request, receive: Receive) -> Receive:
        limit = next(most for end, most in self._body_limits if end.search(request.scope["path"]))
        declared, received = request.headers.get("content-length", ""), 0

        async def counting() -> Message:
            nonlocal received
            if not (declared.isdecimal() and int(declared[:20]) > limit):
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise HTTPException(413, f"That is too much to send. The limit here is {limit // 1024:,} kB.")

        return counting if limit else receive


def _body_limits(settings: Settings) -> dict[str, int]:
    """By the end of the path, and the first that fits. A file is allowed the form that it comes in, too."""
    return {
        r"/forces(/appraise|(/[\w-]+)?/import|/[0-9a-f]{32})?": MAX_FORCE_BYTES + MAX_BODY_BYTES,
        r"/forces/sheets(/preview|/keep)?": MAX_SHEET_BYTES + MAX_BODY_BYTES,
        "/import": settings.import_mb * 1024**2,
        r"/scenarios/\w+/picture": MAX_PICTURE_BYTES + MAX_BODY_BYTES,
        r"/scenarios(/\w+(/edits)?)?": MAX_DATA_FILE_BYTES,
        "": settings.body_kb * 1024,
    }


class _Streams:
    """This process's open event streams. Only the event loop counts them, so there is no lock."""

    def __init__(self, most: int, most_for_a_client: int) -> None:
        self._most, self._most_for_a_client = most, most_for_a_client
        self._total, self._by_client = 0, Counter[str]()

    @contextmanager
    def holding(self, request: Request) -> Iterator[None]:
        client = network(request.client.host if request.client else "")
        if 0 < self._most_for_a_client <= self._by_client[client]:
            raise _full(f"Your address is at its limit of {self._most_for_a_client:,} for live updates. Close a page")
        if 0 < self._most <= self._total:
            raise _full(f"This server is at its limit of {self._most:,} for live updates. Reload to see new moves")
        self._total += 1
        self._by_client[client] += 1
        try:
            yield
        finally:
            self._total -= 1
            self._by_client[client] -= 1
            if not self._by_client[client]:
                del self._by_client[client]


def _full(what: str) -> HTTPException:
    return HTTPException(429, f"{what}, or try again shortly.", {"Retry-After": str(STREAM_RETRY_SECONDS)})
