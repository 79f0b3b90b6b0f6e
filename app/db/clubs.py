"""The rows of clubs, their members and their house-rule sets."""

from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import Connection, select

from app.db import campaigns, shelf
from app.db.tables.accounts import accounts
from app.db.tables.clubs import clubs, members, rule_sets

Role = Literal["organiser", "referee", "member"]
# Each can do all that the later ones can.
ROLES: tuple[Role, ...] = ("organiser", "referee", "member")


@dataclass(frozen=True)
class Member:
    account_id: str
    name: str
    role: Role


@dataclass(frozen=True)
class Membership:
    """A club, as one of its members has it."""

    id: str
    name: str
    role: Role


@dataclass(frozen=True)
class RuleSet:
    """An option that it leaves out, a module's or the game's, is as the scenario has it."""

    id: str
    game: str
    name: str
    modules: dict[str, dict[str, str]]
    options: dict[str, str]
    # Copies of written house rules, all of which are on.
    house_rules: list[dict[str, Any]] = field(default_factory=list)


def add(connection: Connection, club_id: str, name: str) -> None:
    connection.execute(clubs.insert(), {"id": club_id, "name": name, "created_at": datetime.now(UTC)})


def name_of(connection: Connection, club_id: str) -> str | None:
    name: str | None = connection.scalar(select(clubs.c.name).filter_by(id=club_id))
    return name


def add_member(connection: Connection, club_id: str, account_id: str, role: Role) -> None:
    row = {"club_id": club_id, "account_id": account_id, "role": role, "joined_at": datetime.now(UTC)}
    connection.execute(members.insert(), row)


def members_of(connection: Connection, club_id: str) -> dict[str, Member]:
    """By account, the longest-standing first."""
    query = select(members.c.account_id, accounts.c.name, members.c.role).join_from(members, accounts)
    rows = connection.execute(query.where(members.c.club_id == club_id).order_by(members.c.joined_at))
    return {row.account_id: Member(*row) for row in rows}


def lock(connection: Connection, club_id: str) -> None:
    """Changes to one club take turns. Rows that only refer to it, such as its campaigns', are not held up."""
    connection.execute(select(clubs.c.id).filter_by(id=club_id).with_for_update(key_share=True))


def rename(connection: Connection, club_id: str, name: str) -> None:
    connection.execute(clubs.update().filter_by(id=club_id).values(name=name))


def remove(connection: Connection, club_id: str) -> None:
    shelf.clear_library(connection, club_id)
    for campaign_id in campaigns.of_club(connection, club_id):
        campaigns.remove(connection, campaign_id)
    connection.execute(clubs.delete().filter_by(id=club_id))


def clubs_of(connection: Connection, account_id: str) -> dict[str, Membership]:
    """By club, in the order that they were joined."""
    query = select(clubs.c.id, clubs.c.name, members.c.role).join_from(members, clubs)
    rows = connection.execute(query.where(members.c.account_id == account_id).order_by(members.c.joined_at))
    return {row.id: Membership(*row) for row in rows}


def set_role(connection: Connection, club_id: str, account_id: str, role: Role) -> None:
    connection.execute(members.update().filter_by(club_id=club_id, account_id=account_id).values(role=role))


def remove_member(connection: Connection, club_id: str, account_id: str) -> None:
    campaigns.losing_a_commander(connection, club_id, account_id)
    connection.execute(members.delete().filter_by(club_id=club_id, account_id=account_id))


def leave_all(connection: Connection, account_id: str) -> None:
    """For the transaction that deletes an account, which no club may hold up.

    A club left with no organiser passes to its longest-standing referee, or else member. One left empty is deleted.
    """
    # So that it founds or joins nothing meanwhile.
    connection.execute(select(accounts.c.id).filter_by(id=account_id).with_for_update())
    for club_id in sorted(clubs_of(connection, account_id)):
        lock(connection, club_id)
        remove_member(connection, club_id, account_id)
        if others := members_of(connection, club_id).values():
            heir = min(others, key=lambda each: ROLES.index(each.role))
            set_role(connection, club_id, heir.account_id, "organiser")
        else:
            remove(connection, club_id)


def rule_sets_of(connection: Connection, club_id: str) -> dict[str, RuleSet]:
    """By id, in order of name."""
    query = select(*(rule_sets.c[each.name] for each in fields(RuleSet))).where(rule_sets.c.club_id == club_id)
    return {row.id: RuleSet(*row) for row in sorted(connection.execute(query), key=lambda row: row.name.casefold())}


def put_rule_set(connection: Connection, club_id: str, rule_set: RuleSet) -> None:
    remove_rule_set(connection, club_id, rule_set.id)
    connection.execute(rule_sets.insert(), asdict(rule_set) | {"club_id": club_id})


def remove_rule_set(connection: Connection, club_id: str, rule_set_id: str) -> None:
    connection.execute(rule_sets.delete().filter_by(club_id=club_id, id=rule_set_id))


def held_about(connection: Connection, account_id: str) -> dict[str, Any]:
    given = shelf.contributed_by(connection, account_id)
    return {
        "memberships": [asdict(each) for each in clubs_of(connection, account_id).values()],
        "contributions": [{"id": each.id, "club": each.club, "kind": each.kind, "name": each.name} for each in given],
    }
