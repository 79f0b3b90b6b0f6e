"""What a seat can post. Leave a field out and the umpire fills in the natural value."""

from typing import Annotated

from msgspec import Meta

from app.engine.questions import Action

Word = Annotated[str, Meta(max_length=48)]
Via = Annotated[tuple[Word, ...], Meta(max_length=32)]


class Move(Action, frozen=True, tag="move"):
    """Move to a square, or with no `to` turn on the spot. `via` lists the squares on the way."""

    unit: Word
    to: Word | None = None
    facing: Word | None = None
    via: Via = ()
    with_commander: bool | None = None
    # On a real table: it moves 1 less than it could, and so can still fire.
    short: bool = False


class Fire(Action, frozen=True, tag="fire"):
    """Fire, turning first if `facing` is given. `will_move` gives up the stationary bonus to move afterwards."""

    unit: Word
    target: Word
    facing: Word | None = None
    will_move: bool = False


class Attack(Action, frozen=True, tag="attack"):
    """Start a close combat, moving to `to` or turning first if need be."""

    unit: Word
    target: Word
    to: Word | None = None
    via: Via = ()
    with_commander: bool | None = None
    # On a real table: it has moved into contact from out of touch.
    charge: bool = False


class Remount(Action, frozen=True, tag="remount"):
    """Dragoons dismount, or mount again."""

    unit: Word
    facing: Word | None = None


class Limber(Action, frozen=True, tag="limber"):
    """A gun limbers up, or unlimbers."""

    unit: Word
    facing: Word | None = None


class EndTurn(Action, frozen=True, tag="end_turn"):
    pass


class Aim(Action, frozen=True, tag="aim"):
    """The artillery phase: a target for each gun that is to fire."""

    targets: dict[Word, Word] = {}


Order = Move | Fire | Attack | Remount | Limber | EndTurn
