"""House rules on the shelf and in a club's set, through the pages and the API."""

import pytest

from app.shelf.documents import LIMITS, Limit
from tests.clubs.people import TUESDAYS, Club
from tests.house_rules.samples import BLOWN, CITED, DOWNHILL, FORM, SENTENCE
from tests.support.api import refused
from tests.web.visitors import HTMX, Html, Visitor, message

API = "/api/v1/house-rules"


@pytest.fixture
def club(client):
    return Club(client)


def listed(visitor):
    return [each.removeprefix("rule-") for each in visitor.read("/house-rules").values("id") if each[:5] == "rule-"]


def test_a_rule_is_written_copied_saved_loaded_and_deleted(visitor):
    assert SENTENCE in visitor.post("/house-rules/preview", data=FORM | {"name": ""}).text
    assert SENTENCE in visitor.post("/house-rules", data=FORM).text
    (first,) = listed(visitor)
    assert "HR-DOWNHILL-CHARGE-2" in visitor.post(f"/house-rules/{first}/copy").text
    file = visitor.get(f"/house-rules/{first}/file")
    assert file.headers["content-disposition"] == 'attachment; filename="hr-downhill-charge.yaml"'
    assert "HR-DOWNHILL-CHARGE-3" in visitor.post("/house-rules/import", files={"file": file.content}).text
    visitor.post(f"/house-rules/{first}/delete")
    assert first not in listed(visitor)
    assert len(listed(visitor)) == 2
    assert "cannot be read" in message(visitor.post("/house-rules/import", files={"file": b"{"}, headers=HTMX))


def test_a_refused_form_keeps_what_was_typed(visitor):
    reply = visitor.post("/house-rules", data=FORM | {"effect": "statistic:move", "amount": "-3", "at_most": "2.5"})
    page = Html(reply.text)
    assert reply.status_code == 422
    assert "No range is measured" in page["refusal"].text
    assert (page["name"].attrs["value"], page["text"].text) == ("Downhill charge", "Weight tells.")
    assert page["at_most"].attrs["value"] == "2.5"
    chosen = [each.attrs["value"] for each in page.having("selected")]
    assert chosen == ["statistic:move", "-3", "trait:cavalry", "circumstance:charging", "circumstance:downhill"]
    assert not listed(visitor)


def test_a_change_made_elsewhere_is_not_overwritten_unawares(visitor):
    visitor.post("/house-rules", data=FORM)
    path = f"/house-rules/{listed(visitor)[0]}"
    assert "add 2 to" in visitor.post(path, data=FORM | {"amount": "2", "revision": "1"}).text
    page = Html(visitor.post(path, data=FORM | {"amount": "3", "revision": "1"}).text)
    assert "changed somewhere else" in page["refusal"].text
    assert "add 2 to" in visitor.get("/house-rules").text
    again = {"amount": "3", "revision": page.having("name", "revision")[0].attrs["value"]}
    assert "add 3 to" in visitor.post(path, data=FORM | again).text


def test_a_game_copies_the_rule_that_is_ticked(visitor):
    visitor.post("/house-rules", data=FORM)
    (stored,) = listed(visitor)
    assert "checked" in visitor.read("/new", house_rule=stored).having("name", f"house_rule.{stored}")[0].attrs
    assert not visitor.read("/new", scenario="farm-patrol").having("name", f"house_rule.{stored}")
    wrong_game = visitor.post("/new", data={"scenario": "farm-patrol", f"house_rule.{stored}": "on"})
    assert "for another game" in message(wrong_game)
    visitor.start(fields={f"house_rule.{stored}": "on"}, royalists="me")
    visitor.post(f"/house-rules/{stored}/delete")
    assert SENTENCE in visitor.page("/house-rules")[CITED].text


def test_a_program_keeps_rules_under_a_token_up_to_the_limit(client, monkeypatch):
    terms = client.get(f"{API}/vocabularies/portable").json()["terms"]
    assert (terms[0]["id"], terms[0]["circumstances"]["charging"]) == ("close-combat", "charging")
    made = client.post(API, json={"game": "portable", "rule": DOWNHILL}).json()
    one, mine = f"{API}/{made['id']}", {"Authorization": f"Bearer {made['token']}"}
    assert (made["sentence"], made["cited_as"]) == (SENTENCE, CITED)
    changed = client.put(one, json=made["rule"] | {"name": "Slope"}, headers=mine).json()
    assert (changed["rule"]["name"], changed["cited_as"], changed["revision"]) == ("Slope", CITED, 2)
    refused(client.put(f"{one}?revision=1", json=BLOWN, headers=mine), 409)
    refused(client.put(one, json=BLOWN | {"marker": ""}, headers=mine), 422)
    assert client.get(API, headers=mine).json() == [changed]
    twice = {"scenario": "powick-bridge", "house_rules": [made["id"], made["rule"]]}
    assert "both be cited" in refused(client.post("/api/v1/games", json=twice, headers=mine), 422)["detail"]
    monkeypatch.setitem(LIMITS, "house_rule", Limit(16 * 1024, 1))
    assert "keep 1 house rules" in refused(client.post(f"{one}/copy", headers=mine), 422)["detail"]


def test_an_account_takes_over_a_shelf_and_its_export_holds_the_rules(club, client):
    token = client.post(API, json={"game": "portable", "rule": BLOWN}).json()["token"]
    club.do(club.member, "POST", "/account/shelf", token=token)
    held = club.do(club.member, "GET", "/account/export")["house_rules"]
    assert [each["house_rule"]["marker"] for each in held] == ["Blown"]


def test_a_clubs_set_keeps_a_copy_that_its_members_play_by(club, client):
    stored = club.do(club.referee, "POST", "/house-rules", game="portable", rule=DOWNHILL)["id"]
    refused(club.send(club.organiser, "POST", "rule-sets", **TUESDAYS, house_rules=[stored]), 404)
    refused(club.send(club.referee, "POST", "rule-sets", **TUESDAYS, house_rules=[stored, DOWNHILL]), 422)
    rule_set = club.a_rule_set(house_rules=[stored])
    club.do(club.referee, "DELETE", f"/house-rules/{stored}")

    organiser, path = club.organiser.on(Visitor(client.app)), f"{club.path}/rule-sets/{rule_set}"
    blown = club.do(club.organiser, "POST", "/house-rules", game="portable", rule=BLOWN)["id"]
    ticks = {f"copy.{CITED.lower()}": "on", f"house_rule.{blown}": "on"}
    assert set(ticks) <= set(organiser.read(path).values("name"))
    assert "Blown horses" in organiser.post(path, data={"game": "portable", "name": "Ours"} | ticks).text
    game = club.started(club.member, scenario="powick-bridge", rule_set=rule_set).game
    assert list(game.modules) == ["hr-blown-horses", "hr-downhill-charge"]

    organiser.post(path, data={"game": "portable", "name": "Ours"}).raise_for_status()
    assert club.do(club.member, "GET", f"rule-sets/{rule_set}")["house_rules"] == []
