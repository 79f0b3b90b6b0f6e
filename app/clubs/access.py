"""The one way into a club. To anyone who is not a member, it does not exist."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from app.db import clubs
from app.db.accounts import Account
from app.db.clubs import ROLES, Membership, Role
from app.db.database import Connection, Database
from app.engine.errors import Refusal, listing
from app.resolver.errors import NotFound, NotYours

_WHO = {"organiser": "an organiser", "referee": "an organiser or a referee"}


def read_role(text: str) -> Role:
    if role := next((each for each in ROLES if each == text), None):
        return role
    raise Refusal(f"There is no role {text[:40]!r}. Choose {listing(ROLES)}.")


def is_at_least(role: Role, least: Role) -> bool:
    return ROLES.index(role) <= ROLES.index(least)


def membership(connection: Connection, me: Account, club_id: str, least: Role = "member") -> Membership:
    club = clubs.clubs_of(connection, me.id).get(club_id)
    if club is None:
        raise NotFound("There is no such club, or you are not a member. Its organiser can send you an invitation.")
    if not is_at_least(club.role, least):
        raise NotYours(f"Only {_WHO[least]} of {club.name} can do that.")
    return club


@contextmanager
def reading(database: Database, me: Account, club_id: str, least: Role = "member") -> Iterator[Connection]:
    with database.reading() as connection:
        membership(connection, me, club_id, least)
        yield connection


@contextmanager
def changing(database: Database, me: Account, club_id: str, least: Role = "member") -> Iterator[Connection]:
    """The role is read under the club's lock, so two organisers cannot each remove the other."""
    with database.together() as connection:
        if re.fullmatch("[0-9a-f]+", club_id):
            clubs.lock(connection, club_id)
        membership(connection, me, club_id, least)
        yield connection
