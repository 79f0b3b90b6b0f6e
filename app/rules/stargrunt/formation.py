"""Where a unit's figures stand when its centre moves (SG-MOVE-5, SG-MOVE-6)."""

from collections.abc import Mapping
from itertools import combinations
from math import dist

from msgspec.structs import replace

from app.engine.table.shapes import Point, chained, mean, moved, rounded
from app.engine.table.terrain import Going
from app.rules.stargrunt import house
from app.rules.stargrunt.field import LINK, SLACK, Field, in_integrity
from app.rules.stargrunt.hooks import PACE, Pace
from app.rules.stargrunt.situations import Notes, acting, cited, die_for, inches_for
from app.rules.stargrunt.state import Activation, Figure, Unit

SPACING = 1.2
# Figures are 1" discs, so any nearer than this have been squeezed together.
CROWDED = 0.9
VEHICLE_MOVE = 12
# However a house rule slows a unit, it can come on to the table.
SLOWEST_ENTRY = 4
# SG-MOVE-6: besides amphibious units, only this column can follow a river.
FLIES = "grav"
_RINGS = [(0.0, 0.0)] + [(360 * step / (6 * ring), ring * SPACING) for ring in (1, 2, 3, 4) for step in range(6 * ring)]


def pace_of(field: Field, unit: Unit) -> Pace:
    """For a normal move."""
    pace = _base_pace(field, unit)
    inches, notes = inches_for(house.MOVE, field, unit, "Move", pace.inches)
    return _changed(pace, max(inches, SLOWEST_ENTRY) if unit.status == "to_enter" else inches, notes)


def combat_pace(field: Field, unit: Unit) -> Pace:
    """Its `inches` are the combat-move die."""
    pace = _base_pace(field, unit)
    return _changed(pace, *die_for(house.COMBAT_MOVE, field, acting(field, unit), "Combat-move die", pace.inches))


def _changed(pace: Pace, inches: int, notes: Notes) -> Pace:
    return Pace(inches, pace.going, (*pace.rules, *cited(notes)), notes) if notes else pace


def _base_pace(field: Field, unit: Unit) -> Pace:
    """SG-MOVE-1."""
    if unit.vehicle:
        return PACE(Pace(VEHICLE_MOVE, field.setup.designs[unit.vehicle.design].going), field.game, unit)
    troops = field.setup.troops[unit.troops]
    burdened = bool(unit.carried) or "packed" in unit.traits
    pace = Pace(troops.encumbered, troops.going, ("SG-MOVE-5",)) if burdened else Pace(troops.move, troops.going)
    return PACE(pace, field.game, unit)


def going_of(field: Field, unit: Unit) -> Going:
    """Its column of SG-MOVE-4, with the bracketed costs if it is amphibious."""
    kind = _base_pace(field, unit).going
    going, terrain = field.going(kind), field.setup.terrain
    if "amphibious" not in unit.traits:
        rivers = tuple(key for key, each in terrain.items() if each.linear and each.costs)
        return going if kind == FLIES else replace(going, crossed_only=rivers)
    costs = tuple((key, terrain[key].costs.get(f"amphibious-{kind}", cost)) for key, cost in going.costs)
    return replace(going, costs=costs)


def sharers(field: Field, unit: Unit, so_far: Activation) -> list[Unit]:
    """SG-IND-1, SG-IND-4: the attached figures who are free to share its action."""
    free = (each for each in field.attached(unit) if not each.suppression and not each.panic)
    return [each for each in free if not each.activated or each.id in so_far.used]


def cluster(centre: Point, count: int) -> list[Point]:
    """A tight formation whose mean is `centre`."""
    places = [moved(centre, *ring) for ring in _RINGS[:count]]
    x, y = mean(places)
    return [rounded((at[0] + centre[0] - x, at[1] + centre[1] - y)) for at in places]


