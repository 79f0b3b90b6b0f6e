"""When the move is due, holidays, and reserves. A deadline is changed by the referee's act `set_deadline`."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StrictInt

from app.api import views
from app.api.accounts import NEEDS_A_SIGN_IN
from app.api.bodies import JsonRoute
from app.api.callers import CurrentVisit, SeatedCaller
from app.api.schemas import Body, DeadlineBody, SeatLink
from app.resolver import holidays, reserves
from app.resolver.deadlines import HOUR
from app.resolver.timetable import Due, timetable
from app.site import CurrentSite, Me

router = APIRouter(tags=["deadlines"], route_class=JsonRoute)


class HolidayBody(Body):
    days: StrictInt
    starts_at: AwareDatetime | None = Field(None, description="Left out, it starts now.")


class ClaimBody(Body):
    code: str = Field(description="The last part of the reserve's link.")
    name: str = Field("", description="An account's own name takes its place.")


class Period(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    starts_at: datetime
    ends_at: datetime


class SeatHoliday(Period):
    seat: str


class Times(BaseModel):
    deadline: DeadlineBody | None
    due: list[Due] = Field(description="For each side whose clock is running. The side may be `referee`.")
    holidays: list[SeatHoliday] = Field(description="Those under way or to come.")
    holiday_hours_left: int = Field(description="What the caller's seat can still book.")


class CoverInfo(BaseModel):
    game: str
    seat: str
    runs_from: datetime | None = Field(description="Set if the seat's clock runs again before the holiday is over.")


class AccountHoliday(BaseModel):
    holiday: Period | None
    games: list[CoverInfo] = Field(description="The account's seats in games with a deadline.")


class ReserveLink(BaseModel):
    code: str
    url: str


class Relieved(BaseModel):
    game: str
    seat: SeatLink


@router.get("/games/{game_id}/deadlines")
def read_times(visit: CurrentVisit) -> Times:
    """The game's deadline, whose move is due when, and who is on holiday."""
    times, seat = timetable(visit.match), visit.seat
    return Times(
        deadline=DeadlineBody(**views.plain(times.deadline)) if times.deadline else None,
        due=times.due,
        holidays=[SeatHoliday(seat=it.seat.id, starts_at=it.starts_at, ends_at=it.ends_at) for it in times.holidays],
        holiday_hours_left=0 if seat.role == "spectator" else holidays.allowance(visit.match, seat) // HOUR,
    )


@router.post("/games/{game_id}/holiday", status_code=204)
def take_holiday(site: CurrentSite, caller: SeatedCaller, body: HolidayBody) -> None:
    """Stop the clock of this seat's side for some days."""
    holidays.take(site.resolver, caller, body.days, body.starts_at)


@router.delete("/games/{game_id}/holiday", status_code=204)
def end_holiday(site: CurrentSite, caller: SeatedCaller) -> None:
    """Come back early, or call it off. The unused time can be taken later."""
    holidays.come_back(site.resolver, caller)


@router.get("/account/holiday", dependencies=NEEDS_A_SIGN_IN)
def read_booking(site: CurrentSite, me: Me) -> AccountHoliday:
    """The account's holiday, and how far each of its games is covered."""
    booking = holidays.booking_of(site.resolver, me)
    cover = holidays.cover(site.resolver, me, booking) if booking else []
    return AccountHoliday(
        holiday=Period.model_validate(booking) if booking else None,
        games=[CoverInfo(game=each.game_id, seat=each.seat.id, runs_from=each.runs_from) for each in cover],
    )


@router.post("/account/holiday", status_code=201, dependencies=NEEDS_A_SIGN_IN)
def book(site: CurrentSite, me: Me, body: HolidayBody) -> AccountHoliday:
    """Take a holiday in all the account's games, and in any that it joins meanwhile."""
    holidays.book(site.resolver, me, body.days, body.starts_at)
    return read_booking(site, me)


@router.delete("/account/holiday", status_code=204, dependencies=NEEDS_A_SIGN_IN)
def cancel(site: CurrentSite, me: Me) -> None:
    """End the account's holiday in all its games."""
    holidays.cancel(site.resolver, me)


@router.post("/games/{game_id}/seats/{seat_id}/reserve", status_code=201)
def call_up(site: CurrentSite, caller: SeatedCaller, seat_id: str) -> ReserveLink:
    """A link that hands the seat to a reserve: for its holder, the referee or, if the holder is absent, a team-mate."""
    code = reserves.call_up(site.resolver, caller, seat_id)
    return ReserveLink(code=code, url=site.reserve_link(code))


@router.delete("/games/{game_id}/seats/{seat_id}/reserve", status_code=204)
def stand_down(site: CurrentSite, caller: SeatedCaller, seat_id: str) -> None:
    """Withdraw a link that has not been claimed."""
    reserves.stand_down(site.resolver, caller, seat_id)


@router.post("/reserves/claim", status_code=201)
def claim(site: CurrentSite, body: ClaimBody) -> Relieved:
    """Take a seat as its reserve. With an account's token, the seat goes on that account too."""
    claimed, token = reserves.claim_a_token(site.resolver, body.code, body.name, site.account)
    return Relieved(game=claimed.match.id, seat=views.seat_link(site, claimed.match, claimed.seat.id, token))
