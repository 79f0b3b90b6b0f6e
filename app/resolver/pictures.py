"""The picture under a game's map. It is no longer anyone's to delete, so the game outlives its scenario."""

from datetime import UTC, datetime

from app.db import shelf
from app.db.database import Connection
from app.engine.state import AnyGame
from app.library.pictures import MEDIA_TYPE, Encoded

# No cookie or token has this hash.
_IN_PLAY = "in-play"


def hold(connection: Connection, game: AnyGame, imported: Encoded | None = None) -> None:
    if not (picture := game.setup.picture) or not picture.id:
        return
    if shelf.find(connection, "picture", picture.id, lock=True):
        shelf.update(connection, picture.id, owner=_IN_PLAY)
    elif imported and not any(shelf.find(connection, kind, picture.id) for kind in ("force", "scenario")):
        document = shelf.Document(
            id=picture.id,
            kind="picture",
            owner=_IN_PLAY,
            name=game.setup.name,
            game="",
            media_type=MEDIA_TYPE,
            format=1,
            revision=1,
            shared=True,
            updated_at=datetime.now(UTC),
            body=imported.body,
        )
        shelf.add(connection, document)


def body_of(connection: Connection, game: AnyGame) -> bytes | None:
    document = game.setup.picture and shelf.find(connection, "picture", game.setup.picture.id)
    return document.body if document else None
