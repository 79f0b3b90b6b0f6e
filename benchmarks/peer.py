"""Sandtable and boardgame.io in turn, on one PostgreSQL and under one load program."""

import json
import statistics
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from sqlalchemy import make_url

from app.library.catalogue import Library
from benchmarks import scripts
from benchmarks.rig import drive, durable_postgres, judge, node_folder, served, spread

GAMES, BATTLES = 32, 4


@contextmanager
def peer_served(database_url: str) -> Iterator[str]:
    """Its state is the very units that our games begin with."""
    url = make_url(database_url)
    options = {"username": url.username, "database": url.database, **url.query}
    with tempfile.NamedTemporaryFile() as units:
        units.write(msgspec.json.encode(Library().lay_out(scripts.SCENARIO).units))
        units.flush()
        command = ["node", str(node_folder() / "peer-server.js"), units.name, json.dumps(options)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                yield next(line.strip() for line in process.stdout if line.startswith("http://"))
            finally:
                process.kill()


def run(quick: bool) -> list[bool]:
    battles = [scripts.record(seed=seed) for seed in range(1, BATTLES + 1)]
    actions = min(len(battle.actions) for battle in battles)
    rates: dict[str, list[float]] = defaultdict(list)
    times: dict[str, list[float]] = defaultdict(list)
    with (
        durable_postgres() as postgres,
        postgres.fresh_database() as ours,
        postgres.fresh_database() as theirs,
        scripts.resolver_on(ours) as resolver,
        served(ours) as server,
        peer_served(theirs) as peer_url,
    ):

        def load(name: str, kind: str, games: int, actions: int, first: int = 0) -> dict[str, Any]:
            if name == "peer":
                return drive(load=kind, url=peer_url, peer=True, games=[{}] * games, actions=actions)
            dealt = [scripts.deal(resolver, battles, first + number) for number in range(games)]
            return drive(load=kind, url=server.url, scripts=[b.actions for b in battles], games=dealt, actions=actions)

        for name in ("ours", "peer"):
            load(name, "throughput", BATTLES, actions)
        for number in range(1 if quick else 3):
            for name in ("ours", "peer"):
                rates[name].append(load(name, "throughput", GAMES, actions)["per_second"])
            for name in ("ours", "peer"):
                for what, timed in load(name, "latency", 1, actions, number).items():
                    times[f"{name} {what}"] += timed
    print(f"{GAMES} games of {actions} actions, a second:")
    for name, runs in rates.items():
        print(f"  {name}: {', '.join(f'{each:.0f}' for each in runs)}")
    print("From an action to the opponent:")
    for name, timed in times.items():
        if timed:
            print(f"  {name}: {spread(timed)}")
    rate, delay = (
        statistics.median(rates["ours"]) / statistics.median(rates["peer"]),
        statistics.median(times["ours update"]) / statistics.median(times["peer update"]),
    )
    return [
        judge(f"Actions a second: {rate:.2f} times the peer's", "2 or more", rate >= 2),
        judge(f"Time to the opponent's update: {delay:.2f} times the peer's", "1 or less", delay <= 1),
    ]
