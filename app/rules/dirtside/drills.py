"""The small orders: holding, rallying, recovering, postures, ADS sensors and smoke dischargers."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.errors import Refusal
from app.engine.ladder import must_beat
from app.engine.odds import chance
from app.engine.orders import Preview, Word
from app.rules.dirtside import house, obeying
from app.rules.dirtside.confidence import shift_confidence
from app.rules.dirtside.field import CONTACT, SLACK, Field, field_for
from app.rules.dirtside.going import Mover
from app.rules.dirtside.gunnery import why_not_act
from app.rules.dirtside.order import UnitOrder, change, names, own_element, tell
from app.rules.dirtside.smoke import smoke_in
from app.rules.dirtside.state import Confidence, Element, Umpire, Unit

Elements = Annotated[tuple[Word, ...], Meta(max_length=40)]
_POSTURES = {"hull_down": "hull down", "turret_down": "turret down", "upright": "into the open"}


class Activate(UnitOrder, frozen=True, tag="activate"):
    """Begin an activation without an order, to roll for systems that are down or to let the unit stand."""

    rule: ClassVar[str] = "DS-TURN-6"
    title: ClassVar[str] = "Activate and stand"
    while_routed: ClassVar[bool] = True

    def check(self, field: Field, unit: Unit) -> Self:
        if unit.acting:
            raise Refusal(f"{unit.name} is already acting. Give it an order, or end its activation.", self.rule)
        return self

    def perform(self, umpire: Umpire) -> None:
        unit = field_for(umpire).units[self.unit]
        tell(umpire, unit, f"{unit.name} was activated.", self.rule)


class Recover(UnitOrder, frozen=True, tag="recover"):
    rule: ClassVar[str] = "DS-CONF-6"
    title: ClassVar[str] = "Recover from panic"
    whole: ClassVar[bool] = True
    while_routed: ClassVar[bool] = True

    def check(self, field: Field, unit: Unit) -> Self:
        if not unit.panicked:
            raise Refusal(f"{unit.name} is not in a panic.", self.rule)
        return self

    def perform(self, umpire: Umpire) -> None:
        change(umpire, self.unit, panicked=False)
        unit = field_for(umpire).units[self.unit]
        tell(umpire, unit, f"{unit.name} recovered from its panic.", self.rule)


class Rally(UnitOrder, frozen=True, tag="rally"):
    rule: ClassVar[str] = "DS-CONF-8"
    title: ClassVar[str] = "Rally"
    whole: ClassVar[bool] = True
    while_routed: ClassVar[bool] = True

    def check(self, field: Field, unit: Unit) -> Self:
        if unit.confidence == Confidence.CONFIDENT:
            raise Refusal(f"{unit.name} is already confident.", self.rule)
        if unit.side in field.progress.leaderless or not any(each.command for each in field.army(unit.side)):
            raise Refusal("Without a command unit, no unit can rally.", "DS-CONF-7")
        return self

    def _test(self, field: Field) -> Check:
        unit = field.units[self.unit]
        command = min(each.leadership for each in field.army(unit.side) if each.command)
        commander = Modifier(command, "the command unit's leadership", self.rule)
        check = must_beat(f"{unit.name}, rally", self.rule, unit.quality, unit.leadership, commander)
        return obeying.tested(check, house.RALLY, field, obeying.alone(field, unit))

    def preview(self, field: Field) -> Preview:
        return Preview((("Rallies", chance(self._test(field))),), (self._test(field),))

    def perform(self, umpire: Umpire) -> None:
        unit = field_for(umpire).units[self.unit]
        rallied = umpire.test(unit.side, self._test(field_for(umpire)), unit.seen_by)
        level = shift_confidence(umpire, unit, rallied).name.lower()
        tell(umpire, unit, f"{unit.name} {'rallied to' if rallied else 'stayed'} {level}.", "DS-CONF-9")


class ElementsOrder(UnitOrder, frozen=True):
    """An order to some elements of a unit. With none listed, it is to all that can take it."""

    elements: Elements = ()

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        raise NotImplementedError

    def check(self, field: Field, unit: Unit) -> Self:
        listed = [own_element(field, unit, key, self.rule) for key in dict.fromkeys(self.elements)]
        refusals = {each.id: self.why_not(field, each) for each in listed or field.members(unit)}
        able = tuple(key for key, refusal in refusals.items() if not refusal)
        if (refusal := next(filter(None, refusals.values()), None)) and (listed or not able):
            raise refusal
        return replace(self, elements=able)

    def report(self, umpire: Umpire, did: str, *rules: str) -> None:
        """Log it, for each audience that its elements have."""
        elements = [field_for(umpire).elements[key] for key in self.elements]
        for audience in dict.fromkeys(each.seen_by for each in elements):
            seen = [each for each in elements if each.seen_by == audience]
            tell(umpire, seen[0], f"{names(seen)} {did}.", self.rule, *rules)


def can_take_posture(field: Field, element: Element) -> bool:
    """DS-LOS-5."""
    if not element.design or element.status != "on_table" or element.is_airborne:
        return False
    beside = (field.terrain(each) for each in field.ground.touching(element.at, CONTACT))
    return field.mapless or bool(field.lie_of(element.at)[0]) or any(kind.building for kind in beside)


class TakePosture(ElementsOrder, frozen=True, tag="take_posture"):
    posture: Literal["hull_down", "turret_down", "upright"] = "hull_down"

    rule: ClassVar[str] = "DS-LOS-5"
    title: ClassVar[str] = "Change posture"
    is_move: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        yield from (cls(unit.id, posture=posture) for posture in ("hull_down", "turret_down", "upright"))

    def label(self, field: Field) -> str:
        return f"Go {_POSTURES[self.posture]}"

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        if not can_take_posture(field, element):
            return Refusal(f"{element.name} is not a vehicle on high ground or beside a building.", self.rule)
        if (element.posture or "upright") == self.posture:
            return Refusal(f"{element.name} already has that posture.", self.rule)
        if (mover := Mover(field, element)).allowance < mover.half - SLACK:
            return Refusal(f"Changing posture takes half the BMF of {element.name}, which it does not have.", self.rule)
        return None

    def perform(self, umpire: Umpire) -> None:
        field, posture = field_for(umpire), None if self.posture == "upright" else self.posture
        elements = [field.elements[key] for key in self.elements]
        umpire.put(*(replace(each, posture=posture, spent=each.spent + Mover(field, each).half) for each in elements))
        self.report(umpire, f"went {_POSTURES[self.posture]}")


class SwitchSensors(ElementsOrder, frozen=True, tag="switch_sensors"):
    on: bool = True

    rule: ClassVar[str] = "DS-GMS-4"
    title: ClassVar[str] = "Switch ADS sensors"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        yield from (cls(unit.id, on=on) for on in (True, False))

    def label(self, field: Field) -> str:
        return f"Switch ADS sensors {'on' if self.on else 'off'}"

    def actors(self) -> tuple[str, ...]:
        return self.elements

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        design = field.design(element)
        if not (design and design.ads) or element.status != "on_table" or element.sensors_on == self.on:
            return Refusal(f"{element.name} has no ADS sensors to switch {'on' if self.on else 'off'}.", self.rule)
        return why_not_act(element)

    def perform(self, umpire: Umpire) -> None:
        change(umpire, *self.elements, sensors_on=self.on)
        self.report(umpire, f"switched ADS sensors {'on' if self.on else 'off'}")


class DischargeSmoke(ElementsOrder, frozen=True, tag="discharge_smoke"):
    rule: ClassVar[str] = "DS-SMK-2"
    title: ClassVar[str] = "Discharge smoke"

    def label(self, field: Field) -> str:
        return f"Discharge {smoke_in(field.game).name}"

    def actors(self) -> tuple[str, ...]:
        return self.elements

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        if not element.design or element.status != "on_table" or element.is_airborne:
            return Refusal(
                f"{element.name} is not a vehicle on the ground, so it has no smoke to discharge.", self.rule
            )
        return why_not_act(element)

    def perform(self, umpire: Umpire) -> None:
        # It sees the end of this activation and of the next.
        change(umpire, *self.elements, puff=2)
        smoke = smoke_in(umpire.game)
        self.report(umpire, f"put out a puff of {smoke.name}", "DS-SMK-3", *smoke.rules)


ORDERS = (TakePosture, SwitchSensors, DischargeSmoke, Rally, Recover)
