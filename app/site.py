"""What the pages and the API share: the running site, its links, and how a failure is told."""

import logging
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

import pydantic
from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.exceptions import HTTPException

from app.db import accounts
from app.db.accounts import Account
from app.db.database import Database, DatabaseError
from app.engine.errors import Refusal, RuleFault
from app.resolver.door import Resolver
from app.resolver.errors import NoSeat, NotFound, NotYours, SignInFirst, Stale
from app.resolver.keys import SIGN_IN_PREFIX, digest
from app.settings import Settings
from app.shelf.documents import Shelf
from app.shelf.forces import Forces
from app.shelf.scenarios import Scenarios

logger = logging.getLogger(__name__)
REACHING_A_FRIEND = (
    "These links work on this computer alone. To reach a friend, start Sandtable with --host 0.0.0.0 (same network) or "
    "behind a tunnel, and set PUBLIC_URL to the address that they will use."
)
SIGN_IN_COOKIE = "sandtable_account"
_STATUS = {NoSeat: 401, SignInFirst: 401, NotYours: 403, NotFound: 404, Stale: 409}


class _DocumentId(StringConvertor):
    regex = "[0-9a-f]{32}"


# So that /forces/{force_id:document} leaves /forces/import to its own route.
register_url_convertor("document", _DocumentId())


@dataclass(frozen=True)
class Site:
    settings: Settings
    resolver: Resolver
    # PUBLIC_URL, or failing that the address at which this request found us.
    origin: str
    # Whoever is signed in on this request.
    account: Account | None = None

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.resolver.database, self.settings.shelf_mb * 2**20)

    @property
    def forces(self) -> Forces:
        return Forces(self.shelf, self.resolver.library)

    @property
    def scenarios(self) -> Scenarios:
        return Scenarios(self.shelf, self.resolver.library)

    def seat_link(self, token: str) -> str:
        return f"{self.origin}/join/{token}"

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.origin).hostname or ""
        try:
            return ip_address(host).is_loopback or ip_address(host).is_unspecified
        except ValueError:
            return host == "localhost" or host.endswith(".localhost")


def sign_in_of(request: Request) -> str | None:
    """The API ignores cookies, and the pages ignore tokens."""
    if request.scope["path"].startswith("/api/"):
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        secret = secret if scheme.lower() == "bearer" else ""
    else:
        secret = request.cookies.get(SIGN_IN_COOKIE, "")
    return secret if secret.startswith(SIGN_IN_PREFIX) else None


def _signed_in(database: Database, secret: str) -> Account | None:
    with database.reading() as connection:
        return accounts.signed_in(connection, digest(secret))


async def _site(request: Request) -> Site:
    settings: Settings = request.app.state.settings
    resolver, secret = request.app.state.resolver, sign_in_of(request)
    account = await run_in_threadpool(_signed_in, resolver.database, secret) if secret else None
    return Site(settings, resolver, settings.public_url or str(request.base_url).rstrip("/"), account)


CurrentSite = Annotated[Site, Depends(_site)]


async def _me(site: CurrentSite) -> Account:
    if site.account is None:
        raise SignInFirst("Sign in first. That needs an account.")
    return site.account


Me = Annotated[Account, Depends(_me)]


@dataclass(frozen=True)
class Problem:
    status: int
    detail: str
    rule: str | None = None


EXPECTED_ERRORS = (Refusal, RuleFault, DatabaseError, HTTPException, RequestValidationError, pydantic.ValidationError)


def problem(error: Exception) -> Problem:
    match error:
        case Refusal():
            return Problem(_STATUS.get(type(error), 422), error.detail, error.rule)
        case RequestValidationError() | pydantic.ValidationError():
            faults = [f"{_field(fault['loc'])}: {fault['msg']}" for fault in error.errors()[:5]]
            return Problem(422, f"The request is malformed. {'; '.join(faults)}.")
        case HTTPException():
            return Problem(422 if error.status_code == 400 else error.status_code, error.detail)
        case DatabaseError():
            logger.error("%s", error)
            return Problem(503, "The database is not answering. Try again in a moment.")
        case RuleFault():
            logger.error("%s", error, exc_info=error)
            way_out = "Try another order, or have the step cancelled, or rewind, export or end the game."
            return Problem(500, f"A fault in Sandtable's rules stopped that, and nothing was changed. {way_out}")
    return Problem(500, "Something went wrong on the server. Reload to see how the game stands.")


def _field(location: tuple[int | str, ...]) -> str:
    return ".".join(part for part in location if isinstance(part, str) and part != "body")[:80] or "body"
