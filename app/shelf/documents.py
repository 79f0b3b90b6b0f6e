"""Stored documents. A `key` is a cookie, an API token or an account's, and owns what was put on the shelf with it."""

import hmac
import re
import secrets
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal

from app.db import operating, shelf
from app.db.database import Connection, Database
from app.db.shelf import Document, Listed
from app.engine.errors import Refusal
from app.resolver.errors import NoSeat, NotFound, NotYours, SignInFirst, Stale
from app.resolver.keys import digest
from app.settings import MAX_HOUSE_RULE_BYTES, USUAL_SHELF_MB

__all__ = ["LIMITS", "Document", "Kind", "Listed", "Shelf", "club_key", "is_key", "not_yours", "owns", "stale"]
Kind = Literal["force", "scenario", "picture", "house_rule"]


@dataclass(frozen=True)
class Limit:
    bytes: int
    # For one owner.
    documents: int


LIMITS: dict[str, Limit] = {
    "force": Limit(128 * 1024, 200),
    "scenario": Limit(1024 * 1024, 200),
    "picture": Limit(8 * 1024 * 1024, 50),
    "house_rule": Limit(MAX_HOUSE_RULE_BYTES, 100),
}


def is_key(text: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{43}", text, re.ASCII))


def club_key(club_id: str) -> str:
    """Owns what is in that club's library. No cookie or token can hold a colon."""
    return f"club:{club_id}"


def owns(key: str | None, document: Document) -> bool:
    return key is not None and hmac.compare_digest(digest(key), document.owner)


@dataclass(frozen=True)
class Shelf:
    """A document is its owner's alone until it is `shared`. Then anyone who has its id can read it.

    One in a club's library is owned by the club, and read by its members.
    """

    database: Database
    # For the whole site, since anyone can have as many keys as they like.
    most_bytes: int = USUAL_SHELF_MB * 2**20

    def add(
        self,
        key: str,
        kind: Kind,
        name: str,
        body: bytes,
        *,
        game: str = "",
        media_type: str = "application/json",
        format: int = 1,
        shared: bool = False,
    ) -> Document:
        _check_size(kind, body)
        document = Document(
            id=secrets.token_hex(16),
            kind=kind,
            owner=digest(key),
            name=name,
            game=game,
            media_type=media_type,
            format=format,
            revision=1,
            shared=shared,
            updated_at=datetime.now(UTC),
            body=body,
        )
        with self.database.writing() as connection:
            _require_an_account(connection, key)
            if shelf.count(connection, document.owner, kind) >= (most := LIMITS[kind].documents):
                if key.startswith(club_key("")):
                    raise Refusal(f"A club's library can hold {most} {kind}s. Have one taken out, to make room.")
                advice = "Save one to a file and delete it, to make room."
                raise Refusal(f"You can keep {most} {_noun(kind)}s here. {advice}")
            self._require_room(connection, kind, len(body) + shelf.ROW_BYTES)
            shelf.add(connection, document)
        return document

    def get(self, key: str | None, kind: Kind, document_id: str) -> Document:
        with self.database.reading() as connection:
            return _readable(connection, key, kind, document_id)

    def mine(self, key: str | None, kind: Kind) -> list[Listed]:
        """Without their bodies, the latest first."""
        with self.database.reading() as connection:
            return shelf.owned(connection, digest(key), kind) if key else []

    def within_reach(self, key: str | None, kind: Kind) -> list[Listed]:
        """Mine, and then my clubs'."""
        mine = self.mine(key, kind)
        with self.database.reading() as connection:
            return mine + _lent(connection, key, kind=kind)

    def change(
        self, key: str | None, kind: Kind, document_id: str, revision: int | None = None, **values: Any
    ) -> Document:
        """Set any of `name`, `body`, `game`, `format` and `shared`. With a `revision`, only if it is current."""
        _check_size(kind, values.get("body", b""))
        with self.database.writing() as connection:
            document = _own(connection, key, kind, document_id)
            if "body" in values:
                _require_an_account(connection, key)
            if revision not in (None, document.revision):
                raise stale(kind)
            self._require_room(connection, kind, len(values.get("body", b"")) - len(document.body))
            values |= {"revision": document.revision + ("body" in values), "updated_at": datetime.now(UTC)}
            shelf.update(connection, document_id, **values)
        return replace(document, **values)

    def remove(self, key: str | None, kind: Kind, document_id: str) -> None:
        with self.database.writing() as connection:
            shelf.remove(connection, _own(connection, key, kind, document_id).id)

    def hand_over(self, key: str, new_key: str) -> None:
        """All or none, since a scenario and its picture must have one owner."""
        with self.database.writing() as connection:
            for kind, limit in LIMITS.items():
                over = sum(shelf.count(connection, digest(each), kind) for each in (key, new_key)) - limit.documents
                if over > 0:
                    most = f"{limit.documents} {_noun(kind)}s"
                    raise Refusal(f"That would make more than {most}. Delete {over}, to make room.")
            shelf.change_owner(connection, digest(key), digest(new_key))

    def _require_room(self, connection: Connection, kind: Kind, more: int) -> None:
        if more > 0 and shelf.size(connection) + more > self.most_bytes:
            advice = "Delete a force or a scenario that you no longer need, or ask whoever runs the site for more room."
            raise Refusal(f"This site is full, so that {_noun(kind)} was not saved. {advice}")


def stale(kind: Kind) -> Refusal:
    return Stale(f"This {_noun(kind)} was changed somewhere else meanwhile. Reload it, and try again.")


def not_yours(key: str | None, kind: Kind) -> Refusal:
    return (NotYours if key else NoSeat)(f"Only its owner can change this {_noun(kind)}. Make a copy of your own.")


def _noun(kind: str) -> str:
    return kind.replace("_", " ")


def _require_an_account(connection: Connection, key: str | None) -> None:
    if key and is_key(key) and operating.policy(connection).accounts_required:
        raise SignInFirst("On this site, keeping forces and scenarios needs an account.")


def _check_size(kind: Kind, body: bytes) -> None:
    if len(body) > (most := LIMITS[kind].bytes):
        raise Refusal(f"That {_noun(kind)} is too large to keep. The limit is {most // 1024:,} kB.")


def _lent(connection: Connection, key: str | None, **columns: str) -> list[Listed]:
    holder, _, account_id = (key or "").partition(":")
    return shelf.lent_to(connection, account_id, **columns) if holder == "account" else []


def _readable(connection: Connection, key: str | None, kind: Kind, document_id: str, lock: bool = False) -> Document:
    document = shelf.find(connection, kind, document_id, lock) if re.fullmatch("[0-9a-f]{32}", document_id) else None
    if document is None or not (document.shared or owns(key, document) or _lent(connection, key, id=document.id)):
        why = "It may have been deleted, or its owner has not shared it."
        raise NotFound(f"There is no such {_noun(kind)} here. {why}")
    return document


def _own(connection: Connection, key: str | None, kind: Kind, document_id: str) -> Document:
    document = _readable(connection, key, kind, document_id, lock=True)
    if not owns(key, document):
        raise not_yours(key, kind)
    return document
