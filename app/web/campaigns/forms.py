"""Between a campaign's forms and its acts."""

import hashlib
import re
from typing import Annotated, Any

import msgspec
from fastapi import Depends, Request

from app.campaigns.acts import ACTS, Act
from app.campaigns.service import NewCampaign
from app.campaigns.views import CampaignView
from app.engine.errors import Refusal
from app.site import Site

_BLANK_IS_NULL = ("to", "winner", "commander", "home", "owner", "territory", "x", "y", "overdue")
# A field named `units[]` adds to that list. One that is named by a JSON list is a number at that path.
_LIST = "[]"


async def _posted(request: Request) -> list[tuple[str, str]]:
    return [(name, value) for name, value in (await request.form()).multi_items() if isinstance(value, str)]


Posted = Annotated[list[tuple[str, str]], Depends(_posted)]


def _fields(posted: Posted) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    try:
        for name, value in posted:
            if name.endswith(_LIST):
                fields.setdefault(name.removesuffix(_LIST), []).extend([value] if value else [])
            elif name.startswith("["):
                *path, last = msgspec.json.decode(
                    name, type=Annotated[list[str], msgspec.Meta(min_length=1, max_length=5)]
                )
                inner = fields
                for key in path:
                    inner = inner.setdefault(key, {})
                inner[last] = value if value or path == ["terms"] else 0
            else:
                fields[name] = None if name in _BLANK_IS_NULL and not value else value
    except (msgspec.DecodeError, AttributeError, TypeError):
        raise Refusal("That form could not be read. Reload the page and try again.") from None
    return fields


def act_of(posted: Posted) -> Act:
    fields = _fields(posted)
    fields.pop("back", None)
    if fields.get("type") == "order":
        # One radio button gives both the order and its territory.
        fields["order"], _, to = str(fields.get("order", "")).partition(":")
        fields |= {"to": to or None} | ({} if fields["order"] == "refit" else {"units": []})
    if fields.get("type") == "adjust":
        fields["unit"], _, fields["part"] = str(fields.get("unit", "")).partition("\t")
    return ACTS.validate_python(fields)


def way_back(posted: Posted) -> str:
    """The page that the form was on. An organiser's is told to say so, since a saved form looks much as it did."""
    back = dict(posted).get("back", "")
    if not re.fullmatch(r"(/[\w-]+)*(\?territory=[\w-]+)?", back, re.ASCII):
        return ""
    return f"{back}{'&' if '?' in back else '?'}saved=1" if back.startswith(("/organise", "/map")) else back


def new_campaign(club_id: str, posted: Posted) -> NewCampaign:
    return NewCampaign.model_validate(_fields(posted) | {"club": club_id})


def roster_choices(site: Site, campaign: CampaignView) -> dict[str, dict[str, str]]:
    """By heading, and then by what the act takes."""
    stored = {each.id: each.name for each in site.forces.within_reach(site.me.key, campaign.game)}
    bundled = {
        f"{scenario.id}/{side.id}": f"{side.name} ({scenario.name})"
        for scenario in reversed(site.resolver.library.scenarios_of(campaign.game))
        for side in scenario.sides
    }
    groups = {"Yours and the club's": stored, "From a scenario": bundled}
    return {heading: choices for heading, choices in groups.items() if choices}


def table_choices(site: Site, campaign: CampaignView) -> dict[str, str]:
    bundled = site.resolver.library.scenarios_of(campaign.game)
    stored = site.scenarios.within_reach(site.me.key, campaign.game)
    return {each.id: each.name for each in bundled} | {each.id: each.name for each in stored} | campaign.table_names


def pulse(campaign: CampaignView, number: int | None = None) -> str:
    """Changes only when the page's forms would be stale anyway, since a reload loses what is in them."""
    battles = [each for each in campaign.battles if number in (None, each.number)]
    stages = [(each.stage, each.sheet and each.sheet.stamp, each.task and each.task != "muster") for each in battles]
    is_ordering = campaign.phase == "orders"
    state = stages if number else (campaign.round, campaign.phase, is_ordering or stages)
    return hashlib.sha256(repr(state).encode()).hexdigest()[:12]
