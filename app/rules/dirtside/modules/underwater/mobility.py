"""BMF and going in the water (UW-8). The table itself is `data/terrain.yaml`."""

from dataclasses import replace

from app.engine.table.terrain import Feature
from app.rules.dirtside.equipment import Going
from app.rules.dirtside.going import worst
from app.rules.dirtside.hooks import Footing, Pace, Passage
from app.rules.dirtside.modules.underwater.sea import Sea, sea_of
from app.rules.dirtside.state import Battle, Element

# Grav, GEVs, boats and scooters keep the BMF of their mobility.
_BMF = {
    "unsuited": 2,
    "powered": 6,
    "cavalry": 8,
    "low-wheeled": 4,
    "high-wheeled": 6,
    "walker": 10,
    "amphibious-walker": 10,
}
_TRACKED_SHARE = 0.75
# For these, deep water affects only a change of depth, and the seabed only what is on it.
_SWIMMERS = ("unsuited", "powered", "cavalry", "scooter", "walker", "amphibious-walker")
_DEFAULT_SEABED = "sand-flats"
# A heading this close to a current's is with it, and one this close to the opposite is against it.
_ASTERN = 45


def pace(found: Pace, game: Battle, element: Element) -> Pace:
    sea = sea_of(game)
    if not (sea.holds(element) and (column := sea.column(element))):
        return found
    # Tracks make 6 and 9 for the 8 and 12 that they make on land.
    bmf = _BMF.get(column, found.bmf * (_TRACKED_SHARE if column == "tracked" else 1))
    # A combat walker in the sea is not wading, and can fire.
    ashore = tuple(each for each in found.columns if each != "combat-walker")
    columns = (*ashore, f"{column}-{sea.depth(element)}")
    return replace(found, bmf=bmf, columns=columns, rules=(*found.rules, "UW-8"))


def footing(found: Footing, game: Battle, passage: Passage) -> Footing:
    sea = sea_of(game)
    if not sea.is_wet(passage.features, passage.element):
        return found
    return Footing(going_through(sea, passage.element, passage.features, passage.heading), ("UW-8",))


def going_through(sea: Sea, element: Element, features: tuple[Feature, ...], heading: float | None) -> Going:
    """At its present depth."""
    column, traits = sea.column(element), sea.traits(features)
    if column is None or _is_barred(sea, element, column, traits):
        return "X"
    if column == "gev":
        return "E"
    kinds = [sea.field.terrain(feature) for feature in features]
    seabeds = [kind for kind in kinds if "seabed" in kind.traits] or [sea.game.setup.terrain[_DEFAULT_SEABED]]
    rows = [
        kind for kind in kinds if "seabed" not in kind.traits and not (column in _SWIMMERS and "deep" in kind.traits)
    ]
    swims = column in _SWIMMERS and sea.depth_when_in(element) != "bottom"
    goings = [going for kind in (*rows, *([] if swims else seabeds)) if (going := kind.going.get(f"sea-{column}"))]
    currents = [sea.field.terrain(each).going.get(f"{_set(each, heading)}-{column}") for each in features]
    hindrances = [*goings, *(going for going in currents if going and going != "E")]
    going = worst(*hindrances, "N" if swims else "E")
    return "E" if going == "N" and "E" in currents else going


def _set(feature: Feature, heading: float | None) -> str:
    if heading is None or feature.flow is None:
        return "across"
    off = round(abs((heading - feature.flow + 180) % 360 - 180), 3)
    return "with" if off <= _ASTERN else "against" if off >= 180 - _ASTERN else "across"


def _is_barred(sea: Sea, element: Element, column: str, traits: set[str]) -> bool:
    """Notes 2 and 3 of the table."""
    design, mobility = sea.field.design(element), sea.field.mobility(element)
    if column == "boat" and design and mobility:
        return "inshore" in traits and not (design.amphibious or mobility.beaches)
    return column.endswith("walker") and "abyssal" in traits and not sea.has_trait(element, "pressurised")


def going_vertically(sea: Sea, element: Element, descends: bool) -> Going:
    """For a step of depth where it stands."""
    features, column = sea.under(element.at), sea.column(element)
    deeps = [kind for kind in map(sea.field.terrain, features) if "deep" in kind.traits]
    if sea.field.mapless and sea.is_in_deep_water(element):
        deeps = [kind for kind in sea.game.setup.terrain.values() if "deep" in kind.traits][:1]
    # Note 1 of the table.
    dives_freely = descends and column == "cavalry" and sea.has_trait(element, "riderless")
    goings = [] if dives_freely else [going for kind in deeps if (going := kind.going.get(f"sea-{column}"))]
    return worst("N", going_through(sea, element, features, None), *goings)
