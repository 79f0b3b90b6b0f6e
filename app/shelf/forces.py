"""The forces on the shelf. The pages and the API both come through here."""

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.forces import FORMAT, Force, unused_name
from app.library.catalogue import Library
from app.shelf.documents import Document, Listed, Shelf, not_yours, owns, stale


@dataclass(frozen=True)
class Kept:
    id: str
    revision: int
    shared: bool
    is_mine: bool
    force: Force


@dataclass(frozen=True)
class Forces:
    shelf: Shelf
    library: Library

    def mine(self, key: str | None, game: str | None = None) -> list[Listed]:
        return [each for each in self.shelf.mine(key, "force") if game in (None, each.game)]

    def within_reach(self, key: str | None, game: str | None = None) -> list[Listed]:
        """Mine, and then my clubs'."""
        return [each for each in self.shelf.within_reach(key, "force") if game in (None, each.game)]

    def get(self, key: str | None, force_id: str) -> Kept:
        document = self.shelf.get(key, "force", force_id)
        if document.format > FORMAT:
            raise Refusal(f"{document.name} was saved by a later Sandtable. Upgrade this one to open it.")
        return _kept(key, document, msgspec.json.decode(document.body, type=Force))

    def to_change(self, key: str | None, force_id: str, revision: int | None = None) -> Kept:
        """Refuses at once what `save` would."""
        kept = self.get(key, force_id)
        if not kept.is_mine:
            raise not_yours(key, "force")
        if revision not in (None, kept.revision):
            raise stale("force")
        return kept

    def add(self, key: str, force: Force) -> Kept:
        """Its cells must be readable, but it may break any limit."""
        force = self.library.builder(force.game).clean(force)
        body = msgspec.json.encode(force)
        return _kept(key, self.shelf.add(key, "force", force.name, body, game=force.game, format=FORMAT), force)

    def save(self, key: str | None, force_id: str, force: Force, revision: int | None = None) -> Kept:
        return self._store(key, force_id, self.library.builder(force.game).clean(force), revision)

    def amend(self, key: str | None, kept: Kept, force: Force) -> Kept:
        """Save a change to what was read as `kept`, in which every new cell has been read already."""
        return self._store(key, kept.id, self.library.builder(force.game).clean(force, mending=True), kept.revision)

    def _store(self, key: str | None, force_id: str, force: Force, revision: int | None) -> Kept:
        values = {"name": force.name, "game": force.game, "format": FORMAT, "body": msgspec.json.encode(force)}
        return _kept(key, self.shelf.change(key, "force", force_id, revision, **values), force)

    def copy(self, key: str, force_id: str) -> Kept:
        force = self.get(key, force_id).force
        return self.add(key, replace(force, name=unused_name(force.name, (each.name for each in self.mine(key)), 80)))

    def of_side(self, scenario_id: str, side: str) -> Force:
        """A side of one of the site's scenarios."""
        game, scenario = self.library.scenario(scenario_id)
        return self.library.builder(game.system.id).force_of(scenario, side)

    def share(self, key: str | None, force_id: str, shared: bool) -> None:
        self.shelf.change(key, "force", force_id, shared=shared)

    def remove(self, key: str | None, force_id: str) -> None:
        self.shelf.remove(key, "force", force_id)


def _kept(key: str | None, document: Document, force: Force) -> Kept:
    return Kept(document.id, document.revision, document.shared, owns(key, document), force)
