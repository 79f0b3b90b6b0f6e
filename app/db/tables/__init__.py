"""The schema, a file for each feature."""

from app.db.tables import accounts, campaigns, clubs, deadlines, games, lab, notices
from app.db.tables.base import metadata

__all__ = ["accounts", "campaigns", "clubs", "deadlines", "games", "lab", "metadata", "notices"]
