"""People with accounts, made without the cost of hashing a password."""

import secrets
from dataclasses import dataclass

from app.db import accounts, clubs
from app.db.accounts import Account
from app.resolver.keys import digest, new_sign_in
from app.site import SIGN_IN_COOKIE


@dataclass(frozen=True)
class SignedUp:
    account: Account
    token: str

    @property
    def bearer(self):
        return {"Authorization": f"Bearer {self.token}"}

    def on(self, browser):
        browser.cookies.set(SIGN_IN_COOKIE, self.token)
        return browser


def sign_up(database, name="Ann", is_operator=False):
    key, token = secrets.token_hex(8), new_sign_in()
    account = Account(id=key, email=f"{key}@example.org", name=name, is_operator=is_operator)
    with database.writing() as connection:
        accounts.add(connection, account, "no password")
        accounts.add_sign_in(connection, digest(token), account.id, "A test")
    return SignedUp(account, token)


def found_club(database, organiser, *members, referee=None):
    club_id = secrets.token_hex(8)
    roles = [(organiser, "organiser"), *((each, "member") for each in members), *[(referee, "referee")] * bool(referee)]
    with database.writing() as connection:
        clubs.add(connection, club_id, "The Tuesday Club")
        for person, role in roles:
            clubs.add_member(connection, club_id, person.account.id, role)
    return club_id
