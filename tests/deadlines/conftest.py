import logging

import pytest

from app.db.database import Database
from app.db.migrate import migrate
from app.db.tables.games import games
from tests.support.api import ApiGame, client_for, fix_seeds
from tests.support.deadlines import Time, timed


@pytest.fixture(scope="session")
def own_database(tmp_path_factory):
    """The worker attends to every game that it finds."""
    database = Database(f"sqlite:///{tmp_path_factory.mktemp('deadlines') / 'test.db'}")
    migrate(database)
    yield database
    database.close()


@pytest.fixture(scope="session")
def client(own_database, library):
    with client_for(own_database, library) as client:
        yield client


@pytest.fixture(autouse=True)
def time(client, own_database, monkeypatch, request, caplog):
    fix_seeds(monkeypatch)
    with own_database.writing() as connection:
        connection.execute(games.update().values(wake_at=None))
    yield Time(client.app, monkeypatch)
    # The worker survives a fault by logging it.
    if "faults" not in request.fixturenames:
        assert not [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


@pytest.fixture
def faults(caplog):
    return caplog


@pytest.fixture
def start(client):
    """Powick Bridge with a day for each move, and the Royalists to make the first."""

    def start(then="forfeit", scenario="powick-bridge", **wanted):
        game = ApiGame(client, scenario, **(timed(then) if then else {}) | wanted)
        for seat in set(game.tokens) - set(wanted.get("computer", ())):
            game.get(seat)
        return game

    return start
