"""The columns of a force."""

from app.engine.columns import Column, Row, Table, id_column, name_column, named, traits_column, words
from app.engine.options import choices
from app.rules.stargrunt.artillery.state import BURSTS, LEVELS
from app.rules.stargrunt.field import OPEN
from app.rules.stargrunt.scenario import LARGEST_GROUP, Data
from app.rules.stargrunt.state import QUALITIES

_TRAITS = {
    "smoke": "Smoke grenades",
    "sniper": "Sniper",
    "observer": "Forward observer",
    "medical": "Medical team",
    "terror": "Terror troops",
    "amphibious": "Amphibious",
    "packed": "Gun packed up",
    "squad-crewed": "Crewed by its squad",
}
_GOINGS = {"low-wheeled": "Low-mobility wheeled", "high-wheeled": "High-mobility wheeled", "gev": "Hover"}
_START = "At the start"


def is_real(unit: Row) -> bool:
    return bool(unit["role"] != "dummy")


def is_on_foot(unit: Row) -> bool:
    return unit["role"] in ("squad", "individual") and not unit["design"]


def tables(data: Data) -> tuple[Table, ...]:
    return _units(data), _figures(data), _designs(data), _mounts(data), _BATTERIES


def _units(data: Data) -> Table:
    roles = words(("squad", "individual", "vehicle", "dummy"))
    columns = (
        name_column(aliases=("unit", "squad")),
        Column("role", "Kind", "one", "squad", choices=roles, aliases=("type",), rule="SG-UNIT-1"),
        Column(
            "design",
            "Design",
            "one",
            choices=named(data.vehicles),
            refers=("designs",),
            aliases=("vehicle",),
            applies=lambda unit: unit["role"] == "vehicle",
        ),
        Column(
            "troops",
            "Troops",
            "one",
            "infantry",
            choices=named(data.troops),
            aliases=("troop type",),
            rule="SG-MOVE-1",
            applies=is_on_foot,
        ),
        Column(
            "quality", "Quality", "one", "regular", choices=words(QUALITIES.values()), rule="SG-UNIT-1", applies=is_real
        ),
        Column(
            "leadership",
            "Leadership",
            "whole",
            2,
            "1 is the best.",
            ("lv", "ld", "leadership value"),
            least=1,
            most=3,
            rule="SG-UNIT-1",
            applies=is_real,
        ),
        Column(
            "armour",
            "Armour",
            "die",
            help="Left blank, D6 on foot and D4 for a crew.",
            aliases=("armor", "armour die"),
            applies=is_real,
        ),
        Column("sensors", "Sensors", "die", 6, rule="SG-HID-3", applies=is_real),
        Column(
            "level",
            "Commands",
            "one",
            "squad",
            choices=words(LEVELS),
            aliases=("command level",),
            rule="SG-UNIT-2",
            applies=is_real,
        ),
        Column(
            "commander",
            "Commander",
            "one",
            refers=("units",),
            aliases=("commanded by", "reports to"),
            rule="SG-UNIT-2",
            applies=is_real,
        ),
        Column(
            "decoy_for",
            "Dummy of the sniper",
            "one",
            refers=("units",),
            rule="SG-SNP-3",
            applies=lambda unit: not is_real(unit),
        ),
        Column(
            "aboard",
            "Aboard",
            "one",
            refers=("units",),
            aliases=("carrier", "transport"),
            group=_START,
            rule="SG-VEH-4",
            applies=is_on_foot,
        ),
        Column(
            "fatigue",
            "Fatigue",
            "one",
            "fresh",
            choices=words(("fresh", "tired", "exhausted")),
            group=_START,
            rule="SG-UNIT-4",
            applies=is_real,
        ),
        Column(
            "hidden",
            "Hidden",
            "flag",
            help="If its side starts on the table.",
            group=_START,
            rule="SG-HID-1",
            applies=is_real,
        ),
        Column("travelling", "In travel column", "flag", group=_START, rule="SG-MOVE-3", applies=is_real),
        Column(
            "observes", "Observer for", "one", refers=("batteries",), group="More", rule="SG-ART-1", applies=is_real
        ),
        traits_column(choices(_TRAITS)),
        id_column(),
    )
    return Table(id="units", name="Units", one="unit", columns=columns, fielded=True)


