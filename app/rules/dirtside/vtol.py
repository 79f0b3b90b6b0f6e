"""A VTOL's modes, and popping up (DS-VTOL-1 to DS-VTOL-3)."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Preview
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside import hooks
from app.rules.dirtside.aiming import Aim
from app.rules.dirtside.aircraft.defence import why_not_climb
from app.rules.dirtside.damage import can_land
from app.rules.dirtside.drills import ElementsOrder
from app.rules.dirtside.field import SLACK, Field, field_for
from app.rules.dirtside.fire import Fire
from app.rules.dirtside.going import Mover
from app.rules.dirtside.gunnery import Shot
from app.rules.dirtside.hidden import reveal_the_seen
from app.rules.dirtside.movement import obeys, with_test_to_move
from app.rules.dirtside.opportunity import Advance, in_place
from app.rules.dirtside.order import amend, change, names, tell
from app.rules.dirtside.state import Confidence, Element, Umpire, Unit
from app.rules.dirtside.volley import Volley

Mode = Literal["grounded", "low", "high"]
MODES: tuple[Mode, ...] = ("grounded", "low", "high")
_WORDS = {
    "grounded": ("Land", "landed"),
    "low": ("Fly in low mode", "went into low mode"),
    "high": ("Climb to high mode", "climbed to high mode"),
}


def is_vtol(field: Field, element: Element) -> bool:
    return bool((mobility := field.mobility(element)) and mobility.kind == "vtol")


class ChangeMode(ElementsOrder, frozen=True, tag="change_mode"):
    mode: Mode = "low"

    rule: ClassVar[str] = "DS-VTOL-1"
    title: ClassVar[str] = "Change flight mode"
    is_move: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if any(is_vtol(field, each) for each in field.standing(unit)):
            yield from (cls(unit.id, mode=mode) for mode in MODES)

    def label(self, field: Field) -> str:
        return _WORDS[self.mode][0]

    def cost(self, mover: Mover) -> float:
        return mover.half * abs(MODES.index(self.mode) - MODES.index(mover.element.mode))

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        if not is_vtol(field, element) or element.status != "on_table":
            return Refusal(f"{element.name} is not a VTOL on the table, so it has no flight mode.", self.rule)
        if element.immobilised:
            return Refusal(f"{element.name} is immobilised, and will not fly again.", "DS-VTOL-3")
        if element.mode == self.mode:
            return Refusal(f"{element.name} is in that mode already. Pick another.", self.rule)
        if self.cost(mover := Mover(field, element)) > mover.unspent + SLACK:
            text = f"That costs {element.name} {self.cost(mover):g} factors, and it has {mover.unspent:.3g} left."
            return Refusal(text, self.rule)
        if self.mode == "grounded" and not can_land(field, element.at):
            text = f"{element.name} cannot land there. It needs a road, open ground, scrub, fields or a hill."
            return Refusal(text, "DS-VTOL-3")
        return why_not_climb(field, element) if self.mode == "high" else None

    def preview(self, field: Field) -> Preview:
        cost = max(self.cost(Mover(field, field.elements[key])) for key in self.elements)
        notes = [(f"Costs {cost:g} factors.", self.rule)]
        notes += [("It sees the whole table, and only air defence reaches it.", self.rule)] * (self.mode == "high")
        return with_test_to_move(field, self.unit, Preview(notes=tuple(notes)))

    def perform(self, umpire: Umpire) -> None:
        if not obeys(umpire, self.unit, {}):
            return
        field = field_for(umpire)
        for each in (field.elements[key] for key in self.elements):
            spent = each.spent + self.cost(Mover(field, each))
            umpire.put(replace(each, mode=self.mode, spent=spent, posture=None, dug_in=False, puff=0))
        self.report(umpire, _WORDS[self.mode][1], "DS-VTOL-3")
        reveal_the_seen(umpire, [field_for(umpire).elements[key] for key in self.elements])
        if self.mode != "high":
            umpire.then(Advance(self.unit, in_place(umpire, self.elements), verb="changing mode"))


def rules_to_pop_up(field: Field, element: Element) -> tuple[str, ...]:
    """Empty if it may not."""
    rules = ("DS-VTOL-2", "DS-VTOL-3") if element.mode == "low" else ()
    return () if element.immobilised else hooks.POP_UP(rules, field.game, element)


def _risers(field: Field, unit: Unit) -> list[Element]:
    return [each for each in field.standing(unit) if rules_to_pop_up(field, each)]


def _risen(field: Field, elements: Iterable[Element]) -> Field:
    return field.supposing(replace(each, popped_up=True) for each in elements)


class PopUp(Fire, frozen=True, tag="pop_up"):
    """The elements that have a shot rise, fire and drop back."""

    rule: ClassVar[str] = "DS-VTOL-2"
    title: ClassVar[str] = "Pop up and fire"
    whole: ClassVar[bool] = True
    while_routed: ClassVar[bool] = False

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if risers := _risers(field, unit):
            able = {each.id for each in risers}
            for order in super().candidates(_risen(field, risers), unit):
                if shots := tuple(shot for shot in order.shots if shot.element in able):
                    yield replace(order, shots=shots)

    def label(self, field: Field) -> str:
        return f"Pop up and fire at {field.units[self.target].name}"

    def check(self, field: Field, unit: Unit) -> Self:
        if not (risers := _risers(field, unit)):
            raise Refusal(f"{unit.name} cannot pop up. That is for VTOLs in low mode.", self.rule)
        risen, able = _risen(field, risers), {each.id for each in risers}
        order = Fire.check(replace(self, fast=False), risen, unit)
        shots = tuple(replace(shot, fast=False) for shot in order.shots if shot.element in able)
        if self.shots and len(shots) < len(self.shots):
            raise Refusal(f"Only {names(risers)} can pop up. List no other.", self.rule)
        if not field.mapless and all(
            field.sees(field.elements[shot.element], field.elements[shot.target]) for shot in shots
        ):
            raise Refusal("Nothing hides that target, so there is nothing to pop up over. Just fire.", self.rule)
        return replace(order, shots=shots)

    def aims(self, field: Field) -> list[Aim]:
        return super().aims(_risen(field, _risers(field, field.units[self.unit])))

    def preview(self, field: Field) -> Preview:
        found = super().preview(field)
        note = ("This is its whole activation. Opportunity fire comes first, against an extra D6.", "DS-VTOL-3")
        return with_test_to_move(field, self.unit, Preview(found.chances, notes=(*found.notes, note)))

    def perform(self, umpire: Umpire) -> None:
        if not obeys(umpire, self.unit, {}):
            amend(umpire, self.unit, stage="moves")
            change(umpire, *self.actors(), acted=False)
            return
        change(umpire, *self.actors(), popped_up=True, posture=None, dug_in=False)
        field = field_for(umpire)
        risen = [field.elements[key] for key in self.actors()]
        rules = (rule for each in risen for rule in rules_to_pop_up(field, each))
        tell(umpire, risen[0], f"{names(risen)} popped up.", self.rule, *rules)
        reveal_the_seen(umpire, risen)
        umpire.then(
            Advance(self.unit, in_place(umpire, self.actors()), verb="popping up"),
            FireAloft(self.unit, self.shots),
            DropBack(self.actors()),
        )


@stored("dirtside.fire_aloft")
class FireAloft(Step, frozen=True):
    """The shots of those that opportunity fire has left up and able."""

    unit: str
    shots: tuple[Shot, ...]

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        able = {each.id for each in field.standing(unit) if each.popped_up and not each.systems_down}
        shots = tuple(shot for shot in self.shots if shot.element in able)
        if shots and not unit.panicked and unit.confidence > Confidence.ROUTED:
            umpire.then(Volley(unit.id, shots))


@stored("dirtside.drop_back")
class DropBack(Step, frozen=True):
    elements: tuple[str, ...]

    def run(self, umpire: Umpire) -> None:
        if risen := [each for key in self.elements if (each := field_for(umpire).elements[key]).popped_up]:
            change(umpire, *(each.id for each in risen), popped_up=False)
            tell(umpire, risen[0], f"{names(risen)} dropped back.", "DS-VTOL-2")
