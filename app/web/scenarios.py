"""Your own scenarios, and the editor."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Form, Request, Response, UploadFile

from app.engine.errors import Refusal
from app.library.force_files import read_force
from app.shelf.scenarios import Stored, read_edit
from app.site import CurrentSite, Site
from app.web.browsers import remember, shelf_key, shelf_key_or_new
from app.web.editing import Sheet
from app.web.rendering import page, redirect

router = APIRouter()
Text = Annotated[str, Form()]


@router.get("/scenarios")
def my_scenarios(request: Request, site: CurrentSite) -> Response:
    within_reach = site.scenarios.within_reach(shelf_key(request, site))
    mine = [each for each in within_reach if not each.club]
    return page("scenarios/shelf.html", library=site.resolver.library, mine=mine, within_reach=within_reach)


@router.post("/scenarios")
def new_scenario(request: Request, site: CurrentSite, game: Text = "", copy_of: Text = "") -> Response:
    key = shelf_key_or_new(request, site)
    return _open(request, site, key, site.scenarios.copy(key, copy_of) if copy_of else site.scenarios.new(key, game))


@router.post("/scenarios/import")
def import_scenario(request: Request, site: CurrentSite, file: UploadFile) -> Response:
    key = shelf_key_or_new(request, site)
    return _open(request, site, key, site.scenarios.import_file(key, file.file.read()))


def _open(request: Request, site: Site, key: str, stored: Stored) -> Response:
    return remember(redirect(request, f"/scenarios/{stored.id}"), request, site, key)


@router.get("/scenarios/{scenario_id:document}")
def editor(request: Request, site: CurrentSite, scenario_id: str, picked: str = "") -> Response:
    stored = site.scenarios.get(shelf_key(request, site), scenario_id)
    if not stored.is_mine:
        return page("scenarios/reading.html", stored=stored, editor=Sheet(site.resolver.library, stored.scenario))
    return _editor(request, site, stored, picked)


@router.post("/scenarios/{scenario_id:document}/edits")
def edit_scenario(
    request: Request,
    site: CurrentSite,
    scenario_id: str,
    edit: Text,
    revision: Annotated[int, Form()],
    picked: Text = "",
) -> Response:
    try:
        wanted = read_edit(msgspec.json.decode(edit))
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("That edit cannot be read. Reload the page, and try again.") from None
    stored = site.scenarios.edit(shelf_key(request, site), scenario_id, wanted, revision)
    return _editor(request, site, stored, stored.picked or picked)


@router.post("/scenarios/{scenario_id:document}/picture")
def upload_picture(request: Request, site: CurrentSite, scenario_id: str, file: UploadFile) -> Response:
    return _editor(request, site, site.scenarios.set_picture(shelf_key(request, site), scenario_id, file.file.read()))


@router.post("/scenarios/{scenario_id:document}/forces/{side}/import")
def enlist_from_file(request: Request, site: CurrentSite, scenario_id: str, side: str, file: UploadFile) -> Response:
    key = shelf_key(request, site)
    stored = site.scenarios.get(key, scenario_id)
    force = read_force(site.resolver.library, file.file.read())
    return _editor(request, site, site.scenarios.enlist(key, stored, side, force))


def _editor(request: Request, site: Site, stored: Stored, picked: str = "") -> Response:
    library = site.resolver.library
    sheet = Sheet(library, stored.scenario)
    return page(
        "scenarios/changes.html" if "hx-request" in request.headers else "scenarios/editor.html",
        stored=stored,
        editor=sheet,
        faults=[*sheet.faults(), *stored.warnings],
        picked=sheet.handles.get(picked),
        forces=site.forces.within_reach(shelf_key(request, site), stored.game),
        bundled=library.scenarios_of(stored.game),
    )


@router.get("/scenarios/{scenario_id:document}/file")
def export_scenario(request: Request, site: CurrentSite, scenario_id: str) -> Response:
    name, text = site.scenarios.export(shelf_key(request, site), scenario_id)
    return Response(
        text, media_type="application/yaml", headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


@router.post("/scenarios/{scenario_id:document}/delete")
def delete_scenario(request: Request, site: CurrentSite, scenario_id: str) -> Response:
    site.scenarios.remove(shelf_key(request, site), scenario_id)
    return redirect(request, "/scenarios")


@router.get("/pictures/{picture_id}")
def picture(site: CurrentSite, picture_id: str) -> Response:
    document = site.shelf.get(None, "picture", picture_id)
    lasting = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(document.body, media_type=document.media_type, headers=lasting)
