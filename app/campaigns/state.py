"""A campaign as plain, frozen data: what is in hand. What has happened is in the ledger. All of it is stored."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine.campaigning import Casualties, Condition, Rates, Scar
from app.engine.forces import Force
from app.engine.state import Record

FORMAT = 1
MAP_WIDTH, MAP_DEPTH = 1000, 680

Kind = Literal["map", "league"]
# While a round is `closing`, the computer is finishing its battles.
Phase = Literal["planning", "orders", "battles", "closing", "ended"]
OrderKind = Literal["attack", "hold", "move", "refit"]
# To `withdraw` is to give the battle up unfought.
Way = Literal["online", "table", "computer", "entered", "withdraw"]
Overdue = Literal["computer", "carry"]
Hours = Annotated[int, Meta(ge=0, le=24 * 90)]


class Terms(Record, frozen=True, kw_only=True):
    """The organiser's settings. A time of 0 is no deadline."""

    rates: Rates
    rounds: Annotated[int, Meta(ge=1, le=100)] = 8
    order_hours: Hours = 72
    battle_hours: Hours = 14 * 24
    # For each move of an online battle, after which the computer makes it.
    move_hours: Annotated[int, Meta(ge=0, le=24 * 14)] = 0
    overdue: Overdue = "computer"
    # How much time a round stands for, by which a weakened bridge's timer runs down.
    hours_a_round: Hours = 24
    rule_set: str = ""


class Faction(Record, frozen=True, kw_only=True):
    id: str
    name: str
    colour: int
    # As it first mustered. Without one it fights with each scenario's own forces, and carries nothing over.
    roster: Force | None = None
    # Where its army stands.
    at: str | None = None
    retired: bool = False
    # Every account that has commanded it, and so has seen its secrets.
    known_to: tuple[str, ...] = ()


class Territory(Record, frozen=True, kw_only=True):
    id: str
    name: str
    x: int
    y: int
    links: tuple[str, ...] = ()
    table: str = ""
    worth: int = 1
    # Until the campaign starts. From then on the ledger says.
    first_owner: str | None = None


class Order(Record, frozen=True):
    kind: OrderKind
    to: str | None = None
    # For a refit: the units to spend on, or none for all.
    units: tuple[str, ...] = ()


class Contingent(Record, frozen=True, kw_only=True):
    """One faction's part in a battle."""

    faction: str
    # The share of the campaign's limit that it may bring, in percent.
    share: int = 100
    # The territory that it takes by winning.
    prize: str | None = None
    way: Way | None = None
    # Its secret, until the battle is over.
    units: dict[str, Condition] = {}
    ids: dict[str, str] = {}
    side: str = ""


class Sheet(Record, frozen=True, kw_only=True):
    """A battle's aftermath, as it is reviewed."""

    winner: str | None
    # By faction and unit.
    losses: dict[str, dict[str, Casualties]] = {}
    text: str = ""
    # None leaves the table as it was.
    scars: tuple[Scar, ...] | None = None
    # The faction that entered it, whose opponent must confirm it. None for the umpire's own.
    by: str | None = None


class Battle(Record, frozen=True, kw_only=True):
    number: int
    round: int
    name: str
    territory: str | None = None
    table: str = ""
    # The attacker first.
    sides: tuple[Contingent, Contingent]
    # How it is being fought, once that is agreed.
    way: Way | None = None
    game_id: str | None = None
    entered: Sheet | None = None
    # The stamp of the umpire's sheet that it amends, if there was a game.
    amends: str = ""
    filed: Sheet | None = None
    # What a correction must undo: the rates that it was filed at, and the territory taken, with its last owner.
    rates: Rates | None = None
    took: tuple[str, str | None] | None = None
    called_off: bool = False

    @property
    def is_open(self) -> bool:
        return self.filed is None and not self.called_off

    def side_of(self, faction: str | None) -> Contingent | None:
        return next((side for side in self.sides if side.faction == faction), None)

    def against(self, faction: str) -> Contingent:
        return next(side for side in self.sides if side.faction != faction)


class Campaign(Record, frozen=True, kw_only=True):
    name: str
    about: str = ""
    kind: Kind
    # One of Sandtable's games or, if that is blank, any other by its name.
    game: str = ""
    other_game: str = ""
    terms: Terms
    factions: dict[str, Faction] = {}
    territories: dict[str, Territory] = {}
    # The name of each scenario in use, by id, and those that a league takes in turn.
    table_names: dict[str, str] = {}
    tables: tuple[str, ...] = ()
    round: int = 0
    phase: Phase = "planning"
    # In seconds since 1970.
    deadline: int | None = None
    remind_at: int | None = None
    # By faction, and each one's secret until all are revealed.
    orders: dict[str, Order] = {}
    battles: tuple[Battle, ...] = ()

    @property
    def active(self) -> list[Faction]:
        return [faction for faction in self.factions.values() if not faction.retired]

    @property
    def open_battles(self) -> list[Battle]:
        return [battle for battle in self.battles if battle.is_open]
