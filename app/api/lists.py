"""An account's games: listing, joining, naming and archiving them, and catching up with one."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, StrictBool

from app.api import views
from app.api.bodies import JsonRoute
from app.api.callers import CurrentVisit, SeatedCaller
from app.api.schemas import Body, LogEntry, View
from app.resolver import catching_up, lists, naming, reading, seating
from app.resolver.lists import Listed
from app.site import CurrentSite, Me

router = APIRouter(prefix="/games", tags=["games"], route_class=JsonRoute)


class GamesPage(BaseModel):
    games: list[Listed]
    next: int | None = Field(description="The next `page`, if there is one.")


class SeatTokenBody(Body):
    token: str = Field(description="The seat's token. It is spent, unless it is the spectators'.")


class GameNameBody(Body):
    name: str = Field(description="Empty goes back to the scenario's name.")


class ArchivedBody(Body):
    archived: StrictBool


class SeenBody(Body):
    upto: int = Field(description="The `id` of an entry in this seat's log.")


class MissedActions(BaseModel):
    actions: list[list[LogEntry]]
    cut_short: bool = Field(description="Earlier ones were missed too, and are in the log.")


@router.get("")
def my_games(
    site: CurrentSite, me: Me, archived: bool = False, page: Annotated[int, Query(ge=1, le=10**6)] = 1
) -> GamesPage:
    """The account's games, those that wait on it first. One that waits on it is listed even if it is archived."""
    found = lists.games_of(site.resolver, None, me, archived, page)
    return GamesPage(games=found.games, next=page + 1 if found.more else None)


@router.post("/{game_id}/seats", status_code=201)
def take_seat(site: CurrentSite, me: Me, game_id: str, body: SeatTokenBody) -> View:
    """Add a seat to the bearer's account, whose token then plays it. The log says so."""
    return views.seat_view(seating.claim_for_account(site.resolver, game_id, body.token, me))


@router.put("/{game_id}/name", status_code=204)
def rename(site: CurrentSite, caller: SeatedCaller, body: GameNameBody) -> None:
    """Name the game, as a player or the referee. The log says so."""
    naming.rename(site.resolver, caller, body.name)


@router.put("/{game_id}/archived", status_code=204)
def archive(site: CurrentSite, visit: CurrentVisit, body: ArchivedBody) -> None:
    """Put the game away, or bring it back, for this account alone."""
    lists.archive(site.resolver, visit, body.archived)


@router.get("/{game_id}/missed")
def missed(site: CurrentSite, visit: CurrentVisit) -> MissedActions:
    """The actions that this seat has not seen, oldest first. Reading them marks nothing."""
    found = catching_up.missed(site.resolver, visit)
    actions = [[LogEntry(**reading.entry_json(line)) for line in lines] for lines in found.actions]
    return MissedActions(actions=actions, cut_short=found.cut_short)


@router.put("/{game_id}/seen", status_code=204)
def mark_seen(site: CurrentSite, visit: CurrentVisit, body: SeenBody) -> None:
    """Say how far this seat has read. Nobody else is told."""
    catching_up.mark_seen(site.resolver, visit, body.upto)
