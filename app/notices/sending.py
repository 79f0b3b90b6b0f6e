"""The worker's part: claim a notice, word it, send it outside any transaction, and record how that went."""

import logging
from datetime import datetime, timedelta

from app.db import accounts, channels, notices
from app.db.channels import Channel
from app.db.notices import Notice
from app.notices import mail, webhooks, wording
from app.notices.message import Message, Undelivered
from app.notices.wording import Words
from app.resolver.door import Resolver
from app.settings import NOTICES_KEPT_DAYS, Service, Settings

# Far longer than a send that meets every timeout, so that only a crash lets one run out.
LEASE = timedelta(minutes=5)
BACK_OFF = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 480))
PRUNED_AT_ONCE = 500
logger = logging.getLogger(__name__)


def offered(settings: Settings) -> list[Service]:
    return [each for each in dict.fromkeys(settings.notice_services) if each != "email" or mail.can_send(settings)]


def deliver(settings: Settings, origin: str, channel: Channel, words: Words, path: str) -> None:
    if channel.service not in offered(settings):
        raise Undelivered(f"This site no longer sends notices by {channel.service.title()}.", final=True)
    message = Message(words.subject, words.text, origin + path, f"{origin}/notices/stop/{channel.stop_key}")
    if channel.service == "email":
        mail.deliver(settings, channel.address, message)
    else:
        webhooks.deliver(settings, channel.service, channel.address, message)


def send_next(settings: Settings, resolver: Resolver, origin: str, now: datetime) -> bool:
    """Deal with one notice that is due or, if none is, prune. False if there was nothing to do."""
    database, written_by = resolver.database, now - timedelta(seconds=settings.notice_delay)
    # An idle worker takes no write lock.
    with database.reading() as connection:
        due = notices.any_due(connection, written_by, now)
        old = [] if due else notices.old(connection, now - timedelta(days=NOTICES_KEPT_DAYS), PRUNED_AT_ONCE)
    if not due and not old:
        return False
    with database.writing() as connection:
        if old:
            notices.prune(connection, old)
            return True
        notice = notices.claim(connection, written_by, now, now + LEASE)
    if notice:
        _attempt(settings, resolver, origin, notice, now)
    return notice is not None


def _attempt(settings: Settings, resolver: Resolver, origin: str, notice: Notice, now: datetime) -> None:
    subject, failure = notice.subject or "A notice of play", None
    try:
        if notice.attempts > len(BACK_OFF) + 1:
            raise Undelivered("The server failed while it was sending this.", final=True)
        if not (addressed := _addressed(resolver, notice)):
            with resolver.database.writing() as connection:
                notices.drop(connection, notice)
            return
        channel, words = addressed
        subject = words.subject
        deliver(settings, origin, channel, words, notice.path)
    except Undelivered as error:
        logger.warning("Attempt %d at notice %s failed. %s", notice.attempts, notice.id, error.reason)
        failure = error
    with resolver.database.writing() as connection:
        if failure is None:
            notices.settle(connection, notice, "sent", subject=subject, fault="", held_until=None)
        elif failure.final or notice.attempts > len(BACK_OFF):
            notices.settle(connection, notice, "failed", subject=subject, fault=failure.reason, held_until=None)
        else:
            again = now + BACK_OFF[notice.attempts - 1]
            notices.settle(connection, notice, "waiting", subject=subject, fault=failure.reason, held_until=again)


def _addressed(resolver: Resolver, notice: Notice) -> tuple[Channel, Words] | None:
    with resolver.database.reading() as connection:
        found = channels.matching(connection, id=notice.channel_id, state="on")
        account = accounts.find(connection, found[0].account_id) if found else None
    if account is None:
        return None
    words = wording.of_play(resolver, notice, account.id) if notice.game_id else Words(notice.subject, notice.text)
    if words is None:
        return None
    return found[0], Words(words.subject, f"For {account.name}.") if found[0].brief else words
