"""A force from a spreadsheet, by way of a preview, and back to one."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import HTMLResponse
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.forces import Force, slug
from app.library.sheets import exporting, importing
from app.library.sheets.exporting import MEDIA_TYPES, Format
from app.library.sheets.grid import letters
from app.settings import MAX_SHEET_BYTES
from app.site import CurrentSite
from app.web.browsers import remember, shelf_key, shelf_key_or_new
from app.web.rendering import page, redirect, render

router = APIRouter(prefix="/forces")
Text = Annotated[str, Form()]
SHOWN_ROWS = 100


@router.post("/sheets/preview")
def preview(site: CurrentSite, file: UploadFile | None = None, cells: Text = "", game: Text = "") -> Response:
    file_name = (file and file.filename) or ""
    raw = file.file.read(MAX_SHEET_BYTES + 1) if file and file_name else cells.encode(errors="replace")
    try:
        if file_name and cells.strip():
            raise Refusal("There is both a file and pasted cells. Press Clear, and give one of them.")
        found = importing.preview(site.resolver.library, raw, game, file_name=file_name)
    except Refusal as refusal:
        # In place of the last preview, which could otherwise be imported by mistake.
        return HTMLResponse(render("forces/sheets_refused.html", refusal=refusal), 422)
    marks = {(each.sheet, each.row, each.column): each.level for each in reversed(found.messages)}
    return page("forces/sheets_preview.html", preview=found, marks=marks, letters=letters, most_rows=SHOWN_ROWS)


@router.post("/sheets/keep")
def keep(request: Request, site: CurrentSite, force: Text, name: Text = "") -> Response:
    """The preview's form carries the force, so that what is stored is what was shown."""
    try:
        shown = msgspec.json.decode(force, type=Force)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal("That preview cannot be read. Preview the roster again.") from None
    key = shelf_key_or_new(request, site)
    kept = site.forces.add(key, replace(shown, name=name))
    return remember(redirect(request, f"/forces/{kept.id}"), request, site, key)


@router.get("/sheets/{game}.{kind}")
def template(site: CurrentSite, game: str, kind: Format) -> Response:
    return _download(exporting.template(site.resolver.library.builder(game), kind), f"{game}-roster", kind)


@router.get("/{force_id:document}/sheet.{kind}")
def export(request: Request, site: CurrentSite, force_id: str, kind: Format) -> Response:
    force = site.forces.get(shelf_key(request, site), force_id).force
    body = exporting.written(site.resolver.library.builder(force.game), force, kind)
    return _download(body, slug(force.name) or "force", kind)


def _download(body: bytes, stem: str, kind: Format) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{stem}.{kind}"'}
    return Response(body, media_type=MEDIA_TYPES[kind], headers=headers)
