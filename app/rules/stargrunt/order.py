"""What every order is made of. Each chapter defines its own, with the check, the odds and the effect together."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Order, Word
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.state import SNIPER, Activation, Role, Umpire, Unit


class SideOrder(Order, frozen=True):
    """Given in place of an activation."""

    @classmethod
    def candidates(cls, field: Field, side: str) -> Iterator[Self]:
        yield cls()

    def check(self, field: Field, side: str) -> Self:
        return self

    def perform(self, umpire: Umpire, side: str) -> None:
        raise NotImplementedError


class UnitOrder(Order, frozen=True):
    """An action. The class variables are its row of SG-ACT-1, which `orders.py` enforces before `check` is called."""

    unit: Word

    actions: ClassVar[int] = 1
    repeats: ClassVar[bool] = False
    roles: ClassVar[tuple[Role, ...]] = ("squad", "individual", "vehicle")
    is_move: ClassVar[bool] = False
    while_suppressed: ClassVar[bool] = False
    while_travelling: ClassVar[bool] = False
    while_aboard: ClassVar[bool] = False
    # SG-SNP-4: a hidden sniper stays hidden when he gives this order.
    stealthy: ClassVar[bool] = False

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        yield cls(unit.id)

    def cost(self, field: Field, unit: Unit) -> int:
        return self.actions

    def reveals(self, unit: Unit) -> bool:
        return bool(unit.under) and not (self.stealthy and SNIPER in unit.traits)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        """The order with its blanks filled in, or a Refusal."""
        return self

    def perform(self, umpire: Umpire) -> None:
        """Its actions are already spent. It cannot ask, so any choice goes in a step of its own."""
        raise NotImplementedError


class FireOrder(UnitOrder, frozen=True):
    """A fire action, which can also be taken out of turn: as reaction fire, or against a charge."""

    target: Word
    is_fire: ClassVar[bool] = True
    repeats: ClassVar[bool] = True

    def chance(self, field: Field) -> float:
        """Of having any effect, suppression included."""
        raise NotImplementedError

    def fire(self, umpire: Umpire, defensive: bool) -> bool:
        """False if a tape showed that there was no shot. Defensive fire causes no suppression or test (SG-CA-13)."""
        raise NotImplementedError

    def perform(self, umpire: Umpire) -> None:
        self.fire(umpire, defensive=False)


def enemy_named(field: Field, unit: Unit, target_id: str, rule: str) -> Unit:
    """Says the same of a hidden unit as of one that does not exist."""
    targets = {target.id: target for target in field.targets(unit.side)}
    if target_id not in targets:
        raise Refusal(
            f"There is no enemy {target_id!r} on the table. Pick {listing(targets) or 'another action'}.", rule
        )
    return targets[target_id]


def friend_named(field: Field, unit: Unit, friend_id: str, rule: str) -> Unit:
    friends = {friend.id: friend for friend in field.army(unit.side) if friend.id != unit.id}
    if friend_id not in friends:
        raise Refusal(f"You have no other unit {friend_id!r}. Pick {listing(friends) or 'another action'}.", rule)
    return friends[friend_id]


def amend(umpire: Umpire, unit_id: str, **fields: object) -> None:
    """Change the unit's activation, if it is the one acting."""
    active = umpire.game.progress.active
    if active and active[-1].unit == unit_id:
        umpire.advance(active=(*active[:-1], replace(active[-1], **fields)))


def give_back(umpire: Umpire, unit: Unit, refusal: Refusal, *rules: str, moved: bool = False) -> None:
    """An action that a measurement on a real table rules out costs nothing."""
    if active := umpire.game.progress.active:
        so_far = active[-1]
        amend(umpire, unit.id, actions=so_far.actions + 1, done=so_far.done[:-1], moves=so_far.moves - moved)
    umpire.log(refusal.detail, *filter(None, [refusal.rule]), *rules, side=unit.side, seen_by=unit.seen_by)


def use_up(umpire: Umpire, unit_id: str, *keys: str) -> None:
    if active := umpire.game.progress.active:
        amend(umpire, unit_id, used=(*active[-1].used, *keys))
