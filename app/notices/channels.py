"""What a player does with their channels: add, confirm, test, stop and remove them."""

import math
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from app.db import channels, notices, tallies
from app.db.accounts import Account
from app.db.channels import Channel
from app.db.database import Connection, Database
from app.db.notices import Notice
from app.engine.errors import Refusal, listing
from app.notices import mail, sending, webhooks
from app.notices.message import Message, Undelivered
from app.notices.wording import Words
from app.resolver.errors import NotFound, SignInFirst, TooManyTries
from app.resolver.keys import digest, new_secret
from app.settings import MAX_CHANNELS, MAX_CONFIRMATIONS_A_DAY, MAX_TESTS_AN_HOUR, Service, Settings

RECENT = 20
PAGE = "/account/notices"
_TEST = Words("A test from Sandtable", "It works. This is where you will hear that it is your move.")
# Nothing in it is a player's to choose, since it may reach a stranger.
_ASKING = (
    "Somebody asked Sandtable to send its notices to this address. If that was you, open this link and press the "
    "button. If not, ignore this mail: no notice will be sent."
)


@dataclass(frozen=True)
class Tested:
    sent: bool
    detail: str


@dataclass(frozen=True)
class Channels:
    settings: Settings
    database: Database
    # Never from a request's Host header, which would let its sender choose the link that a stranger is mailed.
    origin: str

    @property
    def services(self) -> list[Service]:
        return sending.offered(self.settings)

    def of(self, account: Account) -> list[Channel]:
        with self.database.reading() as connection:
            return channels.matching(connection, account_id=account.id)

    def could_turn_on(self, account: Account | None) -> bool:
        """The site sends notices, and none reaches this person."""
        return bool(self.services) and not (account and any(each.state == "on" for each in self.of(account)))

    def recent(self, account: Account) -> list[Notice]:
        with self.database.reading() as connection:
            return notices.tried(connection, account.id, RECENT)

    def add(self, account: Account, service: str, address: str, brief: bool = False) -> Channel:
        chosen = next((each for each in self.services if each == service), None)
        if chosen is None:
            choice = f"Choose {listing(self.services)}." if self.services else "Ask its operator to set a service up."
            raise Refusal(f"This site does not send notices that way. {choice}")
        by_mail = chosen == "email"
        channel = Channel(
            id=secrets.token_hex(8),
            account_id=account.id,
            service=chosen,
            address=mail.address_in(address) if by_mail else webhooks.ids_in(self.settings, chosen, address),
            state="unconfirmed" if by_mail else "on",
            brief=brief,
            stop_key=secrets.token_hex(16),
        )
        with self.database.writing() as connection:
            _require_room(connection, channel)
            channels.add(connection, channel)
        if by_mail:
            try:
                self._ask_to_confirm(channel)
            except Refusal:
                self.remove(account, channel.id)
                raise
        return channel

    def remove(self, account: Account, channel_id: str) -> None:
        channel = self._own(account, channel_id)
        with self.database.writing() as connection:
            channels.remove(connection, channel.id)

    def start(self, account: Account, channel_id: str) -> Channel:
        """An address is asked again, since whoever stopped it may not be this account's owner."""
        channel = self._own(account, channel_id)
        if channel.service != "email":
            with self.database.writing() as connection:
                channels.set_state(connection, channel.id, "on")
        elif channel.state != "on":
            self._ask_to_confirm(channel)
        return self._own(account, channel_id)

    def test(self, account: Account, channel_id: str) -> Tested:
        channel = self._own(account, channel_id)
        if channel.state != "on":
            way = "Open the link that was mailed to it" if channel.state == "unconfirmed" else "Start it again"
            raise Refusal(f"Nothing is sent to {channel.label} at present. {way}, and then test it.")
        with self.database.writing() as connection:
            _count_a_send(connection, channel)
        try:
            sending.deliver(self.settings, self.origin, channel, _TEST, PAGE)
        except Undelivered as failure:
            return Tested(False, f"The test was not sent. {failure.reason}")
        return Tested(True, f"A test was sent to {channel.label}.")

    def to_confirm(self, key: str) -> Channel:
        gone = "That link has been used or replaced. Your account's Notices page shows how things stand."
        return self._one(gone, confirm_hash=digest(key))

    def confirm(self, key: str) -> Channel:
        channel = self.to_confirm(key)
        with self.database.writing() as connection:
            channels.set_state(connection, channel.id, "on")
        return channel

    def to_stop(self, key: str) -> Channel:
        gone = "That link stops nothing. Either it was not copied whole, or its notices have already been removed."
        return self._one(gone, stop_key=key)

    def stop(self, key: str) -> Channel:
        channel = self.to_stop(key)
        with self.database.writing() as connection:
            channels.set_state(connection, channel.id, "stopped")
        return channel

    def _ask_to_confirm(self, channel: Channel) -> None:
        if "email" not in self.services:
            raise Refusal("This site no longer sends notices by email.")
        key, inbox = new_secret(), f"confirmations to {_inbox(channel.address)}"
        with self.database.writing() as connection:
            _count_a_send(connection, channel)
            _count(connection, inbox, MAX_CONFIRMATIONS_A_DAY, timedelta(days=1), ", or use the last link sent")
            channels.set_state(connection, channel.id, "unconfirmed", digest(key))
        message = Message("Confirm your address for Sandtable", _ASKING, f"{self.origin}/notices/confirm/{key}")
        try:
            mail.deliver(self.settings, channel.address, message)
        except Undelivered as failure:
            with self.database.writing() as connection:
                tallies.take_one(connection, digest(inbox))
            raise Refusal(f"The link to confirm that address was not sent. {failure.reason}") from None

    def _own(self, account: Account, channel_id: str) -> Channel:
        return self._one("You have no such channel. It may have been removed.", id=channel_id, account_id=account.id)

    def _one(self, missing: str, **columns: str) -> Channel:
        if all(value.isascii() and value.isprintable() for value in columns.values()):
            with self.database.reading() as connection:
                if found := channels.matching(connection, **columns):
                    return found[0]
        raise NotFound(missing)


def _require_room(connection: Connection, channel: Channel) -> None:
    if not channels.lock_account(connection, channel.account_id):
        raise SignInFirst("That account has been deleted.")
    own = channels.matching(connection, account_id=channel.account_id)
    if any(each.address == channel.address for each in own):
        raise Refusal(f"You have already added {channel.label}.")
    if len(own) >= MAX_CHANNELS:
        raise Refusal(f"An account can be told in at most {MAX_CHANNELS} places. Remove one first.")


def _inbox(address: str) -> str:
    """Dots and a +tag often lead to the same person."""
    name, _, host = address.partition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{host}"


def _count_a_send(connection: Connection, channel: Channel) -> None:
    _count(connection, f"tests by {channel.account_id}", MAX_TESTS_AN_HOUR, timedelta(hours=1))


def _count(connection: Connection, what: str, most: int, span: timedelta, advice: str = "") -> None:
    now = datetime.now(UTC)
    total, until = tallies.add_one(connection, digest(what), now, now + span)
    if total > most:
        raise TooManyTries(math.ceil((until - now).total_seconds()), advice)
