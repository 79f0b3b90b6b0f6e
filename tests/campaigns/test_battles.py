"""Picking a force, each way of fighting, and a game that changes under its campaign."""

import pytest

from tests.support.accounts import sign_up
from tests.support.api import refused
from tests.support.campaigns import PARLIAMENT, ROYALISTS, lost


def on_the_table(game):
    return {unit.name: unit.sp for unit in game.stored.game.units.values()}


def delete_game(war):
    war.people["operator"] = sign_up(war.database, is_operator=True)
    war.send("operator", "DELETE", f"/operator/games/{war.battle()['game_id']}").raise_for_status()


def test_a_force_is_picked_from_the_roster_within_the_limit(war):
    war.as_a_league(rates={"limit": 7})
    for units, why in [
        (["Wilmot", "Digby", "Rupert", "Maurice"], "That is 8 strength points, and your limit in this battle is 7"),
        (["Wilmot", "Sandys"], "Sandys cannot come"),
        (["Rupert"], "at least one unit that can fight"),
        ([], "at least one unit that can fight"),
    ]:
        assert why in refused(war.attempt("red", "muster", battle=1, way="online", units=units), 422)["detail"]
    refused(war.attempt("reserve", "muster", battle=1, way="online"), 403)
    war.act("red", "muster", battle=1, way="online", units=["Wilmot", "Digby", "Rupert"])
    war.act("blue", "muster", battle=1, way="online")
    assert on_the_table(war.game()) == {"Wilmot": 3, "Digby": 3, "Rupert": 1, "Sandys": 3, "Fiennes": 3, "Brown": 1}
    refused(war.attempt("red", "muster", battle=1, way="online", units=["Wilmot"]), 409)


def test_a_unit_is_in_one_open_battle_at_a_time(war):
    war.on_a_map().orders(red="attack ford", blue="attack fen")
    war.act("blue", "muster", battle=1, way="entered", units=["Sandys", "Fiennes"])
    refused(war.attempt("blue", "muster", battle=2, way="entered", units=["Sandys"]), 422)
    war.act("blue", "muster", battle=2, way="entered")
    assert war.battle(2, "blue")["sides"][0]["units"] == ["Wingate", "Brown"]


def test_a_battle_waits_until_the_ways_agree(war):
    war.listen().as_a_league()
    war.act("red", "muster", battle=1, way="online")
    assert (war.notices("red"), war.notices("blue")) == ([], ["muster for battle (Red against Blue)"])
    war.act("blue", "muster", battle=1, way="table")
    assert (war.battle()["stage"], war.battle(who="red")["task"]) == ("mustering", "agree how to fight")
    assert (war.notices("red"), war.notices("blue")) == (["agree how to fight (Red against Blue)"], [])
    war.act("blue", "muster", battle=1, way="computer")
    assert war.battle()["way"] == "online"
    assert [seat.autopilot for seat in war.game().stored.players] == ["off", "all"]
    assert (war.notices("red"), war.notices("blue")) == (["move"], [])


@pytest.mark.parametrize("way", ["online", "table"])
def test_a_game_is_carried_into_the_campaign_only_once_it_is_reviewed(war, way):
    war.on_a_map(rates={"stragglers": 0}).orders(red="attack ford").muster(way)
    game = war.game()
    assert game.stored.game.setup.mapless == (way == "table")
    refused(war.attempt("red", "enter_result", battle=1, winner="red"), 422)
    sandys = next(unit.id for unit in game.stored.game.units.values() if unit.name == "Sandys")
    game.agree("red", "blue", "edit_unit", unit=sandys, values={"sp": "1"})
    game.act("blue", "concede")

    battle = war.battle(who="red")
    assert (battle["task"], battle["sheet"]["takes"]) == ("review the aftermath", "ford")
    assert (war.owners["ford"], war.unit("blue", "Sandys")["strength"]) == ("blue", 3)
    refused(war.attempt("green", "confirm", battle=1, sheet=battle["sheet"]["stamp"]), 403)
    war.confirm("red")
    assert (war.owners["ford"], war.faction("red")["at"], war.faction("blue")["at"]) == ("red", "ford", "keep")

    war.orders(red="attack keep").muster("online", 2)
    assert on_the_table(war.game(2))["Sandys"] == 1


