"""Observing a face-down marker (SG-HID-3, SG-HID-5)."""

from collections.abc import Iterator
from math import dist
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.ladder import shifted
from app.engine.measures import Measure, asked
from app.engine.orders import Preview, Word, along, spot
from app.engine.stored import stored
from app.rules.stargrunt import house
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.field import Field, field_for
from app.rules.stargrunt.hidden import beneath, cite_in_secret, reveal
from app.rules.stargrunt.hooks import SENSORS
from app.rules.stargrunt.line_of_fire import Cover
from app.rules.stargrunt.opposed import MAJOR, MINOR, success_odds
from app.rules.stargrunt.order import UnitOrder, enemy_named
from app.rules.stargrunt.situations import Notes, acting, cited, die_for
from app.rules.stargrunt.state import SNIPER, Activation, Umpire, Unit
from app.rules.stargrunt.volley import roll_opposed

SPOTTING_BAND = 12
# Beyond the last, the concealment die can grow no larger.
_BANDS = {0: 'Under 12"', 1: 'Under 24"', 2: 'Under 36"', 3: 'Under 48"', 4: "Further"}


@stored("stargrunt.spotting")
class Spotting(Measure, frozen=True):
    bands: Annotated[int, asked("Range", _BANDS)] = 1
    cover: Cover = 1


def _spotting(field: Field, unit: Unit, marker: Unit) -> Spotting:
    bands = int(dist(unit.centre, marker.centre) // SPOTTING_BAND)
    return Spotting(min(bands, max(_BANDS)), cover_of(field, marker, unit.centre))


class Observe(UnitOrder, frozen=True, tag="observe"):
    target: Word

    rule: ClassVar[str] = "SG-HID-3"
    title: ClassVar[str] = "Observe"
    repeats: ClassVar[bool] = True
    while_suppressed: ClassVar[bool] = True
    stealthy: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, target.id) for target in field.targets(unit.side) if target.role == "marker")

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        target = enemy_named(field, unit, self.target, self.rule)
        if target.role != "marker":
            raise Refusal(f"{target.name} is in plain view. Only a face-down marker is observed.", self.rule)
        if not field.sees(unit, target):
            raise Refusal(f"{unit.name} cannot see {target.name}. Move to where it can.", self.rule)
        return self

    def _quality(self, field: Field) -> tuple[int, Notes]:
        unit = field.units[self.unit]
        return die_for(house.SPOTTING, field, acting(field, unit, field.units[self.target]), "Quality", unit.quality)

    def _dice(self, field: Field, line: Spotting | None = None) -> tuple[int, int, int, tuple[str, ...]]:
        unit, marker = field.units[self.unit], field.units[self.target]
        line = line or _spotting(field, unit, marker)
        sensors, rules = SENSORS((unit.sensors, ()), field.game, unit)
        return self._quality(field)[0], sensors, shifted(4, line.bands + line.cover + marker.in_position), rules

    def preview(self, field: Field) -> Preview:
        quality, sensors, hiding, _ = self._dice(field)
        odds = success_odds((quality, sensors), hiding)
        chances = (("Fully revealed", odds[MAJOR]), ("Only turned up, if a squad", odds[MINOR]))
        notes = ((f"Quality d{quality} and sensors d{sensors} against d{hiding}", self.rule), *self._quality(field)[1])
        return Preview(chances, (), notes, (field.units[self.unit].centre, field.units[self.target].centre))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire, self.unit)
        unit, marker = field.units[self.unit], field.units[self.target]
        about = f"from {unit.name} to {marker.name}"
        line = umpire.measure(unit.side, about, Spotting, lambda: _spotting(field, unit, marker), seen_by=unit.seen_by)
        quality, sensors, hiding, rules = self._dice(field, line)
        # The concealment die would tell which marker a hidden sniper is under.
        dice = (("quality", quality), ("sensors", sensors))
        success, _ = roll_opposed(umpire, unit.side, dice, "Concealment", hiding, unit.seen_by)
        found = beneath(umpire.peek(), marker)
        revealed = success == MAJOR or (success == MINOR and marker.turned_up)
        turns_up = success == MINOR and not revealed and found.is_real and SNIPER not in found.traits
        if turns_up:
            umpire.put(replace(marker, turned_up=found.name))
        saw = f" and made out {found.name}" if turns_up else "" if revealed else " and learned nothing"
        who, marks = unit.name, along("fire", unit.centre, marker.centre)
        changes = cited(self._quality(field)[1])
        rules += changes
        if unit.under:
            who, marks, rules = "A hidden sniper", spot(marker.centre), ("SG-SNP-4",)
        umpire.log(f"{who} observed {marker.name}{saw}.", self.rule, *rules, side=unit.side, marks=marks)
        if unit.under:
            cite_in_secret(umpire, unit, changes)
        if revealed:
            reveal(umpire, marker, "by spotting", "SG-HID-5")
