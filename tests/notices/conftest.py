from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from app.db.database import Database
from app.db.migrate import migrate
from app.db.tables import metadata
from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings
from tests.support.api import fix_seeds
from tests.support.notices import ORIGIN, Noticing
from tests.support.post import Hooks, Mailbox


@pytest.fixture
def mailbox():
    with closing(Mailbox()) as mailbox:
        yield mailbox


@pytest.fixture
def hooks():
    with closing(Hooks()) as hooks:
        yield hooks


@pytest.fixture
def env(mailbox, hooks, monkeypatch):
    env = mailbox.env | hooks.env | {"PUBLIC_URL": ORIGIN}
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    return env


@pytest.fixture(scope="session")
def own_database(tmp_path_factory):
    """Not the shared one, since the worker sends whatever it finds."""
    with closing(Database(f"sqlite:///{tmp_path_factory.mktemp('notices') / 'test.db'}")) as database:
        migrate(database)
        yield database


@pytest.fixture(scope="session")
def one_client(own_database, library):
    with TestClient(create_app(Settings(public_url=ORIGIN), Resolver(own_database, library))) as client:
        yield client


@pytest.fixture
def site_on(env, mailbox, one_client, library, monkeypatch):
    """Building the app is slow, so one is given each test's settings and database."""
    fix_seeds(monkeypatch)
    one_client.cookies.clear()

    def site_on(database, **changed):
        state = one_client.app.state
        state.settings, state.resolver = Settings().model_copy(update=changed), Resolver(database, library)
        return Noticing(one_client, state.settings, state.resolver, mailbox)

    return site_on


@pytest.fixture
def site(site_on, own_database):
    with own_database.writing() as connection:
        for table in ("channels", "tallies"):
            connection.execute(metadata.tables[table].delete())
    return site_on(own_database)
