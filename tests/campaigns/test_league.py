"""A plain league, for one of Sandtable's games or for any other."""

from collections import Counter
from itertools import combinations

import pytest

from app.campaigns.league import round_robin
from tests.support.api import refused


def pairs(war, number):
    battles = (each for each in war.view()["battles"] if each["round"] == number)
    return [frozenset(side["faction"] for side in each["sides"]) for each in battles]


def draw_the_round(war):
    for battle in (each for each in war.view()["battles"] if each["stage"] != "filed"):
        war.act("referee", "decide", battle=battle["number"], winner=None, reason="Out of time")


@pytest.mark.parametrize("count", [2, 3, 4, 5, 15, 16])
def test_everybody_meets_everybody_once_and_nobody_twice_in_a_round(count):
    factions = [f"f{number}" for number in range(count)]
    rounds = [round_robin(factions, number + 1) for number in range(count - 1 + count % 2)]
    assert Counter(frozenset(pair) for each in rounds for pair in each) == Counter(
        map(frozenset, combinations(factions, 2))
    )
    assert all(len({key for pair in each for key in pair}) == count - count % 2 for each in rounds)


def test_three_players_of_another_game_each_sit_out_once_and_the_league_ends_itself(war):
    war.as_a_league(dict.fromkeys(["red", "blue", "green"], ""), other_game="Chess", terms={"rounds": 3})
    assert (war.view()["game_name"], war.battle()["way"]) == ("Chess", "entered")
    for number in (1, 2, 3):
        [pair] = pairs(war, number)
        war.settle("green" if "green" in pair else None, number)
    seen = war.view()
    assert seen["phase"] == "ended"
    table = [(key, each["place"], each["points"], each["won"], each["lost"]) for key, each in seen["factions"].items()]
    assert table == [("green", 1, 6, 2, 0), ("red", 2, 1, 0, 1), ("blue", 2, 1, 0, 1)]
    assert seen["factions"]["green"]["points_by_round"] == [0, 0, 3, 6]
    assert war.ledger()[-1]["text"] == "The campaign ended, with Green in first place."


def test_a_game_without_rosters_has_only_points_to_adjust(war):
    war.as_a_league({"red": "", "blue": ""}, other_game="Chess")
    refused(war.attempt("red", "adjust", faction="blue", tally="supply", amount=5, reason="Loot"), 422)
    refused(war.attempt("red", "add_faction", name="Late", roster="powick-bridge/royalists"), 422)
    war.act("red", "adjust", faction="blue", tally="points", amount=-2, reason="Late")
    assert war.ledger()[-1]["postings"][0]["words"] == "−2 points"
    war.work(hours=10 * 24).work(hours=15 * 24)
    assert (war.moment, war.battle()["stage"]) == ((2, "battles"), "fighting")


def test_a_retirement_brings_no_rematch_while_there_are_others_to_meet(war):
    war.as_a_league(dict.fromkeys(["red", "blue", "green", "gold", "reserve"], ""), other_game="Chess")
    war.act("red", "retire", faction="red")
    draw_the_round(war)
    draw_the_round(war)
    met = [pair for number in (1, 2, 3) for pair in pairs(war, number)]
    assert len(set(met)) == len(met) == 6


def test_without_rosters_a_battle_is_the_scenarios_own_and_the_sides_take_turns(war):
    war.as_a_league({"red": "", "blue": ""}).muster("online")
    game = war.game()
    assert [side.name for side in game.stored.game.setup.sides] == ["Royalists", "Parliamentarians"]
    game.act("blue", "concede")
    war.confirm("blue")
    assert [[side["faction"] for side in each["sides"]] for each in war.view()["battles"]] == [
        ["red", "blue"],
        ["blue", "red"],
    ]
