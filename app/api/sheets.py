"""Forces to and from spreadsheets. A file is sent as the body, and known by its contents."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from msgspec import to_builtins
from pydantic import BaseModel, Field

from app.api.force_schemas import ForceBody, NewForceInfo
from app.api.forces import ONE, new_force_info
from app.api.owners import OwnerToken, ShelfToken
from app.library.sheets import exporting, importing
from app.library.sheets.exporting import MEDIA_TYPES, Format
from app.library.sheets.grid import Level
from app.site import CurrentSite

router = APIRouter(prefix="/forces", tags=["forces"])
Game = Annotated[str, Query(description="Needed only if the file neither names its game nor shows it.")]
_FILE: dict[str, Any] = {
    "content": {each: {"schema": {"type": "string", "format": "binary"}} for each in MEDIA_TYPES.values()}
}


class MessageInfo(BaseModel):
    level: Level = Field(description="An error stops the import. A fault is a broken limit, and can be stored.")
    text: str
    sheet: str | None = None
    row: int | None = Field(None, description="As the spreadsheet numbers it.")
    column: str | None = Field(None, description="Its letter.")
    heading: str | None = None
    rule: str | None = None


class PreviewInfo(BaseModel):
    game: str
    force: ForceBody | None = Field(description="Null if any message is an error.")
    messages: list[MessageInfo]


class ImportedInfo(NewForceInfo):
    messages: list[MessageInfo] = Field(description="The faults, and whatever was left out.")


async def _body(request: Request) -> bytes:
    return await request.body()


Raw = Annotated[bytes, Depends(_body)]


@router.post("/sheets/preview", openapi_extra={"requestBody": _FILE})
def preview_sheet(site: CurrentSite, raw: Raw, game: Game = "", name: str = "") -> PreviewInfo:
    """What a CSV file, a workbook or pasted cells would become. Nothing is stored."""
    found = importing.preview(site.resolver.library, raw, game, name)
    return PreviewInfo(game=found.builder.game, force=to_builtins(found.force), messages=to_builtins(found.messages))


@router.post("/sheets", status_code=201, openapi_extra={"requestBody": _FILE})
def import_sheet(site: CurrentSite, token: OwnerToken, raw: Raw, game: Game = "", name: str = "") -> ImportedInfo:
    """Store it as a force, unless it has an error."""
    found = importing.preview(site.resolver.library, raw, game, name)
    kept = site.forces.add(token, found.accepted())
    return ImportedInfo(**dict(new_force_info(site, kept, token)), messages=to_builtins(found.messages))


@router.get("/sheets/{game}.{kind}", response_class=Response, responses={200: _FILE})
def sheet_template(site: CurrentSite, game: str, kind: Format) -> Response:
    """Every column of a game's roster, with an example."""
    return Response(exporting.template(site.resolver.library.builder(game), kind), media_type=MEDIA_TYPES[kind])


@router.get(ONE + "/sheet.{kind}", response_class=Response, responses={200: _FILE})
def export_sheet(site: CurrentSite, token: ShelfToken, force_id: str, kind: Format) -> Response:
    """The force as a spreadsheet, which reads back unchanged."""
    force = site.forces.get(token, force_id).force
    body = exporting.written(site.resolver.library.builder(force.game), force, kind)
    return Response(body, media_type=MEDIA_TYPES[kind])
