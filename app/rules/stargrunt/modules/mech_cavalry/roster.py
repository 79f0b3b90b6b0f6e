"""Giving a squad its machines when the force is built (MC-1 to MC-4)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace as amend

from msgspec.structs import replace

from app.engine import forces
from app.engine.columns import Column, Row, Table, capital
from app.engine.forces import Appraisal, Block, Card, Entry, Fault, ReadyMade, Stat
from app.engine.options import choices
from app.rules.stargrunt.hooks import FIGURE_PRICE
from app.rules.stargrunt.modules.mech_cavalry.machines import MODULE_ID, NAMES, OBSERVER
from app.rules.stargrunt.modules.mech_cavalry.set_up import FITTINGS, FUEL_BURNERS, POWERS, PREFIX, USUAL_SIZE
from app.rules.stargrunt.roster.rows import Platoon, figures_of, ready_unit
from app.rules.stargrunt.roster.tables import is_on_foot
from app.rules.stargrunt.scenario import Data

_GROUP = "Machines"
_POWERS = {"hmt": "Turbine", "fgp": "Fusion", "cfe": "Chemical fuel"}


def _fitting_name(data: Data, fitting: str) -> str:
    end, _, weapon = fitting.partition("-")
    return "Observer gear" if fitting == OBSERVER else f"{end.capitalize()} {data.weapons[weapon].name}"


def _tables(tables: tuple[Table, ...], _: None, data: Data) -> tuple[Table, ...]:
    machines = choices({key: capital(name) for key, name in NAMES.items()})
    fittings = choices({each: _fitting_name(data, each) for each in FITTINGS})
    shared = (
        Column("machine", "Machine", "one", choices=machines, aliases=("mcv", "bike"), rule="MC-1", trait=PREFIX),
        Column(
            "power",
            "Engine",
            "one",
            choices=choices(_POWERS),
            help="A turbine if left blank.",
            rule="MC-3",
            trait=PREFIX,
        ),
    )
    mounted = Column("mounted", "Starts mounted", "flag", rule="MC-11", trait=f"{PREFIX}mounted")
    fitting = Column("fitting", "Machine carries", "one", choices=fittings, rule="MC-2", trait=PREFIX)
    added = {
        "units": [amend(each, group=_GROUP, applies=is_on_foot) for each in (*shared, mounted)],
        "figures": [amend(each, group="More") for each in (fitting, *shared)],
    }
    return forces.with_columns(tables, MODULE_ID, added)


def _ready_made(made: tuple[ReadyMade, ...], _: None, __: Data) -> tuple[ReadyMade, ...]:
    armed: list[Row] = [{"count": 2, "fitting": "forward-saw"}, {}]
    spotting: list[Row] = [{"count": 2}, {"fitting": OBSERVER}]
    return (
        *made,
        ready_unit(
            "grav-bikes", "Grav bikes", "3 riders, with 2 fixed SAWs", armed, MODULE_ID, machine="grav", mounted=True
        ),
        ready_unit(
            "bike-scouts",
            "Motorcycle scouts",
            "3 riders, with observer gear",
            spotting,
            MODULE_ID,
            machine="wheeled",
            power="cfe",
            mounted=True,
        ),
    )


def _machines(platoon: Platoon, unit: Entry) -> list[tuple[str, str, str]]:
    """Each figure's mobility, power and fitting. Its own traits come before its unit's."""

    def first(traits: tuple[str, ...], *among: str) -> str:
        return next((each for trait in traits for each in among if trait == PREFIX + each), "")

    owned = ((*figure.traits, *unit.traits) for figure in figures_of(platoon, unit))
    return [(first(each, *NAMES), first(each, *POWERS), first(each, *FITTINGS)) for each in owned]


def _faults(platoon: Platoon, unit: Entry) -> Iterator[Fault]:
    machines, name = _machines(platoon, unit), unit.name
    goings = [going for going, _, _ in machines if going]
    if goings and (unit["aboard"] or not is_on_foot(unit.cells)):
        yield unit.fault(f"{name} cannot have machines, which are for infantry on their own feet.", "MC-1", "machine")
    if any(fitting and not going for going, _, fitting in machines):
        yield unit.fault(f"{name} has a fitting with no machine to carry it. Choose a machine.", "MC-2", "machine")
    if any(power == "cfe" and going not in ("", *FUEL_BURNERS) for going, power, _ in machines):
        yield unit.fault(f"Only wheels and tracks run on fuel. Give {name} turbines or fusion.", "MC-3", "power")
    elif unit["hidden"] and any(power == "cfe" and going for going, power, _ in machines):
        yield unit.fault(f"{name} has fuel engines, and is too loud to start hidden.", "MC-3", "hidden", warning=True)
    if unit["mounted"] and (len(goings) < len(machines) or len(set(goings)) > 1):
        yield unit.fault(f"{name} starts mounted only if all of it has machines of one kind.", "MC-11", "mounted")
    if len(goings) > USUAL_SIZE:
        yield unit.fault(f"{name} has more than the usual {USUAL_SIZE} riders.", "MC-4", warning=True)


def _appraisal(appraisal: Appraisal, _: None, platoon: Platoon) -> Appraisal:
    units = platoon.rows("units")
    count = sum(bool(going) for unit in units for going, _, _ in _machines(platoon, unit))
    faults = (fault for unit in units for fault in _faults(platoon, unit))
    return replace(
        appraisal, totals=(*appraisal.totals, Stat("Machines", str(count))), faults=(*appraisal.faults, *faults)
    )


def _with_machines(platoon: Platoon, card: Card) -> Card:
    counts = Counter(each for each in _machines(platoon, platoon.rows("units")[card.row]) if each[0])
    lines = tuple(
        (f"{count} × {NAMES[going]}", _POWERS[power or "hmt"], _fitting_name(platoon.data, fitting) if fitting else "")
        for (going, power, fitting), count in counts.items()
    )
    return (
        replace(card, blocks=(*card.blocks, Block("Machines", ("Machine", "Engine", "Carries"), lines)))
        if lines
        else card
    )


def _cards(cards: tuple[Card, ...], _: None, platoon: Platoon) -> tuple[Card, ...]:
    return tuple(_with_machines(platoon, card) if card.table == "units" else card for card in cards)


def _figure_price(price: int, _: None, traits: tuple[str, ...]) -> int:
    """A rider is lost and replaced together with his machine, so a squad can always start mounted."""
    return price + any(PREFIX + going in traits for going in NAMES)


HOOKS = (
    FIGURE_PRICE.filled_by(_figure_price),
    forces.TABLES.filled_by(_tables),
    forces.READY_MADE.filled_by(_ready_made),
    forces.APPRAISAL.filled_by(_appraisal),
    forces.CARDS.filled_by(_cards),
)
