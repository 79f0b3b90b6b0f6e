"""A game's deadline, holidays and reserves, and an account's holiday."""

from datetime import UTC, datetime

from fastapi import APIRouter, Request, Response

from app.engine.errors import Refusal
from app.resolver import holidays, reserves
from app.resolver.acts.deadline import SetDeadline
from app.resolver.deadlines import DAY, HOUR, IF_LATE, Deadline, span
from app.resolver.door import Caller, Visit
from app.site import CurrentSite, Me
from app.templating import templates
from app.web.battle import Text
from app.web.browsers import CurrentCaller, CurrentVisit, browser_of, remember
from app.web.forms import Fields, one_of
from app.web.referee import at_the_console, request_act
from app.web.rendering import page, redirect
from app.web.table import sheet_of

router = APIRouter()
USUAL_HOURS = (1, 4, 12, 24, 2 * 24, 3 * 24, 5 * 24, 7 * 24, 14 * 24, 30 * 24)
templates.globals |= {"usual_hours": USUAL_HOURS}
templates.filters |= {"hours": lambda hours: span(hours * HOUR)}


def deadline_of(fields: dict[str, str]) -> Deadline | None:
    if not (hours := fields.get("deadline_hours", "")):
        return None
    then = one_of(fields.get("deadline_then", "wait"), "What follows a late move", *IF_LATE)
    return Deadline(_number(hours, "The time for a move"), next(each for each in IF_LATE if each == then))


@router.get("/games/{game_id}/deadlines")
def deadlines(site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit) -> Response:
    left = holidays.allowance(visit.match, visit.seat)
    return page(
        "deadlines/page.html",
        sheet=sheet_of(visit, caller),
        allowance={"days": left // DAY, "words": span(left)},
        relievable=reserves.relievable(visit),
        calls=reserves.calls(site.resolver, visit, caller),
        link=site.reserve_link,
        untold=site.channels.could_turn_on(site.account),
    )


@router.post("/games/{game_id}/deadlines")
def change(request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, fields: Fields) -> Response:
    wanted, ruler = deadline_of(fields), at_the_console(site, caller, visit)
    act = SetDeadline(
        type="set_deadline",
        hours=wanted.hours if wanted else None,
        then=wanted.then if wanted else "wait",
        reason=fields.get("reason", ""),
    )
    request_act(site, *ruler, act)
    # The battle page shows a proposal while it waits for the others.
    return redirect(request, sheet_of(visit, caller).url())


@router.post("/games/{game_id}/holiday")
def take_holiday(
    request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, days: Text = "", first: Text = ""
) -> Response:
    holidays.take(site.resolver, caller, _number(days, "A holiday's length"), _first_day(first))
    return _back(request, caller, visit)


@router.post("/games/{game_id}/holiday/end")
def end_holiday(request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit) -> Response:
    holidays.come_back(site.resolver, caller)
    return _back(request, caller, visit)


@router.post("/games/{game_id}/reserve")
def call_up(request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, which: Text) -> Response:
    reserves.call_up(site.resolver, caller, which)
    return _back(request, caller, visit)


@router.post("/games/{game_id}/reserve/withdraw")
def withdraw(request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, which: Text) -> Response:
    reserves.stand_down(site.resolver, caller, which)
    return _back(request, caller, visit)


@router.get("/reserve/{link}")
def invitation(site: CurrentSite, link: str) -> Response:
    found = reserves.invitation(site.resolver, link)
    match = found.match
    shown = {"name": match.name, "setup": match.game.setup, "origin": match.origin, "seats": match.seats}
    return page("deadlines/reserve.html", link=link, seat=found.seat, deadline=match.ledger.deadline, **shown)


@router.post("/reserve/{link}")
def claim(request: Request, site: CurrentSite, link: str, name: Text = "") -> Response:
    browser = browser_of(request, site.account, name)
    claimed = reserves.claim(site.resolver, link, browser)
    return remember(redirect(request, f"/games/{claimed.match.id}"), request, site, browser.cookie)


@router.get("/account/holidays")
def account_holidays(site: CurrentSite, me: Me) -> Response:
    booking = holidays.booking_of(site.resolver, me)
    cover = holidays.cover(site.resolver, me, booking) if booking else []
    return page("deadlines/account.html", booking=booking, cover=cover)


@router.post("/account/holidays")
def book(request: Request, site: CurrentSite, me: Me, days: Text = "", first: Text = "") -> Response:
    holidays.book(site.resolver, me, _number(days, "A holiday's length"), _first_day(first))
    return redirect(request, "/account/holidays")


@router.post("/account/holidays/end")
def cancel(request: Request, site: CurrentSite, me: Me) -> Response:
    holidays.cancel(site.resolver, me)
    return redirect(request, "/account/holidays")


def _back(request: Request, caller: Caller, visit: Visit) -> Response:
    return redirect(request, sheet_of(visit, caller).url("/deadlines"))


def _number(text: str, what: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise Refusal(f"{what} must be a whole number.") from None


def _first_day(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d").replace(tzinfo=UTC) if text else None
    except ValueError:
        raise Refusal("Give the first day as year-month-day, or leave it empty to start now.") from None
