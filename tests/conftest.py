import os

import pytest

from app.db.database import Database
from app.db.migrate import migrate
from app.library.catalogue import Library
from tests.support.postgres import Postgres, find_programs
from tests.support.server import OWN_SETTINGS, find_chromium

NO_POSTGRES = "PostgreSQL was not found (initdb on the PATH or under /usr/lib/postgresql), so its tests did not run."
NO_CHROMIUM = "Chromium was not found (on the PATH or in $CHROMIUM), so the browser tests did not run."


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_configure(config):
    config.pluginmanager.register(Skips(config.getoption("--no-skips")))


class Skips:
    """Ends the run by saying what did not run. Under xdist the workers' reports reach it in the main process."""

    def __init__(self, forbidden):
        self.forbidden, self.reasons = forbidden, []

    def pytest_runtest_logreport(self, report):
        if report.skipped and not hasattr(report, "wasxfail"):
            self.reasons.append(report.longrepr[2].removeprefix("Skipped: "))

    pytest_collectreport = pytest_runtest_logreport

    def pytest_sessionfinish(self, session):
        if self.forbidden and self.reasons and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter):
        result = yield
        if self.reasons:
            terminalreporter.section("not everything was tested", yellow=True)
            for reason in dict.fromkeys(self.reasons):
                terminalreporter.line(reason)
            if self.forbidden:
                terminalreporter.line("With --no-skips, that fails the run.", red=True)
        return result


@pytest.fixture(scope="session", autouse=True)
def _without_the_developers_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.upper() in OWN_SETTINGS]:
            patch.delenv(name)
        patch.setenv("SANDTABLE_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        # Most tests share one database and one client's name, so their games would be counted together.
        patch.setenv("SANDTABLE_GAMES_AN_HOUR", "0")
        patch.setenv("SANDTABLE_IMPORTS_AN_HOUR", "0")
        yield


@pytest.fixture(scope="session")
def library():
    return Library()


@pytest.fixture(scope="session")
def sqlite(tmp_path_factory):
    """One migrated database for the tests that do not care which kind it is. Each makes its own games."""
    database = Database(f"sqlite:///{tmp_path_factory.mktemp('sqlite') / 'test.db'}")
    migrate(database)
    yield database
    database.close()


@pytest.fixture(scope="session")
def postgres():
    with Postgres(find_programs() or pytest.skip(NO_POSTGRES)) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'test.db'}"
    else:
        with request.getfixturevalue("postgres").fresh_database() as url:
            yield url


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    migrate(database)
    yield database
    database.close()


@pytest.fixture(scope="session")
def chromium():
    """The path of the system's browser."""
    return find_chromium() or pytest.skip(NO_CHROMIUM)
