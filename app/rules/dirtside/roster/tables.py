"""The columns of a force."""

from typing import get_args

from app.engine.columns import Column, Row, Table, id_column, name_column, named, traits_column, words
from app.engine.options import choices
from app.rules.dirtside.artillery.ammunition import STANDARD_LOAD
from app.rules.dirtside.equipment import CALIBRES, LEVELS, Data, Design
from app.rules.dirtside.state import Posture

NO_LOAD = "empty"
_ROUNDS = choices({"hef": "HEF", "mak": "MAK", "smoke": "Smoke", "mines": "Mines"})
_ROLES = {
    "rifle": "Rifles",
    "assault": "Assault",
    "apsw": "APSW",
    "gms": "GMS/L",
    "observer": "Observer",
    "engineer": "Engineers",
    "lad": "Air defence",
}
_START, _SYSTEMS, _LOAD = "At the start", "Defences and electronics", "Room and special equipment"


def stock_designs(data: Data) -> dict[str, Design]:
    """Wildlife belongs to no force."""
    return {key: design for key, design in data.vehicles.items() if "creature" not in design.traits}


def tables(data: Data) -> tuple[Table, ...]:
    return _UNITS, _elements(data), _designs(data), _mounts(data)


_UNITS = Table(
    id="units",
    name="Units",
    one="unit",
    fielded=True,
    columns=(
        name_column(most=70, aliases=("unit", "platoon")),
        Column(
            "quality",
            "Quality",
            "one",
            "regular",
            choices=words(("green", "regular", "veteran", "drawn")),
            rule="DS-UNIT-2",
        ),
        Column(
            "leadership",
            "Leadership",
            "whole",
            2,
            "1 is the best.",
            ("lv", "ld"),
            least=1,
            most=3,
            rule="DS-UNIT-2",
            applies=lambda unit: unit["quality"] != "drawn",
        ),
        Column("command", "Command unit", "flag", aliases=("hq",), rule="DS-UNIT-1"),
        Column(
            "confidence",
            "Confidence",
            "one",
            "confident",
            choices=words(("confident", "steady", "shaken", "broken")),
            group=_START,
        ),
        Column("formation", "Formation", "one", "line", choices=words(("line", "column", "close")), group=_START),
        Column("posture", "Posture", "one", choices=words(get_args(Posture)), group=_START),
        Column(
            "leader",
            "Leader",
            "whole",
            help="The number of an element. Left blank, it is drawn by lot.",
            least=1,
            most=400,
            group=_START,
            rule="DS-UNIT-1",
        ),
        Column("hidden", "Hidden", "flag", help="If it defends.", group=_START, rule="DS-HID-1"),
        Column("dug_in", "Dug in", "flag", help="If it defends.", group=_START),
        Column(
            "off_table",
            "Off the table",
            "flag",
            help="For a battery. Aerospace craft always are.",
            group=_START,
            rule="DS-ART-1",
        ),
        Column(
            "ammunition",
            "Ready rounds",
            "several",
            STANDARD_LOAD,
            "For a battery.",
            choices=_ROUNDS,
            repeats=True,
            group="Ammunition",
            rule="DS-ART-6",
        ),
        Column(
            "spares",
            "Spare rounds",
            "several",
            help="In its cargo vehicles.",
            choices=_ROUNDS,
            repeats=True,
            group="Ammunition",
            rule="DS-ART-6",
        ),
        traits_column(),
        id_column(32),
    ),
)


def _elements(data: Data) -> Table:
    def is_team(group: Row) -> bool:
        return group["type"] in data.troops

    def is_vehicle(group: Row) -> bool:
        return not is_team(group)

    kinds = (*named(data.troops), *named(stock_designs(data)))
    loads = (*_ROUNDS[:2], *words([NO_LOAD]))
    columns = (
        Column("unit", "Unit", "one", required=True, refers=("units",), aliases=("platoon",)),
        Column("count", "Elements", "whole", 1, aliases=("number", "qty"), least=1, most=20),
        Column(
            "type",
            "Type",
            "one",
            required=True,
            choices=kinds,
            refers=("designs",),
            aliases=("design", "troops", "vehicle"),
        ),
        Column("role", "Role", "one", "rifle", choices=choices(_ROLES), rule="DS-UNIT-8", applies=is_team),
        Column(
            "guidance",
            "Guidance",
            "one",
            help="Basic if left blank.",
            choices=words(LEVELS[1:]),
            trait="",
            applies=lambda group: group["role"] == "gms",
        ),
        Column("mounted", "In the unit's carriers", "flag", rule="DS-TRN-1", applies=is_team),
        Column("cavalry", "Cavalry", "flag", group="More", rule="DS-UNIT-9", applies=is_team),
        Column(
            "mode",
            "Flying",
            "one",
            "grounded",
            "For a VTOL.",
            choices=words(("grounded", "low", "high")),
            group="More",
            rule="DS-VTOL-1",
            applies=is_vehicle,
        ),
        Column("sensors_on", "Air defence sensors on", "flag", group="More", rule="DS-GMS-4", applies=is_vehicle),
        Column(
            "loads",
            "Deadfall ordnance",
            "several",
            help="Left blank, all that it holds.",
            choices=loads,
            repeats=True,
            group="More",
            rule="DS-AIR-2",
            applies=is_vehicle,
        ),
        traits_column(),
    )
    text = "Like vehicles or teams go in one group."
    return Table(id="elements", name="Elements", one="group of elements", help=text, columns=columns, parent="unit")


