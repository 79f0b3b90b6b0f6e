"""No request that schemathesis makes from our OpenAPI document gets a 500.

SANDTABLE_SOAK=N makes N times as many, afresh each run, adds every boundary value, and does it on PostgreSQL too.
With -s it prints how many were sent.
"""

import json
import os
import re
from contextlib import ExitStack, closing
from dataclasses import replace
from random import Random

import psycopg
import pytest
import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, Phase, settings
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from app.accounts import passwords
from app.db.database import Database
from app.db.migrate import migrate
from app.engine.dice import Seed
from app.notices import mail, webhooks
from app.resolver import sitting
from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings
from app.site import Site
from tests.permissions.asking import Watched
from tests.permissions.snapshots import Snapshot
from tests.permissions.world import World
from tests.support.probing import NUMBERS, TEXTS, Prober, named, spoiled

SOAK = int(os.environ.get("SANDTABLE_SOAK", "1"))
DOCUMENT = create_app(Settings(), resolver=None).openapi()
OPERATIONS = [(method.upper(), route) for route, methods in DOCUMENT["paths"].items() for method in methods]
PHASES = {"coverage": {"enabled": SOAK > 1, "unexpected-methods": []}}
schema = schemathesis.openapi.from_dict(
    DOCUMENT, config=schemathesis.Config.from_dict({"generation": {"mode": "all"}, "phases": PHASES})
)


class PostgresSnapshot:
    def __init__(self, url):
        self.connection = psycopg.connect(url, autocommit=True)
        tables = self.connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        # So that the tables can be emptied and filled in any order.
        self.connection.execute("SET session_replication_role = replica")
        self.script = ""
        for (table,) in tables:
            self.connection.execute(f"CREATE TEMPORARY TABLE was_{table} AS TABLE {table}")
            self.script += f"DELETE FROM {table}; INSERT INTO {table} TABLE was_{table};"

    def restore(self):
        self.connection.execute(self.script)

    def close(self):
        self.connection.close()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"] if SOAK > 1 else ["sqlite"])
def prober(request, tmp_path_factory, library):
    with ExitStack() as stack:
        url = f"sqlite:///{tmp_path_factory.mktemp('schemathesis') / 'site.db'}"
        if request.param == "postgresql":
            url = stack.enter_context(request.getfixturevalue("postgres").fresh_database())
        database = stack.enter_context(closing(Database(url)))
        migrate(database)
        patch, outbox = stack.enter_context(pytest.MonkeyPatch.context()), []
        patch.setattr(passwords, "HASHER", PasswordHash([Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)]))
        patch.setattr(mail, "deliver", lambda settings, to, message: outbox.append(message))
        patch.setattr(webhooks, "deliver", lambda settings, service, ids, message: outbox.append(message))
        patch.setattr(sitting, "fresh_seed", lambda: Seed.of(bytes(32)))
        chosen, resolver = Settings(smtp_host="127.0.0.1", mail_from="site@example.org"), Resolver(database, library)
        client = stack.enter_context(TestClient(Watched(create_app(chosen, resolver)), follow_redirects=False))
        prober = Prober(World(client, Site(chosen, resolver, str(client.base_url)), outbox), DOCUMENT)
        snapshot = stack.enter_context(closing(Snapshot(database.file) if database.file else PostgresSnapshot(url)))
        prober.restore = snapshot.restore
        yield prober
    statuses = dict(sorted(prober.statuses.items()))
    print(f"\n{request.param}: {len(OPERATIONS)} operations, {prober.statuses.total()} requests, {statuses}")


def test_every_operation_is_reached(prober):
    """Or the test below might meet nothing but closed doors."""
    closed = []
    for method, route in OPERATIONS:
        prober.prepare(method, route)
        if not any(prober.probe(start).is_success for start in prober.starts(method, route)):
            closed.append(f"{method} {route}")
    assert closed == []


@schema.parametrize()
@settings(
    max_examples=4 * SOAK,
    derandomize=SOAK == 1,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
def test_no_request_gets_a_500(prober, case):
    body = case.body if case.media_type else None
    if isinstance(body, str) and case.media_type != "application/json":
        body = body.encode(errors="surrogatepass")
    elif not _is_json(body):
        body = getattr(body, "data", body if isinstance(body, bytes) else None)
    ids, query = case.path_parameters or {}, case.query or {}
    random = Random(ascii((case.operation.label, ids, query, body)))
    starts = prober.starts(case.operation.method.upper(), case.operation.path)

    start = random.choice(starts)
    headers = {key: each for key, each in (case.headers or {}).items() if re.fullmatch("[ -~]*", str(each))}
    headers = {key: str(each) for key, each in headers.items() if key.lower() != "authorization"} | start.headers
    query, body = named(query, start.names, random), named(body, start.names, random)
    prober.probe(replace(start, headers=headers, query=query, body=body))

    if start.ids:
        name = random.choice(list(start.ids))
        wrong = random.choice((ids.get(name, ""), random.choice(TEXTS + NUMBERS)))
        prober.probe(replace(start, ids=start.ids | {name: wrong}))

    # The document cannot say what an action, an edit or a file holds, so good ones are spoiled.
    for start in (random.choice(starts) for _ in range(2)):
        if start.body:
            prober.probe(replace(start, body=spoiled(start.body, random)))


def _is_json(value):
    try:
        return bool(json.dumps(value))
    except TypeError:
        return False
