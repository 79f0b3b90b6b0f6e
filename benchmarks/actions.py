"""The time of an action and of a preview, and the weight of the battle page."""

import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from typing import Any
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.rig import durable_postgres, judge, served
from tests.support.server import find_chromium

ACTION_TARGETS_MS = {"marston-moor": 20, "ridge-assault": 30, "cape-sorrel": 40, "cattle-market": 30}
PREVIEWED, PREVIEW_TARGET_MS = ("ridge-assault", "cape-sorrel"), 50
WEIGHED, TARGET_KB = "marston-moor", 150
WARM_UP = 20
# Previews are timed this many times in each position, and positions are up to this many actions into a battle.
PREVIEWS_EACH, LATEST_POSITION = 5, 50


class Battle:
    """Both sides follow their hints, over one kept-alive connection."""

    def __init__(self, client: httpx.Client, scenario: str) -> None:
        created = client.post("/api/v1/games", json={"scenario": scenario}).raise_for_status().json()
        self.id, self.seats = created["id"], {seat["id"]: seat for seat in created["seats"]}
        self._client = client

    def to_move(self) -> str | None:
        waiting = self._call("spectator", "GET", "").json()["waiting_for"]
        return waiting[0]["side"] if waiting else None

    def hint(self, side: str) -> dict[str, Any]:
        advice: dict[str, Any] = self._call(side, "GET", "/hint").json()
        return advice

    def act(self, side: str) -> float:
        """Milliseconds from sending the action to having read the reply. Choosing it is not timed."""
        body = {"version": self._call(side, "GET", "").json()["version"], **self.hint(side)}
        started = time.perf_counter()
        self._call(side, "POST", "/actions", json=body)
        return (time.perf_counter() - started) * 1000

    def claim(self, side: str) -> None:
        """Take the seat in the client's browser session. That revokes its token, so play goes no further."""
        self._client.post(self.seats[side]["url"], data={"name": "Benchmark"})

    def preview(self, selection: dict[str, str]) -> float:
        """Milliseconds to fetch the table with an order drawn on it, ready to confirm."""
        started = time.perf_counter()
        reply = self._client.get(f"/games/{self.id}/table", params=selection).raise_for_status()
        elapsed = (time.perf_counter() - started) * 1000
        if 'class="primary confirm"' not in reply.text:
            sys.exit(f"The page showed no order to confirm for {selection}.")
        return elapsed

    def _call(self, seat: str, method: str, path: str, **body: Any) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.seats[seat]['token']}"}
        return self._client.request(
            method, f"/api/v1/games/{self.id}{path}", headers=headers, **body
        ).raise_for_status()


@contextmanager
def serving(database_url: str | None = None) -> Iterator[httpx.Client]:
    with (
        served(database_url) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        yield client


def action_times(client: httpx.Client, scenario: str) -> Iterator[float]:
    while True:
        battle = Battle(client, scenario)
        while side := battle.to_move():
            yield battle.act(side)


def preview_times(client: httpx.Client, scenario: str, kind: str) -> Iterator[float]:
    """Of the order that the hint gives, in one new battle after another."""
    for skipped in cycle(range(0, LATEST_POSITION, 10)):
        battle = Battle(client, scenario)
        for played, side in enumerate(iter(battle.to_move, None)):
            if played >= skipped and (order := battle.hint(side)["action"])["type"] == kind:
                battle.claim(side)
                yield from (battle.preview(selection_for(order, number)) for number in range(PREVIEWS_EACH))
                break
            battle.act(side)


def selection_for(order: dict[str, Any], number: int) -> dict[str, str]:
    if order["type"] == "fire":
        return {"unit": order["unit"], "target": order["target"]}
    # A unit's centre has one path, or else each of its elements has its own.
    ends = [path[-1] for path in ([order["path"]] if order.get("path") else order["paths"].values())]
    x, y = map(statistics.fmean, zip(*ends, strict=True))
    return {"unit": order["unit"], "order": "move", "at": f"{x + number / 50:.2f},{y:.2f}"}


def report(name: str, times: list[float], target: int) -> bool:
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    figures = f"median {median:.1f} ms, 95th percentile {slow:.1f} ms, of {len(times)}"
    return judge(f"{name}: {figures}", f"median {target} ms", median < target)


def time_actions(store: str, database_url: str | None, scenarios: list[str], actions: int) -> list[bool]:
    with serving(database_url) as client:
        return [
            report(
                f"Action, {scenario}, {store}",
                list(islice(action_times(client, scenario), WARM_UP, WARM_UP + actions)),
                ACTION_TARGETS_MS[scenario],
            )
            for scenario in scenarios
        ]


def time_previews(scenario: str, previews: int) -> list[bool]:
    with serving() as client:
        return [
            report(
                f"{kind.capitalize()} preview, {scenario}, SQLite",
                list(islice(preview_times(client, scenario, kind), PREVIEWS_EACH, PREVIEWS_EACH + previews)),
                PREVIEW_TARGET_MS,
            )
            for kind in ("move", "fire")
        ]


def weigh_page(chromium: str, after_actions: int) -> bool:
    """All that a browser with an empty cache receives, headers and the opening of the event stream included."""
    paths: dict[str, str] = {}
    received: Counter[str] = Counter()

    def add(event: dict[str, Any]) -> None:
        received[event["requestId"]] += event["encodedDataLength"]

    with (
        served() as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
        sync_playwright() as playwright,
    ):
        battle = Battle(client, WEIGHED)
        for side in islice(iter(battle.to_move, None), after_actions):
            battle.act(side)
        battle.claim(battle.to_move() or "allies")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in client.cookies.items()])
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on(
            "Network.requestWillBeSent", lambda event: paths.update({event["requestId"]: event["request"]["url"]})
        )
        network.on("Network.dataReceived", add)
        # The last word on a finished request. A stream never finishes, and keeps the sum of its parts.
        network.on("Network.loadingFinished", lambda event: (received.pop(event["requestId"], 0), add(event)))
        reply = page.goto(address := f"{server.url}/games/{battle.id}")
        if not (reply and reply.ok and page.url == address):
            sys.exit("The battle page did not open.")
        page.wait_for_timeout(2000)
    total = sum(received.values()) / 1000
    print(f"Battle page after {after_actions} actions: {total:.1f} kB compressed in all (target: {TARGET_KB} kB)")
    for request, size in received.most_common():
        if size:
            print(f"  {size / 1000:6.1f} kB  {urlsplit(paths[request]).path}")
    return total < TARGET_KB


def run(quick: bool) -> list[bool]:
    actions, previews, scenarios = 20 if quick else 500, 20 if quick else 100, [*ACTION_TARGETS_MS]
    met = time_actions("SQLite", None, scenarios, actions)
    with durable_postgres() as postgres, postgres.fresh_database() as url:
        met += time_actions("PostgreSQL", url, scenarios, actions)
    for scenario in PREVIEWED:
        met += time_previews(scenario, previews)
    chromium = find_chromium() or sys.exit("This needs Chromium.")
    return met + [weigh_page(chromium, after_actions) for after_actions in (0, 150)]
