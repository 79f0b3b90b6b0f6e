"""Movement and terrain (PW-MV, PW-TE)."""

from collections import deque
from functools import cached_property
from itertools import pairwise

from app.engine.errors import Refusal, listing
from app.rules.portable import house
from app.rules.portable.field import Field
from app.rules.portable.situations import forbidden, move_of
from app.rules.portable.state import Unit

Path = tuple[str, ...]


class Mover:
    """What limits one unit's move from where it stands. A path starts with that square."""

    def __init__(self, field: Field, unit: Unit, has_fired: bool = False) -> None:
        self.field, self.unit, self.start, self.has_fired = field, unit, unit.square, has_fired
        self._party = field.with_limber(unit)
        self._move, self._forbidden = move_of(field, unit), forbidden(house.MAY_MOVE, field, unit)
        self._rate = 0 if self._forbidden else self._move.value
        self._enemies, self._zone = field.enemy_squares(unit.side), field.enemy_zone(unit.side)
        self._exhausted = field.is_exhausted(unit.side)
        self.pinned = any(field.faces(enemy, unit) for enemy in field.enemies_beside(unit.side, self.start))

    def allowance(self, on_road: bool, firing: bool) -> int:
        squares = max(0, self._rate + (on_road and self._rate > 0) - firing)
        return min(squares, 1) if self.field.terrain(self.start).river else squares

    def on_road(self, path: Path) -> bool:
        return self.field.roads.issuperset(path)

    def leaves_fire(self, path: Path) -> bool:
        return len(path) - 1 <= self.allowance(self.on_road(path), firing=True)

    def barred(self, here: str, there: str) -> str | None:
        """The rule that forbids this step."""
        if there in self._enemies:
            return "PW-MV-5"
        if self.field.terrain(there).impassable:
            return "PW-TE-7"
        if self.pinned and there in self._zone:
            return "PW-MV-3"
        if self._exhausted and self._nearest(there) < self._nearest(here):
            return "PW-EX-3"
        return None

    def halt(self, here: str, there: str) -> str | None:
        """The rule that ends the move after this step."""
        if there in self._zone:
            return "PW-MV-2"
        terrain = self.field.terrain(there)
        return terrain.rule if terrain.stops and not self.on_road((here, there)) else None

    @cached_property
    def routes(self) -> dict[str, Path]:
        """The best path to each square that the unit can reach."""
        best: dict[str, tuple[tuple[bool, int, bool], Path]] = {}
        queue: deque[tuple[Path, bool]] = deque([((self.start,), self.start in self.field.roads)])
        explored = {(self.start, False), (self.start, True)}
        limits = {road: (self.allowance(road, self.has_fired), self.allowance(road, True)) for road in (False, True)}
        while queue:
            path, road = queue.popleft()
            here, steps = path[-1], len(path)
            for there in self.field.grid.neighbours[here]:
                on_road = road and there in self.field.roads
                if steps > limits[on_road][0] or there == self.start or self.barred(here, there):
                    continue
                if there not in self.field.stacks or self.field.has_room(there, *self._party):
                    # Keep the shot if possible, then go the short way, then leave a clear square to fall back to.
                    cost = (steps > limits[on_road][1], steps, here != self.start and here in self.field.stacks)
                    if there not in best or cost < best[there][0]:
                        best[there] = (cost, (*path, there))
                if steps < limits[on_road][0] and (there, on_road) not in explored and not self.halt(here, there):
                    explored.add((there, on_road))
                    queue.append(((*path, there), on_road))
        return {cell: path for cell, (_, path) in best.items()}

    def path_to(self, cell: str, via: Path = ()) -> Path:
        """The path to `cell`: the best one, or the one through the squares given."""
        for square in (*via, cell):
            if square not in self.field.grid:
                raise Refusal(f"{square!r} is not on the board. {self._allowed()}", "PW-MV-5")
        if self._forbidden and (via or cell != self.start):
            raise self._forbidden
        if via:
            return self._walk((self.start, *via, cell))
        if cell == self.start:
            return (cell,)
        if cell in self.routes:
            return self.routes[cell]
        if not self.field.has_room(cell, *self._party):
            raise self._refusal("PW-MV-5" if cell in self._enemies else "PW-GR-5", cell)
        raise self._refusal(self.barred(self.start, cell) or "PW-MV-1", cell)

    def rules_used(self, path: Path) -> list[str]:
        field, rules = self.field, ["PW-MV-1", *self._move.rules]
        if len(path) == 1:
            return ["PW-MV-4"]
        if self.on_road(path):
            rules.append("PW-TE-1")
        if any(cell in field.roads and cell in field.setup.board.terrain for cell in path[1:]):
            rules.append("PW-TE-8")
        met = (field.terrain(self.start).river and "PW-TE-3", field.terrain(path[-1]).rule, self.halt(*path[-2:]))
        rules += [rule for rule in met if rule]
        rules += ["PW-MV-3"] * self.pinned + ["PW-EX-3"] * self._exhausted + ["PW-MV-7"] * self.unit.limbered
        rules += ["PW-MV-5"] * any(cell in field.stacks for cell in path[1:-1])
        return rules + ["PW-GR-5"] * (path[-1] in field.stacks)

    def _walk(self, path: Path) -> Path:
        if len(path) - 1 > self.allowance(self.on_road(path), self.has_fired):
            raise self._refusal("PW-MV-1", path[-1])
        for number, (here, there) in enumerate(pairwise(path), 2):
            if there not in self.field.grid.neighbours[here]:
                raise Refusal(f"{there} does not share an edge with {here}. {self._allowed()}", "PW-GR-2")
            if there in path[: number - 1]:
                raise Refusal(f"The path enters {there} twice. {self._allowed()}", "PW-MV-1")
            if rule := self.barred(here, there):
                raise self._refusal(rule, there)
            if number < len(path) and (rule := self.halt(here, there)):
                raise Refusal(f"{self.unit.name} would have to stop on entering {there}. {self._allowed()}", rule)
        if not self.field.has_room(path[-1], *self._party):
            raise self._refusal("PW-GR-5", path[-1])
        return path

    def _refusal(self, rule: str, cell: str) -> Refusal:
        why = {
            "PW-MV-1": "it is too far, or the way is barred",
            "PW-MV-3": "a unit that starts with an enemy facing it must keep clear of every enemy",
            "PW-MV-5": "the enemy holds it",
            "PW-TE-7": "it is impassable",
            "PW-EX-3": "an exhausted side cannot move nearer the enemy",
            "PW-GR-5": "there is no room beside the unit already there",
        }[rule]
        rule = [rule, *self._move.rules][-1] if rule == "PW-MV-1" else rule
        return Refusal(f"{self.unit.name} cannot move to {cell}: {why}. {self._allowed()}", rule)

    def _allowed(self) -> str:
        return f"It can reach {listing(sorted(self.routes))}." if self.routes else "It can only turn on the spot."

    def _nearest(self, cell: str) -> int:
        return self.field.to_nearest_enemy(self.unit.side, cell)


