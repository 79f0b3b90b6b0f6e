"""Making an account, signing in and out, and changing one's details."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from app.accounts import attempts, passwords
from app.accounts.attempts import Attempts
from app.db import accounts, invitations, operating
from app.db.accounts import Account, Link, SignIn
from app.db.database import Connection, Database
from app.db.operating import Policy
from app.engine.errors import Refusal
from app.notices.mail import address_in
from app.resolver.errors import NotFound, NotYours, SignInFirst
from app.resolver.keys import digest, new_sign_in
from app.resolver.text import one_line
from app.settings import MAX_NAME, MAX_SIGN_INS, SIGN_IN_IDLE_DAYS

# So that reading a page is seldom a write.
USE_NOTED_EVERY = timedelta(days=1)


class WrongPassword(SignInFirst):
    def __init__(self) -> None:
        super().__init__("That email and password do not match an account. Check both, or reset your password.")


@dataclass(frozen=True)
class SignedIn:
    account: Account
    token: str


def read_name(text: str) -> str:
    return one_line(text, "A name", MAX_NAME, required=True)


@dataclass(frozen=True)
class Accounts:
    database: Database
    # The address that the rate limits count against.
    client: str = ""

    @property
    def attempts(self) -> Attempts:
        return Attempts(self.database, self.client)

    def policy(self) -> Policy:
        with self.database.reading() as connection:
            return operating.policy(connection)

    def is_first(self) -> bool:
        with self.database.reading() as connection:
            return not accounts.count(connection)

    def create(self, name: str, email: str, password: str) -> Account:
        """For commands: it heeds neither a closed sign-up nor a rate limit. The first account is the operator's."""
        name, email, hashed = read_name(name), address_in(email), passwords.hashed(password)
        with self.database.writing() as connection:
            return _add(connection, name, email, hashed)

    def refusal_of(self, link: str) -> str:
        """Why a newcomer with that link, or none, could not sign up. Empty if they could."""
        try:
            self.require_admission(link)
        except Refusal as refusal:
            return refusal.detail
        return ""

    def require_admission(self, link: str = "") -> None:
        with self.database.reading() as connection:
            _require_admission(connection, link)

    def sign_up(self, name: str, email: str, password: str, device: str, link: str = "") -> SignedIn:
        """While sign-up is closed, `link` is the token of an operator's sign-up link or invitation to a club."""
        self.require_admission(link)
        name, email = read_name(name), address_in(email)
        passwords.require_fit(password)
        self.attempts.claim_an_email()
        hashed = passwords.hashed(password)
        with self.database.writing() as connection:
            _require_admission(connection, link, lock=True)
            accounts.remove_links(connection, hash=digest(link), account_id=None)
            signed_in = start_sign_in(connection, _add(connection, name, email, hashed), device)
        self.attempts.recognise(email)
        return signed_in

    def sign_in(self, email: str, password: str, device: str) -> SignedIn:
        email = address_in(email)
        with self.database.reading() as connection:
            account = accounts.with_email(connection, email)
        checked = self._check(email, account, password)
        with self.database.writing() as connection:
            # The password may have been changed while the old one was being checked.
            if not (account and checked) or accounts.password_hash(connection, account.id, lock=True) != checked:
                raise WrongPassword
            signed_in = start_sign_in(connection, account, device)
        self.attempts.recognise(email)
        return signed_in

    def confirm(self, account: Account, password: str) -> None:
        """Before whatever somebody at an unattended browser should not be able to do."""
        if not self._check(account.email, account, password):
            raise NotYours("That is not your present password. Nothing was changed.")

    def signed_in_as(self, token: str) -> Account | None:
        """Counts as a use. One that has lapsed is ended here, before the request can reach a seat with it."""
        with self.database.reading() as connection:
            found = accounts.signed_in(connection, digest(token))
        if found is None:
            return None
        account, used_at = found
        if _has_lapsed(used_at):
            self.sign_out(token)
            return None
        if (now := attempts.now()) - used_at >= USE_NOTED_EVERY:
            with self.database.writing() as connection:
                accounts.mark_used(connection, digest(token), now)
        return account

    def sign_ins(self, account: Account) -> list[SignIn]:
        with self.database.reading() as connection:
            return [each for each in accounts.sign_ins_of(connection, account.id) if not _has_lapsed(each.used_at)]

    def sign_out(self, token: str | None) -> None:
        if token:
            with self.database.writing() as connection:
                accounts.remove_sign_ins(connection, hash=digest(token))

    def sign_out_everywhere(self, account: Account) -> None:
        with self.database.writing() as connection:
            accounts.remove_sign_ins(connection, account_id=account.id)

    def rename(self, account: Account, name: str) -> Account:
        name = read_name(name)
        with self.database.writing() as connection:
            accounts.update(connection, account.id, name=name)
        return replace(account, name=name)

    def change_email(self, account: Account, email: str, password: str) -> Account:
        email = address_in(email)
        self.confirm(account, password)
        self.attempts.claim_an_email()
        with self.database.writing() as connection:
            operating.policy(connection, lock=True)
            if (holder := accounts.with_email(connection, email)) and holder.id != account.id:
                raise Refusal("Another account has that email. Choose a different one.")
            accounts.update(connection, account.id, email=email)
            # They went to the old address.
            accounts.remove_links(connection, account_id=account.id)
        self.attempts.recognise(email)
        return replace(account, email=email)

    def change_password(self, account: Account, password: str, new_password: str, device: str) -> SignedIn:
        passwords.require_fit(new_password)
        self.confirm(account, password)
        hashed = passwords.hashed(new_password)
        with self.database.writing() as connection:
            if accounts.password_hash(connection, account.id, lock=True) is None:
                raise SignInFirst("This account has been deleted.")
            return replace_password(connection, account, hashed, device)

    def _check(self, email: str, account: Account | None, password: str) -> str | None:
        """The stored hash, if this is its password."""
        counted = self.attempts.guess(email)
        with self.database.reading() as connection:
            stored = accounts.password_hash(connection, account.id if account else "")
        if not passwords.matches(password, stored):
            return None
        self.attempts.forgive(counted)
        return stored


