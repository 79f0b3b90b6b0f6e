"""Claiming a seat, handing out links, and keeping hold of a seat across devices."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from app.engine.state import Unit
from app.resolver import handover, holding, naming, seating
from app.resolver.door import Visit
from app.resolver.match import Autopilot
from app.site import REACHING_A_FRIEND, CurrentSite, Me
from app.web.battle import Text, then_the_table
from app.web.browsers import CurrentCaller, CurrentVisit, browser_of, remember
from app.web.qr import qr_code
from app.web.rendering import page, redirect
from app.web.table import sheet_of

router = APIRouter()


@router.get("/join/{link}")
def invitation(site: CurrentSite, link: str) -> Response:
    found = seating.invitation(site.resolver, link)
    match = found.match
    shown = {"name": match.name, "setup": match.game.setup, "origin": match.origin, "seats": match.seats}
    return page("join.html", link=link, seat=found.seat, key=found.key, **shown)


@router.post("/join/{link}")
def claim(request: Request, site: CurrentSite, link: str, name: Text = "") -> Response:
    browser = browser_of(request, site.account, name)
    claimed = seating.claim(site.resolver, link, browser)
    return remember(redirect(request, f"/games/{claimed.match.id}"), request, site, browser.cookie)


@router.get("/recover")
def recovery_form() -> Response:
    return page("recover.html")


@router.post("/recover")
def recover(request: Request, site: CurrentSite, code: Text = "") -> Response:
    browser = browser_of(request, site.account)
    recovered = seating.recover(site.resolver, code, browser)
    return remember(redirect(request, f"/games/{recovered.match.id}/seats"), request, site, browser.cookie)


@router.get("/games/{game_id}/seats")
def seats(site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit) -> Response:
    return page(
        "seats.html",
        sheet=sheet_of(visit, caller),
        keyring=seating.keyring(site.resolver, visit, caller.browser or "", caller.sign_in),
        reissuable=[
            seat.id for seat in visit.match.seats.values() if seating.may_reissue(visit.match, visit.seat, seat)
        ],
        archived=all(key.archived for key in visit.keys),
        units=_units_by_seat(visit),
        givers=[seat.id for seat in visit.match.players if handover.may_take_from(visit.seat, seat)],
        link=site.seat_link,
        qr_code=qr_code,
        loopback=REACHING_A_FRIEND if site.is_loopback else "",
    )


def _units_by_seat(visit: Visit) -> dict[str, list[Unit]]:
    """For the sides that are shared."""
    match, viewer = visit.match, visit.seat.viewer
    shared = [seat for seat in match.players if match.mates(seat)]
    return {seat.id: [unit for unit in handover.units_of(match, seat, viewer) if not unit.goes_with] for seat in shared}


@router.post("/games/{game_id}/seats/handover")
def hand_over(
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    visit: CurrentVisit,
    to: Text,
    unit: Annotated[list[str] | None, Form()] = None,
) -> Response:
    handover.hand_over(site.resolver, caller, unit or [], to)
    # The seat is named, since the move may have passed to another seat of this browser.
    return redirect(request, f"/games/{caller.game_id}/seats?seat={visit.seat.id}")


@router.post("/games/{game_id}/seats/reissue")
def reissue(request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, which: Text) -> Response:
    seating.reissue(site.resolver, caller, which)
    return redirect(request, sheet_of(visit, caller).url("/seats"))


@router.post("/games/{game_id}/seats/renew")
def renew(
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    visit: CurrentVisit,
    kind: Annotated[Literal["recovery", "device_link"], Form()],
) -> Response:
    seating.renew(site.resolver, caller, kind)
    return redirect(request, sheet_of(visit, caller).url("/seats"))


@router.post("/games/{game_id}/seats/drop")
def drop(request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, device: Text) -> Response:
    seating.drop_device(site.resolver, caller, device)
    return redirect(request, sheet_of(visit, caller).url("/seats"))


@router.post("/games/{game_id}/seats/account")
def add_to_account(request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, me: Me) -> Response:
    holding.keep(site.resolver, caller, me)
    return redirect(request, sheet_of(visit, caller).url("/seats"))


@router.post("/games/{game_id}/name")
def rename(
    request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, name: Text = ""
) -> Response:
    naming.rename(site.resolver, caller, name)
    return redirect(request, sheet_of(visit, caller).url("/seats"))


@router.post("/games/{game_id}/autopilot")
def autopilot(site: CurrentSite, caller: CurrentCaller, autopilot: Annotated[Autopilot, Form()]) -> Response:
    return then_the_table(site, caller, lambda: seating.set_autopilot(site.resolver, caller, autopilot))
