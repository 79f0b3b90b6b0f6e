"""The rolls that a referee can call for."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from app.engine.calls import calling_a_test, field, numbers
from app.engine.dice import Check, Modifier
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable import house
from app.rules.portable.close_combat import combat_check
from app.rules.portable.field import field_of
from app.rules.portable.fire import HITS_ON
from app.rules.portable.hits import ResolveHit, hit_check
from app.rules.portable.situations import occasion, those_true
from app.rules.portable.state import Battle, Umpire, Unit
from app.rules.portable.victory import CheckArmies


def _standing(game: Battle) -> Iterator[Unit]:
    return (unit for unit in game.units.values() if unit.at is not None)


def _shot(game: Battle, unit: Unit, values: Mapping[str, str]) -> Check:
    amount = int(values["modifier"])
    modifiers = (Modifier(amount, "the referee's modifier", "PW-FI-2"),) * bool(amount)
    modifiers += house.FIRE.modifiers(game, occasion(field_of(game), unit))
    return Check(f"{unit.name}, to hit", "PW-FI-2", HITS_ON, "hit", "miss", modifiers)


def _close_combat(game: Battle, unit: Unit, values: Mapping[str, str]) -> Check:
    board, flanked = field_of(game), values["enemy"] == "flank"
    check = combat_check(board, unit, ("flanked",) * flanked, board.leader(unit))
    when = occasion(board, unit, circumstances=those_true({"flanked": flanked, "led": board.leader(unit)}))
    return replace(check, modifiers=check.modifiers + house.CLOSE_COMBAT.modifiers(game, when))


@stored("portable.called_hit")
class CalledHit(Step, frozen=True):
    """It comes from the nearest enemy, which decides the way of a retreat."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        board = field_of(umpire.game)
        if unit := board.standing(self.unit):
            enemies = sorted(board.enemy_squares(unit.side)) or [unit.square]
            origin = min(enemies, key=lambda cell: board.grid.distance(unit.square, cell))
            umpire.then(ResolveHit(unit.id, origin), CheckArmies())


CALLS = (
    calling_a_test(
        "hit",
        "Resolving Hits roll",
        "The unit takes a hit from the nearest enemy, and falls back or loses 1 SP.",
        _standing,
        (),
        lambda game, unit, values: hit_check(field_of(game), unit),
        lambda unit_id, values: CalledHit(unit_id),
    ),
    calling_a_test(
        "shot",
        "Roll to hit",
        "One die of fire. Call a Resolving Hits roll for whatever it hits.",
        _standing,
        (numbers("modifier", "Modifier", 0, range(-4, 5)),),
        _shot,
    ),
    calling_a_test(
        "close_combat",
        "Close-combat roll",
        "The unit rolls for itself. Call a Resolving Hits roll if it is hit.",
        _standing,
        (field("enemy", "Enemy to its", {"front": "front", "flank": "flank or rear"}),),
        _close_combat,
    ),
    calling_a_test(
        "commander",
        "Roll for a commander's risk",
        "A 6 kills him. Remove him if it does.",
        lambda game: (unit for unit in _standing(game) if game.setup.types[unit.type].role == "commander"),
        (),
        lambda game, unit, values: Check(f"Risk to {unit.name}", "PW-CM-3", 6, "killed", "unhurt"),
    ),
)
