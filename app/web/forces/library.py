"""A browser's forces: listing, starting, copying, sharing, files and cards."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from msgspec.structs import replace

from app.engine.forces import Force, unused_name
from app.library import force_files
from app.settings import MAX_FORCE_BYTES
from app.shelf.forces import Kept
from app.site import CurrentSite, Site
from app.web.browsers import browser_of, cookie_of, remember
from app.web.rendering import page, redirect

router = APIRouter(prefix="/forces")
ONE = "/{force_id:document}"
Text = Annotated[str, Form()]


@router.get("")
def library(request: Request, site: CurrentSite) -> Response:
    library, cookie = site.resolver.library, cookie_of(request)
    scenarios = {game: library.scenarios_of(game) for game in library.builders}
    context = {"builders": library.builders, "scenarios": scenarios, "mine": site.scenarios.mine(cookie)}
    response = page("forces/library.html", forces=site.forces.mine(cookie), origin=site.origin, **context)
    return remember(response, request, site, cookie) if cookie else response


def _start(request: Request, site: Site, force: Force) -> Response:
    cookie = browser_of(request).cookie
    return remember(redirect(request, f"/forces/{site.forces.add(cookie, force).id}"), request, site, cookie)


@router.post("/new")
def new_force(request: Request, site: CurrentSite, game: Text, start: Text = "") -> Response:
    """`start` is a scenario and one of its sides, or blank."""
    scenario, _, side = start.partition("/")
    name = f"My {site.resolver.library.builder(game).game.capitalize()} force"
    force = site.forces.of_side(scenario, side) if start else Force(game=game, name=name)
    taken = (each.name for each in site.forces.mine(cookie_of(request)))
    return _start(request, site, replace(force, name=unused_name(force.name, taken, 80)))


@router.post("/import")
def import_force(request: Request, site: CurrentSite, file: UploadFile) -> Response:
    raw = file.file.read(MAX_FORCE_BYTES + 1)
    return _start(request, site, force_files.read_force(site.resolver.library, raw))


@router.post(f"{ONE}/copy")
def copy(request: Request, site: CurrentSite, force_id: str) -> Response:
    cookie = browser_of(request).cookie
    return remember(redirect(request, f"/forces/{site.forces.copy(cookie, force_id).id}"), request, site, cookie)


@router.post(f"{ONE}/rename")
def rename(request: Request, site: CurrentSite, force_id: str, name: Text = "") -> Response:
    kept = site.forces.to_change(cookie_of(request), force_id)
    site.forces.amend(cookie_of(request), kept, replace(kept.force, name=name))
    return redirect(request, "/forces")


@router.post(f"{ONE}/share")
def share(request: Request, site: CurrentSite, force_id: str, shared: Text = "", back: Text = "") -> Response:
    site.forces.share(cookie_of(request), force_id, shared == "yes")
    return redirect(request, f"/forces/{force_id}?show=details" if back else "/forces")


@router.post(f"{ONE}/delete")
def delete(request: Request, site: CurrentSite, force_id: str) -> Response:
    site.forces.remove(cookie_of(request), force_id)
    return redirect(request, "/forces")


@router.get(f"{ONE}/file")
def download(request: Request, site: CurrentSite, force_id: str) -> Response:
    force = site.forces.get(cookie_of(request), force_id).force
    headers = {"Content-Disposition": f'attachment; filename="{force_files.file_name(force)}"'}
    return Response(force_files.written(force), media_type=force_files.MEDIA_TYPE, headers=headers)


@router.get(f"{ONE}/cards")
def cards(request: Request, site: CurrentSite, force_id: str) -> Response:
    return cards_page(site, site.forces.get(cookie_of(request), force_id))


def cards_page(site: Site, kept: Kept) -> Response:
    builder = site.resolver.library.builder(kept.force.game)
    return page(
        "forces/cards.html",
        kept=kept,
        builder=builder,
        appraisal=builder.appraise(kept.force),
        cards=builder.cards(kept.force),
    )
