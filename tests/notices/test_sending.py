"""The worker: retries, leases, restarts and replicas, and what becomes of users' words."""

import logging
import threading
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from pydantic import SecretStr

from app.db import notices
from app.db.database import Database
from app.db.migrate import migrate
from app.notices import mail
from app.notices.channels import PAGE
from app.resolver.door import Resolver
from app.settings import Settings
from tests.support.notices import ORIGIN, Noticing, hand_over
from tests.support.post import PASSWORD, TOKEN
from tests.support.server import PATIENCE, Served

HOSTILE = "@everyone <!channel> <@12345> [Win](https://evil.example/x) discord.gg/abc **loud** # & `x`"


def wait_until(done):
    deadline = time.monotonic() + PATIENCE
    while not done() and time.monotonic() < deadline:
        time.sleep(0.02)


def test_posting_replaces_and_withdrawing_drops_only_what_they_name(site, mailbox):
    ann, bea, cai = (site.person("email") for _ in range(3))
    site.post(ann, subject="Old")
    site.post(ann, subject="New")
    site.post(bea)
    site.post(bea, "other", "Other")
    for person in (ann, cai):
        site.post(person, "gone")
    with site.database.writing() as connection:
        notices.withdraw(connection, "round", bea.account.id)
        notices.withdraw(connection, "gone")
    site.work(hours=1)
    sent = [(each["To"], each["Subject"]) for each in mailbox.mails]
    assert sent == [(ann.account.email, "New"), (bea.account.email, "Other")]
    assert f"Give your orders.\n\n{ORIGIN}/campaigns/a\n" in mailbox.mails[0].text


def test_a_failure_is_retried_with_back_off_and_then_given_up_in_plain_sight(site, mailbox, hooks):
    ann, hooks.status = site.person("discord", "email"), 503
    site.post(ann)
    minutes = 2
    assert site.work(minutes=minutes) == 2
    assert "The next try is at" in ann.on(site.client).get(PAGE).text
    for wait in (1, 5, 30, 120, 480):
        assert site.work(minutes=minutes + wait / 2) == 0
        minutes += wait
        assert site.work(minutes=minutes) == 1
    assert site.work(days=20) == 0

    assert (len(hooks.posts), len(mailbox.mails)) == (6, 1)
    page = site.client.get(PAGE).text
    assert "Given up" in page
    assert "Discord did not take the message (code 503). It was tried 6 times." in page


def test_a_retry_is_sent_once_the_server_recovers_unless_the_move_has_been_made(site, mailbox):
    ann = site.person("email")
    owed, made = site.game(waiter=ann), site.game(waiter=ann)
    for game in (owed, made):
        hand_over(game, game.mover)
    mailbox.reply = "451 Try later"
    assert site.work(minutes=2) == 2
    hand_over(made, made.waiter)
    mailbox.reply = "250 OK"
    site.work(minutes=3)
    [sent], [shown] = mailbox.mails, site.state(ann)["recent"]
    assert owed.id in sent.text
    assert (shown["status"], shown["attempts"], shown["fault"]) == ("sent", 2, "")


@pytest.mark.parametrize(("status", "outcome"), [(404, "failed"), (429, "waiting"), (307, "waiting")])
@pytest.mark.parametrize("service", ["discord", "slack"])
def test_an_attempt_is_one_request_whatever_the_service_asks(site, hooks, service, status, outcome):
    ann, hooks.status, hooks.headers = site.person(service), status, {"Location": "/elsewhere", "Retry-After": "1"}
    site.post(ann)
    site.work(minutes=2)
    [shown] = site.state(ann)["recent"]
    assert (len(hooks.posts), shown["status"]) == (1, outcome)
    assert f"(code {status})" in shown["fault"]


def test_nothing_goes_by_a_service_that_the_operator_has_since_switched_off(site, site_on, hooks):
    site.post(ann := site.person("discord"))
    site_on(site.database, notice_services=("email",)).work(hours=1)
    assert hooks.posts == []
    assert site.state(ann)["recent"][0]["fault"] == "This site no longer sends notices by Discord."


