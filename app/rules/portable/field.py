"""The battlefield as the rules look at it: who stands where, on what, facing whom."""

from app.engine.dice import Modifier
from app.engine.grid import grid
from app.rules.portable.positions import positions_of
from app.rules.portable.state import Battle, Terrain, Unit, UnitType

OPEN = Terrain(name="Open ground")
BRIDGE = Terrain(name="Bridge", rule="PW-TE-8")


class Field:
    def __init__(self, game: Battle) -> None:
        self.game, self.setup = game, game.setup
        board = game.setup.board
        self.grid = grid(board.shape, board.columns, board.rows)
        self.roads = frozenset(board.roads)
        found = positions_of(game)
        self.stacks, self._armies = found.stacks, found.armies
        self._enemy_squares, self._zones = found.enemy_squares, found.enemy_zones

    def type(self, unit: Unit) -> UnitType:
        return self.setup.types[unit.type]

    def terrain(self, cell: str) -> Terrain:
        key = self.setup.board.terrain.get(cell)
        if key is None:
            return OPEN
        terrain = self.setup.terrain[key]
        return BRIDGE if terrain.river and cell in self.roads else terrain

    def standing(self, unit_id: str) -> Unit | None:
        unit = self.game.units.get(unit_id)
        return unit if unit and unit.at is not None else None

    def army(self, side: str) -> list[Unit]:
        return self._armies[side]

    def exposed(self, cell: str | None) -> Unit | None:
        """The unit on which fire and close combat fall (PW-GR-6)."""
        stack = self.stacks.get(cell or "")
        return (stack.get("fighting") or stack.get("transport") or stack["commander"]) if stack else None

    def targets(self, side: str) -> list[Unit]:
        """The enemy units that can be fired at or attacked."""
        return [unit for unit in self.army(self.setup.opponent(side)) if not self.sheltered_by(unit)]

    def enemy_squares(self, side: str) -> frozenset[str]:
        if side not in self._enemy_squares:
            self._enemy_squares[side] = frozenset(unit.square for unit in self.army(self.setup.opponent(side)))
        return self._enemy_squares[side]

    def enemy_zone(self, side: str) -> frozenset[str]:
        """The squares adjacent to an enemy."""
        if side not in self._zones:
            neighbours = self.grid.neighbours
            self._zones[side] = frozenset(near for cell in self.enemy_squares(side) for near in neighbours[cell])
        return self._zones[side]

    def enemies_beside(self, side: str, cell: str) -> list[Unit]:
        """Clockwise from north, one for each square."""
        squares = self.enemy_squares(side)
        return [enemy for near in self.grid.neighbours[cell] if near in squares and (enemy := self.exposed(near))]

    def to_nearest_enemy(self, side: str, cell: str) -> int:
        return min((self.grid.distance(cell, square) for square in self.enemy_squares(side)), default=0)

    def is_front(self, cell: str, facing: str, other: str) -> bool:
        """PW-GR-3, PW-GR-9: the square faced or, on hexes, the three hexes ahead."""
        return other in self.grid.neighbours[cell] and self.grid.in_arc(cell, facing, other)

    def faces(self, unit: Unit, other: Unit) -> bool:
        return self.is_front(unit.square, unit.facing, other.square)

    def has_room(self, cell: str, *units: Unit) -> bool:
        """PW-GR-5, PW-GR-6: no enemy, and each unit's slot free."""
        stack = self.stacks.get(cell)
        if not stack:
            return True
        if cell in self.enemy_squares(units[0].side):
            return False
        return all(stack.get(self.type(unit).slot, unit).id == unit.id for unit in units)

    def commander_with(self, unit: Unit) -> Unit | None:
        commander = self.stacks[unit.square].get("commander")
        return commander if commander and commander.id != unit.id else None

    def limber(self, unit: Unit) -> Unit | None:
        """The transport that tows this gun."""
        return self.stacks[unit.square].get("transport") if unit.limbered else None

    def transport_for(self, gun: Unit) -> Unit | None:
        """The one that it could limber to."""
        return self.stacks[gun.square].get("transport")

    def with_limber(self, unit: Unit) -> tuple[Unit, ...]:
        return (unit, limber) if (limber := self.limber(unit)) else (unit,)

    def party(self, unit: Unit) -> tuple[Unit, ...]:
        """The unit and those that retreat or advance with it."""
        commander = self.commander_with(unit)
        return (*self.with_limber(unit), *([commander] if commander else []))

    def commanders(self, unit: Unit) -> dict[str, str]:
        """The names of those who could be leading it, by id."""
        if self.type(unit).role == "commander":
            return {}
        return {each.id: each.name for each in self.army(unit.side) if self.type(each).role == "commander"}

    def leader(self, unit: Unit) -> str:
        """PW-CM-1, PW-CM-2: the id of a commander in or beside the square, if any. A commander has none."""
        if self.type(unit).role != "commander":
            for cell in (unit.square, *self.grid.neighbours[unit.square]):
                commander = self.stacks[cell].get("commander") if cell in self.stacks else None
                if commander and commander.side == unit.side:
                    return commander.id
        return ""

    def led_by(self, leader: str) -> tuple[Modifier, ...]:
        return (Modifier(1, f"led by {self.game.units[leader].name}", "PW-CM-1"),) if leader else ()

    def sheltered_by(self, unit: Unit) -> Unit | None:
        exposed = self.exposed(unit.at)
        return None if exposed is unit else exposed

    def is_exhausted(self, side: str) -> bool:
        return side in self.game.progress.exhausted


class Mapless(Field):
    """A real board. Whatever only allows an order is taken as so, and whatever changes a roll is measured."""

    def terrain(self, cell: str) -> Terrain:
        return OPEN

    def faces(self, unit: Unit, other: Unit) -> bool:
        return not {unit.id, other.id} & set(self.game.progress.gave_ground)

    def commander_with(self, unit: Unit) -> None:
        return None

    def leader(self, unit: Unit) -> str:
        return ""

    def transport_for(self, gun: Unit) -> Unit | None:
        """The one that last went with it, or else any that is not towing."""
        transports = (unit for unit in self.army(gun.side) if self.type(unit).role == "transport")
        return super().transport_for(gun) or next((unit for unit in transports if not self.sheltered_by(unit)), None)

    def sheltered_by(self, unit: Unit) -> Unit | None:
        gun = self.stacks[unit.square].get("fighting")
        return gun if gun and self.limber(gun) is unit else None


def field_of(game: Battle) -> Field:
    return game.derived(Mapless if game.setup.mapless else Field)
