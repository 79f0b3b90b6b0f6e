"""Record cards."""

from collections.abc import Iterator

from app.engine.errors import listing
from app.engine.forces import Block, Card, Entry, Stat, Track
from app.rules.dirtside import designs, points
from app.rules.dirtside.arms import armour_of
from app.rules.dirtside.equipment import Data, Design, Mount
from app.rules.dirtside.roster.appraisal import ammunition_lines, points_of, price_of
from app.rules.dirtside.roster.rows import Army, design_of, own_design
from app.rules.dirtside.state import QUALITIES

_CONFIDENCE = {"confident": "CO", "steady": "ST", "shaken": "SH", "broken": "BR", "routed": "RO"}


def cards(army: Army) -> Iterator[Card]:
    yield from (_unit_card(army, unit) for unit in army.rows("units"))
    yield from (_design_card(army, design) for design in army.rows("designs"))


def _unit_card(army: Army, unit: Entry) -> Card:
    groups, die = (
        army.parts(unit, "elements"),
        next((die for die, name in QUALITIES.items() if name == unit["quality"]), 0),
    )
    stats = (
        Stat("Quality", f"D{die}" if die else "Drawn", "DS-UNIT-2"),
        Stat("Leadership", str(unit["leadership"] if die else "Drawn"), "DS-UNIT-2"),
    )
    lines = [_element_line(army, group) for group in groups]
    if rounds := ammunition_lines(army, unit):
        held = listing((each.name.partition(",")[0] for each in rounds), "and")
        lines.append((held, "", "", str(points.total(rounds))))
    blocks = [Block("Elements", ("Element", "Move", "Armour", "Points"), tuple(lines))] * bool(lines)
    mounts = (
        line for group in groups if (design := design_of(army, group)) for line in _weapon_lines(army.data, design)
    )
    numbers = tuple(str(number + 1) for number in range(sum(group["count"] for group in groups)))
    return unit.card(
        ", ".join([unit.label("quality"), *["command unit"] * unit["command"], *["off the table"] * unit["off_table"]]),
        points=points_of(army, unit),
        stats=stats,
        blocks=(*blocks, *_weapons(tuple(dict.fromkeys(mounts)))),
        tracks=(Track("Elements", numbers), Track("Confidence", tuple(_CONFIDENCE.values()))),
    )


def _element_line(army: Army, group: Entry) -> tuple[str, ...]:
    cost = str(group["count"] * price_of(army, group).points)
    if design := design_of(army, group):
        bmf = army.data.mobility[design.mobility].bmf
        return f"{group['count']} × {design.name}", f"{bmf:g}" if bmf else "", str(design.armour), cost
    troops = army.data.troops[group["type"]]
    name = f"{group['count']} × {troops.name}, {group.label('role')}" + ", cavalry" * group["cavalry"]
    return name, "4" if group["cavalry"] else f"{troops.bmf:g}", f"dies on {troops.points_to_kill}", cost


def _design_card(army: Army, entry: Entry) -> Card:
    design, data = own_design(army, entry), army.data
    appraisal, mobility = designs.appraise(data, design, army.force.modules), data.mobility[design.mobility]
    faces = " / ".join(str(armour_of(design, face)) for face in ("front", "side", "belly"))
    stats = (
        Stat("Capacity", f"{appraisal.capacity_used} of {appraisal.capacity}", "DS-VEH-1", is_limit=True),
        Stat("Size", str(design.size), "DS-VEH-1"),
        Stat("Signature", str(max(1, design.size + mobility.tall - design.stealth)), "DS-VEH-2"),
        Stat("Armour", faces, "DS-VEH-1", "Front, side or top, and belly"),
        *[Stat("Move", f"{mobility.bmf:g}", "DS-MOVE-1")] * bool(mobility.bmf),
    )
    costs = tuple((line.name, str(line.capacity or ""), str(line.points or "")) for line in appraisal.lines)
    blocks = (
        *_weapons(tuple(_weapon_lines(data, design))),
        *[Block("Costs", ("Part", "Capacity", "Points"), costs)] * bool(costs),
    )
    return entry.card(
        f"Vehicle design, {mobility.name}", points=appraisal.points if costs else None, stats=stats, blocks=blocks
    )


def _weapons(lines: tuple[tuple[str, ...], ...]) -> tuple[Block, ...]:
    return (Block("Weapons", ("Weapon", "Aimed by", "Ranges"), lines),) * bool(lines)


def _weapon_lines(data: Data, design: Design) -> Iterator[tuple[str, ...]]:
    for mount in design.weapons:
        aim = mount.guidance if data.weapons[mount.weapon].kind == "missile" else design.fire_control or "nothing"
        limits = data.ranges["land"].get(mount.ranged_as, ())
        yield _weapon_name(data, mount), aim, " / ".join(f"{limit:g}" for limit in limits)


def _weapon_name(data: Data, mount: Mount) -> str:
    name = data.weapons[mount.weapon].name + f"/{mount.size}, {mount.mount}" * bool(mount.size)
    return f"{mount.barrels} × {name}" if mount.barrels > 1 else name
