"""Running silent, and the active sweep that ends it (UW-3, UW-4)."""

from collections.abc import Iterator
from math import prod
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.dice import Check, Dice, Modifier
from app.engine.errors import Refusal
from app.engine.ladder import LADDER
from app.engine.odds import chance, distribution
from app.engine.orders import Preview, Word, along
from app.engine.state import Marker
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside.arms import signature
from app.rules.dirtside.confidence import reaction
from app.rules.dirtside.drills import ElementsOrder
from app.rules.dirtside.equipment import level_die
from app.rules.dirtside.field import SLACK, Field, field_for
from app.rules.dirtside.going import pace_of
from app.rules.dirtside.gunnery import why_not_act
from app.rules.dirtside.modules.underwater.air import is_gasping
from app.rules.dirtside.modules.underwater.detection import detection_range
from app.rules.dirtside.modules.underwater.sea import MODULE_ID, Sea, sea_of, token
from app.rules.dirtside.order import UnitOrder, amend, names, tell
from app.rules.dirtside.ranging import measured
from app.rules.dirtside.state import Element, Umpire, Unit

SILENT_DIE = 6
# Besides orders to fire, those that use a weapon or an active sensor.
_NOISY = ("sweep", "switch_sensors", "close_assault", "pop_up", "fire_mission", "drop_depth_charges")


def silent_marker(element_id: str) -> Marker:
    return token("silent", "Silent", element_id)


def is_silent(sea: Sea, element: Element) -> bool:
    return bool(sea.marker("silent", element)) and sea.holds(element)


def _threat(sea: Sea, element: Element) -> Modifier:
    if sea.column(element) in ("boat", "amphibious-walker") and sea.is_in_deep_water(element):
        return Modifier(1, "going silent in deep water", "UW-3", MODULE_ID)
    return Modifier(2, "going silent", "UW-3", MODULE_ID)


class RunSilent(ElementsOrder, frozen=True, tag="run_silent"):
    """It is given after any move, and ends the activation."""

    rule: ClassVar[str] = "UW-3"
    title: ClassVar[str] = "Run silent"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if any(map(sea_of(field.game).holds, field.standing(unit))):
            yield cls(unit.id)

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        sea, design, mobility = sea_of(field.game), field.design(element), field.mobility(element)
        kind = mobility.kind if mobility else "foot"
        faults = (
            (not sea.holds(element), "is not in the water"),
            (kind == "wheeled", "has wheels"),
            (kind == "walker" and design and not design.amphibious, "is a walker that is not amphibious"),
            (is_silent(sea, element), "is already silent"),
            (element.acted or element.sensors_on, "has used a weapon or a sensor"),
            (element.spent >= pace_of(field, element).bmf / 2, "has moved half its BMF or more"),
            (is_gasping(sea, element), "is out of air"),
            # Its threat would show in a test that everyone sees.
            (element.seen_by != field.units[element.unit].seen_by, "is undetected, unlike the rest of its unit"),
        )
        why = next((text for applies, text in faults if applies), None)
        return Refusal(f"{element.name} {why}, so it cannot go silent now.", self.rule) if why else None

    def _test(self, field: Field) -> Check:
        threats = (_threat(sea_of(field.game), field.elements[key]) for key in self.elements)
        return reaction(field, field.units[self.unit], "go silent", max(threats, key=lambda threat: threat.amount))

    def preview(self, field: Field) -> Preview:
        note = ("Ends the activation. Silent elements roll an extra D6 when they are fired at.", "UW-4")
        return Preview((("Goes silent", chance(self._test(field))),), (self._test(field),), (note,))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        passed = umpire.test(unit.side, self._test(field), unit.seen_by)
        amend(umpire, unit.id, stage="over")
        umpire.place(*(silent_marker(key) for key in self.elements if passed))
        self.report(umpire, "went silent" if passed else "failed to go silent")


def finds(dice: Dice, die: int, signature_die: int) -> bool:
    """The target rolls first, and a tie fails."""
    score = max(dice.roll(signature_die), dice.roll(SILENT_DIE))
    return dice.roll(die) > score


