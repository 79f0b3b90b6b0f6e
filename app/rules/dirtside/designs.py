"""Whether a vehicle or a team can be built (DS-VEH-1 to DS-VEH-7, DS-UNIT-8). None of this needs a game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from app.engine.errors import listing
from app.rules.dirtside import hooks, points
from app.rules.dirtside.equipment import Data, Design, Level, Mobility, Mount
from app.rules.dirtside.hooks import Specification
from app.rules.dirtside.points import Line
from app.rules.dirtside.state import Role

LARGEST_SIZE, SMALLEST_WALKER, LARGEST_AIRCRAFT_GUN = 5, 4, 3
_AIRCRAFT_ARMOUR = {"vtol": 2, "aerospace": 3}
_NEED_FUSION = ("grav", "walker", "vtol", "aerospace")


@dataclass(frozen=True)
class Fault:
    """A `warning` leaves the design legal."""

    text: str
    rule: str
    warning: bool = False


@dataclass(frozen=True)
class Appraisal:
    lines: tuple[Line, ...]
    faults: tuple[Fault, ...]
    capacity: int = 0

    @property
    def points(self) -> int:
        return points.total(self.lines)

    @property
    def capacity_used(self) -> int:
        return sum(line.capacity for line in self.lines)

    @property
    def is_legal(self) -> bool:
        return all(fault.warning for fault in self.faults)


def appraise(data: Data, design: Design, modules: Iterable[str] = ()) -> Appraisal:
    """A design that names something unknown has no price."""
    capacity = points.priced(data, "hull", design.size).capacity
    if unknown := tuple(_unknown_parts(data, design)):
        return Appraisal((), unknown, capacity)
    mobility = data.mobility[design.mobility]
    allowed = hooks.DESIGN.before_play(_specification(design, mobility), modules, design)
    lines = tuple(points.vehicle_lines(data, design, allowed.surcharges))
    faults = [
        *_hull_faults(design, mobility, allowed),
        *_plant_faults(data, design, mobility),
        *_weapon_faults(data, design, mobility, allowed),
    ]
    if (used := sum(line.capacity for line in lines)) > capacity:
        text = f"It holds {capacity}, and its load takes {used}. Take something out, or use a larger hull."
        faults.insert(0, Fault(text, "DS-VEH-1"))
    return Appraisal(lines, tuple(faults), capacity)


def appraise_team(
    data: Data, troops: str, role: Role = "rifle", cavalry: bool = False, guidance: Level = "basic"
) -> Appraisal:
    if troops not in data.troops:
        return Appraisal((), (Fault(f"There are no troops {troops!r}. Use {listing(data.troops)}.", "DS-UNIT-8"),))
    barred = role == "assault" and data.troops[troops].powered
    faults = (Fault("Powered troops have no assault teams. Use a rifle team.", "DS-UNIT-8"),) if barred else ()
    return Appraisal(tuple(points.team_lines(data, troops, role, cavalry, guidance)), faults)


def _unknown_parts(data: Data, design: Design) -> Iterator[Fault]:
    if design.mobility not in data.mobility:
        yield Fault(f"There is no mobility {design.mobility!r}. Use {listing(data.mobility)}.", "DS-MOVE-1")
    made = [key for key, weapon in data.weapons.items() if weapon.kind in ("gun", "missile")]
    for mount in design.weapons:
        if mount.weapon not in made:
            yield Fault(f"No vehicle mounts a weapon {mount.weapon!r}. Use {listing(made)}.", "DS-FIRE-1")
        elif mount.ranged_as not in data.ranges["land"]:
            classes = [key.rpartition("-")[2] for key in data.ranges["land"] if key.rpartition("-")[0] == mount.weapon]
            comes = f"comes in class {listing(classes)}" if classes else "has no class"
            yield Fault(f"The {data.weapons[mount.weapon].name} {comes}.", "DS-FIRE-1")


def _specification(design: Design, mobility: Mobility) -> Specification:
    if mobility.kind == "boat":
        return Specification(max(0, design.size - 2), "DS-VEH-5", largest_gun=max(1, design.size - 1))
    if mobility.kind in _AIRCRAFT_ARMOUR:
        return Specification(min(design.size - 1, _AIRCRAFT_ARMOUR[mobility.kind]), "DS-VEH-5", LARGEST_AIRCRAFT_GUN)
    return Specification(design.size, "DS-VEH-1")


def _hull_faults(design: Design, mobility: Mobility, allowed: Specification) -> Iterator[Fault]:
    if design.size > LARGEST_SIZE:
        yield Fault("Sizes 6 and 7 are optional. Agree it with your opponent.", "DS-VEH-1", warning=True)
    if design.armour > allowed.most_armour:
        yield Fault(f"Its armour can be {allowed.most_armour} at most.", allowed.armour_rule)
    if mobility.tall and design.size < SMALLEST_WALKER:
        yield Fault(f"A {mobility.name.lower()} is size {SMALLEST_WALKER} or more.", "DS-VEH-5")
    if mobility.only_size not in (None, design.size):
        yield Fault(f"With that mobility it must be size {mobility.only_size}.", "DS-MOVE-1")
    if design.stealth >= design.size + mobility.tall:
        yield Fault("No signature is below 1, so some of its stealth is wasted.", "DS-VEH-2", warning=True)
    if design.bridge > design.size:
        yield Fault(f"Its bridge can be class {design.size} at most.", "DS-VEH-7")


def _plant_faults(data: Data, design: Design, mobility: Mobility) -> Iterator[Fault]:
    plant = data.plants[design.plant]
    if not plant.drives_anything and (mobility.kind in _NEED_FUSION or design.size > LARGEST_SIZE):
        yield Fault("Grav vehicles, walkers, aircraft and oversize vehicles need a fusion plant.", "DS-VEH-4")
    elif mobility.cushion and design.size > (largest := plant.gevs.get(mobility.cushion, design.size)):
        yield Fault(f"Its plant lifts a {mobility.cushion} GEV of size {largest} at most.", "DS-VEH-4")
    if plant.classes_short is None:
        return
    largest = design.size - plant.classes_short
    for gun in design.weapons:
        if (weapon := data.weapons[gun.weapon]).high_energy and gun.size > largest:
            powers = f"no {weapon.name} above class {largest}" if largest > 0 else f"no {weapon.name}"
            yield Fault(f"At this size its plant powers {powers}. Fit a better plant or another gun.", "DS-VEH-4")


def _weapon_faults(data: Data, design: Design, mobility: Mobility, allowed: Specification) -> Iterator[Fault]:
    single = sum(map(bool, (design.pds, design.ads, design.artillery)))
    systems = sum(mount.barrels for mount in design.weapons) + design.lad + design.extra_apsw + single
    if systems > design.size:
        text = f"It has {systems} weapon systems, counting each barrel, and its size allows {design.size}."
        yield Fault(text, "DS-VEH-5")
    guns = points.guns_of(data, design)
    if guns and not design.fire_control:
        yield Fault("Without fire control its guns cannot fire.", "DS-FIRE-8", warning=True)
    for gun in guns:
        name = f"{data.weapons[gun.weapon].name}/{gun.size}"
        if allowed.largest_gun is not None and gun.size > allowed.largest_gun:
            yield Fault(f"The {name} is too large: its guns can be class {allowed.largest_gun} at most.", "DS-VEH-5")
        elif gun.size > design.size + 1:
            yield Fault(f"The {name} is a very large gun for this hull.", "DS-VEH-5", warning=True)
        if not _can_mount(mobility, gun):
            text = f"The {name} cannot have that mount. Aircraft guns are fixed, and only a VTOL has a chin turret, "
            yield Fault(text + "for class 1.", "DS-VEH-5")


def _can_mount(mobility: Mobility, gun: Mount) -> bool:
    if gun.mount == "chin":
        return mobility.kind == "vtol" and gun.size == 1
    return gun.mount == "fixed" or mobility.kind not in _AIRCRAFT_ARMOUR
