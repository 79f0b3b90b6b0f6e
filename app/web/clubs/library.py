"""Putting things into a club's library, and taking them out."""

from fastapi import APIRouter, Request, Response

from app.site import CurrentSite, Me
from app.web.clubs.club import Text, back_to

router = APIRouter(prefix="/clubs/{club_id}/library")


@router.post("")
def put_in(request: Request, site: CurrentSite, me: Me, club_id: str, copy_of: Text = "") -> Response:
    site.libraries.put_in(me, club_id, copy_of)
    return back_to(request, club_id, "library")


@router.post("/{document_id}/delete")
def take_out(request: Request, site: CurrentSite, me: Me, club_id: str, document_id: str) -> Response:
    site.libraries.take_out(me, club_id, document_id)
    return back_to(request, club_id, "library")
