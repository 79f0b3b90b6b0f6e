"""Every route, as each person, against the table in routes.txt."""

from contextlib import closing, nullcontext

import pytest
from fastapi import APIRouter, FastAPI

from tests.permissions.asking import credentials, faults, filled, send
from tests.permissions.lines import LINES, PEOPLE, SUCCESSES, TABLE, routes_of, unlisted
from tests.permissions.snapshots import Snapshot
from tests.permissions.world import SECRETS

HOW_TO_ADD = f"""Add a line to tests/permissions/{TABLE.name} for each of these routes.
In place of each ?, say what should come of it for: {", ".join(PEOPLE)}.
That is ok (succeeds and changes nothing), did (changes something), own (but not the owner's), 401, 403 or 404.
Then give a request with which somebody succeeds, such as  form: {{name: Pikes}}  or  json: {{days: 2}}
The head of that file says the rest.
"""


@pytest.fixture(scope="module")
def routes(world):
    return routes_of(world.client.app.app)


def test_every_route_is_in_the_table(world):
    if missing := unlisted(world.client.app.app):
        pytest.fail("\n".join([HOW_TO_ADD, *(f"{route}  {'?   ' * len(PEOPLE)}" for route in missing)]), pytrace=False)


def test_a_new_page_method_or_mount_is_missed():
    app, outer, inner = FastAPI(), APIRouter(include_in_schema=False), APIRouter(prefix="/games/{game_id}")
    inner.add_api_route("/log", lambda: None, methods=["GET", "DELETE"])
    inner.add_api_route("/weather", lambda: None)
    outer.include_router(inner)
    app.include_router(outer)
    app.mount("/files", FastAPI())
    assert {"DELETE /games/{game_id}/log", "GET /games/{game_id}/weather", "GET /files/{path}"} <= set(unlisted(app))
    assert "GET /games/{game_id}/log" not in unlisted(app)


@pytest.mark.parametrize("line", LINES, ids=lambda line: f"{line.route}:{line.number}")
def test_route(world, routes, snapshot, line):
    assert line.route in routes, f"The app has no such route. Mend or remove {TABLE.name}:{line.number}."
    found = []
    with _prepared(world, line) or nullcontext(snapshot) as before:
        for person in PEOPLE:
            reply = send(world, line, person)
            assert routes[line.route] in (None, world.client.app.endpoint), "Another route answered, or none."
            found += [f"The {person} {fault}" for fault in faults(world, line, person, reply, *before.changes())]
            before.restore()
    if found:
        pytest.fail("\n".join([f"{TABLE.name}:{line.number}: {line.route}", *found]), pytrace=False)


def _prepared(world, line):
    if route := line.request.get("first"):
        first = next(each for each in LINES if each.route == route)
        for person in (each for each in PEOPLE if first.outcomes[each] in SUCCESSES):
            send(world, first, person)
        return closing(Snapshot(world.site.resolver.database.file))
    return None


@pytest.mark.parametrize("secret", SECRETS.values(), ids=SECRETS)
def test_each_secret_is_there_to_be_found(world, snapshot, secret):
    path = filled(secret.shown_at, world, "owner")
    assert filled(secret.text, world, "owner") in world.client.get(path, headers=credentials(world, "owner", path)).text
