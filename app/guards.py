"""Checks that every request passes before it reaches a route, and the headers that every reply carries."""

import re
from collections.abc import Callable

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.settings import (
    MAX_BODY_BYTES,
    MAX_DATA_FILE_BYTES,
    MAX_FORCE_BYTES,
    MAX_IMPORT_BYTES,
    MAX_PICTURE_BYTES,
    MAX_SHEET_BYTES,
)

_HEADERS = {
    # A seat link must not travel on as a referrer.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guards:
    def __init__(self, app: ASGIApp, public_url: str | None, refuse: Callable[[Request, Exception], Response]) -> None:
        self._app, self._public_url, self._refuse = app, public_url, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if scope["path"].startswith("/static/") else "no-store")
            await send(message)

        request = Request(scope)
        if self._is_cross_site(request):
            refusal = HTTPException(403, "That form was sent from another site. Open Sandtable and try again there.")
            await self._refuse(request, refusal)(scope, receive, send_with_headers)
        else:
            await self._app(scope, _limited(request, receive), send_with_headers)

    def _is_cross_site(self, request: Request) -> bool:
        """Browsers say where a post came from. The API needs no such check, since it ignores cookies."""
        if request.method in ("GET", "HEAD", "OPTIONS") or request.scope["path"].startswith("/api/"):
            return False
        if source := request.headers.get("sec-fetch-site"):
            return source not in ("same-origin", "none")
        host = request.headers.get("host")
        return request.headers.get("origin") not in (None, self._public_url, f"http://{host}", f"https://{host}")


# By the end of the path. A picture is allowed the form that it comes in, too.
_LIMITS = {
    r"/forces(/appraise|(/[\w-]+)?/import|/[0-9a-f]{32})?": MAX_FORCE_BYTES + MAX_BODY_BYTES,
    r"/forces/sheets(/preview|/keep)?": MAX_SHEET_BYTES + MAX_BODY_BYTES,
    "/import": MAX_IMPORT_BYTES,
    r"/scenarios/\w+/picture": MAX_PICTURE_BYTES + MAX_BODY_BYTES,
    r"/scenarios(/\w+(/edits)?)?": MAX_DATA_FILE_BYTES,
}


def _limited(request: Request, receive: Receive) -> Receive:
    limit = next((most for end, most in _LIMITS.items() if re.search(f"{end}$", request.scope["path"])), MAX_BODY_BYTES)
    declared, received = request.headers.get("content-length", ""), 0

    async def counting() -> Message:
        nonlocal received
        if not (declared.isdecimal() and int(declared[:20]) > limit):
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise HTTPException(413, f"That is too much to send. The limit here is {limit // 1024:,} kB.")

    return counting
