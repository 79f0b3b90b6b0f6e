"""A force's rows as the records of a scenario, and back."""

from collections.abc import Iterable, Iterator, Mapping

from app.engine.columns import Row, Table, trait_cells
from app.engine.forces import Entry, Muster, ReadyMade, cells_of, names_for
from app.rules.stargrunt.artillery.state import Battery
from app.rules.stargrunt.scenario import Data, Placed, Scenario, Troopers
from app.rules.stargrunt.vehicles.state import Design, Mount

Platoon = Muster[Data]
_REFERENCES = ("commander", "aboard", "decoy_for")
# SG-UNIT-5, SG-VEH-6
_RIFLE_SQUAD: list[Row] = [{"count": 5}, {"arms": ["saw"]}, {"arms": ["advanced-rifle", "iavr"]}, {}]
_COMMAND_SQUAD: list[Row] = [{"count": 3}, {"traits": ["medic"]}, {"arms": ["saw"]}, {}]
_CREW: list[Row] = [{"count": 2, "arms": ["light-autopistol"]}]


def own_design(platoon: Platoon, design: Entry) -> Design:
    weapons = tuple(each.record(Mount) for each in platoon.parts(design, "mounts"))
    return design.record(Design, weapons=weapons)


def design_of(platoon: Platoon, unit: Entry) -> Design | None:
    own = platoon.referred(unit, "design")
    return own_design(platoon, own) if own else platoon.data.vehicles.get(unit["design"])


def groups_of(platoon: Platoon, unit: Entry) -> tuple[Troopers, ...]:
    return tuple(each.record(Troopers, traits=each.traits) for each in platoon.parts(unit, "figures"))


def figures_of(platoon: Platoon, unit: Entry) -> list[Troopers]:
    """One for each figure. A unit that lists none has one trooper, or a crew."""
    usual = Troopers(count=2, arms=("light-autopistol",)) if unit["design"] else Troopers()
    return [group for group in groups_of(platoon, unit) or [usual] for _ in range(group.count)]


def batteries_of(platoon: Platoon, side: str, taken: Iterable[str] = ()) -> dict[str, Battery]:
    ids = platoon.ids("batteries", taken=taken)
    return {each.name: each.record(Battery, id=ids[each.name], side=side) for each in platoon.rows("batteries")}


def placed_units(
    platoon: Platoon, taken: Iterable[str], designs: Mapping[str, str] = {}, batteries: Mapping[str, Battery] = {}
) -> list[Placed]:
    """They have no places yet. `designs` gives the ids of the force's own designs, by name."""
    ids, units = platoon.ids("units", taken=taken, reserved=("marker-",)), []
    for unit in platoon.rows("units"):
        battery = batteries.get(unit["observes"])
        fields: Row = {key: ids.get(unit[key]) for key in _REFERENCES}
        fields |= {"id": ids[unit.name], "design": designs.get(unit["design"], unit["design"])}
        fields["traits"] = (*unit.traits, f"observer-{battery.id}") if battery else unit.traits
        units.append(unit.record(Placed, at=(0, 0), figures=groups_of(platoon, unit), **fields))
    return units


def rows_of(scenario: Scenario, side: str, data: Data, tables: Mapping[str, Table]) -> dict[str, list[Row]]:
    units = scenario.forces[side].units if side in scenario.forces else ()
    names = names_for((unit.id, unit.name) for unit in units)
    used = {unit.design for unit in units}
    stock = [design.name for key, design in data.vehicles.items() if key in used - set(scenario.vehicles)]
    designs = names_for(((key, design.name) for key, design in scenario.vehicles.items() if key in used), stock)
    batteries = names_for((each.id, each.name) for each in scenario.batteries if each.side == side)
    rows: dict[str, list[Row]] = {key: [] for key in tables}
    for unit in units:
        name, observed = names[unit.id], next((key for key in batteries if f"observer-{key}" in unit.traits), "")
        row = cells_of(unit, tables["units"]) | {key: names.get(getattr(unit, key)) for key in _REFERENCES}
        row |= trait_cells(tables["units"], (trait for trait in unit.traits if trait != f"observer-{observed}"))
        row |= {"design": designs.get(unit.design, unit.design), "role": "vehicle"} if unit.design else {}
        rows["units"].append(row | {"name": name, "observes": batteries.get(observed)})
        for group in unit.figures:
            cells = cells_of(group, tables["figures"]) | trait_cells(tables["figures"], group.traits)
            rows["figures"].append(cells | {"unit": name})
    for key, name in designs.items():
        for table, added in _design_rows(scenario.vehicles[key], tables, name=name, id=key).items():
            rows[table] += added
    own = (each for each in scenario.batteries if each.id in batteries)
    return rows | {"batteries": [cells_of(each, tables["batteries"]) | {"name": batteries[each.id]} for each in own]}


def _design_rows(design: Design, tables: Mapping[str, Table], **cells: str) -> dict[str, list[Row]]:
    row = cells_of(design, tables["designs"]) | cells
    return {
        "designs": [row],
        "mounts": [cells_of(each, tables["mounts"]) | {"design": row["name"]} for each in design.weapons],
    }


def ready_unit(
    key: str, name: str, text: str, figures: list[Row], module: str | None = None, **cells: object
) -> ReadyMade:
    rows = {"units": [{"name": name, **cells}], "figures": [group | {"unit": name} for group in figures]}
    return ReadyMade(key, name, "units", rows, text, module)


def ready_made(data: Data, tables: Mapping[str, Table]) -> Iterator[ReadyMade]:
    yield ready_unit("rifle-squad", "Rifle squad", "8 figures, with a SAW and an IAVR", _RIFLE_SQUAD)
    yield ready_unit("platoon-command", "Platoon command", "6 figures, with a medic", _COMMAND_SQUAD, level="platoon")
    powered: list[Row] = [{"count": 4, "arms": ["gauss-rifle"]}, {"arms": ["gauss-saw"]}, {"arms": ["gauss-rifle"]}]
    yield ready_unit(
        "power-armour", "Power armour squad", "6 figures, in D12 armour", powered, troops="slow-power-armour", armour=12
    )
    missile: list[Row] = [{}, {"arms": ["gms-p", "light-autopistol"]}, {}]
    yield ready_unit("missile-team", "Missile team", "3 figures, with a GMS/P", missile)
    lone = {"role": "individual", "quality": "veteran", "traits": ["sniper"]}
    yield ready_unit("sniper", "Sniper", "A veteran, alone", [{"arms": ["sniper-rifle"]}], None, **lone)
    yield ready_unit("dummy", "Dummy", "A marker with nothing under it", [], role="dummy")
    for key, design in data.vehicles.items():
        text = f"Size {design.size}, armour {design.armour}" + f", {design.passengers} seats" * bool(design.passengers)
        yield ready_unit(f"unit-{key}", design.name, text, _CREW, role="vehicle", design=key)
        yield ReadyMade(f"design-{key}", design.name, "designs", _design_rows(design, tables), text)
    for key, name, level, burst in (
        ("mortars", "Mortars", "company", "small"),
        ("guns", "Howitzers", "battalion", "medium"),
    ):
        rows = {"batteries": [{"name": name, "level": level, "burst": burst}]}
        yield ReadyMade(key, name, "batteries", rows, f"The {level}'s, with {burst} bursts")
