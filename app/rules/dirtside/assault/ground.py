"""The moves of a close assault: the charge, falling back, and occupying the position."""

from collections.abc import Mapping, Sequence
from math import dist

from app.engine.errors import Refusal
from app.engine.table.shapes import Path, Point, bearing, mean, moved, rounded
from app.rules.dirtside import formation
from app.rules.dirtside.assault.melee import CLOSE, closes_with, grounded
from app.rules.dirtside.field import SLACK, Field
from app.rules.dirtside.formation import ROOM
from app.rules.dirtside.going import ALWAYS, Mover
from app.rules.dirtside.movement import arrivals, check_nerve, check_paths, movers_of
from app.rules.dirtside.state import Battle, Confidence, Element, Unit
from app.rules.dirtside.walking import LEAST_FALL_BACK

# How far short of the enemy a charge is aimed: teams stop clear of an APFC belt, and their vehicles behind them.
_TEAMS_STOP, _VEHICLES_STOP = 1.4, 2.8
# An element that cannot end its fall back at the full distance looks this much further on, and then nearer.
_STEP = 0.5


def chargers(field: Field, unit: Unit, vehicles: bool = True) -> list[Mover]:
    movers = movers_of(field, unit, "charge", "all" if vehicles else "foot")
    return [mover for mover in movers if not mover.element.is_airborne]


def is_in_range(field: Field, unit: Unit, defenders: Sequence[Element]) -> bool:
    """A quick look, which takes no account of the going."""
    in_town = [each for each in defenders if field.mapless or field.lie_of(each.at)[1]]
    for element in grounded(field, unit):
        if targets := (defenders if element.troops else in_town):
            gap = min(field.apart(element.at, each.at) for each in targets) - CLOSE - SLACK
            if gap <= max(ALWAYS, Mover(field, element, "charge").allowance):
                return True
    return False


def _closes(field: Field, unit: Unit, paths: Mapping[str, Path], defenders: Sequence[Element]) -> bool:
    arrived = (each for each in arrivals(field, unit, paths) if not each.is_airborne)
    return any(closes_with(field, each, defender) for each in arrived for defender in defenders)


def _short_of(defenders: Sequence[Element], start: Point, inches: float) -> Point:
    nearest = min((each.at for each in defenders), key=lambda at: dist(at, start))
    return rounded(moved(nearest, bearing(nearest, start), inches))


def _rush(field: Field, unit: Unit, movers: list[Mover], defenders: Sequence[Element], stop: float) -> dict[str, Path]:
    """In line abreast if that gets them there, and otherwise each straight at the enemy nearest to it."""
    goal = _short_of(defenders, mean([mover.element.at for mover in movers]), stop)
    paths = formation.plan(field, unit, movers, (goal,), "line", {})
    for inches in (stop, stop / 2) if stop < CLOSE else ():
        if not _closes(field, unit, paths, defenders):
            straight = {each.element.id: (_short_of(defenders, each.element.at, inches),) for each in movers}
            paths = formation.plan(field, unit, movers, (goal,), "keep", straight)
    return paths


def _plans(game: Battle) -> dict[tuple[str, str, bool], dict[str, Path]]:
    return {}


def plan_charge(field: Field, unit: Unit, defender: Unit, vehicles: bool) -> dict[str, Path]:
    """Worked out once for a position, since each combination of allies asks again."""
    plans, key = field.game.derived(_plans), (unit.id, defender.id, vehicles)
    if key not in plans:
        plans[key] = _planned(field, unit, defender, vehicles)
    return plans[key]


def _planned(field: Field, unit: Unit, defender: Unit, vehicles: bool) -> dict[str, Path]:
    """The teams go first, and any vehicles come up behind. A group that has already closed stays where it is."""
    defenders, paths = grounded(field, defender), dict[str, Path]()
    if not defenders:
        return paths
    if field.mapless:
        return formation.by_hand(chargers(field, unit, vehicles))
    for on_foot in (True, False):
        now = field.supposing(arrivals(field, unit, paths)) if paths else field
        movers = [mover for mover in chargers(now, unit, vehicles) if bool(mover.element.troops) == on_foot]
        if not all(any(closes_with(now, mover.element, each) for each in defenders) for mover in movers):
            leads = on_foot or not _closes(field, unit, paths, defenders)
            paths |= _rush(now, unit, movers, defenders, _TEAMS_STOP if leads else _VEHICLES_STOP)
    return paths


def check_charge(field: Field, unit: Unit, defender: Unit, vehicles: bool, given: dict[str, Path]) -> dict[str, Path]:
    """The paths of a unit's charge, which are planned if none are given."""
    if unit.confidence <= Confidence.BROKEN:
        raise Refusal(f"{unit.name} is {unit.confidence.name.lower()}, and will not assault. Rally it.", "DS-CONF-3")
    if field.mapless:
        if not is_in_range(field, unit, grounded(field, defender)):
            raise Refusal(f"{unit.name} has nobody on the ground to assault with.", "DS-CA-3")
        check_nerve(field, unit, {}, advancing=True)
        return plan_charge(field, unit, defender, vehicles)
    defenders = grounded(field, defender)
    if not any(each.troops for each in field.standing(unit)) and not any(field.lie_of(e.at)[1] for e in defenders):
        raise Refusal(f"{unit.name} has no troops on foot, and vehicles assault only in an urban area.", "DS-CA-3")
    in_range = is_in_range(field, unit, defenders)
    paths = given or (plan_charge(field, unit, defender, vehicles) if in_range else {})
    check_paths(field, unit, "charge", paths)
    if not _closes(field, unit, paths, defenders):
        text = (
            f'No element of {unit.name} can get within 2" of {defender.name}, and into any wood or town that hides it.'
        )
        raise Refusal(f"{text} Move closer first.", "DS-CA-3")
    check_nerve(field, unit, paths)
    return paths


def plan_fall_back(field: Field, unit: Unit, enemies: Sequence[Element]) -> dict[str, Path]:
    """Directly away from the nearest enemy. An element that cannot go is left out."""
    if field.mapless:
        movers = (Mover(field, each, "fall_back") for each in grounded(field, unit))
        return formation.by_hand(mover for mover in movers if mover.allowance)
    paths: dict[str, Path] = {}
    taken = {each.id: each.at for each in field.on_table}
    for element in grounded(field, unit):
        mover = Mover(field, element, "fall_back")
        away = bearing(min((each.at for each in enemies), key=lambda at: dist(at, element.at)), element.at)
        full = max(LEAST_FALL_BACK, mover.half)
        shorter = (full - _STEP * n for n in range(1, int((full - LEAST_FALL_BACK) / _STEP) + 1))
        for inches in (full, full + _STEP, full + 2 * _STEP, *shorter) if mover.allowance else ():
            end = rounded(moved(element.at, away, inches))
            is_free = all(dist(end, at) >= ROOM for at in taken.values())
            if is_free and mover.is_clear((element.at, end)) and mover.affords((element.at, end)):
                paths[element.id], taken[element.id] = (end,), end
                break
    return paths


def plan_occupation(field: Field, unit: Unit, elements: Sequence[Element], position: Point) -> dict[str, Path]:
    """The teams take the position, or the vehicles if there are none."""
    takers = [each for each in elements if each.troops] or elements
    movers = [mover for each in takers if (mover := Mover(field, each, "occupy")).allowance]
    if not movers or (not field.mapless and dist(mean([mover.element.at for mover in movers]), position) < ROOM):
        return {}
    return formation.plan(field, unit, movers, (position,), "line", {})
