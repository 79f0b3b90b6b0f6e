"""The order to make a close assault, alone or with other units (DS-CA-1, DS-CA-2)."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.house.terms import Situation
from app.engine.orders import Preview, Waypoints, Word
from app.engine.state import PUBLIC
from app.engine.table.shapes import Path, mean, rounded
from app.rules.dirtside import house, limits
from app.rules.dirtside.assault import nerve
from app.rules.dirtside.assault.fight import Charge, ReceiveCharge
from app.rules.dirtside.assault.ground import check_charge, is_in_range
from app.rules.dirtside.assault.melee import grounded
from app.rules.dirtside.assault.odds import SAMPLES, Prospects, prospects
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.movement import arrivals
from app.rules.dirtside.order import UnitOrder, amend, change, names, tell
from app.rules.dirtside.parties import unit_party, unknown
from app.rules.dirtside.state import Confidence, Element, Umpire, Unit

MOST_ALLIES = 5


def _defenders(field: Field, side: str) -> dict[str, list[Element]]:
    units: dict[str, list[Element]] = {}
    for each in (each for each in field.enemies(side) if not each.is_airborne):
        units.setdefault(each.unit, []).append(each)
    return units


def _could_join(field: Field, unit: Unit, ally: Unit) -> bool:
    is_own = ally.side == unit.side and ally.id != unit.id and field.game.may_order(ally.id)
    return is_own and not (ally.gone or ally.activated or limits.duty_of(field, ally))


def possible_allies(field: Field, unit: Unit, defenders: list[Element]) -> list[Unit]:
    friends = (each for each in field.army(unit.side) if each.confidence > Confidence.BROKEN)
    return [each for each in friends if _could_join(field, unit, each) and is_in_range(field, each, defenders)]


class CloseAssault(UnitOrder, frozen=True, tag="close_assault"):
    """Charge the `target` unit, with any `allies` activating at the same time.

    `paths` are the waypoints of this unit's elements, and are planned if left out. Without `vehicles`, only teams move.
    """

    target: Word = ""
    allies: Annotated[tuple[Word, ...], Meta(max_length=MOST_ALLIES)] = ()
    vehicles: bool = True
    paths: dict[Word, Waypoints] = {}

    rule: ClassVar[str] = "DS-CA-1"
    title: ClassVar[str] = "Close assault"
    whole: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if unit.confidence <= Confidence.BROKEN:
            return
        is_mixed = len({bool(each.design) for each in grounded(field, unit)}) > 1
        for key, defenders in _defenders(field, unit.side).items():
            if is_in_range(field, unit, defenders):
                yield cls(unit.id, key)
                yield from [cls(unit.id, key, vehicles=False)] * is_mixed
                # On a real table any could be near, and the player ticks them.
                near = [] if field.mapless else [each.id for each in possible_allies(field, unit, defenders)]
                yield from (cls(unit.id, key, (ally,)) for ally in near[:2])
                yield from [cls(unit.id, key, tuple(near[:MOST_ALLIES]))] * (len(near) > 1)

    def label(self, field: Field) -> str:
        allies = f" with {names(field.units[key] for key in self.allies)}" if self.allies else ""
        return f"Assault {field.units[self.target].name}{allies}{', on foot only' * (not self.vehicles)}"

    def partners(self) -> tuple[str, ...]:
        return self.allies

    def check(self, field: Field, unit: Unit) -> Self:
        if self.target not in _defenders(field, unit.side):
            raise Refusal(f"There is no enemy unit {self.target!r} on the ground. Pick one on the table.", self.rule)
        for key in self.allies:
            if key not in field.units or self.allies.count(key) > 1 or not _could_join(field, unit, field.units[key]):
                raise Refusal(
                    "An assault is joined by your other units that are free to activate, once each.", "DS-CA-2"
                )
        for key in (self.unit, *self.allies):
            if refusal := house.NO_ASSAULT.refusal(field.game, partial(self._situation, field, key)):
                raise refusal
        return replace(self, paths=self._charges(field)[self.unit])

    def _situation(self, field: Field, unit_id: str) -> Situation:
        ours, theirs = (unit_party(field, field.units[key]) for key in (unit_id, self.target))
        return Situation(ours, theirs, unknown=unknown(field))

    def _charges(self, field: Field) -> dict[str, dict[str, Path]]:
        """Each unit's paths, as if it went in alone."""
        given = {self.unit: {key: tuple(map(rounded, path)) for key, path in sorted(self.paths.items()) if path}}
        return {
            key: check_charge(field, field.units[key], field.units[self.target], self.vehicles, given.get(key, {}))
            for key in (self.unit, *self.allies)
        }

    def odds(self, field: Field) -> Prospects:
        charges = self._charges(field)
        arrived = field.supposing(each for key in charges for each in arrivals(field, field.units[key], charges[key]))
        return prospects(arrived, [field.units[key] for key in charges], field.units[self.target])

    def preview(self, field: Field) -> Preview:
        odds, unit = self.odds(field), field.units[self.unit]
        chances = (
            ("Charges", odds.charges),
            ("If charged, the defender gives way", odds.gives_way),
            ("Takes the position (sampled)", odds.wins),
        )
        sampled = (
            f"Sampled from {SAMPLES} assaults on a defender that tries to stand, with no opportunity fire or APFC: "
            f"{odds.losses:.1f} attacking elements lost on average."
        )
        notes = ((sampled, self.rule), ("A unit that fails its test can still move, but not fire.", self.rule))
        checks = tuple(nerve.test_to_charge(field, field.units[key]) for key in (self.unit, *self.allies))
        line = (field.centre(unit), mean([path[-1] for path in self.paths.values()])) if self.paths else ()
        return Preview(chances, checks, (*odds.house, *notes), line)

    def perform(self, umpire: Umpire) -> None:
        going = tuple(key for key in (self.unit, *self.allies) if self._dares(umpire, key))
        if not going:
            return
        defender = field_for(umpire).units[self.target]
        # Spent now, which is what denies it opportunity fire at the charge (DS-CA-3).
        if not defender.activated:
            change(umpire, defender.id, activated=True, advanced=False)
            tell(umpire, defender, f"Meeting the assault spent the activation of {defender.name}.", self.rule)
        charges = (Charge(key, self.target, self.vehicles, self.paths if key == self.unit else None) for key in going)
        umpire.then(*charges, ReceiveCharge(going, self.target))

    def _dares(self, umpire: Umpire, unit_id: str) -> bool:
        field = field_for(umpire)
        reveal(umpire, (e.id for e in grounded(field, field.units[unit_id]) if e.seen_by != PUBLIC), "by its assault")
        unit, defender = field_for(umpire).units[unit_id], field.units[self.target]
        dares = umpire.test(unit.side, nerve.test_to_charge(field, unit), unit.seen_by)
        amend(umpire, unit_id, stage="over" if dares else "first", done=(self.kind(),), disarmed=not dares)
        text = f"{unit.name} {'went in to' if dares else 'would not'} assault {defender.name}."
        tell(umpire, unit, text, self.rule, *["DS-CA-2"] * bool(self.allies))
        return dares
