"""What a game declares so that its units can serve from battle to battle. A roster's units are known by name."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic

from msgspec import Meta

from app.engine.forces import D, Force, Muster
from app.engine.state import AnyGame, Record

Rate = Annotated[int, Meta(ge=0, le=1_000_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Rates(Record, frozen=True, kw_only=True):
    """A campaign's own arithmetic. Supply pays for replacements, at each part's price."""

    # The most that a side may bring to one battle, and the share of that for ground which no army covers.
    limit: Annotated[int, Meta(ge=1, le=1_000_000)]
    garrison: Percent = 60
    starting_supply: Rate
    # Each round: for every faction, and for each point of worth of its ground.
    income: Rate
    ground_income: Rate
    victory_pay: Rate
    # The share of a battle's losses that are only stragglers, and count as wounded.
    stragglers: Percent = 0
    # The share of the wounded that comes back for each round in which a unit does not fight, rounded up.
    healing: Percent = 50
    battle_experience: Rate = 1
    victory_experience: Rate = 1
    # Experience for each step up in quality. At 0 there are none.
    promotion: Rate = 5
    win_points: Rate = 3
    draw_points: Rate = 1
    ground_points: Rate = 1


class Part(Record, frozen=True, kw_only=True):
    """What a unit loses one at a time: its strength points, its riflemen, its tanks, its boxes of damage."""

    id: str
    name: str
    full: int
    # In supply, to replace one.
    price: int = 1


class Condition(Record, frozen=True, kw_only=True):
    """How a unit differs from its row in the roster. The lost and the wounded are counted apart, by part."""

    lost: dict[str, int] = {}
    wounded: dict[str, int] = {}
    promotions: int = 0

    def missing(self, part: Part) -> int:
        return min(part.full, self.lost.get(part.id, 0) + self.wounded.get(part.id, 0))


class Serving(Record, frozen=True, kw_only=True):
    """A unit of a roster, as it now is."""

    name: str
    # Such as "Elite horse", promotions included.
    kind: str
    parts: tuple[Part, ...]
    # What it counts toward a battle's limit.
    value: int
    # Whether enough is left of it to take the field.
    fit: bool
    # False for what cannot be a force by itself, such as a wagon, a horse or a dummy.
    fights: bool = True
    # False for what gains nothing by experience.
    learns: bool = True
    # Dead, although not all its parts are lost. Like a unit that is wiped out, its replacement has no experience.
    dead: bool = False


class Casualties(Record, frozen=True, kw_only=True):
    """What one battle cost one unit, by part. It leaves out what the unit was already short of."""

    lost: dict[str, int] = {}
    wounded: dict[str, int] = {}
    # For its service record, such as "routed".
    fate: str = ""


class Scar(Record, frozen=True, kw_only=True):
    """Damage that a table keeps. Only its game reads `kind` and `details`."""

    kind: str
    text: str
    details: dict[str, Any] = {}


@dataclass(frozen=True)
class Fielded(Generic[D]):
    """One side of a battle: its whole roster, the condition of the units that it brings, and their ids on the table."""

    roster: Muster[D]
    side: str
    units: Mapping[str, Condition]
    # A unit for which the table had no place has none.
    ids: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Campaigning(Generic[D]):
    """All are pure."""

    # What a battle's limit is counted in, and what this game calls supply.
    limit_in: str
    supply_in: str
    rates: Rates
    # The scenarios that a new campaign's territories take in turn. Any roster can fight on them.
    tables: tuple[str, ...]
    # (roster, conditions) to every unit that takes the field, in order. A unit with no condition is fresh.
    serving: Callable[[Muster[D], Mapping[str, Condition]], Iterable[Serving]]
    # (roster, the units picked) to a force of those alone, promoted and depleted, and with no reference to the rest.
    force: Callable[[Muster[D], Mapping[str, Condition]], Force]
    # (scenario with that force enlisted, side) to the scenario with whatever a force cannot say, such as wounds.
    weaken: Callable[[Any, Fielded[D]], Any] = lambda scenario, fielded: scenario
    # (the whole finished game, side) to what it cost, by unit.
    casualties: Callable[[AnyGame, Fielded[D]], Mapping[str, Casualties]]
    # (the whole finished game, the scars that it began with) to all that the table has now.
    scars: Callable[[AnyGame, tuple[Scar, ...]], Iterable[Scar]] = lambda game, before: before
    # (scars, hours gone by) to what has become of them.
    weather: Callable[[tuple[Scar, ...], int], Iterable[Scar]] = lambda scars, hours: scars
    # (scenario, data, scars) to the scenario with them on its table. It comes before any force is enlisted.
    scarred: Callable[[Any, D, tuple[Scar, ...]], Any] = lambda scenario, data, scars: scenario
    # (scenario) to the id of the side that attacks.
    attacker: Callable[[Any], str] = lambda scenario: str(scenario.sides[0].id)


def promoted(ladder: tuple[str, ...], quality: str, promotions: int) -> str:
    """`ladder` runs from the worst quality to the best."""
    return ladder[min(len(ladder) - 1, ladder.index(quality) + promotions)]