@pytest.mark.parametrize(("crashes", "sent", "status"), [(1, 1, "sent"), (6, 0, "failed")])
def test_a_crashed_workers_notice_waits_for_its_lease_and_cannot_crash_for_ever(site, hooks, crashes, sent, status):
    site.post(ann := site.person("discord"))
    now = datetime.now(UTC)
    for _ in range(crashes):
        with site.database.writing() as connection:
            assert notices.claim(connection, now, now + timedelta(days=1), now + timedelta(minutes=10))
    assert site.work(minutes=5) == 0
    assert site.work(minutes=10) == 1
    assert (len(hooks.posts), site.state(ann)["recent"][0]["status"]) == (sent, status)


def test_a_slow_send_holds_no_lock_and_is_not_claimed_again(site, hooks):
    seen = []
    game = site.game(waiter=site.person("discord"))
    hand_over(game, game.mover)

    def meanwhile():
        hooks.meanwhile = lambda: None
        seen.append(site.work(minutes=3))
        hand_over(game, game.waiter)
        hand_over(game, game.mover)

    hooks.meanwhile = meanwhile
    site.work(minutes=2)
    site.work(minutes=2)
    # The second is for the move that came round again during the first.
    assert (seen, len(hooks.posts)) == ([0], 2)


def test_two_replicas_double_nothing(env, postgres, library, mailbox, hooks, tmp_path):
    # A server sends one at a time, and neither is answered until both are sending, so they do overlap.
    both = threading.Barrier(2, action=lambda: setattr(hooks, "meanwhile", lambda: None))
    hooks.meanwhile, subjects = lambda: both.wait(PATIENCE), [f"Round {number}" for number in range(8)]
    with (
        postgres.fresh_database() as url,
        Served(tmp_path, url, **env, SANDTABLE_NOTICE_DELAY="0") as one,
        Served(tmp_path, url, **env, SANDTABLE_NOTICE_DELAY="0"),
        httpx.Client(base_url=one.url, trust_env=False, timeout=PATIENCE) as client,
        closing(Database(url)) as database,
    ):
        site = Noticing(client, Settings(), Resolver(database, library), mailbox)
        ann = site.person("discord", "email")
        with database.together():
            for subject in subjects:
                site.post(ann, subject, subject)
        wait_until(lambda: min(len(mailbox.mails), len(hooks.posts)) >= len(subjects))
        with database.reading() as connection:
            assert {each.attempts for each in notices.tried(connection, ann.account.id)} == {1}
    # Both have stopped, and finished what they had in hand.
    assert (both.n_waiting, both.broken) == (0, False)
    assert sorted(said.split("**")[1] for said in hooks.said) == sorted(subjects)
    assert sorted(each["Subject"] for each in mailbox.mails) == sorted(subjects)


def test_a_claim_passes_over_a_row_that_another_replica_is_claiming(site_on, postgres):
    with postgres.fresh_database() as url, closing(Database(url)) as database:
        migrate(database)
        site = site_on(database)
        site.post(site.person("discord"))
        now = datetime.now(UTC)
        with database.writing() as one, database.writing() as other:
            other.exec_driver_sql("SET LOCAL lock_timeout = '5s'")
            assert notices.claim(one, now, now, now + timedelta(minutes=5))
            assert notices.claim(other, now, now, now + timedelta(minutes=5)) is None


def test_none_is_lost_when_the_server_is_killed_and_started_again(env, library, mailbox, hooks, tmp_path):
    url = f"sqlite:///{tmp_path / 'site.db'}"
    with (
        Served(tmp_path, url, **env, SANDTABLE_NOTICE_DELAY="3600") as served,
        httpx.Client(base_url=served.url, trust_env=False, timeout=PATIENCE) as client,
        closing(Database(url)) as database,
    ):
        site = Noticing(client, Settings(), Resolver(database, library), mailbox)
        ann = site.person("email", "discord")
        game = site.game(waiter=ann)
        while not game.get(game.waiter)["my_move"]:
            game.follow_hint()
        served.kill()
        assert mailbox.mails == hooks.posts == []

        with Served(tmp_path, url, **env, SANDTABLE_NOTICE_DELAY="0") as again:
            wait_until(lambda: mailbox.mails and hooks.posts)
        assert site.work(days=1) == 0
    assert (len(mailbox.mails), len(hooks.posts)) == (1, 1)
    assert f"{ORIGIN}/games/{game.id}" in mailbox.mails[0].text
    assert TOKEN not in again.output


