"""A game as plain, frozen data. Everything here is stored, so names and meanings are a versioned format."""

from collections.abc import Callable
from typing import Annotated, Any, Generic, Literal, TypeVar, cast

from msgspec import Meta, Struct

# An audience says who may see something, and a viewer who is looking. Each is one of these or a side's id.
PUBLIC = "public"
REFEREE = "referee"

Id = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]*\Z", max_length=48)]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
Prose = Annotated[str, Meta(max_length=4000)]


def sees(viewer: str, audience: str) -> bool:
    return audience == PUBLIC or viewer in (REFEREE, audience)


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of stored data. Defaults are left out when stored, so a default never changes once released."""


class Side(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    briefing: Prose = ""


class Picture(Record, frozen=True, kw_only=True):
    """A map or photograph under the terrain. `at` is its south-west corner, and `width` is in the table's units."""

    # Its id on this site's shelf.
    id: Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?\Z")] = ""
    pixels: tuple[Annotated[int, Meta(ge=1, le=100_000)], Annotated[int, Meta(ge=1, le=100_000)]]
    at: tuple[Annotated[float, Meta(ge=-5000, le=5000)], Annotated[float, Meta(ge=-5000, le=5000)]] = (0.0, 0.0)
    width: Annotated[float, Meta(ge=1, le=5000)]

    @property
    def depth(self) -> float:
        return self.width * self.pixels[1] / self.pixels[0]


EffectKind = Literal["modify", "shift", "statistic", "forbid"]
Distance = Annotated[float, Meta(ge=0, le=5000)]


class Proviso(Record, frozen=True, kw_only=True):
    """One condition of a house rule: about the unit that it affects, or about the `other` that it acts on or faces."""

    of: Literal["unit", "other"] = "unit"
    kind: Literal["trait", "marker", "terrain", "circumstance"]
    value: Id
    negated: bool = False


class Effect(Record, frozen=True, kw_only=True):
    """`term` is a roll, a statistic or an action, of those that the game names."""

    kind: EffectKind
    term: Id
    amount: Annotated[int, Meta(ge=-12, le=12)] = 0


class HouseRule(Record, frozen=True, kw_only=True):
    """Its id is also its module's, and the kind of its marker. The effect applies when every condition holds."""

    id: Annotated[str, Meta(pattern=r"^hr-[a-z0-9][a-z0-9-]*\Z", max_length=48)]
    name: Name
    text: Annotated[str, Meta(max_length=1000)] = ""
    # The label of a marker that the referee can put on units.
    marker: Annotated[str, Meta(max_length=30)] = ""
    when: Annotated[tuple[Proviso, ...], Meta(max_length=8)] = ()
    # The range to the other unit, in the table's units. Both ends count.
    at_least: Distance | None = None
    at_most: Distance | None = None
    effect: Effect

    @property
    def cited_as(self) -> str:
        return self.id.upper()


class Setup(Record, frozen=True, kw_only=True):
    """What a game copies at its start, and only a referee changes. Each system adds its table and its data."""

    scenario: Id
    name: Name
    summary: Prose = ""
    teaching: bool = False
    sides: tuple[Side, ...]
    options: dict[str, str] = {}
    picture: Picture | None = None
    # What people answer in place of the server: real dice, and measurements on a real table.
    by_hand: tuple[Literal["dice", "measures"], ...] = ()
    # Each is on while its id is among the game's modules.
    house_rules: tuple[HouseRule, ...] = ()
    # The first value of each field that the referee has changed.
    as_laid: dict[str, Any] = {}

    @property
    def mapless(self) -> bool:
        """The battle is on a real table, and the places stored with its units mean nothing."""
        return "measures" in self.by_hand

    def side_name(self, side: str) -> str:
        """Of the referee too, who can be asked a question."""
        return "the referee" if side == REFEREE else next(each.name for each in self.sides if each.id == side)

    def army_of(self, side: str) -> int:
        """Its place among the sides, which gives its colour."""
        return [each.id for each in self.sides].index(side)


class Progress(Record, frozen=True, kw_only=True):
    """Where the sequence of play stands. Each system adds its phases and counters."""

    turn: Annotated[int, Meta(ge=0, le=100_000)] = 0


class Unit(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    side: Id
    seen_by: Id = PUBLIC

    @property
    def goes_with(self) -> str | None:
        """The unit whose seat also holds this one, as a squad's holds its detachment."""
        return None


class Marker(Record, frozen=True, kw_only=True):
    """A token on a unit or on a place. One that names a module leaves the table when that module is switched off."""

    id: Annotated[str, Meta(min_length=1, max_length=120)]
    kind: Id
    label: Name
    unit: Id | None = None
    at: str | None = None
    module: Id | None = None
    seen_by: Id = PUBLIC


class Packed(Record, frozen=True):
    """A step or a question by its stored name. It stays packed until needed, so a game loads even if one is unknown."""

    name: str
    args: dict[str, Any] = {}


class Frame(Record, frozen=True):
    """A step still to resolve, with the keyed answers that it has had so far."""

    step: Packed
    answers: dict[str, Any] = {}


class Asked(Record, frozen=True):
    """An open question. Everyone may know `side` and `task`; the rest is for that side alone."""

    side: Id
    task: str
    key: str = ""
    question: Packed | None = None


class Flow(Record, frozen=True):
    stack: tuple[Frame, ...] = ()
    asked: tuple[Asked, ...] = ()
    # Only in the view of a seat that shares its side, and never stored: the units that its team-mates hold.
    off_limits: frozenset[str] = frozenset()


class Result(Record, frozen=True):
    winner: Id | None
    text: str


S = TypeVar("S", bound=Setup)
P = TypeVar("P", bound=Progress)
U = TypeVar("U", bound=Unit)
T = TypeVar("T")


class Game(Struct, Generic[S, P, U], frozen=True, kw_only=True, dict=True):
    """Units and markers are kept in order of id, so play does not depend on where a game was loaded from."""

    setup: S
    progress: P
    modules: dict[str, dict[str, str]] = {}
    units: dict[str, U] = {}
    markers: dict[str, Marker] = {}
    flow: Flow = Flow()
    result: Result | None = None

    def derived(self, make: Callable[[Any], T]) -> T:
        """`make(self)`, worked out once: the game is frozen, so an index of it never goes stale."""
        memo: dict[Any, Any] = self.__dict__.setdefault("derived_values", {})
        if make not in memo:
            memo[make] = make(self)
        return cast(T, memo[make])

    def may_order(self, unit_id: str | None) -> bool:
        """False for a team-mate's unit. Whatever lists units for a page or the computer to order asks this."""
        return unit_id not in self.flow.off_limits

    def asked_of(self, side: str | None) -> Asked | None:
        return next((asked for asked in self.flow.asked if asked.side == side), None)


AnyGame = Game[Any, Any, Any]
