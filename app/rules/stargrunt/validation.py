"""Whether a battle's records fit together. Scenario files, imports and a referee's edits all come through here."""

from app.engine.errors import Refusal, listing
from app.engine.state import PUBLIC
from app.engine.table import terrain
from app.rules.stargrunt.artillery import missions
from app.rules.stargrunt.field import OPEN, field_of
from app.rules.stargrunt.state import Battle, Unit
from app.rules.stargrunt.vehicles import designs

MOST_UNITS = 400


def validate(game: Battle) -> None:
    setup, sides = game.setup, {side.id for side in game.setup.sides}
    if len(sides) != 2 or set(setup.baselines) != sides or not sides.issuperset(setup.zones):
        raise Refusal("A battle has exactly two sides, each with a force and a baseline.")
    terrain.validate(setup.table)
    if unknown := {OPEN, *(feature.kind for feature in setup.table.features)} - set(setup.terrain):
        raise Refusal(f"The battle uses the terrain {min(unknown)!r} without describing it.")
    goings = setup.terrain[OPEN].costs.keys()
    movers = {kind.name: kind.going for kind in setup.troops.values()}
    for name, going in (movers | {kind.name: kind.going for kind in setup.designs.values()}).items():
        if going not in goings:
            raise Refusal(f"{name} has the going {going!r}. Use {listing(sorted(goings))}.", "SG-MOVE-4")
    if astray := next((each for each in setup.objectives if not field_of(game).ground.contains(each.at)), None):
        raise Refusal(f"The objective {astray.name} is off the table.", "SG-UNIT-7")
    if len(game.units) > MOST_UNITS:
        raise Refusal(f"A battle has at most {MOST_UNITS} units.")
    if game.progress.side not in (*sides, None) or any(unit.side not in sides for unit in game.units.values()):
        raise Refusal("A unit, or the turn, belongs to a side that is not in the battle.")
    for unit in game.units.values():
        _validate_unit(game, unit)
    designs.validate(game)
    missions.validate(game)


def _validate_unit(game: Battle, unit: Unit) -> None:
    setup = game.setup
    others = (unit.aboard, unit.parent, unit.under, unit.commander, unit.decoy_for)
    unknown = [arm.weapon for figure in unit.figures for arm in figure.arms if arm.weapon not in setup.weapons]
    unknown += [unit.troops] * (unit.troops not in setup.troops)
    unknown += [unit.vehicle.design] if unit.vehicle and unit.vehicle.design not in setup.designs else []
    unknown += [key for key in others if key and key not in game.units]
    if unknown:
        raise Refusal(f"{unit.name} refers to {unknown[0]!r}, which does not exist.")
    if (unit.role == "vehicle") != bool(unit.vehicle) or (unit.status == "aboard") != bool(unit.aboard):
        raise Refusal(f"{unit.name} needs a design if it is a vehicle, and a carrier if it is aboard one.")
    if unit.status != "gone" and not unit.fit:
        raise Refusal(f"{unit.name} is in play with nobody fit.", "SG-UNIT-8")
    if unit.seen_by != PUBLIC and unit.status in ("to_enter", "aboard"):
        raise Refusal(f"{unit.name} can be hidden only if it starts on the table.", "SG-HID-1")
    x, y = unit.centre
    if not (-1 <= x <= setup.table.width + 1 and -1 <= y <= setup.table.depth + 1):
        raise Refusal(f"{unit.name} is off the table.")
