from contextlib import suppress

import pytest

from app.db.database import Database
from app.db.migrate import migrate
from app.resolver.errors import NotFound
from tests.support.api import client_for, fix_seeds
from tests.support.campaigns import War


@pytest.fixture(scope="session")
def war_client(tmp_path_factory, library):
    """On a database of its own, since the worker attends to every campaign that it finds."""
    database = Database(f"sqlite:///{tmp_path_factory.mktemp('campaigns') / 'test.db'}")
    migrate(database)
    yield client_for(database, library)
    database.close()


@pytest.fixture
def war(war_client, monkeypatch):
    fix_seeds(monkeypatch)
    war = War(war_client)
    yield war
    with suppress(NotFound):
        war.site.clubs.delete(war.people["red"].account, war.club)
