"""What a bridge bears (DS-ENG-1, DS-ENG-5)."""

from app.engine.table.footprint import footprint
from app.engine.table.terrain import Feature
from app.rules.dirtside.field import Field
from app.rules.dirtside.state import Element

PERMANENT_CLASS = 6
# Traits of terrain: a bridgelayer's bridge, the remains of a destroyed one, and whatever else closes a road.
LAID, FALLEN, OBSTACLE = "laid", "fallen", "obstacle"


def class_of(bridge: Feature) -> int:
    return bridge.grade or PERMANENT_CLASS


def weight_of(field: Field, element: Element) -> int:
    design = field.design(element)
    return design.size if design else 0


def closes(field: Field, element: Element, feature: Feature) -> bool:
    """It is a bridge that is down, or too weak for that element."""
    kind = field.terrain(feature)
    return FALLEN in kind.traits or (kind.bridge and weight_of(field, element) > class_of(feature))


def breaks(field: Field, element: Element) -> tuple[Feature, ...]:
    """The features at which a road is of no use to it."""
    features = field.ground.tabletop.features
    return tuple(each for each in features if OBSTACLE in field.terrain(each).traits or closes(field, element, each))


def underfoot(field: Field, element: Element, features: tuple[Feature, ...]) -> tuple[Feature, ...]:
    """A bridge that it cannot use takes the road with it, and leaves the ground below."""
    if not any(closes(field, element, each) for each in features):
        return features
    return tuple(
        each
        for each in features
        if not closes(field, element, each) and ((kind := field.terrain(each)).bridge or not kind.passage)
    )


def bridge_rules(field: Field, features: tuple[Feature, ...]) -> tuple[str, ...]:
    kinds = [kind for kind in map(field.terrain, features) if kind.bridge or FALLEN in kind.traits]
    return ("DS-ENG-1",) * any(LAID in kind.traits for kind in kinds) + ("DS-ENG-5",) * bool(kinds)


def would_load(field: Field, element: Element, bridge: Feature) -> bool:
    """Boats go under a bridge, aircraft and grav vehicles over it, and what is too heavy through the water."""
    mobility = field.mobility(element)
    floats = element.is_airborne or bool(mobility and mobility.kind in ("boat", "grav"))
    return not floats and not closes(field, element, bridge)


def borne_by(field: Field, bridge: Feature) -> list[Element]:
    ground, placed = footprint(bridge), [] if field.mapless else field.on_table
    return [each for each in placed if ground.holds(each.at) and would_load(field, each, bridge)]
