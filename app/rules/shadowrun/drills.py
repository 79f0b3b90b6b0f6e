"""The rest of SR-ACT-1: posture, delay, first aid, and what is left to the referee."""

from collections.abc import Iterator
from typing import ClassVar, Literal, Self, get_args

from app.engine.errors import Refusal, listing
from app.engine.orders import Preview, Word
from app.rules.shadowrun import house
from app.rules.shadowrun.character import wounds
from app.rules.shadowrun.chase.conveyances import vehicle_of
from app.rules.shadowrun.dice import Test, roll_test
from app.rules.shadowrun.field import ARMS_LENGTH, Field
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.order import CharacterOrder, amend, change, say
from app.rules.shadowrun.situations import forbidden
from app.rules.shadowrun.skills import ability, plain_test
from app.rules.shadowrun.state import Umpire, Unit

Deed = Literal[
    "speak", "gesture", "observe", "activate_cyberware", "use_simple_object", "use_complex_object", "use_skill"
]
_DEEDS: dict[Deed, tuple[Cost, str, str]] = {
    "speak": (("free",), "Speak a word", "spoke a word"),
    "gesture": (("free",), "Gesture", "gestured"),
    "observe": (("free",), "Glance around", "glanced around"),
    "activate_cyberware": (("free",), "Activate cyberware", "activated cyberware"),
    "use_simple_object": (("simple",), "Use a simple object", "used a simple object"),
    "use_complex_object": (("complex",), "Use a complex object", "used a complex object"),
    "use_skill": (("complex",), "Use a skill or cast a spell", "used a skill"),
}


class EndAction(CharacterOrder, frozen=True, tag="end_action"):
    rule: ClassVar[str] = "SR-ACT-1"
    title: ClassVar[str] = "End action"
    takes: ClassVar[Cost] = ()
    keeps_aim: ClassVar[bool] = True
    ends_action: ClassVar[bool] = True

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        pass


class Delay(CharacterOrder, frozen=True, tag="delay"):
    rule: ClassVar[str] = "SR-INIT-6"
    title: ClassVar[str] = "Hold the action"
    takes: ClassVar[Cost] = ("free",)
    keeps_aim: ClassVar[bool] = True
    ends_action: ClassVar[bool] = True

    def check(self, field: Field, unit: Unit) -> Self:
        if refusal := forbidden(house.MAY_HOLD, field.game, unit):
            raise refusal
        acting = field.acting(unit)
        if acting.simple < 2 or not acting.free or unit.gait != "still" or acting.released:
            raise Refusal("An action is held whole, and only once. Finish this one instead.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        return Preview(notes=(("Act first in any later phase. Spending a pool die loses the action.", "SR-INIT-7"),))

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        change(umpire, unit.id, holding=True, offered=field.game.progress.phase)
        say(umpire, unit, "held the action", self.rule)


class DropProne(CharacterOrder, frozen=True, tag="drop_prone"):
    """Someone caught by surprise has to lie down instead, as a Simple Action."""

    rule: ClassVar[str] = "SR-ACT-1"
    title: ClassVar[str] = "Drop prone"
    out_of_turn: ClassVar[bool] = True

    def cost(self, field: Field, unit: Unit) -> Cost:
        return ("simple",) if unit.barred else ("free",)

    def check(self, field: Field, unit: Unit) -> Self:
        if unit.prone:
            raise Refusal(f"{unit.name} is already prone.", self.rule)
        if vehicle := vehicle_of(field.game, unit):
            raise Refusal(f"{unit.name} has no room to lie down. Get off {vehicle.name} first.", "SR-VEH-21")
        return self

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        change(umpire, unit.id, prone=True)
        say(umpire, unit, "dropped prone", self.rule)


class StandUp(CharacterOrder, frozen=True, tag="stand_up"):
    rule: ClassVar[str] = "SR-ACT-1"
    title: ClassVar[str] = "Stand up"

    def check(self, field: Field, unit: Unit) -> Self:
        if not unit.prone:
            raise Refusal(f"{unit.name} is already standing.", self.rule)
        return self

    def _test(self, field: Field) -> Test | None:
        unit = field.units[self.unit]
        return plain_test(field.game, unit, "willpower", 2) if wounds(unit) else None

    def preview(self, field: Field) -> Preview:
        test = self._test(field)
        return Preview((("Gets up", test.chance),), notes=test.notes) if test else Preview()

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        test = self._test(field)
        if not test or roll_test(umpire, unit, test, "tried to get up", self.rule).successes:
            change(umpire, unit.id, prone=False)
            say(umpire, unit, "stood up", self.rule)


class Stabilise(CharacterOrder, frozen=True, tag="stabilise"):
    patient: Word

    rule: ClassVar[str] = "SR-DMG-5"
    title: ClassVar[str] = "Stop the bleeding"
    proviso: ClassVar[str] = "From within 1 m"
    takes: ClassVar[Cost] = ("complex",)
    commits: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        near = (each for each in field.present() if each.bleeding and field.distance(unit, each) <= ARMS_LENGTH)
        return (cls(unit.id, each.id) for each in near)

    def check(self, field: Field, unit: Unit) -> Self:
        if self.patient not in (patients := [each.patient for each in self.candidates(field, unit)]):
            advice = f"Pick {listing(patients)}" if patients else "Move to within 1 m of someone who is"
            raise Refusal(f"Nobody called {self.patient!r} is bleeding here. {advice}.", self.rule)
        if not ability(field.game, unit, "biotech").dice:
            raise Refusal(f"{unit.name} has no Biotech. Send someone who has.", "SR-CHAR-6")
        return self

    def label(self, field: Field) -> str:
        return f"Stop {field.units[self.patient].name}'s bleeding"

    def preview(self, field: Field) -> Preview:
        test = plain_test(field.game, field.units[self.unit], "biotech", 10)
        return Preview((("Stabilised", test.chance),), notes=test.notes)

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        patient, test = field.units[self.patient], plain_test(field.game, unit, "biotech", 10)
        if roll_test(umpire, unit, test, f"tended {patient.name}", self.rule).successes:
            say(umpire, change(umpire, patient.id, stabilised=True), "stopped bleeding", self.rule)


class Improvise(CharacterOrder, frozen=True, tag="improvise"):
    """It takes its part of the action, and the referee says what comes of it."""

    deed: Deed

    rule: ClassVar[str] = "SR-ACT-1"
    title: ClassVar[str] = "Something else"
    out_of_turn: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, deed) for deed in get_args(Deed))

    def cost(self, field: Field, unit: Unit) -> Cost:
        return _DEEDS[self.deed][0]

    def check(self, field: Field, unit: Unit) -> Self:
        if self.deed == "use_complex_object" and unit.gait == "run":
            raise Refusal("A complex object cannot be used at a run. Wait for the next action.", self.rule)
        return self

    def label(self, field: Field) -> str:
        return _DEEDS[self.deed][1]

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        if self.cost(field, unit) == ("complex",):
            amend(umpire, unit.id, committed=True)
        say(umpire, unit, _DEEDS[self.deed][2], self.rule)


ORDERS = (StandUp, DropProne, Stabilise, Delay, Improvise)
