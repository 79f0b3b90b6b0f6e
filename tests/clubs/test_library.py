import pytest

from app.accounts.leaving import delete_account
from app.db import clubs, shelf
from app.resolver.door import Resolver
from app.resolver.errors import NotFound
from app.shelf import documents
from tests.clubs.people import site_of
from tests.support.accounts import found_club, sign_up
from tests.support.api import refused
from tests.support.scenarios import a_picture


def test_members_read_copy_and_play_what_is_put_in_and_nobody_else_does(club):
    force = club.put_in(club.member, club.a_force(club.member))
    scenario = club.put_in(club.member, club.a_scenario(club.member))
    uses = [
        ("GET", f"/forces/{force}/cards", {}),
        ("POST", f"/forces/{force}/copy", {}),
        ("GET", f"/scenarios/{scenario}/export", {}),
        ("POST", "/scenarios", {"copy_of": scenario}),
        ("POST", "/games", {"scenario": scenario}),
        ("POST", "/games", {"scenario": "the-crossing", "forces": {"french": force}}),
    ]
    for method, path, body in uses:
        club.do(club.referee, method, path, **body)
    club.do(club.referee, "DELETE", f"members/{club.referee.account.id}")
    for who in (club.referee, club.outsider, None):
        for method, path, body in uses:
            refused(club.send(who, method, path, **body), 404)


def test_within_reach_is_mine_and_then_my_clubs(club):
    club.put_in(club.member, club.a_force(club.member, "Theirs"))
    club.a_force(club.referee, "Mine")
    forces, key = club.site.forces, club.referee.account.key
    assert [(each.name, each.club) for each in forces.within_reach(key)] == [
        ("Mine", ""),
        ("Theirs", "The Tuesday Club"),
    ]
    assert forces.within_reach(key, "dirtside") == club.site.scenarios.within_reach(key) == []
    assert forces.within_reach(club.outsider.account.key) == forces.within_reach(None) == []


def test_nobody_changes_the_librarys_copy_in_place(club):
    ann = club.organiser
    force, scenario = club.put_in(ann, club.a_force(ann)), club.put_in(ann, club.a_scenario(ann))
    refused(club.send(ann, "PATCH", f"/forces/{force}", shared=True), 403)
    refused(club.send(ann, "DELETE", f"/forces/{force}"), 403)
    refused(club.send(ann, "DELETE", f"/scenarios/{scenario}"), 403)
    refused(club.send(ann, "POST", f"/scenarios/{scenario}/edits", type="set", path="name", value="Mine"), 403)
    refused(club.client.put(f"/api/v1/scenarios/{scenario}/picture", content=a_picture(), headers=ann.bearer), 403)
    assert club.site.shelf.mine(ann.account.key, "picture") == []


def test_it_is_taken_out_by_its_contributor_or_a_referee(club):
    cats, anns = (club.put_in(who, club.a_force(who, who.account.name)) for who in (club.member, club.organiser))
    refused(club.send(club.member, "DELETE", f"library/{anns}"), 403)
    refused(club.send(club.outsider, "DELETE", f"/clubs/{club.other_id}/library/{anns}"), 404)
    club.do(club.member, "DELETE", f"library/{cats}")
    club.do(club.referee, "DELETE", f"library/{anns}")
    assert club.do(club.member, "GET", "library") == []
    assert [each["name"] for each in club.do(club.member, "GET", "/forces")] == ["Cat"]


def test_only_ones_own_goes_in_under_a_free_name_while_there_is_room(club, monkeypatch):
    cats = club.a_force(club.member)
    refused(club.send(club.referee, "POST", "library", copy_of=cats), 404)
    club.put_in(club.member, cats)
    assert "already has" in refused(club.send(club.member, "POST", "library", copy_of=cats), 422)["detail"]
    bens = club.a_force(club.referee, "Another")
    monkeypatch.setitem(documents.LIMITS, "force", documents.Limit(2**20, 1))
    assert "library can hold 1" in refused(club.send(club.referee, "POST", "library", copy_of=bens), 422)["detail"]


def test_a_members_data_names_their_clubs_and_contributions(club):
    force = club.put_in(club.member, club.a_force(club.member))
    club.put_in(club.referee, club.a_force(club.referee, "Not hers"))
    with club.database.reading() as connection:
        assert clubs.held_about(connection, club.member.account.id) == {
            "memberships": [{"id": club.id, "name": "The Tuesday Club", "role": "member"}],
            "contributions": [{"id": force, "club": "The Tuesday Club", "kind": "force", "name": "The Red Regiment"}],
        }


def test_a_scenario_and_its_picture_outlive_their_contributor_and_go_with_the_club(database, library):
    site = site_of(Resolver(database, library))
    organiser, member = sign_up(database), sign_up(database)
    club_id, ann, cat = found_club(database, organiser, member), organiser.account, member.account
    original = site.scenarios.set_picture(cat.key, site.scenarios.copy(cat.key, "farm-patrol").id, a_picture())
    drawn = site.shelf.get(None, "picture", original.scenario.picture.id).body
    entry = site.libraries.put_in(cat, club_id, original.id)

    delete_account(site.resolver, cat.id)
    assert [(each.id, each.contributor) for each in site.libraries.of(ann, club_id)] == [(entry.id, None)]
    assert site.shelf.get(None, "picture", site.scenarios.find(ann.key, entry.id).picture.id).body == drawn

    anns = site.scenarios.copy(ann.key, entry.id)
    site.clubs.delete(ann, club_id)
    with pytest.raises(NotFound):
        site.scenarios.find(ann.key, entry.id)
    assert site.shelf.get(None, "picture", anns.scenario.picture.id).body == drawn
    site.scenarios.remove(ann.key, anns.id)
    with database.reading() as connection:
        assert shelf.size(connection) == 0


def test_a_game_keeps_its_picture_when_the_club_is_deleted(club):
    key = club.member.account.key
    original = club.site.scenarios.set_picture(key, club.site.scenarios.copy(key, "farm-patrol").id, a_picture())
    match = club.started(club.referee, scenario=club.put_in(club.member, original.id))
    club.do(club.organiser, "DELETE")
    assert club.client.get(f"/pictures/{match.game.setup.picture.id}").status_code == 200
