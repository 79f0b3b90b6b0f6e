"""Laying mines from a minelayer, and clearing them (DS-MINE-2, DS-MINE-3)."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal, listing
from app.engine.ladder import shifted
from app.engine.odds import chance
from app.engine.orders import Preview, Word
from app.engine.table.shapes import Point, moved
from app.rules.dirtside.drills import ElementsOrder
from app.rules.dirtside.field import CONTACT, Field, field_for
from app.rules.dirtside.gunnery import why_not_act
from app.rules.dirtside.mines.fields import RADIUS, is_engineer, is_inside, lay_field, lift_fields
from app.rules.dirtside.nearby import which
from app.rules.dirtside.order import UnitOrder, change, own_element, tell
from app.rules.dirtside.state import Element, Minefield, Umpire, Unit


class LayMines(UnitOrder, frozen=True, tag="lay_mines"):
    element: Word

    rule: ClassVar[str] = "DS-MINE-2"
    title: ClassVar[str] = "Lay mines"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        yield from (cls(unit.id, each.id) for each in field.standing(unit) if "mines" in each.loads)

    def label(self, field: Field) -> str:
        return f"Lay mines behind {field.elements[self.element].name}"

    def actors(self) -> tuple[str, ...]:
        return (self.element,)

    def check(self, field: Field, unit: Unit) -> Self:
        layer = own_element(field, unit, self.element, self.rule)
        if "mines" not in layer.loads or layer.status != "on_table" or layer.mode == "high":
            raise Refusal(f"{layer.name} is not a loaded minelayer, on or near the ground.", self.rule)
        return self

    def _place(self, field: Field) -> Point:
        layer = field.elements[self.element]
        return field.ground.clamped(moved(layer.at, layer.facing + 180, CONTACT))

    def preview(self, field: Field) -> Preview:
        note = ('It goes live, against both sides, once the layer is over 2" away.', self.rule)
        return Preview(notes=(note,), circles=((self._place(field), RADIUS),))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        layer = field.elements[self.element]
        change(umpire, layer.id, loads=tuple(each for each in layer.loads if each != "mines"))
        lay_field(umpire, layer, self._place(field))


class ClearMines(ElementsOrder, frozen=True, tag="clear_mines"):
    minefield: Word = ""

    rule: ClassVar[str] = "DS-MINE-3"
    title: ClassVar[str] = "Clear mines"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        yield from (cls(unit.id, minefield=key) for key in _within_reach(field, unit))

    def label(self, field: Field) -> str:
        return f"Clear {self._minefield(field).name}"

    def actors(self) -> tuple[str, ...]:
        return self.elements

    def _minefield(self, field: Field) -> Minefield:
        return next(each for each in field.progress.minefields if each.id == self.minefield)

    def check(self, field: Field, unit: Unit) -> Self:
        near = _within_reach(field, unit)
        if (key := self.minefield or next(iter(near), "")) not in near:
            text = f'Engineers clear a face-up field whose marker is within 2": {listing(near) or "there is none"}.'
            raise Refusal(text, self.rule)
        return ElementsOrder.check(replace(self, minefield=key), field, unit)

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        if not _can_work(field, element, self._minefield(field)):
            return Refusal(f'{element.name} is not an engineer on the ground within 2" of the marker.', self.rule)
        return why_not_act(element)

    def _test(self, field: Field, engineers: int) -> Check:
        label = f"{field.units[self.unit].name}, mine clearing"
        return Check(label, self.rule, 6, "cleared", "not cleared", sides=shifted(6, engineers - 1))

    def preview(self, field: Field) -> Preview:
        test = self._test(field, len(self.elements))
        return Preview((("Clears it", chance(test)),), (test,), circles=((self._minefield(field).at, RADIUS),))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit, minefield = field.units[self.unit], self._minefield(field)
        party, about = [field.elements[key] for key in self.elements], f'who is within 2" of {minefield.name}'
        engineers = len(which(umpire, unit.side, about, party, lambda: field.near(minefield.at, RADIUS), True))
        if engineers and umpire.test(unit.side, self._test(field, engineers)):
            lift_fields(umpire, [minefield.id], unit)
        else:
            tell(umpire, unit, f"{unit.name} failed to clear {minefield.name}.", self.rule)


def _can_work(field: Field, element: Element, minefield: Minefield) -> bool:
    is_down = element.status == "on_table" and not element.is_airborne
    return is_down and is_engineer(field, element) and (field.mapless or is_inside(minefield, element.at))


def _within_reach(field: Field, unit: Unit) -> list[str]:
    face_up = (each for each in field.progress.minefields if each.kind != "face_down")
    return [one.id for one in face_up if any(_can_work(field, each, one) for each in field.standing(unit))]
