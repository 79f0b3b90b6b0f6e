"""Invitation links. Each gives one role to any number of people, until it expires or is revoked.

As with a seat's links, a token is derived from the sign-in that made it: that one can be shown it again, though the
server keeps only its hash.
"""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from app.clubs.access import changing, membership, reading
from app.clubs.members import admit
from app.db import clubs, invitations
from app.db.accounts import Account
from app.db.clubs import Membership, Role
from app.db.database import Connection, Database
from app.db.invitations import Invitation
from app.engine.errors import Refusal
from app.resolver.errors import NotFound
from app.resolver.keys import derived, digest, new_secret
from app.settings import MAX_INVITATION_DAYS, MAX_INVITATIONS

USUAL_DAYS = 14


@dataclass(frozen=True)
class Link:
    id: str
    role: Role
    made_by: str
    expires_at: datetime
    # None unless the sign-in that asks is the one that made it.
    token: str | None


@dataclass(frozen=True)
class Offer:
    """What anyone who has the link is told."""

    club_id: str
    club: str
    role: Role
    made_by: str
    expires_at: datetime


@dataclass(frozen=True)
class Invitations:
    database: Database

    def make(
        self, me: Account, club_id: str, role: Role = "member", days: int = USUAL_DAYS, sign_in: str | None = None
    ) -> Link:
        now, link_id = datetime.now(UTC), secrets.token_hex(8)
        token = derived(sign_in or new_secret(), link_id, "token")
        with changing(self.database, me, club_id, "organiser") as connection:
            if not 1 <= days <= MAX_INVITATION_DAYS:
                raise Refusal(f"An invitation can last from 1 to {MAX_INVITATION_DAYS} days.")
            invitations.remove_expired(connection, club_id, now)
            if len(invitations.live(connection, now, club_id=club_id)) >= MAX_INVITATIONS:
                raise Refusal(f"A club can have {MAX_INVITATIONS} invitation links at once. Revoke one first.")
            until = now + timedelta(days=days)
            made = Invitation(
                id=link_id, hash=digest(token), club_id=club_id, made_by=me.id, role=role, expires_at=until
            )
            invitations.add(connection, made)
        return Link(link_id, role, me.name, until, token)

    def of(self, me: Account, club_id: str, sign_in: str | None = None) -> list[Link]:
        with reading(self.database, me, club_id, "organiser") as connection:
            live = invitations.live(connection, datetime.now(UTC), club_id=club_id)
            members = clubs.members_of(connection, club_id)
        return [
            Link(each.id, each.role, members[each.made_by].name, each.expires_at, _recalled(each, sign_in))
            for each in live
            if each.made_by in members
        ]

    def revoke(self, me: Account, club_id: str, link_id: str) -> None:
        """Those who joined by it stay."""
        with changing(self.database, me, club_id, "organiser") as connection:
            if all(each.id != link_id for each in invitations.live(connection, datetime.now(UTC), club_id=club_id)):
                raise NotFound("That invitation has already expired or been revoked.")
            invitations.remove(connection, club_id, id=link_id)

    def look(self, token: str) -> Offer:
        """Changes nothing, since chat apps fetch links."""
        with self.database.reading() as connection:
            return _offer(connection, token)

    def accept(self, me: Account, token: str) -> Membership:
        """Someone who is a member already keeps their role."""
        with self.database.writing() as connection:
            clubs.lock(connection, _offer(connection, token).club_id)
            # It may have been revoked while we waited for the lock.
            offer = _offer(connection, token)
            if offer.club_id not in clubs.clubs_of(connection, me.id):
                admit(connection, offer.club_id, me, offer.role)
            return membership(connection, me, offer.club_id)


def _recalled(invitation: Invitation, sign_in: str | None) -> str | None:
    token = derived(sign_in, invitation.id, "token") if sign_in else None
    return token if token and digest(token) == invitation.hash else None


def _offer(connection: Connection, token: str) -> Offer:
    for found in invitations.live(connection, datetime.now(UTC), hash=digest(token)):
        maker = clubs.members_of(connection, found.club_id).get(found.made_by)
        if maker and (name := clubs.name_of(connection, found.club_id)):
            return Offer(found.club_id, name, found.role, maker.name, found.expires_at)
    raise NotFound("This invitation has expired, was revoked, or was not copied whole. Ask the club for a new one.")
