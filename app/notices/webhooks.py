"""Discord and Slack. A player gives only a webhook's ids: the host is the operator's setting."""

import re

from app.engine.errors import Refusal
from app.notices.message import Message
from app.settings import Service, Settings

EXAMPLES = {"discord": "https://discord.com/api/webhooks/…", "slack": "https://hooks.slack.com/services/…"}
DISCORD_LENGTH = 2_000
_BASES = {
    "discord": r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks",
    "slack": r"https://hooks\.slack\.com/services",
}
_IDS = {
    "discord": r"[0-9]{5,25}/[A-Za-z0-9_-]{16,128}",
    "slack": r"T[A-Z0-9]{4,20}/B[A-Z0-9]{4,20}/[A-Za-z0-9]{16,128}",
}
# After an @, and inside anything that would be taken for an address.
_COMES_ALIVE = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w)(?=\.[^\W\d]{2})")


def ids_in(settings: Settings, service: Service, pasted: str) -> str:
    """The refusal never repeats what was pasted, which may be a secret."""
    own_base = re.escape(settings.discord_url if service == "discord" else settings.slack_url)
    if found := re.fullmatch(f"(?:{_BASES[service]}|{own_base})/({_IDS[service]})/?", pasted.strip()):
        return found[1]
    raise Refusal(
        f"That is not the address of a {service.title()} webhook. "
        f"Paste the whole of it, with nothing added: {EXAMPLES[service]}"
    )


def deliver(settings: Settings, service: Service, ids: str, message: Message) -> None:
    # Here, since apprise takes a while to load and most processes never send.
    from app.notices import carriers

    if service == "discord":
        carriers.by_discord(settings.discord_url, ids.split("/"), _for_discord(message))
    else:
        # apprise escapes Slack's own mark-up.
        body = f"{_inert(message.text)}\n\n{message.link}\nStop these notices: {message.stop_link}"
        carriers.by_slack(settings.slack_url, ids.split("/"), _inert(message.subject), body)


def _for_discord(message: Message) -> str:
    """Cut to fit in one message, and never at the cost of the links."""
    links = f"\n\n<{message.link}>\n-# Stop these notices: <{message.stop_link}>"
    words = f"**{_unmarked(message.subject)}**\n{_unmarked(message.text)}"
    room = DISCORD_LENGTH - len(links)
    return (words if len(words) <= room else words[: room - 1].rstrip("\\") + "…") + links


def _unmarked(text: str) -> str:
    return re.sub(r"[\\*_~`|<>#\[\]]", r"\\\g<0>", _inert(text))


def _inert(text: str) -> str:
    """A space of no width, which leaves the text as it reads."""
    return _COMES_ALIVE.sub("\u200b", text)
