"""Elements and units as the conditions of a house rule see them."""

from collections import Counter

from app.engine.house.terms import Party
from app.rules.dirtside.field import OPEN, Field
from app.rules.dirtside.state import QUALITIES, Element, Unit


def _traits(field: Field, element: Element) -> set[str]:
    design, mobility = field.design(element), field.mobility(element)
    if not (design and mobility):
        return {"infantry", str(element.troops), f"{element.role}-team", *["cavalry"] * element.cavalry}
    facts = {
        "armoured": design.armour,
        "open-topped": design.open_topped,
        "amphibious": design.amphibious,
        "artillery": design.artillery,
        "carrier": design.teams,
    }
    return {"vehicle", mobility.kind, f"size-{design.size}", *design.traits, *(key for key in facts if facts[key])}


def _terrain(field: Field, element: Element) -> set[str]:
    """A real table's is not known."""
    if field.mapless or element.status == "off_table" or element.is_airborne:
        return set()
    return {each.kind for each in field.ground.at(element.at)} or {OPEN}


def _markers(element: Element) -> set[str]:
    states = {
        "damaged": element.damaged,
        "immobilised": element.immobilised,
        "systems-down": element.systems_down,
        "dug-in": element.dug_in,
        "hull-down": element.posture == "hull_down",
        "turret-down": element.posture == "turret_down",
        "airborne": element.is_airborne,
    }
    return {key for key in states if states[key]}


def _party(field: Field, unit: Unit, elements: list[Element], terrain: set[str]) -> Party:
    traits = {QUALITIES[unit.quality], *["command"] * unit.command}
    markers = {unit.confidence.name.lower(), *["under-fire"] * unit.under_fire, *["evading"] * unit.evading}
    return Party(
        (unit.id, *(each.id for each in elements)),
        traits.union(*(_traits(field, each) for each in elements)),
        terrain,
        markers.union(*map(_markers, elements)),
    )


def element_party(field: Field, element: Element, in_town: bool = False) -> Party:
    """`in_town` is a player's word, which is all that a real table tells of terrain."""
    terrain = {"urban"} if in_town and field.mapless else _terrain(field, element)
    return _party(field, field.units[element.unit], [element], terrain)


def unit_party(field: Field, unit: Unit) -> Party:
    """It is whatever any of its elements is, and in the terrain of at least half. Unseen ones would be a leak."""
    shown = [each for each in field.members(unit) if each.seen_by == unit.seen_by]
    standing = [each for each in shown if each.status == "on_table"]
    counts = Counter(kind for each in standing for kind in _terrain(field, each))
    return _party(field, unit, shown, {kind for kind, count in counts.items() if 2 * count >= len(standing)})


def unknown(field: Field) -> tuple[str, ...]:
    """Nobody declares ground or height at a real table."""
    return ("terrain", "above", "below") if field.mapless else ()


def heights(field: Field, one: Element, other: Element) -> tuple[str, ...]:
    """Whether the first stands above or below the second."""
    if any(each.status == "off_table" or each.is_airborne for each in (one, other)):
        return ()
    rise = field.lie_of(one.at)[0] - field.lie_of(other.at)[0]
    return ("above",) * (rise > 0) + ("below",) * (rise < 0)
