"""The same things on the pages."""

import pytest

from tests.support.accounts import sign_up
from tests.web.visitors import HTMX, Visitor, message

A_DAY = {"deadline_hours": "24", "deadline_then": "wait"}


@pytest.fixture
def pair(client):
    ann = Visitor(client.app).start(fields=A_DAY, royalists="me")
    return ann, Visitor(client.app).enter(ann.link("parliament"), {"name": "Ben"})


def test_the_status_line_and_the_list_of_games_say_when_the_move_is_due(pair, time):
    ann, ben = pair
    assert ann.read("/new")["deadline_hours"].text.startswith("No deadline 1 hour")
    assert ben.page("/table")["due"].text == "Due by 2 Mar 2031, 12:00 UTC"
    assert "due by 2 Mar 2031, 12:00 UTC" in ann.read("/games")["my-games"].text
    time.run(24)
    assert ben.page("/table")["due"].text == "Overdue since 2 Mar 2031, 12:00 UTC"
    assert "overdue since" in ben.read("/games")["my-games"].text


def test_a_proposal_and_a_holiday(pair):
    ann, ben = pair
    ann.do("/deadlines", deadline_hours="48", deadline_then="forfeit")
    ben.do("/votes", proposal=ann.app.state.resolver.match(ann.game_id).ledger.proposal.number, approve=True)
    assert "2 days for each move, after which the late side forfeits" in ben.page("/deadlines")["deadline"].text
    ann.do("/holiday", days="3", first="2031-03-02")
    assert "Royalists: from 2 Mar 2031, 00:00 UTC to 5 Mar 2031, 00:00 UTC" in ben.page("/deadlines")["holidays"].text
    assert ben.page("/table")["due"].text == "Due by 6 Mar 2031, 12:00 UTC, after a holiday"
    ann.do("/holiday/end")
    assert "30 days left" in ann.page("/deadlines")["holidays"].text
    for path, fields, words in (
        ("/holiday", {"days": "soon"}, "whole number"),
        ("/holiday", {"days": "9" * 5000}, "whole number"),
        ("/holiday", {"days": "2", "first": "Monday"}, "year-month-day"),
        ("/holiday", {"days": "2", "first": "9999-12-31"}, "within the next 365 days"),
        ("/deadlines", {"deadline_hours": "24", "deadline_then": "sulk"}, "Choose wait"),
    ):
        reply = ann.submit(path, **fields)
        assert (reply.status_code, words in message(reply)) == (422, True)


def test_a_reserve_takes_over_by_a_link_that_only_its_maker_is_shown(client, pair):
    ann, ben = pair
    ann.do("/reserve", which="royalists")
    link = ann.page("/deadlines").having("aria-label", "Reserve's link for Royalists")[0].attrs["value"]
    assert "reserve-royalists" not in ben.page("/deadlines").values("id")
    assert [each.post(link).status_code for each in (ann, ben)] == [422, 403]
    cy = Visitor(client.app)
    assert "take over from Royalists" in cy.read(link).source
    assert ann.get(ann.game + "/table").status_code == 200
    assert "Your move" in cy.enter(link, {"name": "Cy"}).page("/table")["whose-move"].text
    assert ann.get(ann.game + "/table").status_code == 401
    assert cy.field("Recovery code")


def test_an_accounts_holiday(client, own_database):
    ann = sign_up(own_database).on(Visitor(client.app)).start(fields=A_DAY, royalists="me")
    assert ann.read("/account/holidays")["days"]
    ann.post("/account/holidays", data={"days": "7"}, headers=HTMX).raise_for_status()
    assert "as Royalists: covered throughout" in ann.read("/account/holidays")["cover"].text
    ann.post("/account/holidays/end", headers=HTMX).raise_for_status()
    assert ann.page("/table")["due"].text == "Due by 2 Mar 2031, 12:00 UTC"
