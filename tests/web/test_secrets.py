"""A page holds what its seat may know, and users' words stay words."""

import re

import pytest

from tests.web.visitors import Html

MARKUP = "\"'><xss onload=x>{{7*7}}"


def everything(person):
    """Every page of the game, less what differs between any two games."""
    log = person.get(f"{person.game}/log").raise_for_status().text
    last = re.search(r'data-shown="(\d+)"', log)[1]
    paths = ["", f"/replay?entry={last}", "/table?hint=1"]
    paths += ["/console?unit=sandys"] * (person.get(f"{person.game}/console").status_code == 200)
    pages = [person.get(person.game + path).raise_for_status().text for path in paths]
    return [re.sub(r"[0-9a-f]{16,}|<time.*?</time>", "", page) for page in (*pages, log)]


def test_a_spectator_has_no_controls_and_no_keys(seated):
    spectator = seated()["spectator"]
    for pick in ({}, {"unit": "digby"}, {"hint": 1}):
        page = spectator.page(**pick)
        assert not page.having("data-action")
        assert not page.having("hx-post")
    assert not spectator.page("/log").having("value", "rewind")
    assert not spectator.page("/seats").having("readonly")


def test_a_sealed_aim_leaves_no_trace_on_the_other_pages(seated):
    games = [seated("marston-moor"), seated("marston-moor")]
    for people, targets in zip(games, ({"allied-train": "eythin"}, {}), strict=True):
        people["allies"].play({"type": "aim", "targets": targets})
    for seat, knows in {"royalists": False, "spectator": False, "referee": True}.items():
        assert (everything(games[0][seat]) != everything(games[1][seat])) == knows, seat


@pytest.mark.parametrize("seen_by", ["referee", "royalists"])
def test_a_hidden_marker_leaves_no_trace_on_the_other_pages(seated, seen_by):
    games = [seated(), seated()]
    for people, marker in zip(
        games, ({"label": "Ambush", "at": "H4"}, {"label": "Spy", "unit": "sandys"}), strict=True
    ):
        people["referee"].do("/referee", type="place_marker", seen_by=seen_by, reason="Ambush", **marker)
    for seat in games[0]:
        first, second = everything(games[0][seat]), everything(games[1][seat])
        knows = seat in ("referee", seen_by)
        assert ("Ambush" in first[0], first != second) == (knows, knows), seat


@pytest.mark.parametrize("referee", [True, False])
def test_names_talk_reasons_and_labels_stay_text(seated, referee):
    people = seated(referee=referee, name=MARKUP)
    host = people["royalists"]
    host.do("/talk", text=MARKUP)
    host.do("/seats/renew", kind="device_link")
    for where in ({"at": "E4"}, {"unit": "digby"}) if referee else ({"at": "E4"},):
        people.get("referee", host).do("/referee", type="place_marker", label=MARKUP, reason=MARKUP, **where)
    pages = [host.read(host.field("Link for another device")), Html(host.submit("/seats/reissue", which=MARKUP).text)]
    pages.append(Html(host.get("/new", params={"scenario": MARKUP}).text))
    for person in people.values():
        pages += [person.page(path) for path in ("", "/log", "/seats")]
        pages += [person.page("/table", unit="digby", **more) for more in ({}, {"target": MARKUP})]
    pages += [people.get("referee", host).page("/console", unit="digby")]
    pages.append(host.page("/replay", entry=host.page("/log")["slider"].attrs["max"]))
    for page in pages:
        assert "&lt;xss" in page.source
        assert not page.having("onload")
        assert "&gt;49" not in page.source
