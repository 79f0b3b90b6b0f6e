"""The battlefield as the rules look at it: who is where, and who can see whom."""

from math import dist, inf

from msgspec.structs import replace

from app.engine.state import PUBLIC
from app.engine.table.baselines import BEARINGS, from_edge
from app.engine.table.shapes import Circle, Point, chained, fits_circle
from app.engine.table.survey import survey
from app.engine.table.terrain import Feature, Going, Relief
from app.rules.stargrunt.state import Activation, Battle, Figure, Terrain, Umpire, Unit

OPEN = "open"
TOUCHING = 1.0
WOOD_EDGE = 1.0
SMOKE_RADIUS = 1.0
LINK, SPREAD = 2.0, 6.0
# Stored places are rounded, so a limit is met by anything this close to it.
SLACK = 0.02


class Field:
    mapless = False

    def __init__(self, game: Battle) -> None:
        self.game, self.setup, self.units = game, game.setup, game.units
        tall = {key: kind for key, kind in game.setup.terrain.items() if kind.wood or kind.building}
        self.ground = survey(
            game.setup.table, tuple((key, Relief(1, WOOD_EDGE * kind.wood)) for key, kind in tall.items())
        )
        self._smoke = tuple((at, SMOKE_RADIUS) for at in game.progress.smoke)
        self._sight: dict[tuple[str, str], bool] = {}

    def terrain(self, feature: Feature) -> Terrain:
        return self.setup.terrain[feature.kind]

    def going(self, column: str) -> Going:
        kinds = self.setup.terrain
        return Going(
            open=kinds[OPEN].costs.get(column, inf),
            costs=tuple((key, kind.costs.get(column, inf)) for key, kind in kinds.items() if kind.costs),
            tolls=tuple((key, kind.tolls.get(column, inf)) for key, kind in kinds.items() if kind.tolls),
            roads=tuple(key for key, kind in kinds.items() if kind.road),
        )

    def in_play(self, unit_id: str | None) -> Unit | None:
        unit = self.units.get(unit_id or "")
        return unit if unit and unit.status != "gone" else None

    def army(self, side: str) -> list[Unit]:
        """Its real units still in play, as far as this view shows them."""
        return [unit for unit in self.units.values() if unit.side == side and unit.status != "gone" and unit.is_real]

    def targets(self, side: str) -> list[Unit]:
        """What the enemy has on the table for all to see, face-down markers included."""
        enemies = (unit for unit in self.units.values() if unit.side != side and unit.seen_by == PUBLIC)
        return [unit for unit in enemies if unit.status == "on_table"]

    def located(self, side: str) -> list[Unit]:
        """SG-MOR-8: enemies whose figures are on the table."""
        return [unit for unit in self.targets(side) if unit.is_real]

    def to_nearest_enemy(self, side: str, at: Point) -> float:
        return min((dist(at, enemy.centre) for enemy in self.located(side)), default=inf)

    def keep_out(self, side: str) -> tuple[Circle, ...]:
        """SG-MOVE-7: no figure comes within 1" of an enemy."""
        return tuple(dict.fromkeys((figure.at, TOUCHING) for enemy in self.targets(side) for figure in enemy.fit))

    def clear_line(self, start: Point, end: Point) -> bool:
        return self.ground.blocker(start, end, self._smoke) is None

    def sees_from(self, at: Point, target: Unit) -> bool:
        """SG-COV-3: at least half its figures, or a vehicle's centre."""
        places = [target.centre] if target.vehicle else [figure.at for figure in target.fit]
        return 2 * sum(self.clear_line(at, place) for place in places) >= len(places)

    def sees(self, viewer: Unit, target: Unit) -> bool:
        if (viewer.id, target.id) not in self._sight:
            self._sight[viewer.id, target.id] = self.sees_from(self.eye(viewer), target)
        return self._sight[viewer.id, target.id]

    def notices(self, viewer: Unit, target: Unit) -> bool:
        """Sight that has its effect whether or not anybody asks."""
        return self.sees(viewer, target)

    def eye(self, unit: Unit) -> Point:
        """Its centre; but a unit that lines a wood's edge looks out from its figure nearest that centre."""
        centre = unit.centre
        if self.is_within_wood(centre) and (edge := [each.at for each in unit.fit if not self.is_within_wood(each.at)]):
            return min(edge, key=lambda at: dist(at, centre)) if 2 * len(edge) >= len(unit.fit) else centre
        return centre

    def wood_at(self, at: Point) -> Feature | None:
        return next((feature for feature in self.ground.at(at) if self.terrain(feature).wood), None)

    def is_within_wood(self, at: Point) -> bool:
        wood = self.wood_at(at)
        return wood is not None and self.ground.depth_in(at, wood) > WOOD_EDGE + SLACK

    def attached(self, squad: Unit) -> list[Unit]:
        """SG-IND-1: the independent figures who are in integrity with it."""
        if squad.role != "squad" or squad.status != "on_table":
            return []
        loners = (each for each in self.army(squad.side) if each.role == "individual" and each.seen_by == PUBLIC)
        return [each for each in loners if each.status == "on_table" and self.is_with(each, squad)]

    def is_with(self, loner: Unit, squad: Unit) -> bool:
        return in_integrity([*squad.fit, *loner.fit])

    def is_scattered(self, unit: Unit) -> bool:
        return not in_integrity(unit.fit)

    def within(self, start: Point, end: Point, inches: float) -> bool:
        """A distance that allows an order."""
        return dist(start, end) <= inches + SLACK

    def family(self, unit: Unit) -> list[Unit]:
        """A squad and its detachments, which share their quality, leadership and confidence."""
        head = unit.parent or unit.id
        return [each for each in self.army(unit.side) if head in (each.id, each.parent)]

    def activation(self, unit: Unit) -> Activation:
        """What it has done in its present activation, or a fresh one if it is not acting."""
        active = self.game.progress.active
        if active and active[-1].unit == unit.id:
            return active[-1]
        return Activation(unit=unit.id, disorganised=unit.status == "on_table" and self.is_scattered(unit))

    def homeward(self, side: str) -> float:
        """The bearing of a side's baseline."""
        return BEARINGS[self.setup.baselines[side]]

    def from_baseline(self, side: str, at: Point) -> float:
        return from_edge(self.setup.table, self.setup.baselines[side], at)


