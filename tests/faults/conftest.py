from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from app.db.database import Database
from app.resolver.door import Resolver
from tests.conftest import NO_POSTGRES
from tests.support.postgres import Postgres, find_programs
from tests.support.server import Served

pytest.register_assert_rewrite("tests.faults.audit", "tests.faults.club")


@pytest.fixture
def durable():
    """A PostgreSQL of the test's own, which it may crash."""
    with Postgres(find_programs() or pytest.skip(NO_POSTGRES), durable=True) as server:
        yield server


@pytest.fixture
def replicas(durable, tmp_path):
    def start(name):
        settings = {"SANDTABLE_LAB_JOBS": "1", "SANDTABLE_LOG_LEVEL": "warning"}
        return stack.enter_context(Served(tmp_path / name, durable.url("postgres"), **settings))

    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        yield list(pool.map(start, "ab"))


@pytest.fixture
def resolver(durable, replicas, library):
    """The test's own way into the replicas' database. It runs no worker."""
    with closing(Database(durable.url("postgres"))) as database:
        yield Resolver(database, library)
