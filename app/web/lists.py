"""The pages of a person's games beyond the home page's, and the archive."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from app.resolver import lists
from app.site import CurrentSite
from app.templating import templates
from app.web.browsers import CurrentVisit, cookie_of
from app.web.rendering import page, redirect

router = APIRouter(prefix="/games")
_SPANS = {"day": 86_400, "hour": 3_600, "minute": 60}


def waited(since: datetime, now: datetime | None = None) -> str:
    seconds = int(((now or datetime.now(UTC)) - since).total_seconds())
    for span, length in _SPANS.items():
        if (count := seconds // length) > 0:
            return f"{count} {span}{'s' * (count > 1)}"
    return "under a minute"


templates.filters["waited"] = waited


@router.get("")
def my_games(
    request: Request,
    site: CurrentSite,
    archived: bool = False,
    number: Annotated[int, Query(alias="page", ge=1, le=10**6)] = 1,
) -> Response:
    games = lists.games_of(site.resolver, cookie_of(request), site.account, archived, number)
    return page("lists/page.html", games=games, in_archive=archived)


@router.post("/{game_id}/archive")
def archive(request: Request, site: CurrentSite, visit: CurrentVisit, archived: Annotated[bool, Form()]) -> Response:
    lists.archive(site.resolver, visit, archived)
    return redirect(request, "/")
