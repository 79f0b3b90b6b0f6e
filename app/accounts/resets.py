"""A forgotten password. Its link is stored as a hash, runs out, and works once."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from app.accounts import attempts, passwords
from app.accounts.people import Accounts, SignedIn, replace_password
from app.db import accounts
from app.db.accounts import Account
from app.db.database import Connection
from app.engine.errors import Refusal
from app.notices import mail
from app.resolver.errors import NotFound
from app.resolver.keys import digest, new_secret
from app.settings import MAILED_RESET_HOURS, PRINTED_RESET_HOURS, Settings

_LETTER = """Somebody asked to reset the password of your Sandtable account. To choose a new one, open this link:

{link}

It works once, in the next {minutes} minutes. If you did not ask, do nothing, and your password stays as it is."""


@dataclass(frozen=True)
class Resets:
    people: Accounts
    settings: Settings
    # Never from a request's headers, with which a stranger could have the link point at a site of their own.
    origin: str

    @property
    def by_mail(self) -> bool:
        return mail.can_send(self.settings)

    def ask(self, email: str) -> Callable[[], None]:
        """Gives the work to do after the reply, which is then the same, and as quick, for any email."""
        if not self.by_mail:
            raise Refusal("This site sends no email. Ask whoever runs it for a link to reset your password.")
        email = mail.address_in(email)
        self.people.attempts.ask_for_a_reset(email)

        def send() -> None:
            if link := self._link(email, MAILED_RESET_HOURS):
                letter = _LETTER.format(link=link, minutes=MAILED_RESET_HOURS * 60)
                mail.send(self.settings, email, "Reset your Sandtable password", letter)

        return send

    def link_from_the_operator(self, email: str) -> str:
        if link := self._link(mail.address_in(email), PRINTED_RESET_HOURS):
            return link
        raise NotFound(f"No account has the email {email}.")

    def whose(self, token: str) -> Account:
        """Looking changes nothing, since mail programs fetch the links that they carry."""
        with self.people.database.reading() as connection:
            return _owner(connection, token)

    def use(self, token: str, password: str, device: str) -> SignedIn:
        """It signs in too, so it gets the owner past anybody's guessing."""
        account, hashed = self.whose(token), passwords.hashed(password)
        with self.people.database.writing() as connection:
            accounts.password_hash(connection, account.id, lock=True)
            signed_in = replace_password(connection, _owner(connection, token), hashed, device)
        self.people.attempts.recognise(account.email)
        return signed_in

    def _link(self, email: str, hours: int) -> str | None:
        token, now = new_secret(), attempts.now()
        with self.people.database.writing() as connection:
            if not (account := accounts.with_email(connection, email)):
                return None
            accounts.add_link(connection, digest(token), account.id, now, now + timedelta(hours=hours))
        return f"{self.origin}/reset/{token}"


def _owner(connection: Connection, token: str) -> Account:
    link = accounts.link(connection, digest(token), attempts.now())
    if link and link.account_id and (account := accounts.find(connection, link.account_id)):
        return account
    raise NotFound("This reset link has been used or has run out. Ask for a new one from the sign-in page.")
