import pytest

from tests.clubs.people import Club
from tests.support.api import client_for


@pytest.fixture(scope="session")
def client(sqlite, library):
    with client_for(sqlite, library) as client:
        yield client


@pytest.fixture
def club(client):
    return Club(client)
