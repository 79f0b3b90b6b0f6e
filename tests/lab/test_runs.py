"""Runs through the API and the pages. The worker is called by hand, and its battles are played in this process."""

import json
import threading
from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from app import personal, settings
from app.accounts.leaving import delete_account
from app.db import lab, operating
from app.db.database import Database
from app.db.migrate import migrate
from app.db.operating import Policy
from app.lab import battles, orders, pool
from app.playtests import replays, working
from app.resolver import exports
from app.resolver.audit import audit
from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings
from app.site import Site
from tests.support.accounts import found_club, sign_up
from tests.support.api import refused
from tests.web.visitors import HTMX, Visitor, message

RULE = {"name": "<b>Fury</b>", "effect": {"kind": "modify", "term": "close-combat", "amount": 2}}


@pytest.fixture(scope="module")
def app(library, tmp_path_factory):
    database = Database(f"sqlite:///{tmp_path_factory.mktemp('lab') / 'test.db'}")
    migrate(database)
    yield create_app(Settings(), Resolver(database, library))
    database.close()


class Bench:
    def __init__(self, app, monkeypatch):
        self.resolver, self.database = app.state.resolver, app.state.resolver.database
        self.site, self.client = Site(Settings(), self.resolver, ""), Visitor(app)
        self.ann, self.stopping = sign_up(self.database), threading.Event()
        # Called before each battle.
        self.meanwhile = lambda: None
        monkeypatch.setattr(pool, "answers", self._answers)
        monkeypatch.setattr(working, "SAVE_SECONDS", 0)

    def _answers(self, asked, jobs, low_priority):
        assert low_priority
        for order in asked:
            self.meanwhile()
            yield orders.carry_out(order)

    def send(self, method, path, body=None, who=None):
        return self.client.request(method, f"/api/v1{path}", json=body, headers=(who or self.ann).bearer)

    def try_to_start(self, who=None, **wanted):
        return self.send("POST", "/lab/runs", {"scenario": "powick-bridge", "games": 2} | wanted, who)

    def start(self, **wanted):
        reply = self.try_to_start(**wanted)
        assert reply.status_code == 201, reply.text
        return f"/lab/runs/{reply.json()['id']}"

    def work(self):
        return working.play_next(self.database, 1, self.stopping)

    def read(self, path):
        return self.send("GET", path).raise_for_status().json()

    def standing(self, run):
        return tuple(map(self.read(run).get, ("status", "played")))

    def before_battle(self, number, act):
        counted = iter(range(1, 100))
        self.meanwhile = lambda: next(counted) == number and act()

    def replay(self, path):
        assert self.send("POST", f"{path}/replay").status_code == 202
        assert replays.make_next(self.resolver, self.stopping)
        return self.send("POST", f"{path}/replay")


@pytest.fixture
def bench(app, monkeypatch):
    bench = Bench(app, monkeypatch)
    yield bench
    with bench.database.writing() as connection:
        lab.remove(connection)
        operating.set_policy(connection, Policy())


def test_a_run_is_played_taken_over_replayed_and_deleted(database, library, monkeypatch):
    bench = Bench(create_app(Settings(), Resolver(database, library)), monkeypatch)
    run = bench.start(compare="trotters-gallopers")
    assert bench.standing(run) == ("waiting", 0)

    def stall():
        """The lease keeps other workers off until it lapses. Then one finishes the run, and this one saves no more."""
        assert not bench.work()
        with database.writing() as connection:
            lab.update(connection, run[-32:], held_until=datetime.now(UTC) - timedelta(seconds=1))
        assert bench.work()

    bench.before_battle(3, stall)
    assert bench.work() and not bench.work()
    assert bench.standing(run) == ("finished", 2)
    listed = bench.read(f"{run}/battles")["battles"]
    assert [(each["number"], each["arm"]) for each in listed] == [(1, "on"), (1, "off"), (2, "on"), (2, "off")]
    assert ["TG-1" in each["rules"] for each in listed] == [True, False, True, False]

    game_id = bench.replay(f"{run}/battles/2/off").json()["game"]
    _, document = exports.read(bench.send("GET", f"/games/{game_id}/export").content)
    assert (document.game.result.winner, document.game.modules) == (listed[3]["winner"], {})
    assert audit(document).checked and not audit(document).faults
    assert exports.import_game(bench.resolver, msgspec.json.encode(document)).match.game == document.game
    assert bench.send("DELETE", run).status_code == 204
    refused(bench.send("GET", f"/games/{game_id}/export"), 404)


