import pytest

from tests.support.api import fix_seeds
from tests.support.table import Table


@pytest.fixture(autouse=True)
def _fixed_seeds(monkeypatch):
    fix_seeds(monkeypatch)


@pytest.fixture
def start(sqlite, library):
    """A game in which every token has been used, except a computer's. At Powick Bridge the Royalists move first."""

    def start(scenario="powick-bridge", **wanted):
        table = Table(sqlite, library, scenario, **wanted)
        for seat in table.tokens:
            if seat not in wanted.get("computer", ()):
                table.visit(seat)
        return table

    return start
