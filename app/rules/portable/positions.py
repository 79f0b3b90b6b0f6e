"""Who stands where. Most steps move nobody, so one index serves every state of the game that has the same units."""

from functools import lru_cache

from app.rules.portable.state import Battle, Unit


class Positions:
    def __init__(self, game: Battle) -> None:
        self._units, self._setup = game.units, game.setup
        self.stacks: dict[str, dict[str, Unit]] = {}
        self.armies: dict[str, list[Unit]] = {side.id: [] for side in game.setup.sides}
        # By side, and filled in by whoever first needs them.
        self.enemy_squares: dict[str, frozenset[str]] = {}
        self.enemy_zones: dict[str, frozenset[str]] = {}

    # By identity, since comparing the records would take longer than indexing them.
    def __hash__(self) -> int:
        return id(self._units)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Positions) and self._units is other._units and self._setup is other._setup

    def _filled(self) -> "Positions":
        types = self._setup.types
        for unit in self._units.values():
            if unit.at is not None:
                self.stacks.setdefault(unit.at, {})[types[unit.type].slot] = unit
                self.armies[unit.side].append(unit)
        return self


_indexed = lru_cache(maxsize=16)(Positions._filled)


def positions_of(game: Battle) -> Positions:
    return _indexed(Positions(game))
