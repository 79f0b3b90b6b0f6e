"""Brings the schema up to date at start-up."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from app.db.database import Database, DatabaseError
from app.paths import MIGRATIONS


def alembic_config(scripts: Path) -> Config:
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def migrate(database: Database, scripts: Path = MIGRATIONS) -> None:
    config = alembic_config(scripts)
    directory = ScriptDirectory.from_config(config)
    with database.migrating() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        if current == directory.get_current_head():
            return
        if current and current not in {script.revision for script in directory.walk_revisions()}:
            raise DatabaseError("The database was written by a newer Sandtable. Upgrade this one to open it.")
        if current and database.file:
            _copy(database.file, database.file.with_suffix(f".{current}.bak"))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _copy(source: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
            original.backup(copy)
    except sqlite3.Error as error:
        raise DatabaseError(f"Cannot copy the database to {target} ({error}), so it was not upgraded.") from error
