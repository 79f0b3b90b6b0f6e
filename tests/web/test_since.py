"""Since you were last here: what a seat is shown of the play that it missed, and what counts as seen."""

import re

import pytest

from app.resolver import catching_up
from tests.support.accounts import sign_up
from tests.web.visitors import Html


def move(player, unit):
    """Gives where it is then drawn."""
    action = next(each for each in player.page("/table", unit=unit).actions if each["type"] == "move")
    return player.play(action)[f"unit-{unit}"].attrs["style"]


def look(player, **query):
    """As the page's script does while it is in sight."""
    state = player.page(**query)["state"].attrs
    player.do(f"/seen?seat={state['data-reader']}", upto=state["data-length"])


def actions(player):
    return [each.text for each in player.page("/missed").having("data-upto")]


def frames(player):
    return [player.get(url).raise_for_status().text for url in player.page().values("data-frame")]


@pytest.fixture
def people(seated):
    seats = seated()
    for each in seats.values():
        look(each)
    return seats


def test_missed_moves_are_drawn_one_by_one_with_nothing_to_order(people):
    mover, away = people["royalists"], people["parliament"]
    mover.do("/talk", text="Here we come")
    assert not away.page().having("id", "missed")
    units = ("digby", "ruperts-horse")
    start = [away.page()[f"unit-{unit}"].attrs["style"] for unit in units]
    end = [move(mover, unit) for unit in units]
    shown = [Html(frame) for frame in frames(away)]
    assert [[each[f"unit-{unit}"].attrs["style"] for unit in units] for each in shown] == [
        start,
        [end[0], start[1]],
        end,
    ]
    assert not any(each.having("data-action") or each.having("data-pick") for each in shown)


def test_seeing_is_silent_and_holds_on_every_device_of_the_seat(people, resolver, visitor, monkeypatch):
    away = people["parliament"]
    away.do("/seats/renew", kind="device_link")
    phone = visitor().enter(away.field("Link for another device"))
    move(people["royalists"], "digby")
    revision, woken = resolver.match(away.game_id).revision, []
    monkeypatch.setattr(resolver.database.updates, "wake", woken.append)
    assert len(actions(phone)) == len(actions(away)) == 1
    look(away)
    away.do("/seen", upto=1)
    assert actions(phone) == actions(away) == []
    assert (resolver.match(away.game_id).revision, woken) == (revision, [])
    assert [away.submit("/seen", upto=bad).status_code for bad in (-1, 10**30, "x")] == [422] * 3
    assert away.get(f"{away.game}/frame", params={"after": 10**30, "upto": 10**31}).status_code == 404


def test_the_referees_look_and_another_spectators_mark_nothing(people, visitor):
    watcher = visitor().enter(people["royalists"].link("spectator"))
    look(watcher)
    move(people["royalists"], "digby")
    assert not people["referee"].page(**{"as": "parliament"}).having("id", "since")
    assert people["referee"].submit("/seen?seat=parliament", upto=1).status_code == 401
    look(people["referee"])
    look(people["spectator"])
    assert len(actions(people["parliament"])) == len(actions(watcher)) == 1


def test_two_games_that_differ_in_secrets_play_back_alike(seated):
    games = [seated(), seated()]
    for people, marker in zip(games, ({"label": "Ambush", "at": "H4"}, {"label": "Spy", "at": "B2"}), strict=True):
        for each in people.values():
            look(each)
        people["referee"].do("/referee", type="place_marker", seen_by="royalists", reason="Lying in wait", **marker)
        move(people["royalists"], "digby")

    def playback(person):
        return [re.sub(r"[0-9a-f]{16}", "", each) for each in (person.page("/missed").source, *frames(person))]

    assert playback(games[0]["parliament"]) == playback(games[1]["parliament"])
    assert "Ambush" in playback(games[0]["royalists"])[-1]


def test_a_first_visit_shows_a_player_what_followed_the_seats_last_action(seated, monkeypatch):
    people = seated(referee=False)
    assert actions(people["parliament"]) == []
    move(people["royalists"], "digby")
    move(people["royalists"], "ruperts-horse")
    assert [len(actions(each)) for each in people.values()] == [0, 2, 0]
    monkeypatch.setattr(catching_up, "MAX_PLAYED_BACK", 1)
    assert people["parliament"].page()["missed-title"].text == "Before you arrived the last 1 action"
    assert "Rupert" in actions(people["parliament"])[0]


@pytest.mark.parametrize(("scenario", "side"), [("marston-moor", "royalists"), ("street-fight", "gangers")])
def test_a_new_game_does_not_open_by_playing_back_the_computers_sealed_answer(visitor, scenario, side):
    page = visitor().enter("/play", {"scenario": scenario}).page()
    assert f"{side.title()} gave a sealed answer" in page["report"].text
    assert not page.having("id", "missed")


def test_a_real_table_gets_a_list_and_no_playback(seated):
    people = seated(fields={"played_on": "table"}, referee=False)
    look(people["parliament"])
    people["royalists"].play({"type": "concede"})
    page = people["parliament"].page()
    assert "conceded" in page["missed"].text
    assert not page.having("data-playback")


def test_the_api_gives_what_was_missed_and_an_account_inherits_the_mark(people, sqlite):
    away, ann = people["parliament"], sign_up(sqlite)
    move(people["royalists"], "digby")
    look(away)
    move(people["royalists"], "ruperts-horse")
    ann.on(away).do("/seats/account")
    game = f"/api/v1{away.game}"
    [action] = away.get(f"{game}/missed", headers=ann.bearer).json()["actions"]
    assert "Rupert" in action[0]["text"]
    away.put(f"{game}/seen", json={"upto": action[-1]["id"]}, headers=ann.bearer)
    assert actions(away) == []
