"""Being entangled, and getting free (HO-23)."""

from collections.abc import Iterator
from dataclasses import replace as amended
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Preview, Word, spot
from app.engine.state import Marker
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun.blows import melee_arms
from app.rules.shadowrun.dice import Test, counted, roll_test
from app.rules.shadowrun.drills import EndAction, Improvise
from app.rules.shadowrun.field import ARMS_LENGTH, Field, field_of, measure_distance
from app.rules.shadowrun.hooks import Blow, Cost, Striking
from app.rules.shadowrun.modules.horses.animals import MODULE_ID, modifier, partner
from app.rules.shadowrun.movement import DeclareMove, Move
from app.rules.shadowrun.order import CharacterOrder, change, change_arm, say
from app.rules.shadowrun.skills import plain_test
from app.rules.shadowrun.state import Arm, Entangled, Fight, Umpire, Unit

LARIAT, EDGED = "lariat", "edged-weapons"


def is_rope(game: Fight, arm: Arm) -> bool:
    weapon = game.setup.weapons[arm.weapon]
    return weapon.kind == "special" and weapon.skill == LARIAT


def _marker_id(unit: Unit) -> str:
    return f"entangled-{unit.id}"


def rope_on(game: Fight, unit: Unit) -> Entangled | None:
    """It holds while its marker is there, so a referee can lift it, and so does switching the module off."""
    return unit.entangled if unit.entangled and _marker_id(unit) in game.markers else None


def catches(game: Fight) -> list[tuple[Unit, Entangled]]:
    return [(unit, rope) for unit in game.units.values() if (rope := rope_on(game, unit))]


def to_beat(rope: Entangled) -> int:
    return max(0, rope.power - rope.struggles)


def _hold(umpire: Umpire, unit: Unit, rope: Entangled) -> None:
    change(umpire, unit.id, entangled=rope, aim=None)
    label = f"Entangled {to_beat(rope)}"
    umpire.place(Marker(id=_marker_id(unit), kind="entangled", label=label, unit=unit.id, module=MODULE_ID))


def entangle(umpire: Umpire, unit: Unit, by: Unit, arm: Arm, power: int) -> None:
    _hold(umpire, unit, Entangled(by=by.id, arm=arm.id, power=power))
    say(umpire, unit, f"was entangled, at power {power}", "HO-22", "HO-23", marks=spot(unit.at))


def _release(umpire: Umpire, unit: Unit, rope: Entangled, how: str) -> None:
    change(umpire, unit.id, entangled=None)
    change_arm(umpire, rope.by, rope.arm, ready=False)
    umpire.lift(_marker_id(unit))
    say(umpire, unit, how, "HO-23")


def refusal(found: Refusal | None, game: Fight, order: CharacterOrder) -> Refusal | None:
    unit = game.units[order.unit]
    if found or isinstance(order, (Struggle, EndAction)) or order == Improvise(unit.id, "speak"):
        return found
    if rope_on(game, unit):
        return Refusal(f"{unit.name} is entangled, and can only speak or struggle.", "HO-23")
    mount = partner(game, unit)
    if mount and rope_on(game, mount) and (isinstance(order, (Move, DeclareMove)) or order.kind() == "trample"):
        return Refusal(f"{mount.name} is entangled. Have it struggle, or cut the rope.", "HO-23")
    return None


def blow(own: Blow, game: Fight, side: Striking) -> Blow:
    return amended(own, parries=True, rules=(*own.rules, "HO-23")) if rope_on(game, side.unit) else own


def no_interception(found: bool, game: Fight, pair: tuple[Unit, Unit]) -> bool:
    return found or rope_on(game, pair[0]) is not None


