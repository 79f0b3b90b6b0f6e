"""Actions on one process while 2,000 battle pages are open on it."""

from benchmarks import scripts
from benchmarks.rig import drive, durable_postgres, judge, served, slowest, spread

GAMES, WATCHERS, RATES = 500, 2, (5, 10)
# The games stand at up to this many actions into their battles.
FURTHEST = 24


def run(quick: bool) -> list[bool]:
    battles = [scripts.record(seed=seed, most=FURTHEST + 10) for seed in (1, 2, 3)]
    games = GAMES // 10 if quick else GAMES
    with durable_postgres() as postgres, postgres.fresh_database() as url, scripts.resolver_on(url) as resolver:
        dealt = [scripts.deal(resolver, battles, number, number % FURTHEST, WATCHERS) for number in range(games)]
        with served(url) as server:
            plan = {"url": server.url, "scripts": [battle.actions for battle in battles], "games": dealt}
            by_rate = drive(load="crowd", redraws=True, rates=RATES, **plan)
    met = []
    for rate, timed in by_rate.items():
        print(f"{games * (2 + WATCHERS)} pages on {games} games, at {rate} actions a second:")
        print(f"  the action: {spread(timed['action'])}; the slowest {max(timed['action']):.0f} ms")
        print(f"  until the opponent has the new table: {spread(timed['redrawn'])}")
        slow = slowest(timed["action"])
        met.append(judge(f"99th percentile action: {slow:.0f} ms", "under 100 ms", slow < 100))
    return met
