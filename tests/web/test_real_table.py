"""The pages of a game on a real table."""

import json

import pytest
import segno

from tests.web.visitors import Html, message

REAL = {"played_on": "table", "dice": "typed"}


@pytest.fixture
def seats(seated):
    return seated(fields=REAL)


def send(visitor, action, *answers, into="fields"):
    state = visitor.page("/table")["state"].attrs
    fields = {
        "acting": state["data-seat"],
        "version": state["data-version"],
        "action": json.dumps(action),
        "into": into,
    }
    return visitor.submit("/entries", filled=json.dumps([*fields.items(), *answers]))


def charge(visitor):
    page = visitor.page("/table", unit="digby", order="Charge")
    assert send(visitor, page.actions[0]).status_code == 200


def test_every_seat_has_its_pages_and_none_has_a_map(seats):
    for visitor in seats.values():
        for path in ("", "/log", "/screen"):
            assert not visitor.page(path).having("id", "map")
    assert not seats["spectator"].page(unit="digby").actions


def test_the_big_screen_keeps_secrets_whoever_opens_it(seats):
    referee = seats["referee"]
    referee.do("/referee", type="place_marker", label="Powder is wet", unit="digby", seen_by="royalists", reason="Rain")
    for visitor in (referee, seats["royalists"]):
        assert "Powder is wet" in visitor.page().source
        screen = visitor.page("/screen")
        assert "Powder" not in screen.source
        assert not [each for each in screen.elements if each.tag in ("button", "form", "input")]
    assert "Powder" not in seats["parliament"].page(unit="digby").source


def test_the_referees_message_reaches_only_its_side_who_can_answer(seats):
    seats["referee"].do("/referee", type="write", text="Your <powder> is wet", to="royalists")
    for path in ("", "/table"):
        assert "Your &lt;powder&gt; is wet" in seats["royalists"].page(path).source.partition("last-said")[2][:400]
        assert "powder" not in seats["parliament"].page(path).source
    assert seats["royalists"].page().having("id", "say") and not seats["spectator"].page().having("id", "say")
    seats["royalists"].do("/talk", text="We charge, then")
    assert "We charge, then" in seats["referee"].page()["last-said"].text


def test_the_big_screen_needs_a_seat_and_a_real_table(seats, seated, visitor):
    assert visitor().get(seats["referee"].game + "/screen").status_code == 401
    on_the_map = seated()["referee"]
    assert "played on the map" in message(on_the_map.get(on_the_map.game + "/screen"))


def test_a_seats_qr_code_holds_its_link(visitor):
    host = visitor().start(fields=REAL, royalists="me")
    modules = segno.make(host.link("parliament"), error="m").svg_inline().partition(' d="')[2].partition('"')[0]
    assert modules in host.page("/seats").values("d")


def test_the_referees_page_plays_for_whoever_is_to_move(seats):
    referee = seats["referee"]
    assert "For Royalists" in referee.page()["whose-move"].text
    charge(referee)
    assert "by the referee" in seats["parliament"].page()["report"].text


def test_the_referee_can_act_from_a_seats_own_view_and_stay_in_it(seats):
    referee = seats["referee"]
    state = referee.page(**{"as": "royalists"})["state"].attrs
    fields = [("version", state["data-version"]), ("action", json.dumps({"type": "move", "unit": "digby"}))]
    after = Html(referee.do("/entries?as=royalists", filled=json.dumps(fields)).text)
    assert "Your move, Royalists" in after["whose-move"].text
    assert "by the referee" in after.source


def test_a_referee_who_plays_one_side_can_still_act_for_the_other(visitor):
    host = visitor().start(fields=REAL, parliament="me", referee="me")
    assert "For Royalists" in host.page()["whose-move"].text
    assert "Waiting for Royalists" in host.page(seat="parliament")["whose-move"].text


@pytest.mark.parametrize(
    "answers",
    [
        [("one", "attacker_leader"), ("ask.attacker_leader", "{")],
        [("one", "attacker_leader"), ("ask.attacker_leader", '"brown"')],
        [("one", "attacker_leader"), ("typed.attacker_leader", "inf")],
        [("one", "attacker_leader"), ("typed.attacker_leader", "far")],
        [("several", "attacker"), ("ask.attacker", "[]")],
        [("one", "attacker.key"), ("ask.attacker.key", "1")],
    ],
)
def test_a_form_that_makes_no_sense_is_refused_in_words(seats, answers):
    royalists = seats["royalists"]
    charge(royalists)
    response = send(royalists, {"type": "measured"}, *answers, into="values")
    assert response.status_code == 422
    assert message(response)
    assert "Measure" in royalists.page()["whose-move"].text
