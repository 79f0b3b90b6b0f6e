"""What a child process is asked, and how it answers. Both ends are JSON."""

from functools import lru_cache

import msgspec

from app.engine.state import AnyGame
from app.lab import battles
from app.lab.trials import game_type
from app.library.catalogue import installed


class Order(msgspec.Struct, frozen=True):
    game: str
    table: msgspec.Raw
    seed: str
    # Answer with a Recording, in place of a Battle.
    recorded: bool = False


def order(game: str, table: bytes, seed: str, recorded: bool = False) -> bytes:
    return msgspec.json.encode(Order(game, msgspec.Raw(table), seed, recorded))


def carry_out(line: bytes) -> bytes:
    asked = msgspec.json.decode(line, type=Order)
    act = battles.record if asked.recorded else battles.fight
    table = _laid_out(asked.game, bytes(asked.table))
    return msgspec.json.encode(act(installed()[asked.game].system, table, asked.seed))


# One for each arm.
@lru_cache(2)
def _laid_out(game: str, table: bytes) -> AnyGame:
    found: AnyGame = msgspec.json.decode(table, type=game_type(installed()[game].system))
    return found
