"""Depth charges (UW-13)."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Preview, Spot, Word
from app.engine.state import Marker
from app.engine.stored import stored
from app.engine.table.shapes import Path, Point, closest, place, point_of, rounded
from app.engine.umpire import Step
from app.rules.dirtside import bursts
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.field import CONTACT, Field, field_for
from app.rules.dirtside.hooks import Walked
from app.rules.dirtside.modules.underwater import waves
from app.rules.dirtside.modules.underwater.sea import MODULE_ID, Sea, sea_of
from app.rules.dirtside.order import UnitOrder, change, own_element
from app.rules.dirtside.state import Element, Umpire, Unit

WAKE = "wake"
_KINDS: tuple[Literal["hef", "mak"], ...] = ("hef", "mak")


def _can_drop(sea: Sea, element: Element) -> bool:
    return sea.depth(element) == "surface" and any(load in _KINDS for load in element.loads)


@stored("underwater.wake")
class Wake(Step, frozen=True):
    """Notes a stretch of a vessel's move until its activation ends: for its own side, since it may have been unseen."""

    element: str
    path: Path

    def run(self, umpire: Umpire) -> None:
        element, places = field_for(umpire).elements[self.element], ";".join(map(place, self.path))
        key = f"{WAKE}:{element.id}:{place(self.path[0])}"
        umpire.place(
            Marker(id=key, kind=WAKE, label="Wake", unit=element.id, at=places, module=MODULE_ID, seen_by=element.side)
        )


def wake_of(sea: Sea, walked: Walked) -> tuple[Step, ...]:
    return (Wake(walked.element.id, walked.path),) if _can_drop(sea, walked.element) else ()


def _on_wake(field: Field, vessel: Element, at: Point) -> Point:
    """The nearest point of the path that it has just moved."""
    wakes = (each.at or "" for each in field.game.markers.values() if (each.kind, each.unit) == (WAKE, vessel.id))
    paths = (filter(None, map(point_of, places.split(";"))) for places in wakes)
    points = [vessel.at, *(closest(a, b, at) for path in paths for a, b in pairwise(path))]
    return rounded(min(points, key=lambda point: dist(point, at)))


class DropDepthCharges(UnitOrder, frozen=True, tag="drop_depth_charges"):
    """A place within half an inch of the vessel's path is put on it. Blanks are the first vessel and load to hand."""

    at: Spot | None = None
    element: Word = ""
    round: Literal["hef", "mak"] | None = None
    loads: Annotated[int, Meta(ge=1, le=3)] = 1

    rule: ClassVar[str] = "UW-13"
    title: ClassVar[str] = "Drop depth charges"
    aimed_by: ClassVar[str | None] = "at"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for vessel in (each for each in field.standing(unit) if _can_drop(sea_of(field.game), each)):
            points = [(_on_wake(field, vessel, each.at), each.at) for each in field.targets(unit.side)]
            at, _ = min(points, key=lambda pair: dist(*pair), default=(vessel.at, None))
            for kind in _KINDS:
                yield from (
                    cls(unit.id, at, vessel.id, kind, n) for n in range(1, min(3, vessel.loads.count(kind)) + 1)
                )

    def label(self, field: Field) -> str:
        charges = f"{self.loads} {str(self.round).upper()} depth charge{'s' * (self.loads > 1)}"
        return f"{field.elements[self.element].name}: drop {charges}"

    def actors(self) -> tuple[str, ...]:
        return (self.element,)

    def check(self, field: Field, unit: Unit) -> Self:
        sea = sea_of(field.game)
        named = [own_element(field, unit, self.element, self.rule)] if self.element else field.standing(unit)
        if not (vessels := [each for each in named if _can_drop(sea, each)]):
            raise Refusal("Depth charges are dropped by a vessel at the surface that has ordnance left.", self.rule)
        vessel = min(vessels, key=lambda v: (v.acted, dist(_on_wake(field, v, self.at), self.at) if self.at else 0))
        at = _on_wake(field, vessel, self.at or vessel.at)
        if dist(at, self.at or at) > CONTACT or not sea.covers(at):
            raise Refusal(f"Pick a point in the water, on the path that {vessel.name} has just moved.", self.rule)
        kind = self.round or next(each for each in _KINDS if each in vessel.loads)
        if vessel.loads.count(kind) < self.loads:
            left = listing((f"{vessel.loads.count(each)} {each.upper()}" for each in _KINDS), "and")
            raise Refusal(f"{vessel.name} has {left} left.", self.rule)
        # A point that is already on the path stays, or rounding could move it each time that it was checked.
        return replace(self, at=self.at if self.at and dist(at, self.at) < 0.02 else at, element=vessel.id, round=kind)

    @property
    def _burst(self) -> bursts.Burst:
        return bursts.deadfall(str(self.round), self.loads, self.rule)

    def preview(self, field: Field) -> Preview:
        vessel = field.elements[self.element]
        at = self.at or vessel.at
        found = self._burst.preview(field, vessel.side, under := bursts.known_under(field, vessel.side, at))
        shaken = [
            (f"{each.name}{', your own' * (each.side == vessel.side)}: hit by the shock wave on a 6.", "UW-11")
            for each in field.near(at, waves.RADIUS)
            if each not in under and sea_of(field.game).holds(each)
        ]
        return Preview(found.chances, notes=(*found.notes, *shaken), circles=((at, bursts.RADIUS), (at, waves.RADIUS)))

    def perform(self, umpire: Umpire) -> None:
        vessel = field_for(umpire).elements[self.element]
        left, at = list(vessel.loads), self.at or vessel.at
        for _ in range(self.loads):
            left.remove(self.round or _KINDS[0])
        change(umpire, vessel.id, loads=tuple(left))
        bursts.drop(umpire, vessel, at, self._burst, "depth charges")
        umpire.then(Aftermath())
