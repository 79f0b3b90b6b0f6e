"""The home page, and starting or importing a game."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile
from markupsafe import Markup

from app.engine.errors import Refusal
from app.engine.forces import Fault
from app.engine.state import PUBLIC
from app.engine.system import AnySystem, Command, Scenario
from app.engine.views import table_view
from app.library.catalogue import Library
from app.resolver import creation, exports, lists
from app.resolver.creation import NewGame, Started
from app.resolver.seating import Browser
from app.site import MAY_START_A_GAME, CurrentSite, Site
from app.web.browsers import browser_of, cookie_of, remember, shelf_key
from app.web.deadlines import deadline_of
from app.web.forms import Fields, group, one_of
from app.web.rendering import page, redirect, render
from app.web.sharing import Split, read_split, split_of

router = APIRouter()


@dataclass(frozen=True)
class Preview:
    system: AnySystem
    scenario: Scenario
    ground: Any
    scene: Any


def _preview(library: Library, scenario_id: str | Scenario) -> Preview:
    rules, scenario = library.scenario(scenario_id)
    system, game = rules.system, table_view(rules.system.on_display(library.lay_out(scenario_id)), PUBLIC)
    return Preview(system, scenario, system.draw_ground(game.setup), system.draw_scene(game, None, {}, ()))


def _scenarios(library: Library) -> list[Scenario]:
    return [scenario for game_id in library.games for scenario in library.scenarios_of(game_id)]


@lru_cache(maxsize=1)
def _cards(library: Library) -> list[tuple[AnySystem, Scenario, Markup]]:
    """Each bundled scenario with its map, which is drawn once."""
    previews = (_preview(library, scenario.id) for scenario in _scenarios(library))
    return [(each.system, each.scenario, Markup(render("thumbnail.html", preview=each))) for each in previews]


@router.get("/")
def home(request: Request, site: CurrentSite) -> Response:
    library = site.resolver.library
    games = lists.games_of(site.resolver, cookie_of(request), site.account)
    campaigns = site.campaigns.in_hand(site.account) if site.account else []
    mine = {"games": games, "campaigns": campaigns, "untold": site.channels.could_turn_on(site.account)}
    return page(
        "home.html", cards=_cards(library), systems=list(library.games), import_mb=site.settings.import_mb, **mine
    )


@router.post("/play", dependencies=MAY_START_A_GAME)
def play_the_computer(request: Request, site: CurrentSite, scenario: Annotated[str, Form()]) -> Response:
    mine, *others = (side.id for side in site.resolver.library.scenario(scenario)[1].sides)
    browser = browser_of(request, site.account)
    started = creation.create(site.resolver, NewGame(scenario=scenario, mine=[mine], computer=others), browser)
    return _enter(request, site, browser, started)


@router.get("/new", dependencies=MAY_START_A_GAME)
def new_game(request: Request, site: CurrentSite, scenario: str = "", again: str = "", rule_set: str = "") -> Response:
    library, key, chosen = site.resolver.library, shelf_key(request, site), _forces(dict(request.query_params))
    ticked = request.query_params.getlist("house_rule") + list(group(dict(request.query_params), "house_rule"))
    if ticked and not scenario:
        scenario = library.scenarios_of(site.house_rules.get(key, ticked[0]).game)[0].id
    scenario = scenario or site.scenarios.behind(key, again) or _scenarios(library)[0].id
    try:
        enlisted, warnings = site.scenarios.to_play(key, scenario, chosen)
    except Refusal as refusal:
        # The page must still open, for another force or scenario to be chosen.
        enlisted, chosen = site.scenarios.find(key, scenario), {}
        warnings = [Fault(f"{refusal.detail} The scenario's own forces are shown.", refusal.rule)]
    preview = _preview(library, enlisted)
    shelf = {"id": scenario, "chosen": chosen, "warnings": warnings, "rule_set": rule_set}
    shelf["forces"] = site.forces.within_reach(key, preview.system.id)
    shelf["scenarios"] = site.scenarios.within_reach(key)
    shelf |= {"house_rules": site.house_rules.mine(key, preview.system.id), "ticked": ticked}
    shelf["rule_sets"] = site.rule_sets.within_reach(site.account, preview.system.id)
    modules = library.games[preview.system.id].modules
    splits = _splits(library, preview.scenario)
    by_game = [(game.system, library.scenarios_of(game.system.id)) for game in library.games.values()]
    return page("new.html", by_game=by_game, preview=preview, modules=modules, splits=splits, shelf=shelf)


@router.post("/new", dependencies=MAY_START_A_GAME)
def start_game(request: Request, site: CurrentSite, fields: Fields) -> Response:
    scenario, _ = site.scenarios.to_play(shelf_key(request, site), fields.get("scenario", ""), _forces(fields))
    players, commands = _players(site.resolver.library, scenario, fields)
    referee = one_of(fields.get("referee", "none"), "The referee", "none", "me", "friend")
    run_by_referee = [side for side, who in players.items() if who == "referee"]
    if len(run_by_referee) > 1:
        raise Refusal("The referee can run one side. To play them all yourself, choose “Me” for each.")
    if run_by_referee and referee == "none":
        raise Refusal("A side is to be run by the referee, but there is none. Choose who referees.")
    game = site.resolver.library.scenario(scenario)[0].system.id
    wanted = NewGame(
        scenario=scenario,
        name=fields.get("game_name", ""),
        modules={module: group(fields, module) for module in group(fields, "module")},
        options=group(fields, "option"),
        house_rules=site.house_rules.to_play(shelf_key(request, site), game, group(fields, "house_rule")),
        referee=referee != "none",
        referee_side=next(iter(run_by_referee), None),
        commands=commands,
        computer=[side for side, who in players.items() if who == "computer"],
        mine=[side for side, who in (players | {"referee": referee}).items() if who == "me"],
        typed_dice=one_of(fields.get("dice", "server"), "The dice", "server", "typed") == "typed",
        real_table=one_of(fields.get("played_on", "map"), "The table", "map", "table") == "table",
        deadline=deadline_of(fields),
        ask_me=True if fields.get("ask_me") else None,
    )
    wanted = site.rule_sets.applied(site.account, fields.get("rule_set"), wanted)
    browser = browser_of(request, site.account, fields.get("name", ""))
    return _enter(request, site, browser, creation.create(site.resolver, wanted, browser))


def _forces(fields: dict[str, str]) -> dict[str, str]:
    return {side: force for side, force in group(fields, "force").items() if force}


def _splits(library: Library, scenario: Scenario) -> dict[str, Split]:
    open_table = table_view(library.lay_out(scenario), PUBLIC)
    return {side.id: split_of(scenario, open_table, side) for side in scenario.sides}


def _players(library: Library, scenario: Scenario, fields: Fields) -> tuple[dict[str, str], list[Command]]:
    """Who is to have each side or, where a side is shared, each of its commands."""
    kinds = ("me", "friend", "computer", "referee", "several")
    players = {side: one_of(who, "A side's player", *kinds) for side, who in group(fields, "side").items()}
    shared = [side for side in scenario.sides if players.get(side.id) == "several"]
    splits = _splits(library, scenario) if shared else {}
    seats = [seat for side in shared for seat in read_split(splits[side.id], side, group(fields, f"split.{side.id}"))]
    return players | {command.id: who for command, who in seats}, [command for command, _ in seats]


@router.post("/import", dependencies=MAY_START_A_GAME)
def import_game(request: Request, site: CurrentSite, file: UploadFile) -> Response:
    browser = browser_of(request, site.account)
    return _enter(request, site, browser, exports.import_game(site.resolver, file.file.read(), browser))


def _enter(request: Request, site: Site, browser: Browser, started: Started) -> Response:
    """Straight to the battle, unless there are links to hand out first."""
    seats = [seat for seat in started.match.seats.values() if seat.role != "spectator"]
    waiting = any(not seat.claimed and not seat.is_computer for seat in seats)
    path = f"/games/{started.match.id}{'/seats' if waiting else ''}"
    return remember(redirect(request, path), request, site, browser.cookie)
