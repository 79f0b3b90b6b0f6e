"""Your clubs, a club's page, and its members."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.clubs.access import is_at_least, read_role
from app.clubs.invitations import USUAL_DAYS
from app.clubs.libraries import may_take_out
from app.site import CurrentSite, Me, sign_in_of
from app.web.rendering import page, redirect

router = APIRouter(prefix="/clubs")
Text = Annotated[str, Form()]


def back_to(request: Request, club_id: str, section: str) -> Response:
    """A browser does not load a page again for a new fragment alone, so htmx is told to, which keeps the place too."""
    path = f"/clubs/{club_id}"
    if request.headers.get("hx-current-url", "").partition("#")[0].endswith(path):
        return Response(headers={"HX-Refresh": "true"})
    return redirect(request, f"{path}#{section}")


@router.get("")
def my_clubs(site: CurrentSite) -> Response:
    return page("clubs/mine.html", clubs=site.clubs.mine(site.account) if site.account else [])


@router.post("")
def found(request: Request, site: CurrentSite, me: Me, name: Text = "") -> Response:
    return redirect(request, f"/clubs/{site.clubs.found(me, name).id}")


@router.get("/{club_id}")
def club_page(request: Request, site: CurrentSite, me: Me, club_id: str) -> Response:
    club = site.clubs.get(me, club_id)
    documents = site.libraries.of(me, club_id)
    return page(
        "clubs/club.html",
        site=site,
        me=me,
        club=club,
        role=club.role,
        campaigns=site.campaigns.headlines(me, club_id),
        looks_after=is_at_least(club.role, "referee"),
        library=site.resolver.library,
        members=site.clubs.members(me, club_id),
        links=site.invitations.of(me, club_id, sign_in_of(request)) if club.role == "organiser" else [],
        usual_days=USUAL_DAYS,
        documents=[(each, may_take_out(me, club.role, each)) for each in documents],
        to_offer=site.libraries.to_offer(me),
        rule_sets=site.rule_sets.of(me, club_id),
    )


@router.post("/{club_id}/rename")
def rename(request: Request, site: CurrentSite, me: Me, club_id: str, name: Text = "") -> Response:
    site.clubs.rename(me, club_id, name)
    return back_to(request, club_id, "top")


@router.post("/{club_id}/delete")
def delete(request: Request, site: CurrentSite, me: Me, club_id: str) -> Response:
    site.clubs.delete(me, club_id)
    return redirect(request, "/clubs")


@router.post("/{club_id}/members/{account_id}/role")
def set_role(request: Request, site: CurrentSite, me: Me, club_id: str, account_id: str, role: Text = "") -> Response:
    site.clubs.set_role(me, club_id, account_id, read_role(role))
    return back_to(request, club_id, "members")


@router.post("/{club_id}/members/{account_id}/remove")
def remove_member(request: Request, site: CurrentSite, me: Me, club_id: str, account_id: str) -> Response:
    site.clubs.remove_member(me, club_id, account_id)
    return redirect(request, "/clubs") if account_id == me.id else back_to(request, club_id, "members")
