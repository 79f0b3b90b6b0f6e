"""The way to an enemy, and moving along it (SG-CA-4, SG-CA-11)."""

from dataclasses import dataclass
from itertools import pairwise, product
from math import dist

from msgspec.structs import replace

from app.engine.orders import along
from app.engine.table.shapes import Circle, Path, Point, bearing, length, moved, rounded, towards
from app.rules.stargrunt.field import SLACK, TOUCHING, Field, field_of
from app.rules.stargrunt.formation import can_stand, combat_pace, going_of, relocated
from app.rules.stargrunt.movement import how_far
from app.rules.stargrunt.state import Umpire, Unit
from app.rules.stargrunt.tape import whether

# Only this much of a wood or a long wall is a figure's own cover, or a melee could be fought across the table.
OWN_COVER = 3.0
ABREAST = 1.1
_TENTHS = [tenths / 10 for tenths in range(round(10 * (OWN_COVER + TOUCHING)), round(10 * TOUCHING), -1)]


@dataclass(frozen=True)
class Approach:
    """From a unit's centre to the point of contact. The cost is infinite if there is no way."""

    path: Path
    cost: float
    die: int
    keep_out: tuple[Circle, ...]

    def is_within(self, *faces: int) -> bool:
        return 2 * sum(faces) + SLACK >= self.cost

    def chance(self, moves: int) -> float:
        """Of making contact in that many combat moves."""
        rolls = list(product(range(1, self.die + 1), repeat=moves))
        return sum(self.is_within(*faces) for faces in rolls) / len(rolls)


def unburdened(unit: Unit) -> Unit:
    return replace(unit, figures=tuple(replace(each, left=each.is_casualty) for each in unit.figures))


def bystanders(field: Field, side: str, engaged: list[Unit]) -> tuple[Circle, ...]:
    """The enemy figures that must still be given a berth: those of units that are not in the fight."""
    fighting = {figure.at for unit in engaged for figure in unit.fit}
    return tuple(circle for circle in field.keep_out(side) if circle[0] not in fighting)


def trimmed(path: Path, inches: float) -> Path:
    """The path without that much of its end."""
    left, kept = max(0.0, length(path) - inches), [path[0]]
    for start, end in pairwise(path):
        if dist(start, end) >= left:
            return (*kept, towards(start, end, left))
        left -= dist(start, end)
        kept.append(end)
    return tuple(kept)


def ways(field: Field, unit: Unit, goal: Point, keep_out: tuple[Circle, ...]) -> list[Path]:
    """The straight line and, if that is not clear going, a way round."""
    going, straight = going_of(field, unit), (unit.centre, goal)
    if field.ground.cost(straight, going, keep_out) <= length(straight) + SLACK:
        return [straight]
    return [straight, *filter(None, [field.ground.route(unit.centre, goal, going, keep_out)])]


def way_to(field: Field, unit: Unit, goal: Point) -> Path:
    """The cheapest way there, or as far toward it as the unit can get."""
    if field.mapless:
        return (unit.centre,)
    going, keep_out = going_of(field, unit), field.keep_out(unit.side)
    best = min(ways(field, unit, goal, keep_out), key=lambda path: field.ground.cost(path, going, keep_out))
    return field.ground.cut(best, going, 10 * length(best) + 10, keep_out)


def approach(field: Field, unit: Unit, defenders: list[Unit]) -> Approach:
    """To the nearest defending figure."""
    unit, keep_out = unburdened(unit), bystanders(field, unit.side, defenders)
    goal = min((figure.at for each in defenders for figure in each.fit), key=lambda at: dist(at, unit.centre))
    paths = [_to_contact(field, path) for path in ways(field, unit, goal, keep_out)]
    cost, path = min((field.ground.cost(path, going_of(field, unit), keep_out), path) for path in paths)
    return Approach(path, cost, combat_pace(field, unit).inches, keep_out)


def _to_contact(field: Field, path: Path) -> Path:
    """Cover that the attacker is already in, such as a shared wood, is no nearer for being the defender's too."""
    shared = field.ground.at(path[0])
    cover = [each for each in field.ground.touching(path[-1], TOUCHING) if field.terrain(each).cover]
    if cover := [each for each in cover if each not in shared]:
        for shorter in (trimmed(path, inches) for inches in _TENTHS):
            if any(each in cover for each in field.ground.touching(shorter[-1], TOUCHING)):
                return shorter
    return trimmed(path, TOUCHING)


def dash(umpire: Umpire, unit_id: str, defenders: list[Unit], *rules: str) -> bool:
    """One combat move at the enemy. Says whether it made contact."""
    field = field_of(umpire.game)
    unit = unburdened(field.units[unit_id])
    way, pace = None if field.mapless else approach(field, unit, defenders), combat_pace(field, unit)
    face = umpire.roll(unit.side, f"{unit.name}, combat move", pace.inches, luck_of=unit.side)
    claim = f'a charge of {2 * face}" takes {unit.name} to {defenders[0].name}, or to their cover'
    contact = whether(umpire, unit.side, claim, lambda: way and way.is_within(face), True)
    path: Path = (unit.centre,)
    if way:
        path = way.path if contact else field.ground.cut(way.path, going_of(field, unit), 2 * face, way.keep_out)
    umpire.put(_halted(field, unit, path, defenders, contact) if way else relocated(field, unit, unit.centre, False))

    outcome = f"and reached {defenders[0].name}" if contact else f"and fell short of {defenders[0].name}"
    text = f"{unit.name} charged {how_far(field, path, 2 * face)} {outcome}."
    umpire.log(text, *rules, "SG-MOVE-2", *pace.rules, side=unit.side, marks=along("move", *path))
    return contact


def _halted(field: Field, unit: Unit, path: Path, defenders: list[Unit], contact: bool) -> Unit:
    """Close to the enemy there is room only in line abreast."""
    heading, going = bearing(path[-1], defenders[0].centre), going_of(field, unit)
    line = [moved(path[-1], heading + 90, ABREAST * (n - (len(unit.fit) - 1) / 2)) for n in range(len(unit.fit))]
    close = contact or field.to_nearest_enemy(unit.side, path[-1]) < 2 * OWN_COVER
    room = all(field.ground.passable(at, going) if contact else can_stand(field, unit.side, going, at) for at in line)
    places = {each.id: rounded(at) for each, at in zip(unit.fit, line, strict=True)} if close and room else None
    return relocated(field, replace(unit, facing=round(heading, 1)), path[-1], False, places)
