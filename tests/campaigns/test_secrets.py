"""Red organises and plays, and learns nothing of a rival. Nor does anybody else."""

import csv
import io
import json
from typing import get_args

from app.campaigns.spreadsheets import SheetName
from tests.support.api import refused


def public(war):
    return war.send(None, "GET", f"/campaigns/public/{war.view()['public_key']}")


def all_that_others_read(war):
    paths = ["", "/ledger", *(f"/sheets/{name}.csv" for name in get_args(SheetName))]
    return [*(war.get("red", path).text for path in paths), war.get("referee").text, public(war).text]


def test_whichever_order_a_rival_seals_everybody_else_reads_the_same(war):
    war.on_a_map().act("red", "publish", public=True)
    war.act("blue", "order", round=1, order="hold")
    holding = all_that_others_read(war)
    assert war.act("blue", "order", round=1, order="attack", to="mill")["command"]["order"]["to"] == "mill"
    assert all_that_others_read(war) == holding


def test_whichever_force_a_rival_picks_everybody_else_reads_the_same(war):
    war.as_a_league().act("red", "publish", public=True)
    war.act("blue", "muster", battle=1, way="online", units=["Sandys"])
    one = all_that_others_read(war)
    war.act("blue", "muster", battle=1, way="online", units=["Fiennes", "Wingate"])
    assert all_that_others_read(war) == one
    war.act("red", "muster", battle=1, way="online")
    assert war.battle(who="red")["sides"][1]["units"] is None


def test_the_forces_of_a_battle_fought_elsewhere_are_shown_only_to_its_two_sides_until_it_has_a_result(war):
    war.on_a_map().orders(blue="attack fen").muster("entered")
    assert [side["units"] for side in war.battle(who="red")["sides"]] == [None, None]
    assert all(side["units"] for side in war.battle(who="green")["sides"])
    war.act("blue", "enter_result", battle=1, winner=None)
    assert all(side["units"] for side in war.battle(who="red")["sides"])


def test_taking_over_a_faction_is_no_way_to_read_its_order_or_its_force(war):
    war.on_a_map().orders(blue="attack fen").act("blue", "muster", battle=1, way="online", units=["Sandys"])
    war.close(overdue="carry").act("blue", "order", round=2, order="move", to="keep")
    refused(war.attempt("red", "reassign", faction="blue", commander=war.account("red")), 422)
    war.act("red", "reassign", faction="red", commander=None)
    seen = war.act("red", "reassign", faction="blue", commander=war.account("red"))
    command = seen["command"]
    assert (command["order"], command["engaged"], seen["battles"][0]["sides"][0]["units"]) == (None, [], [])


def test_nobody_changes_sides_in_a_battle_in_play(war):
    war.as_a_league().muster("online").act("red", "reassign", faction="red", commander=None)
    reply = war.attempt("red", "reassign", faction="blue", commander=war.account("red"))
    assert "has commanded a rival" in refused(reply, 422)["detail"]


def test_an_organiser_watches_a_battle_as_any_spectator_does(war):
    rosters = {"blue": "depot-raid/raiders", "green": "depot-raid/garrison"}
    game = war.as_a_league(rosters, game="stargrunt", tables=["depot-raid"]).muster("online").game()
    refused(game.send("red", "GET"), 401)
    assert war.send("red", "POST", f"{war.path}/battles/1/watch").json() == {"game_id": game.id}
    hidden = [unit.name for unit in game.stored.game.units.values() if unit.seen_by != "public"]
    assert hidden
    own, watched = (json.dumps([game.get(who), game.log(who)]) for who in ("green", "red"))
    assert any(name in own for name in hidden)
    assert [name for name in hidden if name in watched] == []
    refused(game.send("red", "GET", "/export"), 403)


def test_the_public_link_names_no_member_and_can_be_taken_away(war):
    war.as_a_league().muster("online").game().act("blue", "concede")
    key = war.act("red", "publish", public=True)["public_key"]
    assert public(war).json()["battles"][0]["sheet"] is None
    game_id, text = war.confirm("red").battle()["game_id"], public(war).text
    assert "Red beat Blue." in text
    assert [each for each in ("Member", game_id, war.club, *map(war.account, war.people)) if each in text] == []
    war.act("red", "publish", public=False)
    assert war.act("red", "publish", public=True)["public_key"] != key
    for gone in (key, war.id, "%00"):
        refused(war.send(None, "GET", f"/campaigns/public/{gone}"), 404)


def test_a_name_stays_text_in_every_spreadsheet(war):
    name = '=SUM(1,"2")'
    war.on_a_map().act("red", "edit_faction", faction="red", name=name)
    war.orders(red="attack ford").settle("red")
    for sheet in get_args(SheetName):
        head, *rows = csv.reader(io.StringIO(war.get("blue", f"/sheets/{sheet}.csv").content.decode("utf-8-sig")))
        cells = [cell for row in rows for cell in row]
        assert {len(row) for row in rows} == {len(head)}
        assert f"'{name}" in cells and not any(cell.startswith("=") for cell in cells)
