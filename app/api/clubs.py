"""Clubs: members, invitations, the library and house-rule sets. The bearer token is an account's."""

from datetime import datetime

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field, StrictInt

from app.api import house_rules
from app.api.bodies import JsonRoute
from app.api.house_rule_schemas import HouseRuleBody
from app.api.schemas import Body
from app.clubs.invitations import USUAL_DAYS, Link
from app.db.clubs import Member, Membership, Role, RuleSet
from app.site import CurrentSite, Me, Site, sign_in_of

router = APIRouter(prefix="/clubs", tags=["clubs"], route_class=JsonRoute)


class ClubBody(Body):
    name: str


class RoleBody(Body):
    role: Role


class InvitationBody(Body):
    role: Role = "member"
    days: StrictInt = Field(USUAL_DAYS, description="How long the link lasts.")


class ContributionBody(Body):
    copy_of: str = Field(description="The id of a force or scenario of your own.")


class RuleSetBody(Body):
    game: str
    name: str
    modules: dict[str, dict[str, str]] = Field({}, description="Those that are on, each with any of its options.")
    options: dict[str, str] = Field({}, description="An option that is left out is as the scenario has it.")
    house_rules: list[str | HouseRuleBody] = Field([], description="To copy: ids of your own, or rules in full.")


class _Read(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class InvitationInfo(BaseModel):
    id: str
    role: Role
    made_by: str
    expires_at: datetime
    token: str | None = Field(description="Null, like `url`, unless your bearer token made the link.")
    url: str | None


class InvitationOffer(_Read):
    club: str
    role: Role
    made_by: str
    expires_at: datetime


class LibraryEntry(_Read):
    id: str = Field(description="For `/forces/{id}` or `/scenarios/{id}`, and for `POST /games`.")
    kind: str
    game: str
    name: str
    contributor: str | None = Field(description="Null once their account is deleted.")


def _invitation(site: Site, link: Link) -> InvitationInfo:
    return InvitationInfo(**vars(link), url=link.token and site.invitation_link(link.token))


@router.get("")
def list_clubs(site: CurrentSite, me: Me) -> list[Membership]:
    """Yours, with your role in each."""
    return site.clubs.mine(me)


@router.post("", status_code=201)
def found_club(site: CurrentSite, me: Me, body: ClubBody) -> Membership:
    """You are its organiser."""
    return site.clubs.found(me, body.name)


@router.get("/join/{token}")
def read_invitation(site: CurrentSite, token: str) -> InvitationOffer:
    """What an invitation offers. This needs no account, and changes nothing."""
    return InvitationOffer.model_validate(site.invitations.look(token))


@router.post("/join/{token}")
def join_club(site: CurrentSite, me: Me, token: str) -> Membership:
    """Someone who is a member already keeps their role."""
    return site.invitations.accept(me, token)


@router.get("/{club_id}")
def read_club(site: CurrentSite, me: Me, club_id: str) -> Membership:
    return site.clubs.get(me, club_id)


@router.patch("/{club_id}")
def rename_club(site: CurrentSite, me: Me, club_id: str, body: ClubBody) -> Membership:
    """For an organiser."""
    site.clubs.rename(me, club_id, body.name)
    return site.clubs.get(me, club_id)


@router.delete("/{club_id}", status_code=204)
def delete_club(site: CurrentSite, me: Me, club_id: str) -> None:
    """For an organiser. Its campaigns, library and house-rule sets go with it."""
    site.clubs.delete(me, club_id)


@router.get("/{club_id}/members")
def list_members(site: CurrentSite, me: Me, club_id: str) -> list[Member]:
    """The longest-standing first."""
    return site.clubs.members(me, club_id)


@router.patch("/{club_id}/members/{account_id}")
def change_role(site: CurrentSite, me: Me, club_id: str, account_id: str, body: RoleBody) -> list[Member]:
    """For an organiser. The only organiser cannot step down."""
    site.clubs.set_role(me, club_id, account_id, body.role)
    return site.clubs.members(me, club_id)


@router.delete("/{club_id}/members/{account_id}", status_code=204)
def remove_member(site: CurrentSite, me: Me, club_id: str, account_id: str) -> None:
    """Leave or, as an organiser, remove another. The club is deleted when its last member leaves."""
    site.clubs.remove_member(me, club_id, account_id)


@router.get("/{club_id}/invitations")
def list_invitations(request: Request, site: CurrentSite, me: Me, club_id: str) -> list[InvitationInfo]:
    """For an organiser: the links that still work."""
    return [_invitation(site, each) for each in site.invitations.of(me, club_id, sign_in_of(request))]


@router.post("/{club_id}/invitations", status_code=201)
def invite(request: Request, site: CurrentSite, me: Me, club_id: str, body: InvitationBody) -> InvitationInfo:
    """For an organiser. Any number of people can join by one link."""
    return _invitation(site, site.invitations.make(me, club_id, body.role, body.days, sign_in_of(request)))


@router.delete("/{club_id}/invitations/{invitation_id}", status_code=204)
def revoke_invitation(site: CurrentSite, me: Me, club_id: str, invitation_id: str) -> None:
    """For an organiser. Those who joined by it stay."""
    site.invitations.revoke(me, club_id, invitation_id)


@router.get("/{club_id}/library")
def list_library(site: CurrentSite, me: Me, club_id: str) -> list[LibraryEntry]:
    return [LibraryEntry.model_validate(each) for each in site.libraries.of(me, club_id)]


@router.post("/{club_id}/library", status_code=201)
def put_in_library(site: CurrentSite, me: Me, club_id: str, body: ContributionBody) -> LibraryEntry:
    """The copy has an id of its own, and belongs to the club."""
    return LibraryEntry.model_validate(site.libraries.put_in(me, club_id, body.copy_of))


@router.delete("/{club_id}/library/{document_id}", status_code=204)
def take_out_of_library(site: CurrentSite, me: Me, club_id: str, document_id: str) -> None:
    """For whoever put it in, a referee or an organiser."""
    site.libraries.take_out(me, club_id, document_id)


@router.get("/{club_id}/rule-sets")
def list_rule_sets(site: CurrentSite, me: Me, club_id: str) -> list[RuleSet]:
    return site.rule_sets.of(me, club_id)


@router.post("/{club_id}/rule-sets", status_code=201)
def add_rule_set(site: CurrentSite, me: Me, club_id: str, body: RuleSetBody) -> RuleSet:
    """For a referee or an organiser. `/systems` lists the modules and options."""
    return _save_rule_set(site, me, club_id, body)


@router.get("/{club_id}/rule-sets/{rule_set_id}")
def read_rule_set(site: CurrentSite, me: Me, club_id: str, rule_set_id: str) -> RuleSet:
    return site.rule_sets.get(me, club_id, rule_set_id)


@router.put("/{club_id}/rule-sets/{rule_set_id}")
def replace_rule_set(site: CurrentSite, me: Me, club_id: str, rule_set_id: str, body: RuleSetBody) -> RuleSet:
    """For a referee or an organiser. Games that have started keep their copy."""
    return _save_rule_set(site, me, club_id, body, rule_set_id)


def _save_rule_set(site: Site, me: Me, club_id: str, body: RuleSetBody, replacing: str | None = None) -> RuleSet:
    site.clubs.get(me, club_id, "referee")
    written = house_rules.chosen(site, me.key, body.game, body.house_rules)
    return site.rule_sets.save(me, club_id, body.game, body.name, body.modules, body.options, replacing, written)


@router.delete("/{club_id}/rule-sets/{rule_set_id}", status_code=204)
def delete_rule_set(site: CurrentSite, me: Me, club_id: str, rule_set_id: str) -> None:
    """For a referee or an organiser."""
    site.rule_sets.delete(me, club_id, rule_set_id)