def test_an_entered_result_is_for_the_other_side_to_confirm_or_amend(war):
    war.listen().as_a_league().muster("entered")
    war.act("red", "enter_result", battle=1, winner="red", losses={"blue": {"Sandys": lost(2)}}, text="A rout.")
    first = war.battle()["sheet"]["stamp"]
    assert (war.notices("red"), war.notices("blue")) == ([], ["confirm the result (Red against Blue)"])
    refused(war.attempt("red", "confirm", battle=1, sheet=first), 403)

    war.act("blue", "enter_result", battle=1, winner=None)
    assert war.battle()["sheet"]["losses"]["blue"]["Sandys"]["lost"] == {"sp": 2}
    refused(war.attempt("referee", "confirm", battle=1, sheet=first), 409)
    war.act("red", "enter_result", battle=1, winner=None)
    assert (war.battle()["stage"], war.faction("red")["drawn"]) == ("filed", 1)
    refused(war.attempt("red", "enter_result", battle=1, winner="red"), 409)


def test_a_result_that_could_not_have_happened_is_refused(war):
    war.as_a_league().muster("entered")
    for result, why in [
        ({"winner": "green"}, "one of the two factions"),
        ({"losses": {"blue": {"Sandys": lost(2, wounded=2)}}}, "brought 3"),
        ({"losses": {"red": {"Sandys": lost(1)}}}, "was not in this battle"),
        ({"losses": {"blue": {"Sandys": {"lost": {"tanks": 1}}}}}, "no part 'tanks'"),
        ({"losses": {"blue": {"Sandys": lost(-1)}}}, "0"),
    ]:
        assert why in refused(war.attempt("red", "enter_result", battle=1, **{"winner": "red"} | result), 422)["detail"]
    assert war.battle()["sheet"] is None


def test_to_withdraw_gives_up_the_ground_with_no_pay_and_no_experience(war):
    war.on_a_map().orders(red="attack ford")
    war.act("red", "muster", battle=1, way="online")
    war.act("blue", "muster", battle=1, way="withdraw")
    [entry] = war.ledger("battle")
    assert entry["text"] == "Blue withdrew before Red at Ford. Red took Ford."
    assert {each["tally"] for each in entry["postings"]} == {"won", "defeated", "points", "ground"}


def test_the_computer_fights_a_battle_without_calling_its_commanders_to_move(war, monkeypatch):
    monkeypatch.setattr("app.resolver.computer.PACE_SECONDS", 0)
    war.listen().as_a_league().muster("computer")
    assert (war.battle()["stage"], war.notices("red"), war.notices("blue")) == ("fighting", [], [])
    monkeypatch.undo()
    war.work()
    assert (war.battle()["stage"], war.notices("red"), war.notices("blue")) == ("review", ["end"], ["end"])


def test_factions_that_nobody_commands_fight_and_file_by_themselves(war):
    war.as_a_league({"north": ROYALISTS, "south": PARLIAMENT}, terms={"rounds": 2}).work()
    assert [each["stage"] for each in war.view()["battles"]] == ["filed", "filed"]
    assert war.moment == (2, "ended")
    war.audit()


def test_a_reopened_game_takes_back_its_sheet_and_what_was_entered_for_it(war):
    war.as_a_league().muster("online")
    game = war.game()
    game.act("blue", "concede")
    stamps = [war.battle()["sheet"]["stamp"]]
    war.act("red", "enter_result", battle=1, winner="red", losses={"blue": {"Sandys": lost(3)}})
    stamps.append(war.battle()["sheet"]["stamp"])

    game.reopen("blue", "red")
    battle = war.battle(who="blue")
    assert (battle["stage"], battle["sheet"], battle["task"]) == ("fighting", None, "finish the battle")
    for stamp in stamps:
        refused(war.attempt("blue", "confirm", battle=1, sheet=stamp), 409)
    game.act("red", "concede")
    war.confirm("red")
    assert (war.faction("blue")["won"], war.unit("blue", "Sandys")["strength"]) == (1, 3)


def test_what_is_filed_stands_whatever_becomes_of_the_game(war):
    war.as_a_league().muster("online")
    game = war.game()
    game.act("blue", "concede")
    war.confirm("red")
    filed = war.ledger()
    game.reopen("blue", "red")
    game.act("red", "concede")
    war.confirm("blue")
    delete_game(war)
    battle = war.battle()
    assert (battle["sheet"]["winner"], battle["game_id"], battle["has_report"]) == ("red", None, False)
    assert war.ledger() == filed
    assert war.correct(winner="blue").json()["factions"]["blue"]["won"] == 1


def test_a_game_that_is_deleted_before_filing_can_have_its_result_entered(war):
    war.as_a_league().muster("online")
    delete_game(war)
    assert war.battle(who="blue")["task"] == "enter the result"
    refused(war.send("green", "POST", f"{war.path}/battles/1/watch"), 422)
    assert war.settle("blue").moment == (2, "battles")


def test_a_deleted_game_is_fought_again_by_the_computer_at_the_deadline(war):
    war.as_a_league().muster("online")
    delete_game(war)
    battle = war.close().work().battle()
    assert (battle["stage"], battle["way"], battle["has_report"]) == ("filed", "computer", True)
