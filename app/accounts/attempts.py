"""Rate limits. They are counted in the database, and by the email that was typed, whether or not it has an account."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address

from app import settings
from app.db import tallies
from app.db.database import Database
from app.resolver.errors import TooManyTries
from app.resolver.keys import digest

# A key, how many it allows, and in how many minutes.
_Limit = tuple[str, int, int]


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Attempts:
    database: Database
    # The client's address.
    client: str

    def guess(self, email: str) -> list[str]:
        """Counted before the password is checked, so that guesses sent together cannot overrun a limit."""
        limits = [
            (self._here("guess", email), *settings.GUESSES_AT_AN_EMAIL_FROM_A_CLIENT),
            (self._here("guess"), *settings.GUESSES_FROM_A_CLIENT),
        ]
        with self.database.reading() as connection:
            # Or guesses from elsewhere would keep the owner out.
            if not tallies.stands(connection, self._here("known", email), now()):
                limits.append((digest(f"guesses at {email}"), *settings.GUESSES_AT_AN_EMAIL))
        self._spend(limits, ", or reset your password")
        return [key for key, _, _ in limits]

    def forgive(self, keys: list[str]) -> None:
        """Take back a guess that was right."""
        with self.database.writing() as connection:
            for key in sorted(keys):
                tallies.take_one(connection, key)

    def recognise(self, email: str) -> None:
        """The owner has signed in from here."""
        moment, known = now(), self._here("known", email)
        with self.database.writing() as connection:
            tallies.clear(connection, self._here("guess", email))
            tallies.clear(connection, known)
            tallies.add_one(connection, known, moment, moment + timedelta(days=settings.KNOWN_CLIENT_DAYS))

    def claim_an_email(self) -> None:
        self._spend([(self._here("claim"), *settings.SIGN_UPS_FROM_A_CLIENT)])

    def use_the_lab(self) -> None:
        self._spend([(self._here("lab"), *settings.LAB_USES_FROM_A_CLIENT)], ", or use sandtable simulate")

    def ask_for_a_reset(self, email: str) -> None:
        at_the_email = (digest(f"resets of {email}"), *settings.RESETS_OF_AN_EMAIL)
        self._spend(
            [(self._here("reset"), *settings.RESETS_FROM_A_CLIENT), at_the_email], ", or use a link already sent"
        )

    def make_one_of(self, what: str, most_an_hour: int) -> None:
        if most_an_hour:
            advice = f": this site allows {most_an_hour:,} {what} an hour from one address"
            self._spend([(self._here(what), most_an_hour, 60)], advice)

    def _spend(self, limits: list[_Limit], advice: str = "") -> None:
        """A try that is turned away is rolled back, so it uses up no other limit and makes no wait longer."""
        moment, waits = now(), []
        with self.database.writing() as connection:
            # In one order, since each row is locked as it is counted.
            for key, most, minutes in sorted(limits):
                total, until = tallies.add_one(connection, key, moment, moment + timedelta(minutes=minutes))
                if total > most:
                    waits.append(math.ceil((until - moment).total_seconds()))
            if waits:
                raise TooManyTries(max(waits), advice)
            tallies.sweep(connection, moment)

    def _here(self, what: str, email: str = "") -> str:
        return digest(f"{what} {network(self.client)} {email}")


def network(client: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    try:
        address = ip_address(client)
    except ValueError:
        return client
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
