"""Where an account is told that it is its move."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from app.api.accounts import NEEDS_A_SIGN_IN
from app.api.bodies import JsonRoute
from app.api.schemas import Body
from app.db.channels import State
from app.db.notices import Status
from app.notices.channels import Tested
from app.settings import Service
from app.site import CurrentSite, Me

router = APIRouter(tags=["notices"], route_class=JsonRoute)
CHANNELS = "/account/notices/channels"


class ChannelBody(Body):
    service: Service
    address: str = Field(description="An email address, or a webhook's address as Discord or Slack gives it.")
    brief: bool = Field(False, description="For a channel that others read: send only a headline and a link.")


class ChannelInfo(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    service: Service
    label: str = Field(description="The email address, or the end of a webhook's id. Its token is never returned.")
    state: State
    brief: bool


class NoticeInfo(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    channel_id: str
    subject: str
    path: str
    status: Status = Field(description="`waiting` has failed and will be tried again; `failed` was given up.")
    attempts: int
    fault: str
    created_at: datetime


class NoticesInfo(BaseModel):
    services: list[Service] = Field(description="Those that this site offers.")
    delay: int = Field(description="Seconds from a notice's cause to its sending.")
    channels: list[ChannelInfo]
    recent: list[NoticeInfo]


@router.get("/account/notices", dependencies=NEEDS_A_SIGN_IN)
def read_notices(site: CurrentSite, me: Me) -> NoticesInfo:
    """The account's channels, and how its latest notices fared."""
    return NoticesInfo(
        services=site.channels.services,
        delay=site.settings.notice_delay,
        channels=[ChannelInfo.model_validate(each) for each in site.channels.of(me)],
        recent=[NoticeInfo.model_validate(each) for each in site.channels.recent(me)],
    )


@router.post(CHANNELS, status_code=201, dependencies=NEEDS_A_SIGN_IN)
def add_channel(site: CurrentSite, me: Me, body: ChannelBody) -> ChannelInfo:
    """An email address is mailed a link, and gets nothing else until that is confirmed."""
    return ChannelInfo.model_validate(site.channels.add(me, body.service, body.address, body.brief))


@router.delete(CHANNELS + "/{channel_id}", status_code=204, dependencies=NEEDS_A_SIGN_IN)
def remove_channel(site: CurrentSite, me: Me, channel_id: str) -> None:
    """Its unsent notices go with it."""
    site.channels.remove(me, channel_id)


@router.post(CHANNELS + "/{channel_id}/test", dependencies=NEEDS_A_SIGN_IN)
def test_channel(site: CurrentSite, me: Me, channel_id: str) -> Tested:
    """Send a test now, and say how that went."""
    return site.channels.test(me, channel_id)


@router.post(CHANNELS + "/{channel_id}/start", dependencies=NEEDS_A_SIGN_IN)
def start_channel(site: CurrentSite, me: Me, channel_id: str) -> ChannelInfo:
    """Start a stopped webhook, or mail a new link to an address that is stopped or unconfirmed."""
    return ChannelInfo.model_validate(site.channels.start(me, channel_id))


@router.post("/notices/confirm/{key}", status_code=204)
def confirm_channel(site: CurrentSite, key: str) -> None:
    """`key` is the end of the link that was mailed. Needs no token."""
    site.channels.confirm(key)


@router.post("/notices/stop/{key}", status_code=204)
def stop_channel(site: CurrentSite, key: str) -> None:
    """`key` is the end of the link in any notice. Needs no token."""
    site.channels.stop(key)
