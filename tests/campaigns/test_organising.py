"""What an organiser can do, and a campaign's limits."""

import pytest

from app.library.house_rules import rule_from
from tests.house_rules.samples import DOWNHILL
from tests.support.accounts import sign_up
from tests.support.api import refused
from tests.support.campaigns import PARLIAMENT, ROYALISTS

ORGANISERS = [
    {"type": "settings", "name": "Mine"},
    {"type": "start"},
    {"type": "close", "round": 1, "phase": "battles"},
    {"type": "set_deadline", "round": 1, "phase": "battles", "hours": 1},
    {"type": "end"},
    {"type": "publish", "public": True},
    {"type": "add_faction", "name": "Late", "roster": ROYALISTS, "home": "heath"},
    {"type": "edit_faction", "faction": "red", "name": "Pink"},
    {"type": "reassign", "faction": "red", "commander": None},
    {"type": "retire", "faction": "red"},
    {"type": "adjust", "faction": "blue", "tally": "points", "amount": 1, "reason": "Why"},
    {"type": "put_territory", "name": "New"},
    {"type": "remove_territory", "territory": "heath"},
    {"type": "set_owner", "territory": "heath", "owner": "blue", "reason": "Why"},
    {"type": "repair", "territory": "heath"},
]
REFEREES = [
    {"type": "decide", "battle": 1, "winner": "blue", "reason": "Why"},
    {"type": "correct", "battle": 1, "sheet": "", "winner": "blue", "reason": "Why"},
    {"type": "stand_in", "battle": 1, "faction": "red"},
    {"type": "call_off", "battle": 1, "reason": "Why"},
]


def test_each_act_is_refused_to_those_whose_act_it_is_not(war):
    war.on_a_map().orders(red="attack ford").people["stranger"] = sign_up(war.database)
    before = war.view()
    for who, acts, status in [("blue", ORGANISERS + REFEREES, 403), ("referee", ORGANISERS, 403)]:
        for act in acts:
            refused(war.send(who, "POST", f"{war.path}/acts", json=act), status)
    refused(war.attempt("stranger", "end"), 404)
    refused(war.send("referee", "DELETE", war.path), 403)
    refused(war.try_to_create("blue", game="portable"), 403)
    assert war.view() == before


def test_members_enrol_themselves_and_share_a_drawn_map_equally(war):
    war.create(game="portable", territories=13)
    war.act("blue", "add_faction", name="Blue", roster=PARLIAMENT, commander=war.account("blue"))
    refused(war.attempt("red", "start"), 422)
    for who, faction, status in [
        ("green", {"commander": war.account("gold")}, 403),
        ("blue", {"commander": war.account("blue")}, 422),
        ("red", {"name": "BLUE"}, 422),
        ("red", {"roster": ""}, 422),
        ("red", {"roster": "street-fight/runners"}, 422),
        ("red", {"commander": "nobody"}, 422),
    ]:
        refused(war.attempt(who, "add_faction", **{"name": "Other", "roster": ROYALISTS} | faction), status)
    war.enrol({"red": ROYALISTS, "green": ROYALISTS, "gold": ROYALISTS})
    war.act("gold", "retire", faction="gold")
    war.act("blue", "edit_faction", faction="blue", name="Azure", roster=ROYALISTS)
    factions = war.act("red", "start")["factions"]
    assert {each["name"]: each["ground"] for each in factions.values()} == {"Azure": 4, "Red": 4, "Green": 4}
    assert factions["blue"]["units"][1]["name"] == "Wilmot"
    refused(war.attempt("blue", "edit_faction", faction="blue", name="Azure", roster=PARLIAMENT), 422)
    refused(war.attempt("red", "start"), 409)
    assert [each["tasks"][0]["text"] for each in war.send("blue", "GET", "/campaigns").json()] == ["Give your order"]


@pytest.mark.parametrize(
    "wanted",
    [
        {"game": "chess"},
        {"game": ""},
        {"name": " "},
        {"name": "x" * 61},
        {"territories": 41},
        {"tables": ["street-fight"]},
        {"tables": ["nowhere"]},
        {"terms": {"rounds": 0}},
        {"terms": {"overdue": "never"}},
        {"terms": {"speed": 1}},
        {"terms": {"rule_set": "abc"}},
        {"rates": {"garrison": 101}},
        {"rates": {"limit": 10**30}},
    ],
    ids=str,
)
def test_a_campaign_that_cannot_be_made_leaves_nothing_behind(war, wanted):
    refused(war.try_to_create(**{"game": "portable", "tables": ["powick-bridge"]} | wanted), 422)
    assert war.send("red", "GET", f"/campaigns?club={war.club}").json() == []


def test_limits_are_enforced_and_a_full_ledger_can_still_be_ended(war, monkeypatch):
    war.on_a_map()
    monkeypatch.setattr("app.campaigns.service.MAX_CAMPAIGNS", 1)
    monkeypatch.setattr("app.campaigns.acts.factions.MAX_FACTIONS", 3)
    monkeypatch.setattr("app.campaigns.acts.ground.MAX_TERRITORIES", 7)
    monkeypatch.setattr("app.campaigns.acts.ground.MAX_CAMPAIGN_TABLES", 1)
    for reply, limit in [
        (war.try_to_create(game="portable"), "1 campaigns"),
        (war.attempt("red", "add_faction", name="Late", roster=ROYALISTS, home="heath"), "3 factions"),
        (war.attempt("red", "put_territory", name="New"), "7 territories"),
        (war.attempt("red", "put_territory", territory="fen", name="Fen", table="the-crossing"), "1 tables"),
    ]:
        assert limit in refused(reply, 422)["detail"]
    monkeypatch.setattr("app.campaigns.service.MAX_LEDGER_ENTRIES", 1)
    assert "limit of 1 entries" in refused(war.attempt("red", "order", round=1, order="hold"), 422)["detail"]
    assert war.act("red", "end")["phase"] == "ended"


