"""Signing up, in and out, and changing one's details."""

import sqlite3
from contextlib import closing

import pytest

from app.accounts import passwords, people
from app.accounts.people import Accounts, WrongPassword
from app.site import SIGN_IN_COOKIE
from app.web.returning import safe_path
from tests.accounts.people import PASSWORD
from tests.support.api import refused
from tests.web.visitors import HTMX, Html, message

NEW = "horse and musket 1745"


def test_an_account_opens_on_another_device_however_the_email_is_spelt(visitor, ann):
    phone = visitor()
    assert phone.known_as == "Sign in"
    assert phone.sign_in(" ANN@Example.org ").known_as == "Ann"


def test_the_cookie_is_kept_from_scripts_and_no_secret_is_stored(visitor, ann, resolver):
    reply = visitor().post("https://testserver/sign-in", data={"email": "ann@example.org", "password": PASSWORD})
    assert {"httponly", "samesite=lax", "secure"} <= set(reply.headers["set-cookie"].lower().split("; "))
    with closing(sqlite3.connect(resolver.database.file)) as connection:
        stored = "".join(connection.iterdump())
    assert "$argon2id$" in stored
    assert not [secret for secret in (PASSWORD, ann.cookies[SIGN_IN_COOKIE], "192.0.2.1") if secret in stored]


def test_a_wrong_email_and_a_wrong_password_get_the_same_reply_for_the_same_work(visitor, ann, monkeypatch):
    checks, verify = [], passwords.HASHER.verify
    monkeypatch.setattr(passwords.HASHER, "verify", lambda *given: checks.append(1) or verify(*given))
    known, unknown = (visitor().try_sign_in(email, "wrong") for email in ("ann@example.org", "nobody@example.org"))
    assert (known.status_code, known.text, known.headers) == (401, unknown.text, unknown.headers)
    assert len(checks) == 2


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"name": " "}, "cannot be empty"),
        ({"name": "a\0b"}, "control characters"),
        ({"email": "bob@example.org\nBcc: eve@example.org"}, "not an email"),
        ({"email": "ANN@example.org"}, "already an account"),
        ({"password": "nine long"}, "10 to 200"),
        ({"password": "x" * 201}, "10 to 200"),
    ],
)
def test_a_bad_sign_up_is_explained(visitor, ann, fields, why):
    reply = visitor().post("/sign-up", data={"name": "Bob", "email": "b@example.org", "password": PASSWORD} | fields)
    assert reply.status_code == 422
    assert why in message(reply)


def test_a_name_stays_text(ann):
    ann.go("/account/name", name="<b>Ann</b>")
    assert ann.known_as == "<b>Ann</b>"


def test_an_accent_matches_however_it_was_typed():
    assert passwords.matches("cafe\u0301 au lait", passwords.hashed("caf\u00e9 au lait"))


def test_a_page_that_needs_an_account_leads_to_sign_up_and_back(visitor):
    guest = visitor()
    reply = guest.get("/account/email?from=a%20link")
    assert reply.status_code == 401
    to_sign_in = next(each for each in Html(reply.text).having("class", "button primary")).attrs["href"]
    (to_sign_up,) = (each for each in Html(guest.get(to_sign_in).text).values("href") if each.startswith("/sign-up"))
    back = Html(guest.get(to_sign_up).text).having("name", "next")[0].attrs["value"]
    arrived = guest.go("/sign-up", name="Ann", email="ann@example.org", password=PASSWORD, next=back)
    assert arrived == "/account/email?from=a%20link"


def test_a_form_that_needs_an_account_leads_back_to_its_page(visitor):
    reply = visitor().post("/account/name", headers=HTMX | {"Referer": "http://testserver/account?done=name"})
    assert Html(reply.text).values("href") == ["/sign-in?next=%2Faccount%3Fdone%3Dname"]


def test_next_never_leaves_the_site(visitor, ann):
    away = ["//a.example", "https://a.example", "/\\a.example", "/\t/a.example", "javascript:1", "/a\n", "", "/sign-in"]
    assert {safe_path(each) for each in away} == {"/"}
    assert visitor().try_sign_in(next=away[0]).headers["location"] == "/"
    assert ann.get("/sign-in", params={"next": away[0]}).headers["location"] == "/"


def test_a_missing_page_does_not_ask_somebody_signed_in_to_sign_in(ann):
    assert Html(ann.get("/nowhere").text).having("class", "my-account")[0].attrs["href"] == "/account"