def start_sign_in(connection: Connection, account: Account, device: str) -> SignedIn:
    token, label = new_sign_in(), one_line(device, "A device's name", MAX_NAME)
    for idlest in accounts.sign_ins_of(connection, account.id)[MAX_SIGN_INS - 1 :]:
        accounts.remove_sign_ins(connection, hash=idlest.hash)
    accounts.add_sign_in(connection, digest(token), account.id, label, attempts.now())
    return SignedIn(account, token)


def replace_password(connection: Connection, account: Account, hashed: str, device: str) -> SignedIn:
    """Ends every sign-in and reset link, and starts one new sign-in."""
    accounts.update(connection, account.id, password_hash=hashed)
    accounts.remove_links(connection, account_id=account.id)
    accounts.remove_sign_ins(connection, account_id=account.id)
    return start_sign_in(connection, account, device)


def _has_lapsed(used_at: datetime) -> bool:
    return attempts.now() - used_at >= timedelta(days=SIGN_IN_IDLE_DAYS)


def _require_admission(connection: Connection, link: str, lock: bool = False) -> None:
    if operating.policy(connection, lock).sign_up_open:
        return
    invited = invitations.live(connection, attempts.now(), hash=digest(link))
    if any((maker := accounts.find(connection, each.made_by)) and maker.is_operator for each in invited):
        return
    # Anyone can found a club, so anyone's invitation would open the site again.
    if invited or not link:
        raise NotYours("Sign-up is closed on this site. Ask whoever runs it for a sign-up link.")
    if accounts.link(connection, digest(link), attempts.now()) != Link(account_id=None):
        raise NotFound("This sign-up link has been used or has run out. Ask whoever runs the site for a new one.")


def _add(connection: Connection, name: str, email: str, hashed: str) -> Account:
    # Under this lock, two people cannot both be first or both have one email.
    operating.policy(connection, lock=True)
    if accounts.with_email(connection, email):
        raise Refusal("There is already an account with that email. Sign in, or reset its password.")
    account = Account(id=secrets.token_hex(12), email=email, name=name, is_operator=not accounts.count(connection))
    accounts.add(connection, account, hashed)
    return account
