"""An account's shelf and seats: bringing them along, exporting them, and leaving."""

import json

from app.db import clubs, shelf
from app.db.accounts import Account
from app.resolver import holding
from app.shelf.documents import LIMITS, Limit
from app.site import SIGN_IN_COOKIE
from app.web.browsers import COOKIE
from tests.accounts.people import PASSWORD
from tests.support.accounts import SignedUp, found_club
from tests.support.api import ApiGame, refused
from tests.web.visitors import message


def account_of(person):
    return Account(**person.api("GET", "/account").json())


def seat(game, seat_id, person):
    with game.client.app.state.resolver.locked(game.id) as sitting:
        holding.appoint(sitting, seat_id, account_of(person))


def test_the_shelf_follows_the_account_to_every_device_and_the_api(visitor, ann, bob):
    force, scenario, phone = ann.keep_a_force(), ann.keep_a_scenario(), visitor().sign_in()
    assert COOKIE not in ann.cookies
    for path in (force, scenario):
        assert [each.get(f"{path}/file").status_code for each in (phone, bob)] == [200, 404]
        assert [each.api("GET", path).status_code for each in (phone, bob)] == [200, 404]
    assert force.removeprefix("/forces/") in phone.read("/new", scenario="powick-bridge").values("value")
    assert phone.api("POST", f"{force}/copy").json()["token"] is None
    ann.go("/sign-out/everywhere")
    assert ann.get(force).status_code == 404
    refused(phone.api("POST", "/scenarios", json={"game": "portable"}), 401)


def test_an_accounts_key_opens_nothing_as_a_cookie_or_a_token(visitor, ann):
    force, key, stranger = ann.keep_a_force(), account_of(ann).key, visitor()
    stranger.cookies.set(COOKIE, key)
    assert stranger.get(force).status_code == 404
    refused(stranger.api("GET", force, headers={"Authorization": f"Bearer {key}"}), 401)


def test_a_battle_held_only_by_an_account_sets_no_cookie(visitor, ann):
    seat(game := ApiGame(visitor()), "royalists", ann)
    reply = ann.get(f"/games/{game.id}")
    assert (reply.status_code, reply.headers.get("set-cookie")) == (200, None)


def test_signing_up_offers_to_bring_a_browsers_things(visitor):
    laptop = visitor().start(royalists="me")
    kept = [laptop.keep_a_force(), laptop.keep_a_force(), laptop.keep_a_scenario()]
    offer = laptop.read("/sign-up")
    assert "2 forces, 1 scenario and 1 seat" in offer.source
    assert "checked" in offer["bring"].attrs
    laptop.sign_up("Ann", bring="on")
    phone = visitor().sign_in()
    assert [phone.api("GET", path).status_code for path in (*kept, laptop.game)] == [200] * 4
    laptop.go("/sign-out")
    assert not laptop.read("/sign-in").having("id", "bring")


def test_what_is_left_behind_or_does_not_fit_can_come_later(visitor, ann, monkeypatch):
    monkeypatch.setitem(LIMITS, "force", Limit(128 * 1024, 1))
    laptop = visitor()
    left, own = laptop.keep_a_force(), ann.keep_a_force()
    assert "has 1 force from outside" in laptop.sign_in(bring="on").read("/account").source
    assert "Delete 1" in message(laptop.post("/account/bring"))
    ann.go(f"{own}/delete")
    assert laptop.sign_in().get(left).status_code == 404
    laptop.go("/account/bring")
    assert ann.get(left).status_code == 200


def test_a_program_brings_its_shelf_but_not_another_accounts(visitor, ann, bob):
    stored = visitor().api("POST", "/scenarios", json={"game": "portable"}).json()
    ann.api("POST", "/account/shelf", json={"token": stored["token"]}).raise_for_status()
    refused(bob.api("POST", "/account/shelf", json={"token": account_of(ann).key}), 422)
    assert [each["id"] for each in ann.api("GET", "/scenarios").json()] == [stored["id"]]


def test_the_export_holds_my_data_and_no_secret_or_anyone_elses(visitor, ann, bob, resolver):
    ann.keep_a_force(), ann.keep_a_scenario(), bob.keep_a_force()
    seat(game := ApiGame(visitor()), "royalists", ann)
    seat(game, "parliament", bob)
    found_club(resolver.database, *(SignedUp(account_of(each), "") for each in (ann, bob)))
    text = ann.get("/account/export").text
    held = json.loads(text)
    assert held == ann.api("GET", "/account/export").json()
    assert held["account"]["email"] == "ann@example.org"
    assert [(each["game"], each["seat"]) for each in held["games"]] == [(game.id, "royalists")]
    assert [each["force"]["name"] for each in held["forces"]] == ["My Portable force"]
    assert [each["scenario"]["name"] for each in held["scenarios"]] == ["New scenario"]
    assert [each["role"] for each in held["clubs"]["memberships"]] == ["organiser"]
    assert {"notices", "deadlines", "campaigns"} <= set(held)
    assert not [each for each in ("argon2", "bob@", ann.cookies[SIGN_IN_COOKIE]) if each in text]


def test_deleting_needs_the_password_and_takes_the_shelf(visitor, ann, bob, resolver):
    shared, _ = bob.keep_a_force(), bob.keep_a_scenario()
    bob.go(f"{shared}/share", shared="yes")
    refused(bob.api("POST", "/account/delete", json={"password": "wrong"}), 403)
    assert ann.get(shared).status_code == 200
    bob.go("/account/delete", password=PASSWORD)
    with resolver.database.reading() as connection:
        assert shelf.size(connection) == 0
    assert visitor().try_sign_in("bob@example.org").status_code == 401


def test_the_computer_takes_a_leavers_seat_only_where_it_can_and_somebody_is_waiting(visitor, ann, bob):
    duel, solo = ApiGame(visitor(), referee=True), ApiGame(visitor(), computer=["parliament"])
    real = ApiGame(visitor(), real_table=True)
    for game in (duel, solo, real):
        seat(game, "royalists", bob)
    for game, seat_id, person in ((duel, "referee", bob), (duel, "parliament", ann), (real, "parliament", ann)):
        seat(game, seat_id, person)
    assert duel.stored.seats["royalists"].owes_move
    bob.go("/account/delete", password=PASSWORD)
    assert ann.api("GET", f"/games/{duel.id}").json()["my_move"]
    assert not duel.stored.has_referee
    left = [game.stored.seats["royalists"] for game in (duel, solo, real)]
    assert [each.is_computer for each in left] == [True, False, False]
    assert {(each.claimed, each.holder) for each in left} == {(False, "")}


def test_a_club_passes_on(ann, bob, resolver):
    club = found_club(resolver.database, *(SignedUp(account_of(each), "") for each in (bob, ann)))
    bob.go("/account/delete", password=PASSWORD)
    with resolver.database.reading() as connection:
        assert [(each.name, each.role) for each in clubs.members_of(connection, club).values()] == [
            ("Ann", "organiser")
        ]


def test_the_last_operator_hands_over_first_or_leaves_the_site_as_new(visitor, ann, bob):
    ann.go("/operator/policy", accounts_required="on")
    assert "no operator" in message(ann.post("/account/delete", data={"password": PASSWORD}))
    ann.go(f"/operator/accounts/{bob.id}/operator", is_operator="yes")
    for each in (ann, bob):
        each.go("/account/delete", password=PASSWORD)
    policy = visitor().sign_up("Cy").api("GET", "/operator/policy").json()
    assert policy == {"sign_up_open": True, "accounts_required": False}
