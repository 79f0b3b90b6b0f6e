"""Whose shelf a request is about, from the bearer token."""

from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.resolver.errors import NoSeat, SignInFirst
from app.resolver.keys import SIGN_IN_PREFIX, new_secret
from app.shelf.documents import is_key
from app.site import CurrentSite

_bearer = HTTPBearer(
    auto_error=False, scheme_name="Shelf", description="An account's token, or one that came with a stored document."
)


_Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


async def _token(site: CurrentSite, credentials: _Credentials) -> str | None:
    if key := await _any(site, credentials):
        return key
    if credentials:
        raise NoSeat("That is not a shelf's token. Use the one that came when you stored something, or send none.")
    return None


ShelfToken = Annotated[str | None, Depends(_token)]


async def _any(site: CurrentSite, credentials: _Credentials) -> str | None:
    if site.account:
        return site.account.key
    if credentials and credentials.credentials.startswith(SIGN_IN_PREFIX):
        raise SignInFirst("That sign-in has ended. Sign in again, for a new token.")
    return credentials.credentials if credentials and is_key(credentials.credentials) else None


# For a route that needs no token unless it is asked for something stored.
AnyBearer = Annotated[str | None, Depends(_any)]


async def _token_or_new(token: ShelfToken) -> str:
    return token or new_secret()


# For a route that stores something new, and so must return the token.
OwnerToken = Annotated[str, Depends(_token_or_new)]


def token_to_show(key: str) -> str | None:
    """An account's key is not a token."""
    return key if is_key(key) else None
