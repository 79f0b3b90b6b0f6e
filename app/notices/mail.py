"""Plain mail, through the operator's server."""

import logging
import re

from app.engine.errors import Refusal
from app.notices.message import Message, Undelivered
from app.settings import EMAIL_ADDRESS, MAX_EMAIL_ADDRESS, Settings

logger = logging.getLogger(__name__)


def can_send(settings: Settings) -> bool:
    return bool(settings.smtp_host and settings.mail_from)


def send(settings: Settings, to: str, subject: str, text: str) -> bool:
    """One mail, now. It may take seconds, so call it outside any transaction."""
    try:
        deliver(settings, to, Message(subject, text))
    except Undelivered as failure:
        logger.warning("A mail was not sent. %s", failure.reason)
        return False
    return True


def address_in(typed: str) -> str:
    if not _is_one_address(address := typed.strip()):
        raise Refusal("That is not an email address. Give just one, such as name@example.org.")
    return address.lower()


def deliver(settings: Settings, to: str, message: Message) -> None:
    if not can_send(settings):
        raise Undelivered("This site has no mail server.", final=True)
    if not _is_one_address(to):
        raise Undelivered("Mail cannot be sent to that address.", final=True)
    # Here, since apprise takes a while to load and most processes never send.
    from app.notices import carriers

    parts, headers = [message.text, message.link], {"Auto-Submitted": "auto-generated"}
    if message.stop_link:
        parts.append(f"Stop these notices: {message.stop_link}")
        headers["List-Unsubscribe"] = f"<{message.stop_link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    # A mail reader would decode what follows =? in a header.
    subject = " ".join(message.subject.split()).replace("=?", "= ?")
    carriers.by_mail(settings, to, subject, "\n\n".join(filter(None, parts)), headers)


def _is_one_address(text: str) -> bool:
    return len(text) <= MAX_EMAIL_ADDRESS and re.fullmatch(EMAIL_ADDRESS, text) is not None
