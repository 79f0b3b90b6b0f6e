"""Your own scenarios: making, editing and keeping them."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from app.api import schemas
from app.api.bodies import JsonRoute
from app.api.owners import OwnerToken, ShelfToken, token_to_show
from app.api.schemas import Json
from app.engine.drafting import paths, things
from app.engine.drafting.edits import Replace
from app.engine.errors import Refusal
from app.library import reviewing
from app.library.reviewing import Review
from app.shelf.scenarios import Stored, read_edit
from app.site import CurrentSite, Site

router = APIRouter(prefix="/scenarios", tags=["scenarios"], route_class=JsonRoute)


class NewScenarioBody(schemas.Body):
    game: str | None = Field(None, description="For a blank scenario, or with `scenario`.")
    copy_of: str | None = Field(None, description="The id of a bundled or stored scenario.")
    name: str = Field("", max_length=80)
    scenario: Json | None = Field(None, description="A whole scenario, with the fields of its file.")


class ScenarioBody(schemas.Body):
    scenario: Json
    revision: int | None = Field(None, description="If given, refused unless it is still the latest.")


class ScenarioFault(BaseModel):
    text: str
    rule: str | None
    path: str | None
    warning: bool


class ScenarioListed(BaseModel):
    id: str
    game: str
    name: str
    revision: int


class ScenarioKept(ScenarioListed):
    scenario: Json
    faults: list[ScenarioFault] = Field(description="A game can start if all of them are warnings.")
    picked: str = Field(description="The path of what the edit made or moved.")


class ScenarioCreated(ScenarioKept):
    token: str | None = Field(description="The bearer token for this and all else that it holds. Null for an account.")


class ScenarioTools(BaseModel):
    brushes: list[Json] = Field(description="For `draw`.")
    landscapes: dict[str, str] = Field(description="For `generate`.")
    lists: dict[str, str] = Field(description="For `add`.")


def _raw(media_type: str) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {media_type: {"schema": {"type": "string"}}}}}


def _kept(site: Site, stored: Stored) -> ScenarioKept:
    faults = [*Review(site.resolver.library, stored.scenario).faults(), *stored.warnings]
    return ScenarioKept(
        id=stored.id,
        game=stored.game,
        revision=stored.revision,
        picked=stored.picked,
        scenario=paths.document_of(stored.scenario),
        name=stored.scenario.name,
        faults=[ScenarioFault(text=e.text, rule=e.rule, path=e.table, warning=e.warning) for e in faults],
    )


def _created(site: Site, stored: Stored, token: str) -> ScenarioCreated:
    return ScenarioCreated(**dict(_kept(site, stored)), token=token_to_show(token))


@router.get("")
def list_scenarios(site: CurrentSite, token: ShelfToken, game: str | None = None) -> list[ScenarioListed]:
    """Those that the token holds. `/systems` lists the bundled ones."""
    return [ScenarioListed.model_validate(vars(each)) for each in site.scenarios.mine(token, game)]


@router.post("", status_code=201)
def create_scenario(site: CurrentSite, token: OwnerToken, body: NewScenarioBody) -> ScenarioCreated:
    """Blank, a copy, or whole."""
    if body.copy_of and not (body.game or body.scenario):
        stored = site.scenarios.copy(token, body.copy_of, body.name)
    elif body.copy_of or not body.game:
        raise Refusal("Give either `game`, with or without a whole `scenario`, or `copy_of`.")
    elif body.scenario is None:
        stored = site.scenarios.new(token, body.game, body.name)
    else:
        shape = reviewing.rules_of(site.resolver.library, body.game).system.scenario_type
        named = body.scenario | ({"name": body.name} if body.name else {})
        stored = site.scenarios.add(token, paths.scenario_of(named, shape))
    return _created(site, stored, token)


@router.post("/import", status_code=201, openapi_extra=_raw("application/yaml"))
async def import_scenario(
    request: Request, site: CurrentSite, token: OwnerToken, game: str | None = None
) -> ScenarioCreated:
    """From a scenario file. `game` is needed only if the file leaves it in doubt."""
    raw = await request.body()
    return await run_in_threadpool(lambda: _created(site, site.scenarios.import_file(token, raw, game), token))


@router.get("/{scenario_id}")
def read_scenario(site: CurrentSite, token: ShelfToken, scenario_id: str) -> ScenarioKept:
    """Stored or bundled. A bundled one has revision 0."""
    if bundled := site.resolver.library.scenarios.get(scenario_id):
        return _kept(site, Stored(scenario_id, 0, bundled[0].system.id, bundled[1]))
    return _kept(site, site.scenarios.get(token, scenario_id))


@router.put("/{scenario_id}")
def replace_scenario(site: CurrentSite, token: ShelfToken, scenario_id: str, body: ScenarioBody) -> ScenarioKept:
    """The whole of it."""
    return _kept(site, site.scenarios.edit(token, scenario_id, Replace(scenario=body.scenario), body.revision))


@router.delete("/{scenario_id}", status_code=204)
def delete_scenario(site: CurrentSite, token: ShelfToken, scenario_id: str) -> None:
    """Games that were started from it go on."""
    site.scenarios.remove(token, scenario_id)


@router.get("/{scenario_id}/tools")
def scenario_tools(site: CurrentSite, token: ShelfToken, scenario_id: str) -> ScenarioTools:
    """What its edits can name."""
    draft = Review(site.resolver.library, site.scenarios.find(token, scenario_id)).draft
    lists = things.lists_of(draft.drafting, paths.document_of(draft.scenario))
    return ScenarioTools(
        brushes=[vars(each) for each in draft.drafting.brushes(draft.data)],
        landscapes={key: name for key, (name, _) in draft.drafting.landscapes.items()},
        lists={path: kind.name for kind, path, _ in lists if kind.new},
    )


@router.post("/{scenario_id}/edits")
def edit_scenario(
    site: CurrentSite, token: ShelfToken, scenario_id: str, edit: Annotated[Json, Body()], revision: int | None = None
) -> ScenarioKept:
    """One edit, whose `type` is set, draw, add, move, remove, generate, enlist, scale_picture or fit_table."""
    return _kept(site, site.scenarios.edit(token, scenario_id, read_edit(edit), revision))


@router.put("/{scenario_id}/picture", openapi_extra=_raw("image/*"))
async def upload_picture(request: Request, site: CurrentSite, token: ShelfToken, scenario_id: str) -> ScenarioKept:
    """The body is the picture. It is then served at `/pictures/{id}`."""
    raw = await request.body()
    return await run_in_threadpool(lambda: _kept(site, site.scenarios.set_picture(token, scenario_id, raw)))


@router.get("/{scenario_id}/export")
def export_scenario(site: CurrentSite, token: ShelfToken, scenario_id: str) -> Response:
    """As a scenario file, with its picture."""
    return Response(site.scenarios.export(token, scenario_id)[1], media_type="application/yaml")
