"""Any order's elements and options as buttons. They are read from its fields, so a new order needs nothing here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec import inspect
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Order
from app.engine.page.moves import facings
from app.engine.page.offering import Offering, part
from app.engine.page.panel import Button
from app.rules.dirtside.arms import arms_of
from app.rules.dirtside.equipment import ROUNDS
from app.rules.dirtside.field import Field
from app.rules.dirtside.works.sites import name_of, sites

# What a check works out from the other fields, and so must work out again.
_DERIVED: dict[str, object] = {"paths": {}, "places": {}, "shots": ()}
# These are set by a tap or a row of arrows, whichever way is picked.
_NOT_FACTORS = ("at", "heading")
_FEW_WAYS = 5
_HEADINGS = {"elements": "Who", "element": "Element", "allies": "Joined by", "vehicles": "With vehicles"}
_COMPASS = {float(each.angle or 0): each.label.replace("Face", "Fly") for each in facings({})}


@cache
def _fields(kind: type[Order]) -> dict[str, inspect.Type]:
    info = inspect.type_info(kind)
    return {each.name: each.type for each in info.fields} if isinstance(info, inspect.StructType) else {}


@dataclass
class Settings:
    """`usual` is a checked order, and `ways` all of its kind that are on offer."""

    offering: Offering[Field]
    usual: Order
    ways: Sequence[Order]

    def applied(self) -> Order:
        """With each change that the selection asks for, if that is allowed."""
        order, scene = self.usual, self.offering.scene
        for name in _fields(type(order)):
            if (wanted := self.offering.selection.get(key := f"{order.kind()}.{name}")) is None:
                continue
            value = next((each for each in self._values(name) if str(each) == wanted), None)
            if keys := self._members(name):
                value = tuple(each for each in keys if each in wanted.split())
            if value is not None and (changed := self._changed(order, name, value)):
                order, scene.selection[key] = changed, wanted
        return order

    def offered(self, order: Order) -> tuple[tuple[str, list[Button]], ...]:
        found = ((name, [*self._choices(order, name), *self._switches(order, name)]) for name in _fields(type(order)))
        return tuple((_HEADINGS.get(name, name.capitalize()), buttons) for name, buttons in found if buttons)

    def factored(self, buttons: Sequence[Button]) -> tuple[tuple[str, list[Button]], ...]:
        """A long list of ways as a row for each field in which they differ, if those rows can reach them all."""
        names = [name for name in _fields(type(self.usual)) if self._differ_in(name) and name not in _NOT_FACTORS]
        ways = {tuple(repr(getattr(way, name)) for name in names): way for way in self.ways}
        is_plain = all(isinstance(getattr(way, name), str | int | None) for way in self.ways for name in names)
        if len(ways) <= _FEW_WAYS or not is_plain:
            return ()

        def likeness(number: int) -> int:
            return sum(getattr(self.ways[number], name) == getattr(self.usual, name) for name in (*names, *shared))

        shared, rows = [name for name in _fields(type(self.usual)) if name in _NOT_FACTORS], []
        for name in names:
            by_value: dict[object, list[int]] = {}
            for number, way in enumerate(self.ways):
                by_value.setdefault(getattr(way, name), []).append(number)
            row = [
                Button(
                    self._label(value),
                    pick=buttons[max(some, key=likeness)].pick,
                    on=value == getattr(self.usual, name),
                )
                for value, some in by_value.items()
            ]
            rows.append((name.capitalize(), row))
        return tuple(rows)

    def _differ_in(self, name: str) -> bool:
        return len({repr(getattr(each, name)) for each in self.ways}) > 1

    def _label(self, value: object) -> str:
        field, text = self.offering.field, str(value)
        if piece := field.game.units.get(text):
            return piece.name
        text = name_of(field, site) if (site := sites(field).get(text)) else ROUNDS.get(text, text.replace("_", " "))
        return text[:1].upper() + text[1:] or "None"

    def _changed(self, order: Order, name: str, value: object) -> Order | None:
        blanks = {key: empty for key, empty in _DERIVED.items() if key in _fields(type(order))}
        try:
            changed: Order = self.offering.question.check(self.offering.view, replace(order, **blanks, **{name: value}))
        except Refusal:
            return None
        # To list nobody can mean everybody.
        return changed if value or getattr(changed, name) == value else None

    def _values(self, name: str) -> dict[object, str]:
        """What a field of one value might take, with labels. None if its ways already differ in it."""
        field, kind = self.offering.field, _fields(type(self.usual))[name]
        if name == "heading":
            return dict(_COMPASS.items())
        # An air strike's ways are headings, each with the element and weapon that suit it best.
        if self._differ_in(name) and not (part(self.usual, "craft") and name in ("element", "weapon")):
            return {}
        if isinstance(kind, inspect.BoolType):
            return {False: "No", True: "Yes"}
        if isinstance(kind, inspect.LiteralType):
            return {each: self._label(each) for each in kind.values}
        if name == "weapon" and (craft := field.elements.get(part(self.usual, "craft"))):
            return {arm.id: arm.name for arm in arms_of(field, craft)}
        if name in ("element", "spotter") and (element := field.elements.get(part(self.usual, name))):
            return {each.id: each.name for each in field.members(field.units[element.unit])}
        return {}

    def _members(self, name: str) -> list[str]:
        """What a field that lists elements or units might hold."""
        field, kind = self.offering.field, _fields(type(self.usual))[name]
        unit = field.units.get(part(self.usual, "unit"))
        if not (unit and isinstance(kind, inspect.VarTupleType) and isinstance(kind.item_type, inspect.StrType)):
            return []
        pool = field.army(unit.side) if name == "allies" else field.members(unit)
        return [each.id for each in pool if each is not unit]

    def _button(self, name: str, value: str, label: str, on: bool, angle: int | None = None) -> Button:
        return Button(
            label, pick=self.offering.scene.selection | {f"{self.usual.kind()}.{name}": value}, on=on, angle=angle
        )

    def _choices(self, order: Order, name: str) -> Iterator[Button]:
        allowed = {value: label for value, label in self._values(name).items() if self._changed(order, name, value)}
        for value, label in allowed.items() if len(allowed) > 1 else ():
            angle = int(value) if isinstance(value, float) else None
            yield self._button(name, str(value), label, value == getattr(order, name), angle)

    def _switches(self, order: Order, name: str) -> Iterator[Button]:
        keys, now = self._members(name), getattr(order, name)
        switched = {key: tuple(each for each in keys if (each in now) != (each == key)) for key in keys}
        free = {key for key in keys if self._changed(order, name, switched[key])}
        for key in (each for each in keys if each in free or each in now) if free else ():
            listed = switched[key] if key in free else now
            # An empty value would be dropped from an address.
            yield self._button(name, " ".join(listed) or "-", self.offering.view.units[key].name, key in now)
