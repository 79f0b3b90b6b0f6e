"""Hidden characters (SR-HID-1). Play never pauses for one, so nothing tells where it stands in the order."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from app.engine.errors import Refusal, listing
from app.engine.measures import Measure, asked
from app.engine.orders import Preview, Word, spot
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun.dice import Test, roll_test
from app.rules.shadowrun.field import HINDERING, Field, field_of
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.order import CharacterOrder, change, say
from app.rules.shadowrun.skills import plain_test
from app.rules.shadowrun.state import Umpire, Unit
from app.rules.shadowrun.vision import visibility


def lurkers(field: Field) -> list[Unit]:
    return [unit for unit in field.units.values() if unit.seen_by != PUBLIC and unit.fighting]


def reveal(umpire: Umpire, unit_id: str, how: str) -> None:
    field = field_of(umpire.peek())
    if (unit := field.units[unit_id]).seen_by != PUBLIC:
        for each in field.party(unit):
            change(umpire, each.id, seen_by=PUBLIC, ambush=0)
        say(umpire, umpire.game.units[unit_id], how, "SR-HID-1", marks=spot(unit.at))


@stored("shadowrun.spring_ambushes")
class SpringAmbushes(Step, frozen=True):
    """To ask a person for this measurement would tell, so on a real table the hider declares it."""

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.peek())
        for unit in lurkers(field):
            if any(field.sighting(unit, enemy).seen for enemy in field.near(unit, max(HINDERING, unit.ambush))):
                reveal(umpire, unit.id, "came out of hiding")


class Signal(CharacterOrder, frozen=True, tag="signal"):
    """A gesture that calls a hidden friend out."""

    friend: Word

    rule: ClassVar[str] = "SR-HID-1"
    title: ClassVar[str] = "Signal"
    takes: ClassVar[Cost] = ("free",)
    out_of_turn: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, each.id) for each in lurkers(field) if each.side == unit.side)

    def check(self, field: Field, unit: Unit) -> Self:
        friends = [each.friend for each in self.candidates(field, unit)]
        if self.friend not in friends:
            advice = listing(friends) or "another action"
            raise Refusal(f"You have nobody hidden called {self.friend!r}. Pick {advice}.", self.rule)
        return self

    def label(self, field: Field) -> str:
        return f"Signal {field.units[self.friend].name} to come out"

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        reveal(umpire, self.friend, f"came out of hiding at {unit.name}'s signal")


@stored("shadowrun.in_sight")
class InSight(Measure, frozen=True):
    hidden: Annotated[tuple[str, ...], asked("Who is in line of sight?", remember="never")] = ()


def _in_sight(umpire: Umpire, whole: Field, unit: Unit) -> list[Unit]:
    """The other side is asked even if it has nobody hidden, or the pause would tell."""
    side = next(each.id for each in whole.setup.sides if each.id != unit.side)
    hidden = [each for each in lurkers(whole) if each.side == side]
    seen = umpire.measure(
        side,
        f"{unit.name}'s sight of your hidden characters",
        InSight,
        lambda: InSight(tuple(each.id for each in hidden if whole.sighting(unit, each).seen)),
        offered={"hidden": {each.id: each.name for each in hidden} or {"": "You have nobody hidden"}},
        seen_by=side,
    )
    return [each for each in hidden if each.id in seen.hidden]


class Search(CharacterOrder, frozen=True, tag="search"):
    """Observing in detail. It is offered and rolled alike whether or not anyone is hiding."""

    rule: ClassVar[str] = "SR-HID-2"
    title: ClassVar[str] = "Observe in detail"
    commits: ClassVar[bool] = True

    def _test(self, field: Field) -> Test:
        unit = field.units[self.unit]
        return plain_test(field.game, unit, "perception", 4, visibility(field.game, unit, field.setup.visibility))

    def preview(self, field: Field) -> Preview:
        return Preview(notes=(*self._test(field).notes, ("It must outscore a hidden enemy's Stealth.", self.rule)))

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        score = roll_test(umpire, unit, self._test(field), "looked hard for anyone hiding", self.rule).successes
        whole = field_of(umpire.peek())
        for each in _in_sight(umpire, whole, unit) if score else ():
            test = plain_test(whole.game, each, "stealth", 4)
            if roll_test(umpire, each, test, "kept low", self.rule, "SR-TEST-4").successes < score:
                reveal(umpire, each.id, f"was spotted by {unit.name}")
