"""Adding, confirming, testing and stopping a channel, on the pages and in the API."""

import pydantic
import pytest

from app.notices.channels import PAGE
from app.settings import Settings
from tests.support.api import refused
from tests.support.notices import CHANNELS, NOTICES, ORIGIN, link_in
from tests.support.post import ADDRESSES, PASSWORD, TOKEN

IDS = f"123456789012345678/{TOKEN}"


def states(site, person):
    return [channel["state"] for channel in site.state(person)["channels"]]


def test_an_address_gets_nothing_but_a_link_until_that_is_confirmed(site, mailbox):
    ann = site.person(name="Buy my pills")
    form = {"service": "email", "address": " Someone@Example.org "}
    assert "A link was mailed" in ann.on(site.client).post(PAGE, data=form).text
    site.client.cookies.clear()
    [asking] = mailbox.mails
    link = link_in(asking.text, "confirm")
    assert asking.recipients == ["someone@example.org"]
    assert "pills" not in asking.as_string()

    assert "Send me notices" in site.client.get(link).text
    site.post(ann)
    refused(site.press(ann, "test"), 422)
    assert (site.work(hours=1), states(site, ann)) == (0, ["unconfirmed"])

    assert "Address confirmed" in site.client.post(link).text
    assert site.client.post(link).status_code == 404
    site.post(ann)
    site.work(hours=1)
    assert [each["Subject"] for each in mailbox.mails[1:]] == ["Round 2"]


def test_one_inbox_is_asked_three_times_a_day_whoever_asks(site, mailbox):
    for address in ("a.b@example.org", "ab+1@example.org", "AB@example.org"):
        site.add(site.person(), "email", address).raise_for_status()
    refused(site.add(fourth := site.person(), "email", "ab@example.org"), 429)
    assert (len(mailbox.mails), states(site, fourth)) == (3, [])


def test_an_account_cannot_mail_many_by_adding_and_removing(site, mailbox):
    ann = site.person()
    for number in range(10):
        added = site.add(ann, "email", f"{number}@example.org").json()
        assert site.client.delete(f"{CHANNELS}/{added['id']}", headers=ann.bearer).status_code == 204
    refused(site.add(ann, "email"), 429)
    assert len(mailbox.mails) == 10


def test_an_address_that_cannot_be_mailed_is_not_kept(site, mailbox):
    ann, mailbox.reply = site.person(), "550 No such user"
    assert "(code 550)" in refused(site.add(ann, "email"), 422)["detail"]
    assert states(site, ann) == []


def test_the_host_is_the_operators_whatever_was_pasted(site, hooks):
    ann = site.person()
    added = site.add(ann, "discord", f" https://canary.discordapp.com/api/v10/webhooks/{IDS}/\n").json()
    assert added["label"] == "Discord webhook …5678"
    assert site.press(ann, "test").json() == {"sent": True, "detail": "A test was sent to Discord webhook …5678."}
    assert [path for path, _ in hooks.posts] == [f"/discord/{IDS}"]


def test_anything_but_one_plain_address_is_refused(site, mailbox, hooks):
    ann, real = site.person(), ADDRESSES["discord"]
    wrong = {
        "discord": [
            *("", IDS, f"discord://{IDS}", f"{hooks.url}/other/{IDS}", ADDRESSES["slack"], real * 50),
            *(real.replace(".com", host) for host in (".com.example.org", ".com@example.org", ".com:8443")),
            *(real + end for end in ("?thread_id=1", "/../x", "/slack", "%2f", "#", "\nx", "\0")),
            real.replace("https", "http"),
            real.replace("123", "١٢٣"),
        ],
        "slack": [real, ADDRESSES["slack"].replace("services", "workflows"), ADDRESSES["slack"] + "/#general"],
        "email": ["", "ann", "a@b", "a@b.org, c@d.org", "A <a@b.org>", "a@b.org\nBcc: c@d.org", "a" * 250 + "@b.org"],
    }
    for service, addresses in wrong.items():
        for address in addresses:
            assert TOKEN not in refused(site.add(ann, service, address), 422)["detail"]
    assert ann.on(site.client).post(PAGE, data={"service": "json", "address": hooks.url}).status_code == 422
    assert states(site, ann) == mailbox.mails == hooks.posts == []


