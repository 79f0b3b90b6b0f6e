"""Readying, dropping and reloading weapons."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Word
from app.rules.shadowrun.character import free_hands, gear_of, rating
from app.rules.shadowrun.dice import counted
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.kit import Mode, Weapon
from app.rules.shadowrun.order import CharacterOrder, arm_named, change, change_arm, say
from app.rules.shadowrun.shots import smart_sight
from app.rules.shadowrun.state import Arm, Umpire, Unit


class Handling(CharacterOrder, frozen=True):
    """Something done to one of the character's arms."""

    weapon: Word

    rule: ClassVar[str] = "SR-ACT-1"
    # Completes "has no ...".
    usable: ClassVar[str]
    # A linked smartgun does it as a Free Action.
    smart: ClassVar[bool] = False

    @classmethod
    def fits(cls, unit: Unit, arm: Arm, weapon: Weapon) -> bool:
        raise NotImplementedError

    @classmethod
    def arms(cls, field: Field, unit: Unit) -> list[Arm]:
        return [arm for arm in unit.arms if cls.fits(unit, arm, field.setup.weapons[arm.weapon])]

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, arm.id) for arm in cls.arms(field, unit))

    def held(self, field: Field) -> tuple[Arm, Weapon]:
        unit = field.units[self.unit]
        arm = arm_named(unit, self.weapon, self.arms(field, unit), self.usable, self.rule)
        return arm, field.setup.weapons[arm.weapon]

    def cost(self, field: Field, unit: Unit) -> Cost:
        return ("free",) if self.smart and smart_sight(field.game, unit, self.held(field)[0]) else self.takes

    def check(self, field: Field, unit: Unit) -> Self:
        self.held(field)
        return self

    def label(self, field: Field) -> str:
        return f"{self.title} the {self.held(field)[1].name}"

    def done(self, umpire: Umpire, field: Field, did: str, **fields: object) -> None:
        change_arm(umpire, self.unit, self.weapon, **fields)
        say(umpire, field.units[self.unit], f"{did} the {self.held(field)[1].name}", self.rule)


class Ready(Handling, frozen=True, tag="ready"):
    """From its holster, or from the ground within 1 m."""

    rule: ClassVar[str] = "SR-ACT-2"
    title: ClassVar[str] = "Ready"
    proviso: ClassVar[str] = "If dropped, from within 1 m"
    usable: ClassVar[str] = "weapon to ready"

    @classmethod
    def fits(cls, unit: Unit, arm: Arm, weapon: Weapon) -> bool:
        return not arm.ready

    @classmethod
    def arms(cls, field: Field, unit: Unit) -> list[Arm]:
        return [arm for arm in super().arms(field, unit) if field.can_pick_up(unit, arm.dropped_at or unit.at)]

    def check(self, field: Field, unit: Unit) -> Self:
        if self.held(field)[1].hands > free_hands(field.game, unit):
            raise Refusal(f"{unit.name}'s hands are full. Drop or put away something first.", self.rule)
        return self

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        did = "picked up" if self.held(field)[0].dropped_at else "readied"
        self.done(umpire, field, did, ready=True, dropped_at=None)


class PutAway(Handling, frozen=True, tag="put_away"):
    title: ClassVar[str] = "Put away"
    usable: ClassVar[str] = "weapon in hand"

    @classmethod
    def fits(cls, unit: Unit, arm: Arm, weapon: Weapon) -> bool:
        return arm.ready and weapon.hands > 0

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        self.done(umpire, field, "put away", ready=False)


class Drop(PutAway, frozen=True, tag="drop"):
    title: ClassVar[str] = "Drop"
    takes: ClassVar[Cost] = ("free",)
    out_of_turn: ClassVar[bool] = True

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        self.done(umpire, field, "dropped", ready=False, dropped_at=unit.at)


