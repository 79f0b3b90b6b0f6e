"""Who is calling, from the bearer token."""

from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.resolver.door import Caller, Visit
from app.resolver.keys import SIGN_IN_PREFIX
from app.site import CurrentSite

_bearer = HTTPBearer(auto_error=False, description="A seat's token, or that of an account which holds the seat.")


async def _caller(
    game_id: str,
    credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
    seat: Annotated[str, Query(description="For an account with several seats. Left out, the one to move.")] = "",
) -> Caller:
    token = credentials.credentials if credentials else None
    if token and token.startswith(SIGN_IN_PREFIX):
        return Caller(game_id, seat_id=seat or None, sign_in=token)
    return Caller(game_id, token)


async def caller_of(request: Request) -> Caller:
    return await _caller(request.path_params["game_id"], await _bearer(request))


AnyCaller = Annotated[Caller, Depends(_caller)]


def _visit(site: CurrentSite, caller: AnyCaller) -> Visit:
    return site.resolver.look(caller)


CurrentVisit = Annotated[Visit, Depends(_visit)]


async def _seated(caller: AnyCaller, _: CurrentVisit) -> Caller:
    return caller


# Has looked at the game, so that a token's first use is logged even if what it asks for is refused.
SeatedCaller = Annotated[Caller, Depends(_seated)]
