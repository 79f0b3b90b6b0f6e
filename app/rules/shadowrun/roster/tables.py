"""The columns of a team."""

from dataclasses import replace
from typing import get_args

from app.engine.columns import Column, Row, Table, id_column, name_column, named, words
from app.rules.shadowrun.character import ATTRIBUTES
from app.rules.shadowrun.kit import Vision
from app.rules.shadowrun.scenario import Data
from app.rules.shadowrun.state import BOXES

HIGHEST = 60
_PRINTED, _START, _STORY = "Printed values", "At the start", "Background"
_HIDDEN = Column("hidden", "Hidden", "flag", group=_START)
_PHYSICAL = Column("physical", "Boxes of damage", "whole", 0, most=BOXES - 1, group=_START, rule="SR-DMG-2")


def tables(data: Data) -> tuple[Table, ...]:
    return _characters(data), _arms(data), _mounts(data), _vehicles(data)


def _rating(key: str, name: str, default: int | None = None, help: str = "", group: str = "", least: int = 0) -> Column:
    return Column(key, name, "whole", default, help, least=least, most=HIGHEST, group=group)


def _profile(data: Data, race: str) -> tuple[Column, ...]:
    """What a person and an animal both have."""
    races = words(("human", "elf", "ork", "dwarf", "troll", "critter"))
    natural = named({key: each for key, each in data.weapons.items() if each.kind == "melee" and not each.hands})
    skills, kit = named(data.skills), "Skills and kit" * (race == "critter")
    return (
        name_column(aliases=("character", "street name", "handle")),
        Column("archetype", "Kind" if kit else "Archetype", aliases=("concept", "template")),
        Column("race", "Race", "one", race, choices=races, aliases=("metatype",), group=_STORY if kit else ""),
        *(replace(_rating(each, each.title(), 3), aliases=(each[:3],), rule="SR-CHAR-1") for each in ATTRIBUTES),
        Column("skills", "Skills", "rated", choices=skills, most=HIGHEST, group=kit, rule="SR-CHAR-3"),
        Column(
            "gear",
            "Cyberware and gear",
            "rated",
            choices=named(data.gear),
            aliases=("cyberware",),
            least=1,
            most=10,
            group=kit,
            rule="SR-CHAR-2",
        ),
        Column(
            "armour",
            "Armour",
            "several",
            choices=named(data.armour),
            aliases=("armor", "barding"),
            repeats=True,
            rule="SR-ARM-1",
        ),
        Column(
            "spare", "Spare rounds", "rated", choices=named(data.ammunition), aliases=("ammo",), most=10_000, group=kit
        ),
        Column("essence", "Essence", "decimal", 6, most=20, group="Magic and senses"),
        _rating("magic", "Magic", 0, group="Magic and senses"),
        Column(
            "adept",
            "Improved Ability",
            "rated",
            choices=skills,
            most=HIGHEST,
            group="Magic and senses",
            rule="SR-CHAR-4",
        ),
        Column("vision", "Vision", "several", choices=words(get_args(Vision)), group="Magic and senses"),
        Column(
            "powers", "Other powers", help="One a line, for the referee to judge.", most=800, group="Magic and senses"
        ),
        Column(
            "professional",
            "Professional Rating",
            "whole",
            4,
            "At 4 it never quits.",
            least=1,
            most=4,
            group=_PRINTED,
            rule="SR-NPC-1",
        ),
        _rating("threat", "Threat Rating", help="In place of pools.", group=_PRINTED),
        _rating("reaction", "Reaction", help="Left blank, it is worked out.", group=_PRINTED),
        _rating("perception", "Perception", group=_PRINTED),
        _rating("multiplier", "Running multiplier", group=_PRINTED),
        Column("initiative_dice", "Initiative dice", "whole", 1, "Before cyberware.", least=1, most=10, group=_PRINTED),
        _rating("natural_armour", "Natural armour", 0, group=_PRINTED),
        Column("unarmed", "Natural weapon", "one", "unarmed", choices=natural, group=_PRINTED),
        Column("text", "Description", most=4000, group=_STORY),
        Column("notes", "Notes", help="One a line: contacts, allergies, belongings.", most=4000, group=_STORY),
        Column("nuyen", "Nuyen", "whole", 0, most=10**9, group=_STORY),
    )


