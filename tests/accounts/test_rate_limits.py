"""Guessing is slowed, and the owner still gets in."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app import settings
from app.accounts.attempts import TooManyTries
from app.accounts.people import Accounts, WrongPassword
from app.db.database import Database
from app.engine.errors import Refusal
from tests.accounts.people import PASSWORD
from tests.support.api import refused

ANN = "ann@example.org"


def outcome(database, client, email=ANN, password="wrong"):
    try:
        return Accounts(database, client).sign_in(email, password, "A test").account.name
    except Refusal as refusal:
        return type(refusal)


@pytest.mark.parametrize("email", [ANN, "nobody@example.org"])
def test_the_sixth_guess_waits_a_quarter_of_an_hour(visitor, ann, later, email):
    guesser = visitor()
    assert [guesser.try_sign_in(email, "wrong").status_code for _ in range(5)] == [401] * 5
    later(minutes=5)
    page, api = guesser.try_sign_in(email), guesser.api("POST", "/sign-ins", json={"email": email, "password": "x"})
    assert "Wait 10 minutes" in refused(api, 429)["detail"]
    assert (page.status_code, page.headers["retry-after"], api.headers["retry-after"]) == (429, "600", "600")
    later(minutes=10)
    assert guesser.try_sign_in(email).status_code == (303 if email == ANN else 401)


def test_right_passwords_are_not_counted(resolver, ann, monkeypatch):
    monkeypatch.setattr(settings, "GUESSES_FROM_A_CLIENT", (1, 15))
    assert [outcome(resolver.database, "192.0.2.9", password=PASSWORD) for _ in range(2)] == ["Ann", "Ann"]


def test_one_client_cannot_try_many_accounts_even_with_an_account_or_a_block_of_addresses(resolver, ann):
    database = resolver.database
    assert {outcome(database, f"2001:db8::{n}", f"{n}@example.org") for n in range(29)} == {WrongPassword}
    assert outcome(database, "2001:db8::a", password=PASSWORD) == "Ann"
    assert [outcome(database, "2001:db8::b", "x@example.org") for _ in range(2)] == [WrongPassword, TooManyTries]
    assert outcome(database, "2001:db8:0:1::b", "x@example.org") is WrongPassword


def test_guesses_from_many_clients_stop_but_not_the_owner_at_home(resolver, ann, later):
    database = resolver.database
    assert [outcome(database, f"198.51.100.{n}") for n in range(21)] == [WrongPassword] * 20 + [TooManyTries]
    assert outcome(database, "203.0.113.1", password=PASSWORD) is TooManyTries
    assert outcome(database, "192.0.2.1", password=PASSWORD) == "Ann"
    later(hours=1)
    assert outcome(database, "203.0.113.1", password=PASSWORD) == "Ann"


def test_one_client_hammering_does_not_use_up_the_accounts_limit(resolver, ann):
    assert [outcome(resolver.database, "198.51.100.1") for _ in range(25)].count(WrongPassword) == 5
    assert outcome(resolver.database, "203.0.113.1", password=PASSWORD) == "Ann"


def test_the_present_password_cannot_be_guessed_from_a_signed_in_browser(ann):
    assert [ann.post("/account/delete", data={"password": "x"}).status_code for _ in range(6)] == [403] * 5 + [429]


def test_sign_ups_are_limited_whether_or_not_the_email_was_free(visitor, ann, monkeypatch):
    monkeypatch.setattr(settings, "SIGN_UPS_FROM_A_CLIENT", (2, 60))
    fields = {"name": "Bob", "password": PASSWORD}
    assert visitor().post("/sign-up", data=fields | {"email": ANN}).status_code == 422
    assert visitor().post("/sign-up", data=fields | {"email": "bob@example.org"}).status_code == 429
    assert visitor("192.0.2.2").sign_up("Bob").known_as == "Bob"


def test_two_servers_share_the_count_of_guesses_sent_together(database, database_url):
    Accounts(database).create("Ann", ANN, PASSWORD)
    replica = Database(database_url)
    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(lambda each: outcome(each, "192.0.2.1"), [database, replica] * 6))
    replica.close()
    assert (outcomes.count(WrongPassword), outcomes.count(TooManyTries)) == (5, 7)
