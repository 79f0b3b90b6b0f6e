import pytest

from tests.support.api import fix_seeds


@pytest.fixture(autouse=True)
def _fixed_seeds(monkeypatch):
    fix_seeds(monkeypatch)
