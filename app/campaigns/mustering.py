"""Picking a force for a battle, and putting both forces on its table."""

from collections.abc import Iterable, Sequence
from math import ceil

from msgspec.structs import replace

from app.campaigns import supply
from app.campaigns.council import Council
from app.campaigns.state import Battle, Contingent, Way
from app.engine.campaigning import Part, Serving
from app.engine.errors import Refusal
from app.engine.state import Side
from app.engine.system import Scenario


def limit_of(council: Council, side: Contingent) -> int:
    return ceil(council.rates.limit * side.share / 100)


def available(council: Council, battle: Battle, faction: str) -> dict[str, Serving]:
    away = supply.engaged(council, faction, but_for=battle.number)
    return {name: unit for name, unit in council.serving(faction).items() if unit.fit and name not in away}


def brought(council: Council, side: Contingent) -> dict[str, list[tuple[Part, int]]]:
    """How much of each part every unit took into the battle."""
    serving = council.serving(side.faction)
    counts = {
        name: [(part, part.full - then.missing(part)) for part in serving[name].parts]
        for name, then in side.units.items()
    }
    return {name: [(part, count) for part, count in parts if count] for name, parts in counts.items()}


def picked(council: Council, battle: Battle, side: Contingent, way: Way, names: Sequence[str]) -> Contingent:
    """The contingent with that force, once it is sure to fit the limit and the table."""
    side = replace(side, way=way, units={})
    if way == "withdraw" or not council.faction(side.faction).roster:
        return side
    free, limit = available(council, battle, side.faction), limit_of(council, side)
    if absent := [name for name in names if name not in free]:
        raise Refusal(f"{absent[0][:80]} cannot come. Pick from your units that are fit, and in no other battle.")
    units = [unit for name, unit in free.items() if name in names]
    if not any(unit.fights for unit in units):
        raise Refusal("Pick at least one unit that can fight, or withdraw.")
    # One unit may always come, or a small limit could leave a side with nothing.
    if (value := sum(unit.value for unit in units)) > limit and len(units) > 1:
        limit_in = council.fielding.rules.limit_in
        raise Refusal(f"That is {value:,} {limit_in}, and your limit in this battle is {limit:,}. Leave a unit behind.")
    conditions = council.condition(side.faction)
    side = replace(side, units={unit.name: conditions[unit.name] for unit in units})
    # Tried without the enemy's force, so that a refusal tells nothing of it.
    council.resolver.library.lay_out(drawn_up(council, battle, [side])[0])
    return side


def suggestion(council: Council, battle: Battle, side: Contingent, among: Iterable[str] | None = None) -> list[str]:
    """In the roster's order, fighting units first, leaving a share for the faction's other battles."""
    free = available(council, battle, side.faction)
    units = sorted((free[name] for name in (free if among is None else among)), key=lambda unit: not unit.fights)
    elsewhere = (each.side_of(side.faction) for each in council.campaign.open_battles if each.number != battle.number)
    shares = side.share + sum(other.share for other in elsewhere if other and other.way is None)
    room = min(limit_of(council, side), ceil(sum(unit.value for unit in units) * side.share / max(1, shares)))
    names = []
    for unit in units:
        if unit.value <= room:
            names.append(unit.name)
            room -= unit.value
    if any(free[name].fights for name in names):
        return names
    return [unit.name for unit in sorted(units, key=lambda unit: unit.value) if unit.fights][:1]


def by_default(council: Council, battle: Battle, side: Contingent, way: Way = "computer") -> Contingent:
    """For a commander who has not mustered. With nothing that can take this field, the faction withdraws."""
    if side.way:
        return side if side.way == "withdraw" else replace(side, way=way)

    def tried(names: Sequence[str]) -> Contingent | None:
        try:
            return picked(council, battle, side, way, names)
        except Refusal:
            return None

    able = (name for name in available(council, battle, side.faction) if tried([name]))
    found = tried(suggestion(council, battle, side)) or tried(suggestion(council, battle, side, able))
    return found or replace(side, way="withdraw")


def drawn_up(council: Council, battle: Battle, sides: Iterable[Contingent]) -> tuple[Scenario, list[Contingent]]:
    """The territory's table, with its lasting damage and these forces; and where each force stands in it."""
    fielding = council.fielding
    scenario = fielding.table(council.scenario(battle.table), council.books.scars.get(battle.territory or "", ()))
    attacking = fielding.rules.attacker(scenario)
    defending = next(each.id for each in scenario.sides if each.id != attacking)
    placed = []
    for side in sides:
        faction, ids = council.faction(side.faction), dict[str, str]()
        side_id = attacking if side.faction == battle.sides[0].faction else defending
        if faction.roster:
            scenario, ids = fielding.enlist(scenario, side_id, faction.roster, side.units)
            scenario = replace(scenario, sides=tuple(_taken_by(each, side_id, faction.name) for each in scenario.sides))
        placed.append(replace(side, side=side_id, ids=ids))
    return scenario, placed


def _taken_by(side: Side, side_id: str, faction: str) -> Side:
    """The briefing speaks of the scenario's own army, but it also says how to win."""
    briefing = f"You stand in the place of {side.name}, with your own force. {side.briefing}"[:4000]
    return replace(side, name=faction, briefing=briefing) if side.id == side_id else side
