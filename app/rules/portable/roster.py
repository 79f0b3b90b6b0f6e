"""Building an army."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import get_args

from msgspec.structs import replace

from app.engine.columns import Column, Row, Table, id_column, name_column, named, trait_cells, traits_column, words
from app.engine.errors import Refusal
from app.engine.forces import Appraisal, Card, Entry, Fault, Muster, ReadyMade, Roster, Stat, Track, names_for
from app.rules.portable.drawing_up import draw_up
from app.rules.portable.scenario import Data, Placed, Scenario
from app.rules.portable.state import Quality, UnitType
from app.rules.portable.validation import MOST_UNITS, SMALLEST_BOARD

Army = Muster[Data]
WIDEST_BOARD = 26


def _tables(data: Data) -> tuple[Table, ...]:
    columns = (
        name_column(aliases=("unit", "regiment")),
        Column("type", "Type", "one", required=True, choices=named(data.units), aliases=("troop type", "arm")),
        Column(
            "quality", "Quality", "one", "average", choices=words(get_args(Quality)), rule="PW-UN-9", aliases=("grade",)
        ),
        Column("short", "Short name", help="For its counter, if the name is long.", aliases=("label",)),
        Column("limbered", "Starts limbered", "flag", group="More", rule="PW-MV-6", help="A gun, with a transport."),
        traits_column(),
        id_column(),
    )
    return (Table(id="units", name="Units", one="unit", columns=columns, fielded=True),)


def _ready_made(data: Data, _: Mapping[str, Table]) -> Iterator[ReadyMade]:
    for key, kind in data.units.items():
        text = f"{kind.sp} SP, moves {kind.move}" + f", range {kind.range}" * bool(kind.range)
        yield ReadyMade(key, kind.name, "units", {"units": [{"name": kind.name, "type": key}]}, text)


def type_of(army: Army, unit: Entry) -> UnitType:
    return army.data.units[unit["type"]]


def _appraise(army: Army) -> Appraisal:
    units = army.rows("units")
    strength = sum(type_of(army, unit).sp for unit in units)
    width = max(SMALLEST_BOARD, ceil(2 * len(units) / 3))
    totals = (
        Stat("Units", str(len(units))),
        Stat("Strength points", str(strength), "PW-UN-2"),
        Stat("Exhausted after losing", f"{ceil(strength / 3)} SP", "PW-EX-2", f"{strength} / 3, rounded up"),
        Stat("Narrowest board", f"{width} squares", "PW-GR-1", "3 units for every 2 squares of its edge"),
    )
    return Appraisal(totals=totals, faults=tuple(_faults(army, width)))


def _faults(army: Army, width: int) -> Iterator[Fault]:
    units = army.rows("units")
    if not any(type_of(army, unit).fights for unit in units):
        yield Fault("An army with no fighting unit has lost already. Add foot, horse or a gun.", "PW-EX-4")
    if len(units) > MOST_UNITS // 2:
        yield Fault(f"An army has at most {MOST_UNITS // 2} units.")
    elif width > WIDEST_BOARD:
        yield Fault(
            "No board is wide enough for this as a pick-up army. It suits a real battle.", "PW-GR-1", warning=True
        )
    teams = sum(type_of(army, unit).role == "transport" for unit in units)
    spare = teams
    for unit in units:
        kind = type_of(army, unit)
        spare -= unit["limbered"] and kind.role == "gun"
        if unit["limbered"] and kind.role != "gun":
            yield unit.fault(f"{unit.name} is not a gun, so it cannot be limbered.", "PW-MV-6", "limbered")
        elif unit["limbered"] and spare < 0:
            yield unit.fault(f"{unit.name} needs a transport of its own to start limbered.", "PW-MV-6", "limbered")
        elif kind.role == "gun" and not (kind.move or teams):
            yield unit.fault(f"{unit.name} cannot move, as the army has no transport.", kind.rule, "type", warning=True)


def _cards(army: Army) -> Iterator[Card]:
    for unit in army.rows("units"):
        kind = type_of(army, unit)
        stats = [Stat("SP", str(kind.sp), kind.rule), Stat("Move", str(kind.move or "Towed"), kind.rule)]
        stats += [Stat("Range", str(kind.range), kind.rule)] * bool(kind.range)
        stats += [Stat("Grape", str(kind.grape), kind.rule)] * bool(kind.grape)
        stats += [Stat("Fire dice", str(kind.fire_dice), kind.rule)] * (kind.fire_dice > 1)
        stats += [
            Stat(f"Safe, {side}", f"{roll}+", kind.rule)
            for side, roll in zip(("front", "flank"), kind.safe, strict=True)
        ]
        subtitle = f"{unit.label('quality')} {kind.name.lower()}" + ", limbered" * unit["limbered"]
        yield unit.card(subtitle, stats=tuple(stats), tracks=(Track("Strength", ("",) * kind.sp),))


def placed_units(army: Army, taken: set[str]) -> list[Placed]:
    """They have no squares yet."""
    ids = army.ids("units", taken=taken)
    return [
        unit.record(Placed, id=ids[unit.name], short=unit["short"] or None, at="", traits=unit.traits)
        for unit in army.rows("units")
    ]


def _enlist(army: Army, scenario: Scenario, side: str) -> Scenario:
    if side not in scenario.forces:
        raise Refusal("Say which way that side faces before giving it an army.")
    taken = {unit.id for key, force in scenario.forces.items() if key != side for unit in force.units}
    units = draw_up(scenario, army.data, side, placed_units(army, taken))
    return replace(scenario, forces=scenario.forces | {side: replace(scenario.forces[side], units=units)})


def _rows_of(scenario: Scenario, side: str, _: Data, tables: Mapping[str, Table]) -> dict[str, list[Row]]:
    units = scenario.forces[side].units if side in scenario.forces else ()
    names = names_for((unit.id, unit.name) for unit in units)
    rows = [
        {key: getattr(unit, key) for key in ("id", "type", "quality", "short", "limbered")}
        | {"name": names[unit.id], **trait_cells(tables["units"], unit.traits)}
        for unit in units
    ]
    return {"units": rows}


ROSTER = Roster(
    tables=_tables, ready_made=_ready_made, appraise=_appraise, cards=_cards, enlist=_enlist, rows_of=_rows_of
)
