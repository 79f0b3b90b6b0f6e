"""The limits, the headers, and what is believed of a proxy."""

import re
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pydantic
import pytest
from fastapi.testclient import TestClient

from app.accounts import attempts
from app.paths import TEMPLATES
from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings
from tests.hosting.test_logs import once
from tests.support.api import ApiGame, refused
from tests.support.server import PATIENCE, Served

POWICK = {"scenario": "powick-bridge"}


def site(database, library, address="192.0.2.1", **settings):
    return TestClient(create_app(Settings(**settings), Resolver(database, library)), client=(address, 1))


@pytest.fixture(autouse=True)
def _as_a_site_has_them(monkeypatch):
    monkeypatch.delenv("SANDTABLE_GAMES_AN_HOUR")
    monkeypatch.delenv("SANDTABLE_IMPORTS_AN_HOUR")


def test_replicas_count_a_clients_new_games_together_for_an_hour(database, library, monkeypatch):
    one, other = (site(database, library, games_an_hour=2, imports_an_hour=1) for _ in range(2))
    game = ApiGame(one, referee=True)
    assert other.get("/new").status_code == 200
    assert other.post("/play", data=POWICK, follow_redirects=False).status_code == 303
    reply = one.post("/api/v1/games", json=POWICK)
    assert "2 new games an hour" in refused(reply, 429)["detail"] and 3_000 < int(reply.headers["Retry-After"]) <= 3_600
    page = other.post("/new", data=POWICK)
    assert page.status_code == 429 and "2 new games an hour" in page.text and "Retry-After" in page.headers

    assert game.follow_hint()
    ApiGame(one, document=(export := game.get("referee", "/export")))
    assert "imports an hour" in refused(other.post("/api/v1/games/import", json=export), 429)["detail"]
    assert other.post("/import", files={"file": b"{}"}).status_code == 429
    ApiGame(site(database, library, "192.0.2.2", games_an_hour=2))
    later = attempts.now() + timedelta(hours=1)
    monkeypatch.setattr(attempts, "now", lambda: later)
    ApiGame(one)


@pytest.mark.parametrize(("path", "setting", "unit"), [("", "body_kb", 1024), ("/import", "import_mb", 1024**2)])
def test_a_bodys_limit_is_a_setting(sqlite, library, path, setting, unit):
    limited, url = site(sqlite, library, **{setting: 1}), f"/api/v1/games{path}"
    refused(limited.post(url, content=b" " * unit), 422)
    assert f"{unit // 1024:,} kB" in refused(limited.post(url, content=b" " * (unit + 1)), 413)["detail"]
    refused(site(sqlite, library, **{setting: 0}).post(url, content=b" " * (unit + 70_000)), 422)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = {"SANDTABLE_STREAMS": "3", "SANDTABLE_CLIENT_STREAMS": "2", "SANDTABLE_LOG_FORMAT": "plain"}
    with Served(tmp_path_factory.mktemp("site"), **limits) as served:
        yield served


def visitor(server, **headers):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE, headers=headers)


def test_streams_are_limited_for_a_client_and_for_the_process(server):
    with visitor(server) as client, ExitStack() as streams:
        game = ApiGame(client)

        def listen(address):
            headers = game.bearer("spectator") | {"X-Forwarded-For": address}
            return streams.enter_context(client.stream("GET", f"{game.url}/events", headers=headers))

        def why(reply):
            reply.read()
            assert reply.headers["Retry-After"] == "5"
            return refused(reply, 429)["detail"]

        first, second = listen("2001:db8::1"), listen("2001:db8::2")
        assert (first.status_code, second.status_code, first.headers["X-Accel-Buffering"]) == (200, 200, "no")
        assert "Your address is at its limit of 2" in why(listen("2001:db8::3"))
        assert listen("192.0.2.1").status_code == 200
        assert "This server is at its limit of 3" in why(listen("192.0.2.2"))
        assert game.follow_hint()
        first.close()
        once(lambda: listen("2001:db8::3").status_code == 200)


def through_a_proxy(server):
    with visitor(server, **{"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.66, 192.0.2.7"}) as client:
        reply = client.post("/play", data=POWICK)
    line = once(lambda: re.search(r"request method=POST route=/play status=303 ms=\S+ client=(\S+)", server.output))
    return line[1], "Secure" in reply.headers["Set-Cookie"], reply.headers.get("Strict-Transport-Security")


def test_a_trusted_proxy_says_who_came_and_how(server):
    assert through_a_proxy(server) == ("192.0.2.7", True, f"max-age={180 * 86_400}")


def test_nobody_else_is_believed(tmp_path):
    with Served(tmp_path, SANDTABLE_TRUSTED_PROXIES="192.0.2.0/24", SANDTABLE_LOG_FORMAT="plain") as server:
        assert through_a_proxy(server) == ("127.0.0.1", False, None)


def test_hsts_follows_the_public_address_too(sqlite, library):
    client = site(sqlite, library, public_url="https://club.test", hsts_days=0)
    assert client.get("/healthz", headers={"Host": "club.test"}).headers["Strict-Transport-Security"] == "max-age=0"
    assert "Strict-Transport-Security" not in client.get("/healthz").headers


def test_a_mistyped_proxy_stops_the_start():
    assert Settings(trusted_proxies="none").trusted_proxies == ()
    with pytest.raises(pydantic.ValidationError, match="addresses or networks"):
        Settings(trusted_proxies="10.0.0.5, nginx")


def test_no_template_needs_what_the_policy_forbids():
    forbidden = re.compile(r"<script(?![^>]*\bsrc=)|<style|\son[a-z]+=\"|hx-on|\bjs:|javascript:|hx-trigger=\"[^\"]*\[")
    assert [path.name for path in TEMPLATES.rglob("*.html") if forbidden.search(path.read_text())] == []
