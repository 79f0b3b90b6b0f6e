"""What the site's operators can do. None of it opens a seat or shows a game's secrets."""

from dataclasses import dataclass, replace
from datetime import timedelta

from app.accounts import attempts
from app.db import accounts, operating
from app.db.accounts import Account
from app.db.database import Connection, Database
from app.db.operating import AccountListed, GameListed, Page, Policy
from app.engine.errors import Refusal
from app.notices.mail import address_in
from app.resolver.errors import NotFound
from app.resolver.keys import digest, new_secret
from app.resolver.text import one_line
from app.settings import MAX_EMAIL_ADDRESS, OPERATOR_PAGE, SIGN_UP_LINK_DAYS


@dataclass(frozen=True)
class Operating:
    database: Database

    def set_policy(self, sign_up_open: bool | None = None, accounts_required: bool | None = None) -> Policy:
        """None leaves a setting as it is."""
        with self.database.writing() as connection:
            was = operating.policy(connection, lock=True)
            policy = Policy(
                was.sign_up_open if sign_up_open is None else sign_up_open,
                was.accounts_required if accounts_required is None else accounts_required,
            )
            operating.set_policy(connection, policy)
        return policy

    def sign_up_token(self) -> str:
        token, now = new_secret(), attempts.now()
        with self.database.writing() as connection:
            accounts.add_link(connection, digest(token), None, now, now + timedelta(days=SIGN_UP_LINK_DAYS))
        return token

    def cancel_sign_up_links(self) -> None:
        with self.database.writing() as connection:
            accounts.remove_links(connection, account_id=None)

    def list_accounts(self, search: str = "", page: int = 1) -> Page[AccountListed]:
        with self.database.reading() as connection:
            return operating.list_accounts(
                connection, one_line(search, "A search", MAX_EMAIL_ADDRESS), page, OPERATOR_PAGE
            )

    def list_games(self, search: str = "", page: int = 1) -> Page[GameListed]:
        with self.database.reading() as connection:
            return operating.list_games(
                connection, one_line(search, "A search", MAX_EMAIL_ADDRESS), page, OPERATOR_PAGE
            )

    def with_email(self, email: str) -> Account:
        with self.database.reading() as connection:
            if account := accounts.with_email(connection, address_in(email)):
                return account
        raise NotFound(f"No account has the email {email}.")

    def set_operator(self, account_id: str, is_operator: bool) -> Account:
        with self.database.writing() as connection:
            operating.policy(connection, lock=True)
            account = find(connection, account_id)
            if not is_operator:
                require_another_operator(connection, account)
            accounts.update(connection, account.id, is_operator=is_operator)
        return replace(account, is_operator=is_operator)

    def delete_game(self, game_id: str) -> None:
        with self.database.writing() as connection:
            if not (_could_be_an_id(game_id) and operating.remove_game(connection, game_id)):
                raise NotFound("There is no such game on this site. It may have been deleted already.")
            self.database.announce(connection, game_id)
        # Whoever is watching it is let go.
        self.database.once_committed(lambda: self.database.updates.wake(game_id))


def find(connection: Connection, account_id: str) -> Account:
    if _could_be_an_id(account_id) and (account := accounts.find(connection, account_id)):
        return account
    raise NotFound("There is no such account on this site. It may have been deleted already.")


def require_another_operator(connection: Connection, leaving: Account) -> None:
    """Lock the policy first."""
    if leaving.is_operator and accounts.count(connection, is_operator=True) == 1:
        raise Refusal("That would leave the site with no operator. Make somebody else one first, on the Operator page.")


def _could_be_an_id(text: str) -> bool:
    return text.isascii() and text.isalnum()
