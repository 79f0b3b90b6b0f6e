"""Starting, reading and playing a game."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse

from app.api import house_rules, views
from app.api.bodies import JsonRoute
from app.api.callers import AnyCaller, CurrentVisit, SeatedCaller
from app.api.owners import AnyBearer
from app.api.schemas import (
    AutopilotBody,
    Created,
    HandOverBody,
    Headline,
    Hint,
    LogEntry,
    LogPage,
    NewGameBody,
    Offers,
    TalkBody,
    View,
)
from app.engine.errors import Refusal, blaming
from app.engine.questions import as_json
from app.engine.system import Command, Scenario
from app.resolver import computer, creation, exports, handover, play, reading, seating, teams
from app.resolver.deadlines import Deadline
from app.resolver.errors import NotYours, SignInFirst
from app.resolver.seating import Browser
from app.site import MAY_START_A_GAME, CurrentSite, Site

router = APIRouter(prefix="/games", tags=["games"], route_class=JsonRoute)
LOG_PAGE = 200
_READ_APART = {"deadline", "rule_set", "scenario", "forces", "modules", "module_options", "commands", "house_rules"}
_AN_EXPORT = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}}


@router.post("", status_code=201, dependencies=MAY_START_A_GAME)
def create_game(site: CurrentSite, shelf: AnyBearer, body: NewGameBody) -> Created:
    """Start a game. The tokens are shown this once."""
    scenario, warnings = site.scenarios.to_play(shelf, body.scenario, body.forces)
    listed = scenario.modules if body.modules is None else body.modules
    if stray := [module for module in body.module_options if module not in listed]:
        raise Refusal(f"There are options for {stray[0]!r}, which is not on. Add it to modules.")
    if body.rule_set and (body.modules is not None or body.module_options or body.options or body.house_rules):
        raise Refusal("A rule_set settles the modules, options and house rules. Give it or them, not both.")
    if body.mine and not site.account:
        raise SignInFirst("Only an account can take seats with `mine`. Send its token, or use the seats' own.")
    game = site.resolver.library.scenario(scenario)[0].system.id
    wanted = creation.NewGame(
        scenario=scenario,
        modules={module: body.module_options.get(module, {}) for module in listed},
        commands=_commands(scenario, body),
        deadline=Deadline(body.deadline.hours, body.deadline.then) if body.deadline else None,
        house_rules=house_rules.chosen(site, shelf, game, body.house_rules),
        **body.model_dump(exclude=_READ_APART),
    )
    wanted = site.rule_sets.applied(site.account, body.rule_set, wanted)
    return views.created(site, creation.create(site.resolver, wanted, _starter(site)), [each.text for each in warnings])


def _starter(site: Site) -> Browser | None:
    return Browser.of_program(site.account) if site.account else None


def _commands(scenario: Scenario, body: NewGameBody) -> list[Command]:
    if isinstance(body.commands, list):
        return [Command(id=each.id, name=each.name, side=each.side, units=tuple(each.units)) for each in body.commands]
    if body.commands and not scenario.commands:
        raise Refusal(f"{scenario.name} suggests no commands. List your own, each with an id, name, side and units.")
    return [command for command in scenario.commands if body.commands and command.side != body.referee_side]


@router.post("/import", status_code=201, openapi_extra=_AN_EXPORT, dependencies=MAY_START_A_GAME)
async def import_game(site: CurrentSite, request: Request) -> Created:
    """Make a new game, with new seats, from an export."""
    started = await run_in_threadpool(exports.import_game, site.resolver, await request.body(), _starter(site))
    return views.created(site, started)


@router.get("/{game_id}")
def read_game(visit: CurrentVisit) -> View:
    """The game as this seat may see it."""
    return views.seat_view(visit)


@router.get("/{game_id}/hint")
def hint(visit: CurrentVisit) -> Hint:
    """What the computer would do in this seat, ready to post."""
    if visit.seat.side is None and not visit.seat.owes_move:
        raise NotYours("Only a player's seat has moves to hint at.")
    return Hint(action=computer.hint(visit.match, visit.seat))


@router.get("/{game_id}/offers")
def offers(visit: CurrentVisit) -> Offers:
    """Legal answers to this seat's question, ready to post."""
    seen = teams.seen_from(visit.match, visit.seat)
    question = teams.question(seen, visit.seat)
    if question is None:
        return Offers(actions=[])
    with blaming(question.stored_as):
        return Offers(actions=[as_json(action) for action in teams.offers(seen, question)])


@router.post("/{game_id}/talk", status_code=204)
def talk(site: CurrentSite, caller: SeatedCaller, body: TalkBody) -> None:
    """Say something to the table. It appears in the log."""
    play.say(site.resolver, caller, body.text, body.team_only)


@router.post("/{game_id}/handover", status_code=204)
def hand_over(site: CurrentSite, caller: SeatedCaller, body: HandOverBody) -> None:
    """Move units between the seats of a side: your own, an unclaimed team-mate's or, for the referee, any."""
    handover.hand_over(site.resolver, caller, body.units, body.to)


@router.put("/{game_id}/autopilot", status_code=204)
def autopilot(site: CurrentSite, caller: SeatedCaller, body: AutopilotBody) -> None:
    """`all` hands the seat to the computer, and `off` takes it back."""
    seating.set_autopilot(site.resolver, caller, body.autopilot)


@router.get("/{game_id}/log")
def read_log(site: CurrentSite, visit: CurrentVisit, after: Annotated[int, Query(ge=0, le=10**9)] = 0) -> LogPage:
    """The log as this seat may see it, oldest first. Pass `next` as `after` until it is null."""
    lines = reading.lines_after(site.resolver, visit, after, LOG_PAGE)
    more = after + len(lines) < visit.match.ledger.length_for(visit.seat.viewer)
    return LogPage(
        entries=[LogEntry(**reading.entry_json(line)) for line in lines], next=lines[-1].number if more else None
    )


@router.get("/{game_id}/events", response_class=EventSourceResponse)
async def events(site: CurrentSite, caller: SeatedCaller) -> AsyncIterator[Headline]:
    """One event on connecting, and one whenever this seat's view changes."""
    async for visit in reading.visits(site.resolver, caller):
        yield views.headline(visit)


@router.get("/{game_id}/export")
def export(site: CurrentSite, caller: AnyCaller) -> Response:
    """The whole game: for the referee at any time, and for anyone once it is finished."""
    return Response(exports.export(site.resolver, caller), media_type="application/json")
