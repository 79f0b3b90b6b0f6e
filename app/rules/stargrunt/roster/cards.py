"""Record cards."""

from collections import Counter
from collections.abc import Iterable, Iterator

from app.engine.columns import capital
from app.engine.forces import Block, Card, Entry, Stat, Track
from app.rules.stargrunt.roster.appraisal import seats_taken
from app.rules.stargrunt.roster.rows import Platoon, batteries_of, design_of, figures_of, own_design
from app.rules.stargrunt.roster.tables import is_real
from app.rules.stargrunt.state import QUALITIES, Weapon
from app.rules.stargrunt.vehicles.designs import capacity, capacity_used
from app.rules.stargrunt.vehicles.state import Design

_CONFIDENCE = ("CO", "ST", "SH", "BR", "RO")
_STEPS_DOWN = {"fresh": 0, "tired": 1, "exhausted": 2}


def cards(platoon: Platoon) -> Iterator[Card]:
    for unit in platoon.rows("units"):
        yield _unit_card(platoon, unit) if is_real(unit.cells) else unit.card("A marker with nothing under it")
    for entry in platoon.rows("designs"):
        design = own_design(platoon, entry)
        load = Stat(
            "Capacity",
            f"{capacity_used(design, platoon.data.weapons)} of {capacity(design)}",
            "SG-VEH-1",
            is_limit=True,
        )
        stats = (load, *_hull(design), Stat("Seats", str(design.passengers)))
        yield entry.card(
            f"Vehicle design, {entry.label('going').lower()}", stats=stats, blocks=_mounts(platoon, design)
        )
    for entry, battery in zip(platoon.rows("batteries"), batteries_of(platoon, "").values(), strict=True):
        burst, delay = (
            Stat("Burst radius", f'{battery.radius}"', "SG-ART-4"),
            Stat("Turns' delay", str(battery.delay), "SG-ART-2"),
        )
        subtitle = "Orbital battery" if battery.orbital else f"{battery.level.capitalize()} battery"
        yield entry.card(subtitle, stats=(Stat("Tubes", str(battery.tubes)), burst, delay))


def _unit_card(platoon: Platoon, unit: Entry) -> Card:
    design, troops, figures = design_of(platoon, unit), platoon.data.troops[unit["troops"]], figures_of(platoon, unit)
    die = next(die for die, name in QUALITIES.items() if name == unit["quality"])
    stats = [Stat("Quality", f"D{die}", "SG-UNIT-1"), Stat("Leadership", str(unit["leadership"]), "SG-UNIT-1")]
    if design:
        stats += _hull(design)
        stats += [
            Stat("Seats", f"{seats_taken(platoon, unit)} of {design.passengers}", "SG-VEH-1", is_limit=True)
        ] * bool(design.passengers)
        blocks = _mounts(platoon, design)
    else:
        stats += [Stat("Armour", f"D{unit['armour'] or 6}"), Stat("Move", f'{troops.move}"', "SG-MOVE-1")]
        stats += [Stat("Sensors", f"D{unit['sensors']}"), Stat("Range band", f'{die}"', "SG-UNIT-1")]
        arms = Counter(key for figure in figures for key in figure.arms)
        blocks = _weapons(platoon, ((key, f"{count} × ") for key, count in arms.items()))
    boxes = tuple(
        "L" if number == len(figures) else "+" * ("medic" in each.traits) for number, each in enumerate(figures, 1)
    )
    tracks = (
        Track("Crew" if design else "Figures", boxes),
        Track("Confidence", _CONFIDENCE[_STEPS_DOWN[unit["fatigue"]] :]),
    )
    said = [f"{unit.label('quality')} {(design or troops).name[:1].lower()}{(design or troops).name[1:]}"]
    said += [f"{unit['level']} command"] * (unit["level"] != "squad")
    said += [
        f"{word} {unit[key]}"
        for key, word in (("commander", "under"), ("aboard", "in"), ("observes", "spots for"))
        if unit[key]
    ]
    said += [unit.label("traits").lower()] * bool(unit["traits"])
    return unit.card(", ".join(said), stats=tuple(stats), blocks=blocks, tracks=tracks)


def _hull(design: Design) -> list[Stat]:
    return [
        Stat("Size", str(design.size), "SG-VEH-1"),
        Stat("Armour", str(design.armour), "SG-VEH-2"),
        Stat("Fire control", f"D{design.fire_control}"),
        Stat("ECM", f"D{design.ecm}"),
    ]


def _mounts(platoon: Platoon, design: Design) -> tuple[Block, ...]:
    return _weapons(platoon, ((each.weapon, f"{each.mount.capitalize()} ") for each in design.weapons))


def _weapons(platoon: Platoon, listed: Iterable[tuple[str, str]]) -> tuple[Block, ...]:
    weapons = platoon.data.weapons
    lines = tuple((capital(lead + weapons[key].name), *_figures(weapons[key])) for key, lead in listed)
    return (Block("Weapons", ("Weapon", "Firepower", "Impact"), lines),) * bool(lines)


def _figures(weapon: Weapon) -> tuple[str, str]:
    if weapon.kind == "melee":
        return "", f"+{weapon.melee} in melee"
    firepower = f"D{weapon.die}" if weapon.die else f"{weapon.firepower:g} each" if weapon.firepower else ""
    return firepower, f"D{weapon.impact}" + f" × {weapon.times}" * (weapon.times > 1)
