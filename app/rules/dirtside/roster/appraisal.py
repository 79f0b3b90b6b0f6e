"""What a force costs, and the limits that it breaks."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from app.engine.forces import Appraisal, Entry, Fault, Stat, faults_of
from app.engine.state import Side
from app.engine.table.terrain import Tabletop
from app.rules.dirtside import designs, points
from app.rules.dirtside.artillery.ammunition import HELD
from app.rules.dirtside.points import Line
from app.rules.dirtside.roster.rows import Army, design_of, own_design, placed_units
from app.rules.dirtside.scenario import Force, Placed, Scenario, lay_out
from app.rules.dirtside.validation import MOST_ELEMENTS, validate

MOST_UNITS, MOST_GROUPS, MOST_SPARES = 40, 20, 12
# Large enough for the longest unit in line or in column.
_PARADE_GROUND = Tabletop(width=1000, depth=1000)


def price_of(army: Army, group: Entry) -> designs.Appraisal:
    """Of one element."""
    if design := design_of(army, group):
        return designs.appraise(army.data, design, {*army.force.modules, *filter(None, [design.module])})
    return designs.appraise_team(
        army.data, group["type"], group["role"], group["cavalry"], group["guidance"] or "basic"
    )


def ammunition_lines(army: Army, unit: Entry) -> list[Line]:
    built = ((design_of(army, group), group["count"]) for group in army.parts(unit, "elements"))
    guns = [design.artillery for design, count in built if design and design.artillery for _ in range(count)]
    rounds = (*unit["ammunition"], *unit["spares"]) if guns else ()
    return [points.ammunition_line(army.data, each, guns[0], len(guns)) for each in rounds]


def points_of(army: Army, unit: Entry) -> int:
    elements = sum(group["count"] * price_of(army, group).points for group in army.parts(unit, "elements"))
    return int(elements + points.total(ammunition_lines(army, unit)))


def appraise(army: Army) -> Appraisal:
    units, groups = army.rows("units"), army.rows("elements")
    count, vehicles = (
        sum(each["count"] for each in groups),
        sum(each["count"] for each in groups if design_of(army, each)),
    )
    totals = (Stat("Units", str(len(units))), Stat("Vehicles", str(vehicles)), Stat("Teams", str(count - vehicles)))
    faults = [
        *_force_faults(army, count),
        *(each for design in army.rows("designs") for each in _design_faults(army, design)),
    ]
    own = army.ids("designs", taken=army.data.vehicles)
    unbuildable = {
        each.name for each in army.rows("designs") if not designs.appraise(army.data, own_design(army, each)).lines
    }
    for unit, placed in zip(units, placed_units(army, (), own), strict=True):
        found = list(_unit_faults(army, unit))
        is_sound = all(each.warning for each in found) and not any(
            each["type"] in unbuildable for each in army.parts(unit, "elements")
        )
        faults += [
            *found,
            *(faults_of(partial(_parade, army, placed, own), unit) if is_sound and count <= MOST_ELEMENTS else ()),
        ]
    return Appraisal(points=sum(points_of(army, unit) for unit in units), totals=totals, faults=tuple(faults))


def _force_faults(army: Army, elements: int) -> Iterator[Fault]:
    units = army.rows("units")
    if not units:
        yield Fault("A force needs at least one unit. Add one.", "DS-UNIT-1")
    elif not any(unit["command"] for unit in units):
        yield Fault("No unit is the command unit, so none can be rallied.", "DS-CONF-7", warning=True)
    if len(units) > MOST_UNITS or elements > MOST_ELEMENTS // 2:
        yield Fault(f"A force has at most {MOST_UNITS} units and {MOST_ELEMENTS // 2} elements.")


def _design_faults(army: Army, entry: Entry) -> Iterator[Fault]:
    design = own_design(army, entry)
    for each in designs.appraise(army.data, design, army.force.modules).faults:
        yield entry.fault(f"{entry.name}: {each.text}", each.rule, warning=each.warning)
    if (mobility := army.data.mobility[design.mobility]).module not in (None, *army.force.modules):
        yield entry.fault(f"{mobility.name} needs the {mobility.module} module. Switch it on.", None, "mobility")


def _unit_faults(army: Army, unit: Entry) -> Iterator[Fault]:
    groups = army.parts(unit, "elements")
    if not 0 < len(groups) <= MOST_GROUPS:
        yield unit.fault(f"{unit.name} needs from 1 to {MOST_GROUPS} groups of elements.", "DS-UNIT-1")
    for column, most in (("ammunition", HELD), ("spares", MOST_SPARES)):
        if len(unit[column]) > most:
            yield unit.fault(f"{unit.name} can hold {most} of those markers at most.", "DS-ART-6", column)
    built = [design_of(army, group) for group in groups]
    flies_in = any(design and army.data.mobility[design.mobility].kind == "aerospace" for design in built)
    if unit["off_table"] and not (flies_in or any(design and design.artillery for design in built)):
        yield unit.fault(
            f"Only a battery or an aerospace craft stays off the table, and {unit.name} is neither.",
            "DS-ART-1",
            "off_table",
        )
    for group, design in zip(groups, built, strict=True):
        if design is None:
            yield from (
                group.fault(f"{unit.name}: {each.text}", each.rule, "role") for each in price_of(army, group).faults
            )
        elif design.module not in (None, *army.force.modules):
            yield group.fault(
                f"The {design.name} needs the {design.module} module. Switch it on.", None, "type", warning=True
            )


def _parade(army: Army, placed: Placed, own: dict[str, str]) -> None:
    """Lay the unit out alone, so that the table's own checks judge it."""
    unit = replace(placed, at=placed.at and (500, 500))
    scenario = Scenario(
        id="parade",
        name="Parade",
        sides=(Side(id="own", name="Own"), Side(id="other", name="Other")),
        table=_PARADE_GROUND,
        defender="own",
        forces={"own": Force(baseline="south", units=(unit,)), "other": Force(baseline="north", units=())},
        vehicles={
            own[each.name]: own_design(army, each)
            for each in army.rows("designs")
            if any(own[each.name] == group.design for group in unit.elements)
        },
    )
    validate(lay_out(scenario, army.data, army.options))
