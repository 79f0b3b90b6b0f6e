"""A force's rows as the records of a scenario, and back."""

from collections.abc import Iterable, Iterator, Mapping

from app.engine.columns import Row, Table, trait_cells
from app.engine.forces import Entry, Muster, ReadyMade, cells_of, names_for
from app.rules.dirtside import designs
from app.rules.dirtside.artillery.ammunition import STANDARD_LOAD
from app.rules.dirtside.equipment import Data, Design, Mount
from app.rules.dirtside.roster.tables import NO_LOAD, stock_designs
from app.rules.dirtside.scenario import Group, Placed, Scenario

Army = Muster[Data]
RESERVED = ("marker-", "objective-", "dummy-", "neutral-")
# Elements are numbered after their unit, and a unit has at most 20 groups of 20.
_MOST_IN_A_UNIT = 400


def _mount(data: Data, entry: Entry) -> Mount:
    """A gun with no class is of the smallest that is made."""
    made = (size for size in range(1, 6) if Mount(weapon=entry["weapon"], size=size).ranged_as in data.ranges["land"])
    return entry.record(Mount, size=entry["size"] or next(made, 0))


def own_design(army: Army, design: Entry) -> Design:
    weapons = tuple(_mount(army.data, each) for each in army.parts(design, "mounts"))
    return design.record(Design, traits=design.traits, weapons=weapons)


def design_of(army: Army, group: Entry) -> Design | None:
    own = army.referred(group, "type")
    return (
        own_design(army, own)
        if own
        else None
        if group["type"] in army.data.troops
        else army.data.vehicles[group["type"]]
    )


def flies_in(data: Data, design: Design | None) -> bool:
    return design is not None and data.mobility[design.mobility].kind == "aerospace"


def _group(army: Army, group: Entry, own: Mapping[str, str]) -> Group:
    loads = tuple(each for each in group["loads"] if each != NO_LOAD) if group["loads"] else None
    kind = {"design" if design_of(army, group) else "troops": own.get(group["type"], group["type"])}
    return group.record(Group, traits=group.traits, loads=loads, **kind)


def placed_units(army: Army, taken: Iterable[str], own: Mapping[str, str] = {}) -> list[Placed]:
    """Those on the table have no real places yet. `own` gives the ids of the force's own designs, by name."""
    ids, units = _unit_ids(army, set(taken)), []
    for unit in army.rows("units"):
        groups = army.parts(unit, "elements")
        is_off = unit["off_table"] or any(flies_in(army.data, design_of(army, group)) for group in groups)
        rounds = None if unit["ammunition"] == STANDARD_LOAD else unit["ammunition"]
        elements = tuple(_group(army, group, own) for group in groups)
        units.append(
            unit.record(
                Placed,
                id=ids[unit.name],
                at=None if is_off else (0, 0),
                elements=elements,
                ammunition=rounds,
                traits=unit.traits,
            )
        )
    return units


def _unit_ids(army: Army, taken: set[str]) -> dict[str, str]:
    """A unit called Tanks 2 cannot have the id of the second element of one called Tanks."""
    ids = army.ids("units", taken=taken, reserved=RESERVED)
    stems = {stem for key in taken for stem, _, number in [key.rpartition("-")] if number.isdecimal()}
    numbered = {f"{key}-{number}" for key in (*taken, *ids.values()) for number in range(1, _MOST_IN_A_UNIT + 1)}
    return army.ids("units", taken=taken | stems | numbered, reserved=RESERVED)


def rows_of(scenario: Scenario, side: str, data: Data, tables: Mapping[str, Table]) -> dict[str, list[Row]]:
    units = scenario.forces[side].units if side in scenario.forces else ()
    names = names_for((unit.id, unit.name) for unit in units)
    used = {group.design for unit in units for group in unit.elements}
    stock = [design.name for key, design in data.vehicles.items() if key in used - set(scenario.vehicles)]
    own = names_for(((key, design.name) for key, design in scenario.vehicles.items() if key in used), stock)
    rows: dict[str, list[Row]] = {key: [] for key in tables}
    for unit in units:
        row = cells_of(unit, tables["units"]) | trait_cells(tables["units"], unit.traits)
        is_off = unit.at is None and not any(group.at for group in unit.elements)
        rows["units"].append(row | {"name": names[unit.id], "off_table": is_off})
        for group in unit.elements:
            row = cells_of(group, tables["elements"]) | trait_cells(tables["elements"], group.traits)
            row |= {"unit": names[unit.id], "type": own.get(group.design or "", group.design or group.troops)}
            rows["elements"].append(row | ({"loads": [NO_LOAD]} if group.loads == () else {}))
    for key, name in own.items():
        for table, added in _design_rows(scenario.vehicles[key], tables, name=name, id=key).items():
            rows[table] += added
    return rows


def _design_rows(design: Design, tables: Mapping[str, Table], **cells: str) -> dict[str, list[Row]]:
    row = cells_of(design, tables["designs"]) | trait_cells(tables["designs"], design.traits) | cells
    mounts = [
        cells_of(each, tables["mounts"]) | {"design": row["name"], "size": each.size or None} for each in design.weapons
    ]
    return {"designs": [row], "mounts": mounts}


def _ready_unit(key: str, name: str, text: str, groups: list[Row], module: str | None = None) -> ReadyMade:
    rows = {"units": [{"name": name}], "elements": [group | {"unit": name} for group in groups]}
    return ReadyMade(f"unit-{key}", name, "units", rows, text, module)


def ready_made(data: Data, tables: Mapping[str, Table]) -> Iterator[ReadyMade]:
    for key, troops in data.troops.items():
        teams: list[Row] = [{"type": key, "count": 3}, {"type": key, "role": "apsw"}, {"type": key, "role": "gms"}]
        yield _ready_unit(key, f"{troops.name} platoon", "3 rifle teams, an APSW and a GMS/L", teams)
    for key, design in stock_designs(data).items():
        points = designs.appraise(data, design, filter(None, [design.module])).points
        arms = (data.weapons[each.weapon].name + f"/{each.size}" * bool(each.size) for each in design.weapons)
        text = ", ".join((f"Size {design.size}", f"armour {design.armour}", *arms, f"{points} points"))
        yield ReadyMade(f"design-{key}", design.name, "designs", _design_rows(design, tables), text, design.module)
        is_carrier = design.teams >= 2
        count = 3 if (design.weapons or design.artillery or is_carrier) and not flies_in(data, design) else 1
        groups: list[Row] = [{"type": key, "count": count}]
        if count == 1:
            yield _ready_unit(key, design.name, text, groups, design.module)
            continue
        groups += [{"type": "line", "count": 2 * count, "mounted": True}] * is_carrier
        text = f"{count} of {text[0].lower()}{text[1:]} each" + f", with {2 * count} rifle teams" * is_carrier
        yield _ready_unit(
            key, f"{design.name} {'battery' if design.artillery else 'platoon'}", text, groups, design.module
        )
