"""Who runs the site, and what they can do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from typer.testing import CliRunner

from app.accounts import operating
from app.accounts.leaving import delete_account
from app.accounts.operating import Operating
from app.accounts.people import Accounts
from app.accounts.resets import Resets
from app.cli import cli
from app.engine.errors import Refusal
from app.resolver import creation, holding
from app.resolver.door import Resolver
from app.settings import Settings
from tests.accounts.people import PASSWORD
from tests.support.accounts import sign_up
from tests.support.api import ApiGame, refused
from tests.web.visitors import Html

NEWCOMER = {"name": "Cy", "email": "cy@example.org", "password": PASSWORD}


def at_once(work, cases):
    """The results of those that were not refused."""
    ready = Barrier(len(cases))

    def attempt(case):
        ready.wait()
        with suppress(Refusal):
            return work(case)

    with ThreadPoolExecutor(len(cases)) as pool:
        return list(filter(None, pool.map(attempt, cases)))


def test_races_leave_one_operator_one_account_an_email_and_one_use_of_a_link(database):
    accounts, site = Accounts(database), Operating(database)
    made = at_once(lambda n: accounts.create("Ann", f"{n % 4}@example.org", PASSWORD), range(8))
    assert sorted(each.is_operator for each in made) == [False, False, False, True]

    for each in made:
        site.set_operator(each.id, True)
    at_once(lambda each: site.set_operator(each.id, False), made)
    assert [each.is_operator for each in site.list_accounts().items].count(True) == 1

    site.set_policy(sign_up_open=False)
    link = site.sign_up_token()
    (admitted,) = at_once(lambda n: accounts.sign_up("Bob", f"bob{n}@example.org", PASSWORD, "", link), range(4))
    assert site.list_accounts("BOB", page=10**30).total == 1

    resets = Resets(accounts, Settings(), "")
    token = resets.link_from_the_operator(admitted.account.email).removeprefix("/reset/")
    assert len(at_once(lambda _: resets.use(token, PASSWORD, ""), range(4))) == 1


def test_either_database_deletes_a_player_and_then_their_game(database, library):
    site, resolver = Operating(database), Resolver(database, library)
    game_id = creation.create(resolver, creation.NewGame(scenario="powick-bridge")).match.id
    ann, bob = (sign_up(database, name).account for name in ("Ann", "Bob"))
    with resolver.locked(game_id) as sitting:
        holding.appoint(sitting, "royalists", ann)
        holding.appoint(sitting, "parliament", bob)
    delete_account(resolver, bob.id)
    assert [each.players for each in site.list_games("POWICK").items] == [["Ann"]]
    site.delete_game(game_id)
    assert (site.list_accounts().total, site.list_games().total) == (1, 0)


def test_only_an_operator_runs_the_site(visitor, ann, bob, tmp_path):
    assert [each.get("/operator").status_code for each in (ann, bob, visitor())] == [200, 403, 401]
    assert ["/operator" in each.read("/account").values("href") for each in (ann, bob)] == [True, False]
    refused(bob.api("PATCH", f"/operator/accounts/{bob.id}", json={"is_operator": True}), 403)
    assert CliRunner().invoke(cli, ["make-operator", "bob@example.org", "--data-dir", str(tmp_path)]).exit_code == 0
    bob.go(f"/operator/accounts/{ann.id}/operator")
    assert [each.get("/operator").status_code for each in (ann, bob)] == [403, 200]


def test_a_closed_site_admits_one_person_for_each_link(visitor, ann, later):
    ann.go("/operator/policy")
    assert not visitor().read("/sign-up").having("id", "password")
    refused(visitor().api("POST", "/accounts", json=NEWCOMER), 403)
    url = Html(ann.post("/operator/sign-up-links").text).having("aria-label", "Sign-up link")[0].attrs["value"]
    link = Html(visitor().get(url).text).having("name", "link")[0].attrs["value"]
    assert visitor().post("/sign-up", data=NEWCOMER | {"email": "ann@example.org", "link": link}).status_code == 422
    assert visitor().sign_up("Bob", link=link).known_as == "Bob"
    refused(visitor().api("POST", "/accounts", json=NEWCOMER | {"link": link}), 404)
    for spoil in (lambda: ann.go("/operator/sign-up-links/cancel"), lambda: later(days=7)):
        link = ann.api("POST", "/operator/sign-up-links").json()["token"]
        spoil()
        refused(visitor().api("POST", "/accounts", json=NEWCOMER | {"link": link}), 404)


def invitation_from(person):
    club = person.api("POST", "/clubs", json={"name": "Tuesdays"}).json()["id"]
    return person.api("POST", f"/clubs/{club}/invitations", json={}).json()["token"]


def test_an_operators_invitation_admits_newcomers_to_a_closed_site_while_it_lasts(visitor, ann, later):
    ann.go("/operator/policy")
    path = f"/clubs/join/{(link := invitation_from(ann))}"
    for name in ("Cat", "Dan"):
        newcomer = visitor()
        assert "Sign-up is closed" not in newcomer.get(path).text
        assert newcomer.read("/sign-up", next=path).having("name", "link")[0].attrs["value"] == link
        assert "You are a member" in newcomer.get(newcomer.sign_up(name, link=link).go(path)).text
    later(days=15)
    refused(visitor().api("POST", "/accounts", json=NEWCOMER | {"link": link}), 404)


def test_an_invitation_admits_nobody_to_a_closed_site_unless_its_maker_is_still_an_operator(visitor, ann, bob):
    ann.go("/operator/policy")
    ann.api("PATCH", f"/operator/accounts/{bob.id}", json={"is_operator": True}).raise_for_status()
    link = invitation_from(bob)
    ann.api("PATCH", f"/operator/accounts/{bob.id}", json={"is_operator": False}).raise_for_status()
    assert "Sign-up is closed" in visitor().get(f"/clubs/join/{link}").text
    refused(visitor().api("POST", "/accounts", json=NEWCOMER | {"link": link}), 403)


def test_requiring_accounts_stops_new_games_and_documents_but_no_seat_link(visitor, ann):
    guest = visitor()
    force = guest.keep_a_force()
    game = ApiGame(guest)
    policy = ann.api("PATCH", "/operator/policy", json={"accounts_required": True}).json()
    assert policy == {"sign_up_open": True, "accounts_required": True}
    fields = {"scenario": "powick-bridge", "game": "portable", "name": "Renamed"}
    for path in ("/play", "/new", "/import", "/forces/new", f"{force}/copy", f"{force}/rename", "/scenarios"):
        assert guest.post(path, data=fields, files={"file": b"{}"}).status_code == 401, path
    bodies = {"/games": {"scenario": "powick-bridge"}, "/scenarios": {"game": "portable"}}
    for path, body in bodies.items():
        refused(guest.api("POST", path, json=body), 401)
        assert ann.api("POST", path, json=body).status_code == 201
    refused(guest.api("POST", "/games/import", json={}), 401)
    assert guest.get(f"{force}/file").status_code == 200
    assert guest.enter(f"/join/{game.tokens['parliament']}").page("/log")
    assert game.follow_hint()


def test_the_lists_are_paged_and_searched(visitor, ann, bob, monkeypatch):
    monkeypatch.setattr(operating, "OPERATOR_PAGE", 2)
    visitor().sign_up("Cy")

    def names(**query):
        return [each["name"] for each in ann.api("GET", "/operator/accounts", params=query).json()["items"]]

    assert [names(), names(page=2), names(page=3), names(page=-1)] == [["Cy", "Bob"], ["Ann"], ["Ann"], ["Cy", "Bob"]]
    assert [names(search="BO"), names(search="%")] == [["Bob"], []]
    first = ann.read("/operator/accounts")
    assert "ann@example.org" not in first.source
    assert "ann@example.org" in ann.get("/operator/accounts" + first.having("rel", "next")[0].attrs["href"]).text


def test_a_deleted_game_is_gone_for_its_players_and_no_other_is(visitor, ann):
    doomed, spared = ApiGame(visitor()).sit_down(), ApiGame(visitor())
    assert doomed.id in ann.read("/operator/games").source
    ann.go(f"/operator/games/{doomed.id}/delete")
    refused(doomed.send("royalists", "GET"), 404)
    assert [each["id"] for each in ann.api("GET", "/operator/games").json()["items"]] == [spared.id]


def test_an_operator_deletes_others_but_not_themselves(ann, bob):
    refused(ann.api("DELETE", f"/operator/accounts/{ann.id}"), 422)
    ann.go(f"/operator/accounts/{bob.id}/delete")
    assert (ann.known_as, bob.known_as) == ("Ann", "Sign in")


@pytest.mark.parametrize("kind", ["accounts", "games"])
def test_odd_ids_and_searches_are_refused(ann, kind):
    for odd in ("a%00b", "nothing"):
        refused(ann.api("DELETE", f"/operator/{kind}/{odd}"), 404)
    refused(ann.api("GET", f"/operator/{kind}?search=%00"), 422)
