"""Steps and questions are stored by name. A name and its arguments are a versioned format: never reuse one."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

import msgspec

from app.engine.state import Packed, Record


class Stored(Record, frozen=True):
    stored_as: ClassVar[str]

    def packed(self) -> Packed:
        # Through JSON, so that a game in memory equals the same game read back.
        return Packed(self.stored_as, msgspec.json.decode(msgspec.json.encode(self)))


T = TypeVar("T", bound=Stored)
_BY_NAME: dict[str, type[Stored]] = {}


def stored(name: str) -> Callable[[type[T]], type[T]]:
    """Give a class its stored name: the id of its system or module, a dot, and a word."""

    def register(cls: type[T]) -> type[T]:
        if name in _BY_NAME:
            raise ValueError(f"{name} is already a stored name")
        cls.stored_as = name
        _BY_NAME[name] = cls
        return cls

    return register


def unpack(packed: Packed, kind: type[T]) -> T:
    value = msgspec.convert(packed.args, _BY_NAME[packed.name])
    if not isinstance(value, kind):
        raise TypeError(f"{packed.name} is not a {kind.__name__}")
    return value
