"""The rows of the shelf: people's own forces, scenarios and pictures."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from app.db.tables.accounts import accounts
from app.db.tables.clubs import club_documents, clubs, members
from app.db.tables.games import documents

# About what a row and its indexes take, so that empty documents are not free.
ROW_BYTES = 1024


@dataclass(frozen=True, kw_only=True)
class Document:
    id: str
    kind: str
    # The hash of the cookie or token that holds it.
    owner: str
    name: str
    game: str
    media_type: str
    format: int
    revision: int
    shared: bool
    updated_at: datetime
    body: bytes = b""


@dataclass(frozen=True, kw_only=True)
class Listed(Document):
    """Without its body. The rest is blank unless it is in a club's library."""

    club_id: str = ""
    club: str = ""
    # None once that account is deleted.
    contributor_id: str | None = None
    contributor: str | None = None


_HEADS = [column for column in documents.c if column.name != "body"]
_IN_LIBRARIES = select(
    *_HEADS,
    club_documents.c.club_id,
    clubs.c.name.label("club"),
    club_documents.c.contributor_id,
    accounts.c.name.label("contributor"),
).select_from(documents.join(club_documents).join(clubs).outerjoin(accounts))


def add(connection: Connection, document: Document) -> None:
    connection.execute(documents.insert(), asdict(document))


def find(connection: Connection, kind: str, document_id: str, lock: bool = False) -> Document | None:
    query = select(documents).filter_by(kind=kind, id=document_id)
    row = connection.execute(query.with_for_update() if lock else query).mappings().first()
    return Document(**row) if row else None


def owned(connection: Connection, owner: str, kind: str) -> list[Listed]:
    """Without their bodies, the latest first."""
    query = select(*_HEADS).filter_by(owner=owner, kind=kind)
    return [Listed(**row) for row in connection.execute(query.order_by(documents.c.updated_at.desc())).mappings()]


def count(connection: Connection, owner: str, kind: str) -> int:
    return connection.execute(
        select(func.count()).select_from(documents).filter_by(owner=owner, kind=kind)
    ).scalar_one()


def size(connection: Connection) -> int:
    """In bytes, of everybody's. Neither database reads a body to give its length."""
    each = func.length(documents.c.body) + ROW_BYTES
    return int(connection.execute(select(func.coalesce(func.sum(each), 0))).scalar_one())


def update(connection: Connection, document_id: str, **values: Any) -> None:
    connection.execute(documents.update().filter_by(id=document_id).values(**values))


def remove(connection: Connection, document_id: str) -> None:
    connection.execute(documents.delete().filter_by(id=document_id))


def change_owner(connection: Connection, owner: str, new_owner: str) -> None:
    connection.execute(documents.update().filter_by(owner=owner).values(owner=new_owner))


def remove_all(connection: Connection, owner: str) -> None:
    connection.execute(documents.delete().filter_by(owner=owner))


def put_in_library(connection: Connection, club_id: str, document_id: str, contributor_id: str) -> None:
    row = {"document_id": document_id, "club_id": club_id, "contributor_id": contributor_id}
    connection.execute(club_documents.insert(), row)


def clear_library(connection: Connection, club_id: str) -> None:
    """By owner, which takes its scenarios' pictures too, but for any that a game has taken over."""
    listed = documents.alias()
    owner = select(listed.c.owner).join_from(listed, club_documents).where(club_documents.c.club_id == club_id)
    connection.execute(documents.delete().where(documents.c.owner.in_(owner)))


def library_of(connection: Connection, club_id: str) -> list[Listed]:
    return _in_libraries(connection, clubs.c.id == club_id)


def contributed_by(connection: Connection, account_id: str) -> list[Listed]:
    return _in_libraries(connection, club_documents.c.contributor_id == account_id)


def lent_to(connection: Connection, account_id: str, **columns: str) -> list[Listed]:
    """From the libraries of that account's clubs, those with these values."""
    joined = clubs.c.id.in_(select(members.c.club_id).filter_by(account_id=account_id))
    return _in_libraries(connection, joined, *(documents.c[name] == value for name, value in columns.items()))


def _in_libraries(connection: Connection, *conditions: ColumnElement[bool]) -> list[Listed]:
    found = (Listed(**row) for row in connection.execute(_IN_LIBRARIES.where(*conditions)).mappings())
    return sorted(found, key=lambda each: (each.club.casefold(), each.name.casefold(), each.id))
