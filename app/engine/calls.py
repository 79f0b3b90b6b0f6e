"""Referee's calls: acts that a game declares for what its rules leave to a person, such as any test or any damage."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.engine.dice import Check
from app.engine.options import Option, choices
from app.engine.state import PUBLIC, REFEREE, AnyGame, Unit
from app.engine.stored import stored
from app.engine.umpire import AnyUmpire, Step


@dataclass(frozen=True, kw_only=True)
class Call:
    id: str
    name: str
    text: str
    # Its form, from the asker's view.
    fields: Callable[[AnyGame], tuple[Option, ...]]
    # Completes "decided to ..." in words that everyone may read, or refuses.
    describe: Callable[[AnyGame, Mapping[str, str]], str]
    # Resolved at once, ahead of the step that is waiting.
    steps: Callable[[AnyGame, Mapping[str, str]], Sequence[Step]]


def field(key: str, name: str, labels: Mapping[str, str]) -> Option:
    return Option(id=key, name=name, choices=choices(labels))


def numbers(key: str, name: str, usual: int, values: Iterable[int]) -> Option:
    return field(key, name, {str(n): str(n) for n in (usual, *values)})


def names(units: Iterable[Unit]) -> dict[str, str]:
    return {unit.id: unit.name for unit in units}


SEEN_BY = field("seen_by", "Seen by", {PUBLIC: "Everyone", REFEREE: "The referee alone"})


def calling_a_test(
    key: str,
    name: str,
    text: str,
    units: Callable[[Any], Iterable[Unit]],
    terms: tuple[Option, ...],
    check: Callable[[Any, Any, Mapping[str, str]], Check],
    effect: Callable[[str, Mapping[str, str]], Step] | None = None,
) -> Call:
    """One unit's test. Taken in secret it changes nothing, since the change would tell; so too with no `effect`."""

    def is_open(game: AnyGame, values: Mapping[str, str]) -> bool:
        return bool(values["seen_by"] == game.units[values["unit"]].seen_by == PUBLIC)

    def describe(view: AnyGame, values: Mapping[str, str]) -> str:
        if not is_open(view, values):
            return "call a secret test"
        return f"call a {name.lower()} for {view.units[values['unit']].name}"

    def steps(game: AnyGame, values: Mapping[str, str]) -> tuple[Step, ...]:
        unit, shown = game.units[values["unit"]], is_open(game, values)
        if effect and shown:
            return (effect(unit.id, values),)
        return (CalledCheck(unit.side, check(game, unit, values), PUBLIC if shown else REFEREE),)

    def fields(view: AnyGame) -> tuple[Option, ...]:
        return (field("unit", "Unit", names(units(view))), *terms, SEEN_BY)

    return Call(id=key, name=name, text=text, fields=fields, describe=describe, steps=steps)


@stored("engine.called_check")
class CalledCheck(Step, frozen=True):
    side: str
    check: Check
    seen_by: str

    def run(self, umpire: AnyUmpire) -> None:
        # Only the referee knows whom a pass would please.
        passed = umpire.test(self.side, self.check, self.seen_by, wants_to_pass=False)
        outcome = self.check.passed if passed else self.check.failed
        umpire.log(f"{self.check.label}: {outcome}.", side=self.side, seen_by=self.seen_by)


@stored("engine.free_roll")
class FreeRoll(Step, frozen=True):
    roller: str
    label: str
    count: int
    sides: int
    bonus: int
    seen_by: str

    @property
    def dice(self) -> str:
        return f"{self.count}D{self.sides}" + f"{self.bonus:+}" * bool(self.bonus)

    def run(self, umpire: AnyUmpire) -> None:
        total = sum(umpire.roll(self.roller, self.label, self.sides, self.seen_by) for _ in range(self.count))
        umpire.log(f"{self.label}: {self.dice} came to {total + self.bonus}.", seen_by=self.seen_by)