def _dice(field: Field, sweeper: Element, target: Element) -> tuple[int, int]:
    own, theirs = field.design(sweeper), field.design(target)
    size = signature(field, target, theirs) if theirs else 1
    return level_die(own.fire_control if own else None), LADDER[max(0, 5 - size)]


class Sweep(ElementsOrder, frozen=True, tag="sweep"):
    """Each element in turn tries the nearest of the `target` unit that is still silent."""

    target: Word = ""

    rule: ClassVar[str] = "UW-4"
    title: ClassVar[str] = "Active sweep"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        silent = (each for each in field.enemies(unit.side) if is_silent(sea_of(field.game), each))
        yield from (cls(unit.id, target=key) for key in dict.fromkeys(each.unit for each in silent))

    def label(self, field: Field) -> str:
        return f"Sweep for {field.units[self.target].name}"

    def actors(self) -> tuple[str, ...]:
        return self.elements

    def _nearest(self, field: Field, sweeper: Element) -> Element | None:
        sea = sea_of(field.game)
        silent = (each for each in field.enemies(sweeper.side) if each.unit == self.target and is_silent(sea, each))
        return min(silent, key=lambda each: field.apart(each.at, sweeper.at), default=None)

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        reach, target = detection_range(sea_of(field.game), element), self._nearest(field, element)
        if target is None:
            return Refusal(f"No enemy unit {self.target!r} is running silent. Pick one that is.", self.rule)
        if element.status != "on_table":
            return Refusal(f"{element.name} is not standing on the table, so it cannot sweep.", self.rule)
        if (inches := field.apart(element.at, target.at)) > reach + SLACK:
            return Refusal(f'{target.name} is {inches:.1f}" away, and {element.name} detects at {reach:g}".', "UW-1")
        return why_not_act(element)

    def preview(self, field: Field) -> Preview:
        notes, fails = [], []
        for sweeper in (field.elements[key] for key in self.elements):
            if target := self._nearest(field, sweeper):
                die, against = _dice(field, sweeper, target)
                fails.append(float(distribution(finds, die, against).get(False, 0)))
                notes.append((f"{sweeper.name}: D{die} against D{against} and D6, {1 - fails[-1]:.0%}.", self.rule))
        return Preview((("Finds an element", 1 - prod(fails)),), notes=tuple(notes))

    def perform(self, umpire: Umpire) -> None:
        umpire.then(*(Ping(replace(self, elements=(key,))) for key in self.elements))

    def resolve(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        sweeper = field.elements[self.elements[0]]
        target, reach = self._nearest(field, sweeper), detection_range(sea_of(field.game), sweeper)
        if target is None or measured(umpire, field, sweeper, target, "inches").inches > reach + SLACK:
            tell(umpire, sweeper, f"The sweep of {sweeper.name} had nothing left to find in range.", self.rule, "UW-1")
            return
        label = f"{target.name}, signature and silence, then the sweep of {sweeper.name}"
        if found := umpire.resolve(
            sweeper.side, label, finds, *_dice(field, sweeper, target), luck_of=(target.side, target.side, sweeper.side)
        ):
            umpire.lift(silent_marker(target.id).id)
        text = f"The sweep of {sweeper.name} {'found' if found else 'missed'} {target.name}."
        tell(umpire, sweeper, text, self.rule, "UW-1", marks=along("fire", sweeper.at, target.at))


@stored("underwater.ping")
class Ping(Step, frozen=True):
    """One element's sweep."""

    sweep: Sweep

    def run(self, umpire: Umpire) -> None:
        self.sweep.resolve(umpire)


@stored("underwater.break_silence")
class BreakSilence(Step, frozen=True):
    elements: tuple[str, ...]

    def run(self, umpire: Umpire) -> None:
        elements = [field_for(umpire).elements[key] for key in self.elements]
        umpire.lift(*(silent_marker(key).id for key in self.elements))
        if live := [each for each in elements if each.is_live]:
            tell(umpire, live[0], f"{names(live)} broke silence.", "UW-4")


def given_away(sea: Sea, order: UnitOrder) -> tuple[Step, ...]:
    noisy = order.actors() if order.is_fire or order.kind() in _NOISY else ()
    silent = tuple(key for key in noisy if is_silent(sea, sea.field.elements[key]))
    return (BreakSilence(silent),) if silent else ()
