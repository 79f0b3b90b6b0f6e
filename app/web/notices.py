"""An account's channels, and the two links that work without signing in."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.engine.errors import Refusal
from app.notices.channels import PAGE
from app.notices.webhooks import EXAMPLES
from app.settings import MAX_CHANNELS
from app.site import CurrentSite, Me
from app.web.battle import Text
from app.web.rendering import page, redirect

router = APIRouter()


@router.get(PAGE)
def channels(site: CurrentSite, me: Me, tested: str = "", asked: str = "") -> Response:
    return page(
        "notices/channels.html",
        me=me,
        channels={each.id: each for each in site.channels.of(me)},
        recent=site.channels.recent(me),
        services=site.channels.services,
        examples=EXAMPLES,
        delay=site.settings.notice_delay,
        most=MAX_CHANNELS,
        tested=tested,
        asked=asked,
    )


@router.post(PAGE)
def add(
    request: Request,
    site: CurrentSite,
    me: Me,
    service: Text = "",
    address: Text = "",
    brief: Annotated[bool, Form()] = False,
) -> Response:
    site.channels.add(me, service, address, brief)
    return redirect(request, PAGE)


@router.post(PAGE + "/{channel_id}/test")
def test(request: Request, site: CurrentSite, me: Me, channel_id: str) -> Response:
    if not (tested := site.channels.test(me, channel_id)).sent:
        raise Refusal(tested.detail)
    return redirect(request, f"{PAGE}?tested={channel_id}")


@router.post(PAGE + "/{channel_id}/start")
def start(request: Request, site: CurrentSite, me: Me, channel_id: str) -> Response:
    return redirect(request, f"{PAGE}?asked={site.channels.start(me, channel_id).id}")


@router.post(PAGE + "/{channel_id}/remove")
def remove(request: Request, site: CurrentSite, me: Me, channel_id: str) -> Response:
    site.channels.remove(me, channel_id)
    return redirect(request, PAGE)


# Mail scanners and chat apps open links, so opening one changes nothing.
@router.get("/notices/confirm/{key}")
def ask_to_confirm(site: CurrentSite, key: str) -> Response:
    return page("notices/confirm.html", channel=site.channels.to_confirm(key), done=False)


@router.post("/notices/confirm/{key}")
def confirm(site: CurrentSite, key: str) -> Response:
    return page("notices/confirm.html", channel=site.channels.confirm(key), done=True)


@router.get("/notices/stop/{key}")
def ask_to_stop(site: CurrentSite, key: str) -> Response:
    channel = site.channels.to_stop(key)
    return page("notices/stop.html", channel=channel, done=channel.state == "stopped")


@router.post("/notices/stop/{key}")
def stop(site: CurrentSite, key: str) -> Response:
    """A mail reader's own unsubscribe button posts here too, and must not be redirected (RFC 8058)."""
    return page("notices/stop.html", channel=site.channels.stop(key), done=True)