def test_cancelling_keeps_what_was_played(bench):
    run = bench.start(games=50)
    bench.before_battle(3, lambda: bench.send("POST", f"{run}/cancel"))
    assert bench.work() and not bench.work()
    assert bench.standing(run) == ("cancelled", 2)
    assert bench.read(run)["findings"]["counted"] == 2


def test_a_run_goes_on_after_a_restart_with_the_same_battles(bench):
    broken, whole = bench.start(games=3), bench.start(games=3)
    bench.before_battle(1, bench.stopping.set)
    bench.work()
    assert bench.standing(broken) == ("waiting", 1)
    bench.stopping.clear()
    assert bench.work() and bench.work()
    assert bench.read(f"{broken}/battles") == bench.read(f"{whole}/battles")


def test_a_long_run_gives_way_and_stops_at_its_time_limit(bench, monkeypatch):
    monkeypatch.setattr(working, "TURN_SECONDS", 0)
    long, short = bench.start(games=50), bench.start(games=1)
    assert bench.work() and bench.work()
    assert (bench.standing(long), bench.standing(short)) == (("waiting", 1), ("finished", 1))
    with bench.database.writing() as connection:
        lab.update(connection, long[-32:], seconds=60)
    bench.work()
    assert bench.standing(long) == ("timed_out", 2)


def test_a_run_whose_children_cannot_start_is_not_tried_for_ever(bench):
    run, bench.meanwhile = bench.start(), lambda: 1 / 0
    assert bench.work() and not bench.work()
    assert bench.standing(run) == ("failed", 0)


def test_a_replay_is_refused_once_the_battle_goes_differently(bench, monkeypatch):
    run, record = bench.start(games=1), battles.record
    bench.work()
    for missing in ("2/on", "1/off", f"{10**20}/on"):
        refused(bench.send("POST", f"{run}/battles/{missing}/replay"), 404)
    monkeypatch.setattr(battles, "record", lambda system, laid_out, seed: record(system, laid_out, "another"))
    assert "goes differently" in refused(bench.replay(f"{run}/battles/1/on"), 422)["detail"]
    monkeypatch.setattr(settings, "MAX_LAB_REPLAYS", 0)
    assert "can be opened" in refused(bench.send("POST", f"{run}/battles/1/on/replay"), 422)["detail"]


def test_a_clubs_scenario_and_ones_own_rule_are_copied_and_shown_as_text(bench):
    bob = sign_up(bench.database, "Bob")
    club = found_club(bench.database, bob, bench.ann)
    own = bench.send("POST", "/scenarios", {"copy_of": "powick-bridge", "name": "<i>Heath</i>"}, bob).json()["id"]
    lent = bench.send("POST", f"/clubs/{club}/library", {"copy_of": own}, bob).json()["id"]
    rule = bench.send("POST", "/house-rules", {"game": "portable", "rule": RULE}).json()
    refused(bench.try_to_start(scenario=own), 404)
    refused(bench.try_to_start(who=bob, house_rule=rule["id"]), 404)
    assert "another game" in refused(bench.try_to_start(scenario="farm-patrol", house_rule=rule["id"]), 422)["detail"]

    browser = bench.ann.on(bench.client)
    (ticked,) = browser.read("/lab", house_rule=rule["id"]).having("checked")
    assert lent in browser.read("/lab").values("value")
    form = {"scenario": lent, "compare": ticked.attrs["value"], "games": 2}
    run = browser.post("/lab/runs", data=form, headers=HTMX).headers["HX-Redirect"]
    bench.send("DELETE", f"/house-rules/{rule['id']}").raise_for_status()
    bench.work()
    use = bench.read(run)["findings"]["rules"][0]
    assert (use["id"], use["battles"]) == (rule["cited_as"], {"on": 2, "off": 0})
    page = browser.read(run)
    assert "<b>Fury" not in page.source and "<i>Heath" not in page.source
    assert "<b>Fury</b>" in page["rules"].text and "not people's" in page["verdict"].text


