"""What is to be measured: a table laid out with something on and off. Runs store these, so they are a format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

from app.engine.errors import Refusal, listing
from app.engine.options import Option, settle
from app.engine.state import AnyGame, Game, HouseRule, Record
from app.engine.system import AnySystem, Scenario
from app.library.catalogue import Installed, Library, installed

Arm = Literal["on", "off"]


class Subject(Record, frozen=True, kw_only=True):
    """The thing that is switched on and off."""

    kind: Literal["module", "option", "house_rule"]
    # As `compare` names it.
    id: str
    name: str
    text: str
    # What the two arms are called.
    on: str = "With it"
    off: str = "Without it"
    # The ids by which the log cites it.
    rules: tuple[str, ...]


class Trial(Record, frozen=True, kw_only=True):
    game: str
    scenario: str
    # Names by id.
    sides: dict[str, str]
    # The names of the modules and house rules that are on throughout.
    alongside: tuple[str, ...] = ()
    # With none, the scenario is played as it stands, as the arm `on`.
    subject: Subject | None = None
    seed: int

    @property
    def arms(self) -> tuple[Arm, ...]:
        return ("on", "off") if self.subject else ("on",)

    @property
    def title(self) -> str:
        return f"{self.scenario}: {self.subject.name}" if self.subject else self.scenario

    @property
    def system(self) -> AnySystem:
        return installed()[self.game].system

    def label(self, arm: Arm) -> str:
        return "As it stands" if self.subject is None else self.subject.on if arm == "on" else self.subject.off

    def seed_of(self, number: int) -> str:
        """Battles are numbered from 1, and the two arms of one number have the same seed."""
        return f"{self.seed}:{number - 1}"


# Each arm's table before play, as JSON.
Tables = dict[Arm, bytes]


@dataclass(frozen=True)
class Rules:
    """All that is switched on in one arm."""

    modules: Mapping[str, Mapping[str, str]]
    options: Mapping[str, str] = field(default_factory=dict)
    house_rules: Sequence[HouseRule] = ()

    @classmethod
    def of(cls, scenario: Scenario) -> "Rules":
        return cls({module: {} for module in scenario.modules})

    def with_module(self, module: str) -> "Rules":
        return replace(self, modules={module: {}, **self.modules})

    def without_module(self, module: str) -> "Rules":
        return replace(self, modules={key: value for key, value in self.modules.items() if key != module})

    def with_option(self, name: str, value: str) -> "Rules":
        """`name` is a game's option, or a module's as `module.option`, which switches that module on."""
        module, _, option = name.rpartition(".")
        if not module:
            return replace(self, options={**self.options, option: value})
        return replace(self, modules={**self.modules, module: {**self.modules.get(module, {}), option: value}})


def game_type(system: AnySystem) -> Any:
    return Game[system.setup_type, system.progress_type, system.unit_type]  # type: ignore[name-defined]


def prepare(
    library: Library, scenario: Scenario, compare: str | HouseRule | None, seed: int, rules: Rules | None = None
) -> tuple[Trial, Tables]:
    """`compare` is a house rule, a module's id, `option=value` or `module.option=value`."""
    game, rules = library.scenario(scenario)[0], rules or Rules.of(scenario)
    subject, arms = _arms(game, scenario, compare, rules) if compare else (None, (rules,))
    if subject and isinstance(compare, HouseRule):
        # What it does, which its author's own text may not say.
        sentence = library.phrasebook(game.system.id).sentence(compare)
        subject = msgspec.structs.replace(subject, text=f"{sentence} {compare.text}".strip())
    tables: list[AnyGame] = [library.lay_out(scenario, arm.modules, arm.options, arm.house_rules) for arm in arms]
    names = {key: each.name for key, each in game.modules.items()} | {each.id: each.name for each in rules.house_rules}
    trial = Trial(
        game=game.system.id,
        scenario=scenario.name,
        sides={side.id: side.name for side in scenario.sides},
        alongside=tuple(names[key] for key in tables[-1].modules),
        subject=subject,
        seed=seed,
    )
    return trial, dict(zip(trial.arms, map(msgspec.json.encode, tables), strict=True))


def subjects(game: Installed, scenario: Scenario) -> Iterator[Subject]:
    """Every module, and every choice of an option but the one that the scenario has already."""
    rules = Rules.of(scenario)
    for module_id in game.modules:
        yield _arms(game, scenario, module_id, rules)[0]
    for name, option in _options(game).items():
        for choice in option.choices:
            if choice.id != _standing(scenario, rules, name, option):
                yield _arms(game, scenario, f"{name}={choice.id}", rules)[0]


def require_module(game: Installed, module: str) -> None:
    if module not in game.modules:
        raise Refusal(f"This game has no module {module[:60]!r}. It has {listing(game.modules, 'and')}.")


def _arms(
    game: Installed, scenario: Scenario, compare: str | HouseRule, rules: Rules
) -> tuple[Subject, tuple[Rules, ...]]:
    if isinstance(compare, HouseRule):
        rule = compare
        others = [each for each in rules.house_rules if each.id != rule.id]
        subject = Subject(kind="house_rule", id=rule.id, name=rule.name, text=rule.text, rules=(rule.cited_as,))
        return subject, (replace(rules, house_rules=[*others, rule]), replace(rules, house_rules=others))
    if module := game.modules.get(compare):
        cited = tuple(each.id for chapter in game.chapters[module.id] for each in chapter.rules)
        subject = Subject(kind="module", id=module.id, name=module.name, text=module.description, rules=cited)
        return subject, (rules.with_module(module.id), rules.without_module(module.id))
    name, _, value = compare.partition("=")
    if not (option := _options(game).get(name)):
        known = listing([*game.modules, *(f"{each}=…" for each in _options(game))])
        raise Refusal(f"{game.system.name} has no module or option {name[:60]!r}. Compare {known}.")
    settle([option], {option.id: value})
    against = [_standing(scenario, rules, name, option), *(choice.id for choice in option.choices)]
    other = next(each for each in against if each != value)
    subject = Subject(
        kind="option",
        id=compare,
        name=option.name,
        text=option.text,
        on=option.label(value),
        off=option.label(other),
        rules=option.rules,
    )
    return subject, (rules.with_option(name, value), rules.with_option(name, other))


def _options(game: Installed) -> dict[str, Option]:
    of_modules = {f"{module.id}.{option.id}": option for module in game.modules.values() for option in module.options}
    return {option.id: option for option in game.system.options} | of_modules


def _standing(scenario: Scenario, rules: Rules, name: str, option: Option) -> str:
    module = name.rpartition(".")[0]
    given = scenario.module_options.get(module, {}) if module else scenario.options
    chosen = rules.modules.get(module, {}) if module else rules.options
    return {**given, **chosen}.get(option.id, option.choices[0].id)
