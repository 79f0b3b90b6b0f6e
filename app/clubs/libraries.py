"""A club's library: copies of its members' forces and scenarios, on a shelf of the club's own."""

from dataclasses import dataclass

from app.clubs.access import changing, is_at_least, membership, reading
from app.db import shelf
from app.db.accounts import Account
from app.db.clubs import Role
from app.db.database import Connection
from app.engine.errors import Refusal
from app.resolver.errors import NotFound, NotYours
from app.shelf.documents import Listed, club_key
from app.shelf.forces import Forces
from app.shelf.scenarios import Scenarios


def may_take_out(me: Account, role: Role, document: Listed) -> bool:
    return document.contributor_id == me.id or is_at_least(role, "referee")


@dataclass(frozen=True)
class Libraries:
    forces: Forces
    scenarios: Scenarios

    def of(self, me: Account, club_id: str) -> list[Listed]:
        with reading(self.forces.shelf.database, me, club_id) as connection:
            return shelf.library_of(connection, club_id)

    def to_offer(self, me: Account) -> list[Listed]:
        return self.forces.mine(me.key) + self.scenarios.mine(me.key)

    def put_in(self, me: Account, club_id: str, document_id: str) -> Listed:
        """A copy of a force or scenario of one's own, which no later change to the original will touch."""
        with changing(self.forces.shelf.database, me, club_id) as connection:
            mine = next((each for each in self.to_offer(me) if each.id == document_id), None)
            if mine is None:
                raise NotFound("You have no such force or scenario. Choose one of your own.")
            if any(_title(each) == _title(mine) for each in shelf.library_of(connection, club_id)):
                advice = "Rename yours, or have the other taken out first."
                raise Refusal(f"The library already has a {mine.kind} called {mine.name}. {advice}")
            if mine.kind == "force":
                copy_id = self.forces.add(club_key(club_id), self.forces.get(me.key, mine.id).force).id
            else:
                copy_id = self.scenarios.add_copy(club_key(club_id), self.scenarios.find(me.key, mine.id)).id
            shelf.put_in_library(connection, club_id, copy_id, me.id)
            return _entry(connection, club_id, copy_id)

    def take_out(self, me: Account, club_id: str, document_id: str) -> None:
        with changing(self.forces.shelf.database, me, club_id) as connection:
            document = _entry(connection, club_id, document_id)
            if not may_take_out(me, membership(connection, me, club_id).role, document):
                raise NotYours(f"Only whoever put in {document.name}, a referee or an organiser can take it out.")
            (self.forces if document.kind == "force" else self.scenarios).remove(club_key(club_id), document.id)


def _title(document: Listed) -> tuple[str, str, str]:
    return document.kind, document.game, document.name.casefold()


def _entry(connection: Connection, club_id: str, document_id: str) -> Listed:
    if found := next((each for each in shelf.library_of(connection, club_id) if each.id == document_id), None):
        return found
    raise NotFound("That is not in the club's library. It may have been taken out.")
