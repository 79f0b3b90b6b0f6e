"""The only code that knows apprise. Its plugins are built from parts, never from an address that a player wrote."""

import logging
import re
from contextvars import ContextVar
from typing import Any

from apprise import AppriseAsset, NotifyBase, NotifyFormat
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.email import NotifyEmail
from apprise.plugins.slack import NotifySlack

from app.notices.message import Undelivered
from app.settings import Settings

SENDER = "Sandtable"
TIMEOUT_SECONDS = 10
_NO_PREVIEWS = 4
_COMMON: dict[str, Any] = {
    "asset": AppriseAsset(app_id=SENDER, image_url_mask="", image_url_logo=""),
    "redirect": False,
    "cto": TIMEOUT_SECONDS,
    "rto": TIMEOUT_SECONDS,
}
_notes: ContextVar[list[str]] = ContextVar("notes")


def _take_note(record: logging.LogRecord) -> bool:
    """apprise's log is its only account of a failure. It also holds webhooks' tokens, so no line goes further."""
    if record.levelno >= logging.WARNING or record.getMessage().startswith("Socket Exception"):
        _notes.get([]).append(record.getMessage())
    return False


logging.getLogger("apprise").setLevel(logging.DEBUG)
logging.getLogger("apprise").addFilter(_take_note)
# It would log the address of each request.
logging.getLogger("urllib3").setLevel(logging.CRITICAL)


class _Discord(NotifyDiscord):  # type: ignore[no-untyped-call]
    def _send(self, payload: dict[str, Any], *_: Any, **__: Any) -> bool:
        # Nobody is pinged. And told to slow down, apprise would sleep for as long as it was asked, past our lease.
        return super()._send(payload | {"allowed_mentions": {"parse": []}}, rate_limit=0)


def by_mail(settings: Settings, to: str, subject: str, body: str, headers: dict[str, str]) -> None:
    plugin = NotifyEmail(  # type: ignore[no-untyped-call]
        smtp_host=settings.smtp_host,
        port=settings.smtp_port,
        secure_mode="insecure" if settings.smtp_security == "none" else settings.smtp_security,
        from_addr="unset@example.org",
        headers=headers,
        **_COMMON,
    )
    # Set afterwards, since apprise would unquote a password and look for names and lists in an address.
    plugin.from_addr, plugin.targets = [SENDER, settings.mail_from], [(False, to)]
    plugin.user, plugin.password = settings.smtp_user, settings.smtp_password.get_secret_value()
    if (notes := _failure(plugin, subject, body)) is None:
        return
    reply = re.search(r"\(([45]\d\d), ", notes)
    if reply and reply[1] in ("530", "534", "535"):
        raise Undelivered("The mail server did not accept this site's sign-in. Tell the operator.")
    if reply:
        raise Undelivered(f"The mail server refused the message (code {reply[1]}).")
    if "SSL" in notes or "STARTTLS" in notes:
        raise Undelivered("No secure connection could be made to the mail server. Tell the operator.")
    raise Undelivered("The mail server did not answer.")


def by_discord(base: str, ids: list[str], body: str) -> None:
    plugin = _Discord(ids[0], ids[1], avatar=False, flags=_NO_PREVIEWS, user=SENDER, **_COMMON)
    plugin.notify_url = base
    _post(plugin, "Discord", "", body)


def by_slack(base: str, ids: list[str], title: str, body: str) -> None:
    tokens = dict(zip(("token_a", "token_b", "token_c"), ids, strict=True))
    plugin = NotifySlack(**tokens, include_image=False, include_footer=False, **_COMMON)  # type: ignore[no-untyped-call]
    plugin.webhook_url = base
    _post(plugin, "Slack", title, body)


def _post(plugin: NotifyBase, service: str, title: str, body: str) -> None:
    if (notes := _failure(plugin, title, body)) is None:
        return
    if not (status := re.search(r"error=(\d{3})\.", notes)):
        raise Undelivered(f"{service} did not answer.")
    if status[1] in ("401", "403", "404", "410"):
        advice = "It may have been deleted: remove it here, and add a new one."
        raise Undelivered(f"{service} does not accept this webhook (code {status[1]}). {advice}", final=True)
    raise Undelivered(f"{service} did not take the message (code {status[1]}).")


def _failure(plugin: NotifyBase, title: str, body: str) -> str | None:
    notes: list[str] = []
    _notes.set(notes)
    try:
        return None if plugin.notify(body=body, title=title, body_format=NotifyFormat.TEXT) else "\n".join(notes)
    except ValueError:
        # Such as a password that cannot be encoded, part of which would be in the traceback.
        raise Undelivered("This site's settings for that service cannot be used. Tell the operator.") from None
