"""Cookies, links and who is let in."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from app import web
from app.server import create_app
from app.settings import Settings
from app.site import REACHING_A_FRIEND
from tests.web.visitors import Visitor, message

PAGES = iter_route_contexts([*web.busiest.routes, *web.router.routes])
ROUTES = [(method, route.path) for route in PAGES for method in route.methods]
POSTS = [path for method, path in ROUTES if method == "POST"]
GAME_ROUTES = [(method, path) for method, path in ROUTES if path.startswith("/games/")]
# Enough for every form to be well formed, so that only the seat is in question.
EVERY_FIELD = {
    "acting": "royalists",
    "version": "royalists.1",
    "action": '{"type": "concede"}',
    "text": "Hello",
    "type": "end_game",
    "proposal": "1",
    "approve": "true",
    "which": "parliament",
    "kind": "recovery",
    "device": "x",
    "autopilot": "all",
}


def filled(path, **known):
    """Any other part is made up: the refusal comes before it is looked for."""
    made_up = {"document": "1" * 32}
    return re.sub(r"\{(\w+):?(\w*)\}", lambda part: known.get(part[1], made_up.get(part[2], "1")), path)


def test_the_route_table_is_read():
    assert {"/new", "/join/{link}", "/games/{game_id}/orders"} <= set(POSTS)
    assert ("GET", "/games/{game_id}/stream") in GAME_ROUTES


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_kept_from_scripts_and_other_sites(app, scheme):
    reply = Visitor(app, f"{scheme}://testserver").post(
        "/play", data={"scenario": "powick-bridge"}, follow_redirects=False
    )
    flags = reply.headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=lax"} <= set(flags)
    assert ("secure" in flags) == (scheme == "https")


def test_opening_a_link_changes_nothing_and_claiming_it_spends_it(visitor, resolver):
    host, guest = visitor().start(royalists="me"), visitor()
    link, before = host.link("parliament"), resolver.match(host.game_id).revision
    assert "Take this seat" in guest.read(link).source
    assert not guest.cookies
    assert resolver.match(host.game_id).revision == before
    assert guest.enter(link).page()["state"].attrs["data-seat"] == "parliament"
    for late in (visitor().get(link), visitor().post(link)):
        assert late.status_code == 404
        assert "used or replaced" in message(late)


def test_one_browser_lists_all_its_games_and_no_others(visitor):
    player, host = visitor(), visitor().start(royalists="me")
    visitor().start(royalists="me")
    games = {
        player.start(royalists="me").game,
        player.enter("/play", {"scenario": "marston-moor"}).game,
        player.enter(host.link("parliament")).game,
    }
    assert {path for path in player.read("/").values("href") if path.startswith("/games/")} == games


def test_a_device_is_added_and_dropped(visitor):
    desk = visitor().start(royalists="me")
    desk.do("/seats/renew", kind="device_link")
    phone = visitor().enter(desk.field("Link for another device"))
    assert phone.page()["state"].attrs["data-seat"] == "royalists"
    (button,) = desk.page("/seats").having("name", "device")
    desk.do("/seats/drop", device=button.attrs["value"])
    assert phone.get(phone.game).status_code == 401


def test_a_reissued_seat_shuts_out_its_holder(seated, visitor):
    people = seated()
    people["referee"].do("/seats/reissue", which="parliament")
    assert people["parliament"].get(people["parliament"].game).status_code == 401
    assert visitor().enter(people["referee"].link("parliament")).page()["state"].attrs["data-seat"] == "parliament"


@pytest.mark.parametrize("source", [{"Sec-Fetch-Site": "cross-site"}, {"Origin": "https://elsewhere.example"}])
@pytest.mark.parametrize("path", POSTS)
def test_a_post_from_another_site_is_refused(visitor, resolver, path, source):
    host = visitor().start(royalists="me")
    token = host.link("parliament").rpartition("/")[2]
    before = resolver.match(host.game_id).revision
    reply = host.post(filled(path, game_id=host.game_id, link=token), data=EVERY_FIELD, headers=source)
    assert reply.status_code == 403
    assert "another site" in message(reply)
    assert resolver.match(host.game_id).revision == before


@pytest.mark.parametrize(("method", "path"), GAME_ROUTES)
def test_a_stranger_is_refused(visitor, resolver, method, path):
    host = visitor().start(royalists="me")
    before = resolver.match(host.game_id).revision
    for stranger in (visitor(), visitor().start(royalists="me")):
        fields = EVERY_FIELD if method == "POST" else None
        reply = stranger.request(method, filled(path, game_id=host.game_id), params={"entry": 1}, data=fields)
        assert reply.status_code == 401
        assert "no seat" in message(reply)
    assert resolver.match(host.game_id).revision == before


def test_public_url_builds_every_link(resolver):
    host = Visitor(create_app(Settings(public_url="https://games.example.org"), resolver), "http://localhost")
    host.start(royalists="me", referee="friend").do("/seats/renew", kind="device_link")
    seats = host.page("/seats").source
    assert re.findall(r'value="([^"]*)/join/', seats) == ["https://games.example.org"] * 4
    assert REACHING_A_FRIEND not in seats


@pytest.mark.parametrize(("host", "warned"), [("127.0.0.1:8000", True), ("localhost", True), ("club.example", False)])
def test_a_loopback_link_says_how_to_reach_a_friend(app, host, warned):
    player = Visitor(app, f"http://{host}").start(royalists="me")
    assert player.link("parliament").startswith(f"http://{host}/join/")
    assert (REACHING_A_FRIEND in player.page("/seats").source) == warned
