import logging

import pytest

from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings
from tests.web.visitors import Visitor


@pytest.fixture(scope="session")
def resolver(sqlite, library):
    return Resolver(sqlite, library)


@pytest.fixture(scope="session")
def app(resolver):
    return create_app(Settings(), resolver)


@pytest.fixture(scope="session")
def visitor(app):
    """Makes a new browser at each call."""
    return lambda: Visitor(app)


@pytest.fixture(scope="session")
def seated(visitor, library):
    """Starts a game with a browser in every seat, and gives them by seat."""

    def seat_everyone(scenario="powick-bridge", fields=None, referee=True, name=""):
        first, second = (side.id for side in library.scenario(scenario)[1].sides)
        who = {first: "me", "referee": "friend" if referee else "none"}
        host = visitor().start(scenario, {"name": name} | (fields or {}), **who)
        others = [second, "spectator", *["referee"] * referee]
        return {first: host} | {seat: visitor().enter(host.link(seat), {"name": name}) for seat in others}

    return seat_everyone


@pytest.fixture(autouse=True)
def _no_fault_is_logged(request, caplog):
    """The battle page survives a fault by logging it, so a 200 alone proves little."""
    yield
    if "faults" not in request.fixturenames:
        assert not [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


@pytest.fixture
def faults(caplog):
    return caplog
