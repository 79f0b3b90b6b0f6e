"""Making and revoking invitation links, and joining by one."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.clubs.access import read_role
from app.clubs.invitations import USUAL_DAYS
from app.site import CurrentSite, Me, sign_in_of
from app.web.clubs.club import Text, back_to
from app.web.rendering import page, redirect

router = APIRouter(prefix="/clubs")


@router.get("/join/{token}")
def invitation(site: CurrentSite, token: str) -> Response:
    offer = site.invitations.look(token)
    mine = site.clubs.mine(site.account) if site.account else []
    member = next((club for club in mine if club.id == offer.club_id), None)
    closed = site.accounts.refusal_of(token)
    return page("clubs/join.html", offer=offer, here=f"/clubs/join/{token}", member=member, closed=closed)


@router.post("/join/{token}")
def join(request: Request, site: CurrentSite, me: Me, token: str) -> Response:
    return redirect(request, f"/clubs/{site.invitations.accept(me, token).id}")


@router.post("/{club_id}/invitations")
def invite(
    request: Request,
    site: CurrentSite,
    me: Me,
    club_id: str,
    role: Text = "member",
    days: Annotated[int, Form()] = USUAL_DAYS,
) -> Response:
    site.invitations.make(me, club_id, read_role(role), days, sign_in_of(request))
    return back_to(request, club_id, "invitations")


@router.post("/{club_id}/invitations/{invitation_id}/revoke")
def revoke(request: Request, site: CurrentSite, me: Me, club_id: str, invitation_id: str) -> Response:
    site.invitations.revoke(me, club_id, invitation_id)
    return back_to(request, club_id, "invitations")
