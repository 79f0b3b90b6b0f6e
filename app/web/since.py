"""Since you were last here: the actions that a seat missed, the table after each, and how far it has read."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response

from app.resolver import catching_up
from app.site import CurrentSite
from app.web.browsers import CurrentCaller, CurrentVisit
from app.web.rendering import page
from app.web.table import sheet_of

router = APIRouter(prefix="/games/{game_id}")


@router.get("/missed")
def missed(site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit) -> Response:
    return page("since/missed.html", sheet=sheet_of(visit, caller), missed=catching_up.missed(site.resolver, visit))


@router.get("/frame")
def frame(
    site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, after: Annotated[int, Query(ge=0)], upto: int
) -> Response:
    game, marks = catching_up.frame(site.resolver, visit, after, upto)
    system = visit.match.system
    ground = system.draw_ground(game.setup) if visit.match.ledger.relaid else None
    scene = system.draw_scene(game, None, {}, marks)
    return page("since/frame.html", sheet=sheet_of(visit, caller), ground=ground, scene=scene)


@router.post("/seen", status_code=204)
def mark_seen(site: CurrentSite, visit: CurrentVisit, upto: Annotated[int, Form()]) -> None:
    catching_up.mark_seen(site.resolver, visit, upto)