def test_the_page_shows_faults_and_a_refused_replay(bench, monkeypatch):
    run, fight = bench.start(), battles.fight

    def broken(system, laid_out, seed):
        battle = fight(system, laid_out, seed)
        return msgspec.structs.replace(battle, fault="It broke", winner=None, course="") if seed == "1:1" else battle

    monkeypatch.setattr(battles, "fight", broken)
    bench.work()
    page = bench.ann.on(bench.client).read(run, show="faults")
    assert "1 battle stopped on a fault" in page["verdict"].text
    assert "It broke" in page["battles"].text and not page.having("id", "watch-1-on")
    assert "Playing it again" in bench.client.post(f"{run}/battles/2/on/replay", headers=HTMX).text
    replays.make_next(bench.resolver, bench.stopping)
    told = bench.client.post(f"{run}/battles/2/on/replay", headers=HTMX)
    assert "goes differently" in message(told) and "hx-trigger" not in told.text


@pytest.mark.parametrize(
    ("wanted", "told"),
    [
        ({"games": 1001}, "1 to 1,000 battles"),
        ({"games": 0}, "1 to 1,000 battles"),
        ({"minutes": 16}, "1 to 15 minutes"),
        ({"seed": 2**70}, "A seed is"),
        ({"compare": "tanks"}, "no module or option"),
        ({"compare": "activation=die", "house_rule": "x"}, "one thing"),
    ],
)
def test_a_bad_run_is_refused(bench, wanted, told):
    assert told in refused(bench.try_to_start(**wanted), 422)["detail"]
    assert bench.read("/lab/runs") == []


@pytest.mark.parametrize(
    ("limit", "told", "of_the_site"),
    [
        ("MAX_LAB_RUNS_AT_ONCE", "going at once", False),
        ("MAX_LAB_RUNS_KEPT", "You can keep", False),
        ("MAX_SITE_LAB_RUNS_AT_ONCE", "The lab is busy", True),
        ("MAX_SITE_LAB_RUNS_KEPT", "is full", True),
    ],
)
def test_there_is_room_for_so_many_runs(bench, monkeypatch, limit, told, of_the_site):
    monkeypatch.setattr(settings, limit, 1)
    run = bench.start()
    assert told in refused(bench.try_to_start(), 422)["detail"]
    assert bench.try_to_start(who=sign_up(bench.database)).status_code == (422 if of_the_site else 201)
    bench.send("POST", f"{run}/cancel")
    assert bench.try_to_start().status_code == (201 if limit.endswith("AT_ONCE") else 422)


def test_one_address_can_start_only_so_many(bench, monkeypatch):
    monkeypatch.setattr(settings, "LAB_USES_FROM_A_CLIENT", (0, 60))
    refused(bench.try_to_start(), 429)


def test_the_operator_can_require_an_account(bench):
    shared = bench.start(games=1)
    bench.work()
    bench.send("PATCH", shared, {"shared": True})
    with bench.database.writing() as connection:
        operating.set_policy(connection, Policy(accounts_required=True))
    refused(bench.client.post("/api/v1/lab/runs", json={"scenario": "powick-bridge"}), 401)
    refused(bench.client.post(f"/api/v1{shared}/battles/1/on/replay"), 401)
    assert bench.client.get(shared).status_code == 200
    assert "needs an account" in bench.client.get("/lab").text
    assert bench.try_to_start().status_code == 201


def test_a_run_follows_its_owner_into_an_account_its_export_and_its_deletion(bench):
    made = bench.client.post("/api/v1/lab/runs", json={"scenario": "powick-bridge", "games": 1}).json()
    bench.work()
    assert personal.left_in_browser(bench.site, made["token"]) == "1 lab run"
    personal.bring_along(bench.site, made["token"], bench.ann.account)
    (exported,) = json.loads(personal.export(bench.site, bench.ann.account))["lab_runs"]
    assert (exported["id"], len(exported["battles"])) == (made["id"], 1)
    sign_up(bench.database, is_operator=True)
    delete_account(bench.resolver, bench.ann.account.id)
    with bench.database.reading() as connection:
        assert lab.count(connection) == 0


def test_old_runs_are_cleared(bench):
    run, now = bench.start(), datetime.now(UTC)
    assert not bench.site.lab.clear_one(now + timedelta(days=89))
    assert bench.site.lab.clear_one(now + timedelta(days=91))
    refused(bench.send("GET", run), 404)