def test_only_the_services_that_the_operator_allows_are_offered(site, site_on):
    site = site_on(site.database, notice_services=("email", "slack"), smtp_host="")
    ann = site.person()
    assert site.state(ann)["services"] == ["slack"]
    assert "Choose slack." in refused(site.add(ann, "discord"), 422)["detail"]
    refused(site.add(ann, "email"), 422)
    site_on(site.database, notice_services=())
    assert "Ask whoever runs it" in ann.on(site.client).get(PAGE).text


def test_an_account_has_five_channels_at_most_and_none_twice(site):
    ann = site.person("discord")
    assert "already added" in refused(site.add(ann, "discord"), 422)["detail"]
    replies = [site.add(ann, "discord", f"{ADDRESSES['discord']}{number}") for number in range(5)]
    assert [reply.status_code for reply in replies] == [201, 201, 201, 201, 422]


def test_the_test_button_says_what_happened_ten_times_an_hour(site, hooks):
    ann = site.person("slack")
    button = f"{PAGE}/{site.state(ann)['channels'][0]['id']}/test"
    assert "A test was sent" in ann.on(site.client).post(button).text
    hooks.status = 404
    assert "Slack does not accept this webhook (code 404)" in site.client.post(button).text
    assert [site.press(ann, "test").json()["sent"] for _ in range(8)] == [False] * 8
    assert "Wait 60 minutes" in refused(site.press(ann, "test"), 429)["detail"]
    assert len(hooks.posts) == 10


def test_opening_the_unsubscribe_link_changes_nothing_and_its_button_works_signed_out(site, mailbox, hooks):
    ann = site.person("email", "discord", "slack")
    site.post(ann)
    site.work(hours=1)
    [mail] = mailbox.mails
    link, others = link_in(mail.text, "stop"), [link_in(str(body), "stop") for _, body in hooks.posts]
    assert len({link, *others}) == 3
    assert (mail["List-Unsubscribe"].strip(), mail["List-Unsubscribe-Post"]) == (
        f"<{ORIGIN}{link}>",
        "List-Unsubscribe=One-Click",
    )
    assert "Stop notices" in site.client.get(link).text
    assert states(site, ann) == ["on"] * 3

    site.post(ann)
    assert "Notices stopped" in site.client.post(link, data={"List-Unsubscribe": "One-Click"}).text
    site.post(ann, "later")
    site.work(hours=1)
    assert (states(site, ann), len(mailbox.mails), len(hooks.posts)) == (["stopped", "on", "on"], 1, 6)


@pytest.mark.parametrize(("service", "state"), [("email", "unconfirmed"), ("discord", "on")])
def test_a_stopped_address_must_agree_again_and_a_webhook_need_not(site, mailbox, hooks, service, state):
    ann = site.person(service)
    site.press(ann, "test")
    link = link_in(hooks.said[0] if hooks.said else mailbox.mails[0].text, "stop")
    assert site.client.post(f"/api/v1{link}").status_code == 204
    assert states(site, ann) == ["stopped"]
    assert site.press(ann, "start").json()["state"] == state


def test_nobody_else_can_touch_a_channel(site, hooks):
    ann, bea = site.person("discord"), site.person()
    own = site.state(ann)["channels"][0]["id"]
    refused(site.client.get(NOTICES), 401)
    for key in (own, "%00"):
        refused(site.client.delete(f"{CHANNELS}/{key}", headers=bea.bearer), 404)
        for button in ("test", "start", "remove"):
            assert bea.on(site.client).post(f"{PAGE}/{key}/{button}").status_code == 404
        for link in ("stop", "confirm"):
            assert site.client.post(f"/notices/{link}/{key}").status_code == 404
    assert (states(site, ann), hooks.posts) == (["on"], [])

    assert "You are not told anywhere yet" in ann.on(site.client).post(f"{PAGE}/{own}/remove").text


@pytest.mark.parametrize(
    ("name", "value"),
    [("MAIL_FROM", "Sandtable"), ("NOTICE_SERVICES", "pigeon"), ("SLACK_URL", "example.org")],
)
def test_a_bad_setting_is_named(env, monkeypatch, name, value):
    monkeypatch.setenv(f"SANDTABLE_{name}", value)
    with pytest.raises(pydantic.ValidationError) as raised:
        Settings()
    assert [fault["loc"][0] for fault in raised.value.errors()] == [f"SANDTABLE_{name}"]
    assert PASSWORD not in str(raised.value)


def test_a_mail_server_needs_a_sender(env, monkeypatch):
    monkeypatch.delenv("SANDTABLE_MAIL_FROM")
    with pytest.raises(pydantic.ValidationError, match="also set SANDTABLE_MAIL_FROM"):
        Settings()
