import shutil
from datetime import UTC, datetime, timedelta

import pytest
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from app.accounts import attempts, passwords
from app.db.database import Database
from app.db.migrate import migrate
from app.notices import mail
from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings
from tests.accounts.people import Person

CHEAP = PasswordHash([Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)])


@pytest.fixture(autouse=True)
def _cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "HASHER", CHEAP)


@pytest.fixture(scope="session")
def _blank(tmp_path_factory):
    database = Database(f"sqlite:///{tmp_path_factory.mktemp('blank') / 'blank.db'}")
    migrate(database)
    database.close()
    return database.file


@pytest.fixture(scope="session")
def _app():
    return create_app(Settings(), None)


@pytest.fixture
def app(_app, _blank, tmp_path, library):
    """A site of its own, with no account yet."""
    database = Database(f"sqlite:///{shutil.copy(_blank, tmp_path / 'sandtable.db')}")
    _app.state.settings, _app.state.resolver = Settings(), Resolver(database, library)
    yield _app
    database.close()


@pytest.fixture
def resolver(app):
    return app.state.resolver


@pytest.fixture
def visitor(app):
    """Makes a new browser at each call."""
    return lambda address="192.0.2.1": Person(app, client=(address, 50_000), follow_redirects=False)


@pytest.fixture
def ann(visitor):
    """The operator."""
    return visitor().sign_up("Ann")


@pytest.fixture
def bob(visitor, ann):
    return visitor().sign_up("Bob")


@pytest.fixture
def later(monkeypatch):
    """Stops the clock, and moves it on at each call."""
    clock = [datetime.now(UTC)]
    monkeypatch.setattr(attempts, "now", lambda: clock[-1])
    return lambda **span: clock.append(clock[-1] + timedelta(**span))


@pytest.fixture
def outbox(app, monkeypatch):
    """Each mail's address and text."""
    sent = []
    app.state.settings = Settings(smtp_host="127.0.0.1", mail_from="site@example.org")
    monkeypatch.setattr(mail, "send", lambda settings, to, subject, text: sent.append((to, text)))
    return sent
