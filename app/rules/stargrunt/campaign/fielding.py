"""A roster as it now is, and the force that is picked from it."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from msgspec.structs import replace

from app.engine.campaigning import Condition, Fielded, Serving, promoted
from app.engine.columns import Row, trait_cells
from app.engine.forces import Entry, Force, names_for
from app.rules.stargrunt.campaign.establishment import GUN, VEHICLE, Establishment
from app.rules.stargrunt.roster.rows import Platoon, batteries_of
from app.rules.stargrunt.roster.tables import is_real
from app.rules.stargrunt.scenario import CREW_ARMOUR, LARGEST_GROUP, Data, Placed, Scenario, Troopers
from app.rules.stargrunt.state import QUALITIES, SNIPER
from app.rules.stargrunt.vehicles.guns import PACKED

_LADDER = tuple(QUALITIES.values())


def _quality(unit: Entry, condition: Condition) -> str:
    return promoted(_LADDER, unit["quality"], condition.promotions)


def _battery_names(platoon: Platoon) -> dict[str, str]:
    """A force may give a battery the name of a unit, and a roster may not."""
    named = ((each.name, each.name) for each in platoon.rows("batteries"))
    return names_for(named, [unit.name for unit in platoon.rows("units")])


def _kind(standing: Establishment) -> str:
    unit, quality = standing.unit, _quality(standing.unit, standing.condition)
    if not is_real(unit.cells):
        return "Dummy"
    if VEHICLE in standing.parts:
        return f"{standing.parts[VEHICLE].name}, {quality} crew"
    return f"{quality.capitalize()} {SNIPER if SNIPER in unit.traits else unit['role']}"


def serving(platoon: Platoon, conditions: Mapping[str, Condition]) -> Iterator[Serving]:
    for unit in platoon.rows("units"):
        standing = Establishment(platoon, unit, conditions.get(unit.name, Condition()))
        yield Serving(
            name=unit.name,
            kind=_kind(standing),
            parts=tuple(standing.parts.values()),
            value=sum(part.price * standing.left(key) for key, part in standing.parts.items()),
            fit=standing.is_fit,
            fights=is_real(unit.cells),
            learns=is_real(unit.cells),
        )
    names = _battery_names(platoon)
    for name, battery in batteries_of(platoon, "").items():
        yield Serving(
            name=names[name],
            kind=f"{battery.level.capitalize()} battery, off the table",
            parts=(),
            value=battery.tubes * (1 + battery.weapon_class),
            fit=True,
            fights=False,
            learns=False,
        )


def force(platoon: Platoon, picked: Mapping[str, Condition]) -> Force:
    names = _battery_names(platoon)
    batteries = {each.name: each.cells for each in platoon.rows("batteries") if names[each.name] in picked}
    brought = {
        unit.name: Establishment(platoon, unit, picked[unit.name])
        for unit in platoon.rows("units")
        if unit.name in picked
    }
    units = tuple(
        _unit_row(each, brought) | ({} if each.unit["observes"] in batteries else {"observes": None})
        for each in brought.values()
    )
    designs = {row["design"] for row in units}
    tables = {
        "units": units,
        "figures": tuple(row for each in brought.values() for row in _figure_rows(each)),
        "designs": tuple(each.cells for each in platoon.rows("designs") if each.name in designs),
        "mounts": tuple(each.cells for each in platoon.rows("mounts") if each["design"] in designs),
        "batteries": tuple(batteries.values()),
    }
    return replace(platoon.force, tables=tables)


def _unit_row(standing: Establishment, brought: Mapping[str, Establishment]) -> Row:
    unit, carrier = standing.unit, brought.get(standing.unit["aboard"])
    row = unit.cells | {
        "quality": _quality(unit, standing.condition),
        "commander": _commander(standing, brought),
        "aboard": unit["aboard"] if carrier and carrier.left(VEHICLE) else None,
        "decoy_for": unit["decoy_for"] if unit["decoy_for"] in brought else None,
        "traits": tuple(trait for trait in unit["traits"] if trait != PACKED or standing.left(GUN)),
    }
    if unit["design"] and not standing.left(VEHICLE):
        row |= {"role": "squad", "design": None, "armour": unit["armour"] or CREW_ARMOUR}
    return row


def _commander(standing: Establishment, brought: Mapping[str, Establishment]) -> str | None:
    """The nearest up its chain of command who came. A roster that is not legal may have a loop in that chain."""
    above: Entry | None = standing.unit
    for _ in standing.platoon.rows("units"):
        above = above and standing.platoon.referred(above, "commander")
        if above and above.name in brought:
            return above.name
    return None


def _groups(standing: Establishment) -> Iterator[tuple[str, Troopers]]:
    for (part_id, figure), alike in groupby(standing.present):
        count = len(list(alike))
        for done in range(0, count, LARGEST_GROUP):
            yield part_id, replace(figure, count=min(LARGEST_GROUP, count - done))


def _figure_rows(standing: Establishment) -> Iterator[Row]:
    table = standing.platoon.tables["figures"]
    for _, group in _groups(standing):
        yield {"unit": standing.unit.name, "count": group.count, "arms": group.arms} | trait_cells(table, group.traits)


def on_the_table(fielded: Fielded[Data]) -> dict[str, Establishment]:
    """By their ids in the battle."""
    units = (unit for unit in fielded.roster.rows("units") if unit.name in fielded.ids)
    return {fielded.ids[unit.name]: Establishment(fielded.roster, unit, fielded.units[unit.name]) for unit in units}


def tag(unit_id: str, part_id: str) -> str:
    return f"{unit_id}/{part_id}"


def tagged(scenario: Scenario, fielded: Fielded[Data]) -> Scenario:
    """Squads split and merge, and crews leave their vehicles, so each figure and hull is told whose it is."""
    brought, side = on_the_table(fielded), scenario.forces[fielded.side]

    def with_tags(unit: Placed) -> Placed:
        figures = tuple(replace(group, tag=tag(unit.id, key)) for key, group in _groups(brought[unit.id]))
        return replace(unit, figures=figures, tag=tag(unit.id, VEHICLE) if unit.design else None)

    units = tuple(map(with_tags, side.units))
    return replace(scenario, forces=scenario.forces | {fielded.side: replace(side, units=units)})


def attacker(scenario: Scenario) -> str:
    """The side that starts with less of the table, or else the one that is not dug in."""
    forces = {side.id: scenario.forces[side.id] for side in scenario.sides}
    return min(forces, key=lambda side: (forces[side].zone or 0, forces[side].in_position))
