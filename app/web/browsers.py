"""A browser is known by one random HttpOnly cookie, under which it holds all its seats."""

from typing import Annotated

from fastapi import Depends, Query, Request, Response

from app.db.accounts import Account
from app.resolver.console import seen_as
from app.resolver.door import Caller, Visit
from app.resolver.keys import new_secret
from app.resolver.seating import Browser
from app.shelf.documents import is_key
from app.site import CurrentSite, Site, sign_in_of

COOKIE = "sandtable"
# The longest that browsers allow. Each visit to a battle starts it again.
COOKIE_SECONDS = 400 * 24 * 3600
_PROGRAMS = {"Edg/": "Edge", "Firefox/": "Firefox", "Chrome/": "Chrome", "Safari/": "Safari"}
_SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "Mac": "Mac",
    "Linux": "Linux",
}


def cookie_of(request: Request) -> str | None:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if is_key(cookie) else None


def shelf_key(request: Request, site: Site) -> str | None:
    """Who owns forces and scenarios: the account, or failing that the browser."""
    return site.account.key if site.account else cookie_of(request)


def shelf_of(site: Site, caller: Caller) -> str | None:
    """The same, at a game."""
    return site.account.key if site.account else caller.browser


def shelf_key_or_new(request: Request, site: Site) -> str:
    """For storing something new. `remember` it, in case it is a browser's first cookie."""
    return shelf_key(request, site) or new_secret()


def browser_of(request: Request, account: Account | None = None, name: str = "") -> Browser:
    agent = request.headers.get("user-agent", "")
    program = next((label for sign, label in _PROGRAMS.items() if sign in agent), "A browser")
    system = next((f" on {label}" for sign, label in _SYSTEMS.items() if sign in agent), "")
    return Browser(cookie_of(request) or new_secret(), program + system, name, account)


def remember(response: Response, request: Request, site: Site, cookie: str) -> Response:
    """Sets nothing but a browser's own cookie: never a blank, or an account's key."""
    return set_cookie(response, request, site, COOKIE, cookie) if is_key(cookie) else response


def set_cookie(response: Response, request: Request, site: Site, name: str, value: str) -> Response:
    secure = request.url.scheme == "https" or site.origin == f"https://{request.headers.get('host')}"
    response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)
    return response


async def _caller(request: Request, game_id: str, seat: str = "") -> Caller:
    return Caller(game_id, browser=cookie_of(request), seat_id=seat or None, sign_in=sign_in_of(request))


CurrentCaller = Annotated[Caller, Depends(_caller)]


def _visit(site: CurrentSite, caller: CurrentCaller) -> Visit:
    return site.resolver.look(caller)


CurrentVisit = Annotated[Visit, Depends(_visit)]
AsSeat = Annotated[str, Query(alias="as")]


def _shown(visit: CurrentVisit, seat_id: AsSeat = "") -> Visit:
    return seen_as(visit, seat_id) if seat_id else visit


# For pages that only show the game, and so can show the referee another seat's view.
ShownVisit = Annotated[Visit, Depends(_shown)]
