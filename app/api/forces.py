"""Building and keeping forces. A bearer token here is an account's or came with a stored force, and is not a seat's."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import to_builtins
from msgspec.structs import replace

from app.api.bodies import JsonRoute
from app.api.force_schemas import (
    AppraisalInfo,
    ChangeBody,
    ForceBody,
    ForceInfo,
    ForceListed,
    NewForceInfo,
    ReadyMadeBody,
    RosterInfo,
)
from app.api.owners import OwnerToken, ShelfToken, token_to_show
from app.api.schemas import Json
from app.engine.columns import Column, Table
from app.engine.forces import Force
from app.library import force_files
from app.library.drafting import Draft
from app.resolver.errors import NoSeat
from app.shelf.forces import Kept
from app.site import CurrentSite, Site

router = APIRouter(prefix="/forces", tags=["forces"], route_class=JsonRoute)
ONE = "/{force_id:document}"
Revision = Annotated[int | None, Query(description="Refuse with 409 unless the force is still at this revision.")]
_FILE: dict[str, Any] = {"content": {force_files.MEDIA_TYPE: {"schema": {"type": "string"}}}}
_COLUMN_FIELDS = (
    "id",
    "name",
    "kind",
    "help",
    "aliases",
    "required",
    "choices",
    "least",
    "most",
    "refers",
    "rule",
    "module",
)


def _appraisal(site: Site, force: Force) -> AppraisalInfo:
    appraisal = site.resolver.library.builder(force.game).appraise(force)
    return AppraisalInfo(**to_builtins(appraisal), legal=appraisal.is_legal)


def force_info(site: Site, kept: Kept) -> ForceInfo:
    return ForceInfo(
        id=kept.id,
        url=f"{site.origin}/forces/{kept.id}",
        revision=kept.revision,
        shared=kept.shared,
        force=ForceBody(**to_builtins(kept.force)),
        appraisal=_appraisal(site, kept.force),
    )


def new_force_info(site: Site, kept: Kept, token: str) -> NewForceInfo:
    return NewForceInfo(**dict(force_info(site, kept)), token=token_to_show(token))


def _column(column: Column) -> Json:
    return {key: to_builtins(getattr(column, key)) for key in _COLUMN_FIELDS} | {"default": column.blank}


def _table(table: Table) -> Json:
    return {"id": table.id, "name": table.name, "parent": table.parent, "columns": list(map(_column, table.columns))}


@router.get("/rosters/{game}")
def roster(site: CurrentSite, game: str) -> RosterInfo:
    """The tables and columns of a game's forces, and its ready-made rows."""
    builder = site.resolver.library.builder(game)
    made = [
        {key: getattr(each, key) for key in ("id", "name", "table", "text", "module")}
        for each in builder.ready_made.values()
    ]
    return RosterInfo(tables=list(map(_table, builder.tables.values())), ready_made=made)


@router.get("/sides/{scenario}/{side}")
def side_of_a_scenario(site: CurrentSite, scenario: str, side: str) -> ForceBody:
    """That side as a force, ready to change and store."""
    return ForceBody(**to_builtins(site.forces.of_side(scenario, side)))


@router.post("/appraise")
def appraise(site: CurrentSite, body: ForceBody) -> AppraisalInfo:
    """A force's totals and faults. Nothing is stored."""
    return _appraisal(site, site.resolver.library.builder(body.game).clean(body.to_force()))


@router.post("", status_code=201)
def create(site: CurrentSite, token: OwnerToken, body: ForceBody) -> NewForceInfo:
    """Store a force. It may break limits, but each cell must be readable."""
    return new_force_info(site, site.forces.add(token, body.to_force()), token)


@router.post("/import", status_code=201, openapi_extra={"requestBody": _FILE})
async def import_force(request: Request, site: CurrentSite, token: OwnerToken) -> NewForceInfo:
    """Store a force from its file."""
    raw = await request.body()

    def store() -> NewForceInfo:
        return new_force_info(site, site.forces.add(token, force_files.read_force(site.resolver.library, raw)), token)

    return await run_in_threadpool(store)


@router.get("")
def mine(site: CurrentSite, token: ShelfToken) -> list[ForceListed]:
    """The forces that this token owns, the latest first."""
    if token is None:
        raise NoSeat("Send the token that came when you stored a force.")
    return [ForceListed.model_validate(vars(each)) for each in site.forces.mine(token)]


@router.get(ONE)
def get(site: CurrentSite, token: ShelfToken, force_id: str) -> ForceInfo:
    """For its owner, or for anyone once it is shared."""
    return force_info(site, site.forces.get(token, force_id))


@router.put(ONE)
def save(site: CurrentSite, token: ShelfToken, force_id: str, body: ForceBody, revision: Revision = None) -> ForceInfo:
    """Replace the whole force."""
    site.forces.to_change(token, force_id, revision)
    return force_info(site, site.forces.save(token, force_id, body.to_force(), revision))


@router.patch(ONE)
def rename_or_share(site: CurrentSite, token: ShelfToken, force_id: str, body: ChangeBody) -> ForceInfo:
    kept = site.forces.to_change(token, force_id)
    if body.name is not None:
        site.forces.amend(token, kept, replace(kept.force, name=body.name))
    if body.shared is not None:
        site.forces.share(token, force_id, body.shared)
    return force_info(site, site.forces.get(token, force_id))


@router.delete(ONE, status_code=204)
def delete(site: CurrentSite, token: ShelfToken, force_id: str) -> None:
    site.forces.remove(token, force_id)


@router.post(f"{ONE}/ready-made")
def add_ready_made(site: CurrentSite, token: ShelfToken, force_id: str, body: ReadyMadeBody) -> ForceInfo:
    """Add one of the roster's ready-made rows, under a name that is free."""
    kept = site.forces.to_change(token, force_id)
    draft = Draft(site.resolver.library.builder(kept.force.game), kept.force)
    draft.add_ready_made(body.id)
    return force_info(site, site.forces.amend(token, kept, draft.force))


@router.post(f"{ONE}/copy", status_code=201)
def copy(site: CurrentSite, token: OwnerToken, force_id: str) -> NewForceInfo:
    """Of a force of your own, or one that is shared."""
    return new_force_info(site, site.forces.copy(token, force_id), token)


@router.get(f"{ONE}/cards")
def cards(site: CurrentSite, token: ShelfToken, force_id: str) -> list[Json]:
    """Its record cards, with every derived value."""
    force = site.forces.get(token, force_id).force
    return [to_builtins(card) for card in site.resolver.library.builder(force.game).cards(force)]


@router.get(f"{ONE}/export", response_class=Response, responses={200: _FILE})
def export(site: CurrentSite, token: ShelfToken, force_id: str) -> Response:
    """Its file."""
    return Response(force_files.written(site.forces.get(token, force_id).force), media_type=force_files.MEDIA_TYPE)
