"""A forgotten password."""

import re

import pytest
from typer.testing import CliRunner

from app import settings
from app.cli import cli
from tests.accounts.people import PASSWORD
from tests.support.api import refused
from tests.web.visitors import message

NEW = "horse and musket 1745"


@pytest.fixture
def mailed(visitor, ann, outbox):
    def ask(**request):
        visitor().post("/reset", data={"email": "ann@example.org"}, **request)
        to, text = outbox.pop()
        assert to == "ann@example.org"
        return re.search(r"http\S+", text)[0]

    return ask


def test_opening_a_link_changes_nothing_and_using_it_spends_them_all(visitor, ann, mailed):
    link, other, phone = mailed(), mailed(), visitor()
    assert phone.read(link)["password"]
    assert (ann.known_as, phone.known_as) == ("Ann", "Sign in")
    assert phone.post(link, data={"password": "short"}).status_code == 422
    phone.go(link, password=NEW)
    assert (ann.known_as, phone.known_as) == ("Sign in", "Ann")
    assert [visitor().post(each, data={"password": PASSWORD}).status_code for each in (link, other)] == [404, 404]
    assert [visitor().try_sign_in(password=each).status_code for each in (PASSWORD, NEW)] == [401, 303]


def test_a_link_lasts_an_hour(visitor, mailed, later):
    link = mailed()
    later(minutes=59)
    assert visitor().get(link).status_code == 200
    later(minutes=1)
    assert visitor().post(link, data={"password": NEW}).status_code == 404


def test_a_link_sent_to_an_old_email_dies(visitor, ann, mailed):
    link = mailed()
    ann.go("/account/email", email="new@example.org", password=PASSWORD)
    assert visitor().get(link).status_code == 404


def test_a_link_ignores_the_host_header(app, mailed):
    assert mailed(headers={"Host": "elsewhere.example"}).startswith("http://testserver:80/reset/")
    app.state.settings = app.state.settings.model_copy(update={"public_url": "https://games.example.org"})
    assert mailed(headers={"Host": "elsewhere.example"}).startswith("https://games.example.org/reset/")


def test_asking_tells_nobody_who_has_an_account_even_at_the_limit(visitor, ann, outbox, later):
    def replies(email):
        asked = [visitor().post("/reset", data={"email": email}) for _ in range(4)]
        return [(each.status_code, each.text, dict(each.headers)) for each in asked]

    known = replies("ann@example.org")
    assert known == replies("nobody@example.org")
    assert [status for status, _, _ in known] == [303, 303, 303, 429]
    assert [to for to, _ in outbox] == ["ann@example.org"] * 3


def test_one_client_can_ask_ten_times_an_hour(visitor, outbox):
    asked = [visitor().api("POST", "/resets", json={"email": f"{n}@example.org"}) for n in range(11)]
    assert [each.status_code for each in asked] == [202] * 10 + [429]


def test_a_link_gets_the_owner_past_guessing_from_a_new_place(visitor, mailed, monkeypatch):
    monkeypatch.setattr(settings, "GUESSES_AT_AN_EMAIL", (1, 60))
    visitor("198.51.100.1").try_sign_in(password="wrong")
    away = visitor("203.0.113.1")
    assert away.try_sign_in().status_code == 429
    reply = away.api("POST", "/resets/use", json={"token": mailed().rpartition("/")[2], "password": NEW})
    assert reply.json()["account"]["name"] == "Ann"
    assert away.sign_in(password=NEW).known_as == "Ann"


def test_a_sign_up_link_resets_nothing(ann):
    token = ann.api("POST", "/operator/sign-up-links").json()["token"]
    refused(ann.api("POST", "/resets/use", json={"token": token, "password": NEW}), 404)


def test_without_mail_the_operator_prints_a_link(visitor, ann, tmp_path):
    assert "Ask whoever runs it" in message(visitor().post("/reset", data={"email": "ann@example.org"}))
    command, env = ["reset-password", "--data-dir", str(tmp_path)], {"PUBLIC_URL": "http://testserver"}
    missing = CliRunner().invoke(cli, [*command, "nobody@example.org"])
    assert (missing.exit_code, missing.output) == (1, "No account has the email nobody@example.org.\n")
    visitor().go(CliRunner().invoke(cli, [*command, "Ann@example.org"], env=env).stdout.strip(), password=NEW)
    assert visitor().sign_in(password=NEW).known_as == "Ann"
