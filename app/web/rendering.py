"""The three kinds of reply: a page, a redirect and a problem."""

from contextvars import ContextVar
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.db.accounts import Account
from app.library.catalogue import installed
from app.memo import Memo
from app.site import CurrentSite, Problem, sign_in_of
from app.templating import render as render
from app.templating import templates
from app.web.returning import way_back

CACHED_LOG_LINES = 30_000

# What the router says of an address that it does not know.
_IN_PLAIN_WORDS = {
    "Not Found": "There is no page at this address. Check that the whole link was copied.",
    "Method Not Allowed": "This address cannot be used that way. Go back to the page that you came from.",
}
_RULE_PAGES = {
    rule.id: (f"/rules/{game_id}#{rule.id}", rule.title)
    for game_id, game in installed().items()
    for chapters in game.chapters.values()
    for chapter in chapters
    for rule in chapter.rules
}

_request: ContextVar[Request] = ContextVar("request")


async def note_who_is_signed_in(request: Request, site: CurrentSite) -> None:
    """For the masthead. It must stay async: a variable set in a worker thread would not reach the route."""
    request.state.account = site.account
    _request.set(request)


def _signed_in() -> Account | None:
    request = _request.get(None)
    return getattr(request.state, "account", None) if request else None


def _section() -> str:
    """The first step of this page's path, which the masthead marks."""
    request = _request.get(None)
    return "/".join(request.scope["path"].split("/")[:2]) if request else ""


def _way_in(path: str) -> str:
    """The sign-in or sign-up page, which will lead back to this one."""
    request = _request.get(None)
    back = way_back(request) if request else "/"
    return path if back == "/" else f"{path}?{urlencode({'next': back})}"


def _house_rule_page(cited: str) -> str:
    """Of the game that the request is about, since each has its own copy. Blank for any other kind of rule."""
    request = _request.get(None)
    game_id = request.path_params.get("game_id") if request and cited.startswith("HR-") else None
    return f"/games/{game_id}/house-rules#{cited}" if game_id else ""


templates.globals |= {"rule_pages": _RULE_PAGES, "once": Memo(CACHED_LOG_LINES)}
templates.globals |= {"signed_in": _signed_in, "way_in": _way_in, "house_rule_page": _house_rule_page}
templates.globals |= {"section": _section}


def page(template: str, **context: Any) -> Response:
    return HTMLResponse(render(template, **context))


def redirect(request: Request, path: str) -> Response:
    return Response(headers={"HX-Redirect": path}) if _from_htmx(request) else RedirectResponse(path, 303)


def problem_page(request: Request, problem: Problem) -> Response:
    """A form sent by htmx gets only the notice, so that whatever was typed stays where it is."""
    problem = replace(problem, detail=_IN_PLAIN_WORDS.get(problem.detail, problem.detail))
    template = "notice.html" if _from_htmx(request) else "problem.html"
    if _from_htmx(request) and request.scope["path"] == "/sign-in":
        # The form is still there, so the notice needs no link to it.
        problem = replace(problem, sign_in=False)
    _request.set(request)
    # A request that reached no route was never asked whose it is.
    unasked = not hasattr(request.state, "account") and sign_in_of(request) is not None
    return HTMLResponse(render(template, problem=problem, unasked=unasked), problem.status, problem.headers)


def _from_htmx(request: Request) -> bool:
    return "hx-request" in request.headers
