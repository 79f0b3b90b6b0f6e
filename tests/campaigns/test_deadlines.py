"""Nobody who is slow, or gone, holds up the rest."""

import pytest

from app.campaigns import rounds
from tests.support.accounts import sign_up
from tests.support.api import refused

DAY = 24


def test_a_missing_order_is_a_hold_after_one_reminder(war):
    war.listen().on_a_map()
    war.act("red", "order", round=1, order="attack", to="ford")
    war.act("green", "order", round=1, order="hold")
    assert (war.work(hours=47).notices("blue"), war.notices("red")) == (["give your order for round 1"], [])
    assert (war.work(hours=48).notices("blue"), war.notices("red")) == (["still no order for round 1"], [])
    assert war.work(hours=71).moment == (1, "orders")

    assert war.work(hours=72).moment == (1, "battles")
    assert "Blue gave no order, and held." in war.ledger("orders")[0]["text"]
    assert war.notices("blue") == war.notices("red") == ["muster for battle (Battle of Ford)"]
    assert war.notices("green") == []


def test_after_the_site_has_been_down_the_reminder_still_leaves_time(war):
    assert war.on_a_map().work(hours=500).work(hours=511).moment == (1, "orders")
    assert war.work(hours=512).moment == (2, "orders")


def test_the_organiser_moves_or_lifts_a_deadline(war):
    war.on_a_map().act("red", "set_deadline", round=1, phase="orders", hours=0)
    assert (war.work(hours=5000).moment, war.view()["deadline"]) == ((1, "orders"), None)
    war.act("red", "set_deadline", round=1, phase="orders", hours=3)
    assert war.work(hours=2).work(hours=3).moment == (2, "orders")


@pytest.mark.parametrize("way", [None, "online", "entered"])
def test_the_computer_finishes_an_overdue_battle(war, way):
    war.listen().on_a_map().orders(red="attack ford")
    if way:
        war.muster(way)
    war.work(hours=10 * DAY)
    assert any(each.startswith("time is short") for each in war.notices("blue"))
    war.work(hours=14 * DAY)
    assert (war.moment, war.battle()["stage"], war.battle()["way"]) == ((2, "orders"), "filed", "computer")
    assert [each for each in war.notices("blue") if each != "move"] == ["end", "give your order for round 2"]


@pytest.mark.parametrize(("way", "overdue"), [("online", "carry"), ("table", "computer")])
def test_a_slow_battle_goes_on_beside_the_next_round(war, way, overdue):
    war.on_a_map(terms={"overdue": overdue}).orders(red="attack ford").muster(way)
    war.work(hours=10 * DAY).work(hours=14 * DAY)
    assert (war.moment, war.battle()["stage"]) == ((2, "orders"), "fighting")
    assert war.view("green")["command"]["can_attack"] == ["heath"]
    assert war.orders(green="attack heath").moment == (3, "orders")
    war.game().act("blue", "concede")
    war.confirm("blue")
    assert war.owners["ford"] == "red"


def test_a_result_that_only_one_side_entered_is_never_filed_by_the_clock(war):
    war.as_a_league().muster("entered").act("red", "enter_result", battle=1, winner="red")
    assert (war.close().work().moment, war.battle()["stage"]) == ((2, "battles"), "review")
    war.confirm("referee")
    assert war.ledger("battle")[0]["by"] == "Member 5"


def leave(war, who):
    war.send(who, "DELETE", f"/clubs/{war.club}/members/{war.account(who)}").raise_for_status()


def delete_account(war, who):
    war.people["operator"] = sign_up(war.database, is_operator=True)
    war.send("operator", "DELETE", f"/operator/accounts/{war.account(who)}").raise_for_status()


@pytest.mark.parametrize("go", [leave, delete_account])
def test_a_member_who_goes_is_not_waited_for(war, go):
    war.listen().on_a_map()
    war.act("red", "order", round=1, order="attack", to="ford")
    war.act("blue", "order", round=1, order="hold")
    go(war, "green")
    assert (war.work().moment, war.notices("green")) == ((1, "battles"), [])

    game = war.muster("online").game()
    go(war, "blue")
    assert war.work().faction("blue")["commander"] is None
    refused(game.send("blue", "GET"), 401)
    assert war.send("blue", "GET", war.path).status_code in (401, 404)
    game.send("red", "PUT", "/autopilot", json={"autopilot": "all"}).raise_for_status()
    war.confirm("red")
    assert war.moment == (2, "orders")


@pytest.mark.parametrize("go", [leave, delete_account])
def test_the_computer_plays_on_when_a_commander_who_had_stepped_in_goes(war, go, monkeypatch):
    monkeypatch.setattr("app.resolver.computer.PACE_SECONDS", 0)
    game = war.as_a_league().muster("computer").game()
    game.send("blue", "PUT", "/autopilot", json={"autopilot": "off"}).raise_for_status()
    go(war, "blue")
    monkeypatch.undo()
    assert war.work().battle()["stage"] == "review"


def test_a_fault_in_one_campaign_loses_nothing_and_is_tried_again(war, monkeypatch, caplog):
    war.on_a_map().work(hours=48)
    monkeypatch.setattr(rounds.supply, "upkeep", lambda council: 1 / 0)
    assert (war.work(hours=72).moment, war.ledger("orders")) == ((1, "orders"), [])
    assert "could not go on" in caplog.text
    monkeypatch.undo()
    assert war.work(hours=73).moment == (2, "orders")
