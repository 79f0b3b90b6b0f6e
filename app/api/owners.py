"""Whose shelf a request is about, from the bearer token."""

from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.resolver.errors import NoSeat
from app.resolver.keys import new_secret
from app.shelf.documents import is_key

_bearer = HTTPBearer(
    auto_error=False, scheme_name="Shelf", description="The token that came with a force or scenario that you stored."
)


async def _token(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str | None:
    if credentials and not is_key(credentials.credentials):
        raise NoSeat("That is not a shelf's token. Use the one that came when you stored something, or send none.")
    return credentials.credentials if credentials else None


ShelfToken = Annotated[str | None, Depends(_token)]


async def _any(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str | None:
    return credentials.credentials if credentials and is_key(credentials.credentials) else None


# For a route that needs no token unless it is asked for something stored.
AnyBearer = Annotated[str | None, Depends(_any)]


async def _token_or_new(token: ShelfToken) -> str:
    return token or new_secret()


# For a route that stores something new, and so must return the token.
OwnerToken = Annotated[str, Depends(_token_or_new)]
