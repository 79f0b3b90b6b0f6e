"""The rows of accounts and their sign-ins."""

from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, select

from app.db.tables.accounts import accounts, sign_ins


@dataclass(frozen=True, kw_only=True)
class Account:
    id: str
    email: str
    name: str
    is_operator: bool = False

    @property
    def key(self) -> str:
        """Stands where a cookie would, as the owner of a document. No cookie or token can hold a colon."""
        return f"account:{self.id}"


_ACCOUNT = select(*(accounts.c[each.name] for each in fields(Account)))
_SIGNED_IN = _ACCOUNT.join_from(accounts, sign_ins).where(sign_ins.c.hash == bindparam("hash"))


def add(connection: Connection, account: Account, password_hash: str) -> None:
    row = asdict(account) | {"password_hash": password_hash, "created_at": datetime.now(UTC)}
    connection.execute(accounts.insert(), row)


def find(connection: Connection, account_id: str) -> Account | None:
    row = connection.execute(_ACCOUNT.where(accounts.c.id == account_id)).mappings().first()
    return Account(**row) if row else None


def add_sign_in(connection: Connection, digest: str, account_id: str, label: str) -> None:
    row = {"hash": digest, "account_id": account_id, "label": label, "created_at": datetime.now(UTC)}
    connection.execute(sign_ins.insert(), row)


def signed_in(connection: Connection, digest: str) -> Account | None:
    row = connection.execute(_SIGNED_IN, {"hash": digest}).mappings().first()
    return Account(**row) if row else None
