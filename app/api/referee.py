"""The referee's acts. In a game with no referee a player proposes one here, and the others vote."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Body

from app.api import views
from app.api.bodies import JsonRoute
from app.api.callers import CurrentVisit, SeatedCaller
from app.api.schemas import Json, Ruled, SeatLink, View, VoteBody
from app.engine.views import view
from app.resolver import console, refereeing, seating
from app.resolver.acts import AnyAct
from app.resolver.errors import NotFound
from app.site import CurrentSite

router = APIRouter(prefix="/games/{game_id}/referee", tags=["referee"], route_class=JsonRoute)


@router.post("/acts")
def referee_act(site: CurrentSite, caller: SeatedCaller, act: Annotated[AnyAct, Body()]) -> Ruled:
    """Do an act as the referee, or propose it as a player."""
    return Ruled(proposal=views.proposal_info(refereeing.request(site.resolver, caller, act)))


@router.post("/votes")
def vote(site: CurrentSite, caller: SeatedCaller, body: VoteBody) -> Ruled:
    """Agree to the open proposal, decline it or withdraw it."""
    return Ruled(proposal=views.proposal_info(refereeing.vote(site.resolver, caller, body.proposal, body.approve)))


@router.post("/appeals", status_code=204)
def appeal(site: CurrentSite, caller: SeatedCaller, action: Annotated[Json, Body(embed=True)]) -> None:
    """As a player, put an order that the rules refuse to the referee, who answers with `allow` or `uphold`."""
    refereeing.appeal(site.resolver, caller, action)


@router.get("/console")
def overview(site: CurrentSite, visit: CurrentVisit) -> Json:
    """Every unit and marker that the caller can see, who is waited for since when, and what can be placed."""
    seen = console.overview(site.resolver.library, visit.match, visit.seat)
    return {
        "units": [
            {key: getattr(each.unit, key) for key in ("id", "name", "side", "seen_by")}
            | {"state": each.state, "at": each.at, "out": each.out, "part_of": each.part_of}
            for each in seen.units
        ],
        "markers": [views.plain(marker) | {"seen_by": audience} for marker, audience in seen.markers],
        "waiting_for": [{"seat": each.seat.id, "task": each.task, "since": each.since} for each in seen.waits],
        "appeal": views.plain(seen.appeal) if seen.appeal else None,
        "terrain_kinds": seen.terrain_kinds,
        "terrain": {key: asdict(each) for key, each in seen.terrain.items()},
        "wildlife": seen.wildlife,
        "switching_off": seen.switching_off,
    }


@router.get("/seats/{seat_id}/view")
def seat_view(visit: CurrentVisit, seat_id: str) -> View:
    """The game exactly as that seat gets it."""
    return views.seat_view(console.seen_as(visit, seat_id))


@router.get("/units/{unit_id}")
def unit_fields(visit: CurrentVisit, unit_id: str) -> list[Json]:
    """The fields of a unit that can be edited, each with its present value first."""
    game = view(visit.match.game, visit.seat.viewer)
    if unit_id not in game.units:
        raise NotFound(f"There is no unit {unit_id!r} in this game.")
    return [views.plain(field) for field in visit.match.system.unit_fields(game, game.units[unit_id])]


@router.get("/calls")
def calls(visit: CurrentVisit) -> list[Json]:
    """The game's own acts, such as calling a test, each with its fields and their defaults first."""
    game = view(visit.match.game, visit.seat.viewer)
    return [
        {"id": call.id, "name": call.name, "text": call.text, "fields": list(map(views.plain, call.fields(game)))}
        for call in visit.match.system.calls
    ]


@router.post("/seats/{seat_id}/reissue")
def reissue(site: CurrentSite, caller: SeatedCaller, visit: CurrentVisit, seat_id: str) -> SeatLink:
    """A new token for a seat, which ends every other way into it. A player can do this only for an unclaimed seat."""
    return views.seat_link(site, visit.match, seat_id, seating.reissue(site.resolver, caller, seat_id))
