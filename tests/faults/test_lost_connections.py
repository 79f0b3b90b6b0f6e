"""One connection is lost while PostgreSQL, and so the listener for changes, lives on."""

import asyncio
from contextlib import aclosing, closing

import pytest
from sqlalchemy import event

from app.db.database import Database, DatabaseError
from app.db.migrate import migrate
from app.resolver import lateness, reading
from app.resolver.deadlines import HOUR, Deadline, moment
from tests.faults.club import CATCH_UP_SECONDS
from tests.support.table import Table


@pytest.fixture
def database(postgres):
    with postgres.fresh_database() as url, closing(Database(url)) as database:
        migrate(database)
        yield database


def cut(postgres, connection):
    postgres.execute(f"SELECT pg_terminate_backend({connection.connection.driver_connection.info.backend_pid}, 9000)")


def test_a_deadline_is_not_put_off_by_a_lost_connection(database, postgres, library, monkeypatch):
    table = Table(database, library, "powick-bridge", deadline=Deadline(24, "wait"))
    table.visit("royalists")
    reminder = moment(table.match.ledger.clocks["royalists"].due - 6 * HOUR)
    with monkeypatch.context() as patch, pytest.raises(DatabaseError):
        patch.setattr(lateness, "_attend", lambda sitting: cut(postgres, sitting.connection))
        lateness.attend_to_one(table.resolver, reminder)
    assert lateness.attend_to_one(table.resolver, reminder)
    assert table.log().text.count("A reminder") == 1


def test_a_stream_hears_of_a_commit_whose_answer_was_lost(database, postgres, library):
    table = Table(database, library, "powick-bridge")
    table.visit("royalists")
    caller = table.caller("royalists")

    def commit_unanswered(connection):
        connection.connection.commit()
        connection.connection.execute("SELECT 1")
        cut(postgres, connection)

    async def watch():
        async with aclosing(reading.visits(table.resolver, caller)) as visits:
            # The listener wakes everybody when it connects, which must be over first.
            with database.updates.watching(caller.game_id) as watcher:
                await watcher.changed.wait()
            await anext(visits)
            with pytest.raises(DatabaseError), table.resolver.sit(caller) as (sitting, seat):
                sitting.note("Hello", "talk", seat)
                event.listen(sitting.connection, "commit", commit_unanswered)
            return await asyncio.wait_for(anext(visits), CATCH_UP_SECONDS)

    before = table.match.ledger.length
    assert asyncio.run(watch()).match.ledger.length == before + 1