def test_signing_out_ends_one_sign_in_or_all(visitor, ann, bob):
    phone, tablet, token = visitor().sign_in(), visitor().sign_in(), ann.cookies[SIGN_IN_COOKIE]
    ann.go("/sign-out")
    refused(ann.api("GET", "/account", headers={"Authorization": f"Bearer {token}"}), 401)
    assert phone.known_as == "Ann"
    tablet.go("/sign-out/everywhere")
    assert [each.known_as for each in (phone, tablet, bob)] == ["Sign in", "Sign in", "Bob"]


def test_one_sign_in_too_many_ends_the_oldest(visitor, ann, monkeypatch):
    monkeypatch.setattr(people, "MAX_SIGN_INS", 2)
    phone, tablet = visitor().sign_in(), visitor().sign_in()
    assert [each.known_as for each in (ann, phone, tablet)] == ["Sign in", "Ann", "Ann"]


def test_a_new_password_needs_the_old_and_signs_the_other_devices_out(visitor, ann):
    phone = visitor().sign_in()
    assert ann.post("/account/password", data={"password": "wrong", "new_password": NEW}).status_code == 403
    ann.go("/account/password", password=PASSWORD, new_password=NEW)
    assert (ann.known_as, phone.known_as) == ("Ann", "Sign in")
    assert phone.try_sign_in().status_code == 401
    assert phone.sign_in(password=NEW).known_as == "Ann"


def test_a_password_changed_while_it_is_being_checked_no_longer_signs_in(resolver, monkeypatch):
    accounts, matches = Accounts(resolver.database), passwords.matches
    account = accounts.create("Ann", "ann@example.org", PASSWORD)

    def overtaken(*given):
        monkeypatch.setattr(passwords, "matches", matches)
        accounts.change_password(account, PASSWORD, NEW, "Her phone")
        return matches(*given)

    monkeypatch.setattr(passwords, "matches", overtaken)
    with pytest.raises(WrongPassword):
        accounts.sign_in("ann@example.org", PASSWORD, "A thief's")


def test_a_new_email_needs_the_password_and_must_be_free(visitor, ann, bob):
    assert ann.post("/account/email", data={"email": "new@example.org", "password": "wrong"}).status_code == 403
    assert ann.post("/account/email", data={"email": "bob@example.org", "password": PASSWORD}).status_code == 422
    ann.go("/account/email", email="new@example.org", password=PASSWORD)
    assert visitor().try_sign_in().status_code == 401
    assert visitor().sign_in("new@example.org").known_as == "Ann"


def test_an_account_from_first_to_last_through_the_api(visitor):
    program = visitor()

    def call(method, path, signed_in=None, **body):
        headers = {"Authorization": f"Bearer {signed_in['token']}"} if signed_in else {}
        return program.api(method, path, headers=headers, json=body or None)

    first = call("POST", "/accounts", name="Ann", email="ann@example.org", password=PASSWORD).json()
    assert call("PATCH", "/account", first, name="Anne").json() == first["account"] | {"name": "Anne"}
    call("PUT", "/account/email", first, email="anne@example.org", password=PASSWORD).raise_for_status()
    second = call("PUT", "/account/password", first, password=PASSWORD, new_password=NEW).json()
    refused(call("GET", "/account", first), 401)
    refused(call("POST", "/sign-ins", email="anne@example.org", password=PASSWORD), 401)
    third = call("POST", "/sign-ins", email="anne@example.org", password=NEW).json()
    call("DELETE", "/account/sign-ins/current", third).raise_for_status()
    refused(call("GET", "/account", third), 401)
    call("DELETE", "/account/sign-ins", second).raise_for_status()
    refused(call("GET", "/account", second), 401)
    assert not program.cookies


def test_a_sign_in_lapses_after_90_days_unused_and_then_opens_no_seat(visitor, ann, later):
    game = ann.api("POST", "/games", json={"scenario": "powick-bridge"}).json()
    ann.go(f"/join/{game['seats'][0]['token']}")
    phone, script = visitor().sign_in(), visitor().sign_in()
    assert script.api("GET", f"/games/{game['id']}").status_code == 200
    assert phone.get(f"/games/{game['id']}").status_code == 200
    later(days=89)
    assert ann.known_as == "Ann"
    later(days=2)
    assert ann.get("/account").text.count("A browser") == 1
    assert script.api("GET", f"/games/{game['id']}").status_code == 401
    assert phone.get(f"/games/{game['id']}").status_code == 401
    later(days=87)
    assert ann.known_as == "Ann"
    later(days=90)
    assert ann.known_as == "Sign in"
