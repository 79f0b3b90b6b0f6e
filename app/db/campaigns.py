"""The rows of campaigns. Their state and their ledger's entries come and go as plain data."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Delete, select

from app.db.games import Row
from app.db.tables.campaigns import campaign_scenarios, campaigns, commanders, ledger_entries
from app.db.tables.notices import channels, notices


def add(connection: Connection, **row: Any) -> None:
    connection.execute(campaigns.insert(), row | {"created_at": datetime.now(UTC)})


def find(connection: Connection, lock: bool = False, **matching: str) -> Row | None:
    """A reader's shared lock keeps a writer out until it has the ledger too."""
    query = select(campaigns).filter_by(**matching).with_for_update(read=not lock)
    row = connection.execute(query).mappings().first()
    return dict(row) if row else None


def any_due(connection: Connection, now: datetime) -> bool:
    return connection.scalar(select(campaigns.c.id).where(campaigns.c.due_at <= now).limit(1)) is not None


def next_due(connection: Connection, now: datetime) -> str | None:
    """One that no other replica is attending to."""
    query = select(campaigns.c.id).where(campaigns.c.due_at <= now).order_by(campaigns.c.due_at).limit(1)
    found: str | None = connection.scalar(query.with_for_update(skip_locked=True))
    return found


def update(connection: Connection, campaign_id: str, **values: Any) -> None:
    connection.execute(campaigns.update().filter_by(id=campaign_id).values(**values))


def losing_a_commander(connection: Connection, club_id: str, account_id: str) -> None:
    """Have the worker look at the campaigns in which this member commands."""
    theirs = select(commanders.c.campaign_id).filter_by(club_id=club_id, account_id=account_id)
    connection.execute(campaigns.update().where(campaigns.c.id.in_(theirs)).values(due_at=datetime.now(UTC)))
    own = notices.c.channel_id.in_(select(channels.c.id).filter_by(account_id=account_id))
    for campaign_id in connection.scalars(theirs).all():
        connection.execute(_unsent_notices(campaign_id).where(own))


def remove(connection: Connection, campaign_id: str) -> None:
    connection.execute(campaigns.delete().filter_by(id=campaign_id))
    connection.execute(_unsent_notices(campaign_id))


def _unsent_notices(campaign_id: str) -> Delete:
    return notices.delete().filter_by(status="waiting").where(notices.c.path.startswith(f"/campaigns/{campaign_id}"))


def of_club(connection: Connection, club_id: str) -> list[str]:
    """The latest first."""
    query = select(campaigns.c.id).filter_by(club_id=club_id).order_by(campaigns.c.created_at.desc())
    return list(connection.scalars(query))


def commanded_by(connection: Connection, account_id: str) -> list[str]:
    query = select(campaigns.c.id).join(commanders).where(commanders.c.account_id == account_id)
    return list(connection.scalars(query.order_by(campaigns.c.created_at.desc())))


def commanders_of(connection: Connection, campaign_id: str) -> dict[str, str]:
    """Accounts, by faction."""
    query = select(commanders.c.faction_id, commanders.c.account_id).filter_by(campaign_id=campaign_id)
    return {row.faction_id: row.account_id for row in connection.execute(query)}


def set_commander(connection: Connection, campaign_id: str, club_id: str, faction: str, account: str | None) -> None:
    key = {"campaign_id": campaign_id, "faction_id": faction}
    connection.execute(commanders.delete().filter_by(**key))
    if account:
        connection.execute(commanders.insert(), key | {"club_id": club_id, "account_id": account})


def entries(connection: Connection, campaign_id: str) -> list[Any]:
    query = select(ledger_entries.c.data).filter_by(campaign_id=campaign_id).order_by(ledger_entries.c.number)
    return list(connection.scalars(query))


def append(connection: Connection, campaign_id: str, number: int, entry: object) -> None:
    connection.execute(ledger_entries.insert(), {"campaign_id": campaign_id, "number": number, "data": entry})


def scenario(connection: Connection, campaign_id: str, scenario_id: str) -> Any:
    return connection.scalar(select(campaign_scenarios.c.scenario).filter_by(campaign_id=campaign_id, id=scenario_id))


def keep_scenario(connection: Connection, campaign_id: str, scenario_id: str, document: object) -> None:
    key = {"campaign_id": campaign_id, "id": scenario_id}
    connection.execute(campaign_scenarios.delete().filter_by(**key))
    connection.execute(campaign_scenarios.insert(), key | {"scenario": document})


def held_about(connection: Connection, account_id: str) -> dict[str, Any]:
    query = select(campaigns.c.id, campaigns.c.name, campaigns.c.state, commanders.c.faction_id).join(commanders)
    return {
        "campaigns": [
            {
                "id": row.id,
                "name": row.name,
                "faction": row.state["factions"][row.faction_id],
                "order": row.state.get("orders", {}).get(row.faction_id),
            }
            for row in connection.execute(query.where(commanders.c.account_id == account_id))
        ]
    }
