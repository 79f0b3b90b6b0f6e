"""Log entries: what happened, the dice and rules behind it, and the changes that it made."""

from typing import Annotated, Any, Generic, Literal

from msgspec import Meta, Struct

from app.engine.changes import Changes
from app.engine.dice import Check
from app.engine.state import PUBLIC, Id, P, Record, U

# `talk` and `seat` entries are about the people at the table and never change the game.
Kind = Literal["play", "referee", "take_back", "talk", "seat"]


class Roll(Record, frozen=True, kw_only=True):
    """One die. Its stream is also its audience."""

    label: str
    sides: Annotated[int, Meta(ge=1, le=10_000)]
    value: int
    stream: str = PUBLIC
    # `kept` repeats a die that was drawn, and logged, before its step paused.
    source: Literal["drawn", "typed", "kept"] = "drawn"
    seed: int = 0
    counter: int | None = None
    check: Check | None = None
    outcome: str = ""
    # For a draw from a bag, what came out; `outcome` is its name, and `value` its place in the bag.
    token: str = ""
    # The side for which a higher score is better, whoever rolled it. A die with none counts in nobody's luck.
    luck_of: str = ""


class Mark(Record, frozen=True):
    """Where an entry points on the map."""

    kind: Literal["move", "retreat", "fire", "clash", "spot"]
    places: Annotated[tuple[str, ...], Meta(min_length=1, max_length=100)]


class Entry(Struct, Generic[P, U], frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    text: str
    turn: Annotated[int, Meta(ge=0, le=100_000)]
    kind: Kind = "play"
    actor: Id | None = None
    side: Id | None = None
    rules: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
    marks: tuple[Mark, ...] = ()
    seen_by: Id = PUBLIC
    # An action's first public entry. The game is whole just before one, so these are where a rewind can land.
    opens: bool = False
    changes: Changes[P, U] | None = None


AnyEntry = Entry[Any, Any]