class ChangeMode(Handling, frozen=True, tag="change_mode"):
    mode: Mode = "SA"

    title: ClassVar[str] = "Change mode"
    usable: ClassVar[str] = "readied gun with a choice of modes"
    smart: ClassVar[bool] = True
    out_of_turn: ClassVar[bool] = True

    @classmethod
    def fits(cls, unit: Unit, arm: Arm, weapon: Weapon) -> bool:
        return arm.ready and len(weapon.modes) > 1

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        weapons = field.setup.weapons
        return (cls(unit.id, arm.id, mode) for arm in cls.arms(field, unit) for mode in weapons[arm.weapon].modes)

    def check(self, field: Field, unit: Unit) -> Self:
        arm, weapon = self.held(field)
        if self.mode not in (others := [mode for mode in weapon.modes if mode != arm.mode]):
            raise Refusal(f"The {weapon.name} is in {arm.mode} mode. Change it to {listing(others)}.", "SR-RNG-7")
        return self

    def label(self, field: Field) -> str:
        return f"Set the {self.held(field)[1].name} to {self.mode}"

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        self.done(umpire, field, f"chose {self.mode} mode on", mode=self.mode)


def _unloaded(unit: Unit, arm: Arm) -> dict[str, int]:
    """Its spare rounds, with those in the gun."""
    return unit.spare | {arm.ammunition: unit.spare.get(arm.ammunition, 0) + arm.rounds}


class RemoveClip(Handling, frozen=True, tag="remove_clip"):
    rule: ClassVar[str] = "SR-ACT-4"
    title: ClassVar[str] = "Take the clip from"
    usable: ClassVar[str] = "readied gun with a clip in it"
    smart: ClassVar[bool] = True
    out_of_turn: ClassVar[bool] = True

    @classmethod
    def fits(cls, unit: Unit, arm: Arm, weapon: Weapon) -> bool:
        return arm.ready and weapon.kind == "gun" and weapon.feed == "clip" and not arm.clip_out

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        change(umpire, unit.id, spare=_unloaded(unit, self.held(field)[0]))
        self.done(umpire, field, "took the clip from", rounds=0, clip_out=True)


class Reload(Handling, frozen=True, tag="reload"):
    """Insert a clip, or load a gun that has none. Rounds of another kind come out first."""

    ammunition: Word | None = None

    rule: ClassVar[str] = "SR-ACT-4"
    title: ClassVar[str] = "Reload"
    usable: ClassVar[str] = "readied gun that is open to load"

    @classmethod
    def fits(cls, unit: Unit, arm: Arm, weapon: Weapon) -> bool:
        return arm.ready and weapon.kind == "gun" and (arm.clip_out or weapon.feed != "clip")

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, arm.id, kind) for arm in cls.arms(field, unit) for kind in unit.spare)

    def cost(self, field: Field, unit: Unit) -> Cost:
        return ("simple",) if self.held(field)[1].feed == "clip" else ("complex",)

    def check(self, field: Field, unit: Unit) -> Self:
        arm, weapon = self.held(field)
        kind, kinds = self.ammunition or arm.ammunition, [key for key, rounds in unit.spare.items() if rounds]
        if kind not in kinds:
            raise Refusal(
                f"{unit.name} has no spare {kind} rounds. Pick {listing(kinds) or 'another action'}.", self.rule
            )
        if kind == arm.ammunition and arm.rounds >= weapon.capacity:
            raise Refusal(f"The {weapon.name} is full.", self.rule)
        return replace(self, ammunition=kind)

    def label(self, field: Field) -> str:
        return f"{super().label(field)} with {field.setup.ammunition[str(self.ammunition)].name}"

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        (arm, weapon), kind = self.held(field), str(self.ammunition)
        spare, kept = (unit.spare, arm.rounds) if kind == arm.ammunition else (_unloaded(unit, arm), 0)
        loader = weapon.feed == "cylinder" and any(gear.speed_loader for gear in gear_of(field.game, unit))
        at_once = weapon.capacity if weapon.feed == "clip" or loader else rating(field.game, unit, "quickness")
        rounds = min(at_once, weapon.capacity - kept, spare[kind])
        change(umpire, unit.id, spare=spare | {kind: spare[kind] - rounds})
        did = f"loaded {counted(rounds, 'round')} ({field.setup.ammunition[kind].name}) into"
        self.done(umpire, field, did, rounds=kept + rounds, ammunition=kind, clip_out=False)


ORDERS = (Ready, ChangeMode, RemoveClip, Reload, PutAway, Drop)
