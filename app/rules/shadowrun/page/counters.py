"""People, animals and vehicles as they are drawn. A rider is a counter of its own, on top of its mount's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import dist

from app.engine.page.counters import Badge, Counter, Model
from app.engine.page.layout import Layout
from app.engine.state import PUBLIC
from app.engine.table.shapes import Point, bearing, moved
from app.rules.shadowrun.character import track_level, wounds
from app.rules.shadowrun.chase.conveyances import occupants
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.state import Unit
from app.rules.shadowrun.wounds import LEVELS

# In map units at size 1: how far each end of its stand is from its middle, and the stand's width.
_STANDS = {"horse": (17, 20), "bike": (16, 18), "car": (26, 44)}
# Likewise, between the middles of two counters that just touch.
_ROOM = 27
_EASINGS = 4
_TONES = ("calm", "wary", "wary", "alarm", "dire")


@dataclass(frozen=True)
class Pose:
    at: Point
    heading: float
    size: float
    # Where it is drawn, if that has to be a little way off.
    aside: Point | None = None


def poses_of(layout: Layout, units: Sequence[Unit]) -> list[Pose]:
    """Counters that would cover one another are eased apart. Distances are still taken from where they stand."""
    size, places = size_on(layout), [unit.at for unit in units]
    room = _ROOM * size / layout.scale
    for _ in range(_EASINGS):
        for one, other in combinations(range(len(units)), 2):
            if (overlap := room - dist(places[one], places[other])) > 0:
                away = bearing(places[one], places[other])
                places[one] = moved(places[one], away, -overlap / 2)
                places[other] = moved(places[other], away, overlap / 2)
    return [Pose(unit.at, unit.heading, size, at) for unit, at in zip(units, places, strict=True)]


def size_on(layout: Layout) -> float:
    """Counters are larger than life on a large table, or they could not be seen."""
    return min(3.2, max(1.15, 1.25 * layout.px))


def party_counters(field: Field, layout: Layout, unit: Unit, pose: Pose) -> Iterator[Counter]:
    """Whatever carries the unit, and then everyone aboard that."""
    base = field.units.get(unit.mount or "", unit)
    aboard = sorted(occupants(field.game, base), key=lambda each: each.passenger)
    middle = pose.aside or pose.at
    yield _counter(field, layout, base, pose, middle, labelled=not aboard)
    step, abreast = pose.size / layout.scale, 2 if _body(base) == "car" else 1
    for seat, each in enumerate(aboard):
        row, column = divmod(seat, abreast)
        at = moved(middle, pose.heading, (5 * (len(aboard) > abreast) - 17 * row) * step)
        at = moved(at, pose.heading + 90, (18 * column - 9) * (abreast - 1) * step)
        yield _counter(field, layout, each, pose, at, labelled=True)


def _body(unit: Unit) -> str | None:
    if vehicle := unit.profile.vehicle:
        return "car" if vehicle.glass else "bike"
    return "horse" if unit.profile.animal else None


def _counter(field: Field, layout: Layout, unit: Unit, pose: Pose, seat: Point, labelled: bool) -> Counter:
    xy, status, size = layout.xy(seat), status_of(unit), pose.size
    if body := _body(unit):
        half, girth = _STANDS[body]
        stands = [layout.xy(moved(seat, pose.heading, end * size / layout.scale)) for end in (-half, half)]
        models = [Model(f"sr-{body}", xy, pose.heading, size, "sr-down" * (not unit.conscious))]
    else:
        stands, girth = [xy], 20 if unit.mount else 24
        models = [Model("sr-prone" if unit.prone or not unit.conscious else "sr-figure", xy, pose.heading, size)]
        models += [Model(f"sr-{_emblem(field, unit)}", xy, 0, size)]
    hurt = [status] if status and not labelled else []
    return Counter(
        id=unit.id,
        name=unit.name,
        label=unit.name * labelled,
        army=field.setup.army_of(unit.side),
        at=pose.at,
        models=models,
        stands=stands,
        girth=round(girth * size),
        status=status if labelled else None,
        badges=hurt + _badges(field, unit, labelled),
        kind=kind_of(field, unit),
        spent=not unit.conscious or unit.quit,
        unseen=unit.seen_by != PUBLIC,
        on_map=not unit.quit or bool(unit.parted),
    )


def _emblem(field: Field, unit: Unit) -> str:
    """What it has in hand."""
    if not unit.conscious:
        return "dead" if unit.dead else "out"
    weapons = [field.setup.weapons[arm.weapon] for arm in unit.arms if arm.ready]
    if not (weapon := max((each for each in weapons if each.hands), key=lambda each: each.reach, default=None)):
        return "fist"
    if weapon.kind == "gun":
        return "rifle" if weapon.hands > 1 or {"BF", "FA"} & set(weapon.modes) else "pistol"
    return "rope" if weapon.kind == "special" else "lance" if weapon.reach > 1 else "blade"


def status_of(unit: Unit) -> Badge | None:
    if not (level := track_level(max(unit.physical, unit.stun))):
        return None
    what = "damage" if unit.profile.vehicle else "wound" if unit.physical >= unit.stun else "Stun"
    return Badge(_TONES[level], LEVELS[level][0], f"{LEVELS[level]} {what}, +{wounds(unit)}")


def _badges(field: Field, unit: Unit, labelled: bool) -> list[Badge]:
    markers = (marker for marker in field.game.markers.values() if marker.unit == unit.id)
    worn = [Badge("wary", each.label[:14], each.label) for each in markers if unit.conscious and not unit.parted]
    return conditions_of(field, unit, labelled) + worn


def conditions_of(field: Field, unit: Unit, labelled: bool) -> list[Badge]:
    if unit.parted:
        return [
            Badge("plain", unit.parted.title() * labelled, "Escaped" if unit.parted == "escaped" else "Left behind")
        ]
    if unit.dead:
        return [Badge("dire", *["Wrecked" if unit.profile.vehicle else "Dead"] * 2)]
    if not unit.conscious:
        return [
            Badge("alarm", "Bleeding", "Down and bleeding") if unit.bleeding else Badge("dire", "Out", "Unconscious")
        ]
    aimed_at = field.units.get(unit.aim.target) if unit.aim else None
    possible = [
        (unit.quit, Badge("plain", "", "Has quit the fight")),
        (unit.prone, Badge("wary", "Prone", "Prone")),
        (unit.surprised, Badge("alarm", "Surprised", "Surprised")),
        (unit.shocked, Badge("alarm", "Shock", "Shocked")),
        (unit.course.crashed, Badge("alarm", "Crashed", "Crashed")),
        (unit.bidden, Badge("plain", "", "Has an order from its rider")),
        (unit.holding, Badge("calm", "Held", "Holding an action")),
        (aimed_at, Badge("calm", "Aim", f"Aiming at {aimed_at and aimed_at.name}")),
        (unit.gait == "run", Badge("plain", "Run" * labelled, "Running")),
        (unit.seen_by != PUBLIC, Badge("secret", "Hidden" * labelled, "Hidden")),
    ]
    return [badge for shown, badge in possible if shown]


def kind_of(field: Field, unit: Unit) -> str:
    what = unit.profile.race if unit.profile.name == unit.name else unit.profile.name
    what = ("vehicle" if unit.profile.vehicle else "animal") if _body(unit) and what == unit.profile.race else what
    mount = field.units.get(unit.mount or "")
    return f"{what}, {'in' if _body(mount) == 'car' else 'on'} {mount.name}" if mount else what
