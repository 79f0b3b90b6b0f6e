"""Your forces: listing, starting, copying, sharing, files and cards."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from msgspec.structs import replace

from app.engine.forces import Force, unused_name
from app.library import force_files
from app.settings import MAX_FORCE_BYTES
from app.shelf.forces import Kept
from app.site import CurrentSite, Site
from app.web.browsers import remember, shelf_key, shelf_key_or_new
from app.web.rendering import page, redirect

router = APIRouter(prefix="/forces")
ONE = "/{force_id:document}"
Text = Annotated[str, Form()]


@router.get("")
def library(request: Request, site: CurrentSite) -> Response:
    library, key = site.resolver.library, shelf_key(request, site)
    scenarios = {game: library.scenarios_of(game) for game in library.builders}
    context = {"builders": library.builders, "scenarios": scenarios, "mine": site.scenarios.mine(key)}
    context["within_reach"] = site.forces.within_reach(key)
    response = page("forces/library.html", forces=site.forces.mine(key), origin=site.origin, **context)
    return remember(response, request, site, key) if key else response


def _start(request: Request, site: Site, force: Force) -> Response:
    key = shelf_key_or_new(request, site)
    return remember(redirect(request, f"/forces/{site.forces.add(key, force).id}"), request, site, key)


@router.post("/new")
def new_force(request: Request, site: CurrentSite, game: Text, start: Text = "") -> Response:
    """`start` is a scenario and one of its sides, or blank."""
    scenario, _, side = start.partition("/")
    name = f"My {site.resolver.library.builder(game).game.capitalize()} force"
    force = site.forces.of_side(scenario, side) if start else Force(game=game, name=name)
    taken = (each.name for each in site.forces.mine(shelf_key(request, site)))
    return _start(request, site, replace(force, name=unused_name(force.name, taken, 80)))


@router.post("/import")
def import_force(request: Request, site: CurrentSite, file: UploadFile) -> Response:
    raw = file.file.read(MAX_FORCE_BYTES + 1)
    return _start(request, site, force_files.read_force(site.resolver.library, raw))


@router.post(f"{ONE}/copy")
def copy(request: Request, site: CurrentSite, force_id: str) -> Response:
    key = shelf_key_or_new(request, site)
    return remember(redirect(request, f"/forces/{site.forces.copy(key, force_id).id}"), request, site, key)


@router.post(f"{ONE}/rename")
def rename(request: Request, site: CurrentSite, force_id: str, name: Text = "") -> Response:
    kept = site.forces.to_change(shelf_key(request, site), force_id)
    site.forces.amend(shelf_key(request, site), kept, replace(kept.force, name=name))
    return redirect(request, "/forces")


@router.post(f"{ONE}/share")
def share(request: Request, site: CurrentSite, force_id: str, shared: Text = "", back: Text = "") -> Response:
    site.forces.share(shelf_key(request, site), force_id, shared == "yes")
    return redirect(request, f"/forces/{force_id}?show=details" if back else "/forces")


@router.post(f"{ONE}/delete")
def delete(request: Request, site: CurrentSite, force_id: str) -> Response:
    site.forces.remove(shelf_key(request, site), force_id)
    return redirect(request, "/forces")


@router.get(f"{ONE}/file")
def download(request: Request, site: CurrentSite, force_id: str) -> Response:
    force = site.forces.get(shelf_key(request, site), force_id).force
    headers = {"Content-Disposition": f'attachment; filename="{force_files.file_name(force)}"'}
    return Response(force_files.written(force), media_type=force_files.MEDIA_TYPE, headers=headers)


@router.get(f"{ONE}/cards")
def cards(request: Request, site: CurrentSite, force_id: str) -> Response:
    return cards_page(site, site.forces.get(shelf_key(request, site), force_id))


def cards_page(site: Site, kept: Kept) -> Response:
    builder = site.resolver.library.builder(kept.force.game)
    return page(
        "forces/cards.html",
        kept=kept,
        builder=builder,
        appraisal=builder.appraise(kept.force),
        cards=builder.cards(kept.force),
    )
