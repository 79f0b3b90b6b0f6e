"""The rows of the data files: troops, vehicle designs, weapons, ways of moving and terrain."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine.state import Id, Name, Prose, Record

Level = Literal["basic", "enhanced", "superior"]
LEVELS: tuple[Level, ...] = ("basic", "enhanced", "superior")
Calibre = Literal["light", "medium", "heavy"]
CALIBRES: tuple[Calibre, ...] = ("light", "medium", "heavy")
Small = Annotated[int, Meta(ge=0, le=99)]
Inches = Annotated[float, Meta(gt=0, le=1000)]
# Easy, normal, poor, difficult or impassable (DS-MOVE-2).
Going = Literal["E", "N", "P", "D", "X"]
# The chits that score: any of R, Y and G.
Colours = Annotated[str, Meta(pattern=r"^R?Y?G?\Z")]
# The upper limits of the close, medium and long bands, or of a single one.
Limits = Annotated[tuple[Inches, ...], Meta(min_length=1, max_length=3)]
# What a battery fires. Harassing fire uses no ammunition.
Ammunition = Literal["hef", "mak", "smoke", "mines"]
Round = Literal["hef", "mak", "smoke", "mines", "harassing"]
ROUNDS = {"hef": "HEF", "mak": "MAK", "smoke": "smoke", "mines": "mines", "harassing": "harassing fire"}


def level_die(level: Level | None) -> int:
    """The die of guidance, ECM, point or area defence and radar. ECM that is not fitted rolls a D4."""
    return 6 + 2 * LEVELS.index(level) if level else 4


class Troops(Record, frozen=True, kw_only=True):
    name: Name
    bmf: Inches
    rifle_chits: Annotated[int, Meta(ge=1, le=7)]
    points_to_kill: Annotated[int, Meta(ge=1, le=20)]
    cost: Small
    powered: bool = False


class Weapon(Record, frozen=True, kw_only=True):
    """Its row of DS-DMG-2. `valid` and `factors` go by band."""

    name: Name
    kind: Literal["gun", "missile", "iavr", "small_arms"]
    valid: tuple[Colours, Colours, Colours] = ("", "", "")
    factors: tuple[float, float, float] = (1, 1, 1)
    # By what the target has.
    against: dict[Literal["ablative", "reactive", "apfc"], Colours] = {}
    # What it draws, if that is not its class.
    chits: Annotated[int, Meta(ge=1, le=7)] | None = None
    # DS-INF-4: the colours, the chits if not its class, the last band, and any shorter limit.
    infantry_valid: Colours = ""
    infantry_chits: Annotated[int, Meta(ge=1, le=7)] | None = None
    infantry_band: Annotated[int, Meta(ge=0, le=2)] = 1
    infantry_range: Inches | None = None
    spills: bool = False
    stopped_by_smoke: bool = False
    # For a gun, for each class; for a launcher, at each level of guidance.
    cost: tuple[Small, ...] = ()
    # The room that a launcher takes.
    capacity: Small = 0
    # Its class is limited by the power plant (DS-VEH-4).
    high_energy: bool = False


class Mount(Record, frozen=True, kw_only=True):
    """One weapon system: identical barrels or launchers. Missiles have `guidance` and no class."""

    weapon: Id
    size: Annotated[int, Meta(ge=0, le=5)] = 0
    barrels: Annotated[int, Meta(ge=1, le=6)] = 1
    mount: Literal["turret", "restricted", "chin", "fixed"] = "turret"
    guidance: Level = "basic"

    @property
    def ranged_as(self) -> str:
        """Its row in a table of ranges."""
        return f"{self.weapon}-{self.size}" if self.size else self.weapon


class Plant(Record, frozen=True, kw_only=True):
    """Its row of DS-VEH-4."""

    name: Name
    cost: Annotated[int, Meta(ge=0, le=10_000)]
    gevs: dict[Literal["slow", "fast"], Small] = {}
    classes_short: Small | None = None
    drives_anything: bool = False


class Price(Record, frozen=True, kw_only=True):
    """A row of DS-VEH-6: one figure, or one for each level or calibre."""

    name: Name
    points: Annotated[tuple[Annotated[int, Meta(ge=0, le=10_000)], ...], Meta(max_length=3)] = ()
    capacity: Annotated[tuple[Small, ...], Meta(max_length=3)] = ()


class Mobility(Record, frozen=True, kw_only=True):
    """`columns` are those of the terrain table that it reads: the first that a terrain lists is its going."""

    name: Name
    kind: Literal["wheeled", "tracked", "gev", "grav", "walker", "boat", "vtol", "aerospace"]
    bmf: Annotated[float, Meta(ge=0, le=1000)]
    columns: tuple[Id, ...] = ()
    # Per cent of the basic vehicle points.
    cost: Annotated[int, Meta(ge=0, le=10_000)]
    evades: bool = False
    runs: bool = False
    # A combat or transport walker, which is one signature larger.
    tall: bool = False
    beaches: bool = False
    # The kind of GEV that it counts as, for its power plant.
    cushion: Literal["slow", "fast"] | None = None
    only_size: Annotated[int, Meta(ge=1, le=7)] | None = None
    module: Id | None = None


class Design(Record, frozen=True, kw_only=True):
    name: Name
    size: Annotated[int, Meta(ge=1, le=7)]
    armour: Annotated[int, Meta(ge=0, le=7)] = 0
    special_armour: Literal["ablative", "reactive"] | None = None
    open_topped: bool = False
    plant: Literal["cfe", "hmt", "fgp"] = "cfe"
    mobility: Id
    amphibious: bool = False
    fire_control: Level | None = None
    weapons: Annotated[tuple[Mount, ...], Meta(max_length=7)] = ()
    ecm: Level | None = None
    pds: Level | None = None
    ads: Level | None = None
    lad: Annotated[int, Meta(ge=0, le=7)] = 0
    extra_apsw: Annotated[int, Meta(ge=0, le=7)] = 0
    apfc: bool = False
    stealth: Annotated[int, Meta(ge=0, le=7)] = 0
    backup_systems: bool = False
    # Room for militia or line teams, two of which hold a powered one.
    teams: Small = 0
    cargo: Small = 0
    # The size of a vehicle that it can carry.
    carries: Annotated[int, Meta(ge=0, le=7)] = 0
    command_centre: bool = False
    radar: Level | None = None
    artillery: Calibre | None = None
    dfo_loads: Small = 0
    repair_package: bool = False
    engineering_package: bool = False
    bridge: Annotated[int, Meta(ge=0, le=7)] = 0
    minelayer: bool = False
    traits: tuple[Id, ...] = ()
    module: Id | None = None


class Terrain(Record, frozen=True, kw_only=True):
    """A column that is left out of `going` cannot pass. A kind with no `going` at all does not affect movement."""

    name: Name
    text: Prose = ""
    looks: Id
    going: dict[Id, Going] = {}
    # It decides the going wherever it lies, for those that can use it: a road, a ford or a bridge.
    passage: bool = False
    # A passage that counts as urban in a town.
    minor_road: bool = False
    crossed_only: bool = False
    level: Annotated[int, Meta(ge=0, le=2)] = 0
    wood: bool = False
    urban: bool = False
    building: bool = False
    # Soft cover for whoever touches it.
    shelters: bool = False
    bridge: bool = False
    water: bool = False
    landing_ground: bool = False
    traits: tuple[Id, ...] = ()
    # It is on the table only while this module is on.
    module: Id | None = None


class Data(Record, frozen=True):
    """The data files, by name."""

    terrain: dict[Id, Terrain]
    troops: dict[Id, Troops]
    weapons: dict[Id, Weapon]
    ranges: dict[Id, dict[Id, Limits]]
    mobility: dict[Id, Mobility]
    vehicles: dict[Id, Design]
    plants: dict[Id, Plant]
    prices: dict[Id, Price]
