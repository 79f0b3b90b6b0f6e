"""What a battery does uncalled: counter-battery fire, reloading and relocating (DS-ART-1, DS-ART-6, DS-ART-7)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace as altered
from itertools import combinations
from typing import Annotated, ClassVar, Literal, Self, cast

from msgspec import Meta
from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal, listing
from app.engine.ladder import shifted
from app.engine.odds import chance
from app.engine.orders import Preview, Word
from app.engine.state import PUBLIC
from app.engine.table.shapes import Point, mean, moved
from app.rules.dirtside.artillery.ammunition import (
    HELD,
    READY,
    SPARE,
    carriers_of,
    check_in_stock,
    restocked,
    room_for_spares,
    rounds_of,
    spoken,
)
from app.rules.dirtside.artillery.battery import bearing_on, guns_of, is_off_table, line_of_fire, manned, why_silent
from app.rules.dirtside.artillery.calls import check_sheaf, worded
from app.rules.dirtside.artillery.landing import Sheaf, Shell, forecast, impact_points, sheaves_for
from app.rules.dirtside.equipment import Ammunition, level_die
from app.rules.dirtside.field import Field, field_for, field_of
from app.rules.dirtside.gunnery import why_not_act
from app.rules.dirtside.order import UnitOrder, amend, change, tell
from app.rules.dirtside.state import Element, Umpire, Unit


def radar_die(field: Field, element: Element) -> int:
    design = field.design(element)
    return level_die(design.radar) if design and design.radar else 0


def radar_of(field: Field, unit: Unit) -> Element | None:
    working = (each for each in field.members(unit) if radar_die(field, each) and not why_not_act(each))
    return max(working, key=lambda each: radar_die(field, each), default=None)


def located(field: Field, unit: Unit) -> list[Element]:
    """Its guns that fired in this turn and stand where they did so."""
    if not unit.fired or unit.fired.turn != field.progress.turn:
        return []
    return [
        each for each in guns_of(field, unit) if each.seen_by == PUBLIC and unit.fired.places.get(each.id) == each.at
    ]


def _targets(field: Field, side: str) -> dict[str, Unit]:
    return {each.id: each for each in field.army(field.setup.opponent(side)) if located(field, each)}


class CounterBattery(UnitOrder, frozen=True, tag="counter_battery"):
    """`radar` and `guns` are filled in."""

    target: Word
    round: Literal["mak", "hef", "harassing"] = "mak"
    sheaf: Sheaf | None = None
    radar: Word = ""
    guns: tuple[Word, ...] = ()

    rule: ClassVar[str] = "DS-ART-7"
    title: ClassVar[str] = "Counter-battery fire"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for key in _targets(field, unit.side) if radar_of(field, unit) else ():
            for round_ in ("mak", "hef", "harassing"):
                yield from (cls(unit.id, key, round_, sheaf) for sheaf in sheaves_for(round_) if sheaf != "along")

    def label(self, field: Field) -> str:
        return f"Counter-battery on {field.units[self.target].name}: {worded(field, self.round, self.sheaf)}"

    def actors(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.radar, *self.guns)))

    def check(self, field: Field, unit: Unit) -> Self:
        if refusal := why_silent(field, unit):
            raise refusal
        if not (radar := radar_of(field, unit)):
            raise Refusal(f"{unit.name} has no counter-battery radar at work.", self.rule)
        if self.target not in (targets := _targets(field, unit.side)):
            text = f"Radar finds a battery that fired in this turn and has not moved: {listing(targets) or 'none has'}."
            raise Refusal(text, self.rule)
        check_in_stock(field, unit, self.round)
        if not (guns := bearing_on(field, manned(field, unit), self._aim(field))):
            raise Refusal(f"{targets[self.target].name} is behind the guns of {unit.name}.", "DS-VEH-3")
        sheaf = check_sheaf(self.round, self.sheaf)
        return replace(self, sheaf=sheaf, radar=radar.id, guns=tuple(each.id for each in guns))

    def _distant(self, field: Field) -> str | None:
        return self.target if is_off_table(field, field.units[self.target]) else None

    def _aim(self, field: Field) -> Point:
        """For a battery off the table, a place far behind its baseline."""
        target = field.units[self.target]
        if self._distant(field):
            return moved(field.centre(field.units[self.unit]), field.homeward(target.side), 1000)
        return mean(each.at for each in located(field, target))

    def _points(self, field: Field) -> tuple[Point, ...]:
        sheaf, aim = self.sheaf or "converged", self._aim(field)
        if self._distant(field):
            return impact_points((0, 0), 0, sheaf, len(self.guns))
        return impact_points(aim, line_of_fire(field, field.units[self.unit], aim), sheaf, len(self.guns))

    def _test(self, field: Field) -> Check:
        radar, fired = field.elements[self.radar], field.units[self.target].fired
        die = shifted(radar_die(field, radar), bool(fired and fired.times > 1))
        return Check(f"{radar.name}, radar", self.rule, 6, "located", "not located", sides=die)

    def preview(self, field: Field) -> Preview:
        guns, test = [field.elements[key] for key in self.guns], self._test(field)
        found = forecast(field, guns, self.round, self._points(field), chance(test), self._distant(field))
        return altered(found, chances=(("The radar finds it", chance(test)), *found.chances), checks=(test,))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit, target = field.units[self.unit], field.units[self.target]
        found = umpire.test(unit.side, self._test(field))
        if is_off_table(field, unit):
            amend(umpire, unit.id, stage="over")
        tell(umpire, unit, f"The radar of {unit.name} {'found' if found else 'missed'} {target.name}.", self.rule)
        if found:
            umpire.then(Shell(unit.id, self.guns, self._points(field), self.round, self._distant(field)))


class Reload(UnitOrder, frozen=True, tag="reload"):
    """With no `rounds` listed, it takes the first spares that fit. `carrier` is filled in."""

    rounds: Annotated[tuple[Ammunition, ...], Meta(max_length=HELD)] = ()
    carrier: Word = ""

    rule: ClassVar[str] = "DS-ART-6"
    title: ClassVar[str] = "Reload"
    whole: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if carriers_of(field, unit) and (room := HELD - len(rounds_of(field.game, unit))) > 0:
            spares = sorted(_spares(field, unit))
            loads = dict.fromkeys(combinations(spares, min(room, len(spares))))
            yield from (cls(unit.id, load) for load in loads if load)

    def label(self, field: Field) -> str:
        return f"Reload with {spoken(self.rounds)}"

    def actors(self) -> tuple[str, ...]:
        return (self.carrier,)

    def check(self, field: Field, unit: Unit) -> Self:
        spares, room = _spares(field, unit), HELD - len(rounds_of(field.game, unit))
        carrier = next((each for each in carriers_of(field, unit) if not why_not_act(each)), None)
        if not (carrier and spares and guns_of(field, unit)):
            raise Refusal(f"{unit.name} has no carrier that can hand over spare ammunition.", self.rule)
        rounds = self.rounds or tuple(spares[: max(0, room)])
        if not rounds or len(rounds) > room or Counter(rounds) - Counter(spares):
            raise Refusal(f"{unit.name} has room for {room} more, and its spares are {spoken(spares)}.", self.rule)
        return replace(self, rounds=rounds, carrier=carrier.id)

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.peek())
        unit = field.units[self.unit]
        tell(umpire, unit, f"{unit.name} reloaded from {field.elements[self.carrier].name}.", self.rule)
        ready, left = [*rounds_of(field.game, unit), *self.rounds], Counter(_spares(field, unit)) - Counter(self.rounds)
        for kind, rounds in ((READY, ready), (SPARE, list(left.elements()))):
            old, new = restocked(field.game, unit, kind, rounds)
            umpire.lift(*old)
            umpire.place(*new)
        umpire.log(f"{unit.name} now holds {spoken(ready)}.", self.rule, side=unit.side, seen_by=unit.side)


def _spares(field: Field, unit: Unit) -> list[Ammunition]:
    """The last are lost with the carriers that held them."""
    return cast(list[Ammunition], rounds_of(field.game, unit, SPARE)[: room_for_spares(field, unit)])


class Relocate(UnitOrder, frozen=True, tag="relocate"):
    rule: ClassVar[str] = "DS-ART-1"
    title: ClassVar[str] = "Relocate"
    whole: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if unit.fired:
            yield cls(unit.id)

    def check(self, field: Field, unit: Unit) -> Self:
        if not (unit.fired and is_off_table(field, unit)):
            raise Refusal("Only a battery off the table that has fired relocates. One on the table moves.", self.rule)
        if all(each.immobilised for each in guns_of(field, unit)):
            raise Refusal(f"No gun of {unit.name} can move.", "DS-DMG-4")
        return self

    def preview(self, field: Field) -> Preview:
        return Preview(notes=(("Enemy radar loses the advantage of having seen it fire from here.", "DS-ART-7"),))

    def perform(self, umpire: Umpire) -> None:
        change(umpire, self.unit, fired=None)
        unit = field_for(umpire).units[self.unit]
        tell(umpire, unit, f"{unit.name} moved to a new firing position.", self.rule)
