"""The lab: choosing what to measure, a run's report, and the way into one of its battles."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from app.engine.errors import Refusal
from app.lab import spreadsheets, trials
from app.lab.spreadsheets import SheetName
from app.lab.trials import Arm
from app.lab.verdicts import CAVEAT
from app.playtests import replays
from app.playtests.runs import MAX_SEED, Wanted
from app.settings import USUAL_LAB_GAMES
from app.site import CurrentSite, problem
from app.web.browsers import browser_of, remember, shelf_key, shelf_key_or_new
from app.web.lab.showing import report_of
from app.web.rendering import page, redirect

router = APIRouter(prefix="/lab")
# The form has one choice of what to measure. This begins the value of a stored house rule.
_WRITTEN = "house_rule:"
_NOTHING = "-"


@router.get("")
def lab(
    request: Request,
    site: CurrentSite,
    scenario: str = "",
    compare: str = "",
    house_rule: str = "",
    games: int = USUAL_LAB_GAMES,
    minutes: int = 1,
    seed: int = 1,
) -> Response:
    library, key = site.resolver.library, shelf_key(request, site)
    game_id = site.house_rules.get(key, house_rule).game if house_rule else next(iter(library.games))
    scenario = scenario or library.scenarios_of(game_id)[0].id
    game, chosen = library.scenario(site.scenarios.find(key, scenario))
    subjects = list(trials.subjects(game, chosen))
    written = {_WRITTEN + each.id: each for each in site.house_rules.mine(key, game.system.id)}
    offered = [*written, *(each.id for each in subjects), _NOTHING]
    preferred = (_WRITTEN + house_rule, compare, *chosen.modules, _NOTHING)
    form = {"scenario": scenario, "compare": next(each for each in preferred if each in offered)}
    return page(
        "lab/new.html",
        form=form | {"games": games, "minutes": minutes, "seed": seed, "most_seed": MAX_SEED, "nothing": _NOTHING},
        chosen=chosen,
        system=game.system,
        by_game=[(each.system, library.scenarios_of(each.system.id)) for each in library.games.values()],
        kept=site.scenarios.within_reach(key),
        subjects=subjects,
        written=written,
        runs=site.lab.mine(key),
        needs_account=site.account is None and site.accounts.policy().accounts_required,
        caveat=CAVEAT,
    )


@router.post("/runs")
def start(
    request: Request,
    site: CurrentSite,
    scenario: Annotated[str, Form()],
    compare: Annotated[str, Form()] = _NOTHING,
    games: Annotated[int, Form()] = USUAL_LAB_GAMES,
    minutes: Annotated[int, Form()] = 1,
    seed: Annotated[int, Form()] = 1,
) -> Response:
    key, house_rule = shelf_key_or_new(request, site), compare.partition(_WRITTEN)[2]
    compare = "" if house_rule or compare == _NOTHING else compare
    wanted = Wanted(scenario=scenario, compare=compare, house_rule=house_rule, games=games, minutes=minutes, seed=seed)
    return remember(redirect(request, f"/lab/runs/{site.lab.start(key, wanted).id}"), request, site, key)


@router.get("/runs/{run_id}")
def report(
    request: Request, site: CurrentSite, run_id: str, show: str = "", number: Annotated[int, Query(alias="page")] = 1
) -> Response:
    return page("lab/run.html", **report_of(site, site.lab.get(shelf_key(request, site), run_id), show, number))


@router.get("/runs/{run_id}/progress")
def progress(request: Request, site: CurrentSite, run_id: str) -> Response:
    return page("lab/changes.html", **report_of(site, site.lab.get(shelf_key(request, site), run_id)))


@router.get("/runs/{run_id}/{sheet}.csv")
def as_csv(request: Request, site: CurrentSite, run_id: str, sheet: SheetName) -> Response:
    run = site.lab.get(shelf_key(request, site), run_id)
    body = spreadsheets.csv(run.trial, site.lab.rounds(run), sheet, site.resolver.library.rules)
    headers = {"Content-Disposition": f'attachment; filename="lab-{run.id[:8]}-{sheet}.csv"'}
    return Response(body, media_type="text/csv", headers=headers)


@router.post("/runs/{run_id}/cancel")
def cancel(request: Request, site: CurrentSite, run_id: str) -> Response:
    return redirect(request, f"/lab/runs/{site.lab.cancel(shelf_key(request, site), run_id).id}")


@router.post("/runs/{run_id}/share")
def share(request: Request, site: CurrentSite, run_id: str, shared: Annotated[bool, Form()]) -> Response:
    return redirect(request, f"/lab/runs/{site.lab.share(shelf_key(request, site), run_id, shared).id}")


@router.post("/runs/{run_id}/delete")
def delete(request: Request, site: CurrentSite, run_id: str) -> Response:
    site.lab.remove(shelf_key(request, site), run_id)
    return redirect(request, "/lab")


@router.post("/runs/{run_id}/battles/{number}/{arm}/replay")
def replay(request: Request, site: CurrentSite, run_id: str, number: int, arm: Arm) -> Response:
    """Until the battle is ready, the reply is a button that asks again by itself."""
    key = shelf_key(request, site)
    button = {"run": site.lab.get(key, run_id), "number": number, "arm": arm}
    try:
        game_id = replays.ask(site.lab, key, run_id, number, arm)
    except Refusal as refusal:
        # With the button as it was, or it would go on asking.
        refused = problem(refusal)
        reply = page("lab/waiting.html", **button, problem=refused)
        reply.status_code = refused.status
        return reply
    if game_id is None:
        return page("lab/waiting.html", **button, problem=None)
    replays.watch(site.resolver, game_id, browser := browser_of(request, site.account))
    # The first entry is about the dice, and the second lays the table out.
    return remember(redirect(request, f"/games/{game_id}/log?entry=2"), request, site, browser.cookie)
