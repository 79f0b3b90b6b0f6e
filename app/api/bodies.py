"""Reads every JSON body one way, so that no route meets text or nesting that cannot be stored."""

from collections.abc import Callable, Coroutine
from typing import Any

import msgspec
from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from app.api.callers import caller_of
from app.engine.errors import Refusal, RuleFault
from app.resolver.text import require_storable


class JsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def checked(request: Request) -> Response:
            try:
                await _check_body(request)
            except (Refusal, HTTPException):
                if "game_id" in request.path_params:
                    await _look(request)
                raise
            return await handle(request)

        return checked if self.body_field else handle


class ActionRoute(JsonRoute):
    """For the busiest route, which looks at the game only if it fails: its own sitting lets the caller in."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def looking_afterwards(request: Request) -> Response:
            try:
                return await handle(request)
            except (Refusal, RuleFault, RequestValidationError):
                await _look(request)
                raise

        return looking_afterwards


async def _look(request: Request) -> None:
    """A bad token outranks a bad body, and a good one's first use is logged all the same."""
    await run_in_threadpool(request.app.state.resolver.look, await caller_of(request))


async def _check_body(request: Request) -> None:
    raw = await request.body()
    if not request.headers.get("content-type", "").partition(";")[0].strip().lower().endswith("json"):
        raise Refusal("Send a JSON body, with the header Content-Type: application/json.")
    try:
        require_storable(msgspec.json.decode(raw), "The body")
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"The body cannot be read as JSON in UTF-8: {error}.") from None
    except RecursionError:
        raise Refusal("The body is nested too deeply.") from None
