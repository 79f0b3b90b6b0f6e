"""Seats on accounts, games' names, and the lists of a person's games."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from app.db import keys
from app.resolver import creation, holding, lists
from app.resolver.creation import NewGame
from app.resolver.door import Resolver
from app.resolver.seating import Browser
from app.site import SIGN_IN_COOKIE
from app.web.lists import waited
from tests.support.accounts import sign_up
from tests.web.visitors import message


@pytest.fixture
def ann(sqlite):
    return sign_up(sqlite, "Ann")


@pytest.fixture
def at(visitor):
    """A browser with nothing but a sign-in, at a game."""

    def arrive(person, game=None):
        browser = person.on(visitor())
        browser.game = game
        return browser

    return arrive


def log_of(browser):
    return browser.page("/log")["lines"].text


def listed(browser, path="/games", **query):
    """The text of each game in the list, by its address."""
    links = browser.read(path, **query).having("href")
    return {each.attrs["href"]: each.text for each in links if re.fullmatch(r"/games/\w+", each.attrs["href"])}


def test_a_game_started_when_signed_in_follows_the_account_and_not_the_browser(at, ann):
    laptop = at(ann).start(fields={"name": "Someone else"}, royalists="me")
    phone = at(ann, laptop.game)
    assert phone.page()["state"].attrs["data-seat"] == "royalists"
    assert "The Royalists seat was claimed by Ann." in log_of(phone)
    assert not laptop.page("/seats").having("aria-label", "Recovery code")
    assert "needs no code" in message(laptop.submit("/seats/renew", kind="recovery"))
    laptop.cookies.delete(SIGN_IN_COOKIE)
    assert laptop.get(laptop.game).status_code == 401
    assert not listed(laptop)


def test_joining_and_importing_when_signed_in_go_to_the_account(visitor, at, ann):
    host = visitor().start(referee="me")
    link = host.link("parliament")
    at(ann).enter(link)
    assert at(ann, host.game).page()["state"].attrs["data-seat"] == "parliament"
    assert visitor().post(link).status_code == 404
    imported = at(ann).enter("/import", files={"file": host.get(f"{host.game}/export").content})
    assert set(listed(at(ann))) == {host.game, imported.game}


@pytest.mark.parametrize("real_table", [False, True])
def test_every_page_works_on_a_sign_in_alone(resolver, at, ann, real_table):
    match = creation.create(resolver, NewGame(scenario="powick-bridge", referee=True, real_table=real_table)).match
    with resolver.locked(match.id) as sitting:
        holding.appoint(sitting, "royalists", ann.account)
    browser = at(ann, f"/games/{match.id}")
    for path in ("", "/table", "/log", "/seats", "/console", "/standing", "/report", *["/screen"] * real_table):
        assert "recovery code</a>" not in browser.page(path).source
    browser.do("/talk", text="Good evening")
    browser.do("/seats/reissue", which="spectator")
    assert "/join/" in browser.link("spectator")
    assert list(browser.cookies) == [SIGN_IN_COOKIE]


def test_a_browsers_seat_moves_to_an_account_in_public_and_its_code_dies(visitor, seated, at, ann):
    seats = seated(name="Nan", referee=False)
    mine, code = seats["royalists"], seats["royalists"].field("Recovery code")
    assert mine.submit("/seats/account").status_code == 401
    ann.on(mine).do("/seats/account")
    assert "Nan (Royalists) added the seat to the account of Ann." in log_of(seats["spectator"])
    assert at(ann, mine.game).page()["state"].attrs["data-seat"] == "royalists"
    assert visitor().post("/recover", data={"code": code}).status_code == 404
    mine.cookies.delete(SIGN_IN_COOKIE)
    assert mine.get(mine.game).status_code == 401


def test_a_seat_is_on_one_account_whose_owner_can_drop_its_other_devices(resolver, sqlite, visitor, at, ann):
    laptop, bob = visitor().start(royalists="me"), sign_up(sqlite, "Bob")
    laptop.do("/seats/renew", kind="device_link")
    tablet = visitor().enter(laptop.field("Link for another device"))
    assert holding.adopt(resolver, laptop.cookies["sandtable"], ann.account) == 1
    assert holding.adopt(resolver, tablet.cookies["sandtable"], bob.account) == 0
    assert bob.on(tablet).submit("/seats/account").status_code == 403
    owner = at(ann, laptop.game)
    owner.do("/seats/drop", device=owner.page("/seats").having("name", "device")[0].attrs["value"])
    assert tablet.get(tablet.game).status_code == 401
    with sqlite.reading() as connection:
        assert not keys.of_seat(connection, laptop.game_id, "royalists", "recovery")


def test_a_recovery_code_entered_when_signed_in_puts_the_seat_on_the_account(visitor, at, ann):
    lost = visitor().start(royalists="me")
    at(ann).enter("/recover", {"code": lost.field("Recovery code")})
    assert "added the seat to the account of Ann" in log_of(at(ann, lost.game))
    assert lost.get(lost.game).status_code == 401


def test_a_name_shows_everywhere_and_survives_an_export(visitor, seated):
    seats = seated(fields={"game_name": "  <b>Grudge</b>   match "})
    player, referee = seats["parliament"], seats["referee"]
    assert "<b>Grudge</b> match" in listed(player)[player.game]
    player.do("/name", name="The return")
    assert "Parliamentarians named the game “The return”." in log_of(seats["spectator"])
    assert "The return" in listed(referee)[player.game]
    assert player.get(f"{player.game}/report.md").text.startswith("# The return\n")
    copy = visitor().enter("/import", files={"file": referee.get(f"{referee.game}/export").content})
    assert [each.text for each in copy.page().elements if each.tag == "h1"] == ["The return"]

    assert seats["spectator"].submit("/name", name="Mine").status_code == 403
    assert [player.submit("/name", name=bad).status_code for bad in ("x" * 121, "a\0b")] == [422, 422]
    referee.do("/name", name="")
    assert "Powick Bridge" in listed(player)[player.game]


def test_the_home_page_puts_games_that_wait_on_me_first_and_names_the_opponent(visitor, at, ann):
    me = visitor().start(fields={"game_name": "Owed"}, royalists="me")
    owed, link = me.game, me.link("parliament")
    visitor().enter(link, {"name": "Nat"})
    waiting = ann.on(me).start(fields={"game_name": "Later"}, parliament="me").game
    assert list(listed(me, "/").items()) == [
        (owed, "Owed as Royalists, against Nat Your move, turn 1 (for under a minute)"),
        (
            waiting,
            "Later as Parliamentarians, against Royalists (not claimed yet) Their move, turn 1 (for under a minute)",
        ),
    ]
    home = me.read("/").source
    assert home.index(owed) < home.index('class="hero"')
    assert list(listed(at(ann))) == [waiting]


def test_an_archive_is_one_persons_and_never_hides_a_game_that_waits_on_them(resolver, seated, at, ann):
    seats = seated(referee=False)
    mover, other, game = seats["royalists"], seats["parliament"], seats["royalists"].game
    revision = resolver.match(mover.game_id).revision
    other.do("/archive", archived=True)
    assert not listed(other) and list(listed(other, archived=True)) == [game]
    assert "archived" not in listed(mover)[game]
    mover.do("/archive", archived=True)
    assert "archived" in listed(mover)[game]
    assert resolver.match(mover.game_id).revision == revision

    holding.adopt(resolver, other.cookies["sandtable"], ann.account)
    assert not listed(at(ann))
    at(ann, game).do("/archive", archived=False)
    assert list(listed(at(ann))) == [game]


def test_lists_are_paged_on_either_database(database, library, monkeypatch):
    monkeypatch.setattr(lists, "GAMES_A_PAGE", 2)
    resolver, me = Resolver(database, library), sign_up(database).account
    for name, seat in [("owed", "royalists"), ("older", "parliament"), ("newer", "parliament")]:
        creation.create(resolver, NewGame(scenario="powick-bridge", name=name, mine=[seat]), Browser.of_program(me))
    pages = [lists.games_of(resolver, None, me, page=number) for number in (1, 2, 3)]
    assert [([game.name for game in each.games], each.more) for each in pages] == [
        (["owed", "newer"], True),
        (["older"], False),
        ([], False),
    ]
    assert all(game.waiting_since for game in pages[0].games)


@pytest.mark.parametrize(
    ("seconds", "words"), [(-5, "under a minute"), (60, "1 minute"), (7199, "1 hour"), (3 * 86_400, "3 days")]
)
def test_a_wait_is_told_in_its_largest_whole_unit(seconds, words):
    now = datetime(2025, 1, 9, tzinfo=UTC)
    assert waited(now - timedelta(seconds=seconds), now) == words


def test_an_account_starts_joins_names_lists_and_archives_through_the_api(visitor, sqlite, ann):
    client, bob = visitor(), sign_up(sqlite, "Bob")
    wanted = {"scenario": "powick-bridge", "name": "By post", "mine": ["royalists"]}
    assert client.post("/api/v1/games", json=wanted).status_code == 401
    created = client.post("/api/v1/games", json=wanted, headers=ann.bearer).json()
    game, tokens = f"/api/v1/games/{created['id']}", {seat["id"]: seat["token"] for seat in created["seats"]}
    by_token = {"Authorization": f"Bearer {tokens['parliament']}"}
    assert client.put(f"{game}/archived", json={"archived": True}, headers=by_token).status_code == 401

    def join(path, seat):
        return client.post(f"{path}/seats", json={"token": tokens[seat]}, headers=bob.bearer)

    assert [join(game, "royalists").status_code, join("/api/v1/games/other", "parliament").status_code] == [404, 404]
    joined = join(game, "parliament").json()
    assert (joined["seat"], joined["name"], joined["origin"]) == ("parliament", "By post", "Started through the API")
    assert client.get(game, headers=by_token).status_code == 401
    assert client.get(game, params={"seat": "royalists"}, headers=bob.bearer).status_code == 401

    client.put(f"{game}/name", json={"name": "Renamed"}, headers=bob.bearer)
    client.put(f"{game}/archived", json={"archived": True}, headers=bob.bearer)
    [mine] = client.get("/api/v1/games", headers=ann.bearer).json()["games"]
    assert (mine["name"], mine["opponents"], mine["my_move"], mine["archived"]) == ("Renamed", ["Bob"], True, False)
    assert client.get("/api/v1/games", headers=bob.bearer).json() == {"games": [], "next": None}
    assert len(client.get("/api/v1/games?archived=true", headers=bob.bearer).json()["games"]) == 1
    assert client.get("/api/v1/games").status_code == 401
    assert client.get(f"/api/v1/games?page={10**30}", headers=bob.bearer).status_code == 422
