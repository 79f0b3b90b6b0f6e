"""A side's half-turn: carrying out orders that have been checked (PW-TS-3 to PW-TS-5)."""

from msgspec.structs import replace

from app.engine.grid import COMPASS
from app.engine.log import Mark
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable.actions import Attack, EndTurn, Fire, Limber, Move, Remount
from app.rules.portable.close_combat import Round
from app.rules.portable.field import Field, field_of
from app.rules.portable.fire import Shoot
from app.rules.portable.hooks import BEFORE_CONTACT, Clash
from app.rules.portable.movement import mover_of, path_of
from app.rules.portable.orders import Orders, activation_of, clash_of
from app.rules.portable.situations import move_of
from app.rules.portable.state import Activation, Umpire, Unit
from app.rules.portable.victory import CheckArmies


@stored("portable.give_orders")
class GiveOrders(Step, frozen=True):
    side: str

    def run(self, umpire: Umpire) -> None:
        order = umpire.ask(Orders(self.side))
        if isinstance(order, EndTurn):
            umpire.advance(active=None)
            umpire.log(f"{umpire.game.setup.side_name(self.side)} ended their turn.", "PW-TS-3", side=self.side)
            return
        field = field_of(umpire.game)
        unit = field.game.units[order.unit]
        so_far = activation_of(field, unit)
        if unit.id not in field.game.progress.acted:
            _begin(umpire, field, unit)
        match order:
            case Move() if field.setup.mapless:
                umpire.advance(active=_move_by_hand(umpire, field, so_far, order))
            case Move():
                umpire.advance(active=_move(umpire, field, so_far, order))
            case Fire():
                umpire.advance(active=_fire(umpire, field, so_far, order))
            case Attack() if field.setup.mapless:
                umpire.advance(gave_ground=())
                _join(umpire, clash_of(field, so_far, order), in_place=not (order.charge or so_far.path))
            case Attack():
                _attack(umpire, field, so_far, order)
            case Remount():
                _remount(umpire, field, unit, order.facing or unit.facing)
            case Limber():
                _limber(umpire, field, unit, order.facing or unit.facing)
        umpire.then(*[CheckArmies()] * isinstance(order, Fire | Attack), self)


def _begin(umpire: Umpire, field: Field, unit: Unit) -> None:
    left = field.game.progress.left
    umpire.advance(active=None, left=None if left is None else left - 1)
    _spend(umpire, *field.with_limber(unit))


def _spend(umpire: Umpire, *units: Unit) -> None:
    umpire.advance(acted=tuple(dict.fromkeys((*umpire.game.progress.acted, *(unit.id for unit in units)))))


def _move(umpire: Umpire, field: Field, so_far: Activation, order: Move) -> Activation:
    unit = field.game.units[order.unit]
    mover, path = mover_of(field, unit, so_far.fired), path_of(unit, order.to, order.via)
    facing = order.facing or unit.facing
    commander = field.commander_with(unit) if order.with_commander else None
    party = (*field.with_limber(unit), *([commander] if commander else []))
    umpire.put(*(replace(member, at=path[-1], facing=facing, last_target=None) for member in party))
    _spend(umpire, *party)

    if len(path) == 1:
        text, mark = f"{unit.name} turned to face {COMPASS[facing]}.", Mark("spot", path)
    else:
        company = f", with {commander.name}," if commander else ""
        text, mark = f"{unit.name}{company} moved from {path[0]} to {path[-1]}.", Mark("move", path)
    rules = [*mover.rules_used(path), *["PW-CM-2"] * bool(commander), *["PW-TS-4", "PW-TS-5"] * so_far.fired]
    umpire.log(text, *rules, side=unit.side, marks=[mark])
    return so_far if so_far.path else replace(so_far, path=path, may_fire=mover.leaves_fire(path))


def _move_by_hand(umpire: Umpire, field: Field, so_far: Activation, order: Move) -> Activation:
    unit = field.game.units[order.unit]
    move = move_of(field, unit)
    most = max(0, move.value - (order.short or so_far.fired))
    umpire.put(replace(unit, last_target=None))
    did = f"moved up to {most}, or {most + 1} by road" if most else "turned on the spot"
    umpire.log(f"{unit.name} {did}.", "PW-MV-1" if most else "PW-MV-4", *move.rules, side=unit.side)
    return replace(so_far, path=(unit.square,), may_fire=order.short or not move.value)


def _fire(umpire: Umpire, field: Field, so_far: Activation, order: Fire) -> Activation:
    if order.facing:
        so_far = _move(umpire, field, so_far, Move(order.unit, facing=order.facing))
    umpire.then(Shoot(order.unit, order.target, stationary=not (so_far.path or order.will_move)))
    return replace(so_far, fired=True, may_move=order.will_move)


def attack_facing(field: Field, order: Attack) -> str:
    unit, target = field.game.units[order.unit], field.game.units[order.target]
    if order.to == unit.at and field.faces(unit, target):
        return unit.facing
    return field.grid.neighbours[order.to or unit.square][target.square]


def _attack(umpire: Umpire, field: Field, so_far: Activation, order: Attack) -> None:
    unit = field.game.units[order.unit]
    clash, facing = clash_of(field, so_far, order), attack_facing(field, order)
    if (order.to, facing) != (unit.at, unit.facing):
        _move(umpire, field, so_far, Move(unit.id, order.to, facing, order.via, order.with_commander))
    _join(umpire, clash, in_place=not so_far.path and order.to == unit.at)


def _join(umpire: Umpire, clash: Clash, in_place: bool) -> None:
    unit, target = umpire.game.units[clash.attacker], umpire.game.units[clash.defender]
    umpire.advance(active=None)
    text = f"{unit.name} {'charged' if clash.charge else 'attacked'} {target.name}."
    umpire.log(text, "PW-CC-1", *["PW-CC-10"] * in_place, side=unit.side, marks=[Mark("spot", (target.square,))])
    umpire.then(*BEFORE_CONTACT((), umpire.game, clash), Round(clash))


def _facing_words(field: Field, facing: str) -> str:
    return "" if field.setup.mapless else f", facing {COMPASS[facing]}"


def _remount(umpire: Umpire, field: Field, unit: Unit, facing: str) -> None:
    other = field.type(unit).remount or unit.type
    umpire.put(replace(unit, type=other, facing=facing))
    verb = "mounted" if field.setup.types[other].move > field.type(unit).move else "dismounted"
    text = f"{unit.name} {verb}{_facing_words(field, facing)}."
    umpire.log(text, "PW-UN-4", side=unit.side, marks=[Mark("spot", (unit.square,))])


def _limber(umpire: Umpire, field: Field, gun: Unit, facing: str) -> None:
    transport = field.transport_for(gun)
    assert transport
    umpire.put(replace(gun, limbered=not gun.limbered, facing=facing, last_target=None), replace(transport, at=gun.at))
    _spend(umpire, transport)
    text = f"{gun.name} {'unlimbered' if gun.limbered else 'limbered up'}{_facing_words(field, facing)}."
    umpire.log(text, "PW-MV-6", side=gun.side, marks=[Mark("spot", (gun.square,))])
