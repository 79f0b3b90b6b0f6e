"""An army from battle to battle: strength points stay lost, and experience raises quality."""

from collections.abc import Iterator, Mapping
from typing import get_args

from msgspec.structs import replace

from app.engine.campaigning import Campaigning, Casualties, Condition, Fielded, Part, Rates, Serving, promoted
from app.engine.forces import Entry, Force
from app.rules.portable.roster import Army, type_of
from app.rules.portable.scenario import Data, Scenario
from app.rules.portable.state import Battle, Quality, Role

SP = "sp"
_LADDER = get_args(Quality)[::-1]
_PRICES: dict[Role, int] = {"troops": 1, "transport": 1, "gun": 2, "machine_gun": 2, "commander": 3}


def _strength(army: Army, unit: Entry) -> Part:
    """As the type has it. An option that changes SP does so for one battle, and never in the roster."""
    kind = type_of(army, unit)
    return Part(id=SP, name="Strength points", full=kind.sp, price=_PRICES[kind.role])


def _left(army: Army, unit: Entry, condition: Condition) -> int:
    strength = _strength(army, unit)
    return strength.full - condition.missing(strength)


def _quality(army: Army, unit: Entry, condition: Condition) -> str:
    return promoted(_LADDER, unit["quality"], condition.promotions * type_of(army, unit).fights)


def _serving(army: Army, conditions: Mapping[str, Condition]) -> Iterator[Serving]:
    for unit in army.rows("units"):
        kind, condition = type_of(army, unit), conditions.get(unit.name, Condition())
        left = _left(army, unit, condition)
        yield Serving(
            name=unit.name,
            kind=f"{_quality(army, unit, condition).capitalize()} {kind.name.lower()}" if kind.fights else kind.name,
            parts=(_strength(army, unit),),
            value=left,
            fit=left > 0,
            fights=kind.fights,
            learns=kind.fights,
        )


def _force(army: Army, picked: Mapping[str, Condition]) -> Force:
    units = [unit for unit in army.rows("units") if unit.name in picked]
    teams = sum(type_of(army, unit).role == "transport" for unit in units)
    towed = [unit.name for unit in units if unit["limbered"]][:teams]
    rows = tuple(
        unit.cells | {"quality": _quality(army, unit, picked[unit.name]), "limbered": unit.name in towed}
        for unit in units
    )
    return replace(army.force, tables={"units": rows})


def _weaken(scenario: Scenario, fielded: Fielded[Data]) -> Scenario:
    army, force = fielded.roster, scenario.forces[fielded.side]
    short = {
        fielded.ids[unit.name]: fielded.units[unit.name].missing(_strength(army, unit))
        for unit in army.rows("units")
        if unit.name in fielded.ids
    }
    units = tuple(replace(unit, under_strength=short[unit.id]) for unit in force.units)
    # The campaign's limit takes the place of PW-GR-1's, which would turn away an army of many small remnants.
    return replace(scenario, forces=scenario.forces | {fielded.side: replace(force, units=units)}, pick_up=False)


def _casualties(game: Battle, fielded: Fielded[Data]) -> dict[str, Casualties]:
    costs = {}
    for entry in fielded.roster.rows("units"):
        if (unit := game.units.get(fielded.ids.get(entry.name, ""))) is None:
            continue
        left = _left(fielded.roster, entry, fielded.units[entry.name])
        # Whatever the options gave it, a unit is wiped out in the roster just when it is on the board.
        lost = min(unit.full_sp - unit.sp, left - 1) if unit.sp else left
        gone = "fell" if type_of(fielded.roster, entry).role == "commander" else "destroyed"
        costs[entry.name] = Casualties(lost={SP: lost} if lost else {}, fate="" if unit.sp else gone)
    return costs


def _attacker(scenario: Scenario) -> str:
    """A side that wins by holding the field is the defender."""
    return next(side.id for side in scenario.sides if side.id != scenario.tie_break.side)


CAMPAIGNING = Campaigning(
    tables=("the-crossing", "marston-moor"),
    limit_in="strength points",
    supply_in="recruits",
    rates=Rates(limit=30, starting_supply=4, income=1, ground_income=1, victory_pay=2, stragglers=50),
    serving=_serving,
    force=_force,
    weaken=_weaken,
    casualties=_casualties,
    attacker=_attacker,
)
