"""Puts campaign rosters on a table, and reads back what the battle cost them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from app.engine.campaigning import Campaigning, Casualties, Condition, Fielded, Scar, Serving
from app.engine.errors import Refusal
from app.engine.forces import Force
from app.engine.state import AnyGame
from app.engine.system import Scenario
from app.library.catalogue import Library


@dataclass(frozen=True)
class Fielding:
    library: Library
    game: str

    @property
    def rules(self) -> Campaigning[Any]:
        system = self.library.builder(self.game).system
        if system.campaigning is None:
            raise Refusal(f"{system.name} has no rules for rosters that last.")
        return system.campaigning

    def serving(self, roster: Force, conditions: Mapping[str, Condition]) -> list[Serving]:
        return list(self.rules.serving(self.library.builder(self.game).muster(roster), conditions))

    def table(self, scenario: Scenario, scars: tuple[Scar, ...]) -> Scenario:
        """Tips are written for the scenario's own units."""
        scarred: Scenario = self.rules.scarred(scenario, self.library.data[self.game], scars)
        return replace(scarred, teaching=False)

    def enlist(
        self, scenario: Scenario, side: str, roster: Force, units: Mapping[str, Condition]
    ) -> tuple[Scenario, dict[str, str]]:
        """The scenario with those units as that side, and each one's id in it."""
        builder = self.library.builder(self.game)
        muster = builder.muster(roster)
        enlisted = builder.enlist(self.rules.force(muster, units), scenario, side)
        placed = builder.force_of(enlisted, side)
        rows = (row for table in builder.tables.values() if table.fielded for row in placed.rows(table.id))
        ids = {row["name"]: row["id"] for row in rows if row["name"] in units}
        return self.rules.weaken(enlisted, Fielded(muster, side, units, ids)), ids

    def casualties(
        self, game: AnyGame, side: str, roster: Force, units: Mapping[str, Condition], ids: Mapping[str, str]
    ) -> Mapping[str, Casualties]:
        return self.rules.casualties(game, Fielded(self.library.builder(self.game).muster(roster), side, units, ids))
