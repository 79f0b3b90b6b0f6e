"""What a run's page receives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from app.lab import spreadsheets, verdicts
from app.lab.findings import findings_of
from app.lab.playing import Round
from app.lab.trials import Trial
from app.playtests.runs import Run
from app.site import Site
from app.web.lab import charts

SEEDS_A_PAGE = 10


@dataclass(frozen=True)
class Listing:
    """A page of the battles that pass one filter."""

    # Those that any battle passes: their labels, by id.
    filters: dict[str, str]
    show: str
    rounds: list[tuple[int, Round]]
    page: int
    pages: int


def report_of(site: Site, run: Run, show: str = "", page: int = 1) -> dict[str, Any]:
    played = site.lab.rounds(run)
    found, rulebook = findings_of(run.trial, played), site.resolver.library.rules
    return {
        "run": run,
        "trial": run.trial,
        "found": found,
        "verdict": verdicts.verdict_on(run.trial, found),
        "titles": {use.id: spreadsheets.title_of(run.trial, use.id, rulebook) for use in found.rules},
        "listing": _listing(run.trial, played, show, page),
        "link": f"{site.origin}/lab/runs/{run.id}",
        "charts": charts,
        "words": verdicts,
    }


def _listing(trial: Trial, played: list[Round], show: str, page: int) -> Listing:
    tested = set(trial.subject.rules if trial.subject else ())
    filters: dict[str, tuple[str, Callable[[Round], bool]]] = {
        "all": ("All", lambda each: True),
        "upsets": (
            "Different winners",
            lambda each: not _faulted(each) and len({battle.winner for battle in each.values()}) > 1,
        ),
        "cited": ("It came up", lambda each: any(tested.intersection(battle.rules) for battle in each.values())),
        "faults": ("Faults", _faulted),
    }
    passing = {key: [each for each in enumerate(played, 1) if passes(each[1])] for key, (_, passes) in filters.items()}
    show = show if passing.get(show) else "all"
    pages = max(1, -(-len(passing[show]) // SEEDS_A_PAGE))
    page = min(max(page, 1), pages)
    labels = {key: f"{filters[key][0]} ({len(found):,})" for key, found in passing.items() if found}
    return Listing(labels, show, passing[show][(page - 1) * SEEDS_A_PAGE : page * SEEDS_A_PAGE], page, pages)


def _faulted(battles: Round) -> bool:
    return any(battle.fault for battle in battles.values())
