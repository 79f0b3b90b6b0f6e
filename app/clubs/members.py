"""Clubs and who belongs to them. A club with members always has an organiser."""

import secrets
from dataclasses import dataclass

from app.clubs.access import changing, membership, reading
from app.db import clubs, invitations
from app.db.accounts import Account
from app.db.clubs import Member, Membership, Role
from app.db.database import Connection, Database
from app.engine.errors import Refusal
from app.resolver.errors import NotFound
from app.resolver.text import one_line
from app.settings import MAX_CLUB_MEMBERS, MAX_CLUB_NAME, MAX_CLUBS


@dataclass(frozen=True)
class Clubs:
    database: Database

    def mine(self, me: Account) -> list[Membership]:
        with self.database.reading() as connection:
            return list(clubs.clubs_of(connection, me.id).values())

    def get(self, me: Account, club_id: str, least: Role = "member") -> Membership:
        with self.database.reading() as connection:
            return membership(connection, me, club_id, least)

    def members(self, me: Account, club_id: str) -> list[Member]:
        with reading(self.database, me, club_id) as connection:
            return list(clubs.members_of(connection, club_id).values())

    def found(self, me: Account, name: str) -> Membership:
        club = Membership(secrets.token_hex(8), _name(name), "organiser")
        with self.database.writing() as connection:
            clubs.add(connection, club.id, club.name)
            admit(connection, club.id, me, club.role)
        return club

    def rename(self, me: Account, club_id: str, name: str) -> None:
        with changing(self.database, me, club_id, "organiser") as connection:
            clubs.rename(connection, club_id, _name(name))

    def delete(self, me: Account, club_id: str) -> None:
        """With its campaigns, library and house-rule sets. Games go on."""
        with changing(self.database, me, club_id, "organiser") as connection:
            clubs.remove(connection, club_id)

    def set_role(self, me: Account, club_id: str, account_id: str, role: Role) -> None:
        with changing(self.database, me, club_id, "organiser") as connection:
            others = _others(connection, club_id, account_id)
            if role != "organiser":
                _require_an_organiser(others)
                invitations.remove(connection, club_id, made_by=account_id)
            clubs.set_role(connection, club_id, account_id, role)

    def remove_member(self, me: Account, club_id: str, account_id: str) -> None:
        """Anyone can remove themselves. The last to leave takes the club with them.

        Removing somebody else revokes every invitation: they may have any of them, and could use another account.
        """
        with changing(self.database, me, club_id, "member" if account_id == me.id else "organiser") as connection:
            if others := _others(connection, club_id, account_id):
                _require_an_organiser(others)
                clubs.remove_member(connection, club_id, account_id)
                if account_id != me.id:
                    invitations.remove(connection, club_id)
            else:
                clubs.remove(connection, club_id)


def admit(connection: Connection, club_id: str, me: Account, role: Role) -> None:
    if len(clubs.clubs_of(connection, me.id)) >= MAX_CLUBS:
        raise Refusal(f"You can belong to {MAX_CLUBS} clubs. Leave one first.")
    if len(clubs.members_of(connection, club_id)) >= MAX_CLUB_MEMBERS:
        raise Refusal(f"This club is full, with {MAX_CLUB_MEMBERS} members. Ask its organiser to make room.")
    clubs.add_member(connection, club_id, me.id, role)


def _name(text: str) -> str:
    return one_line(text, "A club's name", MAX_CLUB_NAME, required=True)


def _others(connection: Connection, club_id: str, account_id: str) -> list[Member]:
    members = clubs.members_of(connection, club_id)
    if members.pop(account_id, None) is None:
        raise NotFound("That person is not a member of this club. They may have left.")
    return list(members.values())


def _require_an_organiser(members: list[Member]) -> None:
    if all(each.role != "organiser" for each in members):
        raise Refusal("You are the club's only organiser. Make another member an organiser first, or delete the club.")
