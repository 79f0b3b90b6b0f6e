"""Communication, transferred actions and rallying (SG-ACT-6 to SG-ACT-11)."""

from collections.abc import Iterator
from math import dist
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal
from app.engine.ladder import must_beat, shifted
from app.engine.odds import chance
from app.engine.orders import Order, Preview, Word, along
from app.rules.stargrunt import house
from app.rules.stargrunt.field import SLACK, Field, field_for, field_of
from app.rules.stargrunt.hidden import reveal_unit
from app.rules.stargrunt.morale import change_confidence
from app.rules.stargrunt.order import UnitOrder, friend_named, use_up
from app.rules.stargrunt.situations import helped
from app.rules.stargrunt.state import Activation, Umpire, Unit
from app.rules.stargrunt.tape import whether

EARSHOT = 6


def commands(field: Field, superior: Unit, unit: Unit) -> bool:
    """SG-ACT-8: anywhere down its own chain."""
    above = field.units.get(unit.commander or "")
    while above and above.level > unit.level:
        if above.id == superior.id:
            return True
        unit, above = above, field.units.get(above.commander or "")
    return False


def _in_earshot(sender: Unit, receiver: Unit) -> bool:
    return dist(sender.centre, receiver.centre) <= EARSHOT + SLACK


def communication(field: Field, sender: Unit, receiver: Unit) -> Check | None:
    """SG-ACT-6. None when they are near enough to need no roll."""
    return None if _in_earshot(sender, receiver) else _call(field, sender, receiver)


def _call(field: Field, sender: Unit, receiver: Unit) -> Check:
    die = shifted(sender.quality, -max(0, abs(sender.level - receiver.level) - 1))
    label, worse = f"{sender.name} calling {receiver.name}", max(sender.leadership, receiver.leadership)
    return helped(must_beat(label, "SG-ACT-6", die, worse), house.COMMUNICATION, field, sender, receiver)


class Message(UnitOrder, frozen=True):
    """An action that first has to get through to a friend. Calling a hidden unit gives its place away."""

    to: Word

    repeats: ClassVar[bool] = True
    while_suppressed: ClassVar[bool] = True
    while_aboard: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, friend.id) for friend in field.army(unit.side) if friend.id != unit.id)

    def label(self, field: Field) -> str:
        return f"{self.title} {field.units[self.to].name}"

    def receiver(self, field: Field, unit: Unit) -> Unit:
        friend = friend_named(field, unit, self.to, self.rule)
        if friend.status == "to_enter":
            raise Refusal(f"{friend.name} is not on the table yet. Bring it on first.", "SG-UNIT-6")
        if mute := next((each for each in (unit, friend) if each.vehicle and each.vehicle.systems_down), None):
            raise Refusal(f"The systems of {mute.name} are down. It must repair them first.", "SG-HVY-4")
        return friend

    def preview(self, field: Field) -> Preview:
        check = communication(field, field.units[self.unit], field.units[self.to])
        notes = (("Calling a hidden unit reveals it.", "SG-HID-2"),) if field.units[self.to].under else ()
        return Preview((("Gets through", chance(check) if check else 1.0),), (check,) if check else (), notes)

    def perform(self, umpire: Umpire) -> None:
        reveal_unit(umpire, self.to, "when it was called")
        field = field_of(umpire.game)
        unit, friend = field.units[self.unit], field.units[self.to]
        near = whether(
            umpire, unit.side, f'{unit.name} is within 6" of {friend.name}', lambda: _in_earshot(unit, friend)
        )
        check = None if near else _call(field, unit, friend)
        through = check is None or umpire.test(unit.side, check)
        text = f"{unit.name} {'got' if through else 'could not get'} through to {friend.name}."
        rules = ["SG-ACT-6", *["SG-DICE-2"] * bool(check and abs(unit.level - friend.level) > 1)]
        umpire.log(text, *rules, side=unit.side, marks=along("move", unit.centre, friend.centre))
        if through:
            self.delivered(umpire, unit, friend)

    def delivered(self, umpire: Umpire, unit: Unit, friend: Unit) -> None:
        raise NotImplementedError


