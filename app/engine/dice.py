"""Dice that can be checked, and the simplest dice procedure: one die against a number."""

import hashlib
import hmac
from typing import Annotated, Protocol

from msgspec import Meta

from app.engine.state import Record

Hex32 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
# Dice that a correction undid, to be used again: (stream, label, sides) to each (seed, counter, value).
Spare = dict[tuple[str, str, int], list[tuple[int, int, int]]]


class Dice(Protocol):
    """All that a dice procedure sees, so that the same procedure resolves a roll and gives its odds."""

    def roll(self, sides: int) -> int: ...


class Modifier(Record, frozen=True):
    amount: int
    reason: str
    rule: str
    module: str | None = None


class Check(Record, frozen=True):
    """One die plus modifiers, which passes on `needs` or more. `passed` and `failed` word the two outcomes."""

    label: str
    rule: str
    needs: int
    passed: str
    failed: str
    modifiers: tuple[Modifier, ...] = ()
    sides: int = 6

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def rules(self) -> tuple[str, ...]:
        return (self.rule, *(modifier.rule for modifier in self.modifiers))


def reaches(dice: Dice, sides: int, bonus: int, needs: int) -> bool:
    return dice.roll(sides) + bonus >= needs


class Seed(Record, frozen=True):
    """`secret` is None for a seed that stayed behind when an unfinished game was exported."""

    hash: Hex32
    secret: Hex32 | None
    drawn: dict[str, int] = {}

    @classmethod
    def of(cls, secret: bytes) -> "Seed":
        return cls(hashlib.sha256(secret).hexdigest(), secret.hex())


def face(secret: bytes, stream: str, counter: int, sides: int) -> int:
    """The roll that a seed gives. Reducing 256 bits leaves no bias that could ever be seen."""
    digest = hmac.digest(secret, f"{stream}:{counter}".encode(), "sha256")
    return int.from_bytes(digest) % sides + 1


class Cup:
    """Draws from a game's latest seed. Each audience has its own stream, so a secret roll moves no public one."""

    def __init__(self, seeds: tuple[Seed, ...]) -> None:
        self._earlier, self._seed = seeds[:-1], seeds[-1]
        self._drawn = dict(self._seed.drawn)
        self.seed_number = len(self._earlier)
        self.spare = Spare()

    def draw(self, stream: str, sides: int) -> tuple[int, int]:
        """The stream's counter and the value rolled."""
        counter = self._drawn.get(stream, 0)
        self._drawn[stream] = counter + 1
        return counter, self.value(stream, counter, sides)

    def value(self, stream: str, counter: int, sides: int) -> int:
        if self._seed.secret is None:
            raise ValueError("A withheld seed cannot be rolled")
        return face(bytes.fromhex(self._seed.secret), stream, counter, sides)

    @property
    def seeds(self) -> tuple[Seed, ...]:
        return (*self._earlier, Seed(self._seed.hash, self._seed.secret, dict(self._drawn)))
