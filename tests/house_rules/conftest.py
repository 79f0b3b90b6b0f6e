import pytest

from tests.support.api import client_for
from tests.web.visitors import Visitor


@pytest.fixture(scope="session")
def client(sqlite, library):
    with client_for(sqlite, library) as client:
        yield client


@pytest.fixture
def visitor(client):
    return Visitor(client.app)