def test_a_second_click_on_close_does_not_close_the_next_round(war):
    war.on_a_map().act("red", "close", round=1, phase="orders")
    refused(war.attempt("red", "close", round=1, phase="orders"), 409)
    refused(war.attempt("red", "settings", terms={"rounds": 1}), 422)
    assert war.moment == (2, "orders")


def test_the_map_and_its_owners_can_be_edited_but_not_under_a_battle(war):
    war.on_a_map().orders(red="attack ford")
    places = war.act("red", "put_territory", name="Isle", links=["coast"], worth=3)["territories"]
    assert (places["coast"]["links"], places["isle"]["table"]) == (["keep", "isle"], "powick-bridge")
    refused(war.attempt("red", "put_territory", name="Atop", x=100, y=310), 422)
    refused(war.attempt("red", "remove_territory", territory="isle"), 422)
    refused(war.attempt("red", "set_owner", territory="ford", owner="red", reason="Mine"), 422)
    refused(war.attempt("red", "set_owner", territory="mill", owner=None), 422)
    war.act("red", "set_owner", territory="mill", owner="green", reason="Sold")
    assert (war.faction("red")["at"], war.ledger()[-1]["text"]) == ("home", "Mill was given to Green (“Sold”).")
    war.audit()


def test_a_faction_joins_late_with_a_home_and_is_waited_for(war):
    war.listen().on_a_map()
    late = {"name": "Gold", "roster": ROYALISTS, "commander": war.account("gold")}
    refused(war.attempt("red", "add_faction", **late), 422)
    gold = war.act("red", "add_faction", home="heath", **late)["factions"]["gold"]
    assert (gold["at"], gold["supply"], war.notices("gold")) == ("heath", 4, ["give your order for round 1"])


@pytest.mark.parametrize(("faction", "notice"), [("red", "move"), ("blue", "take over this battle (Red against Blue)")])
def test_a_reserve_takes_over_a_battle_in_play_and_is_told_once(war, faction, notice):
    game = war.listen().as_a_league().muster("online").game()
    war.act("red", "reassign", faction=faction, commander=war.account("reserve"))
    assert (war.notices("reserve"), war.notices(faction)) == ([notice], [])
    refused(game.send(faction, "GET"), 401)
    game.act("reserve", "concede")
    assert war.confirm("reserve").faction(faction)["lost"] == 1


@pytest.mark.parametrize("way", [None, "online", "computer"])
def test_a_retired_faction_loses_its_battle_and_its_ground(war, way):
    war.on_a_map().orders(red="attack ford")
    if way:
        war.act("red", "muster", battle=1, way=way)
        war.act("blue", "muster", battle=1, way="online")
    war.act("red", "retire", faction="blue")
    assert (war.battle()["sheet"]["winner"], war.owners["ford"], war.owners["keep"]) == ("red", "red", None)
    assert (war.faction("blue")["place"], war.orders().moment) == (3, (3, "orders"))
    war.audit()


def test_a_referee_has_the_computer_stand_in_and_then_decides(war):
    war.as_a_league().act("red", "muster", battle=1, way="online")
    war.act("referee", "stand_in", battle=1, faction="blue")
    game = war.game()
    assert [seat.autopilot for seat in game.stored.players] == ["off", "all"]
    refused(war.attempt("referee", "decide", battle=1, winner="green", reason="Why"), 422)
    assert game.stored.game.result is None
    war.act("referee", "decide", battle=1, winner="blue", reason="Out of time")
    assert (game.stored.game.result.winner, war.battle()["sheet"]["text"]) == ("parliament", "Decided: Out of time")


def test_a_battle_that_is_called_off_costs_nothing(war):
    war.as_a_league().muster("online").act("referee", "call_off", battle=1, reason="Snow")
    assert (war.ledger("battle")[0]["postings"], war.moment) == ([], (2, "battles"))
    assert war.game().stored.game.result


def test_the_end_calls_off_what_has_not_begun_and_lets_the_rest_be_filed(war):
    war.listen().on_a_map().orders(red="attack ford", blue="attack fen").muster("entered").act("red", "end")
    assert [each["stage"] for each in war.view()["battles"]] == ["fighting", "called_off"]
    assert war.notices("green") == ["the campaign is over"]
    assert war.settle("red").moment == (1, "ended")
    assert war.faction("red")["won"] == 1


def test_deleting_a_campaign_withdraws_its_notices_and_leaves_its_games(war):
    game = war.listen().on_a_map().orders(red="attack ford", blue="attack fen").muster("online").game()
    war.send("red", "DELETE", war.path).raise_for_status()
    refused(war.send("red", "GET", war.path), 404)
    assert (war.notices("green"), game.get("red")["my_move"]) == ([], True)


def test_deleting_the_club_withdraws_its_campaigns_notices(war):
    war.listen().on_a_map()
    assert war.notices("green")
    war.send("red", "DELETE", f"/clubs/{war.club}").raise_for_status()
    assert war.notices("green") == []


def test_a_battle_takes_the_campaigns_house_rules_and_move_deadline(war):
    downhill = rule_from(DOWNHILL)
    rules = war.site.rule_sets.save(war.people["red"].account, war.club, "portable", "Plain", {}, {}, None, [downhill])
    game = war.as_a_league(terms={"rule_set": rules.id, "move_hours": 12}).muster("online").game()
    assert list(game.stored.game.modules) == [downhill.id]
    assert game.stored.game.setup.house_rules == (downhill,)
    assert [each["side"] for each in game.get("red", "/deadlines")["due"]] == ["royalists"]
