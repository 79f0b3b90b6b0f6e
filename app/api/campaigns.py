"""Campaigns, for an account's token."""

from typing import Annotated

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel

from app.api.bodies import JsonRoute
from app.campaigns import chronicle, spreadsheets, views
from app.campaigns.acts import AnyAct
from app.campaigns.chronicle import EntryView
from app.campaigns.service import NewCampaign
from app.campaigns.spreadsheets import SheetName
from app.campaigns.views import CampaignView, Headline
from app.site import CurrentSite, Me

router = APIRouter(prefix="/campaigns", tags=["campaigns"], route_class=JsonRoute)


class Watching(BaseModel):
    game_id: str


@router.get("")
def list_campaigns(site: CurrentSite, me: Me, club: str | None = None) -> list[Headline]:
    """A club's campaigns, or else those in which the caller commands a faction."""
    return site.campaigns.headlines(me, club)


@router.post("", status_code=201)
def create_campaign(site: CurrentSite, me: Me, body: NewCampaign) -> CampaignView:
    """For a club's organiser. It waits for its factions, and then for the act `start`."""
    return read_campaign(site, me, site.campaigns.create(me, body))


@router.get("/public/{public_key}")
def follow_campaign(site: CurrentSite, public_key: str) -> CampaignView:
    """What the public link shows. It needs no token."""
    with site.campaigns.reading_public(public_key) as council:
        return views.view(council)


@router.get("/{campaign_id}")
def read_campaign(site: CurrentSite, me: Me, campaign_id: str) -> CampaignView:
    """The campaign as the caller may see it."""
    with site.campaigns.reading(me, campaign_id) as council:
        return views.view(council)


@router.delete("/{campaign_id}", status_code=204)
def delete_campaign(site: CurrentSite, me: Me, campaign_id: str) -> None:
    """Its games stay with their players."""
    site.campaigns.remove(me, campaign_id)


@router.post("/{campaign_id}/acts")
def campaign_act(site: CurrentSite, me: Me, campaign_id: str, act: Annotated[AnyAct, Body()]) -> CampaignView:
    """An order, a muster, a result, or an act of the organiser."""
    site.campaigns.act(me, campaign_id, act)
    return read_campaign(site, me, campaign_id)


@router.get("/{campaign_id}/ledger")
def read_ledger(site: CurrentSite, me: Me, campaign_id: str) -> list[EntryView]:
    """Oldest first. Rosters, supply, ground and standings are its sum."""
    with site.campaigns.reading(me, campaign_id) as council:
        return chronicle.entries(council)


@router.get("/{campaign_id}/sheets/{name}.csv", response_class=Response)
def campaign_sheet(site: CurrentSite, me: Me, campaign_id: str, name: SheetName) -> Response:
    with site.campaigns.reading(me, campaign_id) as council:
        return Response(spreadsheets.csv(council, name), media_type="text/csv")


@router.post("/{campaign_id}/battles/{number}/watch")
def watch_battle(site: CurrentSite, me: Me, campaign_id: str, number: int) -> Watching:
    """Take the spectators' seat in a battle's game, which the account's token then opens."""
    return Watching(game_id=site.campaigns.watch(me, campaign_id, number))
