"""Whose a scenario is, and games that are started from one."""

import pytest
from fastapi.testclient import TestClient

from app.db.database import Database
from app.db.migrate import migrate
from tests.support.api import ApiGame, client_for, refused
from tests.support.scenarios import SMALL, URL, Kept, a_picture


class Started(ApiGame):
    def __init__(self, kept, **wanted):
        kept.client.headers.update(kept.bearer)
        try:
            super().__init__(kept.client, **{"scenario": kept.id, **wanted})
        finally:
            del kept.client.headers["Authorization"]


@pytest.mark.parametrize("game", SMALL)
def test_a_scenario_made_from_nothing_is_played_after_it_is_deleted(client, game):
    kept = Kept(client, game=game)
    assert [each["text"][:12] for each in kept.faults] == ["Blue has no ", "Red has no u"]
    refused(kept.start(), 422)
    started = Started(kept.edit("generate", seed="1").manned())
    assert kept.start(real_table=True).status_code == 201
    assert kept.send("DELETE").status_code == 204
    assert all(started.follow_hint() for _ in range(2))


def test_a_game_takes_the_scenarios_modules_and_options(client):
    kept = Kept(client, copy_of="crossroads-skirmish").set("modules", ["engineering"])
    kept.set("module_options.engineering.grav", "difficult").set("turns", 3)
    game = Started(kept).stored.game
    assert (game.modules["engineering"]["grav"], game.setup.turns) == ("difficult", 3)


def test_a_games_picture_outlives_its_scenario_and_travels_in_its_export(client, library, tmp_path):
    kept = Kept(client, copy_of="powick-bridge").upload(a_picture())
    path = f"/pictures/{kept.scenario['picture']['id']}"
    picture, started = client.get(path).content, Started(kept, referee=True)
    unused = kept.upload(a_picture((30, 30))).scenario["picture"]["id"]
    kept.send("DELETE")
    assert (client.get(path).content, client.get(f"/pictures/{unused}").status_code) == (picture, 404)

    migrate(database := Database(f"sqlite:///{tmp_path / 'elsewhere.db'}"))
    elsewhere = client_for(database, library)
    seats = elsewhere.post("/import", files={"file": started.send("referee", "GET", "/export").content})
    assert path in elsewhere.get(seats.url.path.removesuffix("/seats")).text
    assert elsewhere.get(path).content == picture


def test_a_bundled_scenario_is_played_with_a_stored_force(client):
    page = TestClient(client.app)
    force = page.post("/forces/new", data={"game": "stargrunt", "start": "farm-patrol/militia"}).url.path[-32:]
    assert force in page.get("/new?scenario=depot-raid").text
    wanted = {"scenario": "farm-patrol", "forces": {"marines": force}}
    refused(client.post("/api/v1/games", json=wanted), 404)
    bearer = {"Authorization": f"Bearer {page.cookies['sandtable']}"}
    by_api = client.post("/api/v1/games", json=wanted, headers=bearer).json()["id"]
    form = {"scenario": "farm-patrol", "force.marines": force, "side.marines": "me", "side.militia": "me"}
    for game_id in (by_api, page.post("/new", data=form).url.path.split("/")[2]):
        units = client.app.state.resolver.match(game_id).game.units.values()
        assert sorted(each.name for each in units if each.side == "marines") == ["Hawks", "Kites"]


def test_a_force_comes_from_a_file_and_the_scenario_is_listed_with_my_forces(client):
    page = TestClient(client.app)
    force = page.post("/forces/new", data={"game": "portable", "start": "powick-bridge/royalists"}).url.path
    editor = page.post("/scenarios", data={"game": "portable"}).url.path
    shown = page.post(f"{editor}/forces/red/import", files={"file": page.get(f"{force}/file").content}).text
    assert "Rupert" in shown and "Blue has no units" in shown and "Red has no units" not in shown
    assert editor in page.get("/forces").text


def test_a_scenario_is_its_owners_alone(client):
    kept, stranger = Kept(client, copy_of="powick-bridge"), Kept(client, game="portable")
    for headers in ({}, stranger.bearer):
        for method, path in (("GET", ""), ("GET", "/export"), ("DELETE", ""), ("PUT", "/picture")):
            refused(client.request(method, f"{URL}/{kept.id}{path}", headers=headers), 404)
        refused(client.post("/api/v1/games", json={"scenario": kept.id}, headers=headers), 404)
        refused(client.post(URL, json={"copy_of": kept.id}, headers=headers), 404)
    assert client.get(f"/scenarios/{kept.id}").status_code == 404
    assert [each["id"] for each in client.get(URL, headers=kept.bearer).json()] == [kept.id]


def test_an_edit_to_an_old_revision_is_refused(client):
    kept = Kept(client, game="portable")
    first = kept.scenario
    kept.set("turns", 4)
    refused(kept.send("PUT", json={"scenario": first, "revision": 1}), 409)
    assert kept.send("PUT", json={"scenario": first, "revision": 2}).json()["scenario"] == first


def test_whoever_chooses_a_force_is_told_what_it_gives_up(client):
    page = TestClient(client.app)
    force = page.post("/forces/new", data={"game": "stargrunt", "start": "ridge-assault/rebels"}).url.path[-32:]
    warning = "Marked “Hidden”, but unable to start so here: "
    shown = page.get(f"/new?scenario=ridge-assault&force.regulars={force}").text
    assert warning in shown and "Left out" in shown
    assert warning not in page.get(f"/new?scenario=ridge-assault&force.rebels={force}").text
    wanted = {"scenario": "ridge-assault", "forces": {"regulars": "ridge-assault/rebels"}}
    assert warning in " ".join(client.post("/api/v1/games", json=wanted).json()["warnings"])
    kept = Kept(client, copy_of="ridge-assault").edit("enlist", side="regulars", force="ridge-assault/rebels")
    assert any(warning in each["text"] and each["warning"] for each in kept.faults)


def test_play_again_finds_a_stored_scenario_by_the_name_that_its_game_keeps(client):
    page = TestClient(client.app)
    stored = page.post("/scenarios", data={"copy_of": "powick-bridge"}).url.path[-32:]
    form = {"scenario": stored, "side.royalists": "me", "side.parliament": "me"}
    played = client.app.state.resolver.match(page.post("/new", data=form).url.path.split("/")[2]).game.setup.scenario
    assert f'name="scenario" value="{stored}"' in page.get(f"/new?again={played}").text
    assert TestClient(client.app).get(f"/new?again={played}").status_code == 200
    assert 'name="scenario" value="farm-patrol"' in page.get("/new?again=farm-patrol").text


def test_the_builder_leads_to_a_battle_with_its_force_or_says_why_not(client):
    page = TestClient(client.app)
    builder = page.post("/forces/new", data={"game": "stargrunt", "start": "farm-patrol/militia"})
    force = builder.url.path[-32:]
    assert f'"/new?scenario=farm-patrol&amp;force.marines={force}"' in builder.text
    assert f'value="{force}" selected' in page.get(f"/new?scenario=farm-patrol&force.marines={force}").text
    unfit = page.get(f"/new?scenario=powick-bridge&force.royalists={force}")
    assert unfit.status_code == 200 and "is a force for another game" in unfit.text


def test_a_forces_file_has_its_own_limit_in_the_editor_too(client):
    page = TestClient(client.app)
    editor = page.post("/scenarios", data={"game": "portable"}).url.path
    assert page.post(f"{editor}/forces/red/import", files={"file": bytes(600 * 1024)}).status_code == 413