def column(centre: Point, count: int, facing: float) -> list[Point]:
    """SG-MOVE-3: two abreast, bases touching."""
    places = [moved(moved(centre, facing, -(number // 2)), facing + 90, number % 2) for number in range(count)]
    x, y = mean(places)
    return [rounded((at[0] + centre[0] - x, at[1] + centre[1] - y)) for at in places]


def can_stand(field: Field, side: str, going: Going, at: Point) -> bool:
    if field.mapless:
        return True
    return field.ground.passable(at, going) and all(dist(at, enemy) >= gap for enemy, gap in field.keep_out(side))


def arranged(field: Field, unit: Unit, centre: Point) -> list[Point]:
    """Its fit figures about a new centre: as they stand if they can, else closed up on ground that will take them."""
    if unit.vehicle:
        return [rounded(centre)] * len(unit.fit)
    going, (x, y), fit = going_of(field, unit), unit.centre, unit.fit
    kept = [rounded((each.at[0] + centre[0] - x, each.at[1] + centre[1] - y)) for each in fit]
    close = cluster(centre, len(fit))
    # A unit that was squeezed spreads out again as soon as there is room.
    crowded = any(dist(*pair) < CROWDED for pair in combinations(kept, 2))
    shapes = [column(centre, len(fit), unit.facing)] if unit.travelling else []
    shapes += [close] * crowded + [kept] * in_integrity(fit)
    # Ever tighter about the same centre, so that being squeezed never gains ground.
    shapes += [[rounded(mean([at, *[centre] * pull])) for at in close] for pull in (0, 1, 3)]
    standing = (shape for shape in shapes if all(can_stand(field, unit.side, going, at) for at in shape))
    return next(standing, [rounded(centre)] * len(fit))


def main_body(unit: Unit) -> list[Figure]:
    """SG-ACT-5: the largest group of its fit figures that is linked, the leader's if two are equal."""
    if in_integrity(unit.fit):
        return unit.fit
    groups: list[list[Figure]] = []
    for figure in unit.fit:
        near = [group for group in groups if chained([figure.at, *(each.at for each in group)], LINK + SLACK)]
        groups = [*(group for group in groups if group not in near), [*(e for group in near for e in group), figure]]
    return max(groups, key=lambda group: (len(group), any(each.leader for each in group)))


def gathered(field: Field, unit: Unit) -> dict[int, Point]:
    """SG-ACT-5: places for its fit figures, with each straggler come just far enough to rejoin."""
    going, places = going_of(field, unit), {figure.id: figure.at for figure in main_body(unit)}
    for figure in (each for each in unit.fit if each.id not in places):
        beside = [rounded(moved(at, heading, SPACING)) for at in places.values() for heading in range(0, 360, 30)]
        beside.sort(key=lambda at: dist(at, figure.at))
        roomy = (at for at in beside if all(dist(at, taken) >= CROWDED for taken in places.values()))
        free = (at for at in roomy if can_stand(field, unit.side, going, at))
        places[figure.id] = next(free, next(iter(places.values())))
    return places


def reformed(field: Field, unit: Unit, places: Mapping[int, Point]) -> Unit:
    """The unit with its fit figures at those places. It has not gone anywhere, so nobody is left behind."""

    def settled(figure: Figure) -> Figure:
        left = figure.left and all(dist(figure.at, at) > LINK for at in places.values())
        return replace(figure, at=places.get(figure.id, figure.at), left=left)

    after = replace(unit, figures=tuple(map(settled, unit.figures)))
    return replace(after, abandoned_wounded=unit.abandoned_wounded and _has_abandoned(field, unit, after))


def relocated(
    field: Field, unit: Unit, centre: Point, carry: bool = True, places: Mapping[int, Point] | None = None
) -> Unit:
    """The unit at a new centre, out of position. `places` puts its fit figures exactly."""
    if field.mapless:
        return _moved_by_hand(unit, carry)
    at = dict(places or zip((figure.id for figure in unit.fit), arranged(field, unit, centre), strict=True))
    bearers = list(at.values()) if carry else []

    def follow(figure: Figure) -> Figure:
        if figure.id in at:
            return replace(figure, at=at[figure.id])
        in_reach = not figure.left or any(dist(figure.at, place) <= LINK for place in at.values())
        if figure.is_casualty and unit.vehicle:
            return replace(figure, at=rounded(centre))
        if figure.is_casualty and in_reach and bearers:
            x, y = bearers.pop()
            return replace(figure, at=rounded((x + 0.3, y - 0.3)), left=False)
        return replace(figure, left=True) if figure.is_casualty else figure

    after = replace(unit, figures=tuple(map(follow, unit.figures)), in_position=False)
    return replace(after, abandoned_wounded=_has_abandoned(field, unit, after))


def _moved_by_hand(unit: Unit, carry: bool) -> Unit:
    """On a real table, all that a move changes is being in position, and which casualties are left behind."""
    carried = unit.carried if unit.vehicle else unit.carried[: len(unit.fit) * carry]
    figures = tuple(
        replace(each, left=True) if each.is_casualty and each not in carried else each for each in unit.figures
    )
    still = unit.abandoned_wounded and any(each.is_casualty and each.left for each in figures)
    return replace(unit, figures=figures, in_position=False, abandoned_wounded=still)


def _has_abandoned(field: Field, before: Unit, after: Unit) -> bool:
    """SG-MOR-4, SG-MOR-5."""
    left = [each.at for each in after.figures if each.is_casualty and each.left]
    left = [at for at in left if all(dist(at, figure.at) > LINK for figure in after.fit)]
    if not left or before.abandoned_wounded:
        return bool(left)
    return any(
        dist(enemy.centre, before.centre) < dist(enemy.centre, after.centre)
        and any(dist(enemy.centre, at) < dist(enemy.centre, after.centre) for at in left)
        and field.sees_from(before.centre, enemy)
        for enemy in field.located(before.side)
    )
