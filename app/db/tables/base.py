"""What the tables share."""

from datetime import UTC, datetime

from sqlalchemy import Column, ForeignKey, MetaData

metadata = MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(referred_table_name)s"},
)


def owner(name: str, table: str, primary_key: bool = False) -> Column[str]:
    """The id of a row that takes this one with it when it is deleted."""
    return Column(name, ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=primary_key, nullable=False)


def in_utc(moment: datetime) -> datetime:
    """SQLite gives a time back without its zone, and PostgreSQL in the server's."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
