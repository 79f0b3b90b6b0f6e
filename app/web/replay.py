"""The whole turn log, with the table as it stood at any entry."""

from typing import Any

from fastapi import APIRouter, Response

from app.resolver import reading
from app.resolver.door import Visit
from app.site import CurrentSite, Site
from app.web.browsers import CurrentCaller, ShownVisit
from app.web.rendering import page
from app.web.table import sheet_of

router = APIRouter(prefix="/games/{game_id}")
LINES_A_PAGE = 2_000


@router.get("/log")
def turn_log(site: CurrentSite, caller: CurrentCaller, visit: ShownVisit, entry: int | None = None) -> Response:
    length = visit.match.ledger.length_for(visit.seat.viewer)
    number = length if entry is None else entry
    if visit.match.game.setup.mapless:
        lines = reading.lines_after(site.resolver, visit, _page_start(min(max(number, 1), length)), LINES_A_PAGE)
        return page("real_table/whole_log.html", sheet=sheet_of(visit, caller), lines=lines, length=length)
    moment = _moment(site, visit, number)
    lines = reading.lines_after(site.resolver, visit, _page_start(number), LINES_A_PAGE)
    moment["ground"] = moment["ground"] or visit.match.system.draw_ground(visit.match.game.setup)
    return page("log.html", sheet=sheet_of(visit, caller), lines=lines, length=length, **moment)


@router.get("/replay")
def replay(site: CurrentSite, caller: CurrentCaller, visit: ShownVisit, entry: int) -> Response:
    return page("replay.html", sheet=sheet_of(visit, caller), **_moment(site, visit, entry))


def _page_start(number: int) -> int:
    return (number - 1) // LINES_A_PAGE * LINES_A_PAGE


def _moment(site: Site, visit: Visit, number: int) -> dict[str, Any]:
    game, line = reading.replay(site.resolver, visit, number)
    ground = visit.match.system.draw_ground(game.setup) if visit.match.ledger.relaid else None
    return {"line": line, "ground": ground, "scene": visit.match.system.draw_scene(game, None, {}, line.entry.marks)}
