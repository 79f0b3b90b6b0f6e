from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from app.accounts import passwords
from app.db.database import Database
from app.db.migrate import migrate
from app.notices import mail
from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings
from app.site import Site
from tests.permissions.asking import Watched
from tests.permissions.snapshots import Snapshot
from tests.permissions.world import World


@pytest.fixture(scope="module")
def world(tmp_path_factory, library):
    settings, outbox = Settings(smtp_host="127.0.0.1", mail_from="site@example.org"), []
    database = Database(f"sqlite:///{tmp_path_factory.mktemp('permissions') / 'site.db'}")
    migrate(database)
    resolver = Resolver(database, library)
    app = Watched(create_app(settings, resolver))
    client = TestClient(app, follow_redirects=False, raise_server_exceptions=False, headers={"Accept-Encoding": ""})
    with closing(database), pytest.MonkeyPatch.context() as patch, client:
        patch.setattr(passwords, "HASHER", PasswordHash([Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)]))
        patch.setattr(mail, "deliver", lambda settings, to, message: outbox.append(message))
        yield World(client, Site(settings, resolver, str(client.base_url)), outbox)


@pytest.fixture(scope="module")
def as_built(world):
    with closing(Snapshot(world.site.resolver.database.file)) as snapshot:
        yield snapshot


@pytest.fixture
def snapshot(as_built):
    yield as_built
    as_built.restore()
