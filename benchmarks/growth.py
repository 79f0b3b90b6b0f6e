"""What a long log, many units and many stored games cost. Each pair is timed in turn, so that noise falls on both."""

import gc
import statistics
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import product
from typing import Any

import httpx
from msgspec.structs import replace

from app.accounts.people import Accounts
from app.engine.system import Scenario
from app.library.catalogue import Library
from app.resolver import creation, play
from app.resolver.creation import Started
from app.resolver.door import Caller, Resolver
from app.resolver.seating import Browser
from app.site import SIGN_IN_COOKIE
from benchmarks import scripts
from benchmarks.rig import durable_postgres, judge, served

Times = dict[tuple[str, int], list[float]]


@contextmanager
def site() -> Iterator[tuple[Resolver, httpx.Client]]:
    with (
        durable_postgres() as postgres,
        postgres.fresh_database() as url,
        scripts.resolver_on(url) as resolver,
        served(url) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        yield resolver, client


def timed(client: httpx.Client, method: str, path: str, **request: Any) -> float:
    began = time.perf_counter()
    client.request(method, path, **request).raise_for_status()
    return (time.perf_counter() - began) * 1000


def timed_action(client: httpx.Client, started: Started, seat: str, action: dict[str, Any]) -> float:
    game, bearer = f"/api/v1/games/{started.match.id}", {"Authorization": f"Bearer {started.tokens[seat]}"}
    body = {"version": client.get(game, headers=bearer).json()["version"], "action": action}
    return timed(client, "POST", f"{game}/actions", headers=bearer, json=body)


def act(resolver: Resolver, started: Started, seat: str, action: dict[str, Any]) -> None:
    match = resolver.match(started.match.id)
    play.act(resolver, Caller(match.id, started.tokens[seat]), play.Posted(match.version(match.seat(seat)), action))


def compared(what: str, small: float, large: float, unit: str, most: float) -> bool:
    figure = f"{what}: {small:,.1f} and {large:,.1f} {unit}, {large / small:.2f} times"
    return judge(figure, f"{most:g} or less", large / small <= most)


def long_log(entries: int) -> list[bool]:
    """The same battle twice. Its log is first lengthened by making one move and taking it back, again and again."""
    script, lengths, take_back = scripts.record("marston-moor"), (100, entries), {"type": play.TAKE_BACK}
    first = next(number for number, step in enumerate(script.actions) if step["action"]["type"] == "move")
    seat, move = script.actions[first]["seat"], script.actions[first]["action"]
    times: Times = defaultdict(list)
    with site() as (resolver, client):
        games = {length: scripts.start(resolver, script.scenario, script.seed) for length in lengths}
        for length, started in games.items():
            for step in script.actions[:first]:
                act(resolver, started, step["seat"], step["action"])
            while resolver.match(started.match.id).ledger.length < length:
                act(resolver, started, seat, move)
                act(resolver, started, seat, take_back)
        for _, (length, started) in product(range(20), games.items()):
            timed_action(client, started, seat, move)
            times["A take-back", length].append(timed_action(client, started, seat, take_back))
        for step, (length, started) in product(script.actions[first:][:150], games.items()):
            times["An action", length].append(timed_action(client, started, step["seat"], step["action"]))
    return [
        compared(f"{what} from entry 100 and {entries:,}", *medians(times, what, *lengths), "ms", 1.2)
        for what in ("An action", "A take-back")
    ]


def medians(times: Times, what: str, small: int, large: int) -> tuple[float, float]:
    return statistics.median(times[what, small]), statistics.median(times[what, large])


def multiplied(times: int) -> Scenario:
    """The crossroads skirmish for two turns, with so many of each platoon on the same table."""
    scenario: Any = Library().scenario("crossroads-skirmish")[1]

    def copies(force: Any) -> Iterator[Any]:
        for (rank, unit), file in product(enumerate(force.units), range(times)):
            depth = 1.5 + 2 * rank
            at = (48 * (file + 0.5) / times, depth if force.baseline == "south" else 36 - depth)
            yield replace(unit, id=f"{unit.id}{file}x", at=at, command=unit.command and not file)

    forces = {side: replace(force, units=tuple(copies(force))) for side, force in scenario.forces.items()}
    grown: Scenario = replace(scenario, forces=forces, commands=(), turns=2)
    return grown


def many_units() -> list[bool]:
    battles = {times: scripts.record(multiplied(times)) for times in (1, 10)}
    times: Times = defaultdict(list)
    kept = {}
    with site() as (resolver, client):
        for number, (size, script) in product(range(4), battles.items()):
            started = scripts.start(resolver, script.scenario, script.seed)
            for step in script.actions:
                taken = timed_action(client, started, step["seat"], step["action"])
                # The first time through warms the server.
                times[step["action"]["type"], size] += [taken] * bool(number)
        for size, script in battles.items():
            kept[size] = peak_memory(resolver, script)
            print(f"  {len(resolver.library.lay_out(script.scenario).units)} units, {len(script.actions)} actions")
    means = {key: statistics.fmean(each) for key, each in times.items()}
    shared = [kind for kind, size in means if size == 1 and (kind, 10) in means]
    worst = max(shared, key=lambda kind: means[kind, 10] / means[kind, 1])
    return [
        compared(f"The kind of action that grows most ({worst})", means[worst, 1], means[worst, 10], "ms", 12),
        compared("Peak memory over the battle", kept[1] / 1000, kept[10] / 1000, "kB", 12),
    ]


def peak_memory(resolver: Resolver, script: scripts.Script) -> int:
    """Of Python's own, from reading the game to its last action."""
    started = scripts.start(resolver, script.scenario, script.seed)
    afresh = Resolver(resolver.database, resolver.library)
    gc.collect()
    tracemalloc.start()
    try:
        for step in script.actions:
            act(afresh, started, step["seat"], step["action"])
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def many_games(stored: int) -> list[bool]:
    """The reader has ten games on each site."""
    times: Times = defaultdict(list)
    with ExitStack() as stack:
        pages = {}
        for count in (10, stored):
            resolver, client = stack.enter_context(site())
            signed_up = {"name": "Reader", "email": "reader@example.org", "password": "a benchmark's own"}
            token = client.post("/api/v1/accounts", json=signed_up).raise_for_status().json()["token"]
            client.cookies.set(SIGN_IN_COOKIE, token)
            account = Accounts(resolver.database).signed_in_as(token)
            assert account
            for _ in range(count - 10):
                creation.create(resolver, creation.NewGame(scenario="powick-bridge"))
            mine = creation.NewGame(scenario="marston-moor", mine=["allies"])
            game, *_ = [creation.create(resolver, mine, Browser.of_program(account)).match.id for _ in range(10)]
            paths = {"The home page": "/", "A battle page": f"/games/{game}", "A log": f"/games/{game}/log"}
            pages[count] = client, paths
        for _, (count, (client, paths)) in product(range(100), pages.items()):
            for what, path in paths.items():
                times[what, count].append(timed(client, "GET", path))
    return [
        compared(f"{what} among 10 and {stored:,} games", *medians(times, what, 10, stored), "ms", 1.1)
        for what in paths
    ]


def run(quick: bool) -> list[bool]:
    large = 500 if quick else 10_000
    return [*long_log(large), *many_units(), *many_games(large)]
