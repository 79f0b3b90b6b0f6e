"""What vehicles, teams and stores cost, line by line, and the room that they take (DS-VEH-6, DS-VEH-7, DS-UNIT-9)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from app.rules.dirtside.equipment import CALIBRES, LEVELS, Ammunition, Calibre, Data, Design, Level, Mount
from app.rules.dirtside.hooks import Surcharge
from app.rules.dirtside.state import Role


@dataclass(frozen=True)
class Line:
    name: str
    points: int
    capacity: int = 0
    rule: str = "DS-VEH-6"


def total(lines: Iterable[Line]) -> int:
    return sum(line.points for line in lines)


def per_cent(share: int, of: int) -> int:
    """To the nearest point, with halves rounded up."""
    return (share * of + 50) // 100


def _graded(figures: tuple[int, ...], grade: Level | Calibre | None) -> int:
    """A single figure serves for every grade."""
    place = (*LEVELS, *CALIBRES).index(grade) % len(LEVELS) if grade else 0
    return figures[min(place, len(figures) - 1)] if figures else 0


def priced(
    data: Data, key: str, count: int = 1, grade: Level | Calibre | None = None, times: int = 1, rule: str = "DS-VEH-6"
) -> Line:
    """That many of a row of prices.yaml. `times` multiplies the points alone, as a size or a class does."""
    price = data.prices[key]
    name = _counted(f"{price.name}, {grade}" if grade else price.name, count)
    return Line(name, count * times * _graded(price.points, grade), count * _graded(price.capacity, grade), rule)


def _counted(name: str, count: int) -> str:
    return f"{name} × {count}" if count > 1 else name


def _share(data: Data, key: str, of: int, rule: str = "DS-VEH-6") -> Line:
    row = priced(data, key)
    return Line(row.name, per_cent(row.points, of), rule=rule)


def guns_of(data: Data, design: Design) -> list[Mount]:
    return [mount for mount in design.weapons if data.weapons[mount.weapon].kind == "gun"]


def vehicle_lines(data: Data, design: Design, surcharges: Iterable[Surcharge] = ()) -> list[Line]:
    hull = Line(f"Hull, size {design.size}", priced(data, "hull", design.size).points)
    plate = priced(data, design.special_armour or "armour")
    armour = Line(f"{plate.name} {design.armour}", per_cent(plate.points * design.armour, hull.points))
    bvp, plant, mobility = hull.points + armour.points, data.plants[design.plant], data.mobility[design.mobility]
    lines = [hull, armour] if design.armour else [hull]
    lines.append(Line(plant.name, per_cent(plant.cost, bvp), rule="DS-VEH-4"))
    lines.append(Line(mobility.name, per_cent(mobility.cost, bvp), rule="DS-MOVE-1"))
    if design.amphibious:
        lines.append(_share(data, "amphibious", bvp, "DS-MOVE-1"))
    lines += [Line(each.name, per_cent(each.per_cent, bvp), rule=each.rule) for each in surcharges]
    systems = list(_systems(data, design))
    lines += [*_guns(data, design), *systems, *_fittings(data, design)]
    if design.backup_systems:
        lines.append(_share(data, "backup-systems", total(systems)))
    return lines


def _guns(data: Data, design: Design) -> Iterator[Line]:
    guns, walks = guns_of(data, design), data.mobility[design.mobility].kind == "walker"
    turreted = [number for number, gun in enumerate(guns) if gun.mount != "fixed" and not walks]
    main = max(turreted, key=lambda number: guns[number].size, default=None)
    for number, gun in enumerate(guns):
        weapon, classes = data.weapons[gun.weapon], gun.size * gun.barrels
        room = priced(data, "barrel", classes).capacity
        room += priced(data, "turret", gun.size).capacity if number == main else 0
        yield Line(_counted(f"{weapon.name}/{gun.size}", gun.barrels), classes * _graded(weapon.cost, None), room)


def _launchers(data: Data, mount: Mount) -> Line:
    weapon = data.weapons[mount.weapon]
    name = _counted(f"{weapon.name}, {mount.guidance}", mount.barrels)
    return Line(name, mount.barrels * _graded(weapon.cost, mount.guidance), mount.barrels * weapon.capacity)


def _systems(data: Data, design: Design) -> Iterator[Line]:
    """Those that backup systems double."""
    yield from (_launchers(data, mount) for mount in design.weapons if data.weapons[mount.weapon].kind == "missile")
    if design.fire_control:
        largest = max((gun.size for gun in guns_of(data, design)), default=0)
        yield priced(data, "fire-control", grade=design.fire_control, times=largest)
    if design.ecm:
        yield priced(data, "ecm", grade=design.ecm)
    if design.stealth:
        yield priced(data, "stealth", design.stealth, times=design.size)


def _fittings(data: Data, design: Design) -> Iterator[Line]:
    grades = {"pds": design.pds, "ads": design.ads, "radar": design.radar, "artillery": design.artillery}
    yield from (priced(data, key, grade=grade) for key, grade in grades.items() if grade)
    # Each with how many it has, and what multiplies the points.
    rows = (
        ("lad", design.lad, 1, "DS-VEH-6"),
        ("extra-apsw", design.extra_apsw, 1, "DS-VEH-6"),
        ("apfc", design.apfc, design.size, "DS-VEH-6"),
        ("teams", design.teams, 1, "DS-VEH-6"),
        ("cargo", design.cargo, 1, "DS-VEH-6"),
        ("carried-vehicle", design.carries, 1, "DS-VEH-6"),
        ("command-centre", design.command_centre, 1, "DS-VEH-6"),
        ("dfo-load", design.dfo_loads, 1, "DS-VEH-6"),
        ("repair-package", design.repair_package, design.size, "DS-VEH-7"),
        ("engineering-package", design.engineering_package, 1, "DS-VEH-7"),
        ("bridge", bool(design.bridge), design.bridge, "DS-VEH-7"),
        ("minelayer", design.minelayer, 1, "DS-VEH-7"),
        ("mine-load", design.minelayer, 1, "DS-VEH-7"),
    )
    yield from (priced(data, key, count, times=times, rule=rule) for key, count, times, rule in rows if count)


def team_lines(data: Data, troops: str, role: Role, cavalry: bool, guidance: Level) -> list[Line]:
    lines = [Line(data.troops[troops].name, data.troops[troops].cost, rule="DS-UNIT-8")]
    if role == "gms":
        launcher = _launchers(data, Mount(weapon="gms-l", guidance=guidance))
        lines.append(Line(launcher.name, launcher.points, rule="DS-UNIT-9"))
    elif f"{role}-team" in data.prices:
        lines.append(priced(data, f"{role}-team", rule="DS-UNIT-9"))
    return [*lines, _share(data, "cavalry", total(lines), "DS-UNIT-9")] if cavalry else lines


def ammunition_line(data: Data, kind: Ammunition, calibre: Calibre, guns: int) -> Line:
    """One marker, for a battery of that many guns."""
    return priced(data, f"{kind}-marker", grade=calibre, times=1 if kind == "mines" else guns)


def minefield_line(data: Data, jumping: bool) -> Line:
    return priced(data, "jumping-minefield" if jumping else "minefield")
