import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import Person
from tests.support.server import Served


# Playwright keeps an event loop running while it is open, so it must close before other tests start theirs.
@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with Served(tmp_path_factory.mktemp("site")) as served:
        yield served


@pytest.fixture
def person(browser, server):
    """Makes a new browser context at each call, and fails the test on an error in any of them or in the server."""
    people, logged = [], len(server.output)

    def arrive(phone=False, at=server):
        people.append(Person(browser, at.url, phone))
        return people[-1]

    yield arrive
    errors = [error for each in people for error in each.errors]
    for each in people:
        each.context.close()
    assert not errors
    assert "Traceback" not in server.output[logged:]


@pytest.fixture
def alone(person):
    """Both sides of Powick Bridge at one screen, the Royalists to move."""
    return person().start(parliament="me").at_the_table()


@pytest.fixture
def rivals(person):
    """The Royalists, who are to move, and Parliament."""
    host = person().start()
    guest = person().join(host.link("parliament"), "Nat")
    return host.go_to_the_battle(), guest
