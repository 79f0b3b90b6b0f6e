"""The rows of the shelf: people's own forces, scenarios and pictures."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, select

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


def add(connection: Connection, document: Document) -> None:
    connection.execute(documents.insert(), asdict(document))


def find(connection: Connection, kind: str, document_id: str, lock: bool = False) -> Document | None:
    query = select(documents).filter_by(kind=kind, id=document_id)
    row = connection.execute(query.with_for_update() if lock else query).mappings().first()
    return Document(**row) if row else None


def owned(connection: Connection, owner: str, kind: str) -> list[Document]:
    """Without their bodies, the latest first."""
    query = select(*(column for column in documents.c if column.name != "body")).filter_by(owner=owner, kind=kind)
    return [Document(**row) for row in connection.execute(query.order_by(documents.c.updated_at.desc())).mappings()]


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
