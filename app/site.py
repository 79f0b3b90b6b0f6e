"""What the pages and the API share: the running site, its links, and how a failure is told."""

import logging
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

import pydantic
from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.exceptions import HTTPException

from app.accounts.attempts import Attempts
from app.accounts.operating import Operating
from app.accounts.people import Accounts, WrongPassword
from app.accounts.resets import Resets
from app.campaigns.service import Campaigns
from app.clubs.invitations import Invitations
from app.clubs.libraries import Libraries
from app.clubs.members import Clubs
from app.clubs.rule_sets import RuleSets
from app.db.accounts import Account
from app.db.database import DatabaseError
from app.engine.errors import Refusal, RuleFault
from app.notices.channels import Channels
from app.playtests.runs import Runs
from app.resolver.door import Resolver
from app.resolver.errors import NoSeat, NotFound, NotYours, SignInFirst, Stale, TooManyTries
from app.resolver.keys import SIGN_IN_PREFIX
from app.settings import Settings
from app.shelf.documents import Shelf
from app.shelf.forces import Forces
from app.shelf.house_rules import HouseRules
from app.shelf.scenarios import Scenarios

logger = logging.getLogger(__name__)
REACHING_A_FRIEND = (
    "These links work on this computer alone. To reach a friend, start Sandtable with --host 0.0.0.0 (same network) or "
    "behind a tunnel, and set PUBLIC_URL to the address that they will use."
)
SIGN_IN_COOKIE = "sandtable_account"
_STATUS = {NoSeat: 401, SignInFirst: 401, WrongPassword: 401, NotYours: 403, NotFound: 404, Stale: 409}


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
    # The address that this request came from, and the one that it reached, which no header can set.
    client: str = ""
    own_origin: str = ""

    @property
    def me(self) -> Account:
        if self.account is None:
            raise SignInFirst("That needs an account.")
        return self.account

    @property
    def accounts(self) -> Accounts:
        return Accounts(self.resolver.database, self.client)

    @property
    def resets(self) -> Resets:
        return Resets(self.accounts, self.settings, self.settings.public_url or self.own_origin or self.origin)

    @property
    def channels(self) -> Channels:
        origin = self.settings.public_url or self.own_origin or self.origin
        return Channels(self.settings, self.resolver.database, origin)

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.resolver.database, self.settings.shelf_mb * 2**20)

    @property
    def forces(self) -> Forces:
        return Forces(self.shelf, self.resolver.library)

    @property
    def scenarios(self) -> Scenarios:
        return Scenarios(self.shelf, self.resolver.library)

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(self.shelf, self.resolver.library)

    @property
    def lab(self) -> Runs:
        return Runs(self.resolver, self.shelf, self.client)

    def sign_up_link(self, token: str) -> str:
        return f"{self.origin}/sign-up?link={token}"

    @property
    def campaigns(self) -> Campaigns:
        return Campaigns(self.resolver, self.shelf)

    @property
    def clubs(self) -> Clubs:
        return Clubs(self.resolver.database)

    @property
    def invitations(self) -> Invitations:
        return Invitations(self.resolver.database)

    @property
    def libraries(self) -> Libraries:
        return Libraries(self.forces, self.scenarios)

    @property
    def rule_sets(self) -> RuleSets:
        return RuleSets(self.resolver.database, self.resolver.library)

    def invitation_link(self, token: str) -> str:
        return f"{self.origin}/clubs/join/{token}"

    def seat_link(self, token: str) -> str:
        return f"{self.origin}/join/{token}"

    def reserve_link(self, code: str) -> str:
        return f"{self.origin}/reserve/{code}"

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


async def _site(request: Request) -> Site:
    settings: Settings = request.app.state.settings
    resolver, secret = request.app.state.resolver, sign_in_of(request)
    account = await run_in_threadpool(Accounts(resolver.database).signed_in_as, secret) if secret else None
    origin = settings.public_url or str(request.base_url).rstrip("/")
    host, port = request.scope.get("server") or ("127.0.0.1", 8000)
    return Site(settings, resolver, origin, account, request.client.host if request.client else "", http_at(host, port))


def http_at(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


CurrentSite = Annotated[Site, Depends(_site)]


async def _me(site: CurrentSite) -> Account:
    return site.me


Me = Annotated[Account, Depends(_me)]


async def _operating(site: CurrentSite, me: Me) -> Operating:
    if not me.is_operator:
        raise NotYours("Only the site's operator can do that.")
    return Operating(site.resolver.database)


AsOperator = Annotated[Operating, Depends(_operating)]


def _may_start_a_game(request: Request, site: CurrentSite) -> None:
    if site.account is None and site.accounts.policy().accounts_required:
        raise SignInFirst("On this site, starting a game needs an account. A seat's link works without one.")
    attempts = Attempts(site.resolver.database, site.client)
    if request.scope["path"].endswith("/import"):
        attempts.make_one_of("imports", site.settings.imports_an_hour)
    elif request.method == "POST":
        attempts.make_one_of("new games", site.settings.games_an_hour)


MAY_START_A_GAME = [Depends(_may_start_a_game)]


@dataclass(frozen=True)
class Problem:
    status: int
    detail: str
    rule: str | None = None
    # Signing in would put it right.
    sign_in: bool = False
    headers: dict[str, str] = field(default_factory=dict)


EXPECTED_ERRORS = (Refusal, RuleFault, DatabaseError, HTTPException, RequestValidationError, pydantic.ValidationError)


def problem(error: Exception) -> Problem:
    match error:
        case TooManyTries():
            return Problem(429, error.detail, headers={"Retry-After": str(error.seconds)})
        case Refusal():
            return Problem(_STATUS.get(type(error), 422), error.detail, error.rule, isinstance(error, SignInFirst))
        case RequestValidationError() | pydantic.ValidationError():
            faults = [f"{_field(fault['loc'])}: {fault['msg']}" for fault in error.errors()[:5]]
            return Problem(422, f"The request is malformed. {'; '.join(faults)}.")
        case HTTPException():
            status = 422 if error.status_code == 400 else error.status_code
            return Problem(status, error.detail, headers=dict(error.headers or {}))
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
