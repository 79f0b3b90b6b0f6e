"""Making a campaign, acting in it, and the organiser's pages."""

from fastapi import APIRouter, Request, Response

from app.site import CurrentSite, Me
from app.web.campaigns import charting, forms
from app.web.campaigns.forms import Posted
from app.web.campaigns.showing import shown
from app.web.rendering import page, redirect

router = APIRouter()
ONE = "/campaigns/{campaign_id}"


@router.get("/clubs/{club_id}/campaigns/new")
def new_campaign(site: CurrentSite, me: Me, club_id: str) -> Response:
    games = [game.system for game in site.resolver.library.games.values() if game.system.campaigning]
    return page("campaigns/new.html", club_id=club_id, club_name=site.campaigns.organised(me, club_id), games=games)


@router.post("/clubs/{club_id}/campaigns/new")
def create_campaign(request: Request, site: CurrentSite, me: Me, club_id: str, posted: Posted) -> Response:
    return redirect(request, f"/campaigns/{site.campaigns.create(me, forms.new_campaign(club_id, posted))}")


@router.post(f"{ONE}/acts")
def act(request: Request, site: CurrentSite, me: Me, campaign_id: str, posted: Posted) -> Response:
    site.campaigns.act(me, campaign_id, forms.act_of(posted))
    return redirect(request, f"/campaigns/{campaign_id}{forms.way_back(posted)}")


@router.post(f"{ONE}/battles/{{number}}/watch")
def watch(request: Request, site: CurrentSite, me: Me, campaign_id: str, number: int) -> Response:
    return redirect(request, f"/games/{site.campaigns.watch(me, campaign_id, number)}")


@router.get(f"{ONE}/organise")
def organise(site: CurrentSite, me: Me, campaign_id: str, saved: bool = False) -> Response:
    with site.campaigns.reading(me, campaign_id) as council:
        council.require("organiser")
        context = shown(site, council)
        return page(
            "campaigns/organise.html",
            rosters=forms.roster_choices(site, context["campaign"]),
            tables=forms.table_choices(site, context["campaign"]),
            rule_sets=council.rule_sets,
            saved=saved,
            **context,
        )


@router.get(f"{ONE}/map")
def edit_map(site: CurrentSite, me: Me, campaign_id: str, territory: str = "", saved: bool = False) -> Response:
    with site.campaigns.reading(me, campaign_id) as council:
        council.require("organiser")
        context = shown(site, council)
        campaign = context["campaign"]
        atlas, tables = charting.atlas(council, campaign, campaign.round), forms.table_choices(site, campaign)
        return page(
            "campaigns/map_editor.html",
            place=campaign.territories.get(territory),
            atlas=atlas,
            tables=tables,
            saved=saved,
            **context,
        )


@router.post(f"{ONE}/delete")
def delete_campaign(request: Request, site: CurrentSite, me: Me, campaign_id: str) -> Response:
    return redirect(request, f"/clubs/{site.campaigns.remove(me, campaign_id)}")
