"""A scenario in the making. It may have any fault that still lets its table be drawn."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from app.engine.commands import check_commands, check_units
from app.engine.drafting import paths
from app.engine.drafting.edits import Draft
from app.engine.drafting.format import DRAFTING
from app.engine.drafting.things import Thing, lists_of, things_of
from app.engine.errors import Refusal, listing
from app.engine.forces import Fault, slug
from app.engine.modules import toggles
from app.engine.options import settle
from app.engine.state import AnyGame
from app.engine.system import Scenario
from app.library.catalogue import RESERVED_IDS, Installed, Library


def rules_of(library: Library, game: str) -> Installed:
    editable = {key: each for key, each in library.games.items() if each.system.drafting}
    if game not in editable:
        raise Refusal(f"There is no game {game[:40]!r} to make a scenario for. Choose {listing(editable)}.")
    return editable[game]


def blank(library: Library, game: str, name: str) -> Scenario:
    system = rules_of(library, game).system
    assert system.drafting
    sides = [{"id": "blue", "name": "Blue"}, {"id": "red", "name": "Red"}]
    document = {"id": slug(name) or "scenario", "name": name, "sides": sides} | system.drafting.blank
    return paths.scenario_of(document, system.scenario_type, "That name")


@dataclass(frozen=True)
class Review:
    library: Library
    scenario: Any

    @cached_property
    def rules(self) -> Installed:
        return self.library.scenario(self.scenario)[0]

    @cached_property
    def draft(self) -> Draft:
        system, modules = self.rules.system, set(self.scenario.modules) & set(self.rules.modules)
        assert system.drafting
        data = self.library.data[system.id]
        return Draft(self.scenario, DRAFTING.before_play(system.drafting, modules, data), data)

    @cached_property
    def things(self) -> dict[str, Thing]:
        return things_of(self.draft.drafting, paths.document_of(self.scenario))

    def check(self) -> None:
        """Refuse what the editor could neither show nor mend. Its own tools never make such a scenario."""
        sides = [side.id for side in self.scenario.sides]
        if len(sides) != 2 or len(set(sides) - set(RESERVED_IDS)) != 2 or set(sides) != set(self.scenario.forces):
            raise Refusal(f"A scenario has two sides, each with a force, and neither is {listing(RESERVED_IDS)}.")
        settle(self.rules.system.options, self.scenario.options)
        toggles(self.rules.modules, {module: {} for module in self.scenario.modules})
        for module, options in self.scenario.module_options.items():
            toggles(self.rules.modules, {module: options})
        self.draft.drafting.check_ground(self.scenario, self.draft.data)
        self.table(with_units=False)

    def faults(self) -> list[Fault]:
        """A game can start if all are warnings. `table` holds the path of the unit at fault."""
        if unmanned := [side.name for side in self.scenario.sides if not self.scenario.forces[side.id].units]:
            return [Fault(f"{name} has no units yet. Choose a force for it.") for name in unmanned]
        try:
            game = self.library.lay_out(self.scenario)
            check_commands(game, self.scenario.commands)
            check_units(game, self.scenario.commands)
        except Refusal as refusal:
            return [Fault(refusal.detail, refusal.rule, self._named_in(refusal.detail))]
        units = {each.get("id"): path for path, each in self.things.items() if each.kind.style == "unit"}
        warnings = []
        for key, check in self.draft.drafting.place_checks(game):
            try:
                check()
            except Refusal as refusal:
                warnings.append(Fault(refusal.detail, refusal.rule, units.get(key), warning=True))
        return list(dict.fromkeys(warnings))

    def _named_in(self, text: str) -> str | None:
        names = ((each.get("name"), path) for path, each in self.things.items())
        return next((path for name, path in names if name and re.search(rf"\b{re.escape(name)}\b", text)), None)

    def table(self, with_units: bool) -> AnyGame:
        """To be drawn. What the editor draws for itself is left off, and so are the units if they are at fault."""
        document, drafting = paths.document_of(self.scenario), self.draft.drafting
        for path in drafting.undrawn:
            paths.put(document, path, None)
        lists = [(kind.style, path) for kind, path, _ in lists_of(drafting, document) if paths.find(document, path)]
        for style, path in lists:
            if style not in ("terrain", "unit"):
                paths.put(document, path, None)
        if with_units:
            with suppress(Refusal):
                return self.library.lay_out(self.draft.read(document))
        for path in (path for style, path in lists if style == "unit"):
            paths.put(document, path, [])
        options = settle(self.rules.system.options, self.scenario.options)
        bare = self.rules.system.lay_out(self.draft.read(document), self.draft.data, options)
        return replace(bare, modules=toggles(self.rules.modules, {module: {} for module in self.scenario.modules}))
