"""Whether a battle's records fit together. Scenario files, imports and a referee's edits all come through here."""

from app.engine.errors import Refusal, listing
from app.engine.table import terrain
from app.engine.table.terrain import Tabletop
from app.rules.dirtside import hooks
from app.rules.dirtside.arms import arms_of
from app.rules.dirtside.field import OPEN, Field
from app.rules.dirtside.objectives import VALUE
from app.rules.dirtside.state import NEUTRAL, Battle, Element, Setup

MOST_ELEMENTS = 600
# The columns of the terrain table that belong to no kind of mobility.
_OTHER_COLUMNS = ("infantry", "powered", "amphibious")
_STANDARD_WEAPONS = ("rifles", "iavr", "apsw", "gms-l", "rfac")


def validate(game: Battle) -> None:
    setup, progress, sides = game.setup, game.progress, {side.id for side in game.setup.sides}
    if len(sides) != 2 or NEUTRAL in sides or sides != set(setup.baselines) or sides != set(setup.zones):
        raise Refusal("A battle has exactly two sides, each with a force and a baseline.")
    named = [
        setup.defender,
        progress.side,
        *(side for each in progress.objectives for side in (each.holder, each.placed_by)),
    ]
    if not {*sides, None}.issuperset(named) or any(each.side not in (*sides, NEUTRAL) for each in game.units.values()):
        raise Refusal("A unit, an objective, the defence or the turn belongs to a side that is not in the battle.")
    for features in (setup.table.features, progress.works):
        terrain.validate(Tabletop(width=setup.table.width, depth=setup.table.depth, features=features))
        if unknown := {OPEN, *(feature.kind for feature in features)} - set(setup.terrain):
            raise Refusal(f"The battle uses the terrain {min(unknown)!r} without describing it.")
    if any(each.kind == VALUE and not each.label.isdecimal() for each in game.markers.values()):
        raise Refusal("An objective's value is a number.", "DS-TURN-1")
    _validate_tables(setup)
    if fault := hooks.FAULT(None, game, None):
        raise fault
    field = Field(game)
    if len(field.elements) > MOST_ELEMENTS:
        raise Refusal(f"A battle has at most {MOST_ELEMENTS} elements.")
    for element in field.elements.values():
        _validate_element(field, element)
    if any(each.battery not in field.units for each in progress.missions):
        raise Refusal("A fire mission belongs to a battery that is not in the battle.", "DS-ART-2")
    if any(each.side not in sides for each in progress.minefields):
        raise Refusal("A minefield belongs to a side that is not in the battle.", "DS-MINE-1")
    for unit in field.units.values():
        if unit.gone == bool(field.members(unit)) or bool(unit.merged_into) == bool(field.roster(unit)):
            raise Refusal(f"{unit.name} is in play exactly while it has a live element.", "DS-UNIT-1")
        if unit.merged_into and not ((host := field.units.get(unit.merged_into)) and field.roster(host)):
            raise Refusal(f"{unit.name} has joined a unit that has no elements.", "DS-UNIT-6")
        if unit.under and unit.under not in game.markers:
            raise Refusal(f"{unit.name} is under a marker that does not exist.", "DS-HID-1")


def _validate_tables(setup: Setup) -> None:
    for neutral in setup.neutrals:
        x, y = neutral.at
        if neutral.design not in setup.designs or not (0 <= x <= setup.table.width and 0 <= y <= setup.table.depth):
            raise Refusal(f"The neutral {neutral.design!r} needs a design of that id, and a place on the table.")
    for design in setup.designs.values():
        if design.mobility not in setup.mobility:
            raise Refusal(f"The {design.name} has the mobility {design.mobility!r}, which does not exist.", "DS-MOVE-1")
    _validate_columns(setup)
    for key, limits in (row for table in setup.ranges.values() for row in table.items()):
        if list(limits) != sorted(limits):
            raise Refusal(f"The ranges of {key} go from close to long. Put the shortest first.", "DS-FIRE-1")
    wanted = {*_STANDARD_WEAPONS, *(mount.weapon for design in setup.designs.values() for mount in design.weapons)}
    if unknown := wanted - set(setup.weapons):
        raise Refusal(f"The battle uses the weapon {min(unknown)!r} without describing it.", "DS-FIRE-1")


def _validate_columns(setup: Setup) -> None:
    """A misspelt column would otherwise make the terrain impassable. A module may read columns of its own."""
    listed = {column for kind in setup.terrain.values() for column in kind.going}
    for mobility in setup.mobility.values():
        if unknown := set(mobility.columns) - listed:
            raise Refusal(f"{mobility.name} reads the column {min(unknown)!r}, which no terrain lists.", "DS-MOVE-3")
    read = {*_OTHER_COLUMNS, *(column for mobility in setup.mobility.values() for column in mobility.columns)}
    of_modules = {column for kind in setup.terrain.values() if kind.module for column in kind.going}
    for kind in setup.terrain.values():
        if unknown := set(kind.going) - read - of_modules:
            raise Refusal(f"{kind.name} has a going for {min(unknown)!r}. Use {listing(sorted(read))}.", "DS-MOVE-3")


def _validate_element(field: Field, element: Element) -> None:
    setup, unit, carrier = field.setup, field.units.get(element.unit), field.elements.get(element.carrier or "")
    if (element.design in setup.designs) + (element.troops in setup.troops) != 1 or (element.design and element.troops):
        raise Refusal(f"{element.name} needs either a design or troops that the battle describes.")
    if unit is None or unit.side != element.side:
        raise Refusal(f"{element.name} needs a unit of its own side.", "DS-UNIT-1")
    # The log tells of a carrier's end before its passengers' fate, and an import checks each entry.
    if element.status == "aboard" and not (carrier and carrier.design and carrier.status != "gone"):
        raise Refusal(f"{element.name} is aboard a carrier that is not in play.", "DS-TRN-1")
    if element.status == "on_table" and not (
        0 <= element.at[0] <= setup.table.width and 0 <= element.at[1] <= setup.table.depth
    ):
        raise Refusal(f"{element.name} is off the table.")
    design, mobility = field.design(element), field.mobility(element)
    if element.is_airborne and not (mobility and mobility.kind in ("vtol", "aerospace")):
        raise Refusal(f"{element.name} cannot fly, so it has no mode.", "DS-VTOL-1")
    if element.sensors_on and not (design and design.ads):
        raise Refusal(f"{element.name} has no ADS, so it has no sensors to switch on.", "DS-GMS-4")
    for arm in arms_of(field, element):
        if arm.ranged_as not in setup.ranges.get("land", {}):
            raise Refusal(f"{element.name} has the {arm.name}, for which there are no ranges.", "DS-FIRE-1")