def _designs(data: Data) -> Table:
    levels = words(LEVELS)
    ridden = {design.mobility for design in data.vehicles.values()} - {
        each.mobility for each in stock_designs(data).values()
    }
    mobility = named({key: each for key, each in data.mobility.items() if not (each.module and key in ridden)})
    columns = (
        name_column(aliases=("design",)),
        Column("size", "Size", "whole", 3, aliases=("size class",), least=1, most=7, rule="DS-VEH-1"),
        Column("armour", "Armour", "whole", 0, aliases=("armor",), most=7, rule="DS-VEH-1"),
        Column("mobility", "Mobility", "one", required=True, choices=mobility, rule="DS-MOVE-1"),
        Column("plant", "Power plant", "one", "cfe", choices=named(data.plants), aliases=("power",), rule="DS-VEH-4"),
        Column("fire_control", "Fire control", "one", choices=levels, aliases=("firecon",), rule="DS-FIRE-8"),
        Column("amphibious", "Amphibious", "flag"),
        Column("open_topped", "Open-topped", "flag"),
        Column("special_armour", "Special armour", "one", choices=words(("ablative", "reactive")), group=_SYSTEMS),
        Column("ecm", "ECM", "one", choices=levels, group=_SYSTEMS),
        Column("pds", "Point defence", "one", choices=levels, group=_SYSTEMS),
        Column("ads", "Area defence", "one", choices=levels, group=_SYSTEMS),
        Column("lad", "Local air defence", "whole", 0, most=7, group=_SYSTEMS),
        Column("extra_apsw", "Extra APSWs", "whole", 0, most=7, group=_SYSTEMS),
        Column("stealth", "Stealth", "whole", 0, most=7, group=_SYSTEMS, rule="DS-VEH-2"),
        Column("apfc", "APFC belt", "flag", group=_SYSTEMS),
        Column("backup_systems", "Backup systems", "flag", group=_SYSTEMS),
        Column(
            "teams", "Teams carried", "whole", 0, "A powered team counts as two.", most=99, group=_LOAD, rule="DS-TRN-1"
        ),
        Column("cargo", "Cargo loads", "whole", 0, most=99, group=_LOAD),
        Column("carries", "Size of vehicle carried", "whole", 0, most=7, group=_LOAD),
        Column("artillery", "Artillery", "one", choices=words(CALIBRES), group=_LOAD, rule="DS-ART-1"),
        Column("radar", "Counter-battery radar", "one", choices=levels, group=_LOAD),
        Column("dfo_loads", "Deadfall loads", "whole", 0, most=99, group=_LOAD, rule="DS-AIR-2"),
        Column("bridge", "Bridge class", "whole", 0, most=7, group=_LOAD, rule="DS-VEH-7"),
        Column("command_centre", "Command centre", "flag", group=_LOAD),
        Column("repair_package", "Repair package", "flag", group=_LOAD),
        Column("engineering_package", "Engineering package", "flag", group=_LOAD),
        Column("minelayer", "Minelayer", "flag", group=_LOAD),
        traits_column(),
        id_column(),
    )
    return Table(
        id="designs", name="Vehicle designs", one="design", columns=columns, help="Your own, for your units to use."
    )


def _mounts(data: Data) -> Table:
    def is_gun(mount: Row) -> bool:
        return mount["weapon"] not in data.weapons or data.weapons[mount["weapon"]].kind == "gun"

    fitted = {key: weapon for key, weapon in data.weapons.items() if weapon.kind in ("gun", "missile")}
    columns = (
        Column("design", "Design", "one", required=True, refers=("designs",)),
        Column("weapon", "Weapon", "one", required=True, choices=named(fitted), rule="DS-FIRE-1"),
        Column("size", "Class", "whole", help="Left blank, the smallest.", least=1, most=5, applies=is_gun),
        Column("barrels", "Barrels", "whole", 1, aliases=("launchers",), least=1, most=6),
        Column(
            "mount",
            "Mount",
            "one",
            "turret",
            choices=words(("turret", "restricted", "chin", "fixed")),
            rule="DS-VEH-3",
            applies=is_gun,
        ),
        Column("guidance", "Guidance", "one", "basic", choices=words(LEVELS), applies=lambda mount: not is_gun(mount)),
    )
    return Table(id="mounts", name="Vehicle weapons", one="weapon", columns=columns, parent="design")
