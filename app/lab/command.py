"""What `sandtable simulate` does: reads its arguments and files, and plays behind a progress bar."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from app.engine.errors import Refusal
from app.engine.state import HouseRule
from app.engine.system import Scenario
from app.lab import playing, pool, trials
from app.lab.playing import Round
from app.lab.trials import Rules, Tables, Trial
from app.library import house_rule_files, scenario_files
from app.library.catalogue import Installed, Library
from app.library.house_rules import check_together
from app.library.reviewing import Review
from app.settings import MAX_HOUSE_RULE_BYTES

# So few are played sooner than a child could load the rules.
FEW_BATTLES = 4


class Switches(NamedTuple):
    """What is changed from the scenario's own rules, in both arms."""

    added: Sequence[str]
    without: Sequence[str]
    options: Sequence[str]
    house_rules: Sequence[Path]


def trial_of(
    library: Library, scenario_name: str, seed: int, compare: str | None, switches: Switches
) -> tuple[Trial, Tables]:
    added, without, options, house_rules = switches
    game, scenario = library.scenario(_scenario(library, scenario_name))
    rules = replace(Rules.of(scenario), house_rules=[_house_rule(library, game, path) for path in house_rules])
    check_together(rules.house_rules)
    for module in added:
        rules = rules.with_module(module)
    for option in options:
        name, equals, value = option.partition("=")
        if not equals:
            raise Refusal(f"Write --option as NAME=VALUE, or as MODULE.NAME=VALUE, not as {option!r}.")
        rules = rules.with_option(name, value)
    for module in without:
        trials.require_module(game, module)
        if any(each and each.partition(".")[0] == module for each in (*added, *options, compare)):
            raise Refusal(f"{module} is both switched off and asked for. Leave one of the two out.")
        rules = rules.without_module(module)
    if compare and compare not in game.modules and _is_a_file(compare):
        return trials.prepare(library, scenario, _house_rule(library, game, Path(compare)), seed, rules)
    return trials.prepare(library, scenario, compare, seed, rules)


def play(trial: Trial, tables: Tables, games: int, jobs: int | None) -> list[Round]:
    """Fewer than `games` if Ctrl-C stopped it."""
    if jobs is None:
        jobs = pool.cores() if games * len(trial.arms) > FEW_BATTLES else 1
    console, played = Console(stderr=True), list[Round]()
    columns = "Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with (
        suppress(KeyboardInterrupt),
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress,
        closing(playing.rounds(trial, tables, range(1, games + 1), jobs if jobs > 1 else 0)) as rounds,
    ):
        task = progress.add_task("", total=games)
        for each in filter(None, rounds):
            played.append(each)
            progress.advance(task)
    return played


def _scenario(library: Library, name: str) -> str | Scenario:
    if name in library.scenarios or not _is_a_file(name):
        return name
    scenario, _ = scenario_files.read(library, _read(Path(name), scenario_files.MAX_FILE_BYTES))
    Review(library, scenario).check()
    return scenario


def _house_rule(library: Library, game: Installed, path: Path) -> HouseRule:
    game_id, rule = house_rule_files.read_house_rule(library, _read(path, MAX_HOUSE_RULE_BYTES))
    if game_id != game.system.id:
        raise Refusal(f"{rule.name} is a house rule for another game. This scenario is for {game.system.name}.")
    return rule


def _is_a_file(name: str) -> bool:
    """A mistyped one too, so that the error is about the file."""
    return name.lower().endswith((".yaml", ".yml", ".txt")) or Path(name).is_file()


def _read(path: Path, most: int) -> bytes:
    """One byte over the limit is enough for its reader to refuse it."""
    with path.open("rb") as file:
        return file.read(most + 1)
