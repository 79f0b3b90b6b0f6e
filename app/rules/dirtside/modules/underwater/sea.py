"""Where the sea is, what is in it, and at what depth."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from math import dist
from typing import Literal

from msgspec.structs import replace

from app.engine.state import Marker
from app.engine.table.shapes import Path, Point
from app.engine.table.terrain import Feature
from app.rules.dirtside.field import Field, Kept, field_of
from app.rules.dirtside.state import NEUTRAL, Battle, Element

MODULE_ID = "underwater"
Depth = Literal["bottom", "swimming", "surface"]
DEPTHS: tuple[Depth, ...] = ("bottom", "swimming", "surface")
# A trait of terrain and, on a real table, the marker of an element that is in it.
DEEP = "deep"
WATERS = ("clear", "coastal", "turbid")
_DEPTH_LABELS = {"bottom": "On the bottom", "swimming": "Swimming", "surface": "At the surface"}


def token(kind: str, label: str, element_id: str, slot: str = "") -> Marker:
    """A marker on an element, seen by whoever sees that. An element has one at most in each slot."""
    return Marker(id=f"{slot or kind}:{element_id}", kind=kind, label=label, unit=element_id, module=MODULE_ID)


def depth_marker(depth: Depth, element_id: str) -> Marker:
    return token(depth, _DEPTH_LABELS[depth], element_id, "depth")


@lru_cache(maxsize=64)
def _waters(kept: Kept) -> tuple[frozenset[str], bool]:
    """The kinds of terrain that are sea, and whether the table has any."""
    setup = kept.setup
    # Open water is a mere lake unless the scenario says what its water is like.
    wet = ((key, kind) for key, kind in setup.terrain.items() if kind.water)
    kinds = frozenset(key for key, kind in wet if kind.module == MODULE_ID or "water" in setup.conditions)
    return kinds, any(feature.kind in kinds for feature in setup.table.features)


class Sea:
    def __init__(self, game: Battle) -> None:
        self.game, self.field = game, field_of(game)
        conditions = game.setup.conditions
        self.water = conditions["water"] if conditions.get("water") in WATERS else WATERS[0]
        self._kinds, self.exists = _waters(self.field.kept)

    # The water

    def under(self, at: Point) -> tuple[Feature, ...]:
        return self.field.ground.at(at) if self.exists else ()

    def is_wet(self, features: tuple[Feature, ...], element: Element | None = None) -> bool:
        """A bridge or a causeway carries all but boats over the water."""
        if not features or self._kinds.isdisjoint([feature.kind for feature in features]):
            return False
        is_carried = element is not None and self.column(element) not in ("boat", "scooter")
        return not (is_carried and any(self.field.terrain(feature).passage for feature in features))

    def covers(self, at: Point) -> bool:
        """On a real table it may."""
        return self.exists if self.field.mapless else self.is_wet(self.under(at))

    def traits(self, features: Iterable[Feature]) -> set[str]:
        return {trait for feature in features for trait in self.field.terrain(feature).traits}

    def to_shore(self, path: Path, element: Element | None = None) -> float | None:
        """How far along a path it first leaves the water."""
        if self.field.mapless:
            return None
        gone = 0.0
        for a, b in pairwise(path):
            along = 0.0
            for inches, features in self.field.ground.segments(a, b):
                if not self.is_wet(features, element):
                    return gone + along
                along += inches
            gone += dist(a, b)
        return None

    @cached_property
    def above(self) -> Field:
        """The table without its seabed."""
        modules = {key: options for key, options in self.game.modules.items() if key != MODULE_ID}
        return Field(replace(self.game, modules=modules))

    # What is in it

    def holds(self, element: Element) -> bool:
        if element.status != "on_table" or element.is_airborne:
            return False
        if self.field.mapless:
            return element.side == NEUTRAL or bool(self.marker("depth", element))
        return self.is_wet(self.under(element.at), element)

    def is_in_deep_water(self, element: Element) -> bool:
        if self.field.mapless:
            return bool(self.marker(DEEP, element))
        return DEEP in self.traits(self.under(element.at))

    def column(self, element: Element) -> str | None:
        """Its column of UW-8, `gev`, or None for what cannot enter the water."""
        design, mobility, troops = self.field.design(element), self.field.mobility(element), self.field.troops(element)
        if not (design and mobility):
            return "cavalry" if element.cavalry else "powered" if troops and troops.powered else "unsuited"
        if design.mobility == "scooter":
            return "scooter"
        if mobility.kind == "walker":
            return "powered" if "powered" in mobility.columns else "amphibious-" * design.amphibious + "walker"
        if mobility.kind == "wheeled":
            wheels = "high-wheeled" if "high-wheeled" in mobility.columns else "low-wheeled"
            return wheels if design.amphibious else None
        return None if mobility.kind in ("vtol", "aerospace") else mobility.kind

    def has_trait(self, element: Element, trait: str) -> bool:
        design = self.field.design(element)
        return trait in element.traits or bool(design and trait in design.traits)

    def is_unsuited(self, element: Element) -> bool:
        """UW-16: cavalry is, whatever its troops."""
        return self.column(element) in ("unsuited", "cavalry")

    def depths(self, element: Element) -> tuple[Depth, ...]:
        """Those that it can take. It enters the water at the first."""
        column, design = self.column(element), self.field.design(element)
        if self.has_trait(element, "creature"):
            return ("swimming",)
        if column == "scooter" or (column == "boat" and self.has_trait(element, "submersible")):
            return ("swimming", "bottom", "surface")
        if column in ("boat", "gev", None):
            return ("surface",)
        return ("bottom",) if column in ("walker", "tracked") and design and not design.amphibious else DEPTHS

    def depth_when_in(self, element: Element) -> Depth:
        marker, depths = self.marker("depth", element), self.depths(element)
        return next((depth for depth in depths if marker and marker.kind == depth), depths[0])

    def depth(self, element: Element) -> Depth | None:
        return self.depth_when_in(element) if self.holds(element) else None

    def is_submerged(self, element: Element) -> bool:
        return self.depth(element) in ("bottom", "swimming")

    def marker(self, slot: str, element: Element) -> Marker | None:
        return self.game.markers.get(f"{slot}:{element.id}")

    def option(self, key: str) -> str:
        return self.game.modules[MODULE_ID][key]


def sea_of(game: Battle) -> Sea:
    return game.derived(Sea)
