"""The computer against random legal play, half the battles from each side."""

from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

from app.lab.simulation import simulate
from app.library.catalogue import Library
from benchmarks.rig import judge

SEED = 1
# A battle with more pieces than this takes seconds, so fewer are played.
LARGE, GAMES, GAMES_IF_LARGE = 30, 200, 50


def against_random(scenario_id: str, quick: bool = False) -> tuple[int, int]:
    """Battles won, and played."""
    library = Library()
    system, laid_out = library.scenario(scenario_id)[0].system, library.lay_out(scenario_id)
    each = 2 if quick else (GAMES_IF_LARGE if len(laid_out.units) > LARGE else GAMES) // 2
    pairs = zip(laid_out.setup.sides, reversed(laid_out.setup.sides), strict=True)
    return sum(simulate(system, laid_out, each, SEED, [other.id]).wins[side.id] for side, other in pairs), 2 * each


def run(quick: bool) -> list[bool]:
    scenarios = list(Library().scenarios)
    with ProcessPoolExecutor() as pool:
        results = zip(scenarios, pool.map(against_random, scenarios, repeat(quick)), strict=True)
        return [judge(f"{name}: won {won} of {played}", "90%", won >= 0.9 * played) for name, (won, played) in results]
