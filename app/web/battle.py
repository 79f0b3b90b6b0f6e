"""The battle page: looking, picking, ordering and talking."""

from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from app.engine.errors import Refusal
from app.engine.state import REFEREE
from app.resolver import catching_up, exports, play, reading, refereeing
from app.resolver.acts.seats import OrderFor
from app.resolver.console import seen_as
from app.resolver.door import Caller, Visit
from app.resolver.errors import NoSeat, NotFound
from app.site import CurrentSite, Site, problem
from app.threads import redrawing
from app.web.browsers import AsSeat, CurrentCaller, CurrentVisit, ShownVisit, remember
from app.web.real_table import view as tableside
from app.web.rendering import page, render
from app.web.table import changes_of, stamp_of, table_of

router = APIRouter(prefix="/games/{game_id}")
Text = Annotated[str, Form()]


@router.get("")
def battle(request: Request, site: CurrentSite, caller: CurrentCaller, visit: ShownVisit) -> Response:
    setup, selection = visit.match.game.setup, _selection(request)
    missed = catching_up.missed(site.resolver, visit)
    if setup.mapless:
        beside = tableside.tableside_of(site.resolver, visit, caller, selection)
        shown = page("real_table/page.html", table=beside, missed=missed)
    else:
        table = table_of(site.resolver, visit, caller, selection)
        shown = page("battle.html", table=table, missed=missed, ground=visit.match.system.draw_ground(setup))
    return remember(shown, request, site, caller.browser) if caller.browser else shown


@router.get("/table")
async def table(request: Request, site: CurrentSite, caller: CurrentCaller, visit: ShownVisit) -> Response:
    selection = _selection(request)
    draw = partial(_changes, site, visit, caller, selection)
    return HTMLResponse(await (run_in_threadpool(draw) if selection else redrawing(draw)))


@router.get("/stream", response_class=EventSourceResponse)
async def stream(site: CurrentSite, caller: CurrentCaller, _: CurrentVisit) -> AsyncIterator[ServerSentEvent]:
    """Only says that the view changed. The page then asks for it with its own selection, which it so keeps."""
    async for visit in reading.visits(site.resolver, caller):
        yield ServerSentEvent(event="changed", raw_data=stamp_of(visit))


@router.post("/orders")
def give_order(
    site: CurrentSite,
    caller: CurrentCaller,
    acting: Text,
    version: Text,
    action: Text,
    reason: Text = "",
    absent: AsSeat = "",
) -> Response:
    try:
        posted = play.Posted(version, msgspec.json.decode(action, type=dict[str, Any]))
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("That order could not be read. Reload the page and try again.") from None
    if absent:
        act = OrderFor(type="order_for", seat=absent, action=posted.action, version=version, reason=reason)
        referee = replace(caller, seat_id=REFEREE)
        return then_the_table(site, referee, lambda: refereeing.request(site.resolver, referee, act), shown_as=absent)
    return then_the_table(site, caller, lambda: play.act(site.resolver, replace(caller, seat_id=acting), posted))


@router.post("/talk", status_code=204)
def talk(site: CurrentSite, caller: CurrentCaller, text: Text = "", to: Text = "") -> None:
    play.say(site.resolver, caller, text, team_only=to == "team")


@router.get("/export")
def export(site: CurrentSite, caller: CurrentCaller) -> Response:
    document = exports.export(site.resolver, caller)
    download = {"Content-Disposition": f'attachment; filename="sandtable-{caller.game_id}.json"'}
    return Response(document, headers=download, media_type="application/json")


def then_the_table(
    site: Site, caller: Caller, change: Callable[[], object], keep: dict[str, str] | None = None, shown_as: str = ""
) -> Response:
    """Make a change and show the table as it then stands. A refusal shows it too, since the page may be stale."""
    refused = None
    try:
        change()
    except (NoSeat, NotFound):
        raise
    except Refusal as refusal:
        refused = problem(refusal)
    visit = site.resolver.look(caller)
    html = _changes(site, seen_as(visit, shown_as) if shown_as else visit, caller, keep or {})
    return HTMLResponse(html + render("notice.html", problem=refused), refused.status if refused else 200)


def _changes(site: Site, visit: Visit, caller: Caller, selection: dict[str, str]) -> str:
    draw = tableside.changes if visit.match.game.setup.mapless else changes_of
    return draw(site.resolver, visit, caller, selection)


def _selection(request: Request) -> dict[str, str]:
    return {key: value for key, value in request.query_params.items() if key not in ("seat", "as")}
