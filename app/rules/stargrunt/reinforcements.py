"""Units that the referee brings on in mid-battle."""

from msgspec.structs import replace

from app.engine.console import Arrival, add_designs, muster_points
from app.engine.forces import file_under
from app.engine.table.shapes import point_of
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.formation import relocated
from app.rules.stargrunt.hidden import conceal
from app.rules.stargrunt.roster.rows import Platoon, own_design, placed_units
from app.rules.stargrunt.scenario import Force, Scenario, lay_out
from app.rules.stargrunt.state import Umpire

APART = 6


def bring_on(umpire: Umpire, platoon: Platoon, arrival: Arrival) -> list[str]:
    """They can activate in this turn. Dummies come only with hidden units, and passengers are never hidden."""
    game, setup, side = umpire.whole, umpire.whole.setup, arrival.side
    designs, ids = platoon.data.vehicles | setup.designs, platoon.ids("designs")
    own = {
        each.name: file_under(ids[each.name], own_design(platoon, each), designs, {})
        for each in platoon.rows("designs")
    }
    units = [each for each in placed_units(platoon, game.units, own) if arrival.hidden or each.role != "dummy"]
    afoot = [each.id for each in units if not each.aboard]
    points = muster_points(setup.table, setup.baselines[side], point_of(arrival.at or ""), len(afoot), APART)
    places, carriers = dict(zip(afoot, points, strict=True)), {each.aboard for each in units}
    placed = tuple(
        replace(
            each,
            at=places.get(each.aboard or each.id, each.at),
            hidden=arrival.hidden and not each.aboard and each.id not in carriers,
        )
        for each in units
    )
    motivation = next(unit.motivation for unit in game.units.values() if unit.side == side and unit.is_real)
    force = Force(baseline=setup.baselines[side], zone=APART, motivation=motivation, units=placed)
    bare = replace(setup.table, features=())
    scenario = Scenario(id="extra", name="Extra", sides=setup.sides, table=bare, forces={side: force}, vehicles=designs)
    new = lay_out(scenario, platoon.data, setup.options).units.values()
    used = {unit.vehicle.design for unit in new if unit.vehicle}
    add_designs(umpire, {key: designs[key] for key in sorted(used)})
    field = field_of(umpire.whole)
    standing = [unit if unit.aboard else relocated(field, unit, places[unit.id]) for unit in new]
    umpire.put(*standing)
    if hiding := [unit for unit in standing if unit.seen_by == side]:
        conceal(umpire, hiding)
    return [unit.id for unit in standing]
