import pytest

from tests.support.api import ApiGame, client_for, fix_seeds


@pytest.fixture(autouse=True)
def _fixed_seeds(monkeypatch):
    fix_seeds(monkeypatch)


@pytest.fixture(scope="session")
def client(sqlite, library):
    with client_for(sqlite, library) as client:
        yield client


@pytest.fixture
def game(client):
    """Powick Bridge with a referee, and the Royalists to move."""
    return ApiGame(client, referee=True).sit_down()
