"""A browser is known by one random HttpOnly cookie, under which it holds all its seats."""

import re
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from app.resolver.console import seen_as
from app.resolver.door import Caller, Visit
from app.resolver.keys import new_secret
from app.resolver.seating import Browser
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
    return cookie if re.fullmatch(r"[\w-]{43}", cookie, re.ASCII) else None


def browser_of(request: Request, name: str = "") -> Browser:
    agent = request.headers.get("user-agent", "")
    program = next((label for sign, label in _PROGRAMS.items() if sign in agent), "A browser")
    system = next((f" on {label}" for sign, label in _SYSTEMS.items() if sign in agent), "")
    return Browser(cookie_of(request) or new_secret(), program + system, name)


def remember(response: Response, request: Request, site: Site, cookie: str) -> Response:
    secure = request.url.scheme == "https" or site.origin == f"https://{request.headers.get('host')}"
    response.set_cookie(COOKIE, cookie, max_age=COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)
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