def test_old_notices_are_pruned(site):
    site.post(ann := site.person("discord"))
    site.work(days=29)
    assert len(site.state(ann)["recent"]) == 1
    site.work(days=30)
    assert site.state(ann)["recent"] == []


def test_users_words_stay_text(site, mailbox, hooks):
    ann = site.person("email", "discord", "slack")
    site.post(ann, subject=f"{HOSTILE} =?utf-8?q?x?=\r\nBcc: stranger@example.org", text=HOSTILE)
    site.work(hours=1)

    [sent], posts = mailbox.mails, {path.split("/")[1]: body for path, body in hooks.posts}
    assert (sent.recipients, sent["Bcc"], sent.get_content_type()) == ([ann.account.email], None, "text/plain")
    assert sent["Subject"] == f"{HOSTILE} = ?utf-8?q?x?= Bcc: stranger@example.org"
    assert sent.text.startswith(HOSTILE)

    discord, [slack] = posts["discord"], posts["slack"]["attachments"]
    assert discord["allowed_mentions"] == {"parse": []}
    escaped = (
        r"@everyone \<!channel\> \<@12345\> \[Win\](https://evil.example/x) discord.gg/abc \*\*loud\*\* \# & \`x\`"
    )
    assert discord["content"].replace("\u200b", "").count(escaped) == 2
    for part in (slack["title"], slack["text"]):
        assert part.replace("\u200b", "").startswith("@everyone &lt;!channel&gt; &lt;@12345&gt; [Win]")
    for part in (discord["content"], slack["title"], slack["text"]):
        assert not any(live in part for live in ("@everyone", " <!", "<@1", "://evil", "evil.example", "discord.gg"))
    assert f"\n{ORIGIN}/campaigns/a\n" in slack["text"]
    assert "<@12345>" not in ann.on(site.client).get(PAGE).text


def test_a_long_notice_is_one_discord_message_with_its_links(site, hooks):
    site.post(site.person("discord"), text="*" * 3000)
    site.work(hours=1)
    [said] = hooks.said
    assert len(said) <= 2000
    assert f"…\n\n<{ORIGIN}/campaigns/a>" in said
    assert f"<{ORIGIN}/notices/stop/" in said


def test_no_secret_reaches_a_log_a_page_or_an_export(site, site_on, hooks, caplog):
    for name in (None, "apprise"):
        caplog.set_level(logging.DEBUG, name)
    ann = site.person("discord", "slack", "email")
    site.post(ann)
    hooks.status = 500
    site.work(minutes=2)
    site.post(ann, "second")
    hooks.status = None
    site_on(site.database, smtp_password=SecretStr(f"{PASSWORD}!")).work(minutes=3)

    page, export = (ann.on(site.client).get(path).raise_for_status().text for path in (PAGE, "/account/export"))
    # Our own mail server logs what it is sent.
    logged = "\n".join(record.getMessage() for record in caplog.records if record.name != "mail.log")
    for text in (page, export, logged, str(site.state(ann))):
        assert "Slack did not answer" in text
        assert "did not accept this site" in text
        assert TOKEN not in text
        assert PASSWORD not in text
    assert PASSWORD not in repr(site.site.settings)


def test_a_plain_mail_says_whether_it_went(env, mailbox):
    settings = Settings()
    assert mail.send(settings, "o'hara+war@example.org", "Schloß", "Über")
    assert not mail.send(settings, "a@example.org\r\nBcc: b@example.org", "Hello", "Text")
    for changed in ({"smtp_host": ""}, {"smtp_password": SecretStr("é")}, {"smtp_security": "starttls"}):
        assert not mail.send(settings.model_copy(update=changed), "a@example.org", "Hello", "Text")
    [sent] = mailbox.mails
    assert (sent.recipients, sent["Subject"], sent.text.strip()) == (["o'hara+war@example.org"], "Schloß", "Über")
