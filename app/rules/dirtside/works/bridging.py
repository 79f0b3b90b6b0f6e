"""Bridgelayers (DS-ENG-1, DS-ENG-5)."""

from collections.abc import Iterator
from math import dist
from typing import ClassVar, Self

from app.engine.errors import Refusal
from app.engine.orders import Preview, Word, along
from app.engine.table.footprint import Line, footprint
from app.engine.table.shapes import rounded, towards
from app.engine.table.terrain import Feature
from app.rules.dirtside import hooks
from app.rules.dirtside.equipment import Terrain
from app.rules.dirtside.field import CONTACT, SLACK, Field, field_for
from app.rules.dirtside.order import change, names, tell
from app.rules.dirtside.state import Element, Umpire, Unit
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.crews import Task, tie_up
from app.rules.dirtside.works.loads import LAID, borne_by, class_of

SPAN, DECK = 1.0, 1.0
LAID_BRIDGE = "laid-bridge"
# A trait of terrain that can be spanned whatever its width, and of a bridgelayer that has laid its bridge.
GAP, UNLADEN = "gap", "bridge-laid"
# How far to look for the other side.
_ACROSS = 100


def is_gap(kind: Terrain) -> bool:
    return kind.crossed_only or kind.water or GAP in kind.traits


def is_laid(kind: Terrain) -> bool:
    return LAID in kind.traits


def bridge_class(field: Field, element: Element) -> int:
    """0 if it is no bridgelayer."""
    design = field.design(element)
    return design.bridge if design else 0


def _chances(field: Field, unit: Unit, laden: bool) -> Iterator[tuple[str, str]]:
    for each in field.standing(unit):
        if bridge_class(field, each) and (UNLADEN not in each.traits) == laden:
            yield from (
                (each.id, key) for key in sites.sites_near(field, each.at, CONTACT, is_gap if laden else is_laid)
            )


class LayBridge(Task, frozen=True, tag="lay_bridge"):
    """The bridge runs from the layer straight across the `site`."""

    site: Word = ""

    rule: ClassVar[str] = "DS-ENG-1"
    title: ClassVar[str] = "Lay a bridge"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, element, site) for element, site in _chances(field, unit, laden=True))

    def label(self, field: Field) -> str:
        return f"{field.elements[self.element].name} bridges {sites.name_of(field, sites.sites(field)[self.site])}"

    def check(self, field: Field, unit: Unit) -> Self:
        layer = self.worker(field, unit)
        if not bridge_class(field, layer) or UNLADEN in layer.traits:
            raise Refusal(f"{layer.name} carries no bridge. Pick a bridgelayer that has one.", self.rule)
        gap = sites.site_named(field, self.site, is_gap, "stream or gap", self.rule)
        sites.check_within(field, layer, gap, CONTACT, "DS-ENG-5")
        if field.mapless:
            return self
        if sites.nearest(gap, layer.at) == layer.at:
            raise Refusal(f"{layer.name} is in {sites.name_of(field, gap)}. Lay the bridge from the bank.", "DS-ENG-5")
        span = dist(*self.bridge(field).points)
        if span > SPAN + 2 * SLACK and GAP not in field.terrain(gap).traits:
            raise Refusal(
                f'The gap here is {span:.1f}", and a laid bridge spans 1". Find a narrower place.', "DS-ENG-5"
            )
        if span < 2 * SLACK:
            raise Refusal(f"{layer.name} faces only a corner of it. Move square to the bank.", "DS-ENG-5")
        return self

    def bridge(self, field: Field) -> Feature:
        layer, gap = field.elements[self.element], sites.sites(field)[self.site]
        if field.mapless:
            return Feature(kind=LAID_BRIDGE, points=gap.points[:2], width=DECK, grade=bridge_class(field, layer))
        is_pit = GAP in field.terrain(gap).traits and not gap.width
        far = towards(layer.at, sites.middle(gap) if is_pit else sites.nearest(gap, layer.at), _ACROSS)
        ends = next(iter(footprint(gap).spans(Line(layer.at, far))), (0, 0))
        points = tuple(rounded(towards(layer.at, far, inches)) for inches in ends)
        return Feature(kind=LAID_BRIDGE, points=points, width=DECK, grade=bridge_class(field, layer))

    def preview(self, field: Field) -> Preview:
        bridge = self.bridge(field)
        notes = (
            (f"It bears vehicles up to size {bridge.grade}, of either side, and can be used at once.", "DS-ENG-5"),
            (f"This is all that {field.elements[self.element].name} does in this activation.", self.rule),
        )
        return Preview(notes=notes, path=bridge.points)

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        layer, gap, bridge = field.elements[self.element], sites.sites(field)[self.site], self.bridge(field)
        sites.build(umpire, bridge)
        change(umpire, layer.id, traits=(*layer.traits, UNLADEN))
        tie_up(umpire, [layer.id])
        text = f"{layer.name} laid a class {bridge.grade} bridge over {sites.name_of(field, gap)}."
        rules = hooks.BRIDGING((self.rule, "DS-ENG-5"), field.game, gap)
        tell(umpire, layer, text, *rules, marks=along("move", *bridge.points))


class LiftBridge(Task, frozen=True, tag="lift_bridge"):
    site: Word = ""

    rule: ClassVar[str] = "DS-ENG-1"
    title: ClassVar[str] = "Lift a bridge"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, element, site) for element, site in _chances(field, unit, laden=False))

    def label(self, field: Field) -> str:
        return f"{field.elements[self.element].name} lifts the bridge"

    def check(self, field: Field, unit: Unit) -> Self:
        layer = self.worker(field, unit)
        bridge = sites.site_named(field, self.site, is_laid, "laid bridge", self.rule)
        if UNLADEN not in layer.traits or bridge_class(field, layer) != class_of(bridge):
            raise Refusal(f"That takes a class {class_of(bridge)} bridgelayer that has laid its own.", self.rule)
        sites.check_within(field, layer, bridge, CONTACT, "DS-ENG-5")
        if crossing := [each for each in borne_by(field, bridge) if any(map(is_gap, field.terrain_at(each.at)))]:
            raise Refusal(f"The bridge is in use by {names(crossing)}. Clear it first.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        note = (f"This is all that {field.elements[self.element].name} does in this activation.", self.rule)
        return Preview(notes=(note,), path=sites.sites(field)[self.site].points)

    def perform(self, umpire: Umpire) -> None:
        layer = field_for(umpire).elements[self.element]
        sites.raze(umpire, self.site)
        change(umpire, layer.id, traits=tuple(trait for trait in layer.traits if trait != UNLADEN))
        tie_up(umpire, [layer.id])
        tell(umpire, layer, f"{layer.name} lifted the bridge.", self.rule)
