"""The records of a Portable Wargame battle."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine import state
from app.engine.grid import Shape
from app.engine.state import Game, Id, Name, Prose, Record
from app.engine.umpire import Umpire as EngineUmpire

Quality = Literal["elite", "average", "poor"]
Role = Literal["troops", "gun", "machine_gun", "commander", "transport"]
Small = Annotated[int, Meta(ge=0, le=30)]
Strength = Annotated[int, Meta(ge=1, le=12)]
Extent = Annotated[int, Meta(ge=1, le=26)]


class UnitType(Record, frozen=True, kw_only=True):
    name: Name
    rule: str
    symbol: Id
    role: Role = "troops"
    sp: Strength
    sheet_sp: Strength | None = None
    move: Small
    range: Small = 0
    grape: Small = 0
    fire_dice: Annotated[int, Meta(ge=1, le=6)] = 1
    # The lowest close-combat roll on which it is not hit: enemy to its front, and to its flank or rear.
    safe: tuple[Small, Small]
    indirect: bool = False
    # The type that it becomes on mounting or dismounting.
    remount: Id | None = None
    traits: tuple[Id, ...] = ()

    @property
    def fights(self) -> bool:
        return self.role not in ("commander", "transport")

    @property
    def slot(self) -> str:
        """A square holds one unit of each slot (PW-GR-6)."""
        return self.role if self.role in ("commander", "transport") else "fighting"


class Terrain(Record, frozen=True, kw_only=True):
    name: Name
    rule: str | None = None
    text: Prose = ""
    looks: Id = "open"
    stops: bool = False
    impassable: bool = False
    cover: bool = False
    # Blocks sight, and a unit's fire out of it when its front square is the same (PW-AR-3).
    close: bool = False
    hill: bool = False
    wood: bool = False
    river: bool = False


class Board(Record, frozen=True, kw_only=True):
    shape: Shape = "square"
    columns: Extent
    rows: Extent
    terrain: dict[str, Id] = {}
    roads: tuple[str, ...] = ()
    labels: dict[str, Name] = {}


class TieBreak(Record, frozen=True, kw_only=True):
    """`side` wins if neither is exhausted; otherwise whoever holds more of the squares in `hold`."""

    side: Id | None = None
    hold: tuple[str, ...] = ()
    rule: str | None = None


class Setup(state.Setup, frozen=True, kw_only=True):
    board: Board
    types: dict[Id, UnitType]
    terrain: dict[Id, Terrain]
    turns: Annotated[int, Meta(ge=1, le=100)]
    first: Id | None = None
    tie_break: TieBreak = TieBreak()
    rules: tuple[str, ...] = ()

    @property
    def cards(self) -> bool:
        return self.options["activation"] == "cards"

    @property
    def cell_word(self) -> str:
        return self.board.shape

    def opponent(self, side: str) -> str:
        return next(each.id for each in self.sides if each.id != side)


class Unit(state.Unit, frozen=True, kw_only=True):
    """A lost unit stays on the books, with no square."""

    short: Name
    type: Id
    quality: Quality
    sp: Small
    full_sp: Strength
    at: str | None
    facing: str
    limbered: bool = False
    last_target: Id | None = None
    traits: tuple[Id, ...] = ()

    @property
    def square(self) -> str:
        if self.at is None:
            raise ValueError(f"{self.id} is not on the board")
        return self.at


class Activation(Record, frozen=True, kw_only=True):
    """What the unit now acting has done. It ends when the unit attacks or another is given an order."""

    unit: Id
    # From its starting square to where it stands, once it has moved or turned.
    path: tuple[str, ...] = ()
    # Whether the move left the 1 square of allowance that fire costs (PW-MV-1).
    may_fire: bool = True
    fired: bool = False
    may_move: bool = True


class Card(Record, frozen=True):
    side: Id
    units: int


class Progress(state.Progress, frozen=True, kw_only=True):
    phase: Literal["set_up", "artillery", "initiative", "first", "second", "card", "end"] = "set_up"
    side: Id | None = None
    # Activations left, where a die or a card limits them.
    left: int | None = None
    acted: tuple[Id, ...] = ()
    active: Activation | None = None
    # Turns or, with cards, numbered cards begun; and the one in which each side became exhausted.
    bound: int = 0
    exhausted: dict[Id, int] = {}
    discards: tuple[Card, ...] = ()
    # On a real table, where no square shows it: who has fallen back since the last close combat was joined.
    gave_ground: tuple[Id, ...] = ()


Battle = Game[Setup, Progress, Unit]
Umpire = EngineUmpire[Setup, Progress, Unit]
