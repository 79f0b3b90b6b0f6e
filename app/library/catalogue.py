"""Finds the games and modules by their folders, and loads their files."""

import pkgutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

from msgspec.structs import replace

from app import rules
from app.engine.calculators import Calculator
from app.engine.commands import check_commands, check_units
from app.engine.errors import Refusal, listing
from app.engine.house.modules import with_house_rules
from app.engine.modules import Module, install, toggles
from app.engine.options import settle
from app.engine.state import PUBLIC, REFEREE, AnyGame, HouseRule
from app.engine.system import AnySystem, Scenario
from app.library.building import Builder
from app.library.files import BadFile, read
from app.library.house_rules import Phrasebook, check_together
from app.library.rulebook import Chapter, Cited

RESERVED_IDS = (PUBLIC, REFEREE, "spectator")


@dataclass(frozen=True)
class Installed:
    system: AnySystem
    folder: Path
    modules: dict[str, Module]
    # By module id, with the base game's under None.
    chapters: dict[str | None, tuple[Chapter, ...]]

    def validate(self, game: AnyGame) -> None:
        """Refuse a game from a file unless every rule and page can rely on it."""
        sides = [side.id for side in game.setup.sides]
        if len(set(sides)) < len(sides) or set(sides) & set(RESERVED_IDS):
            raise Refusal(f"Each side needs an id of its own, other than {listing(RESERVED_IDS)}.")
        if settle(self.system.options, game.setup.options) != game.setup.options:
            raise Refusal("The game lacks a value for one of its options.")
        check_together(game.setup.house_rules)
        for rule in game.setup.house_rules:
            Phrasebook(self.system).check(rule)
        if toggles(with_house_rules(self.modules, game.setup), game.modules) != game.modules:
            raise Refusal("The game lacks a value for one of its modules' options.")
        for records in (game.units, game.markers):
            if any(key != each.id or each.seen_by not in (*sides, PUBLIC, REFEREE) for key, each in records.items()):
                raise Refusal("A unit or marker is filed under another's id, or is shown to an unknown side.")
        if any(marker.unit is not None and marker.unit not in game.units for marker in game.markers.values()):
            raise Refusal("A marker sits on a unit that does not exist.")
        named = [asked.side for asked in game.flow.asked if asked.side != REFEREE]
        named += [game.result.winner] if game.result and game.result.winner else []
        if any(side not in sides for side in named):
            raise Refusal("A question or the result names an unknown side.")
        self.system.validate(game)


@cache
def installed() -> dict[str, Installed]:
    found = {}
    for package in sorted(_packages(rules), key=lambda package: package.SYSTEM.weight):
        chapters: dict[str | None, tuple[Chapter, ...]] = {None: _chapters(package)}
        modules = {}
        for each in _packages(import_module(f"{package.__name__}.modules")):
            install(each.MODULE)
            modules[each.MODULE.id], chapters[each.MODULE.id] = each.MODULE, _chapters(each)
        found[package.SYSTEM.id] = Installed(package.SYSTEM, Path(package.__path__[0]), modules, chapters)
    return found


def _packages(parent: Any) -> list[Any]:
    return [import_module(f"{parent.__name__}.{each.name}") for each in pkgutil.iter_modules(parent.__path__)]


def _chapters(package: Any) -> tuple[Chapter, ...]:
    return read(Path(package.__path__[0]) / "rules.yaml", tuple[Chapter, ...])


