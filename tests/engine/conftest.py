import pytest

from tests.support import toy


@pytest.fixture
def improvise(monkeypatch):
    """Makes a function into the step that a toy game starts at."""

    def start(script, **fields):
        monkeypatch.setattr(toy, "script", script)
        return toy.Toy(toy.Improvised(), **fields)

    return start