def _figures(data: Data) -> Table:
    carried = {key: weapon for key, weapon in data.weapons.items() if weapon.weapon_class == 1}
    columns = (
        Column("unit", "Unit", "one", required=True, refers=("units",), aliases=("squad",)),
        Column("count", "Figures", "whole", 1, aliases=("number", "men", "qty"), least=1, most=LARGEST_GROUP),
        Column(
            "arms",
            "Arms",
            "several",
            ("advanced-rifle",),
            aliases=("weapons", "weapon"),
            choices=named(carried),
            repeats=True,
        ),
        traits_column(choices({"medic": "Medic"})),
    )
    text = "List the riflemen first. The last figure is the leader."
    return Table(id="figures", name="Figures", one="group of figures", help=text, columns=columns, parent="unit")


def _designs(data: Data) -> Table:
    on_foot = {troops.going for troops in data.troops.values()}
    goings = [key for key in data.terrain[OPEN].costs if key not in on_foot and not key.startswith("amphibious-")]
    electronics = "D4 is none, D6 basic, D8 enhanced and D10 superior."
    columns = (
        name_column(aliases=("design",)),
        Column("size", "Size", "whole", 2, aliases=("size class",), least=1, most=5, rule="SG-VEH-1"),
        Column("armour", "Armour class", "whole", 0, aliases=("armor",), most=5, rule="SG-VEH-2"),
        Column(
            "going",
            "Mobility",
            "one",
            "tracked",
            choices=choices({key: _GOINGS.get(key, key.capitalize()) for key in goings}),
            rule="SG-MOVE-4",
        ),
        Column("passengers", "Passengers", "whole", 0, "Power armour takes two places.", most=25, rule="SG-VEH-1"),
        Column("fire_control", "Fire control", "die", 4, electronics, ("firecon",), most=10, rule="SG-DICE-6"),
        Column("ecm", "ECM", "die", 4, most=10, rule="SG-DICE-6"),
        Column("open_topped", "Open-topped", "flag"),
        Column("command_suite", "Command suite", "flag", rule="SG-VEH-1"),
        Column("civilian", "Civilian", "flag", rule="SG-HVY-4"),
        id_column(),
    )
    return Table(
        id="designs", name="Vehicle designs", one="design", columns=columns, help="Your own, for your units to use."
    )


def _mounts(data: Data) -> Table:
    fitted = {key: weapon for key, weapon in data.weapons.items() if weapon.kind in ("support", "missile", "heavy")}
    columns = (
        Column("design", "Design", "one", required=True, refers=("designs",)),
        Column("weapon", "Weapon", "one", required=True, choices=named(fitted), rule="SG-VEH-1"),
        Column("mount", "Mount", "one", "turret", choices=words(("turret", "fixed", "external"))),
    )
    return Table(id="mounts", name="Vehicle weapons", one="weapon", columns=columns, parent="design")


_BATTERIES = Table(
    id="batteries",
    name="Batteries",
    one="battery",
    help="Artillery off the table.",
    columns=(
        name_column(aliases=("battery",)),
        Column("level", "Belongs to the", "one", "company", choices=words(LEVELS[2:]), rule="SG-ART-2"),
        Column("burst", "Burst", "one", "small", choices=words(BURSTS), rule="SG-ART-4"),
        Column("tubes", "Tubes", "whole", 3, aliases=("guns",), least=1, most=12),
        Column("orbital", "In orbit", "flag", rule="SG-ART-1"),
        id_column(32),
    ),
)