def mover_of(field: Field, unit: Unit, has_fired: bool = False) -> Mover:
    """One search serves every order checked against the same table."""
    movers: dict[tuple[str, bool], Mover] = field.game.derived(_no_movers)
    if (unit.id, has_fired) not in movers:
        movers[unit.id, has_fired] = Mover(field, unit, has_fired)
    return movers[unit.id, has_fired]


def _no_movers(_: object) -> dict[tuple[str, bool], Mover]:
    return {}


def path_of(unit: Unit, to: str | None, via: Path) -> Path:
    return (unit.square,) if to in (None, unit.square) else (unit.square, *via, str(to))


def facings_after(field: Field, unit: Unit, path: Path) -> list[str]:
    """The ways that a unit may face at the end of a path, the most natural first (PW-MV-2, PW-MV-4)."""
    neighbours = field.grid.neighbours
    # A move that the referee has allowed can be one leap.
    natural = neighbours[path[-2]].get(path[-1], unit.facing) if len(path) > 1 else unit.facing
    met = field.enemies_beside(unit.side, path[-1]) if len(path) > 1 else []
    if met:
        return sorted((neighbours[path[-1]][enemy.square] for enemy in met), key=lambda facing: facing != natural)
    # Out of contact a unit keeps its front, so that a sidestep does not offer a flank.
    return sorted(field.grid.facings, key=lambda facing: facing != unit.facing)
