"""Posting an action. It has a router of its own, which is tried first and does no work that an action can spare."""

from functools import partial
from typing import Annotated

import msgspec
from fastapi import APIRouter, Header, Response

from app.api.bodies import ActionRoute
from app.api.callers import AnyCaller
from app.api.schemas import Acted, ActionBody
from app.resolver import play
from app.site import CurrentSite
from app.threads import acting

router = APIRouter(prefix="/games", tags=["games"], route_class=ActionRoute)


@router.post("/{game_id}/actions", response_model=Acted)
async def act(
    site: CurrentSite,
    caller: AnyCaller,
    body: ActionBody,
    idempotency_key: Annotated[str | None, Header(max_length=255)] = None,
) -> Response:
    """Act or answer. A repeat with the same Idempotency-Key gets the first reply and acts once."""
    posted = play.Posted(body.version, body.action, idempotency_key or None)
    reply = await acting(partial(play.act, site.resolver, caller, posted))
    return Response(msgspec.json.encode(reply), media_type="application/json")