class Library:
    """`club` is a folder laid out as the games' own are: `<game>/data/*.yaml` and `<game>/scenarios/*.yaml`."""

    def __init__(self, club: Path | None = None) -> None:
        self.games = installed()
        self.data: dict[str, Any] = {}
        self.scenarios: dict[str, tuple[Installed, Scenario]] = {}
        self.calculators: dict[str, tuple[Installed, Calculator]] = {}
        self.rules: dict[str, Cited] = {}
        self.builders: dict[str, Builder] = {}
        for game_id, game in self.games.items():
            folders = [game.folder, *([club / game_id] if club else [])]
            self.data[game_id] = _data(game.system, [game.folder, *_module_folders(game), *folders[1:]])
            self._add_scenarios(game, folders)
            if roster := game.system.roster:
                self.builders[game_id] = Builder(game.system, roster, self.data[game_id], game.modules)
            for offered in (game.system.calculators, *(module.calculators for module in game.modules.values())):
                self.calculators |= {calculator.id: (game, calculator) for calculator in offered}
            for module_id, chapters in game.chapters.items():
                self.rules |= {rule.id: Cited(rule, game_id, module_id) for each in chapters for rule in each.rules}

    def scenario(self, scenario_id: str | Scenario) -> tuple[Installed, Scenario]:
        """One of ours by its id, or somebody's own, with its game."""
        if isinstance(own := scenario_id, Scenario):
            return next(game for game in self.games.values() if isinstance(own, game.system.scenario_type)), own
        if scenario_id not in self.scenarios:
            raise Refusal(f"There is no scenario {scenario_id!r}. Choose {listing(self.scenarios)}.")
        return self.scenarios[scenario_id]

    def builder(self, game_id: str) -> Builder:
        if game_id not in self.builders:
            raise Refusal(f"There is no game {game_id[:40]!r} to build a force for. Choose {listing(self.builders)}.")
        return self.builders[game_id]

    def phrasebook(self, game_id: str) -> Phrasebook:
        if game_id not in self.games:
            raise Refusal(f"There is no game {game_id[:40]!r}. Choose {listing(self.games)}.")
        return Phrasebook(self.games[game_id].system, self.data[game_id])

    def scenarios_of(self, game_id: str) -> list[Scenario]:
        """The teaching scenario first."""
        own = [scenario for game, scenario in self.scenarios.values() if game.system.id == game_id]
        return sorted(own, key=lambda scenario: not scenario.teaching)

    def lay_out(
        self,
        scenario_id: str | Scenario,
        modules: Mapping[str, Mapping[str, str]] | None = None,
        options: Mapping[str, str] | None = None,
        house_rules: Iterable[HouseRule] = (),
    ) -> AnyGame:
        """The table before play. `modules`, each with its options, replaces the scenario's list."""
        game, scenario = self.scenario(scenario_id)
        settled = settle(game.system.options, {**scenario.options, **(options or {})})
        wanted = {module: {} for module in scenario.modules} if modules is None else modules
        chosen = {module: {**scenario.module_options.get(module, {}), **given} for module, given in wanted.items()}
        laid_out = game.system.lay_out(scenario, self.data[game.system.id], settled)
        setup = replace(laid_out.setup, picture=scenario.picture, house_rules=tuple(house_rules))
        chosen |= {rule.id: {} for rule in setup.house_rules}
        laid_out = replace(laid_out, setup=setup, modules=toggles(with_house_rules(game.modules, setup), chosen))
        game.validate(laid_out)
        if idle := [side for side in scenario.sides if all(unit.side != side.id for unit in laid_out.units.values())]:
            raise Refusal(f"{idle[0].name} has no units. Give each side a force.")
        return laid_out

    def _add_scenarios(self, game: Installed, folders: list[Path]) -> None:
        paths: dict[str, Path] = {}
        for path in (path for folder in folders for path in _yaml_files(folder / "scenarios")):
            scenario = _read(path, game.system.scenario_type)
            twin = paths.get(scenario.id)
            if (twin and twin.parent == path.parent) or self.scenarios.get(scenario.id, (game,))[0] is not game:
                raise BadFile(path, f"{twin.name if twin else 'another game'} already has the id {scenario.id!r}")
            self.scenarios[scenario.id], paths[scenario.id] = (game, scenario), path
        for scenario_id, path in paths.items():
            try:
                laid_out, commands = self.lay_out(scenario_id), self.scenarios[scenario_id][1].commands
                check_commands(laid_out, commands)
                check_units(laid_out, commands)
            except Refusal as refusal:
                # A bundled scenario is sound until a club's data changes what it is made of.
                if path.is_relative_to(game.folder) and len(folders) > 1:
                    raise BadFile(folders[-1] / "data", f"this breaks {scenario_id}. {refusal.detail}") from None
                raise BadFile(path, refusal.detail) from None


def _module_folders(game: Installed) -> list[Path]:
    """A module's `data/` adds rows to its game's tables."""
    return sorted(path.parent for path in game.folder.glob("modules/*/data"))


_read_once = cache(read)


def _read(path: Path, shape: Any) -> Any:
    """The games' own files do not change while the program runs."""
    bundled = any(path.is_relative_to(game.folder) for game in installed().values())
    return _read_once(path, shape) if bundled else read(path, shape)


def _yaml_files(folder: Path) -> list[Path]:
    """Notepad adds .txt to a name and Windows hides it, so that ending is taken too."""
    files = (path for path in folder.glob("*") if path.is_file() and not path.name.startswith((".", "~")))
    return sorted(path for path in files if path.name.lower().removesuffix(".txt").endswith((".yaml", ".yml")))


def _data(system: AnySystem, folders: list[Path]) -> Any:
    """Each data file is a table by id. A later folder's rows add to or replace an earlier one's."""
    shapes = get_type_hints(system.data_type, include_extras=True)
    tables: dict[str, dict[str, Any]] = {name: {} for name in shapes}
    for path in (path for folder in folders for path in _yaml_files(folder / "data")):
        name = Path(path.name.lower().removesuffix(".txt")).stem
        if name not in shapes:
            raise BadFile(path, f"a data file of this game is called {listing(f'{each}.yaml' for each in shapes)}")
        tables[name] |= _read(path, shapes[name])
    return system.data_type(**tables)
