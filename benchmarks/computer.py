"""How well and how fast each game's computer player plays: `python -m benchmarks.computer`."""

import argparse
import statistics
from dataclasses import replace
from time import process_time

from app.engine.questions import Action, AnyQuestion
from app.engine.state import AnyGame
from app.lab.simulation import simulate
from app.library.catalogue import Library

SEED = 1
# A battle with more pieces than this takes seconds, so fewer are played unless a number is given.
LARGE, GAMES, GAMES_IF_LARGE = 30, 200, 50


def report(library: Library, scenario_id: str, games: int | None) -> None:
    system, laid_out = library.scenario(scenario_id)[0].system, library.lay_out(scenario_id)
    games = games or (GAMES_IF_LARGE if len(laid_out.units) > LARGE else GAMES)
    sides, each = laid_out.setup.sides, games // 2
    print(laid_out.setup.name)

    won = {
        side.name: simulate(system, laid_out, each, SEED, at_random=[other.id]).wins[side.id]
        for side, other in zip(sides, reversed(sides), strict=True)
    }
    seats = ", ".join(f"{wins} of {each} as {name}" for name, wins in won.items())
    print(f"  against random play: won {sum(won.values()) / (2 * each):.1%} ({seats})")

    decisions: list[float] = []

    def timed(view: AnyGame, question: AnyQuestion) -> Action:
        asked = process_time()
        action = system.advise(view, question)
        decisions.append((process_time() - asked) * 1000)
        return action

    started = process_time()
    tally = simulate(replace(system, advise=timed), laid_out, games, SEED)
    seconds = (process_time() - started) / games
    results = ", ".join(f"{side.name} {tally.wins[side.id] / games:.1%}" for side in sides)
    print(f"  against itself:      {results}, drawn {tally.draws / games:.1%} of {games}")
    print(f"  a battle of those:   {seconds:.3f} s of one core, {tally.actions / games:.0f} actions")
    median, slow = statistics.median(decisions), statistics.quantiles(decisions, n=20)[-1]
    figures = f"mean {statistics.fmean(decisions):.1f} ms, median {median:.1f} ms, 95th percentile {slow:.1f} ms"
    print(f"  a decision:          {figures}", flush=True)


def main() -> None:
    library = Library()
    known = list(library.scenarios)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, help=f"battles for each figure (default: {GAMES}, or {GAMES_IF_LARGE} if large)"
    )
    parser.add_argument("--scenario", choices=known, help="only this one")
    arguments = parser.parse_args()
    if arguments.games is not None and arguments.games < 2:
        parser.error("--games must be at least 2, one for each seat")
    for scenario_id in [arguments.scenario] if arguments.scenario else known:
        report(library, scenario_id, arguments.games)


if __name__ == "__main__":
    main()
