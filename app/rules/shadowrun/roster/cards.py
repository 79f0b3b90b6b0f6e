"""Record cards. Every derived value comes from the character sheet that play uses."""

from collections.abc import Iterator

from app.engine.columns import capital
from app.engine.forces import Block, Card, Entry, Stat, Track
from app.rules.shadowrun.character import BOXES_FILLED, rating
from app.rules.shadowrun.damage import code
from app.rules.shadowrun.hooks import Derived
from app.rules.shadowrun.kit import Weapon
from app.rules.shadowrun.roster.rows import Team, paraded
from app.rules.shadowrun.sheet import sheet
from app.rules.shadowrun.state import BOXES, Fight, Unit

_LEVELS = "-LMSD"
_BOXES = tuple(_LEVELS[BOXES_FILLED.index(box)] if box in BOXES_FILLED else "" for box in range(1, BOXES + 1))


def cards(team: Team) -> Iterator[Card]:
    game, units = paraded(team)
    yield from (_character_card(game, entry, units[entry.name]) for entry in team.rows("characters", "mounts"))
    for entry in team.rows("vehicles"):
        shown = ("handling", "cruising", "top", "body", "armour", "signature", "autopilot", "seats")
        stats = tuple(Stat(entry.table.by_id[key].name, str(entry[key]), "SR-VEH-1") for key in shown)
        yield entry.card(entry["model"], stats=stats, tracks=(Track("Damage", _BOXES),))


def _stat(value: Derived, dice: int = 0) -> Stat:
    working = ", ".join(f"{part.amount:+} {part.reason}" for part in value.parts).removeprefix("+")
    return Stat(value.name, f"{value.value:,}" + f" + {dice}D6" * bool(dice), next(iter(value.rules), None), working)


def _character_card(game: Fight, entry: Entry, unit: Unit) -> Card:
    own, profile = sheet(game, unit), unit.profile
    stats = [_stat(each) for each in own.attributes]
    stats += [_stat(own.initiative.score, own.initiative.dice)] if own.initiative else []
    stats += [_stat(each) for each in (*own.pools.values(), *own.others) if each.parts]
    weapons = [game.setup.weapons[key] for key in (*(arm.weapon for arm in unit.arms), profile.unarmed)]
    arms = tuple(_weapon_line(weapon, rating(game, unit, "strength")) for weapon in weapons)
    gear = [game.setup.gear[key].name + f" {level}" * (level > 1) for key, level in profile.gear.items()]
    gear += [game.setup.armour[key].name for key in profile.armour]
    gear += [f"{count} {game.setup.ammunition[key].name} rounds" for key, count in profile.spare.items()]
    lists = {
        "Skills": [f"{skill.name} {skill.value}" for skill in own.skills],
        "Kit": gear,
        "Notes": [*profile.powers, *(note.removesuffix(".") for note in profile.notes)],
    }
    blocks = [Block(title, (), tuple((capital(line),) for line in lines)) for title, lines in lists.items() if lines]
    said = [entry["archetype"] * (entry["archetype"] != entry.name), profile.race * (not profile.animal)]
    said += [f"rides {entry['mount']}"] if unit.mount else []
    return entry.card(
        capital(", ".join(filter(None, said))),
        stats=tuple(stats),
        blocks=(Block("Weapons", ("Weapon", "Damage", "Modes", "Ranges"), arms), *blocks),
        tracks=(Track("Stun", _BOXES), Track("Physical", _BOXES)),
    )


def _weapon_line(weapon: Weapon, strength: int) -> tuple[str, ...]:
    damage = code(weapon.power + strength * weapon.strength, _LEVELS.index(weapon.level), weapon.stun)
    scale = strength if weapon.kind == "thrown" else 1
    ranges = "/".join(f"{limit * scale:g}" for limit in weapon.ranges) if weapon.ranges else f"reach {weapon.reach}"
    return capital(weapon.name), "" if weapon.kind == "special" else damage, "/".join(weapon.modes), ranges
