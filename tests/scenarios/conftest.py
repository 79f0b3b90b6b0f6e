import pytest

from tests.support.api import client_for


@pytest.fixture(scope="session")
def client(sqlite, library):
    return client_for(sqlite, library)
