"""Orders with no squares. The players see to distance and facing, and the rest of the activation is checked here."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.rules.portable import house
from app.rules.portable.actions import Attack, Fire, Limber, Move, Order, Remount
from app.rules.portable.field import Field
from app.rules.portable.situations import forbidden, move_of
from app.rules.portable.state import Activation, Unit


def check_move(field: Field, unit: Unit, so_far: Activation, move: Move) -> Move:
    if not so_far.may_move:
        raise Refusal(f"{unit.name} has fired and stays as it is. It can only attack to its front.", "PW-TS-5")
    if so_far.path:
        raise Refusal(f"{unit.name} has made its move. Give it another order, or take the move back.", "PW-TS-4")
    if refusal := forbidden(house.MAY_MOVE, field, unit):
        raise refusal
    kind = field.type(unit)
    return Move(unit.id, short=move.short and bool(kind.range) and kind.role != "gun" and not so_far.fired)


def check_charge(field: Field, unit: Unit, so_far: Activation, attack: Attack) -> Attack:
    if attack.charge and not so_far.may_move:
        raise Refusal(f"{unit.name} has fired and stays as it is. It can only attack to its front.", "PW-TS-5")
    if attack.charge and (refusal := forbidden(house.MAY_MOVE, field, unit)):
        raise refusal
    if attack.charge and (move := move_of(field, unit)).changes and not move.value:
        raise Refusal(f"{unit.name} has no move to charge with. It can attack an enemy beside it.", move.rules[-1])
    return Attack(unit.id, attack.target, charge=attack.charge)


def candidates(field: Field, unit: Unit) -> Iterator[Order]:
    kind, move = field.type(unit), Move(unit.id)
    yield move
    if kind.range and kind.role != "gun" and move_of(field, unit).value and not _has_fired(field, unit):
        yield replace(move, short=True)
    for enemy in field.targets(unit.side):
        yield from (Fire(unit.id, enemy.id), Fire(unit.id, enemy.id, will_move=True))
        yield from (Attack(unit.id, enemy.id, charge=True), Attack(unit.id, enemy.id))
    yield from (Remount(unit.id), Limber(unit.id))


def _has_fired(field: Field, unit: Unit) -> bool:
    active = field.game.progress.active
    return active is not None and active.unit == unit.id and active.fired
