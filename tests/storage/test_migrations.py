import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text
from sqlalchemy.exc import IntegrityError

from app.db.database import Database, DatabaseError
from app.db.migrate import migrate
from app.db.tables import metadata
from app.db.tables.games import module_toggles
from app.paths import MIGRATIONS
from app.resolver.door import Resolver
from tests.storage.battles import play_some
from tests.support.table import Table

HEAD = ScriptDirectory(str(MIGRATIONS)).get_current_head()
# On SQLite this rebuilds the table on which all the others hang.
ALTER_GAMES = """
    with op.batch_alter_table("games") as games:
        games.add_column(sa.Column("motto", sa.Text()))
        games.alter_column("origin", nullable=True)
"""


def next_release(folder, upgrade):
    scripts = shutil.copytree(MIGRATIONS, folder / "migrations")
    heading = f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = 'next', '{HEAD}'\n"
    (scripts / "versions" / "next.py").write_text(f"{heading}def upgrade():{upgrade}")
    return scripts


def columns_of_games(database):
    with database.reading() as connection:
        return [column["name"] for column in inspect(connection).get_columns("games")]


@pytest.fixture
def on_file(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path / 'club.db'}")) as database:
        migrate(database)
        yield database


def test_the_migrations_build_the_tables_that_the_code_describes(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts={"compare_type": True}), metadata) == []
        # Alembic does not compare primary keys.
        for name, table in metadata.tables.items():
            built = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert built == table.primary_key.columns.keys()


def test_foreign_keys_hold_after_migrating(database):
    with pytest.raises(IntegrityError), database.writing() as connection:
        connection.execute(module_toggles.insert(), {"game_id": "none", "id": "any", "options": {}})


def test_an_upgrade_keeps_every_game(database, library, tmp_path):
    table = Table(database, library, "marston-moor")
    play_some(table, 5)
    log, match = table.log(), table.match
    migrate(database, next_release(tmp_path, ALTER_GAMES))
    assert "motto" in columns_of_games(database)
    assert Resolver(database, library).match(table.id) == match
    assert table.log() == log


def test_an_upgrade_that_fails_changes_nothing(database, tmp_path):
    with pytest.raises(DatabaseError, match="no_such_table"):
        migrate(database, next_release(tmp_path, f"{ALTER_GAMES}    op.drop_table('no_such_table')"))
    assert "motto" not in columns_of_games(database)
    with database.reading() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == HEAD


def test_a_second_starter_waits_for_a_slow_upgrade_and_does_not_repeat_it(postgres, tmp_path, monkeypatch):
    # Two upgrades at once in one process would wait on each other for ever.
    monkeypatch.setenv("PGOPTIONS", "-c lock_timeout=30s")
    scripts = next_release(tmp_path, f"{ALTER_GAMES}    op.execute('SELECT pg_sleep(0.5)')")
    with postgres.fresh_database() as url, closing(Database(url)) as one, closing(Database(url)) as other:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(migrate, (one, other), (scripts, scripts)))
        assert "motto" in columns_of_games(other)


def test_a_newer_database_is_refused(database, tmp_path):
    migrate(database, next_release(tmp_path, " pass"))
    with pytest.raises(DatabaseError, match=r"written by a newer Sandtable\. Upgrade"):
        migrate(database)


def test_a_sqlite_file_is_copied_before_an_upgrade_and_at_no_other_start(on_file, library, tmp_path):
    table = Table(on_file, library, "powick-bridge")
    migrate(on_file)
    assert not list(tmp_path.glob("*.bak"))
    migrate(on_file, next_release(tmp_path, ALTER_GAMES))
    with closing(Database(f"sqlite:///{tmp_path / f'club.{HEAD}.bak'}")) as copy:
        assert "motto" not in columns_of_games(copy)
        assert Resolver(copy, library).match(table.id) == table.match


def test_a_sqlite_file_that_cannot_be_copied_is_not_upgraded(on_file, tmp_path):
    (tmp_path / f"club.{HEAD}.bak").mkdir()
    with pytest.raises(DatabaseError, match="not upgraded"):
        migrate(on_file, next_release(tmp_path, ALTER_GAMES))
    assert "motto" not in columns_of_games(on_file)


def test_sqlite_is_set_up_to_survive_a_power_cut(on_file):
    with on_file.writing() as connection:
        assert connection.scalar(text("PRAGMA synchronous")) == 2
    with closing(sqlite3.connect(on_file.file)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_user_who_may_not_create_tables_is_told_so(postgres):
    postgres.execute("CREATE ROLE guest LOGIN")
    postgres.execute("ALTER ROLE guest SET search_path = information_schema")
    with (
        postgres.fresh_database() as url,
        closing(Database(url.replace("sandtable@", "guest@"))) as database,
        pytest.raises(DatabaseError, match="permission denied"),
    ):
        migrate(database)