def _characters(data: Data) -> Table:
    animals = words(key for key, each in data.characters.items() if each.animal)
    columns = (
        *_profile(data, "human"),
        Column(
            "mount", "Rides", "one", refers=("mounts", "vehicles"), aliases=("vehicle",), group=_START, rule="SR-VEH-21"
        ),
        Column("passenger", "As a passenger", "flag", group=_START, applies=lambda row: row["mount"]),
        _PHYSICAL,
        _HIDDEN,
        Column("ambush", "Ambush range", "decimal", 0, "In metres, for one who is hidden.", most=10_000, group=_START),
        Column("steed", "Comes with", "one", choices=animals, help="The animal that its template names.", group=_STORY),
        id_column(),
    )
    return Table(id="characters", name="Characters", one="character", columns=columns, fielded=True)


def _arms(data: Data) -> Table:
    def is_gun(arm: Row) -> bool:
        return arm["weapon"] in data.weapons and data.weapons[arm["weapon"]].kind == "gun"

    columns = (
        Column(
            "carrier",
            "Carried by",
            "one",
            required=True,
            refers=("characters", "mounts"),
            aliases=("character", "owner"),
        ),
        Column("weapon", "Weapon", "one", required=True, choices=named(data.weapons)),
        Column(
            "ammunition",
            "Loaded with",
            "one",
            "regular",
            choices=named(data.ammunition),
            aliases=("ammo",),
            applies=is_gun,
        ),
        Column("ready", "In hand", "flag", rule="SR-ACT-2"),
        Column("smart", "Smartgun", "flag", applies=is_gun),
        Column("holster", "Has a holster", "flag", True, group="More"),
        Column("focus", "Weapon focus", "whole", 0, most=HIGHEST, group="More", rule="SR-CHAR-4"),
    )
    return Table(id="arms", name="Weapons", one="weapon", columns=columns, parent="carrier")


def _mounts(data: Data) -> Table:
    columns = (
        *_profile(data, "critter"),
        Column("skill", "Ridden with", "one", choices=named(data.skills), group="Training", rule="SR-ANI-1"),
        _rating("spiritedness", "Spiritedness", help="Left blank, it is worked out.", group="Training"),
        Column("seats", "Seats", "whole", 2, least=1, most=10, group="Training"),
        Column("broken", "Broken in", "flag", True, group="Training"),
        Column("combat_trained", "Combat trained", "flag", group="Training"),
        Column("least_price", "Least price", "whole", most=10**9, group=_STORY),
        Column("most_price", "Highest price", "whole", most=10**9, group=_STORY),
        _HIDDEN,
        _PHYSICAL,
        id_column(),
    )
    return Table(id="mounts", name="Mounts", one="mount", columns=columns, fielded=True, help="Animals to ride.")


def _vehicles(data: Data) -> Table:
    columns = (
        name_column(aliases=("vehicle",)),
        Column("model", "Model"),
        Column("skill", "Driven with", "one", "car", choices=named(data.skills), rule="SR-VEH-1"),
        _rating("handling", "Handling", 4),
        Column("cruising", "Cruising speed", "whole", 35, least=2, most=1000),
        Column("top", "Top speed", "whole", 105, least=2, most=3000),
        _rating("body", "Body", 2),
        _rating("armour", "Armour", 0),
        _rating("signature", "Signature", 0),
        _rating("autopilot", "Autopilot", 0),
        _rating("seats", "Seats", 1, least=1),
        _rating("glass", "Glass", 0, "The barrier round its occupants. A bike has none."),
        _HIDDEN,
        _PHYSICAL,
        id_column(),
    )
    return Table(id="vehicles", name="Vehicles", one="vehicle", columns=columns, fielded=True)