class RealField(Field):
    """A real table. Its players see to whatever allows an order, and declare whatever would happen unasked."""

    mapless = True

    def __init__(self, game: Battle) -> None:
        super().__init__(game)
        self.ground = survey(replace(game.setup.table, features=()), ())

    def to_nearest_enemy(self, side: str, at: Point) -> float:
        return inf

    def keep_out(self, side: str) -> tuple[Circle, ...]:
        return ()

    def clear_line(self, start: Point, end: Point) -> bool:
        return True

    def notices(self, viewer: Unit, target: Unit) -> bool:
        return False

    def is_with(self, loner: Unit, squad: Unit) -> bool:
        return loner.attached_to == squad.id

    def is_scattered(self, unit: Unit) -> bool:
        return unit.scattered

    def within(self, start: Point, end: Point, inches: float) -> bool:
        return True


def in_integrity(figures: list[Figure]) -> bool:
    """SG-COV-1, SG-COV-2."""
    places = [figure.at for figure in figures]
    return len(places) < 2 or chained(places, LINK + SLACK) or fits_circle(places, SPREAD + SLACK)


def field_of(game: Battle) -> Field:
    return game.derived(RealField if game.setup.mapless else Field)


def field_for(umpire: Umpire, *unit_ids: str) -> Field:
    """The open table, or the whole of it if one of these units is hidden."""
    return field_of(umpire.game if all(unit_id in umpire.game.units for unit_id in unit_ids) else umpire.peek())