class Communicate(Message, frozen=True, tag="communicate"):
    rule: ClassVar[str] = "SG-ACT-6"
    title: ClassVar[str] = "Send a message to"

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        friend = self.receiver(field, unit)
        if not commands(field, unit, friend) and not commands(field, friend, unit):
            raise Refusal("Messages follow the chain of command. Pick a superior or a subordinate.", self.rule)
        return self

    def delivered(self, umpire: Umpire, unit: Unit, friend: Unit) -> None:
        umpire.log("A message by itself changes nothing.", "SG-ACT-10", side=unit.side)


class Transfer(Message, frozen=True, tag="transfer"):
    """Gives a subordinate, or one of the unit's own detachments, two actions at once."""

    rule: ClassVar[str] = "SG-ACT-7"
    title: ClassVar[str] = "Activate"

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        friend = self.receiver(field, unit)
        if friend.parent == unit.id:
            if friend.id in so_far.used:
                raise Refusal(f"{friend.name} has already acted. It acts once in each activation.", "SG-ACT-12")
            return self
        if friend.parent or not commands(field, unit, friend):
            raise Refusal(f"{unit.name} does not command {friend.name}. Pick a subordinate.", "SG-ACT-8")
        levels = len({each.level for each in field.army(unit.side) if each.status != "to_enter"} | {0})
        # Its own activation is kept for it.
        if friend.activations + (not friend.activated) >= levels:
            raise Refusal(f"{friend.name} can activate at most {levels} times a turn. Pick another unit.", "SG-ACT-8")
        return self

    def delivered(self, umpire: Umpire, unit: Unit, friend: Unit) -> None:
        use_up(umpire, unit.id, friend.id)
        umpire.put(replace(friend, activations=friend.activations + (not friend.parent)))
        umpire.advance(active=(*umpire.game.progress.active, field_for(umpire).activation(friend)))
        rules = ("SG-ACT-11", "SG-ACT-12") if friend.parent else ("SG-ACT-7", "SG-ACT-8", "SG-ACT-10", "SG-UNIT-2")
        umpire.log(f"{friend.name} took two actions on its orders.", *rules, side=unit.side)


class Rally(Message, frozen=True, tag="rally"):
    rule: ClassVar[str] = "SG-ACT-9"
    title: ClassVar[str] = "Rally"
    repeats: ClassVar[bool] = False
    while_suppressed: ClassVar[bool] = False

    def _test(self, field: Field, unit: Unit, friend: Unit) -> Check:
        check = must_beat(f"{friend.name}, to rally", self.rule, friend.quality, unit.leadership + friend.leadership)
        return helped(check, house.RALLY, field, friend, unit)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        friend = self.receiver(field, unit)
        if not commands(field, unit, friend):
            raise Refusal(f"{unit.name} does not command {friend.name}. Only a superior rallies a unit.", self.rule)
        if friend.role == "individual" or friend.confidence >= friend.best_confidence:
            raise Refusal(f"{friend.name} is as confident as it can be. Pick a unit that has wavered.", "SG-UNIT-4")
        return self

    def preview(self, field: Field) -> Preview:
        call, test = super().preview(field), self._test(field, field.units[self.unit], field.units[self.to])
        return Preview((("Confidence rises", call.chances[0][1] * chance(test)),), (*call.checks, test), call.notes)

    def delivered(self, umpire: Umpire, unit: Unit, friend: Unit) -> None:
        if umpire.test(unit.side, self._test(field_of(umpire.game), unit, friend)):
            text = f"{friend.name} rallied to {change_confidence(umpire, friend, 1).name.lower()}."
        else:
            text = f"{friend.name} did not rally."
        umpire.log(text, self.rule, "SG-UNIT-4", side=unit.side)


ORDERS: tuple[type[Order], ...] = (Transfer, Rally, Communicate)