class Struggle(CharacterOrder, frozen=True, tag="struggle"):
    """A trained rider who is free gives it for the mount."""

    rule: ClassVar[str] = "HO-23"
    title: ClassVar[str] = "Struggle"
    takes: ClassVar[Cost] = ("complex",)

    def _caught(self, field: Field) -> tuple[Unit, Entangled]:
        unit = field.units[self.unit]
        for each in (unit, partner(field.game, unit)):
            if each and (rope := rope_on(field.game, each)):
                return each, rope
        raise Refusal(f"{unit.name} is not entangled. Pick another action.", self.rule)

    def _test(self, field: Field) -> Test:
        unit, rope = self._caught(field)
        eased = modifier(-rope.struggles, "earlier struggles", self.rule)
        return plain_test(field.game, unit, "strength", 2 * rope.power, eased)

    def check(self, field: Field, unit: Unit) -> Self:
        self._caught(field)
        return self

    def label(self, field: Field) -> str:
        caught = self._caught(field)[0]
        return "Struggle free" if caught.id == self.unit else f"Have {caught.name} struggle free"

    def preview(self, field: Field) -> Preview:
        test, needed = self._test(field), to_beat(self._caught(field)[1]) + 1
        note = f"It takes {counted(needed, 'success', 'successes')}. Each failure makes the next try easier."
        return Preview((("Breaks free", sum(test.odds[needed:])),), notes=(*test.notes, (note, self.rule)))

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        caught, rope = self._caught(field)
        doing = f"struggled against power {to_beat(rope)}"
        if roll_test(umpire, caught, self._test(field), doing, self.rule).successes > to_beat(rope):
            _release(umpire, caught, rope, "broke free")
        else:
            _hold(umpire, caught, replace(rope, struggles=rope.struggles + 1))
            say(umpire, caught, "was still held, but worked the rope looser", self.rule)


class CutRope(CharacterOrder, frozen=True, tag="cut_rope"):
    """`captive` is whoever it holds. The lariat is ruined."""

    captive: Word

    rule: ClassVar[str] = "HO-23"
    title: ClassVar[str] = "Cut the rope"
    takes: ClassVar[Cost] = ("complex",)

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        friends = (each for each, _ in catches(field.game) if each.side == unit.side)
        return (cls(unit.id, each.id) for each in friends if field.distance(unit, each) <= ARMS_LENGTH)

    def check(self, field: Field, unit: Unit) -> Self:
        if self.captive not in (near := [each.captive for each in self.candidates(field, unit)]):
            advice = f"Pick {listing(near)}" if near else "Come within 1 m of a friend who is"
            raise Refusal(f"Nobody called {self.captive!r} is entangled here. {advice}.", self.rule)
        if all(field.setup.weapons[arm.weapon].skill != EDGED for arm in melee_arms(field.game, unit)):
            raise Refusal(f"{unit.name} has no blade in hand. Ready one first.", self.rule)
        return self

    def label(self, field: Field) -> str:
        return f"Cut {field.units[self.captive].name} free"

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        captive, rope = next(each for each in catches(field.game) if each[0].id == self.captive)
        if measure_distance(umpire, field, unit.side, (unit, captive), ARMS_LENGTH) > ARMS_LENGTH:
            say(umpire, unit, f"was too far from {captive.name} to cut the rope", self.rule)
            return
        change(umpire, rope.by, arms=tuple(arm for arm in field.units[rope.by].arms if arm.id != rope.arm))
        _release(umpire, captive, rope, f"was cut free by {unit.name}")


@stored("horses.check_ropes")
class CheckRopes(Step, frozen=True):
    """Lets go of any that has been dropped. After `mover` has moved, also of any that is now too short."""

    mover: str | None = None

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        moving = field.party(field.units[self.mover]) if self.mover else []
        for unit, rope in catches(field.game):
            holder = field.units[rope.by]
            arm = holder.arm(rope.arm)
            if not (arm and arm.ready and holder.fighting and not unit.quit):
                _release(umpire, unit, rope, f"came loose, as {holder.name} let go of the rope")
            elif holder in moving or unit in moving or not field.has_ground:
                length = (field.setup.weapons[arm.weapon].ranges or (0,))[-1]
                if measure_distance(umpire, field, holder.side, (holder, unit), length) > length:
                    _release(umpire, unit, rope, f"came loose, as the rope ran out of {holder.name}'s hand")
