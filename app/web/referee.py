"""The console. It is also where players propose a change if there is no referee, and appeal to one if there is."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.resolver import refereeing
from app.resolver.acts import Act, Rewind
from app.resolver.door import Caller, Visit
from app.site import CurrentSite, Site
from app.web.battle import then_the_table
from app.web.browsers import CurrentCaller, CurrentVisit
from app.web.console import desk_of
from app.web.console_forms import act_of, plea_of
from app.web.forms import Fields
from app.web.rendering import page, redirect
from app.web.table import sheet_of

router = APIRouter(prefix="/games/{game_id}")


def at_the_console(site: Site, caller: Caller, visit: Visit) -> tuple[Caller, Visit]:
    """A browser that holds the referee's seat among others uses that one here."""
    referee = next((seat for seat in visit.held if seat.role == "referee"), None)
    if referee and not caller.seat_id and len(visit.held) > 1:
        caller = replace(caller, seat_id=referee.id)
        return caller, site.resolver.look(caller)
    return caller, visit


@router.get("/console")
def console(request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit) -> Response:
    caller, visit = at_the_console(site, caller, visit)
    desk, setup = desk_of(site, visit, caller, request.query_params), visit.match.game.setup
    return page("console/page.html", desk=desk, ground=None if setup.mapless else visit.match.system.draw_ground(setup))


@router.get("/console/changes")
def changes(request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit) -> Response:
    return page("console/changes.html", desk=desk_of(site, visit, caller, request.query_params))


@router.post("/console/acts", status_code=204)
def console_act(site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, fields: Fields) -> None:
    """A refusal leaves the form as it was filled in."""
    request_act(site, caller, visit, act_of(site, visit, caller, fields))


@router.post("/console/appeals", status_code=204)
def appeal(site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, fields: Fields) -> None:
    refereeing.appeal(site.resolver, caller, plea_of(visit, fields)[1])


@router.post("/referee")
def referee_act(
    request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, fields: Fields
) -> Response:
    """From the battle and the log."""
    request_act(site, caller, visit, act := act_of(site, visit, caller, fields))
    if isinstance(act, Rewind):
        return redirect(request, sheet_of(visit, caller).url())
    return then_the_table(site, caller, lambda: None)


@router.post("/votes")
def vote(
    site: CurrentSite,
    caller: CurrentCaller,
    visit: CurrentVisit,
    proposal: Annotated[int, Form()],
    approve: Annotated[bool, Form()],
) -> Response:
    return then_the_table(site, caller, lambda: _vote(site, caller, visit, proposal, approve))


def request_act(site: Site, caller: Caller, visit: Visit, act: Act) -> None:
    if proposal := refereeing.request(site.resolver, caller, act):
        _vote(site, caller, visit, proposal.number, approve=True)


def _vote(site: Site, caller: Caller, visit: Visit, number: int, approve: bool) -> None:
    """One browser that holds several seats speaks for them all."""
    for seat in [seat for seat in visit.held if seat.side] or [visit.seat]:
        if not refereeing.vote(site.resolver, replace(caller, seat_id=seat.id), number, approve):
            return
