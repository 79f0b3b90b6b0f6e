import pytest

from app.db.database import Database, DatabaseError
from tests.support.api import refused


def test_systems_list_their_modules_and_scenarios(client):
    portable = next(system for system in client.get("/api/v1/systems").json() if system["id"] == "portable")
    module = next(module for module in portable["modules"] if module["id"] == "trotters-gallopers")
    scenarios = {scenario["id"]: scenario for scenario in portable["scenarios"]}
    assert portable["name"] and module["name"] and scenarios["marston-moor"]["name"]
    assert all(option["default"] == option["choices"][0]["id"] for option in module["options"] + portable["options"])
    assert scenarios["marston-moor"]["modules"] == ["trotters-gallopers"]
    assert [key for key, scenario in scenarios.items() if scenario["teaching"]] == ["powick-bridge"]


@pytest.mark.parametrize(("rule", "module"), [("PW-MV-1", None), ("TG-2", "trotters-gallopers")])
def test_a_rule_has_its_text_and_module(client, rule, module):
    found = client.get(f"/api/v1/rules/{rule}").json()
    assert (found["id"], found["module"]) == (rule, module)
    assert found["title"] and found["text"]


@pytest.mark.parametrize("path", ["rules/PW-XX-9", "rules/%00", "games/nothing", "games/%00%ff/log", "nothing"])
def test_what_does_not_exist_is_404(client, path):
    refused(client.get(f"/api/v1/{path}"), 404)


def test_the_odds_need_no_token(client):
    odds = client.post("/api/v1/odds/portable-charge", json={"charger": "galloper", "defender": "trotter"}).json()
    assert odds["exact"] is True
    assert set(odds["outcomes"]) >= {"repulsed", "defender_hit", "charger_hit_in_melee"}
    assert 0 < odds["outcomes"]["repulsed"] < 1 and odds["outcomes"]["charger_hit_in_melee"] == 0


@pytest.mark.parametrize("parameters", [{"charger": "lancer"}, {"charger": 10**40}, {"charger": ["trotter"]}])
def test_bad_parameters_are_told_the_good_ones(client, parameters):
    assert "galloper" in refused(client.post("/api/v1/odds/portable-charge", json=parameters), 422)["detail"]


def test_an_unknown_calculator_is_told_the_known_ones(client):
    assert "portable-charge" in refused(client.post("/api/v1/odds/tarot", json={}), 404)["detail"]


def test_health_follows_the_database(client, monkeypatch):
    def fail(_):
        raise DatabaseError("gone")

    assert client.get("/healthz").status_code == 200
    monkeypatch.setattr(Database, "ping", fail)
    refused(client.get("/healthz"), 503)


def test_openapi_documents_the_contract(client):
    paths = client.get("/openapi.json").json()["paths"]
    in_a_game = [f"/games/{{game_id}}{path}" for path in ("", "/hint", "/actions", "/log", "/events", "/export")]
    expected = ["/systems", "/rules/{rule_id}", "/games", "/games/import", "/odds/{calculator}", *in_a_game]
    assert {f"/api/v1{path}" for path in expected} <= set(paths)
    assert "application/problem+json" in paths["/api/v1/games"]["post"]["responses"]["4XX"]["content"]
