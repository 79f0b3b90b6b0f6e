from app.clubs import rule_sets
from app.resolver.door import Resolver
from tests.clubs.people import TUESDAYS
from tests.support.api import refused


def test_a_game_copies_the_set_and_a_later_change_leaves_it_alone(club, library):
    rule_set = club.a_rule_set()
    first = club.started(club.member, scenario="powick-bridge", rule_set=rule_set)
    club.do(club.referee, "PUT", f"rule-sets/{rule_set}", game="portable", name="Tuesdays")
    second = club.started(club.member, scenario="powick-bridge", rule_set=rule_set)
    club.do(club.referee, "DELETE", f"rule-sets/{rule_set}")

    game = Resolver(club.database, library).match(first.id).game
    assert game.modules["trotters-gallopers"]["trotter_arc"] == "front"
    assert game.setup.options["exhaustion"] == "half"
    assert (second.game.modules, second.game.setup.options["exhaustion"]) == ({}, "third")
    refused(club.send(club.member, "POST", "/games", scenario="powick-bridge", rule_set=rule_set), 404)


def test_an_option_that_the_set_leaves_out_is_the_scenarios(club):
    scenario = club.a_scenario(club.member)
    options = {"activation": "die", "exhaustion": "third"}
    club.do(club.member, "POST", f"/scenarios/{scenario}/edits", type="set", path="options", value=options)
    played = club.started(club.member, scenario=scenario, rule_set=club.a_rule_set()).game.setup.options
    assert (played["activation"], played["exhaustion"]) == ("die", "half")


def test_a_set_is_for_members_and_for_its_own_game(club):
    wanted = {"scenario": "powick-bridge", "rule_set": club.a_rule_set()}
    refused(club.send(None, "POST", "/games", **wanted), 401)
    refused(club.send(club.outsider, "POST", "/games", **wanted), 404)
    for clash in ({"scenario": "farm-patrol"}, {"modules": []}, {"options": {"exhaustion": "third"}}):
        refused(club.send(club.member, "POST", "/games", **wanted | clash), 422)


def test_members_read_sets_and_only_referees_and_organisers_change_them(club):
    rule_set = club.a_rule_set()
    one = f"rule-sets/{rule_set}"
    for method, path in (("POST", "rule-sets"), ("PUT", one), ("DELETE", one)):
        refused(club.send(club.member, method, path, **TUESDAYS), 403)
        refused(club.send(club.outsider, method, path, **TUESDAYS), 404)
    for method in ("GET", "PUT", "DELETE"):
        refused(club.send(club.outsider, method, f"/clubs/{club.other_id}/{one}", **TUESDAYS), 404)
    assert club.do(club.member, "GET", "rule-sets") == [TUESDAYS | {"id": rule_set, "house_rules": []}]


def test_a_set_that_could_not_start_a_game_is_refused(club, monkeypatch):
    club.a_rule_set(name="Taken")
    rule_set = club.a_rule_set()
    faults = [
        {"game": "chess"},
        {"game": "stargrunt", "modules": {}, "options": {}},
        {"name": " "},
        {"name": "TAKEN"},
        {"modules": {"horses": {}}},
        {"modules": {"trotters-gallopers": {"trotter_arc": "rear"}}},
        {"options": {"weather": "wet"}},
    ]
    for fault in faults:
        refused(club.send(club.referee, "PUT", f"rule-sets/{rule_set}", **TUESDAYS | fault), 422)
    assert club.do(club.member, "GET", f"rule-sets/{rule_set}") == TUESDAYS | {"id": rule_set, "house_rules": []}
    monkeypatch.setattr(rule_sets, "MAX_RULE_SETS", 2)
    refused(club.send(club.referee, "POST", "rule-sets", **TUESDAYS | {"name": "A third"}), 422)
    refused(club.send(club.referee, "POST", "rule-sets", game="chess", name="Blitz"), 422)
    club.do(club.referee, "PUT", f"rule-sets/{rule_set}", **TUESDAYS | {"name": "Renamed"})
