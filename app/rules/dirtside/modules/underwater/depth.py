"""Changing depth (UW-8), and keeping each element's depth marker true."""

from collections.abc import Iterator
from math import inf
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.odds import chance
from app.engine.orders import Preview
from app.rules.dirtside.drills import ElementsOrder
from app.rules.dirtside.field import SLACK, Field, field_for
from app.rules.dirtside.going import RATES, Mover
from app.rules.dirtside.modules.underwater.air import is_out_of_air
from app.rules.dirtside.modules.underwater.mobility import going_vertically
from app.rules.dirtside.modules.underwater.sea import DEEP, DEPTHS, Depth, Sea, depth_marker, sea_of
from app.rules.dirtside.movement import obeys, test_to_move
from app.rules.dirtside.opportunity import Advance, in_place
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.state import NEUTRAL, Battle, Element, Umpire, Unit
from app.rules.dirtside.transport import Load

_LABELS = {"bottom": "Go to the bottom", "swimming": "Swim in mid-water", "surface": "Surface"}
_REPORTS = {"bottom": "went to the bottom", "swimming": "went to mid-water", "surface": "surfaced"}


class ChangeDepth(ElementsOrder, frozen=True, tag="change_depth"):
    depth: Depth = "surface"

    rule: ClassVar[str] = "UW-8"
    title: ClassVar[str] = "Change depth"
    is_move: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if any(map(sea_of(field.game).holds, field.standing(unit))):
            yield from (cls(unit.id, depth=depth) for depth in DEPTHS)

    def label(self, field: Field) -> str:
        return _LABELS[self.depth]

    def _rise(self, sea: Sea, element: Element) -> int:
        return DEPTHS.index(self.depth) - DEPTHS.index(sea.depth_when_in(element))

    def cost(self, field: Field, element: Element) -> float:
        """As with an inch of travel, one step can always be made for all its factors (DS-MOVE-5)."""
        rise, allowance = self._rise(sea_of(field.game), element), Mover(field, element).allowance
        cost = abs(rise) * RATES[going_vertically(sea_of(field.game), element, rise < 0)]
        return min(cost, allowance) if abs(rise) == 1 and cost < inf and allowance and not element.spent else cost

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        sea = sea_of(field.game)
        if not sea.holds(element):
            return Refusal(f"{element.name} is not in the water. Move it there first.", self.rule)
        if self.depth not in sea.depths(element):
            return Refusal(f"{element.name} keeps to the {sea.depth(element)}, and cannot change depth.", self.rule)
        if not (rise := self._rise(sea, element)):
            return Refusal(f"{element.name} is already at that depth.", self.rule)
        if rise < 0 and is_out_of_air(sea, element):
            return Refusal(f"{element.name} is out of air. It can dive after ending a turn at the surface.", "UW-7")
        if (cost := self.cost(field, element)) == inf:
            return Refusal(f"{element.name} cannot change depth in this water. Move it out first.", self.rule)
        if cost > (allowance := Mover(field, element).allowance) + SLACK:
            return Refusal(f"That costs {element.name} {cost:g} factors, and it has {allowance:.3g} left.", self.rule)
        return None

    def preview(self, field: Field) -> Preview:
        elements, check = (
            [field.elements[key] for key in self.elements],
            test_to_move(field, field.units[self.unit], {}),
        )
        note = (f"Costs up to {max(self.cost(field, each) for each in elements):g} of its factors.", self.rule)
        return Preview((("Moves", chance(check)),) if check else (), (check,) if check else (), (note,))

    def perform(self, umpire: Umpire) -> None:
        if not obeys(umpire, self.unit, {}):
            return
        field = field_for(umpire)
        elements = [
            replace(each, spent=each.spent + self.cost(field, each), posture=None, dug_in=False, puff=0)
            for each in (field.elements[key] for key in self.elements)
        ]
        umpire.put(*elements)
        umpire.place(*(depth_marker(self.depth, key) for key in self.elements))
        self.report(umpire, _REPORTS[self.depth])
        umpire.then(Advance(self.unit, in_place(umpire, self.elements), verb="changing depth"))


def refusal(found: Refusal | None, game: Battle, order: UnitOrder) -> Refusal | None:
    sea = sea_of(game)
    for pair in order.carriers.items() if isinstance(order, Load) else ():
        rider, carrier = (sea.field.elements[key] for key in pair)
        if sea.holds(rider) and sea.holds(carrier) and sea.depth(rider) != sea.depth(carrier):
            return found or Refusal(f"Bring {rider.name} and {carrier.name} to the same depth to load.", "UW-8")
    return found


def take_soundings(umpire: Umpire) -> None:
    """Mark the depth of all that is in the water, and take the marks of the sea off all that has left it."""
    sea = sea_of(field_for(umpire).game)
    # A passenger has its carrier's depth, and gets out at that.
    elements = sea.field.elements
    bearers = {key: elements[str(each.carrier)] if each.status == "aboard" else each for key, each in elements.items()}
    depths = {key: sea.depth(bearer) for key, bearer in bearers.items() if bearer.side != NEUTRAL}
    wanted = [depth_marker(depth, key) for key, depth in depths.items() if depth]
    ashore = {key for key, depth in depths.items() if not depth}
    worn = (each.unit for each in sea.game.markers.values() if each.unit in ashore)
    slots = (f"{slot}:{key}" for key in worn for slot in ("depth", "silent", DEEP))
    if changed := [marker for marker in wanted if sea.game.markers.get(marker.id) != marker]:
        umpire.place(*changed)
    if stale := [key for key in slots if key in sea.game.markers]:
        umpire.lift(*stale)
