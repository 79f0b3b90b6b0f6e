"""The pages that show a campaign: its map and standings, its factions, its battles and its chronicle."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response

from app.campaigns import aftermath, chronicle, mustering, spreadsheets, views
from app.campaigns.council import Council
from app.campaigns.spreadsheets import SheetName
from app.engine.commands import SPECTATOR
from app.report import maps
from app.report.account import report_of
from app.resolver.door import Caller, Visit
from app.resolver.errors import NotFound
from app.site import CurrentSite, Site
from app.web.campaigns import charting, forms
from app.web.rendering import page
from app.web.table import sheet_of

router = APIRouter()
MAPS_IN_THE_CHRONICLE = 10


@contextmanager
def _reading(request: Request, site: Site) -> Iterator[Council]:
    key, campaigns = request.path_params.get("public_key"), site.campaigns
    with (
        campaigns.reading_public(key)
        if key
        else campaigns.reading(site.me, request.path_params["campaign_id"]) as council
    ):
        yield council


def shown(site: Site, council: Council) -> dict[str, Any]:
    """What every page of a campaign is given."""
    view = views.view(council)
    base = f"/campaigns/{council.id}" if council.account else f"/follow/{council.public_key}"
    return {"campaign": view, "base": base, "origin": site.origin, "my_account": council.account and council.account.id}


@router.get("")
def overview(request: Request, site: CurrentSite, round: int | None = None) -> Response:
    with _reading(request, site) as council:
        context = shown(site, council)
        campaign = context["campaign"]
        number = campaign.round if round is None else min(max(round, 0), campaign.round)
        context["rosters"] = (
            forms.roster_choices(site, campaign) if campaign.phase == "planning" and council.account else {}
        )
        return page(
            "campaigns/overview.html",
            chart=charting.chart(campaign),
            atlas=charting.atlas(council, campaign, number),
            pulse=forms.pulse(campaign),
            **context,
        )


@router.get("/pulse", status_code=204)
def pulse(request: Request, site: CurrentSite, seen: str = "", battle: int | None = None) -> Response:
    """An open page asks now and then, and is told to reload, with a 205, once what it shows is out of date."""
    with _reading(request, site) as council:
        is_current = forms.pulse(views.view(council), battle) == seen
    return Response(status_code=204 if is_current else 205, headers={"Cache-Control": "no-store"})


@router.get("/factions/{faction_id}")
def faction(request: Request, site: CurrentSite, faction_id: str) -> Response:
    with _reading(request, site) as council:
        context = shown(site, council)
        wanted = context["campaign"].factions[council.faction(faction_id).id]
        fought = [each for each in context["campaign"].battles if council.battle(each.number).side_of(wanted.id)]
        entries = chronicle.entries(council)
        return page("campaigns/faction.html", faction=wanted, fought=fought, entries=entries, **context)


@router.get("/chronicle")
def story(request: Request, site: CurrentSite) -> Response:
    with _reading(request, site) as council:
        context = shown(site, council)
        campaign = context["campaign"]
        mapped = range(campaign.round + 1)[-MAPS_IN_THE_CHRONICLE:] if campaign.territories else ()
        atlases = {number: charting.atlas(council, campaign, number) for number in mapped}
        return page("campaigns/chronicle.html", entries=chronicle.entries(council), atlases=atlases, **context)


@router.get("/sheets/{name}.csv")
def spreadsheet(request: Request, site: CurrentSite, name: SheetName) -> Response:
    with _reading(request, site) as council:
        headers = {"Content-Disposition": f'attachment; filename="campaign-{name}.csv"'}
        return Response(spreadsheets.csv(council, name), media_type="text/csv", headers=headers)


@router.get("/battles/{number}")
def battle(request: Request, site: CurrentSite, number: int) -> Response:
    with _reading(request, site) as council:
        stored, context = council.battle(number), shown(site, council)
        seen, mine = context["campaign"].battles[number - 1], stored.side_of(council.mine)
        sheet = aftermath.under_review(council, stored) if seen.sheet else None
        picking = mine is not None and seen.stage == "mustering"
        return page(
            "campaigns/battle.html",
            battle=seen,
            free=list(mustering.available(council, stored, mine.faction)) if mine and picking else [],
            suggested=list(mustering.by_default(council, stored, mine).units) if mine and picking else [],
            brought={
                side.faction: mustering.brought(council, side)
                for side, each in zip(stored.sides, seen.sides, strict=True)
                if each.units
            },
            can_enter=aftermath.can_be_told(council, stored),
            to_post=chronicle.worded(council, aftermath.consequences(council, stored, sheet, council.rates))
            if sheet
            else [],
            entries=[entry for entry in chronicle.entries(council) if entry.battle == number],
            pulse=forms.pulse(context["campaign"], number),
            **context,
        )


@router.get("/battles/{number}/report")
def battle_report(request: Request, site: CurrentSite, number: int) -> Response:
    """As a spectator saw it, once it is over."""
    with _reading(request, site) as council:
        match, context = council.match(council.battle(number)), shown(site, council)
    if match is None or match.game.result is None:
        raise NotFound("That battle has no report. It is not over, or it was not played on Sandtable.")
    visit = Visit(match, match.seats[SPECTATOR], ())
    report = report_of(site.resolver, visit)
    if not council.account:
        report = replace(report, armies=[replace(army, players=[]) for army in report.armies])
    drawings = {each.turn.number: maps.drawing(report, each) for each in report.chapters if each.has_map}
    sheet = sheet_of(visit, Caller(match.id))
    return page("campaigns/report.html", sheet=sheet, report=report, drawings=drawings, number=number, **context)
