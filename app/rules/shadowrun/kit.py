"""The rows of the data files: what characters are made of, what they carry and what they stand on."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine.state import Id, Name, Prose, Record

Rating = Annotated[int, Meta(ge=0, le=60)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Nuyen = Annotated[int, Meta(ge=0, le=10**9)]
Metres = Annotated[float, Meta(ge=0, le=10_000)]
Attribute = Literal["body", "quickness", "strength", "charisma", "intelligence", "willpower"]
Level = Literal["L", "M", "S", "D"]
Mode = Literal["SS", "SA", "BF", "FA"]
Vision = Literal["low-light", "thermographic", "cyber-low-light", "cyber-thermographic"]
Country = Literal["open", "normal", "restricted", "tight"]
Visibility = Literal["full-dark", "minimal-light", "partial-light", "glare", "mist", "light-smoke", "heavy-smoke"]


class Weapon(Record, frozen=True, kw_only=True):
    """With `strength`, `power` is added to the wielder's. The `ranges` of a thrown weapon are multiples of Strength.

    A `special` weapon is used only through a module's order.
    """

    name: Name
    kind: Literal["gun", "melee", "thrown", "special"]
    skill: Id
    power: Bonus = 0
    level: Level = "M"
    strength: bool = False
    stun: bool = False
    shock: bool = False
    reach: Rating = 0
    hands: Literal[0, 1, 2] = 1
    conceal: Rating = 0
    ranges: tuple[Metres, Metres, Metres, Metres] | None = None
    modes: tuple[Mode, ...] = ()
    capacity: Count = 0
    feed: Literal["clip", "magazine", "cylinder"] = "clip"
    compensation: Rating = 0
    laser: bool = False
    shotgun: bool = False
    # A medium or heavy machine gun.
    heavy: bool = False
    # Its code is marked (f), and so already has the level that flechettes gain.
    flechette: bool = False


class Ammunition(Record, frozen=True, kw_only=True):
    """SR-RNG-11."""

    name: Name
    power: Bonus = 0
    armour: Literal["ballistic", "half", "impact", "flechette"] = "ballistic"
    stun: bool = False
    explosive: bool = False


class Armour(Record, frozen=True, kw_only=True):
    name: Name
    ballistic: Rating = 0
    impact: Rating = 0
    # A helmet or a shield.
    adds: bool = False
    heavy: bool = False
    hands: Literal[0, 1] = 0
    # Added to the target number of its bearer's melee attacks.
    melee: Rating = 0
    # In nuyen, where it is known.
    price: Nuyen = 0
    # Made for an animal.
    barding: bool = False


class Gear(Record, frozen=True, kw_only=True):
    """Cyberware and devices. Numbers are for each level."""

    name: Name
    body: Bonus = 0
    quickness: Bonus = 0
    strength: Bonus = 0
    reaction: Bonus = 0
    initiative_dice: Bonus = 0
    # Its reflexes work only while jacked into a vehicle.
    rig: bool = False
    dermal: bool = False
    sight: Literal["smartlink", "goggles"] | None = None
    magnification: Rating = 0
    vision: Vision | None = None
    flare_compensation: bool = False
    ultrasound: bool = False
    speed_loader: bool = False


class Skill(Record, frozen=True, kw_only=True):
    """`within` is the next broader skill. `defaults` is the penalty for rolling an attribute or another skill."""

    name: Name
    within: Id | None = None
    combat: bool = False
    defaults: dict[Id, Rating] = {}


class Terrain(Record, frozen=True, kw_only=True):
    name: Name
    looks: Id
    text: Prose = ""
    rough: bool = False
    impassable: bool = False
    blocks_sight: bool = False
    cover: bool = False
    barrier: Rating = 0
    visibility: Visibility | None = None


class Carried(Record, frozen=True, kw_only=True):
    """A weapon as a character owns it. `focus` is the level of a bonded weapon focus."""

    weapon: Id
    ready: bool = False
    ammunition: Id = "regular"
    smart: bool = False
    holster: bool = True
    focus: Rating = 0


class Animal(Record, frozen=True, kw_only=True):
    """`skill` is the specialisation in riding it. A `spiritedness` given here overrides the formula."""

    skill: Id | None = None
    broken: bool = True
    combat_trained: bool = False
    spiritedness: Rating | None = None
    seats: Annotated[int, Meta(ge=1, le=10)] = 2
    # The least and the most that one costs.
    price: tuple[Nuyen, Nuyen] | None = None


class Vehicle(Record, frozen=True, kw_only=True):
    """SR-VEH-1. `glass` is the barrier round its occupants. One with none is ridden, as a bike is."""

    name: Name
    skill: Id
    handling: Rating
    cruising: Annotated[int, Meta(ge=2, le=1000)]
    top: Annotated[int, Meta(ge=2, le=3000)]
    body: Rating
    armour: Rating = 0
    signature: Rating = 0
    autopilot: Rating = 0
    seats: Annotated[int, Meta(ge=1, le=60)] = 1
    glass: Rating = 0


class Profile(Record, frozen=True, kw_only=True):
    """A character as it was built. Attributes are natural, skills final, and `gear` gives each item's level."""

    name: Name
    text: Prose = ""
    race: Literal["human", "elf", "ork", "dwarf", "troll", "critter"] = "human"
    body: Rating
    quickness: Rating
    strength: Rating
    charisma: Rating = 1
    intelligence: Rating
    willpower: Rating
    essence: Annotated[float, Meta(ge=0, le=20)] = 6
    magic: Rating = 0
    skills: dict[Id, Rating] = {}
    adept: dict[Id, Rating] = {}
    gear: dict[Id, Annotated[int, Meta(ge=1, le=10)]] = {}
    vision: tuple[Vision, ...] = ()
    armour: tuple[Id, ...] = ()
    arms: Annotated[tuple[Carried, ...], Meta(max_length=12)] = ()
    spare: dict[Id, Count] = {}
    # Given to an NPC that has no pools (SR-POOL-4).
    threat: Rating | None = None
    professional: Literal[1, 2, 3, 4] = 4
    # Printed values, which replace the computed ones.
    reaction: Rating | None = None
    perception: Rating | None = None
    multiplier: Rating | None = None
    initiative_dice: Annotated[int, Meta(ge=1, le=10)] = 1
    natural_armour: Rating = 0
    unarmed: Id = "unarmed"
    animal: Animal | None = None
    vehicle: Vehicle | None = None
    # The row of the animal that it comes with.
    steed: Id | None = None
    # Adept powers that the referee judges.
    powers: tuple[Name, ...] = ()
    # What has no effect here and is the referee's to judge: contacts, allergies, powers, other belongings.
    notes: tuple[Prose, ...] = ()
    nuyen: Nuyen = 0
