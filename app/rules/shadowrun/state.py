"""The stored records of a fight. Distances are metres, and a damage level runs from 1 (Light) to 4 (Deadly)."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine import state, umpire
from app.engine.state import Game, Id, Record
from app.engine.table.baselines import Edge
from app.engine.table.shapes import Point
from app.engine.table.terrain import Tabletop
from app.rules.shadowrun.kit import (
    Ammunition,
    Armour,
    Count,
    Country,
    Gear,
    Metres,
    Mode,
    Profile,
    Skill,
    Terrain,
    Visibility,
    Weapon,
)

BOXES = 10
COMBAT, CONTROL = "combat", "control"
CHASE = "chase"
Manoeuvre = Literal["flee", "pursue", "fight"]
Gait = Literal["still", "walk", "run"]
Severity = Annotated[int, Meta(ge=0, le=4)]


class Arm(Record, frozen=True, kw_only=True):
    id: Id
    weapon: Id
    ready: bool = False
    dropped_at: Point | None = None
    mode: Mode | None = None
    ammunition: Id = "regular"
    rounds: Count = 0
    clip_out: bool = False
    smart: bool = False
    holster: bool = True
    focus: Count = 0


class Aim(Record, frozen=True):
    target: Id
    arm: Id
    times: Count = 1


class Entangled(Record, frozen=True, kw_only=True):
    """Held by a rope. Only a module sets or reads this."""

    by: Id
    arm: Id
    power: Count
    struggles: Count = 0


class Bidden(Record, frozen=True, kw_only=True):
    """What an animal has been told to do, and for how many more of its actions. Only a module sets or reads this."""

    actions: Count
    to: Point | None = None
    target: Id | None = None
    run: bool = False


class Course(Record, frozen=True, kw_only=True):
    """How a conveyance is being driven this turn."""

    # In a chase. With no manoeuvre it is standing still.
    manoeuvre: Manoeuvre | None = None
    target: Id | None = None
    successes: Count = 0
    # Where it was on the line before the Position Test.
    start: float = 0
    controlled: bool = False
    crashed: bool = False
    # The phase of its latest Crash Test, and its speed before a hit that calls for another.
    tested_in: Count = 0
    jolted_at: Count = 0
    # On the table: the turn of its latest move, and the metres.
    driven_in: Count = 0
    speed: Count = 0


class Chase(Record, frozen=True, kw_only=True):
    """`quarry` is the side that wins by getting away. `route` is the terrain of each turn, and its last goes on."""

    quarry: Id
    route: Annotated[tuple[Country, ...], Meta(min_length=1, max_length=100)] = ("normal",)


class Unit(state.Unit, frozen=True, kw_only=True):
    """A person, an animal or a vehicle. Its initiative is here and not in `Progress`, so that it hides with it."""

    profile: Profile
    at: Point
    arms: tuple[Arm, ...] = ()
    spare: dict[Id, Count] = {}
    physical: Count = 0
    stun: Count = 0
    stabilised: bool = False
    quit: bool = False
    prone: bool = False
    # Turns of SR-MEL-4's penalty still to come.
    shocked: Count = 0
    cornered: bool = False
    pools: dict[Id, Count] = {}
    aim: Aim | None = None

    # This turn's total, then adjusted and natural Reaction: the order of SR-INIT-3.
    initiative: tuple[int, int, int] = (0, 0, 0)
    next_phase: int = 0
    holding: bool = False
    # The phases of this turn in which it was last offered its held action, and last took a Free Action out of turn.
    offered: int = 0
    free_in: int = 0
    # It has acted this turn, or carried a held action into it.
    alert: bool = False
    ran: bool = False
    # The actions that it has finished this turn, and those in which it attacked.
    actions: Count = 0
    attacks: Count = 0
    # How it moved on its present or latest action.
    gait: Gait = "still"
    moved: Metres = 0
    heading: float = 0

    # Those who surprised it, until its next action is over. If `surprised`, it loses that action.
    barred: tuple[Id, ...] = ()
    surprised: bool = False
    # While hidden, it comes out when it sees an enemy this near.
    ambush: Metres = 0

    # What it rides, which moves with it.
    mount: Id | None = None
    passenger: bool = False
    # Whoever last rode or drove this one.
    keeper: Id | None = None
    # Pool dice that went into this turn's Position Test.
    withheld: dict[Id, Count] = {}
    # It came off in a crash in this turn of a chase, and so has no attacks left.
    thrown: bool = False
    # For a conveyance. `country` is the referee's terrain for it, in place of the route's.
    course: Course = Course()
    country: Country | None = None
    # How it left a chase. It has then also `quit`.
    parted: Literal["escaped", "lost"] | None = None
    entangled: Entangled | None = None
    bidden: Bidden | None = None
    # A module's counters, each named after the module.
    tallies: dict[Id, int] = {}

    @property
    def goes_with(self) -> str | None:
        return self.keeper

    @property
    def dead(self) -> bool:
        return self.physical >= BOXES if self.profile.vehicle else self.physical > BOXES + self.profile.body

    @property
    def conscious(self) -> bool:
        return max(self.physical, self.stun) < BOXES

    @property
    def fighting(self) -> bool:
        return self.conscious and not (self.quit or self.profile.vehicle)

    @property
    def bleeding(self) -> bool:
        return self.physical >= BOXES and not (self.stabilised or self.dead)

    def arm(self, arm_id: str | None) -> Arm | None:
        return next((arm for arm in self.arms if arm.id == arm_id), None)


class Fired(Record, frozen=True):
    arm: Id
    mode: Mode
    rounds: Count


class Acting(Record, frozen=True, kw_only=True):
    """The action under way, and what is left of it."""

    unit: Id
    simple: Count = 2
    free: Count = 1
    released: bool = False
    # The kinds of order given so far.
    done: tuple[str, ...] = ()
    # A test has been made, so the gait can no longer change.
    committed: bool = False
    attacked: bool = False
    stopped: bool = False
    rough: bool = False
    sprint: Count = 0
    fired: tuple[Fired, ...] = ()
    # In the order attacked, with repeats.
    targets: tuple[Id, ...] = ()
    fumbled: tuple[Id, ...] = ()
    intercepted_by: tuple[Id, ...] = ()


class Hit(Record, frozen=True, kw_only=True):
    """Damage that has yet to be resisted."""

    victim: Id
    by: Id | None = None
    power: int
    level: Severity
    stun: bool = False
    # Armour and barriers, as they count against this hit.
    armour: int = 0
    # The successes that the resistance is set against. A melee blow is already staged up, and has none.
    successes: Count = 0
    # Pool dice that alone score more than this make it a clean miss.
    dodge: Count | None = None
    takes_pool: bool = True
    extra_dice: Count = 0
    # The target number of the knockdown test, if there is one.
    knockdown: int | None = None
    melee: bool = False
    shock: bool = False
    # A vehicle shrugs it off, whatever the successes (SR-VEH-16).
    harmless: bool = False
    rules: tuple[str, ...] = ()


class Wound(Record, frozen=True):
    """A hit at the level left after resistance."""

    hit: Hit
    level: Severity


class Progress(state.Progress, frozen=True, kw_only=True):
    # Where the turn is played: a key of `arenas.ARENAS`.
    arena: Id = "table"
    # 0 between turns.
    phase: Count = 0
    acting: Acting | None = None
    # Those who act at the same instant as the one acting, and the wounds that wait until they have (SR-INIT-5).
    together: tuple[Id, ...] = ()
    deferred: tuple[Wound, ...] = ()
    # Whom each who has declared in this phase will attack first, if anyone (SR-INIT-3).
    declared: dict[Id, Id | None] = {}


class Setup(state.Setup, frozen=True, kw_only=True):
    table: Tabletop
    terrain: dict[Id, Terrain]
    weapons: dict[Id, Weapon]
    ammunition: dict[Id, Ammunition]
    armour: dict[Id, Armour]
    gear: dict[Id, Gear]
    skills: dict[Id, Skill]
    baselines: dict[Id, Edge]
    zones: dict[Id, Metres] = {}
    visibility: tuple[Visibility, ...] = ()
    # The side that opens the fight from ambush, and whether there is a surprise test.
    ambushers: Id | None = None
    surprise: bool = False
    arena: Id = "table"
    chase: Chase | None = None
    turns: Annotated[int, Meta(ge=1, le=100)] = 10


Fight = Game[Setup, Progress, Unit]
Umpire = umpire.Umpire[Setup, Progress, Unit]
