"""Moving and firing with no map. Every other order is the same on both."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Preview, Word
from app.rules.dirtside import formation
from app.rules.dirtside.drills import Elements
from app.rules.dirtside.field import Field, field_for, so_far
from app.rules.dirtside.fire import Fire
from app.rules.dirtside.going import Mover
from app.rules.dirtside.gunnery import Shot
from app.rules.dirtside.movement import Move, check_free_to_move, check_nerve, movers_of, obeys
from app.rules.dirtside.opportunity import Advance
from app.rules.dirtside.order import amend, change
from app.rules.dirtside.state import Umpire, Unit
from app.rules.dirtside.walking import set_off

# Half a move stops this short of half the BMF, as running silent wants (UW-3).
_HAIR = 0.01
_GAITS = {"normal": "Move", "travel": "Travel mode", "run": "Run", "evade": "Evade"}


class MoveByHand(Move, frozen=True, tag="move"):
    """The `elements` listed, or all of the `group`, move on the table.

    With `half` they keep under half their BMF. `heading` is what the tests of nerve need to know of the way.
    """

    elements: Elements = ()
    half: bool = False
    heading: Literal["advance", "break_cover", "elsewhere"] = "advance"

    aimed_by: ClassVar[str | None] = None

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for heading in ("advance", "elsewhere") if movers_of(field, unit) else ():
            yield from (cls(unit.id, half=half, heading=heading) for half in (False, True))
            yield from (cls(unit.id, gait=gait, heading=heading) for gait in ("travel", "run", "evade"))

    def label(self, field: Field) -> str:
        return "Half move" if self.half else _GAITS[self.gait]

    def factors(self, mover: Mover) -> float:
        most = mover.pace.bmf / 2 - mover.element.spent - _HAIR
        return min(mover.allowance, most) if self.half else mover.allowance

    def movers(self, field: Field) -> list[Mover]:
        able = movers_of(field, field.units[self.unit], self.gait, self.group)
        return [
            each for each in able if self.factors(each) > 0 and each.element.id in (self.elements or field.elements)
        ]

    def check(self, field: Field, unit: Unit) -> Self:
        if self.path or self.paths or self.facings or self.facing is not None:
            raise Refusal("There is no map. Move the models on the table, and give no path or facing.", self.rule)
        self._check_gait(field, unit)
        for key in self.elements:
            check_free_to_move(field, unit, key)
        if not (movers := self.movers(field)):
            raise Refusal(f"No element of {unit.name} has that move left.", "DS-TURN-7")
        if self.gait == "evade" and (self.half or len(movers) < len(field.standing(unit))):
            raise Refusal(f"To evade, all of {unit.name} must spend three quarters of their factors.", "DS-MOVE-7")
        check_nerve(field, unit, {}, self.heading == "advance")
        return replace(self, elements=tuple(each.element.id for each in movers))

    def preview(self, field: Field) -> Preview:
        return Preview()

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        acting, movers = so_far(field.units[self.unit]), {each.element.id: each for each in self.movers(field)}
        if not obeys(umpire, self.unit, {}, bold=self.heading != "elsewhere"):
            return
        gait = acting.gait if self.gait == "normal" else self.gait
        amend(umpire, self.unit, gait=gait, advanced=acting.advanced or self.heading == "advance")
        change(umpire, self.unit, evading=gait == "evade")
        legs = set_off(umpire, formation.by_hand(movers.values()))
        legs = tuple(replace(leg, factors=self.factors(movers[leg.element])) for leg in legs)
        umpire.then(Advance(self.unit, legs, self.gait))


class FireByHand(Fire, frozen=True, tag="fire"):
    """`targets` and `weapons` are another way to list the shots, by firer, which a form can fill in."""

    targets: Annotated[dict[Word, Word], Meta(max_length=40)] = {}
    weapons: Annotated[dict[Word, Word], Meta(max_length=40)] = {}

    def check(self, field: Field, unit: Unit) -> Self:
        shots = tuple(Shot(key, target, self.weapons.get(key, ""), self.fast) for key, target in self.targets.items())
        return Fire.check(replace(self, shots=shots or self.shots, targets={}, weapons={}), field, unit)
